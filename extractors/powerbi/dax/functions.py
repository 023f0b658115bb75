"""The DAX functions that return tables, iterate, or filter. Any other is calculated from its arguments."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from extractors.powerbi.dax.values import DaxColumn, DaxContext, TableValue, Value, to_scalar, to_table
from extractors.powerbi.syntax import FormulaNode
from extractors.powerbi.usage import FieldUsage, merge_usages

type Evaluate = Callable[[FormulaNode, DaxContext], Value]
type Handler = Callable[[_DaxCall], Value]

_HANDLERS: dict[str, Handler] = {}
_AGGREGATES = """
    SUM AVERAGE AVERAGEA MIN MINA MAX MAXA COUNT COUNTA COUNTBLANK DISTINCTCOUNT DISTINCTCOUNTNOBLANK
    APPROXIMATEDISTINCTCOUNT MEDIAN PRODUCT GEOMEAN PERCENTILE.INC PERCENTILE.EXC STDEV.S STDEV.P VAR.S
    VAR.P
"""
_PERIODS = ("WEEK", "MONTH", "QUARTER", "YEAR")


class _DaxCall:
    def __init__(self, node: FormulaNode, context: DaxContext, evaluate_node: Evaluate) -> None:
        self.name, self.arguments = node.value, node.children
        self.context, self.evaluate_node = context, evaluate_node

    def get_table(self, index: int) -> TableValue:
        return next(iter(self.list_tables(self.arguments[index : index + 1])), TableValue())

    def list_tables(self, nodes: Iterable[FormulaNode]) -> list[TableValue]:
        return [to_table(self.evaluate_node(node, self.context)) for node in nodes]

    def merge_scalars(self, nodes: Iterable[FormulaNode], row: TableValue | None = None) -> FieldUsage:
        context = self.context.add_row(row) if row else self.context
        return merge_usages([to_scalar(self.evaluate_node(node, context)) for node in nodes])

    def iter_named_columns(self, nodes: Sequence[FormulaNode], row: TableValue) -> Iterator[DaxColumn]:
        """Yield a column per `"name", expression` pair, and per column reference without a name."""
        remaining, context = iter(nodes), self.context.add_row(row)
        for node in remaining:
            if node.kind == "string":
                usage = to_scalar(self.evaluate_node(next(remaining, node), context))
                yield DaxColumn("", node.value, usage)
            else:
                yield from to_table(self.evaluate_node(node, context)).columns


def call_function(node: FormulaNode, context: DaxContext, evaluate_node: Evaluate) -> Value:
    call = _DaxCall(node, context, evaluate_node)
    handler = _HANDLERS.get(node.value)
    return handler(call) if handler else call.merge_scalars(node.children)


def _register_handler(names: str, *period_templates: str) -> Callable[[Handler], Handler]:
    def add_handler(handler: Handler) -> Handler:
        period_names = [template.format(period) for template in period_templates for period in _PERIODS]
        _HANDLERS.update(dict.fromkeys([*names.split(), *period_names], handler))
        return handler

    return add_handler


@_register_handler(_AGGREGATES)
def _aggregate_values(call: _DaxCall) -> Value:
    is_aggregate = len(call.arguments) == 1 or call.name not in ("MIN", "MAX")
    return merge_usages([call.merge_scalars(call.arguments)], is_aggregate=is_aggregate)


@_register_handler("CALCULATE TOTALWTD TOTALMTD TOTALQTD TOTALYTD", "OPENINGBALANCE{}", "CLOSINGBALANCE{}")
def _calculate_in_context(call: _DaxCall) -> Value:
    filters = call.merge_scalars(call.arguments[1:]).to_filter()
    return merge_usages([call.merge_scalars(call.arguments[:1]), filters])


@_register_handler(
    """
    CALCULATETABLE RELATEDTABLE KEEPFILTERS NONVISUAL FILTERS DATESWTD DATESMTD DATESQTD DATESYTD DATEADD
    DATESBETWEEN DATESINPERIOD PARALLELPERIOD SAMEPERIODLASTYEAR FIRSTDATE LASTDATE NEXTDAY PREVIOUSDAY
    FIRSTNONBLANK LASTNONBLANK ALLEXCEPT VALUES DISTINCT
