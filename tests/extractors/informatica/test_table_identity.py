"""Which sources, targets and lookups are one table or file."""

import pytest

from lineage.duplicate_candidates import list_duplicate_candidates
from testing.powercenter_export import (
    SOURCE,
    TARGET,
    build_extension,
    build_inline_instance,
    build_instance,
    build_mapping,
    build_override,
    build_reader,
    build_session,
    build_source,
    build_target,
    build_writer,
)
from tests.extractors.informatica.exports import (
    build_folder_extract,
    build_graph,
    build_simple_mapping,
    parse_links,
)
from tests.support.lineage import resolve_graph


def build_copy_mapping(source, target, ports="A B", query=""):
    instances = [
        build_instance("IN", SOURCE, source, dbdname="DB"),
        build_inline_instance("SQ", "Source Qualifier", ports, reads="IN", set={"Sql Query": query}),
        build_instance("OUT", TARGET, target),
    ]
    return build_mapping(f"m_{source}_{target}", instances, [f"IN SQ {ports}", f"SQ OUT {ports}"])


def build_load(source_id, target_id, ports="A B", query="", writer=None):
    """A mapping and its session. Each id is `CONNECTION.TABLE`."""
    (reader_connection, source), (writer_connection, target) = source_id.split("."), target_id.split(".")
    extensions = build_reader("SQ", reader_connection), build_writer("OUT", writer_connection, writer)
    session = build_session(f"s_{source}_{target}", f"m_{source}_{target}", *extensions)
    return f"{build_copy_mapping(source, target, ports, query)}\n{session}"


def build_definitions(names, fields="A B"):
    return [build(name, fields) for name in names.split() for build in (build_source, build_target)]


def list_table_ids(graph, name):
    return sorted(
        table_id for table_id, table_name in graph.get_rows("Table", "id", "name") if table_name == name
    )


def list_candidates(graph):
    return {pair[:2] for pair in list_duplicate_candidates(graph.snapshot) if pair.status == "kept apart"}


def resolve_loads(*loads):
    return resolve_graph(build_folder_extract(*build_definitions("SRC STG DIM OUT COPY1 COPY2"), *loads))


STAGING_LOADS = build_load("ERP.SRC", "W.STG"), build_load("R.STG", "W.DIM")


@pytest.mark.parametrize(
    "loads", [[build_load("R.DIM", "W.DIM")], [build_load("R.DIM", "W.OUT"), build_load("R.OUT", "W.DIM")]]
)
def test_a_load_may_read_its_target_through_a_connection_to_the_same_database(loads):
    graph = resolve_loads(*STAGING_LOADS, *loads)
    assert list_table_ids(graph, "DIM") == ["R.DIM"]
    assert ("R.DIM", True) in graph.get_rows("Table", "id", "inferred")


def test_a_load_that_truncates_its_target_reads_another_table():
    truncate = {"Truncate target table option": "YES"}
    graph = resolve_loads(*STAGING_LOADS, build_load("R.COPY1", "W.COPY1", writer=truncate))
    assert list_table_ids(graph, "COPY1") == ["R.COPY1", "W.COPY1"]


def test_connections_that_mostly_copy_tables_are_different_databases():
    copies = [build_load(f"R.{name}", f"W.{name}") for name in ("COPY1", "COPY2")]
    graph = resolve_loads(*STAGING_LOADS, *copies)
    assert (list_table_ids(graph, "COPY1"), list_candidates(graph)) == (["R.COPY1", "W.COPY1"], set())


def test_a_possible_self_load_without_other_evidence_is_a_candidate():
    graph = resolve_loads(build_load("ERP.SRC", "W.DIM"), build_load("R.DIM", "W.DIM"))
    assert list_candidates(graph) == {("W.DIM", "R.DIM")}


@pytest.mark.parametrize(
    ("target_fields", "written", "source_fields", "read", "table_count"),
    [
        ("A B C D BATCH", "A B", "A B C D NOTE", "A B", 1),
        ("A B C D BATCH", "A B BATCH", "A B C D NOTE", "A B", 1),
        ("A B C D BATCH", "A B", "A B C D NOTE", "A B NOTE", 1),
        ("A B C D BATCH", "A B BATCH", "A B C D NOTE", "A B NOTE", 2),
        ("A B C D", "A B", "A B E F", "A B", 1),
        ("A B C D", "A B C", "A B E F", "A B", 2),
        ("A B C D G", "A B", "A B E F", "A B", 2),
    ],
)
def test_definitions_that_differ_by_few_unlinked_fields_are_one_table(
    target_fields, written, source_fields, read, table_count
):
    graph = resolve_graph(
        build_folder_extract(
            build_source("SRC", written),
            build_target("STG", target_fields),
            build_source("STG", source_fields),
            build_target("DIM", read),
            build_load("ERP.SRC", "DW.STG", written),
            build_load("$DBConnection_DW.STG", "DW.DIM", read),
        )
    )
    assert len(list_table_ids(graph, "STG")) == table_count


