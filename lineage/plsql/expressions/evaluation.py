"""Evaluates PL/SQL expressions."""

from collections.abc import Sequence

from msgspec.structs import replace

from lineage.column_lineage import ColumnLineage, derive_value
from lineage.identity import join_name_parts
from lineage.plsql.abstract_values import data, templates
from lineage.plsql.abstract_values.data import UNSET, AbstractValue
from lineage.plsql.dynamic import builtin, constant_conditions, queries
from lineage.plsql.expressions import embedded
from lineage.plsql.expressions.calls import CallArgument, trace_call
from lineage.plsql.expressions.embedded import PLACEHOLDER_MARKER
from lineage.plsql.expressions.names import NameReference
from lineage.plsql.expressions.variables import AccessStep, Slot
from lineage.plsql.program_index import types
from lineage.plsql.program_index.scopes import Subprogram, Variable
from lineage.plsql.statements.frame import Frame
from lineage.plsql.syntax import tree
from lineage.plsql.syntax.expressions import build_when_condition
from lineage.plsql.syntax.programs import parse_script
from lineage.sql import Name
from lineage.sql.supplied_routines import build_untraced_call_finding
from lineage.sql.vocabulary import (
    FUNCTIONS,
    PSEUDO_COLUMNS,
    QUALIFIED_PSEUDO_COLUMNS,
    TIME_UNITS,
    is_oracle_supplied,
)
from lineage.words import build_word_set

_BUILTIN_NAMES = FUNCTIONS.union(
    PSEUDO_COLUMNS,
    TIME_UNITS,
    types.SCALAR_NAMES,
    embedded.EVENT_ATTRIBUTES,
    build_word_set("""
        A BLOB BOTH BYTE CONTENT CONVERSION CURSOR DELETING DOCUMENT EMPTY ERROR EXISTS HTF HTP INDENT
        INFINITE INSERTING INTERVAL JSON_ARRAY_T JSON_ELEMENT_T JSON_OBJECT_T KEY LEADING LOCAL NAN PRETTY
        RAISE_APPLICATION_ERROR RAW SQL TABLE TIME TIMEZONE_HOUR TIMEZONE_MINUTE TO TRAILING TYPE UPDATING
        CHAR_CS NCHAR_CS SQLCODE SQLERRM WITH XDBURITYPE ZONE JSON_KEY_LIST ORA_NAME_LIST_T
    """),
)
_ARITHMETIC = frozenset("+-*/")
_BOOLEANS = (("TRUE",), ("FALSE",))
_VARIABLE_MARKERS = frozenset("&#$<{@")  # a tool may replace a literal that has one before the code runs


def evaluate_expression(frame: Frame, node: tree.PlsqlExpression) -> AbstractValue:
    if frame.resolve_column and (column := frame.resolve_column(node)):
        return column
    match node:
        case tree.Constant(string=None):
            return AbstractValue(ColumnLineage(node.text))
        case tree.Constant(string=str(string)):
            family = "" if node.text.upper() == "NULL" else "text" if node.text[-1] == "'" else "number"
            return AbstractValue(
                ColumnLineage(node.text), templates=templates.build_literal(string), type_family=family
            )
        case tree.ReferenceNode():
            return evaluate_reference(frame, node)
        case tree.OperatorExpression():
            return _evaluate_operation(frame, node)
        case tree.CaseExpression():
            return _evaluate_case(frame, node)
        case tree.Sql():
            rows = embedded.trace_sql(frame, node)[1]
            return attach_known_rows(frame, node, rows) if rows else UNSET
        case tree.Iterator():
            return _evaluate_iterator(frame, node)
    return UNSET


def attach_known_rows(
    frame: Frame, sql: tree.Sql, rows: AbstractValue, *, is_filtered: bool = False
) -> AbstractValue:
    return queries.attach_known_rows(frame, sql, rows, evaluate_expression, is_filtered=is_filtered)


def evaluate_reference(
    frame: Frame, node: tree.ReferenceNode, *, is_statement: bool = False
) -> AbstractValue:
    steps = evaluate_suffixes(frame, node)
    use = NameReference(frame, node.text, node, is_statement)
    abstract_value = use.evaluate_name(node.name, steps, node.link) or _evaluate_external_name(
        use, node, steps
    )
    if node.attribute:  # %FOUND, %ROWCOUNT
        return AbstractValue(replace(data.get_row_dependencies(abstract_value), text=node.text))
    return abstract_value


def evaluate_suffixes(frame: Frame, node: tree.ReferenceNode) -> list[AccessStep]:
    return [
        suffix if isinstance(suffix, str) else evaluate_arguments(frame, suffix) for suffix in node.suffixes
    ]


def evaluate_arguments(frame: Frame, arguments: tree.Arguments) -> list[CallArgument]:
    return [evaluate_argument(frame, node, name) for name, node in arguments.entries]


