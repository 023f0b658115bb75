"""The size and logic of views, routines and scripts, and the tables that code names or that are granted."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import pairwise, starmap

from msgspec.structs import replace

from extractors.extractor import AnalysisUnit
from extractors.oracle import rows
from extractors.oracle.analysis.context import OracleContext, build_context
from extractors.raw_extract import RawExtract
from lineage import sql
from lineage.analysis import AnalysisResult, Job
from lineage.catalog import Catalog
from lineage.digests import compute_digest
from lineage.profiles import JobProfile, TableUse, merge_profiles
from lineage.sql.canonical import canonicalize_query
from lineage.sql.measures import iter_anchor_tables, iter_queried_tables, measure_code
from lineage.sql.tables import iter_table_names


def build_view_profile(query: sql.Tokens, context: sql.Context) -> JobProfile:
    tables = tuple(context.resolve_table(name) for name, *_ in iter_table_names(query))
    columns = [context.catalog.get_columns(table) for table in tables]
    physical_columns = {column.name for items in columns for column in items} if all(columns) else None
    words, _ = canonicalize_query(query, physical_columns)
    return replace(measure_code(query), logic=compute_digest(words), logic_tables=tables)


def add_routine_profiles(
    jobs: list[Job], unit_id: str, code: sql.Tokens, first_line: int, context: sql.Context
) -> tuple[list[Job], list[TableUse]]:
    """A routine's code extends to the next routine. What precedes the first belongs to the unit."""
    lines = sorted({job.line or 0 for job in jobs})
    starts = [bisect_left(range(len(code)), line - first_line + 1, key=code.get_line) for line in lines]
    spans = dict(zip(lines, starmap(slice, pairwise((*starts, len(code)))), strict=True))
    uses = _list_code_uses(code[: starts[0]] if jobs else code, unit_id, context)
    profiled = []
    for job in jobs:
        tokens = code[spans[job.line or 0]]
        profiled.append(replace(job, profile=measure_code(tokens)))
        uses += _list_code_uses(tokens, job.id, context)
    return profiled, uses


def measure_script(
    context: OracleContext, job_id: str, catalog: Catalog
) -> tuple[JobProfile, list[TableUse]]:
    profiles, uses = [], []
    for row in context.extract.unpack_rows(rows.ScriptStatement):
        if row.kind == "code":
            profiles.append(measure_code(tokens := sql.tokenize(row.text)))
            uses += _list_code_uses(
                tokens, job_id, sql.Context(catalog, context.get_namespace(row.file_schema))
            )
    return merge_profiles(profiles), list(dict.fromkeys(uses))


def _list_code_uses(tokens: sql.Tokens, user: str, context: sql.Context) -> list[TableUse]:
    queried, anchors = dict.fromkeys(iter_queried_tables(tokens)), dict.fromkeys(iter_anchor_tables(tokens))
    return [
        *(TableUse(context.resolve_table(name), "query", user) for name in queried),
        *(TableUse(context.resolve_table(name), "type", user) for name in anchors),
    ]


def iter_units(extract: RawExtract) -> Iterator[AnalysisUnit]:
    if grants := extract.unpack_rows(rows.TablePrivilege):
        yield AnalysisUnit(f"{extract.origin}: grants", grants, partial(_read_grants, grants, extract))


def _read_grants(grants: list[rows.TablePrivilege], extract: RawExtract, catalog: Catalog) -> AnalysisResult:
    context = build_context(extract, catalog)
    uses = (
        TableUse(context.build_table_ref(row.owner, row.table_name), "grant", row.grantee) for row in grants
    )
    return AnalysisResult(table_uses=list(dict.fromkeys(uses)))
