"""Findings for operating system commands, which may move data that no analyzer sees."""

import re
from pathlib import PureWindowsPath

from lineage.analysis import Finding

# Shell built-ins, file housekeeping and notification. `pmcmd` starts workflows, which are traced.
_HOUSEKEEPING_COMMANDS = """
    [ [[ ] ]] : 7z basename cat cd chgrp chmod chown clear cls compress copy cp date del df dir dirname done
    dos2unix du echo erase exit export false fi find for goto grep gunzip gzip head hostname less ls mail
    mailx md mkdir more move mutt mv notepad pause pmcmd printf pwd rd read rem ren rename rm rmdir sendmail
    set sleep stty tail tar tee test timeout touch true type umask unix2dos unzip uuencode wait wc whoami zip
"""
HOUSEKEEPING_PROGRAMS = frozenset(_HOUSEKEEPING_COMMANDS.split())
COPY_PROGRAMS = frozenset(("copy", "cp", "ln", "move", "mv", "ren", "rename"))
# The destinations of copies that no load is expected to read.
_ARCHIVE_PATH = re.compile(
    r"(?<![a-z])(?:arch(?:ives?|ived)?|backups?|bak|bkp|bkup|logs?|old|processed)(?![a-z])",
    re.IGNORECASE,
)
_NULL_DEVICES = ("/dev/null", "nul")
# Windows opens such a file in a viewer, if it is given as a command.
_DOCUMENT = re.compile(r"\.(?:csv|html?|log|lst|pdf|txt|xlsx?)$", re.IGNORECASE)
# These copy rows if their output is redirected.
_PRINT_PROGRAMS = frozenset(("cat", "grep", "head", "tail", "type"))
# Words that are followed by the program to run.
_PREFIX_WORDS = frozenset(
    ("!", ".", "bash", "call", "cmd", "do", "elif", "else", "env", "exec", "if", "ksh", "nohup", "not", "sh")
) | {"source", "start", "sudo", "then", "time", "until", "while", "xargs"}
_WORDS_WITH_OPERAND = ("errorlevel", "exist", "defined")  # the tests of Windows' IF
_HERE_DOCUMENT = re.compile(r"""<<-?\s*["'\\]?(\w+)["']?.*?(?:\n\s*\1\b|\Z)""", re.DOTALL)
_TOKEN = re.compile(r"""(?:\d?[<>]+&?\s*)?(?:"[^"]*"|'[^']*'|[^\s;&|()`<>"'])+|(?P<separator>[\n;&|(`])""")
_OPTION = re.compile(r"\d?[<>]|-|/\w$")  # or a redirection
_NON_PROGRAM = re.compile(r"\d?[<>]|-|/\w$|\w+=|[{}]$|.*==")  # a redirection, option, assignment or test


def find_untraced_programs(command: str) -> list[str]:
    """Return the file names of the programs in `command` that may move data.

    Arguments are omitted, because they may contain credentials.
    """
    names = (PureWindowsPath(words[0].strip("\"'@")).name for words in _split_commands(command))
    return [
        name
        for name in dict.fromkeys(names)
        if name and _normalize_program(name) not in HOUSEKEEPING_PROGRAMS and not _DOCUMENT.search(name)
    ]


def find_file_copies(command: str) -> list[tuple[str, str]]:
    """Return the program and the target's path of each copy in `command`."""
    copies: list[tuple[str, str]] = []
    for program, *arguments in _split_commands(command):
        name, operands = _normalize_program(program), [word for word in arguments if not _OPTION.match(word)]
        outputs = [word.lstrip("1> \t") for word in arguments if word.lstrip("1").startswith(">")]
        targets = operands[1:][-1:] if name in COPY_PROGRAMS else outputs * (name in _PRINT_PROGRAMS)
        if name == "rename" and len(operands) > 2:  # util-linux: rename EXPRESSION REPLACEMENT FILE...
            targets = [path.replace(operands[0], operands[1], 1) for path in operands[2:]]
        copies += ((name, path.strip("\"'")) for path in targets if path.lower() not in _NULL_DEVICES)
    return copies


def build_program_finding(program: str) -> Finding:
    return Finding(
        "external command",
        f"An operating system command runs {program}, whose data flow is not traced.",
        "If it moves data, describe that in a sheet.",
        "tables",
        code="external-program",
        subject=program,
    )


def build_copy_finding(program: str, path: str) -> Finding:
    return Finding(
        "external command",
        f"An operating system command fills {path} with {program}, which is not traced.",
        "If a load reads that file, declare the link in a sheet.",
        "nothing" if _ARCHIVE_PATH.search(path) else "tables",
        code="file-copy",
        subject=path,
    )


def _split_commands(command: str) -> list[list[str]]:
    """Return the words of each simple command from its program on, in POSIX shell or Windows syntax."""
    commands: list[list[str]] = []
    words: list[str] = []
    outer_words: list[str] | None = None  # the command that an open backtick interrupts
    expects_program, previous_word = True, ""
    text = _HERE_DOCUMENT.sub("", command.replace("\r", "").replace("\\\n", " "))
    for token in _TOKEN.finditer(text):
        word = token[0]
        if word == "`" and outer_words is not None:
            words, outer_words, expects_program = outer_words, None, False
        elif token["separator"]:
            words, outer_words, expects_program = [], words if word == "`" else outer_words, True
        elif not expects_program:
            is_continued = words and text[token.start() - 1] == "`"
            words.append(f"{words.pop()}*{word}" if is_continued else word)
        elif previous_word not in _WORDS_WITH_OPERAND:
            if previous_word == "-c":  # sh -c "..."
                commands += _split_commands(word.strip("\"'"))
                expects_program = False
            elif word.startswith("#"):
                expects_program = False
            elif not (_NON_PROGRAM.match(word) or _is_prefix(word)):
                commands.append(words := [word])
                expects_program = False
        previous_word = word.lower()
    return commands


def _normalize_program(word: str) -> str:
    return PureWindowsPath(word.strip("\"'@")).name.lower().removesuffix(".exe")


def _is_prefix(word: str) -> bool:
    name = word.lower().rpartition("/")[2].removesuffix(".exe")
    return name in _PREFIX_WORDS or name in _WORDS_WITH_OPERAND
