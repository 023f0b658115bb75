"""Classifies the commands of a shell script that are not Oracle's clients."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from extractors.oracle import rows
from lineage.shell_commands import COPY_PROGRAMS, HOUSEKEEPING_PROGRAMS
from lineage.sql import build_word_set

SHELL_SUFFIXES = build_word_set(".sh .ksh .bash .zsh .bat .cmd")
# Built-ins, process and session utilities, and filters, whose output is reported where a load reads it.
_SCRIPT_UTILITIES = build_word_set("""
    ! { } alias awk bc break builtin bzip2 bunzip2 cksum cmp color comm continue cut diff dirs do egrep else
    endlocal envsubst expr fgrep file findstr fold free getopt getopts hash iconv id jobs join kill let
    logger lsnrctl md5sum mktemp nawk nl paste pgrep ping popd print ps pushd readlink realpath return sed
    select seq setlocal sha256sum shift shopt sort split stat sync then title tnsping tput tr trap tty ulimit
    uname uniq until which while xargs yes zcat
""")
_PROGRAM_NAME = re.compile(r"[\w&][\w.&+-]*")
_SHELLS = build_word_set(". bash ksh sh source zsh")
# These only set up a session's environment.
_PROFILES = build_word_set(".bash_profile .bashrc .kshrc .profile coraenv functions oraenv profile")
_HARMLESS_PROGRAMS = (HOUSEKEEPING_PROGRAMS | _SCRIPT_UTILITIES | _PROFILES) - {"pmcmd"}
_LOG_SUFFIXES = (".log", ".err", ".out", "/null", "nul")


def list_program_statements(words: Sequence[str], output_path: str = "") -> list[rows.ScriptStatement]:
    """Return a row for a program that may move data, or for each file that a command fills."""
    name, *arguments = words or [""]
    program = PurePosixPath(name).name.lower().removesuffix(".exe") or name
    operands = [word for word in arguments if not word.startswith("-") and not _is_windows_option(word)]
    if program in _SHELLS and operands and "-c" not in arguments:
        script = PurePosixPath(operands[0]).name
        return [] if script in _PROFILES else [rows.ScriptStatement(kind="program", text=script)]
    if program in COPY_PROGRAMS:
        return [_build_copy(source, operands[-1]) for source in operands[:-1]]
    if program not in _HARMLESS_PROGRAMS and _PROGRAM_NAME.fullmatch(program):
        return [rows.ScriptStatement(kind="program", text=PurePosixPath(name).name)]
    if (
        not output_path
        or output_path.lower().endswith(_LOG_SUFFIXES)
        or program in ("echo", "print", "printf")
    ):
        return []
    if program == "cat":
        return [_build_copy(source, output_path) for source in operands]
    return [rows.ScriptStatement(kind="filter", text=program, data_files=output_path)]


def _build_copy(source: str, target: str) -> rows.ScriptStatement:
    return rows.ScriptStatement(kind="copy", text=source, data_files=target)


def _is_windows_option(word: str) -> bool:
    return len(word) == 2 and word[0] == "/"
