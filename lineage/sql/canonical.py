"""The canonical form of a query: equal for texts that differ only in aliases, case, spacing and comments.

Where a rewrite could hide a difference, the text is kept, so that different logic never compares equal.
"""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from lineage.sql.context import TableName
from lineage.sql.parsing.token_ranges import ends_operand, parse_table_name
from lineage.sql.tables import iter_table_names, iter_table_positions
from lineage.sql.tokens import QUOTED, STRING, Tokens
from lineage.sql.vocabulary import FUNCTIONS, PSEUDO_COLUMNS, SET_OPERATORS, TIME_UNITS
from lineage.words import build_word_set

# With one of these, names affect the result or aliases have scopes of their own.
_NAME_SENSITIVE_WORDS = build_word_set("""
    PIVOT UNPIVOT MODEL MATCH_RECOGNIZE NATURAL USING APPLY LATERAL SAMPLE VERSIONS OF SUBPARTITION SEARCH
    CYCLE XMLTABLE XMLFOREST XMLATTRIBUTES XMLCOLATTVAL JSON_TABLE JSON_OBJECT FUNCTION CURSOR {
""")
_NON_ALIAS_WORDS = SET_OPERATORS | build_word_set("""
    WHERE GROUP HAVING ORDER CONNECT START JOIN INNER LEFT RIGHT FULL CROSS ON FETCH OFFSET FOR WITH WINDOW
    PARTITION LIMIT QUALIFY END NULL LOCAL
""")
_OTHER_KEYWORDS = build_word_set("""
    ASC DESC FIRST LAST ROW ROWS RANGE PRECEDING FOLLOWING LEADING TRAILING BOTH PERCENT TIES ONLY ALL ANY
    ROWNUM ROWID DATE TIMESTAMP NUMBER INTEGER INT FLOAT RESPECT IGNORE
""")
_KEYWORDS = _NON_ALIAS_WORDS | _OTHER_KEYWORDS | FUNCTIONS | PSEUDO_COLUMNS | TIME_UNITS
_OPTIONAL_WORDS = {("INNER", "JOIN"), ("OUTER", "JOIN")}
_RESPELLED_WORDS = frozenset((STRING, QUOTED, "INNER", "OUTER", "!=", "^="))


@dataclass(eq=False)
class _CanonicalSelect:
    """One SELECT."""

    parent: _CanonicalSelect | None
    is_outermost: bool = False
    sources: dict[str, int] = field(default_factory=dict)  # each source's number by its alias or name
    source_count: int = 0
    order_index: int | None = None  # of its ORDER BY, where an unqualified name may be an alias


def canonicalize_query(
    tokens: Tokens, physical_columns: Container[str] | None = None
) -> tuple[list[str], list[TableName]]:
    """Return the canonical words of `tokens`, and the tables that its `?table` words stand for.

    The aliases of inner columns are normalized only if `physical_columns` has all columns of those tables.
    """
    words = _spell_each_token(tokens)
    names = list(iter_table_names(tokens))
    is_name_sensitive = not _NAME_SENSITIVE_WORDS.isdisjoint(tokens.words) or any(
        tokens.get_word(end) == "PARTITION" for _, _, end, _ in names
    )
    # The alias after a parenthesized join or set operation is not found.
    is_name_sensitive |= any(
        tokens.get_word(start) == "("
        and not _is_inline_view(tokens, start)
        and _get_alias_index(tokens, tokens.find_closing_index(start) + 1)
        for start, _ in iter_table_positions(tokens)
    )
    if not is_name_sensitive:
        blocks = _assign_blocks(tokens)
        table_indexes = _number_sources(tokens, blocks, words)
        _rewrite_qualifiers(tokens, blocks, table_indexes, words)
        _rewrite_column_aliases(tokens, blocks, table_indexes, physical_columns, words)
    for name, start, end, _ in names:
        words[start:end] = [f"?table {name.name}", *[""] * (end - start - 1)]
    return [word for word in words if word], [name for name, *_ in names]


def spell_tokens(tokens: Tokens) -> list[str]:
    """Return the words of `tokens` in a form that ignores only case, spacing and comments."""
    return list(filter(None, _spell_each_token(tokens)))


def _spell_each_token(tokens: Tokens) -> list[str]:
    words = list(tokens.words)
    for index in tokens.iter_indexes(_RESPELLED_WORDS):
        words[index] = _spell_token(tokens, index)
    return words


def _spell_token(tokens: Tokens, index: int) -> str:
    word = tokens.words[index]
    if word == STRING:
        return f"'{tokens.get_string(index)}"
    if word == QUOTED:
        name = tokens.get_name(index)
        return name if name.isupper() and name.isidentifier() and name not in _KEYWORDS else f'"{name}'
    if (word, tokens.get_word(index + 1)) in _OPTIONAL_WORDS:
        return ""
    return "<>" if word in ("!=", "^=") else word


