"""A sample of Oracle's dictionary, as rows by view."""

from extractors.oracle import TOOL
from extractors.source import Source

SOURCE_HEADER = "OWNER NAME TYPE LINE TEXT"
DEPENDENCY_HEADER = "OWNER NAME TYPE REFERENCED_OWNER REFERENCED_NAME REFERENCED_TYPE"
COLUMN_HEADER = (
    "OWNER TABLE_NAME COLUMN_NAME COLUMN_ID DATA_TYPE DATA_PRECISION DATA_SCALE VIRTUAL_COLUMN DATA_DEFAULT"
)


def parse_rows(header, *lines):
    """Cells are parted by `|`, and those left out are NULL."""
    names = header.split()
    return [dict(zip(names, [*line.split("|"), *[""] * len(names)], strict=False)) for line in lines]


def build_dictionary():
    """What schema.sql leaves in the dictionary, beside objects of Oracle's own."""
    return {
        "DBA_USERS": parse_rows("USERNAME ORACLE_MAINTAINED", "DW|N", "NEWSYS|Y"),
        "DBA_TABLES": parse_rows("OWNER TABLE_NAME", "DW|FEED", "DW|SHOPS", "DW|SALES", "DW|M", "SYS|OBJ$"),
        "DBA_TAB_COLS": parse_rows(
            COLUMN_HEADER,
            *(f"DW|{name}|ID|1|NUMBER|10|0" for name in ("FEED", "SHOPS", "SALES", "BIN$x==$0")),
            *(f"DW|{name}|AMOUNT|2|NUMBER|12|2|NO|0" for name in ("FEED", "SALES")),
            'DW|SALES|TAX|3|NUMBER|12|2|YES|"AMOUNT"/5',
            *("DW|V|SHOP|1", "DW|V|TOTAL|2", "DW|M|TOTAL|1", "NEWSYS|T|A|1"),
        ),
        "DBA_TAB_COMMENTS": parse_rows("OWNER TABLE_NAME COMMENTS", "DW|SALES|One row a sale"),
        "DBA_CONSTRAINTS": parse_rows(
            "OWNER TABLE_NAME CONSTRAINT_NAME CONSTRAINT_TYPE R_OWNER R_CONSTRAINT_NAME",
            *("DW|SHOPS|PK|P", "DW|SALES|FK|R|DW|PK"),
        ),
        "DBA_CONS_COLUMNS": parse_rows(
            "OWNER CONSTRAINT_NAME COLUMN_NAME POSITION", "DW|PK|ID|1", "DW|FK|ID|1"
        ),
        "DBA_VIEWS": parse_rows(
            "OWNER VIEW_NAME TEXT TEXT_LENGTH",
            "DW|V|SELECT id, SUM(amount) FROM sales GROUP BY id WITH READ ONLY|60",
        ),
        "DBA_MVIEWS": parse_rows("OWNER MVIEW_NAME CONTAINER_NAME QUERY", "DW|M|M|SELECT total FROM v"),
        "DBA_SYNONYMS": parse_rows(
            "OWNER SYNONYM_NAME TABLE_OWNER TABLE_NAME DB_LINK",
            "DW|RATES||FX|ERP.EXAMPLE",
            "PUBLIC|DUAL|SYS|DUAL",
        ),
        "DBA_DB_LINKS": parse_rows("OWNER DB_LINK USERNAME", "DW|ERP.EXAMPLE|GL"),
        "DBA_SOURCE": parse_rows(
            SOURCE_HEADER,
            "DW|LOAD|PROCEDURE|9|PROCEDURE load IS BEGIN -- no line break",
            "DW|LOAD|PROCEDURE|10|INSERT INTO sales (id, amount) SELECT f.id, f.amount * r.rate\n",
            "DW|LOAD|PROCEDURE|11|FROM feed f, rates r; END;",
        ),
        "DBA_DEPENDENCIES": parse_rows(
            DEPENDENCY_HEADER, "DW|LOAD|PROCEDURE|DW|RATES|SYNONYM", "DW|V|VIEW|DW|SALES|TABLE"
        ),
        "DBA_EXTERNAL_TABLES": parse_rows("OWNER TABLE_NAME DEFAULT_DIRECTORY_NAME", "DW|FEED|INBOX"),
        "DBA_EXTERNAL_LOCATIONS": parse_rows("OWNER TABLE_NAME LOCATION", "DW|FEED|feed.csv"),
        "DBA_DIRECTORIES": parse_rows("DIRECTORY_NAME DIRECTORY_PATH", "INBOX|/data/in"),
        "DBA_ANALYTIC_VIEWS": parse_rows("OWNER ANALYTIC_VIEW_NAME TABLE_OWNER TABLE_NAME", "DW|AV|DW|SALES"),
        "DBA_ANALYTIC_VIEW_BASE_MEAS": parse_rows(
            "OWNER ANALYTIC_VIEW_NAME MEASURE_NAME COLUMN_NAME", "DW|AV|REVENUE|AMOUNT"
        ),
        "DBA_ANALYTIC_VIEW_CALC_MEAS": parse_rows(
            "OWNER ANALYTIC_VIEW_NAME MEASURE_NAME MEAS_EXPRESSION",
            "DW|AV|PRIOR_REVENUE|LAG(revenue) OVER (HIERARCHY h OFFSET 1)",
        ),
        "DBA_ANALYTIC_VIEW_DIMENSIONS": parse_rows(
            "OWNER ANALYTIC_VIEW_NAME DIMENSION_OWNER DIMENSION_NAME DIMENSION_ALIAS",
            "DW|AV|DW|SHOP_DIM|SHOP",
        ),
        "DBA_ANALYTIC_VIEW_KEYS": parse_rows(
            "OWNER ANALYTIC_VIEW_NAME DIMENSION_ALIAS AV_KEY_COLUMN REF_DIMENSION_ATTR",
            "DW|AV|SHOP|ID|SHOP_ID",
        ),
        "DBA_ATTRIBUTE_DIM_TABLES": parse_rows(
            "OWNER DIMENSION_NAME TABLE_OWNER TABLE_NAME", "DW|SHOP_DIM|DW|SHOPS"
        ),
        "DBA_ATTRIBUTE_DIM_ATTRS": parse_rows(
            "OWNER DIMENSION_NAME ATTRIBUTE_NAME COLUMN_NAME", "DW|SHOP_DIM|SHOP_ID|ID"
        ),
        "DBA_SCHEDULER_JOBS": parse_rows(
            "OWNER JOB_NAME JOB_TYPE JOB_ACTION ENABLED", "DW|NIGHTLY|CHAIN|dw.night|TRUE"
        ),
        "DBA_SCHEDULER_PROGRAMS": parse_rows(
            "OWNER PROGRAM_NAME PROGRAM_TYPE PROGRAM_ACTION",
            *("DW|P_LOAD|STORED_PROCEDURE|load", "DW|P_UNDO|PLSQL_BLOCK|BEGIN DELETE FROM sales; END;"),
        ),
        "DBA_SCHEDULER_CHAIN_STEPS": parse_rows(
            "OWNER CHAIN_NAME STEP_NAME PROGRAM_NAME", "DW|NIGHT|FILL|P_LOAD", "DW|NIGHT|UNDO|P_UNDO"
        ),
        "DBA_SCHEDULER_CHAIN_RULES": parse_rows(
            "OWNER CHAIN_NAME CONDITION ACTION",
            'DW|NIGHT|TRUE|START "FILL"',
            'DW|NIGHT|fill FAILED|START "UNDO"',
        ),
    }


def list_selected_columns():
    return {s.table: [*s.columns, *s.optional] for s in TOOL.list_table_queries(Source())}
