"""Traces the columns of PIVOT, UNPIVOT, MATCH_RECOGNIZE and MODEL."""

from msgspec.structs import replace

from lineage.column_lineage import ColumnLineage, derive_value, merge_alternatives
from lineage.sql.context import Query
from lineage.sql.syntax import MatchRecognize, ModelClause, Pivot, Reshaping, SelectItem, Unpivot
from lineage.sql.tracing.expressions import ExpressionTracer
from lineage.sql.tracing.scope import Columns, RowSource, SqlScope, concatenate_columns, drop_columns


class ReshapingTracer(ExpressionTracer):
    def trace_reshaping(self, step: Reshaping, scope: SqlScope) -> Query:
        if isinstance(step, Pivot):
            return self._trace_pivot(step, scope)
        if isinstance(step, Unpivot):
            return self._trace_unpivot(step, scope)
        return self._trace_match_recognize(step, scope)

    def trace_columns(self, items: list[SelectItem], scope: SqlScope) -> Columns:
        return [(item.name, self.trace_value(item.expr, scope)) for item in items]

    def _trace_pivot(self, pivot: Pivot, scope: SqlScope) -> Query:
        exprs = [pivot.keys, *(item.expr for item in pivot.aggregates)]
        retained = drop_columns(scope.expand_star(), {name[-1] for expr in exprs for _, name in expr.names})
        self.block.add_condition(
            "group", derive_value(", ".join(dict(retained.columns)), dict(retained.columns))
        )
        keys = self.trace_inputs(pivot.keys, scope)
        inputs = [self.trace_inputs(item.expr, scope) | keys for item in pivot.aggregates]
        columns = [
            (
                f"{column_name}_{item.name}" if item.name else column_name,
                derive_value(
                    f"{item.expr.text} FOR {pivot.keys.text} IN ({text})", actual, is_aggregate=True
                ),
            )
            for column_name, text in pivot.pivot_columns
            for item, actual in zip(pivot.aggregates, inputs, strict=True)
        ]
        # An unknown name may be a generated column's, so it is not attributed to the pivoted table.
        return concatenate_columns([retained, Query(tuple(columns), expanded_tables=(None,))])

    def _trace_unpivot(self, unpivot: Unpivot, scope: SqlScope) -> Query:
        used = {name[-1] for group in unpivot.groups for expr in group for _, name in expr.names}
        columns = [(label, ColumnLineage(label)) for label in unpivot.labels]
        for position, name in enumerate(unpivot.values):
            columns.append(
                (
                    name,
                    merge_alternatives(self.trace_value(group[position], scope) for group in unpivot.groups),
                )
            )
        return concatenate_columns([drop_columns(scope.expand_star(), used), Query(tuple(columns))])

    def _trace_match_recognize(self, match: MatchRecognize, scope: SqlScope) -> Query:
        rows = RowSource("", scope.expand_star())
        scope.by_alias |= dict.fromkeys(match.variables, rows)
        self.trace_conditions([item.expr for item in match.partition], scope, "group")
        self.trace_conditions([item.expr for item in match.order], scope, "sort")
        self.trace_conditions(match.definitions, scope, "filter")
        keys = match.partition + match.order if match.all_rows else match.partition
        result = Query(tuple(self.trace_columns(keys + match.measures, scope)))
        if not match.all_rows:
            return result
        return concatenate_columns([result, drop_columns(rows.rows, {item.name for item in keys})])

    def build_model_scope(self, model: ModelClause, scope: SqlScope) -> SqlScope:
        """The scope of the select list of a query with a MODEL clause."""
        references = []
        for name, query, items in model.references:
            rows, inner = self.trace_query(query, SqlScope(scope.parent)), SqlScope(scope.parent)
            self.block.include_rows(rows)
            inner.add_source(RowSource(name, rows))
            references.append(RowSource(name, Query(tuple(self.trace_columns(items, inner)))))
        actual = dict(self.trace_columns(model.columns, scope))
        current = actual
        for _ in range(len(model.rules) + 1):  # a rule may use what a later one sets
            cells = SqlScope(scope.parent)
            for source in (RowSource("", Query(tuple(current.items()))), *references):
                cells.add_source(source)
            rule_results = dict(actual)
            for rule in model.rules:
                earlier = [rule_results[rule.name]] if rule.name in rule_results else []
                rule_results[rule.name] = merge_alternatives([*earlier, self.trace_value(rule.expr, cells)])
            updated_columns = propagate_sources(list(actual.items()), list(rule_results.items()))
            if dict(updated_columns) == current:
                break
            current = dict(updated_columns)
        result = SqlScope(scope.parent)
        result.add_source(RowSource("", Query(tuple(rule_results.items()))))
        return result


def propagate_sources(first: Columns, latest: Columns) -> Columns:
    """Return the `first` columns with the sources of `latest`, for the next fixpoint round."""
    return [
        (
            name,
            replace(
                value,
                sources=latest_value.sources,
                tables=latest_value.tables,
                assumed=latest_value.assumed,
                kind=latest_value.kind,
            ),
        )
        for (name, value), (_, latest_value) in zip(first, latest, strict=False)
    ]