def evaluate_argument(frame: Frame, node: tree.PlsqlExpression, name: str = "") -> CallArgument:
    def store_value(abstract_value: AbstractValue) -> None:
        if isinstance(node, tree.ReferenceNode) and (slot := resolve_slot(frame, node)):
            slot.store_value(abstract_value)

    return CallArgument(
        evaluate_expression(frame, node), node.text, name, store_value, isinstance(node, tree.Constant)
    )


def resolve_slot(frame: Frame, node: tree.ReferenceNode) -> Slot | None:
    """Resolve the assignment target `node`. A bind variable needs no declaration."""
    resolution = frame.program_index.resolve_name(node.name, frame.scope)
    if resolution is None and node.name[0].startswith(":"):
        frame.owner.scope.add_declarations([tree.VariableDeclaration(node.name[0])])
        resolution = frame.program_index.resolve_name(node.name, frame.scope)
    if resolution and isinstance(resolution.entity, Variable):
        return Slot(frame, resolution.entity, (*resolution.remaining_parts, *evaluate_suffixes(frame, node)))
    message = f"{join_name_parts(*node.name)} is assigned, but no source declares it."
    frame.report_finding(
        "unresolved name",
        message,
        "Add the package that declares it.",
        code="undeclared-variable",
        subject=join_name_parts(*node.name),
    )
    return None


def assign_unset_arguments(arguments: Sequence[CallArgument], abstract_value: AbstractValue) -> None:
    """Treat the unset `arguments` of a procedure without source code as OUT parameters."""
    for argument in arguments:
        if (
            argument.store
            and argument.abstract_value.shape == "scalar"
            and argument.abstract_value.value is UNSET.value
        ):
            argument.store(abstract_value)


def _evaluate_external_name(
    use: NameReference, node: tree.ReferenceNode, steps: Sequence[AccessStep]
) -> AbstractValue:
    """Evaluate an undeclared name: an Oracle built-in, a variable of the tool, or missing code."""
    frame, name = use.frame, node.name
    if not steps and isinstance(value := frame.context.variable(name), ColumnLineage):
        return AbstractValue(value)
    if not _is_builtin(name) and name[0][0] not in ":#$&":
        return _evaluate_missing_name(use, node, steps)
    if finding := build_untraced_call_finding(name):
        frame.record_finding(finding)
    first = steps[0] if steps and not isinstance(steps[0], str) else ()
    arguments = [argument.abstract_value for argument in first]
    if name in (("CAST",), ("TREAT",), ("SET",), ("TABLE",)) and arguments and arguments[0].shape != "scalar":
        return use.evaluate_treat(arguments[0], node.treat_type, steps[1:])
    if "DBMS_SQL" in name and arguments:  # the argument is a cursor
        is_converted = name[-1] in ("TO_REFCURSOR", "TO_CURSOR_NUMBER")
        return (
            arguments[0]
            if is_converted
            else AbstractValue(replace(data.get_row_dependencies(arguments[0]), text=node.text))
        )
    string_templates = builtin.evaluate_function(name, arguments) if len(steps) == 1 else ()
    if name in _BOOLEANS:
        string_templates = templates.build_literal(name[0])
    return replace(
        use.derive_from_arguments(steps),
        templates=string_templates,
        type_family=builtin.infer_type_family(name, arguments),
    )


def _is_builtin(name: Name) -> bool:
    return name[0] in _BUILTIN_NAMES or name[-1] in QUALIFIED_PSEUDO_COLUMNS or is_oracle_supplied(name)


def _evaluate_missing_name(
    use: NameReference, node: tree.ReferenceNode, steps: Sequence[AccessStep]
) -> AbstractValue:
    frame, name = use.frame, node.name
    missing = join_name_parts(*name) + (f"@{node.link}" if node.link else "")
    result = use.derive_from_arguments(steps, assumed=bool(steps))
    if use.is_statement:  # the graph shows the job as missing
        namespace = frame.scope.unit.namespace
        namespace = frame.program_index.catalog.resolve_link(node.link, namespace) if node.link else namespace
        frame.record_call(
            "oracle:" + join_name_parts(namespace.replace_schema("".join(name[-3:-2])).id, *name[-2:]),
            is_step=True,
        )
        if steps and not isinstance(steps[0], str):
            assign_unset_arguments(steps[0], result)
    elif steps:
        frame.report_finding(
            "unresolved call",
            f"The code of {missing} is in no source.",
            "Add its file or schema.",
            code="missing-callee",
            subject=missing,
        )
    elif not node.text.startswith('"') and PLACEHOLDER_MARKER not in missing:
        frame.report_finding(
            "unresolved name",
            f"{missing} is not declared in any source.",
            "Add its file or schema.",
            code="undeclared-name",
            subject=missing,
        )
    return result


