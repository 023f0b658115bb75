"""An export that fills every table of a repository."""

from testing.powercenter_export import (
    SOURCE,
    TARGET,
    build_element,
    build_export,
    build_extension,
    build_folder,
    build_inline_instance,
    build_instance,
    build_mapping,
    build_override,
    build_port,
    build_reader,
    build_session,
    build_source,
    build_target,
    build_task_instance,
    build_task_link,
    build_transformation,
    build_workflow,
    build_writer,
)


def build_shortcut(name, kind, to, **more):
    return build_element(
        "SHORTCUT", name=name, objecttype=kind, refobjectname=to, foldername="SHARED", **more
    )


SHARED_FOLDER = build_folder(
    "SHARED",
    build_source("S", "*A B C"),
    build_transformation(
        "EXP", "Expression", "<A <B", ">SUM=:UDF.TOTAL(A, /* long enough to be cut in two */ B, 0)"
    ),
    build_element(
        "EXPRMACRO",
        *(build_element("MACROARGUMENT", name=name, argorder=str(at)) for at, name in enumerate("PQR", 1)),
        name="TOTAL",
        expression="P + /* also long enough to be cut in two */ Q",
    ),
    build_mapping(
        "mplt",
        [
            build_inline_instance("IN", "Input Transformation", ">P"),
            build_inline_instance(
                "LKP",
                "Lookup Procedure",
                "<P ?K ?V",
                set={"Lookup table name": "L", "Lookup condition": "K = P"},
            ),
            build_inline_instance("OUT", "Output Transformation", "<V"),
        ],
        ["IN LKP P", "LKP OUT V"],
        build_transformation(
            "mplt",
            "Mapplet",
            build_port("<KEY", mappletgroup="IN", ref_field="P"),
            build_port(">FOUND", mappletgroup="OUT", ref_field="V"),
        ),
        tag="MAPPLET",
    ),
)
MAPPING = build_mapping(
    "m",
    [
        build_instance("S", SOURCE, "sc_S", dbdname="DB"),
        build_inline_instance("SQ", "Source Qualifier", "A B C", reads="S"),
        build_instance("EXP", "Expression", "sc_EXP", reusable="YES"),
        build_instance("MP", "Mapplet", "sc_mplt"),
        build_inline_instance(
            "RT",
            "Router",
            build_element("GROUP", name="BIG", type="OUTPUT", expression="C > 100"),
            build_element("GROUP", name="DEFAULT1", type="OUTPUT/DEFAULT"),
            "<SUM <FOUND <C",
            build_port(">SUM1", group="BIG", ref_field="SUM"),
            build_port(">FOUND2", group="DEFAULT1", ref_field="FOUND"),
        ),
        build_inline_instance(
            "UN",
            "Custom Transformation",
            build_element("FIELDDEPENDENCY", inputfield="I1", outputfield="O"),
            build_element("FIELDDEPENDENCY", inputfield="I2", outputfield="O"),
            "<I1 <I2 >O",
            templatename="Union Transformation",
        ),
        build_instance("T", TARGET),
        build_instance("OUT", TARGET),
    ],
    [
        *("S SQ A B C", "SQ EXP A B", "SQ MP A>KEY", "SQ RT C", "EXP RT SUM", "MP RT FOUND"),
        *("RT UN SUM1>I1 FOUND2>I2", "UN T O>X", "SQ OUT B>Y"),
    ],
)
QUERY = "SELECT id AS a, amount AS b, quantity AS c FROM sales.orders WHERE status = 'OPEN'"
SESSION = build_session(
    "s",
    "m",
    build_override("SQ", "Source Qualifier", {"Sql Query": QUERY}),
    build_override("MP.LKP", "Lookup Procedure", {"Lookup table name": "$$TABLE"}),
    build_element(
        "SESSIONCOMPONENT",
        build_element("VALUEPAIR", name="$$TABLE", value="$$WF_TABLE"),
        type="Pre-session variable assignment",
    ),
    build_reader("SQ", "SALES"),
    build_writer("T", "STAGE", {"Truncate target table option": "YES"}),
    build_extension(
        "OUT", TARGET, "File Writer", set={"Output file directory": "/out", "Output filename": "o.csv"}
    ),
    set={"Treat source rows as": "Insert"},
)
COMMAND = build_element("VALUEPAIR", name="go", value="pmcmd startworkflow -u me -p tiger_42 -f F wf_next")
EXPORT = build_export(
    SHARED_FOLDER,
    build_folder(
        "F",
        build_shortcut("sc_S", "SOURCE", "S", dbdname="DB", referenceddbd="DB"),
        build_shortcut("sc_EXP", "TRANSFORMATION", "EXP"),
        build_shortcut("sc_mplt", "MAPPLET", "mplt"),
        build_target("T", "*X:number(p,s):10:2"),
        build_target("OUT", "Y", "Flat File"),
        MAPPING,
        SESSION,
        build_workflow(
            "wl",
            build_task_instance("load", "Session", "s", build_writer("T", "DW")),
            build_task_link("Start", "load"),
            build_element("WORKFLOWVARIABLE", name="$$WF_TABLE", defaultvalue="RATES", userdefined="YES"),
            tag="WORKLET",
        ),
        build_workflow(
            "wf",
            build_element("TASK", COMMAND, name="next", type="Command"),
            build_task_instance("all", "Worklet", "wl"),
            build_task_instance("next", "Command"),
            build_task_link("Start", "all"),
            build_task_link("all", "next", "$all.Status = SUCCEEDED AND $all.ErrorCode = 0"),
        ),
        build_workflow("wf_next"),
    ),
)
