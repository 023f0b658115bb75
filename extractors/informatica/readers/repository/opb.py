"""Row lookup in the OPB tables: visible objects, their children, and text that is split over rows."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from msgspec import json

from extractors.extractor import ExtractionWarning, QueriedTables
from extractors.informatica import attributes
from extractors.informatica.readers.repository import codes
from extractors.readers.secrets import redact_text
from extractors.readers.table_queries import TextRows

Record = dict[str, str]
_MAX_UNPACKED_ROWS = 20_000  # rows of a table that may all be unpacked at once
VERSION = "VERSION_NUMBER"
Setting = tuple[str, str, str]  # name, value, partition


class PropertyDefinition(NamedTuple):
    """A property's name, and the rows that map its codes to values."""

    name: str
    choices: Sequence[Record] = ()


class Opb:
    def __init__(self, tables: QueriedTables) -> None:
        self._tables = tables
        self._indexes: dict[tuple[str, ...], Callable[[object], TextRows | None]] = {}
        self._unknown_codes: dict[ExtractionWarning, None] = {}
        self.folders = {row["SUBJ_ID"]: row["SUBJ_NAME"] for row in self.get_rows("OPB_SUBJECT")}
        self.sources = self._index_visible_records("OPB_SRC", "SRC_ID")
        self.targets = self._index_visible_records("OPB_TARG", "TARGET_ID")
        self.widgets = self._index_visible_records("OPB_WIDGET", "WIDGET_ID")
        self.mappings = self._index_visible_records("OPB_MAPPING", "MAPPING_ID")
        self.tasks = self._index_visible_records("OPB_TASK", "TASK_ID")
        self.functions = self._index_visible_records("OPB_MACRO", "MACRO_ID")

    def get_rows(self, table: str) -> Collection[Record]:
        return self._tables.get(table, ())

    def find_rows(self, table: str, **key: str) -> TextRows:
        index = self._indexes.get((table, *key))
        if index is None:
            index = self._indexes[table, *key] = _build_index(self.get_rows(table), itemgetter(*key))
        values = tuple(key.values())
        return index(values if len(values) > 1 else values[0]) or []

    def find_value(self, table: str, column: str, **key: str) -> str:
        rows = self.find_rows(table, **key)
        return rows[0][column] if rows else ""

    def find_children(self, table: str, parent: Record, **key: str) -> TextRows:
        """Return the rows of `table` that were saved with this version of `parent`."""
        versions = (parent[VERSION], "")
        return [row for row in self.find_rows(table, **key) if row[VERSION] in versions]

    def get_type_name(self, code: str) -> str:
        name = codes.TYPES.get(code) or self.find_value(
            "OPB_OBJECT_TYPE", "OBJECT_TYPE_NAME", OBJECT_TYPE_ID=code
        )
        return name or f"Type {code}"

    def read_widget_properties(self, rows: Iterable[Record], object_type: str) -> Iterator[Setting]:
        def get_definition(row: Record) -> PropertyDefinition:
            name = self.find_value(
                "OPB_ATTR", "ATTR_NAME", OBJECT_TYPE_ID=object_type, ATTR_ID=row["ATTR_ID"]
            )
            return PropertyDefinition(name or codes.PROPERTIES.get((object_type, row["ATTR_ID"]), ""))

        return self.read_properties(rows, get_definition)

    def read_properties(
        self, rows: Iterable[Record], get_definition: Callable[[Record], PropertyDefinition]
    ) -> Iterator[Setting]:
        """Yield the properties that affect lineage, with the names and values of an export."""
        key = ("ATTR_ID", "PARTITION_ID", "OBJECT_TYPE", "OBJECT_SUBTYPE")
        for row, value in join_split_text(rows, "ATTR_VALUE", *key):
            raw_name, choices = get_definition(row)
            if name := attributes.get_canonical_name(raw_name):
                is_choice = name in codes.CHOICES and value.isdecimal()
                text = self._decode_choice(name, value, choices) if is_choice else redact_text(value)
                yield name, text, get_partition_name(row)

    def report_code(self, table: str, code: str, description: str) -> None:
        message = f"Unknown code {code} for {description}"
        self._unknown_codes[
            ExtractionWarning(table, "", message, "export the objects that use it as XML")
        ] = None

    def iter_unknown_codes(self) -> Iterator[ExtractionWarning]:
        yield from self._unknown_codes

    def _decode_choice(self, name: str, code: str, choices: Sequence[Record]) -> str:
        default_choices = codes.CHOICES[name]
        names_by_code = {row["ATTR_INDEX"]: row["DISPLAY_NAME"].strip() for row in choices}
        raw_name = (
            names_by_code or {str(index): choice for index, choice in enumerate(default_choices)}
        ).get(code, "")
        for choice in default_choices:
            if choice.upper() == raw_name.upper():
                return choice
        self.report_code("OPB_ATTR", code, f"a value of '{name}'")
        return ""

    def _index_visible_records(self, table: str, id_column: str) -> dict[str, Record]:
        rows = [row for row in self.get_rows(table) if row["IS_VISIBLE"] == "1"]
        return {row[id_column]: row for row in sort_rows(rows, id_column, VERSION)}


def _build_index(
    rows: Collection[Record], get_key: Callable[[Record], object]
) -> Callable[[object], TextRows | None]:
    """Index `rows` by `get_key`. A large table is stored as JSON lines and decoded on each lookup."""
    if len(rows) <= _MAX_UNPACKED_ROWS:
        groups: dict[object, TextRows] = defaultdict(list)
        for row in rows:
            groups[get_key(row)].append(row)
        return groups.get
    columns = tuple(next(iter(rows)))
    encode, decode = json.Encoder().encode_lines, json.Decoder().decode_lines
    lines: dict[object, bytearray] = defaultdict(bytearray)
    for key, group_rows in groupby(rows, get_key):
        lines[key] += encode(map(itemgetter(*columns), group_rows))
    return lambda key: [dict(zip(columns, cells, strict=True)) for cells in decode(lines.get(key, b""))]


def get_folder_id(row: Record) -> str:
    return f"folder {row.get('SUBJECT_ID') or row['SUBJ_ID']}"


@lru_cache(maxsize=65536)
def parse_int(text: str) -> int:
    return int(text) if text.removeprefix("-").isdecimal() else 0


def is_set(row: Record, *columns: str) -> bool:
    """Return whether any of `columns` is neither empty nor 0, the null id."""
    return any(row.get(column, "") not in ("", "0") for column in columns)


def sort_rows(rows: Iterable[Record], *columns: str) -> TextRows:
    row_list = list(rows)
    if len(row_list) < 2:
        return row_list
    sort_keys = (
        map(parse_int, map(itemgetter(column), row_list)) for column in columns if column in row_list[0]
    )
    return [row_list[key[-1]] for key in sorted(zip(*sort_keys, range(len(row_list)), strict=True))]


def join_split_text(rows: Iterable[Record], text_column: str, *key: str) -> Iterator[tuple[Record, str]]:
    """Yield each value's first row and full text. Rows may split a word, so nothing is trimmed."""
    fragments: dict[tuple[str | None, ...], TextRows] = defaultdict(list)
    for row in sort_rows(rows, *key, "LINE_NO"):
        fragments[tuple(map(row.get, key))].append(row)
    for parts in fragments.values():
        yield parts[0], "".join(part[text_column] for part in parts)


def get_partition_name(row: Record) -> str:
    return f"Partition #{row['PARTITION_ID']}" if is_set(row, "PARTITION_ID") else ""
