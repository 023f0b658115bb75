"""Derives the selections of a query's tables from a selection of its rows.

A row contributed if it was joined into a selected row, belongs to its group or analytic partition, or
satisfied one of its subqueries. The rows of NOT EXISTS, NOT IN and the right side of MINUS only exclude.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from lineage.sql.rows.data_types import IDENTITY, find_conversion, get_family
from lineage.sql.rows.expressions import read_column
from lineage.sql.rows.parsing import allocate_name
from lineage.sql.rows.queries import format_block, format_item
from lineage.sql.rows.relations import (
    ALL_ROWS,
    BlockSource,
    ColumnRef,
    OpaqueRelation,
    Relation,
    SelectBlock,
    SetOperation,
    SubqueryUse,
    TableRelation,
    Value,
)
from lineage.sql.rows.script import QueryScript, format_select, format_subquery
from lineage.sql.rows.selections import (
    SELECTION_ALIAS,
    SelectedColumn,
    Selection,
    format_match,
    merge_selections,
)

type Matches = list[tuple[Value, SelectedColumn]]


@dataclass
class _Rows:
    """The joined rows of a block that contributed, before grouping."""

    sources: str  # the text of FROM
    conditions: list[str]
    references: set[ColumnRef]  # the columns that decide whether a row is one of them
    # The selected values of columns that are unknown today; they make a selection of their source possible.
    carried: dict[ColumnRef, tuple[str, SelectedColumn]] = field(default_factory=dict)
    omitted: list[BlockSource] = field(default_factory=list)  # not in `sources`, since nothing restricts them


class ProvenanceTracer:
    def __init__(self, script: QueryScript, title: str, *, follows_values_only: bool) -> None:
        self._script, self._title, self._follows_values_only = script, title, follows_values_only
        self._pending: dict[Relation, list[Selection]] = defaultdict(list)

    def trace_relation(self, root: Relation, selection: Selection) -> list[tuple[TableRelation, Selection]]:
        self._add_selection(root, selection)
        results = []
        while self._pending:
            relation = max(self._pending, key=lambda item: item.number)
            selections = self._pending.pop(relation)
            if isinstance(relation, TableRelation):
                results += [(relation, item) for item in selections]
                continue
            for item in merge_selections(self._script, self._title, selections):
                if isinstance(relation, SelectBlock):
                    self._trace_block(relation, item)
                elif isinstance(relation, SetOperation):
                    self._trace_set_operation(relation, item)
                elif isinstance(relation, OpaqueRelation):
                    self._trace_opaque(relation.inputs, item, relation.uncertainty)
        return results

    def _add_selection(self, relation: Relation, selection: Selection) -> None:
        if selection.value_columns or not self._follows_values_only:
            self._pending[relation].append(selection)

    def _trace_opaque(self, inputs: Iterable[Relation], selection: Selection, reason: str) -> None:
        for relation in inputs:
            names = [ALL_ROWS, *relation.columns_by_name] if selection.value_columns else []
            unrestricted = replace(selection.keep_columns(()), value_columns=frozenset(names), invariants={})
            self._add_selection(relation, unrestricted.loosen_precision(reason))

    def _trace_set_operation(self, operation: SetOperation, selection: Selection) -> None:
        if operation.operator in ("INTERSECT", "MINUS") and selection.reference:
            if operation.uncertainty:
                selection = selection.loosen_precision(operation.uncertainty)
            else:  # whole rows decide, so the selection needs every column
                source = BlockSource("Q", "Q", operation)
                matches = [(read_column(source, name), column) for name, column in selection.columns.items()]
                condition, selection = self._format_matches(selection, matches)
                selection = selection.record_matches(condition)
                sql = format_select(["*"], source.format_reference(), [selection.format_exists(condition)])
                columns = {
                    c.name: SelectedColumn(c.identifier, c.type, c.is_nullable) for c in operation.columns
                }
                selection = replace(
                    selection,
                    reference=self._script.add_cte(f"{self._title}_KEPT", sql),
                    columns=columns,
                    presence_column="",
                )
        for index, arm in enumerate(operation.arms):
            names = {a.name: b.name for a, b in zip(operation.columns, arm.columns, strict=True)}
            renamed = replace(
                selection,
                columns={names[name]: column for name, column in selection.columns.items()},
                value_columns=frozenset(names.get(name, ALL_ROWS) for name in selection.value_columns),
                invariants={
                    names[name]: item for name, item in selection.invariants.items() if name in names
                },
            )
            self._add_selection(arm, Selection("") if index and operation.operator == "MINUS" else renamed)

    def _format_matches(self, selection: Selection, matches: Matches) -> tuple[list[str], Selection]:
        conditions = [format_match(self._script, value, column) for value, column in matches]
        reasons = [
            value.unknown_reason or ("" if condition else f"a conversion to {column.type or value.type}")
            for (value, column), condition in zip(matches, conditions, strict=True)
        ]
        return list(filter(None, conditions)), selection.loosen_precision(*reasons)

    def _trace_block(self, block: SelectBlock, selection: Selection) -> None:
        outputs = {column.name: value for column, value in zip(block.columns, block.outputs, strict=True)}
        used_outputs = [outputs[name] for name in outputs if name in selection.value_columns]
        if not selection.reference:
            self._distribute_rows(block, None, selection, used_outputs)
            return
        matches = [(outputs[name], column) for name, column in selection.columns.items()]
        selection = selection.loosen_precision(block.uncertainty, block.input_uncertainty)
        followed = used_outputs if self._follows_values_only else block.outputs
        partitions = list(
            {tuple(key.sql for key in keys): keys for value in followed for keys in value.partitions}.values()
        )
        if partitions:
            reason = "an analytic function with ORDER BY, whose whole partition is listed"
            selection = replace(selection, invariants={}).loosen_precision(reason * block.has_ordered_window)
            alternatives = self._select_by_keys(block, selection, matches, partitions)
        elif any(value.partitions for value, _ in matches):  # a column that is not followed
            identity = (
                block.group_keys
                if block.group_keys is not None
                else [read_column(s, c.name) for s in block.sources for c in s.relation.columns]
            )
            alternatives = self._select_by_keys(block, selection, matches, [identity])
        else:
            alternatives = [(selection, matches)]
        for item, item_matches in alternatives:
            if block.group_keys is not None and (
                block.having or any(value.is_aggregate for value, _ in item_matches)
            ):
                ((item, item_matches),) = self._select_by_keys(block, item, item_matches, [block.group_keys])
            rows, item = self._select_joined_rows(block, item, item_matches)
            self._distribute_rows(block, rows, item, used_outputs)

    def _select_by_keys(
        self,
        block: SelectBlock,
        selection: Selection,
        matches: Matches,
        key_lists: Sequence[Sequence[Value]],
    ) -> list[tuple[Selection, Matches]]:
        """Evaluate `block`, and return for each of `key_lists` the values that the selected rows have."""
        if block.input_uncertainty:  # it has no known aggregate, so evaluating it would exclude nothing
            row_matches = [
                (value, column) for value, column in matches if not (value.is_aggregate or value.partitions)
            ]
            if all(keys is block.group_keys for keys in key_lists):
                return [(selection, row_matches)]
            if any(value.column and not value.sql for value, _ in row_matches):  # keep what can be carried
                return [
                    (
                        selection,
                        [
                            (value, column)
                            for value, column in row_matches
                            if any(value.column and value.column == key.column for key in keys)
                        ],
                    )
                    for keys in key_lists
                ]
        keys = [key for keys in key_lists for key in keys]
        comparable = [
            value
            for value in (*keys, *(value for value, _ in matches))
            if value.sql and get_family(value.type) != "large"
        ]
        used_names: set[str] = set()
        names = {
            sql: allocate_name(value.column[1] if value.column else "VALUE", used_names)
            for sql, value in {value.sql: value for value in comparable}.items()
        }
        evaluated = [
            (replace(value, sql=f"Q.{names[value.sql]}" if value.sql in names else "", weak_sql=""), column)
            for value, column in matches
        ]
        conditions, selection = self._format_matches(selection, evaluated)
        selection = selection.record_matches(conditions)
        query = format_block(block, [format_item(sql, name) for sql, name in names.items()])
        sql = format_select(["*"], f"{format_subquery(query)} Q", [selection.format_exists(conditions)])
        selection = replace(
            selection, reference=self._script.add_cte(f"{self._title}_GROUPS", sql), presence_column=""
        )
        selection = selection.loosen_precision(*(key.unknown_reason for key in keys))
        return [
            (
                selection,
                [
                    (key, SelectedColumn(names[key.sql], key.type, key.is_nullable))
                    for key in keys
                    if key.sql in names
                ],
            )
            for keys in key_lists
        ]

    def _select_joined_rows(
        self, block: SelectBlock, selection: Selection, matches: Matches
    ) -> tuple[_Rows, Selection]:
        match_conditions, loosened = self._format_matches(selection, matches)
        if not block.is_input_unique_on(
            [value for value, _ in matches if find_conversion(value.type, _.type) == IDENTITY]
        ):
            selection = loosened
        values = [*block.all_conditions, *(value for value, _ in matches)]
        rows = _Rows(
            "",
            [value.sql for value in block.conditions if value.sql],
            {reference for value in values for reference in value.references},
        )
        for value, column in matches:
            if value.column and not (value.sql or value.weak_sql):
                rows.carried[value.column] = f"{SELECTION_ALIAS}.{column.identifier}", column
        stored_aliases = _get_stored_aliases(block)
        equalities = block.iter_equalities()
        for left, right in equalities:  # a selected value that was joined to a known column
            if (
                left.column
                and left.sql
                and right.column in rows.carried
                and right.column
                and left.column[0] in stored_aliases
                and not any(s.is_optional for s in block.sources)
            ):
                match_conditions += filter(
                    None, [format_match(self._script, left, rows.carried[right.column][1])]
                )
        for left, right in equalities:
            if left.column and not (left.sql or left.weak_sql) and left.column not in rows.carried:
                if right.column and right.column in rows.carried:
                    rows.carried[left.column] = rows.carried[right.column]
                elif right.sql and not right.subqueries:
                    rows.carried[left.column] = right.sql, SelectedColumn("", right.type, is_nullable=False)
        rows.carried = {
            column: item
            for column, item in rows.carried.items()
            if column[0] not in stored_aliases and get_family(item[1].type) != "large"
        }
        correlated = (
            f"{alias}." for value in block.list_values() if value.subqueries for alias, _ in value.references
        )
        carried = (f"{alias}. {sql}" for (alias, _), (sql, _) in rows.carried.items())
        # A value that an outer join may have supplied can select the rows of its source without that join.
        weak_matches = {
            format_match(self._script, value, column): (value.column, column)
            for value, column in matches
            if value.column and value.weak_sql and block.group_keys is None
        }
        strict_conditions = (sql for sql in match_conditions if sql not in weak_matches)
        rows.omitted = block.list_unused_sources([*strict_conditions, *correlated, *carried])
        rows.sources = block.format_sources(omitted=rows.omitted)
        for sql, (reference, column) in weak_matches.items():
            if sql and any(source.alias == reference[0] for source in rows.omitted):
                match_conditions = [other for other in match_conditions if other != sql]
                rows.carried[reference] = f"{SELECTION_ALIAS}.{column.identifier}", column
        if any(sql.startswith(f"{SELECTION_ALIAS}.") for sql, _ in rows.carried.values()):
            source, conditions = selection.format_source()
            rows.sources = source if rows.sources == "DUAL" else f"{rows.sources}\nCROSS JOIN {source}"
            rows.conditions += [*conditions, *match_conditions]
        else:
            rows.conditions.append(selection.format_exists(match_conditions))
            selection = selection.record_matches(match_conditions)
        return rows, selection

    def _distribute_rows(
        self, block: SelectBlock, rows: _Rows | None, selection: Selection, used_outputs: list[Value]
    ) -> None:
        """Add the selections of the sources and subqueries of `block`. Without `rows` they have no query."""
        used = {
            reference
            for value in used_outputs
            for reference in value.references
            if self._follows_values_only or reference not in value.null_tests
        }
        if ALL_ROWS in selection.value_columns:
            used |= {(source.alias, ALL_ROWS) for source in block.sources}
        selections = self._select_sources(block, rows, selection) if rows else {}
        invariants = _propagate_invariants(block, selection)
        for source in block.sources:
            item = Selection("") if source.is_excluding else selections.get(source, selection)
            value_columns = frozenset(
                name for alias, name in used if alias == source.alias and not source.is_excluding
            )
            own_invariants = {
                name: value for (alias, name), value in invariants.items() if alias == source.alias
            }
            self._add_selection(
                source.relation, replace(item, value_columns=value_columns, invariants=own_invariants)
            )
        used_blocks = {use.block for value in used_outputs for use in value.subqueries}
        for use in {use.block: use for value in block.list_values() for use in value.subqueries}.values():
            names = [ALL_ROWS, *use.block.columns_by_name] if use.block in used_blocks else []
            is_scalar = len(use.block.outputs) == 1 and use.block.outputs[0].references
            item = replace(
                selection,
                columns={},
                value_columns=frozenset(names[bool(is_scalar) :]),
                invariants={},
                rows_sql="",
            )
            if use.is_excluding:
                self._add_selection(use.block, Selection(""))
            elif rows is None:
                self._add_selection(use.block, item)
            elif item.value_columns or not self._follows_values_only:
                self._trace_subquery(use, rows, item)

    def _select_sources(
        self, block: SelectBlock, rows: _Rows, selection: Selection
    ) -> dict[BlockSource, Selection]:
        items: list[str] = []
        used_names: set[str] = set()
        joined = {
            value.column
            for pair in block.iter_equalities()
            for value in pair[:1]
            if pair[0].sql and pair[1].sql
        }

        def add_item(sql: str, source: BlockSource, name: str) -> str:
            identifier = allocate_name(
                f"{source.alias[:10]}_{name}" if len(block.sources) > 1 else name, used_names
            )
            items.append(format_item(sql, identifier))
            return identifier

        selections = {}
        for source in block.sources:
            relation, columns, item = source.relation, {}, selection
            is_keyed = isinstance(relation, TableRelation) and relation.key is not None
            for column in relation.columns:
                reference = source.alias, column.name
                if reference in rows.carried:
                    sql, carried = rows.carried[reference]
                    columns[column.name] = replace(carried, identifier=add_item(sql, source, column.name))
                elif (
                    source in rows.omitted
                    or column.unknown_reason
                    or not (column.name in (relation.key or ()) if is_keyed else reference in rows.references)
                ):
                    continue
                elif get_family(column.type) == "large":
                    item = item.loosen_precision(f"the LOB {column.name}")
                else:
                    identifier = add_item(f"{source.alias}.{column.identifier}", source, column.name)
                    columns[column.name] = SelectedColumn(
                        identifier, column.type, column.is_nullable and reference not in joined
                    )
            presence = ""
            if (
                source.is_optional
                and source not in rows.omitted
                and relation.reference
                and all(
                    column.is_nullable
                    for name, column in columns.items()
                    if (source.alias, name) not in rows.carried
                )
            ):
                presence = add_item(f"{source.alias}.{source.presence_column}", source, "FOUND")
            selections[source] = replace(item, columns=columns, presence_column=presence, rows_sql="")
        cte_name = self._script.add_cte(
            f"{self._title}_INPUT", format_select(items, rows.sources, rows.conditions, is_distinct=True)
        )
        first = block.sources[0] if len(block.sources) == 1 else None
        if (
            first
            and rows.sources == first.format_reference()
            and isinstance(first.relation, TableRelation)
            and first.relation.is_stored
        ):
            selections[first] = replace(
                selections[first], rows_sql=format_select(["*"], rows.sources, rows.conditions)
            )
        return {source: replace(item, reference=cte_name) for source, item in selections.items()}

    def _trace_subquery(self, use: SubqueryUse, outer: _Rows, selection: Selection) -> None:
        block = use.block
        pairs = list(zip(block.columns, block.outputs, use.operands, strict=False))
        selection = selection.loosen_precision(*(operand.unknown_reason for *_, operand in pairs))
        pairs = [
            (c, output, operand)
            for c, output, operand in pairs
            if operand.sql and not (operand.is_aggregate or operand.partitions)
        ]
        if len(pairs) < len(use.operands):
            selection = selection.loosen_precision("a subquery that is compared with an aggregate")
        if not block.outer_references:
            items = [f"{operand.sql} AS {column.identifier}" for column, _, operand in pairs]
            sql = format_select(items, outer.sources, outer.conditions, is_distinct=True)
            columns = {
                column.name: SelectedColumn(column.identifier, column.type, is_nullable=False)
                for column, *_ in pairs
            }
            reference = self._script.add_cte(f"{self._title}_OPERANDS", sql)
            self._add_selection(
                block, replace(selection, reference=reference, columns=columns, presence_column="")
            )
            return
        if any(source.join in ("RIGHT", "FULL") for source in block.sources):
            values = (*block.all_conditions, *block.having, *block.outputs)
            self._trace_opaque(
                _list_inputs(block, values), selection, "an outer join in a correlated subquery"
            )
            return
        has_windows = any(value.partitions for value in block.outputs)
        row_pairs = [
            (output, operand)
            for _, output, operand in pairs
            if output.sql and not (output.is_aggregate or has_windows)
        ]
        is_grouped = block.having or has_windows or len(row_pairs) < len(pairs)
        selection = selection.loosen_precision(
            block.uncertainty, block.input_uncertainty, "a grouped, correlated subquery" if is_grouped else ""
        )
        conditions = [*outer.conditions, *(value.sql for value in block.conditions if value.sql)]
        conditions += [f"{output.sql} = {operand.sql}" for output, operand in row_pairs]
        references = {
            ref
            for value in (*block.all_conditions, *(output for output, _ in row_pairs))
            for ref in value.references
        }
        rows = _Rows(
            block.format_sources("" if outer.sources == "DUAL" else outer.sources), conditions, references
        )
        carried_aliases = {source.alias for source in block.sources} - _get_stored_aliases(block)
        for left, right in block.iter_equalities():
            if (
                left.column
                and left.column[0] in carried_aliases
                and right.sql
                and not (left.sql or left.weak_sql)
            ):
                rows.carried[left.column] = right.sql, SelectedColumn("", right.type, is_nullable=False)
        self._distribute_rows(block, rows, selection, block.outputs if selection.value_columns else [])


def _get_stored_aliases(block: SelectBlock) -> set[str]:
    return {s.alias for s in block.sources if isinstance(s.relation, TableRelation) and s.relation.is_stored}


def _list_inputs(block: SelectBlock, values: Iterable[Value]) -> list[Relation]:
    """Return the sources of `block` and of the subqueries in `values`, which may be correlated."""
    inputs = [source.relation for source in block.sources]
    for inner in {use.block: None for value in values for use in value.subqueries}:
        inputs += _list_inputs(inner, (*inner.all_conditions, *inner.having, *inner.outputs))
    return inputs


def _propagate_invariants(
    block: SelectBlock, selection: Selection
) -> dict[ColumnRef, frozenset[tuple[str, str]]]:
    pairs = zip(block.columns, block.outputs, strict=True)
    # A subtotal has NULL in place of the values of its rows.
    subtotal_aliases = {s.alias for s in block.sources if s.null_fill_reason and block.group_keys is not None}
    invariants = {
        value.column: selection.invariants[column.name]
        for column, value in pairs
        if value.column and column.name in selection.invariants and value.column[0] not in subtotal_aliases
    }
    for left, right in block.iter_equalities() if invariants else ():
        is_same_value = find_conversion(left.type, right.type) == IDENTITY or (
            get_family(left.type) == get_family(right.type) == "number"
        )
        if left.column and right.column and right.column in invariants and is_same_value:
            invariants[left.column] = invariants.get(left.column, frozenset()) | invariants[right.column]
    return invariants
