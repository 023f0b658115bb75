"""Masks the secrets that one input reveals in another, before the workspace saves either.

A constant may be declared in one file and used as a key in a second. Only the symbols' names are kept between
runs, so that an unchanged input is scanned again only for a new symbol.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import partial

from msgspec import json

from extractors.extractor import get_extractor
from extractors.raw_extract import RawExtract
from extractors.readers.secrets import SecretContext, SecretSymbol
from extractors.redaction import ExtractRedactor, mentions_any_name
from pipelines.extract.script_values import withhold_script_values
from pipelines.parallel import map_in_parallel
from pipelines.workspace.analysis_cache import scrub_selection_cache
from pipelines.workspace.database import Workspace
from pipelines.workspace.extract_store import ExtractStore, InputRecord, pack_extracts, unpack_extracts

_STATE_KEY = "redaction_symbols"

type SymbolsByOrigin = dict[str, set[SecretSymbol]]


def redact_store(workspace: Workspace, extract_store: ExtractStore) -> None:
    """Redact newly read inputs, and any of their secrets in saved inputs and the graph."""
    if changed_origins := extract_store.get_unsaved_origins():
        _redact_changes(workspace, extract_store, changed_origins)
    withhold_script_values(extract_store)  # last, since a password is also masked wherever its value recurs


def _redact_changes(workspace: Workspace, extract_store: ExtractStore, changed_origins: set[str]) -> None:
    stored = json.decode(workspace.get_state(_STATE_KEY) or "{}", type=dict[str, set[SecretSymbol]])
    records = extract_store.records
    symbols = {
        origin: set(stored[key]) for origin, record in records.items() if (key := _get_key(record)) in stored
    }
    masked_values: set[str] = set()
    saved_values = redact_inputs(
        records,
        changed_origins,
        symbols,
        extract_store.get_packed_extracts,
        extract_store.set_packed_extracts,
        masked_values,
    )
    scrub_selection_cache(workspace, saved_values | masked_values)
    save_symbols(workspace, records, symbols)
    if saved_values:
        from pipelines.workspace.scrubbing import scrub_graph

        scrub_graph(workspace, saved_values)


def save_symbols(workspace: Workspace, records: Mapping[str, InputRecord], symbols: SymbolsByOrigin) -> None:
    by_key: dict[str, set[SecretSymbol]] = defaultdict(set)
    for origin in symbols.keys() & records.keys():
        by_key[_get_key(records[origin])] |= symbols[origin]
    workspace.set_state(_STATE_KEY, json.encode(by_key, order="sorted").decode())


def redact_inputs(
    origins: Collection[str],
    changed_origins: Collection[str],
    symbols: SymbolsByOrigin,
    get_packed_extracts: Callable[[str], bytes],
    set_packed_extracts: Callable[[str, bytes], None],
    masked_values: set[str] | None = None,
) -> set[str]:
    """Redact until no new symbol is found, and update `symbols`.

    Returns the values masked in unchanged inputs. `masked_values` receives those in `changed_origins`.
    """
    saved_values: set[str] = set()
    applied_to_unchanged = _merge_symbols(symbols)
    for origin in changed_origins:
        symbols.pop(origin, None)
    pending, new_symbols = sorted(changed_origins), set[SecretSymbol]()
    while pending:
        known = _merge_symbols(symbols)
        inputs = list(map(get_packed_extracts, pending))
        redact_input = partial(_redact_input, SecretContext(known), new_symbols)
        results = map_in_parallel(redact_input, inputs, total_bytes=sum(map(len, inputs)))
        for origin, (packed, found_symbols, found_values) in zip(pending, results, strict=True):
            if packed:
                set_packed_extracts(origin, packed)
            if found_symbols:
                symbols.setdefault(origin, set()).update(found_symbols)
            if origin not in changed_origins:
                saved_values |= found_values
            elif masked_values is not None:
                masked_values |= found_values
        new_symbols = _merge_symbols(symbols) - known
        pending = sorted(
            origins if new_symbols - applied_to_unchanged else changed_origins if new_symbols else ()
        )
    return saved_values


def _redact_input(
    context: SecretContext, new_symbols: set[SecretSymbol], packed: bytes
) -> tuple[bytes | None, set[SecretSymbol], set[str]]:
    """Return the extracts if they change, with the symbols and values found."""
    context.found_symbols, context.found_values = set(), set()
    redacted = extracts = unpack_extracts(packed)
    names = {symbol.name for symbol in new_symbols}
    if not names or any(mentions_any_name(extract, names) for extract in extracts):
        redacted = [_redact_extract(ExtractRedactor(extract, context, new_symbols)) for extract in extracts]
    return (
        pack_extracts(redacted) if redacted != extracts else None,
        context.found_symbols,
        context.found_values,
    )


def _get_key(record: InputRecord) -> str:
    """The content digest, or the source name for a database. Origins change when a project moves."""
    return record.content.hex() or record.source


def _merge_symbols(symbols: SymbolsByOrigin) -> set[SecretSymbol]:
    return set[SecretSymbol]().union(*symbols.values())


def _redact_extract(redactor: ExtractRedactor) -> RawExtract:
    if tool := redactor.extract.tool:
        get_extractor(tool).redact_extract(redactor)
    return redactor.extract
