"""Runs queries on a LadybugDB file."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import lru_cache
from pathlib import Path
from typing import cast

import ladybug

from lineage.errors import HeadwaterError
from loaders.cypher_text import select_parameters
from loaders.embedded.checksum import has_valid_checksum
from loaders.embedded.database import open_database
from loaders.embedded.dialect import MAX_DEPTH, rewrite_for_ladybug, split_union
from loaders.embedded.quantifiers import unroll_quantifiers
from loaders.embedded.results import convert_rows
from loaders.store import ResultSet, build_timeout_error

_OUT_OF_MEMORY = (
    "The query needs more memory than the embedded store may use. Narrow it, or ask Neo4j. "
    "If it lists the paths of a variable-length pattern, give the length an upper bound, as in `*1..8`."
)


class EmbeddedStore:
    """Each query has a connection of its own, so threads can share a store."""

    def __init__(self, path: Path, *, is_earlier_version: bool = False) -> None:
        self.is_earlier_version = is_earlier_version
        self._rewrite_query = lru_cache(
            lambda query: split_union(rewrite_for_ladybug(query, self._count_relationships))
        )
        if not path.is_file():
            raise HeadwaterError(f"There is no graph at {path}. `headwater run` makes it.")
        if not has_valid_checksum(path):
            raise HeadwaterError(f"Could not open {path}: its content does not match its checksum.")
        try:
            self._database = open_database(path, read_only=True)
        except RuntimeError as error:
            raise HeadwaterError(f"Could not open {path}: {error}") from error

    def run_query(
        self, query: str, parameters: Mapping[str, object], timeout_seconds: float = 300
    ) -> ResultSet:
        query, values = unroll_quantifiers(query, select_parameters(query, parameters))
        parts, deadline = self._rewrite_query(query), time.monotonic() + timeout_seconds

        def execute_part(text: str) -> ladybug.QueryResult:
            connection = stack.enter_context(closing(ladybug.Connection(self._database)))
            connection.execute(f"CALL var_length_extend_max_depth={MAX_DEPTH}")
            # Several threads now and then misplace a sorted row.
            if "ORDER" in text.upper():
                connection.set_max_threads_for_exec(1)
            connection.set_query_timeout(max(1, int((deadline - time.monotonic()) * 1000)))
            result = connection.execute(text, select_parameters(text, values))
            return stack.enter_context(cast(ladybug.QueryResult, result))

        try:
            with ExitStack() as stack:
                results = _map_in_threads(execute_part, parts)
                columns = results[0].get_column_names()
                if any(result.get_column_names() != columns for result in results):
                    raise HeadwaterError("All parts of a UNION must return the same column names.")
                return ResultSet(columns, convert_rows(results))
        except RuntimeError as error:
            if str(error).startswith("Interrupted"):
                raise build_timeout_error(timeout_seconds) from error
            if str(error).startswith("Buffer manager exception"):
                raise HeadwaterError(_OUT_OF_MEMORY) from error
            raise HeadwaterError(f"The embedded store refused the query: {error}") from error

    def _count_relationships(self, types: str) -> int:
        return cast(int, self.run_query(f"MATCH ()-[{types}]->() RETURN count(*)", {}).rows[0][0])

    def get_warnings(self) -> list[str]:
        return []  # the file is replaced whole

    def close(self) -> None:
        self._database.close()


def _map_in_threads[T, R](function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    if len(items) == 1:
        return [function(items[0])]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        return list(pool.map(function, items))
