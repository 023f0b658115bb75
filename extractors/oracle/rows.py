"""The raw tables: Oracle's own dictionary views, which SQL files are read into as well."""

from typing import Literal

from msgspec import field

from extractors.raw_extract import Row

MAX_VARIABLE_LENGTH = 240  # SQL*Plus's own limit for a value
UNKNOWN_ARGUMENT = "?"
WITHHELD_VALUE = "??"  # an argument or DEFINE value that is read again from its file once an input uses it


class OwnedRow(Row, frozen=True):
    """The FILE_ columns are empty in a dictionary. So is OWNER, where a file names none."""

    owner: str = ""
    file_line: str = ""
    file_order: str = ""  # the number of the statement that it was read from
    file_schema: str = ""  # the current schema at that statement

    @property
    def order(self) -> int:
        return int(self.file_order or 0)

    @property
    def line_number(self) -> int | None:
        return int(self.file_line) if self.file_line else None


class TableScopedRow(OwnedRow, frozen=True):
    table_name: str = ""


class DbaUser(Row, frozen=True):
    TABLE = "DBA_USERS"
    username: str = ""
    oracle_maintained: str = ""


class DbaObject(OwnedRow, frozen=True):
    TABLE = "DBA_OBJECTS"
    object_name: str = ""
    object_type: str = ""
    secondary: str = ""


class DbaTable(TableScopedRow, frozen=True):
    TABLE = "DBA_TABLES"
    iot_type: str = ""
    nested: str = ""
    secondary: str = ""
    temporary: str = ""  # Y or N
    file_query: str = ""  # of CREATE TABLE AS
    file_columns: str = ""  # the names in that query's select list, one per line, if it names every column


class TableColumn(TableScopedRow, frozen=True):
    TABLE = "DBA_TAB_COLS"
    column_name: str = ""
    column_id: str = ""
    internal_column_id: str = ""
    data_type: str = ""
    data_length: str = ""
    data_precision: str = ""
    data_scale: str = ""
    char_length: str = ""
    char_used: str = ""
    nullable: str = ""
    hidden_column: str = ""
    virtual_column: str = ""
    user_generated: str = ""
    data_default: str = ""  # kept only as a virtual column's expression
    file_has_default: str = ""  # Y or N; for a dictionary, derived from DATA_DEFAULT before that is removed


class TableComment(TableScopedRow, frozen=True):
    TABLE = "DBA_TAB_COMMENTS"
    comments: str = ""


class ColumnComment(TableScopedRow, frozen=True):
    TABLE = "DBA_COL_COMMENTS"
    column_name: str = ""
    comments: str = ""


class MaterializedViewComment(OwnedRow, frozen=True):
    TABLE = "DBA_MVIEW_COMMENTS"
    mview_name: str = ""
    comments: str = ""


class DbaConstraint(TableScopedRow, frozen=True):
    TABLE = "DBA_CONSTRAINTS"
    constraint_name: str = ""
    constraint_type: str = ""
    r_owner: str = ""
    r_constraint_name: str = ""
    file_r_table: str = ""  # a file names the parent, where the dictionary names its key


class ConstraintColumn(TableScopedRow, frozen=True):
    TABLE = "DBA_CONS_COLUMNS"
    constraint_name: str = ""
    column_name: str = ""
    position: str = ""
    file_r_column: str = ""


class TablePrivilege(TableScopedRow, frozen=True):
    TABLE = "DBA_TAB_PRIVS"
    grantee: str = ""


class DbaView(OwnedRow, frozen=True):
    TABLE = "DBA_VIEWS"
    view_name: str = ""
    text_length: str = ""
    text: str = ""
    file_columns: str = ""
    file_superseded: str = ""  # Y if a later statement re-creates it, after this definition was used


class MaterializedView(OwnedRow, frozen=True):
    TABLE = "DBA_MVIEWS"
    mview_name: str = ""
    container_name: str = ""
    query_len: str = ""
    query: str = ""
    file_columns: str = ""
    file_superseded: str = ""


class MaterializedViewLog(Row, frozen=True):
    TABLE = "DBA_MVIEW_LOGS"
    log_owner: str = ""
    log_table: str = ""


class DbaSynonym(OwnedRow, frozen=True):
    TABLE = "DBA_SYNONYMS"
    synonym_name: str = ""
    table_owner: str = ""
    table_name: str = ""
    db_link: str = ""


class DatabaseLink(OwnedRow, frozen=True):
    TABLE = "DBA_DB_LINKS"
    db_link: str = ""
    username: str = ""


class DbaSource(OwnedRow, frozen=True):
    """A row for each line as it is selected, and one for each unit as it is stored."""

    TABLE = "DBA_SOURCE"
    name: str = ""
    type: str = ""
    line: str = ""
    text: str = ""


