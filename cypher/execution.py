"""Executes a question on a store. Rows are unchanged, except that a filter may omit some."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from cypher.names import format_suggestions, resolve_name
from cypher.questions import NAME_KINDS, Question
from cypher.result_tables import find_mentioned_tables
from cypher.row_filter import RowFilter
from lineage.errors import UsageError
from lineage.formatting import format_names
from loaders.store import GraphStore as GraphStore  # reports know stores only from here

_TABLELESS_FINDINGS_QUERY = """
    MATCH (f:Finding {hides: 'tables'}) WHERE NOT EXISTS { MATCH (f)-[:TOUCHES]->(:`Table`) } RETURN count(*)
"""
_ASSUMPTIONS_QUERY = """
    MATCH (t:`Table`) WHERE t.base_id IS NULL AND (t.inferred OR t.role = 'control')
    RETURN t.id, t.inferred, t.role = 'control' AND t.slices > 0 AND t.role_evidence <> 'configured'
"""
_MAX_LISTED_TABLES = 3


class QueryResult(NamedTuple):
    question: Question
    parameters: dict[str, object]
    resolved_ids: dict[str, str]  # by parameter name
    columns: list[str]
    rows: list[list[object]]
    notes: list[str]  # warnings and hints shown with the rows
    appendices: tuple[
        QueryResult, ...
    ] = ()  # a saved report's changes and findings, titled by their summaries
    store: GraphStore | None = None  # the queried store, for formats that look up table details

    finding_notes: tuple[str, ...] = ()  # the items of `notes` that refer to `ask findings`
    filter_note: str = ""  # the item of `notes` that says what a `RowFilter` omitted

    def to_records(self) -> list[dict[str, object]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def get_column(self, name: str) -> list[object]:
        if name not in self.columns:
            return []
        index = self.columns.index(name)
        return [row[index] for row in self.rows]

    @property
    def is_empty(self) -> bool:
        """Rows with `distance` 0 do not count: they hold only the start object."""
        return not (any(self.get_column("distance")) if "distance" in self.columns else self.rows)


def execute_question(
    store: GraphStore,
    question: Question,
    arguments: Sequence[str] = (),
    timeout_seconds: float = 300,
    row_filter: RowFilter | None = None,
) -> QueryResult:
    """Raises `UsageError`, with suggestions, if a name in `arguments` is unknown or ambiguous."""
    if question.is_latest_only and store.is_earlier_version:
        raise UsageError(f"`{question.name}` relies on properties that are not versioned. Leave out --as-of.")
    parameters, notes = question.bind_arguments(arguments), list(store.get_warnings())
    try:
        names = {
            key: resolve_name(store, str(parameters[key]), kind)
            for key, kind, *_ in question.parameters
            if kind in NAME_KINDS and parameters[key]
        }
    except UsageError as error:  # a load in progress may be the cause
        error.args = ("\n".join((str(error), *notes)),)
        raise
    parameters |= {key: name.text for key, name in names.items()}
    resolved_ids = {key: name.id for key, name in names.items() if name.id}
    notes += (name.note for name in names.values() if name.note)
    result = QueryResult(
        question,
        parameters,
        resolved_ids,
        *store.run_query(question.text, parameters, timeout_seconds),
        notes,
        store=store,
    )
    if result.is_empty:
        notes.append(_substitute_parameters(question.if_empty, parameters | resolved_ids))
        unknown = (name.text for name in names.values() if not name.matches)
        notes += (
            f"No table or field is called {text}. {format_suggestions(store, text, 'any')}"
            for text in unknown
        )
    if any(result.get_column("severity")) and store.is_earlier_version:
        notes.append("Whether a load needs an input is not versioned, so `severity` follows today's joins.")
    if row_filter:
        rows, note = row_filter.filter_rows(result.columns, result.rows)
        result = result._replace(rows=rows, filter_note=note)
        notes.append(note)
    if "findings" in result.columns or resolved_ids:
        notes += _iter_assumption_notes(store, result)
    finding_notes = tuple(_iter_finding_notes(store, result)) if "findings" in result.columns else ()
    return result._replace(notes=[*notes, *finding_notes], finding_notes=finding_notes)


def format_merge_note(table_ids: Collection[str]) -> str:
    """Return the note for an answer that passes through `table_ids`, each of which is an inferred merge."""
    names = format_names(sorted(table_ids), _MAX_LISTED_TABLES)
    return (
        f"Paths through {names} rely on an inferred merge of tables with the same name. "
        "`headwater join` lists these merges, and confirms or separates them."
    )


def _iter_assumption_notes(store: GraphStore, result: QueryResult) -> Iterator[str]:
    """Name the inferred merges in `result`, and the detected control tables that cut paths."""
    rows = store.run_query(_ASSUMPTIONS_QUERY, {}).rows
    merged_ids, control_ids = ({str(row[0]) for row in rows if row[index]} for index in (1, 2))
    if merged_ids and (ids := find_mentioned_tables(result.rows, merged_ids)):
        yield format_merge_note(ids)
    if control_ids and (ids := find_mentioned_tables(result.rows, control_ids)):
        yield (
            f"Taken for a control table, so its writes reach only some of its readers: "
            f"{format_names(sorted(ids), _MAX_LISTED_TABLES)}. `headwater ask control-tables` gives the "
            "evidence, and `[control_tables]` corrects it."
        )


def _substitute_parameters(text: str, values: dict[str, object]) -> str:
    return re.sub(r"\{(\w+)\}", lambda match: str(values.get(match[1], match[0])), text)


def _iter_finding_notes(store: GraphStore, result: QueryResult) -> Iterator[str]:
    if any(result.get_column("findings")):
        yield "Findings touch this answer, so it may be incomplete. `headwater ask findings TABLE` has them."
    if count := store.run_query(_TABLELESS_FINDINGS_QUERY, {}).rows[0][0]:
        subject = "1 finding names" if count == 1 else f"{count} findings name"
        yield f"{subject} no table and may hide links anywhere. `headwater ask findings` has them all."
