"""Gives functions and operators the meaning that they have in Neo4j, where LadybugDB's differs silently."""

import re
from collections.abc import Iterator

from loaders.cypher_syntax import CypherTerm, parse_terms, render_terms, split_terms

# RE2 character classes, escaped for a Cypher string literal.
_SPACES = r"[\\t-\\r\\x1c-\\x20" + "\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000]+"
_CASED, _CASE_IGNORABLE = r"\\p{Lu}\\p{Ll}\\p{Lt}", r"\\x27.:\\p{Mn}\\p{Sk}\\p{Lm}"
_FINAL_SIGMA = f"([{_CASED}][{_CASE_IGNORABLE}]*)Σ([{_CASE_IGNORABLE}]*(?:[^{_CASED}{_CASE_IGNORABLE}]|$))"


def _guard_nulls(call: str, empty: str = "''") -> str:
    """After a null, LadybugDB's functions of three arguments return null for some later rows too."""
    return f"CASE WHEN (<0>) IS NOT NULL THEN {call.replace('<0>', f'coalesce(<0>, {empty})')} END"


# By function name and argument count. `<0>` is the first argument.
_TEMPLATES = {
    # LadybugDB's own three return invalid memory when they shorten a string to 12 bytes or fewer.
    ("trim", 1): _guard_nulls(f"regexp_replace(<0>, '^{_SPACES}|{_SPACES}$', '', 'g')"),
    ("ltrim", 1): _guard_nulls(f"regexp_replace(<0>, '^{_SPACES}', '')"),
    ("rtrim", 1): _guard_nulls(f"regexp_replace(<0>, '{_SPACES}$', '')"),
    # With an empty search text, it changes nothing.
    ("replace", 3): _guard_nulls(
        "CASE WHEN (<1>) = '' THEN concat(<2>, regexp_replace(<0>, '(?s)(.)', "
        r"concat('\\1', replace(<2>, '\\', '\\\\')), 'g')) ELSE replace(<0>, <1>, <2>) END"
    ),
    # It drops empty parts, so where there are any, each part gets a prefix for the time of the call.
    ("split", 2): (
        "CASE WHEN (<1>) <> '' AND concat(<1>, <0>) CONTAINS concat(<1>, <1>) AND (<0>) IS NOT NULL "
        "THEN list_transform(string_split("
        "concat('\x01', replace(coalesce(<0>, ''), <1>, concat(<1>, '\x01'))), <1>), "
        "split_item -> regexp_replace(split_item, '^\x01', '')) ELSE string_split(<0>, <1>) END"
    ),
    # It maps letter case one code point at a time.
    ("tolower", 1): _guard_nulls(
        f"lower(regexp_replace(replace(<0>, 'İ', 'i\u0307'), '{_FINAL_SIGMA}', '\\\\1ς\\\\2', 'g'))"
    ),
    ("toupper", 1): _guard_nulls("upper(replace(<0>, 'ß', 'SS'))"),
    # It counts from 1.
    ("substring", 2): _guard_nulls("substring(<0>, (<1>) + 1, size(<0>))"),
    ("substring", 3): _guard_nulls("substring(<0>, (<1>) + 1, <2>)"),
    ("labels", 1): "CASE WHEN label(<0>) IS NOT NULL THEN [label(<0>)] END",  # a string there
    # It counts a letter and its combining marks as one character.
    ("size", 1): (
        "CASE WHEN typeof(<0>) = 'STRING' AND (<0>) IS NOT NULL THEN "
        "size(regexp_replace(coalesce(CAST(<0> AS STRING), ''), '(?s).', 'x', 'g')) ELSE size(<0>) END"
    ),
    # To a whole number, Neo4j rounds a tie up, and not away from zero.
    ("round", 1): "floor((<0>) + 0.5)",
    ("round", 2): "CASE WHEN (<1>) = 0 THEN floor((<0>) + 0.5) ELSE round(<0>, <1>) END",
    ("log", 1): "ln(<0>)",  # base 10 there
    ("sum", 1): "coalesce(sum(<0>), 0)",  # null there, without rows
    # It would reverse the text of a list. With `+ ''`, a list is a type error.
    ("reverse", 1): "CASE WHEN (<0>) IS NOT NULL THEN reverse((<0>) + '') END",
}
_NULL_TYPES = {"tostring": "STRING", "tointeger": "INT64"}  # the columns of a UNION need a type there
_GUARDED_CALL = re.compile(r"CASE WHEN \(<0>\) IS NOT NULL THEN (?P<call>.*coalesce.*) END", re.DOTALL)
_CONSTANT = re.compile(r"(?:'[^'\\]*' \+ )?\$\w+")
_ALIASES = {"lower": "tolower", "upper": "toupper"}

