"""Embedded SQL: `lineage.sql` traces it and resolves variables and functions through hooks."""

import dataclasses
from collections.abc import Callable
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from lineage.analysis import Write
from lineage.column_lineage import ColumnLineage, read_field
from lineage.control_flow import TableScan
from lineage.identity import FieldRef, TableRef, join_name_parts
from lineage.plsql.abstract_values import data, symbols, templates
from lineage.plsql.abstract_values.data import UNKNOWN_FIELDS, AbstractValue
from lineage.plsql.abstract_values.symbols import ELEMENT
from lineage.plsql.dynamic import selected
from lineage.plsql.expressions.calls import CallArgument
from lineage.plsql.expressions.names import NameReference
from lineage.plsql.expressions.substitution import Substitution
from lineage.plsql.program_index import types
from lineage.plsql.program_index.scopes import Variable
from lineage.plsql.statements.frame import Frame
from lineage.plsql.statements.row_context import add_row_context
from lineage.plsql.syntax import tree
from lineage.plsql.syntax.programs import parse_routines
from lineage.sql import (
    Argument,
    Call,
    Context,
    Name,
    Query,
    StatementResult,
    TableName,
    Tokens,
    tokenize,
    trace_outcome,
)
from lineage.words import build_word_set

PLACEHOLDER_MARKER = "HOLE$"  # marks an unresolved part of dynamic SQL in a name

_UNKNOWN = ColumnLineage("?", assumed=True)
EVENT_ATTRIBUTES = build_word_set("""
    ORA_CLIENT_IP_ADDRESS ORA_DATABASE_NAME ORA_DICT_OBJ_NAME ORA_DICT_OBJ_OWNER ORA_DICT_OBJ_TYPE
    ORA_INSTANCE_NUM ORA_LOGIN_USER ORA_SYSEVENT
""")


