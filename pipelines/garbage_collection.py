"""Spares the cyclic garbage collector the steps whose objects nearly all survive."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# A run makes millions of objects that live to its end; collecting at the usual rate doubles its time.
GC_THRESHOLDS = (200_000, 50, 100)


@contextmanager
def pause_gc() -> Iterator[None]:
    """Move the block's objects to the oldest generation without traversing them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.freeze()
            gc.unfreeze()
            gc.enable()
