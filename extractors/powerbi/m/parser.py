"""Parses Power Query M expressions and section documents."""

import re
import sys
from itertools import pairwise

from extractors.powerbi.syntax import (
    MAX_NESTING,
    FormulaNode,
    FormulaParser,
    FormulaToken,
    tokenize_formula,
    unquote_text,
)

_TOKEN = re.compile(
    r"""(?P<space>\s+) | (?P<comment>//[^\n]* | /\*.*?(?:\*/|\Z))
    | (?P<string>"(?:[^"]|"")*+") | (?P<quoted>\#"(?:[^"]|"")*+") | (?P<unterminated>".*)
    | (?P<number>0[xX][0-9a-fA-F]+ | (?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?)
    | (?P<name>\#?[^\W\d][\w\u0300-\u036f\u0900-\u0e7f]*(?:\.\w+)*)
    | (?P<symbol>=>|<=|>=|<>|\?\?|\.\.\.?|.)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"#\(((?:(?:cr|lf|tab|#|[0-9a-fA-F]{8}|[0-9a-fA-F]{4}),?)+)\)")
_ESCAPED_CHARACTERS = {"cr": "\r", "lf": "\n", "tab": "\t", "#": "#"}
_PRECEDENCE = {
    operator: level
    for level, operators in enumerate(
        ("??", "or", "and", "is as", "= <>", "< > <= >=", "+ - &", "* /", "meta")
    )
    for operator in operators.split()
}
_KEYWORDS = frozenset(("in", "then", "else", "otherwise", "and", "or", "as", "is", "meta"))


def tokenize_m(text: str) -> list[FormulaToken]:
    return tokenize_formula(_TOKEN, text)


def decode_token(token: FormulaToken) -> str:
    """Return the value of a string, or the name of an identifier."""
    if token.kind not in ("string", "quoted"):
        return token.text
    return _ESCAPE.sub(_decode_escape, unquote_text(token.text.removeprefix("#")))


def parse_m(text: str) -> FormulaNode:
    """Raises `FormulaError`."""
    parser = _MParser(text, tokenize_m(text))
    node = parser.parse_expression()
    parser.expect_token("")
    return node


def split_section(text: str) -> dict[str, str]:
    """Return the text of each member of a section document, by name. Members are parsed separately."""
    members, name, start = {}, "", 0
    for previous, token in pairwise(tokenize_m(text)):
        if token.text == ";":
            if name:
                members[name] = text[start : token.start].strip().removeprefix("=").strip()
            name = ""
        elif previous.text == "shared" and not name:
            name, start = decode_token(token), token.end
    return members


def _decode_escape(match: re.Match[str]) -> str:
    text = "".join(
        _ESCAPED_CHARACTERS.get(code) or chr(min(int(code, 16), sys.maxunicode))
        for code in filter(None, match[1].split(","))
    )
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _MParser(FormulaParser):
    def parse_expression(self, min_level: int = 0) -> FormulaNode:
        start = self.peek_token().start
        with self.limit_nesting():
            node = self._parse_operand()
            while (level := _PRECEDENCE.get(self.peek_token().text, -1)) >= min_level:
                operands, operators = [node], []
                while _PRECEDENCE.get(self.peek_token().text) == level:
                    operators.append(self.consume_token().text)
                    is_type = operators[-1] in ("is", "as")
                    operands.append(self._parse_type() if is_type else self.parse_expression(level + 1))
                if operators[0] not in ("meta", "as"):  # these leave the value unchanged
                    node = self.build_node("operation", start, tuple(operands), names=tuple(operators))
        return node

    def _parse_operand(self) -> FormulaNode:
        start = self.peek_token().start
        if self.accept_token("let"):
            return self._build_bindings("let", start, self.parse_sequence(self._parse_binding, "in"))
        if self.accept_token("each"):
            return self.build_node("function", start, (self.parse_expression(),), names=("_",))
        if self.peek_token().text == "if":
            return self._parse_conditional()
        if self.accept_token("try"):
            branches = [self.parse_expression()]
            if self.accept_token("otherwise") or self.accept_token("catch"):
                branches.append(self.parse_expression())
            return self.build_node("try", start, tuple(branches))
        if self.accept_token("error"):
            return self.build_node("error", start, (self.parse_expression(),))
        if self.accept_token("type"):
            return self._parse_type()
        if self.peek_token().text in ("+", "-", "not"):
            self.consume_token()
            return self.build_node("unary", start, (self.parse_expression(_PRECEDENCE["meta"]),))
        return self._parse_function() if self._is_function() else self._parse_postfix()

    def _parse_conditional(self) -> FormulaNode:
        """Return an else-if chain as one node: condition, result, ..., default."""
        start, parts = self.peek_token().start, []
        while self.accept_token("if"):
            parts.append(self.parse_expression())
            self.expect_token("then")
            parts.append(self.parse_expression())
            self.expect_token("else")
        return self.build_node("if", start, (*parts, self.parse_expression()))

    def _is_function(self) -> bool:
        if self.peek_token().text != "(":
            return False
        offset = 1
        while self.peek_token(offset).kind in ("name", "quoted") or self.peek_token(offset).text == ",":
            offset += 1
        following = [self.peek_token(offset + index).text for index in range(5)]
        return following[0] == ")" and (
            following[1] == "=>" or (following[1] == "as" and "=>" in following[3:])
        )

    def _parse_function(self) -> FormulaNode:
        start = self.consume_token().start
        names = self.parse_sequence(self._parse_parameter, ")")
        if self.accept_token("as"):
            self._parse_type()
        self.expect_token("=>")
        return self.build_node("function", start, (self.parse_expression(),), names=names)

    def _parse_parameter(self) -> str:
        self.accept_token("optional")
        name = decode_token(self.consume_token())
        if self.accept_token("as"):
            self._parse_type()
        return name

    def _parse_type(self) -> FormulaNode:
        """Skip a type, which does not affect lineage."""
        start = self.peek_token().start
        self.accept_token("nullable")
        if self.peek_token().text not in ("[", "{", "("):
            name = self.consume_token().text
            if (name, self.peek_token().text) not in (("table", "["), ("function", "("), ("table", "(")):
                return self.build_node("type", start)
        depth = 0
        while True:
            text = self.consume_token().text
            depth += (text in ("[", "{", "(")) - (text in ("]", "}", ")"))
            if depth == 0:
                return self.build_node("type", start)

    def _parse_postfix(self) -> FormulaNode:
        start, node = self.peek_token().start, self._parse_primary()
        for _ in range(MAX_NESTING):
            if self.accept_token("("):
                node = self.build_node(
                    "call", start, (node, *self.parse_sequence(self.parse_expression, ")"))
                )
            elif self.accept_token("{"):
                node = self.build_node(
                    "item", start, (node, *self.parse_sequence(self.parse_expression, "}"))
                )
            elif self.accept_token("["):
                node = self._parse_access(start, node)
            elif not self.accept_token("?"):
                return node
        raise self.build_error(f"at most {MAX_NESTING} selectors")

    def _parse_access(self, start: int, target: FormulaNode) -> FormulaNode:
        if self.peek_token().text == "[":
            names = self.parse_sequence(self._parse_projected_name, "]")
            return self.build_node("projection", start, (target,), names=names)
        name = self._parse_field_name()
        self.expect_token("]")
        return self.build_node("field", start, (target,), name)

    def _parse_projected_name(self) -> str:
        self.expect_token("[")
        name = self._parse_field_name()
        self.expect_token("]")
        return name

    def _parse_field_name(self) -> str:
        """A field name may contain spaces and keywords without being quoted."""
        if self.peek_token().kind == "quoted":
            return decode_token(self.consume_token())
        start = end = self.peek_token().start
        while self.peek_token().text not in ("=", "]", ",", "[", ""):
            end = self.consume_token().end
        if start == end:
            raise self.build_error("a field name")
        return self.text[start:end]

    def _parse_binding(self) -> tuple[str, FormulaNode]:
        name = self._parse_field_name()
        self.expect_token("=")
        return name, self.parse_expression()

    def _build_bindings(
        self, kind: str, start: int, bindings: tuple[tuple[str, FormulaNode], ...]
    ) -> FormulaNode:
        body = (self.parse_expression(),) if kind == "let" else ()
        children = (*(node for _, node in bindings), *body)
        return self.build_node(kind, start, children, names=tuple(name for name, _ in bindings))

    def _parse_list_item(self) -> FormulaNode:
        node = self.parse_expression()
        if self.accept_token(".."):
            return self.build_node("range", node.start, (node, self.parse_expression()))
        return node

    def _parse_primary(self) -> FormulaNode:
        start = self.peek_token().start
        if self.accept_token("("):
            node = self.parse_expression()
            self.expect_token(")")
            return node
        if self.accept_token("{"):
            return self.build_node("list", start, self.parse_sequence(self._parse_list_item, "}"))
        if self.accept_token("["):
            offset = 0
            while self.peek_token(offset).text not in ("=", "]", "[", ""):
                offset += 1
            if self.peek_token(offset).text == "=" or self.peek_token().text == "]":
                return self._build_bindings("record", start, self.parse_sequence(self._parse_binding, "]"))
            return self._parse_access(start, FormulaNode("name", "_"))
        if self.accept_token("..."):
            return self.build_node("error", start)
        self.accept_token("@")
        if self.peek_token().kind in ("symbol", "unterminated", "end") or self.peek_token().text in _KEYWORDS:
            raise self.build_error("an expression")
        token = self.consume_token()
        return self.build_node(
            "name" if token.kind == "quoted" else token.kind, start, value=decode_token(token)
        )
