"""What a question needs from a graph store."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from lineage.errors import HeadwaterError


class ResultSet(NamedTuple):
    """Rows of plain values, alike from either store.

    A node is a dict of its properties and `_label`. A relationship is a dict of its properties,
    `_type`, and `_start` and `_end` (ids, where the answer holds those nodes). Null properties are left out.
    A path is a dict of `nodes` and `relationships`.
    """

    columns: list[str]
    rows: list[list[object]]


class GraphStore(Protocol):
    is_earlier_version: bool = False

    def run_query(
        self, query: str, parameters: Mapping[str, object], timeout_seconds: float = 300
    ) -> ResultSet:
        """Run Cypher as written for Neo4j, read-only. Raises `HeadwaterError`."""

    def get_warnings(self) -> list[str]:
        """Return warnings for users, such as that a load is in progress."""

    def close(self) -> None: ...


def build_timeout_error(timeout_seconds: float) -> HeadwaterError:
    return HeadwaterError(f"The query was stopped at its time limit of {timeout_seconds:g} s.")