class SqlHooks:
    """The hooks for one statement."""

    def __init__(
        self,
        frame: Frame,
        site: object,
        resolve_symbols: Callable[[AbstractValue], AbstractValue] = lambda abstract_value: abstract_value,
    ):
        self.frame = frame
        self._site = site
        self._resolve_symbols = resolve_symbols
        self._returned_values: dict[int, tuple[ColumnLineage | Query, AbstractValue]] = {}
        self._objects: dict[str, AbstractValue] = {}  # keyed by constructor text

    def build_context(self) -> Context:
        outer = self.frame.context
        return dataclasses.replace(
            outer,
            variable=lambda name: self.resolve_variable(name) or outer.variable(name),
            call=lambda call: self.resolve_call(call) or outer.call(call),
            table=lambda name: self.resolve_table(name) or outer.table(name),
            with_functions=self.declare_functions,
            literal=self.find_literal,
            findings=[],
        )

    def resolve_variable(self, name: Name) -> ColumnLineage | Query | None:
        text = join_name_parts(*name)
        if text in EVENT_ATTRIBUTES:
            return ColumnLineage(text)
        if any(PLACEHOLDER_MARKER in part for part in name) and not name[0].startswith(":"):
            return _UNKNOWN
        return self._convert_result(
            NameReference(self.frame, text, (self._site, text)).evaluate_name(name), text
        )

    def find_literal(self, name: Name) -> str | None:
        """Return the value of a function's variable in a trace for a caller's literals, outside any loop."""
        frame, text = self.frame, join_name_parts(*name)
        resolution = frame.program_index.resolve_name(name, frame.scope)
        if frame.owner.routine.kind != "function" or not (
            resolution and isinstance(resolution.entity, Variable)
        ):
            return None
        variable = NameReference(frame, text, (self._site, text)).evaluate_name(name) or data.UNSET
        frame.record_literal_symbols(variable.value)
        return (
            templates.get_single_literal(variable.templates) if frame.depth and not frame.loop_depth else None
        )

    def resolve_call(self, call: Call) -> ColumnLineage | Query | None:
        arguments = [self._convert_argument(argument, call.text) for argument in call.arguments]
        remaining_arguments = iter(arguments)
        steps = [
            step if isinstance(step, str) else list(islice(remaining_arguments, step)) for step in call.path
        ]
        use = NameReference(self.frame, call.text, (self._site, call.text))
        if call.name[0] == "TREAT":
            is_object = arguments and arguments[0].abstract_value.object_unit
            abstract_value = (
                use.evaluate_treat(arguments[0].abstract_value, call.name[1:], steps[1:])
                if is_object
                else None
            )
        else:
            last, _, link = call.name[-1].partition("@")
            abstract_value = use.evaluate_name((*call.name[:-1], last), steps, link)
        return self._convert_result(abstract_value, call.text)

    def declare_functions(self, declarations: Tokens) -> None:
        self.frame.scope = self.frame.scope.get_child_scope(declarations.text, parse_routines(declarations))

    def convert_query(self, query: Query) -> AbstractValue:
        row_dependencies = symbols.build_row_dependencies(query.conditions, query.tables)
        fields = [
            (name or "".join(value.text.upper().split()), self._convert_column(value))
            for name, value in query.columns
        ]
        for position, inner in query.nested:
            if fields[position][1].shape == "scalar":
                fields[position] = (fields[position][0], self.convert_query(inner))
        if query.unexpanded_tables:
            stars = (
                read_field(FieldRef(table, UNKNOWN_FIELDS), UNKNOWN_FIELDS)
                for table in query.unexpanded_tables
            )
            rest = (
                data.merge_values(stars)
                if len(query.unexpanded_tables) == 1
                else ColumnLineage(UNKNOWN_FIELDS, assumed=True)
            )
            fields.insert(query.unexpanded_start, (UNKNOWN_FIELDS, AbstractValue(rest)))
        elif query.fallback_value:
            fields.append((UNKNOWN_FIELDS, AbstractValue(query.fallback_value)))
        parts: dict[str, AbstractValue] = {}
        for position, (name, abstract_value) in enumerate(fields, 1):
            parts[name if name and name not in parts else f"#{position}"] = data.apply_row_dependencies(
                abstract_value, row_dependencies
            )
        collection = data.build_collection(
            {ELEMENT: data.build_record(selected.attach_column_templates(parts), row_dependencies)},
            row_dependencies,
        )
        return replace(collection, requirement=query.get_requirement())

    def list_returned_values(self) -> list[AbstractValue]:
        return [abstract_value for _, abstract_value in self._returned_values.values()]

    def get_rowtype_fields(self, table: TableRef) -> dict[str, ColumnLineage]:
        """Return the fields assigned in a %ROWTYPE record of the undefined `table`."""
        rows = map(data.get_element, self.list_returned_values())
        fields = (
            row.parts.items() for row in rows if row.type_family == table.name and UNKNOWN_FIELDS in row.parts
        )
        return {name: data.collapse_value(part) for name, part in next(fields, ()) if name != UNKNOWN_FIELDS}

    def resolve_table(self, name: TableName) -> TableRef | Query | None:
        """Resolve a table whose name is unresolved or that the routine has created."""
        frame = self.frame
        if PLACEHOLDER_MARKER in name.name + name.schema + name.link:
            return symbols.build_symbolic_table(PLACEHOLDER_MARKER, PLACEHOLDER_MARKER + name.name)
        if (
            not frame.created_tables
            or (table := frame.context.resolve_table(name)) not in frame.created_tables
        ):
            return None
        columns = tuple(
            (column, read_field(FieldRef(table, column), column)) for column in frame.created_tables[table]
        )
        return Query(columns, tables=frozenset((table,)))

    def _convert_column(self, value: ColumnLineage) -> AbstractValue:
        """Convert a column, restoring the fields of an object constructed in the select list."""
        objects = [self._objects.get(text) for text in value.text.split("\n  or ")]
        if all(objects):
            return data.apply_row_dependencies(data.merge_alternatives(list(filter(None, objects))), value)
        if "COLLECT" in value.text.upper() or "MULTISET" in value.text.upper():
            collected = [
                abstract_value
                for text, abstract_value in self._objects.items()
                if abstract_value.object_unit and text in value.text
            ]
            if collected:
                return data.apply_row_dependencies(data.build_collection({ELEMENT: collected[-1]}), value)
        return AbstractValue(value, type_family=types.infer_type_family(self.frame.program_index, value))

    def _convert_argument(self, argument: Argument, text: str) -> CallArgument:
        actual = argument.value
        _, abstract_value = self._returned_values.get(id(actual), (None, None))
        if isinstance(actual, Query):
            return CallArgument(abstract_value or self.convert_query(actual), "the rows", argument.name)
        string_templates = selected.extract_literal_templates(actual)
        is_literal = bool(string_templates) and f"({actual.text})" in text
        abstract_value = abstract_value or replace(self._convert_column(actual), templates=string_templates)
        return CallArgument(abstract_value, actual.text, argument.name, is_literal=is_literal)

    def _convert_result(
        self, abstract_value: AbstractValue | None, text: str
    ) -> ColumnLineage | Query | None:
        if abstract_value is None:
            return None
        abstract_value = self._resolve_symbols(abstract_value)
        result = (
            abstract_value.value if abstract_value.shape == "scalar" else _convert_to_query(abstract_value)
        )
        self._returned_values[id(result)] = (result, abstract_value)
        if abstract_value.shape != "scalar":
            self._objects[text] = abstract_value
        return result


