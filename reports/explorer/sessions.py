"""The explorer's open store, which is replaced when a run records a new revision."""

import secrets
import threading
import weakref
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import cached_property, lru_cache
from typing import NamedTuple

from cypher.execution import GraphStore, QueryResult, execute_question
from cypher.names import resolve_name
from cypher.questions import load_questions
from cypher.row_filter import RowFilter
from lineage.errors import UsageError
from lineage.rows.records import TraceStep
from reports.diagram.table_graph import TableGraph
from reports.explorer.catalog import build_catalog
from reports.explorer.jobs import JobIndex
from reports.explorer.search import SearchIndex
from reports.titles import get_version_label

_QUERY_TIMEOUT_SECONDS = 120
_RESULT_CACHE_SIZE = 16


class RowTraceQuery(NamedTuple):
    table: str
    condition: str
    field: str | None
    depth: int | None
    dialect: str


RowTracer = Callable[[RowTraceQuery], list[TraceStep]]


class StoreSession(TableGraph):
    def __init__(self, store: GraphStore, trace_rows: RowTracer | None = None) -> None:
        super().__init__(store)
        self.trace_rows = trace_rows
        self.id = secrets.token_hex(8)  # a page sends it back, so that it never mixes two sessions
        self.state = _get_store_state(store)
        self._name_index: SearchIndex | None = None
        self._index_lock = threading.Lock()
        questions = {question.name: question for question in load_questions()}

        @lru_cache(_RESULT_CACHE_SIZE)
        def ask_question(question: str, *arguments: str, row_filter: RowFilter | None = None) -> QueryResult:
            """Only by name, and only the built-in questions: a request can name no file."""
            if question not in questions:
                raise UsageError(f"There is no question {question!r}.")
            return execute_question(store, questions[question], arguments, _QUERY_TIMEOUT_SECONDS, row_filter)

        self.ask_question = ask_question

    @cached_property
    def catalog(self) -> QueryResult:
        return build_catalog(self)

    @cached_property
    def jobs(self) -> JobIndex:
        return JobIndex(self.store)

    @cached_property
    def tableless_findings(self) -> QueryResult:
        """The findings that name no table, and so may hide links anywhere."""
        result = self.ask_question("findings")
        rows = zip(result.rows, result.to_records(), strict=True)
        return result._replace(
            rows=[row for row, record in rows if record["hides"] == "tables" and not record["tables"]]
        )

    def resolve_table(self, name: str) -> str:
        """Return the id of the table `name`, which may have any form that a question accepts."""
        return name if name in self.tables else resolve_name(self.store, name, "table").id

    def resolve_field(self, name: str) -> str:
        return self.ask_question("trail", name).resolved_ids["name"]

    def get_name_index(self) -> SearchIndex:
        with self._index_lock:  # otherwise each keystroke would build another index
            self._name_index = self._name_index or SearchIndex(self, self.jobs)
            return self._name_index


class SessionProvider:
    """The result of `get_revision` must change whenever `open_store` would open another store."""

    def __init__(
        self,
        open_store: Callable[[], AbstractContextManager[GraphStore]],
        get_revision: Callable[[], str],
        trace_rows: RowTracer | None = None,
    ) -> None:
        self._open_store, self._get_revision = open_store, get_revision
        self._trace_rows = trace_rows
        self._lock = threading.Lock()
        self._open_session(get_revision())

    def get_session(self) -> StoreSession:
        with self._lock:
            revision = self._get_revision()
            if (
                revision != self._session_revision
                or _get_store_state(self._session.store) != self._session.state
            ):
                self._open_session(revision)
            return self._session

    def _open_session(self, revision: str) -> None:
        with ExitStack() as stack:
            session = StoreSession(stack.enter_context(self._open_store()), self._trace_rows)
            # Requests in progress may still use the store of a replaced session.
            weakref.finalize(session, stack.pop_all().close)
        self._session, self._session_revision = session, revision


def _get_store_state(store: GraphStore) -> tuple[str, ...]:
    """Detects changes to Neo4j, which is updated in place."""
    return (get_version_label(store), *store.get_warnings())