""",
    "STARTOF{}",
    "ENDOF{}",
    "NEXT{}",
    "PREVIOUS{}",
)
def _filter_table(call: _DaxCall) -> Value:
    return call.get_table(0).add_filters(call.merge_scalars(call.arguments[1:]))


@_register_handler("FIRSTNONBLANKVALUE LASTNONBLANKVALUE")
@_register_handler("""
    SUMX AVERAGEX MINX MAXX COUNTX COUNTAX PRODUCTX MEDIANX GEOMEANX RANKX XIRR XNPV PERCENTILEX.INC
    PERCENTILEX.EXC STDEVX.S STDEVX.P VARX.S VARX.P CONCATENATEX
""")
def _iterate_rows(call: _DaxCall) -> Value:
    table = call.get_table(0)
    sort_index = 3 if call.name == "CONCATENATEX" else len(call.arguments)
    value = call.merge_scalars(call.arguments[1:sort_index], table)
    filters = merge_usages([table.rows, call.merge_scalars(call.arguments[sort_index:], table)]).to_filter()
    return merge_usages([value, filters], is_aggregate=True)


@_register_handler("COUNTROWS ISEMPTY")
def _count_rows(call: _DaxCall) -> Value:
    table = call.get_table(0) if call.arguments else call.context.parent_table
    return merge_usages([table.rows], is_aggregate=True)


@_register_handler("""
    HASONEVALUE HASONEFILTER ISFILTERED ISCROSSFILTERED ISINSCOPE ISSELECTEDMEASURE USERELATIONSHIP
    CROSSFILTER REMOVEFILTERS ALLCROSSFILTERED PARTITIONBY MATCHBY
