"""What is selected from the dictionary. No view here needs a paid pack, and none holds business data."""

from extractors.extractor import RowReference, TableQuery
from extractors.oracle import rows
from extractors.oracle.readers.dictionary.schemas import build_schema_filter, build_user_schema_filter
from extractors.raw_extract import Row
from extractors.source import Source

CODE_TYPES = ("PACKAGE", "PACKAGE BODY", "PROCEDURE", "FUNCTION", "TRIGGER", "TYPE", "TYPE BODY")
_OBJECT_TYPES = (*CODE_TYPES, "TABLE", "VIEW", "MATERIALIZED VIEW", "CUBE", "ANALYTIC VIEW", "JOB", "CHAIN")
_TABLE_TYPES = ("TABLE", "VIEW", "MATERIALIZED VIEW", "SYNONYM", "NON-EXISTENT")

# The required columns of each view. Its row type's other columns are read if they exist.
REQUIRED_COLUMNS: dict[type[Row], str] = {
    rows.DbaUser: "USERNAME",
    rows.DbaObject: "OWNER OBJECT_NAME OBJECT_TYPE",
    rows.DbaTable: "OWNER TABLE_NAME",
    rows.TableColumn: "OWNER TABLE_NAME COLUMN_NAME COLUMN_ID",
    rows.TableComment: "OWNER TABLE_NAME COMMENTS",
    rows.ColumnComment: "OWNER TABLE_NAME COLUMN_NAME COMMENTS",
    rows.MaterializedViewComment: "OWNER MVIEW_NAME COMMENTS",
    rows.DbaConstraint: "OWNER TABLE_NAME CONSTRAINT_NAME CONSTRAINT_TYPE R_OWNER R_CONSTRAINT_NAME",
    rows.ConstraintColumn: "OWNER CONSTRAINT_NAME COLUMN_NAME POSITION",
    rows.TablePrivilege: "OWNER TABLE_NAME GRANTEE",
    rows.DbaView: "OWNER VIEW_NAME TEXT",
    rows.MaterializedView: "OWNER MVIEW_NAME QUERY",
    rows.MaterializedViewLog: "LOG_OWNER LOG_TABLE",
    rows.DbaSynonym: "OWNER SYNONYM_NAME TABLE_OWNER TABLE_NAME DB_LINK",
    rows.DatabaseLink: "OWNER DB_LINK",
    rows.DbaSource: "OWNER NAME TYPE LINE TEXT",
    rows.DbaTrigger: "OWNER TRIGGER_NAME STATUS",
    rows.DbaDependency: "OWNER NAME TYPE REFERENCED_OWNER REFERENCED_NAME REFERENCED_TYPE",
    rows.ExternalTable: "OWNER TABLE_NAME DEFAULT_DIRECTORY_NAME",
    rows.ExternalLocation: "OWNER TABLE_NAME LOCATION",
    rows.PartitionLocation: "OWNER TABLE_NAME LOCATION",
    rows.SubpartitionLocation: "TABLE_OWNER TABLE_NAME LOCATION",
    rows.DbaDirectory: "DIRECTORY_NAME DIRECTORY_PATH",
    rows.CubeMeasure: "OWNER CUBE_NAME MEASURE_NAME",
    rows.CubeDimension: "OWNER CUBE_NAME DIMENSION_NAME",
    rows.CubeMapping: "OWNER CUBE_NAME MAP_NAME",
    rows.CubeMeasureMapping: "OWNER CUBE_NAME CUBE_MAP_NAME MEASURE_NAME MEASURE_EXPRESSION",
    rows.CubeViewColumn: "OWNER CUBE_NAME VIEW_NAME COLUMN_NAME OBJECT_NAME",
    rows.AnalyticView: "OWNER ANALYTIC_VIEW_NAME TABLE_OWNER TABLE_NAME",
    rows.BaseMeasure: "OWNER ANALYTIC_VIEW_NAME MEASURE_NAME COLUMN_NAME",
    rows.CalculatedMeasure: "OWNER ANALYTIC_VIEW_NAME MEASURE_NAME MEAS_EXPRESSION",
    rows.AnalyticDimension: "OWNER ANALYTIC_VIEW_NAME DIMENSION_OWNER DIMENSION_NAME DIMENSION_ALIAS",
    rows.AnalyticKey: "OWNER ANALYTIC_VIEW_NAME DIMENSION_ALIAS AV_KEY_COLUMN REF_DIMENSION_ATTR",
    rows.DimensionTable: "OWNER DIMENSION_NAME TABLE_OWNER TABLE_NAME",
    rows.DimensionAttribute: "OWNER DIMENSION_NAME ATTRIBUTE_NAME COLUMN_NAME",
    rows.SchedulerJob: "OWNER JOB_NAME JOB_TYPE JOB_ACTION",
    rows.SchedulerProgram: "OWNER PROGRAM_NAME PROGRAM_TYPE PROGRAM_ACTION",
    rows.ChainStep: "OWNER CHAIN_NAME STEP_NAME PROGRAM_NAME",
    rows.ChainRule: "OWNER CHAIN_NAME CONDITION ACTION",
    rows.SchedulerJobRun: "OWNER JOB_NAME STATUS ACTUAL_START_DATE",
    rows.QueuedJob: "SCHEMA_USER JOB WHAT",
}
_OBJECT_KEY, _TABLE_KEY = ("OWNER", "OBJECT_NAME"), ("OWNER", "TABLE_NAME")
_COLUMN_KEY, _CONSTRAINT_KEY = (*_TABLE_KEY, "COLUMN_NAME"), ("OWNER", "CONSTRAINT_NAME")
_DEFINING_VIEWS = (
    ("VIEW", "DBA_VIEWS", "VIEW_NAME"),
    ("VIEW", "DBA_TAB_COLS", "TABLE_NAME"),
    ("MATERIALIZED VIEW", "DBA_MVIEWS", "MVIEW_NAME"),
    ("ANALYTIC VIEW", "DBA_ANALYTIC_VIEWS", "ANALYTIC_VIEW_NAME"),
    ("SYNONYM", "DBA_SYNONYMS", "SYNONYM_NAME"),
    ("JOB", "DBA_SCHEDULER_JOBS", "JOB_NAME"),
    *((code_type, "DBA_SOURCE", "NAME") for code_type in ("PROCEDURE", "FUNCTION", "PACKAGE", "TRIGGER")),
)
ROW_REFERENCES = (
    *(
        RowReference(table, key, target_table, ("OWNER", name), ((type_column, object_type),))
        for table, key, type_column in (
            ("DBA_OBJECTS", _OBJECT_KEY, "OBJECT_TYPE"),
            ("DBA_DEPENDENCIES", ("OWNER", "NAME"), "TYPE"),
        )
        for object_type, target_table, name in _DEFINING_VIEWS
    ),
    RowReference("DBA_TABLES", _TABLE_KEY, "DBA_TAB_COLS", _TABLE_KEY, (("NESTED", "NO"), ("IOT_TYPE", ""))),
    RowReference("DBA_COL_COMMENTS", _COLUMN_KEY, "DBA_TAB_COLS", _COLUMN_KEY),
    RowReference(
        "DBA_CONSTRAINTS", _CONSTRAINT_KEY, "DBA_CONS_COLUMNS", _CONSTRAINT_KEY, (("CONSTRAINT_TYPE", "P"),)
    ),
    RowReference("DBA_EXTERNAL_LOCATIONS", _TABLE_KEY, "DBA_EXTERNAL_TABLES", _TABLE_KEY),
)
OWNER_COLUMNS = ("OWNER", "SCHEMA_USER", "LOG_OWNER", "TABLE_OWNER")


