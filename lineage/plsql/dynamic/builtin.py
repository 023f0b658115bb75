"""Evaluates Oracle's built-in string functions on templates and infers their result types."""

from collections.abc import Callable, Sequence
from functools import partial

from lineage.plsql.abstract_values import templates
from lineage.plsql.abstract_values.data import AbstractValue
from lineage.plsql.abstract_values.templates import Parts, StringTemplate, Templates
from lineage.plsql.syntax import tree
from lineage.sql import Name
from lineage.words import build_word_set

_IDENTITY_FUNCTIONS = build_word_set(
    "TO_CHAR TO_CLOB TO_NCHAR NOOP SIMPLE_SQL_NAME QUALIFIED_SQL_NAME SCHEMA_NAME SQL_OBJECT_NAME"
)
_CASE_CONVERSIONS: dict[str, Callable[[str], str]] = {
    "UPPER": str.upper,
    "LOWER": str.lower,
    "INITCAP": str.title,
}
_TRIMS: dict[str, Callable[[str, str], str]] = {"TRIM": str.strip, "LTRIM": str.lstrip, "RTRIM": str.rstrip}
_FAMILIES = {
    "text": build_word_set(
        "CHR CONCAT INITCAP LOWER LPAD LTRIM REPLACE RPAD RTRIM SUBSTR TO_CHAR TRIM UPPER USER"
    ),
    "number": build_word_set("ABS INSTR LENGTH MOD MONTHS_BETWEEN TO_NUMBER"),
    "date": build_word_set("ADD_MONTHS CURRENT_DATE DATE LAST_DAY SYSDATE SYSTIMESTAMP TO_DATE TO_TIMESTAMP"),
    "boolean": build_word_set("TRUE FALSE"),
}
_FAMILY_OF = {name: family for family, names in _FAMILIES.items() for name in names}
_REGEX_METACHARACTERS = ".^$*+?()[]{}|"
_FIRST_ARGUMENT_TYPE_FUNCTIONS = build_word_set("COALESCE GREATEST LEAST NVL ROUND TRUNC")


def infer_type_family(name: Name, arguments: Sequence[AbstractValue]) -> str:
    return (
        arguments[0].type_family
        if arguments and name[-1] in _FIRST_ARGUMENT_TYPE_FUNCTIONS
        else _FAMILY_OF.get(name[-1], "")
    )


def evaluate_function(name: Name, arguments: Sequence[AbstractValue]) -> Templates:
    """Return the result templates of the built-in `name`; empty if they are unknown."""
    argument_templates = [argument.effective_templates for argument in arguments]
    match name[-1], len(argument_templates):
        case function, 1 if function in _IDENTITY_FUNCTIONS:
            return argument_templates[0]
        case "ENQUOTE_NAME", 1 | 2:
            return argument_templates[0]
        case "ENQUOTE_LITERAL", 1:
            return templates.concatenate_templates(
                (templates.build_literal("'"), argument_templates[0], templates.build_literal("'"))
            )
        case function, 1 if function in _CASE_CONVERSIONS:
            convert_case = _CASE_CONVERSIONS[function]
            return templates.combine_templates(
                argument_templates,
                lambda s: tuple(convert_case(p) if isinstance(p, str) else p for p in s.parts),
            )
        case function, 1 | 2 if function in _TRIMS:
            return templates.combine_templates(
                [*argument_templates, templates.build_literal(" ")][:2],
                lambda *pair: _trim_text(function, *pair),
            )
        case "CONCAT", _:
            return templates.concatenate_templates(argument_templates)
        case "REPLACE", 2 | 3:
            return templates.combine_templates(
                [*argument_templates, templates.build_literal("")][:3], templates.replace_substring
            )
        case "REGEXP_REPLACE", 2 | 3:
            return templates.combine_templates(
                [*argument_templates, templates.build_literal("")][:3], _replace_pattern
            )
        case "LPAD" | "RPAD" as function, 2 | 3:
            return templates.combine_templates(
                [*argument_templates, templates.build_literal(" ")][:3], partial(_pad_text, function)
            )
        case "FORMAT_MESSAGE", count if count:
            return templates.combine_templates(argument_templates, _format_message)
        case "CHR", 1:
            return templates.combine_templates(argument_templates, _evaluate_chr)
        case "SUBSTR", 2 | 3:
            return templates.combine_templates(argument_templates, _extract_substring)
        case "INSTR", 2:
            return templates.combine_templates(argument_templates, _find_position)
        case "LENGTH", 1:
            return templates.combine_templates(
                argument_templates, lambda text: (str(len(text.literal)),) if text.literal else None
            )
        case "NVL" | "COALESCE", _:
            first_non_null_index = next(
                (i for i, item in enumerate(argument_templates) if all(map(_is_non_null, item))),
                len(argument_templates),
            )
            *earlier, last = argument_templates[: first_non_null_index + 1] or [()]
            return _merge_templates([*(tuple(s for s in item if s.literal != "") for item in earlier), last])
        case "NVL2", 3:
            subject = templates.get_single_literal(argument_templates[0])
            return (
                _merge_templates(argument_templates[1:])
                if subject is None
                else argument_templates[1 if subject else 2]
            )
        case "DECODE", count if count > 2:
            return _evaluate_decode(argument_templates)
    return ()


