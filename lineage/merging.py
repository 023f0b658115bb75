"""Merges the references to one table. It has several, because sources know namespaces only in part."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import combinations
from json import dumps
from typing import NamedTuple

import rustworkx as rx

from lineage.analysis import Finding
from lineage.copy_evidence import CopyEvidence, have_same_database_name
from lineage.directory_schemas import DirectorySchemas
from lineage.identity import Namespace, NamingRules, TableRef

DUPLICATE_CANDIDATES = "look-alike tables"
DUPLICATE_CANDIDATE_CODE = "duplicate-candidate"
_WINDOWS_PATH = re.compile(r"//|[A-Za-z]:/")
_MIN_SYNONYM_COUNT = 3  # in one schema, to infer that its synonyms are missing from the sources
_MIN_COMPARED_FIELD_COUNT = 4  # in each of two tables, for their fields to tell them apart
_MIN_REPLICA_COUNT = 3  # schemas with a table of one name, to assume that any schema may have its own


class KnownFields(NamedTuple):
    names: frozenset[str]
    is_complete: bool  # False if these are only the fields that code uses
    # Those of `names` that only a tool's copy of the definition has and no code uses. They may be stale.
    unconfirmed_names: frozenset[str] = frozenset()


class MergedTable(NamedTuple):
    """One table. The reference with the most specific namespace comes first."""

    refs: tuple[TableRef, ...]
    inferred_ids: tuple[str, ...] = ()  # of the tables that were merged into it without certain evidence


def merge_references(
    fields: Mapping[TableRef, KnownFields],
    copy_evidence: CopyEvidence,
    naming: NamingRules,
    unqualified_ids: Container[str] = (),
    directory_schemas: DirectorySchemas | None = None,
) -> tuple[list[MergedTable], list[Finding]]:
    """`unqualified_ids` are those of the undefined tables whose schema is only that of the code."""
    merger = _TableMerger(fields, copy_evidence, naming, directory_schemas or DirectorySchemas())
    configured, findings = _merge_by_configuration(fields, naming)
    by_name: dict[tuple[str, bool], list[MergedTable]] = defaultdict(list)
    for table in configured:
        by_name[_get_match_name(table.refs[0]), table.refs[0].is_file].append(table)
    groups = [merger.merge_candidates(candidates) for candidates in by_name.values()]
    copy_evidence.infer_shared_databases([table.refs for table in candidates] for candidates in groups)
    # Weaker evidence comes in later passes, so that it cannot make a clear merge ambiguous.
    groups = [
        merger.merge_by_fields(merger.merge_candidates(group), allow_drift=True) if len(group) > 1 else group
        for group in groups
    ]
    groups = [merger.merge_unqualified_tables(group) if len(group) > 1 else group for group in groups]
    tables = []
    for candidates in merger.merge_synonyms(groups, unqualified_ids):
        if len(candidates) > 1:
            findings += merger.report_candidates(candidates)
        tables += candidates
    return tables, findings


def report_name_variants(
    tables: Sequence[MergedTable], base_names: Mapping[TableRef, Sequence[str]], naming: NamingRules
) -> list[Finding]:
    """Return a finding for each table whose name is assumed and may be a variant of another table's.

    `base_names` has the names that each such reference may stand for, the most likely first.
    """
    refs_by_name: dict[str, list[TableRef]] = defaultdict(list)
    for table in tables:
        if not table.refs[0].is_file:
            refs_by_name[table.refs[0].name].append(table.refs[0])
    findings = []
    for ref in sorted(table.refs[0] for table in tables if base_names.get(table.refs[0])):
        others = (
            [
                other
                for other in refs_by_name[name]
                if other.namespace.is_compatible_with(ref.namespace) and not naming.is_separated(ref, other)
            ]
            for name in base_names[ref]
        )
        if matches := next(filter(None, others), None):
            matches = [other for other in matches if other.namespace == ref.namespace] or matches
            findings.append(_build_candidate_finding(ref, sorted(matches)))
        else:  # no table has a base name, so the first variant stands for it
            refs_by_name[base_names[ref][-1]].append(ref)
    return findings


class _TableMerger:
    def __init__(
        self,
        fields: Mapping[TableRef, KnownFields],
        copy_evidence: CopyEvidence,
        naming: NamingRules,
        directory_schemas: DirectorySchemas,
    ) -> None:
        self._directory_schemas = directory_schemas
        self._naming = naming
        self._fields = fields
        self._copy_evidence = copy_evidence
        self._defined_namespaces = {ref.namespace for ref, known in fields.items() if known.is_complete}

    def merge_candidates(self, tables: list[MergedTable]) -> list[MergedTable]:
        return self.merge_by_fields(self.merge_by_schema(tables)) if len(tables) > 1 else tables

    def merge_by_schema(self, tables: list[MergedTable]) -> list[MergedTable]:
        """In one schema, a difference in fields only means that a copy of the definition is stale."""
        merged = []
        for group in _find_connected_groups(
            tables, lambda a, b: _has_same_schema(a, b) and self._can_merge(a, b)
        ):
            if all(self._can_merge(a, b) for a, b in combinations(group, 2)):
                is_inferred = any(t.refs[0].namespace.alias or _has_variable_path(t.refs[0]) for t in group)
                merged.append(_merge_group(group, is_inferred=is_inferred))
            else:
                merged += group
        return merged

    def merge_by_fields(self, tables: list[MergedTable], *, allow_drift: bool = False) -> list[MergedTable]:
        has_compatible_fields = self._has_drifted_fields if allow_drift else self._has_compatible_fields
        is_replicated = len({table.refs[0].namespace.schema for table in tables} - {""}) >= _MIN_REPLICA_COUNT

        def is_distinguished(first: MergedTable, other: MergedTable) -> bool:
            """Where many schemas have the table, a job that qualifies only some uses means two of them."""
            return is_replicated and _has_matching_pair(
                self._copy_evidence.are_namespaces_distinguished, first, other
            )

        merged = []
        for group in _find_connected_groups(
            tables, lambda a, b: self._can_infer_merge(a, b) and has_compatible_fields([a, b])
        ):
            if has_compatible_fields(group) and all(
                self._can_infer_merge(a, b) and not is_distinguished(a, b) for a, b in combinations(group, 2)
            ):
                merged.append(_merge_group(group, is_inferred=True))
            else:
                merged += group
        return merged

    def merge_unqualified_tables(self, tables: list[MergedTable]) -> list[MergedTable]:
        """Merge an unqualified table into the only other one, or the one in the schema of its directories."""
        table = next((table for table in tables if not table.refs[0].namespace.id), None)
        if table is None or table.refs[0].is_file:
            return tables
        others = [other for other in tables if other is not table]
        if len(others) > 1:
            schemas = self._directory_schemas.find_schemas(table.refs[0])
            others = [other for other in others if other.refs[0].namespace.schema in schemas]
        if len(others) != 1 or not self._can_infer_merge(table, others[0]):
            return tables
        pair = [table, *others]
        is_match = self._has_compatible_fields(pair) or self._has_most_used_fields(pair)
        return _merge_into_bases(tables, {table: others[0]}) if is_match else tables

    def merge_synonyms(
        self, groups: list[list[MergedTable]], unqualified_ids: Container[str]
    ) -> list[list[MergedTable]]:
        """Merge undefined tables into other schemas' tables, where a schema's code evidently uses synonyms.

        Each of `groups` has the tables of one name. A copy between two of them is evidence against synonyms.
        """
        matches: dict[Namespace, dict[MergedTable, MergedTable]] = defaultdict(dict)
        copy_counts: Counter[Namespace] = Counter()
        evidence = self._copy_evidence
        for group in (group for group in groups if len(group) > 1):
            for table in (table for table in group if table.refs[0].id in unqualified_ids):
                bases = [base for base in group if self._may_be_synonym(table, base)]
                if any(_has_matching_pair(evidence.is_one_way_copy, table, base) for base in bases):
                    copy_counts[table.refs[0].namespace] += 1
                elif len(bases) == 1 and not _has_matching_pair(self._naming.is_separated, table, bases[0]):
                    matches[table.refs[0].namespace][table] = bases[0]
        bases_by_synonym: dict[MergedTable, MergedTable] = {}
        for namespace, bases_by_table in matches.items():
            match_count = sum(bool(self._collect_names(table)) for table in bases_by_table)
            if match_count >= max(_MIN_SYNONYM_COUNT, copy_counts[namespace] + 1):
                accessed = evidence.find_accessed_namespaces(namespace)
                bases_by_synonym |= {
                    t: b for t, b in bases_by_table.items() if b.refs[0].namespace in accessed
                }
        return [_merge_into_bases(group, bases_by_synonym) for group in groups]

    def report_candidates(self, tables: list[MergedTable]) -> list[Finding]:
        """Return a finding for each table that may be another: a more specific one, or a synonym's base."""
        ranked = sorted(tables, key=lambda table: _get_specificity_key(table.refs[0]))
        findings = []
        for index, table in enumerate(ranked):
            others = [
                other.refs[0]
                for other_index, other in enumerate(ranked)
                if (other_index < index and _may_share_namespace(table, other))
                or (self._may_be_synonym(table, other) and self._collect_names(table))
                if not _has_matching_pair(self._copy_evidence.is_certain_copy, table, other)
                and not _has_matching_pair(self._naming.is_separated, table, other)
                and not self._has_different_fields(table, other)
            ]
            if others:
                findings.append(_build_candidate_finding(table.refs[0], others))
        return findings

    def _has_different_fields(self, first: MergedTable, other: MergedTable) -> bool:
        """Whether one table is defined, and they share under a third of the fields of the narrower one.

        Two definitions of one file may name its fields differently.
        """
        names, other_names = self._collect_names(first), self._collect_names(other)
        field_count = min(len(names), len(other_names))
        return (
            not first.refs[0].is_file
            and any(self._fields[ref].is_complete for ref in first.refs + other.refs)
            and field_count >= _MIN_COMPARED_FIELD_COUNT
            and 3 * len(names & other_names) < field_count
        )

    def _may_be_synonym(self, table: MergedTable, base: MergedTable) -> bool:
        """Whether `table` may be a synonym for `base` whose CREATE SYNONYM no source has.

        Its schema has other definitions but none of `table`, and `base` defines most fields that code uses.
        """
        namespace, base_namespace = table.refs[0].namespace, base.refs[0].namespace
        return (
            not table.refs[0].is_file
            and namespace in self._defined_namespaces
            and bool(namespace.schema and base_namespace.schema)
            and namespace.replace_schema(base_namespace.schema) == base_namespace
            and not any(self._fields[ref].is_complete for ref in table.refs)
            and any(self._fields[ref].is_complete for ref in base.refs)
            # A bare column of an outer query may have been attributed to the undefined table.
            and _has_most_names(self._collect_names(base), self._collect_names(table))
        )

    def _collect_names(self, table: MergedTable) -> frozenset[str]:
        return frozenset[str]().union(*(self._fields[ref].names for ref in table.refs))

    def _can_merge(self, first: MergedTable, other: MergedTable) -> bool:
        return not _has_matching_pair(
            lambda a, b: (
                not a.namespace.is_compatible_with(b.namespace)
                or self._naming.is_separated(a, b)
                or self._copy_evidence.is_direct_copy(a, b)
                or self._copy_evidence.is_parallel_use(a, b)
            ),
            first,
            other,
        )

    def _can_infer_merge(self, first: MergedTable, other: MergedTable) -> bool:
        is_in_other_schema = self._directory_schemas.is_in_other_schema
        return self._can_merge(first, other) and not _has_matching_pair(
            lambda a, b: (
                self._copy_evidence.is_chained_copy(a, b)
                or is_in_other_schema(a, b)
                or is_in_other_schema(b, a)
            ),
            first,
            other,
        )

    def _has_compatible_fields(self, tables: Sequence[MergedTable]) -> bool:
        """Whether one table's fields include those of all the others."""
        fields_by_table = [[self._fields[ref] for ref in table.refs] for table in tables]
        names = [
            frozenset().union(*(fields.names for fields in known_fields)) for known_fields in fields_by_table
        ]
        defined = [
            field_names
            for field_names, known_fields in zip(names, fields_by_table, strict=True)
            if any(f.is_complete for f in known_fields)
        ]
        return not defined or frozenset().union(*names) in defined

    def _has_drifted_fields(self, tables: Sequence[MergedTable]) -> bool:
        """Whether the definitions share two thirds of their fields, and one has all the confirmed fields.

        Half is enough if each has all the confirmed fields and their connections name one database.
        """
        known_fields = [self._fields[ref] for table in tables for ref in table.refs]
        confirmed_names = frozenset().union(
            *(known.names - known.unconfirmed_names for known in known_fields)
        )
        definitions = [known.names for known in known_fields if known.is_complete]
        if (
            definitions
            and confirmed_names <= (shared_names := frozenset.intersection(*definitions))
            and 2 * len(shared_names) >= max(map(len, definitions))
            and all(_has_matching_pair(have_same_database_name, a, b) for a, b in combinations(tables, 2))
        ):
            return True
        return any(
            confirmed_names <= names
            and all(3 * len(names & other) >= 2 * max(len(names), len(other)) for other in definitions)
            for names in definitions
        )

    def _has_most_used_fields(self, tables: Sequence[MergedTable]) -> bool:
        """Whether there is one definition, which may be stale: it has most fields that other code uses."""
        known_fields = [self._fields[ref] for table in tables for ref in table.refs]
        definitions = [known.names for known in known_fields if known.is_complete]
        return len(definitions) == 1 and all(_has_most_names(definitions[0], k.names) for k in known_fields)


