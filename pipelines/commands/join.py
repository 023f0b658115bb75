"""`headwater join`: confirm or reject duplicate candidates in bulk."""

from typing import TYPE_CHECKING, Annotated

import typer

from lineage.errors import UsageError
from lineage.formatting import format_count
from pipelines.config import DEFAULT_PATH, load_config
from pipelines.console.options import (
    DEFAULT_WORKSPACE,
    ConfigOption,
    FormatOption,
    Neo4jOption,
    WorkspaceOption,
)
from pipelines.console.output import write_result
from pipelines.console.terminal import finish_run, print_note, show_progress
from reports.results import build_result

if TYPE_CHECKING:
    from lineage.duplicate_candidates import DuplicateCandidate

_USAGE_HINT = (
    "`headwater join TABLE MAY_BE` joins a pair or confirms its merge; with --separate it keeps them apart. "
    "Patterns select many at once, as in '*' 'DWH.SRC.*'."
)


def run_join(
    table: Annotated[str | None, typer.Argument(help="An id or a pattern, for the column `table`.")] = None,
    may_be: Annotated[str, typer.Argument(help="The same, for the column `may_be`.")] = "*",
    separate: Annotated[
        bool, typer.Option("--separate", help="Record that the tables are different, and undo their merge.")
    ] = False,
    format_name: FormatOption = None,
    neo4j: Neo4jOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
) -> None:
    """List the look-alike tables and inferred merges, or decide which are one table.

    This adds lines under [same_tables] or [different_tables], and recomputes the lineage.
    To undo it, remove the lines and run.
    """
    from lineage.duplicate_candidates import DuplicateCandidate, list_duplicate_candidates
    from pipelines.run import RunOptions, execute_run
    from pipelines.starter.config import add_table_pairs
    from pipelines.workspace.database import open_for_reading
    from pipelines.workspace.snapshots import load_current_snapshot

    if separate and table is None:
        raise UsageError("--separate needs TABLE. `headwater join` lists the pairs.")
    load_config(config)
    with open_for_reading(workspace) as open_workspace:
        pairs = list_duplicate_candidates(load_current_snapshot(open_workspace))
    if table is None:
        advice = _USAGE_HINT if pairs else "No table has a look-alike."
        write_result(
            build_result("join", "Tables that may be one", DuplicateCandidate._fields, pairs, advice),
            format_name,
        )
        return
    selected = _select_pairs(pairs, table, may_be, allow_several=separate)
    section = "different_tables" if separate else "same_tables"
    add_table_pairs(config or DEFAULT_PATH, section, selected)
    print_note(f"Added {format_count(len(selected), 'line')} under [{section}] in {config or DEFAULT_PATH}.")
    with show_progress() as progress:
        summary = execute_run(RunOptions(workspace, load_config(config), neo4j=neo4j), progress)
    finish_run(summary)


def _select_pairs(
    pairs: list[DuplicateCandidate], table: str, may_be: str, *, allow_several: bool
) -> dict[str, list[str]]:
    """Unless `allow_several`, skip a table that matches several others: at most one of them is correct."""
    from lineage.duplicate_candidates import filter_candidates

    matches = filter_candidates(pairs, table, may_be)
    selected = {name: others for name, others in matches.items() if allow_several or not others[1:]}
    for name, others in matches.items():
        if name not in selected:
            print_note(f"{name} is skipped: it may be {' or '.join(others)}. Name one of them.")
    if not selected:
        raise UsageError(f"No unique pair matches {table} and {may_be}. `headwater join` lists the pairs.")
    return selected
