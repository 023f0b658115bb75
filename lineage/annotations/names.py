"""Resolve table and field names in sheets: case-insensitive, partly qualified, quoted, or patterns."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from lineage.analysis import SheetEntry, TableDefinition
from lineage.annotations.findings import FindingReporter
from lineage.builder.table_node import TableNode
from lineage.builder.tables import TableIndex
from lineage.identity import Namespace, TableRef, fold_identifier, join_name_parts
from lineage.name_index import NameIndex, list_table_names
from lineage.typed_names import iter_name_variants, normalize_name, strip_quotes
from lineage.wildcards import compile_pattern, count_literal_characters, is_pattern

EXACT_WEIGHT = 1_000_000  # the weight of a name; a pattern's is the length of its fixed part
_FILE_NAME = re.compile(r".+\.(?:csv|tsv|txt|dat|xlsx?|xlsm|ods|json|xml|parquet)", re.IGNORECASE)


class ObjectRef(NamedTuple):
    """A table, or one of its fields."""

    table: TableNode
    field: str = ""

    @property
    def id(self) -> str:
        return join_name_parts(self.table.id, self.field)


def split_cell(cell: str) -> list[str]:
    """Split `cell` at commas, semicolons, vertical bars and newlines."""
    return [item for part in re.split(r"[,;|\n]", cell) if (item := part.strip())]


def compute_weight(*raw_name: str) -> int:
    name = join_name_parts(*raw_name)
    return count_literal_characters(name) if is_pattern(name) else EXACT_WEIGHT


class NameResolver:
    """The `resolve_*` methods report unknown and ambiguous names; the `find_*` methods do not."""

    def __init__(self, tables: TableIndex, reporter: FindingReporter) -> None:
        self.graph = tables
        self._reporter = reporter
        self._table_index = NameIndex[TableNode]()
        self._namespaces: dict[str, set[Namespace]] = defaultdict(set)
        self._get_field_index = cache(_index_fields_by_name)
        self.find_tables = cache(self._find_tables)
        self._match_tables_cached = cache(self._match_tables)
        self._suggest_table = cache(self._find_similar_table)
        self._report_index = NameIndex[TableNode]()
        nodes = tables.materialize_used_fields()
        self._tables = [node for node in nodes if not node.ref.namespace.is_virtual]
        for node in nodes:
            self._index_table(
                node, self._report_index if node.ref.namespace.is_virtual else self._table_index
            )

    def add_table(self, table: TableDefinition) -> TableNode:
        """Add a table that only a sheet defines.

        A name resolves to a report only if no other table matches.
        """
        node = self.graph.add_sheet_table(table)
        self._index_table(node, self._report_index if table.kind == "report" else self._table_index)
        if table.kind != "report":
            self._tables.append(node)
        self.find_tables.cache_clear()
        return node

    def add_field(self, node: TableNode, name: str) -> str:
        node.add_field(name)
        self._get_field_index(node).add_item(name, name)
        return name

    def build_table_ref(self, raw_name: str) -> TableRef:
        """Return the name and namespace of a new table called `raw_name`."""
        if _FILE_NAME.fullmatch(raw_name):
            return TableRef(Namespace(), raw_name, is_file=True)
        *namespace, name = (fold_identifier(part.strip()) for part in raw_name.split("."))
        namespaces = self._namespaces.get(".".join(namespace).lower(), set())
        return TableRef(
            min(namespaces)
            if len(namespaces) == 1
            else Namespace(".".join(namespace[:-1]), "".join(namespace[-1:])),
            name,
        )

    def is_schema(self, raw_name: str) -> bool:
        return strip_quotes(raw_name).lower() in self._namespaces

    def _find_tables(self, raw_name: str) -> list[TableNode]:
        return (
            self._table_index.find_items(raw_name)
            or self._report_index.get_items(raw_name)
            or self._find_in_compatible_namespace(normalize_name(raw_name))
        )

    def resolve_table(self, entry: SheetEntry, raw_name: str) -> TableNode | None:
        matches = self.find_tables(raw_name)
        if len(matches) == 1:
            return matches[0]
        if matches:
            self._reporter.report_ambiguous_name(entry, raw_name, [node.id for node in matches])
        else:
            self._reporter.report_unknown_name(entry, "table", raw_name, self._suggest_table(raw_name))
        return None

    def resolve_tables(self, entry: SheetEntry, cell: str, schema: str = "") -> list[TableNode]:
        """Resolve a `cell` that may contain several names and patterns."""
        matches = []
        for item in [cell] if self.find_tables(self.qualify_name(schema, cell)) else split_cell(cell):
            raw_name = self.qualify_name(schema, item)
            if is_pattern(raw_name) and not self.find_tables(raw_name):
                matches += self._match_tables_cached(raw_name) or self._report_no_match(entry, raw_name)
            elif node := self.resolve_table(entry, raw_name):
                matches.append(node)
        return matches

    def resolve_members(
        self, entry: SheetEntry, cell: str, schemas: str = ""
    ) -> Iterator[tuple[TableNode, int]]:
        """Like `resolve_tables`, with the weight of each match. A schema name matches all its tables."""
        for schema in split_cell(schemas) or [""]:
            for item in split_cell(cell):
                raw_name = f"{item}.*" if not self.find_tables(item) and self.is_schema(item) else item
                yield from (
                    (node, compute_weight(schema, raw_name))
                    for node in self.resolve_tables(entry, raw_name, schema)
                )

    def find_parent_table(self, schema: str, table: str, field: str) -> list[ObjectRef]:
        """Return the table of an unknown field, without reporting a finding."""
        matches = self.find_tables(self.qualify_name(schema, self.split_name(table, field)[0]))
        return [ObjectRef(matches[0])] if len(matches) == 1 else []

    def qualify_name(self, schema: str, table: str) -> str:
        is_qualified = "." in table.rstrip(".") and not _FILE_NAME.fullmatch(table)
        return table if is_qualified or not table else join_name_parts(schema, table)

    def find_field(self, node: TableNode, raw_name: str) -> str:
        """Return the field's declared name, or '' if `node` has no such field."""
        return next(iter(self._get_field_index(node).find_items(raw_name)), "")

    def resolve_field(self, entry: SheetEntry, node: TableNode, raw_name: str) -> str:
        if not (name := self.find_field(node, raw_name)):
            suggestion = self._reporter.find_similar_name(raw_name, node.list_field_names())
            self._reporter.report_unknown_name(
                entry, "field", f"{node.id}.{raw_name}", suggestion, [node.ref]
            )
        return name

    def split_name(self, table: str, field: str) -> tuple[str, str]:
        """Return (table, field), where either argument may be a qualified `table.field` name."""
        if "." in field.rstrip(".") and not any(
            self.find_field(node, field) for node in self.find_tables(table)
        ):
            table, _, field = field.rstrip(".").rpartition(".")
        elif not field and "." in table and not self.find_tables(table):
            head, _, tail = table.rstrip(".").rpartition(".")
            if self.find_tables(head) and not is_pattern(table):
                return head, tail
        return table, field

    def resolve_objects(self, entry: SheetEntry, schema: str, table: str, field: str) -> list[ObjectRef]:
        """Resolve the tables or, if named, the fields of a row. Either may be a list or a pattern."""
        nodes = self.find_tables(self.qualify_name(schema, table))
        if field and len(nodes) == 1 and (name := self.find_field(nodes[0], field)):  # fast path
            return [ObjectRef(nodes[0], name)]
        if not field:
            pairs = [
                self.split_name(item, "")
                for item in ([table] if self.find_tables(table) else split_cell(table))
            ]
        elif any(self.find_field(node, field) for node in nodes):
            pairs = [(table, field)]
        else:
            pairs = [self.split_name(table, item) for item in split_cell(field)]
        return [object_ref for pair in pairs for object_ref in self._resolve_pair(entry, schema, *pair)]

    def _resolve_pair(self, entry: SheetEntry, schema: str, table: str, field: str) -> list[ObjectRef]:
        # one worksheet per table
        if not table and self.find_tables(self.qualify_name(schema, entry.title)):
            table = entry.title
        nodes = self.resolve_tables(entry, table, schema) if table else []
        if not field:
            return [ObjectRef(node) for node in nodes]
        if (
            len(nodes) == 1
            and not is_pattern(table)
            and (self.find_field(nodes[0], field) or not is_pattern(field))
        ):
            return [ObjectRef(nodes[0], name)] if (name := self.resolve_field(entry, nodes[0], field)) else []
        if table and not nodes:
            return []
        matches = self._find_fields(nodes if table else None, field)
        if len(matches) > 1 and not (table or is_pattern(field)):
            self._reporter.report_ambiguous_name(entry, field, [object_ref.id for object_ref in matches])
            return []
        if not matches:
            suggestion = "" if is_pattern(field) else self._reporter.find_similar_name(field, self._by_field)
            self._reporter.report_unknown_name(
                entry, "field", join_name_parts(table, field), suggestion.upper()
            )
        return matches

    def _find_fields(self, nodes: Iterable[TableNode] | None, raw_name: str) -> list[ObjectRef]:
        if is_pattern(raw_name):
            names = list(filter(compile_pattern(raw_name).match, self._by_field))
        else:
            names = [name for name in iter_name_variants(raw_name.lower()) if name in self._by_field][:1]
        matches = [object_ref for name in names for object_ref in self._by_field.get(name, ())]
        allowed_tables = None if nodes is None else set(nodes)
        return [
            object_ref
            for object_ref in matches
            if allowed_tables is None or object_ref.table in allowed_tables
        ]

    @cached_property
    def _by_field(self) -> dict[str, list[ObjectRef]]:
        object_refs = defaultdict(list)
        for node in self._tables:
            for name in node.list_field_names():
                object_refs[name.lower()].append(ObjectRef(node, name))
        return object_refs

    def _index_table(self, node: TableNode, index: NameIndex[TableNode]) -> None:
        namespace = node.ref.namespace
        names = list_table_names(node.id, namespace.display_schema, node.name, "\n".join(node.aliases))
        index.add_item(node, node.id, names)
        for name in {namespace.id, namespace.display_schema} - {""}:
            self._namespaces[name.lower()].add(namespace)

    def _find_in_compatible_namespace(self, raw_name: str) -> list[TableNode]:
        """Match a qualified `raw_name` to tables whose sources omit the schema or system."""
        *qualifiers, name = raw_name.upper().split(".")
        if not 0 < len(qualifiers) < 3 or is_pattern(raw_name):
            return []
        namespace = Namespace("".join(qualifiers[:-1]), qualifiers[-1])
        candidates = self._table_index.get_items(name)
        return [
            node
            for node in candidates
            if node.ref.namespace.is_compatible_with(namespace) and node.name.upper() == name
        ]

    def _match_tables(self, pattern: str) -> list[TableNode]:
        """Match `pattern` against table names, qualified with as many parts as `pattern` has."""
        match_name, part_count = compile_pattern(strip_quotes(pattern)).match, pattern.count(".") + 1
        return [
            node
            for node in self._tables
            if match_name(node.name)
            or (part_count > 1 and match_name(".".join(node.id.split(".")[-part_count:])))
        ]

    def _report_no_match(self, entry: SheetEntry, pattern: str) -> list[TableNode]:
        message = f"A sheet has the pattern {pattern}, which fits no table."
        self._reporter.add_finding(
            entry,
            "unknown name",
            message,
            "Correct the pattern, or remove it.",
            code="unmatched-pattern",
            subject=pattern,
        )
        return []

    def _find_similar_table(self, raw_name: str) -> str:
        name = raw_name if _FILE_NAME.fullmatch(raw_name) else strip_quotes(raw_name).rpartition(".")[2]
        matches = self._table_index.get_items(name) or self._table_index.get_items(
            self._reporter.find_similar_name(name, self._bare_names)
        )
        return " or ".join(node.id for node in matches[:3])

    @cached_property
    def _bare_names(self) -> list[str]:
        return sorted({node.name.replace("\\", "/").rpartition("/")[2] for node in self._tables})


def _index_fields_by_name(node: TableNode) -> NameIndex[str]:
    fields = NameIndex[str]()
    for name in node.list_field_names():
        fields.add_item(name, name)
    return fields
