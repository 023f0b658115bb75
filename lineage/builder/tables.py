"""One node per table, under every reference to it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import chain

from lineage.analysis import Job, TableDefinition, Write
from lineage.builder.table_node import TableNode
from lineage.catalog import Catalog, get_precedence
from lineage.copy_evidence import CopyEvidence
from lineage.directory_schemas import DirectorySchemas
from lineage.identity import TableRef, join_name_parts
from lineage.merging import KnownFields, MergedTable, merge_references, report_name_variants
from lineage.script_layout import list_creations


class TableIndex(dict[TableRef, TableNode]):
    """The node of each reference. A synonym gives the node of its base table."""

    def __init__(
        self,
        catalog: Catalog,
        traced: list[TableDefinition],
        jobs: list[Job],
        unqualified_ids: Container[str],
    ) -> None:
        self._resolve_synonym = resolve_synonym = cache(catalog.resolve_synonym)
        writes = [write for job in jobs for write in job.writes]
        definitions: dict[TableRef, list[TableDefinition]] = defaultdict(list)
        for table in chain(catalog.iter_tables(), traced):
            definitions[table.ref if table.authority else resolve_synonym(table.ref)].append(table)
        self.used_fields, copies, self.has_candidate_fields = _collect_table_usage(writes)
        for ref in _iter_referenced_tables(definitions, jobs):
            self.used_fields.setdefault(ref, set())

        copy_evidence = CopyEvidence(
            ((resolve_synonym(source), resolve_synonym(target)) for source, target in copies), jobs
        )
        fields = self._collect_known_fields(definitions)
        directory_schemas = DirectorySchemas(fields, list_creations(catalog), jobs)
        merged, self.findings = merge_references(
            fields, copy_evidence, catalog.naming, unqualified_ids, directory_schemas
        )
        base_names = {
            ref: tables[0].base_names
            for ref, tables in definitions.items()
            if all(table.base_names for table in tables)
        }
        self.findings += report_name_variants(merged, base_names, catalog.naming)
        self.nodes: list[TableNode] = []
        self._by_name: dict[str, list[TableRef]] = defaultdict(list)
        for refs, node in _build_nodes(merged, definitions):
            self._register_node(node, refs)

        for write in writes:
            if (node := self[write.target]).is_defined_by(write):
                node.declare_fields(write.values)
                node.has_unknown_columns |= any(star.match == "name" for star in write.stars)
        for synonym in catalog.iter_synonyms():
            alias = (
                synonym.name
                if synonym.public
                else join_name_parts(synonym.namespace.display_schema, synonym.name)
            )
            for node in self.find_candidates(synonym.target):
                node.aliases.add(alias)

    def __missing__(self, ref: TableRef) -> TableNode:
        if node := self.get(self._resolve_synonym(ref)):
            return node
        raise KeyError(ref)

    def find_candidates(self, ref: TableRef) -> list[TableNode]:
        """Return the nodes that `ref` may refer to, without creating a node for it."""
        if node := self.get(ref) or self.get(ref := self._resolve_synonym(ref)):
            return [node]
        return [
            self[candidate]
            for candidate in self._by_name.get(ref.name, ())
            if candidate.namespace.is_compatible_with(ref.namespace)
        ]

    def materialize_used_fields(self) -> list[TableNode]:
        """Add the fields that only code names to their tables, and return all tables."""
        while self.used_fields:
            ref, names = self.used_fields.popitem()
            for name in names:
                self[ref].get_field_id(name)
        return list(self.nodes)

    def add_sheet_table(self, table: TableDefinition) -> TableNode:
        """Add a table that a sheet declares. It is merged with no other."""
        node = TableNode(table.ref.id, MergedTable((table.ref,)), [table])
        node.is_from_sheet = True
        self._register_node(node, (table.ref,), can_be_mentioned=table.kind != "report")
        return node

    def _register_node(
        self, node: TableNode, refs: Iterable[TableRef], *, can_be_mentioned: bool = True
    ) -> None:
        self.nodes.append(node)
        for ref in refs:
            self[ref] = node
            if can_be_mentioned:
                self._by_name[ref.name].append(ref)

    def _collect_known_fields(
        self, definitions: dict[TableRef, list[TableDefinition]]
    ) -> dict[TableRef, KnownFields]:
        """Each table's declared fields or, where it has none, those that code uses."""
        fields = {ref: _get_declared_fields(tables) for ref, tables in definitions.items()}
        for ref, names in self.used_fields.items():
            known = fields.get(self._resolve_synonym(ref), KnownFields(frozenset(), False))
            if not known.is_complete:
                fields[self._resolve_synonym(ref)] = KnownFields(
                    known.names | {name.upper() for name in names}, False
                )
            elif ref in definitions and not any(table.authority for table in definitions[ref]):
                fields[ref] = known._replace(unconfirmed_names=known.names - {name.upper() for name in names})
        return fields


def _iter_referenced_tables(
    definitions: dict[TableRef, list[TableDefinition]], jobs: list[Job]
) -> Iterator[TableRef]:
    """The parents of foreign keys and the tables of triggers, which no write need use."""
    for table in chain.from_iterable(definitions.values()):
        yield from (key.parent for key in table.foreign_keys)
    yield from (job.fired_by for job in jobs if job.fired_by)


def _collect_table_usage(
    writes: list[Write],
) -> tuple[dict[TableRef, set[str]], set[tuple[TableRef, TableRef]], bool]:
    """Return the fields that code uses in each table, the loads that copy a table rather than consult it, and
    whether any field has several candidate owners.
    """
    candidate_tables: set[TableRef] = set()
    used: dict[TableRef, set[str]] = defaultdict(set)
    copies = set()
    for write in writes:
        used[write.target].update(write.values)
        tables, conditions = set(write.tables), set(write.conditions)
        field_counts: dict[TableRef, int] = defaultdict(int)
        sourced_field_count = 0
        for value in write.values.values():
            for field in value.sources:
                if field.candidates:
                    candidate_tables.add(field.table)
                    continue
                used[field.table].add(field.name)
                field_counts[field.table] += not value.conditions
            sourced_field_count += bool(value.sources)
            if value.conditions or value.tables:
                tables |= value.tables
                conditions |= value.conditions
        for condition in conditions:
            for field in condition.fields:
                if field.candidates:
                    candidate_tables.add(field.table)
                else:
                    used[field.table].add(field.name)
        for table in tables:
            used.setdefault(table, set())
        copied_tables = (
            [table for table, count in field_counts.items() if 2 * count >= sourced_field_count]
            if write.values
            else tables
        )
        copies |= {(table, write.target) for table in copied_tables if write.operation != "delete"}
    for table in candidate_tables:
        used.setdefault(table, set())
    return used, copies, bool(candidate_tables)


def _get_declared_fields(tables: list[TableDefinition]) -> KnownFields:
    names = frozenset(column.name.upper() for column in max(tables, key=get_precedence).columns)
    return KnownFields(names, bool(names))


def _build_nodes(
    merged: list[MergedTable], definitions: dict[TableRef, list[TableDefinition]]
) -> Iterator[tuple[tuple[TableRef, ...], TableNode]]:
    allocated_ids = set()
    for table in sorted(merged, key=lambda table: (table.refs[0].id, table.refs[0].is_file)):
        node_id = table.refs[0].id
        if node_id in allocated_ids:  # a file beside a table; names are matched from the end of an id
            node_id = f"(file).{node_id}"
        allocated_ids.add(node_id)
        table_definitions = [definition for ref in table.refs for definition in definitions.get(ref, ())]
        yield table.refs, TableNode(node_id, table, table_definitions)
