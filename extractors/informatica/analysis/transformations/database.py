"""Base class and helpers for the instances that run SQL."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from extractors.informatica import attributes
from extractors.informatica.analysis.planning.designs import TARGET
from extractors.informatica.analysis.tracing import table_refs
from extractors.informatica.analysis.tracing.scope import Node
from extractors.informatica.analysis.tracing.session import Database
from lineage.analysis import Write


class ConnectedNode(Node):
    """An instance with a connection."""

    @cached_property
    def is_file(self) -> bool:
        return False

    @cached_property
    def database(self) -> Database:
        return self.resolve_database("$Target")

    def resolve_database(self, default: str) -> Database:
        """Unless the session sets `$Source` or `$Target`, they mean the mapping's own source or target."""
        connection, outermost = table_refs.resolve_connection(self) or default, self.scope.outermost
        sources = [*self.scope.sources.values(), *outermost.sources.values()]
        targets = outermost.targets.values()
        endpoints = (*sources, *targets) if connection.upper() == "$SOURCE" else (*targets, *sources)
        nearest_database = next(
            (
                endpoint.database
                for endpoint in endpoints
                if isinstance(endpoint, ConnectedNode) and not endpoint.is_file
            ),
            None,
        )
        database_type = self.get_attribute(attributes.CONNECTION_TYPE) or (
            nearest_database.type if nearest_database else ""
        )
        if table_refs.is_explicit_connection(connection):
            return self.session.resolve_database(connection, database_type)
        default_namespace = self.session.catalog.naming.resolve_alias(outermost.mapping.folder.name)
        return nearest_database or Database(default_namespace, database_type)


def trace_pre_and_post_sql(node: Node, database: Database) -> tuple[list[Write], list[Write]]:
    """Return the writes of the pre SQL and of the post SQL of `node`."""

    def trace_property(name: str) -> list[Write]:
        code = node.get_attribute(name)
        return node.session.trace_sql(code, database, f"the {name} of {node.name}") if code else []

    return trace_property(attributes.PRE_SQL), trace_property(attributes.POST_SQL)


def assign_stage(writes: Iterable[Write], node: Node, key_suffix: str, stage_offset: int) -> list[Write]:
    """Stage `writes` before (`stage_offset` -1), with (0) or after (1) the load that contains `node`."""
    writes = list(writes)
    stage = _get_load_order(node) * 3 + 1 + stage_offset if writes else 0
    return [
        replace(write, key=f"{node.name} {key_suffix}".strip(), stage=stage, line=None) for write in writes
    ]


def _get_load_order(node: Node) -> int:
    """Return the load order of `node` if it is a target, else that of the first target that it feeds."""
    scope = node.scope.outermost
    fed_targets = [node]
    if node.instance.row.type != TARGET:
        fed_targets = [
            target
            for target in scope.targets.values()
            if any(node is upstream_node for upstream_node, _ in target.find_upstream_streams())
        ]
    return min((scope.mapping.load_order.get(target.name, 0) for target in fed_targets), default=0)
