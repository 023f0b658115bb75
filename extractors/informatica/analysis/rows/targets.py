"""Builds `Write.logic` for the loads of a target instance."""

from collections.abc import Iterator

from msgspec.structs import replace

from extractors.informatica import attributes
from extractors.informatica.analysis.rows.query import format_select
from extractors.informatica.analysis.rows.row_sets import Dataflow, RowSet
from extractors.informatica.analysis.rows.steps import build_step
from extractors.informatica.analysis.rows.terms import (
    Term,
    UntraceableLoadError,
    build_unknown_term,
    convert_to_value,
    format_unknown_condition,
    parse_type,
)
from extractors.informatica.analysis.tracing.scope import MappingScope
from extractors.informatica.analysis.transformations.lookups import Lookup
from extractors.informatica.analysis.transformations.mapplets import Mapplet
from extractors.informatica.analysis.transformations.targets import TargetNode
from extractors.informatica.tables import FieldRow
from extractors.packing import unpack_rows
from lineage.analysis import Write, iter_read_fields
from lineage.identity import TableRef
from lineage.row_logic import RowLogic


def add_row_logic(node: TargetNode, write: Write) -> Write:
    """Return `write` with its logic, if it is the load of `node` or its update override."""
    is_override = write.key == f"{node.name} update override" or (
        write.key == node.name
        and write.operation == "update"
        and bool(node.get_attribute(attributes.UPDATE_OVERRIDE))
    )
    if write.operation == "delete" or not (is_override or write.key == node.name):
        return write
    try:
        logic = _build_logic(node, write, is_override=is_override)
    except UntraceableLoadError as error:
        logic = RowLogic("", untraceable=str(error))
    except RecursionError:
        logic = RowLogic("", untraceable="its links or expressions are nested too deeply")
    return replace(write, logic=(logic,))


def _build_logic(node: TargetNode, write: Write, *, is_override: bool) -> RowLogic:
    if any(not link.from_field for link in node.links.values()):
        raise UntraceableLoadError("no source defines its mapping")
    flow = Dataflow(build_step)
    rows = RowSet(flow, node, list(node.get_input_streams("")))
    fields = {field.name.upper(): field for field in unpack_rows(node.definition.fields, FieldRow)}
    column_types = {column.name: column.type for column in node.session.catalog.get_columns(node.ref)}
    terms = {
        port.upper(): _convert_to_field(rows.read_input(node, port), fields.get(port.upper()), column_types)
        for port in node.get_linked_fields()
    }
    key = tuple(name for name, field in fields.items() if "PRIMARY" in field.key_type and name in terms)
    operation, conditions = node.get_operation(), []
    if is_override:
        reason = f"the update override of {node.name}"
        inputs = rows.layers.materialize_term(build_unknown_term(reason, terms.values()), "INPUTS")
        terms, key = dict.fromkeys(write.values, build_unknown_term(reason, [inputs])), ()
        conditions.append(format_unknown_condition(reason))
    elif operation != "insert" and write.operation == "replace":  # later rows update those of the same load
        terms |= {
            name: build_unknown_term("an update", [term]) for name, term in terms.items() if name not in key
        }
    ctes: dict[str, str] = {}
    rows.layers.collect_ctes(ctes)
    query = format_select((term.sql for term in terms.values()), rows.layers.format_reference(), conditions)
    return RowLogic(
        f"WITH {', '.join(ctes.values())} {query}",
        flow.tables,
        tuple(terms),
        key if write.operation in ("merge", "update") else (),
        _describe_rejections(node, operation, has_key=bool(key)),
        unused_tables=_find_unused_lookups(flow, node.scope, write),
    )


def _convert_to_field(term: Term, field: FieldRow | None, column_types: dict[str, str]) -> Term:
    """The writer converts a value to the target definition's type. The tracer allows only for the table's."""
    term = convert_to_value(term)
    if field is None or term.family in ("null", "unknown"):
        return term
    family, _ = parse_type(field.datatype)
    size = field.precision if family == "text" else field.scale
    limit = (
        int(size) if size.isdecimal() and (family == "text" or size != "0" or "(" in field.datatype) else None
    )
    if family == "text" == term.family and limit and (term.size is None or term.size > limit):
        return term.replace_sql(f"SUBSTR({term.sql}, 1, {limit})")
    if term.family == "number":
        if limit is None:
            limit = parse_type(column_types.get(field.name.upper(), ""))[1]
        has_rounding = limit is not None and term.size is not None and term.size > limit
        if family == "number" and (has_rounding or (term.is_approximate and limit is None)):
            return build_unknown_term(f"the floating-point rounding in {field.name}", [term])
    if family != term.family != "stored" and not (family == "text" and term.is_integer):
        return build_unknown_term(f"the conversion to the type of {field.name}", [term])
    return term


def _describe_rejections(node: TargetNode, operation: str, *, has_key: bool) -> str:
    """Unlike an SQL statement, a session continues when the database rejects a row."""
    if node.is_file:
        return ""
    if operation != "insert":
        return (
            "" if node.get_attribute(attributes.UPDATE_ELSE_INSERT) == "YES" else "updates that find no row"
        )
    has_key = has_key or any(column.is_key for column in node.session.catalog.get_columns(node.ref))
    return "the duplicate keys that the target rejects" if has_key else ""


def _find_unused_lookups(flow: Dataflow, scope: MappingScope, write: Write) -> frozenset[TableRef]:
    """A lookup whose result does not reach the target is a source of `write`, but contributes no row."""
    if not (unread_tables := write.tables.difference(flow.tables.values())):
        return unread_tables
    unread_tables -= {field.table for field in iter_read_fields(write)}
    return unread_tables & {table for lookup in _iter_lookups(scope) for table in lookup.get_rows("").tables}


def _iter_lookups(scope: MappingScope) -> Iterator[Lookup]:
    for node in scope.transformations.values():
        if isinstance(node, Lookup):
            yield node
        elif isinstance(node, Mapplet):
            yield from _iter_lookups(node.inner)
