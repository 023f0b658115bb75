"""Every built-in question uses Cypher that is portable across both stores, and is in the docs."""

import re
from pathlib import Path

import pytest

from cypher.questions import QUESTION_SYNONYMS, find_question_files, load_questions
from loaders.cypher_text import TOKEN
from reports.formats import FORMATS
from reports.help import update_question_list

each_question = pytest.mark.parametrize("question", load_questions(), ids=lambda question: question.name)

UNPORTABLE = {
    "a label that needs backticks": r"[:|]Table\b",
    "a function that one store lacks or reads otherwise": (
        r"(?i)\b(type|labels?|startNode|endNode|elementId|head|last|toString|toInteger|reduce|substring"
        r"|properties|relationships|none)\((?!null\))|\b(all|any)\((?!word IN split\(\$text, ' '\))"
    ),
    "a list index": r"[\w)]\[",
    "a comprehension": r"\[\w+ IN ",
    "a subquery": (
        r"\bCALL\b|COLLECT \{(?! UNWIND \w+ AS (text UNWIND split\(text, '\\n'\) AS )?"
        r"item RETURN DISTINCT item ORDER BY item \})"
    ),
    "a label test": r"(WHERE|AND|OR|NOT|WHEN) \w+:\w",
    "a pattern test without MATCH": r"(EXISTS|COUNT) \{\s*\(",
    "a list in no fixed order": r"collect\(DISTINCT",
    "a parameter that may be null": r"\$\w+ IS (NOT )?NULL",
    "a right side that needs brackets": r"(ENDS WITH|STARTS WITH|CONTAINS) ('[^']*'|\$?[\w.]+) \+",
}


def strip_comments(question):
    return TOKEN.sub(lambda token: "" if token["comment"] else token[0], question.text)


@each_question
def test_questions_use_only_portable_cypher(question):
    assert [
        violation for violation, pattern in UNPORTABLE.items() if re.search(pattern, strip_comments(question))
    ] == []


@each_question
def test_a_traversal_is_unbounded_and_visits_each_node_once(question):
    code = strip_comments(question)
    for token in TOKEN.finditer(code):
        if token["length"]:
            assert token["length"].strip() == "*1.."
            clause = re.search(r"\n(?!WHERE| )(.*(\n .*)*)", code[token.end() :])[1]
            assert re.match(r"(WITH|RETURN) (DISTINCT|[^;]*?min\(length\(p\)\) AS \w+$)", clause), clause


@each_question
def test_rows_are_ordered_and_not_limited(question):
    for part in strip_comments(question).split("UNION ALL"):
        assert "ORDER BY" in part.rpartition("RETURN")[2]
        assert "LIMIT" not in part


@each_question
def test_the_header_is_complete(question):
    assert question.summary.endswith(".")
    assert all(parameter.description for parameter in question.parameters)
    assert question.example or all(parameter.default is not None for parameter in question.parameters)
    assert set(question.formats) <= set(FORMATS)


def test_the_docs_list_is_current():
    page = (Path(__file__).parents[2] / "docs/questions.md").read_text(encoding="utf-8")
    assert page == update_question_list(page), "Run: python -m reports.help docs/questions.md"


def test_synonyms_suggest_existing_questions_and_shadow_none():
    names = find_question_files().keys()
    assert {name for suggestions in QUESTION_SYNONYMS.values() for name in suggestions} <= names
    assert names.isdisjoint(QUESTION_SYNONYMS)
