"""Synonyms, database links and directories: names that refer to other objects."""

from collections.abc import Iterator, Sequence
from functools import partial

from extractors.extractor import AnalysisUnit
from extractors.oracle import rows
from extractors.oracle.analysis.context import (
    OracleContext,
    build_context,
    format_location,
    get_change_marker,
)
from extractors.raw_extract import RawExtract
from lineage.analysis import AnalysisResult, Finding, Synonym
from lineage.catalog import Catalog
from lineage.identity import Namespace, TableRef, join_name_parts

_DIRECTORY = "oracle directory"


def declare_objects(extracts: Sequence[RawExtract], catalog: Catalog) -> None:
    contexts = [build_context(extract, catalog) for extract in extracts]
    for context in contexts:
        for link in context.extract.unpack_rows(rows.DatabaseLink):
            owner = None if link.owner == "PUBLIC" else context.get_namespace(link.owner)
            catalog.declare_link(link.db_link, link.username, owner)
        for row in context.extract.unpack_rows(rows.DbaDirectory):
            name = join_name_parts(context.get_namespace("").system, row.directory_name)
            catalog.define_object(
                _DIRECTORY, name, row.directory_path.rstrip("/\\"), get_change_marker(context.extract)
            )
    latest: dict[tuple[Namespace, str, bool], str] = {}
    for context in sorted(contexts, key=lambda context: get_change_marker(context.extract), reverse=True):
        for item in context.extract.unpack_rows(rows.DbaSynonym):
            synonym, changed = _build_synonym(item, context, catalog), get_change_marker(context.extract)
            if latest.setdefault((synonym.namespace, synonym.name, synonym.public), changed) == changed:
                catalog.declare_synonym(synonym)


def iter_units(extract: RawExtract) -> Iterator[AnalysisUnit]:
    if synonyms := extract.unpack_rows(rows.DbaSynonym):
        yield AnalysisUnit(extract.origin, synonyms, partial(_check_synonyms, synonyms, extract))


def list_database_links(extract: RawExtract) -> list[str]:
    return sorted({link.db_link.partition(".")[0] for link in extract.unpack_rows(rows.DatabaseLink)})


def build_file_ref(directory: str, name: str, default_namespace: Namespace, catalog: Catalog) -> TableRef:
    """A directory is an alias of its path."""
    path = catalog.find_object(_DIRECTORY, join_name_parts(default_namespace.system, directory), str)
    return TableRef(
        catalog.naming.resolve_alias(directory, Namespace(schema=path) if path else None), name, True
    )


def _build_synonym(row: rows.DbaSynonym, context: OracleContext, catalog: Catalog) -> Synonym:
    is_public = row.owner == "PUBLIC"
    namespace = Namespace(context.get_namespace("").system) if is_public else context.get_namespace(row.owner)
    if row.db_link:
        target_namespace = catalog.resolve_link(row.db_link, namespace).replace_schema(row.table_owner)
    else:
        target_namespace = (
            Namespace(namespace.system)
            if row.table_owner == "PUBLIC"
            else context.get_namespace(row.table_owner)
        )
    return Synonym(namespace, row.synonym_name, TableRef(target_namespace, row.table_name), is_public)


def _check_synonyms(synonyms: list[rows.DbaSynonym], extract: RawExtract, catalog: Catalog) -> AnalysisResult:
    context, findings = build_context(extract, catalog), []
    for row in synonyms:
        synonym = _build_synonym(row, context, catalog)
        synonym_ref = TableRef(synonym.namespace, synonym.name)
        if (
            synonym.target == synonym_ref
            or catalog.resolve_synonym(synonym_ref) != synonym_ref
            or catalog.find_tables_by_name(synonym_ref.name)
        ):
            continue
        findings.append(
            Finding(
                "unresolved name",
                f"The synonym {synonym_ref.id} for {synonym.target.id} is part of a cycle, "
                "or has a second target.",
                "If they belong to several schemas, make each schema's files a source with its own `schema`.",
                "tables",
                frozenset((synonym_ref, synonym.target)),
                format_location(extract, row.owner, row.synonym_name),
                row.line_number,
                code="unresolved-synonym",
                subject=synonym_ref.id,
            )
        )
    return AnalysisResult(findings=findings)