def _has_most_names(defined_names: frozenset[str], used_names: frozenset[str]) -> bool:
    return 4 * len(used_names - defined_names) <= len(used_names)


def _get_match_name(ref: TableRef) -> str:
    """Windows ignores the letter case of a path, and a path under a variable is assumed to do so too."""
    ignores_case = _has_variable_path(ref) or (ref.is_file and _WINDOWS_PATH.match(ref.name))
    return ref.name.upper() if ignores_case else ref.name


def _has_variable_path(ref: TableRef) -> bool:
    return ref.is_file and ref.name.startswith("$")


def _merge_by_configuration(
    refs: Iterable[TableRef], naming: NamingRules
) -> tuple[list[MergedTable], list[Finding]]:
    """Merge references that have the same id, and those that `[same_tables]` pairs."""
    by_id: dict[tuple[str, bool], list[TableRef]] = defaultdict(list)
    for ref in sorted(refs, key=_get_specificity_key):
        by_id[ref.id, ref.is_file].append(ref)
    keys = {key[0].upper(): key for key in by_id}
    redirects: dict[tuple[str, bool], tuple[str, bool]] = {}
    findings = [
        _build_unknown_id_finding("different_tables", name)
        for pair in naming.different_tables
        for name in pair
        if name not in keys
    ]
    for names in naming.same_tables.items():
        if unknown := [name for name in names if name.upper() not in keys]:
            findings.append(_build_unknown_id_finding("same_tables", unknown[0]))
            continue
        first, other = (keys[name.upper()] for name in names)
        while first in redirects:
            first = redirects[first]
        while other in redirects:
            other = redirects[other]
        if first != other:
            by_id[other] += by_id.pop(first)
            redirects[first] = other
    return [MergedTable(tuple(group)) for group in by_id.values()], findings


