"""Parallel execution in worker processes: forked on Linux, spawned elsewhere."""

import gc
import multiprocessing
import operator
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any

from lineage.errors import HeadwaterError

_PARALLEL_THRESHOLD_BYTES = 30_000_000
# The seconds of work that justify starting workers. A spawned one must import and unpickle first.
_MIN_FORKED_SECONDS, _MIN_SPAWNED_SECONDS = 0.3, 1.5
_MIN_SAMPLE_SECONDS = 0.05  # of serial work, from which the remaining work is estimated

_worker_task: tuple[Callable[[Any], Any], Sequence[Any]]


def map_in_parallel[T, R](
    function: Callable[[T], R],
    items: Sequence[T],
    *,
    total_bytes: int,
    concurrent_task: Callable[[], object] | None = None,
    is_picklable: bool = True,
) -> Iterator[R]:
    """Like `map`, but switches to worker processes once the work justifies their startup cost.

    Each worker gets `function` and `items` once, and `total_bytes` is their size. Unless `is_picklable`,
    workers are used only where they can be forked.
    This process calls `concurrent_task` while workers run, or never. It must be worth forking them for.
    """
    start_method = _select_start_method() if is_picklable or _can_fork_worker() else None
    core_count = (os.process_cpu_count() or 1) if start_method else 1
    if concurrent_task and items and _can_fork_worker():
        yield from _map_in_workers(
            function, items, min(core_count, len(items)), start_method, concurrent_task
        )
        return
    min_seconds = _MIN_FORKED_SECONDS if start_method == "fork" else _MIN_SPAWNED_SECONDS
    start_time = time.monotonic()
    for index, item in enumerate(items):
        worker_count = min(core_count, len(items) - index, 61)  # the limit of Windows
        elapsed = time.monotonic() - start_time
        total_seconds = elapsed * len(items) / index if index and elapsed > _MIN_SAMPLE_SECONDS else 0
        if worker_count > 1 and (total_bytes > _PARALLEL_THRESHOLD_BYTES or total_seconds > min_seconds):
            yield from _map_in_workers(function, items[index:], worker_count, start_method)
            return
        yield function(item)


def run_concurrently[B, F](
    background: Callable[[], B], foreground: Callable[[], F], *, is_large: bool
) -> tuple[B, F]:
    """Call `background` in a forked worker if `is_large` and there can be one. Its side effects are lost."""
    if not (is_large and _can_fork_worker()):
        return background(), foreground()
    results: list[F] = []
    [result] = _map_in_workers(operator.call, [background], 1, "fork", lambda: results.append(foreground()))
    return result, results[0]


def _can_fork_worker() -> bool:
    return _select_start_method() == "fork" and (os.process_cpu_count() or 1) > 1


def _select_start_method() -> str | None:
    """A spawned worker imports the main module again, so only a program that chose that method gets it."""
    if multiprocessing.current_process().daemon:  # it may have no children
        return None
    if multiprocessing.get_start_method(allow_none=True) == "spawn":
        return "spawn"
    # A forked child would inherit the locks that other threads hold.
    current = threading.current_thread()
    is_only_thread = all(thread is current or thread.daemon for thread in threading.enumerate())
    return "fork" if sys.platform == "linux" and is_only_thread else None


def _map_in_workers[T, R](
    function: Callable[[T], R],
    items: Sequence[T],
    worker_count: int,
    start_method: str | None,
    concurrent_task: Callable[[], object] | None = None,
) -> Iterator[R]:
    context = multiprocessing.get_context(start_method)
    pool = ProcessPoolExecutor(
        worker_count, context, _initialize_worker, (gc.get_threshold(), function, items)
    )
    try:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            results = pool.map(
                _run_task, range(len(items)), chunksize=min(16, len(items) // (16 * worker_count) + 1)
            )
        if concurrent_task:
            concurrent_task()
        yield from results
    except BrokenProcessPool as error:
        raise HeadwaterError("A worker process was killed, most likely for lack of memory.") from error
    except KeyboardInterrupt:
        pool.kill_workers()  # otherwise shutdown waits for their chunks
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _run_task(index: int) -> Any:
    function, items = _worker_task
    return function(items[index])


def _initialize_worker(
    gc_thresholds: tuple[int, int, int], function: Callable[[Any], Any], items: Sequence[Any]
) -> None:
    global _worker_task
    _worker_task = function, items
    gc.set_threshold(*gc_thresholds)
    gc.freeze()  # a collection would copy every page that holds an inherited object
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """An orphaned worker would keep the workspace locked."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
