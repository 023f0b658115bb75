"""Reads the rows that INSERT and MERGE statements with literal values put into one table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from extractors.oracle.readers.script.scheduler_calls import evaluate_literal
from lineage.analysis import ColumnDefinition
from lineage.identity import TableRef
from lineage.plsql import Cells
from lineage.sql import TableName, Tokens, parse_table_name


@dataclass
class SeedReader:
    table: TableRef
    columns: Sequence[ColumnDefinition]
    rows: list[Cells] = field(default_factory=list)  # an empty one for each write that is not literal
    updated_columns: set[str] = field(default_factory=set)
    # By procedure that inserts its arguments: its parameters, and the tokens after the table name.
    procedures: dict[str, tuple[list[str], Tokens]] = field(default_factory=dict)

    def is_own_table(self, name: TableName | None) -> bool:
        schema = self.table.namespace.schema
        return (
            name is not None and name.name == self.table.name and (not schema or name.schema in ("", schema))
        )

    def read_statements(self, tokens: Tokens) -> None:
        for index in tokens.iter_indexes(("INTO", "UPDATE", "TABLE")):
            name, end = parse_table_name(tokens, index + 1)
            if not self.is_own_table(name):
                continue
            rest = tokens[end : tokens.find_word((";",), end)]
            if tokens.words[index] == "TABLE":
                self._read_creation(rest)
            elif tokens.words[index] == "UPDATE":
                self._read_assignments(rest)
            elif tokens.get_word(index - 1) == "MERGE":
                self._read_merge(rest)
            else:
                self.rows += self._read_insert(rest, {})
                self._record_procedure(tokens[:index], rest)
        for index in tokens.iter_indexes(self.procedures) if self.procedures else ():
            if (
                tokens.get_word(index + 1) == "("
                and "PROCEDURE" not in tokens.words[max(index - 3, 0) : index]
            ):
                self._read_call(tokens.words[index], tokens.split_list(index + 1))

    def _read_creation(self, tokens: Tokens) -> None:
        """Read the rows of CREATE TABLE AS. `tokens` follow the table name."""
        if (start := tokens.find_word(("SELECT",))) < len(tokens):
            value_rows = list(_iter_dual_rows(tokens[start:]))
            listed = tokens.split_list(0) or (value_rows[0] if value_rows else [])
            names = [item.get_name(len(item) - 1) for item in listed]
            for items in value_rows:
                cells = zip(names, (evaluate_cell(_strip_alias(item)) for item in items), strict=False)
                self.rows.append({name: cell for name, cell in cells if cell is not None})

    def _record_procedure(self, preceding: Tokens, insert: Tokens) -> None:
        if (start := max(preceding.iter_indexes(("PROCEDURE",)), default=-1)) >= 0:
            parts, end = preceding.parse_dotted_name(start + 1)
            parameters = [item.get_name(0) for item in preceding.split_list(end)]
            if parts and not set(parameters).isdisjoint(insert.words):
                self.procedures[parts[-1]] = parameters, insert

    def _read_call(self, name: str, arguments: Sequence[Tokens]) -> None:
        parameters, insert = self.procedures[name]
        actuals = dict(
            (argument.get_name(0), argument[2:]) if argument.get_word(1) == "=>" else (parameter, argument)
            for parameter, argument in zip(parameters, arguments, strict=False)
        )
        self.rows += self._read_insert(insert, actuals)

    def _read_assignments(self, tokens: Tokens) -> None:
        start = tokens.find_word(("SET",)) + 1
        for assignment in tokens[start : tokens.find_word(("WHERE", "WHEN"), start)].split():
            target = assignment[: assignment.find_word(("=",))]
            self.updated_columns.update(target.get_name(index) for index in range(len(target)))

    def _read_merge(self, tokens: Tokens) -> None:
        using = tokens.find_word(("USING",)) + 1
        source_rows = (
            list(_iter_dual_rows(tokens.get_enclosed(using))) if tokens.get_word(using) == "(" else []
        )
        insert = tokens.find_word(("INSERT",))
        if not source_rows or insert == len(tokens):
            self._read_assignments(tokens)
        for items in source_rows or [[]] if insert < len(tokens) else ():
            aliases = (item.get_name(len(item) - 1) for item in source_rows[0]) if items else ()
            self.rows += self._read_insert(
                tokens[insert + 1 :], dict(zip(aliases, map(_strip_alias, items), strict=False))
            )

    def _read_insert(self, tokens: Tokens, source_row: dict[str, Tokens]) -> list[Cells]:
        """`tokens` follow the table name. `source_row` holds a MERGE's source values, by column."""
        start = tokens.find_word(("VALUES", "SELECT", "WITH"))
        listed = [
            name.get_name(len(name) - 1) for name in tokens.split_list(tokens.find_word(("(",), 0, start))
        ]
        if tokens.get_word(start) in ("SELECT", "WITH"):
            value_rows = [list(map(_strip_alias, items)) for items in _iter_dual_rows(tokens[start:])]
        else:
            value_rows = [tokens.split_list(index) for index in _iter_value_lists(tokens, start + 1)]
        rows = []
        for values in value_rows:
            resolved = (
                source_row.get(value.get_name(len(value) - 1), value) if len(value) < 4 else value
                for value in values
            )
            cells = zip(
                listed or [c.name for c in self.columns if not c.invisible],
                map(evaluate_cell, resolved),
                strict=False,
            )
            known = {name: cell for name, cell in cells if cell is not None}
            rows.append(known and known | self._get_omitted_cells(listed))
        return rows or [{}]

    def _get_omitted_cells(self, listed: Sequence[str]) -> Cells:
        return {
            c.name: "" for c in self.columns if listed and c.name not in listed and c.has_default is False
        }