def _build_unknown_id_finding(section: str, table_id: str) -> Finding:
    message, remedy = f"[{section}] names {table_id}, which no source has.", "Correct or remove that line."
    return Finding(
        "unknown name", message, remedy, "nothing", code="unknown-configured-table", subject=table_id
    )


def _build_candidate_finding(ref: TableRef, others: list[TableRef]) -> Finding:
    return Finding(
        DUPLICATE_CANDIDATES,
        f"{ref.id} may be {' or '.join(other.id for other in others)}. They are kept apart, "
        "so no flow passes from one to the other.",
        "If they are one table, add to headwater.toml "
        + "; or ".join(_format_config_entry(ref, o) for o in others),
        "tables",
        frozenset((ref, *others)),
        code=DUPLICATE_CANDIDATE_CODE,
        subject=ref.id,
    )


def _format_config_entry(ref: TableRef, other: TableRef) -> str:
    namespace, other_namespace = ref.namespace, other.namespace
    if ref.name != other.name:
        section, key, value = "same_tables", ref.id, other.id
    elif namespace.system and other_namespace.system and namespace.system != other_namespace.system:
        section, key, value = "systems", namespace.system, other_namespace.system
    elif namespace.alias and not namespace.schema and other_namespace.schema and not other_namespace.alias:
        section, key, value = "aliases", namespace.alias, other_namespace.id
    else:
        section, key, value = "same_tables", ref.id, other.id
    return f"under [{section}]: {dumps(key, ensure_ascii=False)} = {dumps(value, ensure_ascii=False)}"


