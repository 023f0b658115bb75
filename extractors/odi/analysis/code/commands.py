"""A sequence of commands, each run on a target and optionally fed by a query on a source."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PureWindowsPath

from msgspec import Struct
from msgspec.structs import replace

from extractors.odi.analysis.code.analyzer import OdiSqlAnalyzer
from extractors.odi.analysis.code.templates import ExecutionContext
from extractors.odi.analysis.code.tools import (
    ToolCall,
    find_start_calls,
    parse_tool_call,
    resolve_started_job,
)
from extractors.odi.analysis.code.variables import find_variable_refresh
from extractors.odi.analysis.code.work_tables import WorkTableResolver
from extractors.odi.analysis.rows.commands import CommandCode, CommandLogicBuilder, SourceQuery
from extractors.odi.analysis.topology import OdiSchema, resolve_logical_schema
from extractors.odi.readers.normalization import ENCRYPTED
from extractors.odi.technologies import TOOLS, is_sql
from lineage.analysis import ColumnDefinition, Job, TableDefinition, Write
from lineage.catalog import Catalog
from lineage.column_lineage import ColumnLineage
from lineage.identity import Namespace, TableRef
from lineage.plsql import trace_code
from lineage.requirements import require_all_inputs
from lineage.sql import Query, tokenize

_FILE_DRIVER = "SNPS_START_KEY"  # opens the comment that describes a file to ODI's driver


class CommandText(Struct, frozen=True):
    code: str = ""
    schema: str = ""  # logical
    technology: str = ""
    context: str = ""


class OdiCommand(Struct, frozen=True):
    name: str
    target: CommandText
    source: CommandText = CommandText()


def trace_commands(
    job: Job, project: str, commands: Iterable[OdiCommand], catalog: Catalog, is_generated: bool
) -> Job:
    """Return `job` with the writes of `commands`. `is_generated` marks a knowledge module's code."""
    with catalog.open_local_view() as view:
        tracer = CommandTracer(OdiSqlAnalyzer(view, project), is_generated)
        for command in commands:
            tracer.trace_command(command)
        return tracer.analyzer.finalize_job(replace(job, writes=tracer.collect_writes()))


