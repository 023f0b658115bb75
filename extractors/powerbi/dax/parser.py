"""Parses DAX. Operators are kept in one flat list, because precedence does not affect lineage."""

import re

from extractors.powerbi.syntax import FormulaNode, FormulaParser, FormulaToken, tokenize_formula, unquote_text

_TOKEN = re.compile(
    r"""(?P<space>\s+) | (?P<comment>(?://|--)[^\n]* | /\*.*?(?:\*/|\Z))
    | (?P<string>(?i:dt)?"(?:[^"]|"")*+") | (?P<table>'(?:[^']|'')*+') | (?P<column>\[(?:[^\]]|\]\])*+\])
    | (?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?) | (?P<name>[^\W\d]\w*(?:\.\w+)*)
    | (?P<unterminated>["'\[].*) | (?P<symbol>&&|\|\||<>|<=|>=|==|=>|.)""",
    re.VERBOSE | re.DOTALL,
)
_OPERATORS = frozenset(
    ("+", "-", "*", "/", "^", "&", "&&", "||", "=", "==", "<>", "<", ">", "<=", ">=", "IN")
)
_KEYWORDS = frozenset(("VAR", "RETURN", "IN", "NOT"))


def tokenize_dax(text: str) -> list[FormulaToken]:
    return [
        token._replace(text=token.text.upper()) if token.text.upper() in _KEYWORDS else token
        for token in tokenize_formula(_TOKEN, text)
    ]


def parse_dax(text: str, *, is_function: bool = False) -> FormulaNode:
    """Raises `FormulaError`. With `is_function`, `text` is `(parameters) => body`."""
    parser = _DaxParser(text, tokenize_dax(text))
    node = parser.parse_function() if is_function else parser.parse_expression()
    parser.expect_token("")
    return node


class _DaxParser(FormulaParser):
    def parse_function(self) -> FormulaNode:
        self.expect_token("(")
        names = self.parse_sequence(self._parse_parameter, ")")
        self.expect_token("=>")
        return FormulaNode("function", children=(self.parse_expression(),), names=names)

    def parse_expression(self) -> FormulaNode:
        with self.limit_nesting():
            operands = [self._parse_operand()]
            while self.peek_token().text in _OPERATORS:
                self.consume_token()
                operands.append(self._parse_operand())
        return operands[0] if len(operands) == 1 else FormulaNode("operation", children=tuple(operands))

    def _parse_parameter(self) -> str:
        name = self.consume_token().text
        while self.peek_token().text not in (",", ")"):  # type hints
            self.consume_token()
        return name

    def _parse_argument(self) -> FormulaNode:
        return FormulaNode("literal") if self.peek_token().text in (",", ")") else self.parse_expression()

    def _parse_operand(self) -> FormulaNode:
        start_index = self.index
        while self.peek_token().text in ("+", "-", "NOT"):
            self.consume_token()
        has_prefix = self.index > start_index
        node = self._parse_primary()
        return FormulaNode("operation", children=(node,)) if has_prefix else node

    def _parse_primary(self) -> FormulaNode:
        if self.peek_token().text == "VAR":
            return self._parse_variables()
        if self.accept_token("("):
            items = self.parse_sequence(self._parse_argument, ")")
            return items[0] if len(items) == 1 else FormulaNode("row", children=items)
        if self.accept_token("{"):
            return FormulaNode("rows", children=self.parse_sequence(self._parse_argument, "}"))
        if self.peek_token().kind in ("symbol", "unterminated", "end") or self.peek_token().text in _KEYWORDS:
            raise self.build_error("an expression")
        token = self.consume_token()
        if token.kind == "string":
            return FormulaNode("string", unquote_text(token.text))
        if token.kind == "number":
            return FormulaNode("literal")
        if token.kind == "column":
            return self._build_column(token, "")
        if token.kind == "name" and self.accept_token("("):
            return FormulaNode("call", token.text.upper(), self.parse_sequence(self._parse_argument, ")"))
        name = unquote_text(token.text) if token.kind == "table" else token.text
        return (
            self._build_column(self.consume_token(), name)
            if self.peek_token().kind == "column"
            else FormulaNode(token.kind, name)
        )

    def _build_column(self, token: FormulaToken, table: str) -> FormulaNode:
        if (
            self.peek_token().text == "." and self.peek_token(1).kind == "column"
        ):  # [Date].[Year] is derived from [Date]
            self.index += 2
        return FormulaNode("column", unquote_text(token.text), names=(table,))

    def _parse_variables(self) -> FormulaNode:
        names, values = [], []
        while self.accept_token("VAR"):
            names.append(self.consume_token().text)
            self.expect_token("=")
            values.append(self.parse_expression())
        self.expect_token("RETURN")
        return FormulaNode("let", children=(*values, self.parse_expression()), names=tuple(names))
