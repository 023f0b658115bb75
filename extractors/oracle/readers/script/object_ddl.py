"""Views, synonyms, links, directories, comments and analytic views, as rows of the dictionary."""

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.oracle.readers.script.session import OwnedName, ScriptSession
from extractors.readers.secrets import redact_text
from lineage.sql import Tokens, build_word_set, find_query_start, list_selected_names, parse_table_name
from lineage.sql.tokens import STRING

_NO_ALIASES = build_word_set("KEY CLASSIFICATION CAPTION DESCRIPTION")
_VIEW_CONSTRAINTS = build_word_set("CONSTRAINT PRIMARY UNIQUE FOREIGN")


def read_query(query: Tokens) -> tuple[str, str]:
    """Return its text and its `file_columns`, which spare the declaration of its table another tokenizing."""
    text = redact_text(query.text)
    names = list_selected_names(query) if text == query.text and "&" not in text else []
    return text, "\n".join(names)


def create_view(session: ScriptSession, tokens: Tokens, index: int) -> None:
    if tokens.matches_at(index, "LOG", "ON"):
        return
    view, after = session.parse_name(tokens, index)
    if not view.name:
        return
    start = find_query_start(tokens, after)
    if start == len(tokens):  # whatever follows AS is kept, to be reported
        start = after + tokens[after:].find_index_after("AS")
    text, names = read_query(tokens[start:])
    if tokens.get_word(index - 2) == "MATERIALIZED" or tokens.get_word(index - 1) == "SNAPSHOT":
        session.add_row(
            rows.MaterializedView(view.owner, mview_name=view.name, query=text, file_columns=names)
        )
    else:
        session.add_row(rows.DbaView(view.owner, view_name=view.name, text=text, file_columns=names))
    after += 3 * tokens.matches_at(after, "SHARING", "=") + tokens.matches_at(after + 2, "EXTENDED")
    for column in tokens.split_list(after):
        if column.get_word(0) not in _VIEW_CONSTRAINTS or len(column) == 1:
            row = rows.TableColumn(view.owner, table_name=view.name, column_name=column.get_name(0))
            session.add_row(replace(row, hidden_column="YES" if column.get_word(1) == "INVISIBLE" else ""))


def create_synonym(session: ScriptSession, tokens: Tokens, index: int) -> None:
    synonym, _ = session.parse_name(tokens, index)
    target, _ = parse_table_name(tokens, tokens.find_index_after("FOR"))
    if target is None:
        return
    owner = target.schema or ("" if target.link else session.schema or synonym.owner)
    if "PUBLIC" in tokens.words[:index]:
        synonym = OwnedName("PUBLIC", synonym.name)
    row = rows.DbaSynonym(synonym.owner, synonym_name=synonym.name, db_link=target.link)
    session.replace_row(synonym, replace(row, table_owner=owner, table_name=target.name))


def create_link(session: ScriptSession, tokens: Tokens, index: int) -> None:
    """Neither the password nor the connect string is kept."""
    link = ".".join(tokens.parse_dotted_name(index + 3 * tokens.matches_at(index, "IF", "NOT"))[0]).upper()
    owner = "PUBLIC" if "PUBLIC" in tokens.words[:index] else session.schema
    user = tokens.get_name(tokens.find_index_after("CONNECT", "TO"))
    username = "" if user == "CURRENT_USER" or "&" in user else user
    session.replace_row(OwnedName(owner, link), rows.DatabaseLink(owner, db_link=link, username=username))


def create_directory(session: ScriptSession, tokens: Tokens, index: int) -> None:
    directory, _ = session.parse_name(tokens, index, "")
    if tokens.get_word(path := tokens.find_index_after("AS")) == STRING and "&" not in tokens.get_string(
        path
    ):
        session.replace_row(
            directory,
            rows.DbaDirectory(directory_name=directory.name, directory_path=tokens.get_string(path)),
        )


def read_comment(session: ScriptSession, tokens: Tokens) -> None:
    if tokens.words[-2:] != ["IS", STRING]:
        return
    text = redact_text(tokens.get_string(len(tokens) - 1))
    if tokens.get_word(2) == "COLUMN":
        parts, end = tokens.parse_dotted_name(3)
        table, column = ("", "", *parts)[-2:]
        owner = session.parse_name(tokens[: end - 2], 3)[0].owner
        session.add_row(rows.ColumnComment(owner, table_name=table, column_name=column, comments=text))
    elif tokens.get_word(2) in ("TABLE", "MATERIALIZED"):
        owner, table = session.parse_name(tokens, 3 if tokens.get_word(2) == "TABLE" else 4)[0]
        session.add_row(rows.TableComment(owner, table_name=table, comments=text))


def read_index(session: ScriptSession, tokens: Tokens) -> None:
    table, after = session.parse_name(tokens, tokens.find_index_after("ON"))
    if tokens.get_word(1) == "BITMAP" and "FROM" in tokens.words:  # a join index names other tables' columns
        return
    for item in tokens.split_list(after):
        if item.is_name(0) and item.words[1:] in ([], ["ASC"], ["DESC"]):
            session.add_row(
                rows.NamedColumn(table.owner, table_name=table.name, column_name=item.get_name(0))
            )


