"""Binds a statement in a PL/SQL loop: its variables become a relation with one row per iteration."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace
from sqlglot import exp

from lineage.row_logic import UNKNOWN_FUNCTION, Binding, format_unknown_value, quote_identifier
from lineage.sql.limits import SqlAnalysisError
from lineage.sql.parsing.token_ranges import find_keyword
from lineage.sql.rows.binding import QueryBinder, set_outputs
from lineage.sql.rows.expressions import read_column
from lineage.sql.rows.parsing import Node, parse_query
from lineage.sql.rows.relations import Relation, SelectBlock, Value
from lineage.sql.rows.statements import trim_statement
from lineage.sql.tokens import tokenize
from lineage.sql.vocabulary import AGGREGATES


def bind_statement(binder: QueryBinder, sql: str, bindings: Sequence[Binding]) -> Relation:
    variables: Relation | None = None
    bindings = [binding for binding in bindings if binding.names]
    collections = {name for binding in bindings if binding.kind == "rows" for name in binding.names}
    for binding, needed_names in zip(bindings, _list_needed_names(sql, bindings), strict=True):
        try:
            block = _apply_binding(binder, binding, variables, collections, needed_names)
        except SqlAnalysisError:
            if binding.kind not in ("value", "call"):  # a PL/SQL expression need not be valid SQL
                raise
            binder.functions.skip_calls(binding.sql)
            # Its operands are still traced.
            names = (
                [name for name in variables.columns_by_name if _is_named(name, binding.sql)]
                if variables
                else []
            )
            operands = [".".join(map(quote_identifier, name.split(".")[:2])) for name in names]
            unknowns = ", ".join(
                format_unknown_value(f"the variable {name}", *operands) for name in binding.names
            )
            block = _apply_binding(
                binder, replace(binding, sql=unknowns), variables, collections, needed_names
            )
        variables = block
    return _bind_per_iteration(binder, parse_embedded_query(sql, collections), variables)


def _is_named(name: str, sql: str) -> bool:
    return name.partition(".")[0] in sql.upper()


def _list_needed_names(sql: str, bindings: Sequence[Binding]) -> list[set[str]]:
    """Return for each of `bindings` the names that are used after it, and the records that are used whole."""
    results, names = [], _collect_names(sql) if bindings else set()
    for binding in reversed(bindings):
        results.append(names)
        is_overwritten = not (binding.is_optional or binding.kind == "unknown")
        names = names | _collect_names(binding.sql) | set(() if is_overwritten else binding.names)
    return results[::-1]


def _collect_names(sql: str) -> set[str]:
    """`R` stands for any name R, and `R.*` for one that no member follows."""
    tokens = tokenize(sql)
    names = set()
    for index in filter(tokens.is_name, range(len(tokens))):
        name, following = tokens.get_name(index).lstrip(":"), tokens.get_word(index + 1)
        has_member = following == "." and tokens.is_name(index + 2)
        names.update([name] if has_member else [name, f"{name}.*"])
    return names


def _is_needed(name: str, needed_names: set[str]) -> bool:
    record, _, field = name.lstrip(":").partition(".")
    return (
        name in needed_names
        or f"{record}.*" in needed_names
        or (record in needed_names and field in needed_names)
    )


def parse_embedded_query(sql: str, collections: Collection[str] = ()) -> Node:
    """Parse `sql` without its INTO clause. `v(i)` becomes `v`, which is one row of a bulk fetch."""
    tokens = trim_statement(tokenize(sql))
    into = find_keyword(tokens, ("BULK", "INTO"), 0, len(tokens))
    edits = dict.fromkeys(range(into, find_keyword(tokens, ("FROM",), into, len(tokens))), "")
    elements = [index for index in tokens.iter_indexes(collections) if tokens.get_word(index + 1) == "("]
    subscripts = {tuple(tokens.get_enclosed(index + 1).words) for index in elements}
    if len(subscripts) == 1 and len(subscript := subscripts.pop()) == 1 and subscript[0][0].isalpha():
        edits |= {index + offset: "" for index in elements for offset in (1, 2, 3)}
    return parse_query(tokens.apply_edits(edits))


def _is_row_by_row(query: Node) -> bool:
    """Whether one execution per row of the variables equals a join with them."""
    if not isinstance(query, exp.Select) or any(
        query.args.get(clause) for clause in ("group", "having", "distinct", "limit", "connect")
    ):
        return False
    nodes = (
        node
        for item in query.expressions
        for node in item.walk(prune=lambda node: isinstance(node, exp.Query))
    )
    is_grouped = any(
        isinstance(node, exp.Window | exp.AggFunc)
        or (isinstance(node, exp.Anonymous) and node.name in AGGREGATES)
        for node in nodes
    )
    return not is_grouped and all(join.side in ("", "LEFT") for join in query.args.get("joins") or ())


def _bind_per_iteration(
    binder: QueryBinder, query: Node, variables: Relation | None, *, needs_block: bool = False
) -> Relation:
    if (variables or needs_block) and not _is_row_by_row(query):
        query = exp.select("Q.*").from_(query.subquery("Q", copy=False), copy=False)
    return binder.bind_query(query, {}, variables)


def _apply_binding(
    binder: QueryBinder,
    binding: Binding,
    variables: Relation | None,
    collections: set[str],
    needed_names: set[str],
) -> Relation:
    names = binding.names
    query = parse_embedded_query(
        f"SELECT {binding.sql or 'NULL'} FROM DUAL"
        if binding.kind not in ("rows", "lookup")
        else binding.sql,
        collections,
    )
    if binding.is_optional or binding.kind == "unknown":
        inputs = query.expressions if binding.kind in ("value", "unknown") else [query.subquery(copy=False)]
        query = exp.Select(expressions=[_build_unknown_value(name, inputs) for name in names])
    elif (
        binding.kind == "lookup"
        and isinstance(query, exp.Select)
        and len(query.expressions) == len(names)
        and not _is_row_by_row(query)
    ):
        subqueries = [query.select(item.copy(), append=False).subquery() for item in query.expressions]
        query = exp.Select(expressions=subqueries)
    block = _bind_per_iteration(binder, query, variables, needs_block=True)
    if not isinstance(block, SelectBlock):
        raise SqlAnalysisError(f"its cursor uses {block.uncertainty}")
    outputs: dict[str, Value] = {}
    if variables and binding.kind != "call":  # a field that is set again keeps its position in its record
        kept = [column.name for column in variables.columns if column.name.partition(".")[0] not in names]
        outputs = {name: read_column(block.sources[0], name) for name in kept}
    has_new_field = any("." in name and name not in outputs for name in names)  # at an unknown position
    outputs |= {name: Value(unknown_reason=f"the variable {name}") for name in names if name in outputs}
    may_be_record = len(names) == 1 and binding.kind in ("rows", "lookup") and not binding.is_optional
    if may_be_record:
        outputs |= {
            f"{names[0]}.{column.name}": value
            for column, value in zip(block.columns, block.outputs, strict=True)
        }
    if len(names) == len(block.outputs) and not block.has_unknown_columns:
        outputs |= dict(zip(names, block.outputs, strict=True))
    # A value with a subquery or a window is kept, since its rows contribute.
    needed = [item for item in outputs.values() if item.subqueries or item.partitions]
    set_outputs(
        block,
        [(name, item) for name, item in outputs.items() if _is_needed(name, needed_names) or item in needed],
    )
    block.has_unknown_columns |= has_new_field or bool(variables and variables.has_unknown_columns)
    return binder.publish_block(block, f"{names[0]}_LOOP")


def _build_unknown_value(name: str, inputs: list[Node]) -> Node:
    previous = exp.column(*reversed(name.split(".")[:2]))
    reason = exp.Literal.string(f"the variable {name}")
    return exp.Anonymous(
        this=UNKNOWN_FUNCTION, expressions=[reason, previous, *(node.copy() for node in inputs)]
    )
