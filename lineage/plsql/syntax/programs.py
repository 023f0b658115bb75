"""Parses a complete text: a stored unit or a script."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from lineage.plsql.syntax import simple, tree
from lineage.plsql.syntax.blocks import ROUTINE_WORDS, NestingLimitError, PlsqlParser
from lineage.plsql.syntax.directives import preprocess_directives
from lineage.plsql.syntax.expressions import PlsqlSyntaxError, parse_expression
from lineage.sql import Tokens, tokenize
from lineage.sql.vocabulary import CREATE_WORDS

MAX_CHARACTERS = 20_000_000

_UNIT_WORDS = frozenset(("PACKAGE", "TRIGGER", "TYPE", *ROUTINE_WORDS))
_SCRIPT_WORDS = (
    simple.SQL_WORDS | simple.NO_DATA_FLOW_WORDS | {"", "BEGIN", "DECLARE", "EXEC", "EXECUTE", "CALL", "/"}
)
_TIMING = ("BEFORE STATEMENT", "BEFORE EACH", "INSTEAD OF", "AFTER EACH", "AFTER STATEMENT")
_TOO_LONG = f"the text is longer than {MAX_CHARACTERS:,} characters"
_PARTIAL_DIRECTIVE = "conditional compilation splits a statement, so only its first branch is traced"


@lru_cache(maxsize=2)  # a unit is mostly traced and measured just after it is parsed
def tokenize_stored_code(text: str) -> Tokens:
    return tokenize(text.lstrip("\ufeff"))


def parse_stored_code(text: str) -> tree.Program:
    """Parse a stored unit, numbering its lines from 1."""
    if len(text) > MAX_CHARACTERS:
        return tree.Program((tree.Unparsed(1, "", _TOO_LONG),))
    tokens, lossy_lines = preprocess_directives(tokenize_stored_code(text), 1)
    try:
        program = _parse_program(PlsqlParser(tokens))
    except (PlsqlSyntaxError, NestingLimitError) as cause:
        return tree.Program((tree.Unparsed(1, text, str(cause)),))
    notes = (tree.Unparsed(line, "", _PARTIAL_DIRECTIVE) for line in lossy_lines)
    invokers_rights = "CURRENT_USER" in tokens.words[: tokens.find_word(("IS", "AS"))]
    return replace(
        program,
        declarations=(*program.declarations, *notes),
        invokers_rights=invokers_rights,
        type_anchors=tuple(_iter_type_anchors(tokens)),
    )


def _iter_type_anchors(tokens: Tokens) -> Iterator[tuple[str, ...]]:
    for index in [index for index, word in enumerate(tokens.words) if word == "%"]:
        if tokens.get_word(index + 1) == "TYPE" and index > 2 and tokens.words[index - 2] == ".":
            has_schema = index > 4 and tokens.words[index - 4] == "."
            yield tokens.parse_dotted_name(index - (5 if has_schema else 3))[0]


def parse_script(text: str, dialect: str, line: int) -> tree.Statements:
    if len(text) > MAX_CHARACTERS:
        return (tree.Unparsed(line, "", _TOO_LONG),)
    tokens, lossy_lines = preprocess_directives(tokenize(text, dialect, line), line)
    _convert_slash_terminators(tokens)
    parser = PlsqlParser(tokens)
    result: list[tree.Statement | None] = [
        tree.Unparsed(line, "", _PARTIAL_DIRECTIVE) for line in lossy_lines
    ]
    while parser.word:
        start = parser.index
        try:
            result.append(_parse_script_statement(parser, result[-1] if result else None))
        except (PlsqlSyntaxError, NestingLimitError) as cause:
            end = (
                len(tokens)
                if isinstance(cause, NestingLimitError)
                else min(max(parser.index, start + 1), len(tokens))
            )
            result.append(tree.Unparsed(tokens.get_line(start), tokens.get_text(start, end), str(cause)))
            parser.index = end
    return tuple(filter(None, result))


def parse_routines(tokens: Tokens) -> tuple[tree.Declaration, ...]:
    """Parse the declarations of a query's WITH FUNCTION clause."""
    parser = PlsqlParser(tokens)
    parser.consume_words("WITH")
    try:
        return parser.parse_declarations()
    except NestingLimitError as cause:
        return (tree.Unparsed(tokens.get_line(), tokens.text, str(cause)),)


