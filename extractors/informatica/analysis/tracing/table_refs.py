"""Resolve a source, target or lookup to a table or file, after session overrides."""

import re
from collections import defaultdict
from functools import cache

from extractors.informatica import attributes
from extractors.informatica.analysis.instance_names import list_base_names
from extractors.informatica.analysis.parameters import expand_parameters, find_unresolved_parameters
from extractors.informatica.analysis.planning.designs import Definition, Folder
from extractors.informatica.analysis.tracing.scope import Node
from extractors.informatica.analysis.tracing.session import Database, parse_connection_name
from extractors.informatica.tables import FieldRow
from extractors.packing import unpack_rows
from lineage.analysis import ColumnDefinition, ForeignKey, TableDefinition
from lineage.identity import UNKNOWN_NAMESPACE, Namespace, NamingRules, TableRef
from lineage.sql import TableName, parse_table_name, tokenize

_FILE_TYPES = ("FLAT FILE", "VSAM", "XML", "PWX_SEQ", "PWX_VSAM")
_CONNECTION_VARIABLES = {"$SOURCE": attributes.SOURCE_CONNECTION, "$TARGET": attributes.TARGET_CONNECTION}
_SIZED = ("CHAR", "STRING", "RAW", "BINARY")
_SCALED = ("(P,S)", "DECIMAL", "NUMERIC")
_ABSOLUTE = re.compile(r"[/$]|\w:/")
_SEPARATORS = re.compile(r"(?<=.)/(?:\.?/)+")


def resolve_connection(node: Node) -> str:
    """Return the connection name of `node`, resolving `$Source` and `$Target` if the session sets them."""
    raw_name = node.get_attribute(attributes.CONNECTION) or node.get_attribute(
        attributes.CONNECTION_INFORMATION
    )
    name = parse_connection_name(raw_name)
    setting = _CONNECTION_VARIABLES.get(name.upper())
    value = (
        expand_parameters(node.session.get_attribute(setting), node.scope.get_parameter_value)
        if setting
        else ""
    )
    return parse_connection_name(value) or name


def is_explicit_connection(connection: str) -> bool:
    return bool(connection) and connection.upper() not in _CONNECTION_VARIABLES


def is_file_type(database_type: str) -> bool:
    return database_type.upper().startswith(_FILE_TYPES)


def get_default_namespace(definition: Definition, folder: Folder, naming: NamingRules) -> Namespace:
    """Return the namespace to use without a connection.

    The owner is often a development schema, so it is only an alias.
    """
    if is_file_type(definition.database_type):
        return naming.resolve_alias(folder.name)
    fallback_namespace = naming.resolve_alias(definition.owner_name or definition.dbd_name or folder.name)
    return naming.resolve_alias(definition.dbd_name, fallback_namespace)


def resolve_file(node: Node, directory: str, name: str, title: str) -> TableRef:
    """Identify a file by path, plus `title` if the path is unknown or shared, as /dev/null is."""
    name, directory = (part.strip('"').replace("\\", "/") for part in (name, directory))
    if not name:
        folder = node.session.catalog.naming.resolve_alias(node.scope.outermost.mapping.folder.name)
        return TableRef(folder, title.upper(), is_file=True)
    path = _SEPARATORS.sub("/", f"{directory}/{name}" if directory else name)
    if name.startswith("/") or (_ABSOLUTE.match(name) and "/" in name):
        path = name
    node.session.record_value_parameters(path)
    base = path.rpartition("/")[2]
    stem = base.partition(".")[0]
    # A session parameter (one $) refers to a different file in each session.
    is_session_parameter = find_unresolved_parameters(stem) == [stem] and not stem.startswith("$$")
    is_unknown = is_session_parameter or (base.startswith("$") and stem == base)
    if is_unknown or path == "/dev/null" or base.upper() == "NUL":
        path = f"{path} ({title})"
    return TableRef(UNKNOWN_NAMESPACE, path, is_file=True)


