"""Oracle Data Integrator.

`readers` fill the raw `tables`. `topology`, `models` and `registry` declare the objects of all extracts, and
then `mappings`, `interfaces`, `code` and `schedules` analyze each object.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import IO, ClassVar

from extractors.extractor import (
    AnalysisSettings,
    AnalysisUnit,
    Extractor,
    QueriedTables,
    TableQuery,
)
from extractors.odi import secrets
from extractors.odi.analysis.code.functions import declare_functions
from extractors.odi.analysis.code.knowledge_modules import declare_modules
from extractors.odi.analysis.code.procedures import read_commands, trace_procedure
from extractors.odi.analysis.code.variables import declare_variables
from extractors.odi.analysis.interfaces.design import declare_interfaces, read_interface
from extractors.odi.analysis.interfaces.job import trace_interface
from extractors.odi.analysis.mappings.diagram import declare_reusable_mappings, read_diagram
from extractors.odi.analysis.mappings.job import trace_mapping
from extractors.odi.analysis.models import declare_models
from extractors.odi.analysis.registry import (
    build_design_ref,
    declare_designs,
    declare_folders,
    declare_scenarios,
    get_shortcut_base,
    iter_design_rows,
)
from extractors.odi.analysis.schedules.history import trace_history
from extractors.odi.analysis.schedules.load_plans import trace_load_plan
from extractors.odi.analysis.schedules.packages import declare_packages, read_package, trace_package
from extractors.odi.analysis.schedules.scenarios import declare_outlines, read_scenario, trace_scenario
from extractors.odi.analysis.topology import declare_topology, list_oracle_urls
from extractors.odi.index import OdiIndex
from extractors.odi.readers import repository
from extractors.odi.readers.export import ROOT, read_export
from extractors.odi.readers.filtering import filter_folders
from extractors.odi.readers.normalization import normalize_rows
from extractors.odi.readers.references import ROW_REFERENCES
from extractors.odi.tables import TABLES
from extractors.odi.tables import design as d
from extractors.odi.tables import runtime as r
from extractors.odi.tables import structure as s
from extractors.raw_extract import RawExtract, RawTables
from extractors.readers import xml
from extractors.redaction import ExtractRedactor
from extractors.source import Source
from lineage.analysis import AnalysisResult
from lineage.catalog import Catalog
from lineage.identity import NamingRules

# Each may look up what earlier ones have declared, in any extract.
_DECLARATIONS = (
    declare_folders,
    declare_designs,
    declare_functions,
    declare_variables,
    declare_modules,
    declare_reusable_mappings,
    declare_interfaces,
    declare_packages,
    declare_scenarios,
    declare_outlines,
)
_TABLES_WITH_LOGICAL_SCHEMA = (
    s.SnpLschema,
    s.SnpModel,
    d.SnpPop,
    d.SnpSourceTab,
    d.SnpLineTrt,
    r.SnpScenTask,
)


class OdiExtractor(Extractor):
    name = "odi"
    title = "ODI"
    repository_title = "an ODI repository"
    alias_title = "ODI logical schema"
    tables = TABLES
    reads_xml = True
    row_references = ROW_REFERENCES
    load_keys: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "SNP_POP": ("POP_NAME",),
        "SNP_MAPPING": ("NAME",),
        "SNP_TRT": ("TRT_NAME",),
        "SNP_SCEN": ("SCEN_NAME",),
    }
    definition_keys: ClassVar[Mapping[str, tuple[str, ...]]] = {"SNP_TABLE": ("TABLE_NAME",)}

    def can_read_file(self, file_name: str, head: bytes) -> bool:
        return xml.read_root_name(head) == ROOT

    def read_file(self, origin: str, stream: IO[bytes]) -> RawTables:
        return normalize_rows(read_export(origin, stream))

    def list_table_queries(self, source: Source) -> Sequence[TableQuery]:
        return repository.build_queries(source)

    def from_repository(self, tables: QueriedTables, source: Source) -> RawTables:
        return repository.from_repository(tables, source)

    def filter_tables(self, tables: RawTables, source: Source) -> RawTables:
        rows = repository.convert_tables(tables)
        filter_folders(rows, source)
        return normalize_rows(rows)

    def redact_extract(self, redactor: ExtractRedactor) -> None:
        secrets.redact_extract(redactor)

    def list_database_urls(
        self, extracts: Iterable[RawExtract], naming: NamingRules
    ) -> Iterable[tuple[str, str]]:
        return list_oracle_urls([OdiIndex(extract) for extract in extracts], naming)

    def declare_objects(
        self, extracts: Sequence[RawExtract], catalog: Catalog, settings: AnalysisSettings
    ) -> None:
        if not extracts:
            return
        indexes = [OdiIndex(extract) for extract in extracts]
        declare_topology(indexes, catalog, settings.odi_context)
        declare_models(indexes, catalog)
        for declare in _DECLARATIONS:
            for index in indexes:
                declare(index, catalog)

    def iter_units(self, extract: RawExtract, settings: AnalysisSettings) -> Iterable[AnalysisUnit]:
        index = OdiIndex(extract)
        yield from _iter_design_units(index)
        for row in index.get_rows_by_id(r.SnpScen).values():
            yield _build_unit(
                trace_scenario, read_scenario(index, row), index.format_location("Scenarios", row.scen_name)
            )
        for plan in index.get_rows_by_id(r.SnpLoadPlan).values():
            steps = index.find_rows(r.SnpLpStep, "i_load_plan", plan.i_load_plan)
            yield _build_unit(
                trace_load_plan, plan, steps, index.format_location("Load plans", plan.load_plan_name)
            )
        if extract.has_table(r.SnpSession) or extract.has_table(r.SnpLpiRun):
            yield AnalysisUnit(
                index.format_location("Sessions"), extract.digest, partial(trace_history, OdiIndex(extract))
            )

    def iter_aliases(self, extract: RawExtract) -> Iterable[str]:
        names = {
            getattr(row, column)
            for table in _TABLES_WITH_LOGICAL_SCHEMA
            for row in extract.unpack_rows(table)
            for column in table.__struct_fields__
            if column.endswith("lschema_name")
        }
        refs = OdiIndex(extract).object_refs.values()
        names |= {ref.qualified_name for ref in refs if ref.adapter_intf_type.endswith("ILogicalSchema")}
        return sorted({name.strip() for name in names if name})


def _iter_design_units(index: OdiIndex) -> Iterator[AnalysisUnit]:
    for row in iter_design_rows(index):
        if get_shortcut_base(index, row):
            continue
        design = build_design_ref(index, row)
        location = index.format_location(*design.folder, design.name)
        match row:
            case d.SnpMapping() if row.is_reusable != "Y":
                yield _build_unit(trace_mapping, read_diagram(index, row), location)
            case d.SnpPop():
                yield _build_unit(trace_interface, read_interface(index, row), location)
            case d.SnpTrt():
                yield _build_unit(
                    trace_procedure,
                    design,
                    index.get_text(row.i_txt_trt_txt),
                    read_commands(index, row),
                    location,
                )
            case r.SnpPackage():
                yield _build_unit(trace_package, read_package(index, row), location)


def _build_unit(trace: Callable[..., AnalysisResult], *content: object) -> AnalysisUnit:
    """`content` holds all arguments of `trace` except the catalog, and ends with the location."""
    return AnalysisUnit(str(content[-1]), content, partial(trace, *content))


TOOL = OdiExtractor()
