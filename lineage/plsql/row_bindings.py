"""Finds the cursors, lookups and assignments that set the variables of each static SQL statement.

The result is text for `RowLogic.bindings`, and the names whose values those bindings do not explain.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from lineage.identity import join_name_parts
from lineage.plsql.row_steps import (
    MAX_STEP_COUNT,
    BindingPath,
    BindingStep,
    build_step,
    collect_words,
    drop_redundant_bindings,
    extend_path,
    forget_name,
    forget_names,
    forget_steps,
    is_shared_change,
    make_optional,
    restrict_path,
    select_bindings,
)
from lineage.plsql.syntax import tree
from lineage.row_logic import Binding
from lineage.sql import Name

_END_OF_CURSOR = re.compile(r"[\w.$#]+\s*(%\s*NOTFOUND|\.\s*COUNT\s*=\s*0)", re.IGNORECASE)


class RowContext(NamedTuple):
    bindings: tuple[Binding, ...]
    caveat: str
    words: frozenset[str]  # in the statement and its bindings
    opaque_words: frozenset[str]  # as a variable, each may hold any value that it was ever assigned
    tested_words: frozenset[str] = frozenset()  # in any condition of the routine


class RowContextFinder:
    def __init__(
        self,
        body: tree.Block,
        find_cursor: Callable[[Name], tree.Cursor | None],
        get_into_names: Callable[[tree.Sql], tuple[list[str], bool]],
        find_routines: Callable[[Name], list[tree.Routine]],
        parameter_names: Iterable[str],
    ) -> None:
        """`get_into_names` returns the variables after a statement's INTO, and whether it is BULK COLLECT."""
        self._find_cursor, self._get_into_names = find_cursor, get_into_names
        self._paths: dict[tree.Sql | tree.ReferenceNode, BindingPath] = {}
        self._contexts: dict[tree.Sql | tree.ReferenceNode, RowContext] = {}
        self._tested_words: set[str] = set()
        self._find_routines = find_routines
        self._parameter_names = frozenset(parameter_names)
        self._queries: dict[Name, tuple[tree.Sql | None, list[BindingStep]]] = {}  # of the open cursors
        blocks = [node for node in _iter_statements((body,)) if isinstance(node, tree.Block)]
        declarations = [item for block in blocks for item in block.declarations]
        self._cursors = {item.name: item for item in declarations if isinstance(item, tree.Cursor)}
        self._is_ambiguous = len(self._cursors) < sum(isinstance(item, tree.Cursor) for item in declarations)
        has_routines = any(isinstance(item, tree.Routine) for item in declarations)
        # No call can change these, unless they are its arguments.
        self._private_names = {
            item.name
            for item in declarations
            if isinstance(item, tree.VariableDeclaration) and (not has_routines or item.mode == "constant")
        }
        self._walk_statements((body,), BindingPath())

    def is_in_row_loop(self, call: tree.ReferenceNode) -> bool:
        path = self._paths.get(call)
        return bool(path and path.is_in_loop and any(step.binding.kind == "rows" for step in path.steps))

    def get_context(self, sql: tree.Sql | tree.ReferenceNode) -> RowContext | None:
        """Return what sets the variables of the statement or procedure call `sql`."""
        if sql in self._paths and sql not in self._contexts:
            self._contexts[sql] = self._build_context(sql.text, self._paths[sql])
        return self._contexts.get(sql)

    def _build_context(self, text: str, path: BindingPath) -> RowContext:
        context = select_bindings(text, path)
        is_complete = len(path.steps) < MAX_STEP_COUNT  # then a local name without a step is out of scope
        unbound_words = context.unbound_words - self._private_names if is_complete else context.unbound_words
        return RowContext(
            tuple(drop_redundant_bindings(context.bindings, self._parameter_names)),
            path.caveat,
            frozenset(context.words),
            frozenset(context.opaque_words | unbound_words),
            frozenset(self._tested_words & context.words),
        )

    def _walk_statements(self, statements: tree.Statements, path: BindingPath) -> list[BindingStep]:
        """Return the steps that `statements` add to `path`."""
        added: list[BindingStep] = []
        for node in statements:
            steps = self._walk_statement(node, path)
            added += steps
            path = extend_path(path, steps)
            if isinstance(node, tree.Branch) and any(
                isinstance(item, tree.Jump | tree.Return) for arm in node.arms for item in arm.body
            ):
                path = path._replace(tested_words=path.tested_words | _collect_tested_words(node))
        return added

    def _walk_statement(self, node: tree.Statement, path: BindingPath) -> list[BindingStep]:
        match node:
            case tree.Block():
                return self._walk_block(node, path)
            case tree.Branch():
                words = _collect_tested_words(node)
                self._tested_words |= words
                arm_path = restrict_path(path._replace(tested_words=path.tested_words | words))
                arms = [(arm.body, self._walk_statements(arm.body, arm_path)) for arm in node.arms]
                steps = [replace(step, words=step.words | words) for _, steps in arms for step in steps]
                return _build_resets(arms, words) + make_optional(steps)
            case tree.Loop():
                return self._walk_loop(node, path)
            case tree.EmbeddedSql():
                self._paths[node.sql] = path
            case tree.Invocation():
                self._paths[node.routine] = path
            case tree.Open():
                self._queries[node.cursor.name] = (
                    (node.query if isinstance(node.query, tree.Sql) else None, [])
                    if node.query
                    else self._bind_cursor(node.cursor)
                )
                return []
        return self._bind_targets(node, path)

    def _walk_block(self, node: tree.Block, path: BindingPath) -> list[BindingStep]:
        declarations = [item for item in node.declarations if isinstance(item, tree.VariableDeclaration)]
        declared = [
            _bind_value(item.name, item.initial)
            if item.initial
            else build_step(Binding("unknown", (item.name,)))
            for item in declarations
        ]
        steps = declared + self._walk_statements(node.body, extend_path(path, declared))
        handler_path = restrict_path(extend_path(path, make_optional(steps))) if node.handlers else path
        arms = [(item.body, self._walk_statements(item.body, handler_path)) for item in node.handlers]
        resets = _build_resets([(node.body, steps), *arms], frozenset(item.name for item in declarations))
        return resets + make_optional(steps + [step for _, steps in arms for step in steps])

    def _bind_targets(self, node: tree.Statement, path: BindingPath) -> list[BindingStep]:
        """Return the steps of a simple statement."""
        match node:
            case tree.Assignment():
                is_plain = not node.target.suffixes
                return [_bind_value(join_name_parts(*node.target.name), node.value if is_plain else None)]
            case tree.EmbeddedSql():
                names, is_bulk = self._get_into_names(node.sql)
                if not names or node.sql.text[:4].upper() not in ("SELE", "WITH"):
                    return forget_names(names)
                # Outside a loop a lookup often reads a batch number or a watermark, which has moved on.
                is_optional = not (is_bulk or path.is_in_loop)
                binding = Binding("rows" if is_bulk else "lookup", tuple(names), node.sql.text, is_optional)
                return [build_step(binding, is_bulk=is_bulk, has_into=True)]
            case tree.Fetch():
                names = [join_name_parts(*target.name) for target in node.into]
                query, parameters = self._queries.get(node.cursor.name, (None, []))
                if query is None or any(target.suffixes for target in node.into):
                    return forget_names(names)
                is_repeated = node.bulk or path.is_in_loop
                kind: Literal["rows", "lookup"] = "rows" if is_repeated else "lookup"
                step = build_step(Binding(kind, tuple(names), query.text, not is_repeated), is_bulk=node.bulk)
                return [*parameters, step, *forget_steps(parameters)]
            case tree.Invocation() if node.routine.name[0] == "DBMS_OUTPUT":
                return []
            case tree.Invocation() | tree.Execute():
                routines = self._find_routines(node.routine.name) if isinstance(node, tree.Invocation) else []
                # `IndirectSources.returned` has what a callee puts into the shared names.
                shared = [
                    build_step(Binding("unknown", (name,), "", True))
                    for name in self._list_shared_names(path)
                ]
                return shared + forget_names(_list_arguments(node, routines))
            case tree.Label() | tree.Unparsed():
                return forget_steps(list(path.steps))
        return []

    def _list_shared_names(self, path: BindingPath) -> list[str]:
        """Return the bound variables that a call may change."""
        steps = (
            s for s in path.steps if s.binding.kind != "unknown" and not s.variables <= self._private_names
        )
        names = {name for step in steps for name in step.binding.names}
        return sorted(name for name in names if name.partition(".")[0] not in self._private_names)

    def _bind_cursor(self, reference: tree.ReferenceNode) -> tuple[tree.Sql | None, list[BindingStep]]:
        """Return the query of the cursor `reference`, and the steps that set its parameters."""
        cursor = self._cursors.get(join_name_parts(*reference.name)) or self._find_cursor(reference.name)
        if cursor is None or self._is_ambiguous or cursor.returns.name:
            return None, []
        arguments = map_arguments(reference, cursor.parameters)
        return cursor.query, [
            _bind_value(parameter.name, arguments.get(parameter.name)) for parameter in cursor.parameters
        ]

    def _walk_loop(self, node: tree.Loop, path: BindingPath) -> list[BindingStep]:
        nested = list(_iter_statements(node.body))
        # An earlier iteration may have set them.
        changes = [step for item in nested for step in self._bind_targets(item, path)]
        steps = list({step: None for step in changes if is_shared_change(step)})
        steps += forget_steps([step for step in changes if not is_shared_change(step)])
        iteration, is_row_loop = node.iteration, False
        if iteration:
            names, source = tuple(item.name for item in iteration.variables), iteration.sources[0]
            self._private_names.update(names)
            query, parameters = (
                self._bind_cursor(source)
                if isinstance(source, tree.ReferenceNode) and iteration.kind == "rows"
                else (source, [])
            )
            if isinstance(query, tree.Sql) and iteration.kind == "rows":
                steps += [
                    *parameters,
                    build_step(Binding("rows", names, query.text)),
                    *forget_steps(parameters),
                ]
                is_row_loop = True
            else:
                steps += forget_names(list(names))
                texts = [
                    item.text.upper() for item in iteration.sources if isinstance(item, tree.PlsqlExpression)
                ]
                collections = [name for step in path.steps if step.is_bulk for name in step.binding.names]
                is_row_loop = any(
                    texts in (["1", f"{name}.COUNT"], [f"{name}.FIRST", f"{name}.LAST"])
                    for name in collections
                )
        elif node.body and isinstance(first := node.body[0], tree.Fetch):
            is_row_loop = self._queries.get(first.cursor.name, (None,))[0] is not None
        is_complete = is_row_loop and not node.test and not _may_skip_rows(nested)
        words = collect_words(node.test.text if node.test else "")
        self._tested_words |= words
        body_path = extend_path(path._replace(is_in_loop=True, tested_words=path.tested_words | words), steps)
        added = self._walk_statements(node.body, body_path if is_complete else restrict_path(body_path))
        return make_optional(steps + added)


