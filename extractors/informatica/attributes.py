"""The PowerCenter names of the properties that affect lineage. Readers drop all others."""

from functools import lru_cache

# Sources and targets
OWNER = "Owner Name"
SOURCE_TABLE = "Source Table Name"
PREFIX = "Table Name Prefix"
TARGET_TABLE = "Target Table Name"
UPDATE_OVERRIDE = "Update Override"
PRE_SQL = "Pre SQL"
POST_SQL = "Post SQL"

# Transformations
SQL_QUERY = "Sql Query"
SOURCE_FILTER = "Source Filter"
USER_JOIN = "User Defined Join"
LOOKUP_SQL = "Lookup Sql Override"
LOOKUP_TABLE = "Lookup table name"
LOOKUP_FILTER = "Lookup Source Filter"
LOOKUP_CONDITION = "Lookup condition"
LOOKUP_SOURCE_TYPE = "Source Type"
DYNAMIC_CACHE = "Dynamic Lookup Cache"
CONNECTION_INFORMATION = "Connection Information"
FILTER_CONDITION = "Filter Condition"
JOIN_CONDITION = "Join Condition"
JOIN_TYPE = "Join Type"
UPDATE_STRATEGY = "Update Strategy Expression"
TRANSACTION_CONTROL = "Transaction Control Condition"
PROCEDURE = "Stored Procedure Name"
PROCEDURE_TYPE = "Stored Procedure Type"
CALL_TEXT = "Call Text"
SQL_TRANSFORM_QUERY = "SQL_Query"
SQL_TRANSFORM_MODE = "SQL_Mode"

# Properties that add no link, but that tell two transformations' logic apart
SELECT_DISTINCT = "Select Distinct"
DISTINCT = "Distinct"
MULTIPLE_MATCH_POLICY = "Lookup policy on multiple match"
RANK_END = "Top/Bottom"
RANK_COUNT = "Number of Ranks"
CASE_SENSITIVE_SORT = "Case Sensitive"
CASE_SENSITIVE_COMPARISON = "Case Sensitive String Comparison"
NULL_TREATED_LOW = "Null Treated Low"
INCREMENT = "Increment By"
TRANSFORMATION_SCOPE = "Transformation Scope"

# Readers and writers
SOURCE_DIRECTORY = "Source file directory"
SOURCE_FILE = "Source filename"
INPUT_TYPE = "Input Type"  # File or Command
OUTPUT_TYPE = "Output Type"
LOOKUP_DIRECTORY = "Lookup source file directory"
LOOKUP_FILE = "Lookup source filename"
OUTPUT_DIRECTORY = "Output file directory"
OUTPUT_FILE = "Output filename"
MAINFRAME_FILE = "File Name Override"
APPEND = "Append if Exists"
TRUNCATE = "Truncate target table option"
UPDATE_ELSE_INSERT = "Update else Insert"
UPDATE_AS_INSERT = "Update as Insert"

# Sessions and workflows
PARAMETER_FILE = "Parameter Filename"
SOURCE_CONNECTION = "$Source connection value"
TARGET_CONNECTION = "$Target connection value"
INCREMENTAL_AGGREGATION = "Incremental Aggregation"
TREAT_ROWS_AS = "Treat source rows as"  # Insert, Update, Delete or Data driven

# Overrides that the export writes as XML attributes of a session's elements
CONNECTION = "Connection"  # CONNECTIONREFERENCE's CONNECTIONNAME, or else its VARIABLE
CONNECTION_TYPE = "Connection type"  # its CONNECTIONSUBTYPE: Oracle, Microsoft SQL Server, ...
EXTENSION = "Extension"  # SESSIONEXTENSION's SUBTYPE: Relational Reader, File Writer, ...
QUALIFIER = "Qualifier"  # a source's DSQINSTNAME; it matters only if the mapping is absent

RETAINED = frozenset(value for name, value in list(globals().items()) if name.isupper())
_BY_LOWER_CASE: dict[str, str] = {name.lower(): name for name in RETAINED}


@lru_cache(maxsize=4096)
def get_canonical_name(name: str) -> str:
    """Return the canonical spelling of `name`, or '' if it is not retained.

    Letter case varies by producer.
    """
    return _BY_LOWER_CASE.get(name.lower(), "")


# The properties whose text becomes part of a SQL statement
SQL_PROPERTIES = frozenset(
    (OWNER, SOURCE_TABLE, PREFIX, TARGET_TABLE, LOOKUP_TABLE, PRE_SQL, POST_SQL, UPDATE_OVERRIDE, CALL_TEXT)
) | {SQL_QUERY, SOURCE_FILTER, USER_JOIN, LOOKUP_SQL, LOOKUP_FILTER, SQL_TRANSFORM_QUERY}
