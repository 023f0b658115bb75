"""SQL is recognised by its content, and text is decoded with a guessed encoding."""

from pathlib import Path

import pytest

from tests.support.lineage import resolve_graph

VIEW = "create view v as select a from t;\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, VIEW) for name in ("v.txt", "v.view", "v.sp", "V", "DW.V", "v.lst", "v.sql.1")),
        ("v.txt", "/*" + "licence text\n" * 1000 + "*/\nset echo on\r\nprompt Don't stop\r\n" + VIEW),
        ("v.txt", "Nightly load\n\ninsert /*+ append */ into v (a)\nselect a from t where a is not null;"),
        (
            "v.txt",
            "create view v as select a from t order by\n table_name, comments\n;",
        ),
        ("v.sp", "PROCEDURE load IS\nBEGIN\n  insert into v (a) select a from t;\nEND;"),
        ("v.lst", f"SQL> select dbms_metadata.get_ddl('VIEW', 'V') from dual;\n\n{VIEW}\nSQL> spool off"),
        ("v.job", "begin\n  insert into v (a) select a from t;\nend;\n/\n"),
    ],
)
def test_sql_is_read_whatever_its_file_name(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert resolve_graph(tmp_path).get_field_links() == {("T.A", "V.A")}


def test_files_that_only_quote_sql_are_skipped_and_listed(headwater):
    texts = {
        "README": VIEW,
        "guide.md": VIEW,
        "v.sql.bak": VIEW,
        "run.log": VIEW,
        "load.py": VIEW,
        "notes.txt": f"The view was once defined as follows, but no longer is.\n\n{VIEW}\nAsk the DBA.\n",
        "todo.txt": "Create table of contents for the manual;\nUpdate the docs; insert into the binder\n",
        "session.txt": f"SQL> set echo on\n{VIEW * 20}\nView created.\n",
        "deploy": f"#!/bin/sh\n{VIEW}",
        "deploy2": f"sqlplus -s / <<EOF\n{VIEW * 20}EOF\n",
        "Job.tpl": f'sql = """\n{VIEW * 20}"""\n',
        "image": f"\0\0\1\2{VIEW}",
    }
    for name, text in texts.items():
        Path(name).write_text(text)
    Path("real.sql").write_text("create view w as select b from u;")
    headwater("run", ".")
    assert headwater.get_field_links() == {("U.B", "W.B")}
    assert {Path(row["skipped_file"]).name for row in headwater.get_rows("status", "--skipped")} == set(texts)
    assert "notes.txt (not recognised)" in headwater("status").err
    Path("notes.txt").unlink()
    headwater("run")
    assert headwater.get_rows("status")[0]["skipped"] == len(texts) - 1


@pytest.mark.parametrize(
    ("encoding", "name", "comment"),
    [
        ("cp1251", "ЗАКАЗЫ", "Заказы клиентов за отчетный период"),
        ("cp866", "ЗАКАЗЫ", "Заказы клиентов за отчетный период"),
        ("cp932", "売上表", "顧客ごとの売上の一覧です"),
        ("cp1250", "ILOŚĆ", "Zamówienia klientów złożone w bieżącym miesiącu"),
        ("cp1252", "HÖHE", "Größe und Höhe der Gebäude für die Übersicht"),
    ],
)
def test_a_name_in_a_guessed_encoding_is_decoded_and_has_a_finding(tmp_path, encoding, name, comment):
    (tmp_path / "a.sql").write_bytes(
        f"-- {comment}\ncreate view v as select {name} x from t;".encode(encoding)
    )
    graph = resolve_graph(tmp_path)
    assert graph.get_field_links() == {(f"T.{name}", "V.X")}
    ((kind, message),) = graph.get_findings()
    assert kind == "guessed encoding" and "a.sql" in message and name in message


def test_non_ascii_comments_and_literals_have_no_finding(tmp_path):
    text = "create view v as select a -- geändert\nfrom t where b = 'Größe';"
    (tmp_path / "a.sql").write_bytes(text.encode("cp1252"))
    assert resolve_graph(tmp_path).get_findings() == []


@pytest.mark.parametrize(
    "text",
    [
        "\n  CREATE UNIQUE INDEX t_pk ON t (a)\n  ;",
        "create sequence t_seq minvalue 1 start with 1;",
        "alter index t_pk rebuild;",
        "drop index t_pk;",
        "truncate table t;",
        "delete from t where a is null;",
        "grant select, insert on t to reader;",
    ],
)
def test_called_script_without_a_load_is_found_whatever_its_file_name(tmp_path, text):
    (tmp_path / "t.part").write_text(text)
    (tmp_path / "all.sql").write_text(f"create table t (a number);\n@@t.part\n{VIEW}")
    graph = resolve_graph(tmp_path)
    assert (graph.get_field_links(), graph.get_findings()) == ({("T.A", "V.A")}, [])


def test_a_guessed_encoding_changes_no_field_or_link(tmp_path):
    text = """-- geändert für die Übersicht
    declare n number; begin
      select count(*) into n from user_tab_cols c where c.column_name = 'X';
      if n > 0 then execute immediate 'update t set b = 1'; end if;
    end;
    /
    insert into t (a) select 'Größe' || b from s;"""
    results = []
    for encoding in ("utf-8", "cp1252"):
        (tmp_path / "a.sql").write_bytes(text.encode(encoding))
        graph = resolve_graph(tmp_path)
        assert graph.get_field_links() == {("S.B", "T.A")}
        results.append((graph.get_rows("Field", "id"), graph.get_unused_fields()))
    assert results[0] == results[1]


def test_an_invalid_byte_has_a_finding_until_the_encoding_is_configured(headwater):
    Path("t.sql").write_text("create table größe (höhe number);", encoding="utf-8")
    Path("v.sql").write_bytes("create view v as select höhe from größe;\n".encode() + b"-- ge\xe4ndert\n")
    headwater("run", ".")
    findings = [row for row in headwater.get_rows("ask", "findings") if "guessed encoding" in row.values()]
    assert [Path(row["location"]).name for row in findings] == ["v.sql"]
    Path("headwater.toml").write_text('[sources.all]\npath = "."\nencoding = "utf-8"')
    headwater("run")
    assert headwater.get_field_links() == {("GRÖSSE.HÖHE", "V.HÖHE")}
    assert headwater.get_rows("ask", "findings") == []


def test_unrecognized_file_is_read_again_only_after_it_changes(headwater, monkeypatch):
    Path("real.sql").write_text(VIEW)
    Path("notes.txt").write_text("Ask the DBA.")
    headwater("run", ".")
    with monkeypatch.context() as patch:
        patch.setattr("pipelines.extract.directories.detect_file_type", lambda *_: pytest.fail("It is read."))
        headwater("run", ".")
    assert "notes.txt (not recognised)" in headwater("status").err
    Path("notes.txt").write_text("create view w as select b from u;")
    headwater("run", ".")
    assert headwater.get_field_links() == {("T.A", "V.A"), ("U.B", "W.B")}
