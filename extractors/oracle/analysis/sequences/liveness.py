"""Removes the definitions that a later statement replaces or drops, unless data passed through them first.

A backward pass over each sequence marks an object dead at its DROP or redefinition, and live again at a use.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.oracle.analysis.paths import is_rollback_script
from extractors.oracle.analysis.sequences.mentions import MentionGraph, find_used_words
from extractors.oracle.analysis.sequences.segments import (
    Occurrence,
    ScriptSequence,
    iter_occurrences,
    list_sequences,
)
from extractors.oracle.readers.script.keywords import DML_KEYWORDS, read_first_word
from extractors.raw_extract import RawExtract, replace_rows
from lineage import sql
from lineage.catalog import Catalog
from lineage.identity import UNKNOWN_NAMESPACE, NamingRules, TableRef, fold_identifier

_STORED_KINDS = ("TABLE", "MATERIALIZED VIEW")  # they hold rows
_RELATION_KINDS = (*_STORED_KINDS, "VIEW")
_TRIGGER_TABLE = re.compile(r'\bON\s+(?:[\w$#"]+\.)?"?([\w$#]+)', re.IGNORECASE)


class _Action(NamedTuple):
    row: rows.OwnedRow
    verb: Literal["run", "create", "alter", "rename", "drop"]
    kind: str = ""  # an object type; "TABLE" in a DROP stands for views too
    name: str = ""
    text: str = ""  # what it runs

    @property
    def order(self) -> int:
        return self.row.order


_Step = Occurrence[_Action]
_RowKey = tuple[str, rows.OwnedRow]  # with its file's origin


def remove_dead_objects(scripts: Sequence[RawExtract], naming: NamingRules) -> list[RawExtract]:
    """Remove the rows that are dead in every sequence, and mark the views that are replaced after a use."""
    dead_rows: set[_RowKey] = set()
    live_rows: set[_RowKey] = set()
    superseded_rows: set[_RowKey] = set()
    definitions = {script.origin: _list_definitions(script) for script in scripts}
    sequences = _select_sequences(list_sequences(scripts), definitions)
    selected = {script.origin: script for sequence in sequences for script, _ in sequence}
    actions = {origin: _list_actions(script) for origin, script in selected.items()}
    mention_graph = MentionGraph(scripts if sequences else ())
    for sequence in sequences:
        analysis = _LivenessAnalysis(sequence, actions, mention_graph, naming)
        for step, is_dead in analysis.iter_steps_backward():
            (dead_rows if is_dead else live_rows).add((step.extract.origin, step.item.row))
        superseded_rows |= analysis.superseded_rows
    dead_rows -= live_rows
    dead_rows.update(_iter_rollback_definitions(definitions))
    changed_origins = {origin for origin, _ in dead_rows | superseded_rows}
    return [
        _rewrite_rows(script, dead_rows, superseded_rows) if script.origin in changed_origins else script
        for script in scripts
    ]


def _select_sequences(
    sequences: list[ScriptSequence], definitions: dict[str, list[_Action]]
) -> list[ScriptSequence]:
    """Return the sequences that may end an object's lifetime, and those that share a file with them."""
    origins: set[str] = set()
    for sequence in sequences:
        created_names = set()
        for step in iter_occurrences(sequence, definitions):
            if step.item.name in created_names:
                origins.update(script.origin for script, _ in sequence)
                break
            if step.item.verb == "create":
                created_names.add(step.item.name)
    return [sequence for sequence in sequences if any(script.origin in origins for script, _ in sequence)]


def _list_definitions(extract: RawExtract) -> list[_Action]:
    """Return the actions that create, drop, rename or alter an object, in order."""
    actions = [
        *(
            _Action(row, "drop", row.object_type, row.object_name)
            for row in extract.unpack_rows(rows.SchemaStatement)
            if row.action == "drop"
        ),
        *(
            _Action(row, row.action if row.action in ("drop", "rename") else "alter", "TABLE", row.table_name)
            for row in extract.unpack_rows(rows.Alteration)
        ),
        *(_Action(row, "create", "TABLE", row.table_name) for row in extract.unpack_rows(rows.DbaTable)),
        *(_Action(row, "create", "VIEW", row.view_name) for row in extract.unpack_rows(rows.DbaView)),
        *(
            _Action(row, "create", "MATERIALIZED VIEW", row.mview_name, row.query)
            for row in extract.unpack_rows(rows.MaterializedView)
        ),
        *(_Action(row, "create", row.type, row.name) for row in extract.unpack_rows(rows.DbaSource)),
        *(
            _Action(row, "create", "SYNONYM", row.synonym_name)
            for row in extract.unpack_rows(rows.DbaSynonym)
        ),
    ]
    return sorted(actions, key=attrgetter("order"))


