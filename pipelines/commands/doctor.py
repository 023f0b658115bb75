"""`headwater doctor`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, Literal

import typer
from msgspec.structs import replace

from extractors.source import FEED_KIND, Source
from lineage.errors import EXIT_PROBLEMS_FOUND, HeadwaterError, UsageError
from pipelines.config import Config, load_config
from pipelines.console.options import DEFAULT_WORKSPACE, ConfigOption, Neo4jOption, WorkspaceOption
from reports.cells import escape_controls

_Diagnostic = tuple[Literal["ok", "note", "FIX"], str]


def run_doctor(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[SOURCE]...", help="Check only these sources.")
    ] = None,
    neo4j: Neo4jOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
) -> None:
    """Check each source's path, connection and grants, and Neo4j, and say what to fix."""
    settings = load_config(config)
    if not settings.sources:  # as `headwater run` does
        settings = replace(settings, sources=_load_stored_sources(workspace))
    source_names = (*settings.sources, *settings.feeds)
    if unknown := [name for name in names or () if name not in source_names]:
        raise UsageError(f"No source is named {unknown[0]}. There are: {', '.join(source_names) or 'none'}.")
    checks = [(name, _check_source(name, settings)) for name in source_names if not names or name in names]
    if uri := neo4j or ("" if names else settings.neo4j.uri):
        checks.append(("Neo4j", _check_neo4j(uri, settings.neo4j.database, workspace)))
    if not checks:
        raise UsageError("There is nothing to check: no source is configured. See `headwater init --help`.")
    problem_count = 0
    for name, check in checks:
        for severity, text in _catch_errors(check):
            problem_count += severity == "FIX"
            print(escape_controls(f"{severity:<5}{name}: {text}"), flush=True)
    if problem_count:
        raise typer.Exit(EXIT_PROBLEMS_FOUND)


def _load_stored_sources(workspace: Path) -> dict[str, Source]:
    from pipelines.workspace.database import open_for_reading
    from pipelines.workspace.extract_store import ExtractStore

    with suppress(HeadwaterError), open_for_reading(workspace) as open_workspace:
        stored_sources = ExtractStore(open_workspace).sources.values()
        return {stored.name: Source(path=stored.path) for stored in stored_sources if stored.path}
    return {}  # there is no workspace before the first run


def _catch_errors(check: Iterator[_Diagnostic]) -> Iterator[_Diagnostic]:
    try:
        yield from check
    except HeadwaterError as error:
        yield "FIX", str(error)


def _check_source(name: str, config: Config) -> Iterator[_Diagnostic]:
    if name in config.feeds:
        yield from _check_feed(name, config)
        return
    source = config.sources[name]
    if source.dsn:
        yield from _check_container(source)
    if not source.dsn:
        yield from _check_files(name, source)
    elif config.is_fully_read(name):
        yield from _check_database(source)
    else:
        yield "note", f"not read whole; its feeds are: {', '.join(config.list_feeds(name)) or 'none'}"
    if source.usage:
        from extractors.usage.database import find_unreadable_trails, read_usage

        read_usage(name, source, source.history_days, max_rows=1)
        yield "ok", f"its queries can be read ({source.usage})"
        for warning in find_unreadable_trails(source):
            yield "note", f"{warning.cause}, so reads that only it records are not counted. {warning.remedy}"


def _check_container(source: Source) -> Iterator[_Diagnostic]:
    from extractors.readers.connection import describe_source
    from extractors.readers.database import read_container_name

    if read_container_name(source) == "CDB$ROOT":
        cause = (
            f"{describe_source(source)} logs on to CDB$ROOT, which shows no object of a pluggable database"
        )
        yield _build_diagnostic(cause, "Set `dsn` to the service of the pluggable database")


