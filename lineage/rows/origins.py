"""Whether the values in a loop come from outside it. A generated key that a load looks up again does not."""

from collections.abc import Iterable, Iterator

from lineage.graphs import iter_tree_edges
from lineage.rows.records import TableRecord, WriteRecord
from lineage.rows.retention import ReadTime
from lineage.rows.warehouse import Warehouse
from lineage.sql.rows.provenance import ProvenanceTracer
from lineage.sql.rows.relations import ALL_ROWS
from lineage.sql.rows.script import QueryScript
from lineage.sql.rows.selections import Selection

type _Field = tuple[str, str]  # a table id and a field name

_OUTSIDE: _Field = ("", "")


class OriginFinder:
    def __init__(self, warehouse: Warehouse, script: QueryScript) -> None:
        self._warehouse, self._script = warehouse, script
        self._sources: dict[_Field, list[_Field]] = {_OUTSIDE: []}

    def has_outside_values(self, table_id: str, names: Iterable[str]) -> bool:
        """Whether a table outside the loop of `table_id` may supply a value of the fields `names`."""
        fields = [(table_id, name) for name in names if name != ALL_ROWS]
        return any(_OUTSIDE in edge for edge in iter_tree_edges(fields, self._list_sources))

    def _list_sources(self, field: _Field) -> list[_Field]:
        if field not in self._sources:
            table, name = self._warehouse.get_table(field[0]), field[1]
            self._sources[field] = [
                source
                for write in self._warehouse.list_writes(table)
                if write.source_ids and (name in write.fields or not write.fields)
                for source in self._iter_sources(table, write, name)
            ]
        return self._sources[field]

    def _iter_sources(self, table: TableRecord, write: WriteRecord, name: str) -> Iterator[_Field]:
        warehouse = self._warehouse
        branches = warehouse.bind_write(table, write, ReadTime.NOW)  # the cheapest; only its columns matter
        if isinstance(branches, str) or any(
            write.fields_by_source is None or name in write.fields_by_source.get(source_id, ())
            for source_id in warehouse.list_unbound_sources(table, write, is_bound=True)
        ):
            yield _OUTSIDE
            return
        for bound in branches:
            if not bound.columns:
                yield _OUTSIDE
            if name not in bound.columns:
                continue
            selection = Selection("", value_columns=frozenset([bound.columns[name].name]))
            tracer = ProvenanceTracer(self._script, table.name, follows_values_only=False)
            for relation, item in tracer.trace_relation(bound.relation, selection):
                is_inside = warehouse.get_component(relation.table_id) == warehouse.get_component(table.id)
                for source_name in item.value_columns:
                    is_field = is_inside and source_name != ALL_ROWS
                    yield (relation.table_id, source_name) if is_field else _OUTSIDE
