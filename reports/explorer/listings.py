"""The results that a page can ask for: the built-in questions, and the explorer's own lists."""

from collections.abc import Callable
from functools import partial

from cypher.execution import QueryResult
from cypher.row_filter import RowFilter
from reports.explorer import jobs
from reports.explorer.catalog import build_inferences, select_reports
from reports.explorer.history import select_history
from reports.explorer.parameters import QueryParameters, get_parameter, parse_integer
from reports.explorer.search import split_words
from reports.explorer.sessions import StoreSession


def load_result(session: StoreSession, query: QueryParameters) -> QueryResult:
    """Return the `question` of `query` for its `argument`s, limited by `depth` and `exclude`."""
    question = get_parameter(query, "question")
    if build_listing := _LISTINGS.get(question):
        result = build_listing(session, get_parameter(query, "argument"))
        return result._replace(store=session.store, notes=[*session.store.get_warnings(), *result.notes])
    patterns = tuple(get_parameter(query, "exclude").replace(",", " ").split())
    row_filter = RowFilter(parse_integer(query, "depth"), patterns)
    return session.ask_question(question, *query.get("argument", ()), row_filter=row_filter or None)


def _build_matches(session: StoreSession, text: str) -> QueryResult:
    candidates = session.ask_question("search", " ".join(split_words(text)))
    return session.get_name_index().build_matches(text, candidates)


_LISTINGS: dict[str, Callable[[StoreSession, str], QueryResult]] = {
    "catalog": lambda session, _: session.catalog,
    "report-catalog": lambda session, _: select_reports(session.catalog),
    "tableless-findings": lambda session, _: session.tableless_findings,
    "inferences": build_inferences,
    "matches": _build_matches,
    "own-history": partial(select_history, is_upstream=False),
    "upstream-history": partial(select_history, is_upstream=True),
    "job-properties": lambda session, job_id: jobs.build_job_properties(session.store, job_id),
    "job-links": lambda session, job_id: jobs.build_job_links(session.store, job_id),
    "job-findings": lambda session, job_id: jobs.build_job_findings(session.store, job_id),
    "related-jobs": lambda session, job_id: jobs.build_related_jobs(session.store, job_id),
}
