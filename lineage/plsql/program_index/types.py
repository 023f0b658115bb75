"""Resolves each type to the default `AbstractValue` of a new variable of that type."""

from collections.abc import Callable, Hashable

from msgspec.structs import replace

from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage
from lineage.identity import FieldRef, Namespace, TableRef
from lineage.plsql.abstract_values import data, symbols
from lineage.plsql.abstract_values.data import UNKNOWN_FIELDS, UNSET, AbstractValue
from lineage.plsql.abstract_values.symbols import ELEMENT
from lineage.plsql.program_index.scopes import NamedType, PlsqlScope, Variable
from lineage.plsql.program_index.summaries import ProgramIndex, SummaryRequest
from lineage.plsql.syntax import tree
from lineage.sql import Name, tokenize
from lineage.words import build_word_set

_FAMILIES = {
    "text": build_word_set("CHAR CHARACTER CLOB LONG NCHAR NCLOB NVARCHAR2 STRING VARCHAR VARCHAR2"),
    "number": build_word_set("""
        BINARY_DOUBLE BINARY_FLOAT BINARY_INTEGER DEC DECIMAL DOUBLE FLOAT INT INTEGER NATURAL NATURALN
        NUMBER NUMERIC PLS_INTEGER POSITIVE POSITIVEN REAL SIMPLE_INTEGER SMALLINT
    """),
    "date": build_word_set("DATE TIMESTAMP"),
    "boolean": build_word_set("BOOLEAN"),
}
_SCALARS = {name: replace(UNSET, type_family=family) for family, names in _FAMILIES.items() for name in names}
SCALAR_NAMES = frozenset(_SCALARS)
_UNKNOWN_ROW = data.build_record({UNKNOWN_FIELDS: UNSET})
_SUPPLIED_LISTS = build_word_set("ODCIDATELIST ODCINUMBERLIST ODCIVARCHAR2LIST DBMS_DEBUG_VC2COLL")


def get_default_value(program_index: ProgramIndex, variable: Variable) -> AbstractValue:
    declared = variable.declared.type
    if not declared.anchor and (scalar := _SCALARS.get("".join(declared.name))):
        return scalar
    return _resolve_cached_type(
        program_index, variable, lambda: resolve_type_name(program_index, declared, variable.scope)
    )


def resolve_definition(program_index: ProgramIndex, type_: NamedType) -> AbstractValue:
    return _resolve_cached_type(program_index, type_, lambda: _resolve_definition(program_index, type_))


def resolve_type_name(program_index: ProgramIndex, type_: tree.TypeName, scope: PlsqlScope) -> AbstractValue:
    if not type_.name:
        return UNSET
    if not type_.anchor and (scalar := _SCALARS.get(type_.name[-1])):
        return scalar
    if is_supplied_list(type_.name):
        return data.build_collection({ELEMENT: UNSET})
    result = program_index.resolve_name(type_.name, scope)
    entity, rest = result or (None, ())
    if isinstance(entity, NamedType) and not type_.anchor:
        return resolve_definition(program_index, entity)
    if isinstance(entity, Variable) and entity.cursor:
        return _clear_row_values(
            data.get_element(program_index.get_summary(SummaryRequest(entity.cursor)).result)
        )
    if isinstance(entity, Variable) and type_.anchor and entity not in program_index.resolving:
        default_value = get_default_value(program_index, entity)
        if type_.anchor == "ROWTYPE" and default_value.shape == "collection":
            return data.get_element(default_value)
        if type_.anchor == "TYPE" and not rest:
            return default_value
        if type_.anchor == "TYPE" and rest[0] in default_value.parts:
            return default_value.parts[rest[0]]
    if type_.anchor == "ROWTYPE":
        return get_row_type(program_index, resolve_table(program_index, type_.name, scope))
    if type_.anchor and len(type_.name) > 1:
        record_type_anchor(program_index.catalog, type_.name, scope.unit.namespace)
        return get_row_type(program_index, resolve_table(program_index, type_.name[:-1], scope)).parts.get(
            type_.name[-1], UNSET
        )
    return UNSET


def record_type_anchor(catalog: Catalog, name: Name, namespace: Namespace) -> None:
    """Record the column of `[schema.]table.column%TYPE` as evidence about an undefined table."""
    if len(name) > 1:
        table = TableRef(namespace.replace_schema("".join(name[-3:-2])), name[-2])
        catalog.record_named_field(FieldRef(table, name[-1]))