def build_queries(source: Source) -> list[TableQuery]:
    return [
        _build_query(row_type, tuple(required.split()), source)
        for row_type, required in REQUIRED_COLUMNS.items()
    ]


def get_owner_column(row_type: type[Row]) -> str:
    required = REQUIRED_COLUMNS[row_type].split()
    return next((column for column in OWNER_COLUMNS if column in required), "")


def _build_query(row_type: type[Row], required: tuple[str, ...], source: Source) -> TableQuery:
    optional = [name for name in row_type.__struct_encode_fields__ if name not in (*required, "OWNER")]
    return TableQuery(
        row_type.TABLE,
        required,
        tuple(name for name in optional if not name.startswith("FILE_")),
        _build_where_clause(row_type, source),
        required=row_type is rows.TableColumn,
        # ALL_TAB_PRIVS has other columns, and omits the grants to other accounts.
        fallback="" if row_type is rows.TablePrivilege else row_type.TABLE.replace("DBA_", "ALL_", 1),
    )


def _build_where_clause(row_type: type[Row], source: Source) -> str:
    owner = get_owner_column(row_type)
    if not owner:
        return ""
    schema_filter = build_schema_filter(owner, source)
    if row_type is rows.DatabaseLink:
        return f"OWNER = 'PUBLIC' OR ({schema_filter})"
    if row_type is rows.DbaSynonym:
        public = (
            "OWNER = 'PUBLIC' AND (DB_LINK IS NOT NULL OR "
            f"({build_user_schema_filter('TABLE_OWNER', source)}))"
        )
        return f"({public}) OR (OWNER <> 'PUBLIC' AND {schema_filter})"
    extra_filters: dict[type[Row], str] = {
        rows.DbaObject: _build_in_condition("OBJECT_TYPE", _OBJECT_TYPES),
        rows.TableComment: "COMMENTS IS NOT NULL",
        rows.ColumnComment: "COMMENTS IS NOT NULL",
        rows.DbaConstraint: _build_in_condition("CONSTRAINT_TYPE", ("P", "U", "R")),
        rows.ConstraintColumn: "POSITION IS NOT NULL",
        rows.DbaSource: _build_in_condition("TYPE", CODE_TYPES),
        rows.DbaDependency: f"OWNER <> 'PUBLIC' AND {_build_in_condition('REFERENCED_TYPE', _TABLE_TYPES)}",
        rows.SchedulerJobRun: f"ACTUAL_START_DATE >= SYSDATE - {source.history_days}",
    }
    return f"{schema_filter} AND {extra_filters[row_type]}" if row_type in extra_filters else schema_filter


def _build_in_condition(column: str, values: tuple[str, ...]) -> str:
    return f"{column} IN ({', '.join(map(repr, values))})"
