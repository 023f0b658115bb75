"""The queries in a page's own PL/SQL."""

import pytest

from extractors.apex.blocks import has_untraced_sql, iter_block_queries, list_called_routines


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        (
            "declare n number; m date; begin select count(*) into n from t where d > m and t.m = :m; end;",
            ["select count(*) from t where d > :value and t.m = :m"],
        ),
        (
            "for r in (select a from t) loop select b bulk collect into :x from u where u.a = r.a; end loop;",
            ["select a from t", "select b from u where u.a = :value"],
        ),
        (
            "declare cursor c is with w as (select a from t) select a from w; begin null; end;",
            ["with w as (select a from t) select a from w"],
        ),
        ("insert into t (a) select a from u; delete from t where a in (select a from u);", []),
    ],
)
def test_queries_are_extracted_without_their_variables(block, expected):
    assert [" ".join(query.split()) for query in iter_block_queries(block)] == expected


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("select a into :x from t for update; names.delete; htp.p('Select a row');", False),
        ("update t set a = 1;", True),
        ("open c for 'select a from ' || :name;", True),
    ],
)
def test_writes_and_dynamic_sql_are_untraced(block, expected):
    assert has_untraced_sql(block) is expected


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("orders_api.render(:P1_ID); refresh_totals;", ["ORDERS_API.RENDER", "REFRESH_TOTALS"]),
        ("if not (:a is null) then htp.p(nvl(get_total(v('X')), 0)); end if; commit;", ["GET_TOTAL"]),
        ("declare l apex_t_varchar2; begin l.extend; l(1) := 'a'; apex_util.clear_page_cache(1); end;", []),
    ],
)
def test_the_applications_routines_are_listed(block, expected):
    assert list_called_routines(block) == expected