@pytest.mark.parametrize(
    ("writer", "reader", "table_count"),
    [
        ("EDW_RW", "EDW_RO", 1),
        ("EDW_WRITER", "EDW_READER", 1),
        ("EDW_CONN", "$DBConnection_EDW", 1),
        ("EDW_RW", "CRM_RO", 2),
        ("ORA_TGT", "ORA_SRC", 2),
        ("RW", "RO", 2),
    ],
)
def test_connections_named_after_one_database_are_evidence_of_one_table(writer, reader, table_count):
    first_load = build_load("ERP.SRC", f"{writer}.STG")
    self_load = resolve_loads(first_load, build_load(f"{reader}.STG", f"{writer}.STG"))
    assert len(list_table_ids(self_load, "STG")) == table_count
    definitions = build_target("STG", "A B LOADED"), build_source("STG", "A B BATCH NOTE")
    extract = build_folder_extract(
        *build_definitions("SRC DIM"), *definitions, first_load, build_load(f"{reader}.STG", "MART.DIM")
    )
    assert len(list_table_ids(resolve_graph(extract), "STG")) == table_count


def test_a_plain_copy_outweighs_the_names_of_its_connections():
    graph = resolve_loads(build_load("EDW_RO.DIM", "EDW_RW.DIM"))
    assert list_table_ids(graph, "DIM") == ["EDW_RO.DIM", "EDW_RW.DIM"]


@pytest.mark.parametrize("query", ["SELECT 1, 2 FROM DUAL", "SELECT A, B FROM $$OWNER.DIM WHERE A > $$SRC"])
@pytest.mark.parametrize(
    "load", [build_load("$ERP.SRC", "DW.STG"), build_load("$ERP.DIM", "DW.STG", query="SELECT A, B FROM SRC")]
)
def test_a_source_that_the_query_does_not_read_is_not_in_its_connection(load, query):
    graph = resolve_loads(load, build_load("DW.SRC", "DW.OUT", query=query))
    assert list_table_ids(graph, "SRC") == ["$ERP.SRC"]


def build_session_without_mapping(source, *targets):
    overrides = [build_override(source, SOURCE, {}), *(build_override(name, TARGET, {}) for name in targets)]
    reader = build_extension(source, SOURCE, "Relational Reader", "DW")
    writers = [build_writer(name, "DW") for name in targets]
    return build_session(f"s_{source}", f"m_{source}", *overrides, reader, *writers)


@pytest.mark.parametrize(
    "name",
    [
        "ITEM1",
        "ITEM11",
        "ITEM_INSERT",
        "ITEM_Updates",
        "ITEMUPD",
        "ITEM_NEW_INSERTS",
        "ITEM_DEL1",
        "INS_ITEM",
        "Shortcut_to_ITEM",
        "sc_ITEM_UpdateUpdate",
    ],
)
def test_an_instance_name_without_a_mapping_is_a_candidate_for_its_base_name(name):
    extract = build_folder_extract(
        build_session_without_mapping("FEED", name, "ITEM_REPORT", "ITEM2004"),
        build_session_without_mapping("ITEM", "OUT"),
    )
    pair = f"DW.{name.upper()}", "DW.ITEM"
    assert list_candidates(resolve_graph(extract)) == {pair}
    joined = resolve_graph(extract, same_tables=dict([pair]))
    assert list_candidates(joined) == set()
    assert parse_links("FEED>ITEM ITEM>OUT") <= joined.get_table_links()


def test_instance_names_of_one_unread_table_are_candidates_for_each_other():
    graph = resolve_graph(build_folder_extract(build_session_without_mapping("FEED", "ITEM_INS", "ITEM_UPD")))
    assert list_candidates(graph) == {("DW.ITEM_UPD", "DW.ITEM_INS")}


def test_a_defined_table_is_no_candidate_for_its_base_name():
    graph = resolve_graph(
        build_folder_extract(*build_definitions("ITEM ITEM1"), build_load("DW.ITEM", "DW.ITEM1"))
    )
    assert graph.get_findings() == []


@pytest.mark.parametrize(
    ("written", "read", "file_count"),
    [
        (r"\\host\Share\Out", r"\\HOST\share\out", 1),
        (r"D:\Data\Out", "d:/data/out", 1),
        (r"$PMRootDir\Out", r"$PMROOTDIR\out", 1),
        ("/data/Out", "/data/out", 2),
    ],
)
def test_windows_paths_ignore_letter_case(written, read, file_count):
    writer = {"Output file directory": written, "Output filename": "Items.csv"}
    reader = {"Source file directory": read, "Source filename": "items.CSV"}
    graph = resolve_graph(
        build_folder_extract(
            *build_definitions("SRC DIM ITEMS"),
            build_copy_mapping("SRC", "ITEMS"),
            build_copy_mapping("ITEMS", "DIM"),
            build_session("s1", "m_SRC_ITEMS", build_extension("OUT", TARGET, "File Writer", set=writer)),
            build_session("s2", "m_ITEMS_DIM", build_extension("IN", SOURCE, "File Reader", set=reader)),
        )
    )
    assert graph.get_rows("Table", "kind").count(("file",)) == file_count


@pytest.mark.parametrize(("name", "expected_ids"), [("LK", {"F.M1.LK", "F.M2.LK"}), ("CODES", {"F.CODES"})])
def test_a_file_lookup_without_a_path_belongs_to_its_mapping_or_its_definition(name, expected_ids):
    settings = {"Source Type": "Flat File", "Lookup condition": "K = P"}
    lookup = build_inline_instance(name, "Lookup Procedure", "<P ?K ?V", set=settings)
    mappings = [
        build_simple_mapping([lookup], [f"SQ {name} A>P", f"{name} T V>X"], name=mapping_name)
        for mapping_name in ("m1", "m2")
    ]
    graph = build_graph(build_source("CODES", "K V", "Flat File"), *mappings)
    assert {source for source, _ in graph.get_table_links(ids=True)} == {"DB.S", *expected_ids}
    assert graph.get_field_links() == {(f"{name}.V", "T.X")}
