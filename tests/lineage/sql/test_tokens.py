import pytest
from hypothesis import given
from hypothesis import strategies as st

from lineage.sql import tokenize
from lineage.sql.tokens import QUOTED, STRING


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("execute immediate q'[it's;]'; fetch c into x", "EXECUTE IMMEDIATE ' ; FETCH C INTO X"),
        ("for i in 1..n loop a.b := t%type", "FOR I IN 1 .. N LOOP A . B := T % TYPE"),
        ("select /*+*/ a$b#, #p.v, $$x --+ hint\norder by", "SELECT A$B# , #P . V , $$X ORDER BY"),
        ("&own..t s_&y._old &&z", "&OWN. . T S_&Y._OLD &&Z"),
        ('t@"Far" x(+) :1', 'T @ " X (+) : 1'),
        ("a 'never closed; b", "A '..."),
        ("a -- 'b\n/*/ c", "A '..."),
        ("a nq'[b' c", "A '..."),
        ("a -- b", "A"),
        ("/* a **/", ""),
        ("then 1else 1.5e-3 2.", "THEN 1 ELSE 1.5E-3 2."),
        ("q'§a'§' n'b' u'c' seq'd'", "' ' ' SEQ '"),
        ("größe\u00a0<>\uff08x\uff09", "GRÖSSE <> ( X )"),
    ],
)
def test_text_is_split_into_the_expected_tokens(text, words):
    assert tokenize(text).words == words.split()


def test_a_slice_keeps_its_text_and_lines():
    tokens = tokenize("x;\r\nf( 'a\r\nb''c' , \"Mixed\".n ) ;", first_line=10).split(";")[1]
    literal, name = tokens.get_enclosed(1).split()
    assert (tokens.get_line(), literal.get_line(), name.get_line()) == (11, 11, 12)
    assert (literal.get_string(0), name.parse_dotted_name(0), name.text) == (
        "a\r\nb'c",
        (("Mixed", "N"), 3),
        '"Mixed".n',
    )


def test_a_missing_parenthesis_affects_only_one_statement():
    assert [part.text for part in tokenize("f(a; g(b); h)").split(";")] == ["f(a", "g(b)", "h)"]


def test_lines_are_found_far_into_a_text():
    tokens = tokenize("a\n\nb\n" * 2000, first_line=5)
    assert [tokens.get_line(index) for index in (0, 1, 3998, 3999)] == [5, 7, 6002, 6004]


_CONTENTS = st.text("a'\"]-/* \n&q", max_size=6)
# Each has its text, its word and its value.
_TOKENS = st.one_of(
    st.sampled_from(
        ["a$1", "n", "q", "é", "&v.", "12", "1.5", "(+)", ":=", "||", "..", "(", "-", "/", "*"]
    ).map(lambda text: (text, text.upper(), text)),
    _CONTENTS.map(lambda value: ("'" + value.replace("'", "''") + "'", STRING, value)),
    _CONTENTS.map(lambda value: ('"' + value.replace('"', '""') + '"', QUOTED, value)),
    _CONTENTS.filter(lambda value: "]'" not in value).map(lambda value: (f"q'[{value}]'", STRING, value)),
)
_GAPS = st.sampled_from([" ", "\r\n", " --'\n", " /* ' \n* */", "\u3000"])


@given(st.lists(st.tuples(_TOKENS, _GAPS), max_size=8))
def test_tokens_are_recovered_whatever_separates_them(parts):
    tokens = tokenize("".join(text + gap for (text, _, _), gap in parts))
    assert [
        (tokens.get_text(index, index + 1), word, tokens.get_string(index))
        for index, word in enumerate(tokens.words)
    ] == [token for token, _ in parts]
