"""Defines each view whose query a Liquibase `createView` takes from another file."""

from collections.abc import Sequence

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.oracle.analysis.schema import files
from extractors.raw_extract import RawExtract, replace_rows
from lineage.catalog import Catalog


def inline_view_files(scripts: Sequence[RawExtract]) -> Sequence[RawExtract]:
    if not any(script.has_table(rows.ViewFile) for script in scripts):
        return scripts
    catalog = Catalog()
    for script in scripts:
        files.declare_file(script, catalog)
    queries = {files.to_posix_path(s.origin): row for s in scripts for row in s.unpack_rows(rows.FileQuery)}

    def inline_queries(script: RawExtract) -> RawExtract:
        views, statements = script.unpack_rows(rows.DbaView), script.unpack_rows(rows.ScriptStatement)
        for row in script.unpack_rows(rows.ViewFile):
            position = {
                "file_line": row.file_line,
                "file_order": row.file_order,
                "file_schema": row.file_schema,
            }
            called = files.resolve_script_call(row.path, script, catalog)
            if called and (query := queries.get(called[0].path)):
                view = rows.DbaView(row.owner, view_name=row.view_name, text=query.text)
                views = [*views, replace(view, file_columns=query.file_columns, **position)]
            else:  # the file is missing, or holds a whole statement
                statements = [
                    *statements,
                    replace(rows.ScriptStatement(kind="script", text=row.path), **position),
                ]
        empty_tables = dict.fromkeys((rows.DbaView.TABLE, rows.ScriptStatement.TABLE), b"")
        script = replace(script, tables=empty_tables | script.tables)  # `replace_rows` adds no table
        script = replace_rows(script, rows.DbaView, sorted(views, key=lambda view: view.order))
        return replace_rows(script, rows.ScriptStatement, statements)

    return [inline_queries(script) if script.has_table(rows.ViewFile) else script for script in scripts]
