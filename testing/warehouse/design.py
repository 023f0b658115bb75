"""A seeded, tool-independent warehouse: tables in layers, and the loads that write them.

Each layer is split into groups, which become packages, ODI models or PowerCenter folders.
A group's loads form one workflow.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

ALIASES = "ABCDEFGH"  # of a load's sources, in their order
_TABLES_PER_GROUP = 25


class WarehouseShape(NamedTuple):
    layer_count: int
    join_counts: tuple[int, ...]  # choices for the number of joins in a load
    hub_join_rate: float  # the fraction of joins to a frequently read table
    second_load_rate: float = 0  # the fraction of tables that a second load appends to
    cycle_rate: float = 0  # the fraction of loads that also read a downstream table
    invalid_field_rate: float = 0  # the fraction of loads that reference an unknown field


SHAPES = {
    "hubs": WarehouseShape(layer_count=6, join_counts=(0, 1, 1, 2), hub_join_rate=0.6),
    "deep": WarehouseShape(
        layer_count=40,
        join_counts=(0, 1, 2, 3, 5),
        hub_join_rate=0.05,
        second_load_rate=0.1,
        cycle_rate=0.01,
        invalid_field_rate=0.02,
    ),
}


class Calculation(NamedTuple):
    sql: str
    powercenter: str


_COPY = Calculation("{0}", "{0}")
_INVALID_CALCULATION = Calculation("{0} || A.NO_SUCH_FIELD", "{0} || NO_SUCH_PORT")
_CALCULATIONS = (
    Calculation("NVL({0}, {1})", "IIF(ISNULL({0}), {1}, {0})"),
    Calculation("UPPER(TRIM({0})) || '{mark}' || {1}", "UPPER(LTRIM(RTRIM({0}))) || '{mark}' || {1}"),
    Calculation("CASE WHEN {1} = '{mark}' THEN {0} END", "IIF({1} = '{mark}', {0})"),
)


class TableSpec(NamedTuple):
    schema: str
    group: str
    name: str
    column_count: int
    is_view: bool = False  # only SQL has views; the other tools load a table instead

    @property
    def id(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def fields(self) -> list[str]:
        return ["ID", *(f"C{number}" for number in range(1, self.column_count))]


class FieldFormula(NamedTuple):
    calculation: Calculation
    inputs: tuple[tuple[str, str], ...]  # each an alias and a field
    marker: str = ""

    @property
    def is_copy(self) -> bool:
        return self.calculation == _COPY

    @property
    def sql(self) -> str:
        return self.calculation.sql.format(*map(".".join, self.inputs), mark=self.marker)

    @property
    def powercenter(self) -> str:
        return self.calculation.powercenter.format(*map("_".join, self.inputs), mark=self.marker)


class LoadSpec(NamedTuple):
    """Joins the ID of each other source to C1 of the first, and keeps rows whose C2 is not null."""

    name: str
    target: TableSpec
    sources: dict[str, TableSpec]  # by alias
    replaces_rows: bool
    has_invalid_field: bool
    seed: int

    def generate_formulas(self) -> dict[str, FieldFormula]:
        """Return the formula of each field; one in four is calculated.

        They are generated on demand, because there are millions.
        """
        random = Random(self.seed)
        marker = format_marker(self.seed, 0)
        candidates = [(alias, field) for alias, source in self.sources.items() for field in source.fields]
        formulas = {"ID": FieldFormula(_COPY, (("A", "ID"),))}
        for field in self.target.fields[1:]:
            if field == "C2":  # so that every load contains its marker
                formulas[field] = FieldFormula(
                    _CALCULATIONS[1], tuple(random.choices(candidates, k=2)), marker
                )
            elif random.random() < 0.25:
                inputs = tuple(random.choices(candidates, k=2))
                formulas[field] = FieldFormula(random.choice(_CALCULATIONS), inputs, marker)
            else:
                formulas[field] = FieldFormula(_COPY, (random.choice(candidates),))
        if self.has_invalid_field:
            formulas["C1"] = FieldFormula(_INVALID_CALCULATION, (("A", "C1"),))
        return formulas


class TableGroup(NamedTuple):
    number: int
    tables: list[TableSpec]
    loads: list[LoadSpec]  # in the order in which they run

    @property
    def name(self) -> str:
        return self.tables[0].group

    @property
    def schema(self) -> str:
        return self.tables[0].schema


class SyntheticWarehouse(NamedTuple):
    groups: list[TableGroup]  # layer by layer
    main_chain: list[TableSpec]  # one table per layer, each feeding the next; the first is the most read

    @property
    def schemas(self) -> list[str]:
        return [table.schema for table in self.main_chain]

    @property
    def tables(self) -> list[TableSpec]:
        return [table for group in self.groups for table in group.tables]

    @property
    def loads(self) -> list[LoadSpec]:
        return [load for group in self.groups for load in group.loads]


def format_marker(number: int, revision: int) -> str:
    """Return one of 100 marker literals. Rewriting one changes 1% of the loads, in any format."""
    return f"REV{number % 100:02}x{revision}"


def generate_warehouse(table_count: int, shape_name: str = "hubs", seed: int = 1) -> SyntheticWarehouse:
    random, shape = Random(seed), SHAPES[shape_name]
    layers = [
        [
            _generate_table(depth, index, number, random)
            for index, number in enumerate(range(depth, table_count, shape.layer_count))
        ]
        for depth in range(min(shape.layer_count, table_count))
    ]
    groups: list[TableGroup] = []
    seeds = iter(range(seed * 10**7, (seed + 1) * 10**7))
    for depth, layer in enumerate(layers):
        for start in range(0, len(layer), _TABLES_PER_GROUP):
            indexes = range(len(layer))[start : start + _TABLES_PER_GROUP]
            loads = [
                load
                for index in indexes
                for load in _generate_loads(layers, depth, index, shape, random, seeds)
            ]
            groups.append(TableGroup(len(groups) + 1, [layer[index] for index in indexes], loads))
    return SyntheticWarehouse(groups, [layer[0] for layer in layers])


def _generate_table(depth: int, index: int, number: int, random: Random) -> TableSpec:
    column_count = min(400, max(3, round(random.lognormvariate(3.15, 0.7))))  # 30 on average
    group = f"G{depth}_{index // _TABLES_PER_GROUP}"
    return TableSpec(
        f"L{depth}", group, f"T{number}", column_count, is_view=depth > 0 and random.random() < 0.2
    )


def _generate_loads(
    layers: list[list[TableSpec]],
    depth: int,
    index: int,
    shape: WarehouseShape,
    random: Random,
    seeds: Iterator[int],
) -> Iterator[LoadSpec]:
    if depth == 0:
        return
    target = layers[depth][index]
    has_second = not target.is_view and random.random() < shape.second_load_rate
    for verb in ("LOAD", "ADD_TO") if has_second else ("LOAD",):
        sources = [layers[depth - 1][index]]
        sources += (
            _pick_joined_table(layers[:depth], shape, random) for _ in range(random.choice(shape.join_counts))
        )
        if not target.is_view and depth + 1 < len(layers) and random.random() < shape.cycle_rate:
            sources += layers[depth + 1][index : index + 1]
        sources_by_alias = dict(zip(ALIASES, dict.fromkeys(sources), strict=False))
        has_invalid_field = random.random() < shape.invalid_field_rate
        yield LoadSpec(
            f"{verb}_{target.name}", target, sources_by_alias, verb == "LOAD", has_invalid_field, next(seeds)
        )


def _pick_joined_table(
    upstream_layers: list[list[TableSpec]], shape: WarehouseShape, random: Random
) -> TableSpec:
    if random.random() < shape.hub_join_rate:
        layer = random.choice(upstream_layers)
        return layer[(int(random.paretovariate(0.4)) - 1) % len(layer)]
    return random.choice(random.choice(upstream_layers[-2:]))
