"""Pre SQL on databases other than Oracle, and on connections whose database is not known."""

import pytest

from tests.extractors.informatica.exports import list_finding_kinds, parse_links
from tests.extractors.informatica.test_overrides import build_override_graph

SQL_SERVER = "Microsoft SQL Server"
MAPPING_LINKS = parse_links("S.A>T.X S.B>T.Y R.E>T.Z")
INSERT = "INSERT INTO U (X) SELECT A FROM S"
UPDATE = "UPDATE V SET Y = CASE WHEN 1 = 1 THEN (SELECT MAX(D) FROM R) ELSE 0 END"


def trace_pre_sql(code, database_type=SQL_SERVER):
    """Return the field links that `code` adds, and the kinds of the findings."""
    graph = build_override_graph("", database_type, Pre_SQL=code)
    return graph.get_field_links() - MAPPING_LINKS, list_finding_kinds(graph)


@pytest.mark.parametrize("database_type", [SQL_SERVER, "ODBC"])
@pytest.mark.parametrize(
    "template",
    [
        "TRUNCATE TABLE dbo.U\n{}\n{}",
        "SET NOCOUNT ON {} {}",
        "BEGIN TRAN load\n{}\n{}\nCOMMIT TRAN load",
        "BEGIN TRANSACTION; {}; {}; COMMIT;",
        "USE DW\nGO\n{}\nGO\n{}\nUPDATE STATISTICS U",
        "IF EXISTS (SELECT 1 FROM R) BEGIN {} END ELSE {}",
        "BEGIN TRY {}; {}; END TRY BEGIN CATCH ROLLBACK END CATCH",
        "EXEC ('{}') EXEC sys.sp_executesql N'{}'",
        "USE DW; DROP TABLE IF EXISTS #w ALTER TABLE U DROP COLUMN Q {} GRANT SELECT, UPDATE ON U TO app {}",
    ],
)
def test_each_statement_of_a_batch_is_traced(template, database_type):
    result = trace_pre_sql(template.format(INSERT, UPDATE), database_type)
    assert result == (parse_links("S.A>U.X R.D>V.Y"), [])


@pytest.mark.parametrize(
    "code",
    [
        "DELETE FROM U INSERT INTO U (X) SELECT A FROM S UNION ALL SELECT D FROM R",
        "WITH c AS (SELECT A FROM S) INSERT INTO U (X) SELECT A FROM c INSERT INTO U (X) SELECT D FROM R",
        "DECLARE @d INT SELECT @d = MAX(D) FROM R INSERT INTO U (X) VALUES (@d) " + INSERT,
        "MERGE INTO U USING S ON U.K = S.K WHEN MATCHED THEN UPDATE SET X = S.A "
        "WHEN NOT MATCHED THEN INSERT (X) VALUES (S.A); INSERT INTO U (X) SELECT D FROM R",
    ],
)
def test_a_keyword_inside_a_statement_does_not_split_it(code):
    assert trace_pre_sql(code) == (parse_links("S.A>U.X R.D>U.X"), [])


@pytest.mark.parametrize(
    ("prefix", "operation"),
    [
        ("TRUNCATE TABLE U", "replace"),
        ("IF OBJECT_ID('U') IS NOT NULL TRUNCATE TABLE U", "replace"),
        ("IF DAY(GETDATE()) = 1 BEGIN PRINT 'a' END TRUNCATE TABLE U", "replace"),
        ("IF DAY(GETDATE()) = 1 TRUNCATE TABLE U", "insert"),
        ("IF DAY(GETDATE()) = 1 BEGIN PRINT 'a' DELETE FROM U END", "insert"),
    ],
)
def test_a_conditional_statement_does_not_empty_its_table(prefix, operation):
    graph = build_override_graph("", SQL_SERVER, Pre_SQL=f"{prefix} {INSERT}")
    assert ("replace" in {row[0] for row in graph.get_rows("Interface", "operation")}) == (
        operation == "replace"
    )


@pytest.mark.parametrize("database_type", [SQL_SERVER, "ODBC"])
@pytest.mark.parametrize(
    "call", ["EXEC p 'a', -1", "EXECUTE dbo.p @a = 1, @b = N'x'", "EXEC @status = dw..p 1"]
)
def test_a_call_without_parentheses_is_a_missing_job(call, database_type):
    assert trace_pre_sql(f"{call}\n{INSERT}", database_type) == ({("S.A", "U.X")}, ["missing job"])


@pytest.mark.parametrize("code", [f"BEGIN {INSERT}; END;", f"DECLARE n NUMBER; BEGIN n := 1; {INSERT}; END;"])
def test_a_plsql_block_is_traced_on_an_unknown_database(code):
    assert trace_pre_sql(code, "ODBC") == ({("S.A", "U.X")}, [])


@pytest.mark.parametrize(
    ("database_type", "code", "excerpt"),
    [
        (SQL_SERVER, "BULK INSERT V FROM 'E:\\in\\v.csv' WITH (FIELDTERMINATOR = ';')", "BULK INSERT V"),
        ("Snowflake", "COPY INTO V FROM 's3://b/v' CREDENTIALS = (AWS_SECRET_KEY = 'k')", "COPY INTO V"),
        ("MySQL", "LOAD DATA INFILE '/in/v.csv' INTO TABLE V", "LOAD DATA INFILE"),
        ("PostgreSQL", "REFRESH MATERIALIZED VIEW V", "REFRESH MATERIALIZED VIEW V"),
    ],
)
def test_an_unsupported_statement_is_a_finding(database_type, code, excerpt):
    graph = build_override_graph("", database_type, Pre_SQL=f"{code}; {INSERT}; COMMIT")
    message = f'The statement "{excerpt} ..." in the Pre SQL of SQ is not traced.'
    assert graph.get_findings() == [("unparsed SQL", message)]
    assert graph.get_field_links() - MAPPING_LINKS == {("S.A", "U.X")}


def test_dynamic_sql_in_a_variable_is_a_finding():
    assert trace_pre_sql("DECLARE @q VARCHAR(99) SET @q = 'a' EXEC (@q)") == (set(), ["unparsed SQL"])


@pytest.mark.parametrize(
    "code",
    ["INS INTO U (X) SEL A FROM S", f"LOCKING ROW FOR ACCESS {INSERT}", f"LOCK ROW FOR ACCESS {INSERT}"],
)
def test_teradata_statements_are_traced(code):
    assert trace_pre_sql(f"BT; {code}; COLLECT STATISTICS ON U; ET;", "Teradata") == ({("S.A", "U.X")}, [])
