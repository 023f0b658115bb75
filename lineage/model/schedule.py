"""The order in which jobs run, and their logs."""

from lineage.model.declaration import NodeType, PropertyType, RelationshipType

NODES = (
    NodeType(
        "Job",
        properties=(
            PropertyType(
                "wave", "A load's earliest wave: 1 if it waits for no other", "integer", versioned=False
            ),
            PropertyType("idle", "Why nothing runs a load, if nothing does", versioned=False),
            PropertyType(
                "stale", "Why a load's last successful run is out of date, if it is", versioned=False
            ),
        ),
    ),
    NodeType(
        "Loop",
        "A dependency cycle: loads that each read what another of them writes",
        (PropertyType("settled", "A workflow runs them in a valid order", "flag"),),
        versioned=False,
    ),
    NodeType(
        "Step",
        "One step of a workflow, package, load plan, chain or driver routine",
        (
            PropertyType("kind", "session, command, decision and so on"),
            PropertyType("enabled", "False if it is disabled", "flag"),
            PropertyType("line", "The line of a call in code", "integer", versioned=False),
        ),
    ),
    NodeType(
        "Run",
        "One execution of a job, from its tool's log",
        (
            PropertyType("started", "When it began, by the source's clock"),
            PropertyType("ended", "When it ended"),
            PropertyType("seconds", "Elapsed time", "number"),
            PropertyType("cpu_seconds", "CPU time, where recorded", "number"),
            PropertyType("rows", "Rows written", "integer"),
            PropertyType("status", "succeeded, failed or running"),
            PropertyType("code", "The return code"),
            PropertyType("message", "The error, if any"),
            PropertyType("batch", "The run of the workflow, load plan or chain that it was part of"),
        ),
        versioned=False,
    ),
)

RELATIONSHIPS = (
    RelationshipType("Step", "BELONGS_TO", "Job", "Containment"),
    RelationshipType("Step", "RUNS", "Job", "The job that the step starts"),
    RelationshipType(
        "Step",
        "PRECEDES",
        "Step",
        "The first ends before the second begins",
        (
            PropertyType("outcome", "When it is followed: success, failure or always"),
            PropertyType("condition", "The link's condition as written"),
        ),
    ),
    RelationshipType("Run", "BELONGS_TO", "Job", "The job that ran", versioned=False),
    RelationshipType(
        "Table",
        "FIRES",
        "Job",
        "A write to the table fires the trigger",
        (PropertyType("events", "Which of insert, update and delete do"),),
    ),
    RelationshipType("Job", "WAITS_FOR", "Job", "In the plan, the second load ends first", versioned=False),
    RelationshipType(
        "Job",
        "LOADS",
        "Table",
        "The job's runs tell when the table was loaded",
        versioned=False,
    ),
    RelationshipType(
        "Job",
        "BELONGS_TO",
        "Loop",
        "The load is part of the loop",
        versioned=False,
    ),
    RelationshipType(
        "Job",
        "NEEDS",
        "Job",
        "In a loop, the first load reads what the second writes",
        (
            PropertyType("tables", "The tables that it needs, one per line"),
            PropertyType("cut", "It is part of the loop's minimum cut", "flag", versioned=False),
        ),
        versioned=False,
    ),
)