def _assign_blocks(tokens: Tokens) -> list[_CanonicalSelect]:
    """Return the block of each token."""
    current = _CanonicalSelect(None)
    enclosing, blocks = [current], []
    for index, word in enumerate(tokens.words):
        if word == "(":
            enclosing.append(current)
        elif word == ")" and len(enclosing) > 1:
            current = enclosing.pop()
        elif word == "SELECT":
            current = _CanonicalSelect(enclosing[-1], is_outermost=len(enclosing) == 1)
        elif word == "ORDER" and current is not enclosing[-1]:
            current.order_index = index
        blocks.append(current)
    return blocks


def _number_sources(tokens: Tokens, blocks: list[_CanonicalSelect], words: list[str]) -> set[int]:
    """Register each source in its block and remove its alias. Return the indexes of source names."""
    indexes: set[int] = set()
    ctes: dict[str, str] = {}
    for index in tokens.iter_indexes({"AS"}):
        if tokens.get_word(index - 2) in ("WITH", ",") and tokens.get_word(index + 1) == "(":
            words[index - 1] = ctes.setdefault(tokens.get_name(index - 1), f"?cte {len(ctes)}")
            indexes.add(index - 1)
    for number, (start, _) in enumerate(iter_table_positions(tokens)):
        name, end = parse_table_name(tokens, start)
        if name and tokens.get_word(end) != "(":
            indexes.update(range(start, end))
            words[start] = ctes.get(name.name, words[start]) if end == start + 1 else words[start]
        elif name or _is_inline_view(tokens, start):
            end = tokens.find_closing_index(end if name else start) + 1
        else:
            continue
        alias = name.name if name else ""
        if alias_index := _get_alias_index(tokens, end):
            alias = tokens.get_name(alias_index)
            words[end] = words[alias_index] = ""
            indexes.add(alias_index)
        blocks[start - 1].sources[alias] = number
        blocks[start - 1].source_count += 1
    return indexes


def _is_inline_view(tokens: Tokens, index: int) -> bool:
    return tokens.get_word(index) == "(" and tokens.get_word(index + 1) in ("SELECT", "WITH")


def _get_alias_index(tokens: Tokens, source_end: int) -> int | None:
    index = source_end + (tokens.get_word(source_end) == "AS")
    return index if tokens.is_name(index) and tokens.words[index] not in _NON_ALIAS_WORDS else None


def _rewrite_qualifiers(
    tokens: Tokens, blocks: list[_CanonicalSelect], skipped: set[int], words: list[str]
) -> None:
    """Replace each qualifier with its source's number, or remove it if that is its block's only source."""
    for dot in tokens.iter_indexes({"."}):
        if dot in skipped or dot == 0 or tokens.get_word(dot - 2) == "." or tokens.get_word(dot + 2) == "(":
            continue
        qualifier, block = tokens.get_name(dot - 1), blocks[dot]
        owner: _CanonicalSelect | None = block
        while owner and qualifier not in owner.sources:
            owner = owner.parent
        if owner:
            is_ordering = block.order_index is not None and dot > block.order_index
            is_plain_column = tokens.get_word(dot + 1) not in _KEYWORDS and tokens.get_word(dot + 2) != "."
            if owner is block and block.source_count == 1 and is_plain_column and not is_ordering:
                words[dot - 1] = words[dot] = ""
            else:
                words[dot - 1] = f"?source {owner.sources[qualifier]}"


def _rewrite_column_aliases(
    tokens: Tokens,
    blocks: list[_CanonicalSelect],
    skipped: set[int],
    physical_columns: Container[str] | None,
    words: list[str],
) -> None:
    """Remove the aliases that nothing can refer to, and number those that cannot be physical columns."""
    aliases = set(_iter_alias_indexes(tokens))
    names = list(tokens.words)
    for index in tokens.iter_indexes({QUOTED}):
        names[index] = tokens.get_name(index)
    reference_counts = Counter(names)
    reference_counts.subtract(names[index] for index in aliases | skipped)
    is_ordered = tokens.find_word({"ORDER"}) < len(tokens)
    numbers: dict[str, str] = {}
    for index in sorted(aliases):
        name = names[index]
        if tokens.words[index - 1] == "AS":
            words[index - 1] = ""
        if blocks[index].is_outermost and not is_ordered:
            words[index] = ""
        elif physical_columns is not None and name not in physical_columns and name not in _KEYWORDS:
            words[index] = (
                numbers.setdefault(name, f"?column {len(numbers)}") if reference_counts[name] else ""
            )
    for index, name in enumerate(names) if numbers else ():
        is_reference = name in numbers and words[index] and index not in skipped
        if is_reference and tokens.get_word(index + 1) not in ("(", "."):
            words[index] = numbers[name]


def _iter_alias_indexes(tokens: Tokens) -> Iterator[int]:
    for select in tokens.iter_indexes({"SELECT"}):
        first = tokens.skip_words({"DISTINCT", "UNIQUE", "ALL"}, select + 1)
        for start, end in tokens.split_spans(first, tokens.find_word({"FROM", ")"}, first)):
            word, previous = tokens.get_word(end - 1), tokens.get_word(end - 2)
            if end - start < 2 or not tokens.is_name(end - 1):
                continue
            if previous == "AS" or (ends_operand(tokens, end - 2) and word not in _KEYWORDS):
                yield end - 1
