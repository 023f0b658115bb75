"""Renders a design as Oracle SQL and PL/SQL."""

import re
from collections.abc import Callable

from testing.row_warehouse.design import (
    COLUMN_TYPES,
    ROUTINE_STYLES,
    VARIABLE,
    LoadDesign,
    QueryDesign,
    SetOperationDesign,
    SubqueryDesign,
    WarehouseDesign,
)

_COLUMNS = ", ".join(COLUMN_TYPES)


def render_script(design: WarehouseDesign) -> str:
    derived = {load.target for load in design.loads if load.style in ("view", "materialized view", "create")}
    statements = [render_table(name, design) for name in design.table_names if name not in derived]
    statements += [render_table("REJECTS", design), "CREATE SEQUENCE SEQ_ID;"]
    statements += [render_load(load, index) for index, load in enumerate(design.loads)]
    statements += [
        _render_procedure(f"EMPTY_{name}", f"DELETE FROM {name};") for name in design.truncated_tables
    ]
    statements += [
        _render_procedure(f"FIX_{name}", f"UPDATE {name} SET B = B + 1;") for name in design.updated_tables
    ]
    return "\n".join(statements) + "\n"


def render_table(name: str, design: WarehouseDesign) -> str:
    columns = ", ".join(f"{column} {data_type}" for column, data_type in COLUMN_TYPES.items())
    return f"CREATE TABLE {name} ({columns}{', PRIMARY KEY (K)' * (name in design.keyed_tables)});"


def render_load(load: LoadDesign, index: int) -> str:
    """Odd loads use CTEs and (+), and even ones inline views and ANSI joins."""
    if load.style in ROUTINE_STYLES:
        return _render_routine_load(load, index)
    ctes: list[str] | None = [] if index % 2 else None
    query, target, declarations = render_query(load.query, ctes), load.target, ""
    query = f"WITH {', '.join(ctes)} {query}" if ctes else query
    match load.style:
        case "view" | "materialized view" | "create":
            return f"CREATE {load.style.replace('create', 'table').upper()} {target} AS {query};"
        case "insert":
            body = f"INSERT INTO {target} ({_COLUMNS}) {query};"
        case "replace":
            body = f"DELETE FROM {target}; INSERT INTO {target} {query};"
        case "multitable":
            body = (
                f"INSERT FIRST WHEN A = 3 THEN INTO REJECTS ELSE INTO {target} VALUES ({_COLUMNS}) {query};"
            )
        case "merge":
            body = (
                f"MERGE INTO {target} T USING ({query}) U ON (T.K = U.K) "
                "WHEN MATCHED THEN UPDATE SET T.A = U.A, T.B = U.B "
                "WHEN NOT MATCHED THEN INSERT VALUES (U.K, U.A, U.B, U.S);"
            )
        case "cursor":
            declarations = "V_A NUMBER;"
            body = f"FOR R IN ({query}) LOOP V_A := R.A; "
            body += f"INSERT INTO {target} VALUES (R.K, V_A, R.B, R.S); END LOOP;"
        case "call":  # the callee's names hide the caller's
            insert = f"INSERT INTO {target} VALUES (V_A, V_K, P_B, P_S);"
            parameters = "V_A NUMBER, V_K NUMBER, P_S VARCHAR2, P_B NUMBER"
            declarations = f"V_A NUMBER; V_K NUMBER; PROCEDURE ADD_ROW ({parameters}) IS BEGIN {insert} END;"
            body = f"FOR R IN ({query}) LOOP V_A := R.A; V_K := R.K; "
            body += "ADD_ROW(V_K, V_A, P_B => R.B, P_S => R.S); END LOOP;"
        case "fetch":
            declarations = f"CURSOR C IS {query}; R C%ROWTYPE;"
            body = (
                f"OPEN C; LOOP FETCH C INTO R; EXIT WHEN C%NOTFOUND; INSERT INTO {target} VALUES R; END LOOP;"
            )
        case "bulk":
            declarations = f"CURSOR C IS {query}; TYPE LIST IS TABLE OF C%ROWTYPE; V LIST;"
            insert = f"INSERT INTO {target} VALUES (V(I).K, V(I).A, V(I).B, V(I).S);"
            body = f"OPEN C; FETCH C BULK COLLECT INTO V; FORALL I IN 1 .. V.COUNT {insert}"
    if load.update:
        lookup = f"SELECT MAX(X.B) FROM {load.update.table} X WHERE X.K = U.K"
        body += f" UPDATE {target} U SET B = ({lookup}) WHERE A > 0;"
    return _render_procedure(f"LOAD_{index}", body, declarations)


