"""Parses blocks, routines, branches and loops. Invalid code is skipped up to its `;`."""

from collections.abc import Iterator
from contextlib import contextmanager

from lineage.plsql.syntax import simple, tree
from lineage.plsql.syntax.expressions import PlsqlSyntaxError, build_when_condition, parse_expression
from lineage.sql import Tokens, find_keyword
from lineage.words import build_word_set

MAX_BLOCK_DEPTH = 60
ROUTINE_WORDS = ("PROCEDURE", "FUNCTION")
METHOD_WORDS = build_word_set("MEMBER STATIC CONSTRUCTOR MAP ORDER OVERRIDING FINAL INSTANTIABLE NOT")
TIMING_WORDS = ("BEFORE", "AFTER", "INSTEAD")

# Each word that ends a list of statements, and the constructs that it may belong to.
_TERMINATOR_CONSTRUCTS = {
    "ELSIF": ("IF",),
    "ELSE": ("IF", "CASE"),
    "WHEN": ("CASE", "EXCEPTION"),
    "EXCEPTION": ("BEGIN",),
    "$ELSIF": ("$IF",),
    "$ELSE": ("$IF",),
    "$END": ("$IF",),
}
_NAMED_ENDS = ("IF", "LOOP", "CASE")
_TRAITS = frozenset(("PIPELINED", "SQL_MACRO", "SCALAR", "AGGREGATE"))


class NestingLimitError(Exception):
    pass


