"""Resolves the names in expressions, and finds what can no longer be evaluated as it was at load time."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace
from sqlglot import exp

from lineage.row_logic import UNKNOWN_FUNCTION
from lineage.sql.limits import format_excerpt
from lineage.sql.rows.data_types import get_family
from lineage.sql.rows.dialects import is_portable
from lineage.sql.rows.parsing import Node, format_node
from lineage.sql.rows.queries import format_block
from lineage.sql.rows.relations import ALL_ROWS, BlockSource, ColumnRef, SelectBlock, SubqueryUse, Value
from lineage.sql.rows.script import format_subquery
from lineage.sql.vocabulary import AGGREGATES
from lineage.words import build_word_set

_RESULT_TYPES = {
    "NUMBER": """ABS ACOS ASCII ASIN ATAN ATAN2 AVG BITAND CEIL CORR COS COVAR_POP COVAR_SAMP CUME_DIST
        EXP FLOOR
        LN LOG MEDIAN
        MOD MONTHS_BETWEEN PERCENT_RANK POWER RATIO_TO_REPORT REMAINDER SIN SQRT STDDEV STDDEV_POP
        STDDEV_SAMP SUM TAN TO_NUMBER VARIANCE VAR_POP VAR_SAMP""",
    "INTEGER": """COUNT DENSE_RANK INSTR INSTRB LENGTH LENGTHB NTILE ORA_HASH RANK REGEXP_COUNT REGEXP_INSTR
        ROW_NUMBER SIGN WIDTH_BUCKET""",
    "VARCHAR2": """ASCIISTR CONCAT CONVERT INITCAP LOWER LPAD LTRIM NLS_LOWER NLS_UPPER RAWTOHEX
        REGEXP_REPLACE
        REGEXP_SUBSTR REPLACE REVERSE RPAD RTRIM SOUNDEX SUBSTR SUBSTRB TO_CHAR TO_NCHAR UNISTR UPPER""",
    "DATE": "ADD_MONTHS LAST_DAY NEW_TIME NEXT_DAY TO_DATE",
    "TIMESTAMP": "FROM_TZ SYS_EXTRACT_UTC TO_TIMESTAMP TO_TIMESTAMP_TZ",
    "": """COALESCE DECODE GREATEST HEXTORAW LEAST LNNVL MAX MIN NANVL NULLIF NUMTODSINTERVAL
        NUMTOYMINTERVAL NVL NVL2 REGEXP_LIKE ROUND STANDARD_HASH TO_DSINTERVAL TO_YMINTERVAL TRUNC""",
}
# The functions whose result depends only on their arguments. An empty type follows from the arguments.
_DETERMINISTIC_FUNCTIONS = {name: kind for kind, names in _RESULT_TYPES.items() for name in names.split()}
_NODE_TYPES: dict[type, str] = {
    exp.DPipe: "VARCHAR2",
    exp.Trim: "VARCHAR2",
    exp.Chr: "VARCHAR2",
    exp.Translate: "VARCHAR2",
    exp.National: "VARCHAR2",
    exp.RawString: "VARCHAR2",
    exp.Extract: "NUMBER",
    exp.Mul: "NUMBER",
    exp.Div: "NUMBER",
    exp.DateStrToDate: "DATE",
}
_POSITIONAL_FUNCTIONS = (exp.Lag, exp.Lead, exp.FirstValue, exp.LastValue, exp.NthValue)
_KNOWN_NODES = (*_NODE_TYPES, *_POSITIONAL_FUNCTIONS, exp.Case, exp.If, exp.Cast, exp.Connector, exp.Exists)
_UNKNOWN_NODES = (exp.Func, exp.Dot, exp.Placeholder, exp.Parameter, exp.Bracket, exp.WithinGroup, exp.Prior)
_CLOCKS = (exp.CurrentDate, exp.CurrentTimestamp, exp.Systimestamp)
_COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE)
_VOLATILE_NAMES = build_word_set("CURRVAL LEVEL NEXTVAL ORA_ROWSCN ROWID ROWNUM")
# A substitution variable, a part of dynamic SQL, or masked text.
_UNKNOWN_TEXT = re.compile(r"HOLE\$|&&?[A-Za-z_\d]|#\w+\.\w|\$\$\w|\$PM|<[%?@]|\$\{|\*\*\*|^\.\.\.$")


@dataclass
class Scope:
    block: SelectBlock
    outer: Scope | None
    bind_subquery: Callable[[Node, Scope], SelectBlock]
    dialect: str
    variables: BlockSource | None = None  # the PL/SQL variables, which columns hide
    joined_columns: dict[str, Value] = field(default_factory=dict)  # of USING
    is_user_input: bool = False  # its literals hold no variables
    # Returns the queries that a stored function runs, given its name and its arguments with their names.
    bind_call: Callable[[str, Sequence[tuple[str, Value]], Scope], list[SelectBlock]] = lambda *_: []
    parameters: dict[str, Value] | None = None  # of a stored function, which sees no name of `outer`

    def list_visible_scopes(self) -> list[Scope]:
        return [self, *self.outer.list_visible_scopes()] if self.outer and self.parameters is None else [self]


def combine_values(
    inputs: Iterable[Value], sql: str = "", unknown_reason: str = "", data_type: str = ""
) -> Value:
    """Return a value that uses everything that `inputs` use."""
    values = list(inputs)
    return Value(
        sql,
        unknown_reason,
        data_type,
        references=frozenset().union(*(value.references for value in values)),
        subqueries=tuple(use for value in values for use in value.subqueries),
        partitions=tuple(keys for value in values for keys in value.partitions),
        is_aggregate=any(value.is_aggregate for value in values),
        null_tests=frozenset[ColumnRef]()
        .union(*(value.null_tests for value in values))
        .difference(*(value.references - value.null_tests for value in values if value.references)),
    )


def get_first_reason(values: Iterable[Value]) -> str:
    return next((value.unknown_reason for value in values if value.unknown_reason), "")


def read_column(source: BlockSource, name: str) -> Value:
    column, reference = source.relation.columns_by_name[name], (source.alias, name)
    sql = "" if column.unknown_reason else f"{source.alias}.{column.identifier}"
    null_fill_reason = "" if name in source.certain_columns else source.null_fill_reason
    return Value(
        "" if null_fill_reason else sql,
        column.unknown_reason or null_fill_reason,
        column.type,
        reference,
        column.is_nullable or source.is_optional,
        sql if null_fill_reason else "",
        frozenset((reference,)),
    )


def resolve_column(node: Node, scope: Scope) -> Value:
    qualifier, name = node.table, node.name
    text = f"{qualifier}.{name}" if qualifier else name
    scopes = scope.list_visible_scopes()
    possible_owners: list[BlockSource] = []
    for current in scopes:
        if not qualifier and name in current.joined_columns:
            return current.joined_columns[name]
        sources = [
            s for s in current.block.sources if s is not current.variables and qualifier in ("", s.name)
        ]
        owners = [source for source in sources if name in source.relation.columns_by_name]
        if len(owners) == 1:
            return read_column(owners[0], name)
        if possible_owners := owners or [source for source in sources if source.relation.has_unknown_columns]:
            break
    if parameter := (scopes[-1].parameters or {}).get(text):
        return parameter
    variables = scopes[-1].variables
    if variables and text in variables.relation.columns_by_name:
        return read_column(variables, text)
    opaque = next((source.relation for source in possible_owners if not source.relation.reference), None)
    if name in _VOLATILE_NAMES:
        reason = f"the sequence {qualifier}" if name.endswith("VAL") else name
    else:
        reason = opaque.uncertainty if opaque else f"the run-time value of {text}"
    return Value(unknown_reason=reason, references=frozenset((s.alias, ALL_ROWS) for s in possible_owners))


def bind_condition(node: Node, scope: Scope, *, is_negated: bool = False) -> Value:
    """Return a condition that is true at least where `node`, or its negation, was true at load time."""
    if isinstance(node, exp.Paren | exp.Not):
        return bind_condition(node.this, scope, is_negated=is_negated != isinstance(node, exp.Not))
    if isinstance(node, exp.And | exp.Or):
        operands = [bind_condition(item, scope, is_negated=is_negated) for item in node.flatten(unnest=False)]
        known = [value.sql for value in operands if value.sql]
        if isinstance(node, exp.And) != is_negated:
            sql = " AND ".join(known)
        else:
            sql = " OR ".join(known) if len(known) == len(operands) else ""
        return combine_values(operands, sql and f"({sql})", get_first_reason(operands))
    if isinstance(node, exp.Exists) or (isinstance(node, exp.In) and node.args.get("query")):
        return _bind_membership(node, scope, is_negated=is_negated)
    if is_negated and isinstance(node, exp.Is) and isinstance(node.expression, exp.Null):
        operand = bind_value(node.this, scope)
        sql = operand.sql or operand.weak_sql
        return combine_values([operand], sql and f"{sql} IS NOT NULL", operand.unknown_reason)
    if isinstance(node, _COMPARISONS) and not isinstance(node.expression, exp.Any | exp.All):
        operands = [bind_value(node.this, scope), bind_value(node.expression, scope)]
        # A comparison with NULL is never true, so only the other alternative of a weak value matters.
        left, right = (value.sql or value.weak_sql for value in operands)
        sql = left and right and format_node(type(node)(this=exp.var(left), expression=exp.var(right)))
        value = combine_values(operands, sql, get_first_reason(operands))
        if isinstance(node, exp.EQ) and not is_negated:
            return replace(value, equality=(operands[0], operands[1]))
    else:
        value = bind_value(node, scope)
    return replace(value, sql=f"NOT ({value.sql})") if is_negated and value.sql else value


def _bind_membership(node: Node, scope: Scope, *, is_negated: bool) -> Value:
    """EXISTS or IN. More rows in the subquery only loosen it, unless it is negated."""
    is_in = isinstance(node, exp.In)
    left = (node.this.expressions if isinstance(node.this, exp.Tuple) else [node.this]) if is_in else []
    operands = tuple(bind_value(item, scope) for item in left)
    block = scope.bind_subquery(node.args["query"] if is_in else node.this, scope)
    outputs = block.outputs if is_in else []
    reason = get_first_reason((*operands, *outputs))
    if len(outputs) != len(operands):
        reason, operands = "a subquery with unknown columns", ()
    sql = ""
    if not (reason or (is_negated and block.uncertainty)):
        subquery = format_subquery(format_block(block, [value.sql for value in outputs]))
        left_sql = ", ".join(value.sql for value in operands)
        sql = f"({left_sql}) IN {subquery}" if is_in else f"EXISTS {subquery}"
        sql = (f"NOT ({sql})" if is_in else f"NOT {sql}") if is_negated else sql
    use = Value(references=block.outer_references, subqueries=(SubqueryUse(block, operands, is_negated),))
    return combine_values((*operands, use), sql, reason or block.uncertainty)


def bind_value(node: Node, scope: Scope) -> Value:
    """Bind `node`, which is modified. The result's `sql` can be used as an operand."""
    while isinstance(node, exp.Paren | exp.Alias):
        node = node.this
    value = _bind_node(node, scope)
    needs_parentheses = value.sql and isinstance(node, exp.Binary | exp.Unary)
    return replace(value, sql=f"({value.sql})") if needs_parentheses else value