def list_named_columns(session: ScriptSession) -> list[rows.NamedColumn]:
    """Return the columns that the file's DDL names in tables and views that it does not create."""
    tables, row_types = (
        session.tables,
        (rows.NamedColumn, rows.ColumnComment, rows.TableColumn, rows.ConstraintColumn),
    )
    created = {
        row.table_name for row in tables.get(rows.DbaTable.TABLE, ()) if isinstance(row, rows.DbaTable)
    }
    created.update(
        row.view_name for row in tables.get(rows.DbaView.TABLE, ()) if isinstance(row, rows.DbaView)
    )
    return [
        rows.NamedColumn(
            row.owner, row.file_line, row.file_order, row.file_schema, row.table_name, row.column_name
        )
        for row_type in row_types
        for row in tables.get(row_type.TABLE, ())
        if isinstance(row, row_types) and row.table_name not in created
    ]


def create_attribute_dimension(session: ScriptSession, tokens: Tokens, index: int) -> None:
    (owner, name), _ = session.parse_name(tokens, index)
    using = tokens.find_index_after("USING")
    for source in tokens[using : tokens.find_word({"ATTRIBUTES", "JOIN"}, using)].split():
        source = source[source.get_word(0) == "REMOTE" :]
        table, after = session.parse_name(source, 0, owner)
        row = rows.DimensionTable(owner, dimension_name=name, table_owner=table.owner, table_name=table.name)
        session.add_row(
            replace(row, table_alias=source.get_name(len(source) - 1) if after < len(source) else table.name)
        )
    for attribute in tokens.split_list(tokens.find_index_after("ATTRIBUTES")):
        parts, after = attribute.parse_dotted_name(0)
        alias, column = ("", "", *parts)[-2:]
        qualified_name = rows.DimensionAttribute(
            owner, dimension_name=name, attribute_name=_parse_alias(attribute, after, column)
        )
        session.add_row(replace(qualified_name, table_alias=alias, column_name=column))


def create_analytic_view(session: ScriptSession, tokens: Tokens, index: int) -> None:
    view, _ = session.parse_name(tokens, index)
    owner, name = view
    fact, _ = session.parse_name(tokens, tokens.find_index_after("USING"), owner)
    session.replace_row(
        view, rows.AnalyticView(owner, analytic_view_name=name, table_owner=fact.owner, table_name=fact.name)
    )
    for reference in tokens.split_list(tokens.find_index_after("DIMENSION", "BY")):
        _read_dimension_reference(session, view, reference)
    default = tokens.get_word(tokens.find_index_after("DEFAULT", "AGGREGATE", "BY")) or "SUM"
    for measure in tokens.split_list(tokens.find_index_after("MEASURES")):
        if measure.matches_at(1, "AS", "("):
            calculated = rows.CalculatedMeasure(
                owner, analytic_view_name=name, measure_name=measure.get_name(0)
            )
            session.add_row(replace(calculated, meas_expression=measure.get_enclosed(2).text))
            continue
        fact_index = 2 + (measure.get_word(2) == "(")
        column = measure.parse_dotted_name(fact_index if measure.get_word(1) == "FACT" else 0)[0]
        base = rows.BaseMeasure(owner, analytic_view_name=name, measure_name=measure.get_name(0))
        function = measure.get_word(measure.find_index_after("AGGREGATE", "BY")) or default
        session.add_row(replace(base, column_name=column[-1] if column else "", aggr_function=function))


def _read_dimension_reference(session: ScriptSession, view: OwnedName, reference: Tokens) -> None:
    dimension, after = session.parse_name(reference, 0, view.owner)
    alias = _parse_alias(reference, after, dimension.name)
    row = rows.AnalyticDimension(view.owner, analytic_view_name=view.name, dimension_alias=alias)
    session.add_row(replace(row, dimension_owner=dimension.owner, dimension_name=dimension.name))
    keys = _parse_column_names(reference, reference.find_index_after("KEY"))
    attributes = _parse_column_names(reference, reference.find_index_after("REFERENCES"))
    for column, attribute in zip(keys, attributes, strict=False):
        key = rows.AnalyticKey(view.owner, analytic_view_name=view.name, dimension_alias=alias)
        session.add_row(replace(key, av_key_column=column, ref_dimension_attr=attribute))


def _parse_column_names(tokens: Tokens, index: int) -> list[str]:
    """One column or a list, each perhaps with its table."""
    index += tokens.get_word(index) == "DISTINCT"
    items = tokens.split_list(index) or [tokens[index:]]
    return [parts[-1] for column in items if (parts := column.parse_dotted_name(0)[0])]


def _parse_alias(tokens: Tokens, index: int, default: str) -> str:
    index += tokens.get_word(index) == "AS"
    is_alias = tokens.is_name(index) and tokens.get_word(index) not in _NO_ALIASES
    return tokens.get_name(index) if is_alias else default
