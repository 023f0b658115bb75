"""The tools. Their docstrings and annotations are what an assistant reads."""

import operator
import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from headwater.mcp_server.pages import Answer, convert_frame, render_page
from headwater.workspace import Workspace
from lineage.errors import AmbiguousNameError, UsageError

_ANSWER_CACHE_SIZE = 16
_TIMEOUT_SECONDS = 120


class LineageTools:
    def __init__(self, open_workspace: Callable[[], Workspace]) -> None:
        self._open_workspace = open_workspace
        self._workspace: Workspace | None = None
        self._lock = threading.Lock()
        # Every page of an answer is cut from one result.
        self._call_cached = lru_cache(_ANSWER_CACHE_SIZE)(operator.call)

    def list_tools(self) -> list[Callable[..., str]]:
        return [
            *(self.search_objects, self.describe_object, self.get_impact, self.get_origin),
            *(self.get_field_flow, self.get_changes, self.check_change, self.trace_rows, self.ask_question),
        ]

    def search_objects(self, text: str, offset: int = 0) -> str:
        """Find tables, fields and jobs by any part of a name, definition, comment or expression."""
        return self._render_answer(offset, _ask_question, "search", text)

    def describe_object(self, name: str, offset: int = 0) -> str:
        """What is known about a table or field: its meaning, owner, fields, writers and readers."""
        return self._render_answer(offset, _ask_question, "describe", name)

    def get_impact(self, name: str, offset: int = 0) -> str:
        """Everything downstream of a table or field, nearest first, with the loads and reports hit."""
        return self._render_answer(offset, _ask_question, "impact", name)

    def get_origin(self, name: str, offset: int = 0) -> str:
        """Everything upstream of a table or field, nearest first, back to its original sources."""
        return self._render_answer(offset, _ask_question, "origin", name)

    def get_field_flow(self, name: str, offset: int = 0) -> str:
        """How the field TABLE.FIELD is calculated: each step's expression, sources and conditions."""
        return self._render_answer(offset, _ask_question, "flow", name)

    def get_changes(self, name: str = "", since: str = "", until: str = "", offset: int = 0) -> str:
        """With `name`, the changes to that object and upstream of it. Otherwise all between two versions.

        `since` and `until` are version numbers or dates; by default the last two versions.
        """
        if name and (since or until):
            raise UsageError(
                "Give `name`, or `since` and `until`. The history of `name` has dates to filter by."
            )
        if name:
            return self._render_answer(offset, _ask_question, "history", name)
        return self._render_answer(offset, _get_changes, since, until)

    def check_change(
        self,
        sql: str = "",
        name: str = "",
        change: Literal["drop", "rename", "retype"] = "drop",
        offset: int = 0,
    ) -> str:
        """What would break. Nothing is executed or recorded.

        Give `sql`, the text of proposed DDL or code. Or give a table's or field's `name`, and the `change`.
        """
        if bool(sql.strip()) == bool(name):
            raise UsageError("Give either `sql`, or `name` and `change`.")
        if name:
            return self._render_answer(offset, _ask_question, "change-impact", name, change)
        return self._render_answer(offset, _check_sql, sql)

    def trace_rows(
        self,
        name: str,
        where: str,
        field: str = "",
        depth: int | None = None,
        dialect: str = "oracle",
        offset: int = 0,
    ) -> str:
        """For each table upstream of the table `name`, a SELECT of the rows behind those that fit `where`.

        `where` is one Oracle condition. `field` follows only that value. The queries are written, not run.
        """
        return self._render_answer(offset, _trace_rows, name, where, field, depth, dialect)

    def ask_question(self, question: str = "", arguments: list[str] | None = None, offset: int = 0) -> str:
        """Ask any canned question by name, such as overview, reports, path, retire or findings.

        Without `question`, lists all questions and the `arguments` that each takes, in order.
        """
        if question:
            return self._render_answer(offset, _ask_question, question, *(arguments or ()))
        return self._render_answer(offset, _list_questions)

    def _render_answer[*Ts](
        self, offset: int, get_answer: Callable[[Workspace, *Ts], Answer], *arguments: *Ts
    ) -> str:
        with self._lock:
            if self._workspace and self._workspace.is_outdated():
                self._workspace.close()
                self._workspace = None
                self._call_cached.cache_clear()
            self._workspace = self._workspace or self._open_workspace()
            return render_page(self._call_cached(get_answer, self._workspace, *arguments), offset)


def _ask_question(workspace: Workspace, question: str, *arguments: str) -> Answer:
    if question.lower().endswith(".cypher"):  # the API would read that file
        raise UsageError("`question` must be a name, not a file. Call ask_question without it for the list.")
    try:
        return convert_frame(workspace.ask_question(question, *arguments, timeout_seconds=_TIMEOUT_SECONDS))
    except AmbiguousNameError as error:
        note = f"{error.name} fits several objects. Repeat the call with one of these candidates."
        return Answer([{"candidate": candidate} for candidate in error.candidates], [note], [])


def _list_questions(workspace: Workspace) -> Answer:
    return convert_frame(workspace.list_questions())


def _get_changes(workspace: Workspace, since: str, until: str) -> Answer:
    return convert_frame(workspace.get_changes(since, until))


def _check_sql(workspace: Workspace, sql: str) -> Answer:
    with TemporaryDirectory() as directory:
        path = Path(directory, "proposed change.sql")
        path.write_text(sql, encoding="utf-8", errors="replace")
        return convert_frame(workspace.check_change(path))


def _trace_rows(
    workspace: Workspace, name: str, where: str, field: str, depth: int | None, dialect: str
) -> Answer:
    return convert_frame(workspace.trace_rows(name, where, field=field or None, depth=depth, dialect=dialect))
