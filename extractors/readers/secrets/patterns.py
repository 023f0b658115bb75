"""Finds secrets by their syntax outside SQL: in URLs, logons, commands, headers and settings."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from string import ascii_letters, digits
from typing import NamedTuple, cast

from extractors.readers.secrets.names import Evidence, can_be_secret, classify_name, looks_generated

MASK = "***"


_SCRIPT_ARGUMENTS = re.compile(
    r"""(?<![\w-])[\w-]++\.(?:sh|ksh|bash|bat|cmd|ps1|py|pl)["']?[ \t]++
        (?P<arguments>(?:[ \t]*+(?:\\\r?\n|"[^"\n]*+"(?!\))|'[^'\n]*+'(?!\))|(?!\d[<>])[^\s;&|<>`"']))++)""",
    re.IGNORECASE | re.VERBOSE,
)
# The arguments of these name the job or the query that is traced.
_STARTS_JOB = re.compile(r"pmcmd|start(?:scen|cmd|loadplan)", re.IGNORECASE)
_ODI_TOOL = re.compile(r"\s*(?:Odi|Snps)(?!OSCommand)", re.IGNORECASE)


class SecretSpan(NamedTuple):
    start: int
    end: int
    replacement: str = MASK
    evidence: Evidence = Evidence.STRONG


def _compile_pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_TAG = r"<[%?$@]=.{0,300}?[%?$@]>"  # ODI's substitution tags
_QUOTED = r""""[^"\n]{1,200}"|'[^'\n]{1,200}'"""
_WORD = rf"""{_TAG}|{_QUOTED}|[^\s"']{{1,200}}"""
_REST_OF_COMMAND = r"(?:[^\n]|(?<=\\)\n|(?<=\\\r)\n){0,2000}"
# The end of a name that may be a secret's. `_classify_key` decides on the whole name.
_KEY = r"(?P<key>(?:pass|pw|psw|secret|token|key|credential)[\w$#]{0,30}+)"
_LOGON = rf"""[\w$#{{}}%\[\]]{{1,128}}/(?P<secret>{_TAG}|\\?"[^"\n]{{1,200}}"|[^\s"'/;]{{1,200}}?)"""
_ADDRESS = r"""(?:@[^\s@]{0,300})?(?=[\s"';]|$)"""

_VARIABLE = _compile_pattern(rf"""\$\$?[\w.]+|\$[{{(].*|#[a-z_]\w*\.\w+|%\w+%|%s|&&?\w+\.?|{_TAG}|\*+|`.*""")
_IN_URL = _compile_pattern(r"""://[^\s:/@"']{0,128}:(?!\d+[/;?])(?P<secret>[^\s"']{1,200})@(?=[\w\[$])""")
_LOGONS = [
    _compile_pattern(rf"(?m)^(?:export |set )?\w+={_LOGON}@[\w.$-]+\r?$"),
    _compile_pattern(rf"\.(?:k?sh|bat|cmd|py|pl)(?: +[^\s@]{{1,100}}){{0,8}} +{_LOGON}@(?![^\s@]*@)"),
    _compile_pattern(rf"jdbc:oracle:\w+:{_LOGON}@(?![^\s@]*@)"),
    _compile_pattern(rf"(?<![\w/.]){_LOGON}@(?://|\(\s*description|[\w.-]+:\d)"),
    _compile_pattern(rf"""(?:\A\s*|["']){_LOGON}@[\w.$-]+(?: as sys\w+)?(?:["']|\s*\Z)"""),
    _compile_pattern(
        rf"""(?:userid|logon|login|conn|connect|connection|conn\w{{0,5}}_?str\w*)=["']?{_LOGON}{_ADDRESS}"""
    ),
    _compile_pattern(rf"""(?m)(?:^|["'])[ \t]*conn(?:ect)?[ \t]+{_LOGON}{_ADDRESS}"""),
]
# Every logon has this. It starts with a literal, so the search skips to it.
_LOGON_SLASH = re.compile(r"/(?<=[\w$#{}%\[\]]/)(?=[^\s'/;])")
_TO_NEXT_LINE_END = re.compile(r"[^\n]*+\s*+[^\n]*+")
_ANY_LOGON = _compile_pattern(rf"(?<![\w/.]){_LOGON}@(?![^\s@]*@)")
_LOGON_ARGUMENT = _compile_pattern(
    rf"""\s\\?["']?{_LOGON}(?<!\.sql)(?<!\.log)(?<!\.ctl)(?<!\.par){_ADDRESS}"""
)
_USER_OPTION = _compile_pattern(
    rf"""\s(?:-u|--user|--proxy-user)[ =]?["']?[^\s:,]{{1,128}}[:,](?P<secret>{_WORD})"""
)


def _compile_option_pattern(names: str, separator: str = r"[ \t]+") -> re.Pattern[str]:
    return re.compile(rf"\s-(?:{names}){separator}(?P<secret>{_WORD})")


# Programs, and how each takes a password.
_PROGRAMS = {
    ("sqlplus", "sqlldr", "sqlcl", "expdp", "impdp", "rman", "dgmgrl", "loadjava"): _LOGON_ARGUMENT,
    ("pmcmd", "infacmd", "sshpass"): _compile_option_pattern("p|P|pd|Password"),
    ("pmrep",): _compile_option_pattern("x|p|P"),
    ("sqlcmd", "isql", "osql", "bcp"): _compile_option_pattern("P", r"[ \t]*"),
    ("mysql",): _compile_option_pattern("p", ""),
    ("plink", "pscp", "psftp"): _compile_option_pattern("pw"),
    ("curl", "lftp"): _USER_OPTION,
}
_COMMANDS = [
    (names, _compile_pattern(rf"(?<![a-z_])(?:{'|'.join(names)})(?![a-z_]){_REST_OF_COMMAND}"), password)
    for names, password in _PROGRAMS.items()
]
_PROGRAM_NAME = re.compile(rf"(?<![a-z_])(?:{'|'.join(chain(*_PROGRAMS))})(?![a-z_])")
# These programs' names are also words of SQL, so the logon must come first.
_SHORT_COMMAND = _compile_pattern(rf"(?m)(?:^|bin/|[;&|] ?)(?:exp|imp|sql)(?: -\w+)* {_LOGON}{_ADDRESS}")
# In SQL, `--password column` is a comment, and masking a word of it does no harm.
_LONG_OPTION = _compile_pattern(rf"-(?<!\S-)-?[\w-]{{0,30}}{_KEY}[ \t]+(?!-|from\b|as\b)(?P<secret>{_WORD})")
# In the input of ftp, and of Teradata's tools.
_DIALOGUE = _compile_pattern(
    r"(?m)^[ \t]*(?:user \S+ |quote pass |\.logon [^,\n]+, ?)(?P<secret>[^\s;,]+);?\r?$"
)
_HEADER = _compile_pattern(
    r"""(?:authorization["']?\s*[:=,]\s*["']?(?:basic|bearer|token|apikey)|(?:\A|["'])bearer) +"""
    r"(?P<secret>[\w.~+/=-]+)(?![\w.~+/=-]| [a-z])"
)
_KEY_HEADER = _compile_pattern(
    rf"""(?:-H|--header)[ =]*["'][\w-]{{0,40}}?{_KEY}: *(?P<secret>[^\s"']{{1,2000}})"""
)
_URL_PARAMETER = _compile_pattern(
    r"""[?&](?:amp;)?(?:[\w-]{0,30}(?:token|signature|secret|api[_-]?key)|key|sig|auth|code|appid|jwt)="""
    r"""(?P<secret>[^\s"'&<>]{1,2000})"""
)
_XML_ELEMENT = _compile_pattern(
    rf"""<[\w:]{{0,40}}?{_KEY}(?: [^<>]{{0,300}})?>(?P<secret>[^<>'\n]{{1,2000}})</"""
)
# Credentials whose issuers give them a recognizable format.
_ISSUED_TOKEN = re.compile(
    r"(?P<secret>AKIA[0-9A-Z]{16}|ghp_\w{30,}|xox[abp]-[\w-]{20,}|sk_live_\w{16,}|eyJ[\w-]{10,}+\.[\w.-]{20,})"
)
# A literal that only its shape marks: mixed case and digits, with a sign or in a long random sequence.
_PASSWORD_LITERAL = re.compile(
    r"""'(?=[\w!@#$^*?+-]{8,128}+')(?=[^']*?[a-z])(?=[^']*?[A-Z])(?=[^']*?\d)
        (?P<secret>[^\W_][^']*?[!^*?][^']*+ | [^\W_]++[@#$][^'_]*+
          | (?=\d*+(?:[A-Za-z]++\d++){4})[^\W_]{20,}+)'""",
    re.VERBOSE | re.ASCII,
)
_WEBHOOK = re.compile(r"hooks\.slack\.com/services/(?P<secret>[\w/]+)")
_PRIVATE_KEY = re.compile(r"PRIVATE KEY-----\s*(?P<secret>[\w+/=\s]{16,})")
_IN_QUOTED_OPTION = _compile_pattern(rf""""-\w{{0,30}}{_KEY}=(?P<secret>{_TAG}|[^"\n]{{1,200}})\"""")
_LITERAL = _compile_pattern(
    rf"""{_KEY}["']?(?:[ \t]+(?:constant[ \t]+)?n?(?:var)?char2? ?(?:\([\w ]+\))?)?[ \t]*"""
    r"""(?::=|=>|==?|:|default\b)[ \t]*(?P<quote>''?)(?![\s|,);'])(?P<secret>[^'\n]{2,200})(?P=quote)"""
)
_DOUBLE_QUOTED = _compile_pattern(
    rf"""{_KEY}["']?[ \t]*[=:][ \t]*"(?![\s+,)])(?P<secret>[^"\n]{{1,200}})"(?!\.)"""
)
# A value ends at a `;` or `&` only if another setting or command follows.
_IN_VALUE = r"""(?:[^\s"';&]|[;&](?![\w .]{1,40}=|[\s"';&]|$))"""
_VALUE = rf"(?P<secret>{_TAG}|\{{[^}}\n]*\}}|(?![>=]){_IN_VALUE}{{1,2000}})"
_SETTING = _compile_pattern(rf"{_KEY}={_VALUE}")
_SPACED_SETTING = _compile_pattern(rf"{_KEY}[ \t]*[=:][ \t]*{_VALUE}")
_IDENTIFIED = _compile_pattern(
    rf"""identified\s+by\s+(?:values\s+'+(?P<hash>[^'\n]+)|(?P<secret>{_TAG}|"[^"'\n]+"|[^\s"';]+)"""
    r"""(?:\s+replace\s+(?P<old>"[^"'\n]+"|[^\s"';]+))?)"""
)
_ACCOUNT_STATEMENT = _compile_pattern(r"\b(?:create|alter|grant|connect\s+to|set\s+role|administer)\s[^;]*\Z")
_SQL_BEFORE = _compile_pattern(
    r"(?:\b(?:where|and|or|on|when|not|if|elsif|having|select)\s|\bupdate\b[^;]*(?:\sset\s|,)|,\s|\()"
    r"""\s*[\w$#."]*\Z"""
)
_SQL_VALUE = _compile_pattern(rf"(?::[\w.]+|[\w.]+\(.*|null|\w+[._]{_KEY})[,)]*")
_LOGON_HINTS = ("@", "conn", "userid=", "logon=", "login=")
_HINTS = ("pass", "pw", "psw", "secret", "key", "token", "credential")
_HINT_PATTERNS = [re.compile(hint) for hint in _HINTS]
_ISSUED_TOKEN_PREFIXES = ("AKIA", "ghp_", "xox", "sk_live_", "eyJ")
_OPTION_NAMES = ("PASS", "TOKEN", "PW")
_SETTING_NAME = _compile_pattern(r"pass(?:word|wd|phrase)?|pwd|secret(?:_?key)?|key|token")
_PROSE = _compile_pattern(r"[a-z_]+ [a-z]")  # --pass back the total
_COLUMN = _compile_pattern(r"[a-z_][\w$#.]*[,)]*")
_ANY_KEY = _compile_pattern(_KEY)
_KEY_PREFIX = re.compile(r"[\w$#-]*")  # matched backwards from the key


def find_pattern_secrets(text: str, distinct_words: Iterable[str]) -> Iterator[SecretSpan]:
    """The secrets in `text`, which may be SQL. Hints are sought in its words, which are much shorter."""
    words = " ".join(distinct_words).lower()
    if "/" in text:
        yield from _find_logons(text)
    if "-" in text or "/" in text:
        yield from _find_program_arguments(text, words)
    if any(map(words.__contains__, _HINTS)):
        yield from _find_settings(text)
    if "=" in text and ("://" in text or "?" in text or "&" in text):
        yield from _find_url_parameters(text)
    if "identified" in words:
        for match in _IDENTIFIED.finditer(text):
            if _ACCOUNT_STATEMENT.search(_get_preceding_text(match)):
                yield from _get_spans(match, f'"{MASK}"')
    if "ftp" in words or ("logon" in words and ".logon" in text.lower()):
        yield from _find_spans(_DIALOGUE, text)
    if "authorization" in words or "bearer" in words:
        yield from _find_spans(_HEADER, text)
    if any(map(text.__contains__, _ISSUED_TOKEN_PREFIXES)):
        yield from _find_spans(_ISSUED_TOKEN, text)
    if "'" in text:
        yield from _find_spans(_PASSWORD_LITERAL, text)
    if "hooks.slack" in text:
        yield from _find_spans(_WEBHOOK, text)
    if "PRIVATE KEY-" in text:
        yield from _find_spans(_PRIVATE_KEY, text)


def find_command_secrets(text: str) -> Iterator[SecretSpan]:
    """The further secrets in `text` that is not SQL, where the same syntax would be ordinary code."""
    yield from _find_spans(_ANY_LOGON, text)
    yield from find_spaced_settings(text)


def find_script_arguments(text: str) -> Iterator[SecretSpan]:
    """Every argument of a script: its code is unknown, so any of them may be a password."""
    for match in () if _ODI_TOOL.match(text) else _SCRIPT_ARGUMENTS.finditer(text):
        if not _STARTS_JOB.search(match[0]):
            yield SecretSpan(*match.span("arguments"))


def find_spaced_settings(text: str) -> Iterator[SecretSpan]:
    """The values in `password = x` and `password: x`."""
    for match in filter(_is_secret_setting, _SPACED_SETTING.finditer(text)):
        yield from _get_spans(match)


def _find_logons(text: str) -> Iterator[SecretSpan]:
    if "@" in text:
        yield from _find_spans(_IN_URL, text)
    for start, end in _iter_logon_ranges(text):
        lower = text[start:end].lower()
        if any(map(lower.__contains__, _LOGON_HINTS)):
            for pattern in _LOGONS:
                yield from _find_spans(pattern, text, start, end)
        if "exp " in lower or "imp " in lower or "sql " in lower:
            yield from _find_spans(_SHORT_COMMAND, text, start, end)


def _iter_logon_ranges(text: str) -> Iterator[tuple[int, int]]:
    """Yield disjoint ranges of lines: those that may hold a logon, each with the next that is not blank."""
    start = end = line_end = 0
    for slash in _LOGON_SLASH.finditer(text):
        if (offset := slash.start()) < line_end:
            continue
        if end and offset > end:
            yield start, end
        if offset > end:
            start = text.rfind("\n", 0, offset) + 1
            start = start if end or text[:start].strip() else 0  # a pattern may be anchored to the start
        line_end = text.find("\n", offset) % (len(text) + 1)
        end = cast(re.Match[str], _TO_NEXT_LINE_END.match(text, offset)).end()
    if end:
        yield start, end


def _find_program_arguments(text: str, words: str) -> Iterator[SecretSpan]:
    names = set(_PROGRAM_NAME.findall(words))
    for program_names, command_pattern, password_pattern in _COMMANDS:
        if not names.isdisjoint(program_names):
            for command in command_pattern.finditer(text):
                yield from _find_spans(password_pattern, text, *command.span())


def _find_settings(text: str) -> Iterator[SecretSpan]:
    key_offsets = _find_key_offsets(text)
    keys = (_ANY_KEY.match(text, offset) for offset in key_offsets)
    if not any(key and classify_name(_get_key_name(key)) for key in keys):
        return  # only business keys and the like
    # also where SQL's tokens are not valid, as in Jython or prose
    for match in _iter_matches_at(_LITERAL, text, key_offsets):
        if _classify_key(match) is Evidence.STRONG and _is_secret_setting(match):
            yield from _get_spans(match)
    for match in filter(_is_secret_setting, _LONG_OPTION.finditer(text)):
        is_subtraction = not match[0].startswith("--") and not _SETTING_NAME.fullmatch(match["key"])
        is_comment = match["key"].upper() in _OPTION_NAMES and _PROSE.match(text, match.start("secret"))
        if not (is_subtraction or is_comment):
            yield from _get_spans(match)
    for pattern in (_IN_QUOTED_OPTION, _KEY_HEADER, _XML_ELEMENT):
        for match in filter(_is_secret_setting, pattern.finditer(text)):
            yield from _get_spans(match)
    for pattern in (_DOUBLE_QUOTED, _SETTING):
        for match in filter(_is_secret_setting, _iter_matches_at(pattern, text, key_offsets)):
            if not _is_sql(match):
                yield from (span._replace(evidence=_classify_key(match)) for span in _get_spans(match))


def _find_key_offsets(text: str) -> list[int]:
    """Return the offsets at which `_KEY` matches. A case-insensitive search is many times slower."""
    lower = text.encode("ascii", "replace").lower().decode()  # unlike `str.lower`, it preserves offsets
    return sorted(match.start() for pattern in _HINT_PATTERNS for match in pattern.finditer(lower))


def _iter_matches_at(pattern: re.Pattern[str], text: str, offsets: list[int]) -> Iterator[re.Match[str]]:
    """Like `pattern.finditer(text)`, for a `pattern` that can match only at `offsets`."""
    end = 0
    for offset in offsets:
        if offset >= end and (match := pattern.match(text, offset)):
            end = match.end()
            yield match


def _find_url_parameters(text: str) -> Iterator[SecretSpan]:
    for match in _URL_PARAMETER.finditer(text):
        name, value = match[0][1:].partition("=")[0].lower(), match["secret"]
        if name not in ("key", "code"):
            yield from _get_spans(match)
        elif (len(value) >= 20 and can_be_secret(value, Evidence.WEAK)) or looks_generated(value):
            yield from (span._replace(evidence=Evidence.WEAK) for span in _get_spans(match))


def _find_spans(
    pattern: re.Pattern[str], text: str, start: int = 0, end: int = sys.maxsize
) -> Iterator[SecretSpan]:
    for match in pattern.finditer(text, start, end):
        yield from _get_spans(match)


def _get_spans(match: re.Match[str], replacement: str = MASK) -> Iterator[SecretSpan]:
    """A variable that stands for a secret is no secret, and stays."""
    for group in ("old", "hash", "secret"):
        secret = match.groupdict().get(group)
        if secret and not _VARIABLE.fullmatch(secret.strip('"')):
            end = match.start(group) + len(secret.partition("*/")[0] or secret)  # a comment stays closed
            yield SecretSpan(match.start(group), end, MASK if group == "hash" else replacement)


def _get_key_name(match: re.Match[str]) -> str:
    start = match.start("key")
    prefix = _KEY_PREFIX.match(match.string[max(0, start - 40) : start][::-1])
    return (prefix[0][::-1] if prefix else "") + match["key"]


def _classify_key(match: re.Match[str]) -> Evidence:
    name = _get_key_name(match)
    # The options -PASS and --token, and the setting PASS=, have no other meaning.
    is_option = name.startswith("-") or match.string[match.end("key")] == "="
    return Evidence.STRONG if is_option and name.strip("-").upper() in _OPTION_NAMES else classify_name(name)


def _is_secret_setting(match: re.Match[str]) -> bool:
    return can_be_secret(match["secret"], _classify_key(match))


def _is_sql(match: re.Match[str]) -> bool:
    """Whether `name=value` compares or assigns columns."""
    before, value = _get_preceding_text(match), match["secret"]
    key = before[len(before.rstrip(f"{ascii_letters}{digits}_.")) :]
    if before.removesuffix(key).endswith(("?", "&", ";", "-")):
        return False
    is_quoted = match[0].endswith('"')
    is_column = not is_quoted or value.isupper()
    has_longer_name = not _SETTING_NAME.fullmatch(match["key"]) and not before.endswith(f"export {key}")
    if is_column and has_longer_name and _COLUMN.fullmatch(value):  # PASSWORD_HASH=HASH_IN, in a lookup
        return True
    compares_columns = "." in key and "." in value and (value.isupper() or value.islower())
    return is_column and bool(_SQL_VALUE.fullmatch(value) or compares_columns or _SQL_BEFORE.search(before))


def _get_preceding_text(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 1000) : match.start()]