def _evaluate_operation(frame: Frame, node: tree.OperatorExpression) -> AbstractValue:
    operands = [evaluate_expression(frame, operand) for operand in node.operands]
    if operands and operands[0].shape != "scalar":
        if "MULTISET" in node.operators:
            return _evaluate_multiset(operands, node)
        if node.operators <= {"AS", "NEW"}:
            return operands[0]
    value = _derive_value(node.text, node.operands, operands)
    if node.operators == {"||"}:
        return AbstractValue(
            value,
            templates=templates.concatenate_templates(operand.effective_templates for operand in operands),
            type_family="text",
        )
    is_arithmetic = operands and node.operators <= _ARITHMETIC
    string_templates = builtin.evaluate_arithmetic(node, operands)
    return AbstractValue(
        value, templates=string_templates, type_family=operands[0].type_family if is_arithmetic else ""
    )


def _evaluate_iterator(frame: Frame, node: tree.Iterator) -> AbstractValue:
    """Return the merged elements of an iterator, traced as a nested pipelined function."""

    def build_function() -> Subprogram:
        body = tree.Block(node.line, body=parse_script(node.loop, "oracle", node.line))
        return Subprogram(tree.Routine("", "function", node.line, body=body), frame.scope)

    return data.get_element(
        trace_call(frame, frame.program_index.get_or_compute((node, frame.scope), build_function), {}, node)
    )


def _evaluate_multiset(operands: list[AbstractValue], node: tree.OperatorExpression) -> AbstractValue:
    if "EXCEPT" not in node.operators:
        return data.merge_alternatives(operands)
    return data.apply_row_dependencies(operands[0], data.get_row_dependencies(operands[-1]))


def evaluate_constant_condition(frame: Frame, test: tree.PlsqlExpression) -> bool | None:
    """Evaluate `test` on a caller's literals or a known row; in a routine's own job, on constants only."""
    is_specialized = frame.depth or frame.has_known_row

    def get_templates(node: tree.PlsqlExpression) -> templates.Templates:
        is_constant = _is_constant(frame, node)
        if not (is_constant or is_specialized):
            return ()
        abstract_value = evaluate_expression(frame, node)
        if is_constant:
            literal = templates.get_single_literal(abstract_value.templates) or ""
            return abstract_value.templates if is_specialized or _VARIABLE_MARKERS.isdisjoint(literal) else ()
        # Loop variables are not tracked to their final value.
        is_loop_invariant = not frame.loop_depth or abstract_value.value.sources
        return abstract_value.effective_templates if is_loop_invariant else ()

    return constant_conditions.evaluate_condition(test, get_templates)


def _is_constant(frame: Frame, node: tree.PlsqlExpression) -> bool:
    """Whether `node` is a literal, or a constant that is declared with one."""
    if not isinstance(node, tree.ReferenceNode) or node.suffixes or frame.resolve_column:
        return isinstance(node, tree.Constant)
    resolution = frame.program_index.resolve_name(node.name, frame.scope)
    if not (resolution and isinstance(resolution.entity, Variable)):
        return node.name in _BOOLEANS
    declared = resolution.entity.declared
    is_literal = (
        isinstance(declared.initial, tree.Constant) or getattr(declared.initial, "name", ()) in _BOOLEANS
    )
    return declared.mode == "constant" and is_literal


def _evaluate_case(frame: Frame, node: tree.CaseExpression) -> AbstractValue:
    condition_nodes = (*filter(None, [node.subject]), *node.tests)
    tests = [evaluate_expression(frame, test) for test in condition_nodes]
    results = [evaluate_expression(frame, result) for result in node.results]
    for test in tests:
        frame.record_literal_symbols(test.value)
    if any(result.shape != "scalar" for result in results):
        return data.merge_alternatives(results)
    arms = []
    for number, result in enumerate([*results, UNSET][: len(node.tests) + 1]):
        is_evaluable = number < len(node.tests) and "CASE" not in node.tests[number].text.upper()
        taken = (
            evaluate_constant_condition(frame, build_when_condition(node.subject, node.tests[number]))
            if is_evaluable
            else None
        )
        # assume the WHEN list is exhaustive
        if taken is not False and not (result is UNSET and node.subject):
            arms.append((number, result.effective_templates))
        if taken:
            break
    point = " ".join(test.text.upper() for test in condition_nodes)  # correlates CASEs with the same tests
    reachable = [number for number, _ in arms if number < len(results)]
    value = _derive_value(
        node.text,
        [*condition_nodes, *(node.results[number] for number in reachable)],
        [*tests, *(results[number] for number in reachable)],
    )
    return AbstractValue(
        value,
        templates=templates.merge_alternatives(arms, point if len(arms) > 1 else None),
        type_family=results[0].type_family if results else "",
    )


def _derive_value(
    text: str, nodes: Sequence[tree.PlsqlExpression], operands: Sequence[AbstractValue]
) -> ColumnLineage:
    inputs = {node.text: data.collapse_value(operand) for node, operand in zip(nodes, operands, strict=True)}
    return data.truncate_value(derive_value(text, inputs))
