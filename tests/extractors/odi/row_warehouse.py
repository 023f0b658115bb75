"""Renders a design of `testing.row_warehouse` as ODI exports: 11g interfaces or 12c mappings.

The styles of `COMMAND_STYLES` become commands instead: a procedure with a source command, and one that
passes through a C$ table.
"""

import re
from itertools import count

from testing.odi_export import OdiStudio
from testing.row_warehouse import oracle
from testing.row_warehouse.design import COLUMN_TYPES, VARIABLE, Input, QueryDesign, SetOperationDesign
from tests.extractors.odi.support import OdiInterfaceExport, update_rows

DESIGN_STYLES = ("insert", "replace", "merge")
COMMAND_STYLES = ("cursor", "fetch")
_COLUMNS = ", ".join(COLUMN_TYPES)
_BINDS = ", ".join(f":{name}" for name in COLUMN_TYPES)


def build_exports(design, version):
    studio = OdiStudio("P", version)
    columns = "; ".join(f"{name} {data_type}" for name, data_type in COLUMN_TYPES.items())
    exports = [studio.build_model("DW", dict.fromkeys(design.table_names, columns))]
    for index, load in enumerate(design.loads):
        name = f"Load {index}"
        if load.style in COMMAND_STYLES:
            exports.append(_build_procedure(studio, name, _list_commands(load)))
        elif version == 12:
            exports += _MappingRenderer(studio, name).render_load(load)
        else:
            exports += _InterfaceRenderer(studio, name).render_load(load)
        if load.update:
            lookup = f"SELECT MAX(X.B) FROM {load.update.table} X WHERE X.K = U.K"
            update = {"target": f"UPDATE {load.target} U SET B = ({lookup}) WHERE A > 0"}
            exports.append(_build_procedure(studio, f"Update {index}", [update]))
    statements = [f"DELETE FROM {name}" for name in design.truncated_tables]
    statements += [f"UPDATE {name} SET B = B + 1" for name in design.updated_tables]
    return exports + [_build_procedure(studio, text, [{"target": text}]) for text in statements]


def _translate_variable(sql):
    return sql.replace(VARIABLE, "#P.LIMIT")


def _build_procedure(studio, name, commands):
    return studio.build_procedure(name, [{"schema": "DW", "source_schema": "DW"} | item for item in commands])


def _list_commands(load):
    source = _translate_variable(oracle.render_query(load.query))
    target = f'<%=odiRef.getObjectName("L", "{load.target}", "DW", "D")%>'
    if load.style == "cursor":
        return [{"source": source, "target": f"INSERT INTO {target} ({_COLUMNS}) VALUES ({_BINDS})"}]
    work_table = '<?=odiRef.getObjectName("L", "%COL_PRF0LOAD", "DW", "W")?>'
    return [
        {"source": source, "target": f"INSERT INTO {work_table} ({_COLUMNS}) VALUES ({_BINDS})"},
        {"target": f"INSERT INTO {target} ({_COLUMNS}) SELECT {_COLUMNS} FROM {work_table} WHERE 1 = 1"},
    ]


def _get_outputs(query):
    items = (item.rpartition(" AS ") for item in oracle.render_outputs(query))
    return {name: _translate_variable(sql) for sql, _, name in items}


def _get_hidden_keys(query):
    return [key for key in query.group_by or () if key not in query.outputs.values()]


def _nest_query(query):
    """An interface has one DISTINCT flag and groups only by its own columns, so it may need another."""
    outputs = {name: f"N.{name}" for name in COLUMN_TYPES}
    return (
        QueryDesign((Input(query, "N"),), outputs) if query.is_distinct or _get_hidden_keys(query) else query
    )


class _InterfaceRenderer:
    def __init__(self, studio, name):
        self._studio, self._name, self._exports = studio, name, []

    def render_load(self, load):
        export = self._add_interface(self._name, f"DW.{load.target}", load.query)
        module = "IKM Incremental Update" if load.style == "merge" else "IKM Control Append"
        module_id = export.add_row("Trt", module, TrtName=module, TrtType="KI")
        update_rows(export, "Pop", ITrtKim=module_id)
        update_rows(export, "PopCol", {"ColName": "K"}, IndKeyUpd="1")
        if load.style == "replace":
            export.add_row("UserExit", UeName="TRUNCATE", ITrt=module_id, ShortValue="1")
        return self._exports

    def _add_interface(self, name, target, query, **fields):
        export = OdiInterfaceExport(self._studio, name, target, **fields)
        self._exports.append(export)
        if isinstance(query, SetOperationDesign):
            self._add_dataset(export, _nest_query(query.left))
            self._add_dataset(export.add_dataset(query.operator), _nest_query(query.right))
        else:
            query = _nest_query(query) if _get_hidden_keys(query) and not fields else query
            self._add_dataset(update_rows(export, "Pop", DistinctRows=str(int(query.is_distinct))), query)
        return export

    def _add_source(self, export, alias, source):
        if isinstance(source, str):
            export.add_source(alias, f"DW.{source}")
        else:
            name = f"{self._name} part {len(self._exports)}"
            table = f"DW.{name.upper().replace(' ', '_')}"
            self._add_interface(name, table, source, Wstage="N")
            export.add_temporary_source(alias, name, table, inlined=True)

    def _add_dataset(self, export, query):
        for order, item in enumerate(query.inputs):
            self._add_source(export, item.alias, item.source)
            if item.join:
                flags = {
                    "IndOuter1": item.join in ("LEFT", "FULL"),
                    "IndOuter2": item.join in ("RIGHT", "FULL"),
                }
                flags = {name: str(int(value)) for name, value in flags.items()}
                aliases = item.condition.partition(".")[0], item.alias
                export.add_clause(_translate_variable(item.condition), *aliases, OrdClause=order, **flags)
        for condition in filter(None, (*oracle.render_conditions(query), query.having)):
            export.add_clause(_translate_variable(condition), query.inputs[0].alias)
        hidden_keys = {f"HIDDEN_{index}": key for index, key in enumerate(_get_hidden_keys(query))}
        export.add_mappings(**_get_outputs(query), **hidden_keys)


