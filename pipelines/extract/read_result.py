"""The result of reading one source, before it is stored in the workspace."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from msgspec.structs import replace

from extractors.extractor import ExtractionWarning, get_extractor
from extractors.raw_extract import RawExtract, build_extract
from extractors.source import Source
from lineage.usage.executions import Log
from pipelines.extract.measures import measure_documents
from pipelines.workspace.extract_store import InputRecord, SkippedFile, pack_extracts

GENERATED_OUTPUT = "written by Headwater"  # a reason for skipping a file


@dataclass
class ReadResult:
    # with their extracts, if new
    records: list[tuple[InputRecord, bytes | None]] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)  # by the path that failed
    skipped: dict[str, SkippedFile] = field(default_factory=dict)  # by origin
    logs: list[Log] = field(default_factory=list)

    @property
    def skipped_count(self) -> int:
        return len(self.skipped)


def pack_record(record: InputRecord, extracts: list[RawExtract], source: Source) -> tuple[InputRecord, bytes]:
    """Serialize `extracts`, and add their size to `record` for the shrink guard."""
    rows: Counter[str] = Counter()
    for extract in extracts[:1] if record.database else extracts:
        log_tables = _get_log_tables(record.tool)
        rows.update(
            {table: count for table, count in extract.count_rows().items() if table not in log_tables}
        )
    qualified = [
        replace(d, system=source.system or d.system, schema=source.schema or d.schema) for d in extracts
    ]
    unread = {
        warning.table_name for extract in extracts for warning in extract.unpack_rows(ExtractionWarning)
    }
    measures = {} if record.database else measure_documents(extracts)
    return replace(record, rows=dict(rows), unread=tuple(sorted(unread)), measures=measures), pack_extracts(
        qualified
    )


def build_error_record(origin: str, source: str, cause: str) -> tuple[InputRecord, bytes]:
    """A placeholder for a file that was never readable, so that answers can report it."""
    warning = ExtractionWarning(cause=cause, remedy="Fix the file, or export it again.")
    return InputRecord(origin, source, error=cause), pack_extracts(
        [build_extract("", origin, {ExtractionWarning.TABLE: [warning]})]
    )


@cache
def _get_log_tables(extractor: str) -> set[str]:
    return {table.TABLE for table in get_extractor(extractor).tables if table.IS_LOG} | {
        ExtractionWarning.TABLE
    }
