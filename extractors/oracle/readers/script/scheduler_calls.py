"""Calls of DBMS_SCHEDULER and DBMS_JOB with literal arguments, as rows of the dictionary."""

from msgspec.structs import replace

from extractors.oracle import rows
from extractors.oracle.readers.script.session import OwnedName, ScriptSession
from extractors.oracle.readers.script.untraced import list_command_statements
from extractors.oracle.secrets import without_secrets
from lineage.digests import compute_digest
from lineage.sql import Tokens, tokenize
from lineage.sql.tokens import STRING

LiteralArguments = dict[str, str]  # only those whose value is certain

_JOB_TYPES = ("PLSQL_BLOCK", "STORED_PROCEDURE", "CHAIN", "EXECUTABLE", "EXTERNAL_SCRIPT", "SQL_SCRIPT")
_PARAMETERS = {
    "CREATE_JOB": "JOB_NAME JOB_TYPE JOB_ACTION - - - - - ENABLED - COMMENTS",
    "CREATE_PROGRAM": "PROGRAM_NAME PROGRAM_TYPE PROGRAM_ACTION - - COMMENTS",
    "DEFINE_CHAIN_STEP": "CHAIN_NAME STEP_NAME PROGRAM_NAME",
    "DEFINE_CHAIN_EVENT_STEP": "CHAIN_NAME STEP_NAME",
    "DEFINE_CHAIN_RULE": "CHAIN_NAME CONDITION ACTION",
    "ALTER_CHAIN": "CHAIN_NAME STEP_NAME ATTRIBUTE VALUE",
    "SET_ATTRIBUTE": "NAME ATTRIBUTE VALUE",
    "ENABLE": "NAME",
    "DISABLE": "NAME",
    "SUBMIT": "JOB WHAT",
    "ISUBMIT": "JOB WHAT",
}


def read_scheduler_calls(session: ScriptSession, tokens: Tokens) -> None:
    for index in tokens.iter_indexes({"DBMS_SCHEDULER", "DBMS_JOB"}):
        call = tokens.get_word(index + 2)
        if call in _PARAMETERS and tokens.get_word(index + 3) == "(":
            session.line = tokens.get_line(index)
            _read_call(
                session, call, _parse_arguments(tokens.get_enclosed(index + 3), _PARAMETERS[call].split())
            )


def evaluate_literal(tokens: Tokens) -> str | None:
    """The value of strings joined by `||`, or of a number, TRUE or FALSE."""
    parts = []
    for part in tokens.split("||"):
        if part.words == [STRING]:
            parts.append(part.get_string(0))
        elif len(part) == 1 and (part.get_word(0).isdigit() or part.get_word(0) in ("TRUE", "FALSE")):
            parts.append(part.get_word(0))
        elif (
            part.matches_at(0, "CHR", "(") and len(part) == 4 and part.get_word(2) in ("9", "10", "13", "39")
        ):
            parts.append(chr(int(part.get_word(2))))
        else:
            return None
    return "".join(parts)


def _parse_arguments(items: Tokens, parameters: list[str]) -> LiteralArguments:
    values = {}
    for position, argument in enumerate(items.split()):
        if argument.get_word(1) == "=>":
            name, value = argument.get_word(0), evaluate_literal(argument[2:])
        else:
            name, value = (
                parameters[position] if position < len(parameters) else "-",
                evaluate_literal(argument),
            )
        if value is not None:
            values[name] = value
    return values