class DbaTrigger(OwnedRow, frozen=True):
    TABLE = "DBA_TRIGGERS"
    trigger_name: str = ""
    status: str = ""


class DbaDependency(OwnedRow, frozen=True):
    TABLE = "DBA_DEPENDENCIES"
    name: str = ""
    type: str = ""
    referenced_owner: str = ""
    referenced_name: str = ""
    referenced_type: str = ""
    referenced_link_name: str = ""


class ExternalTable(TableScopedRow, frozen=True):
    TABLE = "DBA_EXTERNAL_TABLES"
    default_directory_name: str = ""


class ExternalLocation(TableScopedRow, frozen=True):
    TABLE = "DBA_EXTERNAL_LOCATIONS"
    location: str = ""
    directory_name: str = ""


class PartitionLocation(Row, frozen=True):
    TABLE = "DBA_XTERNAL_LOC_PARTITIONS"
    owner: str = ""
    table_name: str = ""
    location: str = ""
    directory_name: str = ""


class SubpartitionLocation(Row, frozen=True):
    TABLE = "DBA_XTERNAL_LOC_SUBPARTITIONS"
    owner: str = field(default="", name="TABLE_OWNER")
    table_name: str = ""
    location: str = ""
    directory_name: str = ""


class DbaDirectory(OwnedRow, frozen=True):
    TABLE = "DBA_DIRECTORIES"
    directory_name: str = ""
    directory_path: str = ""


class CubeScopedRow(OwnedRow, frozen=True):
    cube_name: str = ""


class CubeMeasure(CubeScopedRow, frozen=True):
    TABLE = "DBA_CUBE_MEASURES"
    measure_name: str = ""
    expression: str = ""


class CubeDimension(CubeScopedRow, frozen=True):
    TABLE = "DBA_CUBE_DIMENSIONALITY"
    dimension_name: str = ""


class CubeMapping(CubeScopedRow, frozen=True):
    TABLE = "DBA_CUBE_MAPPINGS"
    map_name: str = ""
    query: str = ""
    from_clause: str = ""
    where_clause: str = ""


class CubeMeasureMapping(CubeScopedRow, frozen=True):
    TABLE = "DBA_CUBE_MEAS_MAPPINGS"
    cube_map_name: str = ""
    measure_name: str = ""
    measure_expression: str = ""


class CubeViewColumn(CubeScopedRow, frozen=True):
    TABLE = "DBA_CUBE_VIEW_COLUMNS"
    view_name: str = ""
    column_name: str = ""
    object_name: str = ""


class AnalyticViewScopedRow(OwnedRow, frozen=True):
    analytic_view_name: str = ""


class AnalyticView(AnalyticViewScopedRow, frozen=True):
    TABLE = "DBA_ANALYTIC_VIEWS"
    table_owner: str = ""
    table_name: str = ""


class BaseMeasure(AnalyticViewScopedRow, frozen=True):
    TABLE = "DBA_ANALYTIC_VIEW_BASE_MEAS"
    measure_name: str = ""
    column_name: str = ""
    aggr_function: str = ""


class CalculatedMeasure(AnalyticViewScopedRow, frozen=True):
    TABLE = "DBA_ANALYTIC_VIEW_CALC_MEAS"
    measure_name: str = ""
    meas_expression: str = ""


class AnalyticDimension(AnalyticViewScopedRow, frozen=True):
    TABLE = "DBA_ANALYTIC_VIEW_DIMENSIONS"
    dimension_owner: str = ""
    dimension_name: str = ""
    dimension_alias: str = ""


class AnalyticKey(AnalyticViewScopedRow, frozen=True):
    TABLE = "DBA_ANALYTIC_VIEW_KEYS"
    dimension_alias: str = ""
    av_key_column: str = ""
    ref_dimension_attr: str = ""


class DimensionTable(OwnedRow, frozen=True):
    TABLE = "DBA_ATTRIBUTE_DIM_TABLES"
    dimension_name: str = ""
    table_owner: str = ""
    table_name: str = ""
    table_alias: str = ""


class DimensionAttribute(OwnedRow, frozen=True):
    TABLE = "DBA_ATTRIBUTE_DIM_ATTRS"
    dimension_name: str = ""
    attribute_name: str = ""
    table_alias: str = ""
    column_name: str = ""


class SchedulerJob(OwnedRow, frozen=True):
    TABLE = "DBA_SCHEDULER_JOBS"
    job_name: str = ""
    job_type: str = ""
    job_action: str = ""
    program_owner: str = ""
    program_name: str = ""
    enabled: str = ""
    comments: str = ""


class SchedulerProgram(OwnedRow, frozen=True):
    TABLE = "DBA_SCHEDULER_PROGRAMS"
    program_name: str = ""
    program_type: str = ""
    program_action: str = ""
    comments: str = ""


