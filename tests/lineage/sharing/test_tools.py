"""Control tables and work tables in PowerCenter and ODI."""

from testing import powercenter_export as pc
from tests.extractors.informatica.exports import build_folder_extract
from tests.extractors.odi.support import build_graph, build_sample_project
from tests.lineage.sharing.paths import StoredGraph
from tests.support.lineage import resolve_graph

DEFINITIONS = [
    *(pc.build_source(name, "K") for name in "ABW"),
    *(pc.build_target(name, "K TS") for name in "XYW"),
]


def find_downstream_names(graph, name):
    (table,) = (table for table in graph.snapshot["Table"]["id"] if table.rpartition(".")[2] == name)
    return {other.rpartition(".")[2] for other in graph.find_downstream_ids(table)}


def build_mapping(source, target, instances=(), links=(), **properties):
    return pc.build_mapping(
        f"m_{source}_{target}",
        [
            pc.build_instance(source, pc.SOURCE, dbdname="DB"),
            pc.build_inline_instance("SQ", "Source Qualifier", "K", reads=source),
            pc.build_instance(target, pc.TARGET, set=properties),
            *instances,
        ],
        [f"{source} SQ K", f"SQ {target} K", *links],
    )


def resolve_folder(*objects):
    extract = build_folder_extract(*DEFINITIONS, *objects)
    return StoredGraph(resolve_graph(extract, aliases={"DB": "DW", "F": "DW"}).snapshot)


def test_a_lookup_condition_and_post_sql_select_one_loads_watermark():
    def build_load(source, target):
        lookup = {"Lookup table name": "MARKS", "Lookup condition": "NAME = IN_NAME"}
        instances = [
            pc.build_inline_instance("EX", "Expression", "K", f">LOAD='{source}'"),
            pc.build_inline_instance("LK", "Lookup Procedure", "<IN_NAME", "?NAME ?LAST_TS", set=lookup),
        ]
        update = f"update marks set last_ts = (select max(s.k) from {source} s) where name = '{source}'"
        links = ["SQ EX K", "EX LK LOAD>IN_NAME", f"LK {target} LAST_TS>TS"]
        return build_mapping(source, target, instances, links, **{"Post SQL": update})

    graph = resolve_folder(build_load("A", "X"), build_load("B", "Y"))
    assert [find_downstream_names(graph, name) for name in "AB"] == [{"MARKS", "X"}, {"MARKS", "Y"}]


def test_a_workflow_orders_the_sessions_that_refill_and_read_a_table():
    objects = []
    for source, target in ("AX", "BY"):
        names = [f"{source}_W", f"W_{target}"]
        objects += [
            build_mapping(source, "W", **{"Pre SQL": "truncate table w"}),
            build_mapping("W", target),
            pc.build_workflow(
                f"wf_{source}",
                *(pc.build_session(f"s_{name}", f"m_{name}") for name in names),
                *(pc.build_task_instance(f"s_{name}") for name in names),
                pc.build_task_link("Start", f"s_{names[0]}"),
                pc.build_task_link(f"s_{names[0]}", f"s_{names[1]}"),
            ),
        ]
    graph = resolve_folder(*objects)
    assert [find_downstream_names(graph, name) for name in "AB"] == [{"W", "X"}, {"W", "Y"}]


def test_odi_procedures_share_a_work_table_and_a_watermark():
    studio, models = build_sample_project()
    procedures = [
        studio.build_procedure(
            f"Load {source}",
            [
                {"schema": "DW", "target": command}
                for command in (
                    "truncate table w",
                    f"insert into w (id) select s.id from src.{source} s",
                    f"insert into {target} (id) select w.id from w"
                    f" where w.id > (select m.last_id from marks m where m.name = '{source}')",
                    f"update marks set last_id = (select max(w.id) from w) where name = '{source}'",
                )
            ],
        )
        for source, target in ("AT", "BU")
    ]
    graph = StoredGraph(build_graph(*procedures, *models).snapshot)
    assert [find_downstream_names(graph, name) for name in "AB"] == [{"W", "MARKS", "T"}, {"W", "MARKS", "U"}]
