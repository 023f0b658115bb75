"""Removes credentials and embedded data rows from formulas, before they are stored."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from extractors.powerbi.dax.parser import tokenize_dax
from extractors.powerbi.documents import ModelPart, ModelTable, Partition, RefreshPolicy, Role
from extractors.powerbi.m.parser import decode_token, tokenize_m
from extractors.powerbi.syntax import FormulaToken
from extractors.readers.secrets.names import classify_name

_MASK = "***"
_CREDENTIAL_KEYS = (
    r"uid|user(?:[ _]?(?:id|name))?|pwd|password|proxy[ _]\w+(?: id)?|\w*(?:token|secret)|account ?key"
)
_CREDENTIAL_NAME = re.compile(rf"(?i)(?:p|db|ora)?[ _]?(?:{_CREDENTIAL_KEYS}|login|usuario|key)")
_CREDENTIAL_SETTING = re.compile(
    rf"""(?i)((?:\A|;)\s*(?:{_CREDENTIAL_KEYS})\s*=\s*+)(?![{{']?\Z)(?:\{{[^}}]*\}}|'[^']*'|""[^"]*""|[^;])*"""
)
_OPEN_SETTING = re.compile(rf"(?i)\b(?:{_CREDENTIAL_KEYS}|\w*key)\s?=[{{']?\Z|\b(?:Bearer|Basic) \Z")
_URL_SECRETS = re.compile(r"(?<=://)[^/@\s]*@|\?.*", re.DOTALL)
_LOGON = re.compile(r"\A[\w$#]+/[^\s@]+@")
# The index of the argument that holds data, by function.
_DATA_ARGUMENTS = {
    "Binary.FromText": 0,
    "Text.ToBinary": 0,
    "#binary": 0,
    "#table": 1,
    "Table.FromRows": 0,
    "Table.FromRecords": 0,
    "Table.FromColumns": 0,
    "Table.InsertRows": 2,
}


def find_secret_names(model: ModelPart) -> set[str]:
    """Return the names of the parameters and steps that the queries of `model` use as credentials."""
    queries = [item.expression for item in model.expressions]
    queries += (partition.source.expression for table in model.tables for partition in table.partitions)
    return {name for query in queries for name in _iter_secret_names(tokenize_m(query))}


def mask_model(model: ModelPart, secret_names: set[str]) -> ModelPart:
    expressions = tuple(
        replace(item, expression=mask_m(item.expression, secret_names, item.name))
        for item in model.expressions
    )
    tables = tuple(_mask_table(table, secret_names) for table in model.tables)
    return replace(model, tables=tables, expressions=expressions, roles=tuple(map(_mask_role, model.roles)))


def mask_m(text: str, secret_names: set[str], name: str = "") -> str:
    """Return the query `text`, called `name`, without comments. `secret_names` are used as credentials."""
    tokens = tokenize_m(text)
    masked = set(_iter_data_indexes(tokens))
    bindings = [(name, 0)] + [
        (decode_token(tokens[index - 1]), index + 1)
        for index in range(2, len(tokens))
        if tokens[index].text == "=" and tokens[index - 2].text in ("let", ",", "[")
    ]
    for variable, start in bindings:
        if variable in secret_names or _CREDENTIAL_NAME.fullmatch(variable) or classify_name(variable):
            masked.update(_list_text_indexes(tokens, start))
    parts, end = [], 0
    for index, token in enumerate(tokens):
        gap, end = text[end : token.start], token.end
        parts.append(("\n" if "\n" in gap else " ") if "/" in gap else gap)
        if token.kind == "unterminated" or (index in masked and token.kind in ("string", "number")):
            parts.append("null")
        elif token.kind == "string":
            is_credential = index > 1 and tokens[index - 1].text == "&" and _opens_setting(tokens[index - 2])
            parts.append("null" if is_credential else f'"{_mask_text(token.text[1:-1])}"')
        else:
            parts.append(token.text)
    return "".join(parts)


def _mask_text(text: str) -> str:
    if text.lower().startswith(("http://", "https://", "ftp://")):
        return _URL_SECRETS.sub("", text)
    return _CREDENTIAL_SETTING.sub(rf"\1{_MASK}", _LOGON.sub("", text))


def _opens_setting(token: FormulaToken) -> bool:
    text = token.text[1:-1]
    is_sql = " where " in " ".join(text.lower().split())
    return token.kind == "string" and not is_sql and bool(_OPEN_SETTING.search(text[-40:]))


def _iter_secret_names(tokens: Sequence[FormulaToken]) -> Iterator[str]:
    """Yield the names in `"PWD=" & name` and `[Password = name]`."""
    for left, operator, right in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if right.kind in ("name", "quoted") and (
            (operator.text == "&" and _opens_setting(left))
            or (operator.text == "=" and left.text.lower() in ("uid", "pwd", "password", "authorization"))
        ):
            yield decode_token(right)


def _list_text_indexes(tokens: Sequence[FormulaToken], start: int) -> range:
    """Return the indexes of the value at `start` if it is a text or a parameter, and not a step."""
    for index in range(start, len(tokens)):
        if tokens[index].text == "meta":
            return range(start, len(tokens))
        if tokens[index].text in (",", "]", "in"):
            return range(start, index)
        if tokens[index].text in ("(", "[", "{", "="):
            return range(0)
    return range(start, len(tokens))


def _iter_data_indexes(tokens: Sequence[FormulaToken]) -> Iterator[int]:
    """Yield the indexes of the literals that are data rows."""
    # Per open bracket: the number of commas until its data argument, and whether it is within data.
    brackets: list[tuple[int, bool]] = [(-1, False)]
    for index, (previous, token) in enumerate(pairwise([FormulaToken("", "", 0, 0), *tokens])):
        distance, is_within_data = brackets[-1]
        is_data = is_within_data or distance == 0
        if (
            token.text == "("
        ):  # a call within the argument has its own rules: Table.FromRows(Json.Document(file))
            brackets.append(
                (_DATA_ARGUMENTS.get(previous.text, -1), is_data and previous.text.startswith("#"))
            )
        elif token.text in ("[", "{"):
            brackets.append((-1, is_data))
        elif token.text in (")", "]", "}") and len(brackets) > 1:
            brackets.pop()
        elif token.text == ",":
            brackets[-1] = (distance - 1, is_within_data)
        elif is_data:
            yield index


def _mask_table(table: ModelTable, secret_names: set[str]) -> ModelTable:
    def mask_partition(partition: Partition) -> Partition:
        source = partition.source
        if source.type == "calculated":
            return Partition(replace(source, expression=_mask_dax_rows(source.expression)))
        return Partition(replace(source, expression=mask_m(source.expression, secret_names, table.name)))

    policy = table.refresh_policy and RefreshPolicy(
        mask_m(table.refresh_policy.source_expression, secret_names)
    )
    return replace(table, partitions=tuple(map(mask_partition, table.partitions)), refresh_policy=policy)


def _mask_dax_rows(text: str) -> str:
    """Mask the literals of DATATABLE and table constructors, but not those of `IN {...}`."""
    tokens, masked = tokenize_dax(text), []
    is_data = [False]
    for previous, token in pairwise([FormulaToken("", "", 0, 0), *tokens]):
        if token.text == "{":
            is_data.append(previous.text != "IN")
        elif token.text == "}" and len(is_data) > 1:
            is_data.pop()
        elif is_data[-1] and token.kind in ("string", "number", "unterminated"):
            masked.append(token)
    return _replace_tokens(text, masked)


def _mask_role(role: Role) -> Role:
    """The texts in a security filter are often user names."""

    def mask_texts(text: str) -> str:
        return _replace_tokens(text, (token for token in tokenize_dax(text) if token.kind == "string"))

    return Role(
        tuple(
            replace(item, filter_expression=mask_texts(item.filter_expression))
            for item in role.table_permissions
        )
    )


def _replace_tokens(text: str, tokens: Iterable[FormulaToken]) -> str:
    parts: list[str] = []
    end = 0
    for token in tokens:
        parts += (text[end : token.start], f'"{_MASK}"')
        end = token.end
    return "".join(parts) + text[end:]
