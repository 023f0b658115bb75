import csv
from datetime import datetime, timedelta

import pytest

from extractors.extractor import ExtractionWarning
from extractors.informatica import tables as raw
from extractors.source import Source
from testing.opb import COLUMNS, build_opb_tables
from tests.extractors.informatica.exports import parse_controls, parse_links, read_export
from tests.extractors.informatica.repository import EXPORT
from tests.support.lineage import read_extracts, resolve_graph

LINKS = parse_links("ORDERS.ID>T.X ORDERS.AMOUNT>T.X RATES.V>T.X ORDERS.AMOUNT>OUT.Y")


@pytest.fixture
def tables():
    return build_opb_tables(read_export(EXPORT))


def create_live_source(oracle, tables, columns=COLUMNS, **settings):
    return oracle.create_tables(tables, columns=columns, kind="informatica", **settings)


def write_spool_files(directory, tables):
    for name, columns in COLUMNS.items():
        with (directory / f"{name}.csv").open("w", newline="") as file:
            rows = csv.DictWriter(file, columns, extrasaction="ignore", quoting=csv.QUOTE_NONNUMERIC)
            rows.writeheader()
            rows.writerows(tables.get(name, []))
    return Source(path=str(directory))


def dump_graph(graph):
    """All of a graph, but for where it was read from."""
    frames = {
        name: frame.drop(columns=["location", "source"], errors="ignore")
        for name, frame in graph.snapshot.items()
    }
    return {name: sorted(map(str, frame.itertuples(index=False))) for name, frame in frames.items()}


def list_warning_causes(source):
    return [gap.cause for item in read_extracts(source) for gap in item.unpack_rows(ExtractionWarning)]


def test_export_live_and_spooled_inputs_give_the_same_graph(oracle, tables, tmp_path):
    exported = resolve_graph(read_export(EXPORT))
    assert exported.get_field_links() == LINKS
    assert parse_controls("ORDERS.QUANTITY:filter:T ORDERS.ID:lookup:T.X") <= exported.get_controls()
    assert dump_graph(resolve_graph(create_live_source(oracle, tables))) == dump_graph(exported)
    assert dump_graph(resolve_graph(write_spool_files(tmp_path, tables))) == dump_graph(exported)


def test_large_tables_stay_packed_and_give_the_same_graph(tables, tmp_path, monkeypatch):
    monkeypatch.setattr("extractors.informatica.readers.repository.opb._MAX_UNPACKED_ROWS", 0)
    monkeypatch.setattr("extractors.packing._BATCH_SIZE", 2)
    assert dump_graph(resolve_graph(write_spool_files(tmp_path, tables))) == dump_graph(
        resolve_graph(read_export(EXPORT))
    )


def test_no_password_is_selected_or_kept(fake_oracle, tables):
    for row in tables["OPB_TASK_VAL_LIST"]:
        row["PM_VALUE"] = row["PM_VALUE"].replace("***", "tiger_42")
    (read,) = read_extracts(create_live_source(fake_oracle, tables))
    assert [row.text for row in read.unpack_rows(raw.CommandRow)] == [
        "pmcmd startworkflow -u me -p *** -f F wf_next"
    ]
    assert not [sql for sql in fake_oracle.statements if "PASSWORD" in sql or "*" in sql.split()]


def test_the_repository_may_be_in_another_schema(oracle, tables):
    qualified_tables = [{f"PC.{name}": value for name, value in item.items()} for item in (tables, COLUMNS)]
    assert resolve_graph(create_live_source(oracle, *qualified_tables, owner="pc")).get_field_links() == LINKS


def test_an_excluded_folder_still_resolves_shortcuts(oracle, tables):
    assert resolve_graph(create_live_source(oracle, tables, exclude=("SHARED",))).get_field_links() == LINKS
    assert (
        resolve_graph(oracle.build_source(kind="informatica", include=("SHARED",))).get_field_links() == set()
    )


def test_a_missing_optional_column_gives_a_finding_and_keeps_the_links(oracle, tables):
    for row in tables["OPB_WFLOW_DEP"]:
        del row["CONDITION_ID"]
    graph = resolve_graph(create_live_source(oracle, tables, {**COLUMNS, "OPB_WFLOW_DEP": ()}))
    assert graph.get_field_links() == LINKS
    assert [
        text for _, text in graph.get_findings() if "CONDITION_ID" in text and "links' conditions" in text
    ]


def test_default_attribute_ids_are_used_without_opb_attr(tmp_path, tables):
    default_attribute_ids = {"Sql Query": 1, "Lookup table name": 2, "Lookup condition": 5}
    numbers = {
        row["ATTR_ID"]: default_attribute_ids.get(row["ATTR_NAME"], 0) for row in tables.pop("OPB_ATTR")
    }
    for row in tables["OPB_WIDGET_ATTR"] + tables["OPB_SWIDGET_ATTR"]:
        row["ATTR_ID"] = numbers[row["ATTR_ID"]]
    assert resolve_graph(write_spool_files(tmp_path, tables)).get_field_links() == LINKS


def set_row_treatment(tables, code):
    """Gives the session this number for `Treat source rows as`."""
    row = tables["OPB_TASK_ATTR"][0]
    row["ATTR_VALUE"] = code
    return {"OBJECT_TYPE_ID": 68, "ATTR_ID": row["ATTR_ID"]}


