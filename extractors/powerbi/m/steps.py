"""M's table functions."""

from collections.abc import Iterable
from dataclasses import replace

from extractors.bi.model import FileSource, Problem, TableSource
from extractors.powerbi.m.calls import MCall, apply_function, apply_to_row, list_names, register_handler
from extractors.powerbi.m.values import (
    Content,
    Function,
    MRow,
    MTable,
    RowConditions,
    Scalar,
    Value,
    get_text,
    get_usage,
    list_items,
)
from extractors.powerbi.syntax import FormulaError
from extractors.powerbi.usage import build_error, merge_usages


def skip_step(call: MCall, cause: str) -> MTable:
    """Return the input of a step that is not understood, so that the other steps still count."""
    message = f"The Power Query step {call.name} is read as if it changed no column: {cause}."
    return call.get_table().add_rows(
        RowConditions(problems=frozenset((Problem(f"a step {call.name} is not understood", message),)))
    )


def _read_columns(table: MTable, names: Iterable[str]) -> dict[str, Value]:
    return {name: value for name in names if (value := table.find_column(name)) is not None}


def _require_columns(call: MCall, names: Iterable[str]) -> MTable:
    """Return the input of a step that fails if it lacks one of `names`, unless it passes a MissingField."""
    table, option = call.get_table(), call.get_argument(2)
    if isinstance(option, Function) and option.text in ("MissingField.Ignore", "MissingField.UseNull"):
        return table
    values = _read_columns(table, names).values()
    copies = [value for value in values if isinstance(value, Scalar) and value.usage.is_copy]
    return table.add_rows(RowConditions(named_fields=get_usage(*copies).values))


def _add_filter(call: MCall, table: MTable, *inputs: Value) -> MTable:
    usage = get_usage(*inputs)
    if not (usage.values or usage.filters or usage.errors):
        return table
    return table.add_rows(RowConditions(filters=frozenset((usage.to_expression(call.text),))))


def _calculate_columns(call: MCall, table: MTable, inputs: dict[str, tuple[Value, ...]]) -> MTable:
    return table.set_columns(
        {name: call.registry.define_column(name, call.text, values) for name, values in inputs.items()}
    )


def _define_by_function(call: MCall, name: str, function: Value, result: Value) -> Value:
    text = function.text.removeprefix("each").strip() if isinstance(function, Function) else ""
    return call.registry.define_column(name, text or call.text, result)


@register_handler("""
    Table.Buffer Table.StopFolding Table.ReverseRows Table.Repeat Table.Range Table.RemoveRows
    Table.AlternateRows Table.InsertRows Table.AddKey Table.ReplaceKeys Table.FillDown Table.FillUp
    Table.ExpandListColumn Table.ReplaceErrorValues Table.ToRecords Table.ToRows
""")
def _keep_table(call: MCall) -> Value:
    return call.get_table()


@register_handler("Table.Sort Table.ReorderColumns")
def _reorder_table(call: MCall) -> Value:
    entries = list_items(call.get_argument(1)) or (call.get_argument(1),)
    names = (get_text((list_items(entry) or (entry,))[0]) for entry in entries)
    return _require_columns(call, filter(None, names))


@register_handler("Table.TransformColumnTypes")
def _convert_types(call: MCall) -> Value:
    names = [get_text(entry[0]) for entry in call.list_entries(1)] if list_items(call.get_argument(1)) else []
    table = _require_columns(call, filter(None, names))
    return table.set_columns(_read_columns(table, filter(None, names)))


@register_handler("Table.PromoteHeaders")
def _promote_headers(call: MCall) -> Value:
    table = call.get_table()
    sources = {source for value in table.columns.values() for source in call.registry.find_sources(value)[1]}
    if len(sources) == 1 and isinstance(source := sources.pop(), FileSource):
        return replace(call.registry.open_source(source), rows=table.rows)
    if table.read_unlisted is None:
        return replace(table, columns={}, read_unlisted=lambda _: Scalar(get_usage(MRow(table.clear_rows()))))
    return replace(table, columns={}, removed=frozenset())


