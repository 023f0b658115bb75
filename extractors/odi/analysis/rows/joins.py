"""Orders the joins of a dataset, which lists its sources and conditions without any nesting."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from extractors.odi.analysis.rows.expressions import RowExpression, UntraceableError, combine_conditions
from extractors.odi.analysis.rows.flows import NO_SOURCE, Flow, QueryBuilder


class DatasetJoin(NamedTuple):
    keys: tuple[str, ...]  # of the sources that it joins
    preserved_keys: tuple[str, ...]
    render_condition: Callable[[Flow], RowExpression]
    order: int | None = None  # of a join in the ordered (ANSI) syntax
    runs_on_source: bool = False

    @property
    def optional_keys(self) -> tuple[str, ...]:
        is_full = len(self.preserved_keys) > 1
        return tuple(
            key for key in self.keys if self.preserved_keys and (is_full or key not in self.preserved_keys)
        )


def join_dataset(builder: QueryBuilder, sources: Mapping[str, Flow], joins: Sequence[DatasetJoin]) -> Flow:
    forest = _JoinForest(builder, sources)
    _apply_stage(forest, [join for join in joins if join.runs_on_source])
    _apply_stage(forest, [join for join in joins if not join.runs_on_source])
    return forest.merge_trees(list(sources)) if sources else NO_SOURCE


def _apply_stage(forest: _JoinForest, joins: Sequence[DatasetJoin]) -> None:
    """Ordered joins apply first. The others behave like conditions with (+) in one WHERE clause."""
    outer_joins = [join for join in joins if join.order is None and join.preserved_keys]
    inner_joins = [join for join in joins if join.order is None and not join.preserved_keys]
    for order in sorted({join.order for join in joins if join.order is not None}):
        forest.apply_joins([join for join in joins if join.order == order])
    optional_keys = {key for join in outer_joins for key in join.optional_keys}
    forest.apply_joins([join for join in inner_joins if optional_keys.isdisjoint(join.keys)] + outer_joins)
    forest.apply_joins([join for join in inner_joins if not optional_keys.isdisjoint(join.keys)])


class _JoinForest:
    """The sources, partitioned into the trees that are joined so far."""

    def __init__(self, builder: QueryBuilder, sources: Mapping[str, Flow]) -> None:
        self._builder, self._flows = builder, dict(sources)  # by the key of each tree's root
        self._roots = {key: key for key in sources}

    def apply_joins(self, joins: Sequence[DatasetJoin]) -> None:
        groups: dict[tuple[str, ...], list[DatasetJoin]] = {}  # one ON clause each
        for join in joins:
            if join.preserved_keys:
                groups.setdefault(tuple(sorted(join.optional_keys)), []).append(join)
            else:
                self._apply_inner_join(join)
        while groups:
            # A source is joined only after those that it depends on.
            ready = (
                keys
                for keys, group in groups.items()
                if not any((key,) in groups for join in group for key in join.preserved_keys)
            )
            if (keys := next(ready, None)) is None:
                raise UntraceableError("its outer joins form a cycle")
            self._apply_outer_joins(keys, groups.pop(keys))

    def merge_trees(self, keys: Sequence[str]) -> Flow:
        """Cross join the trees of `keys`."""
        roots = list(dict.fromkeys(self._roots[key] for key in keys))
        return self._store_tree(roots, self._builder.cross_join_flows([self._flows[root] for root in roots]))

    def _apply_inner_join(self, join: DatasetJoin) -> None:
        roots = sorted(
            {self._roots[key] for key in join.keys}, key=lambda root: (-len(self._flows[root].aliases), root)
        )
        left, right = self._flows[roots[0]], self._flows[roots[-1]]
        if len(roots) == 1:
            self._store_tree(roots, left.add_condition(join.render_condition(left)))
        else:
            self._store_tree(roots, self._builder.join_flows(left, right, "", join.render_condition))

    def _apply_outer_joins(self, optional_keys: tuple[str, ...], joins: list[DatasetJoin]) -> None:
        left_keys = [key for join in joins for key in join.keys if key not in optional_keys[-1:]]
        if not (left_keys and optional_keys) or self._roots[optional_keys[-1]] in map(
            self._roots.get, left_keys
        ):
            raise UntraceableError("it has an outer join between sources that are already joined")
        left, right_root = self.merge_trees(left_keys), self._roots[optional_keys[-1]]

        def render_conditions(flow: Flow) -> RowExpression:
            return combine_conditions([join.render_condition(flow) for join in joins])

        side = "FULL" if len(optional_keys) > 1 else "LEFT"
        flow = self._builder.join_flows(left, self._flows[right_root], side, render_conditions)
        self._store_tree([self._roots[left_keys[0]], right_root], flow)

    def _store_tree(self, roots: Sequence[str], flow: Flow) -> Flow:
        self._roots = {key: roots[0] if root in roots else root for key, root in self._roots.items()}
        self._flows[roots[0]] = flow
        return flow
