"""Oracle-supplied procedures that move data, such as DBMS_SQL and DBMS_LOB."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from lineage.column_lineage import ColumnLineage, build_conditions, derive_value
from lineage.identity import join_name_parts
from lineage.plsql.abstract_values import data, templates
from lineage.plsql.abstract_values.data import UNSET, AbstractValue
from lineage.plsql.dynamic.execution import DynamicSqlExecution
from lineage.plsql.expressions import evaluation
from lineage.plsql.expressions.calls import CallArgument
from lineage.plsql.expressions.names import XML_PACKAGES, NameReference
from lineage.plsql.program_index import types
from lineage.plsql.statements.frame import Frame
from lineage.plsql.supplied import passthrough, session_context, xml_generation
from lineage.plsql.supplied.arguments import get_argument
from lineage.plsql.syntax import tree
from lineage.shell_commands import build_program_finding, find_untraced_programs
from lineage.sql.supplied_routines import build_untraced_call_finding

# The position and name of the argument that is run as SQL.
_SQL_ARGUMENTS = {
    "DBMS_UTILITY.EXEC_DDL_STATEMENT": (0, "PARSE_STRING"),
    "DBMS_PARALLEL_EXECUTE.RUN_TASK": (1, "SQL_STMT"),
    "DBMS_JOB.SUBMIT": (1, "WHAT"),
    "DBMS_SCHEDULER.CREATE_JOB": (2, "JOB_ACTION"),
}
# The position and name of the argument appended to the LOB in the first argument.
_LOB_APPEND_ARGUMENTS = {
    "DBMS_LOB.APPEND": (1, "SRC_LOB"),
    "DBMS_LOB.COPY": (1, "SRC_LOB"),
    "DBMS_LOB.WRITEAPPEND": (2, "BUFFER"),
    "DBMS_LOB.WRITE": (3, "BUFFER"),
    "DBMS_LOB.FRAGMENT_INSERT": (3, "BUFFER"),
    "DBMS_LOB.FRAGMENT_REPLACE": (4, "BUFFER"),
    "DBMS_LOB.CONVERTTOBLOB": (1, "SRC_CLOB"),
    "DBMS_LOB.CONVERTTOCLOB": (1, "SRC_BLOB"),
}


@dataclass
class _DbmsSqlCursor:
    """One of DBMS_SQL's cursors."""

    site: tree.ReferenceNode
    text: AbstractValue
    binds: dict[str, CallArgument] = field(default_factory=dict)


