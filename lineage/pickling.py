"""Pickles cached results, which keeps their shared parts shared. Reading them back can run no code."""

import pickle
import sys
from collections.abc import Callable, Container, Mapping
from enum import Enum
from functools import cache
from io import BytesIO
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct

type Reduction = tuple[Callable[..., object], tuple[object, ...]]  # a function and its arguments


class NoPathError(Exception):
    """The object cannot be reached from a stored unit, as the nodes of dynamic SQL cannot."""


def pickle_data(value: object, reducers: Mapping[type, Callable[[Any], Any]]) -> bytes | None:
    """Return None if `value` is nested too deeply, or one of `reducers` raises `NoPathError`."""
    pickler = pickle.Pickler(stream := BytesIO())
    pickler.dispatch_table = reducers
    try:
        pickler.dump(value)
    except NoPathError, RecursionError:
        return None
    return stream.getvalue()


def build_step(*arguments: object) -> Reduction:
    """Return a reduction that `DataUnpickler` reads as `resolve_step(*arguments)`."""
    return build_step, arguments


class _Unpickler(pickle.Unpickler):
    """Unlike its base class, it has instance attributes."""


class DataUnpickler:
    """Creates only this package's structs, named tuples and enums, so that a workspace cannot run code.

    Equal instances of `interned_types` become one object, across all calls of `load_data`.
    """

    def __init__(self, resolve_step: Callable[..., object], interned_types: Container[type] = ()) -> None:
        self._resolve_step, self._interned_types = resolve_step, interned_types
        self._find_cached_class = cache(self._find_class)

    def load_data(self, packed: bytes) -> object:
        """Return None if `resolve_step` raises `NoPathError`."""
        unpickler = _Unpickler(BytesIO(packed))
        vars(unpickler)["find_class"] = self._find_cached_class
        try:
            return unpickler.load()
        except NoPathError, RecursionError:
            return None

    def _find_class(self, module: str, name: str) -> object:
        if (module, name) == (__name__, build_step.__name__):
            return self._resolve_step
        if (module, name) == ("msgspec._utils", "rebuild"):  # calls a struct type with keyword arguments
            return resolve_name(f"{module}:{name}")
        found = getattr(sys.modules.get(module), name, None) if module.startswith("lineage.") else None
        if isinstance(found, type) and issubclass(found, Struct | tuple | Enum):
            return cache(found) if found in self._interned_types else found
        raise NoPathError