def test_repository_display_names_override_default_enum_values(tmp_path, tables):
    tables["OPB_MMD_TATTR_VAL"] = [
        {**set_row_treatment(tables, "1"), "ATTR_INDEX": 1, "DISPLAY_NAME": "Update"}
    ]
    (read,) = read_extracts(write_spool_files(tmp_path, tables))
    assert ("Treat source rows as", "Update") in [
        (row.name, row.value) for row in read.unpack_rows(raw.AttributeRow)
    ]


def test_an_unknown_enum_code_gives_a_warning(tmp_path, tables):
    set_row_treatment(tables, "7")
    assert list_warning_causes(write_spool_files(tmp_path, tables)) == [
        "Unknown code 7 for a value of 'Treat source rows as'"
    ]


def test_a_session_names_an_instance_in_a_mapplet_by_ids(tmp_path, tables):
    (inner,) = (row for row in tables["OPB_WIDGET_INST"] if row["INSTANCE_NAME"] == "LKP")
    (row,) = (row for row in tables["OPB_SWIDGET_INST"] if row["INSTANCE_NAME"] == "MP.LKP")
    row |= {"INSTANCE_NAME": "OLD", "MAPPLET_INST_NAME": "MP", "MAPPLET_MAP_ID": inner["MAPPING_ID"]}
    row["INSTANCE_ID"] = 3 << 16 | inner["INSTANCE_ID"]
    assert resolve_graph(write_spool_files(tmp_path, tables)).get_field_links() == LINKS


def test_a_global_shortcut_gives_a_warning(tmp_path, tables):
    (instance_row,) = (row for row in tables["OPB_WIDGET_INST"] if row["INSTANCE_NAME"] == "EXP")
    instance_row["WIDGET_ID"] = -5
    (folder_id,) = (row["SUBJ_ID"] for row in tables["OPB_SUBJECT"] if row["SUBJ_NAME"] == "F")
    names = {"SHORTCUT_NAME": "sc_EXP", "REPOSITORY_NAME": "GLOBAL"}
    tables["OPB_SHORTCUT"] = [{**names, "SUBJECT_ID": folder_id, "OBJECT_ID": -5, "OBJECT_SUBTYPE": 5}]
    assert list_warning_causes(write_spool_files(tmp_path, tables)) == [
        "The mapping m uses sc_EXP, which is in the repository GLOBAL, so its links are unknown"
    ]


def test_recent_runs_are_read_with_their_paths_rows_and_first_errors(oracle, tables):
    now = datetime.now().replace(microsecond=0)
    (folder_id,) = (row["SUBJ_ID"] for row in tables["OPB_SUBJECT"] if row["SUBJ_NAME"] == "F")
    for number, start in ((1, now - timedelta(days=90)), (2, now)):
        key = {"WORKFLOW_ID": 9, "WORKFLOW_RUN_ID": number}
        run = {**key, "START_TIME": start, "END_TIME": start, "RUN_STATUS_CODE": 3}
        inner = {"INSTANCE_ID": 2, "WORKLET_RUN_ID": 7}
        error = {"FIRST_ERROR_CODE": 8425, "FIRST_ERROR_MSG": "ORA-00001", "TARG_SUCCESS_ROWS": 12}
        tables.setdefault("OPB_WFLOW_RUN", []).append({**run, "WORKFLOW_NAME": "wf", "SUBJECT_ID": folder_id})
        tables.setdefault("OPB_SESS_TASK_LOG", []).append({**key, **inner, **error})
        tables.setdefault("OPB_TASK_INST_RUN", []).extend([
            {**run, "INSTANCE_ID": 1, "INSTANCE_NAME": "all", "TASK_TYPE": 70, "CHILD_RUN_ID": 7},
            {**run, **inner, "INSTANCE_NAME": "load", "TASK_TYPE": 68},
        ])  # fmt: skip
    (read,) = read_extracts(create_live_source(oracle, tables))
    assert [
        (r.workflow_run, r.path, r.started, r.rows, r.message) for r in read.unpack_rows(raw.TaskRunRow)
    ] == [
        ("2", "", now.isoformat(), "", ""),
        ("2", "all", now.isoformat(), "", ""),
        ("2", "all.load", now.isoformat(), "12", "ORA-00001"),
    ]


@pytest.mark.parametrize("parent_column", ["SESSION_ID", "WORKFLOW_ID"])
def test_instance_overrides_may_have_either_parent_version(tmp_path, tables, parent_column):
    expected = resolve_graph(read_export(EXPORT)).get_table_links(ids=True)
    versions = {row["TASK_ID"]: row["VERSION_NUMBER"] for row in tables["OPB_TASK"] if row["IS_VISIBLE"]}
    (row,) = (r for r in tables["OPB_SESS_CNX_REFS"] if r["SESSION_INST_ID"] and r["VERSION_NUMBER"] > 1)
    row["VERSION_NUMBER"] = versions[row[parent_column]]
    assert versions[row["SESSION_ID"]] != versions[row["WORKFLOW_ID"]]
    assert resolve_graph(write_spool_files(tmp_path, tables)).get_table_links(ids=True) == expected
