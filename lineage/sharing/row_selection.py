"""Which rows of one table an interface reads or writes."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from lineage.column_lineage import ColumnLineage, Condition
from lineage.control_flow import TableScan
from lineage.identity import FieldRef, TableRef
from lineage.row_keys import find_operands, is_equality, parse_literals, resolve_value
from lineage.sharing.accesses import Access

GENERATED_ID = re.compile(r"\bNEXTVAL\b|\bCURRVAL\b|\bSYS_GUID\b", re.IGNORECASE)

Keys = dict[str, frozenset[str]]  # by column, all the values that it may have


class RowSelection:
    def __init__(
        self,
        access: Access,
        table_id: str,
        is_table: Callable[[TableRef], bool],
        get_job_queries: Callable[[str], Iterable[TableScan]],
        may_read_data: Callable[[TableScan], bool],
    ) -> None:
        """`get_job_queries` returns the table's scans into variables by a job and its callees.

        Only those that `may_read_data` accepts need to restrict a column for it to be a key.
        """
        self.access, self.write = access, access.write
        self._table_id, self._is_table, self._get_job_queries = table_id, is_table, get_job_queries
        self._may_read_data = may_read_data
        self._with_prefixes = False

    def accept_prefixes(self) -> RowSelection:
        """Return a selection whose keys include the prefixes of LIKE patterns, each followed by %."""
        selection = RowSelection(
            self.access, self._table_id, self._is_table, self._get_job_queries, self._may_read_data
        )
        selection._with_prefixes = True
        return selection

    def get_columns(self, fields: Iterable[FieldRef]) -> set[str]:
        return {field.name.upper() for field in fields if self._is_table(field.table)}

    def has_other_sources(self, value: ColumnLineage) -> bool:
        return not all(self._is_table(field.table) for field in value.sources)

    @property
    def conditions(self) -> list[Condition]:
        """The conditions that select rows by a field of the table."""
        return self.access.conditions_by_table.get(self._table_id, [])

    @cached_property
    def value_columns(self) -> set[str]:
        return {column for value in self.write.values.values() for column in self.get_columns(value.sources)}

    @cached_property
    def used_columns(self) -> set[str]:
        return self.value_columns.union(*(self.get_columns(c.fields) for c in self.conditions))

    @cached_property
    def data_tables(self) -> set[TableRef]:
        """The target, and the other tables that supply its values."""
        tables = {field.table for value in self.write.values.values() for field in value.sources}
        return {table for table in (self.write.target, *tables) if not self._is_table(table)}

    @cached_property
    def data_columns(self) -> set[str]:
        """The columns that are compared with a field of `data_tables`."""
        conditions = (c for c in self.conditions if any(f.table in self.data_tables for f in c.fields))
        return {column for condition in conditions for column in self.get_columns(condition.fields)}

    def find_compared_fields(self, column: str) -> set[FieldRef]:
        """Return the fields of other tables that `column` is compared with."""
        conditions = (c for c in self.conditions if column in self.get_columns(c.fields))
        return {field for c in conditions for field in c.fields if not self._is_table(field.table)}

    @cached_property
    def marker_columns(self) -> dict[str, ColumnLineage]:
        """The values that it takes from other tables, unless it adds rows that copy theirs."""
        if self.write.operation not in ("update", "merge", "insert") or self.write.basis != "code":
            return {}
        values = {c.upper(): value for c, value in self.write.values.items() if self.has_other_sources(value)}
        copy_count = sum(value.kind != "aggregation" for value in values.values())
        max_count = (
            1 if all(self._is_table(scan.table) for scan in self.write.scans) else 0
        )  # from a variable
        return values if self.write.operation == "update" or copy_count <= max_count else {}

    def find_written_operands(self, column: str) -> frozenset[str]:
        """Return what `column` equals in the written rows, also by a cursor that has selected them."""
        if self.write.operation != "update":
            return self.assigned_operands.get(column, frozenset())
        return frozenset(
            operand
            for condition in self.conditions
            if column in self.get_columns(condition.fields)
            for operand in find_operands(condition, column) or ()
            if operand.rpartition(".")[2] != column or len(condition.fields) > 1
        )

    @cached_property
    def id_columns(self) -> set[str]:
        """The columns by which an update selects its row, as in `run_id = l_run_id`."""
        if self.write.operation != "update":
            return set()
        return {
            column
            for condition in self.conditions
            if all(self._is_table(field.table) for field in condition.fields) and is_equality(condition)
            for column in self.get_columns(condition.fields) - self.assigned_operands.keys()
            if column not in self.read_keys
            and all(column in map(str.upper, scan.columns) for scan in self.own_scans)
        }

    @cached_property
    def is_joined(self) -> bool:
        """Whether an equality matches the table's rows with those of another table."""
        return any(condition.expression.startswith("USING (") for condition in self.conditions) or any(
            operand.rpartition(".")[2] == field.name.upper()
            for condition in self.conditions
            for column in self.get_columns(condition.fields)
            for operand in find_operands(condition, column) or ()
            for field in condition.fields
            if not self._is_table(field.table)
        )

    @cached_property
    def is_lookup(self) -> bool:
        """Whether a join with another table's rows supplies values or, as an equality, selects those rows."""
        return any(
            condition.role == "join"
            and not all(self._is_table(field.table) for field in condition.fields)
            and (self.value_columns or is_equality(condition))
            for condition in self.conditions
        )

    @cached_property
    def read_columns(self) -> set[str]:
        """Every column that it reads; none if they are not all known."""
        is_known = self.write.basis == "code" and not self.write.stars
        return self.access.collect_read_columns(self._is_table) if is_known else set()

    @property
    def is_seed(self) -> bool:
        """Whether it writes only literals, as an installation script does."""
        operands = self.assigned_operands.values()
        return bool(operands) and all(found == {"NULL"} or parse_literals(found) for found in operands)

    @cached_property
    def operands(self) -> Keys:
        """By column that every scan of the table compares for equality, what it is compared with."""
        scans, tested_columns = list(self.own_scans), set[str]()
        for scan in self._get_job_queries(self.access.job.id):
            if self._may_read_data(scan):
                scans.append(scan)
            else:
                tested_columns.update(map(str.upper, scan.columns))
        operands: Keys = {}
        unrestricted = set()
        for condition in self.conditions:
            for column in self.get_columns(condition.fields):
                is_scanned = all(column in map(str.upper, scan.columns) for scan in scans)
                if is_scanned and (
                    found := find_operands(condition, column, with_prefixes=self._with_prefixes)
                ):
                    operands[column] = operands.get(column, frozenset()) | found
                elif not (is_scanned and column in tested_columns):
                    unrestricted.add(column)
        return {
            column: found
            for column, found in operands.items()
            if column not in unrestricted and self._restricts_all_values(column)
        }

    @property
    def has_job_queries(self) -> bool:
        """Whether its job or a callee reads the table into variables."""
        return any(self._get_job_queries(self.access.job.id))

    @cached_property
    def own_scans(self) -> list[TableScan]:
        return [scan for scan in self.write.scans if self._is_table(scan.table)]

    @cached_property
    def read_keys(self) -> Keys:
        return _select_literals(self.operands)

    @cached_property
    def assigned_operands(self) -> Keys:
        return {column.upper(): resolve_value(value) for column, value in self.write.values.items()}

    @cached_property
    def written_keys(self) -> Keys:
        assigned_keys = _select_literals(self.assigned_operands)
        if not self._selects_target_rows:
            return assigned_keys
        matched_keys = {  # a MERGE that matches by the value that it inserts, whatever else it reads
            column: literals
            for column, literals in assigned_keys.items()
            if self.write.operation == "merge" and self._is_matched_by_value(column)
        }
        return matched_keys | {
            column: literals | assigned_keys.get(column, frozenset())
            for column, literals in self.read_keys.items()
            if column in assigned_keys or column not in self.assigned_operands
        }

    @cached_property
    def updated_columns(self) -> set[str]:
        """The columns that it may change in existing rows."""
        if not self._selects_target_rows:
            return set()
        if self.write.operation == "update":
            return {
                column.upper()
                for column, value in self.write.values.items()
                if value.kind != "identity"
                or self.has_other_sources(value)
                or self.get_columns(value.sources) != {column.upper()}
            }
        return {column for column in self.assigned_operands if not self._is_matched_by_value(column)}

    @property
    def _selects_target_rows(self) -> bool:
        """Whether a condition selects the written rows. A tool's own update matches them by its values."""
        return self.write.operation in ("update", "merge", "delete") and bool(self.own_scans)

    def _is_matched_by_value(self, column: str) -> bool:
        """Whether a MERGE's ON condition compares `column` with the value that the MERGE assigns to it."""
        return all(column in map(str.upper, scan.columns) for scan in self.own_scans) and any(
            self.assigned_operands[column] == find_operands(condition, column)
            for condition in self.conditions
        )

    def _restricts_all_values(self, column: str) -> bool:
        """Whether a condition on `column` applies to each value that is read, as it may not with lookups."""
        return any(column in self.get_columns(c.fields) for c in self.write.conditions) or all(
            any(column in self.get_columns(c.fields) for c in value.conditions)
            for value in self.write.values.values()
            if self.get_columns(value.sources)
        )


def _select_literals(operands: Keys) -> Keys:
    return {column: literals for column, found in operands.items() if (literals := parse_literals(found))}


def is_generated(operands: frozenset[str] | None) -> bool:
    return bool(operands) and all(map(GENERATED_ID.search, operands or ()))


def can_overlap(first: Keys, second: Keys) -> bool:
    return all(first[column] & second[column] for column in first.keys() & second.keys())
