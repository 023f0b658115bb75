"""Traces backwards from where a secret is used to the literals that supply it."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from extractors.readers.secrets import calls
from extractors.readers.secrets.context import SecretContext, SecretSymbol
from extractors.readers.secrets.names import (
    Evidence,
    can_be_secret,
    classify_name,
    get_name_words,
    looks_generated,
)
from extractors.readers.secrets.patterns import MASK, SecretSpan
from extractors.readers.secrets.scopes import DeclarationIndex, RoutineScope
from extractors.readers.secrets.syntax import SyntaxIndex, TokenRange
from lineage.sql import Tokens, build_word_set
from lineage.sql.tokens import STRING, is_name

_MAX_ORDERED_ASSIGNMENTS = 100  # to one variable; with more, all count, which keeps the time linear
_VALUE_WORDS = build_word_set("VALUE VAL")
_CIPHER_KEY_WORDS = build_word_set("KEY IV")
_IDENTIFIER_WORDS = build_word_set("USER USERNAME SCHEMA OWNER TABLE COLUMN LINK SQL STMT")
_SETTING_NAME = re.compile(r"[\w.$-]{2,60}")
_STATEMENT = re.compile(r"(?is)\s*(?:select|insert|update|delete|merge|begin|create|alter|truncate)\s.*\s")
_BEFORE_OBJECT_NAME = re.compile(r"(?i)(?:\b(?:from|into|join|update|table|view)\s+[\w.$]*)\Z")


def get_content_span(tokens: Tokens, index: int) -> tuple[int, int]:
    """The source offsets of the string literal at `index`, without its prefix and delimiters."""
    start, end = tokens.get_span(index)
    quote = tokens.source.find("'", start, end)
    delimiter_length = 2 if quote > start and tokens.source[quote - 1] in "qQ" else 1
    return max(quote, start) + delimiter_length, end - delimiter_length


class SecretFlow:
    def __init__(self, tokens: Tokens, context: SecretContext) -> None:
        self.syntax = SyntaxIndex(tokens)
        self.secret_binds: set[int] = set()  # the positions of the bind variables that receive a secret
        self._tokens, self._context = tokens, context
        self._pending: list[tuple[TokenRange, Evidence]] = []
        self._visited: set[object] = set()
        self._assignments: dict[tuple[str, RoutineScope], list[tuple[int, int]]] = {}
        self._spans: list[SecretSpan] = []

    def add_expression(self, start: int, evidence: Evidence) -> None:
        """Treat the value of the expression that starts at the token index `start` as a secret."""
        for operand in self.syntax.get_operands(start):
            self.add_operand(operand, evidence)

    def add_operand(self, operand: TokenRange, evidence: Evidence) -> None:
        if evidence and self._mark_key_visited((operand, evidence)):
            self._pending.append((operand, evidence))

    def find_spans(self) -> list[SecretSpan]:
        """The secrets among the literals. Call it after any `add_expression`."""
        self._add_named_uses()
        while self._pending:
            self._trace_operand(*self._pending.pop())
        return self._spans

    @cached_property
    def _scopes(self) -> DeclarationIndex:
        return DeclarationIndex(self._tokens)

    @cached_property
    def _package(self) -> str:
        head = self._tokens[:12]
        index = head.find_word({"PACKAGE"})
        return "".join(head.parse_dotted_name(head.skip_words({"BODY"}, index + 1))[0][-1:])

    def _mark_key_visited(self, key: object) -> bool:
        is_new = key not in self._visited
        self._visited.add(key)
        return is_new

    def _add_expressions(self, starts: Iterable[int], evidence: Evidence) -> None:
        for start in starts:
            self.add_expression(start, evidence)

    def _add_named_uses(self) -> None:
        tokens, occurrences = self._tokens, self.syntax.occurrences
        for name, indexes in occurrences.items():
            # The spelling has the camel case that `name` lacks.
            if is_name(name) and (
                evidence := classify_name(name) or classify_name(tokens.get_string(indexes[0]))
            ):
                self._add_secret_name(name, evidence)
            if calls.may_take_secret(name) or classify_name(name):
                for index in indexes:
                    self._add_call(index)
            for symbol in self._context.known_symbols.get(name, ()):
                self._add_symbol(symbol, Evidence.STRONG)
        for index in occurrences.get(STRING, ()):
            if _SETTING_NAME.fullmatch(key := tokens.get_string(index)) and (evidence := classify_name(key)):
                self._add_setting(index, evidence)

    def _add_secret_name(self, name: str, evidence: Evidence) -> None:
        syntax, tokens = self.syntax, self._tokens
        for index in syntax.occurrences[name]:
            starts = [*syntax.find_assignments(index), *syntax.find_column_values(index)]
            if evidence is Evidence.WEAK and self._is_object_name(name):
                return
            for start in (*starts, *syntax.find_comparisons(index)):
                self.add_expression(start, evidence)
                if (
                    evidence is Evidence.STRONG
                    and len(word := tokens.get_word(start)) > 3
                    and word.isdecimal()
                ):
                    self._spans.append(SecretSpan(*tokens.get_span(start), f"'{MASK}'"))
        for routine in self._scopes.routines:
            if name in routine.parameters:
                self._add_parameter(routine, name, evidence)
            if routine.name == name:
                self._add_results(routine, evidence)

    def _add_call(self, index: int) -> None:
        syntax, tokens = self.syntax, self._tokens
        arguments, name_parts = syntax.get_items(index + 1), syntax.get_callee(index + 1)
        if not arguments or not name_parts or self._is_definition(index):
            return
        evidences = calls.get_secret_indexes(name_parts, len(arguments))
        for position, (start, _) in enumerate(arguments):
            if tokens.get_word(start + 1) != "=>":
                if position in evidences:
                    self.add_expression(start, evidences[position])
            elif calls.is_cipher(".".join(name_parts)) and _CIPHER_KEY_WORDS & {
                *get_name_words(tokens.get_word(start))
            }:
                self.add_expression(start + 2, Evidence.STRONG)

    def _add_setting(self, index: int, evidence: Evidence) -> None:
        """The literal at `index` names a secret, as in `set_header(request, 'X-API-Key', ...)`."""
        syntax, tokens = self.syntax, self._tokens
        opening, following = syntax.get_parent(index), tokens.get_word(index + 1)
        callee = "".join(syntax.get_callee(opening)[-1:])
        has_no_column_list = callee == "VALUES" and tokens.get_word(opening - 2) != ")"
        if following in ("VALUE", ":") or (
            following == "," and (calls.is_setter(callee) or has_no_column_list)
        ):
            self.add_expression(index + 2, Evidence.STRONG if "HEADER" in callee else evidence)
        elif tokens.matches_at(index + 1, ")", ":="):
            self.add_expression(index + 3, evidence)
        elif following in (",", "THEN") and tokens.get_word(index + 2) == STRING:  # it may be a label
            is_generated = looks_generated(tokens.get_string(index + 2))
            self.add_expression(index + 2, evidence if is_generated else Evidence.NONE)
        statement = syntax.get_statement(index)
        if self._mark_key_visited(statement):
            self._add_setting_values(statement)

    def _add_setting_values(self, statement: TokenRange) -> None:
        """A column or parameter named VALUE is a secret in a row that also holds a secret's name."""
        syntax, tokens = self.syntax, self._tokens

        def get_row(index: int) -> tuple[int, int]:
            parent = syntax.get_parent(index - 1 if tokens.get_word(index) == "(" else index)
            return parent, syntax.find_previous_word({"SELECT"}, index)

        keys = syntax.find_occurrences(STRING, *statement)
        rows = {
            get_row(index): evidence
            for index in keys
            if _SETTING_NAME.fullmatch(key := tokens.get_string(index)) and (evidence := classify_name(key))
        }
        for index in range(*statement):
            if _VALUE_WORDS.intersection(get_name_words(tokens.get_name(index))):
                for finder in (syntax.find_assignments, syntax.find_column_values, syntax.find_comparisons):
                    for start in finder(index):
                        if start < len(tokens) and (row_evidence := rows.get(get_row(start))):
                            self.add_expression(start, row_evidence)

    def _add_symbol(self, symbol: SecretSymbol, evidence: Evidence) -> None:
        syntax, tokens = self.syntax, self._tokens
        if not self._mark_key_visited((symbol, evidence)):
            return
        for index in syntax.occurrences.get(symbol.name, ()):
            start = syntax.get_name_start(index)
            qualifier = tokens.get_name(index - 2) if start < index else self._package
            if symbol.kind == "column":
                if tokens.get_word(start - 1) == "INTO":
                    self._add_expressions(syntax.find_row_values(index + 1, symbol.position), evidence)
            elif symbol.package not in ("", qualifier):
                continue
            elif symbol.kind == "variable":
                if start < index or self._scopes.find_owner(symbol.name, index) is self._scopes.root:
                    self._add_expressions(syntax.find_assignments(index), evidence)
                if tokens.get_word(index - 1) == "FUNCTION":
                    self._add_results(self._scopes.get_routine(index), evidence)
            elif not self._is_definition(index):
                self._add_expressions(self._find_argument(index + 1, symbol), evidence)

    def _find_argument(self, opening: int, symbol: SecretSymbol) -> Iterator[int]:
        arguments = self.syntax.get_items(opening)
        if len(arguments) > symbol.parameter_count:  # another overload
            return
        for position, (start, _) in enumerate(arguments):
            if self._tokens.get_word(start + 1) != "=>":
                if position == symbol.position:
                    yield start
            elif self._tokens.get_name(start) == symbol.parameter:
                yield start + 2

    def _add_parameter(self, routine: RoutineScope, name: str, evidence: Evidence) -> None:
        position, count = routine.parameters.index(name), len(routine.parameters)
        symbol = SecretSymbol("parameter", routine.name, self._package, position, name, count)
        if routine.parent is self._scopes.root:
            self._export_symbol(symbol, evidence)
        self._add_symbol(symbol, evidence)

    def _add_results(self, routine: RoutineScope, evidence: Evidence) -> None:
        for index in self.syntax.find_occurrences("RETURN", routine.start, routine.end):
            if self._scopes.get_routine(index) is routine:
                self.add_expression(index + 1, evidence)

    def _export_symbol(self, symbol: SecretSymbol, evidence: Evidence) -> None:
        if evidence is Evidence.STRONG:
            self._context.found_symbols.add(symbol)

    def _trace_operand(self, operand: TokenRange, evidence: Evidence) -> None:
        (start, end), syntax, tokens = operand, self.syntax, self._tokens
        word = tokens.get_word(start)
        if word == STRING:
            value = tokens.get_string(start)
            if value.startswith("$$") and value[2:].isidentifier():  # PowerCenter expands it inside quotes
                self._export_symbol(SecretSymbol("variable", value.upper()), evidence)
            elif can_be_secret(value, evidence) and not _STATEMENT.match(value):
                self._spans.append(SecretSpan(*get_content_span(tokens, start), evidence=evidence))
        elif word == "CASE":
            parts = syntax.find_case_parts(start)
            self._add_expressions((i + 1 for i in parts if tokens.words[i] in ("THEN", "ELSE")), evidence)
        elif word == "(":
            self._add_expressions(syntax.find_row_values(start, 0), evidence)
            self.add_expression(start + 1, evidence)
        else:
            if word == ":":
                self.secret_binds.add(len(syntax.find_occurrences(":", 0, start)))
                start += 1
            name_parts, after = tokens.parse_dotted_name(start)
            if name_parts and after < end:
                self._trace_call(name_parts[-1], after, evidence)
            elif name_parts:
                self._trace_variable(after - 1, evidence)

    def _trace_call(self, name: str, opening: int, evidence: Evidence) -> None:
        tokens = self._tokens
        starts = [
            start + 2 * (tokens.get_word(start + 1) == "=>") for start, _ in self.syntax.get_items(opening)
        ]
        if name == "DECODE":
            self._add_expressions(starts[2::2] + (starts[-1:] if len(starts) % 2 == 0 else []), evidence)
        elif name in ("IIF", "NVL2"):
            self._add_expressions(starts[1:], evidence)
        elif name in calls.FIRST_ARGUMENT_FUNCTIONS:
            self._add_expressions(starts[:1], evidence)
        elif name in calls.ANY_ARGUMENT_FUNCTIONS or calls.is_encoder(name):
            self._add_expressions(starts, evidence)
        elif not starts:
            self._trace_variable(opening - 1, evidence)
        elif not calls.is_lookup(name):
            self._add_expressions(
                (start for start in starts if tokens.get_word(start) == STRING), Evidence.WEAK
            )

    def _trace_variable(self, index: int, evidence: Evidence) -> None:
        """The name at `index` is read as a secret: a variable, a function, or a column of an inline view."""
        syntax, tokens, scopes = self.syntax, self._tokens, self._scopes
        name, start = tokens.get_name(index), syntax.get_name_start(index)
        if (
            name == "NULL"
            or _IDENTIFIER_WORDS.intersection(get_name_words(name))
            or self._is_object_name(name)
        ):
            return
        if self._mark_key_visited((name, statement := syntax.get_statement(index), evidence)):
            for alias in syntax.find_occurrences(name, *statement):
                self._add_expressions(syntax.find_column_values(alias), evidence)
        owner = scopes.find_owner(tokens.get_name(start), index)
        if owner is scopes.root:
            package = tokens.get_name(index - 2) if start < index else self._package
            symbol = SecretSymbol("variable", name, package)
            if package or name.startswith(("$$", "#")):
                self._export_symbol(symbol, evidence)
            inputs = self._context.found_inputs
            inputs[name] = max(evidence, inputs.get(name, evidence))
            self._add_symbol(symbol, evidence)
            return
        if (assignments := self._assignments.get((name, owner))) is None:
            occurrences = syntax.find_occurrences(name, owner.start, owner.end)
            assignments = [(i, value) for i in occurrences for value in syntax.find_assignments(i)]
            self._assignments[name, owner] = assignments
        if len(assignments) > _MAX_ORDERED_ASSIGNMENTS:
            if not self._mark_key_visited((name, owner, evidence)):
                return
            self._add_expressions((value for _, value in assignments), evidence)
            assignments = []
        is_overwritten = False
        for target, value in reversed(assignments):
            if (
                scopes.find_owner(tokens.get_name(start), target) is not owner
                or tokens.get_word(target + 1) == "=>"
            ):
                continue
            is_straight = scopes.get_routine(target) is scopes.get_routine(
                index
            ) and not scopes.is_conditional(target)
            is_before = syntax.get_statement(target)[1] < index
            if is_straight and (is_overwritten or not is_before):
                continue
            self.add_expression(value, evidence)
            is_overwritten |= is_straight and tokens.get_word(target + 1) == ":="
        if name in owner.parameters and not is_overwritten:
            self._add_parameter(owner, name, evidence)
            for declaration in syntax.find_occurrences(name, 0, owner.start)[-1:]:  # its default
                self._add_expressions(syntax.find_assignments(declaration), evidence)

    def _is_definition(self, index: int) -> bool:
        return self._tokens.get_word(self.syntax.get_name_start(index) - 1) in (
            "PROCEDURE",
            "FUNCTION",
            "CURSOR",
        )

    @cached_property
    def _object_names(self) -> set[str]:
        """The variables that dynamic SQL uses as a table's name. Masking their values would lose lineage."""
        tokens, names = self._tokens, set[str]()
        for index in self.syntax.occurrences.get("||", ()):
            if tokens.get_word(index - 1) == STRING and _BEFORE_OBJECT_NAME.search(
                tokens.get_string(index - 1)[-100:]
            ):
                names.update(tokens.parse_dotted_name(index + 1)[0][-1:])
        return names

    def _is_object_name(self, name: str) -> bool:
        return name in self._object_names