class _MappingRenderer:
    def __init__(self, studio, name, reusable=False):
        self._studio, self._name, self._numbers = studio, name, count()
        self._mapping = studio.build_mapping(name, reusable=reusable)
        self._exports = [self._mapping]

    def render_load(self, load):
        name, values = self._add_query(load.query)
        mode = {"replace": "TRUNCATE", "merge": "INCREMENTAL_UPDATE"}.get(load.style, "")
        self._mapping.add_target("TARGET", f"DW.{load.target}", name, values, mode, key=["K"])
        return self._exports

    def _allocate_name(self, prefix):
        return f"{prefix}_{next(self._numbers)}"

    def _add_projection(self, kind, input_name, values):
        name = self._allocate_name(kind)
        self._mapping.add_projection(kind, name, input_name, values)
        return name, {column: f"{name}.{column}" for column in values}

    def _add_source(self, source):
        """Return the name of a component with the columns of `source`. Every other query is reusable."""
        name = self._allocate_name("SOURCE")
        if isinstance(source, str):
            self._mapping.add_source(name, f"DW.{source}")
        elif next(self._numbers) % 2:
            return self._add_projection("EXPRESSION", *self._add_query(source))[0]
        else:
            inner = _MappingRenderer(self._studio, f"{self._name} {name}", reusable=True)
            inner._mapping.add_projection("OUTPUTSIGNATURE", "OUT", *inner._add_query(source))
            self._exports += inner._exports
            self._mapping.add_reusable_mapping(name, f"Loads.{inner._name}", list(COLUMN_TYPES))
            self._mapping.add_property("SUBSELECT_ENABLED", "true", IMapComp=self._mapping.components[name])
        return name

    def _add_set(self, operation):
        mapping, name = self._mapping, self._allocate_name("SET")
        operands = [self._add_query(operation.left), self._add_query(operation.right)]
        mapping.add_component("SET", name, [operand for operand, _ in operands])
        mapping.add_property(
            "SET_OPERATION_TYPE", operation.operator, IMapCp=mapping.points[f"{name}.INPUT2"]
        )
        for column in COLUMN_TYPES:
            attribute = mapping.add_attribute(name, column)
            for number, (_, values) in enumerate(operands, 1):
                point = mapping.points[f"{name}.INPUT{number}"]
                mapping.add_expression(values[column], IOwnerMapAttr=attribute, IMapCp=point)
        return name, {column: f"{name}.{column}" for column in COLUMN_TYPES}

    def _add_query(self, query):
        """Return the last component, and the expression of each column over what is visible there."""
        if isinstance(query, SetOperationDesign):
            return self._add_set(query)
        mapping, names = self._mapping, {item.alias: self._add_source(item.source) for item in query.inputs}

        def rename_aliases(sql):
            return re.sub(
                r"\b(\w+)\.", lambda match: f"{names.get(match[1], match[1])}.", _translate_variable(sql)
            )

        current = names[query.inputs[0].alias]
        for item in query.inputs[1:]:
            current = self._add_join(current, names[item.alias], item.join, rename_aliases(item.condition))
        for condition in oracle.render_conditions(query):
            previous, current = current, self._allocate_name("FILTER")
            mapping.add_filter(current, previous, rename_aliases(condition))
        values = {name: rename_aliases(sql) for name, sql in _get_outputs(query).items()}
        if query.group_by is not None:
            current, values = self._add_projection("AGGREGATE", current, values)
            if _get_hidden_keys(query):
                mapping.add_condition(
                    current, "MANUAL GROUP BY CLAUSE", rename_aliases(", ".join(query.group_by))
                )
            if query.having:
                mapping.add_condition(current, "HAVING", rename_aliases(query.having))
        elif query.window:
            return self._add_projection("EXPRESSION", current, values)
        return self._add_projection("DISTINCT", current, values) if query.is_distinct else (current, values)

    def _add_join(self, left, right, kind, condition):
        mapping, name = self._mapping, self._allocate_name("JOIN")
        if kind == "LEFT" and next(self._numbers) % 2:
            mapping.add_lookup(name, left, right, condition)
            mapping.add_property("MULTIPLE_MATCH_ROWS", "ALL_ROWS", IMapComp=mapping.components[name])
        else:
            mapping.add_join(name, [left, right], condition)
            if kind != "INNER":
                mapping.add_property("JOIN_TYPE", f"{kind}_OUTER", IMapComp=mapping.components[name])
        return name
