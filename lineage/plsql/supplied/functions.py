"""Evaluates the supplied functions whose results do not derive from their arguments."""

from collections.abc import Sequence

from msgspec.structs import replace

from lineage.plsql.abstract_values import data
from lineage.plsql.abstract_values.data import UNSET, AbstractValue
from lineage.plsql.dynamic.execution import DynamicSqlExecution
from lineage.plsql.expressions.calls import CallArgument
from lineage.plsql.expressions.names import NameReference
from lineage.plsql.supplied import passthrough, session_context, xml_generation
from lineage.plsql.supplied.arguments import get_argument
from lineage.sql import Name


def evaluate_supplied_function(
    use: NameReference, name: Name, arguments: Sequence[CallArgument], link: str
) -> AbstractValue | None:
    frame, function = use.frame, name[-1]
    if function == "SYS_CONTEXT":
        return session_context.read_attribute(frame, use.text, arguments)
    if function == "USERENV":
        return session_context.read_userenv_attribute(frame, use.text, arguments)
    if passthrough.PASSTHROUGH_PACKAGE not in name:
        return xml_generation.trace_xml_call(frame, function, use.text, use.site, arguments)
    rows = get_argument(arguments, 0, "C", "S").abstract_value
    if function == "EXECUTE_IMMEDIATE":
        text, rows = passthrough.convert_to_oracle_syntax(rows), UNSET
        with passthrough.enter_remote_database(frame, link):
            DynamicSqlExecution(frame, use.site, lambda _: None).trace_rows(text)
    return AbstractValue(replace(data.get_row_dependencies(rows), text=use.text))  # a row count
