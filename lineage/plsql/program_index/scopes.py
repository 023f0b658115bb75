"""PL/SQL scopes and the entities that names resolve to."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from lineage.identity import Namespace, join_name_parts
from lineage.plsql.syntax import tree

SELF = "SELF"


@dataclass(eq=False)
class Variable:
    declared: tree.VariableDeclaration
    scope: PlsqlScope
    cursor: Subprogram | None = None  # an explicit cursor's query, as a function of its parameters

    @cached_property
    def key(self) -> str:
        return str(id(self))

    @property
    def is_package_level(self) -> bool:
        return self.scope.owner is None

    @cached_property
    def initialiser(self) -> Subprogram | None:
        """The initial or default value, wrapped as a function."""
        initial, scope = self.declared.initial, self.scope
        if self.declared.mode in ("in", "out", "in out"):
            scope = scope.parent or scope
        return (
            _build_function(self.declared.name, (), initial, self.declared.line, scope) if initial else None
        )


@dataclass(eq=False)
class Subprogram:
    routine: tree.Routine
    outer: PlsqlScope
    job: str = ""  # empty if inlined into its caller: a nested routine or cursor
    is_private: bool = False

    @cached_property
    def scope(self) -> PlsqlScope:
        """The scope of the parameters."""
        parameters, traits = self.routine.parameters, self.routine.traits
        if self.is_method and SELF not in (parameter.name for parameter in parameters):
            self_type = tree.TypeName((self.outer.unit.name,))
            parameters = (tree.VariableDeclaration(SELF, self_type, mode="in out"), *parameters)
        if "CONSTRUCTOR" in traits:
            parameters = (replace(parameters[0], mode="out"), *parameters[1:])
        return PlsqlScope(self.outer.unit, self.outer, self, self.routine.name).add_declarations(parameters)

    @cached_property
    def parameters(self) -> list[Variable]:
        return self.scope.variables

    @property
    def name(self) -> str:
        """The job name, such as PKG.RUN."""
        unit = self.outer.unit
        return (
            join_name_parts(unit.name, self.routine.name)
            if unit.is_container and self is not unit.initialization
            else unit.name
        )

    @property
    def is_cursor(self) -> bool:
        match self.routine.body:
            case tree.Block(body=[tree.Return(value=tree.Sql())]):
                return True
        return False

    @property
    def is_method(self) -> bool:
        return not self.routine.traits.isdisjoint(("MEMBER", "CONSTRUCTOR"))


@dataclass(eq=False)
class NamedType:
    definition: tree.TypeName | tree.RecordType | tree.CollectionType
    scope: PlsqlScope
    name: str


Entity = Variable | NamedType | list[Subprogram]


@dataclass(eq=False)
class PlsqlScope:
    unit: PlsqlUnit
    parent: PlsqlScope | None = None
    owner: Subprogram | None = None  # the routine that owns the variables; None in a package
    label: str = ""
    node: object = None  # of a child scope
    names: dict[str, Entity] = field(default_factory=dict)
    _children: dict[object, PlsqlScope] = field(default_factory=dict)

    @property
    def variables(self) -> list[Variable]:
        return [entity for entity in self.names.values() if isinstance(entity, Variable)]

    def get_child_scope(
        self, node: object, declarations: Iterable[tree.Declaration], label: str = ""
    ) -> PlsqlScope:
        """Return the child scope of `node`, cached so that every trace of `node` shares it."""
        if node not in self._children:
            self._children[node] = PlsqlScope(self.unit, self, self.owner, label, node).add_declarations(
                declarations
            )
        return self._children[node]

    def add_declarations(self, declarations: Iterable[tree.Declaration]) -> PlsqlScope:
        routines: dict[str, list[tree.Routine]] = defaultdict(list)
        for node in declarations:
            match node:
                case tree.VariableDeclaration():
                    self.names[node.name] = Variable(node, self)
                case tree.TypeDefinition():
                    self.names[node.name] = NamedType(node.type, self, node.name)
                case tree.Cursor(query=tree.Sql() as query):
                    rows = _build_function(node.name, node.parameters, query, query.line, self)
                    rows.routine = replace(rows.routine, returns=node.returns)
                    self.names[node.name] = Variable(tree.VariableDeclaration(node.name), self, rows)
                case tree.Routine():
                    routines[node.name].append(node)
        for name, overloads in routines.items():
            self.names[name] = [Subprogram(routine, self) for routine in _merge_declarations(overloads)]
        return self


class PlsqlUnit:
    """A package or type with its body, a standalone routine, a trigger, or a script's context."""

    def __init__(
        self,
        namespace: Namespace,
        name: str = "",
        kind: str = "script",
        specification: tree.Program | None = None,
        body: tree.Program | None = None,
        digest: bytes = b"",
    ) -> None:
        self.digest = digest  # identifies a version of a stored unit across runs
        self.namespace, self.name, self.kind = namespace, name, kind
        self.specification = specification or tree.Program()
        self.body = body or tree.Program()
        self.has_specification, self.has_body = specification is not None, body is not None
        self.job = "oracle:" + join_name_parts(namespace.id, name)
        self.scope = PlsqlScope(self, label=name).add_declarations(
            (*self.specification.declarations, *self.body.declarations)
        )
        self.routines = [
            subprogram
            for definitions in self.scope.names.values()
            if isinstance(definitions, list)
            for subprogram in definitions
        ]
        self.initialization: Subprogram | None = None
        if block := self.body.initialization:
            self.initialization = Subprogram(
                tree.Routine(name, "package", block.line, body=block), self.scope, self.job
            )
        self._name_jobs()

    @property
    def is_container(self) -> bool:
        return self.kind in ("package", "type")

    @property
    def is_wrapped(self) -> bool:
        return self.specification.wrapped or self.body.wrapped

    @property
    def has_invokers_rights(self) -> bool:
        return self.specification.invokers_rights or self.body.invokers_rights

    @cached_property
    def routine_indexes(self) -> dict[Subprogram, int]:
        return {subprogram: index for index, subprogram in enumerate(self.routines)}

    @cached_property
    def type(self) -> NamedType | None:
        definition = self.specification.type
        return NamedType(definition, self.scope, self.name) if definition else None

    def _name_jobs(self) -> None:
        declarations = self.specification.declarations
        public = {_build_overload_key(node) for node in declarations if isinstance(node, tree.Routine)}
        has_unparsed = self.is_wrapped or any(isinstance(node, tree.Unparsed) for node in declarations)
        is_public_known = self.kind == "package" and bool(
            public or (self.has_specification and not has_unparsed)
        )
        for subprogram in self.routines:
            routine, overloads = subprogram.routine, self.scope.names[subprogram.routine.name]
            subprogram.job = self.job
            subprogram.is_private = is_public_known and _build_overload_key(routine) not in public
            if self.is_container and (routine.body or "EXTERNAL" in routine.traits):
                subprogram.job += "." + routine.name
                if isinstance(overloads, list) and len(overloads) > 1:
                    subprogram.job += _format_signature(routine, [other.routine for other in overloads])