def _check_feed(name: str, config: Config) -> Iterator[_Diagnostic]:
    from extractors.extractor import ExtractionWarning, get_extractor
    from extractors.inputs import ConnectionRequest
    from extractors.oracle.rows import TableColumn

    feed = config.feeds[name]
    request = ConnectionRequest(name, config.sources[feed.source], feed, config.naming)
    extracts = get_extractor(FEED_KIND).read_connection(request).extracts
    tables = {(row.owner, row.table_name) for row in extracts[0].unpack_rows(TableColumn)}
    yield "ok", f"the feed reads the definitions of {len(tables):,} tables and views"
    for warning in (warning for extract in extracts for warning in extract.unpack_rows(ExtractionWarning)):
        yield _build_diagnostic(warning.cause, warning.remedy)


def _check_database(source: Source) -> Iterator[_Diagnostic]:
    """Reads one row per table. The extractor decides which warnings apply to this version."""
    from extractors.extractor import ExtractionWarning, get_extractor
    from extractors.raw_extract import build_extract
    from extractors.readers.connection import describe_source
    from extractors.readers.database import read_database

    extractor = get_extractor(source.kind)
    tables = read_database(source, extractor.list_table_queries(source), max_rows=1)
    unread = {(warning["TABLE_NAME"], warning["COLUMN_NAME"]) for warning in tables[ExtractionWarning.TABLE]}
    nonempty_count = sum(bool(rows) for name, rows in tables.items() if name != ExtractionWarning.TABLE)
    warnings = build_extract(extractor.name, "", extractor.from_repository(tables, source)).unpack_rows(
        ExtractionWarning
    )
    if nonempty_count:
        yield "ok", f"connected as {describe_source(source)}; {nonempty_count} tables have rows"
    else:
        yield (
            "FIX",
            f"connected as {describe_source(source)}, but no table has rows; check `owner` and `include`",
        )
    for warning in warnings:
        # A warning without a table summarizes several, such as all views replaced by ALL_ views.
        if not warning.table_name or (warning.table_name, warning.column_name) in unread:
            yield _build_diagnostic(warning.cause, warning.remedy)


def _build_diagnostic(cause: str, remedy: str) -> _Diagnostic:
    return "FIX" if remedy else "note", f"{cause.rstrip('.')}. {remedy}".strip()


def _check_files(name: str, source: Source) -> Iterator[_Diagnostic]:
    from lineage.progress import ignore_progress
    from pipelines.extract.directories import read_files

    read_result = read_files(name, source, Path(source.path), {}, [], ignore_progress)
    for error in read_result.errors.values():
        yield "FIX", error
    if guessed_files := [file for record, _ in read_result.records for file in record.assumed]:
        yield (
            "note",
            f"the encoding is guessed for text that is not Unicode, as in {guessed_files[0]}; set `encoding`",
        )
    if extractor_counts := Counter(record.tool for record, _ in read_result.records):
        counts = ", ".join(f"{count} {extractor}" for extractor, count in sorted(extractor_counts.items()))
        yield "ok", f"{source.path} can be read ({counts}; {read_result.skipped_count} other files skipped)"
    elif not read_result.errors:
        yield "FIX", f"{source.path} contains no supported file; check `path` and `kind`"


def _check_neo4j(uri: str, database: str, workspace: Path) -> Iterator[_Diagnostic]:
    from loaders.neo4j.store import Neo4jStore
    from loaders.neo4j.target import Neo4jTarget
    from pipelines.workspace.database import open_for_reading
    from pipelines.workspace.location import get_owner_id

    owner_id = ""
    # there is none before the first run
    with (
        suppress(HeadwaterError),
        open_for_reading(workspace) as open_workspace,
    ):
        owner_id = get_owner_id(open_workspace)
    with Neo4jTarget(uri, database, retry_timeout=1) as target:
        target.check_ownership(owner_id)
    database_label = f"the database {database}" if database else "its home database"
    yield "ok", f"connected to {uri}, and this workspace may load {database_label}"
    with closing(Neo4jStore(uri, database)) as store:
        for warning in store.get_warnings():
            yield "note", warning
