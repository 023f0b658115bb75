"""Turns a parsed query into relations."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace
from sqlglot import exp

from lineage.row_logic import format_table_key
from lineage.sql.limits import SqlAnalysisError
from lineage.sql.rows import joins
from lineage.sql.rows.data_types import get_family
from lineage.sql.rows.expressions import (
    Scope,
    bind_condition,
    bind_value,
    get_first_reason,
    merge_types,
    read_column,
)
from lineage.sql.rows.functions import StoredFunctions, map_parameters
from lineage.sql.rows.parsing import Node, allocate_name, split_conjuncts
from lineage.sql.rows.pivots import bind_pivot
from lineage.sql.rows.queries import format_projection
from lineage.sql.rows.relations import (
    BlockSource,
    Column,
    OpaqueRelation,
    Relation,
    SelectBlock,
    SetOperation,
    Value,
)
from lineage.sql.rows.script import QueryScript
from lineage.sql.vocabulary import is_dummy_table

type Ctes = dict[str, Relation]

UPDATED_ROW = "HW_UPDATED"  # the schema that marks the target of an UPDATE
_UNSUPPORTED_CLAUSES = {"connect": "CONNECT BY", "match": "MATCH_RECOGNIZE", "laterals": "LATERAL VIEW"}
_GROUPING_SETS = (exp.Rollup, exp.Cube, exp.GroupingSets)


class QueryBinder:
    def __init__(
        self,
        script: QueryScript,
        title: str,
        resolve_table: Callable[[str], Relation],
        functions: StoredFunctions,
    ) -> None:
        """`resolve_table` takes a key of `RowLogic.tables`. `title` is for the names of CTEs."""
        self._script, self._title, self._resolve_table = script, title, resolve_table
        self.functions = functions

    def bind_query(
        self, node: Node, ctes: Ctes, variables: Relation | None = None, title: str = ""
    ) -> Relation:
        """`variables` has a row for each execution of the query, which must then be a plain SELECT."""
        ctes = self._bind_ctes(node, ctes)
        if isinstance(node, exp.Subquery):
            relation = self.bind_query(node.this, ctes, title=title)
        elif isinstance(node, exp.SetOperation):
            relation = self._bind_set_operation(node, ctes)
        else:
            try:
                relation = self.publish_block(self._bind_select(node, ctes, None, variables), title)
            except SqlAnalysisError as error:
                relation = self._bind_opaque(node, ctes, str(error))
                relation.inputs += [variables] if variables else []
        if node.args.get("limit") or node.args.get("offset"):
            return self.project_relation(relation, uncertainty="a row limit")
        return relation

    def publish_block(self, block: SelectBlock, title: str = "") -> SelectBlock:
        known = {i: column.identifier for i, column in enumerate(block.columns) if not column.unknown_reason}
        block.reference = self._script.add_cte(
            title or f"{self._title}_QUERY", format_projection(block, known)
        )
        return block

    def project_relation(
        self, relation: Relation, names: Sequence[str] = (), uncertainty: str = ""
    ) -> SelectBlock:
        """Return `relation` with its columns renamed to `names`, or with more `uncertainty`."""
        source = BlockSource("Q", "Q", relation)
        outputs = [(column.name, read_column(source, column.name)) for column in relation.columns]
        if names and len(names) == len(outputs) and not relation.has_unknown_columns:
            outputs = [(name, value) for name, (_, value) in zip(names, outputs, strict=True)]
        elif names:
            outputs = [(name, Value(unknown_reason="`*` over an undefined table")) for name in names]
        uncertainty = relation.uncertainty or uncertainty
        block = SelectBlock(
            columns=[], sources=[source], uncertainty=uncertainty, input_uncertainty=uncertainty
        )
        block.has_unknown_columns = relation.has_unknown_columns and not names
        return self._publish_outputs(block, outputs)

    def _publish_outputs(self, block: SelectBlock, outputs: list[tuple[str, Value]]) -> SelectBlock:
        set_outputs(block, outputs)
        return self.publish_block(block)

    def _bind_ctes(self, node: Node, ctes: Ctes) -> Ctes:
        ctes = dict(ctes)
        for cte in node.args["with_"].expressions if node.args.get("with_") else ():
            name, names = cte.alias, cte.alias_column_names
            if names and any(table.name == name and not table.db for table in cte.this.find_all(exp.Table)):
                relation: Relation = self._bind_opaque(
                    cte.this, ctes | {name: OpaqueRelation(columns=[])}, "a recursive CTE"
                )
            else:
                relation = self.bind_query(cte.this, ctes, title=name)
            ctes[name] = self.project_relation(relation, names) if names else relation
        node.set("with_", None)
        return ctes

    def _bind_opaque(self, node: Node, ctes: Ctes, reason: str) -> OpaqueRelation:
        self.functions.skip_calls(" ".join(call.name for call in node.find_all(exp.Anonymous)))
        local_names = {cte.alias for cte in node.find_all(exp.CTE)}
        tables = [t for t in node.find_all(exp.Table) if isinstance(t.this, exp.Identifier)]
        inputs = [
            self._find_table(table, ctes)
            for table in tables
            if table.db or table.name not in local_names or table.name in ctes
        ]
        names = node.named_selects if isinstance(node, exp.Query) and not node.args.get("pivots") else ["*"]
        is_open = "*" in names or len(names) != len(node.selects)
        columns = [] if is_open else [Column(name, name, unknown_reason=reason) for name in names]
        return OpaqueRelation(columns=columns, uncertainty=reason, has_unknown_columns=is_open, inputs=inputs)

    def _find_table(self, node: Node, ctes: Ctes) -> Relation:
        if not node.db and node.name in ctes:
            return ctes[node.name]
        if is_dummy_table(node.name.partition("@")[0], node.db):
            return Relation(columns=[Column("DUMMY", "DUMMY", "VARCHAR2")], reference="DUAL", key=frozenset())
        return self._resolve_table(format_table_key(node.name, node.db))

    def _bind_source(self, node: Node, ctes: Ctes) -> tuple[str, Relation]:
        pivots = node.args.get("pivots")
        name = (pivots[-1].alias if pivots else "") or node.alias
        if pivots:
            source = node.copy()
            source.set("pivots", pivots[:-1] and [pivot.copy() for pivot in pivots[:-1]])
            block = bind_pivot(pivots[-1], self._bind_source(source, ctes)[1])
            self.functions.skip_calls(" ".join(call.name for call in pivots[-1].find_all(exp.Anonymous)))
            return name, self._publish_outputs(*block)
        if isinstance(node, exp.Table) and isinstance(node.this, exp.Identifier):
            relation = self._find_table(node, ctes)
            if any(node.args.get(clause) for clause in ("partition", "sample", "version", "when")):
                relation = self.project_relation(
                    relation, uncertainty="a partition, sample or flashback clause"
                )
            return name or node.name.partition("@")[0], relation
        query = node.this if isinstance(node, exp.Lateral) else node
        if isinstance(query, exp.Subquery):
            relation = self.bind_query(query, ctes, title=name and f"{self._title}_{name}")
            return name, self.project_relation(relation, names) if (
                names := node.alias_column_names
            ) else relation
        return name, self._bind_opaque(node, ctes, "a table function")

    def _bind_select(
        self, node: Node, ctes: Ctes, outer: Scope | None, variables: Relation | None = None
    ) -> SelectBlock:
        if not isinstance(node, exp.Select):
            raise SqlAnalysisError("a nested join")
        for clause, title in _UNSUPPORTED_CLAUSES.items():
            if node.args.get(clause):
                raise SqlAnalysisError(title)
        entries = joins.flatten_joins(node)
        block = SelectBlock(columns=[], is_distinct=bool(node.args.get("distinct")))
        scope = Scope(
            block, outer, lambda query, scope: self._bind_subquery(query, ctes, scope), self._script.dialect
        )
        if scope.list_visible_scopes()[-1].parameters is None:  # what nested calls read is returned whole
            scope.bind_call = self._bind_call
        aliases = _collect_aliases(outer)
        if variables:
            scope.variables = BlockSource("", allocate_name("VARS", aliases), variables)
        for entry in entries:
            name, relation = self._bind_source(entry.table, ctes)
            block.sources.append(BlockSource(name, allocate_name(name or "Q", aliases), relation, entry.kind))
        star_sources = list(block.sources)
        joins.bind_joins(
            entries, split_conjuncts(node.args["where"].this if node.args.get("where") else None), scope
        )
        block.input_uncertainty = next(
            (source.relation.uncertainty for source in block.sources if source.relation.uncertainty), ""
        ) or get_first_reason(block.all_conditions)
        self._bind_grouping(node, scope)
        block.uncertainty = get_first_reason(block.having) or (
            block.input_uncertainty if block.group_keys != [] else ""
        )
        set_outputs(block, self._bind_select_list(node, scope, star_sources))
        _complete_block(block, node)
        return block

    def _bind_grouping(self, node: Node, scope: Scope) -> None:
        block = scope.block
        if group := node.args.get("group"):
            has_subtotals = group.find(*_GROUPING_SETS)
            plain_keys = {
                bind_value(item, scope).column for item in group.expressions if isinstance(item, exp.Column)
            }
            block.group_keys = [
                bind_value(item, scope)
                for item in (list(group.find_all(exp.Column)) if has_subtotals else group.expressions)
            ] or [Value("NULL")]
            reason = "ROLLUP, CUBE or GROUPING SETS" if has_subtotals else get_first_reason(block.group_keys)
            block.input_uncertainty = block.input_uncertainty or reason
            if has_subtotals:
                for source in block.sources:
                    if not source.null_fill_reason:
                        names = (key[1] for key in plain_keys if key and key[0] == source.alias)
                        source.null_fill_reason, source.certain_columns = reason, frozenset(names)
        if having := node.args.get("having"):
            block.having = [bind_condition(item, scope) for item in split_conjuncts(having.this)]
            block.group_keys = block.group_keys or []

    def _bind_select_list(
        self, node: Node, scope: Scope, sources: list[BlockSource]
    ) -> list[tuple[str, Value]]:
        outputs: list[tuple[str, Value]] = []
        for item in node.expressions:
            if not (isinstance(item, exp.Star) or (isinstance(item, exp.Column) and item.is_star)):
                outputs.append(
                    (
                        item.alias or (item.name if isinstance(item, exp.Column) else ""),
                        bind_value(item, scope),
                    )
                )
                continue
            qualifier = item.table if isinstance(item, exp.Column) else ""
            joined = {} if qualifier else scope.joined_columns
            outputs += joined.items()
            selected = [source for source in sources if qualifier in ("", source.name)]
            for source in selected:
                relation = source.relation
                scope.block.has_unknown_columns |= relation.has_unknown_columns
                names = [c.name for c in relation.columns if c.is_positional or relation.has_unknown_columns]
                outputs += [(name, read_column(source, name)) for name in names if name not in joined]
            if not selected and (variables := scope.variables):  # a PL/SQL record
                names = [c.name for c in variables.relation.columns if c.name.startswith(f"{qualifier}.")]
                outputs += [(name.partition(".")[2], read_column(variables, name)) for name in names]
                scope.block.has_unknown_columns |= variables.relation.has_unknown_columns
        return outputs

    def _bind_subquery(self, node: Node, ctes: Ctes, outer: Scope) -> SelectBlock:
        while isinstance(node, exp.Subquery):
            node = node.this
        ctes = self._bind_ctes(node, ctes)
        try:
            block = self._bind_select(node, ctes, outer)
        except SqlAnalysisError:
            # A set operation or an unsupported query. References to the outer query become unknown.
            block = self._bind_select(exp.select("*").from_(exp.Subquery(this=node), copy=False), ctes, outer)
        if node.args.get("limit") or node.args.get("offset"):
            block.uncertainty = block.uncertainty or "a row limit"
        return block

    def _bind_call(
        self, name: str, arguments: Sequence[tuple[str, Value]], scope: Scope
    ) -> list[SelectBlock]:
        blocks = []
        for query in self.functions.list_queries(name):
            inner = Scope(SelectBlock(columns=[]), scope, scope.bind_subquery, scope.dialect)
            inner.parameters = map_parameters(query, arguments)
            try:
                blocks.append(self._bind_subquery(self.functions.parse_sql(query.sql), {}, inner))
                blocks[-1].uncertainty = f"the function {name}"
            except SqlAnalysisError:
                self.functions.skip_calls(name)
        return blocks

    def _bind_set_operation(self, node: Node, ctes: Ctes) -> Relation:
        operators: dict[type, Literal["UNION", "INTERSECT", "MINUS"]] = {
            exp.Union: "UNION",
            exp.Intersect: "INTERSECT",
            exp.Except: "MINUS",
        }
        is_distinct = node.args.get("distinct")
        if not (is_distinct or isinstance(node, exp.Union)):
            return self._bind_opaque(node, ctes, "INTERSECT ALL or MINUS ALL")
        operands, left = [node.expression], node.this
        while (
            isinstance(node, exp.Union)
            and isinstance(left, exp.Union)
            and left.args.get("distinct") == is_distinct
        ):
            operands.append(left.expression)
            left = left.this
        arms = [self.bind_query(operand, ctes) for operand in (left, *reversed(operands))]
        return self.combine_relations(operators[type(node)] if is_distinct else "UNION ALL", arms)

    def combine_relations(
        self, operator: Literal["UNION ALL", "UNION", "INTERSECT", "MINUS"], arms: list[Relation]
    ) -> Relation:
        first = arms[0]
        if any(arm.has_unknown_columns or len(arm.columns) != len(first.columns) for arm in arms):
            reason = "a set operation on unknown columns"
            columns = [replace(column, unknown_reason=reason) for column in first.columns]
            return OpaqueRelation(
                columns=columns,
                uncertainty=reason,
                has_unknown_columns=first.has_unknown_columns,
                inputs=arms,
            )
        uncertainty = next((arm.uncertainty for arm in arms if arm.uncertainty), "")
        if operator != "UNION ALL":
            uncertainty = uncertainty or next(
                (c.unknown_reason for arm in arms for c in arm.columns if c.unknown_reason), ""
            )
        evaluated = arms[:1] if uncertainty and operator in ("INTERSECT", "MINUS") else arms
        columns = [_merge_columns(group) for group in zip(*(arm.columns for arm in evaluated), strict=True)]
        known = {
            index: column.identifier for index, column in enumerate(columns) if not column.unknown_reason
        }
        sql = f"\n{operator}\n".join(format_projection(arm, known) for arm in evaluated)
        reference = self._script.add_cte(f"{self._title}_{operator}", sql)
        return SetOperation(
            columns=columns, reference=reference, uncertainty=uncertainty, operator=operator, arms=arms
        )


def _merge_columns(columns: tuple[Column, ...]) -> Column:
    reason = next((column.unknown_reason for column in columns if column.unknown_reason), "")
    return replace(
        columns[0],
        type=merge_types([column.type for column in columns]),
        unknown_reason=reason,
        is_nullable=any(c.is_nullable for c in columns),
    )


def _collect_aliases(scope: Scope | None) -> set[str]:
    return (
        {source.alias for source in scope.block.sources} | _collect_aliases(scope.outer) if scope else set()
    )


def set_outputs(block: SelectBlock, outputs: list[tuple[str, Value]]) -> None:
    identifiers: set[str] = set()
    names: set[str] = set()
    block.outputs, block.columns = [value for _, value in outputs], []
    for index, (name, value) in enumerate(outputs, 1):
        name = name if name and name not in names else f"COLUMN {index}"
        names.add(name)
        block.columns.append(
            Column(
                name, allocate_name(name, identifiers), value.type, value.unknown_reason, value.is_nullable
            )
        )
    vars(block).pop("columns_by_name", None)


def _complete_block(block: SelectBlock, node: Node) -> None:
    """Set what follows from the select list."""
    if block.group_keys is None and any(value.is_aggregate for value in block.outputs):
        block.group_keys, block.uncertainty = [], ""
    if block.is_distinct:
        block.uncertainty = block.uncertainty or get_first_reason(block.outputs)
        if any(get_family(value.type) == "large" for value in block.outputs):
            block.is_distinct, block.uncertainty = False, block.uncertainty or "DISTINCT on a LOB"
    if block.group_keys is not None and not node.find(*_GROUPING_SETS):
        names = {value.sql: column.name for column, value in zip(block.columns, block.outputs, strict=True)}
        if all(value.sql and value.sql in names for value in block.group_keys):
            block.key = frozenset(names[value.sql] for value in block.group_keys)
    aliases = {source.alias for source in block.sources}
    block.outer_references = frozenset(
        ref for value in block.list_values() for ref in value.references if ref[0] not in aliases
    )
    block.number = Relation(columns=[]).number  # its inputs were created after it
