"""Classifies names and values: whether a name denotes a secret, and whether a value can be one."""

import re
from enum import IntEnum
from functools import lru_cache
from string import punctuation

from lineage.words import build_word_set


class Evidence(IntEnum):
    """How certain it is that a value is a secret."""

    NONE = 0
    WEAK = 1  # the name also has harmless meanings: TOKEN in a parser, PASS in a test result
    STRONG = 2


_SIGNS_TO_SPACES = bytes(32 if chr(byte) in set(punctuation) - set("_$#-") else byte for byte in range(256))
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_STRONG_WORD = re.compile(
    r"(?:PASSWORD|PASSWORT|PASSWD|PASSWRD|PASSPHRASE|PASSCODE|PASSKEY|PWD|PSWD|PSSWD|PSWRD|PWORD|KENNWORT"
    r"|CONTRASENA|WACHTWOORD|^SENHA|SECRET|(?:API|ACCESS|SECRET|PRIVATE|CRYPT|CRYPTION)KEY"
    r"|(?:API|ACCESS|AUTH)TOKEN|^(?:DB|FTP|USER|ADMIN)(?:PASS|PW))(?:S|HASH|PROD|DEV|TEST|OLD|NEW)?\Z"
)
_WEAK_WORDS = build_word_set(
    "PASS PW PSW TOKEN CREDENTIAL CREDENTIALS CREDS SALT BEARER JWT AUTHORIZATION PIN"
)
_CREDENTIAL_QUALIFIERS = build_word_set("""
    API ACCESS AUTH OAUTH BEARER REFRESH SECURITY DB FTP SFTP SMTP LDAP MAIL PROXY WALLET USER ADMIN LOGIN
    SYS
""")
_KEY_QUALIFIERS = build_word_set("""
    API PRIVATE ENCRYPTION ENCRYPT DECRYPTION DECRYPT CRYPT CRYPTO CIPHER AES HMAC SIGNING SSH PGP
""")
# These also qualify business keys, such as the key of an encounter.
_WEAK_KEY_QUALIFIERS = build_word_set("ACCESS ENC DES MAC AUTH MASTER LICENSE LICENCE SUBSCRIPTION APP RAW")
# After a secret word, these name a fact about the secret: PASSWORD_CHANGED_DATE.
_METADATA_WORDS = build_word_set("""
    DATE DT TIME TS TIMESTAMP AT ON BY DAYS CHANGED CHANGE CHG UPDATED EXPIRY EXPIRE EXPIRES EXPIRED
    EXPIRATION AGE LIFE LIFESPAN LIFETIME TYPE KIND FLAG FLG IND YN STATUS STATE LENGTH LEN SIZE COUNT CNT
    FORMAT FMT MASK POLICY RULE PATTERN REGEX TABLE TAB TBL VIEW COLUMN COL FIELD SCHEMA OWNER NAME ID URL
    URI ENDPOINT FILE PATH DIR SQL STMT QUERY CLAUSE MSG MESSAGE ERROR ERR LABEL PROMPT QUESTION REQUIRED
    ENABLED ALGORITHM ALGO METHOD MODE VERSION VERSIONS ATTEMPTS CHARS DELIMITER SEPARATOR RATE FAIL RESULT
    REASON EVENT ACTION HISTORY HIST LOG NUMBER NUM NO LEVEL DESC DESCRIPTION SUBJECT TEMPLATE PARAM
""")
_FLAG_PREFIXES = build_word_set("HAS IS USE NEEDS REQUIRE REQUIRES")

_UNSEPARATED_NAME = re.compile(r"(?i)passw|passphrase|(?:pass|pw)(?![a-z])|pwd|psw|secret|token|credential")
_PLACEHOLDER = re.compile(
    r"""\$\$[\w.]+|\$[A-Z_0-9]+|\$[{(].*|\#[a-z_]\w*\.\w+|\#[A-Z_]+\#?|%\w+%|%s|&&?\w+\.?|<[%?$@]=.*>|[\W_]*"""
)
_NON_SECRET_VALUE = re.compile(
    r"""(?ix) .|yes|no|true|false|null|none|n/a|unknown|external|global|pass(?:ed)?|fail(?:ed)?|ok
    |(?:aes|3?des|sha|md|hmac)[-_]?\d{0,3}|al\d\dutf\d+|utf-?8|(?:basic|bearer)\s+
    |(?:yyyy|yy|rr|mm|mon|dd|hh24|hh|mi|ss|[-/:.\s])+"""
)
_CODE_VALUE = re.compile(r"[A-Z_:./-]+\d?|.{0,3}|.*\s.*", re.DOTALL)
_GENERATED_VALUE = re.compile(r"(?=.*[a-z]{2})(?=.*\d)[^\s_%.:\\\[]{8,}|(?=.*[A-F])(?=.*\d)[0-9A-F]{16,}")


def split_words(text: str) -> set[str]:
    # `str.translate` is many times slower if one character is not ASCII.
    encoded = text.encode(errors="surrogatepass")
    return set(encoded.translate(_SIGNS_TO_SPACES).decode(errors="surrogatepass").split())


def get_name_words(name: str) -> list[str]:
    """The words of `name` in upper case, split at signs, digits and camel case."""
    return [word.upper() for word in _WORD.findall(name)]


@lru_cache(1 << 16)
def classify_name(name: str) -> Evidence:
    """Classify a variable, column, parameter, header or setting by the words of `name`."""
    words = get_name_words(name)
    evidence = Evidence.NONE
    last_metadata_index = max((i for i, word in enumerate(words) if word in _METADATA_WORDS), default=0)
    for index, word in enumerate(words):
        previous = words[index - 1] if index else ""
        if previous in _FLAG_PREFIXES or index < last_metadata_index:
            continue
        if _STRONG_WORD.search(word) or (word == "KEY" and previous in _KEY_QUALIFIERS):
            return Evidence.STRONG
        is_abbreviation = word in ("PW", "PSW") and index == len(words) - 1
        if is_abbreviation or (word in _WEAK_WORDS and previous in _CREDENTIAL_QUALIFIERS):
            return Evidence.STRONG
        is_weak_key = word == "KEY" and (previous in _WEAK_KEY_QUALIFIERS or words[-1] in ("RAW", "BYTES"))
        if word in _WEAK_WORDS or is_weak_key:
            evidence = Evidence.WEAK
    return evidence


def is_secret_variable(name: str, value: str) -> bool:
    """For a script's or a tool's variable, whose words are often not separated: `syspass`, `$$HRPW`."""
    words = get_name_words(name)
    is_metadata = len(words) > 1 and words[-1] in _METADATA_WORDS
    if _UNSEPARATED_NAME.search(name) and not is_metadata:
        return True
    evidence = classify_name(name)
    return evidence is Evidence.STRONG or bool(evidence and looks_generated(value.strip("'\" ")))


def can_be_secret(value: str, evidence: Evidence) -> bool:
    """False for flags, formats and variable references; with weak `evidence`, also for codes and phrases."""
    if not evidence or _PLACEHOLDER.fullmatch(value) or _NON_SECRET_VALUE.fullmatch(value):
        return False
    return evidence is Evidence.STRONG or not _CODE_VALUE.fullmatch(value)


def looks_generated(value: str) -> bool:
    """Whether `value` looks like a password by itself: letters mixed with digits, or long hexadecimal."""
    return bool(_GENERATED_VALUE.fullmatch(value)) and can_be_secret(value, Evidence.STRONG)
