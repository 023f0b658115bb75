"""Masks the literals and parameter values that flow into a secret port or field."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from extractors.informatica import tables as raw
from extractors.informatica.readers.parameter_file import mask_value, redact_parameter_value
from extractors.readers.secrets import MASK, Evidence, classify_name
from extractors.redaction import ExtractRedactor
from lineage.graphs import find_reachable

type PortKey = tuple[str, str]  # a transformation's id, and a port's name in upper case

type _PortEvidence = tuple[tuple[str, str], Evidence]  # the port's owner and name


def redact_extract(redactor: ExtractRedactor) -> None:
    if any(redactor.mentions_secret(table, Evidence.WEAK) for table in (raw.PortRow, raw.ConnectorRow)):
        _redact_ports(redactor)
    for table in (raw.AttributeRow, raw.OverrideRow):
        redactor.redact_columns(table, "value")
    redactor.redact_columns(raw.FunctionRow, "expression")
    redactor.redact_columns(raw.GroupRow, "expression")

    def redact_value(name: str, value: str) -> str:
        is_secret = name.upper() in redactor.context.known_symbols
        masked = mask_value(value) if is_secret else redact_parameter_value(name, value)
        if masked != value and masked.strip("'") == MASK:
            redactor.context.found_values.add(value.strip("' "))
        return masked

    redactor.update_rows(
        raw.VariableRow, lambda row: replace(row, default_value=redact_value(row.name, row.default_value))
    )
    redactor.update_rows(raw.ParameterRow, lambda row: replace(row, value=redact_value(row.name, row.value)))


def _redact_ports(redactor: ExtractRedactor) -> None:
    ports = redactor.extract.unpack_rows(raw.PortRow)
    indexes = defaultdict(list)
    for index, port in enumerate(ports):
        indexes[port.owner, port.name.upper()].append(index)
    upstream_ports, pending = _read_connectors(redactor)
    pending += (((port.owner, port.name.upper()), classify_name(port.name)) for port in ports)

    def redact_port(entry: _PortEvidence) -> Iterator[_PortEvidence]:
        key, evidence = entry
        for index in indexes.get(key, ()):
            port = ports[index]
            expression, input_names = redactor.trace_expression(port.expression, evidence)
            default_value = port.default_value and redactor.redact_text(port.default_value, evidence)
            ports[index] = replace(port, expression=expression, default_value=default_value)
            yield from (((port.owner, name), input_evidence) for name, input_evidence in input_names.items())
            if evidence and port.ref_field:
                yield (port.owner, port.ref_field.upper()), evidence
        if evidence:
            yield from ((source, evidence) for source in upstream_ports.get(key, ()))

    find_reachable(pending, redact_port)
    redactor.replace_table(raw.PortRow.TABLE, ports)


def _read_connectors(
    redactor: ExtractRedactor,
) -> tuple[dict[PortKey, list[PortKey]], list[tuple[PortKey, Evidence]]]:
    """The ports that feed each port, and those that feed a field with a secret's name."""
    transformations = redactor.extract.unpack_rows(raw.TransformationRow)
    local_ids = {(row.owner, row.name): row.id for row in transformations}
    mapping_ids = {row.id for row in redactor.extract.unpack_rows(raw.MappingRow)}
    reusable_ids = {row.name: row.id for row in transformations if row.owner not in mapping_ids}
    instance_ids = {
        (row.owner, row.name): local_ids.get((row.owner, row.definition))
        or reusable_ids.get(row.definition, "")
        for row in redactor.extract.unpack_rows(raw.InstanceRow)
    }
    upstream_ports, secret_ports = defaultdict(list), []
    for row in redactor.extract.unpack_rows(raw.ConnectorRow):
        source = instance_ids.get((row.owner, row.from_instance), ""), row.from_field.upper()
        upstream_ports[instance_ids.get((row.owner, row.to_instance), ""), row.to_field.upper()].append(
            source
        )
        if source[0] and (evidence := classify_name(row.to_field)):
            secret_ports.append((source, evidence))
    return {key: sources for key, sources in upstream_ports.items() if key[0]}, secret_ports
