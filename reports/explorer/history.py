"""The changes upstream of an object, and what became of an object that no longer exists."""

from typing import Any

from cypher.execution import QueryResult
from reports.explorer.sessions import StoreSession

_OBJECT_LABELS = ("Table", "Field", "Job")


def select_history(session: StoreSession, name: str, *, is_upstream: bool) -> QueryResult:
    """Return the part of `ask history` that is upstream of `name`, or else its own."""
    result = session.ask_question("history", name)
    rows = [
        row
        for row, bearing in zip(result.rows, result.get_column("bearing"), strict=True)
        if (bearing != "own") == is_upstream
    ]
    note = "No change upstream is recorded." if is_upstream else f"No change to {name} is recorded."
    return result._replace(rows=rows, notes=[] if rows else [note])


def find_removal(session: StoreSession, name: str) -> dict[str, Any] | None:
    """Return the newest change that removed or renamed an object called `name`."""
    for change in select_history(session, name, is_upstream=False).to_records():
        old_id = {"removed": change["subject"], "renamed": change["before"]}.get(str(change["change"]))
        if change["what"] in _OBJECT_LABELS and old_id and _ends_with_name(str(old_id), name):
            return change | {"id": old_id}
    return None


def _ends_with_name(object_id: str, name: str) -> bool:
    return f".{object_id}".upper().endswith(tuple(f"{separator}{name}".upper() for separator in ".:/"))
