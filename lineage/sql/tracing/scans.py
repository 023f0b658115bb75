"""Records each occurrence of a table in a statement, with the columns that restrict its rows."""

from collections.abc import Iterable, Sequence

from lineage.control_flow import TableScan
from lineage.sql.syntax import Expr
from lineage.sql.tracing.scope import FromItem, TableItem


class ScanRecorder:
    def __init__(self) -> None:
        self._columns: dict[TableItem, set[str]] = {}

    def add_source(self, source: TableItem) -> None:
        self._columns[source] = set()

    def remove_source(self, source: FromItem) -> None:
        if isinstance(source, TableItem):
            self._columns.pop(source, None)

    def restrict_sources(self, sources: Iterable[FromItem], conditions: Sequence[Expr]) -> None:
        for source in sources:
            if isinstance(source, TableItem) and source in self._columns:
                self._columns[source].update(
                    name[-1]
                    for condition in conditions
                    for _, name in condition.names
                    if len(name) == 1 or name[-2] == source.alias
                )

    def collect_scans(self, *, with_names: bool) -> frozenset[TableScan]:
        return frozenset(
            TableScan(source.table, frozenset(names), frozenset(source.named_columns if with_names else ()))
            for source, names in self._columns.items()
        )
