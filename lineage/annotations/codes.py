"""Code lists, and how a source's codes map to a target's."""

from lineage.analysis import SheetEntry
from lineage.annotations.descriptions import Annotation
from lineage.annotations.findings import FindingReporter
from lineage.annotations.names import NameResolver
from lineage.annotations.nodes import NodeWriter, Row, get_cells


def add_codes(
    codes: list[SheetEntry],
    code_maps: list[SheetEntry],
    annotations: list[Annotation],
    names: NameResolver,
    nodes: NodeWriter,
    reporter: FindingReporter,
) -> None:
    code_lists = _CodeLists(names, nodes, reporter)
    for entry in codes:
        code_lists.register_name(entry["code_list"])
    for entry, object_refs, properties, weight in annotations:
        if "code_list" in properties and (name := code_lists.resolve_name(entry, properties["code_list"])):
            for object_ref in filter(lambda object_ref: object_ref.field, object_refs):
                nodes.set_properties(nodes.get_field(object_ref.id), {"code_list": name}, entry, weight)
    # Named lists first: a row that names only a field adds to that field's list, if it has one.
    for entry in sorted(codes, key=lambda entry: not entry["code_list"]):
        for name in code_lists.resolve_lists(entry, ""):
            if entry["code"]:
                nodes.set_properties(
                    code_lists.get_or_create_code(name, entry["code"]), get_cells(entry, "meaning"), entry
                )
            elif entry["meaning"]:
                reporter.report_incomplete(entry, "has a meaning but no code")
    declared_codes = {name: list(values) for name, values in code_lists.values.items()}
    for entry in code_maps:
        sources, targets = (
            code_lists.resolve_mapped_codes(entry, column_prefix, declared_codes)
            for column_prefix in ("source_", "target_")
        )
        for source in sources:
            for target in targets:
                nodes.add_link("Code-MAPS_TO-Code", source["id"], target["id"])


class _CodeLists:
    def __init__(self, names: NameResolver, nodes: NodeWriter, reporter: FindingReporter) -> None:
        self._names, self._nodes, self._reporter = names, nodes, reporter
        self._canonical_names: dict[str, str] = {}
        self.values: dict[str, dict[str, Row]] = {}

    def register_name(self, name: str) -> None:
        if name:
            self._canonical_names.setdefault(name.lower(), name)

    def resolve_name(self, entry: SheetEntry, raw_name: str) -> str:
        if not (name := self._canonical_names.get(raw_name.lower(), "")):
            self._reporter.report_unknown_name(
                entry,
                "code list",
                raw_name,
                self._reporter.find_similar_name(raw_name, self._canonical_names.values()),
            )
        return name

    def resolve_lists(self, entry: SheetEntry, column_prefix: str) -> list[str]:
        """Return the code lists that `entry` refers to. A field without a named list gets its own."""
        raw_name, schema, table, field = (
            entry[column_prefix + name] for name in ("code_list", "schema", "table", "field")
        )
        if not (raw_name or field or "." in table):
            self._reporter.report_incomplete(entry, "names no code list or field")
            return []
        name = raw_name and self.resolve_name(entry, raw_name)
        object_refs = (
            self._names.resolve_objects(entry, schema, table, field) if field or not raw_name else []
        )
        rows = [self._nodes.get_field(object_ref.id) for object_ref in object_refs if object_ref.field]
        for row in rows:
            self._nodes.set_properties(row, {"code_list": name or row.get("code_list") or row["id"]}, entry)
        return [name] if name else sorted({row["code_list"] for row in rows})

    def get_or_create_code(self, name: str, value: str) -> Row:
        """Codes keep their letter case: `m` and `M` may both be in use."""
        values = self.values.setdefault(name, {})
        if value not in values:
            code_id = self._nodes.rows.allocate_id("Code", f"{name} = {value}")
            values[value] = {"id": code_id, "name": value, "code_list": name}
            self._nodes.rows["Code"].append(values[value])
        return values[value]

    def resolve_mapped_codes(
        self, entry: SheetEntry, column_prefix: str, declared_codes: dict[str, list[str]]
    ) -> list[Row]:
        """Return the source or target codes of `entry`, by `column_prefix`. An empty cell is NULL."""
        value, code_rows = entry[f"{column_prefix}code"] or "NULL", []
        for name in self.resolve_lists(entry, column_prefix):
            if name in declared_codes and value != "NULL" and value not in self.values[name]:
                suggestion = self._reporter.find_similar_name(value, declared_codes[name])
                self._reporter.report_unknown_name(entry, "code", f"{name} = {value}", suggestion)
            else:
                code_rows.append(self.get_or_create_code(name, value))
        return code_rows
