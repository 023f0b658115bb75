"""CREATE TABLE and ALTER TABLE, as the rows that they would leave in the dictionary."""

from functools import lru_cache

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.oracle.readers.script.data_types import apply_declared_type
from extractors.oracle.readers.script.object_ddl import read_query
from extractors.oracle.readers.script.session import OwnedName, ScriptSession, parse_name_list
from extractors.readers.secrets import redact_text
from lineage.sql import Tokens, build_word_set, find_query_start, tokenize
from lineage.sql.tokens import STRING

_AFTER_TYPE = build_word_set("""
    DEFAULT NOT NULL CONSTRAINT PRIMARY UNIQUE REFERENCES CHECK GENERATED AS VISIBLE INVISIBLE ENCRYPT DECRYPT
    SORT COLLATE ENABLE DISABLE ANNOTATIONS DOMAIN RESERVABLE SCOPE DROP ADD MODIFY LOB
""")
_NO_COLUMN = {"PRIMARY": "KEY", "FOREIGN": "KEY", "SUPPLEMENTAL": "LOG", "PERIOD": "FOR", "SCOPE": "FOR"}
_NO_COLUMN |= {"UNIQUE": "(", "CHECK": "(", "REF": "("}
_PARTS = build_word_set(
    "PARTITION SUBPARTITION PARTITIONSET OVERFLOW LOB VARRAY NESTED CLUSTERING DEFAULT OPAQUE"
)
_KEY_WORDS = build_word_set("CONSTRAINT PRIMARY FOREIGN REFERENCES")
_ACTIONS = build_word_set("ADD MODIFY DROP RENAME SET")


def create_table(session: ScriptSession, tokens: Tokens, index: int) -> bool:
    """Returns whether it also fills the table."""
    temporary = "Y" if tokens.get_word(index - 2) == "TEMPORARY" else ""
    table, index = session.parse_name(tokens, index)
    query = find_query_start(tokens, index)
    text, names = read_query(tokens[query:])
    defining_query = text or _build_structure_query(tokens, index)
    session.add_row(
        rows.DbaTable(
            owner=table.owner,
            table_name=table.name,
            temporary=temporary,
            file_query=defining_query,
            file_columns=names,
        )
    )
    index += 3 * tokens.matches_at(index, "SHARING", "=")
    if tokens.get_word(index) == "(":
        _TableDdlReader(session, table).read_elements(tokens.get_enclosed(index))
    external = tokens[:query].find_index_after("ORGANIZATION", "EXTERNAL")
    if external < query and tokens.get_word(external) == "(":
        _TableDdlReader(session, table).read_external_clause(
            tokens.get_enclosed(external), tokens[external:query]
        )
    return bool(text)


def _build_structure_query(tokens: Tokens, index: int) -> str:
    """A query with the columns of a table that takes them from another table, or from an object type."""
    if (source_index := tokens.find_index_after("FOR", "EXCHANGE", "WITH", "TABLE")) < len(tokens):
        return f"SELECT * FROM {tokens.get_text(source_index, tokens.parse_dotted_name(source_index)[1])}"
    name, after = tokens.parse_dotted_name(index + 1)
    is_object = tokens.get_word(index) == "OF" and name and name[-1] != "XMLTYPE"
    return f"SELECT * FROM TABLE({tokens.get_text(index + 1, after)}(NULL))" if is_object else ""


def alter_table(session: ScriptSession, tokens: Tokens, index: int) -> None:
    table, index = session.parse_name(tokens, index)
    reader = _TableDdlReader(session, table)
    if tokens.get_word(index) == "LOCATION" or tokens.matches_at(index, "DEFAULT", "DIRECTORY"):
        reader.read_locations(tokens[index:])
    while tokens.get_word(index) in _ACTIONS:
        end = tokens.find_word(_ACTIONS, index + 1)
        while tokens.matches_at(end - 1, "DELETE", "SET") or tokens.matches_at(end - 1, "CHARACTER", "SET"):
            end = tokens.find_word(_ACTIONS, end + 1)
        reader.read_action(tokens.get_word(index), tokens[index + 1 : end])
        index = end


