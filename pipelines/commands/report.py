"""`headwater report`."""

from typing import Annotated

import typer

from lineage.errors import UsageError
from pipelines.config import load_config
from pipelines.console.options import DEFAULT_WORKSPACE, ConfigOption, Neo4jOption, WorkspaceOption
from pipelines.console.terminal import exit_on_errors, print_note, show_progress
from pipelines.workspace.database import open_for_reading, open_for_writing

_NO_REPORTS_MESSAGE = """No report is configured. Add one to headwater.toml, such as:

[reports.sales-impact]
question = "impact"
arguments = ["FACT_SALES"]
formats = ["html", "xlsx"]"""


def run_report(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Only these reports.")
    ] = None,
    neo4j: Neo4jOption = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    config: ConfigOption = None,
) -> None:
    """Write the configured reports and their index page. `headwater run` does so too."""
    from lineage.formatting import format_count
    from pipelines.reporting import Reporter

    settings = load_config(config)
    if not settings.reports:
        raise UsageError(_NO_REPORTS_MESSAGE)
    report_names = {name.casefold(): name for name in settings.reports}
    if unknown := [name for name in names or () if name.casefold() not in report_names]:
        raise UsageError(f"No report is named {unknown[0]}. There are: {', '.join(settings.reports)}.")
    selected = list(dict.fromkeys(report_names[name.casefold()] for name in names or report_names))
    with open_for_reading(workspace):  # opening for writing would create a missing workspace
        pass
    with open_for_writing(workspace) as open_workspace, show_progress() as progress:
        reporter = Reporter(open_workspace, settings, neo4j, progress)
        errors = reporter.write_reports(selected)
    print_note(
        f"Wrote {format_count(len(set(selected) - set(errors)), 'report')}. Open {reporter.index_path}"
    )
    exit_on_errors(list(errors.values()))
