"""Computes the requirement of each query block from its joins and conditions."""

import re
from collections.abc import Iterable, Sequence

from lineage.requirements import (
    UNCONDITIONAL,
    Requirement,
    require_all_inputs,
    require_any,
    require_join,
    require_not_null,
    require_table,
)
from lineage.sql.context import Name, Query
from lineage.sql.predicates import PredicateAnalyzer
from lineage.sql.syntax import (
    Compound,
    Expr,
    JoinChain,
    JoinClause,
    QueryNode,
    Select,
    SelectItem,
    SqlInvocation,
    Subquery,
)
from lineage.sql.tokens import tokenize
from lineage.sql.tracing.empty_results import is_empty_query
from lineage.sql.tracing.scope import FromItem, RowSource, TableItem

_NULL_IF_EMPTY = re.compile(r"(?:MAX|MIN|SUM|AVG)\s*\(", re.IGNORECASE)
_HAVING_ROWS = re.compile(
    r"COUNT\s*\([^()]*\)\s*(?:>\s*\d+|>?=\s*[1-9]\d*)|(?:MAX|MIN|SUM|AVG)\s*\([^()]*\)\s*[<>=]+\s*[\w.']+",
    re.IGNORECASE,
)
_OUTER_JOIN_MARKER = re.compile(r"\(\s*\+\s*\)")


class RequirementRecorder:
    """The state of one statement. Syntax nodes are keyed by identity."""

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
        self.sources: dict[int, FromItem] = {}
        self._input_requirements: dict[int, Requirement] = {}  # of each SELECT, before it aggregates
        self._subqueries: dict[str, tuple[Requirement, Requirement]] = {}  # for a row, and for a value

    def add_source(self, node: object, source: FromItem) -> FromItem:
        self.sources[id(node)] = source
        return source

    def add_subquery(self, subquery: Subquery, rows: Query) -> None:
        node, row_requirement = subquery.query, rows.get_requirement()
        value_requirement = row_requirement
        item = node.items[0] if isinstance(node, Select) else None
        if (
            isinstance(item, SelectItem)
            and _NULL_IF_EMPTY.match(item.expr.text)
            and "||" not in item.expr.text
        ):
            value_requirement = self._input_requirements[id(node)]
        self._subqueries[subquery.text] = row_requirement, value_requirement

    def get_subquery_requirement(self, text: str, is_scalar: bool) -> Requirement:
        return self._subqueries[text][is_scalar] if text in self._subqueries else UNCONDITIONAL

    def compute_select(self, select: Select) -> Requirement:
        requirement = self.compute_rows(select.sources, (*select.where, *select.filters))
        self._input_requirements[id(select)] = requirement
        exprs = (item.expr for item in select.items if isinstance(item, SelectItem))
        is_total = not select.group and any(map(_has_aggregate, (*exprs, *select.having)))
        if is_total and not any(_HAVING_ROWS.fullmatch(expr.text) for expr in select.having):
            requirement = UNCONDITIONAL  # an aggregate of no rows is one row
        return require_all_inputs((requirement, self.compute_rows((), select.having)))

    def compute_rows(self, chains: Sequence[JoinChain], conjuncts: Sequence[Expr]) -> Requirement:
        """Return the requirement of the FROM entries `chains`, filtered by `conjuncts`."""
        return (
            _FromClause(self).compute_requirement(chains, conjuncts) if chains or conjuncts else UNCONDITIONAL
        )


def compute_compound(compound: Compound, arms: Sequence[Query]) -> Requirement:
    """Set operators have equal precedence, and apply from left to right."""
    branches: list[Requirement] = []
    for (operator, node), rows in zip(compound.arms, arms, strict=True):
        if operator == "INTERSECT":
            branches = [require_all_inputs((require_any(branches), rows.get_requirement()))]
        elif operator == "UNION" and not _is_empty_arm(node):
            branches.append(rows.get_requirement())
    return require_any(branches)


def _is_empty_arm(node: QueryNode) -> bool:
    return isinstance(node, Select) and is_empty_query(node)


def _has_aggregate(expr: Expr) -> bool:
    return expr.aggregates or any(
        _has_aggregate(argument)
        for part in expr.parts
        if isinstance(part, SqlInvocation)
        for _, argument in part.arguments
    )