class _TableDdlReader:
    def __init__(self, session: ScriptSession, table: OwnedName) -> None:
        self.session = session
        self.owner, self.table = table

    def read_action(self, verb: str, rest: Tokens) -> None:
        if rest.get_word(0) in _PARTS or not rest:
            return
        if verb == "RENAME":
            self._read_rename(rest)
        elif verb == "DROP" or (verb == "SET" and rest.get_word(0) == "UNUSED"):
            self._read_drop(rest[verb == "SET" :])
        elif verb == "ADD" or (verb == "MODIFY" and not _is_constraint(rest)):
            items = rest.get_enclosed(0) if rest.get_word(0) == "(" else rest[rest.get_word(0) == "COLUMN" :]
            self.read_elements(items)
            for column in items.split() if verb == "MODIFY" else ():
                change = rows.Alteration(self.owner, table_name=self.table, action="modify column")
                self.session.add_row(replace(change, name=column.get_name(0)))

    def read_elements(self, items: Tokens) -> None:
        for element in items.split():
            if _is_constraint(element):
                self._read_constraints(element, "")
            elif element.is_name(0):
                self._read_column(element)

    def read_external_clause(self, properties: Tokens, rest: Tokens) -> None:
        self.read_locations(properties)
        partitions = (
            index
            for index in range(rest.find_closing_index(0), len(rest))
            if rest.matches_at(index, "LOCATION", "(")
        )
        for index in partitions:
            self._read_file_list(rest.get_enclosed(index + 1))

    def read_locations(self, properties: Tokens) -> None:
        directory = properties.get_name(properties.find_index_after("DEFAULT", "DIRECTORY"))
        self.session.add_row(
            rows.ExternalTable(self.owner, table_name=self.table, default_directory_name=directory)
        )
        if properties.get_word(index := properties.find_index_after("LOCATION")) == "(":
            self._read_file_list(properties.get_enclosed(index))

    def _read_file_list(self, items: Tokens) -> None:
        for file in items.split():
            if file.words[-1] == STRING:
                row = rows.ExternalLocation(self.owner, table_name=self.table)
                directory = file.get_name(0) if file.is_name(0) else ""
                location = redact_text(file.get_string(len(file) - 1))
                self.session.add_row(replace(row, location=location, directory_name=directory))

    def _read_column(self, element: Tokens) -> None:
        name, declared = element.get_name(0), _parse_column_declaration(element.get_text(1, len(element)))
        self.session.add_row(replace(declared, owner=self.owner, table_name=self.table, column_name=name))
        if not _KEY_WORDS.isdisjoint(element.words):
            self._read_constraints(element[element.find_word(_AFTER_TYPE, 1) :], name)

    def _read_constraints(self, tokens: Tokens, column: str) -> None:
        """Read the inline constraints of `column`, or out-of-line constraints if it is empty."""
        name, columns, index = "", [column], 0
        while (index := tokens.find_word(_KEY_WORDS, index)) < len(tokens):
            word = tokens.get_word(index)
            if word == "CONSTRAINT":
                name = (
                    tokens.get_name(index + 1)
                    if tokens.get_word(index + 2) in ("PRIMARY", "FOREIGN", "REFERENCES")
                    else ""
                )
            elif word == "FOREIGN":
                columns = parse_name_list(tokens, index + 2)
            elif word == "PRIMARY":
                self._add_constraint(
                    name, "P", parse_name_list(tokens, index + 2) or columns, OwnedName("", ""), []
                )
                name = ""
            else:
                parent, after = self.session.parse_name(tokens, index + 1, self.owner)
                self._add_constraint(name, "R", columns, parent, parse_name_list(tokens, after))
                name = ""
            index += 1

    def _add_constraint(
        self, name: str, kind: str, columns: list[str], parent: OwnedName, parent_columns: list[str]
    ) -> None:
        name = name or f"SYS_C {kind} {parent.name} {' '.join(columns)}"  # as good as Oracle's own names
        row = rows.DbaConstraint(
            self.owner, table_name=self.table, constraint_name=name, constraint_type=kind
        )
        self.session.add_row(replace(row, r_owner=parent.owner, file_r_table=parent.name))
        for position, column in enumerate(columns):
            part = rows.ConstraintColumn(self.owner, table_name=self.table, constraint_name=name)
            parent_column = parent_columns[position] if position < len(parent_columns) else ""
            self.session.add_row(
                replace(part, column_name=column, position=str(position + 1), file_r_column=parent_column)
            )

    def _read_rename(self, rest: Tokens) -> None:
        change = rows.Alteration(self.owner, table_name=self.table)
        if rest.get_word(0) == "TO" and rest.is_name(1):
            self.session.add_row(
                replace(change, action="rename", new_name=self.session.parse_name(rest, 1)[0].name)
            )
        elif rest.get_word(0) == "COLUMN":
            self.session.add_row(
                replace(change, action="rename column", name=rest.get_name(1), new_name=rest.get_name(3))
            )

    def _read_drop(self, rest: Tokens) -> None:
        change = rows.Alteration(self.owner, table_name=self.table)
        if rest.get_word(0) in ("CONSTRAINT", "PRIMARY"):
            name = rest.get_name(1) if rest.get_word(0) == "CONSTRAINT" else ""
            self.session.add_row(replace(change, action="drop constraint", name=name))
        for column in [rest.get_name(1)] if rest.get_word(0) == "COLUMN" else parse_name_list(rest, 0):
            self.session.add_row(replace(change, action="drop column", name=column))


