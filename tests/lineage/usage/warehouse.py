"""A small warehouse, and usage counted against it with no workspace in between."""

import csv
import io
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from extractors.source import Source
from extractors.usage.files import is_text_log, read_text_log
from lineage.identity import NamingRules
from lineage.usage.graph import add_usage
from lineage.usage.read_sets import ReadSetAnalyzer
from lineage.usage.store import UsageStore
from tests.support.lineage import LineageGraph, resolve_graph

DDL = """
CREATE TABLE src.orders (id NUMBER, amount NUMBER, status CHAR(1));
CREATE TABLE dw.fact (id NUMBER, eur NUMBER, tax NUMBER, shop NUMBER);
CREATE TABLE dw.shops (shop NUMBER, city VARCHAR2(30));
CREATE TABLE dw.stage (id NUMBER);
CREATE TABLE dw.old (id NUMBER);
CREATE TABLE hr.old (id NUMBER);
CREATE VIEW dw.v AS SELECT id, eur AS net, eur + tax AS gross FROM dw.fact WHERE shop > 0;
CREATE VIEW dw.top AS SELECT net FROM dw.v;
CREATE PUBLIC SYNONYM sales FOR dw.v;
INSERT INTO dw.fact (id, eur) SELECT id, amount FROM src.orders;
INSERT INTO dw.stage SELECT id FROM src.orders;
INSERT INTO dw.old SELECT id FROM dw.stage;
"""


@cache
def build_snapshot():
    with TemporaryDirectory() as directory:
        Path(directory, "load.sql").write_text(DDL)
        return resolve_graph(directory).snapshot


@cache
def build_footprints():
    return ReadSetAnalyzer(build_snapshot(), NamingRules())


def format_csv(rows, header=("time", "user", "sql")):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue()


def parse_log(text, **settings):
    assert is_text_log("queries.csv", text.encode()[:4096])
    (log,) = read_text_log("queries.csv", text.encode(), Source(**settings))
    return log


class UsageCounter(UsageStore):
    def __init__(self):
        super().__init__({})

    def count_logs(self, *logs, source="logs"):
        for log in logs:
            self.add_log(source, parse_log(log) if isinstance(log, str) else log)
        self.count_pending_executions(build_footprints())
        return self

    def build_graph(self):
        return LineageGraph(add_usage(build_snapshot(), self.sources.values()))

    def get_read_count(self, table="DW.FACT"):
        return sum(
            usage.usages[table].compute_total().reads
            for usage in self.sources.values()
            if table in usage.usages
        )
