"""All definitions that the sources declare, collected before analysis so that file order has no effect.

Every lookup is tracked as a dependency. A unit is analyzed again only when its content or one of its
dependencies has changed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any

from msgspec import json
from msgspec.structs import replace

from lineage.analysis import PROPOSED, ColumnDefinition, DefinitionAuthority, Synonym, TableDefinition
from lineage.digests import compute_digest
from lineage.identity import FieldRef, Namespace, NamingRules, TableRef
from lineage.precedence import Precedence
from lineage.result_cache import CatalogLookups, ResultCache

CatalogKey = tuple[str, str]  # object kind and name
ColumnResolver = Callable[[TableDefinition, "Catalog"], tuple[ColumnDefinition, ...]]
IndexBuilder = Callable[["Catalog"], Mapping[str, Sequence[object]]]

_TABLE, _SYNONYM, _LINK, _LISTED_SCHEMA = "table", "synonym", "database link", "listed schema"
_DROPPED, _NAMED_FIELD, _UNQUALIFIED = "dropped table", "named field", "unqualified table"
_encode_json, _decode_field = json.Encoder().encode, json.Decoder(FieldRef).decode


class Catalog:
    def __init__(self, naming: NamingRules | None = None, is_overlay: bool = False) -> None:
        # an overlay has only the proposed definitions of `headwater check`
        self.is_overlay = is_overlay
        self.naming = naming or NamingRules()
        self.base: Catalog | None = None  # for a local view, the catalog that it was opened on
        self._tables: dict[str, list[TableDefinition]] = defaultdict(list)
        self._synonyms: dict[str, list[Synonym]] = defaultdict(list)
        self._definitions: dict[CatalogKey, tuple[str, object]] = {}
        self._entries: dict[CatalogKey, list[object]] = defaultdict(list)
        self._index_builders: dict[str, IndexBuilder] = {}
        self._indexes: dict[str, Mapping[str, Sequence[object]]] = {}
        self._column_resolvers: dict[tuple[TableRef, str], ColumnResolver] = {}
        self._resolved_columns: dict[TableRef, tuple[tuple[ColumnDefinition, ...], set[CatalogKey]]] = {}
        self._best_definitions: dict[TableRef, TableDefinition | None] = {}
        self._digests: dict[CatalogKey, bytes] = {}
        self._dependencies: set[CatalogKey] = set()
        # Analyzers cache their results here, so that the memory is freed with the catalog.
        self.derived_cache: dict[type, Any] = {}  # depends on definitions, so each local view has its own
        self.parse_cache: dict[str, Any] = {}  # depends only on the source text
        self.result_cache = ResultCache()  # the caller may replace it with that of an earlier run
        self.lists_query_columns = True  # if False, `get_columns` derives them on first use only

    def declare_table(self, table: TableDefinition, column_resolver: ColumnResolver | None = None) -> None:
        """Add a table. `column_resolver` derives its columns from its query on first use."""
        self._tables[table.ref.name].append(table)
        self._digests.pop((_TABLE, table.ref.name), None)
        if column_resolver:
            self._column_resolvers[table.ref, table.query] = column_resolver
        if table.authority is DefinitionAuthority.DICTIONARY:
            self._definitions[_LISTED_SCHEMA, table.ref.namespace.id] = ("", True)
            self._digests.pop((_LISTED_SCHEMA, table.ref.namespace.id), None)
        self._best_definitions.clear()
        self._resolved_columns.clear()

    def declare_synonym(self, synonym: Synonym) -> None:
        self._synonyms[synonym.name].append(synonym)
        self._digests.pop((_SYNONYM, synonym.name), None)

    def declare_link(self, link: str, user: str = "", owner: Namespace | None = None) -> None:
        """Add a database link, with the user that it logs in as. One with no owner is public."""
        self.add_entry(_LINK, _strip_link_domain(link), (owner, user))

    def define_object(self, kind: str, name: str, value: object, changed: str = "") -> None:
        """Add any other object that code refers to, such as a package. The latest `changed` wins.

        `value` must consist of structs, collections and primitive values, so that it has a digest.
        """
        copies = [(changed, value)]
        if current := self._definitions.get((kind, name)):
            copies.append(current)
            copies.sort(key=lambda item: Precedence(changed=item[0], tiebreaker=(compute_digest(item[1]),)))
        self._definitions[kind, name] = copies[-1]
        self._digests.pop((kind, name), None)

    def add_entry(self, kind: str, name: str, value: object) -> None:
        """Like `define_object`, but keeps every value of a name."""
        self._entries[kind, name].append(value)
        self._digests.pop((kind, name), None)

    def define_index(self, kind: str, build_index: IndexBuilder) -> None:
        """Derive the entries of `kind` on first use. Call it again whenever what they derive from changes.

        A lookup depends on the entries of its own name, not on all that `build_index` reads.
        """
        self._index_builders[kind] = build_index
        if self._indexes.pop(kind, None) is not None:
            self._digests.clear()

    def propose_drop(self, ref: TableRef) -> None:
        """It takes effect in the catalog over which this one is laid."""
        self.add_entry(_DROPPED, ref.name, ref)

    def apply_overlay(self, other: Catalog) -> None:
        """Let proposed documents win. `other` holds what they alone declare, which is declared here too."""
        for table in other.iter_tables():
            for ref in self._find_equivalent_refs(table.ref) if table.columns or table.query else ():
                proposed = replace(table, ref=ref, authority=DefinitionAuthority.PROPOSAL)
                self.declare_table(proposed, other._column_resolvers.get((table.ref, table.query)))
        for (kind, name), (_, value) in other._definitions.items():
            if name:  # one with no name sums up all documents
                self._definitions[kind, name] = (PROPOSED, value)
        for name in [name for kind, name in other._entries if kind == _DROPPED]:
            dropped = {
                ref
                for entry in other.find_entries(_DROPPED, name, TableRef)
                for ref in self._find_equivalent_refs(entry)
            }
            self._tables[name] = [table for table in self._tables[name] if table.ref not in dropped]
        self._digests.clear()
        self._best_definitions.clear()
        self._resolved_columns.clear()

    def is_dropped(self, ref: TableRef) -> bool:
        """Whether a proposal has taken its definition away."""
        return bool(self.find_entries(_DROPPED, ref.name, TableRef)) and self.find_definition(ref) is None

    def iter_tables(self) -> Iterator[TableDefinition]:
        return (table for tables in self._tables.values() for table in tables)

    def iter_synonyms(self) -> Iterator[Synonym]:
        return (synonym for synonyms in self._synonyms.values() for synonym in synonyms)

    def find_object[T](self, kind: str, name: str, expected_type: type[T]) -> T | None:
        self._dependencies.add((kind, name))
        _, value = self._definitions.get((kind, name), ("", None))
        return value if isinstance(value, expected_type) else None

    def find_entries[T](self, kind: str, name: str, expected_type: type[T]) -> list[T]:
        """Return the entries in insertion order. No result may depend on that order."""
        self._dependencies.add((kind, name))
        return [value for value in self._get_entries(kind, name) if isinstance(value, expected_type)]

    def find_tables_by_name(self, name: str) -> list[TableDefinition]:
        self._dependencies.add((_TABLE, name))
        return self._tables.get(name, [])

    def resolve_table(
        self, name: str, default_namespace: Namespace, schema: str = "", link: str = ""
    ) -> TableRef:
        """Resolve `schema.name@link` in code that runs in `default_namespace`. Names are already folded."""
        namespace = self.resolve_link(link, default_namespace) if link else default_namespace
        return self._follow_synonyms(
            TableRef(namespace.replace_schema(schema), name), is_unqualified=not schema, is_remote=bool(link)
        )

    def resolve_synonym(self, ref: TableRef) -> TableRef:
        """Return the base table of `ref`, which may be a synonym."""
        return ref if ref.is_file else self._follow_synonyms(ref, is_unqualified=not ref.namespace.schema)

    def resolve_link(self, link: str, default_namespace: Namespace) -> Namespace:
        """Return a link's namespace: the configured one, else its user's schema under the link's name."""
        links = self.find_entries(_LINK, _strip_link_domain(link), tuple)
        users = (
            {user for owner, user in links if user and owner and _is_same_namespace(owner, default_namespace)}
            or {user for owner, user in links if user and not owner}
            or {
                user
                for owner, user in links
                if user and owner and owner.is_compatible_with(default_namespace)
            }
        )
        fallback = Namespace(schema=users.pop() if len(users) == 1 else "", alias=_strip_link_domain(link))
        return self.naming.resolve_alias(self._get_configured_link_name(link), fallback)

    def find_definition(self, ref: TableRef) -> TableDefinition | None:
        """Return the best definition in the namespace of `ref`, else in the only compatible namespace."""
        candidates = self.find_tables_by_name(ref.name)
        if ref not in self._best_definitions:
            self._best_definitions[ref] = _find_best_definition(
                ref, [table for table in candidates if not self.naming.is_separated(ref, table.ref)]
            )
        return self._best_definitions[ref]

    def find_conflicting_definitions(self, ref: TableRef) -> list[TableDefinition]:
        """Return the scripts' definitions of `ref` if they differ, and nothing more reliable defines it."""
        best = self.find_definition(ref)
        if best is None or best.authority is not DefinitionAuthority.SCRIPT:
            return []
        # A query's definition is declared again once its columns are derived, and that one counts.
        by_content = {
            table.query or table.columns: table
            for table in (self.base or self).find_tables_by_name(ref.name)
            if table.ref == best.ref and table.authority is best.authority and (table.query or table.columns)
        }
        return list(by_content.values()) if len(by_content) > 1 else []

    def get_columns(self, ref: TableRef) -> tuple[ColumnDefinition, ...]:
        """A table's columns in order; none if it has no definition."""
        table = self.find_definition(ref)
        if table is None or table.columns or (table.ref, table.query) not in self._column_resolvers:
            return table.columns if table else ()
        if table.ref not in self._resolved_columns:
            self._resolved_columns[table.ref] = ((), set())  # stops the recursion of a circular view
            with self.track_dependencies() as keys:
                self._resolved_columns[table.ref] = (
                    self._column_resolvers[table.ref, table.query](table, self),
                    keys,
                )
        columns, keys = self._resolved_columns[table.ref]
        self._dependencies |= keys
        return columns

    @contextmanager
    def open_local_view(self) -> Iterator[Catalog]:
        """Yield a copy for `redefine_table`. Its lookups are tracked as dependencies of this catalog."""
        view = copy(self)
        view._tables, view._best_definitions, view._resolved_columns, view._dependencies = (
            dict(self._tables),
            {},
            {},
            set(),
        )
        view.derived_cache, view.base = {}, self.base or self
        try:
            yield view
        finally:
            view.derived_cache.clear()
            self.add_dependencies(view._dependencies)

    def redefine_table(self, table: TableDefinition) -> None:
        """Replace all definitions of `table.ref`, as a script does when it re-creates the table."""
        others = [other for other in self.find_tables_by_name(table.ref.name) if other.ref != table.ref]
        self._tables[table.ref.name] = [*others, table]
        self._best_definitions.clear()
        self._resolved_columns.clear()

    @contextmanager
    def track_dependencies(self) -> Iterator[set[CatalogKey]]:
        """Collect the keys looked up in the block. A cache must call `add_dependencies` on each hit."""
        outer, self._dependencies = self._dependencies, set()
        try:
            yield self._dependencies
        finally:
            outer |= self._dependencies
            self._dependencies = outer

    @contextmanager
    def ignore_dependencies(self) -> Iterator[None]:
        """Leave the block's lookups untracked. Other lookups must cover all that affects the result."""
        with self.track_dependencies() as keys:
            yield
            keys.clear()

    def add_dependencies(self, keys: set[CatalogKey]) -> None:
        self._dependencies |= keys

    def record_named_field(self, field: FieldRef) -> None:
        """Record that code names `field` of an undefined table, for `pop_named_fields`.

        It is tracked like a lookup, so that every cache replays it.
        """
        self._dependencies.add((_NAMED_FIELD, _encode_json(field).decode()))

    def record_unqualified_table(self, ref: TableRef) -> None:
        """Record that code names the undefined `ref` without its schema, for `pop_unqualified_ids`."""
        self._dependencies.add((_UNQUALIFIED, ref.id))

    def get_digest(self, key: CatalogKey) -> bytes:
        if key not in self._digests:
            kind, name = key
            by_kind: dict[str, Mapping[str, Sequence[object]]] = {
                _TABLE: self._tables,
                _SYNONYM: self._synonyms,
            }
            entries = by_kind[kind].get(name, ()) if kind in by_kind else self._get_entries(kind, name)
            _, definition = self._definitions.get(key, ("", None))
            is_known = entries or definition is not None
            self._digests[key] = (
                compute_digest((definition, sorted(map(compute_digest, entries)))) if is_known else b""
            )
        return self._digests[key]

    def list_lookups(self, keys: set[CatalogKey]) -> CatalogLookups:
        return [(*key, self.get_digest(key)) for key in keys]

    def are_lookups_current(self, lookups: CatalogLookups) -> bool:
        return all(self.get_digest((kind, name)) == digest for kind, name, digest in lookups)

    def _get_entries(self, kind: str, name: str) -> Sequence[object]:
        if kind not in self._index_builders:
            return self._entries.get((kind, name), ())
        if kind not in self._indexes:
            with self.ignore_dependencies():
                self._indexes[kind] = self._index_builders[kind](self)
        return self._indexes[kind].get(name, ())

    def _find_equivalent_refs(self, ref: TableRef) -> set[TableRef]:
        """Itself, and the tables that it stands for: an unqualified T is DW.T, if there is no other."""
        candidates = (
            table.ref for table in self._tables.get(ref.name, ()) if table.ref.is_file == ref.is_file
        )
        possible = {other for other in candidates if other.namespace.is_compatible_with(ref.namespace)}
        schemas = {other.namespace.schema for other in possible} - {""}
        return {ref} | {other for other in possible if len(schemas) < 2 or other.namespace == ref.namespace}

    def _get_configured_link_name(self, link: str) -> str:
        """SQL may leave out the domain that the dictionary shows, and so may the configuration."""
        aliases = self.naming.aliases
        if link.upper() in aliases:
            return link
        qualified_aliases = [alias for alias in aliases if alias.startswith(f"{link.upper()}.")]
        return qualified_aliases[0] if len(qualified_aliases) == 1 else _strip_link_domain(link)

    def _follow_synonyms(self, ref: TableRef, *, is_unqualified: bool, is_remote: bool = False) -> TableRef:
        """Follow a chain of synonyms. A circular chain is left unresolved."""
        start, seen = ref, {ref}
        while synonym := self._find_synonym(ref, is_unqualified=is_unqualified, is_remote=is_remote):
            ref = synonym.target
            if ref in seen:
                return ref if ref.name == synonym.name else start
            seen.add(ref)
            is_unqualified, is_remote = self._may_target_public_synonym(synonym), False
        return ref

    def _may_target_public_synonym(self, synonym: Synonym) -> bool:
        """Where a synonym's target is a public one, the dictionary gives its creator as the owner."""
        namespace = synonym.target.namespace
        if not namespace.schema or namespace == synonym.namespace:
            return True
        return synonym.public and bool(self.find_object(_LISTED_SCHEMA, namespace.id, bool))

    def _find_synonym(self, ref: TableRef, *, is_unqualified: bool, is_remote: bool) -> Synonym | None:
        """Own table first, then private synonym, then public synonym, which only a bare name reaches."""
        self._dependencies.add((_SYNONYM, ref.name))
        candidates = self._synonyms.get(ref.name)
        if not candidates:
            return None
        namespace = ref.namespace
        matching = [
            synonym
            for synonym in candidates
            if synonym.namespace.is_compatible_with(namespace) or synonym.public
        ]
        if is_remote or (namespace.alias and self.find_entries(_LINK, namespace.alias, tuple)):
            matching = [synonym for synonym in matching if _is_visible_through_link(synonym, namespace)]
        # A tool's model lists synonyms as tables, so only DDL and dictionary definitions count.
        tables = [
            t.ref.namespace for t in self.find_tables_by_name(ref.name) if t.authority and not t.ref.is_file
        ]
        if any(_is_same_namespace(table, namespace) for table in tables):
            return None
        private = [synonym for synonym in matching if not synonym.public]
        if same_schema := [
            synonym for synonym in private if _is_same_namespace(synonym.namespace, namespace)
        ]:
            return _pick_unanimous_synonym(
                [synonym for synonym in same_schema if synonym.namespace.system == namespace.system]
                or same_schema
            )
        if any(synonym.target == ref for synonym in candidates):
            return None
        public = [
            s
            for s in matching
            if is_unqualified and s.public and namespace.is_compatible_with(Namespace(s.namespace.system))
        ]
        uncertain = [] if any(table.is_compatible_with(namespace) for table in tables) else private
        return _pick_unanimous_synonym(
            [synonym for synonym in uncertain if not synonym.namespace.schema] or public or uncertain
        )


