"""PIVOT and UNPIVOT. The columns that they do not name are copies, by which rows can be matched."""

from itertools import product

from sqlglot import exp

from lineage.sql.rows.expressions import read_column
from lineage.sql.rows.parsing import Node
from lineage.sql.rows.relations import ALL_ROWS, BlockSource, Relation, SelectBlock, Value


def bind_pivot(pivot: Node, relation: Relation) -> tuple[SelectBlock, list[tuple[str, Value]]]:
    """Return a block that applies `pivot` to `relation`, and its outputs."""
    source, is_unpivot = BlockSource("Q", "Q", relation), bool(pivot.args.get("unpivot"))
    reason = "UNPIVOT" if is_unpivot else "PIVOT"
    used_names = {column.name for column in pivot.find_all(exp.Column)}
    references = frozenset((source.alias, name) for name in (ALL_ROWS, *used_names))
    outputs = [
        (column.name, read_column(source, column.name))
        for column in relation.columns
        if column.name not in used_names and (column.is_positional or relation.has_unknown_columns)
    ]
    names = _list_unpivot_names(pivot) if is_unpivot else _list_pivot_names(pivot)
    outputs += [(name, Value(unknown_reason=reason, references=references)) for name in names]
    block = SelectBlock(columns=[], sources=[source], uncertainty=reason, input_uncertainty=reason)
    block.has_unknown_columns = relation.has_unknown_columns
    return block, outputs


def _list_unpivot_names(pivot: Node) -> list[str]:
    """The FOR columns precede the value columns."""
    nodes = [*(field.this for field in pivot.fields), *pivot.expressions]
    return [identifier.name for node in nodes for identifier in node.find_all(exp.Identifier, bfs=False)]


def _list_pivot_names(pivot: Node) -> list[str]:
    """A column of a value without an alias gets no name, so a reference to it is unknown."""
    values = [value for field in pivot.fields for value in field.expressions]
    return [
        value.alias and "_".join(filter(None, (value.alias, aggregate.alias)))
        for value, aggregate in product(values, pivot.expressions)
    ]
