"""The outcome of `headwater check` for a code review: a Markdown comment, and SARIF."""

from typing import NamedTuple


class CodeLocation(NamedTuple):
    code_id: str  # of an interface or a job
    path: str  # a file, relative to the repository if it is inside; or a path in a tool's repository
    line: int | None
    is_in_repository: bool

    def format_position(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path or self.code_id


class ReviewProblem(NamedTuple):
    problem: str
    name: str
    detail: str
    locations: list[CodeLocation]
    table_counts: dict[str, int]  # by severity


class Review(NamedTuple):
    problems: list[ReviewProblem]
    changes: list[str]
    reports: list[tuple[str, str]]  # name and severity
    stewards: list[str]
    unchecked: list[str]  # one message for each thing that could hide a break
    notes: list[str]
    changed_files: list[str]  # relative to the repository
