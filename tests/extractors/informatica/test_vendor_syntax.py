"""Overrides in the syntax of databases other than Oracle."""

import pytest

from tests.extractors.informatica.exports import parse_links
from tests.extractors.informatica.test_overrides import build_override_graph

CASES = [
    (
        "Microsoft SQL Server",
        "SELECT C, F, 0 FROM OPENQUERY(LNK, 'SELECT S.C, R.F FROM S, R WHERE S.A = ''x''')",
    ),
    ("DB2", "SELECT S.C, R.F, 0 FROM LIB/S S EXCEPTION JOIN R ON S.K = R.K WHERE S.A/S.B > 1"),
    ("Sybase", "SELECT S.C, R.F, 0 FROM db..S S NOHOLDLOCK, R (INDEX i) WHERE S.K *= R.K AT ISOLATION 0"),
    ("Informix", "SELECT SKIP 1 FIRST 10 S.C, R.F, 0 FROM db:S S, OUTER R WHERE S.K = R.K"),
]


@pytest.mark.parametrize(("database_type", "query"), CASES)
def test_the_select_list_gives_the_links(database_type, query):
    assert build_override_graph(query, database_type).get_field_links() == parse_links("S.C>T.X R.F>T.Y")
