"""The tables whose values reach a statement through calls, or through variables that it cannot bind.

The queries of a function become `RowLogic.function_queries`. All else becomes `RowLogic.indirect_tables`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import filterfalse

from lineage.identity import TableRef
from lineage.plsql.abstract_values import data, symbols
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.program_index.effects import FunctionReads, Summary
from lineage.plsql.program_index.scopes import PlsqlScope, Subprogram, Variable
from lineage.row_logic import FunctionQuery

_ANY_STATEMENT = ""  # in place of a name
_MAX_QUERY_COUNT = 12  # of one function; with more, its tables are indirect


class TablesByName:
    """The tables behind all values that each name has had. Few names are asked for, so it is lazy."""

    def __init__(self) -> None:
        self._pending: dict[str, list[AbstractValue]] = defaultdict(list)
        self._tables: dict[str, set[TableRef]] = defaultdict(set)

    def add_value(self, name: str, abstract_value: AbstractValue) -> None:
        self._pending[name].append(abstract_value)

    def find_tables(self, names: Iterable[str]) -> frozenset[TableRef]:
        for name in self._pending.keys() & names:
            self._tables[name] |= collect_physical_tables(self._pending.pop(name))
        return frozenset().union(*(self._tables[name] for name in self._tables.keys() & names))

    def find_all_tables(self) -> frozenset[TableRef]:
        return self.find_tables(self._pending.keys() | self._tables.keys())


class IndirectSources:
    """Those of one frame. They ignore the order of statements, so they are an upper bound."""

    def __init__(self) -> None:
        self.assigned = TablesByName()  # by variable
        self.returned = TablesByName()  # by each variable that a call sets, and by the routine that reads one
        self.side_effect_names: set[str] = set()  # the variables that a called function sets
        self.functions: dict[str, dict[FunctionReads, None]] = defaultdict(dict)  # those that it calls
        self._queries: dict[
            tuple[str, PlsqlScope], Mapping[str, TableRef]
        ] = {}  # its own, if it is a function
        self._dynamic_tables: set[TableRef] = set()

    def record_assignment(self, variable: Variable, abstract_value: AbstractValue) -> None:
        """A counter or a flag depends on a loop's rows, but takes no value from them."""
        is_constant = abstract_value.shape == "scalar" and abstract_value.value.kind == "constant"
        if not (is_constant or variable.cursor):
            self.assigned.add_value(variable.declared.name, abstract_value)

    def record_query(self, sql: str, tables: Mapping[str, TableRef], scope: PlsqlScope) -> None:
        self._queries[sql, scope] = tables

    def record_dynamic_query(self, tables: Iterable[TableRef]) -> None:
        self._dynamic_tables.update(tables)

    def record_shared_value(
        self, callee: Subprogram, variable: Variable, abstract_value: AbstractValue
    ) -> None:
        """`callee` reads `variable`, which is not its parameter. No binding names a cursor."""
        if variable.is_package_level or not callee.is_cursor:
            self.returned.add_value(
                _ANY_STATEMENT if callee.is_cursor else callee.routine.name, abstract_value
            )

    def record_call(
        self, callee: Subprogram, summary: Summary, assignments: Iterable[tuple[Variable, AbstractValue]]
    ) -> None:
        """`assignments` are those of the outputs of `callee`."""
        if callee.is_cursor:
            for query in summary.reads.queries:
                self.record_query(query.sql, dict(summary.reads.tables), callee.scope)
            self.record_dynamic_query(summary.reads.indirect_tables)
            for name, reads in summary.cursor_functions:
                self.functions[name][reads] = None
        elif summary.reads.tables or summary.reads.indirect_tables:
            self.functions[callee.routine.name][summary.reads] = None
        for variable, abstract_value in assignments:
            self.returned.add_value(variable.declared.name, abstract_value)
            if callee.routine.kind == "function":
                self.side_effect_names.add(variable.declared.name)

    def find_returned_tables(self, words: frozenset[str]) -> frozenset[TableRef]:
        return self.returned.find_tables(words | {_ANY_STATEMENT})

    def find_called_tables(self) -> frozenset[TableRef]:
        """Return all that any call has read."""
        groups = (reads.list_tables() for group in self.functions.values() for reads in group)
        return self.returned.find_all_tables().union(*groups)

    def find_function_reads(
        self, words: frozenset[str], texts: Iterable[str], named_tables: Mapping[str, TableRef]
    ) -> FunctionReads:
        """Return what the functions among `words` read. Only the calls in `texts` can be bound."""
        if not (names := self.functions.keys() & words):
            return FunctionReads()
        text, tables = " ".join(texts).upper(), dict[str, TableRef]()
        queries, indirect_tables = set[FunctionQuery](), set[TableRef]()
        for name in sorted(names):
            word = re.escape(name)  # a pattern that starts with a literal is much faster
            suffixes = re.findall(rf"{word}(?<![\w$#]{word})(?![\w$#])\s*(\(?)", text)
            for reads in self.functions[name]:
                has_conflict = any(
                    other.get(key, table) != table
                    for key, table in reads.tables
                    for other in (named_tables, tables)
                )
                if suffixes and all(suffixes) and not has_conflict:
                    queries.update(reads.queries)
                    tables.update(reads.tables)
                    indirect_tables |= reads.indirect_tables
                else:
                    indirect_tables |= reads.list_tables()
        return FunctionReads(
            tuple(sorted(queries)), tuple(sorted(tables.items())), frozenset(indirect_tables)
        )

    def summarize_reads(
        self, function: Subprogram, result: AbstractValue, is_visible: Callable[[Variable, PlsqlScope], bool]
    ) -> FunctionReads:
        """Return what `function`, the owner of the frame, reads for its `result`."""
        if not (result_tables := collect_physical_tables([result])):
            return FunctionReads()
        relevant = {
            key: tables
            for key, tables in self._queries.items()
            if not result_tables.isdisjoint(tables.values())
        }
        pairs = {pair for tables in relevant.values() for pair in tables.items()}
        if len(relevant) > _MAX_QUERY_COUNT or len(dict(pairs)) < len(pairs) or function.is_method:
            return FunctionReads(indirect_tables=result_tables)
        queries = {
            FunctionQuery(
                function.routine.name,
                tuple(
                    p.declared.name * (p.declared.mode == "in" and is_visible(p, scope))
                    for p in function.parameters
                ),
                sql,
                tuple(sorted(tables)),
            )
            for (sql, scope), tables in relevant.items()
        }
        covered_tables = {table for _, table in pairs} - self._dynamic_tables - self.find_called_tables()
        return FunctionReads(tuple(sorted(queries)), tuple(sorted(pairs)), result_tables - covered_tables)


def collect_physical_tables(abstract_values: Iterable[AbstractValue]) -> frozenset[TableRef]:
    values = {data.collapse_value(abstract_value) for abstract_value in set(abstract_values)}
    return frozenset(filterfalse(symbols.is_symbol, set().union(*map(symbols.collect_tables, values))))