def pop_named_fields(keys: set[CatalogKey]) -> list[FieldRef]:
    """Remove the entries of `record_named_field` from the tracked `keys`, and return their fields."""
    return list(map(_decode_field, _pop_names(keys, _NAMED_FIELD)))


def pop_unqualified_ids(keys: set[CatalogKey]) -> list[str]:
    """Remove the entries of `record_unqualified_table` from the tracked `keys`, and return their ids."""
    return _pop_names(keys, _UNQUALIFIED)


def _pop_names(keys: set[CatalogKey], kind: str) -> list[str]:
    entries = sorted(key for key in keys if key[0] == kind)
    keys.difference_update(entries)
    return [name for _, name in entries]


def get_precedence(table: TableDefinition) -> Precedence:
    names = tuple(f"{column.name} {column.type}" for column in table.columns)
    authority = (bool(names or table.query), table.authority)
    return Precedence(authority, table.changed, (len(names), table.ref, table.query, names))


def _find_best_definition(ref: TableRef, candidates: list[TableDefinition]) -> TableDefinition | None:
    possible = [
        t
        for t in candidates
        if t.ref.is_file == ref.is_file and t.ref.namespace.is_compatible_with(ref.namespace)
    ]
    matching = [
        t for t in possible if t.ref.namespace.display_schema == ref.namespace.display_schema
    ] or possible
    best = max(matching, key=get_precedence, default=None)
    if best is None or not all(_may_be_copy_of(table, best) for table in matching):
        return max((table for table in matching if table.ref == ref), key=get_precedence, default=None)
    if not best.authority:  # a tool's copy may be partial, so the original is better
        originals = [table for table in possible if table.authority and _may_be_copy_of(best, table)]
        if len({table.ref for table in originals}) == 1:
            return max([best, *originals], key=get_precedence)
    return best


def _may_be_copy_of(table: TableDefinition, best: TableDefinition) -> bool:
    namespace, best_namespace = table.ref.namespace, best.ref.namespace
    if not namespace.is_compatible_with(best_namespace):
        return False
    return namespace.display_schema == best_namespace.display_schema or (
        {column.name for column in table.columns} <= {column.name for column in best.columns}
    )


def _is_same_namespace(first: Namespace, second: Namespace) -> bool:
    return first.schema == second.schema and first.is_compatible_with(second)


def _is_visible_through_link(synonym: Synonym, namespace: Namespace) -> bool:
    """A name reached through a link sees only the synonyms known to be in the remote database."""
    if namespace.alias:
        return False
    if namespace.system:
        return synonym.namespace.system == namespace.system
    return not synonym.public and synonym.namespace.schema == namespace.schema


def _pick_unanimous_synonym(synonyms: list[Synonym]) -> Synonym | None:
    if len({synonym.target for synonym in synonyms}) != 1:
        return None
    return min(synonyms, key=lambda synonym: (synonym.public, synonym.namespace))


def _strip_link_domain(link: str) -> str:
    return link.partition(".")[0].upper()
