"""Binds the joins of one SELECT. Oracle's (+) becomes LEFT JOIN."""

from typing import Any, Literal, NamedTuple

from msgspec.structs import replace
from sqlglot import exp

from lineage.sql.limits import SqlAnalysisError
from lineage.sql.rows.expressions import (
    Scope,
    bind_condition,
    combine_values,
    get_first_reason,
    read_column,
    resolve_column,
)
from lineage.sql.rows.parsing import Node, split_conjuncts
from lineage.sql.rows.relations import BlockSource, Value


class JoinEntry(NamedTuple):
    table: Node
    kind: Literal["", "COMMA", "LEFT", "RIGHT", "FULL"] = ""
    conditions: tuple[Node, ...] = ()
    using: tuple[str, ...] = ()
    is_natural: bool = False


def flatten_joins(select: Node) -> list[JoinEntry]:
    first = select.args.get("from_")
    return _flatten_chain(first.this, select.args.get("joins") or []) if first else []


def _flatten_chain(first: Node, joins: list[Node]) -> list[JoinEntry]:
    entries = _flatten_operand(first)
    for join in joins:
        *nested, last = _flatten_operand(join.this)
        using = tuple(name.name for name in join.args.get("using") or ())
        conditions, is_natural = tuple(split_conjuncts(join.args.get("on"))), join.method == "NATURAL"
        is_outer_apply = isinstance(join.this, exp.Lateral) and join.this.args.get("cross_apply") is False
        kind: Any = (  # sqlglot gives the side as text
            "LEFT"
            if is_outer_apply
            else join.side or ("" if conditions or using or is_natural or join.kind else "COMMA")
        )
        if not nested:
            entries.append(JoinEntry(last.table, kind, conditions, using, is_natural))
        elif (
            join.side
            or using
            or is_natural
            or any(entry.kind in ("RIGHT", "FULL") or entry.using for entry in (*nested, last))
        ):
            raise SqlAnalysisError("a nested outer join")
        else:  # the condition follows the whole operand
            entries += [*nested, last, JoinEntry(exp.table_("DUAL"), "", conditions)]
    return entries


def _flatten_operand(node: Node) -> list[JoinEntry]:
    inner = node
    while isinstance(inner, exp.Subquery) and not (
        inner.alias or inner.args.get("joins") or inner.args.get("pivots")
    ):
        inner = inner.this
    if isinstance(inner, exp.Select | exp.SetOperation):
        return [JoinEntry(node)]
    if joins := inner.args.get("joins"):
        if (
            isinstance(inner, exp.Subquery)
            and not inner.alias
            and not isinstance(inner.this, exp.Select | exp.SetOperation)
        ):
            return _flatten_chain(inner.this, joins)
        return [JoinEntry(inner), *_flatten_chain(exp.table_("DUAL"), joins)[1:]]
    return [JoinEntry(inner)]


def bind_joins(entries: list[JoinEntry], conjuncts: list[Node], scope: Scope) -> None:
    """Set the conditions of the scope's block and of its sources. `conjuncts` are those of WHERE."""
    block = scope.block
    entries_by_source = dict(zip(block.sources, entries, strict=True))
    conjuncts = _move_marked_conditions(entries_by_source, conjuncts, scope)
    if scope.variables:
        block.sources.insert(0, scope.variables)
        entries_by_source[scope.variables] = JoinEntry(None)
    for index, source in enumerate(block.sources):
        entry, earlier = entries_by_source[source], block.sources[:index]
        source.conditions = [bind_condition(condition, scope) for condition in entry.conditions]
        operands = _find_joined_columns(entry, source, earlier, scope)
        source.conditions += [_build_equality(*pair) for pair in operands.values()]
        reason = get_first_reason(source.conditions)
        if entry.is_natural and any(item.relation.has_unknown_columns for item in (*earlier, source)):
            reason = "a natural join of undefined tables"
            source.conditions.append(Value(unknown_reason=reason))
        if source.join in ("LEFT", "FULL"):
            _mark_sources_optional([source], reason or source.relation.uncertainty)
        if source.join in ("RIGHT", "FULL"):
            _mark_sources_optional(
                earlier, reason or next(filter(None, (item.relation.uncertainty for item in earlier)), "")
            )
        for name, (left, right) in operands.items():
            scope.joined_columns[name] = _merge_joined_column(left, right, source)
    for conjunct in conjuncts:
        _mark_anti_join(conjunct, scope)
        block.conditions.append(bind_condition(conjunct, scope))


