"""A query under construction. Its CTEs get their columns on demand, so it holds only what the load uses."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from extractors.informatica.analysis.rows.terms import Term, build_unknown_term, format_unknown_condition
from lineage.identity import TableRef
from lineage.row_logic import format_table_key, quote_identifier

_QUOTED_NAME = re.compile(r'"[^"]*"')
_COLUMN_REFERENCE = re.compile(r'\w+\."[^"]*"')


class AliasAllocator:
    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def allocate_identifier(self, preferred_name: str) -> str:
        name = base = preferred_name.upper().replace('"', "") or "C"
        while name in self._counts:
            self._counts[base] += 1
            name = f"{base}_{self._counts[base]}"
        self._counts[name] = 1
        return f'"{name}"'


class QueryNames(AliasAllocator):
    """The names of one query's CTEs and tables."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: dict[str, TableRef] = {}
        self.allocate_identifier("DUAL")

    def register_table(self, table: TableRef, name: str = "T") -> str:
        """Return a reference that ends in `name`. Its schema is unique, since connections share names."""
        schema = f"S{len(self.tables)}"
        self.tables[format_table_key(name, schema)] = table
        return f"{schema}.{quote_identifier(name)}"


def format_select(items: Iterable[str], source: str, conditions: Sequence[str] = ()) -> str:
    where = f" WHERE {' AND '.join(conditions)}" if conditions else ""
    return f"SELECT {', '.join(items) or 1} FROM {source}{where}"


class QueryStep:
    """The CTE of the rows that a source or an active transformation produces."""

    def __init__(self, names: QueryNames, title: str) -> None:
        self.name = names.allocate_identifier(title)
        self.column_names = AliasAllocator()
        self.inputs: list[Layers] = []
        self.conditions: list[str] = []
        self.items: list[str] = []
        self.is_distinct = False
        self.columns: dict[str, Term] = {}

    def compute_column(self, port: str) -> Term:
        """Return the value of the output `port`, in terms of this step's sources."""
        raise NotImplementedError

    def format_sources(self) -> str:
        return self.inputs[0].format_reference()

    def format_query(self) -> str:
        sql = format_select(self.items, self.format_sources(), self.conditions)
        return sql.replace("SELECT", "SELECT DISTINCT", 1) if self.is_distinct else sql

    def get_column(self, port: str) -> Term:
        """Return the unqualified column for `port`, and add it to the select list if it is new."""
        column = self.columns.get(port)
        if column is None:
            term, identifier = self.compute_column(port), self.column_names.allocate_identifier(port)
            self.items.append(f"{term.sql} {identifier}")
            column = self.columns[port] = term.replace_sql(identifier)
        return column

    def add_uncertainty(self, reason: str, operands: Iterable[Term] = ()) -> None:
        """Declare that the step may produce only some of its rows."""
        self.conditions.append(format_unknown_condition(reason, operands))

    def collect_ctes(self, ctes: dict[str, str]) -> None:
        """Add the definitions of this step and of what it reads to `ctes`, in dependency order."""
        if self.name not in ctes:
            for layers in self.inputs:
                layers.collect_ctes(ctes)
            ctes[self.name] = f"{self.name} AS ({self.format_query()})"


@dataclass
class _Layer:
    name: str
    joined_step: QueryStep | None = None
    join_condition: str = ""
    conditions: list[str] = field(default_factory=list)
    items: dict[str, str] = field(default_factory=dict)  # by identifier