def _convert_slash_terminators(tokens: Tokens) -> None:
    """Convert each `/` to `;`, unless the next word shows that it is a division."""
    words = tokens.words
    if "/" in words:
        for index, word in enumerate(words):
            if word == "/" and tokens.get_word(index + 1) in _SCRIPT_WORDS:
                words[index] = ";"


def _parse_script_statement(parser: PlsqlParser, previous: tree.Statement | None) -> tree.Statement | None:
    tokens, start = parser.tokens, parser.index
    if parser.word in ("EXEC", "EXECUTE") and tokens.get_word(start + 1) != "IMMEDIATE":
        parser.index += 1
        return parser.parse_statement() if parser.word else None
    if parser.word == "CREATE" and tokens.get_word(tokens.skip_words(CREATE_WORDS, start)) in _UNIT_WORDS:
        _parse_program(parser)
        raise PlsqlSyntaxError("stored code that other code creates is not traced")
    foreign = tokens.dialect != "oracle" and parser.word != "CALL"
    if parser.word not in simple.SQL_WORDS and not foreign:
        return parser.parse_statement(previous)
    end = parser.find_semicolon()
    head = next((i for i in range(start, end) if tokens.words[i] == "WITH"), end)
    if tokens.get_word(head + 1) in ROUTINE_WORDS and tokens.get_word(head + 2) != "AS":
        parser.index = head + 1
        while parser.is_at_routine():
            parser.parse_routine()
        end = parser.find_semicolon()
    parser.index = end + 1
    line = tokens.get_line(start)
    return tree.EmbeddedSql(
        line, tree.Sql(tokens.get_text(start, end), line, lambda: tokens, slice(start, end))
    )


def _parse_program(parser: PlsqlParser) -> tree.Program:
    tokens = parser.tokens
    start = parser.index = tokens.skip_words(CREATE_WORDS, parser.index)
    kind = parser.word
    if kind not in _UNIT_WORDS:
        raise PlsqlSyntaxError("the unit does not start with PACKAGE, PROCEDURE, FUNCTION, TRIGGER or TYPE")
    parser.index += 1
    is_body = parser.consume_words("BODY")
    if parser.consume_words("IF", "NOT", "EXISTS"):
        start = parser.index - 1
        tokens.words[start] = kind
    name, parser.index = tokens.parse_dotted_name(parser.index)
    if parser.word == "WRAPPED":
        return tree.Program(wrapped=True)
    if kind in ROUTINE_WORDS:
        parser.index = start
        return tree.Program((parser.parse_routine(), *_collect_trailing_code(parser)))
    if kind == "TRIGGER":
        return _parse_trigger(parser, name[-1] if name else "")
    if kind == "TYPE" and not is_body:
        return _parse_type(parser)
    parser.index = tokens.find_word(("IS", "AS"), parser.index) + 1
    return _parse_package(parser)


def _parse_package(parser: PlsqlParser) -> tree.Program:
    declarations = list(parser.parse_declarations())
    start = None
    while parser.word:
        if parser.word == "BEGIN":
            start = parser.parse_block()
        else:
            parser.index = parser.find_semicolon() + 1
        if parser.word in ("", "/", ";", "CREATE"):
            break
        declarations += parser.parse_declarations()  # recover the routines after a surplus END
    return tree.Program(tuple(declarations), start)


def _collect_trailing_code(parser: PlsqlParser) -> tuple[tree.Unparsed, ...]:
    """Return the statements after a routine's last END, which indicate unbalanced blocks."""
    tokens, start = parser.tokens, parser.index
    if parser.word in ("", "/", ";") or simple.SQL_WORDS.isdisjoint(tokens.words[start:]):
        return ()
    return (tree.Unparsed(parser.line, tokens.get_text(start, len(tokens)), "code follows the last END"),)


