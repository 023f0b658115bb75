"""Evaluates a query on DUAL, the dictionary and configuration rows, to find the strings that it returns."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from lineage.column_lineage import ColumnLineage, read_field
from lineage.identity import FieldRef, TableRef
from lineage.plsql.abstract_values import data, known_rows, symbols, templates
from lineage.plsql.abstract_values.data import UNSET, AbstractValue
from lineage.plsql.abstract_values.templates import BranchChoices, KnownRows, RowKey, Templates
from lineage.plsql.dynamic import constant_conditions, query_syntax, row_sources
from lineage.plsql.dynamic.query_syntax import Aggregate, SortKey, UnsupportedQueryError
from lineage.plsql.statements.frame import Frame, TraceRecord
from lineage.plsql.syntax import tree
from lineage.sql import Name, Tokens, syntax
from lineage.sql.vocabulary import is_dummy_table

MAX_ROWS = 20_000  # of a join's result

ExpressionEvaluator = Callable[[Frame, tree.PlsqlExpression], AbstractValue]
Columns = Mapping[Name, AbstractValue]  # by bare and by qualified name

_UNKNOWN = AbstractValue(ColumnLineage("?"))
_NAME_LIST = re.compile(r"(?i)\b((?:TABLE|M?VIEW|OBJECT)_NAME)\s+IN\s*\(((?:\s*'[\w$#]+'\s*,?)+)\)")


class _EvaluatedRow(NamedTuple):
    columns: Columns
    is_certain: bool = True  # false if a filter on it could not be evaluated
    choices: BranchChoices = frozenset()  # the values that unknown inputs have if it is selected


class _EvaluatedRelation(NamedTuple):
    names: Sequence[str]
    rows: Sequence[tuple[Sequence[AbstractValue], bool, BranchChoices]]  # cells, then as in `_EvaluatedRow`


class _EvaluatedSource(NamedTuple):
    node: syntax.NamedTable | syntax.InlineView
    outer_join_tests: Sequence[tree.PlsqlExpression] | None = None

    @property
    def alias(self) -> str:
        return self.node.alias.name or (
            self.node.name.name if isinstance(self.node, syntax.NamedTable) else ""
        )

    @property
    def is_key_view(self) -> bool:
        return isinstance(self.node, syntax.NamedTable) and self.node.name.name in row_sources.KEY_VIEWS

    @property
    def is_dictionary(self) -> bool:
        return (
            isinstance(self.node, syntax.NamedTable) and self.node.name.name in row_sources.DICTIONARY_VIEWS
        )


def attach_known_rows(
    frame: Frame, sql: tree.Sql, rows: AbstractValue, evaluate: ExpressionEvaluator, *, is_filtered: bool
) -> AbstractValue:
    """Return `rows`, the traced result of `sql`, with its known rows if the query can be evaluated.

    `is_filtered` means that `sql` lacks a clause that is only known at run time.
    """
    read = data.collapse_value(rows)
    tables = {table for table in symbols.collect_tables(read) if not symbols.is_symbol(table)}
    if any(
        table.name in row_sources.DICTIONARY_VIEWS
        or row_sources.find_configuration_rows(table, frame.program_index.catalog)
        for table in tables
    ):
        frame.record.literal_symbols.update(symbols.collect_field_symbols(symbols.collect_fields(read)))
    elif ("DUAL" not in sql.text.upper() or (tables and "||" not in sql.text)) and not _NAME_LIST.search(
        sql.text
    ):
        return rows
    try:
        with _discard_effects(frame):
            relation = _QueryEvaluator(frame, evaluate, {}).evaluate_text(sql.text, {})
    except UnsupportedQueryError:
        return rows
    cells = tuple(
        tuple(templates.add_choices(_get_templates(cell), choices) for cell in row)
        for row, _, choices in relation.rows
    )
    is_exact = not is_filtered and all(is_certain for _, is_certain, _ in relation.rows)
    return known_rows.attach_rows(rows, KnownRows(sql, cells, is_exact))


@contextmanager
def _discard_effects(frame: Frame) -> Iterator[None]:
    """The trace of the query has already recorded its calls and findings."""
    outer = frame.record, frame.state, frame.loop_depth, frame.has_known_row, frame.resolve_column
    frame.record, frame.state, frame.loop_depth, frame.has_known_row = (
        TraceRecord(),
        frame.state.copy(),
        0,
        True,
    )
    try:
        yield
    finally:
        frame.record, frame.state, frame.loop_depth, frame.has_known_row, frame.resolve_column = outer


class _QueryEvaluator(NamedTuple):
    frame: Frame
    evaluate: ExpressionEvaluator
    ctes: Mapping[str, _EvaluatedRelation]

    def evaluate_text(self, text: str, outer: Columns) -> _EvaluatedRelation:
        return self._evaluate_query(*query_syntax.parse_query(text), outer)

    def _evaluate_query(self, query: syntax.QueryNode, tokens: Tokens, outer: Columns) -> _EvaluatedRelation:
        if isinstance(query, syntax.Select):
            return self._evaluate_select(query, tokens, outer)
        if isinstance(query, syntax.With):
            ctes = dict(self.ctes)
            for cte in query.ctes:
                relation = self._replace(ctes=ctes)._evaluate_query(cte.query, tokens, outer)
                ctes[cte.alias.name] = relation._replace(names=cte.alias.columns or relation.names)
            return self._replace(ctes=ctes)._evaluate_query(query.body, tokens, outer)
        result, *others = (self._evaluate_query(arm, tokens, outer) for _, arm in query.arms)
        for (operator, _), other in zip(query.arms[1:], others, strict=True):
            result = _apply_set_operator(operator, result, other, keeps_duplicates="ALL" in tokens.words)
        return result

    def _evaluate_select(self, select: syntax.Select, tokens: Tokens, outer: Columns) -> _EvaluatedRelation:
        if select.connect or select.model or select.having:
            raise UnsupportedQueryError
        rows, source_columns = self._join_sources(select, tokens, outer)
        order = query_syntax.parse_sort_keys(select.order.text) if select.order else ()
        rows = self._sort_rows(rows, order)
        names: list[str] = []
        projections: list[query_syntax.Projection] = []
        for item in select.items:
            if isinstance(item, syntax.SelectItem):
                names.append(item.name)
                projections.append(query_syntax.parse_projection(item.expr.text))
                continue
            for alias, columns in source_columns.items():
                if item.qualifier[-1:] in ((), (alias,)):
                    if not columns:
                        raise UnsupportedQueryError
                    names += columns
                    references = (tree.ReferenceNode(name, (alias, name)) for name in columns)
                    projections += (query_syntax.Projection(node, {}) for node in references)
        is_grouped = select.group or any(
            isinstance(i, syntax.SelectItem) and i.expr.aggregates for i in select.items
        )
        if is_grouped or any(projection.aggregates for projection in projections):
            groups = self._group_rows(rows, select.group, outer)
        else:
            groups = [(row, ()) for row in rows]
        is_limited = "FETCH" in tokens.words
        result = [
            (
                [self._project_row(item, row, group) for item in projections],
                row.is_certain and not is_limited,
                row.choices,
            )
            for row, group in groups
        ]
        relation = _EvaluatedRelation(names, result)
        return _remove_duplicates(relation) if tokens.get_word(select.span[0] + 1) == "DISTINCT" else relation

    def _join_sources(
        self, select: syntax.Select, tokens: Tokens, outer: Columns
    ) -> tuple[list[_EvaluatedRow], dict[str, Sequence[str]]]:
        """Return the rows that pass the filters, and each source's column names if all are known."""
        tests = [test for expr in select.where for test in query_syntax.parse_conjuncts(expr.text)]
        sources = [source for chain in select.sources for source in _flatten_joins(chain, tests)]
        source_columns: dict[str, Sequence[str]] = {source.alias: () for source in sources}
        is_dictionary = all(source.is_dictionary for source in sources)
        rows = [_EvaluatedRow(outer)]
        # A dictionary view comes last, since its table name may be a column of another source.
        for source in sorted(sources, key=lambda s: (s.outer_join_tests is not None, s.is_dictionary)):
            joined: list[_EvaluatedRow] = []
            relation = None if source.is_dictionary else self._read_source(source, tokens, outer)
            if relation and len(sources) == 1:
                relation = _restrict_to_listed_names(relation, tests)
            for row in rows:
                right = relation or self._read_dictionary(source, source.outer_join_tests or tests, row)
                source_columns[source.alias] = right.names if relation else ()
                joined += self._join_row(row, source, right)
                if len(joined) > MAX_ROWS:
                    raise UnsupportedQueryError
            rows = joined
        filtered = (self._filter_row(row, tests, is_dictionary=is_dictionary) for row in rows)
        return [row for row in filtered if row], source_columns

    def _join_row(
        self, row: _EvaluatedRow, source: _EvaluatedSource, right: _EvaluatedRelation
    ) -> list[_EvaluatedRow]:
        def bind_cells(cells: Sequence[AbstractValue]) -> Columns:
            named = list(zip(right.names, cells, strict=False))
            return {**row.columns, **{(n,): c for n, c in named}, **{(source.alias, n): c for n, c in named}}

        joined = [
            _EvaluatedRow(bind_cells(cells), row.is_certain and is_certain, row.choices | choices)
            for cells, is_certain, choices in right.rows
        ]
        if source.outer_join_tests is None:
            return joined
        matches = [
            match
            for other in joined
            if (match := self._filter_row(other, source.outer_join_tests, is_dictionary=source.is_dictionary))
        ]
        if all(match.is_certain for match in matches):
            return matches or [row._replace(columns=bind_cells([UNSET] * len(right.names)))]
        return [row._replace(columns=bind_cells([_UNKNOWN] * len(right.names)))]

    def _read_source(self, source: _EvaluatedSource, tokens: Tokens, outer: Columns) -> _EvaluatedRelation:
        if isinstance(source.node, syntax.InlineView):
            return self._evaluate_query(source.node.query, tokens, outer)
        name, catalog = source.node.name, self.frame.program_index.catalog
        if is_dummy_table(name.name, name.schema):
            return _EvaluatedRelation((), [((), True, frozenset())])
        if not name.schema and name.name in self.ctes:
            return self.ctes[name.name]
        table = self.frame.context.resolve_table(name)
        rows = row_sources.find_configuration_rows(table, catalog) or [{}]
        names = [column.name for column in catalog.get_columns(table) if not column.invisible]
        if query := row_sources.find_configuration_view(table, catalog):
            # An empty relation under the view's name ends a circular definition.
            relation = self._replace(ctes={name.name: _EvaluatedRelation((), ())}).evaluate_text(query, {})
            return relation._replace(names=names or relation.names)
        return _build_relation(table, names or list(dict.fromkeys(n for row in rows for n in row)), rows)

    def _read_dictionary(
        self, source: _EvaluatedSource, tests: Sequence[tree.PlsqlExpression], row: _EvaluatedRow
    ) -> _EvaluatedRelation:
        """Return the rows of a dictionary view for the table that `tests` name."""
        context = self.frame.context
        name, owner = (
            self._find_required_literal(source, column, tests, row) for column in ("TABLE_NAME", "OWNER")
        )
        if not (name and isinstance(source.node, syntax.NamedTable)):
            raise UnsupportedQueryError
        view = source.node.name
        table = context.catalog.resolve_table(name, context.default_namespace, owner, view.link)
        if table.name != name or not (
            rows := row_sources.list_dictionary_rows(view.name, table, context.catalog)
        ):
            raise UnsupportedQueryError
        names = list(dict.fromkeys(("DATA_TYPE", "OWNER", *rows[0])))
        return _build_relation(context.resolve_table(view), names, rows)

    def _find_required_literal(
        self, source: _EvaluatedSource, column: str, tests: Sequence[tree.PlsqlExpression], row: _EvaluatedRow
    ) -> str:
        """Return the literal that one of `tests` equates with `column` of `source`, or ""."""
        for subject, other in _iter_equalities(tests):
            is_converted = subject.text.upper().startswith(("UPPER(", "LOWER("))
            node = query_syntax.parse_scalar(subject.text[5:]) if is_converted else subject
            # The two constraint views are joined, so a filter on either names the table of both.
            is_column = (
                isinstance(node, tree.ReferenceNode)
                and node.name[-1] == column
                and (node.name[:-1] in ((), (source.alias,)) or source.is_key_view)
            )
            if is_column and (literal := _get_literal(self._evaluate_scalar(other, row.columns))):
                return literal.upper() if is_converted else literal
        return ""

    def _filter_row(
        self, row: _EvaluatedRow, tests: Sequence[tree.PlsqlExpression], *, is_dictionary: bool = False
    ) -> _EvaluatedRow | None:
        def get_templates(node: tree.PlsqlExpression) -> Templates:
            return self._evaluate_scalar(node, row.columns).effective_templates

        undecided = []
        for test in tests:
            outcome = constant_conditions.evaluate_condition(
                test, get_templates, partial(self._list_values, row.columns)
            )
            if outcome is False:
                return None
            # A test on a column's type or size, or one that excludes key columns, leaves most columns in.
            text = test.text.upper()
            if outcome is None and not (is_dictionary and ("SELECT" not in text or "NOT " in text)):
                undecided.append(test)
        choices: set[tuple[Hashable, Hashable]] = set()
        for subject, other in _iter_equalities(undecided):
            literal = _get_literal(self._evaluate_scalar(subject, row.columns))
            if literal and (inputs := self._evaluate_scalar(other, row.columns).value.sources):
                choices.add((RowKey(inputs), literal))
        return _EvaluatedRow(row.columns, row.is_certain and not undecided, row.choices | choices)

    def _list_values(self, columns: Columns, subquery: tree.Sql) -> list[str | None] | None:
        """Return the first column of `subquery`, or None if its rows are not certain."""
        try:
            rows = self.evaluate_text(subquery.text, columns).rows
        except UnsupportedQueryError:
            return None
        return [_get_literal(cells[0]) for cells, _, _ in rows] if all(row[1] for row in rows) else None

    def _evaluate_scalar(self, node: tree.PlsqlExpression, columns: Columns) -> AbstractValue:
        def resolve_column(node: tree.PlsqlExpression) -> AbstractValue | None:
            if isinstance(node, tree.Sql):
                values = self._list_values(columns, node)
                return _build_cell(_UNKNOWN.value, values[0]) if values and len(values) == 1 else _UNKNOWN
            return (
                columns.get(node.name) if isinstance(node, tree.ReferenceNode) and not node.suffixes else None
            )

        outer, self.frame.resolve_column = self.frame.resolve_column, resolve_column
        try:
            return self.evaluate(self.frame, node)
        finally:
            self.frame.resolve_column = outer

    def _sort_rows(self, rows: Sequence[_EvaluatedRow], order: Sequence[SortKey]) -> list[_EvaluatedRow]:
        def get_sort_key(node: tree.PlsqlExpression, row: _EvaluatedRow) -> tuple[bool, str]:
            literal = _get_literal(self._evaluate_scalar(node, row.columns)) or ""
            return not literal, literal.zfill(40) if literal.isdecimal() else literal

        result = list(rows)
        for key in reversed(order):
            result.sort(key=partial(get_sort_key, key.expression), reverse=key.is_descending)
        return result

    def _group_rows(
        self, rows: Sequence[_EvaluatedRow], keys: syntax.ExprList | None, outer: Columns
    ) -> list[tuple[_EvaluatedRow, Sequence[_EvaluatedRow]]]:
        """Return a representative and the rows of each group."""
        if keys is None:
            return [(_EvaluatedRow(outer), rows)]
        nodes = [query_syntax.parse_scalar(expr.text) for expr in keys.exprs]
        groups: dict[tuple[str | None, ...], list[_EvaluatedRow]] = {}
        for row in rows:
            key = tuple(_get_literal(self._evaluate_scalar(node, row.columns)) for node in nodes)
            groups.setdefault(key, []).append(row)
        if any(None in key for key in groups):
            raise UnsupportedQueryError
        return [(group[0], group) for group in groups.values()]

    def _project_row(
        self, item: query_syntax.Projection, row: _EvaluatedRow, group: Sequence[_EvaluatedRow]
    ) -> AbstractValue:
        aggregates: Columns = {
            (name,): self._evaluate_aggregate(node, group) for name, node in item.aggregates.items()
        }
        return self._evaluate_scalar(
            item.expression, {**row.columns, **aggregates} if aggregates else row.columns
        )

    def _evaluate_aggregate(self, aggregate: Aggregate, group: Sequence[_EvaluatedRow]) -> AbstractValue:
        cells = [
            self._evaluate_scalar(aggregate.argument, row.columns)
            for row in self._sort_rows(group, aggregate.order)
        ]
        value = data.merge_values([_UNKNOWN.value, *(cell.value for cell in cells)])
        texts = [cell.effective_templates for cell in cells if _get_literal(cell) != ""]
        is_list = aggregate.function not in ("MIN", "MAX", "ANY_VALUE")
        if aggregate.is_distinct or not is_list:
            texts = list(dict.fromkeys(texts))
        if not (texts and all(row.is_certain for row in group) and all(len(text) == 1 for text in texts)):
            return AbstractValue(value)
        separator = self._evaluate_scalar(aggregate.separator, group[0].columns).effective_templates
        fragments = [fragment for text in texts for fragment in (separator, text)][1:]
        return AbstractValue(
            value, templates=templates.concatenate_templates(fragments) if is_list or len(texts) == 1 else ()
        )


