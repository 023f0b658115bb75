"""Rewrites a Windows batch file as a POSIX shell script, line by line."""

import re
from pathlib import PurePath

_VARIABLE = re.compile(r"%(\w+)%|!(\w+)!|%%~?\w*?([A-Za-z])\b|%~[a-z]*0|%~?(\d)")
_IGNORED_LINE = re.compile(r"(?:rem\b|:|goto\b).*", re.IGNORECASE)
_LABEL = re.compile(r":\w")
_JUMP = re.compile(r"(?:goto|exit)\b", re.IGNORECASE)
_INLINE_ELSE = re.compile(r"\)\s*else\s*\(", re.IGNORECASE)
_ASSIGNMENT = re.compile(r'set\s+"?(\w+)=(.*?)"?\s*', re.IGNORECASE)
_PREFIX = re.compile(
    r"""(?: \)\s*else\b\s*\(? | call\s | start(?:\s+(?:/\w+|"[^"]*"))*\s | for\s.*?\sdo\b\s*\(?
          | if\s+(?:/i\s+)?(?:not\s+)?
            (?:(?:exist|errorlevel|defined)\s+\S+|\S+\s*(?:==|\s\w{3}\s)\s*\S+)\s*\(? )\s*""",
    re.IGNORECASE | re.VERBOSE,
)


def is_batch_file(file_name: str) -> bool:
    return PurePath(file_name).suffix.lower() in (".bat", ".cmd")


def convert_batch_file(text: str) -> str:
    """Each condition may hold or not, and a loop's variable is unknown."""
    commands = re.split(r"(?<!\^)\n", text.replace("\r", ""))
    lines, is_reachable, is_in_branch = [], True, False
    for command in commands:
        line = _VARIABLE.sub(
            _convert_variable,
            command.replace("^\n", " ").strip().lstrip("@").replace("\\", "/").replace("$", r"\$"),
        )
        if _LABEL.match(line):  # the code at a label that only a jump reaches is a branch
            converted = "fi; " * is_in_branch + "if :; then" * (not is_reachable)
            is_reachable, is_in_branch = True, not is_reachable
        else:
            converted = _convert_line(line)
            is_reachable &= not _JUMP.match(line)
        lines.append(converted + "\n" * command.count("\n"))  # blank lines keep the line numbers
    return "\n".join(lines)


def _convert_line(line: str) -> str:
    if line == ")":
        return "fi"
    prefixes = ""
    while prefix := _PREFIX.match(line):
        prefixes, line = prefixes + prefix[0].lower(), line[prefix.end() :]
    if not line:
        return "else" if prefixes.startswith(")") else "if :; then" * ("(" in prefixes)
    is_conditional_assignment = prefixes.startswith("if") and _ASSIGNMENT.fullmatch(line)
    if "(" in prefixes and line.endswith(")"):
        branches = map(_convert_command, _INLINE_ELSE.split(line[:-1], 1))
        return f"if :; then {'; else '.join(branches)}; fi"
    return f"if :; then {_convert_command(line)}; fi" if is_conditional_assignment else _convert_command(line)


def _convert_command(line: str) -> str:
    if _IGNORED_LINE.fullmatch(line):
        return ""
    if assignment := _ASSIGNMENT.fullmatch(line):
        return f'{assignment[1].upper()}="{assignment[2].replace('"', "")}"'
    program, _, rest = line.partition(" ")
    if program.lower() == "echo" and (parts := re.fullmatch(r"((?:\^.|[^>|^])*)(.*)", rest)):
        literal = re.sub(r"\^(.)", r"\1", parts[1]).replace('"', r"\"")
        return f'echo "{literal}" {parts[2]}'
    return f"{program if '$' in program else program.lower()} {rest.replace("'", '')}"


def _convert_variable(match: re.Match[str]) -> str:
    name = next(filter(None, match.groups()), "")
    return f"${{{name.upper()}}}" if name else "./"  # %~dp0 is the file's own directory
