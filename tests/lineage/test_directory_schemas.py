"""Which schema's table an unqualified name means, by the directories of the files that have it."""

import pytest

from tests.lineage.sharing.paths import define_tables
from tests.support.lineage import resolve_graph

CREATE, FILL = define_tables("t", "k date, a date, b date, c date"), "insert into t (k) select k from feed;"


def define_views(*tables, columns="k"):
    return "".join(f"create view v_{t.replace('.', '_')} as select {columns} from {t} s;\n" for t in tables)


CANDIDATES = {"reports/views.sql": define_views("dw.t", "src.t")}
COPIES = define_views("src.t", "src.a", "src.b", "src.c", "dw.a", "dw.b", "dw.c")
CASES = {
    "created under a schema's name": (CANDIDATES | {"dw/tables/t.sql": CREATE}, "DW.T"),
    "the deepest name counts": (CANDIDATES | {"dw/src/t.sql": CREATE}, "SRC.T"),
    "created under no schema's name": (CANDIDATES | {"tables/t.sql": CREATE}, None),
    "created under both names": (CANDIDATES | {"dw/t.sql": CREATE, "src/t.sql": CREATE}, None),
    "created beside one schema's tables": (
        CANDIDATES | {"ddl/t.sql": CREATE + define_tables("dw.u")},
        "DW.T",
    ),
    "created beside two schemas' tables": (
        CANDIDATES | {"ddl/t.sql": CREATE + define_tables("dw.u src.u")},
        None,
    ),
    "used under a schema's name": (CANDIDATES | {"dw/load.sql": FILL}, "DW.T"),
    "used under both names": (CANDIDATES | {"dw/load.sql": FILL, "src/v.sql": define_views("t")}, None),
    "copied": (CANDIDATES | {"dw/load.sql": "insert into dw.t (k) select k from t;"}, "SRC.T"),
    "only candidate": ({"dw/t.sql": CREATE, "reports/views.sql": define_views("src.t", "dw.a")}, "SRC.T"),
    "only candidate of a copied schema": ({"dw/t.sql": CREATE, "reports/views.sql": COPIES}, None),
    "stale definition": ({"t.sql": CREATE + define_views("dw.t", columns="k, a, b, s.added")}, "DW.T"),
    "other fields": ({"t.sql": CREATE + define_views("dw.t", columns="k, a, s.x, s.y")}, None),
}


@pytest.mark.parametrize("root", ["project", "dw", "src"])
@pytest.mark.parametrize("name", CASES)
def test_an_unqualified_table_merges_into_the_schema_of_its_directory(tmp_path, name, root):
    files, expected_id = CASES[name]
    for path, text in files.items():
        (tmp_path / root / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / root / path).write_text(text)
    rows = resolve_graph(tmp_path / root).get_rows("Table", "id", "inferred_from")
    assert {table_id for table_id, merged_id in rows if merged_id} == {expected_id} - {None}
