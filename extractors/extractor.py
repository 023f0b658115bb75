"""The extractor interface. Each package in `extractors` exposes one `Extractor`, named `TOOL`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from operator import attrgetter
from typing import IO, TYPE_CHECKING, ClassVar, Literal, NamedTuple

from msgspec import Struct

from extractors.inputs import ConnectionRequest, InputContents
from extractors.raw_extract import RawExtract, RawTables, Row, build_extract
from extractors.source import Source
from lineage.analysis import AnalysisResult
from lineage.catalog import Catalog
from lineage.identity import NamingRules

if TYPE_CHECKING:
    from extractors.readers.workbooks import Worksheet
    from extractors.redaction import ExtractRedactor

BI_TOOL_NAMES = ("obiee", "publisher", "powerbi", "tableau", "apex", "jasper")
TOOL_NAMES = ("odi", "informatica", "oracle", *BI_TOOL_NAMES, "sheets", "feeds", "usage")
# A repository's rows by table name, as text by column name. Each iteration may create new rows.
QueriedTables = Mapping[str, Collection[dict[str, str]]]


class AnalysisSettings(Struct, frozen=True):
    """The configuration options that affect analysis."""

    odi_context: str = ""  # by default, ODI's own default context


class AnalysisUnit(NamedTuple):
    """Code that is analyzed independently, possibly in a worker process, and only when it has changed."""

    location: str  # reported in the finding if `trace` fails
    # Every input of `trace` except the catalog: an extract's digest, rows, or text.
    content: object
    trace: Callable[[Catalog], AnalysisResult]


class FileHead(NamedTuple):
    """The start of a file, for detection."""

    origin: str
    name: str
    data: bytes  # at least 4 KB, undecoded
    text: str  # the same, decoded


class RowReference(NamedTuple):
    """Each row of `table` that matches `where` and has all `columns` has a row in `target_table`."""

    table: str
    columns: tuple[str, ...]
    target_table: str
    target_columns: tuple[str, ...]
    where: tuple[tuple[str, str], ...] = ()  # columns with their values


# "raw" files are streamed undecoded: XML and archives. "" means that the file is not recognized.
FileFormat = Literal["", "text", "raw"]


class Extractor:
    """Everything that differs between tools. Code outside `extractors` tests these members, not `name`."""

    name: str
    title: str  # in messages: "3 ODI inputs"
    repository_title = ""  # in its spool script; empty if it has no repository
    alias_title = ""  # what `iter_aliases` returns: "database link"
    tables: Sequence[type[Row]] = ()  # its raw tables
    reads_xml = False  # its XML files are streamed undecoded
    is_tabular = False  # its files are tables, so they must decode exactly and may be Headwater's own answers
    is_log = False  # its inputs are summed over runs, may be emptied, and are read in a source of any `kind`
    links_by_path = False  # its files find each other by their directories
    # For the shrink guard: the columns that identify a load or a table definition, by raw table.
    load_keys: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    definition_keys: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    code_tables: Collection[str] = ()  # the raw tables that hold whole scripts and programs
    row_references: Sequence[
        RowReference
    ] = ()  # between queried tables; they show that a CSV file is cut off

    def detect_format(self, head: FileHead) -> FileFormat:
        """Recognize a file by a signature. Called for every file, before all other detection."""
        return ""

    def can_read_file(self, file_name: str, head: bytes) -> bool:
        """Whether `read_file` supports the file. `head` is its first 4 KB as UTF-8."""
        return False

    def is_script(self, file_name: str, read_head: Callable[[], str], *, allow_title: bool) -> bool:
        """Whether a file with an unknown suffix holds code. With `allow_title`, other text may precede it."""
        return False

    def overrides_table_file(self, head: bytes) -> bool:
        """Whether a CSV file that resembles a repository's table is this extractor's instead."""
        return False

    def can_read_worksheet(self, worksheet: Worksheet) -> bool:
        return False

    def read_input(self, origin: str, stream: IO[bytes], source: Source) -> InputContents:
        """Read one file of `source`. Override it to return more than `read_file` can."""
        return InputContents([self.build_file_extract(origin, self.read_file(origin, stream), source)])

    def read_worksheets(self, origin: str, worksheets: Sequence[Worksheet], source: Source) -> InputContents:
        """Read the `worksheets` of one workbook that `can_read_worksheet` accepted."""
        raise NotImplementedError

    def read_connection(self, request: ConnectionRequest) -> InputContents:
        """Read a database. Raises `UnreadableInputError`."""
        from extractors.readers.database import read_database

        source = request.source
        tables = self.from_repository(read_database(source, self.list_table_queries(source)), source)
        return InputContents([build_extract(self.name, request.name, tables)])

    def build_file_extract(self, origin: str, tables: RawTables, source: Source) -> RawExtract:
        is_filtered = source.include or source.exclude
        return build_extract(self.name, origin, self.filter_tables(tables, source) if is_filtered else tables)

    def read_file(self, origin: str, stream: IO[bytes]) -> RawTables:
        """`stream` has UTF-8 for text files, and the original bytes for XML and workbooks.

        Raises `UnreadableInputError` with the file, the position and the cause.
        """
        raise NotImplementedError

    def list_table_queries(self, source: Source) -> Sequence[TableQuery]:
        """Return the queries that the database reader runs and the spool script writes."""
        return ()

    def from_repository(self, tables: QueriedTables, source: Source) -> RawTables:
        """Convert the queried `tables`, from a database or CSV, to raw tables without secrets."""
        return tables

    def filter_tables(self, tables: RawTables, source: Source) -> RawTables:
        """Filter a file's raw `tables` by `source.include` and `source.exclude`."""
        return tables

    def redact_extract(self, redactor: ExtractRedactor) -> None:
        """Mask the secrets in `redactor.extract` that only other rows or extracts reveal."""
        raise NotImplementedError

    def iter_code_writes(self, extract: RawExtract) -> Iterable[str]:
        """Return the start of each write statement in `code_tables`, without parsing them."""
        return ()

    def prepare_extracts(self, extracts: Sequence[RawExtract], naming: NamingRules) -> Sequence[RawExtract]:
        """Return `extracts` in the same order, rewritten by their effects on each other."""
        return extracts

    def declare_objects(
        self, extracts: Sequence[RawExtract], catalog: Catalog, settings: AnalysisSettings
    ) -> None:
        """Add tables and other objects to `catalog`. All extractors declare before any analysis."""

    def iter_units(self, extract: RawExtract, settings: AnalysisSettings) -> Iterable[AnalysisUnit]:
        """Split the code of `extract` into units. Called only if it or a dependency has changed."""
        return ()

    def iter_aliases(self, extract: RawExtract) -> Iterable[str]:
        """Return the logical schemas, connections or links in `extract`, for `headwater init`."""
        return ()

    def list_aliases(self, extracts: Sequence[RawExtract]) -> Iterable[str]:
        """Override this instead of `iter_aliases` if an alias is spread over several extracts."""
        return (alias for extract in extracts for alias in self.iter_aliases(extract))

    def list_database_urls(
        self, extracts: Iterable[RawExtract], naming: NamingRules
    ) -> Iterable[tuple[str, str]]:
        """Return the system name and URL of each Oracle database that `extracts` describe."""
        return ()


