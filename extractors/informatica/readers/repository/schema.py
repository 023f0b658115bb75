"""The OPB tables and columns that are read; no password column is included.

The tables are undocumented; the names come from a public DDL script of a repository. If a version lacks an
optional table or column, only the named feature is lost.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import convert, structs

from extractors.extractor import ExtractionWarning, QueriedTables, TableQuery
from extractors.readers.table_queries import quote_identifier
from extractors.source import Source


class _OpbTable(NamedTuple):
    name: str
    columns: str
    optional: str = ""
    feature: str = ""  # the feature lost without it; empty if the table is required
    where: str = ""


_VISIBLE = "IS_VISIBLE = 1"
_RECENT = "START_TIME >= CURRENT_DATE - {days}"
_V = "VERSION_NUMBER"
_OF_WIDGET = f"(WIDGET_ID, {_V}) IN (SELECT WIDGET_ID, {_V} FROM {{owner}}OPB_WIDGET WHERE {_VISIBLE})"
_OF_MAPPING = f"(MAPPING_ID, {_V}) IN (SELECT MAPPING_ID, {_V} FROM {{owner}}OPB_MAPPING WHERE {_VISIBLE})"
_OF_RECENT_RUN = f"WORKFLOW_RUN_ID IN (SELECT WORKFLOW_RUN_ID FROM {{owner}}OPB_WFLOW_RUN WHERE {_RECENT})"
_RUN = "START_TIME END_TIME RUN_STATUS_CODE"
_FUNCTIONS = "user-defined functions"
_SESSIONS = "sessions and workflows"

# fmt: off
_TABLES = (
    _OpbTable("OPB_REPOSIT", "REPOSIT_NAME", "RECID", "the repository's name"),
    _OpbTable("OPB_SUBJECT", "SUBJ_ID SUBJ_NAME"),
    _OpbTable("OPB_OBJECT_TYPE", "OBJECT_TYPE_ID OBJECT_TYPE_NAME", "", "names of rare transformation types"),
    _OpbTable("OPB_ATTR", "OBJECT_TYPE_ID ATTR_ID ATTR_NAME", "", "all but the most common properties"),
    _OpbTable("OPB_MMD_DBTYPE", "DBTYPE_ID DBTYPE_NAME", "", "names of rare database types"),
    _OpbTable("OPB_MMD_TEMPLATE", "TEMPLATE_ID TEMPLATE_NAME", "", "names of custom transformations' types"),
    _OpbTable("REP_FLD_DATATYPE", "DTYPE_NUM DTYPE_NAME", "", "fields' types"),

    _OpbTable("OPB_SRC", f"SRC_ID {_V} IS_VISIBLE SOURCE_NAME SUBJ_ID", "OWNERNAME DBDID SRC_DESC LAST_SAVED",
           where=_VISIBLE),
    _OpbTable("OPB_DBD", "DBDID DBDNAM DBTYPE", _V, "sources' database types"),
    _OpbTable("OPB_SRC_FLD", f"SRC_ID {_V} FLDID SRC_NAME", "FLDNO PICID KEYTYPE NULLTYPE SRC_DESC"),
    _OpbTable("OPB_PICDSC", "PICID SRC_NTYPE SRC_PREC SRC_SCALE", f"SRC_TYPE {_V}", "source fields' types"),
    _OpbTable("OPB_TARG", f"TARGET_ID {_V} IS_VISIBLE TARGET_NAME SUBJ_ID", "DBTYPE TARGET_DESC LAST_SAVED",
           where=_VISIBLE),
    _OpbTable("OPB_TARG_FLD", f"TARGET_ID {_V} FLDID TARGET_NAME",
           "FLDNO NDTYPE DTYPE DPREC DSCALE KEYTYPE NULLTYPE TARGET_DESC REFPRIKEYID"),

    _OpbTable("OPB_MAPPING", f"MAPPING_ID {_V} IS_VISIBLE MAPPING_NAME SUBJECT_ID REF_WIDGET_ID",
           "COMMENTS LAST_SAVED", where=_VISIBLE),
    _OpbTable("OPB_WIDGET", f"WIDGET_ID {_V} IS_VISIBLE WIDGET_TYPE WIDGET_NAME SUBJECT_ID IS_REUSABLE",
           "TEMPLATE_ID LAST_SAVED", where=_VISIBLE),
    _OpbTable("OPB_WIDGET_INST", f"MAPPING_ID {_V} INSTANCE_ID INSTANCE_NAME WIDGET_ID WIDGET_TYPE",
           where=_OF_MAPPING),
    _OpbTable("OPB_WIDGET_DEP", f"MAPPING_ID {_V} FROM_INSTANCE_ID FROM_FIELD_ID TO_INSTANCE_ID TO_FIELD_ID",
           where=_OF_MAPPING),
    _OpbTable("OPB_WIDGET_FIELD", f"WIDGET_ID {_V} FIELD_ID FIELD_NAME FIELD_ORDER PORTTYPE",
           "DEFAULT_VALUE GROUP_ID WIDGET_FLD_PROP SRC_FIELD_ID WGT_DATATYPE WGT_PREC WGT_SCALE",
           where=_OF_WIDGET),
    _OpbTable("OPB_WIDGET_EXPR", f"WIDGET_ID {_V} OUTPUT_FIELD_ID EXPR_ID", "EXPR_TYPE", where=_OF_WIDGET),
    _OpbTable("OPB_EXPRESSION", f"WIDGET_ID {_V} EXPR_ID LINE_NO EXPRESSION", where=_OF_WIDGET),
    _OpbTable("OPB_WIDGET_ATTR",
              f"WIDGET_ID {_V} WIDGET_TYPE MAPPING_ID INSTANCE_ID ATTR_ID LINE_NO ATTR_VALUE",
           "SESSION_ID SESSION_TASK_ID PARTITION_ID"),
    _OpbTable("OPB_TABLE_GROUP", "OBJECT_ID OBJECT_TYPE GROUP_ID ATTR_ID ATTR_VALUE", f"{_V} LINE_NO",
           "routers' conditions"),
    _OpbTable("OPB_WFLD_INOUTDEP", "WIDGET_ID IN_FIELD_ID OUT_FIELD_ID", _V, "links through unions"),
    _OpbTable("OPB_NORM_FLD", "WIDGET_ID NORMAL_FLDID SRC_NAME", _V, "links through normalizers"),
    _OpbTable("OPB_METAEXT_VAL", "OBJECT_TYPE OBJECT_ID METAEXT_NAME PM_VALUE", f"{_V} LINE_NO",
           "SQL transformations' queries", "METAEXT_NAME IN ('SQL_Query', 'SQL_Mode')"),
    _OpbTable("OPB_MAP_PARMVAR", "MAPPING_ID PV_NAME PV_DEFAULT", _V, "parameters' default values"),
    _OpbTable("OPB_MACRO", f"MACRO_ID {_V} IS_VISIBLE MACRO_NAME SUBJECT_ID", "", _FUNCTIONS, _VISIBLE),
    _OpbTable("OPB_MACRO_ARGS", f"MACRO_ID {_V} ARG_NAME ARG_ORDER", "", _FUNCTIONS),
    _OpbTable("OPB_MACRO_EXPR", f"MACRO_ID {_V} LINE_NO EXPRESSION", "", _FUNCTIONS),
    _OpbTable("OPB_SHORTCUT", "SHORTCUT_NAME SUBJECT_ID OBJECT_ID OBJECT_SUBTYPE",
           "OBJECT_TYPE REPOSITORY_NAME IS_VISIBLE", "names of shortcuts into other repositories"),

    _OpbTable("OPB_TASK", f"TASK_ID {_V} IS_VISIBLE TASK_TYPE TASK_NAME SUBJECT_ID IS_REUSABLE",
           "IS_ENABLED COMMENTS LAST_SAVED", _SESSIONS, _VISIBLE),
    _OpbTable("OPB_TASK_INST", f"WORKFLOW_ID {_V} INSTANCE_ID INSTANCE_NAME TASK_ID TASK_TYPE", "IS_ENABLED",
           _SESSIONS),
    _OpbTable("OPB_SESSION", f"SESSION_ID {_V} MAPPING_ID", "", _SESSIONS),
    _OpbTable("OPB_SWIDGET_INST", f"SESSION_ID {_V} SESS_WIDG_INST_ID MAPPING_ID INSTANCE_ID WIDGET_TYPE",
           "MAPPLET_MAP_ID MAPPLET_INST_NAME INSTANCE_NAME", _SESSIONS),
    _OpbTable("OPB_SWIDGET_ATTR", f"SESSION_ID {_V} SESS_WIDG_INST_ID ATTR_ID ATTR_VALUE",
           "LINE_NO PARTITION_ID", _SESSIONS),
    _OpbTable("OPB_WFLOW_DEP", "WORKFLOW_ID FROM_INST_ID TO_INST_ID", f"CONDITION_ID {_V}",
           "the order of tasks"),
    _OpbTable("OPB_WFLOW_EXPR", "WORKFLOW_ID CONDITION_ID CONDITION", f"LINE_NO {_V}", "links' conditions"),
    _OpbTable("OPB_WFLOW_VAR", "WORKFLOW_ID VAR_NAME", f"VAR_DEFAULT {_V}", "workflow variables"),
    _OpbTable("REP_WORKFLOWS", "WORKFLOW_ID RUN_OPTIONS", "", "which workflows are scheduled"),
    _OpbTable("OPB_TASK_ATTR", "TASK_ID TASK_TYPE WORKFLOW_ID INSTANCE_ID ATTR_ID ATTR_VALUE",
              f"LINE_NO {_V}",
           "parameter files' names, $Source and $Target"),
    _OpbTable("OPB_MMD_TASK_ATTR", "OBJECT_TYPE_ID ATTR_ID ATTR_NAME", "",
           "parameter files' names, $Source and $Target"),
    _OpbTable("OPB_MMD_TATTR_VAL", "OBJECT_TYPE_ID ATTR_ID ATTR_INDEX DISPLAY_NAME", "",
           "validation of session property codes"),
    _OpbTable("OPB_TASK_VAL_LIST", "TASK_ID PM_VALUE",
           f"VAL_NAME INSTANCE_ID WORKFLOW_ID EXEC_ORDER LINE_NO {_V}", "shell commands and assignments"),
    _OpbTable("OPB_COMPONENT", "TASK_ID REF_OBJ_ID", f"OBJECT_SEQ_TYPE TASK_INST_ID WORKFLOW_ID {_V}",
           "pre- and post-session commands"),
    _OpbTable("OPB_EXTN_ATTR", "SESSION_ID SESS_WIDG_INST_ID OBJECT_TYPE OBJECT_SUBTYPE ATTR_ID ATTR_VALUE",
           f"SESSION_INST_ID WORKFLOW_ID PARTITION_ID LINE_NO {_V}", "readers' and writers' properties"),
    _OpbTable("OPB_MMD_EXTN_ATTR", "OBJECT_TYPE OBJECT_SUBTYPE ATTR_ID ATTR_NAME", "",
           "readers' and writers' properties, except truncate and update"),
    _OpbTable("OPB_MMD_EATTR_VAL", "OBJECT_TYPE OBJECT_SUBTYPE ATTR_ID ATTR_INDEX DISPLAY_NAME", "",
           "validation of reader and writer property codes"),
    _OpbTable("OPB_SESS_FILE_VALS", "SESSION_ID SESS_WIDG_INST_ID FILE_NAME",
           f"DIR_NAME SESSION_INST_ID WORKFLOW_ID PARTITION_ID {_V}", "flat files' paths"),
    _OpbTable("OPB_SESS_CNX_REFS", "SESSION_ID SESS_WIDG_INST_ID REF_OBJECT_TYPE REF_OBJECT_ID",
           f"REF_OBJECT_VALUE SESSION_INST_ID WORKFLOW_ID PARTITION_ID {_V}", "sessions' connections"),
    _OpbTable("OPB_CNX", "OBJECT_ID OBJECT_TYPE OBJECT_NAME", "OBJECT_SUBTYPE USER_NAME CONNECT_STRING",
           "sessions' connections"),
    _OpbTable("OPB_MMD_CNX", "CNX_OBJECT_TYPE CNX_OBJECT_SUBTYPE CNX_SUBTYPE_NAME", "",
           "names of rare connection types"),

    _OpbTable("OPB_WFLOW_RUN", f"WORKFLOW_ID WORKFLOW_RUN_ID WORKFLOW_NAME SUBJECT_ID {_RUN}",
           "RUN_ERR_CODE RUN_ERR_MSG", "run history", _RECENT),
    _OpbTable("OPB_TASK_INST_RUN", f"WORKFLOW_ID WORKFLOW_RUN_ID INSTANCE_ID INSTANCE_NAME TASK_TYPE {_RUN}",
           "WORKLET_RUN_ID CHILD_RUN_ID RUN_ERR_CODE RUN_ERR_MSG", "sessions' run history", _OF_RECENT_RUN),
    _OpbTable("OPB_SESS_TASK_LOG", "WORKFLOW_ID WORKFLOW_RUN_ID INSTANCE_ID TARG_SUCCESS_ROWS",
           "WORKLET_RUN_ID FIRST_ERROR_CODE FIRST_ERROR_MSG", "sessions' row counts", _OF_RECENT_RUN),
)
# fmt: on

_FEATURE_BY_COLUMN = {
    **dict.fromkeys(("COMMENTS", "SRC_DESC", "TARGET_DESC"), "descriptions"),
    "LINE_NO": "the order of a long text's fragments",
    "PARTITION_ID": "which partition a setting belongs to",
    "VAR_DEFAULT": "workflow variables' defaults",
    "VAL_NAME": "pre-session assignments",
    "CONDITION_ID": "links' conditions",
    "REFPRIKEYID": "targets' foreign keys",
    "LAST_SAVED": "which of several copies is newest",
    "REF_OBJECT_VALUE": "connections given by a variable",
    "WIDGET_FLD_PROP": "links through routers and mapplets",
    "OBJECT_SEQ_TYPE": "whether a command runs before or after its session",
    _V: "which version of a row is current",
}


def build_queries(source: Source) -> list[TableQuery]:
    owner = f"{quote_identifier(source.owner)}." if source.owner else ""
    return [
        TableQuery(
            table.name,
            tuple(table.columns.split()),
            tuple(table.optional.split()),
            table.where.format(owner=owner, days=source.history_days),
            source.owner,
            # CSV files may hold mappings alone, but a live repository always has sessions.
            required=not table.feature or (table.feature == _SESSIONS and bool(source.dsn)),
        )
        for table in _TABLES
    ]


def describe_warnings(tables: QueriedTables) -> Iterator[ExtractionWarning]:
    """Yield the tables and columns that could not be read, each with the feature that is lost."""
    tables_by_name = {table.name: table for table in _TABLES}
    for warning in (convert(row, ExtractionWarning) for row in tables.get(ExtractionWarning.TABLE, ())):
        table = tables_by_name[warning.table_name]
        is_optional = warning.column_name in table.optional.split()
        if is_optional and not tables.get(table.name):
            continue
        if lost_feature := _FEATURE_BY_COLUMN.get(warning.column_name) if is_optional else table.feature:
            yield structs.replace(warning, cause=f"{warning.cause}. Missing as a result: {lost_feature}")
        else:
            yield warning
