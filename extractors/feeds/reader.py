"""One feed, read in one read-only transaction."""

from collections.abc import Iterable, Iterator
from unicodedata import normalize

from extractors.extractor import ExtractionWarning
from extractors.feeds.fetching import fetch_code, validate_query
from extractors.feeds.objects import DictionaryCache, ObjectName
from extractors.feeds.rows import AssumedSource, FetchedCode
from extractors.feeds.traversal import FeedTraversal, get_source_tables, to_local_names
from extractors.oracle import rows
from extractors.oracle.analysis.context import OracleContext
from extractors.raw_extract import RawExtract, RawTables, build_extract
from extractors.readers.database import open_read_transaction, retry_transient_errors
from extractors.sheets.rows import ROW_TYPES
from extractors.source import Feed, Source
from lineage.errors import UnreadableInputError
from lineage.identity import NamingRules, fold_identifier
from lineage.sql import tokenize

_MAX_LISTED_UNITS = 5


@retry_transient_errors
def read_feed(origin: str, feed: Feed, source: Source, naming: NamingRules) -> list[RawExtract]:
    """Return extracts for the feed's part of the dictionary, its loads and its subject area."""
    query = feed.query and validate_query(feed.query)
    with open_read_transaction(source) as transaction:
        traversal = FeedTraversal(DictionaryCache(transaction), origin)
        start = _resolve_object_name(
            feed.start_name, fold_identifier(source.schema) or source.account, traversal
        )
        package = _resolve_object_name(feed.package, start.owner, traversal) if feed.package else None
        traversal.code = fetch_code(transaction, query, start) if query else []
        traversal.fetch_upstream_objects(
            traversal.find_called_routines(traversal.code)
            | (traversal.find_triggers(start) if feed.table else set())
        )
        members = (
            traversal.find_downstream_objects(start)
            if feed.direction == "downstream"
            else traversal.dictionary.existing_names
        )
        dynamic_code = traversal.find_unread_dynamic_code() if feed.direction == "downstream" else []
        dictionary, _ = traversal.build_extracts()
    assumed_sources = list(_iter_assumed_sources(package, start, dictionary, traversal)) if package else []
    warnings = (
        [] if assumed_sources or not (query or package) else list(_iter_unloaded_warnings(start, traversal))
    )
    warnings += [_build_dynamic_code_warning(start, dynamic_code)] if dynamic_code else []
    loads: RawTables = {
        FetchedCode.TABLE: traversal.code,
        AssumedSource.TABLE: assumed_sources,
        ExtractionWarning.TABLE: warnings,
    }
    extracts = [dictionary, build_extract("feeds", origin, loads)]
    if feed.area:
        name_context = OracleContext(RawExtract("", origin, {}, b"", system=source.system), naming)
        tables = members & to_local_names(table.ref for table in traversal.catalog.iter_tables())
        extracts.append(
            _build_area_extract(
                origin, feed.area, (name_context.build_table_ref(*name).id for name in sorted(tables))
            )
        )
    return extracts


def _resolve_object_name(text: str, schema: str, traversal: FeedTraversal) -> ObjectName:
    tokens = tokenize(text)
    parts, after = tokens.parse_dotted_name(0)
    if not 0 < len(parts) < 3 or after < len(tokens):
        raise UnreadableInputError(
            f"{text} is not a valid name; write SCHEMA.NAME, in double quotes where Oracle needs them."
        )
    name = ObjectName(schema, parts[0]) if len(parts) == 1 else ObjectName(*parts)
    traversal.fetch_objects([name])
    if (resolved_name := traversal.resolve_synonym(name)) not in traversal.dictionary.existing_names:
        remedy = "check the name, the account's grants, and the source's `include` and `exclude`"
        raise UnreadableInputError(f"the dictionary shows no {resolved_name}; {remedy}.")
    return resolved_name


def _iter_assumed_sources(
    package: ObjectName, table: ObjectName, dictionary: RawExtract, traversal: FeedTraversal
) -> Iterator[AssumedSource]:
    """Yield the dependencies of `package` that its traced code does not account for."""
    traced_tables = {
        ref
        for write in traversal.iter_writes()
        if write.basis == "code"
        for ref in (write.target, *get_source_tables(write))
    }
    loads = [write for write in traversal.iter_writes() if to_local_names([write.target]) == {table}]
    linked_tables = set().union(*map(get_source_tables, loads))
    if any(write.basis == "code" and write.operation != "delete" for write in loads):
        linked_tables |= traced_tables
    name_context = OracleContext(dictionary, traversal.catalog.naming)
    linked_tables.add(name_context.build_table_ref(*table))
    for row in dictionary.unpack_rows(rows.DbaDependency):
        if (row.owner, row.name) == package and row.referenced_type != "NON-EXISTENT":
            name, link = row.referenced_name, row.referenced_link_name
            schema = "" if row.referenced_owner == "PUBLIC" else row.referenced_owner
            ref = traversal.catalog.resolve_table(name, name_context.get_namespace(row.owner), schema, link)
            if ref not in linked_tables and (ref.namespace.alias or traversal.catalog.find_definition(ref)):
                linked_tables.add(ref)
                yield AssumedSource(*table, *package, schema, name, link)


def _iter_unloaded_warnings(table: ObjectName, traversal: FeedTraversal) -> Iterator[ExtractionWarning]:
    if table not in to_local_names(write.target for write in traversal.iter_writes()):
        cause = f"nothing that the feed read was seen to load {table}"
        yield ExtractionWarning(cause=cause, remedy="Check the feed's `table`, and its `package` or `query`.")


def _build_dynamic_code_warning(start: ObjectName, units: list[ObjectName]) -> ExtractionWarning:
    names = ", ".join(map(str, units[:_MAX_LISTED_UNITS])) + " and others" * (len(units) > _MAX_LISTED_UNITS)
    return ExtractionWarning(
        rows.DbaSource.TABLE,
        cause=f"code outside the feed builds SQL at run time or is wrapped, so it may read {start}: {names}",
        remedy="Read the source whole, with `whole = true`.",
    )


def _build_area_extract(origin: str, area: str, tables: Iterable[str]) -> RawExtract:
    """Build a sheet extract, so that `area` merges with any area of that name in a sheet."""
    area = " ".join(normalize("NFC", area).split())
    members = [{"AREA": area, "TABLES": table} for table in tables]
    return build_extract("sheets", origin, {ROW_TYPES["groups"].TABLE: members})
