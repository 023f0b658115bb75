"""Statements whose rows go elsewhere than their text suggests, or nowhere."""

import pytest

from tests.lineage.inference.links import parse_links

TABLES = "CREATE TABLE s (x INT, y INT); CREATE TABLE e (id INT, pay INT);"
VIEW = "CREATE VIEW v AS SELECT id AS k, pay AS p FROM e WHERE pay > 0;"
EXCHANGE = "ALTER TABLE e EXCHANGE PARTITION p1 WITH TABLE w;"


@pytest.mark.parametrize(
    "query",
    [
        *(
            f"SELECT * FROM s WHERE {condition}"
            for condition in (
                "1 = 0",
                "(1=2)",
                "x > 0 AND 1 <> 1",
                "ROWNUM < 1",
                "rownum = 0",
                "NULL IS NOT NULL",
                "'a' = 'b'",
            )
        ),
        "SELECT * FROM s FETCH FIRST 0 ROWS ONLY",
        "SELECT * FROM (SELECT * FROM s WHERE 0 = 1)",
        "WITH c AS (SELECT * FROM s WHERE 0 = 1) SELECT * FROM c",
    ],
)
def test_empty_copy_gives_columns_but_no_links(resolve_scripts, query):
    graph = resolve_scripts(TABLES, f"CREATE TABLE c AS {query}; INSERT INTO c SELECT id, pay FROM e;")

    assert graph.get_field_links() == parse_links("e.id>c.x e.pay>c.y")
    assert graph.get_table_links() == parse_links("e>c")


@pytest.mark.parametrize(
    "tail",
    [
        "WHERE 1 = 1",
        "WHERE 1 = 0 OR y > 0",
        "WHERE NOT 1 = 0",
        "WHERE ROWNUM < 2",
        "WHERE y = 0",
        "LEFT JOIN dual ON 1 = 0",
        "UNION ALL SELECT id FROM e WHERE 1 = 0",
    ],
)
def test_query_that_may_have_rows_keeps_its_links(resolve_scripts, tail):
    graph = resolve_scripts(TABLES, f"INSERT INTO t (a) SELECT x FROM s {tail};")

    assert graph.get_field_links() == parse_links("s.x>t.a")
    assert graph.get_table_links() == parse_links("s>t")


@pytest.mark.parametrize(
    "query",
    [
        "(SELECT x FROM s) UNION ALL SELECT -1 FROM dual",
        "(SELECT x FROM s) UNION SELECT 0 FROM dual UNION SELECT -1 FROM dual",
    ],
)
def test_constant_last_arm_is_not_a_data_row(resolve_scripts, query):
    assert resolve_scripts(f"INSERT INTO t (a) {query};").get_field_links() == parse_links("s.x>t.a")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("INSERT INTO v SELECT x, y FROM s;", "s.x>e.id s.y>e.pay"),
        ("UPDATE v SET p = k + (SELECT y FROM s);", "e.id>e.pay s.y>e.pay"),
        ("MERGE INTO v USING s ON (k = x) WHEN MATCHED THEN UPDATE SET p = y;", "s.y>e.pay"),
        ("CREATE VIEW o (m) AS SELECT k FROM v; INSERT INTO o SELECT x FROM s;", "s.x>e.id"),
        (
            "CREATE VIEW j AS SELECT d.nm, e.pay FROM e, d WHERE d.id = e.id; UPDATE j SET pay = LENGTH(nm);",
            "d.nm>e.pay",
        ),
        (
            "INSERT INTO v SELECT x, y FROM s;\n"
            "CREATE TRIGGER g INSTEAD OF INSERT ON v BEGIN INSERT INTO e (pay) VALUES (:NEW.k); END;",
            "v.k>e.pay",
        ),
    ],
)
def test_write_through_view_fills_base_table(resolve_scripts, script, expected):
    links = resolve_scripts(TABLES, VIEW, script).get_field_links()

    assert {link for link in links if link[1].startswith("E.")} == parse_links(expected)


def test_delete_through_view_is_controlled_by_both_conditions(resolve_scripts):
    graph = resolve_scripts(TABLES, VIEW, "DELETE FROM v WHERE k IN (SELECT x FROM s);")

    assert {field for field, _, target in graph.get_controls() if target == "E"} == {"E.ID", "E.PAY", "S.X"}
    assert {source for source, target in graph.get_table_links() if target == "E"} == {"E", "S"}


def test_write_through_star_view_fills_undefined_table(resolve_scripts):
    graph = resolve_scripts("CREATE VIEW v AS SELECT * FROM u;", "INSERT INTO v (a) SELECT x FROM s;")

    assert graph.get_field_links() == parse_links("s.x>v.a s.x>u.a u.a>v.a")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (f"CREATE TABLE w (a INT, b INT); INSERT INTO w SELECT * FROM s; {EXCHANGE}", "s>w w>e"),
        (EXCHANGE, "w>e"),
        (f"CREATE TABLE w AS SELECT * FROM e WHERE 1 = 0; {EXCHANGE}", "e>w"),
        (f"CREATE TABLE w (a INT, b INT); TRUNCATE TABLE w; {EXCHANGE}", "e>w"),
        (f"CREATE TABLE w (a INT, b INT); {EXCHANGE} ALTER TABLE e DROP PARTITION p1;", "e>w"),
        (f"CREATE TABLE w (a INT, b INT); {EXCHANGE}", "e>w w>e"),
        (f"{EXCHANGE} ALTER TABLE e DROP PARTITION oldest;", "w>e"),
        (f"TRUNCATE TABLE w; {EXCHANGE} ALTER TABLE s EXCHANGE PARTITION p1 WITH TABLE w;", "e>w w>s"),
        (f"INSERT INTO w SELECT * FROM s; {EXCHANGE} INSERT INTO t SELECT * FROM w;", "s>w w>e e>w w>t"),
    ],
)
def test_exchange_moves_rows_to_the_empty_side(resolve_scripts, script, expected):
    assert resolve_scripts(TABLES, script).get_table_links() == parse_links(expected)


@pytest.mark.parametrize(("load", "expected"), [("fill;", "s>w w>e"), ("EXECUTE IMMEDIATE text;", "w>e e>w")])
def test_exchange_after_truncate_keeps_rows_that_other_code_may_load(resolve_scripts, load, expected):
    graph = resolve_scripts(
        TABLES,
        f"CREATE PROCEDURE go (text VARCHAR2) IS BEGIN EXECUTE IMMEDIATE 'TRUNCATE TABLE w'; {load}"
        f" EXECUTE IMMEDIATE '{EXCHANGE[:-1]}'; END;",
        "CREATE PROCEDURE fill IS BEGIN INSERT INTO w SELECT * FROM s; END;" * (load == "fill;"),
    )

    assert graph.get_table_links() == parse_links(expected)


def test_outward_exchange_links_fields_by_position(resolve_scripts):
    graph = resolve_scripts(TABLES, f"CREATE TABLE w (a INT, b INT); TRUNCATE TABLE w; {EXCHANGE}")

    assert graph.get_field_links() == parse_links("e.id>w.a e.pay>w.b")
