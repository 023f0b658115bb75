"""What the readers store: repository objects, which are the same in every format, and catalog objects."""

from typing import Literal

from msgspec import Struct

Name = tuple[str, ...]  # the unquoted parts of a dotted name


class _ObieeStruct(Struct, frozen=True, omit_defaults=True):
    pass


class Formula(_ObieeStruct, frozen=True):
    """A parsed Logical SQL expression. In a repository, a column is (table id, name) or (column id,)."""

    text: str
    values: tuple[Name, ...] = ()
    filters: tuple[Name, ...] = ()
    is_aggregate: bool = False
    is_copy: bool = False
    error: str = ""


class ObieeColumn(_ObieeStruct, frozen=True):
    name: str
    id: str = ""  # in MDS XML and analyses, which refer to columns by id
    formulas: tuple[Formula, ...] = ()
    aggregation: str = ""  # the function's name
    aliases: tuple[str, ...] = ()
    comment: str = ""
    saved_path: str = ""  # of the saved column that it stands for


class RepositoryObject(_ObieeStruct, frozen=True, tag=True):
    """SMML files hold no `id` and no `parent`, since those follow from their paths."""

    name: str
    id: str = ""
    parent: str = ""
    aliases: tuple[str, ...] = ()
    comment: str = ""


class ConnectionPool(RepositoryObject, frozen=True):
    qualifies_names: bool = False  # queries name each table with its schema


class Container(RepositoryObject, frozen=True):
    kind: Literal["database", "catalog", "schema", "business model", "subject area"] = "database"
    database_type: str = ""
    pools: tuple[ConnectionPool, ...] = ()


class Join(RepositoryObject, frozen=True):
    """Between the tables of the columns in `condition`, or a foreign key to the key with the id `key`."""

    condition: Formula = Formula("")
    key: str = ""


class Key(RepositoryObject, frozen=True):
    columns: tuple[Name, ...] = ()


class PhysicalTable(RepositoryObject, frozen=True):
    columns: tuple[ObieeColumn, ...] = ()
    queries: tuple[str, ...] = ()  # of a SELECT table, one per database type
    source_table: str = ""  # of an alias
    has_dynamic_name: bool = False
    joins: tuple[Join, ...] = ()


class LogicalSource(RepositoryObject, frozen=True):
    """An enabled logical table source."""

    tables: tuple[str, ...] = ()
    mappings: tuple[tuple[Name, Formula], ...] = ()  # by logical column
    filters: tuple[Formula, ...] = ()


class LogicalTable(RepositoryObject, frozen=True):
    columns: tuple[ObieeColumn, ...] = ()  # only the derived ones have formulas
    sources: tuple[LogicalSource, ...] = ()
    filters: tuple[Formula, ...] = ()  # row-level security


class Hierarchy(RepositoryObject, frozen=True):
    columns: tuple[Name, ...] = ()  # the presentation columns that its levels display


class PresentationTable(RepositoryObject, frozen=True):
    columns: tuple[ObieeColumn, ...] = ()
    hierarchies: tuple[Hierarchy, ...] = ()


class Criteria(_ObieeStruct, frozen=True):
    """One query of an analysis."""

    subject_area: str = ""
    columns: tuple[ObieeColumn, ...] = ()
    filters: tuple[Formula, ...] = ()
    saved_filters: tuple[str, ...] = ()  # catalog paths
    filter_columns: tuple[tuple[str, str], ...] = ()  # the path and column id of each subquery
    arms: tuple[Criteria, ...] = ()  # of a set operation; `columns` refer to theirs as saw_0, saw_1, ...
    is_subtracted: bool = False  # an arm after EXCEPT
    sql: str = ""  # of a direct database request
    connection_pool: str = ""


class CatalogObject(_ObieeStruct, frozen=True, tag=True):
    """An analysis or KPI, or a saved filter, saved column or prompt that others refer to."""

    criteria: Criteria
    is_report: bool = False


class DashboardPart(_ObieeStruct, frozen=True, tag=True):
    """A dashboard's layout or one of its pages. The files of one directory are one dashboard."""

    analyses: tuple[str, ...] = ()  # catalog paths
    prompts: tuple[str, ...] = ()
    unsupported: tuple[str, ...] = ()  # the paths of embedded objects of other kinds


type Document = (
    Container
    | ConnectionPool
    | Join
    | Key
    | PhysicalTable
    | LogicalSource
    | LogicalTable
    | Hierarchy
    | PresentationTable
    | CatalogObject
    | DashboardPart
)


def quote_name(*parts: str) -> str:
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def build_id(layer: str, name: Name) -> str:
    """Return the id of an object in a format that refers to objects by name."""
    return f"{layer} {quote_name(*filter(None, name))}"


def copy_column(column: Name, text: str = "") -> Formula:
    return Formula(text, (column,), is_copy=True)


def get_function_name(aggregation_rule: str) -> str:
    """Return the function of a rule such as `COUNT(DISTINCT x)`, as SMML names it."""
    function, _, arguments = aggregation_rule.upper().partition("(")
    return function.strip() + ("_DISTINCT" if arguments.lstrip().startswith("DISTINCT") else "")