def _list_actions(extract: RawExtract) -> list[_Action]:
    """Of the actions of one statement, such as a block with EXECUTE IMMEDIATE, "run" comes first.

    CREATE TABLE AS is the exception: it fills the table that it has created.
    """
    actions = [
        *(
            _Action(row, "run", text=row.text)
            for row in extract.unpack_rows(rows.ScriptStatement)
            if row.kind != "script"
        ),
        *(_Action(row, "run", text=row.job_action) for row in extract.unpack_rows(rows.SchedulerJob)),
        *_list_definitions(extract),
        *(
            _Action(row, "alter", "TABLE", row.table_name)
            for row_type in (rows.TableComment, rows.ColumnComment, rows.DbaConstraint)
            for row in extract.unpack_rows(row_type)
        ),
    ]
    return sorted(actions, key=lambda action: (action.order, read_first_word(action.text, 0) == "CREATE"))


class _Lifetime(NamedTuple):
    """The indexes of the steps that create an object and that drop or replace it."""

    start: int
    end: int


class _LivenessAnalysis:
    def __init__(
        self,
        sequence: ScriptSequence,
        actions: dict[str, list[_Action]],
        mention_graph: MentionGraph,
        naming: NamingRules,
    ) -> None:
        self._steps = list(iter_occurrences(sequence, actions))
        self._mention_graph = mention_graph
        self._naming = naming
        self._dead: dict[str, set[int]] = defaultdict(set)  # by name, the indexes of the creating steps
        self.superseded_rows: set[_RowKey] = set()

    def iter_steps_backward(self) -> Iterator[tuple[_Step, bool]]:
        """Yield each step with whether it is dead."""
        starts_by_end, unconditionally_dead = self._find_lifetimes()
        dead_tables: set[str] = set()
        triggers = []
        for index, step in reversed(list(enumerate(self._steps))):
            action, name = step.item, step.item.name.upper()
            is_dead = index in self._dead.get(name, ()) or index in unconditionally_dead
            is_dead |= action.verb == "alter" and self._is_dead_table(self._get_ref(step), _RELATION_KINDS)
            if action.verb == "create":
                self._mark_definition_live(name, index)
            for start in starts_by_end.get(index, ()):
                self._dead[name].add(start)
            if action.verb == "rename":
                self._dead.pop(name, None)
            elif action.text and self._dead and not is_dead:
                is_dead = action.verb == "run" and self._writes_only_dead_tables(step)
                for word in () if is_dead else self._mention_graph.expand_words(find_used_words(action.text)):
                    self._dead.pop(word, None)
            if action.kind == "TRIGGER" and isinstance(action.row, rows.DbaSource) and not is_dead:
                triggers.append((index, step, action.row.text))
                continue
            if is_dead and action.kind in _RELATION_KINDS:
                dead_tables.add(name)
            yield step, is_dead
        dead_tables -= {self._steps[index].item.name.upper() for index in self._surviving_indexes}
        for _, step, text in triggers:  # a trigger is dropped with its table
            yield step, bool((match := _TRIGGER_TABLE.search(text)) and match[1].upper() in dead_tables)

    def _mark_definition_live(self, name: str, index: int) -> None:
        if name in self._dead:
            self._dead[name].discard(index)
            if not self._dead[name]:
                del self._dead[name]

    def _find_lifetimes(self) -> tuple[dict[int, list[int]], set[int]]:
        """Return the creating steps by the step that ends their object, and those that no use keeps."""
        current: dict[str, list[int]] = defaultdict(list)
        creations: dict[str, list[int]] = defaultdict(list)
        lifetimes: list[_Lifetime] = []
        for index, step in enumerate(self._steps):
            if step.item.verb in ("create", "drop") and not self._is_ignored_drop(step):
                indexes = current[step.item.name]
                ended = [start for start in indexes if self._ends_lifetime(step, self._steps[start])]
                lifetimes += (_Lifetime(start, index) for start in ended)
                indexes[:] = (start for start in indexes if start not in ended)
                if step.item.verb == "create":
                    indexes.append(index)
                    creations[step.item.name].append(index)
        self._surviving_indexes = [index for indexes in current.values() for index in indexes]
        is_teardown = self._is_teardown(lifetimes)
        starts_by_end, unconditionally_dead = defaultdict(list), set()
        for start, end in lifetimes:
            creation, ending = self._steps[start], self._steps[end]
            kind = creation.item.kind
            is_recreated = any(
                index >= end and self._ends_lifetime(self._steps[index], creation)
                for index in reversed(creations[creation.item.name])
            )
            if kind.endswith("VIEW") and is_recreated:
                self.superseded_rows.add((creation.extract.origin, creation.item.row))
            # callers can resolve only one version
            if isinstance(creation.item.row, rows.DbaSource) and is_recreated:
                unconditionally_dead.add(start)
            elif _takes_effect(creation, ending, is_recreated=is_recreated, is_teardown=is_teardown):
                starts_by_end[end].append(start)
        return starts_by_end, unconditionally_dead

    @staticmethod
    def _is_ignored_drop(step: _Step) -> bool:
        """`headwater check` applies a proposal's DROP, and a rollback script has normally not been run."""
        return step.item.verb == "drop" and (step.extract.proposed or is_rollback_script(step.extract.origin))

    def _is_teardown(self, lifetimes: list[_Lifetime]) -> bool:
        """Whether the sequence drops most of its tables, as a test or an uninstallation does."""
        surviving, ended = (
            {self._steps[index].item.name for index in indexes if self._steps[index].item.kind == "TABLE"}
            for indexes in (self._surviving_indexes, [lifetime.start for lifetime in lifetimes])
        )
        return len(ended - surviving) > len(surviving)

    def _ends_lifetime(self, step: _Step, creation: _Step) -> bool:
        kind, created_kind = step.item.kind, creation.item.kind
        namespace, created_namespace = self._get_ref(step).namespace, self._get_ref(creation).namespace
        if not namespace.is_compatible_with(created_namespace):
            return False
        if step.item.verb == "create":
            return kind == created_kind and namespace == created_namespace
        return (
            kind == created_kind.removesuffix(" BODY")
            or kind == created_kind
            or (kind == "TABLE" and created_kind in _RELATION_KINDS)
        )

    def _get_ref(self, step: _Step) -> TableRef:
        """A schema that a variable names differs from every other."""
        schema = step.item.row.owner or step.segment.connection or fold_identifier(step.extract.schema)
        return TableRef(self._naming.build_namespace(step.extract.system, schema), step.item.name)

    def _writes_only_dead_tables(self, step: _Step) -> bool:
        text = step.item.text
        if read_first_word(text, 0) not in (*DML_KEYWORDS, "CREATE"):
            return False
        if self._dead.keys().isdisjoint(find_used_words(text)):
            return False
        targets = sql.find_accessed_tables(text, sql.Context(Catalog(), UNKNOWN_NAMESPACE)).written
        schema = step.item.row.file_schema
        namespace = self._get_ref(step).namespace.replace_schema(schema)
        refs = [TableRef(namespace.replace_schema(ref.namespace.schema), ref.name) for ref in targets]
        return bool(refs) and all(self._is_dead_table(ref, _STORED_KINDS) for ref in refs)

    def _is_dead_table(self, ref: TableRef, kinds: Sequence[str]) -> bool:
        return any(
            creation.item.kind in kinds
            and self._get_ref(creation).namespace.is_compatible_with(ref.namespace)
            for creation in (self._steps[start] for start in self._dead.get(ref.name.upper(), ()))
        )


