"""Finds the columns and measures that a DAX formula calculates from, and those that only filter it."""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from extractors.powerbi.dax.functions import call_function
from extractors.powerbi.dax.parser import parse_dax
from extractors.powerbi.dax.values import DaxColumn, DaxContext, TableValue, Value, to_scalar, to_table
from extractors.powerbi.documents import ModelFormula, ModelTable
from extractors.powerbi.syntax import MAX_NESTING, FormulaError, FormulaNode
from extractors.powerbi.usage import FieldUsage, build_error, merge_usages, read_reference

_MAX_CALL_COUNT = 1_000  # of user-defined functions in one formula, which could otherwise be exponential


class DaxAnalyzer:
    """Resolves names against the `tables` of one model, whose data sets are in `scope`."""

    def __init__(self, tables: Sequence[ModelTable], functions: Iterable[ModelFormula], scope: str) -> None:
        self.scope = scope
        self._functions = {function.name.upper(): function.expression for function in functions}
        self._tables = {table.name.casefold(): self._build_table(table) for table in tables}
        self.measures = {
            measure.name.casefold(): read_reference(table.name, measure.name, scope)
            for table in tables
            for measure in table.measures
        }
        self._columns: dict[str, list[FieldUsage]] = {}
        for table in self._tables.values():
            for column in table.columns:
                self._columns.setdefault(column.name.casefold(), []).append(column.usage)
        self._call_count = self._depth = 0

    def define_derived_table(self, table: ModelTable, usage: FieldUsage) -> None:
        """Make every column of `table`, which has no data set, read `usage`."""
        columns = tuple(DaxColumn(table.name, column.name, usage, False) for column in table.columns)
        self._tables[table.name.casefold()] = TableValue(columns, usage)

    def analyze_scalar(self, text: str, table: str = "", *, has_row: bool = False) -> FieldUsage:
        """Analyze a formula of `table`. A calculated column `has_row`; a measure does not."""
        parent_table = self._tables.get(table.casefold(), TableValue())
        return to_scalar(
            self.analyze_formula(
                text, DaxContext(rows=(parent_table,) if has_row else (), parent_table=parent_table)
            )
        )

    def analyze_table(self, text: str) -> TableValue:
        return to_table(self.analyze_formula(text, DaxContext()))

    def analyze_formula(self, text: str, context: DaxContext) -> Value:
        self._call_count = self._depth = 0
        try:
            return self.evaluate_node(parse_dax(text), context) if text.strip() else FieldUsage()
        except FormulaError as error:
            return build_error(str(error))

    def evaluate_node(self, node: FormulaNode, context: DaxContext) -> Value:
        match node.kind:
            case "column":
                return self._resolve_column(node, context)
            case "name" | "table":
                name = node.value.casefold()
                if node.kind == "name" and name in context.variables:
                    return context.variables[name]
                if name in self._tables:
                    return self._tables[name]
                # Other bare names are enumerations, such as DESC or MONTH.
                return FieldUsage() if node.kind == "name" else read_reference(node.value, "", self.scope)
            case "let":
                variables = ChainMap[str, Value]({}, context.variables)
                context = replace(context, variables=variables)
                for name, child in zip(node.names, node.children, strict=False):
                    variables[name.casefold()] = self.evaluate_node(child, context)
                return self.evaluate_node(node.children[-1], context)
            case "call" if node.value in self._functions:
                return self._call_user_function(node, context)
            case "call":
                return call_function(node, context, self.evaluate_node)
            case "rows":
                return self._construct_table(node, context)
        return merge_usages([to_scalar(self.evaluate_node(child, context)) for child in node.children])

    def _build_table(self, table: ModelTable) -> TableValue:
        columns = tuple(
            DaxColumn(table.name, column.name, read_reference(table.name, column.name, self.scope), False)
            for column in table.columns
        )
        return TableValue(columns, read_reference(table.name, "", self.scope))

    def _resolve_column(self, node: FormulaNode, context: DaxContext) -> Value:
        table, name = node.names[0], node.value.casefold()
        for row in reversed(context.rows):
            if column := row.find_column(table, name):
                return column.usage
        if table:
            if column := self._tables.get(table.casefold(), TableValue()).find_column("", name):
                return column.usage
            return self.measures.get(name) or read_reference(table, node.value, self.scope)
        if name in self.measures:
            return self.measures[name]
        if column := context.parent_table.find_column("", name):
            return column.usage
        if len(candidates := self._columns.get(name, [])) == 1:
            return candidates[0]
        return build_error(f"[{node.value}] is {'ambiguous' if candidates else 'no column or measure'}")

    def _construct_table(self, node: FormulaNode, context: DaxContext) -> TableValue:
        cells: dict[int, list[FieldUsage]] = {}
        for row in node.children:
            for index, cell in enumerate(row.children if row.kind == "row" else (row,), 1):
                cells.setdefault(index, []).append(to_scalar(self.evaluate_node(cell, context)))
        return TableValue(
            tuple(
                DaxColumn("", f"Value{index}" if len(cells) > 1 else "Value", merge_usages(usages))
                for index, usages in cells.items()
            )
        )

    def _call_user_function(self, node: FormulaNode, context: DaxContext) -> Value:
        arguments = [self.evaluate_node(child, context) for child in node.children]
        self._call_count += 1
        if self._call_count > _MAX_CALL_COUNT or self._depth > MAX_NESTING // 10:
            raise FormulaError(f"the function {node.value} is recursive or called too often")
        with suppress(RecursionError):
            function = parse_dax(self._functions[node.value], is_function=True)
            variables = dict(zip(map(str.casefold, function.names), arguments, strict=False))
            self._depth += 1
            result = self.evaluate_node(function.children[0], replace(context, variables=variables))
            self._depth -= 1
            return result
        raise FormulaError(f"the function {node.value} is nested too deeply")
