"""Lineage as exact sets, with no workspace or store in between."""

from functools import cache
from pathlib import Path

import msgspec

from extractors.raw_extract import RawExtract
from extractors.source import Source
from lineage.precomputed.report_fields import derive_report_fields
from lineage.progress import ignore_progress
from lineage.snapshot import iter_rows
from pipelines.config import Config
from pipelines.extract.configuration_rows import RowReader
from pipelines.extract.databases import read_database
from pipelines.extract.directories import read_files
from pipelines.resolve import resolve_lineage
from pipelines.workspace.extract_store import unpack_extracts


def resolve_graph(*inputs, **config):
    """`inputs` are paths, `Source`s or `RawExtract`s; `config` holds the keys of headwater.toml."""
    extracts = [extract for item in inputs for extract in read_extracts(item)]
    config = msgspec.convert(config, Config)
    sources = {str(item): convert_to_source(item) for item in inputs if not isinstance(item, RawExtract)}
    extracts += RowReader(sources, ()).read_extracts(extracts, config.naming)
    graph = LineageGraph(resolve_lineage(extracts, config).snapshot)
    assert not [finding for finding in graph.get_findings() if finding[0] == "internal error"], (
        graph.get_findings()
    )
    assert find_dangling_ids(graph.snapshot) == set()
    return graph


def find_dangling_ids(snapshot):
    """The endpoints of relationships that are no node's id. A store refuses such a snapshot."""
    ids = cache(lambda label: set(snapshot[label]["id"].tolist()))
    return {
        (name, node_id)
        for name, frame in snapshot.items()
        if "-" in name and len(frame)
        for column, label in zip(("start", "end"), name.split("-")[::2], strict=True)
        for node_id in set(frame[column].tolist()) - ids(label)
    }


def convert_to_source(item):
    return item if isinstance(item, Source) else Source(path=str(Path(item).resolve()))


def read_extracts(item):
    if isinstance(item, RawExtract):
        return [item]
    source = convert_to_source(item)
    if source.dsn:
        result = read_database(source.kind, source)
    else:
        result = read_files("files", source, Path(source.path), {}, [], ignore_progress)
    assert not result.errors, result.errors
    return [extract for _, packed in result.records for extract in unpack_extracts(packed)]


class LineageGraph:
    """Tables are identified by their unqualified names, or with `ids=True` by their ids."""

    def __init__(self, snapshot):
        self.snapshot = snapshot

    def get_rows(self, frame, *columns):
        table = self.snapshot[frame][list(columns)].astype(object)
        return list(table.where(table.notna(), None).itertuples(index=False, name=None))

    def get_table_links(self, ids=False):
        """{(source, target)}"""
        name, target = (
            self._map_display_names(ids),
            dict(self.get_rows("Interface-FILLS-Table", "start", "end")),
        )
        return {
            (name[a], name[target[b]]) for a, b in self.get_rows("Table-USED_IN-Interface", "start", "end")
        }

    def get_field_links(self, ids=False):
        """{("SOURCE.FIELD", "TARGET.FIELD")}"""
        name, target = (
            self._map_display_names(ids),
            dict(self.get_rows("Mapping-FILLS-Field", "start", "end")),
        )
        return {(name[a], name[target[b]]) for a, b in self.get_rows("Field-USED_IN-Mapping", "start", "end")}

    def get_controls(self, ids=False):
        """{("SOURCE.FIELD", role, "TARGET" or "TARGET.FIELD")}"""
        name, triples = self._map_display_names(ids), set()
        for step_label, target_label in (("Interface", "Table"), ("Mapping", "Field")):
            target = dict(self.get_rows(f"{step_label}-FILLS-{target_label}", "start", "end"))
            controls = self.get_rows(f"Field-CONTROLS-{step_label}", "start", "role", "end")
            triples |= {(name[field], role, name[target[end]]) for field, role, end in controls}
        return triples

    def get_unused_fields(self):
        """{"SOURCE.FIELD"} of the fields that a load names, but that fill and control nothing."""
        name = self._map_display_names(ids=False)
        return {name[field] for (field,) in self.get_rows("Field-NAMED_IN-Interface", "start")}

    def get_expressions(self, ids=False):
        """{("TARGET.FIELD", expression)}"""
        name, target = (
            self._map_display_names(ids),
            dict(self.get_rows("Mapping-FILLS-Field", "start", "end")),
        )
        return {
            (name[target[mapping]], text) for mapping, text in self.get_rows("Mapping", "id", "expression")
        }

    def get_report_fields(self):
        """{(report, item, "SOURCE.FIELD", used_as)}, as the question `report-fields` lists them."""
        name = self._map_display_names(ids=False)
        (frame,) = derive_report_fields(self.snapshot).values()
        rows = iter_rows(frame, "end", "item", "start", "used_as")
        return {(name[report], item, name[field], used_as) for report, item, field, used_as in rows}

    def get_findings(self):
        """[(kind, message)]"""
        return sorted(self.get_rows("Finding", "name", "message"))

    def _map_display_names(self, ids):
        tables = {table: table if ids else name for table, name in self.get_rows("Table", "id", "name")}
        fields = self.get_rows("Field", "id", "table_id", "name")
        return {field: f"{tables[table]}.{name}" for field, table, name in fields} | tables