def _flatten_joins(chain: syntax.JoinChain, tests: list[tree.PlsqlExpression]) -> list[_EvaluatedSource]:
    """Return the sources of `chain`, and append the conditions of its inner joins to `tests`."""
    if not isinstance(chain.first, syntax.NamedTable | syntax.InlineView):
        raise UnsupportedQueryError
    sources = [_EvaluatedSource(chain.first)]
    for step in chain.steps:
        if (
            not isinstance(step, syntax.JoinClause)
            or step.natural
            or step.side not in ("", "LEFT")
            or step.right.steps
        ):
            raise UnsupportedQueryError
        (source,) = _flatten_joins(step.right, tests)
        texts = [f"{sources[-1].alias}.{name} = {source.alias}.{name}" for name in step.using]
        on = [
            test
            for text in ([step.on.text] if step.on else texts)
            for test in query_syntax.parse_conjuncts(text)
        ]
        if not step.side:
            tests += on
        sources.append(source._replace(outer_join_tests=on if step.side else None))
    return sources


def _iter_equalities(
    tests: Sequence[tree.PlsqlExpression],
) -> Iterator[tuple[tree.PlsqlExpression, tree.PlsqlExpression]]:
    """Yield the sides of each equality, in both orders."""
    for test in tests:
        if isinstance(test, tree.OperatorExpression) and test.operators == {"="} and len(test.operands) == 2:
            yield test.operands[0], test.operands[1]
            yield test.operands[1], test.operands[0]


