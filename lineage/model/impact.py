"""What the impact questions need to give a severity."""

from lineage.model.declaration import NodeType, PropertyType, RelationshipType

NODES = (
    NodeType(
        "Interface",
        properties=(
            PropertyType("reloads", "Its target is emptied before it runs", "flag", versioned=False),
            PropertyType(
                "reload_guards",
                "The ids of the tables that decide whether its target is emptied, one per line",
                versioned=False,
            ),
            PropertyType(
                "configured", "Configuration rows give its text, so it fails alone", "flag", versioned=False
            ),
            PropertyType("package", "The id of its routine's PL/SQL package", versioned=False),
            PropertyType(
                "static",
                "It is static SQL of that package, so the whole body is invalid if it does not compile",
                "flag",
                versioned=False,
            ),
            PropertyType(
                "unnamed_fields",
                "The ids of the fields that it uses only through `*` or by position, each between semicolons",
                versioned=False,
            ),
            PropertyType(
                "citation", "Where to edit it, in the stores: `location:line (name)`", versioned=False
            ),
        ),
    ),
    NodeType(
        "Scope",
        "A job, package, schema or system as the start of an impact question",
        (
            PropertyType("kind", "job (also a package), mapping, schema or system"),
            PropertyType("covers", "How many tables it covers", "integer"),
            PropertyType("called", "Its unambiguous names, in lower case: `;schema:dw;dw;`"),
            PropertyType("shared_names", "Its ambiguous names, in the same format"),
        ),
        versioned=False,
    ),
    NodeType(
        "StaleTable",
        "A table in the state of getting no new rows",
        (PropertyType("stale_id", "That table's id"),),
        versioned=False,
    ),
    NodeType(
        "StatementGroup",
        "Statements that use an object in one way (named, unnamed, copied or defined), "
        "or a unit that fails as a whole",
        (
            PropertyType("object_ids", "The tables, fields or scope that they use, each between semicolons"),
            PropertyType(
                "on_drop", "The severity for their targets if it is dropped: fails, changed or start"
            ),
            PropertyType("on_rename", "The same if it is renamed"),
            PropertyType("on_retype", "The same if its type changes"),
        ),
        versioned=False,
    ),
)

_EMPTIES = "If the first has no rows, the second has none after its load"
_STARVES = "If the first is empty, or is a stale table, the second gets no new rows"

RELATIONSHIPS = (
    RelationshipType(
        "Field",
        "NAMED_IN",
        "Interface",
        "A query, subquery or cursor names it, but it affects no target",
        versioned=False,
    ),
    RelationshipType("Scope", "COVERS", "Table", "It contains or loads the table", versioned=False),
    RelationshipType("Scope", "EMPTIES", "Table", _EMPTIES, versioned=False),
    RelationshipType("Table", "EMPTIES", "Table", _EMPTIES, versioned=False),
    *(
        RelationshipType(label, "STARVES", "StaleTable", _STARVES, versioned=False)
        for label in ("Scope", "Table", "StaleTable")
    ),
    *(
        RelationshipType("StatementGroup", "AFFECTS", label, description, versioned=False)
        for label, description in (
            ("Interface", "It is one of the statements"),
            ("StatementGroup", "If the first fails, so does the second: a unit, or the users of a view"),
            ("Table", "If the group fails, the table is not loaded"),
        )
    ),
)