def _takes_effect(creation: _Step, ending: _Step, *, is_recreated: bool, is_teardown: bool) -> bool:
    """A script that can run again still depends on its work tables, even if it drops them."""
    kind = creation.item.kind
    if is_recreated and kind != "TABLE":
        return True
    if ending.item.verb == "create":  # without a DROP this fails, or is a baseline that keeps the rows
        return False
    if ending.segment.is_migration:
        return True
    is_work_object = kind in _STORED_KINDS and creation.extract.origin == ending.extract.origin
    return not (is_recreated or is_teardown or is_work_object)


def _iter_rollback_definitions(actions: dict[str, list[_Action]]) -> Iterator[_RowKey]:
    """Yield the old versions of views and code that rollback scripts would restore."""
    creations = [
        (origin, is_rollback_script(origin), [action for action in items if action.verb == "create"])
        for origin, items in actions.items()
    ]
    current = {
        (action.kind, action.row.owner, action.name)
        for _, is_rollback, items in creations
        if not is_rollback
        for action in items
    }
    for origin, is_rollback, items in creations:
        for action in items if is_rollback else ():
            if action.kind != "TABLE" and (action.kind, action.row.owner, action.name) in current:
                yield origin, action.row


def _rewrite_rows(extract: RawExtract, dead_rows: set[_RowKey], superseded_rows: set[_RowKey]) -> RawExtract:
    origin = extract.origin
    dead_statements = {
        (action.order, action.name)
        for action in _list_actions(extract)
        if action.verb in ("create", "alter") and (origin, action.row) in dead_rows
    }

    def is_removed(row: rows.OwnedRow) -> bool:
        return (origin, row) in dead_rows or (
            isinstance(row, rows.TableScopedRow) and (row.order, row.table_name) in dead_statements
        )

    for row_type in rows.RAW_TABLES:
        if issubclass(row_type, rows.OwnedRow) and extract.has_table(row_type):
            retained = [
                replace(row, file_superseded="Y") if (origin, row) in superseded_rows else row
                for row in extract.unpack_rows(row_type)
                if not is_removed(row)
            ]
            extract = replace_rows(extract, row_type, retained)
    return extract