def resolve_table(
    node: Node, database: Database, schema: str, raw_name: str, default_name: str = ""
) -> TableRef:
    """Resolve `raw_name`, in the form `[schema.]table[@link]`, or else `default_name`."""
    name = _parse_table_name(raw_name, database) if raw_name else TableName(default_name.upper())
    if schema and not name.schema:
        prefix = _parse_table_name(f"{schema.rstrip('.')}.T", database)
        name = TableName(name.name, prefix.schema, name.link, prefix.database)
    session = node.session
    if find_unresolved_parameters(name.name) and default_name:
        name = TableName(default_name.upper(), name.schema, name.link, name.database)
        assumed_table = TableRef(session.resolve_schema(database.namespace, name.schema), name.name)
        session.report_parameters(
            raw_name, f"the table name of {node.name}; {name.name} is assumed", [assumed_table]
        )
    if find_unresolved_parameters(name.schema):
        return TableRef(session.resolve_schema(database.namespace, name.schema), name.name)
    if name.link or name.database:
        return session.get_context(database).resolve_table(name)
    return session.catalog.resolve_table(name.name, database.namespace, name.schema)


def _parse_table_name(raw_name: str, database: Database) -> TableName:
    has_plain_words = raw_name.replace(" ", "_").isidentifier() and database.dialect != "oracle"
    if raw_name.isidentifier() or has_plain_words:  # such as SQL Server's Order Details
        return TableName(raw_name.upper())
    name, _ = parse_table_name(tokenize(raw_name, "tsql" if "[" in raw_name else database.dialect), 0)
    return name or TableName(raw_name.upper())


def build_table(ref: TableRef, definition: Definition) -> TableDefinition:
    fields = unpack_rows(definition.fields, FieldRow)
    is_name_assumed = not fields and not ref.is_file and ref.name == definition.name.upper()
    return TableDefinition(
        ref,
        "file" if ref.is_file else "table",
        tuple({field.name.upper(): _build_column(field) for field in fields}.values()),
        definition.description,
        () if ref.is_file else _build_foreign_keys(ref, fields),
        title=definition.name if ref.is_file else "",
        aliases=(definition.name,) if ref.is_file else (),
        changed=definition.changed,
        base_names=list_base_names(ref.name) if is_name_assumed else (),
    )


def _build_column(field: FieldRow) -> ColumnDefinition:
    kind, length, scale = _build_declared_type(field.datatype, field.precision, field.scale)
    is_key = "PRIMARY" in field.key_type
    return ColumnDefinition(
        field.name.upper(), kind, length, scale, field.description, is_key, not field.nullable
    )


@cache
def _build_declared_type(datatype: str, precision: str, raw_scale: str) -> tuple[str, int | None, int | None]:
    """Return the DDL type, length and scale. PowerCenter gives a precision even to types that have none."""
    kind = datatype.upper()
    length = int(precision) if precision.isdecimal() else None
    scale = int(raw_scale) if raw_scale.isdecimal() else None
    if length and (kind.endswith(_SCALED) or (kind == "NUMBER" and scale)):
        return f"{kind.removesuffix('(P,S)')}({length}{f',{scale}' if scale else ''})", length, scale
    if length and any(sized_type in kind for sized_type in _SIZED):
        return f"{kind}({length})", length, None
    return kind, None, None


def _build_foreign_keys(ref: TableRef, all_fields: list[FieldRow]) -> tuple[ForeignKey, ...]:
    by_parent = defaultdict(list)
    for field in all_fields:
        if field.referenced_table:
            by_parent[field.referenced_table.upper()].append(field)
    return tuple(
        ForeignKey(
            f"{ref.name} to {parent}",
            TableRef(ref.namespace, parent),
            tuple(field.name.upper() for field in fields),
            tuple(field.referenced_field.upper() for field in fields),
        )
        for parent, fields in by_parent.items()
    )