@register_handler("Table.SelectRows Table.FirstN Table.LastN Table.Skip Table.RemoveFirstN Table.RemoveLastN")
def _select_rows(call: MCall) -> Value:
    table = call.get_table()
    condition = apply_to_row(call.get_argument(1), table)
    if isinstance(condition, Scalar) and condition.file_name:
        files = {
            name: Content(value.path.replace("/*", f"/{condition.file_name}"))
            for name, value in table.columns.items()
            if isinstance(value, Content)
        }
        return table.set_columns(files)
    return _add_filter(call, table, condition)


@register_handler(
    "Table.Distinct Table.RemoveRowsWithErrors Table.SelectRowsWithErrors Table.MaxN Table.MinN"
)
@register_handler("Table.Max Table.Min")
def _select_rows_by_columns(call: MCall) -> Value:
    table, argument = call.get_table(), call.get_argument(1)
    names = filter(None, map(get_text, list_items(argument) or (argument,)))
    table = _add_filter(call, table, *_read_columns(table, names).values(), apply_to_row(argument, table))
    return MRow(table) if call.name in ("Table.Max", "Table.Min") else table


@register_handler("Table.First Table.Last Table.SingleRow")
def _select_row(call: MCall) -> Value:
    return MRow(call.get_table())


@register_handler("Table.SelectColumns")
def _select_columns(call: MCall) -> Value:
    table = _require_columns(call, call.list_names(1))
    return MTable(_read_columns(table, call.list_names(1)), rows=table.rows)


@register_handler("Table.RemoveColumns")
def _remove_columns(call: MCall) -> Value:
    return _require_columns(call, call.list_names(1)).remove_columns(call.list_names(1))


@register_handler("Table.RenameColumns")
def _rename_columns(call: MCall) -> Value:
    names = dict(list_names(entry[:2]) for entry in call.list_entries(1))
    table = _require_columns(call, names)
    columns = {names.get(name, name): value for name, value in table.columns.items()}
    columns |= {names[name]: value for name, value in _read_columns(table, names).items()}
    return replace(table, columns=columns, removed=table.removed.union(names))


@register_handler("Table.TransformColumnNames")
def _transform_column_names(call: MCall) -> Value:
    def transform_name(name: str) -> str:
        return list_names(apply_function(call.get_argument(1), Scalar(constant=name)))[0]

    # The names of unlisted columns can be undone only for changes of case, and of underscores to spaces.
    table, sample = call.get_table(), transform_name("a_b").lower()
    if table.read_unlisted and sample not in ("a_b", "a b"):
        raise FormulaError("its function cannot be inverted")
    return MTable(
        {transform_name(name): value for name, value in table.columns.items()},
        (lambda name: table.find_column(name.replace(sample[1], "_"))) if table.read_unlisted else None,
        rows=table.rows,
    )


@register_handler("Table.PrefixColumns")
def _prefix_columns(call: MCall) -> Value:
    table, prefix = call.get_table(), call.list_names(1)[0] + "."
    return MTable(
        {prefix + name: value for name, value in table.columns.items()},
        lambda name: table.find_column(name.removeprefix(prefix)) if name.startswith(prefix) else None,
        rows=table.rows,
    )


@register_handler("Table.AddColumn Table.AddIndexColumn")
def _add_column(call: MCall) -> Value:
    table, name, function = call.get_table(), call.list_names(1)[0], call.get_argument(2)
    return table.set_columns({name: _define_by_function(call, name, function, apply_to_row(function, table))})


@register_handler("Table.AddRankColumn")
def _add_rank(call: MCall) -> Value:
    table, names = call.get_table(), [get_text(entry[0]) for entry in call.list_entries(2)]
    return _calculate_columns(call, table, {call.list_names(1)[0]: tuple(map(table.read_column, names))})


@register_handler("Table.DuplicateColumn")
def _duplicate_column(call: MCall) -> Value:
    table = call.get_table()
    return table.set_columns({call.list_names(2)[0]: table.read_column(call.list_names(1)[0])})