def evaluate_arithmetic(node: tree.OperatorExpression, operands: Sequence[AbstractValue]) -> Templates:
    """Evaluate integer negation, addition or subtraction, as used for substring offsets."""
    if len(operands) == 1 and node.operators == {"-"}:
        return templates.combine_templates([operands[0].effective_templates], _negate_number)
    if (
        len(operands) != 2
        or node.operators not in ({"+"}, {"-"})
        or not node.text.startswith(node.operands[0].text)
    ):
        return ()
    sign_factor = 1 if "+" in node.operators else -1

    def compute_sum(left: StringTemplate, right: StringTemplate) -> Parts | None:
        item, other = _parse_number(left), _parse_number(right)
        return None if item is None or other is None else (str(item + sign_factor * other),)

    return templates.combine_templates([operand.effective_templates for operand in operands], compute_sum)


def _is_non_null(template: StringTemplate) -> bool:
    return any(isinstance(part, str) and part for part in template.parts)


def _evaluate_decode(arguments: Sequence[Templates]) -> Templates:
    default = [arguments[-1]] if len(arguments) % 2 == 0 else []
    subject, *searches = map(templates.get_single_literal, (arguments[0], *arguments[1:-1:2]))
    if subject is None or None in searches:
        return _merge_templates([*arguments[2::2], *default])
    if subject in searches:
        return arguments[2 + 2 * searches.index(subject)]
    return default[0] if default else templates.build_literal("")


def _format_message(template: StringTemplate, *arguments: StringTemplate) -> Parts | None:
    """Evaluate UTL_LMS.FORMAT_MESSAGE: substitute an argument for each %s or %d."""
    if template.literal is None:
        return None
    first, *rest = template.literal.replace("%d", "%s").split("%s", len(arguments))
    fragments = [
        ((item,), templates.build_literal(next_index))
        for item, next_index in zip(arguments, rest, strict=False)
    ]
    result = templates.concatenate_templates(
        [templates.build_literal(first), *(fragment for pair in fragments for fragment in pair)]
    )
    return result[0].parts if result else None


def _replace_pattern(text: StringTemplate, pattern: StringTemplate, new: StringTemplate) -> Parts | None:
    """Evaluate REGEXP_REPLACE only if `pattern` matches one fixed string."""
    plain = search_text = pattern.literal or ""
    for metacharacter in _REGEX_METACHARACTERS:
        plain, search_text = (
            plain.replace("\\" + metacharacter, ""),
            search_text.replace("\\" + metacharacter, metacharacter),
        )
    is_fixed = {"\\", *_REGEX_METACHARACTERS}.isdisjoint(plain)
    return templates.replace_substring(text, StringTemplate((search_text,)), new) if is_fixed else None


def _pad_text(
    function: str, text: StringTemplate, length: StringTemplate, padding: StringTemplate
) -> Parts | None:
    literal_text, size, pad_character = text.literal, _parse_number(length), padding.literal
    if not literal_text or size is None or pad_character is None or len(pad_character) != 1:
        return None
    return (
        (
            literal_text.rjust(size, pad_character)
            if function == "LPAD"
            else literal_text.ljust(size, pad_character)
        )[:size],
    )


def _negate_number(number: StringTemplate) -> Parts | None:
    return None if _parse_number(number) is None else (f"-{number.literal}",)


def _find_position(text: StringTemplate, search_text: StringTemplate) -> Parts | None:
    return (
        (str(text.literal.find(search_text.literal) + 1),) if text.literal and search_text.literal else None
    )


def _merge_templates(argument_templates: Sequence[Templates]) -> Templates:
    return templates.merge_alternatives(enumerate(argument_templates), None)


def _trim_text(function: str, text: StringTemplate, characters: StringTemplate) -> Parts | None:
    if characters.literal is None:
        return None
    literal_text = text.literal
    return text.parts if literal_text is None else (_TRIMS[function](literal_text, characters.literal),)


def _parse_number(template: StringTemplate) -> int | None:
    text = template.literal or ""
    return int(text) if text.isdecimal() and len(text) < 7 else None


def _evaluate_chr(code: StringTemplate) -> Parts | None:
    number = _parse_number(code)
    return (chr(number),) if number and number < 128 else None


def _extract_substring(
    text: StringTemplate, start: StringTemplate, length: StringTemplate | None = None
) -> Parts | None:
    literal_text, first = text.literal, _parse_number(start)
    count = _parse_number(length) if length else len(literal_text or "")
    if literal_text is None or first is None or count is None:
        return None
    return (literal_text[max(first, 1) - 1 :][:count],)
