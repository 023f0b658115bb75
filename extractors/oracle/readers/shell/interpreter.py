"""Follows a shell script's variables, branches, loops and functions, to find each command's arguments."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extractors.oracle.readers.shell.expansion import (
    MAX_VALUE_LENGTH,
    Variables,
    expand_document,
    expand_word,
    list_variable_names,
)
from extractors.oracle.readers.shell.syntax import Command
from extractors.readers.secrets.names import is_secret_variable
from lineage.graphs import find_reachable
from lineage.sql import build_word_set

MAX_ENVIRONMENTS = 64  # above this, only the variables on which all of them agree stay known
MAX_CALL_DEPTH = 4
MAX_CALLS = 2000

_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(\+?)=(.*)", re.DOTALL)
_SINGLE_VARIABLE = re.compile(r'"?\$(?:\w+|\{[^}]+\})"?')
_WILDCARD = re.compile(r"[*?]")
_DECLARATIONS = build_word_set("declare export local readonly typeset")
_PREFIXES = build_word_set("command env eval exec nice nohup time")
# The text after `user/` (before an `@`, or in the logon of a client or of CONNECT), or after IDENTIFIED BY.
_PASSWORD = re.compile(
    r"""/([^/@\s]++)@ | (?:sql|conn)\S*+(?:[ \t]++-\w++)*+[ \t]++(?:userid=)?[^\s/@=]++/(\S++)
    | identified\s++by\s++(\S++)""",
    re.IGNORECASE | re.VERBOSE,
)


class ProgramInvocation(NamedTuple):
    """A command after expansion."""

    line: int
    words: tuple[str, ...]
    input_text: str = ""  # from a here-document, a here-string or a pipe
    input_line: int = 0
    input_paths: tuple[str, ...] = ()
    output_path: str = ""
    appends: bool = False


@dataclass
class _Branching:
    entry: list[Variables]
    exits: list[Variables] = field(default_factory=list)
    has_default: bool = False


class ShellInterpreter:
    def __init__(self, commands: Sequence[Command]) -> None:
        self._commands = commands
        self._environments: list[Variables] = [{}]  # one per path through the script
        self._functions: dict[str, Sequence[Command]] = {}
        self._called: set[str] = set()
        self._call_count = 0
        self._password_names = _find_password_variables(commands)

    def iter_invocations(self) -> Iterator[ProgramInvocation]:
        yield from self._run_commands(self._commands, ())
        for name, body in list(self._functions.items()):
            if name not in self._called:  # another script may call it
                yield from self._run_commands(body, (name,))

    def _run_commands(
        self, commands: Sequence[Command], stack: tuple[str, ...], caller: ProgramInvocation | None = None
    ) -> Iterator[ProgramInvocation]:
        branchings: list[_Branching] = []
        index = 0
        while index < len(commands):
            command, index = commands[index], index + 1
            if command.is_function_header:
                end = _find_function_end(commands, index)
                self._functions[command.words[-1]], index = commands[index:end], end
            elif not (self._apply_control_flow(command.words, branchings) or self._assign_variables(command)):
                yield from self._run_command(command, stack, caller)

    def _apply_control_flow(self, words: list[str], branchings: list[_Branching]) -> bool:
        keyword, environments = words[0], self._environments
        if keyword in ("if", "case"):
            branchings.append(_Branching(environments, has_default=keyword == "case"))
        elif keyword in ("elif", "else", ";;") and branchings:
            branchings[-1].exits += environments
            branchings[-1].has_default |= keyword == "else"
            self._environments = branchings[-1].entry
        elif keyword in ("fi", "esac") and branchings:
            branching = branchings.pop()
            if keyword == "esac" and environments is branching.entry and branching.exits:
                environments = []  # the last arm has ended with `;;`
            skipped = [] if branching.has_default else branching.entry
            self._set_environments([*branching.exits, *environments, *skipped])
        elif keyword == "for" and len(words) > 3:
            self._set_environments([
                self._assign_variable(item, words[1], "", "" if _WILDCARD.search(value) else f"'{value}'")
                for item in environments
                for value in _expand_words(words[3:], item)
            ])  # fmt: skip
        elif keyword in ("for", "read", "unset"):
            self._set_environments([_remove_variables(variables, words[1:]) for variables in environments])
        else:
            return False
        return True

    def _assign_variables(self, command: Command) -> bool:
        words = [word for word in command.words if word not in _DECLARATIONS and word[0] != "-"]
        assignments = list(filter(None, map(_ASSIGNMENT.fullmatch, words)))
        if len(assignments) < len(words) and command.words[0] not in _DECLARATIONS:
            return False
        for assignment in assignments:
            self._set_environments(
                [self._assign_variable(item, *assignment.groups()) for item in self._environments]
            )
        return True

    def _assign_variable(self, variables: Variables, name: str, append_operator: str, word: str) -> Variables:
        """An empty `word` precedes a command substitution or an array, so its value is unknown."""
        value = expand_word(f"${{{name}}}" * bool(append_operator) + word, variables)
        return self._set_variable(variables, name, value) if word else _remove_variables(variables, [name])

    def _set_variable(self, variables: Variables, name: str, value: str) -> Variables:
        if name in self._password_names or is_secret_variable(name, value) or len(value) > MAX_VALUE_LENGTH:
            return _remove_variables(variables, [name])
        return {**variables, name: value}

    def _set_environments(self, environments: list[Variables]) -> None:
        distinct = {frozenset(variables.items()): variables for variables in environments}
        if len(distinct) > MAX_ENVIRONMENTS:
            self._environments = [dict(frozenset.intersection(*distinct))]
        else:
            self._environments = list(distinct.values()) or self._environments

    def _run_command(
        self, command: Command, stack: tuple[str, ...], caller: ProgramInvocation | None
    ) -> Iterator[ProgramInvocation]:
        environments = self._environments
        invocations = [_expand_command(command, variables) for variables in environments]
        name = "".join(invocations[0].words[:1])
        if name == "cat" and command.output_variable and command.here_document:
            pairs = zip(environments, invocations, strict=True)
            self._set_environments(
                [self._set_variable(item, command.output_variable, call.input_text) for item, call in pairs]
            )
        if name in stack:  # a recursive call adds nothing
            return
        if name not in self._functions or len(stack) >= MAX_CALL_DEPTH:
            for invocation in dict.fromkeys(invocations):
                inherits_input = caller and not (invocation.input_text or invocation.input_paths)
                yield (
                    invocation._replace(input_text=caller.input_text, input_line=caller.input_line)
                    if caller and inherits_input
                    else invocation
                )
            return
        self._called.add(name)
        results: list[Variables] = []
        for variables, invocation in zip(environments, invocations, strict=True):
            self._call_count += 1
            values = invocation.words[1:] if self._call_count <= MAX_CALLS else ()
            arguments = {str(position): value for position, value in enumerate(values, 1)}
            arguments |= dict.fromkeys("@*", " ".join(values))
            self._environments = [{**_remove_arguments(variables), **arguments}]
            if self._call_count <= MAX_CALLS or not stack:
                yield from self._run_commands(self._functions[name], (*stack, name), invocation)
            results += ({**variables, **_remove_arguments(result)} for result in self._environments)
        self._set_environments(results)


def _find_password_variables(commands: Sequence[Command]) -> set[str]:
    """Return the variables that are used as passwords, and those that are copied into one."""
    pending: list[str] = []
    copied_names: dict[str, list[str]] = defaultdict(list)
    for command in commands:
        for text in (" ".join(command.words), command.here_document.text if command.here_document else ""):
            for password in _PASSWORD.findall(text):
                pending += list_variable_names("".join(password))
        for assignment in filter(None, map(_ASSIGNMENT.fullmatch, command.words)):
            if _SINGLE_VARIABLE.fullmatch(assignment[3]):
                copied_names[assignment[1]] += list_variable_names(assignment[3])
    pending += (name for name in copied_names if is_secret_variable(name, ""))
    return set(find_reachable(pending, copied_names.get))


def _find_function_end(commands: Sequence[Command], start: int) -> int:
    depth = 0
    for index in range(start, len(commands)):
        depth += (commands[index].words == ["{"]) - (commands[index].words == ["}"])
        if depth <= 0:
            return index + 1
    return len(commands)


def _remove_variables(variables: Variables, names: Sequence[str]) -> Variables:
    return {name: value for name, value in variables.items() if name not in names}


def _remove_arguments(variables: Variables) -> Variables:
    return {name: value for name, value in variables.items() if name.isidentifier()}


def _expand_words(words: Sequence[str], variables: Variables) -> Iterator[str]:
    for word in words:
        expanded = expand_word(word, variables)
        yield from [expanded] if set(word) & set("'\"") else expanded.split()


def _expand_command(command: Command, variables: Variables, depth: int = 0) -> ProgramInvocation:
    words = list(_expand_words(command.words, variables))
    while words and (words[0] in _PREFIXES or _ASSIGNMENT.match(words[0])):
        del words[0]
    targets = {operator: expand_word(word, variables) for operator, word in command.redirections.items()}
    text, line, paths = targets.get("<<<", ""), command.line, tuple(filter(None, [targets.get("<")]))
    if document := command.here_document:
        text = expand_document(document.text, variables) if document.is_expanded else document.text
        line = document.line
    elif command.piped_from and depth < MAX_CALL_DEPTH:
        producers = [_expand_command(item, variables, depth + 1) for item in command.piped_from]
        text, line = "".join(map(get_output_text, producers)), producers[0].input_line
        paths = tuple(path for item in producers if item.words[:1] == ("cat",) for path in item.words[1:])
    output_path = targets.get(">") or targets.get(">>", "")
    return ProgramInvocation(command.line, tuple(words), text, line, paths, output_path, ">>" in targets)


def get_output_text(invocation: ProgramInvocation) -> str:
    """Return what `invocation` prints, if it is `echo`, `printf` or a filter that copies its input."""
    program, *arguments = invocation.words or ("",)
    if program in ("echo", "print", "printf"):
        text, *values = [argument for argument in arguments if argument not in ("-e", "-n")] or [""]
        for value in values:
            text = text.replace("%s", value, 1) if program == "printf" and "%s" in text else f"{text} {value}"
        return text.replace("\\n", "\n") + "\n"
    return invocation.input_text if program in ("cat", "envsubst", "tee") else ""
