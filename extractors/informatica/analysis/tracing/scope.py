"""A mapping, or one use of a mapplet, as a graph of nodes whose ports are traced on demand."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from extractors.informatica.analysis.parameters import convert_placeholders, expand_parameters
from extractors.informatica.analysis.planning.designs import (
    SOURCE,
    TARGET,
    Definition,
    Instance,
    MappingDesign,
    Transformation,
)
from extractors.informatica.analysis.tracing.session import SessionContext
from extractors.informatica.attributes import SQL_PROPERTIES
from extractors.informatica.tables import ConnectorRow, PortRow
from extractors.packing import unpack_rows
from lineage.analysis import Write
from lineage.column_lineage import ColumnLineage, Condition, ConditionRole, build_conditions, derive_value
from lineage.graphs import find_reachable
from lineage.identity import TableRef
from lineage.requirements import (
    UNCONDITIONAL,
    Requirement,
    require_all_inputs,
    require_any,
    require_any_table,
)

NULL = ColumnLineage("NULL")


class RowLineage(NamedTuple):
    """The conditions and tables that determine which rows flow."""

    conditions: frozenset[Condition] = frozenset()
    tables: frozenset[TableRef] = frozenset()
    requirement: Requirement = UNCONDITIONAL  # only `Node.get_input_rows` sets it

    def restrict_value(self, value: ColumnLineage) -> ColumnLineage:
        return value.add_conditions(self.conditions, self.tables)

    def apply_to_write(self, write: Write) -> Write:
        """Return `write` with these conditions and tables added."""
        conditions, tables = write.conditions | self.conditions, write.tables | self.tables
        requirement = require_all_inputs((write.get_requirement(), self.requirement))
        return replace(write, conditions=conditions, tables=tables, requirement=requirement)


def build_row_lineage(role: ConditionRole, value: ColumnLineage) -> RowLineage:
    return RowLineage(build_conditions(role, value), value.tables)


def merge_row_lineage(row_lineages: Iterable[RowLineage]) -> RowLineage:
    conditions: set[Condition] = set()
    tables: set[TableRef] = set()
    for row_lineage in row_lineages:
        conditions |= row_lineage.conditions
        tables |= row_lineage.tables
    return RowLineage(frozenset(conditions), frozenset(tables))


def mark_value_assumed(value: ColumnLineage) -> ColumnLineage:
    return replace(value, assumed=True)


def build_unknown_value(text: str) -> ColumnLineage:
    """Return a value whose sources are unknown."""
    return ColumnLineage(text, "transformation", assumed=True)


Stream = tuple["Node", str]  # the rows that leave a node by one group of ports


def require_streams(streams: Iterable[Stream]) -> Requirement:
    """Return the requirement of `streams` that enter one group of ports, and so carry the same rows."""
    return require_all_inputs(node.get_requirement(group) for node, group in streams)


class Node:
    """An instance. By default it passes its inputs through; subclasses implement each transformation type."""

    def __init__(self, scope: MappingScope, instance: Instance, design: Transformation) -> None:
        self.scope, self.session, self.instance, self.design = scope, scope.session, instance, design
        self.name = scope.prefix + instance.row.name
        self._outputs: dict[str, ColumnLineage] = {}
        self._rows: dict[str, RowLineage] = {}
        self._requirements: dict[str, Requirement] = {}

    def compute_output(self, port: str) -> ColumnLineage:
        """Compute the value of the output `port`."""
        return self.get_input(port)

    def compute_rows(self, group: str) -> RowLineage:
        """Return the conditions and tables that this node contributes to `group`."""
        return RowLineage()

    def compute_requirement(self, group: str) -> Requirement:
        """Return what must have rows for any row to leave by `group`."""
        ports_by_group = defaultdict(list)
        for port in self.port_list:
            if port.group and "INPUT" in port.port_type and port.name in self.links:
                ports_by_group[port.group].append(port.name)
        if len(ports_by_group) > 1:  # a Union, or custom code that may be one
            return require_any(
                require_streams(self.get_streams_into(ports)) for ports in ports_by_group.values()
            )
        return require_streams(self.get_input_streams(group))

    def get_port_group(self, port: str) -> str:
        """Output ports share a group if they give the same rows."""
        return ""

    def get_input_streams(self, group: str) -> Iterable[Stream]:
        return self._linked_streams

    def get_definitions(self) -> Iterable[tuple[TableRef, Definition]]:
        """Return the definitions of the tables and files that this node reads or writes."""
        return ()

    def get_table_name(self) -> str | None:
        """Return the table name of a source or target, for `$PMinstance@TableName`."""
        return None

    def trace_writes(self) -> Iterable[Write]:
        return ()

    def get_output(self, port: str) -> ColumnLineage:
        value = self._outputs.get(port)
        if value is None:
            value = self._outputs[port] = self.compute_output(port)
        return value

    def get_input(self, port: str) -> ColumnLineage:
        link = self.links.get(port)
        if link is None:
            value = NULL
        elif origin := self.scope.get_origin(link):
            value = origin.get_output(link.from_field)
        else:
            value = self.report_broken_link(port)
        if self._defaults and (default := self._defaults.get(port)):
            return derive_value(f"IIF(ISNULL({port}), {default}, {port})", {port: value})
        return value

    def is_input(self, port: str) -> bool:
        port_definition = self.ports.get(port.upper())
        return port_definition is not None and "INPUT" in port_definition.port_type

    def report_broken_link(self, port: str) -> ColumnLineage:
        """Report that the link into `port` is missing, and return an unknown value."""
        self.session.report_finding(
            "broken link",
            f"The port {self.name}.{port} has no known input.",
            code="broken-link",
            subject=f"{self.name}.{port}",
        )
        return build_unknown_value(port)

    def get_rows(self, group: str) -> RowLineage:
        if group not in self._rows:
            self._rows[group] = self.compute_rows(group)
        return self._rows[group]

    def get_requirement(self, group: str) -> Requirement:
        if group not in self._requirements:
            self._requirements[group] = UNCONDITIONAL  # stops a cycle of links
            self._requirements[group] = self.compute_requirement(group)
        return self._requirements[group]

    def get_streams_into(self, ports: Iterable[str]) -> list[Stream]:
        get_origin, links = self.scope.get_origin, self.links
        streams: dict[Stream, None] = {}
        ungrouped_instance = None
        for link in filter(None, map(links.get, ports)):
            if link.from_instance != ungrouped_instance and (origin := get_origin(link)):
                group = origin.get_port_group(link.from_field)
                streams[origin, group] = None
                ungrouped_instance = None if group else link.from_instance  # skip its other ports
        return list(streams)

    def find_upstream_streams(self) -> list[Stream]:
        """Return every stream upstream of this node."""
        return find_reachable(
            self.get_input_streams(""), lambda stream: stream[0].get_input_streams(stream[1])
        )

    def get_input_rows(self) -> RowLineage:
        # Farthest first, so that each node's inputs are already cached.
        streams = self.find_upstream_streams()[::-1]
        rows = merge_row_lineage([node.get_rows(group) for node, group in streams])
        for node, group in streams:
            node.get_requirement(group)
        if any(not link.from_field for link in self.links.values()):  # a placeholder for a missing mapping
            return rows._replace(requirement=require_any_table(rows.tables))
        return rows._replace(requirement=require_streams(self.get_input_streams("")))

    def get_attribute(self, name: str) -> str:
        """Return the property `name` with parameters expanded."""
        text = self.attributes.get(name, "")
        if not text:
            return ""
        text = expand_parameters(text, self.scope.get_parameter_value).strip()
        return convert_placeholders(text) if name in SQL_PROPERTIES else text

    @cached_property
    def attributes(self) -> dict[str, str]:
        overrides = self.session.get_overrides(self.name, self.instance.row.type)
        return self.design.attributes | self.instance.attributes | overrides

    @cached_property
    def port_list(self) -> list[PortRow]:
        return unpack_rows(self.design.ports, PortRow)

    @cached_property
    def ports(self) -> dict[str, PortRow]:
        """The ports by upper-case name."""
        return {port.name.upper(): port for port in self.port_list}

    @cached_property
    def links(self) -> dict[str, ConnectorRow]:
        """The incoming connectors by input port."""
        return self.scope.get_links_to(self.instance)

    @cached_property
    def _defaults(self) -> dict[str, str]:
        """The default values that replace NULL, by input port. ERROR and ABORT give no value."""
        return {
            port.name: port.default_value
            for port in self.port_list
            if port.default_value
            and "INPUT" in port.port_type
            and not port.default_value.lstrip().upper().startswith(("ERROR", "ABORT"))
        }

    @cached_property
    def _linked_streams(self) -> list[Stream]:
        return self.get_streams_into(self.links)


class MappingScope:
    def __init__(
        self,
        session: SessionContext,
        mapping: MappingDesign,
        make_node: Callable[[MappingScope, Instance], Node],
        outer: Node | None = None,  # a mapplet's instance
    ) -> None:
        self.session, self.mapping, self.make_node, self.outer = session, mapping, make_node, outer
        self.prefix: str = f"{outer.name}." if outer else ""
        self.depth: int = outer.scope.depth + 1 if outer else 0
        self.sources: dict[str, Node] = {}
        self.targets: dict[str, Node] = {}
        self.transformations: dict[str, Node] = {}
        nodes_by_type = {SOURCE: self.sources, TARGET: self.targets}
        for instance in mapping.instances:
            nodes_by_type.get(instance.row.type, self.transformations)[instance.row.name] = make_node(
                self, instance
            )

    def iter_nodes(self) -> Iterator[Node]:
        for nodes in (self.sources, self.transformations, self.targets):
            yield from nodes.values()

    def close(self) -> None:
        """Break the reference cycles between nodes, so that they are freed immediately."""
        for node in self.iter_nodes():
            vars(node).clear()

    @property
    def outermost(self) -> MappingScope:
        return self.outer.scope.outermost if self.outer else self

    def get_origin(self, link: ConnectorRow) -> Node | None:
        name = link.from_instance
        if link.from_type == SOURCE:
            return self.sources.get(name) or self.transformations.get(name)
        return self.transformations.get(name) or self.sources.get(name)

    def find_callee(self, name: str) -> Node | None:
        """Return the unconnected transformation called `name`, ignoring case."""
        return self._by_upper_name.get(name.upper())

    def get_links_to(self, instance: Instance) -> dict[str, ConnectorRow]:
        name = instance.row.name
        links = self._links.get(name, [])
        if name in self.targets and name in self.transformations:
            is_target = instance.row.type == TARGET
            links = [link for link in links if link.to_type.upper().startswith("TARGET") == is_target]
        return {link.to_field: link for link in links}

    def get_linked_outputs(self, instance: Instance) -> set[str]:
        name = instance.row.name
        links = self._connectors
        return {link.from_field for link in links if link.from_instance == name and link.from_type != SOURCE}

    def get_parameter_value(self, name: str) -> str | None:
        """Return the session's value of the parameter `name`, else its default."""
        session_parameters = self.session.load.parameters
        value = session_parameters.get(f"{self.mapping.name.upper()}.{name}") if self.outer else None
        value = session_parameters.get(name) if value is None else value
        variable = self.mapping.variables.get(name)
        return (
            value or (variable.default_value if variable else None) or self._get_built_in_value(name) or value
        )

    def _get_built_in_value(self, name: str) -> str | None:
        if name.endswith("@TABLENAME"):
            matching_nodes = (
                node for node in self.iter_nodes() if f"$PM{node.name.upper()}@TABLENAME" == name
            )
            return next(filter(None, (node.get_table_name() for node in matching_nodes)), None)
        load = self.session.load
        names = {
            "$PMSESSIONNAME": load.job.name,
            "$PMMAPPINGNAME": load.mapping,
            "$PMFOLDERNAME": load.folder.name,
        }
        return names.get(name)

    @cached_property
    def _by_upper_name(self) -> dict[str, Node]:
        return {name.upper(): node for name, node in self.transformations.items()}

    @cached_property
    def _connectors(self) -> list[ConnectorRow]:
        return unpack_rows(self.mapping.connectors, ConnectorRow)

    @cached_property
    def _links(self) -> dict[str, list[ConnectorRow]]:
        links = defaultdict(list)
        for link in self._connectors:
            links[link.to_instance].append(link)
        return links
