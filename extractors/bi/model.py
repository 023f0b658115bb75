"""The tool-independent model of semantic layers and reports. Names in it are case-insensitive."""

from msgspec import Struct

PATH_SEPARATOR = " / "


class _ModelStruct(Struct, frozen=True, omit_defaults=True):
    pass


class Connection(_ModelStruct, frozen=True):
    """A database as a tool names it. It never holds a user id or a password."""

    alias: str = ""  # the key in `[aliases]`; if empty, the source's `system` and `schema` apply
    schema: str = ""  # the owner of unqualified names, if the file states it
    dialect: str = "oracle"  # sqlglot's name; any other text means standard SQL


class TableSource(_ModelStruct, frozen=True, tag="table"):
    """A table or view. Names are unquoted, and fold to upper case unless a definition has their spelling."""

    connection: Connection
    name: str
    schema: str = ""


class SqlSource(_ModelStruct, frozen=True, tag="sql"):
    """A query, in which the tool's own parameter syntax has been replaced by binds such as `:name`."""

    connection: Connection
    sql: str


class FileSource(_ModelStruct, frozen=True, tag="file"):
    path: str


class DerivedSource(_ModelStruct, frozen=True, tag="derived"):
    """The rows of another data set."""

    data_set: str
    scope: str = ""  # by default, that of the referring model


type DataSource = TableSource | SqlSource | FileSource | DerivedSource


class Reference(_ModelStruct, frozen=True):
    data_set: str  # its name or an alias
    field: str = ""  # if empty, only the rows are read, as by COUNT(*)
    scope: str = ""  # by default, that of the referring model


class Expression(_ModelStruct, frozen=True):
    """A formula that its tool's package has parsed. Without references it is a constant."""

    text: str  # as written
    values: tuple[Reference, ...] = ()  # the result is calculated from these
    filters: tuple[Reference, ...] = ()  # these only select the rows that it reads
    is_aggregate: bool = False
    is_copy: bool = False  # it is one reference, unchanged
    error: str = ""  # why `text` was not fully understood; reported as a finding


class Field(_ModelStruct, frozen=True):
    """A field of a data set, or a figure that an item shows."""

    name: str
    # One per alternative source. If empty, the field is the column `column or name` of the sources.
    expressions: tuple[Expression, ...] = ()
    column: str = ""
    aliases: tuple[str, ...] = ()
    comment: str = ""


class Problem(_ModelStruct, frozen=True):
    """A step or setting that was not understood; reported as a finding."""

    subject: str
    message: str  # a full sentence, without line numbers
    hides_tables: bool = False  # a whole source may be missing, not only fields


class DataSet(_ModelStruct, frozen=True):
    """Rows with named fields. A name that `fields` lacks is looked up in `sources`."""

    name: str  # unique in its scope
    sources: tuple[DataSource, ...] = ()  # a union, unless `is_join`
    fields: tuple[Field, ...] = ()
    filters: tuple[Expression, ...] = ()
    joins: tuple[Expression, ...] = ()
    is_join: bool = False  # a column comes from one of `sources`, not from each
    is_inline: bool = False  # an intermediate step: it is traced through, and has no node in the graph
    title: str = ""  # the name in the graph, if not `name`
    aliases: tuple[str, ...] = ()
    comment: str = ""
    problems: tuple[Problem, ...] = ()
    named_fields: tuple[Reference, ...] = ()  # its load fails without them, even if it does not use them


class Relationship(_ModelStruct, frozen=True):
    """A join that the tool adds to each item that reads both data sets, or others along a chain of them."""

    child: str  # the data set on the "many" side
    parent: str
    condition: Expression


class Item(_ModelStruct, frozen=True):
    """A chart, table or other visual."""

    name: str = ""
    fields: tuple[Field, ...] = ()  # what it shows; each needs `expressions`
    filters: tuple[Expression, ...] = ()
    data_sets: tuple[Reference, ...] = ()  # it also shows every field of these
    reports: tuple[str, ...] = ()  # and of the reports with these keys


class Page(_ModelStruct, frozen=True):
    name: str = ""
    items: tuple[Item, ...] = ()
    filters: tuple[Expression, ...] = ()  # of each item


class Report(_ModelStruct, frozen=True):
    name: str  # where reports share a name, the analyzer appends their paths
    pages: tuple[Page, ...] = ()
    filters: tuple[Expression, ...] = ()  # of each item
    key: str = ""  # identifies it in `Item.reports`, within its scope
    comment: str = ""
    problems: tuple[Problem, ...] = ()


class Model(_ModelStruct, frozen=True):
    """Data sets and reports. Models with the same `scope` may refer to each other's."""

    name: str = ""  # qualifies its data sets in the graph: "Sales model / Orders"
    data_sets: tuple[DataSet, ...] = ()
    reports: tuple[Report, ...] = ()
    relationships: tuple[Relationship, ...] = ()
    problems: tuple[Problem, ...] = ()
    scope: str = ""  # by default `origin`, so that the file stands alone
    origin: str = ""  # its file; only `link_documents` needs to set it


def copy_field(data_set: str, field: str, text: str = "", scope: str = "") -> Expression:
    """Return the expression that reads `field` unchanged."""
    return Expression(text or field, (Reference(data_set, field, scope),), is_copy=True)


def join_path(*names: str) -> str:
    return PATH_SEPARATOR.join(filter(None, names))
