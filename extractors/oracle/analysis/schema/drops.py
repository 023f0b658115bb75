"""What proposed scripts drop or replace, applied to the raw tables before they are declared."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.oracle.analysis.context import OracleContext
from extractors.raw_extract import RawExtract, replace_rows
from lineage.catalog import Catalog
from lineage.history.checks.comparison import RemovedObject
from lineage.identity import Namespace, NamingRules, TableRef

_DEFINING_ROWS = (rows.DbaSource, rows.DbaObject, rows.DbaSynonym, rows.DatabaseLink, rows.SchemaStatement)
_TABLE_KINDS = ("table", "view", "materialized view")


def keep_new_statements(extract: RawExtract, original: RawExtract | None) -> RawExtract:
    """Remove the DROPs and unapplied statements that the recorded file, `original`, already had.

    A new RENAME gets a DROP of the old name, since outside a proposal both names stay.
    """

    def find_new_rows[R: rows.OwnedRow](row_type: type[R]) -> set[R]:
        known: dict[R, int] = defaultdict(int)
        for row in original.unpack_rows(row_type) if original else ():
            known[replace(row, file_line="", file_order="")] += 1
        new_rows = set()
        for row in extract.unpack_rows(row_type):
            known[key := replace(row, file_line="", file_order="")] -= 1
            if known[key] < 0:
                new_rows.add(row)
        return new_rows

    new_alterations, new_statements = find_new_rows(rows.Alteration), find_new_rows(rows.SchemaStatement)
    alterations = []
    for row in extract.unpack_rows(rows.Alteration):
        if row.action != "drop" or row in new_alterations:
            alterations.append(row)
        if row.action == "rename" and row in new_alterations:
            alterations.append(replace(row, action="drop", new_name=""))
    statements = [
        row
        for row in extract.unpack_rows(rows.SchemaStatement)
        if row.action == "create" or row in new_statements
    ]
    extract = replace_rows(extract, rows.Alteration, alterations)
    return replace_rows(extract, rows.SchemaStatement, statements)


def apply_drops(
    extracts: Sequence[RawExtract], old_extracts: Sequence[RawExtract], naming: NamingRules
) -> list[RawExtract]:
    """Remove the code, synonyms, links and sequences that proposed documents drop or define again."""
    drops, replacements = defaultdict(list), defaultdict(list)
    for extract in extracts:
        if extract.proposed:
            for row, dropped in _iter_drops(extract, naming):
                drops[dropped.ref.name].append((extract.origin, row.order, dropped))
            for defined in _iter_definitions([extract], naming):
                replacements[defined.ref.name].append(defined)
    schemas = defaultdict(set)
    for defined in _iter_definitions([item for item in extracts if not item.proposed], naming):
        schemas[defined.kind, defined.ref.name].add(defined.ref.namespace.schema)
    # A qualified definition that stood beside an unqualified one does not replace it when its file changes.
    unchanged_origins = {extract.origin for extract in extracts if not extract.proposed}
    for defined in _iter_definitions([e for e in old_extracts if e.origin not in unchanged_origins], naming):
        if "" in (known := schemas[defined.kind, defined.ref.name]):
            known.add(defined.ref.namespace.schema)

    def is_removed(row: rows.OwnedRow, context: OracleContext) -> bool:
        defined, extract = _identify_object(row, context), context.extract
        if defined is None:
            return False
        for origin, order, dropped in drops.get(defined.ref.name, ()):
            is_earlier = not extract.proposed or (origin == extract.origin and row.order < order)
            whole = defined._replace(kind=defined.kind.removesuffix(" body"))
            if is_earlier and (_is_same_object(defined, dropped) or _is_same_object(whole, dropped)):
                return True
        is_unique = len(schemas[defined.kind, defined.ref.name]) == 1
        return not extract.proposed and any(
            _is_same_object(defined, other)
            and (is_unique or defined.ref.namespace.schema == other.ref.namespace.schema)
            for other in replacements.get(defined.ref.name, ())
        )

    results = []
    for extract in extracts:
        context, result = OracleContext(extract, naming), extract
        for row_type in _DEFINING_ROWS if drops or replacements else ():
            all_rows: Sequence[rows.OwnedRow] = extract.unpack_rows(row_type)
            if len(retained := [row for row in all_rows if not is_removed(row, context)]) < len(all_rows):
                result = replace_rows(result, row_type, retained)
        results.append(result)
    return results


def find_removed_objects(
    old_documents: Sequence[RawExtract], new_documents: Sequence[RawExtract], naming: NamingRules
) -> list[RemovedObject]:
    """The objects other than tables that `new_documents` drop or no longer define."""
    remaining = defaultdict(list)
    for defined in _iter_definitions(new_documents, naming):
        remaining[defined.ref.name].append(defined)
    candidates = set(_iter_definitions(old_documents, naming))
    names = {(item.kind, item.ref.name) for item in candidates}
    for extract in new_documents:
        # no source need define what is dropped: sequences are not in the dictionary read
        if extract.proposed:
            dropped = (item for _, item in _iter_drops(extract, naming))
            candidates.update(item for item in dropped if (item.kind, item.ref.name) not in names)
    return sorted(
        removed
        for removed in candidates
        if not any(_is_same_object(removed, other) for other in remaining[removed.ref.name])
    )


def iter_undefined_drops(extracts: Sequence[RawExtract], old_catalogue: Catalog) -> Iterator[RemovedObject]:
    """The tables that `documents` drop and no source defines. Code may use them all the same."""
    for extract in extracts:
        context = OracleContext(extract, old_catalogue.naming)
        created_names = {row.table_name for row in extract.unpack_rows(rows.DbaTable)}
        created_names |= {row.view_name for row in extract.unpack_rows(rows.DbaView)}
        for row in extract.unpack_rows(rows.Alteration):
            ref = context.build_table_ref(row.owner, row.table_name)
            if row.action == "drop" and not (old_catalogue.find_definition(ref) or ref.name in created_names):
                yield RemovedObject("table", ref)


def iter_unapplied_statements(extract: RawExtract) -> Iterator[str]:
    for row in extract.unpack_rows(rows.SchemaStatement):
        if row.action == "unapplied":
            what = (
                f"the effect of {row.object_type} is not checked" if row.object_type else "it is no statement"
            )
            yield f"{extract.origin}, line {row.file_line}: {what}."


def _iter_drops(
    extract: RawExtract, naming: NamingRules
) -> Iterator[tuple[rows.SchemaStatement, RemovedObject]]:
    context = OracleContext(extract, naming)
    for row in extract.unpack_rows(rows.SchemaStatement):
        if row.action == "drop":
            yield row, _build_object(row.object_type, row.owner, row.object_name, context)


def _iter_definitions(extracts: Iterable[RawExtract], naming: NamingRules) -> Iterator[RemovedObject]:
    for extract in extracts:
        context = OracleContext(extract, naming)
        for row_type in _DEFINING_ROWS:
            all_rows: Sequence[rows.OwnedRow] = extract.unpack_rows(row_type)
            yield from filter(None, (_identify_object(row, context) for row in all_rows))


def _identify_object(row: rows.OwnedRow, context: OracleContext) -> RemovedObject | None:
    match row:
        case rows.DbaSource():
            return _build_object(row.type, row.owner, row.name, context)
        case rows.DbaObject() if row.object_type.lower() not in _TABLE_KINDS:
            return _build_object(row.object_type, row.owner, row.object_name, context)
        case rows.DbaSynonym():
            return _build_object("synonym", row.owner, row.synonym_name, context)
        case rows.DatabaseLink() if row.file_order or not context.is_file:  # else the file only mentions it
            return _build_object("database link", row.owner, row.db_link, context)
        case rows.SchemaStatement(action="create"):
            return _build_object(row.object_type, row.owner, row.object_name, context)
    return None


def _build_object(object_type: str, owner: str, name: str, context: OracleContext) -> RemovedObject:
    kind, is_public = object_type.lower(), owner == "PUBLIC"
    namespace = Namespace(context.get_namespace("").system) if is_public else context.get_namespace(owner)
    bare_name = name.partition(".")[0].upper() if kind == "database link" else name
    return RemovedObject(kind, TableRef(namespace, bare_name), is_public=is_public)


def _is_same_object(first: RemovedObject, other: RemovedObject) -> bool:
    return (first.kind, first.is_public) == (
        other.kind,
        other.is_public,
    ) and first.ref.namespace.is_compatible_with(other.ref.namespace)
