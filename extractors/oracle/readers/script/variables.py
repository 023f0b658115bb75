"""SQL*Plus substitution variables. Flyway and Liquibase placeholders are read as such."""

import re
from collections.abc import Mapping
from itertools import pairwise

from extractors.oracle import rows
from extractors.oracle.readers.script.keywords import read_first_word
from extractors.oracle.readers.script.scheduler_calls import evaluate_literal
from extractors.oracle.readers.script.session import ScriptSession
from extractors.readers.secrets import redact_command
from extractors.readers.secrets.names import is_secret_variable, looks_generated
from lineage.sql import Tokens, build_word_set, tokenize

CONNECTED_USER = "_USER"  # predefined by SQL*Plus

_PLACEHOLDER = re.compile(r"\$\{([\w.:-]+)\}")
_VARIABLE = re.compile(r"&&?(\w+)\.?")
_TRAILING_VARIABLE = re.compile(r"&\w+\Z")
_NAME_CONTINUATION = re.compile(r"[\w.$#]")
_NAME_OR_PATH = re.compile(
    r"(?!\w+/\w+\Z)@?[\w$#&.]+(?:@[\w&.]+)?|[\w&./-]*/[\w&.-]+\.sql|[.&][\w&./-]*", re.I
)
_SELECT_LIST = re.compile(r"[\w$#&.()]+(?:(?:, ?| [-+*/] | \|\| )[\w$#&.()]+)+")
ENCODED_SPACE = "%20"  # in an argument, since spaces separate the stored arguments
_ARGUMENT = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s;])+""")
_LOGIN_SCRIPT = re.compile(r"(?i)passw|pwd|login|logon|connect|(?:create|mk|add|alter)_?(?:user|schema|link)")
_BEFORE_VALUE = build_word_set("= < > <= >= <> != + - * / || , ( SELECT BETWEEN AND LIKE THEN ELSE DATE")


def convert_placeholders(text: str) -> str:
    """Rewrite each `${name}` as `&name.`."""
    return _PLACEHOLDER.sub(lambda match: f"&{normalize_placeholder_name(match[1])}.", text)


def normalize_placeholder_name(name: str) -> str:
    return re.sub(r"\W", "_", name)


def substitute_variables(text: str, values: Mapping[str, str], prefix: str = "&") -> str:
    """Substitute `values`, which are keyed by upper-case name. Other variables stay as written."""
    if not values or not prefix or prefix not in text:
        return text
    first, *rest = text.split(prefix)
    parts = [first]
    for index, part in enumerate(rest, 1):
        name = read_first_word(part, 0)
        if name not in values:
            parts.append(prefix + part)
            continue
        if parts[-1] == prefix:  # `&&name`
            parts.pop()
        suffix = part[len(name) :].removeprefix(".")
        is_continued = _NAME_CONTINUATION.match(suffix) if suffix else index < len(rest)
        needs_terminator = is_continued and _TRAILING_VARIABLE.search(values[name])
        parts.append(values[name] + "." * bool(needs_terminator) + suffix)
    return "".join(parts)


def parse_script_call(argument: str) -> rows.ScriptStatement:
    """Parse the text after `@` or START."""
    text = argument.lstrip("@ ").partition(" --")[0]
    path, *values = [value.strip("'\"") for value in _ARGUMENT.findall(text)] or [""]
    kept = (
        value.replace(" ", ENCODED_SPACE) if _can_keep_value(value) else rows.UNKNOWN_ARGUMENT
        for value in values
    )
    arguments = "" if _LOGIN_SCRIPT.search(path.rpartition("/")[2]) else " ".join(kept)
    return rows.ScriptStatement(kind="script", text=path, arguments=arguments)


def _can_keep_value(value: str) -> bool:
    """Whether `value` looks like a name, a path or a select list, and unlike a password."""
    literal = _VARIABLE.sub("", value)
    is_mixed = (
        literal not in (literal.lower(), literal.upper())
        and any(map(str.isdigit, literal))
        and "_" not in literal
    )
    return bool(_NAME_OR_PATH.fullmatch(value) or _SELECT_LIST.fullmatch(value)) and not (
        is_mixed or looks_generated(literal)
    )


class SubstitutionVariables:
    def __init__(self, session: ScriptSession) -> None:
        self._session = session
        self.secret_names: set[str] = set()
        self.values: dict[str, str] = {}
        self.prefix = "&"  # empty after SET DEFINE OFF
        self._new_value_variables: dict[
            str, str
        ] = {}  # by column, the variable that COLUMN ... NEW_VALUE gives it to
        self._queried: set[str] = set()  # the variables that a query has set from a table

    def define_variable(self, argument: str) -> None:
        name, equals, value = (part.strip() for part in argument.partition("="))
        if not equals:
            return
        if value[:1] in ("'", '"'):
            quote = value[0]
            value = value[1 : value.rfind(quote) or None].replace(quote * 2, quote)
        else:
            value = value.partition(" ")[0].rstrip(";")
        self.assign_variable(name, value)

    def assign_variable(self, name: str, value: str) -> None:
        if is_secret_variable(name, value):
            self.secret_names.update(map(str.upper, _VARIABLE.findall(value)))
        elif len(value) <= rows.MAX_VARIABLE_LENGTH:
            self.values[name.upper()] = value
            self.export_variable(name, value)

    def export_variable(self, name: str, value: str) -> None:
        """Record the assignment for the files that run later."""
        kept_value = value if _can_keep_value(value) else ""
        self._session.add_row(rows.ScriptVariable(name=name.upper(), value=kept_value))

    def undefine_variable(self, name: str) -> None:
        name = name.upper().rstrip(";")
        self.values.pop(name, None)
        self._queried.discard(name)
        self.export_variable(name, "")

    def record_secret_variables(self, text: str) -> None:
        """Record the variables in `text` whose values the redaction would mask."""
        if "&" in text:
            names = sorted(set(map(str.upper, _VARIABLE.findall(text))))
            markers = {name: f"Zq{index}marker" for index, name in enumerate(names)}
            marked = substitute_variables(text, markers)
            redacted = redact_command(marked)
            self.secret_names.update(
                name for name, marker in markers.items() if redacted.count(marker) < marked.count(marker)
            )

    def read_column_command(self, words: list[str]) -> None:
        """Read the arguments of a COLUMN command."""
        for option, variable in pairwise(words):
            if option.upper().startswith(("NEW_V", "OLD_V")):
                self._new_value_variables[words[0].upper()] = variable.upper().rstrip(";")

    def build_assignment_block(self, query: Tokens) -> str:
        """Return a block that assigns the NEW_VALUE columns of `query` to bind variables, or ""."""
        names = map(query.get_name, range(query.find_word({"FROM"})))
        assigned = {
            name: self._new_value_variables[name] for name in names if name in self._new_value_variables
        }
        if not assigned:
            return ""
        if query.words.count("FROM") == query.words.count("DUAL"):
            for item in query[1 : query.find_word({"FROM"})].split():
                end = len(item) - 1 - (item.get_word(len(item) - 2) == "AS")
                is_certain = query.words[-1] == "DUAL" and "UNION" not in query.words and end > 0
                variable = assigned.get(item.get_name(len(item) - 1))
                if variable and is_certain and (value := evaluate_literal(item[:end])):
                    self.assign_variable(variable, value)
            return ""
        for variable in assigned.values():
            self.undefine_variable(variable)
            self._queried.add(variable)
        binds = ", ".join(f":{variable}" for variable in assigned.values())
        return f"BEGIN SELECT {', '.join(assigned)} INTO {binds} FROM ({query.text}); END;"

    def replace_with_binds(self, tokens: Tokens) -> Tokens:
        """Replace each variable that a query has set with a bind variable, where it is a whole value."""
        if not (self._queried and self.prefix):
            return tokens
        binds = {}
        for index in range(len(tokens)):
            written = tokens.get_text(index, index + 1).strip("'")
            name = written.lstrip(self.prefix).removesuffix(".")
            is_value = tokens.get_word(index - 1) in _BEFORE_VALUE and tokens.get_word(index + 1) != "."
            if written.startswith(self.prefix) and name.upper() in self._queried and is_value:
                binds[index] = f":{name}"
        return tokenize(tokens.apply_edits(binds), first_line=tokens.get_line()) if binds else tokens

    def set_prefix(self, setting: str) -> None:
        """Apply the argument of SET DEFINE."""
        setting = setting.strip("'\";")
        self.prefix = {"ON": "&", "OFF": ""}.get(
            setting.upper(), setting if len(setting) == 1 else self.prefix
        )

    def substitute_values(self, text: str) -> str:
        return substitute_variables(text, self.values, self.prefix)
