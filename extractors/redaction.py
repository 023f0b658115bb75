"""Masks the secrets that only other rows or extracts reveal, in raw tables that are already packed."""

import re
from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from extractors.raw_extract import RawExtract, Row, build_extract
from extractors.readers.secrets import (
    Evidence,
    SecretContext,
    SecretSymbol,
    mentions_secret,
    redact_text,
    split_words,
)
from lineage.digests import compute_digest

_STRING_HEADER = re.compile(rb"\xd9.|\xda..|\xdb....", re.DOTALL)  # its length bytes may be letters
_BINARY_TO_SPACES = bytes(byte if 32 <= byte < 127 else 32 for byte in range(256))


class ExtractRedactor:
    """Edits the tables of one raw extract. `extract` is the result."""

    def __init__(
        self, extract: RawExtract, context: SecretContext, new_symbols: Collection[SecretSymbol] = ()
    ) -> None:
        """If there are `new_symbols`, the other symbols of `context` were already applied."""
        self.extract, self.context, self.new_symbols = extract, context, new_symbols

    def mentions_secret(self, row_type: type[Row], min_evidence: Evidence = Evidence.STRONG) -> bool:
        """A fast filter on the packed table. It may also be true for a table without secrets."""
        packed = self.extract.tables.get(row_type.TABLE)
        return packed is not None and mentions_secret(_get_text(packed), self.context, min_evidence)

    def redact_text(self, text: str, evidence: Evidence = Evidence.NONE) -> str:
        """`text` as its reader stored it, without the secrets that `context` or `evidence` reveal."""
        is_relevant = evidence or mentions_secret(text, self.context, Evidence.STRONG)
        return redact_text(text, self.context, evidence) if is_relevant else text

    def trace_expression(self, text: str, evidence: Evidence) -> tuple[str, dict[str, Evidence]]:
        """The redacted `text`, and the names in it whose values are secrets."""
        self.context.found_inputs = {}
        return self.redact_text(text, evidence), self.context.found_inputs

    def update_rows[R: Row](self, row_type: type[R], update: Callable[[R], R]) -> None:
        rows = self.extract.unpack_rows(row_type)
        if (updated := list(map(update, rows))) != rows:
            self.replace_table(row_type.TABLE, updated)

    def redact_columns(self, row_type: type[Row], *columns: str) -> None:
        if self.mentions_secret(row_type):
            self.update_rows(
                row_type,
                lambda row: replace(row, **{name: self.redact_text(getattr(row, name)) for name in columns}),
            )

    def replace_table(self, name: str, rows: Iterable[Row | dict[str, str]]) -> None:
        changed = build_extract("", "", {name: rows})
        if (tables := self.extract.tables | changed.tables) != self.extract.tables:
            self.extract = replace(
                self.extract, tables=tables, digest=compute_digest((self.extract.digest, changed.digest))
            )


def mentions_any_name(extract: RawExtract, names: set[str]) -> bool:
    """A fast filter: whether one of `names`, in upper case, is a word of `extract`."""
    return any(
        not names.isdisjoint(split_words(_get_text(packed).upper())) for packed in extract.tables.values()
    )


def _get_text(packed: bytes) -> str:
    """The texts of a packed table, with spaces in place of MessagePack's type bytes."""
    return _STRING_HEADER.sub(b" ", packed).translate(_BINARY_TO_SPACES).decode("ascii")
