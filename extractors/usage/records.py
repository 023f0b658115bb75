"""Converts the rows of a query log, from any reader, to executions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache, lru_cache
from hashlib import blake2b

from extractors.oracle.readers.dictionary.schemas import is_oracle_maintained
from extractors.readers.table_queries import QUERY_MARKER
from extractors.source import Source, matches_source_filter
from extractors.usage.cells import is_null_marker, parse_amounts, parse_times, parse_utc_offset
from extractors.usage.headings import UNITS, LogLayout
from lineage.identity import fold_identifier
from lineage.sql import mask_literals
from lineage.usage.executions import Execution, Log, LoggedStatement

_READ_KEYWORDS = frozenset(("SELECT", "WITH", "(", "INSERT", "MERGE", "UPDATE", "DELETE", "BEGIN", "DECLARE"))
_DDL_KEYWORDS = frozenset(("CREATE", "ALTER", "GRANT", "REVOKE", "AUDIT", "NOAUDIT", "EXPLAIN"))
# Oracle samples and analyses tables under their owners' names, and marks that SQL so.
_INTERNAL_SQL_MARKERS = (
    QUERY_MARKER,
    "/* OPT_DYN_SAMP */",
    "/* DS_SVC */",
    "/* SQL Analyze(",
    " dbms_stats cursor_sharing_exact",
)
_FAILURE_PREFIXES = ("fail", "error", "abort", "cancel", "denied", "ora-")
_ID_ROLES = ("instance", "session", "statement", "cursor", "child", "first_loaded")
# These are read a column at a time.
_COLUMNAR_ROLES = ("time", "day", "count", "seconds", "rows", "size", "loads", "loaded", "first_loaded")
_SESSION_RECORD = "SESSION REC"  # the ACTION_NAME that auditing BY SESSION writes
_SESSION_ACTIONS = re.compile(r"[-SFB]{11,}")
_SELECT_INDEX = 9
_SUCCESS_FLAGS = frozenset("SB")
_STATEMENT_CACHE_SIZE = 50_000

Cells = Sequence[str]
NumberedRows = Iterable[tuple[int, Cells]]  # each with its line
_Record = tuple[int, Cells, tuple[tuple[str, str], ...]]  # and with the objects that an audit says were read


def build_log(origin: str, layout: LogLayout, rows: NumberedRows, source: Source) -> Log:
    executions: list[Execution] = []
    lines: list[int] = []
    columns: dict[str, list[str]] = {role: [] for role in _COLUMNAR_ROLES if role in layout}
    column_indexes = [(column, layout[role]) for role, column in columns.items()]
    for line, row, execution in _iter_executions(layout, rows, source):
        executions.append(execution)
        lines.append(line)
        for column, index in column_indexes:
            column.append(row[index].strip())
    _add_times(origin, layout, columns, lines, executions)
    for role in ("count", "seconds", "rows", "size", "loads"):
        if role in columns:
            heading, unit = layout.headings[layout[role]], layout.units[role] or 1
            values = parse_amounts(origin, heading, columns.pop(role), lines, unit, UNITS.get(role, {}))
            for execution, value in zip(executions, values, strict=True):
                if value is not None:
                    setattr(execution, role, value if role == "seconds" else round(value))
    if layout.is_cursor_cache:
        for execution, loaded in zip(executions, columns.get("loaded", ()), strict=False):
            execution.loaded = loaded
        for execution, first in zip(executions, columns.get("first_loaded", ()), strict=False):
            execution.since = first[:10] if first[4:5] == "-" else ""  # text, which no setting reformats
        return Log("cache", executions)
    _deduplicate_fingerprints(executions)
    return Log("audit" if layout.is_audit else "log", [item for item in executions if item.count])


def _iter_executions(
    layout: LogLayout, rows: NumberedRows, source: Source
) -> Iterator[tuple[int, Cells, Execution]]:
    """Yield executions that count as usage. Statements equal but for literals share one object."""
    normalize_statement, is_cache = (
        lru_cache(_STATEMENT_CACHE_SIZE)(_normalize_read_statement),
        layout.is_cursor_cache,
    )
    ids = [layout[role] for role in _ID_ROLES if role in layout and (is_cache or layout.is_audit)]
    get_text, get_user, get_schema = map(layout.build_getter, ("text", "user", "schema"))
    intern_statement = cache(LoggedStatement)

    @cache
    def resolve_account(user_cell: str, schema_cell: str) -> tuple[str, str] | None:
        """The user and the owner of unqualified names; none if their queries are not use."""
        user, schema = (
            "" if is_null_marker(cell) else fold_identifier(cell.strip()) for cell in (user_cell, schema_cell)
        )
        names = filter(None, (user, schema) if is_cache else (user,))
        if any(
            is_oracle_maintained(name, source) or matches_source_filter([name], source.ignore_users)
            for name in names
        ):
            return None
        return user, schema or fold_identifier(source.schema) or user

    records = _filter_usage_rows(layout, rows)
    for line, row, objects in _group_by_statement(layout, records) if layout.is_audit else records:
        raw, account = get_text(row), resolve_account(get_user(row), get_schema(row))
        if account and ((text := normalize_statement(_mask_simple_literals(raw))) or objects):
            user, schema = account
            key_parts = [user, *[row[index].strip() for index in ids], *raw.split(), str(objects)]
            statement = intern_statement(text, schema, source.system, objects)
            yield line, row, Execution(statement, _compute_fingerprint(" ".join(key_parts)), user)


def _mask_simple_literals(raw: str) -> str:
    """Blanks the plainest literals, so that most repeats of a statement need not be tokenized."""
    fragments = raw.split("'")
    code = "''".join(fragments[::2])
    if len(fragments) % 2 == 0 or '"' in code or "--" in code or "/*" in code or "q'" in code or "Q'" in code:
        return raw
    return " ".join(["0" if word.isdigit() else word for word in code.split(" ")])


def _normalize_read_statement(raw: str) -> str:
    """Empty unless the statement may read a table. Other statements can hold passwords."""
    text = mask_literals(raw)
    first = text.partition(" ")[0]
    has_query = " SELECT " in text and (first not in _DDL_KEYWORDS or " TABLE " in text[:30])
    return text if first in _READ_KEYWORDS or has_query else ""


def _filter_usage_rows(layout: LogLayout, rows: NumberedRows) -> Iterator[_Record]:
    """Skip failed statements, and the internal queries of Oracle and Headwater."""
    get_text = layout.build_getter("text")
    module, action, outcome = map(layout.get, ("module", "action", "outcome"))
    session_actions = layout.build_getter("session_actions")

    def has_failed(row: Cells) -> bool:
        if flags := _parse_session_actions(session_actions(row)):  # RETURNCODE covers only one action
            return _SUCCESS_FLAGS.isdisjoint(flags)
        return outcome is not None and _has_failed(row[outcome], layout.headings[outcome])

    for line, row in rows:
        text = get_text(row)
        if not (
            (("/*" in text or "--" in text) and any(marker in text for marker in _INTERNAL_SQL_MARKERS))
            or (module is not None and row[module] == "headwater")
            or (action is not None and row[action].startswith("ORA$AT_"))
            or has_failed(row)
        ):
            yield line, row, ()


@lru_cache(256)
def _has_failed(cell: str, heading: str) -> bool:
    cell = cell.strip().lower()
    if "SUCCESS" in heading.upper():
        return cell in ("0", "n", "no", "false")
    is_code = "CODE" in heading.upper() and cell.lstrip("-").isdecimal()
    # ORA-01403: no more rows
    return int(cell) not in (0, 1403) if is_code else cell.startswith(_FAILURE_PREFIXES)


def _group_by_statement(layout: LogLayout, records: Iterable[_Record]) -> Iterator[_Record]:
    """An audit trail has a row for each object of a statement."""
    ids = [layout.build_getter(role) for role in ("instance", "session", "statement", "user", "text")]
    number, operation, schema, name = map(
        layout.build_getter, ("statement", "operation", "object_schema", "object")
    )
    session_actions = layout.build_getter("session_actions")
    statements: dict[object, list[tuple[int, Cells]]] = defaultdict(list)
    for line, row, _ in records:
        statements[tuple(cell(row) for cell in ids) if number(row) else line].append((line, row))
    for statement_rows in statements.values():
        read = (row for _, row in statement_rows if _is_read(operation(row), session_actions(row)))
        objects = {(schema(row).strip(), name(row).strip()) for row in read}
        yield *statement_rows[0], tuple(sorted(item for item in objects if item[1]))


def _is_read(operation: str, session_actions: str) -> bool:
    """A SESSION REC row without SES_ACTIONS counts as a read, so that a used table never looks unused."""
    operation, flags = operation.strip().upper(), _parse_session_actions(session_actions)
    if operation == _SESSION_RECORD:
        return not flags or flags[_SELECT_INDEX] in _SUCCESS_FLAGS
    return operation in ("SELECT", "READ")


@lru_cache(256)
def _parse_session_actions(cell: str) -> str:
    """SES_ACTIONS has a flag for each action type: -, S (success), F (failure) or B (both). '' if invalid."""
    match = _SESSION_ACTIONS.search(cell.upper())
    return match[0] if match else ""


def _add_times(
    origin: str,
    layout: LogLayout,
    columns: dict[str, list[str]],
    lines: list[int],
    executions: list[Execution],
) -> None:
    role = "time" if "time" in columns else "day"
    if role not in columns:
        return
    cells = columns.pop(role)
    if days := columns.pop("day", None):  # the time may be only that of the day
        cells = [
            f"{day.removesuffix(' 00:00:00')} {time}".strip() if not time or ":" in time[:3] else time
            for day, time in zip(days, cells, strict=True)
        ]
    for execution, timestamp in zip(
        executions, parse_times(origin, layout.headings[layout[role]], cells, lines), strict=True
    ):
        execution.executed_at = timestamp
    if any(parse_utc_offset(cell) is not None for cell in cells[:1] + cells[-1:]):
        for execution, offset in zip(executions, map(parse_utc_offset, cells), strict=True):
            if offset is not None and execution.executed_at:
                execution.utc_time = (datetime.fromisoformat(execution.executed_at) - offset).isoformat()


def _deduplicate_fingerprints(executions: list[Execution]) -> None:
    """Make fingerprints unique, because the same query may run twice in a second."""
    counts: dict[int, int] = {}

    def compute_unique_fingerprint(text: str) -> int:
        fingerprint = _compute_fingerprint(text)
        counts[fingerprint] = count = counts.get(fingerprint, 0) + 1
        return fingerprint + count

    for execution in executions:
        if execution.utc_time:
            execution.utc_fingerprint = compute_unique_fingerprint(
                f"{execution.fingerprint} {execution.utc_time}Z"
            )
        execution.fingerprint = compute_unique_fingerprint(f"{execution.fingerprint} {execution.executed_at}")


def _compute_fingerprint(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=7).digest())
