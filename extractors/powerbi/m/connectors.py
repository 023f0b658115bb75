"""M's data access functions, and navigation from them to a table."""

import re
from collections.abc import Mapping
from dataclasses import replace

from msgspec.structs import replace as replace_fields

from extractors.bi.model import Connection, SqlSource
from extractors.powerbi.connection_strings import build_connection, parse_connection_string
from extractors.powerbi.m.calls import MCall, register_handler
from extractors.powerbi.m.sources import build_unknown_table
from extractors.powerbi.m.values import UNKNOWN_TEXT, Content, Navigator, Scalar, Value, get_text

_DIALECTS = {
    "Oracle": "oracle",
    "Sql": "tsql",
    "PostgreSQL": "postgres",
    "MySQL": "mysql",
    "MariaDB": "mysql",
    "Snowflake": "snowflake",
    "AmazonRedshift": "redshift",
    "Teradata": "teradata",
    "GoogleBigQuery": "bigquery",
    "Databricks": "databricks",
    "DatabricksMultiCloud": "databricks",
}
_SERVERS_WITH_DATABASE = """Sql.Database PostgreSQL.Database MySQL.Database MariaDB.Contents DB2.Database
    AmazonRedshift.Database Sybase.Database Informix.Database Vertica.Database"""
_SERVERS = """
    Oracle.Database Sql.Databases Snowflake.Databases Teradata.Database SapHana.Database Impala.Database
    GoogleBigQuery.Database Databricks.Catalogs DatabricksMultiCloud.Catalogs AmazonAthena.Databases
    OData.Feed Access.Database CommonDataService.Database Salesforce.Data Lakehouse.Contents
    Fabric.Warehouse PowerPlatform.Dataflows PowerBI.Dataflows
"""
_SERVICE_NAME = re.compile(r"(?i)\(\s*(?:SERVICE_NAME|SID)\s*=\s*([^()\s]+)")


def navigate_to_item(target: Navigator | Content, key: Mapping[str, Value]) -> Value:
    """Return the row that `target{key}` selects."""
    texts = {name: get_text(value) or UNKNOWN_TEXT for name, value in key.items()}
    name = next((texts[item] for item in ("Item", "Name", "entity", "Id") if item in texts), "")
    if isinstance(target, Content):
        directory = texts.get("Folder Path", target.path).rstrip("/\\")
        path = f"{directory}/{name}" if target.is_directory else f"{target.path}#{name}"
        return dict.fromkeys(("Data", "Content"), Content(path, target.is_directory and "." not in name))
    kind = texts.get("Kind", "")
    if kind == "Database" or target.lists_databases:
        alias = target.connection.alias + (f"/{name}" if target.lists_databases else "")
        return {
            "Data": Navigator(replace_fields(target.connection, alias=alias), name * (kind == "Database"))
        }
    if kind == "Schema":
        return {"Data": Navigator(target.connection, name)}
    schema = texts.get("Schema") or target.name or target.schema
    return {"Data": replace(target, schema="" if UNKNOWN_TEXT in schema else schema, name=name)}


@register_handler(_SERVERS + " " + _SERVERS_WITH_DATABASE)
def _open_database(call: MCall) -> Value:
    product, first = call.name.partition(".")[0], call.get_argument(0)
    server = first.path if isinstance(first, Content) else call.get_text(0)
    if match := _SERVICE_NAME.search(server):
        server = match[1]
    database = call.get_text(1) if call.name in _SERVERS_WITH_DATABASE.split() else ""
    dialect = _DIALECTS.get(product, "standard")
    alias = "/".join(filter(None, (server or product, database)))
    connection = Connection(alias, database if dialect == "mysql" else "", dialect)
    if (query := call.get_option("Query")) is not None:
        return _run_query(call, connection, query)
    return Navigator(connection, lists_databases=call.name == "Sql.Databases")


@register_handler(
    "Odbc.DataSource Odbc.Query OleDb.DataSource OleDb.Query AdoDotNet.DataSource AdoDotNet.Query"
)
def _open_driver(call: MCall) -> Value:
    index = int(call.name.startswith("AdoDotNet"))
    if isinstance(record := call.get_argument(index), dict):
        settings = {name.casefold(): get_text(value) for name, value in record.items()}
    else:
        settings = parse_connection_string(call.get_text(index))
    connection = build_connection(settings)
    query = call.get_argument(index + 1) if call.name.endswith(".Query") else call.get_option("Query")
    return Navigator(connection) if query is None else _run_query(call, connection, query)


@register_handler("Value.NativeQuery")
def _run_native_query(call: MCall) -> Value:
    if not isinstance(target := call.get_argument(0), Navigator):
        return build_unknown_table(["the database of Value.NativeQuery is not known"])
    return _run_query(call, target.connection, call.get_argument(1))


def _run_query(call: MCall, connection: Connection, query: Value) -> Value:
    if (sql := get_text(query).strip().rstrip(";")) in ("", UNKNOWN_TEXT):
        return build_unknown_table([f"the SQL of {call.name} is calculated"])
    return call.registry.open_source(SqlSource(connection, sql))


@register_handler(
    "File.Contents Web.Contents Web.BrowserContents GoogleSheets.Contents AzureStorage.BlobContents"
)
@register_handler("Folder.Files Folder.Contents SharePoint.Files SharePoint.Contents SharePoint.Tables")
@register_handler("AzureStorage.Blobs AzureStorage.DataLake")
def _open_file(call: MCall) -> Value:
    if (path := call.get_text(0)) in ("", UNKNOWN_TEXT):
        return build_unknown_table([f"the path of {call.name} is calculated"])
    if relative_path := get_text(call.get_option("RelativePath")):
        path = f"{path.rstrip('/')}/{relative_path.lstrip('/')}"
    is_directory = call.name.startswith(("Folder.", "SharePoint.")) or call.name.endswith(
        ("Blobs", "DataLake")
    )
    return Content(path.replace(UNKNOWN_TEXT, "*"), is_directory and call.name != "SharePoint.Tables")


@register_handler("""
    Csv.Document Excel.Workbook Json.Document Xml.Tables Xml.Document Parquet.Document Pdf.Tables Web.Page
    Html.Table Lines.FromBinary Binary.Buffer Binary.Decompress DeltaLake.Table Text.FromBinary
""")
def _parse_content(call: MCall) -> Value:
    content = call.get_argument(0)
    return replace(content, constant=None) if isinstance(content, Scalar) else content