def _bind_node(node: Node, scope: Scope) -> Value:
    if isinstance(node, exp.Column) and node.is_star:  # `alias.*`, as an input of an unknown value
        sources = [source for source in scope.block.sources if source.name == node.table]
        references = ((s.alias, name) for s in sources for name in (ALL_ROWS, *s.relation.columns_by_name))
        return Value(unknown_reason=f"{node.table}.*", references=frozenset(references))
    if isinstance(node, exp.Column):
        return resolve_column(node, scope)
    if (
        isinstance(node, exp.Literal | exp.National | exp.RawString)
        and not scope.is_user_input
        and _UNKNOWN_TEXT.search(node.name)
    ):
        return Value(unknown_reason="a literal that is completed at run time")
    if isinstance(node, exp.Literal):
        data_type = "VARCHAR2" if node.is_string else "INTEGER" if node.is_int else "NUMBER"
        return Value(format_node(node), type=data_type, is_nullable=not node.name)
    if isinstance(node, exp.Kwarg):
        return bind_value(node.expression, scope)
    if isinstance(node, exp.Query):
        return _bind_scalar_subquery(node, scope)
    if isinstance(node, exp.Exists) or (isinstance(node, exp.In) and node.args.get("query")):
        value = _bind_membership(node, scope, is_negated=False)
        return replace(value, sql="") if value.unknown_reason else value
    if isinstance(node, exp.Window):
        return _bind_window(node, scope)
    return _bind_operation(node, scope, is_analytic=False)