class PlsqlParser:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.index = 0
        self._open_constructs: list[str] = []

    @property
    def word(self) -> str:
        return self.tokens.get_word(self.index)

    @property
    def line(self) -> int:
        return self.tokens.get_line(self.index)

    def consume_words(self, *words: str) -> bool:
        result = self.tokens.matches_at(self.index, *words)
        self.index += len(words) * result
        return result

    def find_semicolon(self) -> int:
        try:
            return self.tokens.words.index(";", self.index)
        except ValueError:
            return len(self.tokens)

    def parse_block(self, label: str = "") -> tree.Block:
        """Parse a block, from its first declaration to the `;` after its END."""
        line = self.line
        with self._enter_construct("BEGIN"):
            declarations = self.parse_declarations()
            body = self.parse_statements() if self.consume_words("BEGIN") else ()
            handlers = self._parse_handlers() if self.consume_words("EXCEPTION") else ()
        return tree.Block(line, declarations, (*body, *self._consume_end("")), handlers, label)

    def parse_declarations(self) -> tuple[tree.Declaration, ...]:
        result: list[tree.Declaration | None] = []
        while self.word not in ("", "BEGIN", "END") and not self.is_at_timing_point():
            start = self.index
            try:
                result.append(self._parse_declaration())
            except PlsqlSyntaxError as cause:
                result.append(self._skip_statement(start, str(cause)))
        return tuple(filter(None, result))

    def parse_statements(self) -> tree.Statements:
        result: list[tree.Statement | None] = []
        while not self._is_at_terminator():
            result.append(self.parse_statement(result[-1] if result else None))
        return tuple(filter(None, result))

    def parse_statement(self, previous: tree.Statement | None = None) -> tree.Statement | None:
        start = self.index
        try:
            return self._dispatch_statement(previous.name if isinstance(previous, tree.Label) else "")
        except PlsqlSyntaxError as cause:
            return self._skip_statement(start, str(cause))

    def parse_routine(self, end: int | None = None) -> tree.Routine:
        """Parse a routine's header, and its body unless the header extends to `end` or a `;`."""
        tokens, start, line = self.tokens, self.index, self.line
        end = self.find_semicolon() if end is None else end
        keyword = tokens.find_word(ROUTINE_WORDS, start, end)
        name, index = tokens.parse_dotted_name(keyword + 1)
        if keyword == end or not name:
            raise PlsqlSyntaxError("a routine has no name")
        parameters = simple.parse_parameters(tokens, index)
        result = tokens.find_word(("RETURN",), index, end)
        returns = simple.parse_type_name(tokens, result + 1) if result < end else tree.TypeName()
        if tokens.matches_at(result, "RETURN", "SELF", "AS"):
            index = result + 3
        open_index = tokens.find_word(("IS", "AS"), index, end)
        traits = {*tokens.words[start:keyword], *_TRAITS.intersection(tokens.words[index:open_index])}
        body, self.index = None, end + 1
        is_foreign = open_index < end and tokens.get_word(open_index + 1) in ("LANGUAGE", "EXTERNAL", "MLE")
        if is_foreign or tokens.find_word(("USING",), index, open_index) < open_index:
            traits.add("EXTERNAL")
        elif open_index < end:
            self.index = open_index + 1
            body = self.parse_block(name[-1])
        kind = tokens.words[keyword].lower()
        return tree.Routine(name[-1], kind, line, parameters, body, returns, frozenset(traits))

    def is_at_routine(self) -> bool:
        index = self.index
        while self.tokens.get_word(index) in METHOD_WORDS and index < self.index + len(METHOD_WORDS):
            index += 1
        return self.tokens.get_word(index) in ROUTINE_WORDS and self.tokens.is_name(index + 1)

    def is_at_timing_point(self) -> bool:
        return self.word in TIMING_WORDS and self.tokens.get_word(self.index + 1) in (
            "STATEMENT",
            "EACH",
            "OF",
        )

    def parse_simple_statement(self) -> tree.Statement | None:
        start, end = self.index, self.find_semicolon()
        self.index = end + 1
        return simple.parse_statement(self.tokens, start, end) if start < end else None

    def _parse_declaration(self) -> tree.Declaration | None:
        if self.is_at_routine():
            return self.parse_routine()
        if self.word in ("$IF", "$ELSIF"):  # the declarations of every arm are kept
            self.index = self.tokens.find_word(("$THEN",), self.index, self.find_semicolon()) + 1
            return None
        if (
            self.consume_words("$ELSE")
            or self.consume_words("$END")
            or self.consume_words(";")
            or self.consume_words("DECLARE")
        ):
            return None
        tokens, start, end = self.tokens, self.index, self.find_semicolon()
        begin = tokens.find_word(("BEGIN",), start, end)
        # BEGIN is not reserved, so a cursor's query may have a column of that name.
        if (
            begin < end
            and tokens.get_word(begin + 1) not in (",", "FROM")
            and tokens.get_word(begin - 1) != "."
        ):
            self.index = begin
            return tree.Unparsed(tokens.get_line(start), tokens.get_text(start, begin), "a ; is missing")
        self.index = end + 1
        return simple.parse_declaration(tokens, start, end)

    def _dispatch_statement(self, label: str) -> tree.Statement | None:
        line = self.line
        match self.word:
            case "<" if self.tokens.matches_at(self.index + 3, ">", ">"):
                self.index += 5
                return tree.Label(line, self.tokens.get_name(self.index - 3))
            case "DECLARE" | "BEGIN":
                return self.parse_block(label)
            case "IF" | "$IF":
                return self._parse_if()
            case "CASE":
                return self._parse_case()
            case "LOOP" | "WHILE" | "FOR":
                return self._parse_loop(label)
            case word if word == "END" or word in _TERMINATOR_CONSTRUCTS:
                raise PlsqlSyntaxError(f"this {word} has no matching construct")
        return self.parse_simple_statement()

    def _parse_if(self) -> tree.Branch:
        line, prefix = self.line, self.word.removesuffix("IF")
        arms: list[tree.Arm] = []
        with self._enter_construct(self.word):
            while not arms or self.word == prefix + "ELSIF":
                arms.append(tree.Arm(self._parse_condition(prefix + "THEN"), self.parse_statements()))
            else_body = self.parse_statements() if self.consume_words(prefix + "ELSE") else ()
        unclosed = () if prefix and self.consume_words("$END") else self._consume_end("IF")
        return tree.Branch(line, (*arms, tree.Arm(None, (*else_body, *unclosed))))

    def _parse_case(self) -> tree.Branch:
        line, start = self.line, self.index + 1
        self.index = self._require_keyword("WHEN")
        subject = parse_expression(self.tokens, start, self.index) if start < self.index else None
        arms: list[tree.Arm] = []
        with self._enter_construct("CASE"):
            while self.word == "WHEN":
                arms.append(
                    tree.Arm(
                        build_when_condition(subject, self._parse_condition("THEN")), self.parse_statements()
                    )
                )
            if self.consume_words("ELSE"):
                arms.append(tree.Arm(None, self.parse_statements()))
        if unclosed := self._consume_end("CASE"):
            arms.append(tree.Arm(None, unclosed))
        return tree.Branch(line, tuple(arms))

    def _parse_loop(self, label: str) -> tree.Loop:
        line, word, start = self.line, self.word, self.index + 1
        end = self.index if word == "LOOP" else self._require_keyword("LOOP")
        condition_index = find_keyword(self.tokens, ("WHILE", "WHEN"), self.index, end)
        test = parse_expression(self.tokens, condition_index + 1, end) if condition_index < end else None
        iteration = simple.parse_iteration(self.tokens, start, condition_index) if word == "FOR" else None
        self.index = end + 1
        with self._enter_construct("LOOP"):
            body = self.parse_statements()
        return tree.Loop(line, (*body, *self._consume_end("LOOP")), test, iteration, label)

    def _parse_handlers(self) -> tuple[tree.Handler, ...]:
        handlers: list[tree.Handler] = []
        with self._enter_construct("EXCEPTION"):
            while not handlers or self.word in ("WHEN", "EXCEPTION"):
                names: list[str] = []
                if self.word == "WHEN":
                    then = self.tokens.find_word(("THEN",), self.index, self.find_semicolon())
                    names = [name for name in self.tokens.words[self.index + 1 : then] if name != "OR"]
                    self.index = then + 1
                self.consume_words("EXCEPTION")
                handlers.append(tree.Handler(tuple(names), self.parse_statements()))
        return tuple(handlers)

    def _parse_condition(self, closing: str) -> tree.PlsqlExpression:
        """Parse the condition after the current keyword; an invalid one becomes a constant."""
        start, end = self.index + 1, self._require_keyword(closing)
        self.index = end + 1
        try:
            return parse_expression(self.tokens, start, end)
        except PlsqlSyntaxError:
            return tree.Constant(self.tokens.get_text(start, end))

    def _require_keyword(self, word: str) -> int:
        end = self.find_semicolon()
        result = find_keyword(self.tokens, (word,), self.index + 1, end)
        if result == end:
            raise PlsqlSyntaxError(f"{word} is missing")
        return result

    def _is_at_terminator(self) -> bool:
        word, next_word = self.word, self.tokens.get_word(self.index + 1)
        if word == "END":
            return next_word not in _NAMED_ENDS or next_word in self._open_constructs
        if word in _TERMINATOR_CONSTRUCTS:
            return any(construct in self._open_constructs for construct in _TERMINATOR_CONSTRUCTS[word])
        return not word or self.is_at_routine()

    def _consume_end(self, construct: str) -> tuple[tree.Unparsed, ...]:
        """Consume the END of `construct`, or return an `Unparsed` node if it is missing."""
        next_word = self.tokens.get_word(self.index + 1)
        if self.word == "END" and (next_word if next_word in _NAMED_ENDS else "") == construct:
            self.index = (
                self.find_semicolon() + 1 if self.tokens.get_word(self.index + 1) != "/" else self.index + 1
            )
            return ()
        return (tree.Unparsed(self.line, "", f"an END {construct}".rstrip() + " is missing"),)

    def _skip_statement(self, start: int, cause: str) -> tree.Unparsed:
        self.index = start
        end = self.find_semicolon()
        self.index = end + 1
        return tree.Unparsed(self.tokens.get_line(start), self.tokens.get_text(start, end), cause)

    @contextmanager
    def _enter_construct(self, construct: str) -> Iterator[None]:
        if len(self._open_constructs) >= MAX_BLOCK_DEPTH:
            raise NestingLimitError(f"blocks, branches and loops are nested more than {MAX_BLOCK_DEPTH} deep")
        self._open_constructs.append(construct)
        try:
            yield
        finally:
            self._open_constructs.pop()
