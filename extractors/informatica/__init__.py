"""Informatica PowerCenter extractor.

`readers` populate the raw `tables`. `analysis` plans the jobs of all documents with `planning`, then traces
each port by port with `tracing`, using the rules in `transformations`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import IO, ClassVar

from msgspec import convert
from msgspec.structs import replace

from extractors.extractor import AnalysisSettings, AnalysisUnit, Extractor, QueriedTables, TableQuery
from extractors.informatica import secrets
from extractors.informatica.analysis.planning.plans import TOOL_NAME
from extractors.informatica.readers import repository
from extractors.informatica.readers.export import read_export
from extractors.informatica.readers.parameter_file import is_parameter_file, read_parameter_file
from extractors.informatica.readers.repository.references import ROW_REFERENCES
from extractors.informatica.tables import TABLES, FolderRow
from extractors.raw_extract import RawExtract, RawTables
from extractors.readers.xml import read_root_name
from extractors.redaction import ExtractRedactor
from extractors.source import Source
from lineage.catalog import Catalog


class PowerCenter(Extractor):
    name = TOOL_NAME
    title = "PowerCenter"
    repository_title = "a PowerCenter repository"
    alias_title = "PowerCenter connection"
    tables = TABLES
    reads_xml = True
    row_references = ROW_REFERENCES
    load_keys: ClassVar[Mapping[str, tuple[str, ...]]] = {"PC_MAPPINGS": ("NAME",)}
    definition_keys: ClassVar[Mapping[str, tuple[str, ...]]] = {"PC_DEFINITIONS": ("DBD_NAME", "NAME")}

    def can_read_file(self, file_name: str, head: bytes) -> bool:
        return read_root_name(head) == "POWERMART" or is_parameter_file(file_name, head)

    def read_file(self, origin: str, stream: IO[bytes]) -> RawTables:
        head = stream.read(4096)
        stream.seek(0)
        return read_parameter_file(stream) if is_parameter_file(origin, head) else read_export(origin, stream)

    def list_table_queries(self, source: Source) -> Sequence[TableQuery]:
        return repository.build_queries(source)

    def from_repository(self, tables: QueriedTables, source: Source) -> RawTables:
        return self.filter_tables(repository.read_repository(tables, source), source)

    def filter_tables(self, tables: RawTables, source: Source) -> RawTables:
        """Mark filtered-out folders as excluded; they are retained to resolve shortcuts into them."""
        folders = [convert(row, FolderRow) for row in tables.get(FolderRow.TABLE, ())]
        marked = [
            row if source.includes_any_name(row.name) else replace(row, excluded="YES") for row in folders
        ]
        return {**tables, FolderRow.TABLE: marked}

    def redact_extract(self, redactor: ExtractRedactor) -> None:
        secrets.redact_extract(redactor)

    def declare_objects(
        self, extracts: Sequence[RawExtract], catalog: Catalog, settings: AnalysisSettings
    ) -> None:
        from extractors.informatica.analysis import units  # file detection imports this module in every run

        if not catalog.is_overlay:  # a proposal is planned with all other documents, and wins there
            units.declare_objects(extracts, catalog)

    def iter_units(self, extract: RawExtract, settings: AnalysisSettings) -> Iterable[AnalysisUnit]:
        from extractors.informatica.analysis import units

        return units.iter_units(extract)

    def iter_aliases(self, extract: RawExtract) -> Iterable[str]:
        from extractors.informatica.analysis.aliases import collect_aliases

        return collect_aliases(extract)


TOOL = PowerCenter()
