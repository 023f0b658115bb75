"""Renders a design as a PowerCenter export, with a mapping and a session for each load.

A query becomes transformations, chosen at random among equivalent ones. One that has no equivalent, and some
others, become SQL overrides.
"""

import random
import re
from collections.abc import Mapping
from dataclasses import replace

from sqlglot import exp, parse_one

from testing import powercenter_export as xml
from testing.row_warehouse import oracle
from testing.row_warehouse.design import (
    COLUMN_TYPES,
    SEQUENCE,
    VARIABLE,
    VARIABLE_VALUE,
    Input,
    LoadDesign,
    QueryDesign,
    SetOperationDesign,
    SubqueryDesign,
    WarehouseDesign,
    list_read_tables,
)

STYLES = ("insert", "replace", "multitable", "merge")
type Ports = dict[str, tuple[str, str]]  # the instance and output port of each value, by name

_JOIN_TYPES = {"INNER": "Normal", "LEFT": "Master Outer", "RIGHT": "Detail Outer", "FULL": "Full Outer"}
_FIELDS = "K:number(p,s):10:0 A:number(p,s):10:0 B:number(p,s):10:0 S:varchar2:400:0"
_TEXT_PORT = re.compile(r"(^|_)S\d?$")


def adapt_design(design: WarehouseDesign) -> WarehouseDesign:
    """Return `design` as PowerCenter can run it: an Aggregator without input returns no row.

    Nested lookups are removed. The outer query may not use them, and tagging would still count their rows.
    """

    def adapt_query[T: (str | QueryDesign | SetOperationDesign)](source: T, *, is_nested: bool = False) -> T:
        if isinstance(source, SetOperationDesign):
            left, right = (adapt_query(arm, is_nested=is_nested) for arm in (source.left, source.right))
            return replace(source, left=left, right=right)
        if not isinstance(source, QueryDesign):
            return source
        having = " AND ".join(filter(None, (source.having, "COUNT(*) > 0" * (source.group_by == ()))))
        inputs = tuple(
            replace(item, source=adapt_query(item.source, is_nested=True)) for item in source.inputs
        )
        is_removed = is_nested and source.subquery and source.subquery.kind == "LOOKUP"
        return replace(source, inputs=inputs, having=having, subquery=None if is_removed else source.subquery)

    return replace(design, loads=[replace(load, query=adapt_query(load.query)) for load in design.loads])


def render_files(design: WarehouseDesign, seed: int, override_probability: float = 0.15) -> dict[str, str]:
    """Return the export, and a script with the tables and the changes after the loads, by file name."""
    generator = random.Random(seed)
    objects = [xml.build_source(name, _FIELDS) for name in design.table_names]
    objects += [
        xml.build_target(name, "*" * (name in design.keyed_tables) + _FIELDS) for name in design.table_names
    ]
    for index, load in enumerate(design.loads):
        objects += _MappingExporter(generator, override_probability, f"m_{index}").render_load(load)
    sessions = [xml.build_task_instance(f"s_m_{i}", "Session", f"s_m_{i}") for i in range(len(design.loads))]
    folder = xml.build_folder("F", *objects, xml.build_workflow("wf", *sessions))
    tables = replace(design, loads=[], rows={name: [] for name in design.table_names})
    return {"export.xml": xml.build_export(folder), "tables.sql": oracle.render_script(tables)}


def translate_expression(sql: str) -> str:
    """Return `sql` in PowerCenter's language. The column `R0.A` is the port `R0_A`."""
    return _translate_node(parse_one(sql.replace("DECODE(", "CHOOSE("), "oracle"))


def _translate_node(node: exp.Expr) -> str:
    operands = [
        _translate_node(child) for child in node.iter_expressions() if not isinstance(node, exp.Column)
    ]
    match node:
        case exp.Column():
            return f"$${VARIABLE}" if node.name == VARIABLE else "_".join(part.name for part in node.parts)
        case exp.Coalesce():
            return "IIF(ISNULL({0}), {1}, {0})".format(*operands)
        case exp.Anonymous():  # DECODE(a, NULL, b, c, d, e)
            return "IIF(ISNULL({0}), {2}, DECODE({0}, {3}, {4}, {5}))".format(*operands)
        case exp.If():
            return ", ".join(operands)
        case exp.Case():
            return f"IIF({', '.join(operands)})"
        case exp.Is():
            return f"{'NOT ' * bool(node.args.get('negate'))}ISNULL({operands[0]})"
        case exp.Not():
            return f"NOT ({operands[0]})"
        case exp.Paren():
            return f"({operands[0]})"
        case exp.Mod():
            return f"MOD({', '.join(operands)})"
        case exp.Binary():
            operator = type(node)(this=exp.var("a"), expression=exp.var("b")).sql()[1:-1]
            return operator.join(operands)
        case exp.Func():
            return f"{node.sql_name()}({', '.join(operands)})"
    return node.sql()


