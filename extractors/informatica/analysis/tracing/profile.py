"""A traced mapping's size, and a digest of its logic that ignores the names of its instances and ports."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from extractors.informatica import attributes
from extractors.informatica.analysis.parameters import expand_parameters
from extractors.informatica.analysis.planning.designs import SOURCE, TARGET
from extractors.informatica.analysis.tracing.scope import MappingScope, Node
from extractors.informatica.analysis.transformations.external import Opaque, Procedure, SqlTransformation
from extractors.informatica.analysis.transformations.mapplets import Mapplet
from lineage.digests import compute_digest
from lineage.profiles import DYNAMIC_SQL, LOOKUP, OVERRIDE, JobProfile
from lineage.sql import tokenize
from lineage.sql.canonical import canonicalize_query, spell_tokens

_OVERRIDES = (attributes.SQL_QUERY, attributes.LOOKUP_SQL, attributes.UPDATE_OVERRIDE)
_CODE = (*_OVERRIDES, attributes.PRE_SQL, attributes.POST_SQL, attributes.SQL_TRANSFORM_QUERY)
_EXPRESSIONS = (
    *(attributes.FILTER_CONDITION, attributes.JOIN_CONDITION, attributes.LOOKUP_CONDITION),
    *(attributes.UPDATE_STRATEGY, attributes.TRANSACTION_CONTROL),
)
_SQL_FRAGMENTS = (*_CODE, attributes.SOURCE_FILTER, attributes.USER_JOIN, attributes.LOOKUP_FILTER)
_TARGET_LOCATION = (
    *(attributes.TARGET_TABLE, attributes.PREFIX, attributes.CONNECTION),
    *(attributes.OUTPUT_DIRECTORY, attributes.OUTPUT_FILE),
)
_KIND_NAMES = {"lookup procedure": LOOKUP, "union transformation": "union", "sequence": "sequence generator"}
_NAMED_PORT_TYPES = ("Mapplet", "Normalizer", "Input Transformation", "Output Transformation")
_TOKEN = re.compile(r"(?:--|//).*|('[^']*'|:\w+\.\w+|[\w$#@]+|\S)")


class _NotComparableError(Exception):
    """The readers do not keep all of a transformation's logic."""


def build_profile(scope: MappingScope) -> JobProfile:
    components, lines = Counter[str](), 0
    for node in _iter_nested_nodes(scope):
        if node.instance.row.type not in (SOURCE, TARGET):
            kind = (node.design.template or node.design.type).lower()
            components[_KIND_NAMES.get(kind, kind)] += 1
        for name in node.attributes.keys() & _CODE:
            if code := node.attributes[name].strip():
                lines += code.count("\n") + 1
                components[OVERRIDE if name in _OVERRIDES else "SQL command"] += 1
                components[DYNAMIC_SQL] += code.startswith("$") or (
                    name == attributes.SQL_TRANSFORM_QUERY and "~" in code
                )
    try:
        row_type = scope.session.get_attribute(attributes.TREAT_ROWS_AS).upper() or "INSERT"
        logic = compute_digest((_MappingHasher(scope).hash_scope(), row_type))
    except _NotComparableError, RecursionError:
        logic = b""
    return JobProfile(dict(+components), lines, scope.mapping.name, scope.mapping.folder.path, logic)


def _iter_nested_nodes(scope: MappingScope) -> Iterator[Node]:
    for node in scope.iter_nodes():
        yield node
        if isinstance(node, Mapplet):
            yield from _iter_nested_nodes(node.inner)


