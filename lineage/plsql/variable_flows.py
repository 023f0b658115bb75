"""What is assigned to each variable of a declared size. Only `headwater check` needs it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lineage.analysis import ColumnDefinition
from lineage.column_lineage import ColumnLineage
from lineage.identity import FieldRef
from lineage.plsql.abstract_values import data, symbols
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.program_index import types
from lineage.plsql.program_index.scopes import NamedType, PlsqlScope, Variable
from lineage.plsql.program_index.summaries import ProgramIndex
from lineage.plsql.syntax import tree

_MAX_TYPE_DEPTH = 8  # types may refer to each other

_Type = tree.TypeName | tree.RecordType | tree.CollectionType
_Part = tuple[str, ColumnDefinition, ColumnLineage]


class VariableAssignment(NamedTuple):
    job_id: str
    name: str  # with its path, for a record's field
    declared: ColumnDefinition
    value: ColumnLineage  # its sources may be parameters and package variables


class VariableFlows:
    def __init__(self, program_index: ProgramIndex) -> None:
        self.script_id = ""  # of the script that is being traced
        self.traced_names: list[str] = []
        # The parameters and package variables in use, whose other code may not have been traced yet.
        self.shared_variables: dict[Variable, None] = {}
        self._program_index = program_index
        self._values: dict[str, list[AbstractValue]] = defaultdict(list)
        self._assignments: list[VariableAssignment] = []

    def add_value(self, variable: Variable, value: AbstractValue) -> None:
        self._values[variable.key].append(value)
        declared, scope = variable.declared, variable.scope
        self._add_shared_variables(variable, value)
        if declared.mode in ("variable", "constant"):  # a parameter has no size of its own
            job_id = (
                (scope.owner and scope.owner.job) or (scope.unit.name and scope.unit.job) or self.script_id
            )
            parts = _iter_parts(self._program_index, declared.name, declared.type, scope, value, 0)
            self._assignments += (VariableAssignment(job_id, *part) for part in parts if part[2].sources)

    def _add_shared_variables(self, target: Variable, value: AbstractValue) -> None:
        variables = self._program_index.variables
        inputs = symbols.collect_field_symbols(data.collapse_value(value).sources)
        for variable in (target, *filter(None, (variables.get(symbols.get_key(item)) for item in inputs))):
            is_shared = variable.is_package_level or variable.declared.mode in ("in", "in out")
            # A date has no size to exceed.
            if is_shared and types.get_default_value(self._program_index, variable).type_family != "date":
                self.shared_variables[variable] = None

    def iter_assignments(self) -> Iterator[VariableAssignment]:
        return iter(dict.fromkeys(self._assignments))

    def get_input_values(self, field: FieldRef) -> list[ColumnLineage]:
        """Return what any code passes or assigns to `field`, if it is a parameter or a package variable."""
        values = self._values.get(symbols.get_key(field.table), []) if symbols.is_symbol(field.table) else []
        for step in symbols.get_path(field.table):
            member = step.rpartition("\t")[2]
            values = [
                data.get_element(value) if step.startswith("(") else data.get_member(value, member)
                for value in values
            ]
        return list(dict.fromkeys(map(data.collapse_value, values)))


def _iter_parts(
    program_index: ProgramIndex, name: str, type_: _Type, scope: PlsqlScope, value: AbstractValue, depth: int
) -> Iterator[_Part]:
    """Yield each scalar part of `value` to which `type_` gives a size."""

    def iter_nested_parts(
        name: str, type_: _Type, scope: PlsqlScope, value: AbstractValue
    ) -> Iterator[_Part]:
        return _iter_parts(program_index, name, type_, scope, value, depth + 1)

    if depth > _MAX_TYPE_DEPTH:
        return
    if isinstance(type_, tree.RecordType):
        for field in type_.fields:
            yield from iter_nested_parts(
                f"{name}.{field.name}", field.type, scope, data.get_member(value, field.name)
            )
    elif isinstance(type_, tree.CollectionType):
        yield from iter_nested_parts(name, type_.element, scope, data.get_element(value))
    elif type_.size:
        declared = f"{type_.name[-1]}({','.join(map(str, type_.size))})"
        yield (
            name,
            ColumnDefinition("", declared, type_.size[0], sum(type_.size[1:])),
            data.collapse_value(value),
        )
    elif type_.name and (type_.anchor or type_.name[-1] not in types.SCALAR_NAMES):
        entity, members = program_index.resolve_name(type_.name, scope) or (None, ())
        if isinstance(entity, NamedType) and entity.definition:
            yield from iter_nested_parts(name, entity.definition, entity.scope, value)
        elif isinstance(entity, Variable):
            yield from () if members else iter_nested_parts(name, entity.declared.type, entity.scope, value)
        elif type_.anchor and (table_name := type_.name if type_.anchor == "ROWTYPE" else type_.name[:-1]):
            table = types.resolve_table(program_index, table_name, scope)
            for column in program_index.catalog.get_columns(table):
                if type_.anchor == "ROWTYPE":
                    yield (
                        f"{name}.{column.name}",
                        column,
                        data.collapse_value(data.get_member(value, column.name)),
                    )
                elif column.name == type_.name[-1]:
                    yield name, column, data.collapse_value(value)