def _build_port(text: str, **extra: str) -> str:
    """The name determines the type."""
    is_text = _TEXT_PORT.search(text.lstrip("<>~?!").partition("=")[0])
    datatype, precision = ("string", "400") if is_text else ("decimal", "10")
    return xml.build_port(text, datatype=datatype, precision=precision, **extra)


class _MappingExporter:
    def __init__(self, generator: random.Random, override_probability: float, name: str) -> None:
        self.random, self.override_probability, self.name = generator, override_probability, name
        self.instances: list[xml.InstanceXml] = []
        self.links: list[str] = []
        self.mapplets: list[str] = []

    def render_load(self, load: LoadDesign) -> list[str]:
        ports = self.render_source(load.query)
        settings, treatment, writer = {}, "Insert", {"Truncate target table option": "NO"}
        if load.style == "multitable":
            ports = self.add_router(ports, "A = 3", is_default=True)
        elif load.style == "merge":
            ports = self.add_passthrough(
                "Update Strategy", ports, {"Update Strategy Expression": "DD_UPDATE"}
            )
            treatment, writer = "Data driven", {"Update else Insert": "YES"}
        elif load.style == "replace":
            writer = {"Truncate target table option": "YES"}
        if load.update:
            lookup = f"SELECT MAX(X.B) FROM {load.update.table} X WHERE X.K = U.K"
            settings["Post SQL"] = f"UPDATE {load.target} U SET B = ({lookup}) WHERE A > 0"
        self.instances.append(xml.build_instance("TARGET", xml.TARGET, load.target, set=settings))
        self.connect_ports("TARGET", ports)
        # The parameter has another value today than at load time.
        variable = xml.build_element(
            "MAPPINGVARIABLE", name=f"$${VARIABLE}", defaultvalue=f"-{VARIABLE_VALUE}"
        )
        session = xml.build_session(
            f"s_{self.name}",
            self.name,
            xml.build_writer("TARGET", "$Target", writer),
            set={
                "Treat source rows as": treatment,
                "$Source connection value": "DW",
                "$Target connection value": "DW",
            },
        )
        return [*self.mapplets, xml.build_mapping(self.name, self.instances, self.links, variable), session]

    def connect_ports(self, name: str, inputs: Ports) -> None:
        self.links += [f"{origin} {name} {output}>{port}" for port, (origin, output) in inputs.items()]

    def add_transformation(
        self, kind: str, inputs: Ports, children: list[str], settings: Mapping[str, str] = {}, **extra: str
    ) -> str:
        name = f"{kind[:3].upper()}{len(self.instances)}"
        self.instances.append(xml.build_inline_instance(name, kind, *children, set=settings, **extra))
        self.connect_ports(name, inputs)
        return name

    def add_passthrough(self, kind: str, inputs: Ports, settings: Mapping[str, str]) -> Ports:
        name = self.add_transformation(kind, inputs, list(map(_build_port, inputs)), settings)
        return {port: (name, port) for port in inputs}

    def add_expression(self, inputs: Ports, formulas: Mapping[str, str]) -> Ports:
        """Compute `formulas` directly, through variable ports, or in a mapplet."""
        children = [_build_port(f"<{port}") for port in inputs]
        if self.random.random() < 0.3:
            children += [_build_port(f"~V_{port}={text}") for port, text in formulas.items()]
            formulas = {port: f"V_{port}" for port in formulas}
        children += [_build_port(f">O_{port}={text}") for port, text in formulas.items()]
        outputs = [f"O_{port}" for port in formulas]
        if self.random.random() < 0.2 and not any(":LKP" in child for child in children):
            name = self.add_mapplet(inputs, outputs, children)
        else:
            name = self.add_transformation("Expression", inputs, children)
        return {port: (name, f"O_{port}") for port in formulas}

    def add_mapplet(self, inputs: Ports, outputs: list[str], children: list[str]) -> str:
        name = f"{self.name}_MAPPLET{len(self.instances)}"
        instances = [
            xml.build_inline_instance("IN", "Input Transformation", *(_build_port(f">{p}") for p in inputs)),
            xml.build_inline_instance("EXP", "Expression", *children),
            xml.build_inline_instance(
                "OUT", "Output Transformation", *(_build_port(f"<{p}") for p in outputs)
            ),
        ]
        links = [f"IN EXP {' '.join(inputs)}", f"EXP OUT {' '.join(outputs)}"]
        interface = xml.build_transformation(
            name,
            "Mapplet",
            *(_build_port(f"<{port}", mappletgroup="IN", ref_field=port) for port in inputs),
            *(_build_port(f">{port}", mappletgroup="OUT", ref_field=port) for port in outputs),
        )
        self.mapplets.append(xml.build_mapping(name, instances, links, interface, tag="MAPPLET"))
        self.instances.append(xml.build_instance(name, "Mapplet"))
        self.connect_ports(name, inputs)
        return name

    def add_router(self, inputs: Ports, condition: str, *, is_default: bool) -> Ports:
        children = [
            xml.build_element("GROUP", name="FIRST", type="OUTPUT", expression=condition),
            xml.build_element("GROUP", name="DEFAULT1", type="OUTPUT/DEFAULT"),
            *(_build_port(f"<{port}") for port in inputs),
            *(_build_port(f">{port}1", group="FIRST", ref_field=port) for port in inputs),
            *(_build_port(f">{port}2", group="DEFAULT1", ref_field=port) for port in inputs),
        ]
        name = self.add_transformation("Router", inputs, children)
        return {port: (name, f"{port}{1 + is_default}") for port in inputs}

    def add_filter(self, inputs: Ports, condition: str) -> Ports:
        if self.random.random() < 0.3:
            return self.add_router(inputs, condition, is_default=False)
        return self.add_passthrough("Filter", inputs, {"Filter Condition": condition})

    def add_qualifier(self, table: str, settings: Mapping[str, str] = {}) -> Ports:
        source = f"{table}_{len(self.instances)}"
        self.instances.append(xml.build_instance(source, xml.SOURCE, table, dbdname="DB"))
        inputs = {column: (source, column) for column in COLUMN_TYPES}
        name = self.add_transformation(
            "Source Qualifier", inputs, list(map(_build_port, inputs)), settings, reads=source
        )
        return {column: (name, column) for column in COLUMN_TYPES}

    def render_source(self, source: str | QueryDesign | SetOperationDesign) -> Ports:
        if isinstance(source, str):
            return self.add_qualifier(source)
        has_sequence = isinstance(source, QueryDesign) and SEQUENCE in source.outputs.values()
        if not has_sequence and (_needs_override(source) or self.random.random() < self.override_probability):
            sql = oracle.render_query(source).replace(VARIABLE, f"$${VARIABLE}")
            return self.add_qualifier(list_read_tables(source)[0], {"Sql Query": sql})
        if isinstance(source, SetOperationDesign):
            ports = self.render_union(source)
            is_distinct = source.operator == "UNION"
        else:
            ports, is_distinct = self.render_query(source), source.is_distinct
        return self.add_passthrough("Sorter", ports, {"Distinct": "YES"}) if is_distinct else ports

    def render_union(self, union: SetOperationDesign) -> Ports:
        inputs, children = {}, [_build_port(f">{column}", group="OUTPUT") for column in COLUMN_TYPES]
        for number, query in enumerate((union.left, union.right), 1):
            for column, origin in self.render_source(query).items():
                inputs[f"{column}{number}"] = origin
                children += [
                    _build_port(f"<{column}{number}", group=f"GROUP{number}"),
                    xml.build_element("FIELDDEPENDENCY", inputfield=f"{column}{number}", outputfield=column),
                ]
        name = self.add_transformation(
            "Custom Transformation", inputs, children, templatename="Union Transformation"
        )
        return {column: (name, column) for column in COLUMN_TYPES}

    def render_query(self, query: QueryDesign) -> Ports:
        first, *others = query.inputs
        condition = query.filter
        if isinstance(first.source, str) and condition and not others and self.random.random() < 0.5:
            source_filter = condition.replace(f"{first.alias}.", f"{first.source}.").replace(
                VARIABLE, f"$${VARIABLE}"
            )
            ports, condition = self.add_qualifier(first.source, {"Source Filter": source_filter}), ""
        else:
            ports = self.render_source(first.source)
        ports = {f"{first.alias}_{column}": origin for column, origin in ports.items()}
        for item in others:
            ports = self.render_join(ports, item)
        if condition:
            ports = self.add_filter(ports, translate_expression(condition))
        if query.group_by is not None:
            return self.render_aggregation(ports, query)
        formulas = {name: translate_expression(sql) for name, sql in query.outputs.items() if sql != SEQUENCE}
        looked_up = self.render_lookup(ports, query.subquery, formulas) if query.subquery else {}
        # A plain column bypasses the Expression, so that links branch and meet again.
        copies = {name: ports[text] for name, text in formulas.items() if text in ports}
        outputs = self.add_expression(ports, formulas) | copies | looked_up
        if "K" not in outputs:
            outputs["K"] = self.add_transformation("Sequence", {}, [_build_port(">NEXTVAL")]), "NEXTVAL"
        return outputs

    def render_join(self, detail: Ports, item: Input) -> Ports:
        master = {
            f"{item.alias}_{column}": origin for column, origin in self.render_source(item.source).items()
        }
        equality, _, restriction = translate_expression(item.condition).partition(" AND ")
        if restriction:
            master = self.add_filter(master, restriction)
        children = [
            *map(_build_port, detail),
            *(_build_port(p, porttype="INPUT/OUTPUT/MASTER") for p in master),
        ]
        settings = {"Join Condition": equality, "Join Type": f"{_JOIN_TYPES[item.join]} Join"}
        name = self.add_transformation("Joiner", detail | master, children, settings)
        return {port: (name, port) for port in detail | master}

    def render_lookup(self, ports: Ports, subquery: SubqueryDesign, formulas: dict[str, str]) -> Ports:
        """Return the port of a connected lookup, or put the call of an unconnected one into `formulas`."""
        where = f"X.K IS NOT NULL AND {subquery.filter.replace(VARIABLE, f'$${VARIABLE}')}"
        query = f"SELECT MAX(X.B) AS B, X.K AS K FROM {subquery.table} X"
        settings = {
            "Lookup table name": subquery.table,
            "Lookup Sql Override": f"{query} WHERE {where} GROUP BY X.K",
            "Lookup condition": "K = IN_K",
            "Lookup policy on multiple match": self.random.choice(("Use Any Value", "Use All Values")),
        }
        operand, children = (
            translate_expression(subquery.operand),
            list(map(_build_port, ("<IN_K", "?K", "!B"))),
        )
        if "All" in settings["Lookup policy on multiple match"]:  # it is active, so all ports pass through it
            children += map(_build_port, ports)
            name = self.add_transformation(
                "Lookup Procedure", ports | {"IN_K": ports[operand]}, children, settings
            )
            ports.update({port: (name, port) for port in ports})
        elif self.random.random() < 0.5:
            name = self.add_transformation("Lookup Procedure", {"IN_K": ports[operand]}, children, settings)
        else:
            formulas["B"] = (
                f":LKP.{self.add_transformation('Lookup Procedure', {}, children, settings)}({operand})"
            )
            return {}
        return {"B": (name, "B")}

    def render_aggregation(self, ports: Ports, query: QueryDesign) -> Ports:
        keys = {
            f"G{index}_{'S' if '.S' in sql else 'N'}": sql for index, sql in enumerate(query.group_by or ())
        }
        formulas = {port: translate_expression(sql) for port, sql in keys.items()}
        inputs = ports | (self.add_expression(ports, formulas) if keys else {})
        key_ports = {sql: port for port, sql in keys.items()}
        totals = {name: sql for name, sql in query.outputs.items() if sql not in key_ports} | {
            "N": "COUNT(*)"
        }
        children = [
            *(_build_port(f"<{port}") for port in ports),
            *(_build_port(port, expressiontype="GROUPBY") for port in keys),
            *(_build_port(f">{name}={translate_expression(sql)}") for name, sql in totals.items()),
        ]
        name = self.add_transformation("Aggregator", inputs, children)
        outputs = {column: (name, key_ports.get(sql, column)) for column, sql in query.outputs.items()}
        if query.having:
            condition = translate_expression(query.having.replace("COUNT(*)", "N"))
            outputs = self.add_filter(outputs | {"N": (name, "N")}, condition)
        return {column: outputs[column] for column in COLUMN_TYPES}


def _needs_override(source: QueryDesign | SetOperationDesign) -> bool:
    if isinstance(source, SetOperationDesign):
        return not source.operator.startswith("UNION")
    has_join_filter = any(
        item.join in ("RIGHT", "FULL") and " AND " in item.condition for item in source.inputs
    )
    has_subquery = source.subquery is not None and source.subquery.kind != "LOOKUP"
    return has_join_filter or has_subquery or bool(source.window)