def map_arguments(
    call: tree.ReferenceNode, parameters: Iterable[tree.VariableDeclaration]
) -> dict[str, tree.PlsqlExpression]:
    """Return the arguments of `call` by parameter name."""
    entries = [
        entry for suffix in call.suffixes if isinstance(suffix, tree.Arguments) for entry in suffix.entries
    ]
    return {
        name or parameter.name: value for (name, value), parameter in zip(entries, parameters, strict=False)
    }


def _iter_statements(statements: tree.Statements) -> Iterator[tree.Statement]:
    for node in statements:
        yield node
        if isinstance(node, tree.Block | tree.Loop):
            yield from _iter_statements(node.body)
        for part in (
            node.handlers
            if isinstance(node, tree.Block)
            else node.arms
            if isinstance(node, tree.Branch)
            else ()
        ):
            yield from _iter_statements(part.body)


def _may_skip_rows(statements: list[tree.Statement]) -> bool:
    arms = [arm for node in statements if isinstance(node, tree.Branch) for arm in node.arms]
    final_exits = {
        node for arm in arms if arm.test and _END_OF_CURSOR.fullmatch(arm.test.text) for node in arm.body
    }
    return any(
        (isinstance(node, tree.Jump | tree.Return) and node not in final_exits)
        or (
            isinstance(node, tree.Block)
            and any(
                isinstance(item, tree.EmbeddedSql) and item.sql.text[:6].upper() != "SELECT"
                for item in _iter_statements(node.body)
            )
            and node.handlers
        )
        for node in statements
    )


