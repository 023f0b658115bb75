"""Calls M's library functions. Those on scalars are folded if they can build a name or a query."""

from collections.abc import Callable

from extractors.powerbi.m import steps
from extractors.powerbi.m.calls import HANDLERS, MCall, apply_function, register_handler
from extractors.powerbi.m.values import (
    UNKNOWN_TEXT,
    Function,
    MRow,
    MTable,
    Scalar,
    Value,
    get_text,
    get_usage,
    list_items,
)
from extractors.powerbi.syntax import FormulaError
from extractors.powerbi.usage import build_error, merge_usages

_MAX_TEXT_LENGTH = 1_000_000  # repeated concatenation is exponential
_SCALAR_MODULES = """
    Binary Byte Character Combiner Comparer Currency Date DateTime DateTimeZone Decimal Double Duration
    Error Guid Int8 Int16 Int32 Int64 Json Lines List Logical Number Percentage Record Replacer Single
    Splitter Text Time Type Uri Value #binary #date #datetime #datetimezone #duration #time
"""
_TEXT_CONVERSIONS: dict[str, Callable[[str], str]] = {
    "Text.Upper": str.upper,
    "Text.Lower": str.lower,
    "Text.Trim": str.strip,
    "Text.Proper": str.title,
}


def call_library(call: MCall) -> Value:
    module = call.name.partition(".")[0]
    try:
        if handler := HANDLERS.get(call.name):
            return handler(call)
        if module in _SCALAR_MODULES.split():
            return _calculate_scalar(call)
        cause = f"the function {call.name} is not supported"
    except FormulaError as error:
        cause = str(error)
    if module == "Table" or isinstance(call.get_argument(0), MTable):
        return steps.skip_step(call, cause)
    return Scalar(merge_usages([get_usage(*call.arguments), build_error(cause)]))


def concatenate_texts(values: list[Value], separator: str = "") -> Scalar:
    texts = [
        item.constant if isinstance(item, Scalar) and isinstance(item.constant, str) else UNKNOWN_TEXT
        for item in values
    ]
    if sum(map(len, texts)) + len(separator) * len(texts) > _MAX_TEXT_LENGTH:
        return Scalar(build_error(f"a text exceeds {_MAX_TEXT_LENGTH} characters"))
    return Scalar(get_usage(*values), separator.join(texts))


def _calculate_scalar(call: MCall) -> Scalar:
    # A function among the arguments, as in List.Select, is applied to the others.
    first = call.get_argument(0)
    element = MRow(first) if isinstance(first, MTable) else Scalar(get_usage(*call.arguments))
    functions = [item for item in call.arguments if isinstance(item, Function) and not item.is_library]
    results = [function.call((element, element)) for function in functions]
    return Scalar(get_usage(*call.arguments, *results))


@register_handler("Text.Combine")
def _combine_texts(call: MCall) -> Value:
    items = list_items(call.get_argument(0))
    return concatenate_texts(list(items), call.get_text(1)) if items else _calculate_scalar(call)


@register_handler("Text.Upper Text.Lower Text.Proper Text.Trim Text.From Text.Clean Number.ToText")
def _convert_text(call: MCall) -> Value:
    value = call.get_argument(0)
    constant = value.constant if isinstance(value, Scalar) else None
    text = f"{constant:.15g}" if isinstance(constant, float) else get_text(value)
    convert = _TEXT_CONVERSIONS.get(call.name, str)
    return Scalar(
        get_usage(*call.arguments), UNKNOWN_TEXT.join(map(convert, text.split(UNKNOWN_TEXT))) or None
    )


@register_handler("Text.Replace")
def _replace_text(call: MCall) -> Value:
    text, old = call.get_text(0), call.get_text(1)
    if not (text and old):
        return _calculate_scalar(call)
    new = concatenate_texts([call.get_argument(2)])
    result = concatenate_texts([Scalar(constant=part) for part in text.split(old)], get_text(new))
    return Scalar(get_usage(*call.arguments, result), result.constant)


@register_handler("List.Transform")
def _transform_list(call: MCall) -> Value:
    if not isinstance(items := call.get_argument(0), tuple):
        return _calculate_scalar(call)
    return tuple(apply_function(call.get_argument(1), item) for item in items)


@register_handler("List.Accumulate")
def _accumulate_list(call: MCall) -> Value:
    state, items = call.get_argument(1), call.get_argument(0)
    for item in items if isinstance(items, tuple) else (items,):
        state = apply_function(call.get_argument(2), state, item)
    return state


@register_handler("Function.InvokeAfter Function.Invoke")
def _invoke_function(call: MCall) -> Value:
    return apply_function(call.get_argument(0), *list_items(call.get_argument(1)))


@register_handler("List.Zip")
def _zip_lists(call: MCall) -> Value:
    lists = list_items(call.get_argument(0))
    if lists and all(isinstance(item, tuple) for item in lists):
        return tuple(zip(*map(list_items, lists), strict=False))
    return _calculate_scalar(call)


@register_handler("List.Buffer Value.ReplaceType Value.ReplaceMetadata Value.Buffer")
def _keep_value(call: MCall) -> Value:
    return call.get_argument(0)
