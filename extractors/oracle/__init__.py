"""Oracle: SQL files and the dictionary are read into one set of raw tables, for one analyzer."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import PurePath
from typing import IO, ClassVar

from extractors.extractor import AnalysisSettings, AnalysisUnit, Extractor, QueriedTables, TableQuery
from extractors.inputs import ConnectionRequest, InputContents
from extractors.oracle import rows, secrets
from extractors.oracle.analysis import named_columns
from extractors.oracle.analysis.jobs import (
    analytic_views,
    cubes,
    file_copies,
    loads,
    profiles,
    run_log,
    scheduler,
    scripts,
    stored_code,
    views,
)
from extractors.oracle.analysis.schema import conflicts, files, names, proposals, tables
from extractors.oracle.analysis.sequences.preparation import prepare_extracts
from extractors.oracle.configuration import storage
from extractors.oracle.readers.dictionary import normalization, queries
from extractors.oracle.readers.dictionary.queries import ROW_REFERENCES
from extractors.oracle.readers.loader.control_file import read_control_file
from extractors.oracle.readers.loader.syntax import is_control_file
from extractors.oracle.readers.migrations import flyway, liquibase
from extractors.oracle.readers.script import detection, inspection
from extractors.oracle.readers.script.reader import decode_script, read_script
from extractors.oracle.readers.shell.batch import is_batch_file
from extractors.oracle.readers.shell.reader import is_shell_script, read_shell_script, runs_oracle_client
from extractors.raw_extract import RawExtract, RawTables, build_extract
from extractors.redaction import ExtractRedactor
from extractors.source import Source
from lineage.catalog import Catalog
from lineage.identity import NamingRules
from lineage.sql import build_word_set

_EXTENSIONS = build_word_set("""
    .sql .ddl .dml .pls .plsql .plb .pks .pkb .pkh .pkg .pck .spc .bdy .prc .proc .fnc .trg .typ .tps .tpb
    .tyb .vw .vws .viw .mvw .mv .mview .tab .tbl .syn .dbl .con .cmt .pdc
""")
# each may depend on earlier ones
_DECLARING_MODULES = (
    files,
    loads,
    names,
    analytic_views,
    cubes,
    stored_code,
    tables,
    scheduler,
    storage,
    file_copies,
)
_ANALYZING_MODULES = (
    named_columns,
    names,
    analytic_views,
    cubes,
    stored_code,
    tables,
    scheduler,
    scripts,
    conflicts,
    proposals,
    views,
    run_log,
    profiles,
)


class OracleExtractor(Extractor):
    name = "oracle"
    title = "Oracle"
    repository_title = "Oracle's data dictionary"
    alias_title = "database link"
    tables = (*rows.RAW_TABLES, storage.ConfigurationCell)
    load_keys: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "DBA_VIEWS": ("OWNER", "VIEW_NAME"),
        "DBA_MVIEWS": ("OWNER", "MVIEW_NAME"),
    }
    definition_keys: ClassVar[Mapping[str, tuple[str, ...]]] = {"DBA_TABLES": ("OWNER", "TABLE_NAME")}
    code_tables = inspection.CODE_TABLES
    row_references = ROW_REFERENCES

    def can_read_file(self, file_name: str, head: bytes) -> bool:
        return (
            PurePath(file_name).suffix.lower() in _EXTENSIONS
            or liquibase.is_changelog(file_name, head)
            or flyway.has_placeholders(file_name, head)
            or flyway.is_java_migration(file_name)
        )

    def is_script(self, file_name: str, read_head: Callable[[], str], *, allow_title: bool) -> bool:
        if not (detection.may_be_script(file_name) or is_batch_file(file_name)):
            return False
        if is_shell_script(file_name, head := read_head()):
            return runs_oracle_client(head)
        return is_control_file(head) or detection.is_script(head, allow_title=allow_title)

    def read_input(self, origin: str, stream: IO[bytes], source: Source) -> InputContents:
        data = stream.read()
        raw_tables = self.read_file(origin, BytesIO(data))
        contents = inspection.inspect_script(origin, data.decode(), raw_tables)
        return contents._replace(extracts=[self.build_file_extract(origin, raw_tables, source)])

    def read_file(self, origin: str, stream: IO[bytes]) -> RawTables:
        text = decode_script(origin, stream)
        if flyway.is_java_migration(origin):
            return flyway.read_java_migration(origin)
        if flyway.is_configuration(origin):
            return flyway.read_configuration(origin, text)
        if liquibase.is_changelog(origin, text[:4096].encode()):
            return liquibase.read_changelog(origin, text)
        if is_control_file(text):
            return read_control_file(origin, text)
        if is_shell_script(origin, text):
            return read_shell_script(origin, text)
        return read_script(origin, text)

    def read_connection(self, request: ConnectionRequest) -> InputContents:
        from extractors.oracle.readers.dictionary.incremental import read_dictionary  # imports the driver

        tables, row_digests = read_dictionary(request.source, request.previous)
        return InputContents([build_extract(self.name, request.name, tables)], row_digests=row_digests)

    def filter_tables(self, tables: RawTables, source: Source) -> RawTables:
        return normalization.apply_filters(tables, source)

    def list_table_queries(self, source: Source) -> Sequence[TableQuery]:
        return queries.build_queries(source)

    def from_repository(self, tables: QueriedTables, source: Source) -> RawTables:
        return normalization.normalize_tables(tables, source)

    def prepare_extracts(self, extracts: Sequence[RawExtract], naming: NamingRules) -> Sequence[RawExtract]:
        return prepare_extracts(extracts, naming)

    def redact_extract(self, redactor: ExtractRedactor) -> None:
        secrets.redact_extract(redactor)

    def iter_code_writes(self, extract: RawExtract) -> Iterable[str]:
        return inspection.iter_code_writes(extract)

    def declare_objects(
        self, extracts: Sequence[RawExtract], catalog: Catalog, settings: AnalysisSettings
    ) -> None:
        for module in _DECLARING_MODULES:
            module.declare_objects(extracts, catalog)

    def iter_units(self, extract: RawExtract, settings: AnalysisSettings) -> Iterator[AnalysisUnit]:
        for module in _ANALYZING_MODULES:
            yield from module.iter_units(extract)

    def iter_aliases(self, extract: RawExtract) -> Iterable[str]:
        return names.list_database_links(extract)


TOOL = OracleExtractor()