def _bind_scalar_subquery(node: Node, scope: Scope) -> Value:
    block = scope.bind_subquery(node, scope)
    reason = block.uncertainty or get_first_reason(block.outputs)
    reason = reason or ("" if len(block.outputs) == 1 else "a subquery with several columns")
    return Value(
        "" if reason else format_subquery(format_block(block, [block.outputs[0].sql])),
        reason,
        block.outputs[0].type if block.outputs else "",
        references=block.outer_references,
        subqueries=(SubqueryUse(block),),
    )


def _bind_operation(node: Node, scope: Scope, *, is_analytic: bool) -> Value:
    name = node.name if isinstance(node, exp.Anonymous) else ""
    is_user_operation = scope.is_user_input and not name  # it is evaluated now, not at load time
    reason = "" if is_user_operation and isinstance(node, _CLOCKS) else _find_unknown_reason(node, name)
    children = [
        child for child in node.iter_expressions() if not isinstance(child, exp.DataType | exp.Identifier)
    ]
    operands = [
        _bind_operation(child, scope, is_analytic=True)
        if is_analytic
        and isinstance(node, exp.IgnoreNulls | exp.RespectNulls | exp.WithinGroup)
        and child is node.this
        else _bind_node(child, scope)
        for child in children
    ]
    if _is_null_test(node, name):
        operands[0] = replace(operands[0], null_tests=operands[0].references)
    if name and reason:
        names = (child.this.name.upper() if isinstance(child, exp.Kwarg) else "" for child in children)
        blocks = scope.bind_call(name, list(zip(names, operands, strict=True)), scope)
        operands += (
            Value(references=item.outer_references, subqueries=(SubqueryUse(item),)) for item in blocks
        )
    reason = reason or get_first_reason(operands)
    families = [get_family(value.type) for value in operands]
    if not (reason or is_user_operation or scope.dialect == "oracle" or is_portable(node, families)):
        reason = f"{name or 'the operation ' + node.key.upper()}, which has no exact translation"
    is_aggregate = not is_analytic and (name in AGGREGATES or isinstance(node, exp.AggFunc | exp.WithinGroup))
    if is_aggregate:
        reason = reason or scope.block.input_uncertainty
    data_type = _infer_type(node, name, operands)
    if not reason:
        # Operands are replaced by their text, except where sqlglot's generator needs the node's type.
        for child, operand in zip(children, operands, strict=True):
            if not isinstance(child, exp.If | exp.Distinct | exp.Literal | exp.Null | exp.Var | exp.Tuple):
                child.replace(exp.var(operand.sql))
        if name == "TRUNC" and families == ["date"] and scope.dialect != "oracle":
            node.append("expressions", exp.Literal.string("DD"))
    value = combine_values(operands, "" if reason else format_node(node), reason, data_type)
    if (is_aggregate or is_analytic) and not value.references:
        value = replace(
            value, references=frozenset((source.alias, ALL_ROWS) for source in scope.block.sources)
        )
    return replace(value, is_aggregate=True) if is_aggregate else value