@register_handler("Table.TransformColumns")
def _transform_columns(call: MCall) -> Value:
    table, columns = call.get_table(), {}
    for entry in call.list_entries(1):
        name, function = list_names(entry[0])[0], entry[1]
        columns[name] = _define_by_function(
            call, name, function, apply_function(function, table.read_column(name))
        )
    return table.set_columns(columns)


@register_handler("Table.ReplaceValue")
def _replace_values(call: MCall) -> Value:
    table = call.get_table()
    operands = [apply_to_row(call.get_argument(index), table) for index in (1, 2)]
    if not (isinstance(call.get_argument(4), tuple) or get_usage(*operands).values):
        return table  # constants are replaced in a calculated list of columns
    columns = _read_columns(table, call.list_names(4))
    return _calculate_columns(call, table, {name: (value, *operands) for name, value in columns.items()})


@register_handler("Table.SplitColumn")
def _split_column(call: MCall) -> Value:
    table, name = call.get_table(), call.list_names(1)[0]
    parts = call.list_names(3) if list_items(call.get_argument(3)) else [f"{name}.{n}" for n in range(1, 10)]
    return _calculate_columns(
        call, table.remove_columns([name]), dict.fromkeys(parts, (table.read_column(name),))
    )


@register_handler("Table.CombineColumns")
def _combine_columns(call: MCall) -> Value:
    table, names = call.get_table(), call.list_names(1)
    inputs = {call.list_names(3)[0]: tuple(map(table.read_column, names))}
    return _calculate_columns(call, table.remove_columns(names), inputs)


@register_handler("Table.Group")
def _group_rows(call: MCall) -> Value:
    table = call.get_table()
    columns = _read_columns(table, call.list_names(1))
    for entry in call.list_entries(2):
        name, result = list_names(entry[0])[0], apply_function(entry[1], table.clear_rows())
        if isinstance(result, Scalar):
            result = Scalar(merge_usages([result.usage], is_aggregate=True))
        columns[name] = _define_by_function(call, name, entry[1], result)
    return MTable(columns, rows=table.rows)


@register_handler("Table.Combine")
def _append_tables(call: MCall) -> Value:
    tables = call.get_argument(0)
    return call.registry.combine_tables([*map(call.registry.to_table, list_items(tables) or (tables,))])


@register_handler("Table.NestedJoin Table.FuzzyNestedJoin Table.AddJoinColumn Table.Join Table.FuzzyJoin")
def _join_tables(call: MCall) -> Value:
    left, right = call.get_table(0), call.get_table(2)
    left_keys, right_keys = _read_columns(left, call.list_names(1)), _read_columns(right, call.list_names(3))
    join = RowConditions(joins=frozenset((get_usage(left_keys, right_keys).to_expression(call.text),)))
    if call.name in ("Table.Join", "Table.FuzzyJoin"):
        tables = [left.set_columns(left_keys), right.set_columns(right_keys)]
        return call.registry.combine_tables(tables, is_join=True).add_rows(join)
    return left.set_columns({call.list_names(4)[0]: right}).add_rows(join, right.rows)


def _open_nested_table(call: MCall, table: MTable, name: str) -> MTable:
    value = table.read_column(name)
    column, sources = call.registry.find_sources(value)
    match sources:
        case (TableSource() as source,):  # a foreign key: the column is named after the related table
            schema, _, related = column.partition("(")[0].rpartition(".")
            return call.registry.open_source(TableSource(source.connection, related, schema or source.schema))
        case (FileSource() as source,):
            return call.registry.open_source(source)
    return call.registry.to_table(value)