def _iter_value_lists(tokens: Tokens, index: int) -> Iterator[int]:
    """Yield the index of each "(" in `(...), (...)`."""
    while tokens.get_word(index) == "(":
        yield index
        index = tokens.find_closing_index(index) + 1
        if tokens.get_word(index) != ",":
            return
        index += 1


def _iter_dual_rows(query: Tokens) -> Iterator[list[Tokens]]:
    """Yield the select list of each arm of `query`, if all arms read only DUAL or a literal collection."""
    if query.get_word(0) == "WITH":
        yield from _iter_cte_rows(query)
        return
    arms = [arm[arm.skip_words(("ALL", "SELECT")) :] for arm in query.split("UNION")]
    sources = [arm[arm.find_word(("FROM",)) + 1 :] for arm in arms]
    if len(arms) == 1 and (items := _list_collection_items(sources[0])):
        selected = arms[0][: arms[0].find_word(("FROM",))].split()
        yield from (
            [item if _strip_alias(c).words[-1:] in (["COLUMN_VALUE"], ["*"]) else c for c in selected]
            for item in items
        )
    elif all(
        source[: source.find_word(("WHERE",))].words in (["DUAL"], ["SYS", ".", "DUAL"], [])
        for source in sources
    ):
        yield from (arm[: arm.find_word(("FROM",))].split() for arm in arms)


def _iter_cte_rows(query: Tokens) -> Iterator[list[Tokens]]:
    """Yield the rows of `WITH x AS (literal rows) SELECT columns FROM x`."""
    body, select = query.find_word(("AS",)) + 1, query.find_word(("SELECT",))
    end = query.find_word(("FROM",), select)
    if query.get_word(body) != "(" or query.words[end + 1 :] != query.words[1:2]:
        return
    rows = list(_iter_dual_rows(query.get_enclosed(body)))
    names = [item.get_name(len(item) - 1) for item in query.split_list(2) or (rows[0] if rows else ())]
    for row in rows:
        cells = dict(zip(names, row, strict=False))
        yield [
            cell
            for item in query[select + 1 : end].split()
            for cell in (row if item.words == ["*"] else [cells.get(item.text.upper(), item)])
        ]


def _list_collection_items(source: Tokens) -> list[Tokens]:
    """Return the items of `TABLE(type(item, ...))`, if `source` is only that."""
    if not source.matches_at(0, "TABLE", "(") or source.find_closing_index(1) < len(source) - 2:
        return []
    return source.split_list(source.parse_dotted_name(2)[1])


def _strip_alias(item: Tokens) -> Tokens:
    has_alias = len(item) > 1 and item.is_name(len(item) - 1) and item.words[-2] not in (".", "||")
    return item[: len(item) - 1 - (item.words[-2] == "AS")] if has_alias else item


def evaluate_cell(value: Tokens) -> str | None:
    if value.get_word(0) in ("TO_CLOB", "UPPER", "LOWER") and value.find_closing_index(1) == len(value) - 1:
        text = evaluate_cell(value.get_enclosed(1))
        return text and {"UPPER": text.upper(), "LOWER": text.lower()}.get(value.words[0], text)
    return "" if value.words == ["NULL"] else evaluate_literal(value)
