"""SQL*Loader control files."""

import pytest

TABLE = "CREATE TABLE t (a CHAR, b CHAR, c CHAR, d CHAR);"


def test_fields_fill_the_columns_of_their_names(read):
    control = """-- it's a comment
        OPTIONS (SKIP=1, ERRORS=(0)) LOAD DATA INFILE 'in.csv' "str '\\r\\n'" BADFILE 'in.bad' TRUNCATE
        INTO TABLE t FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '\\'' TRAILING NULLCOLS
        (c CHAR(8) TERMINATED BY "," ENCLOSED BY "(" AND ")", skipped FILLER, a DATE(8) "HH24:MI", "B");"""
    graph = read({"t.sql": TABLE, "load.txt": control})
    assert graph.get_field_links() == {("in.csv.C", "T.C"), ("in.csv.A", "T.A"), ("in.csv.B", "T.B")}
    assert graph.get_rows("Interface", "operation") == [("replace",)]
    assert not graph.get_findings()


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ('x BOUNDFILLER, a "TRIM(:x) || :a"', "X>A A>A"),
        ('x BOUNDFILLER POSITION(1:3), a EXPRESSION "UPPER(:x)"', "X>A"),
        ('a DATE "YYYY" "NVL(:a, :b)", b INTEGER EXTERNAL', "A>A B>A B>B"),
        ('a CONSTANT "x", b SYSDATE, c SEQUENCE(MAX, 1), d RECNUM', ""),
        ('a "s.NEXTVAL", b CHAR "REPLACE(:b, \'\\"\', \'\')"', "B>B"),
        ("a NULLIF a=BLANKS, b NULLIF (a = 'x') AND (1:2) != 'y' \"TRIM(:b)\"", "A>A A>B B>B"),
        ('"A" CHAR NULLIF "A"=BLANKS, "B" DEFAULTIF "B"=BLANKS', "A>A B>B"),
        ("x FILLER, a LOBFILE(x) TERMINATED BY EOF", "X>A"),
        ("a COLUMN OBJECT (x CHAR, y CHAR), b", "X>A Y>A B>B"),
    ],
)
def test_field_specifications(read, fields, expected):
    graph = read({"t.sql": TABLE, "t.ctl": f"load data infile f append into table t ({fields})"})
    pairs = (link.split(">") for link in expected.split())
    assert graph.get_field_links() == {(f"f.{source}", f"T.{target}") for source, target in pairs}
    assert graph.get_table_links() == {("f", "T")}
    assert not graph.get_findings()


def test_several_files_and_tables(read):
    control = """LOAD DATA INFILE one.dat INFILE 'two.dat'
        INTO TABLE dw.t REPLACE WHEN kind = 'H' (kind FILLER POSITION(1), a)
        INTO TABLE "DW"."U" WHEN (1) = 'D' (b POSITION(2:9) "(SELECT id FROM dim WHERE code = :b)")"""
    graph = read({"t.ctl": control})
    assert graph.get_field_links() == {("one.dat.A", "T.A"), ("two.dat.A", "T.A"), ("DIM.ID", "U.B")}
    assert graph.get_table_links() == {("DIM", "U")} | {(f, t) for f in ("one.dat", "two.dat") for t in "TU"}
    assert ("one.dat.KIND", "filter", "T") in graph.get_controls()


def test_the_default_data_file_has_the_name_of_the_control_file(read):
    assert read({"fares.ctl": "LOAD DATA INTO TABLE t (a)"}).get_field_links() == {("fares.dat.A", "T.A")}


def test_inline_data_is_no_source(read):
    graph = read({"t.ctl": "LOAD DATA INFILE * INTO TABLE t (a)\nBEGINDATA\nINTO TABLE u (b)\n"})
    assert graph.get_expressions() == {("T.A", "A")}
    assert not graph.get_table_links()


def test_a_constant_lob_file_is_the_source_of_an_inline_load(read):
    graph = read({"t.ctl": "LOAD DATA INFILE * INTO TABLE t (a LOBFILE (CONSTANT a.xml))\nBEGINDATA\n0"})
    assert graph.get_field_links() == {("a.xml.A", "T.A")}


def test_a_clause_without_fields_is_reported(read):
    assert [kind for kind, _ in read({"t.ctl": "LOAD DATA INFILE f INTO TABLE"}).get_findings()] == [
        "unparsed SQL"
    ]