def _is_null_test(node: Node, name: str) -> bool:
    """Whether only the nullness of the first operand of `node` matters."""
    if name == "DECODE":
        return len(node.expressions) == 4 and isinstance(node.expressions[1], exp.Null)
    return (name == "NVL2" and bool(node.expressions)) or isinstance(node, exp.Is)


def _find_unknown_reason(node: Node, name: str) -> str:
    if name == UNKNOWN_FUNCTION:
        return str(node.expressions[0].name) if node.expressions else "an unknown value"
    if name:
        return "" if name in _DETERMINISTIC_FUNCTIONS else f"the function {name}"
    if isinstance(node, exp.Any | exp.All) and node.find(exp.Query):
        return "a comparison with ANY or ALL"
    if isinstance(node, exp.Dot) and isinstance(node.expression, exp.Anonymous):
        return f"the function {node.expression.name}"
    if isinstance(node, _UNKNOWN_NODES) and not isinstance(node, _KNOWN_NODES):
        return format_excerpt(format_node(node.copy()).partition("(")[0].replace('"', ""), 60)
    return ""


def _infer_type(node: Node, name: str, operands: list[Value]) -> str:
    if isinstance(node, exp.Cast):
        return format_node(node.to.copy())
    if fixed_type := _DETERMINISTIC_FUNCTIONS.get(name) or _NODE_TYPES.get(type(node)):
        return fixed_type
    types = [value.type for value in operands]
    if isinstance(node, exp.Add | exp.Sub):
        dates = [data_type for data_type in types if get_family(data_type) == "date"]
        return dates[0] if len(dates) == 1 else "NUMBER" if all(types) else ""
    if name == "DECODE":
        types = types[2::2] + (types[-1:] if len(types) % 2 == 0 else [])
    elif name == "NVL2" or isinstance(node, exp.If):
        types = types[1:]
    elif name in ("ROUND", "TRUNC", "NULLIF") or isinstance(node, _POSITIONAL_FUNCTIONS):
        types = types[:1]
    elif isinstance(node, exp.Case):
        types = types[bool(node.this) :]
    elif isinstance(node, exp.Predicate | exp.Connector | exp.Not):
        return ""
    return merge_types(types)