class ChainStep(OwnedRow, frozen=True):
    TABLE = "DBA_SCHEDULER_CHAIN_STEPS"
    chain_name: str = ""
    step_name: str = ""
    program_owner: str = ""
    program_name: str = ""
    skip: str = ""


class ChainRule(OwnedRow, frozen=True):
    TABLE = "DBA_SCHEDULER_CHAIN_RULES"
    chain_name: str = ""
    condition: str = ""
    action: str = ""


class SchedulerJobRun(OwnedRow, frozen=True):
    TABLE = "DBA_SCHEDULER_JOB_RUN_DETAILS"
    IS_LOG = True
    job_name: str = ""
    job_subname: str = ""  # a chain's step
    status: str = ""
    error: str = field(default="", name="ERROR#")
    actual_start_date: str = ""
    run_duration: str = ""
    cpu_used: str = ""
    additional_info: str = ""


class QueuedJob(OwnedRow, frozen=True):
    """A job of the older DBMS_JOB. Its owner is SCHEMA_USER."""

    TABLE = "DBA_JOBS"
    schema_user: str = ""
    job: str = ""
    what: str = ""
    broken: str = ""


class Alteration(TableScopedRow, frozen=True):
    """What only a file can say: that a table was changed after it was created."""

    TABLE = "HEADWATER_ALTERATIONS"
    action: Literal[
        "", "drop column", "rename column", "drop constraint", "rename", "drop", "modify column"
    ] = ""
    name: str = ""
    new_name: str = ""


class SchemaStatement(OwnedRow, frozen=True):
    """DDL that adds no lineage: a sequence, a DROP of code, or an unapplied statement."""

    TABLE = "HEADWATER_SCHEMA_STATEMENTS"
    action: Literal["", "create", "drop", "unapplied"] = ""
    object_type: str = ""  # for "unapplied", the statement's first keywords
    object_name: str = ""


class ScriptStatement(OwnedRow, frozen=True):
    """What a file runs, as opposed to what it defines."""

    TABLE = "HEADWATER_STATEMENTS"
    kind: Literal[
        "",
        "code",
        "script",
        "unclosed",
        "unknown",
        "scheduler",
        "load",
        "program",
        "spool",
        "copy",
        "filter",
        "conditional",
        "java",
        "unreachable",  # code after EXIT
        "enable",  # of the scheduler job named `text`, which another file creates
    ] = ""
    text: str = ""  # for a "script", the path after `@`; `directory/*` calls all files below it
    arguments: str = ""  # for a "script", separated by spaces
    data_files: str = ""  # for a SQL*Loader "load" or a call of its control file, one per line
    # A "copy" of the file `text`, and a "filter" program named `text`, fill the path in `data_files`.
    data_fields: str = ""  # for a "load", the fields that `text` binds, one per line

    def list_arguments(self) -> list[str]:
        """Return the arguments, with "" for each one that was not kept."""
        return [
            "" if value in (UNKNOWN_ARGUMENT, WITHHELD_VALUE) else value for value in self.arguments.split()
        ]


class NamedColumn(TableScopedRow, frozen=True):
    """A column that DDL names, of a table that the file does not create."""

    TABLE = "HEADWATER_NAMED_COLUMNS"
    column_name: str = ""


class ViewFile(OwnedRow, frozen=True):
    """A view of a Liquibase changelog, whose query is in the file at `path`."""

    TABLE = "HEADWATER_VIEW_FILES"
    view_name: str = ""
    path: str = ""


class FileQuery(OwnedRow, frozen=True):
    """The query that is a file's only statement, which a `ViewFile` may refer to."""

    TABLE = "HEADWATER_FILE_QUERIES"
    text: str = ""
    file_columns: str = ""


class ScriptVariable(OwnedRow, frozen=True):
    """An assignment of a substitution variable or a placeholder, which later files see."""

    TABLE = "HEADWATER_VARIABLES"
    name: str = ""
    value: str = ""  # empty if it is unknown or was not kept

    @property
    def known_value(self) -> str:
        return "" if self.value == WITHHELD_VALUE else self.value


class SecretVariable(Row, frozen=True):
    """A substitution variable or argument position that the file uses as a password."""

    TABLE = "HEADWATER_SECRET_VARIABLES"
    name: str = ""


class SqlFile(Row, frozen=True):
    """Marks a document that was read from a SQL file."""

    TABLE = "HEADWATER_SQL_FILES"
    name: str = ""
    migration_tool: Literal["", "flyway", "liquibase"] = ""  # for a configuration file or a changelog


def _list_row_types(row_type: type[Row]) -> list[type[Row]]:
    subtypes = [kind for child in row_type.__subclasses__() for kind in _list_row_types(child)]
    return [row_type, *subtypes] if hasattr(row_type, "TABLE") else subtypes


RAW_TABLES: tuple[type[Row], ...] = (*_list_row_types(OwnedRow), SecretVariable, SqlFile)