# A list index counts from 1 there, a slice includes its end, and an index out of range is an error.
_ELEMENT = (
    "list_extract(<0>, CASE WHEN (<1>) >= 0 AND (<1>) < size(<0>) THEN (<1>) + 1"
    " WHEN (<1>) < 0 AND (<1>) + size(<0>) >= 0 THEN (<1>) END)"
)
_OFFSET = "CASE WHEN (<1>) >= 0 THEN (<1>) WHEN (<1>) + size(<0>) > 0 THEN (<1>) + size(<0>) ELSE 0 END"

_SORTED_LIST = re.compile(
    r"UNWIND (?P<list>\w+) AS (?:(?P<text>\w+) UNWIND split \((?P=text), ?(?P<separator>'\\?.')\) AS )?"
    r"(?P<item>\w+) RETURN DISTINCT (?P=item) ORDER BY (?P=item)"
)
# `string_split` drops empty parts. The template for `split` would take longer to parse than a query to run.
_PARTS = "string_split(list_to_string(<1>, <0>), <1>)"
_SPLIT_ALL = (
    "CASE WHEN cardinality(<0>) = 0 THEN <0> "
    "WHEN contains(concat(<1>, list_to_string(<1>, <0>)), concat(<1>, <1>)) "
    f"THEN list_append({_PARTS}, '') ELSE {_PARTS} END"
)

_ARITHMETIC = {"+", "-", "*", "/", "%", "^"}


def rewrite_expressions(terms: list[CypherTerm]) -> None:
    """In place, innermost first."""
    _rewrite_sorted_lists(terms)
    for index, term in enumerate(terms):
        if not _is_name_lookup(terms, index):
            rewrite_expressions(term.children)
    _rewrite_calls(terms)
    _rewrite_subscripts(terms)
    _propagate_nulls(terms)


def _rewrite_sorted_lists(terms: list[CypherTerm]) -> None:
    """Neo4j 5 sorts a list only in a subquery: `COLLECT { UNWIND xs AS x RETURN DISTINCT x ORDER BY x }`.

    `list_distinct` drops nulls, so `xs` must be a result of `collect`, which has none. A second UNWIND may
    split each item at one character.
    """
    collected: set[str] = set()
    for index, term in enumerate(terms):
        if term.keyword == "AS" and index > 1 and index + 1 < len(terms):
            is_collected = terms[index - 2].text.lower() == "collect" and terms[index - 1].text == "("
            (collected.add if is_collected else collected.discard)(terms[index + 1].text)
        elif term.text == "{" and terms[index - 1].text.upper() == "COLLECT":
            match = _SORTED_LIST.fullmatch(
                " ".join(child.keyword or render_terms([child]) for child in term.children)
            )
            if match and match["list"] in collected:
                items = _fill_template(
                    _SPLIT_ALL if match["text"] else "<0>", match["list"], match["separator"]
                )
                terms[index - 1].text = "list_sort"
                [terms[index]] = parse_terms(f"(list_distinct({items}))")


def _is_name_lookup(terms: list[CypherTerm], index: int) -> bool:
    """These lists hold each name in both stores' lower case, so the faster built-in function serves."""
    preceding = [term.text.lower() for term in terms[max(0, index - 3) : index]]
    return preceding in (["called", "contains", "tolower"], ["shared_names", "contains", "tolower"])


