"""Masks the literals that flow into a secret attribute, column or variable."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from extractors.odi.tables import design as d
from extractors.odi.tables import runtime as r
from extractors.odi.tables import structure as s
from extractors.readers.secrets import Evidence, classify_name
from extractors.redaction import ExtractRedactor
from lineage.graphs import find_reachable


def redact_extract(redactor: ExtractRedactor) -> None:
    if any(redactor.mentions_secret(table, Evidence.WEAK) for table in (d.SnpMapAttr, d.SnpMapExpr)):
        _redact_expressions(redactor)
    evidence_by_text = _classify_texts(redactor)
    if evidence_by_text or redactor.mentions_secret(s.SnpTxtHeader):
        redactor.update_rows(
            s.SnpTxtHeader,
            lambda row: replace(
                row,
                full_text=redactor.redact_text(row.full_text, evidence_by_text.get(row.i_txt, Evidence.NONE)),
            ),
        )
    redactor.redact_columns(r.SnpScenTask, "def_txt", "col_txt")


def _classify_texts(redactor: ExtractRedactor) -> dict[str, Evidence]:
    """By text id: the expressions of secret columns, and the queries that refresh secret variables."""
    extract, known_names = redactor.extract, redactor.context.known_symbols
    columns = extract.unpack_rows(d.SnpPopCol)
    column_names = {row.i_pop_col: row.col_name for row in columns}
    evidence = {row.i_txt_map: classify_name(row.col_name) for row in columns}
    for mapping in extract.unpack_rows(d.SnpPopMapping):
        evidence[mapping.i_txt_map] = classify_name(column_names.get(mapping.i_pop_col, ""))
    for variable in extract.unpack_rows(d.SnpVar):
        name = variable.var_name.upper()
        is_used_as_secret = f"#{name}" in known_names or any(
            symbol.package.startswith("#") for symbol in known_names.get(name, ())
        )
        evidence[variable.i_txt_var_in] = (
            Evidence.STRONG if is_used_as_secret else classify_name(variable.var_name)
        )
    return {text_id: match for text_id, match in evidence.items() if text_id and match}


def _redact_expressions(redactor: ExtractRedactor) -> None:
    extract = redactor.extract
    names = {row.i_map_attr: row.name for row in extract.unpack_rows(d.SnpMapAttr)}
    expressions = extract.unpack_rows(d.SnpMapExpr)
    indexes, referenced_attributes = defaultdict(list), defaultdict(list)
    for index, expression in enumerate(expressions):
        indexes[expression.i_owner_map_attr].append(index)
    for reference in extract.unpack_rows(d.SnpMapExprRef):
        referenced_attributes[reference.i_owner_map_expr].append(reference.i_ref_map_attr)

    def redact_attribute(entry: tuple[str, Evidence]) -> Iterator[tuple[str, Evidence]]:
        for index in indexes.get(entry[0], ()):
            row = expressions[index]
            text, input_names = redactor.trace_expression(row.txt, entry[1])
            if text != row.txt:
                expressions[index] = replace(row, txt=text, parsed_txt="")
            for attribute in referenced_attributes.get(row.i_map_expr, ()):
                if evidence := input_names.get(names.get(attribute, "").upper()):
                    yield attribute, evidence

    find_reachable(
        [(attribute, classify_name(names.get(attribute, ""))) for attribute in indexes], redact_attribute
    )
    redactor.replace_table(d.SnpMapExpr.TABLE, expressions)