def _build_relation(
    table: TableRef, names: Sequence[str], rows: Sequence[row_sources.Cells]
) -> _EvaluatedRelation:
    fields = {name: read_field(FieldRef(table, name), name) for name in names}
    return _EvaluatedRelation(
        names,
        [
            ([_build_cell(field, row.get(name)) for name, field in fields.items()], bool(row), frozenset())
            for row in rows
        ],
    )


def _restrict_to_listed_names(
    relation: _EvaluatedRelation, tests: Sequence[tree.PlsqlExpression]
) -> _EvaluatedRelation:
    """Give a table with unknown rows, such as USER_TABLES, a possible row for each name of an IN list."""
    matches = (_NAME_LIST.fullmatch(test.text.rpartition(".")[2]) for test in tests)
    if not (match := next(filter(None, matches), None)) or relation.names:
        return relation
    names = dict.fromkeys(re.findall(r"[\w$#]+", match[2]))
    rows = [([_build_cell(_UNKNOWN.value, name)], False, BranchChoices()) for name in names]
    return _EvaluatedRelation([match[1].upper()], rows)


def _build_cell(value: ColumnLineage, literal: str | None) -> AbstractValue:
    return AbstractValue(value, templates=() if literal is None else templates.build_literal(literal))


def _apply_set_operator(
    operator: str, left: _EvaluatedRelation, right: _EvaluatedRelation, *, keeps_duplicates: bool
) -> _EvaluatedRelation:
    if operator.startswith("UNION"):
        union = left._replace(rows=[*left.rows, *right.rows])
        return union if keeps_duplicates else _remove_duplicates(union)
    keys = {tuple(map(_get_literal, cells)) for cells, _, _ in right.rows}
    if not all(
        is_certain and None not in map(_get_literal, cells)
        for cells, is_certain, _ in (*left.rows, *right.rows)
    ):
        raise UnsupportedQueryError
    return left._replace(
        rows=[
            row
            for row in left.rows
            if (tuple(map(_get_literal, row[0])) in keys) == (operator == "INTERSECT")
        ]
    )


def _remove_duplicates(relation: _EvaluatedRelation) -> _EvaluatedRelation:
    distinct = {(tuple(cell.effective_templates for cell in row[0]), row[1:]): row for row in relation.rows}
    return relation._replace(rows=list(distinct.values()))


def _get_templates(cell: AbstractValue) -> Templates:
    """Return no templates for a cell without literal text, so that its column's lineage describes it."""
    return cell.effective_templates if templates.has_literal_text(cell.effective_templates) else ()


def _get_literal(cell: AbstractValue) -> str | None:
    return templates.get_single_literal(cell.effective_templates)
