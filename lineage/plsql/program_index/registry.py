"""The registry of stored units, looked up through the catalog and parsed on first use."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import replace

from lineage.catalog import Catalog, CatalogKey
from lineage.digests import compute_digest
from lineage.identity import UNKNOWN_NAMESPACE, Namespace
from lineage.plsql.program_index.scopes import SELF, Entity, PlsqlScope, PlsqlUnit, Variable
from lineage.plsql.program_index.stored_trees import load_program
from lineage.plsql.results import StoredCode
from lineage.plsql.syntax import tree
from lineage.precedence import Precedence
from lineage.sql import Name
from lineage.words import find_distinct_words

MAX_INHERITANCE = 20
CONTEXT_PACKAGE = "DBMS_SESSION"

_CODE, _TRIGGER, _REFERENCE, _ALL = "stored code", "trigger", "referencing code", ""
_DOTTED_NAME = re.compile(r"(?<![\w$#])[\w$#]++(?:\.[\w$#]*+)++")


class Resolution(NamedTuple):
    entity: Entity | PlsqlUnit  # a Unit if it is wrapped, or lacks the member
    remaining_parts: Name  # unresolved name parts: fields or a method


def declare_unit(code: StoredCode, catalog: Catalog) -> None:
    """Register `code` in the catalog so that callers can resolve it. Nothing is parsed."""
    without_location = replace(code, location="", line=1)  # so that a move does not invalidate its callers
    catalog.add_entry(_CODE, _ALL, without_location)
    catalog.add_entry(_TRIGGER if code.kind == "trigger" else _CODE, code.name, without_location)
    catalog.define_index(_REFERENCE, _index_references)


class UnitRegistry:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.variables: dict[str, Variable] = {}  # variables that have a symbol, by key
        self.units: dict[tuple[object, ...], PlsqlUnit] = {}
        self._cached: dict[Hashable, tuple[Any, set[CatalogKey]]] = {}

    def get_or_compute[T](self, key: Hashable, compute: Callable[[], T]) -> T:
        """Cache the result of `compute` under `key`, replaying its catalog dependencies on each use."""
        if key not in self._cached:
            with self.catalog.track_dependencies() as keys:
                self._cached[key] = (compute(), keys)
        result: T
        result, keys = self._cached[key]
        self.catalog.add_dependencies(keys)
        return result

    def get_unit(self, code: StoredCode) -> PlsqlUnit:
        """Return the unit of this version of `code`, with the latest matching specification or body."""
        kind = code.kind.removesuffix(" body")
        specification: StoredCode | None = None
        body: StoredCode | None = code
        if kind in ("package", "type") and code.kind == kind:
            specification, body = code, self._find_latest_version(code.name, kind + " body", code.namespace)
        elif kind in ("package", "type"):
            specification = self._find_latest_version(code.name, kind, code.namespace)
        namespace = (body or code).namespace
        key = (namespace, code.name, kind, specification and specification.text, body and body.text)
        if key not in self.units:
            programs = [
                load_program(unit_part.text, self.catalog) if unit_part else None
                for unit_part in (specification, body)
            ]
            self.units[key] = PlsqlUnit(
                namespace, code.name, kind, programs[0], programs[1], compute_digest(key)
            )
        return self.units[key]

    def find_unit_by_digest(self, name: str, digest: bytes) -> PlsqlUnit | None:
        units = map(self.get_unit, self.catalog.find_entries(_CODE, name, StoredCode))
        return next((unit for unit in units if unit.digest == digest), None)

    def get_context_variable(self, name: str) -> Variable:
        """Return the package variable that stands for the application context attribute `name`."""

        def declare_variable() -> Variable:
            specification = tree.Program((tree.VariableDeclaration(name),))
            return PlsqlUnit(UNKNOWN_NAMESPACE, CONTEXT_PACKAGE, "package", specification).scope.variables[0]

        return self.get_or_compute((CONTEXT_PACKAGE, name), declare_variable)

    def is_declared(self, code: StoredCode) -> bool:
        versions = self.catalog.find_entries(
            _TRIGGER if code.kind == "trigger" else _CODE, code.name, StoredCode
        )
        return any(version.text.split() == code.text.split() for version in versions)

    def find_unit(
        self, name: str, default_namespace: Namespace, schema: str = "", link: str = ""
    ) -> PlsqlUnit | None:
        """Find the unit `name` in its own schema first, then through synonyms."""
        return self.get_or_compute(
            (name, default_namespace, schema, link),
            lambda: self._find_unit(name, default_namespace, schema, link),
        )

    def find_referencing_units(self, name: str) -> list[StoredCode]:
        """Return the units that reference `PKG.` or `PKG.X`."""
        return self.catalog.find_entries(_REFERENCE, name, StoredCode)

    def get_type_hierarchy(self, unit: PlsqlUnit) -> list[PlsqlUnit]:
        """Return the object type `unit`, followed by its supertypes."""
        result = [unit]
        while (name := result[-1].specification.parent) and len(result) < MAX_INHERITANCE:
            parent = self.find_unit(name[-1], result[-1].namespace, "".join(name[-2:-1]))
            if parent is None or parent in result:
                break
            result.append(parent)
        return result

    def resolve_name(self, name: Name, scope: PlsqlScope, link: str = "") -> Resolution | None:
        """Resolve `name` to a declaration visible in `scope`, or else to stored code."""
        if not name:
            return None
        if not link and (resolution := self._find_declaration(name, scope)):
            return resolution
        default_namespace = scope.unit.namespace
        if (unit := self.find_unit(name[0], default_namespace, "", link)) and (
            resolution := _resolve_member(unit, name[1:])
        ):
            return resolution
        if len(name) > 1 and (unit := self.find_unit(name[1], default_namespace, name[0], link)):
            return _resolve_member(unit, name[2:])
        return None

    def _find_declaration(self, name: Name, start: PlsqlScope) -> Resolution | None:
        scope: PlsqlScope | None = start
        while scope:
            if name[0] in scope.names and (
                scope.parent or scope.unit.kind != "type" or name[0] != scope.label
            ):
                entity = scope.names[name[0]]
                if len(name) == 1 or not isinstance(entity, list):  # `routine.x` is the routine's own x
                    return Resolution(entity, name[1:])
            if len(name) > 1 and scope.label == name[0] and name[1] in scope.names:
                return Resolution(scope.names[name[1]], name[2:])
            scope = scope.parent
        return self._find_attribute(name, start) if start.unit.kind == "type" else None

    def _find_attribute(self, name: Name, scope: PlsqlScope) -> Resolution | None:
        """Resolve an attribute or inherited method that a method references without SELF."""
        if name[0] == SELF:
            return None
        for unit in self.get_type_hierarchy(scope.unit):
            type_definition = unit.specification.type
            fields = type_definition.fields if isinstance(type_definition, tree.RecordType) else ()
            if any(field.name == name[0] for field in fields) and (
                result := self._find_declaration((SELF,), scope)
            ):
                return Resolution(result.entity, name)
            if name[0] in unit.scope.names and name[0] != unit.name:
                return Resolution(unit.scope.names[name[0]], name[1:])
        return None

    def _find_unit(self, name: str, default_namespace: Namespace, schema: str, link: str) -> PlsqlUnit | None:
        namespace = default_namespace.replace_schema(schema)
        versions = self.catalog.find_entries(_CODE, name, StoredCode)
        matching_versions = (
            [] if link else [code for code in versions if _is_in_namespace(code.namespace, namespace)]
        )
        if not matching_versions:
            target = self.catalog.resolve_table(name, default_namespace, schema, link)
            namespace, versions = target.namespace, self.catalog.find_entries(_CODE, target.name, StoredCode)
            possible = [
                code for code in versions if code.namespace.is_compatible_with(namespace) and not link
            ]
            matching_versions = [
                code
                for code in versions
                if _is_in_namespace(code.namespace, namespace) and (namespace.system or not link)
            ] or possible
        if not matching_versions or not all(
            item.namespace.is_compatible_with(other.namespace)
            for item in matching_versions
            for other in matching_versions
        ):
            return None
        return self.get_unit(
            max(matching_versions, key=lambda code: (code.kind.endswith("body"), _get_precedence(code)))
        )

    def _find_latest_version(self, name: str, kind: str, namespace: Namespace) -> StoredCode | None:
        versions = self.catalog.find_entries(_CODE, name, StoredCode)
        matches = [
            code for code in versions if code.kind == kind and code.namespace.is_compatible_with(namespace)
        ]
        return max(
            matches, key=lambda code: (code.namespace == namespace, _get_precedence(code)), default=None
        )


def _index_references(catalog: Catalog) -> dict[str, list[StoredCode]]:
    result: dict[str, list[StoredCode]] = defaultdict(list)
    for code in sorted(catalog.find_entries(_CODE, _ALL, StoredCode), key=_get_precedence):
        names = [
            name.split(".") for name in find_distinct_words(code.text.upper().replace('"', ""), _DOTTED_NAME)
        ]
        pairs = {pair for parts in names for pair in pairwise(parts)}
        for name in {first for first, _ in pairs} | {".".join(pair) for pair in pairs}:
            result[name].append(code)
    return result


def _is_in_namespace(code_namespace: Namespace, namespace: Namespace) -> bool:
    return code_namespace.is_compatible_with(namespace) and code_namespace.schema == namespace.schema


def _get_precedence(code: StoredCode) -> Precedence:
    return Precedence(changed=code.changed, tiebreaker=(code.namespace, code.name, code.kind, code.text))


def _resolve_member(unit: PlsqlUnit, rest: Name) -> Resolution | None:
    if not unit.is_container:
        return None if rest else Resolution(unit.routines or unit, ())
    if rest:
        return (
            Resolution(unit.scope.names[rest[0]], rest[1:])
            if rest[0] in unit.scope.names
            else Resolution(unit, rest)
        )
    if unit.kind == "type":
        return Resolution(unit.type or unit, ())
    return None
