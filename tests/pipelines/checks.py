"""Runs `headwater check` on a change to a small warehouse."""

from lineage.progress import ignore_progress
from pipelines.config import Config
from pipelines.proposal import evaluate_proposal
from pipelines.workspace.database import open_memory_copy
from tests.support.scripts import write_scripts

RUN_COMMAND = "from pipelines.cli import main; main()"


def run_check(workspace, directory, **scripts):
    with open_memory_copy(workspace) as workspace_copy:
        report = evaluate_proposal(
            workspace_copy, [str(write_scripts(directory, **scripts))], Config(), ignore_progress
        )
    assert not report.errors
    return {(item.problem, item.subject) for item in report.result.breaks}, report.result.unchecked
