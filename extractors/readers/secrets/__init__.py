"""Takes secrets out of text before it is stored. Line breaks stay, and SQL stays valid.

The text may be shell, Jython, a URL or SQL, and is masked before anything parses it.
"""

from functools import lru_cache

from extractors.readers.secrets.calls import is_cipher, may_take_secret
from extractors.readers.secrets.context import SecretContext, SecretSymbol
from extractors.readers.secrets.names import Evidence, classify_name, split_words
from extractors.readers.secrets.patterns import (
    MASK,
    SecretSpan,
    find_command_secrets,
    find_pattern_secrets,
    find_script_arguments,
)

__all__ = [
    "MASK",
    "Evidence",
    "SecretContext",
    "SecretSymbol",
    "classify_name",
    "mentions_secret",
    "redact_command",
    "redact_shell_command",
    "redact_text",
    "split_words",
]

# Words that are no secret's name, but introduce one.
_TRIGGER_WORDS = frozenset((
    "IDENTIFIED", "BEARER", "DBMS_CRYPTO", "DBMS_LDAP", "DBMS_CLOUD", "DBMS_CREDENTIAL", "UTL_HTTP",
    "UTL_SMTP", "APEX_WEB_SERVICE", "HTTP", "HTTPS", "SQLPLUS", "SQLLDR", "EXPDP", "IMPDP", "CURL", "PMCMD",
))  # fmt: skip


def redact_text(text: str, context: SecretContext | None = None, evidence: Evidence = Evidence.NONE) -> str:
    """Mask the secrets in `text` of any kind, SQL included.

    `context` carries symbols between texts. `evidence` says that `text` is an expression that gives a secret.
    """
    spans = _find_secrets(text, context, evidence) if text else []
    return _apply_masks(text, spans, context) if spans else text


def redact_command(text: str, context: SecretContext | None = None) -> str:
    """For a shell command, URL or connect string: also masks what in SQL would be ordinary code."""
    return _apply_masks(text, [*_find_secrets(text, context), *find_command_secrets(text)], context)


def redact_shell_command(text: str) -> str:
    """For a command that a tool runs: also masks the arguments of scripts."""
    return redact_command(_apply_masks(text, list(find_script_arguments(text)), None))


def mentions_secret(text: str, context: SecretContext | None, min_evidence: Evidence = Evidence.WEAK) -> bool:
    """A fast filter: whether a word of `text` is a symbol of `context`, or suggests a secret."""
    return _has_secret_word(split_words(text), context, min_evidence)


def _has_secret_word(words: set[str], context: SecretContext | None, min_evidence: Evidence) -> bool:
    if context and context.known_symbols:
        names = {"", *map(str.upper, words)}
        known_symbols = context.known_symbols
        symbols = (symbol for name in names & known_symbols.keys() for symbol in known_symbols[name])
        if any(symbol.package in names for symbol in symbols):
            return True
    return max(map(_classify_word, words), default=Evidence.NONE) >= min_evidence


@lru_cache(1 << 17)
def _classify_word(word: str) -> Evidence:
    upper = word.upper()
    if is_cipher(upper) or upper in _TRIGGER_WORDS:
        return Evidence.STRONG
    return classify_name(word) or (Evidence.WEAK if may_take_secret(upper) else Evidence.NONE)


def _find_secrets(
    text: str, context: SecretContext | None, evidence: Evidence = Evidence.NONE
) -> list[SecretSpan]:
    words = split_words(text)
    spans = list(find_pattern_secrets(text, words))
    if evidence or "'@" in text or _has_secret_word(words, context, Evidence.WEAK):
        from extractors.readers.secrets.embedded import SqlScanner  # imports sqlglot

        scanner = SqlScanner(context or SecretContext(), lambda inner: mentions_secret(inner, context))
        spans += scanner.find_secrets(text, evidence)
    return spans


def _apply_masks(text: str, spans: list[SecretSpan], context: SecretContext | None) -> str:
    merged: list[SecretSpan] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if merged and span.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(span.end, merged[-1].end))
        else:
            merged.append(span)
    fragments, copied_length = [], 0
    for start, end, replacement, _ in merged:
        fragments += [text[copied_length:start], replacement, "\n" * text.count("\n", start, end)]
        copied_length = end
        if context and text[start:end] != replacement:
            context.found_values.add(text[start:end])
    return "".join((*fragments, text[copied_length:]))