def _rewrite_calls(terms: list[CypherTerm]) -> None:
    for index in reversed(range(1, len(terms))):
        if terms[index].text != "(" or terms[index - 1].kind != "word" or _is_name_lookup(terms, index):
            continue
        name = terms[index - 1].text.lower()
        arguments = [render_terms(part) for part in split_terms(terms[index].children, ",")]
        if name in _NULL_TYPES and [argument.lower() for argument in arguments] == ["null"]:
            _replace_terms(terms, index - 1, index + 1, f"CAST(NULL AS {_NULL_TYPES[name]})")
        elif template := _TEMPLATES.get((_ALIASES.get(name, name), len(arguments))):
            # A constant has no later rows, and each CASE is slow to parse.
            if _CONSTANT.fullmatch(arguments[0]) and (guarded := _GUARDED_CALL.fullmatch(template)):
                template = guarded["call"].replace("coalesce(<0>, '')", "<0>")
            _replace_terms(terms, index - 1, index + 1, _fill_template(template, *arguments))


def _rewrite_subscripts(terms: list[CypherTerm]) -> None:
    index = 1
    while index < len(terms):
        if terms[index].text != "[" or not _ends_operand(terms[index - 1]):
            index += 1
            continue
        start = _find_operand_start(terms, index - 1)
        items = render_terms(terms[start:index])
        bounds = [render_terms(part) for part in split_terms(terms[index].children, "..")]
        if len(bounds) > 1:
            first = _fill_template(_OFFSET, items, bounds[0]) if bounds[0] else "0"
            last = _fill_template(_OFFSET, items, bounds[1]) if bounds[1] else f"size({items})"
            template = _guard_nulls("list_slice(<0>, <1> + 1, coalesce(<2>, 0))", empty="[]")
            text = _fill_template(template, items, f"coalesce({first}, 0)", last)
        elif bounds[0].startswith(("'", '"')):
            text = f"{items}.`{bounds[0][1:-1]}`"
        else:
            text = _fill_template(_ELEMENT, items, bounds[0])
        _replace_terms(terms, start, index + 1, text)
        index = start + 1


def _propagate_nulls(terms: list[CypherTerm]) -> None:
    """In LadybugDB, `+` takes a null string for an empty one."""
    for start, end in reversed(list(_find_sums(terms))):
        operands = split_terms(terms[start:end], "+")
        if any(term.kind == "number" for term in terms[start:end]):
            continue
        nullable = [render_terms(operand) for operand in operands if not _is_non_null(operand)]
        if nullable:
            condition = " AND ".join(f"({operand}) IS NOT NULL" for operand in nullable)
            _replace_terms(
                terms, start, end, f"CASE WHEN {condition} THEN {render_terms(terms[start:end])} END"
            )


def _find_sums(terms: list[CypherTerm]) -> Iterator[tuple[int, int]]:
    """Yield the range of each chain of operands that only `+` joins. Other arithmetic is on numbers."""
    end = 0
    for index, term in enumerate(terms):
        if term.text != "+" or index <= end or not _ends_operand(terms[index - 1]):
            continue
        start, end = _find_operand_start(terms, index - 1), index
        while end < len(terms) and (_ends_operand(terms[end]) or terms[end].text in ("+", ".")):
            end += 1
        neighbors = {term.text for term in (*terms[start - 1 : start], *terms[end : end + 1])}
        if not neighbors & _ARITHMETIC:
            yield start, end


def _ends_operand(term: CypherTerm) -> bool:
    return bool(term.closer) or term.kind not in ("symbol", "keyword", "length")


def _find_operand_start(terms: list[CypherTerm], index: int) -> int:
    while index and (_ends_operand(terms[index - 1]) or terms[index - 1].text == "."):
        index -= 1
    return index


def _is_non_null(operand: list[CypherTerm]) -> bool:
    if len(operand) == 2 and operand[0].text.lower() == "coalesce":
        return _is_non_null(split_terms(operand[1].children, ",")[-1])
    return len(operand) == 1 and operand[0].text.startswith(("'", '"', "$"))


def _fill_template(template: str, *arguments: str) -> str:
    return re.sub(r"<(\d)>", lambda placeholder: arguments[int(placeholder[1])], template)


def _replace_terms(terms: list[CypherTerm], start: int, end: int, text: str) -> None:
    terms[start:end] = [CypherTerm(f"({text})", "rewritten", terms[start].indent)]