class SuppliedPackageTracer:
    def __init__(self, frame: Frame, run: Callable[[tree.Statements], None]) -> None:
        self._frame = frame
        self._run = run
        self._cursors: dict[str, _DbmsSqlCursor] = {}

    def trace_call(self, node: tree.ReferenceNode) -> bool:
        """Trace `node` if it calls an Oracle-supplied procedure, and return whether it does."""
        name = join_name_parts(*node.name[-2:])
        first = node.suffixes[0] if node.suffixes else ""
        if isinstance(first, str) or not name.startswith(("DBMS_", "UTL_")):
            return False
        arguments = evaluation.evaluate_arguments(self._frame, first)
        if name in _SQL_ARGUMENTS:
            self._trace_sql_argument(node, name, arguments)
        elif name in _LOB_APPEND_ARGUMENTS and arguments:
            lob = get_argument(arguments, 0, "DEST_LOB", "LOB_LOC")
            _append_lob(node, lob, get_argument(arguments, *_LOB_APPEND_ARGUMENTS[name]))
        elif name == "DBMS_LOB.CREATETEMPORARY" and (store := get_argument(arguments, 0, "LOB_LOC").store):
            store(UNSET)
        elif name == "DBMS_SESSION.SET_CONTEXT":
            session_context.set_attribute(self._frame, arguments)
            return True
        elif name in session_context.USERENV_SETTERS:
            session_context.set_userenv_attribute(self._frame, name, arguments)
        elif name.startswith(XML_PACKAGES):
            xml_generation.trace_xml_call(self._frame, node.name[-1], node.text, node, arguments)
            return True
        elif name.startswith(passthrough.PASSTHROUGH_PACKAGE):
            self._trace_passthrough(node, arguments)
            return True
        elif name.startswith("DBMS_SQL.") and arguments:
            self._trace_dbms_sql(node, node.name[-1], arguments)
        elif name in ("DBMS_MVIEW.REFRESH", "DBMS_SNAPSHOT.REFRESH"):
            self._trace_refresh(get_argument(arguments, 0, "LIST"))
        elif finding := build_untraced_call_finding(node.name):
            self._frame.record_finding(finding)
        if name == "DBMS_LOB.READ" or not name.startswith(("DBMS_SQL.", "DBMS_LOB.", "DBMS_OUTPUT.PUT")):
            result = NameReference(self._frame, node.text, node).derive_from_arguments([arguments])
            is_file_read = name.startswith("UTL_FILE.GET_")
            evaluation.assign_unset_arguments(
                arguments, _build_file_content(result.value) if is_file_read else result
            )
        return True

    def _trace_sql_argument(
        self, node: tree.ReferenceNode, name: str, arguments: Sequence[CallArgument]
    ) -> None:
        kind = get_argument(arguments, 1, "JOB_TYPE").text.upper() if name.endswith("CREATE_JOB") else "PLSQL"
        if "PLSQL" in kind or "STORED" in kind:
            DynamicSqlExecution(self._frame, node, self._run).trace_rows(
                get_argument(arguments, *_SQL_ARGUMENTS[name]).abstract_value
            )
        elif kind and "CHAIN" not in kind:
            action = get_argument(arguments, *_SQL_ARGUMENTS[name])
            for template in action.abstract_value.effective_templates:
                for program in find_untraced_programs(template.literal or "$JOB_ACTION"):
                    self._frame.record_finding(build_program_finding(program))

    def _trace_dbms_sql(
        self, node: tree.ReferenceNode, procedure: str, arguments: Sequence[CallArgument]
    ) -> None:
        """Trace a statement at PARSE and again at each bind, storing its rows in the cursor."""
        cursor, value = get_argument(arguments, 0, "C"), get_argument(arguments, 2, "VALUE")
        if procedure == "PARSE":
            self._cursors[cursor.text.upper()] = _DbmsSqlCursor(
                node, _get_statement_text(get_argument(arguments, 1, "STATEMENT"))
            )
        parsed = self._cursors.get(cursor.text.upper())
        if parsed and procedure.startswith("BIND_"):
            bound = (
                value._replace(abstract_value=data.get_element(value.abstract_value))
                if procedure == "BIND_ARRAY"
                else value
            )
            for template in get_argument(arguments, 1, "NAME").abstract_value.templates:
                parsed.binds[":" + (template.literal or "").upper().lstrip(":")] = bound
        if parsed and procedure.startswith(("PARSE", "BIND_")):
            rows = DynamicSqlExecution(
                self._frame, parsed.site, self._run, named_binds=parsed.binds
            ).trace_rows(parsed.text)
            if cursor.store:
                cursor.store(rows)
        elif procedure.startswith("COLUMN_VALUE") and value.store:
            value.store(_get_column(cursor.abstract_value, get_argument(arguments, 1, "POSITION").text))

    def _trace_passthrough(self, node: tree.ReferenceNode, arguments: Sequence[CallArgument]) -> None:
        """Trace a call as its DBMS_SQL equivalent, in the database behind the call's link."""
        procedure, statement = node.name[-1], get_argument(arguments, 1, "STMT")
        if procedure == "PARSE":
            text = passthrough.convert_to_oracle_syntax(statement.abstract_value)
            arguments = [get_argument(arguments, 0, "C"), CallArgument(text, statement.text)]
        else:
            parameters = enumerate(("C", "POS", "VAL"))
            arguments = [get_argument(arguments, *parameter)._replace(name="") for parameter in parameters]
        equivalent = "COLUMN_VALUE" if procedure.startswith("GET_VALUE") else procedure
        with passthrough.enter_remote_database(self._frame, node.link):
            self._trace_dbms_sql(node, equivalent, arguments)

    def _trace_refresh(self, views: CallArgument) -> None:
        frame = self._frame
        for template in views.abstract_value.templates:
            for name in filter(None, (template.literal or "").upper().replace(" ", "").split(",")):
                view = types.resolve_table(frame.program_index, tuple(name.split(".")), frame.scope)
                if definition := frame.program_index.catalog.find_definition(view):
                    frame.record_call("oracle:" + definition.ref.id, is_step=True)
                else:
                    message = f"The job refreshes the materialized view {view.id}, which no source defines."
                    frame.report_finding(
                        "missing definition",
                        message,
                        "Add its definition.",
                        "tables",
                        code="missing-materialized-view",
                        subject=view.id,
                    )


def _get_statement_text(statement: CallArgument) -> AbstractValue:
    """Return the text of `statement`. An array of lines is ordered only by literal subscripts."""
    if statement.abstract_value.shape != "collection":
        return statement.abstract_value
    lines = {
        key: line for key, line in statement.abstract_value.parts.items() if line.value is not UNSET.value
    }
    combined = replace(data.collapse_value(statement.abstract_value), text=statement.text)
    if not lines or not all(key.isdecimal() for key in lines):
        return AbstractValue(combined)
    fragments = [
        fragment
        for key in sorted(lines, key=int)
        for fragment in (lines[key].effective_templates, templates.build_literal("\n"))
    ]
    return AbstractValue(combined, templates=templates.concatenate_templates(fragments))


def _build_file_content(handle: ColumnLineage) -> AbstractValue:
    """The fields in the directory and file name of `handle` select the content, but supply none of it."""
    content = ColumnLineage(handle.text, steps=handle.steps)
    return AbstractValue(content.add_conditions(build_conditions("lookup", handle), handle.tables))


def _get_column(rows: AbstractValue, position: str) -> AbstractValue:
    is_certain = position.isdecimal() and len(position) < 5
    return (
        data.get_member_at(rows, int(position) - 1, "")
        if is_certain
        else AbstractValue(data.collapse_value(rows))
    )


def _append_lob(node: tree.ReferenceNode, lob: CallArgument, added: CallArgument) -> None:
    value = derive_value(
        node.text, {argument.text: data.collapse_value(argument.abstract_value) for argument in (lob, added)}
    )
    if lob.store:
        lob.store(
            AbstractValue(
                data.truncate_value(value),
                templates=templates.concatenate_templates(
                    (lob.abstract_value.effective_templates, added.abstract_value.effective_templates)
                ),
            )
        )