class _MappingHasher:
    """A node's digest covers its settings and the digests of its inputs. A port is known by its position."""

    def __init__(self, scope: MappingScope) -> None:
        self._scope = scope
        self._digests: dict[Node, bytes] = {}
        self._port_keys: dict[Node, dict[str, object]] = {}

    def hash_scope(self) -> bytes:
        if not self._scope.mapping.connectors:
            raise _NotComparableError
        return compute_digest(sorted(map(self._hash_node, self._scope.iter_nodes())))

    def _hash_node(self, node: Node) -> bytes:
        if node not in self._digests:
            self._digests[node] = compute_digest(self._describe_node(node))
        return self._digests[node]

    def _describe_node(self, node: Node) -> object:
        if isinstance(node, Opaque) and not isinstance(node, Procedure | SqlTransformation):
            raise _NotComparableError
        if any(port.expression_type == "SORTKEY" and not port.sort_order for port in node.port_list):
            raise _NotComparableError
        row, keys = node.instance.row, self._get_port_keys(node)
        groups = {group.name: index for index, group in enumerate(node.design.groups)}
        links = []
        for port, link in node.links.items():
            if not (origin := self._scope.get_origin(link)):
                raise _NotComparableError
            origin_port = _get_key(self._get_port_keys(origin), link.from_field)
            links.append((_get_key(keys, port), self._hash_node(origin), origin_port))
        return (
            (node.design.type, node.design.template, row.name if row.type in _NAMED_PORT_TYPES[2:] else ""),
            self._scope.mapping.load_order.get(row.name, 1) if row.type == TARGET else 0,
            [ref for ref, _ in node.get_definitions()] if row.type == SOURCE else (),
            _MappingHasher(node.inner).hash_scope() if isinstance(node, Mapplet) else b"",
            {
                name: self._normalize_attribute(node, name)
                for name, value in node.attributes.items()
                if value and not (row.type == TARGET and name in _TARGET_LOCATION)
            },
            [
                (
                    *(keys[port.name.upper()], port.port_type, port.expression_type, port.sort_order),
                    *(groups.get(port.group, port.group), _get_key(keys, port.ref_field)),
                    port.expression and self._normalize_expression(node, port.expression),
                    port.default_value and self._normalize_expression(node, port.default_value),
                )
                for port in node.port_list
            ],
            [
                (group.type, self._normalize_expression(node, group.expression))
                for group in node.design.groups
            ],
            [(_get_key(keys, item.input), _get_key(keys, item.output)) for item in node.design.dependencies],
            sorted(links, key=lambda link: str(link[0])),
        )

    def _get_port_keys(self, node: Node) -> dict[str, object]:
        """A port keeps its name where that is a column's, or where SQL may refer to it."""
        if node not in self._port_keys:
            keeps_names = isinstance(node, Opaque) or node.design.type in _NAMED_PORT_TYPES
            self._port_keys[node] = {
                port.name.upper(): port.name.upper() if keeps_names or "LOOKUP" in port.port_type else index
                for index, port in enumerate(node.port_list)
            }
        return self._port_keys[node]

    def _normalize_attribute(self, node: Node, name: str) -> object:
        if name in _EXPRESSIONS:
            return self._normalize_expression(node, node.attributes[name])
        text = node.get_attribute(name)
        if name not in _SQL_FRAGMENTS:
            return text
        # A lookup finds its columns by their aliases, and a qualifier by position.
        return (canonicalize_query if name == attributes.SQL_QUERY else spell_tokens)(tokenize(text))

    def _normalize_expression(self, node: Node, text: str) -> list[object]:
        words = _split_expression(
            expand_parameters(text, self._scope.get_parameter_value) if "$" in text else text
        )
        keys = self._get_port_keys(node)
        normalized: list[object] = []
        for word, next_word in zip(words, (*words[1:], ""), strict=False):
            if word.startswith(":") and (callee := self._scope.find_callee(word.partition(".")[2])):
                normalized.append(self._hash_node(callee))
            elif word.startswith(":UDF."):
                normalized.append((word, self._scope.mapping.folder))
            else:
                normalized.append(word if next_word == "(" and word.isalpha() else keys.get(word, word))
        return normalized


def _get_key(port_keys: dict[str, object], port: str) -> object:
    return port_keys.get(port.upper(), port.upper())


@lru_cache(maxsize=4096)
def _split_expression(text: str) -> tuple[str, ...]:
    return tuple(word if word[0] == "'" else word.upper() for word in _TOKEN.findall(text) if word)
