"""What migration and clean-up need to know. None of it is versioned."""

from typing import Literal

from lineage.model.declaration import NodeType, PropertyType, RelationshipType


def _declare_property(
    name: str, description: str, type_: Literal["text", "integer"] = "text"
) -> PropertyType:
    return PropertyType(name, description, type_, versioned=False)


_MOVE_GROUP = _declare_property("move_group", "The `number` of its MoveGroup", "integer")

NODES = (
    NodeType(
        "Job",
        properties=(
            _declare_property("short_name", "Its name or, if another job has that name too, its id"),
            _declare_property("design", "The mapping that a session runs"),
            _declare_property("lines", "Its lines of SQL or PL/SQL", "integer"),
            _declare_property("components", "Its transformations or SQL constructs, counted by kind"),
            _declare_property("lookups", "How many of them are lookups", "integer"),
            _declare_property("overrides", "How many are SQL that replaces generated SQL", "integer"),
            _declare_property("dynamic_sql", "How many run SQL that is built at run time", "integer"),
            _declare_property("source_count", "How many tables it reads", "integer"),
            _declare_property("target_count", "How many tables it writes", "integer"),
            _declare_property("field_count", "How many column assignments it has", "integer"),
            _declare_property("calculated_count", "How many of those are calculations", "integer"),
            _declare_property("complexity", "A [score](migration.md) from its counts", "integer"),
            _declare_property("logic", "If another view or mapping has the same logic, their shared digest"),
            _MOVE_GROUP,
        ),
    ),
    NodeType(
        "Table",
        properties=(
            _declare_property("grantees", "The accounts and roles that have a grant on it, one per line"),
            _declare_property("named_by", "The code that names it but has no link with it, one per line"),
            _declare_property("retire_rank", "If it is a candidate for removal, its rank from 1", "integer"),
            _declare_property("retire_status", "unread, unread with objections, usage unknown or in use"),
            _declare_property("retire_evidence", "What was found about its use"),
            _declare_property("retire_objections", "The signs that it may still be needed"),
            _declare_property("retire_limits", "What could not be checked"),
            _declare_property("retire_chain", "The last table of the unread chain that it is part of"),
            _declare_property("retire_loads", "The jobs that write it, one per line"),
            _MOVE_GROUP,
        ),
    ),
    NodeType(
        "MoveGroup",
        "Tables and jobs that have to migrate together",
        (
            PropertyType("number", "Its position in dependency order, from 1", "integer"),
            PropertyType("wave", "1 if it depends on no other group", "integer"),
            PropertyType("after", "The numbers of the groups that it depends on, separated by commas"),
            PropertyType("reason", "What binds its members"),
        ),
        versioned=False,
    ),
)

RELATIONSHIPS = (
    RelationshipType(
        "Table", "ONLY_FEEDS", "Table", "Every known use of the first passes the second", versioned=False
    ),
)
