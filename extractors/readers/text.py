"""Decodes source files. XML and workbooks are excluded, because they declare their encodings."""

from codecs import utf_8_decode
from itertools import filterfalse
from typing import NamedTuple
from unicodedata import normalize

from lineage.errors import UnreadableInputError

DEFAULT_CODE_PAGE = "windows-1252"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Those of Windows and Unix clients. Given a few accents, chardet often picks a rare DOS or Mac code page.
_GUESSED_ENCODINGS = (
    *(f"cp{number}" for number in (866, 874, 932, 949, *range(1250, 1259))),
    *("iso8859-2", "iso8859-5", "iso8859-15", "koi8-r", "euc-jp", "iso2022-jp", "gb18030", "big5"),
)


class DecodedText(NamedTuple):
    utf8: bytes  # with no byte-order mark, and with accents composed, so that a name has one spelling
    guessed_encoding: str  # empty if the text is Unicode, or the configuration gave its encoding


def decode_text(origin: str, data: bytes, code_page: str = "", errors: str = "strict") -> DecodedText:
    """`code_page` is the source's `encoding`: that of its files that are not Unicode."""
    encoding = "utf-8-sig" if _is_utf8(data) else _detect_encoding(data, code_page)
    try:
        text = data.decode(encoding, errors)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        remedy = "if the file is whole, save it as UTF-8 or set the source's `encoding`"
        raise UnreadableInputError(f"{origin}, line {line}: the text is not {encoding}; {remedy}") from None
    is_certain = code_page or encoding in _UNICODE or text.isascii()
    return DecodedText(normalize("NFC", text).encode(), "" if is_certain else encoding)


def _is_utf8(data: bytes) -> bool:
    """Whether `data` is certainly UTF-8. As the head of a file, it may end inside a character."""
    if b"\0" in data or b"\x1b" in data:  # UTF-16 and ISO 2022 may also be valid UTF-8
        return False
    try:
        text, decoded_length = utf_8_decode(data, "strict", False)
    except UnicodeDecodeError:
        return False
    return decoded_length == len(data) or not text.isascii()


def _detect_encoding(data: bytes, code_page: str) -> str:
    import chardet

    default_encoding = code_page or DEFAULT_CODE_PAGE
    # Among lines of plain code, a few comments are too little evidence, and the guess is often wrong.
    lines = () if b"\0" in data else filterfalse(bytes.isascii, data.splitlines(keepends=True))
    detected = chardet.detect(
        b"".join(lines) or data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        include_encodings=(*_UNICODE, *([code_page] if code_page else _GUESSED_ENCODINGS)),
        no_match_encoding=default_encoding,
    )
    return (detected["encoding"] or default_encoding).lower()  # None for many control characters
