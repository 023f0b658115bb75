"""A project's exports, and the repository tables that hold them."""

import re
from collections import defaultdict
from datetime import datetime

from extractors.odi import TOOL
from extractors.source import Source
from testing.odi_export import OdiStudio
from tests.extractors.odi import example
from tests.extractors.odi.support import (
    OdiInterfaceExport,
    merge_exports,
    update_rows,
)

COLUMNS = {item.table: (*item.columns, *item.optional) for item in TOOL.list_table_queries(Source())}


def build_repository(*exports):
    """The rows of exports as the repository holds them."""

    def to_column_name(name):
        return re.sub(r"(?<!^)(?=[A-Z])", "_", name).upper()

    def convert_value(name, values):
        return datetime.fromisoformat(values[:19]) if name == "LastDate" else values

    tables = defaultdict(list)
    for kind, fields in merge_exports(*exports).rows:
        row = {to_column_name(name): convert_value(name, values) for name, values in fields.items()}
        if kind == "TxtHeader":
            row["FULL_TEXT"] = row.pop("TXT")
        if (name := f"SNP_{to_column_name(kind)}") in COLUMNS and row not in tables[name]:
            tables[name].append(row)
    return tables


def build_project():
    studio = OdiStudio("OLD", version=11)
    load = (
        OdiInterfaceExport(studio, "Load", "STG.STG_CUSTOMERS")
        .add_source("C", "SRC.CUSTOMERS")
        .add_mappings(EMAIL="C.EMAIL")
    )
    update_rows(update_rows(load, "Pop", ModCode="STG"), "SourceTab", ModCode="SRC")
    code = "UPDATE DIM_PRODUCT SET CATEGORY = 'A, \"b\"\n  c' || PRODUCT_NAME"
    return [
        *example.build_exports(),
        load,
        studio.build_procedure("Tidy", [{"target": code, "schema": "DW"}]),
    ]