class TableQuery(Struct, frozen=True):
    """`SELECT columns FROM table WHERE where`. Joins are done in Python."""

    table: str
    columns: tuple[str, ...]  # the read fails without these
    optional: tuple[str, ...] = ()  # read where they exist
    where: str = ""
    owner: str = ""
    required: bool = True  # if False, a missing table causes a warning instead of an error
    fallback: str = ""  # read if `table` is not granted: ALL_VIEWS for DBA_VIEWS


class ExtractionWarning(Row, frozen=True):
    """A table or column that a reader could not read completely. The run reports it as a finding."""

    TABLE = "HEADWATER_GAPS"
    table_name: str = ""
    column_name: str = ""
    cause: str = ""
    remedy: str = ""


@cache
def get_extractor(name: str) -> Extractor:
    extractor: Extractor = import_module(f"extractors.{name}").TOOL
    return extractor


def prepare_extracts(extracts: Sequence[RawExtract], naming: NamingRules) -> list[RawExtract]:
    """Apply each extractor's `prepare_extracts`, and sort the result by origin."""
    prepared = [extract for extract in extracts if not extract.tool]
    for name in TOOL_NAMES:
        if matching := [extract for extract in extracts if extract.tool == name]:
            matching.sort(key=attrgetter("origin"))
            prepared += get_extractor(name).prepare_extracts(matching, naming)
    return sorted(prepared, key=attrgetter("origin"))
