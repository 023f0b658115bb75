"""The names that a select list gives, without tracing the query."""

import pytest

from lineage.sql import list_selected_names


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('SELECT DISTINCT a, t.b, c + 1 d, f(e) AS "e f", ROWNUM FROM t', ["A", "B", "D", "e f", "ROWNUM"]),
        ("WITH w (x) AS (SELECT * FROM t) SELECT x y FROM w UNION SELECT z FROM u", ["Y"]),
        ("SELECT NTH_VALUE(a, 2) FROM LAST OVER () n, EXTRACT(DAY FROM d) m FROM t", ["N", "M"]),
        ("SELECT CASE WHEN a = 1 THEN b END c, (SELECT MAX(x) m FROM u) d FROM t", ["C", "D"]),
        ("SELECT a, t.* FROM t", []),
        ("SELECT a, b + 1 FROM t", []),
        ("WITH w AS (SELECT a FROM t) (SELECT a FROM w) UNION SELECT b FROM u", []),
        ("SELECT a, FROM t", []),
        ("", []),
    ],
)
def test_select_list_gives_all_names_or_none(query, expected):
    assert list_selected_names(query) == expected