def _list_arguments(node: tree.Invocation | tree.Execute, routines: list[tree.Routine]) -> list[str]:
    """Return the variables that `node` may set. `routines` are the overloads that it may call, if known."""
    if isinstance(node, tree.Execute):
        values = [*node.into, *(value for mode, value in node.sql.using if mode != "in")]
    elif routines:
        values = [
            value
            for routine in routines
            for name, value in map_arguments(node.routine, routine.parameters).items()
            if any(parameter.name == name and parameter.mode != "in" for parameter in routine.parameters)
        ]
    else:
        values = [
            value
            for suffix in node.routine.suffixes
            if isinstance(suffix, tree.Arguments)
            for _, value in suffix.entries
        ]
        values += [replace(node.routine, name=node.routine.name[:-1])] * (
            len(node.routine.name) > 1
        )  # v.DELETE
    return [join_name_parts(*value.name) for value in values if isinstance(value, tree.ReferenceNode)]


def _build_resets(
    arms: list[tuple[tree.Statements, list[BindingStep]]], excluded: frozenset[str]
) -> list[BindingStep]:
    """Return a reset for each name that all of `arms` set before they read it. One of `arms` always runs."""
    read_words, name_sets = set(excluded), []
    for body, steps in arms:
        names: set[str] = set()
        for step in steps:
            read_words |= (step.words | step.variables if step.is_opaque else step.words) - names
            if not (step.binding.is_optional or step.is_opaque):
                names.update(step.binding.names)
        if not (body and _ends_routine(body[-1])):
            name_sets.append(names)
    return [
        replace(build_step(Binding("unknown", (name,))), is_reset=True)
        for name in sorted(set.intersection(*name_sets) if name_sets else ())
        if name.partition(".")[0] not in read_words
    ]


def _ends_routine(node: tree.Statement) -> bool:
    return isinstance(node, tree.Return) or (isinstance(node, tree.Jump) and node.kind == "RAISE")


def _bind_value(name: str, value: tree.PlsqlExpression | None) -> BindingStep:
    if value is None:
        return forget_name(name)
    may_be_rounded = "*" in value.text or "/" in value.text  # by the variable's type
    return build_step(Binding("value", (name,), value.text, may_be_rounded))


def _collect_tested_words(node: tree.Branch) -> frozenset[str]:
    return frozenset(word for arm in node.arms if arm.test for word in collect_words(arm.test.text))