@lru_cache(maxsize=4096)
def _parse_column_declaration(text: str) -> rows.TableColumn:
    """Parse the text after a column's name. Cached, because most columns share it with many others."""
    tokens = tokenize(text)
    end = tokens.find_word(_AFTER_TYPE)
    column, rest = apply_declared_type(rows.TableColumn(), tokens[:end]), tokens[end:]
    expression = rest.find_index_after("AS")
    if rest.get_word(expression) == "(":
        column = replace(
            column, virtual_column="YES", data_default=redact_text(rest.get_enclosed(expression).text)
        )
    if visibility := rest.get_word(rest.find_word({"VISIBLE", "INVISIBLE"})):
        column = replace(column, hidden_column="YES" if visibility == "INVISIBLE" else "NO")
    return replace(column, nullable=_parse_nullability(rest), file_has_default=_parse_has_default(rest))


def _is_constraint(element: Tokens) -> bool:
    first = element.get_word(0)
    return first == "CONSTRAINT" or _NO_COLUMN.get(first) == element.get_word(1)


def _parse_has_default(rest: Tokens) -> str:
    """Y or N, or empty if `rest` has no such clause, so that MODIFY keeps the column's default."""
    if rest.find_word({"IDENTITY"}) < len(rest):
        return "Y"
    if (index := rest.find_word({"DEFAULT"})) == len(rest):
        return ""
    return "N" if rest.get_word(index + 1) == "NULL" else "Y"


def _parse_nullability(rest: Tokens) -> str:
    if rest.find_index_after("AS", "IDENTITY") < len(rest) or rest.words[-1:] == ["IDENTITY"]:
        return "N"
    index, nullable = 0, ""
    while (index := rest.find_word({"NULL"}, index)) < len(rest):
        if rest.get_word(index - 1) in ("NOT", "ON"):
            return "" if rest.get_word(index + 1) == "DISABLE" else "N"
        nullable = nullable if rest.get_word(index - 1) in ("DEFAULT", "SET") else "Y"
        index += 1
    return nullable