class Layers:
    """The rows of `origin`, with the columns that passive transformations add.

    Each layer is a CTE that keeps all columns of the previous one, so a term stays valid as layers are added.
    """

    def __init__(self, names: QueryNames, origin: QueryStep, alias: str, uncertainty: str = "") -> None:
        self.names, self.origin, self.alias = names, origin, alias
        self._layers: list[_Layer] = []
        self._constant_columns: set[str] = set()  # those that use no column of `origin`
        self._windows: dict[str, Term] = {}
        if uncertainty:
            self._add_layer("VALID_ROWS").conditions.append(format_unknown_condition(uncertainty))

    def qualify_column(self, column: Term) -> Term:
        return column.replace_sql(f"{self.alias}.{column.sql}")

    def format_reference(self) -> str:
        return f"{(self._layers[-1] if self._layers else self.origin).name} {self.alias}"

    def materialize_term(self, term: Term, name: str) -> Term:
        """Return a column that holds `term`."""
        if _COLUMN_REFERENCE.fullmatch(term.sql):
            return term
        layer = self._layers[-1] if self._layers else None
        if (
            not layer
            or layer.joined_step
            or not layer.items.keys().isdisjoint(_QUOTED_NAME.findall(term.sql))
        ):
            layer = self._add_layer(name)
        return self._add_item(layer, term, name)

    def read_other_rows(self, reason: str, operands: Sequence[Term], keys: Sequence[Term] = ()) -> Term:
        """Return an unknown value that derives from `operands` in all rows that have the same `keys`."""
        if all(self._is_constant(term.sql) for term in operands) and not keys:
            return build_unknown_term(reason, operands)
        partition = f"PARTITION BY {', '.join(key.sql for key in keys)}" if keys else ""
        window = Term(f"COUNT({build_unknown_term(reason, operands).sql}) OVER ({partition})", "unknown")
        if window.sql not in self._windows:
            self._windows[window.sql] = self.materialize_term(
                build_unknown_term(reason, [window]), "OTHER_ROWS"
            )
        return self._windows[window.sql]

    def join_lookup(self, title: str, step: QueryStep, condition: str) -> LookupJoin:
        """Outer-join `step`, whose alias in `condition` is L."""
        layer = self._add_layer(title)
        layer.joined_step, layer.join_condition = step, condition
        return LookupJoin(self, layer, step)

    def collect_ctes(self, ctes: dict[str, str]) -> None:
        self.origin.collect_ctes(ctes)
        previous_name = self.origin.name
        for layer in self._layers:
            source = f"{previous_name} {self.alias}"
            if layer.joined_step:
                layer.joined_step.collect_ctes(ctes)
                source += f" LEFT JOIN {layer.joined_step.name} L ON {layer.join_condition}"
            items = [f"{self.alias}.*", *(f"{sql} {name}" for name, sql in layer.items.items())]
            ctes[layer.name] = f"{layer.name} AS ({format_select(items, source, layer.conditions)})"
            previous_name = layer.name

    def _add_layer(self, title: str) -> _Layer:
        self._layers.append(_Layer(self.names.allocate_identifier(title)))
        return self._layers[-1]

    def _add_item(self, layer: _Layer, term: Term, name: str) -> Term:
        identifier = self.origin.column_names.allocate_identifier(name)
        layer.items[identifier], column = term.sql, f"{self.alias}.{identifier}"
        if self._is_constant(f"{term.sql} {layer.join_condition}"):
            self._constant_columns.add(column)
        return term.replace_sql(column)

    def _is_constant(self, sql: str) -> bool:
        columns = (column for column in _COLUMN_REFERENCE.findall(sql) if not column.startswith("L."))
        return self._constant_columns.issuperset(columns)


@dataclass
class LookupJoin:
    layers: Layers
    layer: _Layer
    step: QueryStep

    def read_column(self, port: str) -> Term:
        return self.layers._add_item(self.layer, read_lookup_column(self.step, port), port)


def read_lookup_column(step: QueryStep, port: str) -> Term:
    column = step.get_column(port)
    return column.replace_sql(f"L.{column.sql}")


def format_optional_sources(references: Iterable[str], reason: str) -> str:
    """Return a FROM clause in which any rows of `references`, or none, may have produced a row."""
    condition = format_unknown_condition(reason)
    return "DUAL" + "".join(f" LEFT JOIN {reference} ON {condition}" for reference in references)
