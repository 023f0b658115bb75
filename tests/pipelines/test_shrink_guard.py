import shutil

import pytest

from extractors.oracle import TOOL
from extractors.source import Source
from pipelines.extract.stage import EXAMPLE_DIRECTORY
from tests.support.scripts import write_scripts


def build_views(prefix, count):
    return "".join(f"create view {prefix}_{n} as select x from t;\n" for n in range(count))


def build_package(count):
    inserts = "".join(f"insert into p{n} (x) select x from t;\n" for n in range(count))
    return f"create package body p as procedure go is begin\n{inserts}end; end;\n/\n"


def assert_run_refused(headwater, directory, message):
    expected_links = headwater.get_field_links()
    assert message in headwater("run", directory, status=3).err
    assert headwater.get_field_links() == expected_links


@pytest.mark.parametrize("views_per_file", [1, 40])
def test_losing_four_of_five_files_is_refused(headwater, tmp_path, views_per_file):
    directory = write_scripts(
        tmp_path / "sql", **{f"f{n}": build_views(f"v{n}", views_per_file) for n in range(5)}
    )
    headwater("run", directory)
    for n in range(1, 5):
        (directory / f"f{n}.sql").unlink()
    assert_run_refused(headwater, directory, f"{views_per_file} of their {5 * views_per_file} loads")
    headwater("run", directory, "--accept-shrink")
    assert headwater.get_field_links() == {("T.X", f"V0_{n}.X") for n in range(views_per_file)}


def test_losing_the_one_file_with_most_lineage_is_refused(headwater, tmp_path):
    tables = {f"p{n}": f"create table p{n} (x number);" for n in range(20)}
    directory = write_scripts(tmp_path / "sql", package=build_package(20), view=build_views("v", 2), **tables)
    headwater("run", directory)
    (directory / "package.sql").unlink()
    assert_run_refused(headwater, directory, "2 of their 22 loads")


@pytest.mark.parametrize("tool_directory", ["odi", "powercenter", "sql", "sheets"])
def test_losing_a_tools_directory_is_refused(headwater, tmp_path, tool_directory):
    directory = shutil.copytree(EXAMPLE_DIRECTORY, tmp_path / "all")
    headwater("run", directory)
    shutil.rmtree(directory / tool_directory)
    assert_run_refused(headwater, directory, "--accept-shrink")


@pytest.mark.parametrize(
    "content",
    [
        " \n\n",
        "ORA-01017: invalid username/password; logon denied\n",
        "ERROR:\r\nORA-12154: TNS:could not resolve the connect identifier specified\r\n",
        "SP2-0640: Not connected\n",
        "-- exported nightly\nTNS-12541: TNS:no listener\n",
        "SQL> select text from dba_views;\n\nno rows selected\n",
        "sh: sqlplus: command not found\n",
        "create view a_0 as select x from t;\ncreate view a_1 as sel\nERROR:\nORA-03113: end-of-file\n",
    ],
)
def test_a_failed_export_keeps_its_last_good_state(headwater, tmp_path, content):
    directory = write_scripts(tmp_path / "sql", a=build_views("a", 3), b=build_views("b", 30))
    headwater("run", directory)
    write_scripts(directory, a=content)
    for _ in range(2):
        assert_run_refused(headwater, directory, "a.sql")
    write_scripts(directory, a=build_views("a", 4))
    headwater("run", directory)
    assert len(headwater.get_field_links()) == 34


@pytest.mark.parametrize(
    ("content", "view_count"),
    [
        ("-- retired\n/* create view a_0 as select x from t; */", 0),
        ("/* avoids\nORA-01555: snapshot too old */\n" + build_views("a", 1), 1),
        (build_views("a", 3) + "ERROR:\nORA-31608: specified object of type GRANT not found\n", 3),
    ],
)
def test_an_ordinary_edit_is_accepted(headwater, tmp_path, content, view_count):
    directory = write_scripts(tmp_path / "sql", a=build_views("a", 3), b=build_views("b", 30))
    headwater("run", directory)
    headwater("run", write_scripts(directory, a=content))
    assert len(headwater.get_field_links()) == 30 + view_count


def test_an_emptied_spool_file_keeps_its_last_good_state(headwater, tmp_path):
    directory = write_scripts(tmp_path / "spool", other=build_views("b", 30))
    for selection in TOOL.list_table_queries(Source()):
        (directory / f"{selection.table}.csv").write_text(",".join((*selection.columns, *selection.optional)))
    (directory / "DBA_VIEWS.csv").write_text("OWNER,VIEW_NAME,TEXT_LENGTH,TEXT\nDW,V,15,select x from t\n")
    headwater("run", directory)
    (directory / "DBA_VIEWS.csv").write_text("")
    assert_run_refused(headwater, directory, "DBA_VIEWS has 0 of its 1 rows")


def test_merging_deduplicating_and_deleting_files_without_lineage_is_accepted(headwater, tmp_path):
    scripts = {f"f{n}": build_views(f"v{n}", 2) for n in range(10)}
    for name in ("a", "b", "c"):
        write_scripts(tmp_path / "sql" / name, **scripts, grants="grant select on t to public;")
    headwater("run", "sql")
    expected_links = headwater.get_field_links()
    shutil.rmtree("sql")
    headwater("run", write_scripts(tmp_path / "sql", merged="".join(scripts.values())))
    assert headwater.get_field_links() == expected_links


def test_one_named_file_is_measured_with_its_source(headwater, tmp_path):
    directory = write_scripts(tmp_path / "sql", a=build_views("a", 10), b=build_views("b", 30))
    headwater("run", directory)
    headwater("run", write_scripts(directory, a=build_views("a", 1)) / "a.sql")
    assert len(headwater.get_field_links()) == 31
