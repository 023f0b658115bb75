"""Substitutes the actual values of one call for a routine's symbols."""

from collections.abc import Callable, Hashable
from functools import lru_cache, reduce

from msgspec.structs import replace

from lineage.analysis import Write
from lineage.column_lineage import ColumnLineage, Condition, MappingKind, derive_value
from lineage.identity import FieldRef, TableRef
from lineage.plsql.abstract_values import data, templates
from lineage.plsql.abstract_values.conditions import (
    build_condition,
    collect_condition_fields,
    condense_conditions,
)
from lineage.plsql.abstract_values.data import UNKNOWN_FIELDS, UNSET, AbstractValue
from lineage.plsql.abstract_values.symbols import (
    ELEMENT,
    Origin,
    build_row_dependencies,
    collect_field_symbols,
    collect_origins,
    get_bare_symbol,
    get_key,
    get_path,
    is_symbol,
)
from lineage.plsql.abstract_values.templates import KnownRows, Placeholder, RowKey, StringTemplate, Templates
from lineage.row_keys import bind_arguments


class Substitution:
    def __init__(
        self,
        bound_values: Callable[[str], AbstractValue | None],
        site: Hashable = None,
        known: Callable[[TableRef], Templates] = lambda _: (),
    ) -> None:
        """The first callback maps a variable key to its value, or to None to keep its symbols.

        `known` returns the templates of the symbols that are kept.
        """
        self._get_templates = known
        self._get_variable_value = bound_values
        self._site = site
        self._actuals: dict[TableRef, AbstractValue | None] = {}
        self._scalars: dict[TableRef, ColumnLineage] = {}
        self._part_templates: dict[str | Placeholder, Templates] = {}
        self._conditions: dict[Condition, ColumnLineage] = {}
        self._row_dependencies: dict[tuple[frozenset[Condition], frozenset[TableRef]], ColumnLineage] = {}

    def get_actual(self, symbol: TableRef) -> AbstractValue | None:
        if symbol not in self._actuals:
            abstract_value = self._get_variable_value(get_key(symbol)) if is_symbol(symbol) else None
            self._actuals[symbol] = abstract_value and reduce(
                data.apply_path_step, get_path(symbol), abstract_value
            )
        return self._actuals[symbol]

    def substitute_abstract_value(self, abstract_value: AbstractValue) -> AbstractValue:
        value = self.substitute_value(abstract_value.value)
        if abstract_value.shape != "scalar":
            parts = {
                name: self.substitute_abstract_value(part) for name, part in abstract_value.parts.items()
            }
            # the actual value supplies the unknown row shape
            if parts.get(UNKNOWN_FIELDS, UNSET).shape == "record":
                parts = parts.pop(UNKNOWN_FIELDS).parts | parts
            entry = data.find_entry_symbol(abstract_value)
            if entry and (actual := self.get_actual(entry)) and actual.shape == "collection":
                parts = actual.parts | {
                    key: data.merge_alternatives([part, actual.parts.get(key, part)])
                    for key, part in parts.items()
                    if key != ELEMENT
                }
            composite = data.build_composite(abstract_value, parts, value)
            rows = abstract_value.known_rows
            return replace(composite, known_rows=self._substitute_rows(rows)) if rows else composite
        if value is not abstract_value.value and abstract_value.value.kind == "identity":
            actuals = [
                result
                for table in self._get_bound_symbols(abstract_value.value)
                if (result := self.get_actual(table))
            ]
            is_bare = get_bare_symbol(abstract_value.value) and not abstract_value.templates
            if actuals and (is_bare or any(actual.shape != "scalar" for actual in actuals)):
                return data.apply_row_dependencies(
                    data.merge_alternatives(actuals), self._get_row_dependencies(abstract_value.value)
                )
        return replace(
            abstract_value, value=value, templates=self._substitute_templates(abstract_value.templates)
        )

    def substitute_value(self, value: ColumnLineage) -> ColumnLineage:
        if not (value.sources or value.conditions or value.tables):
            return value
        row_dependencies, replaced = self._get_row_dependencies(value), self._get_bound_symbols(value)
        if not replaced:
            is_same = (
                row_dependencies.conditions == value.conditions and row_dependencies.tables == value.tables
            )
            return (
                value
                if is_same
                else replace(value, conditions=row_dependencies.conditions, tables=row_dependencies.tables)
            )
        inputs: dict[str, ColumnLineage] = {}
        for table in replaced:
            bound_values = self._get_scalar(table)
            inputs[table.name] = (
                data.merge_values((inputs[table.name], bound_values))
                if table.name in inputs
                else bound_values
            )
        if get_bare_symbol(value):
            return data.add_row_dependencies(next(iter(inputs.values())), row_dependencies)
        substituted = derive_value(value.text, inputs)
        sources = substituted.sources | _exclude_symbols(value.sources, replaced)
        result = ColumnLineage(
            value.text,
            _infer_kind(value, inputs, bool(sources)),
            sources,
            tuple(dict.fromkeys(value.steps + substituted.steps)),
            row_dependencies.conditions | substituted.conditions,
            row_dependencies.tables | substituted.tables,
            value.assumed or substituted.assumed,
        )
        return data.truncate_value(result)

    def substitute_write(self, write: Write) -> Write:
        row_dependencies = self._get_row_dependencies(build_row_dependencies(write.conditions, write.tables))
        values = {name: self.substitute_value(value) for name, value in write.values.items()}
        if write.positional_values:
            write = replace(
                write, positional_values=tuple(map(self.substitute_value, write.positional_values))
            )
        return replace(
            write, values=values, conditions=row_dependencies.conditions, tables=row_dependencies.tables
        )

    def get_origins(self, symbol: TableRef) -> set[Origin]:
        """Return the fields and tables that the actual value of `symbol` depends on."""
        return collect_origins(self._get_scalar(symbol))

    def _get_bound_symbols(self, value: ColumnLineage) -> list[TableRef]:
        return [symbol for symbol in collect_field_symbols(value.sources) if self.get_actual(symbol)]

    def _get_scalar(self, symbol: TableRef) -> ColumnLineage:
        if symbol not in self._scalars:
            value = data.collapse_value(self.get_actual(symbol) or UNSET)
            self._scalars[symbol] = ColumnLineage(symbol.name) if value is UNSET.value else value
        return self._scalars[symbol]

    def _get_row_dependencies(self, value: ColumnLineage) -> ColumnLineage:
        """Return the substituted conditions and tables, cached since a row's fields share them."""
        key = value.conditions, value.tables
        if key not in self._row_dependencies:
            self._row_dependencies[key] = self._substitute_row_dependencies(value)
        return self._row_dependencies[key]

    def _substitute_row_dependencies(self, value: ColumnLineage) -> ColumnLineage:
        plain, symbolic = _partition_conditions(value.conditions)
        bound_values = {
            symbol: actual
            for symbol in filter(is_symbol, value.tables)
            if (actual := self.get_actual(symbol))
        }
        if not bound_values and not any(
            map(self.get_actual, collect_field_symbols(collect_condition_fields(value.conditions)))
        ):
            return build_row_dependencies(value.conditions, value.tables)
        result = [
            *map(self._substitute_condition, symbolic),
            *map(data.get_row_dependencies, bound_values.values()),
        ]
        conditions = plain.union(*[part.conditions for part in result])
        conditions = conditions if conditions == value.conditions else condense_conditions(conditions)
        return build_row_dependencies(
            conditions, value.tables.difference(bound_values).union(*[part.tables for part in result])
        )

    def _substitute_condition(self, condition: Condition) -> ColumnLineage:
        if condition not in self._conditions:
            replaced = [
                symbol for symbol in collect_field_symbols(condition.fields) if self.get_actual(symbol)
            ]
            substituted = [self._get_scalar(symbol) for symbol in replaced]
            retained = _exclude_symbols(condition.fields, replaced)
            fields = retained.union(*[value.sources for value in substituted])
            direct_conditions = [condition] if fields else []
            if fields and substituted:
                actuals = {symbol.name: self._get_scalar(symbol) for symbol in replaced}
                arguments = bind_arguments(condition, actuals) if retained else frozenset()
                direct_conditions = [build_condition(condition.role, condition.expression, fields, arguments)]
            self._conditions[condition] = build_row_dependencies(
                frozenset(direct_conditions).union(*(value.conditions for value in substituted)),
                frozenset(table for value in substituted for table in value.tables),
            )
        return self._conditions[condition]

    def _substitute_rows(self, rows: KnownRows) -> KnownRows:
        return replace(rows, cells=tuple(tuple(map(self._substitute_templates, row)) for row in rows.cells))

    def _substitute_branch_point(self, point: Hashable) -> Hashable:
        """Two calls need not take the same branches, but equal keys select the same rows."""
        if not isinstance(point, RowKey):
            return self._site, point
        fields = point.subject if isinstance(point.subject, frozenset) else frozenset()
        return RowKey(self.substitute_value(ColumnLineage("", sources=fields)).sources or (self._site, point))

    def _substitute_templates(self, known: Templates) -> Templates:
        result: list[StringTemplate] = []
        for template in known:
            choices = frozenset(
                (self._substitute_branch_point(point), arm) for point, arm in template.choices
            )
            if not template.placeholders:
                result.append(StringTemplate(template.parts, choices))
                continue
            self._part_templates |= {
                part: self._substitute_part(part)
                for part in template.parts
                if part not in self._part_templates
            }
            fragments = [
                (StringTemplate((), choices),),
                *(self._part_templates[part] for part in template.parts),
            ]
            if not (string_templates := templates.concatenate_templates(fragments)):
                return ()
            result += string_templates
        return templates.merge_alternatives([(None, tuple(result))], None)

    def _substitute_part(self, part: str | Placeholder) -> Templates:
        if isinstance(part, str):
            return templates.build_literal(part)
        symbol = get_bare_symbol(part.value)
        actual = self.get_actual(symbol) if symbol else None
        if actual and actual.value is UNSET.value and self._site is not None:  # the caller has not set it yet
            return actual.effective_templates
        known = actual.templates if actual else self._get_templates(symbol) if symbol else ()
        return known or templates.build_placeholder(self.substitute_value(part.value), part.is_number)


def _exclude_symbols(fields: frozenset[FieldRef], symbols: list[TableRef]) -> frozenset[FieldRef]:
    excluded = set(symbols)
    return frozenset([field for field in fields if field.table not in excluded])


@lru_cache(maxsize=4096)
def _partition_conditions(conditions: frozenset[Condition]) -> tuple[frozenset[Condition], list[Condition]]:
    """Partition `conditions` into those without symbols and those with symbols."""
    symbolic = [condition for condition in conditions if collect_field_symbols(condition.fields)]
    return conditions.difference(symbolic), symbolic


def _infer_kind(value: ColumnLineage, inputs: dict[str, ColumnLineage], varies: bool) -> MappingKind:
    kinds = {value.kind, *(bound_values.kind for bound_values in inputs.values())}
    if "aggregation" in kinds:
        return "aggregation"
    if not varies:
        return "constant"
    return "transformation" if "transformation" in kinds else "identity"