def _get_specificity_key(ref: TableRef) -> tuple[bool, bool, bool, bool, TableRef]:
    namespace = ref.namespace
    is_parameter = namespace.display_schema.startswith("$")  # an unresolved parameter
    return (
        not namespace.schema,
        not namespace.system,
        bool(namespace.alias) == bool(namespace.schema),
        is_parameter,
        ref,
    )


def _merge_group(group: list[MergedTable], *, is_inferred: bool) -> MergedTable:
    if len(group) == 1:
        return group[0]
    ranked = sorted(group, key=lambda table: _get_specificity_key(table.refs[0]))
    refs = tuple(ref for table in ranked for ref in table.refs)
    inferred_ids = {table_id for table in group for table_id in table.inferred_ids}
    inferred_ids.update(table.refs[0].id for table in ranked[1:] if is_inferred)
    return MergedTable(refs, tuple(sorted(inferred_ids)))


def _merge_into_bases(
    tables: list[MergedTable], bases: Mapping[MergedTable, MergedTable]
) -> list[MergedTable]:
    merged = {table: table for table in tables if table not in bases}
    for table in (table for table in tables if table in bases):
        base = merged[bases[table]]
        inferred_ids = sorted((*base.inferred_ids, *table.inferred_ids, table.refs[0].id))
        merged[bases[table]] = MergedTable(base.refs + table.refs, tuple(inferred_ids))
    return list(merged.values())


def _has_same_schema(first: MergedTable, other: MergedTable) -> bool:
    return first.refs[0].namespace.display_schema == other.refs[0].namespace.display_schema


def _may_share_namespace(first: MergedTable, other: MergedTable) -> bool:
    is_compatible = first.refs[0].namespace.is_compatible_with(other.refs[0].namespace)
    return is_compatible or _has_same_schema(first, other)


def _has_matching_pair(
    predicate: Callable[[TableRef, TableRef], bool], first: MergedTable, other: MergedTable
) -> bool:
    return any(predicate(a, b) for a in first.refs for b in other.refs)


def _find_connected_groups(
    tables: list[MergedTable], is_linked: Callable[[MergedTable, MergedTable], bool]
) -> list[list[MergedTable]]:
    graph: rx.PyGraph[MergedTable, None] = rx.PyGraph()
    nodes = graph.add_nodes_from(tables)
    graph.add_edges_from_no_data(
        [(a, b) for a, b in combinations(nodes, 2) if is_linked(tables[a], tables[b])]
    )
    return [[tables[index] for index in sorted(group)] for group in rx.connected_components(graph)]