def merge_types(types: list[str]) -> str:
    """Return the type of a value that has one of `types`, which may be unknown."""
    if len(set(types)) == 1:
        return types[0]
    first = next(filter(None, types), "")
    general_types = {"number": "NUMBER", "text": "VARCHAR2", "date": max(types, default="")}
    return general_types.get(get_family(first), first)


def _bind_window(node: Node, scope: Scope) -> Value:
    """An analytic function, or an aggregate with KEEP."""
    block, function = scope.block, node.this
    is_keep = str(node.args.get("over")).upper() == "KEEP"
    has_keep = is_keep or isinstance(function, exp.Window)
    ordered = node.args["order"].expressions if node.args.get("order") else []
    is_positional = (
        function.name in ("ROW_NUMBER", "NTILE")
        or function.find(*_POSITIONAL_FUNCTIONS)
        or (node.args.get("spec") and str(node.args["spec"].args.get("kind")).upper() == "ROWS")
    )
    if isinstance(function, exp.Window):
        call = replace(_bind_window(function, scope), is_aggregate=False)
    else:
        call = _bind_operation(function, scope, is_analytic=not is_keep)
    key_nodes = [*(node.args.get("partition_by") or ()), *(item.this for item in ordered)]
    keys = [bind_value(item, scope) for item in key_nodes]
    reason = call.unknown_reason or get_first_reason(keys) or block.input_uncertainty or block.uncertainty
    if is_positional and (block.group_keys is not None or not block.is_input_unique_on(keys)):
        reason = reason or "an analytic function whose order may have ties"
    if node.args.get("alias") or any((node.args.get("spec") or exp.Null()).find_all(exp.Column)):
        reason = reason or "a named or variable window"
    if has_keep and scope.dialect != "oracle":
        reason = reason or "KEEP, which has no translation"
    if not reason:
        for item, bound in zip((function, *key_nodes), (call, *keys), strict=True):
            item.replace(exp.var(bound.sql))
    value = combine_values((call, *keys), "" if reason else format_node(node), reason, call.type)
    if is_keep:
        return value
    block.has_ordered_window |= bool(ordered)
    return replace(value, partitions=(*value.partitions, tuple(keys[: len(keys) - len(ordered)])))
