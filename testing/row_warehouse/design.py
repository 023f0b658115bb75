"""The loads as tool-independent data. Every table and query has the columns of `COLUMN_TYPES`.

Expressions are Oracle SQL over `alias.COLUMN`, and may hold `VARIABLE` or be `SEQUENCE`.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

COLUMN_TYPES = {"K": "NUMBER(10)", "A": "NUMBER(10)", "B": "NUMBER(10)", "S": "VARCHAR2(400)"}
VARIABLE, VARIABLE_VALUE = "P_LIMIT", "2"  # known only at run time
SEQUENCE = "SEQ_ID.NEXTVAL"
_MAX_ROW_COUNT = 20_000  # of a load, whose rows each carry the tags of their sources
FEATURES = frozenset(
    (
        *("outer_join", "full_join", "semi_join", "anti_join", "lookup", "aggregate", "distinct", "analytic"),
        *("union", "set_operator", "nesting", "variable", "sequence", "update", "truncate"),
    )
)
STYLES = (
    "view",
    "materialized view",
    "insert",
    "replace",
    "create",
    "multitable",
    "merge",
    "cursor",
    "fetch",
    "bulk",
    "call",
)
# A cursor loop, in which another routine looks up column B in a table that the cursor reads too.
ROUTINE_STYLES = ("out parameter", "package variable", "shared state", "function", "cursor function")


@dataclass(frozen=True)
class Input:
    source: str | QueryDesign | SetOperationDesign  # a string is a table's name
    alias: str
    join: str = ""  # INNER, LEFT, RIGHT or FULL; empty for the first input
    condition: str = ""


@dataclass(frozen=True)
class SubqueryDesign:
    """A subquery on `table`, whose alias is X."""

    table: str
    kind: str  # EXISTS, NOT EXISTS or IN; or LOOKUP, which gives column B the maximum of X.B
    operand: str  # compared with X.K
    filter: str


@dataclass(frozen=True)
class QueryDesign:
    inputs: tuple[Input, ...]
    outputs: dict[str, str]
    filter: str = ""
    subquery: SubqueryDesign | None = None
    group_by: tuple[str, ...] | None = None
    having: str = ""
    window: str = ""  # of the analytic function in column B
    is_distinct: bool = False


@dataclass(frozen=True)
class SetOperationDesign:
    operator: str  # UNION ALL, UNION, INTERSECT or MINUS
    left: QueryDesign
    right: QueryDesign


@dataclass(frozen=True)
class LoadDesign:
    target: str
    style: str  # one of STYLES or ROUTINE_STYLES. A "merge" is on K, which its query makes unique.
    query: QueryDesign | SetOperationDesign
    update: SubqueryDesign | None = None  # then, in the rows where A > 0, B is set to this lookup


@dataclass
class WarehouseDesign:
    rows: dict[str, list[tuple[object, ...]]] = field(default_factory=dict)  # of the source tables
    keyed_tables: set[str] = field(default_factory=set)  # K is their primary key
    loads: list[LoadDesign] = field(default_factory=list)
    truncated_tables: list[str] = field(default_factory=list)  # after all loads
    updated_tables: list[str] = field(default_factory=list)  # after all loads, B = B + 1

    @property
    def table_names(self) -> list[str]:
        return list(dict.fromkeys([*self.rows, *(load.target for load in self.loads)]))


def generate_design(
    seed: int, load_count: int = 4, features: frozenset[str] = FEATURES, styles: Sequence[str] = STYLES
) -> WarehouseDesign:
    return _Generator(random.Random(seed), features).generate_design(load_count, styles)


def list_read_tables(source: str | QueryDesign | SetOperationDesign) -> list[str]:
    if isinstance(source, str):
        return [source]
    if isinstance(source, SetOperationDesign):
        return list_read_tables(source.left) + list_read_tables(source.right)
    names = [name for item in source.inputs for name in list_read_tables(item.source)]
    return names + ([source.subquery.table] if source.subquery else [])


class _Generator:
    def __init__(self, generator: random.Random, features: frozenset[str]) -> None:
        self.random, self.features, self.design = generator, features, WarehouseDesign()

    def draw_feature(self, feature: str, probability: float) -> bool:
        return self.random.random() < probability and feature in self.features

    def generate_design(self, load_count: int, styles: Sequence[str]) -> WarehouseDesign:
        design = self.design
        for index in range(3):
            self.add_source_table(f"SRC{index}", is_keyed=index == 0)
        for index in range(load_count):
            self.add_load(f"T{index}", self.random.choice(styles))
        views = [load for load in design.loads if load.style == "view"]
        excluded = {name for load in views for name in (load.target, *list_read_tables(load.query))}
        for name in sorted({load.target for load in design.loads} - excluded - {design.loads[-1].target}):
            if self.draw_feature("truncate", 0.15):
                design.truncated_tables.append(name)
            elif self.draw_feature("update", 0.1):
                design.updated_tables.append(name)
        return design

    def add_source_table(self, name: str, *, is_keyed: bool) -> None:
        choose = self.random.choice
        numbers, texts = (None, 0, 1, 1, 2, 2, 3), (None, "a", "a", "B", "b")
        keys = range(5) if is_keyed else [choose(numbers) for _ in range(self.random.randint(4, 7))]
        rows: list[tuple[object, ...]] = [
            (key, choose(numbers), choose(numbers), choose(texts)) for key in keys
        ]
        self.design.rows[name] = rows if is_keyed else [*rows, choose(rows)]
        if is_keyed:
            self.design.keyed_tables.add(name)

    def add_load(self, target: str, style: str) -> None:
        may_vary = style in ("insert", "replace", "cursor", "fetch", "bulk", "call", "multitable")
        query = self.build_source(2, may_vary=may_vary)
        while self.estimate_row_count(query) > _MAX_ROW_COUNT:
            query = self.build_source(2, may_vary=may_vary)
        if style == "merge":
            outputs = {"K": "M.K", "A": "MIN(M.A)", "B": "SUM(M.B)", "S": "MAX(M.S)"}
            query = QueryDesign((Input(query, "M"),), outputs, "M.K IS NOT NULL", group_by=("M.K",))
            self.design.keyed_tables.add(target)
        elif style in ROUTINE_STYLES:
            table, operand = self.random.choice(list_read_tables(query)), f"L.{self.random.choice('KA')}"
            outputs = {"K": "L.K", "A": "NVL(L.A, L.B)", "B": "NULL", "S": "L.S"}
            query = QueryDesign(
                (Input(query, "L"),), outputs, subquery=SubqueryDesign(table, "LOOKUP", operand, "1 = 1")
            )
        elif style == "insert" and self.draw_feature("sequence", 0.4):
            query = QueryDesign((Input(query, "N"),), {"K": SEQUENCE, "A": "N.A", "B": "N.B", "S": "N.S"})
            self.design.keyed_tables.add(target)
        has_update = style in ("insert", "replace") and self.draw_feature("update", 0.2)
        loads = [
            LoadDesign(
                target,
                style,
                query,
                SubqueryDesign(self.choose_table(), "LOOKUP", "K", "1 = 1") if has_update else None,
            )
        ]
        if (
            style == "insert"
            and not has_update
            and target not in self.design.keyed_tables
            and self.draw_feature("union", 0.3)
        ):
            second_query = self.build_query(0, may_vary=True)
            if self.estimate_row_count(second_query) <= _MAX_ROW_COUNT:
                loads.append(LoadDesign(target, style, second_query))
        self.design.loads += loads

    def estimate_row_count(self, source: str | QueryDesign | SetOperationDesign) -> int:
        """A join key has about three values, so joins of joins grow exponentially."""
        if isinstance(source, str):
            queries = (load.query for load in self.design.loads if load.target == source)
            return len(self.design.rows.get(source, ())) + sum(map(self.estimate_row_count, queries))
        if isinstance(source, SetOperationDesign):
            return self.estimate_row_count(source.left) + self.estimate_row_count(source.right)
        first, *others = (self.estimate_row_count(item.source) for item in source.inputs)
        return first * math.prod(row_count // 3 + 1 for row_count in others)

    def choose_table(self) -> str:
        names = self.design.table_names
        return names[-1] if self.random.random() < 0.5 else self.random.choice(names)

    def build_source(self, depth: int, *, may_vary: bool) -> QueryDesign | SetOperationDesign:
        operators = ["UNION ALL"] * self.draw_feature("union", 0.12)
        operators += ["UNION", "INTERSECT", "MINUS"] * self.draw_feature("set_operator", 0.12)
        if not operators:
            return self.build_query(depth, may_vary=may_vary)
        left = self.build_query(0, may_vary=may_vary)
        operator = self.random.choice(operators)
        is_similar = operator in ("INTERSECT", "MINUS")  # else they would share no row
        right = replace(left, filter="R0.A = 1") if is_similar else self.build_query(0, may_vary=may_vary)
        return SetOperationDesign(operator, left, right)

    def build_query(self, depth: int, *, may_vary: bool) -> QueryDesign:
        choose, inputs = self.random.choice, list[Input]()
        for index in range(choose((1, 1, 2, 2, 3))):
            is_nested = depth and self.draw_feature("nesting", 0.2)
            source = self.build_source(depth - 1, may_vary=may_vary) if is_nested else self.choose_table()
            alias, join, condition = f"R{index}", "", ""
            if index:
                join = choose(
                    ["INNER"]
                    + ["LEFT"] * 2 * ("outer_join" in self.features)
                    + [choose(("RIGHT", "FULL"))] * ("full_join" in self.features)
                )
                condition = f"R{self.random.randrange(index)}.{choose('KKA')} = {alias}.K"
                if self.random.random() < 0.25:
                    is_variable = may_vary and self.draw_feature("variable", 0.4)
                    condition += f" AND {alias}.A <= {VARIABLE if is_variable else 2}"
            inputs.append(Input(source, alias, join, condition))
        aliases = [item.alias for item in inputs]

        def choose_column(names: str = "KAB") -> str:
            return f"{choose(aliases)}.{choose(names)}"

        def build_number() -> str:
            first, second = choose_column(), choose_column()
            return choose(
                (
                    first,
                    first,
                    first,
                    f"NVL({first}, 0)",
                    f"MOD({first} + {second}, 4)",
                    f"CASE WHEN {first} > 1 THEN {second} ELSE 1 END",
                    f"DECODE({first}, NULL, 1, 2, 0, {second})",
                )
            )

        limit = VARIABLE if may_vary and self.draw_feature("variable", 0.3) else "2"
        conditions = (
            f"{choose_column()} <= {limit}",
            f"({choose_column()} > 0 OR {choose_column('S')} IS NULL)",
            f"NOT (NVL({choose_column()}, 0) > {limit} AND {choose_column()} = 1)",
        )
        outputs = {
            "K": choose_column("K"),
            "A": build_number(),
            "B": build_number(),
            "S": choose(("{}", "UPPER({})", "NVL({}, 'x')")).format(choose_column("S")),
        }
        query = QueryDesign(tuple(inputs), outputs, choose(conditions) if self.random.random() < 0.4 else "")
        kinds = (
            ["EXISTS", "IN"] * self.draw_feature("semi_join", 0.15)
            + ["NOT EXISTS"] * self.draw_feature("anti_join", 0.1)
            + ["LOOKUP"] * self.draw_feature("lookup", 0.15)
        )
        if kinds:
            query = replace(
                query,
                subquery=SubqueryDesign(
                    self.choose_table(), choose(kinds), choose_column(), f"NVL(X.A, 0) < {limit}"
                ),
            )
        if "LOOKUP" in kinds:
            return query
        if self.draw_feature("aggregate", 0.3):
            keys: tuple[str, ...] = choose(((), ("K",), ("K",), ("S",), ("K", "A")))
            totals = {
                "K": "COUNT(*)",
                "A": f"MAX({outputs['A']})",
                "B": f"SUM({outputs['B']})",
                "S": f"MIN({outputs['S']})",
            }
            hidden = (choose_column(),) * (self.random.random() < 0.2)
            having = f"COUNT(*) <= {limit}" if self.random.random() < 0.25 else ""
            return replace(
                query,
                outputs=totals | {name: outputs[name] for name in keys},
                group_by=(*(outputs[name] for name in keys), *hidden),
                having=having,
            )
        if self.draw_feature("analytic", 0.15):
            order = choose(("", "", f" ORDER BY {choose_column()}"))
            function = "RANK()" if order and self.random.random() < 0.5 else f"SUM({outputs['B']})"
            return replace(
                query, outputs=outputs | {"B": function}, window=f"PARTITION BY {choose_column('KS')}{order}"
            )
        return replace(query, is_distinct=self.draw_feature("distinct", 0.2))
