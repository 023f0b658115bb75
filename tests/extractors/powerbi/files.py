"""Builders of Power BI files."""

import json
from io import BytesIO
from zipfile import ZipFile

from tests.support.lineage import resolve_graph


def format_navigation(table, schema="DW"):
    return f'Oracle.Database("dwh"){{[Schema="{schema}"]}}[Data]{{[Name="{table}"]}}[Data]'


def build_table(name, columns, query=None, kind="m", **properties):
    return {
        "name": name,
        "columns": [
            {"name": item, "sourceColumn": item} if isinstance(item, str) else item for item in columns
        ],
        "partitions": [{"source": {"type": kind, "expression": query or format_navigation(name.upper())}}],
        **properties,
    }


def build_field(path, kind="Column"):
    table, name = path.split(".")
    return {kind: {"Expression": {"SourceRef": {"Entity": table}}, "Property": name}}


def build_visual(title, *fields, kind="table", filters=(), **properties):
    visual = {
        "visualType": kind,
        "prototypeQuery": {
            "Select": [build_field(item) if isinstance(item, str) else item for item in fields]
        },
        "vcObjects": {"title": [{"properties": {"text": {"expr": {"Literal": {"Value": f"'{title}'"}}}}}]},
        **properties,
    }
    return {"config": json.dumps({"singleVisual": visual}), "filters": json.dumps(filters)}


def build_layout(*visuals, **properties):
    return {"sections": [{"displayName": "Page", "visualContainers": visuals}], **properties}


def build_archive(members):
    stream = BytesIO()
    with ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(
                name, content if isinstance(content, bytes | str) else json.dumps(content).encode("utf-16-le")
            )
    return stream.getvalue()


def resolve_template(directory, model, layout, **members):
    content = build_archive({"DataModelSchema": {"model": model}, "Report/Layout": layout, **members})
    (directory / "Sales.pbit").write_bytes(content)
    return resolve_graph(directory)


def list_fields(graph, title=""):
    """Return the fields behind the visual `title`; those that filter it start with `?`."""
    return {
        "?" * (used_as == "filter") + field
        for _, item, field, used_as in graph.get_report_fields()
        if not title or title in item.split(" / ")
    }