def _mark_sources_optional(sources: list[BlockSource], null_fill_reason: str) -> None:
    for source in sources:
        source.is_optional, source.null_fill_reason = True, source.null_fill_reason or null_fill_reason


def _mark_anti_join(conjunct: Node, scope: Scope) -> None:
    if (
        isinstance(conjunct, exp.Is)
        and isinstance(conjunct.this, exp.Column)
        and not conjunct.args.get("negate")
    ):
        column = resolve_column(conjunct.this, scope).column
        for source in scope.block.sources:
            joined = [value.column for condition in source.conditions for value in condition.equality or ()]
            if column and column[0] == source.alias and source.join == "LEFT":
                source.is_excluding |= (
                    column in joined or not source.relation.columns_by_name[column[1]].is_nullable
                )


def _find_joined_columns(
    entry: JoinEntry, source: BlockSource, earlier: list[BlockSource], scope: Scope
) -> dict[str, tuple[Value, Value]]:
    def read_source_column(sources: list[BlockSource], name: str) -> Value:
        owners = [item for item in sources if name in item.relation.columns_by_name]
        return (
            read_column(owners[0], name)
            if len(owners) == 1
            else Value(unknown_reason=f"the join column {name}")
        )

    names = entry.using
    if entry.is_natural:
        names = tuple(
            c.name
            for item in earlier
            for c in item.relation.columns
            if c.name in source.relation.columns_by_name
        )
    return {
        name: (
            scope.joined_columns.get(name) or read_source_column(earlier, name),
            read_source_column([source], name),
        )
        for name in names
    }


def _build_equality(left: Value, right: Value) -> Value:
    sql = left.sql and right.sql and f"{left.sql} = {right.sql}"
    return replace(
        combine_values((left, right), sql, get_first_reason((left, right))), equality=(left, right)
    )


def _merge_joined_column(left: Value, right: Value, source: BlockSource) -> Value:
    if source.join != "FULL":
        return right if source.join == "RIGHT" else left
    reason = get_first_reason((left, right)) or source.null_fill_reason or get_first_reason(source.conditions)
    return combine_values(
        (left, right), "" if reason else f"COALESCE({left.sql}, {right.sql})", reason, left.type
    )


def _move_marked_conditions(
    entries: dict[BlockSource, JoinEntry], conjuncts: list[Node], scope: Scope
) -> list[Node]:
    """Make each conjunct with (+) an ON condition, reorder the sources, and return the other conjuncts."""
    block, remaining = scope.block, []
    sources = {source.alias: source for source in block.sources}
    dependencies: dict[BlockSource, set[BlockSource]] = {}
    for conjunct in conjuncts:
        columns = [
            node
            for node in conjunct.walk(prune=lambda node: isinstance(node, exp.Query))
            if isinstance(node, exp.Column)
        ]
        if not any(column.args.get("join_mark") for column in columns):
            remaining.append(conjunct)
            continue
        owners = [
            (
                column.args.get("join_mark"),
                {sources[alias] for alias, _ in resolve_column(column, scope).references if alias in sources},
            )
            for column in columns
        ]
        marked = {source for is_marked, group in owners if is_marked for source in group}
        if len(marked) != 1:
            raise SqlAnalysisError("an outer join whose table is ambiguous")
        (source,) = marked
        dependencies.setdefault(source, set()).update(*(group - marked for _, group in owners))
        entries[source] = entries[source]._replace(conditions=(*entries[source].conditions, conjunct))
    for source in [source for source, others in dependencies.items() if not others]:
        remaining += entries[source].conditions  # Oracle ignores (+) if the table is joined without it
        entries[source] = entries[source]._replace(conditions=())
        del dependencies[source]
    ordered = [source for source in block.sources if source not in dependencies]
    while dependencies:
        ready = [source for source, others in dependencies.items() if others <= set(ordered)]
        if not ready:
            raise SqlAnalysisError("a cycle of outer joins")
        for source in ready:
            source.join = "LEFT"
            ordered.append(source)
            del dependencies[source]
    block.sources = ordered
    return remaining
