import pytest

from tests.lineage.sharing.paths import define_procedure, define_tables, resolve_scripts
from tests.lineage.sharing.watermarks import READS, ROUTINES, TABLES, WRITES, define_load


@pytest.mark.parametrize(
    ("read", "write"), [*((read, "update") for read in READS), *(("function", write) for write in WRITES)]
)
def test_a_watermark_carries_no_load_into_another(tmp_path, read, write):
    loads = "".join(define_load(*pair, READS[read], WRITES[write]) for pair in ("ax", "by"))
    graph = resolve_scripts(tmp_path, TABLES + ROUTINES + loads)
    assert graph.get_roles() == {"MARKS": "control"}
    assert [graph.find_downstream_ids(t) for t in ("A", "B", "MARKS")] == [
        {"MARKS", "X"},
        {"MARKS", "Y"},
        {"X", "Y"},
    ]
    assert graph.find_downstream_ids("A.TS") == {"X"}


@pytest.mark.parametrize(
    "read",
    [
        "select last_ts into d from marks where name = 'A';",
        "select max(last_ts) into d from marks where name in ('A', 'B');",
        "select max(last_ts) into d from marks;",
        "select max(last_ts) into d from marks where name = 'B' or state = 'OK';",
        "select max(last_ts) into d from marks where name <> 'B';",
        "select last_ts into d from marks where name = user;",
        "select last_ts into d from marks where name = 'B' and last_ts < (select max(last_ts) from marks);",
        "select max(o.last_ts) into d from marks m, marks o where m.name = 'B';",
        "select max(m.last_ts) into d from marks m left join b on m.name = 'B';",
        "if n is null then v := 'A'; end if; d := get_mark(v);",
        "d := greatest(get_mark('B'), get_mark(user));",
    ],
)
def test_a_reader_that_may_select_another_loads_row_keeps_the_link(tmp_path, read):
    graph = resolve_scripts(tmp_path, TABLES + ROUTINES + define_load("a", "x") + define_load("b", "y", read))
    assert graph.find_downstream_ids("A") == {"MARKS", "X", "Y"}


def test_a_writer_with_an_unknown_key_reaches_every_reader(tmp_path):
    loads = define_load("a", "x") + define_load("b", "y", write="set_mark(user, n);")
    graph = resolve_scripts(tmp_path, TABLES + ROUTINES + loads)
    assert [graph.find_downstream_ids(table) for table in "AB"] == [{"MARKS", "X"}, {"MARKS", "X", "Y"}]


def test_a_status_is_no_key(tmp_path):
    loads = define_load("a", "x", write="insert into marks values ('A', n, 'NEW');")
    loads += define_load("b", "y", "select max(last_ts) into d from marks where state = 'DONE';")
    loads += define_procedure("finish", "update marks set state = 'DONE' where state = 'NEW';")
    assert resolve_scripts(tmp_path, TABLES + loads).find_downstream_ids("A") == {"MARKS", "X", "Y"}


def define_logging_load(source, target):
    return define_procedure(
        f"load_{source}",
        f"r := runs.nextval; select count(*) into n from {source};"
        "insert into journal values (r, n, sysdate);"
        f"insert into {target} select k, (select ts from journal where run_id = r) from {source};",
        "r number; n number;",
    )


def test_a_log_that_loads_read_for_their_own_run_is_a_control_table(tmp_path):
    script = TABLES + "create sequence runs;\n" + define_tables("journal", "run_id number, n number, ts date")
    script += define_logging_load("a", "x") + define_logging_load("b", "y")
    graph = resolve_scripts(tmp_path, script + "create view monitor as select * from journal;")
    assert graph.get_roles() == {"JOURNAL": "control"}
    assert graph.find_downstream_ids("A") == {"JOURNAL", "MONITOR", "X"}


BUSINESS_LOG = define_tables("a b x y") + define_tables("web_log", "site varchar2(9), k number")
BUSINESS_LOG += "".join(
    define_procedure(
        f"load_{source}",
        f"insert into web_log select '{source}', k from {source};"
        f"insert into {target} select l.k, s.ts from web_log l, {source} s where l.k = s.k;",
    )
    for source, target in ("ax", "by")
)


@pytest.mark.parametrize(
    ("settings", "roles", "expected"),
    [
        ({}, {}, {"WEB_LOG", "X", "Y"}),
        ({"web_*": True}, {"WEB_LOG": "control"}, {"WEB_LOG", "X"}),
        ({"web_*": True, "web_log": False}, {}, {"WEB_LOG", "X", "Y"}),
    ],
)
def test_a_business_table_is_a_control_table_only_if_configured(tmp_path, settings, roles, expected):
    graph = resolve_scripts(tmp_path, BUSINESS_LOG, control_tables=settings)
    assert (graph.get_roles(), graph.find_downstream_ids("A")) == (roles, expected)


def test_the_configuration_can_reject_a_detected_control_table(tmp_path):
    script = TABLES + define_load("a", "x") + define_load("b", "y")
    graph = resolve_scripts(tmp_path, script, control_tables={"MARKS": False})
    assert (graph.get_roles(), graph.find_downstream_ids("A")) == ({}, {"MARKS", "X", "Y"})


@pytest.mark.parametrize(
    ("column", "expected"), [("last_ts", {"MARKS", "X", "Y"}), ("state", {"MARKS", "X"})]
)
def test_an_update_reaches_only_the_readers_of_its_columns(tmp_path, column, expected):
    report = f"insert into y (k) select max({column}) from marks;"
    script = TABLES + define_load("a", "x") + define_load("b", "b") + report
    assert resolve_scripts(tmp_path, script).find_downstream_ids("A") == expected


def test_an_update_reaches_a_reader_through_another_column(tmp_path):
    script = TABLES + define_load("a", "x") + define_load("b", "b")
    script += "update marks set state = to_char(last_ts);\ninsert into y (k) select max(state) from marks;"
    assert resolve_scripts(tmp_path, script).find_downstream_ids("A") == {"MARKS", "X", "Y"}


@pytest.mark.parametrize(
    ("query", "roles"),
    [
        ("select s.* from {0} s, marks m where m.name = '{0}' and s.ts > m.last_ts", {"MARKS": "control"}),
        ("select s.* from {0} s join marks m on s.ts > m.last_ts where m.name = '{0}'", {"MARKS": "control"}),
        (
            "select s.* from {0} s, (select trim(state) c from marks where name = '{0}') m where m.c = s.k",
            {},
        ),
        ("select m.state, s.ts from {0} s join marks m on s.ts >= m.last_ts where m.name = '{0}'", {}),
    ],
    ids=["filter", "join by inequality", "join by an expression", "range lookup"],
)
def test_a_table_whose_rows_are_joined_holds_no_parameters(tmp_path, query, roles):
    loads = "".join(f"insert into {target} {query.format(source)};\n" for source, target in ("ax", "by"))
    assert resolve_scripts(tmp_path, TABLES + loads).get_roles() == roles
