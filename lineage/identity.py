"""Table names and namespaces. `lineage.merging` decides which references are the same table."""

from msgspec import Struct


def fold_identifier(name: str) -> str:
    """Oracle's rule: a quoted name is kept as it is, any other folds to upper case."""
    if len(name) > 1 and name[0] == name[-1] == '"':
        return name[1:-1]
    return name.upper()


def join_name_parts(*parts: str) -> str:
    return ".".join(filter(None, parts))


class Namespace(Struct, frozen=True, order=True, array_like=True, cache_hash=True, gc=False):
    """A system and a schema, each empty if unknown.

    `alias` is the logical schema, connection or database link through which the namespace was reached, as
    long as no configuration or topology resolves it.
    """

    system: str = ""
    schema: str = ""
    alias: str = ""

    @property
    def display_schema(self) -> str:
        return self.schema or self.alias

    @property
    def display_system(self) -> str:
        return self.system or (self.alias if self.schema else "")

    @property
    def id(self) -> str:
        return join_name_parts(self.display_system, self.display_schema)

    @property
    def is_virtual(self) -> bool:
        """Whether it holds reports or their data sets, which are in no database."""
        return self.schema in ("(reports)", "(data sets)")

    def replace_schema(self, schema: str) -> Namespace:
        """Return the namespace that `schema.table` refers to in code that runs in this namespace."""
        return Namespace(self.system, schema, self.alias) if schema else self

    def is_compatible_with(self, other: Namespace) -> bool:
        """True unless the known parts contradict each other."""
        if self.schema != other.schema and (self.is_virtual or other.is_virtual):
            return False
        return _is_compatible_part(self.system, other.system) and _is_compatible_part(
            self.schema, other.schema
        )


def _is_compatible_part(first: str, second: str) -> bool:
    return first == second or not first or not second


UNKNOWN_NAMESPACE = Namespace()
REPORT_NAMESPACE = Namespace(schema="(reports)")
DATA_SET_NAMESPACE = Namespace(schema="(data sets)")


class TableRef(Struct, frozen=True, order=True, array_like=True, cache_hash=True, gc=False):
    """A table as one source names it. A table's name is folded; a file's is its path, as written."""

    namespace: Namespace
    name: str
    is_file: bool = False

    @property
    def id(self) -> str:
        return join_name_parts(self.namespace.id, self.name)


class FieldRef(Struct, frozen=True, order=True, array_like=True, omit_defaults=True, gc=False):
    table: TableRef
    name: str
    # If set, `table` is one of these possible owners. `lineage.inference` keeps or drops the reference.
    candidates: tuple[TableRef, ...] = ()


class NamingRules(Struct, frozen=True):
    """The configuration's name mappings. Keys are case-insensitive."""

    aliases: dict[str, str] = {}  # logical schema, connection or link -> "SCHEMA" or "SYSTEM.SCHEMA"
    systems: dict[str, str] = {}  # a tool's name for a database -> the system's name
    same_tables: dict[str, str] = {}  # table id -> table id
    different_tables: tuple[tuple[str, str], ...] = ()  # pairs of table ids, in upper case

    def __post_init__(self) -> None:
        for names in (self.aliases, self.systems, self.same_tables):
            names.update({name.upper(): names.pop(name) for name in list(names)})

    def is_separated(self, first: TableRef, other: TableRef) -> bool:
        """Whether `[different_tables]` pairs the two tables."""
        pair = (first.id.upper(), other.id.upper()) if self.different_tables else ("", "")
        return pair in self.different_tables or pair[::-1] in self.different_tables

    def build_namespace(self, system: str, schema: str) -> Namespace:
        """Build a namespace from a dictionary, qualified SQL or a topology. `schema` is already folded."""
        return Namespace(fold_identifier(self.systems.get(system.upper(), system)), schema)

    def resolve_alias(self, alias: str, fallback: Namespace | None = None) -> Namespace:
        """Return the configured namespace of `alias`, else `fallback`, else one named after the alias."""
        if configured := self.aliases.get(alias.upper()):
            system, _, schema = configured.rpartition(".")
            return self.build_namespace(system, fold_identifier(schema))
        return fallback or Namespace(alias=alias.upper())