class CommandTracer:
    def __init__(self, analyzer: OdiSqlAnalyzer, is_generated: bool = False) -> None:
        self.analyzer = analyzer
        self._work_tables = WorkTableResolver(is_generated)
        self._logic = CommandLogicBuilder(analyzer, self._work_tables.is_work_table)
        self._writes: list[Write] = []
        # the names of commands, by language
        self._unanalyzed_commands: dict[str, list[str]] = defaultdict(list)
        self._script_source_tables: frozenset[TableRef] = frozenset()

    def trace_command(self, command: OdiCommand) -> None:
        target, source = command.target, command.source
        query = None
        if source.code and target.code and self._is_query(source):
            code = CommandCode(source.code, self._get_execution_context(source))
            query = SourceQuery(code, self.analyzer.trace_query(*code))
        elif source.code:
            self._trace_text(command.name, source, None)
        if target.code:
            self._trace_text(command.name, target, query)

    def trace_sql(
        self, code: str, execution_context: ExecutionContext, source: SourceQuery | None = None
    ) -> None:
        rows = source.rows if source else None
        placeholders, binds = self.analyzer.placeholders, self._build_binds(code, rows) if rows else {}
        sql = placeholders.expand_tags(code, execution_context, binds)
        if placeholders.is_placeholder(sql.strip().rstrip(";")):
            message = (
                f"The text of the command {placeholders.restore_text(sql.strip())} "
                "is only known when it runs."
            )
            tables = rows.tables if rows else frozenset()
            self.analyzer.report_finding(
                "dynamic SQL",
                message,
                hides="tables",
                tables=tables,
                code="dynamic-command",
                subject=placeholders.restore_text(sql.strip()),
            )
            return
        traced = trace_code(sql, self.analyzer.get_sql_context(execution_context), binds)
        self.analyzer.calls += traced.calls
        for write in traced.writes:
            values = {name: placeholders.restore_value(value) for name, value in write.values.items()}
            logic = self._logic.build_logic(write, CommandCode(code, execution_context), source)
            write = replace(
                write,
                values=values,
                conditions=placeholders.restore_conditions(write.conditions),
                logic=logic,
            )
            self._add_write(_add_source_query(write, rows) if rows else write)

    def collect_writes(self, first_stage: int = 0) -> tuple[Write, ...]:
        for language, names in self._unanalyzed_commands.items():
            message = f"{language} is not read, so what these commands do is not known: {', '.join(names)}."
            remedy, tables = "If they move data, describe that in a sheet.", self._script_source_tables
            self.analyzer.report_finding(
                "code that is not SQL",
                message,
                remedy,
                hides="tables",
                tables=tables,
                code="non-sql-command",
                subject=language,
            )
        for name in sorted(self._work_tables.unfilled):
            message = f"The work table {name} is filled by a loader or by other code that is not SQL."
            self.analyzer.report_finding(
                "work table not traced",
                message,
                "Export its mapping too.",
                hides="tables",
                code="unfilled-work-table",
                subject=name,
            )
        return tuple(replace(write, stage=stage) for stage, write in enumerate(self._writes, first_stage))

    def _build_binds(self, code: str, rows: Query) -> dict[str, ColumnLineage]:
        """A `*` over a table that nothing defines has whichever columns the target command binds."""
        binds, tokens = dict(rows.columns), tokenize(code if rows.unexpanded_tables else "")
        for name, _ in (
            tokens.parse_dotted_name(position + 1)
            for position, word in enumerate(tokens.words)
            if word == ":"
        ):
            if len(name) != 1 or find_variable_refresh(self.analyzer.catalog, self.analyzer.project, name[0]):
                continue
            if value := rows.get_column(name[0]):
                binds[name[0]] = value
            else:
                message = f":{name[0]} may be a column of more than one table of the source command."
                remedy = "Add their definitions."
                self.analyzer.report_finding(
                    "ambiguous column",
                    message,
                    remedy,
                    tables=rows.tables,
                    code="ambiguous-bind",
                    subject=name[0],
                )
        return binds

    def _trace_text(self, name: str, text: CommandText, source: SourceQuery | None) -> None:
        if text.code == ENCRYPTED:
            self.analyzer.report_finding(
                "encrypted code",
                f"The command {name} is encrypted.",
                hides="tables",
                code="encrypted-command",
                subject=name,
            )
        elif is_sql(text.technology):
            self.trace_sql(text.code, self._get_execution_context(text), source)
        else:
            self._trace_script(name, text, source.rows if source else None)

    def _trace_script(self, name: str, text: CommandText, rows: Query | None) -> None:
        analyzer, tool = self.analyzer, parse_tool_call(text.code) if text.technology == TOOLS else None
        started = (
            resolve_started_job(call, analyzer.catalog, analyzer.findings)
            for call in find_start_calls(text.code)
        )
        analyzer.calls += filter(None, started)
        if tool and tool.name == "SQLUNLOAD" and (tool.rest or tool.options.get("QUERY")):
            self._trace_unload(tool, text)
        elif not (tool and tool.moves_no_rows):
            language = text.code.split()[0] if tool else text.technology.replace("_", " ").title()
            self._unanalyzed_commands[language].append(name)
            self._script_source_tables |= rows.tables if rows else frozenset()

    def _trace_unload(self, tool: ToolCall, text: CommandText) -> None:
        execution_context = ExecutionContext(self._get_execution_context(text).schema)
        code = CommandCode(tool.options.get("QUERY") or tool.rest, execution_context)
        rows = self.analyzer.trace_query(*code)
        path = PureWindowsPath(tool.options.get("FILE", ""))  # which takes either kind of slash
        file = TableRef(
            Namespace(schema=path.parent.as_posix() if len(path.parts) > 1 else ""), path.name, True
        )
        values = {name or f"COLUMN_{n}": value for n, (name, value) in enumerate(rows.columns, 1)}
        logic = self._logic.build_query_logic(SourceQuery(code, rows), tuple(values))
        self._add_write(
            Write(
                file,
                "replace",
                values,
                rows.conditions,
                rows.tables,
                requirement=rows.requirement,
                logic=logic,
            )
        )

    def _add_write(self, write: Write) -> None:
        resolved = self._work_tables.resolve_write(write)
        if resolved is None:
            if columns := tuple(map(ColumnDefinition, self._work_tables.get_columns(write.target))):
                self.analyzer.catalog.redefine_table(TableDefinition(write.target, columns=columns))
            return
        truncation = next(
            (w for w in self._writes if w.target == resolved.target and _is_truncation(w)), None
        )
        if truncation and resolved.operation == "insert":
            self._writes.remove(truncation)
            resolved = replace(resolved, operation="replace")
        self._writes.append(replace(resolved, line=None))

    def _get_execution_context(self, text: CommandText) -> ExecutionContext:
        schema = (
            resolve_logical_schema(self.analyzer.catalog, text.schema, text.context)
            if text.schema
            else OdiSchema()
        )
        if _FILE_DRIVER in text.code:
            return ExecutionContext(schema, "FILE")
        is_general = text.technology in ("", "GENERIC_SQL")
        return ExecutionContext(schema, schema.technology if is_general else text.technology)

    def _is_query(self, text: CommandText) -> bool:
        if not is_sql(text.technology):
            return False
        sql = self.analyzer.placeholders.expand_tags(text.code, self._get_execution_context(text))
        return tokenize(sql).get_word(0) in ("SELECT", "WITH", "(", "SEL")


def _add_source_query(write: Write, rows: Query) -> Write:
    """The target command runs once for each row of the source command."""
    requirement = require_all_inputs((write.get_requirement(), rows.get_requirement()))
    return replace(
        write,
        conditions=write.conditions | rows.conditions,
        tables=write.tables | rows.tables,
        requirement=requirement,
    )


def _is_truncation(write: Write) -> bool:
    return write.operation in ("delete", "replace") and not (write.values or write.conditions or write.tables)