@lru_cache(maxsize=32)  # a loop's statements are traced again
def _get_tokens(sql: tree.Sql, dialect: str) -> Tokens:
    source_tokens = sql.get_source_tokens()
    return source_tokens[sql.span] if source_tokens else tokenize(sql.text, dialect, sql.line)


def trace_sql(
    frame: Frame, sql: tree.Sql, unknown: ColumnLineage = _UNKNOWN
) -> tuple[StatementResult, AbstractValue | None]:
    """Record the writes of `sql` and return its rows. `unknown` replaces unresolved tables."""
    tokens, scope, hooks = _get_tokens(sql, frame.context.dialect), frame.scope, SqlHooks(frame, sql)
    context = hooks.build_context()
    outcome = trace_outcome(tokens, context)
    frame.scope = scope
    writes, rows = outcome.writes, hooks.convert_query(outcome.rows) if outcome.rows else None
    if frame.is_partial or PLACEHOLDER_MARKER in sql.text:  # the dynamic SQL finding already covers this
        placeholder_substitution = Substitution(
            lambda key: AbstractValue(unknown) if key == PLACEHOLDER_MARKER else None
        )
        writes = tuple(
            _drop_unknown_fields(placeholder_substitution.substitute_write(write))
            for write in writes
            if _is_informative(write)
        )
        rows = rows and placeholder_substitution.substitute_abstract_value(rows)
    elif len(writes) == 1 and not writes[0].values and (values := hooks.get_rowtype_fields(writes[0].target)):
        writes = (replace(writes[0], values=values),)
    else:
        for finding in context.findings:
            frame.record_finding(finding)
    if outcome.rows:
        unrestricted = (TableScan(table, frozenset()) for table in outcome.rows.tables)
        frame.statement_events.queries.update(outcome.scans or unrestricted)
    is_partial = frame.is_partial or PLACEHOLDER_MARKER in sql.text
    if frame.dynamic_sql_stack or is_partial or writes:
        frame.indirect_sources.record_dynamic_query(outcome.rows.tables if outcome.rows else ())
    elif outcome.rows and frame.owner.routine.kind == "function":
        frame.indirect_sources.record_query(sql.text, outcome.named_tables, scope)
    for position, write in enumerate(writes):
        inputs = (*hooks.list_returned_values(), AbstractValue(unknown))
        logic = tuple(
            add_row_context(frame, sql, item, inputs, is_partial=is_partial) for item in write.logic
        )
        frame.record_write(
            (sql, position),
            replace(write, logic=logic),
            empties=write.operation == "delete" and _affects_all_rows(tokens),
        )
        if (
            write.operation in ("create", "view")
            and frame.dynamic_sql_stack
            and not (frame.is_partial or context.findings or write.stars)
        ):
            frame.record_created_table(write.target, list(write.values))
    return outcome, rows


def _affects_all_rows(tokens: Tokens) -> bool:
    index = tokens.find_word(("WHERE", "PARTITION", "SUBPARTITION", "("))
    return tokens.get_text(index, len(tokens)).upper().replace(" ", "") in ("", "WHERE1=1")


def _is_informative(write: Write) -> bool:
    """Reject unresolved targets, and views with an unknown query, which would mask a definition."""
    return PLACEHOLDER_MARKER not in write.target.id and (write.operation != "view" or bool(write.values))


def _drop_unknown_fields(write: Write) -> Write:
    return replace(
        write, values={name: value for name, value in write.values.items() if PLACEHOLDER_MARKER not in name}
    )


def _convert_to_query(abstract_value: AbstractValue) -> Query:
    row, row_dependencies = data.get_element(abstract_value), data.get_row_dependencies(abstract_value)
    if row.shape != "record":
        value = data.collapse_value(row)
        return Query(
            (("COLUMN_VALUE", value),),
            row_dependencies.conditions,
            row_dependencies.tables,
            fallback_value=value if value.assumed else None,  # it may be an object of an undefined type
        )
    columns = tuple(
        (name, data.collapse_value(part)) for name, part in row.parts.items() if name != UNKNOWN_FIELDS
    )
    if UNKNOWN_FIELDS not in row.parts:
        return Query(columns, row_dependencies.conditions, row_dependencies.tables)
    unexpanded_tables = tuple(
        sorted(
            {field.table for field in row.parts[UNKNOWN_FIELDS].value.sources if field.name == UNKNOWN_FIELDS}
        )
    )
    position = list(row.parts).index(UNKNOWN_FIELDS)
    return Query(
        columns, row_dependencies.conditions, row_dependencies.tables, unexpanded_tables, position, position
    )
