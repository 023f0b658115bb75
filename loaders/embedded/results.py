"""LadybugDB's results as rows of plain values."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any, cast

import ladybug

_SCALARS = {"STRING", "INT64", "DOUBLE", "BOOL"}
_ARROW_THRESHOLD = 250_000  # enough to repay importing Arrow
_ELEMENTS = {"NODE", "REL"}
_ELEMENT_ARROW_THRESHOLD = 1_000

_Key = tuple[int, ...]  # a node's internal id


def convert_rows(results: Iterable[ladybug.QueryResult]) -> list[list[object]]:
    converter = _ValueConverter()
    rows = [row for result in results for row in _convert_result(result, converter)]
    converter.resolve_endpoints()
    return rows


def _convert_result(result: ladybug.QueryResult, converter: _ValueConverter) -> list[list[object]]:
    types = set(result.get_column_data_types())
    if types <= _SCALARS and result.get_num_tuples() > _ARROW_THRESHOLD:
        return _convert_by_columns(result)
    if types <= {*_SCALARS, "STRING[]"}:
        return cast(list[list[object]], result.get_all())
    is_large = types <= _SCALARS | _ELEMENTS and result.get_num_tuples() > _ELEMENT_ARROW_THRESHOLD
    raw_rows = _iter_sparse_rows(result) if is_large else result
    return [[converter.convert_value(value) for value in row] for row in raw_rows]


def _convert_by_columns(result: ladybug.QueryResult) -> list[list[object]]:
    """Quicker than row by row, and a value that repeats is held once."""
    columns = []
    for column in result.get_as_arrow(chunk_size=-1).columns:
        encoded: Any = column.combine_chunks().dictionary_encode(null_encoding="encode")
        values = encoded.dictionary.to_pylist()
        columns.append([values[code] for code in encoded.indices.to_numpy().tolist()])
    return [list(row) for row in zip(*columns, strict=True)]


def _iter_sparse_rows(result: ladybug.QueryResult) -> Iterable[Iterable[Any]]:
    """Most properties are null in every node of a column, and are dropped before they become objects."""
    columns = []
    table = result.get_as_arrow(chunk_size=-1)
    for column, type_name in zip(table.columns, result.get_column_data_types(), strict=True):
        values: Any = column.combine_chunks()
        if type_name not in _ELEMENTS or values.null_count == len(values):
            columns.append(values.to_pylist())
            continue
        children = zip(values.type.names, values.flatten(), strict=True)
        used = {name: child.to_pylist() for name, child in children if child.null_count < len(child)}
        elements = (dict(zip(used, row, strict=True)) for row in zip(*used.values(), strict=True))
        columns.append([element if element["_LABEL"] else None for element in elements])
    return zip(*columns, strict=True)


class _ValueConverter:
    """Makes values plain. LadybugDB's nodes have every column, so each is converted once, as it comes."""

    def __init__(self) -> None:
        self._nodes: dict[_Key, dict[str, object]] = {}
        self._relationships: list[tuple[dict[str, object], _Key, _Key]] = []

    def convert_value(self, value: Any) -> object:
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, list):
            return [self.convert_value(item) for item in value]
        if isinstance(value, Decimal):  # a sum of integers
            return int(value) if value == int(value) else float(value)
        if not isinstance(value, dict):
            return str(value)  # a date or the like
        if "_NODES" in value:
            return {
                "nodes": self.convert_value(value["_NODES"]),
                "relationships": self.convert_value(value["_RELS"]),
            }
        if "_LABEL" in value:
            return self._convert_relationship(value) if "_SRC" in value else self._convert_node(value)
        return {key: self.convert_value(item) for key, item in value.items()}

    def resolve_endpoints(self) -> None:
        """Call after all rows are converted, since a relationship may precede its nodes."""
        for relationship, start, end in self._relationships:
            relationship["_start"] = self._nodes.get(start, {}).get("id")
            relationship["_end"] = self._nodes.get(end, {}).get("id")

    def _convert_node(self, node: dict[str, Any]) -> dict[str, object]:
        key = tuple(node["_ID"].values())
        if key not in self._nodes:
            self._nodes[key] = {**_get_properties(node), "_label": node["_LABEL"]}
        return self._nodes[key]

    def _convert_relationship(self, link: dict[str, Any]) -> dict[str, object]:
        converted = {**_get_properties(link), "_type": link["_LABEL"]}
        self._relationships.append((converted, tuple(link["_SRC"].values()), tuple(link["_DST"].values())))
        return converted


def _get_properties(element: dict[str, Any]) -> dict[str, object]:
    return {name: value for name, value in element.items() if value is not None and name[0] != "_"}
