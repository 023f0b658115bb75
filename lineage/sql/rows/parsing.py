"""Parses Oracle queries with sqlglot, and formats identifiers."""

import logging
import re
from functools import cache, lru_cache
from itertools import count
from typing import Any

from sqlglot import exp
from sqlglot.errors import SqlglotError

from lineage.row_logic import UNKNOWN_FUNCTION, quote_identifier
from lineage.sql.lexing.foreign import get_dialect
from lineage.sql.limits import SqlAnalysisError, format_excerpt
from lineage.sql.parsing.token_ranges import find_keyword
from lineage.sql.tokens import QUOTED, Tokens, tokenize
from lineage.sql.vocabulary import FUNCTIONS, KEYWORD_SYNTAX_FUNCTIONS
from lineage.words import build_word_set

type Node = Any  # sqlglot's accessors are untyped

MAX_NAME_LENGTH = 30  # before Oracle 12.2
# sqlglot rewrites the functions that it knows, not always faithfully. With this prefix it keeps the call.
_FUNCTION_PREFIX = "HW__"
_VERBATIM_FUNCTIONS = FUNCTIONS - KEYWORD_SYNTAX_FUNCTIONS - build_word_set("CUBE FIRST LAST ROLLUP SET SETS")
_PLAIN_NAME = re.compile(r"[A-Z][A-Z0-9_]*")
_RESERVED_WORDS = build_word_set("""
    ACCESS ADD AUDIT CHECK CLUSTER COLUMN COMPRESS CONNECT CURRENT DEFAULT EXCLUSIVE FILE GRANT GROUP
    IDENTIFIED IMMEDIATE INCREMENT INITIAL LEVEL LOCK MODE MODIFY NOAUDIT NOWAIT OF OFFLINE ONLINE OPTION
    ORDER PCTFREE PRIOR PUBLIC RAW RESOURCE ROWID ROWNUM SHARE SIZE SUCCESSFUL SYNONYM SYSDATE TO TRIGGER UID
    USER VALIDATE WHENEVER BY BOTH CAST DO LEADING ONLY TRAILING
""")
# Oracle allows these as names, but sqlglot does not.
_FOREIGN_KEYWORDS = build_word_set("GLOB ILIKE ISNULL LIMIT NOTNULL QUALIFY REGEXP RLIKE XOR")


def parse_query(sql: str) -> Node:
    """Raise `SqlAnalysisError` unless `sql` is one query."""
    tokens = tokenize(sql)
    text = tokens.apply_edits(_find_token_edits(tokens))
    try:
        trees = _get_oracle_dialect().parse(text)
    except (SqlglotError, ValueError, TypeError, IndexError, AttributeError, KeyError) as error:
        near = next((item["highlight"] for item in getattr(error, "errors", ())), "")
        location = f" near {format_excerpt(near.removeprefix(_FUNCTION_PREFIX), 30)}" if near else ""
        raise SqlAnalysisError(f"its SQL could not be parsed{location}") from None
    if len(trees) != 1 or not isinstance(trees[0], exp.Query):
        raise SqlAnalysisError("its SQL is not one query")
    for node in trees[0].walk():
        node.comments = None
        if isinstance(node, exp.Identifier) and not node.args.get("quoted"):
            node.set("this", node.name.upper())
        elif isinstance(node, exp.Anonymous):
            node.set("this", node.name.upper().removeprefix(_FUNCTION_PREFIX))
    return trees[0]


def _find_token_edits(tokens: Tokens) -> dict[int, str]:
    edits: dict[int, str] = {}
    for index, word in enumerate(tokens.words):
        previous_word, next_word = tokens.get_word(index - 1), tokens.get_word(index + 1)
        if index in edits:
            continue
        if next_word == "@" and tokens.is_name(index):
            link, end = tokens.parse_dotted_name(index + 2)
            edits |= dict.fromkeys(range(index, end), "")
            edits[index] = quote_identifier(f"{tokens.get_name(index)}@{'.'.join(link).upper()}")
        elif word == ":" and next_word.isalnum():
            edits |= {index: "", index + 1: quote_identifier(f":{next_word}")}
        elif word == QUOTED or not tokens.is_name(index):
            continue
        elif next_word == "(":
            if conversion_edits := _find_conversion_edits(tokens, index):
                edits |= conversion_edits
            elif word in _VERBATIM_FUNCTIONS and previous_word != ".":
                edits[index] = _FUNCTION_PREFIX + word
        elif (
            (
                "." in (previous_word, next_word)
                and word
                not in (
                    "SELECT",
                    "AND",
                    "OR",
                    "THEN",
                    "ELSE",
                    "WHEN",
                )
            )
            or word in _FOREIGN_KEYWORDS
            or "&" in word
            or word[0] in "#$"
        ):
            edits[index] = quote_identifier(word)
    return edits


def _find_conversion_edits(tokens: Tokens, index: int) -> dict[int, str]:
    """Rewrite the call at `index` if it has USING NCHAR_CS or ON CONVERSION ERROR, which sqlglot rejects."""
    if not tokens.words[index].startswith(("TO_", "TRANSLATE")):
        return {}
    end = tokens.find_closing_index(index + 1)
    if tokens.words[index] == "TRANSLATE" and tokens.get_word(end - 2) == "USING":
        name = "TO_NCHAR" if tokens.get_word(end - 1) == "NCHAR_CS" else "TO_CHAR"
        return {index: _FUNCTION_PREFIX + name, end - 2: "", end - 1: ""}
    if (default := find_keyword(tokens, ("DEFAULT",), index + 2, end)) == end:
        return {}
    on = find_keyword(tokens, ("ON",), default, end)
    edits = {index: UNKNOWN_FUNCTION, index + 1: "('ON CONVERSION ERROR', ", default: ","}
    return edits | dict.fromkeys(range(on, min(on + 3, end)), "")


@cache
def _get_oracle_dialect() -> Any:
    logging.getLogger("sqlglot").addHandler(logging.NullHandler())
    return get_dialect("oracle")


def format_node(node: Node) -> str:
    return str(_get_oracle_dialect().generate(node, copy=False))


@lru_cache(maxsize=4096)
def format_identifier(name: str) -> str:
    keywords = _get_oracle_dialect().tokenizer_class.KEYWORDS
    is_plain = _PLAIN_NAME.fullmatch(name) and name not in _RESERVED_WORDS and name not in keywords
    return name if is_plain else quote_identifier(name)


def allocate_name(preferred_name: str, used_names: set[str]) -> str:
    """Return an identifier like `preferred_name` that is not in `used_names`, and add it to them."""
    base = re.sub(r"[^A-Z0-9_]+", "_", preferred_name.upper()).strip("_")[:MAX_NAME_LENGTH]
    base = base if format_identifier(base) == base else f"C_{base}"[:MAX_NAME_LENGTH]
    name = base
    for number in count(2):
        if name not in used_names:
            break
        name = f"{base[: MAX_NAME_LENGTH - len(str(number)) - 1]}_{number}"
    used_names.add(name)
    return name


def split_conjuncts(node: Node) -> list[Node]:
    conjuncts, stack = [], [node] if node else []
    while stack:
        node = stack.pop()
        if isinstance(node, exp.Paren):
            stack.append(node.this)
        elif isinstance(node, exp.And):
            stack += (node.expression, node.this)
        else:
            conjuncts.append(node)
    return conjuncts
