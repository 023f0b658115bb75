"""What a script has set and defined so far."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from extractors.oracle.rows import OwnedRow, TableScopedRow
from extractors.raw_extract import Row
from lineage.sql import Tokens, parse_table_name


class OwnedName(NamedTuple):
    owner: str
    name: str


class ScriptSession:
    def __init__(self) -> None:
        self.tables: dict[str, list[Row]] = defaultdict(list)
        self.schema = ""
        self.order = 0
        self.line = 1
        self._latest: dict[tuple[str, OwnedName], int] = {}

    def add_row(self, row: OwnedRow) -> None:
        if isinstance(row, TableScopedRow) and not row.table_name:
            return
        located = replace(row, file_line=str(self.line), file_order=str(self.order), file_schema=self.schema)
        self.tables[row.TABLE].append(located)

    def replace_row(self, qualified_name: OwnedName, row: OwnedRow) -> None:
        """Add a row in place of any earlier one for the object, as CREATE OR REPLACE does."""
        if not qualified_name.name:
            return
        self.add_row(row)
        rows = self.tables[row.TABLE]
        position = self._latest.setdefault((row.TABLE, qualified_name), len(rows) - 1)
        if position < len(rows) - 1:
            rows[position] = rows.pop()

    def update_row[R: OwnedRow](
        self, row_type: type[R], qualified_name: OwnedName, update: Callable[[R], R]
    ) -> bool:
        """Alter the row that was put for an object, if there is one."""
        position = self._latest.get((row_type.TABLE, qualified_name))
        if position is not None and isinstance(row := self.tables[row_type.TABLE][position], row_type):
            self.tables[row_type.TABLE][position] = update(row)
        return position is not None

    def parse_name(self, tokens: Tokens, index: int, owner: str | None = None) -> tuple[OwnedName, int]:
        """Return the name at `index` and the index after it. The owner defaults to the current schema."""
        if tokens.matches_at(index, "IF", "NOT", "EXISTS"):
            index += 3
        elif tokens.matches_at(index, "IF", "EXISTS"):
            index += 2
        name, after = parse_table_name(tokens, index)
        if name is None:
            return OwnedName("", ""), after
        default_owner = self.schema if owner is None else owner
        if not default_owner and "&" in tokens.get_name(index) and tokens.get_word(index + 1) == ".":
            default_owner = tokens.get_name(index)  # another file may give the variable its value
        return OwnedName(name.schema or default_owner, name.name), after


def parse_name_list(tokens: Tokens, index: int) -> list[str]:
    """The first name of each entry of the list that opens here, if one does."""
    return [part.get_name(0) for part in tokens.split_list(index)]
