"""Data-flow analysis of PL/SQL.

Stored code is registered with `declare_unit`, then traced with `trace_stored_code`. Other code that may call
it is traced in a context from `create_context`, whose `findings` collect analysis problems.

`syntax` parses, and `program_index` resolves units and types. `statements` computes a routine's summary over
the `abstract_values` of its variables. `expressions` evaluates expressions and applies a summary at each
call. `dynamic` resolves dynamic SQL. `jobs` and `session` convert summaries to results.
"""

from lineage.plsql.dynamic.row_sources import Cells, ConfigurationRows, declare_configuration_rows
from lineage.plsql.jobs import trace_stored_code
from lineage.plsql.probing import (
    ProbedCode,
    ProbedUnit,
    ScriptCode,
    find_input_fields,
    find_variable_flows,
    iter_dynamic_statements,
)
from lineage.plsql.program_index.registry import declare_unit
from lineage.plsql.results import CallResult, CodeKind, StoredCode, TraceResult
from lineage.plsql.session import (
    add_function_queries,
    add_routine_tables,
    call_routine,
    create_context,
    trace_code,
)
from lineage.plsql.variable_flows import VariableFlows

__all__ = [
    "CallResult",
    "Cells",
    "CodeKind",
    "ConfigurationRows",
    "ProbedCode",
    "ProbedUnit",
    "ScriptCode",
    "StoredCode",
    "TraceResult",
    "VariableFlows",
    "add_function_queries",
    "add_routine_tables",
    "call_routine",
    "create_context",
    "declare_configuration_rows",
    "declare_unit",
    "find_input_fields",
    "find_variable_flows",
    "iter_dynamic_statements",
    "trace_code",
    "trace_stored_code",
]
