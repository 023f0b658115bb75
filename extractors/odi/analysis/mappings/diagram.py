"""One mapping's rows. They refer to nothing outside themselves by id, so any document can use them."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from extractors.odi.analysis.mappings.packed import PackedTables
from extractors.odi.analysis.models import build_datastore_ref, is_datastore
from extractors.odi.analysis.registry import DesignRef, build_design_ref, find_design, resolve_design_id
from extractors.odi.index import OdiIndex, define_by_keys, find_by_keys, group_by_column
from extractors.odi.tables import design as d
from extractors.odi.tables.row import parse_integer
from extractors.packing import unpack_column, unpack_rows
from extractors.raw_extract import Row
from lineage.catalog import Catalog

_REUSABLE = "odi reusable mapping"
_get_name = attrgetter("name")
_TYPES = {
    **{"1": "DATASTORE", "2": "FILTER", "3": "EXPRESSION", "4": "JOIN", "5": "DATASET"},
    **{"9": "OUTPUTSIGNATURE", "10": "REUSABLEMAPPING", "11": "AGGREGATE", "13": "FILE"},
    **{"14": "LOOKUP", "16": "DISTINCT"},
}


class MappingDiagram(Struct, frozen=True):
    """Lists are in their author's order. Each dict of lists is by the id of the rows' owner."""

    design: DesignRef
    comment: str
    components: dict[str, d.SnpMapComp]
    points: dict[str, list[d.SnpMapCp]]
    feeds: dict[str, list[str]]  # for an input point, the output points that are connected to it
    attributes: dict[str, list[d.SnpMapAttr]]
    expressions: dict[str, list[d.SnpMapExpr]]  # of attributes
    properties: list[d.SnpMapProp]
    conditions: dict[str, list[d.SnpMapExpr]]  # of properties
    references: dict[str, list[d.SnpMapExprRef]]
    refs: dict[str, d.SnpMapRef]
    nodes: list[d.SnpPhyNode]


class PackedDiagram(Struct, frozen=True):
    design: DesignRef
    comment: str
    tables: PackedTables
    datastores: dict[str, d.SnpMapRef]  # the references to these, with what only their document knows

    def unpack_diagram(self) -> MappingDiagram:
        components = {row.i_map_comp: row for row in sorted(self._unpack_rows(d.SnpMapComp), key=_get_name)}
        points = sorted(
            self._unpack_rows(d.SnpMapCp), key=lambda point: (parse_integer(point.cp_order), point.name)
        )
        attributes = sorted(
            self._unpack_rows(d.SnpMapAttr), key=lambda item: (parse_integer(item.sort_pos), item.name)
        )
        expressions = self._unpack_rows(d.SnpMapExpr)
        own_points = _group_by_owner(points, "i_owner_map_comp", components)
        point_ids = [point.i_map_cp for group in own_points.values() for point in group]
        connections = _group_by_owner(self._unpack_rows(d.SnpMapConn), "i_end_map_cp", point_ids)
        nodes = _group_by_owner(self._unpack_rows(d.SnpPhyNode), "i_map_comp", components)
        return MappingDiagram(
            self.design,
            self.comment,
            components,
            own_points,
            {point: [item.i_start_map_cp for item in group] for point, group in connections.items()},
            _group_by_owner(attributes, "i_owner_map_cp", point_ids),
            group_by_column(expressions, "i_owner_map_attr"),
            sorted(self._unpack_rows(d.SnpMapProp), key=_get_name),
            group_by_column(expressions, "i_owner_map_prop"),
            group_by_column(self._unpack_rows(d.SnpMapExprRef), "i_owner_map_expr"),
            {ref.i_map_ref: ref for ref in self._unpack_rows(d.SnpMapRef)} | self.datastores,
            [node for group in nodes.values() for node in group],
        )

    def _unpack_rows[R: Row](self, table: type[R]) -> list[R]:
        """A row that an export repeats is there once."""
        return list(dict.fromkeys(unpack_rows(self.tables.get(table.TABLE, b""), table)))


def read_diagram(index: OdiIndex, row: d.SnpMapping) -> PackedDiagram:
    tables = index.mappings.get(row.i_mapping, {})
    refs = map(index.object_refs.get, unpack_column(tables.get(d.SnpMapComp.TABLE, b""), "i_map_ref"))
    datastores = {ref.i_map_ref: _complete_reference(index, ref) for ref in refs if ref and is_datastore(ref)}
    return PackedDiagram(build_design_ref(index, row), row.descript or row.description, tables, datastores)


def _group_by_owner[R: Row](rows: list[R], column: str, owners: Iterable[str]) -> dict[str, list[R]]:
    """Group `rows` by `column`, in the order of `owners`."""
    groups = group_by_column(rows, column)
    return {owner: groups[owner] for owner in owners if owner in groups}


def _complete_reference(index: OdiIndex, ref: d.SnpMapRef) -> d.SnpMapRef:
    """Without a global id, a datastore's number still finds it in the same document."""
    if ref.ref_guid:
        return ref
    match = build_datastore_ref(index, ref.i_ref_id)
    name = f"{match.model}.{match.name}" if match.model else ref.qualified_name
    return replace(ref, qualified_name=name, ref_guid=match.global_id)


def get_component_type(component: d.SnpMapComp) -> str:
    name = component.type_name or _TYPES.get(component.i_map_comp_type, "")
    return name.upper().replace("_", "").replace(" ", "")


def declare_reusable_mappings(index: OdiIndex, catalog: Catalog) -> None:
    for row in index.get_rows_by_id(d.SnpMapping).values():
        if row.is_reusable == "Y":
            base = resolve_design_id(index, "MAPPING", row.i_mapping)  # not the row's own, for a shortcut
            local = build_design_ref(index, row)
            names = ".".join((*local.folder, local.name)).upper()
            keys = (local.global_id, local.id, names, local.name.upper())
            define_by_keys(
                catalog, _REUSABLE, keys, read_diagram(index, row) if base == local else base, local.changed
            )


def find_reusable_mapping(catalog: Catalog, ref: d.SnpMapRef) -> MappingDiagram | None:
    """By global id or, where a reference is stale, by name. A global one has no folder."""
    name = ref.qualified_name.upper()
    match = find_by_keys(catalog, _REUSABLE, (ref.ref_guid, name, name.removeprefix("GLOBAL.")), Struct)
    if isinstance(match, DesignRef):
        match = find_by_keys(catalog, _REUSABLE, (find_design(catalog, match) or match).keys, PackedDiagram)
    return match.unpack_diagram() if isinstance(match, PackedDiagram) else None
