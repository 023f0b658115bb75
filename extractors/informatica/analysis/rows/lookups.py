"""A lookup, as an outer join."""

from collections.abc import Callable

from extractors.informatica import attributes
from extractors.informatica.analysis.rows.functions import is_literal
from extractors.informatica.analysis.rows.ports import convert_port_value, is_enabled
from extractors.informatica.analysis.rows.query import Layers, read_lookup_column
from extractors.informatica.analysis.rows.readers import build_lookup_step
from extractors.informatica.analysis.rows.syntax import Syntax, parse_syntax, split_conjuncts
from extractors.informatica.analysis.rows.terms import (
    Term,
    are_comparable,
    build_unknown_term,
    format_unknown_condition,
    parse_type,
)
from extractors.informatica.analysis.rows.translator import Translator
from extractors.informatica.analysis.transformations.lookups import Lookup, is_lookup_column
from extractors.informatica.tables import PortRow
from lineage.analysis import DefinitionAuthority


def returns_all_matches(node: Lookup) -> bool:
    return "ALL" in node.attributes.get(attributes.MULTIPLE_MATCH_POLICY, "").upper()


class LookupMatch(Translator):
    """One use of `node` for the rows of `layers`. `read_input` returns the value of an input port."""

    def __init__(self, node: Lookup, layers: Layers, read_input: Callable[[str], Term]) -> None:
        super().__init__(node)
        self._lookup, self._layers, self._read_input = node, layers, read_input
        self._step = build_lookup_step(layers.names, node)
        self._is_dynamic = node.get_attribute(attributes.DYNAMIC_CACHE) == "YES"
        self._keys: dict[str, Term] = {}  # the input that each lookup column equals
        tree = parse_syntax(node.attributes.get(attributes.LOOKUP_CONDITION, ""))
        conditions = [self._format_comparison(conjunct) for conjunct in split_conjuncts(tree)]
        if self._is_dynamic:
            conditions.append(format_unknown_condition(f"the dynamic cache of {node.name}"))
        elif not (returns_all_matches(node) or self._covers_key()):
            conditions.append(format_unknown_condition(f"the choice among the matches of {node.name}"))
        self._join = layers.join_lookup(node.name, self._step, " AND ".join(conditions))
        self._outputs: dict[str, Term] = {}

    def read_port(self, port: PortRow) -> Term:
        if "INPUT" in port.port_type:
            return self._read_input(port.name)
        return read_lookup_column(self._step, port.name)

    def get_output(self, port: PortRow) -> Term:
        if port.name not in self._outputs:
            self._outputs[port.name] = self._compute_output(port)
        return self._outputs[port.name]

    def get_result(self) -> Term:
        """Return the value of a call: the return port, or the one output."""
        ports = self.node.port_list
        results = [port for port in ports if "RETURN" in port.port_type]
        results = results or [port for port in ports if "OUTPUT" in port.port_type and is_lookup_column(port)]
        terms = list(map(self.get_output, results))
        return terms[0] if len(terms) == 1 else build_unknown_term(f"the result of {self.node.name}", terms)

    def _compute_output(self, port: PortRow) -> Term:
        columns = [self._join.read_column(port.name)] if is_lookup_column(port) else []
        if self._is_dynamic or not columns:  # earlier input rows may have put the value into the cache
            reason = f"the dynamic cache of {self.node.name}"
            inputs = [
                self._read_input(item.name) for item in self.node.port_list if "INPUT" in item.port_type
            ]
            earlier_rows = self._layers.read_other_rows(reason, inputs, list(self._keys.values()))
            return build_unknown_term(reason, [*columns, earlier_rows])
        if port.default_value.upper() not in ("", "NULL"):  # it applies without a match, and maybe to NULL
            return build_unknown_term(f"the default value of {self.node.name}.{port.name}", columns)
        return columns[0]

    def _format_comparison(self, tree: Syntax) -> str:
        """In a lookup NULL equals NULL, and is the highest or the lowest value."""
        reason = f"the condition of {self.node.name}"
        if tree.kind != "operator" or len(tree.operands) != 2 or tree.text not in "= <> <= >=":
            return format_unknown_condition(reason, [self.translate_tree(tree)])
        left, right = map(self.translate_tree, tree.operands)
        if not are_comparable(left, right) or (left.family == "text" and self._may_ignore_case()):
            return format_unknown_condition(reason, (left, right))
        comparison, is_ambiguous = (
            f"{left.sql} {tree.text} {right.sql}",
            any(term.is_null_ambiguous for term in (left, right)),
        )
        if tree.text != "=":
            nulls = " OR ".join(f"{term.sql} IS NULL" for term in (left, right) if not is_literal(term))
            return f"({comparison} OR {nulls or '1 = 0'}) AND {format_unknown_condition(reason)}"
        if left.sql.startswith("L.") and not right.sql.startswith("L."):
            self._keys[tree.operands[0].text] = right
        is_key = left.sql.startswith("L.") and tree.operands[0].text in self._list_key_columns()
        if is_key or is_literal(right):  # one side is never NULL
            return comparison
        condition = f"({comparison} OR {left.sql} IS NULL AND {right.sql} IS NULL)"
        return f"{condition} AND {format_unknown_condition(reason)}" if is_ambiguous else condition

    def _may_ignore_case(self) -> bool:
        """Only a lookup on a file or a pipeline has the option."""
        return (self._lookup.is_file or bool(self._lookup.pipeline)) and not is_enabled(
            self.node, attributes.CASE_SENSITIVE_COMPARISON, default=True
        )

    def _list_key_columns(self) -> set[str]:
        """Return the lookup table's primary key, if the database enforces it and the ports hold it intact."""
        lookup = self._lookup
        is_table = lookup.ref and not (lookup.override.query or lookup.override.is_partial or lookup.pipeline)
        table = lookup.session.catalog.find_definition(lookup.ref) if is_table and lookup.ref else None
        if table is None or table.authority <= DefinitionAuthority.TOOL:
            return set()
        keys = {
            column.name: Term(column.name, *parse_type(column.type))
            for column in table.columns
            if column.is_key
        }
        is_intact = all(convert_port_value(term, lookup, name).sql == name for name, term in keys.items())
        return set(keys) if is_intact else set()

    def _covers_key(self) -> bool:
        key_columns = self._list_key_columns()
        return bool(key_columns) and key_columns <= self._keys.keys()
