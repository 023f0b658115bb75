"""Splits a POSIX shell script into simple commands, each with its here-document."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lineage.sql import build_word_set

MAX_GROUP_SIZE = 1000  # commands whose output one pipe carries

_RESERVED_WORDS = build_word_set("! { } do done elif else esac fi if then until while")
# A command substitution stays in its word, unless it is assigned or is more than a simple command.
_SUBSTITUTION_START = r"""(?: (?<==) "?\$\( | "?\$\( (?![^()\n<|]*+\)) )"""
_INLINE_BACKTICKS = r"(?<!=) `[^`\n<|]*+`"
_TOKEN = re.compile(
    rf"""(?P<skipped> [ \t]++ | \\\n | \#[^\n]*+ | \$?\(\( [^\n()]*+ \)\) | (?<==) \([^()]*+\) )
      | <<(?!<)-? [ \t]*+ (?P<delimiter> (?:"[^"\n]*"|'[^'\n]*'|[^\s;&|()<>`])++ )
      | (?P<operator> ;; | \|\| | && | \(\s*\) | {_SUBSTITUTION_START} | \)"(?=\s|;|$) | <<< | \d?[<>]>?&?
                    | [\n;&|()] | (?!{_INLINE_BACKTICKS}) ` )
      | (?: (?!{_SUBSTITUTION_START})
            (?: \\. | \$\{{[^}}\n]*+\}} | \$\([^()]*+\) | {_INLINE_BACKTICKS} | '[^']*+' | "(?:\\.|[^"\\])*+"
              | [^\s;&|()<>`] ) )++""",
    re.VERBOSE | re.DOTALL,
)


@dataclass
class HereDocument:
    delimiter: str  # as written
    text: str = ""
    line: int = 0

    @property
    def is_expanded(self) -> bool:
        return self.delimiter == self.delimiter.strip("\"'\\")


@dataclass
class Command:
    """A simple command, or one reserved word. Words keep their quotes."""

    line: int = 0
    words: list[str] = field(default_factory=list)
    redirections: dict[str, str] = field(default_factory=dict)  # by operator
    here_document: HereDocument | None = None
    piped_from: list[Command] = field(default_factory=list)
    output_variable: str = ""  # the `x` of `x=$(command)`
    is_function_header: bool = False


def parse_commands(text: str) -> list[Command]:
    parser = _CommandParser()
    for token, line, here_document in _iter_tokens(text):
        command = parser.commands[-1]
        command.line = command.line if command.words else line
        if here_document:
            command.here_document = here_document
        elif operator := token["operator"]:
            parser.read_operator(operator)
        else:
            parser.read_word(token[0])
    return [command for command in parser.commands if command.words]


class _CommandParser:
    def __init__(self) -> None:
        self.commands = [Command()]
        self._redirection = ""  # the operator that precedes the next word
        self._group_starts: list[int] = []
        self._closed_group: list[Command] = []
        self._is_in_pattern = False  # of a `case` arm

    def read_word(self, word: str) -> None:
        command = self.commands[-1]
        if self._is_in_pattern and word != "esac":
            return
        self._is_in_pattern = word == "in" and command.words[:1] == ["case"]
        if self._redirection:
            command.redirections[self._redirection], self._redirection = word, ""
        elif word == "{" and command.is_function_header:
            self.commands.append(Command())
            self.read_word(word)
        else:
            command.words.append(word)
            command.is_function_header = command.words[0] == "function"
            if command.words[0] in _RESERVED_WORDS:
                self._track_groups(word)
                self.commands.append(Command())

    def read_operator(self, operator: str) -> None:
        command = self.commands[-1]
        if self._is_in_pattern:
            self._is_in_pattern = operator != ")"
            self.commands.append(Command())
        elif operator.lstrip("0123456789")[0] in "<>":
            self._redirection = operator
        elif operator == "|":
            self.commands.append(Command(piped_from=[command] if command.words else self._closed_group))
        elif operator == ";;":
            self.commands += [Command(words=[operator]), Command()]
            self._is_in_pattern = True
        elif operator != "\n" or command.words:  # a pipeline may continue on the next line
            command.is_function_header |= operator[0] == "(" and len(operator) > 1
            self._track_groups(operator.strip('"$'))
            assignment = "".join(command.words[-1:]) if operator.endswith(("$(", "`")) else ""
            self.commands.append(Command(output_variable=assignment[:-1] * assignment.endswith("=")))

    def _track_groups(self, word: str) -> None:
        if word in ("(", "{"):
            self._group_starts.append(len(self.commands))
        elif word in (")", "}") and self._group_starts:
            self._closed_group = self.commands[self._group_starts.pop() :][-MAX_GROUP_SIZE:]


def _iter_tokens(text: str) -> Iterator[tuple[re.Match[str], int, HereDocument | None]]:
    """Yield each token with its line. A here-document gets its text at the end of that line."""
    offset, line = 0, 1
    pending: list[HereDocument] = []
    while token := _TOKEN.search(text, offset):
        if token["delimiter"]:
            pending.append(HereDocument(token["delimiter"]))
            yield token, line, pending[-1]
        elif not token["skipped"]:
            yield token, line, None
        line += text.count("\n", offset, token.end())
        offset = token.end()
        while pending and token[0] == "\n":
            document = pending.pop(0)
            delimiter = re.escape(document.delimiter.strip("\"'\\"))
            end = re.compile(rf"^[ \t]*+{delimiter}(?=[ \t]*+(?:$|[`)]))", re.MULTILINE).search(text, offset)
            document.text, document.line = text[offset : end.start() if end else len(text)], line
            line += document.text.count("\n")
            offset = end.end() if end else len(text)
            if pending:
                offset, line = offset + 1, line + 1