def _build_overload_key(routine: tree.Routine) -> tuple[str, ...]:
    return routine.name, *(parameter.name for parameter in routine.parameters)


def _build_function(
    name: str,
    parameters: tuple[tree.VariableDeclaration, ...],
    result: tree.PlsqlExpression,
    line: int,
    scope: PlsqlScope,
) -> Subprogram:
    body = tree.Block(line, body=(tree.Return(line, result),))
    return Subprogram(tree.Routine(name, "function", line, parameters, body), scope)


def _merge_declarations(overloads: list[tree.Routine]) -> list[tree.Routine]:
    """Merge the defaults of forward declarations into their definitions; keep undefined ones."""
    definitions = [routine for routine in overloads if routine.body or "EXTERNAL" in routine.traits]
    for header in overloads:
        names = [parameter.name for parameter in header.parameters]
        matches = [
            i for i, routine in enumerate(definitions) if [p.name for p in routine.parameters] == names
        ]
        if not matches:
            definitions.append(header)
        elif len(matches) == 1 and not header.body:
            routine = definitions[matches[0]]
            pairs = zip(routine.parameters, header.parameters, strict=True)
            parameters = tuple(
                replace(parameter, initial=parameter.initial or other.initial) for parameter, other in pairs
            )
            definitions[matches[0]] = replace(routine, parameters=parameters)
    return definitions


def _format_signature(routine: tree.Routine, overloads: list[tree.Routine]) -> str:
    """Return the signature that distinguishes `routine` from `overloads`, in any order."""

    def format_types(overload: tree.Routine) -> list[str]:
        return [
            "%".join(filter(None, (join_name_parts(*p.type.name), p.type.anchor)))
            for p in overload.parameters
        ]

    def format_parameters(overload: tree.Routine) -> list[str]:
        return [
            f"{p.name} {type_}" for p, type_ in zip(overload.parameters, format_types(overload), strict=True)
        ]

    for describe in (format_types, format_parameters):
        if sum(describe(other) == describe(routine) for other in overloads) == 1:
            return f"({', '.join(describe(routine))})"
    returns = f" RETURN {join_name_parts(*routine.returns.name)}" if routine.kind == "function" else ""
    return f"({', '.join(format_parameters(routine))}){returns}"
