"""Keeps the results of computations on the catalog between runs."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct, msgpack

from lineage.digests import compute_digest

if TYPE_CHECKING:
    from lineage.catalog import Catalog, CatalogKey

CatalogLookups = list[tuple[str, str, bytes]]  # catalog keys, with the digest of what was found


class _CachedResult(Struct, array_like=True, gc=False):
    lookups: bytes  # `CatalogLookups`, decoded on demand
    packed: bytes


class ResultCache:
    """A result is valid while its `content` and the catalog entries that it looked up are unchanged.

    `content` holds every input of the computation except the catalog.
    """

    def __init__(self, packed: bytes = b"") -> None:
        self._results: dict[bytes, _CachedResult] = {}  # by the digest of their content
        self._used_keys: set[bytes] = set()
        self.load_results(packed)

    def load_results(self, packed: bytes) -> None:
        """`packed` is from `pack_used_results`, for the same code and configuration."""
        if packed:
            self._results |= msgpack.decode(packed, type=dict[bytes, _CachedResult])

    def get_or_compute[T](
        self, catalog: Catalog, content: object, result_type: type[T], compute: Callable[[], T]
    ) -> T:
        if packed := self.find_result(catalog, content):
            self._used_keys.add(compute_digest(content))
            return msgpack.decode(packed, type=result_type)
        with catalog.track_dependencies() as keys:
            result = compute()
        self.add_result(catalog, content, msgpack.encode(result), keys)
        return result

    def find_result(self, catalog: Catalog, content: object) -> bytes | None:
        """Return the valid result for `content`, and add its lookups to the dependencies of `catalog`."""
        if not (cached := self._results.get(compute_digest(content))):
            return None
        lookups = msgpack.decode(cached.lookups, type=CatalogLookups)
        if (catalog.base and lookups) or not catalog.are_lookups_current(lookups):
            return None
        catalog.add_dependencies({(kind, name) for kind, name, _ in lookups})
        return cached.packed

    def add_result(self, catalog: Catalog, content: object, packed: bytes, keys: set[CatalogKey]) -> None:
        if not (catalog.base and keys):  # a local view has no digests for the tables that it redefines
            self._used_keys.add(key := compute_digest(content))
            self._results[key] = _CachedResult(msgpack.encode(catalog.list_lookups(keys)), packed)

    def pack_used_results(self) -> bytes:
        """Return the results that were added, or returned by `get_or_compute`, since the last call."""
        used = {key: self._results[key] for key in self._used_keys}
        self._used_keys.clear()
        return msgpack.encode(used) if used else b""
