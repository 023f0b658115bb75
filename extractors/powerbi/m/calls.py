"""The arguments of a call to a library function, and the registry of those functions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from extractors.powerbi.m.sources import SourceRegistry
from extractors.powerbi.m.values import Function, MRow, MTable, Scalar, Value, get_text
from extractors.powerbi.syntax import FormulaError

type Handler = Callable[[MCall], Value]

HANDLERS: dict[str, Handler] = {}


@dataclass(frozen=True)
class MCall:
    name: str
    arguments: Sequence[Value]
    text: str
    registry: SourceRegistry

    def get_argument(self, index: int) -> Value:
        return self.arguments[index] if index < len(self.arguments) else Scalar()

    def get_table(self, index: int = 0) -> MTable:
        return self.registry.to_table(self.get_argument(index))

    def get_text(self, index: int) -> str:
        return get_text(self.get_argument(index))

    def get_option(self, name: str) -> Value | None:
        return next((item[name] for item in self.arguments if isinstance(item, dict) and name in item), None)

    def list_names(self, index: int) -> list[str]:
        return list_names(self.get_argument(index))

    def list_entries(self, index: int) -> list[tuple[Value, ...]]:
        """Return an argument such as `{{"a", f}, {"b", g}}`, in which a single entry need not be nested."""
        if not isinstance(items := self.get_argument(index), tuple):
            raise FormulaError(f"argument {index + 1} is calculated")
        entries = (
            [item for item in items if isinstance(item, tuple)]
            if items and isinstance(items[0], tuple)
            else [items]
        )
        return [(*entry, Scalar(), Scalar()) for entry in entries if entry]


def register_handler(names: str) -> Callable[[Handler], Handler]:
    def add_handler(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(names.split(), handler))
        return handler

    return add_handler


def list_names(value: Value) -> list[str]:
    names = [get_text(item) for item in (value if isinstance(value, tuple) else (value,))]
    if not all(names):
        raise FormulaError("its column names are calculated")
    return names


def apply_function(function: Value, *arguments: Value) -> Value:
    """Return the result of `function`, or `function` itself if it is a plain value."""
    return function.call(arguments) if isinstance(function, Function) else function


def apply_to_row(function: Value, table: MTable) -> Value:
    return apply_function(function, MRow(table.clear_rows()))