class _FromClause:
    def __init__(self, recorder: RequirementRecorder) -> None:
        self._recorder = recorder
        # What each source requires to contribute a row, as opposed to the NULLs of an outer join.
        self._matched: dict[FromItem, Requirement] = {}
        self._has_optional_rows = False  # until then, no column in a condition adds to the requirement

    def compute_requirement(self, chains: Sequence[JoinChain], conjuncts: Sequence[Expr]) -> Requirement:
        requirements = [self._compute_chain(chain) for chain in chains]
        if outer_joins := [expr for expr in conjuncts if _OUTER_JOIN_MARKER.search(expr.text)]:
            optional = self._apply_join_markers(outer_joins)
            requirements = [
                requirement
                for chain, requirement in zip(chains, requirements, strict=True)
                if self._recorder.sources.get(id(chain.first)) not in optional
            ]
            conjuncts = [expr for expr in conjuncts if not _OUTER_JOIN_MARKER.search(expr.text)]
        return require_all_inputs((*requirements, self._compute_conditions(conjuncts)))

    def _compute_chain(self, chain: JoinChain) -> Requirement:
        start = len(self._matched)
        if isinstance(chain.first, JoinChain):
            requirement = self._compute_chain(chain.first)
        else:
            requirement = self._add_source(self._recorder.sources[id(chain.first)])
        for step in chain.steps:
            if isinstance(step, JoinClause):
                middle, right = len(self._matched), self._compute_chain(step.right)
                self._has_optional_rows |= bool(step.side)
                condition = self._compute_conditions((step.on,) if step.on else ())
                if step.side in ("LEFT", "RIGHT"):
                    sources = list(self._matched)
                    optional = sources[middle:] if step.side == "LEFT" else sources[start:middle]
                    self._restrict_sources(optional, condition)
                requirement = require_join(requirement, right, step.side)
                requirement = requirement if step.side else require_all_inputs((requirement, condition))
        return requirement

    def _add_source(self, source: FromItem) -> Requirement:
        if isinstance(source, TableItem):
            requirement = require_table(source.table)
        else:
            requirement = source.expand_star().get_requirement()
            self._has_optional_rows = True  # it may contain an outer join or an aggregate
        self._matched[source] = requirement
        return requirement

    def _apply_join_markers(self, conjuncts: Sequence[Expr]) -> set[FromItem]:
        """Return the sources that `(+)` makes optional in `conjuncts`."""
        self._has_optional_rows = True
        marked: list[tuple[Expr, list[FromItem]]] = []
        for expr in conjuncts:
            tokens = tokenize(expr.text, self._recorder.dialect)
            spans = (tokens.parse_dotted_name(i) for i in range(len(tokens)) if tokens.get_word(i - 1) != ".")
            names = [name for name, end in spans if name and tokens.get_word(end) == "(+)"]
            marked.append((expr, [source for name in names for source in self._find_owners(name)]))
        for expr, sources in (*marked, *reversed(marked)):  # a chain of joins may be written in either order
            self._restrict_sources(
                sources if len(set(sources)) == 1 else (), self._compute_conditions((expr,))
            )
        return {source for _, sources in marked for source in sources}

    def _restrict_sources(self, sources: Iterable[FromItem], condition: Requirement) -> None:
        for source in sources:
            self._matched[source] = require_all_inputs((self._matched[source], condition))

    def _compute_conditions(self, conjuncts: Iterable[Expr]) -> Requirement:
        recorder = self._recorder
        return require_all_inputs(
            PredicateAnalyzer(
                tokenize(expr.text, recorder.dialect), self._resolve_name, recorder.get_subquery_requirement
            ).compute_requirement()
            for expr in conjuncts
            if expr.parts or (self._has_optional_rows and expr.names)
        )

    def _resolve_name(self, name: Name) -> Requirement:
        owners = self._find_owners(name)
        if len(owners) != 1 or (len(name) == 1 and name[0] not in owners[0].names):
            return UNCONDITIONAL
        value = owners[0].names.get(name[-1]) if isinstance(owners[0], RowSource) else None
        return require_all_inputs((self._matched[owners[0]], require_not_null(value)))

    def _find_owners(self, name: Name) -> list[FromItem]:
        """Return the sources that may have the column `name`."""
        if len(name) > 1:
            return [source for source in self._matched if source.alias == name[-2]]
        return [source for source in self._matched if name[0] in source.names] or [
            source for source in self._matched if source.has_unknown_columns
        ]
