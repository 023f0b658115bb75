"""A short Markdown comment for a pull request. No text from the code becomes markup."""

from collections.abc import Iterator

from lineage.formatting import format_count, format_names
from reports.cells import format_single_line
from reports.formats.markdown import escape_paragraph
from reports.pull_request import Review, ReviewProblem

# With these the comment stays far below GitHub's limit of 65,536 characters.
_MAX_ITEMS, _MAX_LOCATIONS, _MAX_ITEM_LENGTH = 10, 3, 400


def render_comment(review: Review) -> str:
    if review.problems:
        conclusion = f"this change causes {format_count(len(review.problems), 'problem')}"
    else:
        conclusion = "part of this change could not be checked" if review.unchecked else "nothing breaks"
    lines = [f"## Headwater: {conclusion}"]
    for title, items in (
        ("What breaks", list(map(_format_problem, review.problems))),
        ("Not checked", review.unchecked),
        ("What changes", review.changes),
        ("Reports hit", [f"{name} ({severity})" for name, severity in review.reports]),
        ("Who to tell", review.stewards),
    ):
        lines += _iter_section(title, items)
    for note in review.notes:
        lines += ("", escape_paragraph(note))
    return "".join(line + "\n" for line in lines)


def _format_problem(problem: ReviewProblem) -> str:
    positions = list(dict.fromkeys(location.format_position() for location in problem.locations))
    text = f"{problem.name}, {problem.problem}: {problem.detail}"
    if positions:
        text += f" Edit {format_names(positions, _MAX_LOCATIONS)}."
    for severity, count in problem.table_counts.items():
        text += f" {severity.capitalize()}: {format_count(count, 'table')}." * bool(count)
    return text


def _iter_section(title: str, items: list[str]) -> Iterator[str]:
    if items:
        yield from ("", f"**{title}**", "")
    for text in map(format_single_line, items[:_MAX_ITEMS]):
        yield "- " + escape_paragraph(text[:_MAX_ITEM_LENGTH] + "…" * (len(text) > _MAX_ITEM_LENGTH))
    if items[_MAX_ITEMS:]:
        yield f"- and {len(items) - _MAX_ITEMS:,} more"