def _render_routine_load(load: LoadDesign, index: int) -> str:
    assert isinstance(load.query, QueryDesign) and load.query.subquery
    (source,), lookup = load.query.inputs, load.query.subquery
    assert not isinstance(source.source, str)
    query, key = render_query(source.source), lookup.operand
    if load.style == "cursor function":
        query = f"SELECT L.*, PKG{index}.GET_B({key}) FOUND_B FROM ({query}) L"
    statement, value = {
        "out parameter": (f"FIND_B({key}, V_B);", "V_B"),
        "package variable": (f"SET_B({key});", "G_B"),
        "shared state": (f"SET_B({key}); V_B := READ_B;", "V_B"),
        "function": (f"V_B := GET_B({key});", "V_B"),
        "cursor function": ("", "L.FOUND_B"),
    }[load.style]
    select = f"SELECT MAX(X.B) INTO {{}} FROM {lookup.table} X WHERE X.K = P_K;".format
    return f"""CREATE PACKAGE BODY PKG{index} IS
G_B NUMBER;
PROCEDURE FIND_B (P_K NUMBER, P_B OUT NUMBER) IS BEGIN {select("P_B")} END;
PROCEDURE SET_B (P_K NUMBER) IS BEGIN {select("G_B")} END;
FUNCTION READ_B RETURN NUMBER IS BEGIN RETURN G_B; END;
FUNCTION GET_B (P_K NUMBER) RETURN NUMBER IS V NUMBER; BEGIN {select("V")} RETURN V; END;
PROCEDURE RUN IS V_B NUMBER; CURSOR C IS {query};
BEGIN FOR L IN C LOOP {statement}
INSERT INTO {load.target} VALUES (L.K, NVL(L.A, L.B), {value}, L.S); END LOOP; END;
END;
/"""


def _render_procedure(name: str, body: str, declarations: str = "") -> str:
    return f"CREATE PROCEDURE {name} ({VARIABLE} NUMBER) IS {declarations}\nBEGIN\n{body}\nEND;\n/"


def render_query(query: QueryDesign | SetOperationDesign, ctes: list[str] | None = None) -> str:
    """If `ctes` is a list, nested queries are appended to it."""
    if isinstance(query, SetOperationDesign):
        return f"{render_query(query.left, ctes)} {query.operator} {render_query(query.right, ctes)}"

    def render_source(source: str | QueryDesign | SetOperationDesign) -> str:
        if isinstance(source, str):
            return source
        text = render_query(source, ctes)
        if ctes is None:
            return f"({text})"
        ctes.append(f"W{len(ctes)} AS ({text})")
        return f"W{len(ctes) - 1}"

    conditions = render_conditions(query)
    if ctes is not None and [item.join for item in query.inputs[1:]] in (
        ["INNER"],
        ["LEFT"],
        ["INNER", "LEFT"],
        ["LEFT", "LEFT"],
    ):
        sources = ", ".join(f"{render_source(item.source)} {item.alias}" for item in query.inputs)
        conditions += [
            re.sub(rf"({item.alias}\.\w)", r"\1(+)" if item.join == "LEFT" else r"\1", item.condition)
            for item in query.inputs[1:]
        ]
    else:
        sources = render_joins(query, render_source)
    return render_select(query, render_outputs(query), sources, conditions, is_distinct=query.is_distinct)


def render_joins(
    query: QueryDesign, render_source: Callable[[str | QueryDesign | SetOperationDesign], str]
) -> str:
    first, *others = query.inputs
    joins = "".join(
        f" {item.join} JOIN {render_source(item.source)} {item.alias} ON {item.condition}" for item in others
    )
    return f"{render_source(first.source)} {first.alias}{joins}"


def render_subquery(subquery: SubqueryDesign, item: str) -> str:
    return f"(SELECT {item} FROM {subquery.table} X WHERE X.K = {subquery.operand} AND {subquery.filter})"


def render_outputs(query: QueryDesign) -> list[str]:
    outputs = dict(query.outputs)
    if query.window:
        outputs["B"] += f" OVER ({query.window})"
    if query.subquery and query.subquery.kind == "LOOKUP":
        outputs["B"] = render_subquery(query.subquery, "MAX(X.B)")
    return [f"{outputs[name]} AS {name}" for name in COLUMN_TYPES]


def render_conditions(query: QueryDesign) -> list[str]:
    conditions, subquery = [query.filter] if query.filter else [], query.subquery
    if subquery and subquery.kind == "IN":
        conditions.append(
            f"{subquery.operand} IN (SELECT X.K FROM {subquery.table} X WHERE {subquery.filter})"
        )
    elif subquery and subquery.kind != "LOOKUP":
        conditions.append(f"{subquery.kind} {render_subquery(subquery, '1')}")
    return conditions


def render_select(
    query: QueryDesign, items: list[str], sources: str, conditions: list[str], *, is_distinct: bool = False
) -> str:
    clauses = {
        " WHERE ": " AND ".join(conditions),
        " GROUP BY ": ", ".join(query.group_by or ()),
        " HAVING ": query.having,
    }
    return f"SELECT {'DISTINCT ' * is_distinct}{', '.join(items)} FROM {sources}" + "".join(
        keyword + text for keyword, text in clauses.items() if text
    )