def _parse_type(parser: PlsqlParser) -> tree.Program:
    tokens, end = parser.tokens, parser.find_semicolon()
    index = tokens.find_word(("IS", "AS", "UNDER"), parser.index, end)
    parser.index = end + 1
    parent = tokens.parse_dotted_name(index + 1)[0] if tokens.get_word(index) == "UNDER" else ()
    if not parent and tokens.get_word(index + 1) != "OBJECT":
        return tree.Program(type=simple.parse_type(tokens, index + 1, end))
    open_index = tokens.find_word(("(",), index, end)
    attributes, methods = [], []
    for first, last in (
        tokens.split_spans(open_index + 1, min(end, tokens.find_closing_index(open_index)))
        if open_index < end
        else ()
    ):
        parser.index = first
        if parser.is_at_routine():
            methods.append(parser.parse_routine(last))
        elif first < last and parser.word != "PRAGMA":
            attributes.append(simple.parse_variable(tokens, first, first + 1, last))
    parser.index = end + 1
    return tree.Program(tuple(methods), type=tree.RecordType(tuple(attributes)), parent=parent)


def _parse_trigger(parser: PlsqlParser, name: str) -> tree.Program:
    tokens, start, line = parser.tokens, parser.index, parser.line
    end = parser.index = tokens.find_word(("DECLARE", "BEGIN", "COMPOUND", "CALL"), start)
    trigger_spec = _parse_trigger_spec(tokens, start, end)
    if parser.consume_words("COMPOUND", "TRIGGER"):
        body = _parse_compound_trigger(parser)
    elif parser.word == "CALL":
        body = tree.Block(line, body=tuple(filter(None, [parser.parse_statement()])))
    else:
        body = parser.parse_block()
    return tree.Program(
        (tree.Routine(name, "trigger", line, body=body), *_collect_trailing_code(parser)),
        trigger_spec=trigger_spec,
    )


def _parse_compound_trigger(parser: PlsqlParser) -> tree.Block:
    """Parse each timing point as a nested routine, called in firing order."""
    tokens, line, declarations = parser.tokens, parser.line, parser.parse_declarations()
    sections = []
    while parser.is_at_timing_point():
        name, start = f"{parser.word} {tokens.get_word(parser.index + 1)}", parser.line
        parser.index = tokens.find_word(("IS",), parser.index) + 1
        sections.append(tree.Routine(name, "procedure", start, body=parser.parse_block()))
    parser.index = parser.find_semicolon() + 1
    lines = {section.name: section.line for section in sections}
    calls = (
        tree.Invocation(lines[name], tree.ReferenceNode(name, (name,))) for name in _TIMING if name in lines
    )
    return tree.Block(line, (*declarations, *sections), tuple(calls))


def _parse_trigger_spec(tokens: Tokens, start: int, end: int) -> tree.TriggerSpec:
    index = tokens.find_word(("ON",), start, end) + 1
    events = " ".join(
        word.lower() for word in ("INSERT", "UPDATE", "DELETE") if word in tokens.words[start:index]
    )
    nested = tokens.get_name(index + 2) if tokens.matches_at(index, "NESTED", "TABLE") else ""
    if nested:
        index = tokens.find_word(("OF",), index, end) + 1
    table, index = tokens.parse_dotted_name(index)
    names = {"NEW": "NEW", "OLD": "OLD"}
    when = tokens.find_word(("WHEN",), index, end)
    while (index := tokens.find_word(names, index, when)) < when:
        alias = index + 1 + tokens.matches_at(index + 1, "AS")
        names[tokens.words[index]] = tokens.get_name(alias)
        index = alias + 1
    test = parse_expression(tokens, when + 1, end) if when < end else None
    on_table = table[-1:] not in (("SCHEMA",), ("DATABASE",), ("PLUGGABLE",))
    enabled = tokens.find_word(("DISABLE",), start, end) == end
    return tree.TriggerSpec(
        table if on_table else (), names["NEW"], names["OLD"], test, enabled, events, nested
    )
