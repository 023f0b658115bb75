"""What a DAX or M value is calculated from."""

from collections.abc import Iterable
from dataclasses import dataclass

from extractors.bi.model import Expression, Reference


@dataclass(frozen=True)
class FieldUsage:
    values: frozenset[Reference] = frozenset()
    filters: frozenset[Reference] = frozenset()
    errors: frozenset[str] = frozenset()
    is_aggregate: bool = False
    is_copy: bool = False

    def to_filter(self) -> FieldUsage:
        return FieldUsage(filters=self.values | self.filters, errors=self.errors)

    def to_expression(self, text: str) -> Expression:
        error = "; ".join(sorted(self.errors))
        return Expression(
            text,
            _sort_references(self.values),
            _sort_references(self.filters),
            self.is_aggregate,
            self.is_copy,
            error,
        )


def read_reference(data_set: str, field: str = "", scope: str = "") -> FieldUsage:
    return FieldUsage(frozenset((Reference(data_set, field, scope),)), is_copy=bool(field))


def build_error(cause: str) -> FieldUsage:
    return FieldUsage(errors=frozenset((cause,)))


def merge_usages(usages: Iterable[FieldUsage], *, is_aggregate: bool = False) -> FieldUsage:
    parts = list(usages)
    return FieldUsage(
        frozenset().union(*(part.values for part in parts)),
        frozenset().union(*(part.filters for part in parts)),
        frozenset().union(*(part.errors for part in parts)),
        is_aggregate or any(part.is_aggregate for part in parts),
    )


def _sort_references(references: Iterable[Reference]) -> tuple[Reference, ...]:
    return tuple(sorted(references, key=lambda item: (item.scope, item.data_set, item.field)))