def get_fields_with_defaults(program_index: ProgramIndex, record: Variable) -> list[Variable]:
    """Return the fields of `record` that have defaults, as variables in the scope of its type."""
    result = program_index.resolve_name(record.declared.type.name, record.scope)
    type_ = result.entity if result else None
    if not (isinstance(type_, NamedType) and isinstance(type_.definition, tree.RecordType)):
        return []
    fields = [field for field in type_.definition.fields if field.initial]
    return type_.scope.get_child_scope(type_, fields).variables


def is_supplied_list(name: Name) -> bool:
    return name[-1] in _SUPPLIED_LISTS


def resolve_table(program_index: ProgramIndex, name: Name, scope: PlsqlScope) -> TableRef:
    return program_index.catalog.resolve_table(name[-1], scope.unit.namespace, "".join(name[-2:-1]))


def get_row_type(program_index: ProgramIndex, table: TableRef) -> AbstractValue:
    def build_row() -> AbstractValue:
        columns = [column for column in program_index.catalog.get_columns(table) if not column.invisible]
        fields = {column.name: _SCALARS.get(_get_base_type_name(column.type), UNSET) for column in columns}
        return replace(data.build_record(fields) if fields else _UNKNOWN_ROW, type_family=table.name)

    return program_index.get_or_compute(table, build_row)


def infer_type_family(program_index: ProgramIndex, value: ColumnLineage) -> str:
    """Infer the type family of a SQL result `value`; empty if it is unknown."""
    if value.kind == "constant":
        return "text" if value.text[:1] == "'" else "number" if value.text.isdigit() else ""
    if value.kind != "identity":
        return "number" if _is_arithmetic(value.text) else ""
    if len(value.sources) > 1:
        return ""
    for field in value.sources:
        if not symbols.is_symbol(field.table):
            return get_row_type(program_index, field.table).parts.get(field.name, UNSET).type_family
        if variable := program_index.variables.get(symbols.get_key(field.table)):
            return get_default_value(program_index, variable).type_family
    return ""


def _is_arithmetic(text: str) -> bool:
    tokens = tokenize(text) if len(text) < 200 else tokenize("")
    if tokens.find_word(("||", "CASE")) < len(tokens):
        return False
    return tokens.get_word(0) in ("SUM", "COUNT", "AVG", "TO_NUMBER") or tokens.find_word(("*", "/")) < len(
        tokens
    )


def _resolve_definition(program_index: ProgramIndex, type_: NamedType) -> AbstractValue:
    definition, scope = type_.definition, type_.scope
    if isinstance(definition, tree.TypeName):
        return resolve_type_name(program_index, definition, scope)
    if isinstance(definition, tree.CollectionType):
        default_value = data.build_collection(
            {ELEMENT: resolve_type_name(program_index, definition.element, scope)}
        )
        return replace(default_value, type_family=type_.name)
    is_object = type_ is scope.unit.type
    levels = (
        [unit.type for unit in reversed(program_index.get_type_hierarchy(scope.unit))]
        if is_object
        else [type_]
    )
    fields = {
        field.name: resolve_type_name(program_index, field.type, level.scope)
        for level in levels
        if level and isinstance(level.definition, tree.RecordType)
        for field in level.definition.fields
    }
    return replace(
        data.build_record(fields), type_family=type_.name, object_unit=scope.unit if is_object else None
    )


def _resolve_cached_type(
    program_index: ProgramIndex, key: Hashable, compute: Callable[[], AbstractValue]
) -> AbstractValue:
    """Compute a type once per `key`. A recursive reference resolves to an unknown shape."""
    if key in program_index.resolving:
        return UNSET
    program_index.resolving.add(key)
    try:
        return program_index.get_or_compute(key, compute)
    finally:
        program_index.resolving.remove(key)


def _clear_row_values(row: AbstractValue) -> AbstractValue:
    if row.shape != "record" or UNKNOWN_FIELDS in row.parts:
        return _UNKNOWN_ROW
    return data.build_record(dict.fromkeys(row.parts, UNSET))


def _get_base_type_name(declared: str) -> str:
    return declared.upper().partition("(")[0].partition(" ")[0]
