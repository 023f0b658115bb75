"""A checksum at the end of a store's file. LadybugDB checks no data page, and ignores trailing bytes."""

import os
from pathlib import Path
from typing import BinaryIO

import xxhash

_MAGIC = b"headwater-xxh3:"
_TRAILER_SIZE = len(_MAGIC) + 8
_CHUNK_SIZE = 1 << 18


def append_checksum(path: Path) -> None:
    with path.open("r+b") as file:
        trailer = _compute_trailer(file, path.stat().st_size)
        file.seek(0, os.SEEK_END)
        file.write(trailer)


def remove_checksum(path: Path) -> None:
    os.truncate(path, path.stat().st_size - _TRAILER_SIZE)


def has_valid_checksum(path: Path) -> bool:
    """False also if `path` is missing or unreadable."""
    try:
        with path.open("rb") as file:
            return _compute_trailer(file, os.fstat(file.fileno()).st_size - _TRAILER_SIZE) == file.read()
    except OSError:
        return False


def _compute_trailer(file: BinaryIO, content_size: int) -> bytes:
    checksum = xxhash.xxh3_64()  # every question waits for it, and CRC-32 takes several times as long
    for offset in range(0, content_size, _CHUNK_SIZE):
        checksum.update(file.read(min(_CHUNK_SIZE, content_size - offset)))
    return _MAGIC + checksum.digest()
