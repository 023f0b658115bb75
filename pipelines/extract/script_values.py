"""Keeps a script's arguments and DEFINE values only while another input uses them."""

from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.oracle.analysis.sequences.unused_values import ValueUsage
from extractors.raw_extract import RawExtract
from extractors.source import Source
from lineage.progress import ignore_progress
from pipelines.config import Config
from pipelines.extract.directories import read_files
from pipelines.workspace.extract_store import ExtractStore, pack_extracts


def restore_script_values(store: ExtractStore, config: Config) -> None:
    """Read again each unchanged file that has a withheld value which is now used."""
    read_origins: set[str] = set()
    while scripts := _load_scripts(store):
        usage, origins_by_source = ValueUsage(scripts), defaultdict(set)
        for origin in {script.origin for script in scripts} & store.records.keys() - read_origins:
            if usage.needs_withheld_value(origin):
                origins_by_source[store.records[origin].source].add(origin)
        if not origins_by_source:
            return
        for name, origins in origins_by_source.items():  # a restored value may name a further script
            read_origins |= origins
            source = config.sources.get(name) or Source(path=store.sources[name].path)
            others = {origin: record for origin, record in store.records.items() if origin not in origins}
            result = read_files(name, source, Path(source.path), others, [], ignore_progress)
            for record, packed in result.records:
                if (
                    packed
                    and record.origin in origins
                    and record.content == store.records[record.origin].content
                ):
                    store.set_packed_extracts(record.origin, packed)


def withhold_script_values(store: ExtractStore) -> None:
    scripts = _load_scripts(store)
    usage = ValueUsage(scripts)
    for script in scripts:
        if (
            script.origin in store.records
            and (withheld := usage.withhold_unused_values(script)) is not script
        ):
            store.set_packed_extracts(script.origin, pack_extracts([replace(withheld, source="")]))


def _load_scripts(store: ExtractStore) -> list[RawExtract]:
    """Return the extracts of all SQL files, or none if no input has changed."""
    records = [record for record in store.records.values() if rows.SqlFile.TABLE in record.rows]
    extracts = store.load_extracts(records) if store.has_changed_inputs() else []
    return [extract for extract in extracts if extract.has_table(rows.SqlFile)]