@register_handler("Table.ExpandTableColumn Table.ExpandRecordColumn")
def _expand_column(call: MCall) -> Value:
    table, name = call.get_table(), call.list_names(1)[0]
    nested, outer = _open_nested_table(call, table, name), table.remove_columns([name])
    if not isinstance(call.get_argument(2), tuple):  # Table.ColumnNames of a sample file: all columns
        return replace(outer, read_unlisted=nested.find_column, removed=frozenset()).add_rows(nested.rows)
    names = call.list_names(2)
    new_names = call.list_names(3) if list_items(call.get_argument(3)) else names
    columns = {new: nested.read_column(old) for old, new in zip(names, new_names, strict=False)}
    return outer.set_columns(columns).add_rows(nested.rows)


@register_handler("Table.AggregateTableColumn")
def _aggregate_column(call: MCall) -> Value:
    table, name = call.get_table(), call.list_names(1)[0]
    nested = _open_nested_table(call, table, name)
    inputs = {
        list_names(entry[2])[0]: (
            Scalar(merge_usages([get_usage(nested.read_column(get_text(entry[0])))], is_aggregate=True)),
        )
        for entry in call.list_entries(2)
    }
    return _calculate_columns(call, table.remove_columns([name]).add_rows(nested.rows), dict(inputs))


@register_handler("Table.Unpivot Table.UnpivotOtherColumns")
def _unpivot_columns(call: MCall) -> Value:
    table, names = call.get_table(), call.list_names(1)
    if call.name == "Table.Unpivot":
        result, values = table.remove_columns(names), list(map(table.read_column, names))
    else:
        result = MTable(_read_columns(table, names), rows=table.rows)
        values = list(table.remove_columns(names).columns.values())
        if table.read_unlisted:
            values.append(Scalar(build_error("it also reads the columns that no step names")))
    return _calculate_columns(call, result, {call.list_names(2)[0]: (), call.list_names(3)[0]: tuple(values)})


@register_handler("Table.Pivot")
def _pivot_columns(call: MCall) -> Value:
    table, names = call.get_table(), [call.list_names(2)[0], call.list_names(3)[0]]
    attribute, value = (get_usage(table.read_column(name)) for name in names)
    usage, result = merge_usages([value, attribute.to_filter()]), table.remove_columns(names)
    if headings := [*filter(None, map(get_text, list_items(call.get_argument(1))))]:
        return _calculate_columns(call, result, dict.fromkeys(headings, (Scalar(usage),)))
    if table.read_unlisted:
        usage = merge_usages([usage, build_error("a column that no step names is taken to be a pivoted one")])
    pivoted = call.registry.define_column(names[1], call.text, Scalar(usage))
    return replace(result, read_unlisted=lambda _: pivoted)


@register_handler(
    "Table.FromList Table.FromRecords Table.FromRows Table.FromColumns Table.FromValue Record.ToTable #table"
)
def _construct_table(call: MCall) -> Value:
    data = call.get_argument(int(call.name == "#table"))
    if isinstance(data, MTable | Content):
        return call.registry.to_table(data)
    if call.name == "Table.FromColumns" and list_items(data) and list_items(call.get_argument(1)):
        return MTable(dict(zip(call.list_names(1), list_items(data), strict=False)))
    if call.name == "Table.FromRecords" and list_items(data):
        return call.registry.combine_tables([*map(call.registry.to_table, list_items(data))])
    return call.registry.to_table((data,))


@register_handler("Table.Column Record.Field Record.FieldOrDefault")
def _read_column(call: MCall) -> Value:
    return select_field(call.get_table(), call.list_names(1)[0])


@register_handler("Table.ColumnNames")
def _list_column_names(call: MCall) -> Value:
    table = call.get_table()
    return Scalar() if table.read_unlisted else tuple(Scalar(constant=name) for name in table.columns)


@register_handler("Table.RowCount Table.IsEmpty Table.HasColumns Table.ColumnCount Table.Schema Value.Type")
def _count_rows(call: MCall) -> Value:
    return Scalar(call.get_table().rows.to_usage())


def select_field(table: MTable, name: str) -> Value:
    """Return the column `name`, which the conditions of `table` filter."""
    value = table.read_column(name)
    if isinstance(value, Scalar) and table.rows != RowConditions():
        return Scalar(merge_usages([value.usage, table.rows.to_usage()]))
    return value