""")
def _read_filter_context(call: _DaxCall) -> Value:
    return call.merge_scalars(call.arguments).to_filter()


@_register_handler("LOOKUPVALUE")
def _look_up_value(call: _DaxCall) -> Value:
    end = len(call.arguments) - (len(call.arguments) + 1) % 2  # an unpaired last argument is the default
    value = call.merge_scalars((*call.arguments[:1], *call.arguments[end:]))
    return merge_usages([value, call.merge_scalars(call.arguments[1:end]).to_filter()])


@_register_handler("FILTER")
def _filter_rows(call: _DaxCall) -> Value:
    table = call.get_table(0)
    return table.add_filters(call.merge_scalars(call.arguments[1:], table))


@_register_handler("TOPN SAMPLE TOPNSKIP INDEX OFFSET WINDOW")
def _select_rows(call: _DaxCall) -> Value:
    # The table follows a varying number of scalars.
    values = [
        call.evaluate_node(node, call.context) for node in call.arguments[: 5 if call.name == "WINDOW" else 2]
    ]
    values += call.list_tables(call.arguments[2:3] if call.name == "TOPNSKIP" else ())
    table = next((value for value in values if isinstance(value, TableValue)), TableValue())
    others = [to_scalar(value) for value in values if value is not table and not to_scalar(value).errors]
    return table.add_filters(*others, call.merge_scalars(call.arguments[len(values) :], table))


@_register_handler("RANK ROWNUMBER")
def _rank_rows(call: _DaxCall) -> Value:
    orderings = [node for node in call.arguments if node.value == "ORDERBY"]
    tables = call.list_tables(node for node in call.arguments if node.value != "ORDERBY")
    row = _join_tables(tables)
    return merge_usages([call.merge_scalars(orderings, row), row.rows.to_filter()], is_aggregate=True)


@_register_handler(
    """ALL ALLSELECTED ALLNOBLANKROW CROSSJOIN NATURALINNERJOIN NATURALLEFTOUTERJOIN ROLLUP ROLLUPGROUP"""
)
def _cross_join(call: _DaxCall) -> Value:
    tables = call.list_tables(call.arguments)
    result = _join_tables(tables)
    if call.name.startswith("NATURAL") and len(tables) == 2:
        for table, other in (tables, tables[::-1]):
            result = result.add_filters(
                *(item.usage for item in table.columns if other.find_column("", item.name))
            )
    return result


def _join_tables(tables: Sequence[TableValue]) -> TableValue:
    columns = dict.fromkeys(column for table in tables for column in table.columns)
    return TableValue(tuple(columns), merge_usages(table.rows for table in tables))


@_register_handler("GENERATE GENERATEALL")
def _generate_rows(call: _DaxCall) -> Value:
    table = call.get_table(0)
    call.context = call.context.add_row(table)
    return _join_tables([table, call.get_table(1)])


@_register_handler("ADDCOLUMNS SELECTCOLUMNS")
def _project_columns(call: _DaxCall) -> Value:
    table = call.get_table(0)
    kept = table.columns if call.name == "ADDCOLUMNS" else ()
    return replace(table, columns=(*kept, *call.iter_named_columns(call.arguments[1:], table)))


@_register_handler("ROW")
def _build_row(call: _DaxCall) -> Value:
    return TableValue(tuple(call.iter_named_columns(call.arguments, TableValue())))


@_register_handler("SUMMARIZE GROUPBY SUMMARIZECOLUMNS")
def _summarize_table(call: _DaxCall) -> Value:
    nodes = call.arguments
    end = next((index for index, node in enumerate(nodes) if node.kind == "string"), len(nodes))
    if call.name == "SUMMARIZECOLUMNS":
        is_key = [node.kind == "column" or node.value.startswith("ROLLUP") for node in nodes[:end]]
        key_nodes = [node for node, flag in zip(nodes, is_key, strict=False) if flag]
        filter_nodes = [node for node, flag in zip(nodes, is_key, strict=False) if not flag]
        table = TableValue().add_filters(call.merge_scalars(filter_nodes))
    else:
        table, key_nodes = call.get_table(0), list(nodes[1:end])
    keys: list[DaxColumn] = []
    for node in key_nodes:
        if node.kind == "column":
            keys.append(
                DaxColumn(
                    node.names[0],
                    node.value,
                    to_scalar(call.evaluate_node(node, call.context.add_row(table))),
                )
            )
        else:
            keys += call.iter_named_columns((node,), table)
    rows = merge_usages([table.rows.to_filter(), *(key.usage for key in keys)])
    return TableValue((*keys, *call.iter_named_columns(nodes[end:], table)), rows)


@_register_handler("ROLLUPADDISSUBTOTAL")
def _evaluate_rollup(call: _DaxCall) -> Value:
    return _join_tables(call.list_tables(node for node in call.arguments if node.kind == "column"))


@_register_handler("UNION")
def _union_tables(call: _DaxCall) -> Value:
    tables = call.list_tables(call.arguments) or [TableValue()]
    columns = tuple(
        column._replace(
            usage=merge_usages(item.usage for table in tables for item in table.columns[index : index + 1])
        )
        for index, column in enumerate(tables[0].columns)
    )
    return TableValue(columns, merge_usages(table.rows for table in tables))


@_register_handler("INTERSECT EXCEPT")
def _compare_tables(call: _DaxCall) -> Value:
    tables = [call.get_table(0), call.get_table(1)]
    return tables[0].add_filters(
        tables[1].rows, *(column.usage for table in tables for column in table.columns)
    )


@_register_handler("TREATAS")
def _evaluate_treatas(call: _DaxCall) -> Value:
    return _join_tables(call.list_tables(call.arguments[1:])).add_filters(
        call.merge_scalars(call.arguments[:1])
    )


@_register_handler("CALENDAR CALENDARAUTO GENERATESERIES")
def _generate_series(call: _DaxCall) -> Value:
    name, bounds = "Value" if call.name == "GENERATESERIES" else "Date", call.merge_scalars(call.arguments)
    return TableValue((DaxColumn("", name, bounds),), bounds)


@_register_handler("DATATABLE")
def _build_data_table(call: _DaxCall) -> Value:
    return TableValue(
        tuple(DaxColumn("", node.value, FieldUsage()) for node in call.arguments if node.kind == "string")
    )
