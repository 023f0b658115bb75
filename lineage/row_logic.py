"""The relational form of a write, from which `headwater trace-rows` derives its queries.

Every tool produces it as SQL text, which is parsed only when a trace is requested. A tool without SQL of its
own sets `Write.logic` to one `RowLogic` whose `sql` is an Oracle SELECT:

    RowLogic(
        "SELECT o.ID, o.QTY * p.PRICE, HW_UNKNOWN('the sequence SEQ_ID') FROM T1 o JOIN T2 p ON o.P = p.ID",
        tables={"T1": orders_ref, "T2": products_ref},
        columns=("ORDER_ID", "AMOUNT", "ROW_ID"),
    )

- The SELECT returns the rows that the write inserts, before they are converted to the target's types.
- It may use CTEs (one per transformation or component reads well), inline views, inner and outer joins,
  subqueries, GROUP BY, DISTINCT, analytic functions and set operators. A CTE may be used several times.
- Table names are arbitrary keys of `tables`. The generated queries use the real names, and keep the aliases.
- A value that SQL cannot reproduce is `format_unknown_value(reason, *inputs)`, in an expression or a
  condition. Names that are no column (variables, sequences), SYSDATE and functions that are not Oracle's are
  unknown without it. So translate a function whose Oracle namesake behaves differently, or mark it unknown.
- A step whose rows SQL cannot reproduce is `format_opaque_step(reason, columns, *inputs)`.
- A lookup that returns any one of several matches is a LEFT JOIN with `AND HW_UNKNOWN('...') = 1` in its ON.

A source table of the write that `sql` does not read is returned whole, with the precision `superset`.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from lineage.identity import TableRef, join_name_parts

UNKNOWN_FUNCTION = "HW_UNKNOWN"
# A caveat for a statement that runs whole or not at all. It is void if nothing else fills the target.
CONDITIONAL_EXECUTION = "a statement that runs only under a condition"


class Binding(Struct, frozen=True, array_like=True):
    """A PL/SQL step that sets the variables of a later statement."""

    # "rows": one iteration per row of the query `sql`. "lookup": SELECT INTO. "value": `sql` is an
    # expression. "unknown": the variables may have any value. "call": `sql` is the arguments of a call,
    # and only its parameters stay in scope.
    kind: Literal["rows", "lookup", "value", "unknown", "call"]
    names: tuple[str, ...]  # one variable per column, or one record; a record's field is "RECORD.FIELD"
    sql: str = ""
    is_optional: bool = False  # it is in a branch, so the variables may keep their values


class FunctionQuery(Struct, frozen=True, array_like=True, order=True):
    """A query that a stored function may run for each of its calls."""

    function: str  # without its package
    parameters: tuple[str, ...]  # "" for one that `sql` cannot use, since it is hidden or may change
    sql: str
    table_keys: tuple[str, ...]


class RowLogic(Struct, frozen=True, omit_defaults=True):
    """One way in which a write produces rows."""

    sql: str  # a query; or the INSERT, UPDATE, MERGE or CREATE ... AS statement itself
    tables: dict[str, TableRef] = {}  # by `format_table_key` of each name in `sql`
    columns: tuple[str, ...] = ()  # the target field of each column of a query; by default, its alias
    # For the query of a "merge" or "update": the fields by which it finds a target row. It sets the others.
    match_columns: tuple[str, ...] = ()
    caveat: str = ""  # why the write may produce only some of these rows, if that is so
    untraceable: str = ""  # why there is no `sql`; shown as the reason for the precision `none`
    dialect: str = "oracle"  # sqlglot's name
    target: TableRef | None = None  # if set, the logic is void for a write that was moved to another table
    into_index: int = 0  # of the write's INTO clause in a multi-table INSERT
    bindings: tuple[Binding, ...] = ()  # in execution order
    # Their values also arrive by a way that `sql` and `bindings` do not show, so any row may contribute.
    indirect_tables: frozenset[TableRef] = frozenset()
    insert_only_columns: tuple[str, ...] = ()  # with `match_columns`: the fields that an update leaves alone
    unused_tables: frozenset[TableRef] = frozenset()  # sources that give no row, such as an unused lookup
    function_queries: tuple[FunctionQuery, ...] = ()  # of the functions that `sql` and `bindings` call


def merge_logic(alternatives: Sequence[tuple[RowLogic, ...]]) -> tuple[RowLogic, ...]:
    """Return the logic of a write that merges several. It has none if any of them has none."""
    distinct: dict[object, RowLogic] = {}
    for logic in (logic for group in alternatives for logic in group):
        key = logic.sql, logic.bindings, logic.function_queries, *logic.tables.values()
        if (other := distinct.get(key)) and not other.indirect_tables <= logic.indirect_tables:
            distinct[key] = replace(logic, indirect_tables=logic.indirect_tables | other.indirect_tables)
        else:
            distinct[key] = logic
    return tuple(distinct.values()) if all(alternatives) else ()


def add_indirect_tables(logic: tuple[RowLogic, ...], tables: frozenset[TableRef]) -> tuple[RowLogic, ...]:
    return tuple(replace(item, indirect_tables=item.indirect_tables | tables) for item in logic)


def format_table_key(name: str, schema: str = "", link: str = "") -> str:
    """Return the key in `RowLogic.tables` of `schema.name@link`, whose parts are case-normalized.

    A schema with a substitution variable is unknown, as in `parse_table_name`.
    """
    return join_name_parts("" if "&" in schema else schema, name) + (f"@{link}" if link else "")


def quote_identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def format_unknown_value(reason: str, *inputs: str) -> str:
    """Return an expression for a value that cannot be reproduced, and that derives from the SQL `inputs`.

    `reason` is a noun phrase, such as "the variable port V_TOTAL". It is shown to the user.
    """
    literal = "'" + reason.replace("'", "''") + "'"
    return f"{UNKNOWN_FUNCTION}({', '.join((literal, *inputs))})"


def format_opaque_step(reason: str, columns: Iterable[str], *inputs: str) -> str:
    """Return a query for a step whose output rows may derive from any rows of `inputs`.

    Each of `inputs` is a CTE name, a table key or a query in parentheses.
    """
    unknown = format_unknown_value(reason)
    value = format_unknown_value(reason, *(f"I{index}.*" for index in range(len(inputs))))
    items = ", ".join(f"{value} AS {quote_identifier(name)}" for name in columns)
    joins = "".join(f" LEFT JOIN {source} I{index} ON {unknown} = 1" for index, source in enumerate(inputs))
    return f"SELECT {items or value} FROM DUAL{joins} WHERE {unknown} = 1"