def _read_call(session: ScriptSession, call: str, arguments: LiteralArguments) -> None:
    subject = next(
        (arguments[key] for key in ("JOB_NAME", "CHAIN_NAME", "NAME", "PROGRAM_NAME") if key in arguments), ""
    )
    qualified_name = _parse_name(session, subject)
    if call.endswith("SUBMIT") and (what := arguments.get("WHAT")):
        number = arguments.get("JOB") or compute_digest(what).hex()[:6]  # Oracle would choose one
        session.add_row(without_secrets(rows.QueuedJob(schema_user=session.schema, job=number, what=what)))
    elif call == "CREATE_JOB" and not (
        qualified_name.name and {"JOB_ACTION", "PROGRAM_NAME", "JOB_TYPE"} & {*arguments}
    ):
        session.add_row(rows.ScriptStatement(kind="scheduler"))
    elif not qualified_name.name:
        return
    elif call == "CREATE_JOB":
        session.replace_row(
            qualified_name, without_secrets(_build_job_row(session, qualified_name, arguments))
        )
    elif call == "CREATE_PROGRAM":
        program = rows.SchedulerProgram(
            qualified_name.owner, program_name=qualified_name.name, comments=arguments.get("COMMENTS", "")
        )
        kind, action = arguments.get("PROGRAM_TYPE", "").upper(), arguments.get("PROGRAM_ACTION", "")
        session.replace_row(
            qualified_name, without_secrets(replace(program, program_type=kind, program_action=action))
        )
    elif call in ("ENABLE", "DISABLE"):
        for item in subject.split(","):
            _set_attribute(session, _parse_name(session, item), "ENABLED", str(call == "ENABLE").upper())
    elif call == "SET_ATTRIBUTE" and "VALUE" in arguments:
        _set_attribute(session, qualified_name, arguments.get("ATTRIBUTE", "").upper(), arguments["VALUE"])
    elif "CHAIN" in call:
        _read_chain_call(session, call, qualified_name, arguments)


def _build_job_row(
    session: ScriptSession, qualified_name: OwnedName, arguments: LiteralArguments
) -> rows.SchedulerJob:
    kind, program = arguments.get("JOB_TYPE", ""), arguments.get("PROGRAM_NAME", "")
    if kind and kind.upper() not in _JOB_TYPES:  # the form whose second parameter is a program
        kind, program, arguments = "", kind, {**arguments, "JOB_ACTION": ""}
    program_name = _parse_name(session, program, qualified_name.owner) if program else OwnedName("", "")
    return rows.SchedulerJob(
        qualified_name.owner,
        job_name=qualified_name.name,
        job_type=kind.upper(),
        job_action=arguments.get("JOB_ACTION", ""),
        program_owner=program_name.owner,
        program_name=program_name.name,
        enabled=arguments.get("ENABLED", "FALSE"),
        comments=arguments.get("COMMENTS", ""),
    )


def _read_chain_call(
    session: ScriptSession, call: str, chain: OwnedName, arguments: LiteralArguments
) -> None:
    name = _parse_name(session, arguments.get("STEP_NAME", "")).name
    key = OwnedName(chain.owner, f"{chain.name}.{name}")
    if call == "DEFINE_CHAIN_RULE":
        rule = rows.ChainRule(chain.owner, chain_name=chain.name, condition=arguments.get("CONDITION", ""))
        session.add_row(replace(rule, action=arguments.get("ACTION", "")))
    elif call != "ALTER_CHAIN" and name:
        program_name = _parse_name(session, arguments.get("PROGRAM_NAME", ""), chain.owner)
        step = rows.ChainStep(chain.owner, chain_name=chain.name, step_name=name)
        session.replace_row(
            key, replace(step, program_owner=program_name.owner, program_name=program_name.name)
        )
    elif arguments.get("ATTRIBUTE", "").upper() == "SKIP":
        session.update_row(rows.ChainStep, key, lambda step: replace(step, skip=arguments.get("VALUE", "")))


def _set_attribute(session: ScriptSession, qualified_name: OwnedName, attribute: str, value: str) -> None:
    is_own = True
    if attribute in ("ENABLED", "JOB_ACTION", "COMMENTS"):
        change = {attribute.lower(): value}
        is_own = session.update_row(
            rows.SchedulerJob, qualified_name, lambda job: without_secrets(replace(job, **change))
        )
    elif attribute == "PROGRAM_ACTION":
        is_own = session.update_row(
            rows.SchedulerProgram,
            qualified_name,
            lambda row: without_secrets(replace(row, program_action=value)),
        )
    if not is_own and (attribute, value) == ("ENABLED", "TRUE"):
        session.add_row(rows.ScriptStatement(qualified_name.owner, kind="enable", text=qualified_name.name))
    if not is_own and attribute.endswith("_ACTION"):  # another file creates it, so this script gets the links
        statements = list_command_statements("HOST", value) if "/" in value and ";" not in value else []
        code = rows.ScriptStatement(kind="code", text=f"BEGIN {value.strip().rstrip(';')}; END;")
        for statement in statements or [without_secrets(code)]:
            session.add_row(statement)


def _parse_name(session: ScriptSession, text: str, owner: str | None = None) -> OwnedName:
    return session.parse_name(tokenize(text), 0, owner)[0]
