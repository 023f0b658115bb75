"""Builds sets of words from text without tokenizing it."""

import re

WORD = re.compile(r"[\w$#]+")


def build_word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def find_distinct_words(text: str, pattern: re.Pattern[str] = WORD) -> set[str]:
    """`pattern` must match no white space. Each distinct run between spaces is searched once."""
    return set(pattern.findall(" ".join(set(text.split()))))
