"""Formats the titles and version labels in output files."""

from cypher.execution import GraphStore, QueryResult
from cypher.questions import find_question
from reports.cells import format_single_line


def format_title(result: QueryResult) -> str:
    """The question's summary, followed by its arguments."""
    summary = result.question.summary.replace("`", "").removesuffix(".") or result.question.name
    arguments = [
        format_single_line(value)
        for value in (result.parameters | result.resolved_ids).values()
        if value != ""
    ]
    return format_single_line(f"{summary} ({', '.join(arguments)})" if arguments else summary)


def get_version_label(store: GraphStore) -> str:
    """Empty if `store` has no version."""
    [(number, timestamp)] = store.run_query(find_question("version").text, {}).rows
    return f"version {number} of {format_timestamp(str(timestamp))}" if number else ""


def format_timestamp(timestamp: str) -> str:
    return f"{timestamp[:10]} {timestamp[11:16]} UTC"
