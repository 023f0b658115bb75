"""The API's questions and queries."""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from copy import copy
from datetime import date
from pathlib import Path
from typing import Any, Self

import pandas as pd

from cypher.execution import QueryResult, execute_question
from cypher.questions import Question, find_question, load_questions
from cypher.related_findings import FindingIndex
from cypher.row_filter import RowFilter
from headwater.arguments import (
    StrPath,
    convert_os_errors,
    convert_path,
    convert_sources,
    load_optional_config,
)
from headwater.frames import build_dataframe
from headwater.pipeline import isolate_pipeline
from lineage.errors import UsageError
from lineage.progress import ignore_progress
from loaders.store import GraphStore
from pipelines.config import Config
from pipelines.stores import get_revision, open_store
from reports.results import build_result
from reports.titles import get_version_label


class Workspace:
    """Recorded lineage, from `open_workspace`. Threads may share it; their queries run one at a time."""

    def __init__(self, directory: Path, config: Config, neo4j: str | None, as_of: str | None) -> None:
        self._directory, self._config, self._neo4j, self._as_of = directory, config, neo4j, as_of
        self._question_directory = Path(config.questions) if config.questions else None
        self._resources = ExitStack()
        self._revision = get_revision(directory, neo4j)
        store = self._resources.enter_context(open_store(directory, config, neo4j, as_of))
        self._store: GraphStore | None = store
        self._version_label = get_version_label(store)
        self._finding_index: FindingIndex | None = None
        self._lock = threading.Lock()

    def ask_question(
        self,
        question: StrPath,
        /,
        *arguments: object,
        timeout_seconds: float = 300,
        **named_arguments: object,
    ) -> pd.DataFrame:
        """Return the rows of `headwater ask`, with `attrs["notes"]` and `attrs["findings"]`.

        Args:
            question: A question's name, or the path of a .cypher file.
            arguments: Its parameters, in the order of `headwater ask QUESTION --help`.
            named_arguments: Its parameters, by name. Unless it has parameters of these names, `depth` omits
                the rows at a greater distance, and `exclude` those that match one or more patterns.

        Raises:
            UsageError: The question does not exist, or an argument is missing, unknown or ambiguous.
            HeadwaterError: The store rejected the query, or it exceeded `timeout_seconds`.
        """
        with self._acquire_store() as store:
            definition = find_question(str(question), self._question_directory)
            row_filter = _pop_row_filter(definition, named_arguments)
            texts = _order_arguments(definition, arguments, named_arguments)
            return self._convert_result(
                store, execute_question(store, definition, texts, timeout_seconds, row_filter)
            )

    def run_cypher(
        self, query: str, /, *, timeout_seconds: float = 300, **parameters: object
    ) -> pd.DataFrame:
        """Return the rows of the read-only `query`, with `attrs["notes"]` and `attrs["findings"]`.

        Args:
            query: Cypher as written for Neo4j.
            parameters: The value of each `$name` in `query`. A Series or an array becomes a list.

        Raises:
            HeadwaterError: The store rejected `query`, or it exceeded `timeout_seconds`.
        """
        values = {name: _convert_parameter(value) for name, value in parameters.items()}
        with self._acquire_store() as store:
            columns, rows = store.run_query(query, values, timeout_seconds)
            return self._convert_result(store, build_result("", "", columns, rows, *store.get_warnings()))

    def list_questions(self) -> pd.DataFrame:
        """Return each `question` with its `arguments` and its `summary`."""
        rows = [
            (
                question.name,
                [f"{item.placeholder}: {item.description}" for item in question.parameters],
                question.summary,
            )
            for question in load_questions(self._question_directory)
        ]
        return build_dataframe(("question", "arguments", "summary"), rows, {"notes": (), "findings": ()})

    def get_changes(
        self, since: int | str | date | None = None, until: int | str | date | None = None
    ) -> pd.DataFrame:
        """Return the rows of `headwater diff`. Each argument is a version number, date or time."""
        from pipelines.version_diff import compare_versions

        with self._acquire_store() as store:
            first, last = (str(version) if version else None for version in (since, until or self._as_of))
            return self._convert_result(store, compare_versions(self._directory, first, last))

    def check_change(
        self, paths: StrPath | Iterable[StrPath] = (), *, base: str | None = None
    ) -> pd.DataFrame:
        """Return the rows of `headwater check`. Without rows, the notes say whether it is an all-clear.

        Args:
            paths: The changed files, or their directory.
            base: A git revision, to check the files that differ from it.
        """
        from pipelines.change_check import check_files

        with self._acquire_store() as store, isolate_pipeline():
            outcome = check_files(
                self._directory, convert_sources(paths), base, self._config, ignore_progress
            )
            result = outcome.build_result()
            result.notes.extend(
                f"Not checked, so a break may be missed: {error}" for error in outcome.report.errors
            )
            return self._convert_result(store, result)

    def is_outdated(self) -> bool:
        """Whether a run has changed the lineage since `open_workspace`."""
        with self._acquire_store() as store:
            revision = get_revision(self._directory, self._neo4j)
            return (revision, get_version_label(store)) != (self._revision, self._version_label)

    def trace_rows(
        self,
        table: str,
        where: str,
        *,
        field: str | None = None,
        depth: int | None = None,
        dialect: str = "oracle",
    ) -> pd.DataFrame:
        """Return the queries of `headwater trace-rows`, a row per table, with `attrs["script"]`.

        Args:
            table: The table or view that has the rows.
            where: One Oracle condition over its fields, which chooses the rows.
            field: Follow only the value of this field.
            depth: List only the tables up to this many hops away.
            dialect: The dialect of the queries, by sqlglot's name.

        Raises:
            UsageError: `table`, `field` or `dialect` is unknown, or `where` is not one condition.
        """
        from pipelines.row_tracing import RowTraceRequest, build_row_trace
        from reports.row_trace import build_trace_result, format_script, format_trace_title

        with self._acquire_store():
            request, _, steps = build_row_trace(
                self._directory, RowTraceRequest(table, where, field, depth, self._as_of, dialect)
            )
        title = format_trace_title(request.table, where, request.field)
        result = build_trace_result(title, steps)
        frame = build_dataframe(result.columns, result.rows, {"notes": (), "findings": ()})
        frame.attrs["script"] = format_script(title, steps, request.dialect)
        return frame

    def close(self) -> None:
        with self._lock:
            self._store = None
            self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _convert_result(self, store: GraphStore, result: QueryResult) -> pd.DataFrame:
        if not (self._finding_index and self._revision):  # Neo4j has no revision, and changes in place
            self._finding_index = FindingIndex(store)
        columns, rows = self._finding_index.find_related(result)
        findings = (dict(zip(columns, map(copy, row), strict=True)) for row in rows)
        return build_dataframe(result.columns, result.rows, {"notes": result.notes, "findings": findings})

    @contextmanager
    def _acquire_store(self) -> Iterator[GraphStore]:
        with self._lock, convert_os_errors():
            if self._store is None:
                raise UsageError("The workspace is closed. Call `open_workspace` again.")
            yield self._store


