"""What portable Cypher cannot compute, stored so that a question can be answered in Cypher alone."""

from lineage.model.declaration import NodeType, PropertyType, RelationshipType

_NAMES = (
    PropertyType("called", "Its unambiguous names, in lower case: `;dw.sales;sales;`", versioned=False),
    PropertyType("shared_names", "Its ambiguous names, in the same format", versioned=False),
)
_INHERITED_DEFINITION = PropertyType(
    "inherited_definition", "The definition or comment of `defined_by`", versioned=False
)

NODES = (
    NodeType(
        "Table",
        properties=(
            *_NAMES,
            _INHERITED_DEFINITION,
            PropertyType("loaded", "Some interface fills it", "flag", versioned=False),
            PropertyType(
                "findings_in", "A summary of findings that may hide upstream links", versioned=False
            ),
            PropertyType(
                "findings_out", "A summary of findings that may hide downstream links", versioned=False
            ),
        ),
    ),
    NodeType(
        "Field",
        properties=(
            *_NAMES,
            _INHERITED_DEFINITION,
        ),
    ),
    NodeType(
        "Interface",
        properties=(
            PropertyType("has_mappings", "It calculates at least one field", "flag", versioned=False),
        ),
    ),
    NodeType(
        "Fact",
        "A stored row of `describe`; its name says what it is about",
        (
            PropertyType("object", "The id of what it describes, or `codes:` and a code list's name"),
            PropertyType("called", "The names that find it, in lower case: `;dw.sales;sales;`"),
            PropertyType("value", "The fact itself"),
            PropertyType("note", "A remark on it"),
            PropertyType(
                "category",
                "1 tag, 2 system, 3 logical object, 4 manual link, 5 code, 6 code map; "
                "from 7, it describes no table or field",
                "integer",
            ),
            PropertyType("rank", "Its order among the object's facts of that category", "integer"),
        ),
        versioned=False,
    ),
)

_FEEDS = tuple(
    column._replace(versioned=False)
    for column in (
        PropertyType("kind", "table; value or condition between fields; rows from a field to a table"),
        PropertyType("same_level", "False from a field to a table", "flag"),
        PropertyType("interfaces", "The names of the interfaces that make the link, one per line"),
        PropertyType("workflows", "The names of the workflows that run those interfaces, one per line"),
        PropertyType("used_as", "table, value, join, filter, lookup, group or sort, one per line"),
        PropertyType("calculation", "Of a value: identity, transformation or aggregation"),
        PropertyType(
            "required", "Between tables: some interface writes no row if the first is empty", "flag"
        ),
        PropertyType(
            "inferred", "An end is an inferred merge, or each mapping is inferred or assumed", "flag"
        ),
    )
)

RELATIONSHIPS = (
    RelationshipType(
        "Table", "FEEDS", "Table", "An interface reads one and fills the other", _FEEDS, versioned=False
    ),
    RelationshipType(
        "Field", "FEEDS", "Field", "A mapping reads one and fills the other", _FEEDS, versioned=False
    ),
    RelationshipType(
        "Field", "FEEDS", "Table", "The field selects the table's rows", _FEEDS, versioned=False
    ),
    RelationshipType(
        "Table", "SOLE_SOURCE_OF", "Table", "Every path into the second passes the first", versioned=False
    ),
    RelationshipType(
        "Interface", "RUN_BY", "Job", "A workflow or similar job that runs it, at any depth", versioned=False
    ),
    RelationshipType(
        "Finding",
        "TOUCHES",
        "Table",
        "It is about the table, or a job that reads or writes it",
        versioned=False,
    ),
)
