"""Reads over a database connection: a whole repository, a feed, or query usage."""

from datetime import date

from msgspec.structs import replace

from extractors.extractor import get_extractor
from extractors.inputs import ConnectionRequest, ReusableRead
from extractors.source import FEED_KIND, USAGE_KIND, Feed, Source
from lineage.digests import compute_digest
from lineage.errors import UnreadableInputError
from lineage.identity import NamingRules
from pipelines.extract.read_result import ReadResult, pack_record
from pipelines.input_digests import compute_code_digest
from pipelines.workspace.extract_store import ExtractStore, InputRecord, unpack_extracts

_OVERLAP_DAYS = 3  # of an audit trail, for rows that were written late and clocks that differ


def read_database(name: str, source: Source, extract_store: ExtractStore | None = None) -> ReadResult:
    database = name if source.is_dictionary else ""
    record = InputRecord(name, name, source.kind, from_repository=True, database=database)
    previous = ReusableRead(code_digest=compute_code_digest())
    if extract_store and (stored := extract_store.records.get(name)) and stored.row_digests:
        extract = unpack_extracts(extract_store.get_packed_extracts(name))[0]
        previous = previous._replace(extract=extract, row_digests=stored.row_digests)
    return _read_connection(ConnectionRequest(name, source, previous=previous), record)


def read_feed_input(name: str, feed: Feed, source: Source, naming: NamingRules) -> ReadResult:
    stamp = compute_digest(feed)
    record = InputRecord(name, name, FEED_KIND, from_repository=True, stamp=stamp, database=feed.source)
    return _read_connection(ConnectionRequest(name, source, feed, naming), record)


def read_query_usage(name: str, source: Source, extract_store: ExtractStore) -> ReadResult:
    """Read apart from the source's dictionary, so that a failure of one does not affect the other."""
    days, usage = source.history_days, extract_store.usage.sources.get(name)
    # A trail that is granted later is read from `history_days` back.
    if (
        usage
        and usage.kinds == {"audit"}
        and not usage.missing_trails
        and (last_read := usage.total.last_read)
    ):
        days = min(days, max(0, (date.today() - date.fromisoformat(last_read[:10])).days) + _OVERLAP_DAYS)
    request = ConnectionRequest(name, replace(source, history_days=days))
    return _read_connection(request, InputRecord(name, name, USAGE_KIND))


def _read_connection(request: ConnectionRequest, record: InputRecord) -> ReadResult:
    try:
        contents = get_extractor(record.tool).read_connection(request)
    except UnreadableInputError as error:
        return ReadResult(errors={request.name: f"{request.name}: {error}"})
    record = replace(record, row_digests=contents.row_digests)
    return ReadResult(
        [pack_record(record, list(contents.extracts), request.source)], logs=list(contents.logs)
    )