def open_workspace(
    workspace: StrPath = ".headwater",
    *,
    as_of: int | str | date | None = None,
    neo4j: str | None = None,
    config: StrPath | None = None,
) -> Workspace:
    """Open recorded lineage for queries. Use the result in a `with` statement, or call its `close`.

    Args:
        workspace: The workspace directory. If it does not exist, the configured Neo4j is queried.
        as_of: A version number, date or time, to query the lineage as it was then.
        neo4j: The URI of a Neo4j server to query instead of the embedded store.
        config: The configuration file. By default, headwater.toml in the working directory, if it exists.

    Raises:
        WorkspaceNotFoundError: No run has been recorded in `workspace`.
        UsageError: `as_of` matches no version or is combined with `neo4j`, or the configuration is invalid.
    """
    with convert_os_errors():
        version = None if as_of is None else str(as_of)
        return Workspace(convert_path(workspace), load_optional_config(config), neo4j, version)


def _pop_row_filter(question: Question, named_arguments: dict[str, Any]) -> RowFilter:
    own_names = {parameter.name for parameter in question.parameters}
    depth, exclude = (
        None if name in own_names else named_arguments.pop(name, None) for name in ("depth", "exclude")
    )
    return RowFilter(depth, [exclude] if isinstance(exclude, str) else list(map(str, exclude or ())))


def _order_arguments(
    question: Question, arguments: Sequence[object], named_arguments: Mapping[str, object]
) -> list[str]:
    """The arguments as text, in header order. An empty one selects the parameter's default."""
    names = [parameter.name for parameter in question.parameters]
    remaining_names = names[len(arguments) :]
    for name in named_arguments:
        if name not in names:
            raise UsageError(
                f"{question.name} has no parameter {name!r}. It has: {', '.join(names) or 'none'}."
            )
        if name not in remaining_names:
            raise UsageError(f"{question.name} got {name!r} both by position and by name.")
    values = [*arguments, *map(named_arguments.get, remaining_names)]
    return ["" if value is None else str(value) for value in values]


def _convert_parameter(value: object) -> object:
    """The stores accept only built-in types, not those of NumPy or pandas."""
    if isinstance(value, list | tuple | set | frozenset):
        return list(map(_convert_parameter, value))
    return value.tolist() if hasattr(value, "tolist") else value
