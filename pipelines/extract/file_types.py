"""Detects a file's type, and parses the file with the matching extractor."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from typing import NamedTuple

from msgspec.structs import replace

from extractors.extractor import TOOL_NAMES, Extractor, FileHead, get_extractor
from extractors.inputs import InputContents
from extractors.raw_extract import RawExtract
from extractors.readers import spool_files
from extractors.readers.text import DEFAULT_CODE_PAGE, decode_text
from extractors.readers.workbooks import Worksheet, is_workbook, iter_worksheets
from extractors.readers.xml import read_root_name
from extractors.source import Source
from lineage.usage.executions import Log
from pipelines.extract.files import InputFile
from pipelines.extract.generated_output import is_generated_header, is_generated_text

_HEAD_BYTES = 4096
_SCRIPT_HEAD_BYTES = 1 << 16  # a script may begin with a long comment


class FileType(NamedTuple):
    extractor: str = ""  # empty if the file is not recognized
    is_spooled: bool = False  # one of a repository's tables, which are read together
    is_raw: bool = False  # streamed undecoded
    is_generated_output: bool = False


def detect_file_type(file: InputFile, source: Source) -> FileType:
    extractors = _list_extractors(source.kind)
    if is_workbook(file.name):
        return FileType(_detect_extractor(file.name, b"", extractors) if file.size else "")
    data = file.read_bytes(2 * _HEAD_BYTES)
    text = _decode_head(file, source, data)
    head = text.encode()[:_HEAD_BYTES].decode(errors="ignore").encode()
    if is_generated_text(file.name, head.decode()):
        return FileType(is_generated_output=True)
    file_head = FileHead(file.origin, file.name, data, text)
    for extractor in extractors:
        if file_format := extractor.detect_format(file_head):
            return FileType(extractor.name, is_raw=file_format == "raw")
    if file.size and (name := _detect_extractor(file.name, b"", extractors)):  # by its name alone
        return FileType(name)
    read_script_head = cache(lambda: _decode_head(file, source, file.read_bytes(_SCRIPT_HEAD_BYTES)))

    def detect_script(*, allow_title: bool) -> str:
        matches = (
            item
            for item in extractors
            if item.is_script(file.name, read_script_head, allow_title=allow_title)
        )
        return next((extractor.name for extractor in matches), "")

    if name := detect_script(allow_title=False):  # first: a select list may resemble a header
        return FileType(name)
    if (
        (table := spool_files.detect_table(file.name, head))
        and source.kind in ("", table[0])
        and not any(extractor.overrides_table_file(head) for extractor in _list_extractors(""))
    ):
        return FileType(table[0], is_spooled=True)
    if not head:  # typical of a failed export
        return FileType()
    if name := _detect_extractor(file.name, head, extractors):
        return FileType(name, is_raw=get_extractor(name).reads_xml and bool(read_root_name(head)))
    return FileType(detect_script(allow_title=True))


@cache
def _list_extractors(kind: str) -> list[Extractor]:
    """Those that may read a source of `kind`. Logs come first, since a log may resemble a sheet."""
    extractors = [item for item in map(get_extractor, TOOL_NAMES) if item.is_log or kind in ("", item.name)]
    return sorted(extractors, key=lambda extractor: not extractor.is_log)


def _decode_head(file: InputFile, source: Source, data: bytes) -> str:
    """A file's type shows in its ASCII text, so its code page is not guessed."""
    return decode_text(file.origin, data, source.encoding or DEFAULT_CODE_PAGE, errors="ignore").utf8.decode()


def _detect_extractor(file_name: str, head: bytes, extractors: Sequence[Extractor]) -> str:
    return next((item.name for item in extractors if item.can_read_file(file_name, head)), "")


class ParsedFiles:
    """The extracts and query logs in `files`. Raises `UnreadableInputError`."""

    def __init__(self, file_type: FileType, files: list[InputFile], source: Source) -> None:
        self._source = source
        self.extractor = file_type.extractor  # for a workbook, that of its contents, or "" if it has none
        self.guessed_encodings: dict[InputFile, str] = {}
        self.unmarked_count = 0  # CSV files with no end marker
        self.has_generated_output = False  # a workbook's tab is one of Headwater's answers
        if file_type.is_spooled:
            texts = ((file.origin, self._read_table_text(file)) for file in sorted(files))
            contents = InputContents(spool_files.read_directory(file_type.extractor, texts, source))
        elif is_workbook(files[0].origin):
            contents = self._read_workbook(files[0])
        else:
            contents = self._read_file(file_type, files[0])
        encodings = {file.name: encoding for file, encoding in self.guessed_encodings.items()}
        self.contents = contents._replace(
            extracts=[
                replace(item, guessed_encodings=encodings) if encodings else item
                for item in contents.extracts
            ]
        )

    def _read_file(self, file_type: FileType, file: InputFile) -> InputContents:
        extractor = get_extractor(file_type.extractor)
        # in code, invalid bytes are mostly in comments
        errors = "strict" if extractor.is_tabular else "replace"
        with file.open_stream() if file_type.is_raw else BytesIO(self._read_text(file, errors)) as stream:
            return extractor.read_input(file.origin, stream, self._source)

    def _read_workbook(self, file: InputFile) -> InputContents:
        extractors = _list_extractors(self._source.kind)
        tabs: dict[Extractor, list[Worksheet]] = defaultdict(list)
        for tab in iter_worksheets(file.origin, file.read_bytes()):
            if tab.rows and is_generated_header(tab.rows[0]):
                self.has_generated_output = True
            elif extractor := next((item for item in extractors if item.can_read_worksheet(tab)), None):
                tabs[extractor].append(tab)
        extracts: list[RawExtract] = []
        logs: list[Log] = []
        self.extractor = ""
        for extractor in filter(tabs.__contains__, extractors):
            contents = extractor.read_worksheets(file.origin, tabs[extractor], self._source)
            extracts += contents.extracts
            logs += contents.logs
            if contents.extracts or contents.logs:
                self.extractor = extractor.name
        return InputContents(extracts, logs)

    def _read_table_text(self, file: InputFile) -> bytes:
        data = self._read_text(file)
        self.unmarked_count += spool_files.may_be_truncated(file.origin, data)
        return data

    def _read_text(self, file: InputFile, errors: str = "strict") -> bytes:
        text = decode_text(file.origin, file.read_bytes(), self._source.encoding, errors)
        if text.guessed_encoding:
            self.guessed_encodings[file] = text.guessed_encoding
        return text.utf8
