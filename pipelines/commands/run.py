"""`headwater run`."""

from typing import Annotated

import typer

from pipelines.config import load_config
from pipelines.console.options import DEFAULT_WORKSPACE, ConfigOption, Neo4jOption, WorkspaceOption
from pipelines.console.terminal import finish_run, show_progress


def run_run(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Files, directories, zips or configured sources."),
    ] = None,
    neo4j: Neo4jOption = None,
    at: Annotated[
        str | None, typer.Option(metavar="DATE", help="Date this version, to back-fill from old exports.")
    ] = None,
    accept_shrink: Annotated[
        bool, typer.Option("--accept-shrink", help="Accept a source that is empty or sharply smaller.")
    ] = False,
    take_over: Annotated[
        bool, typer.Option("--take-over", help="Load a Neo4j database that another workspace has loaded.")
    ] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
) -> None:
    """Read sources, compute their lineage and load it. With no PATH, read the configured sources."""
    from pipelines.extract.stage import SourceSelection
    from pipelines.run import RunOptions, execute_run

    sources = SourceSelection(paths or [], accept_shrink)
    options = RunOptions(workspace, load_config(config), sources, neo4j, at, take_over)
    with show_progress() as progress:
        summary = execute_run(options, progress)
    finish_run(summary)
