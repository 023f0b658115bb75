"""Findings about sheet rows. Messages omit the row number, so moving a row changes no finding."""

from collections.abc import Collection, Iterable

from lineage.analysis import Finding, HiddenLinks, SheetEntry
from lineage.formatting import format_names
from lineage.identity import TableRef
from lineage.typed_names import MIN_SIMILARITY, find_similar_names

_MAX_COMPARISONS = 20_000_000  # across all suggestions; bounds the time spent on a stale sheet
_MAX_LISTED_IDS = 5
_LINK_LOSING_KINDS = ("unknown name", "ambiguous name", "incomplete row")
_MIN_CLOSE_SIMILARITY = 85  # of 100


class FindingReporter:
    def __init__(self) -> None:
        self.findings: list[tuple[str, Finding]] = []
        self._comparison_count = 0

    def add_finding(
        self,
        entry: SheetEntry,
        kind: str,
        message: str,
        remedy: str,
        tables: Iterable[TableRef] = (),
        *,
        code: str,
        subject: str,
    ) -> None:
        loses_link = entry.kind in ("links", "reports") and kind in _LINK_LOSING_KINDS
        hides: HiddenLinks = "nothing" if not loses_link else "fields" if tables else "tables"
        finding = Finding(
            kind,
            message,
            remedy,
            hides,
            frozenset(tables),
            entry.location,
            entry.line,
            code=code,
            subject=subject,
        )
        self.findings.append((entry.source, finding))

    def report_unknown_name(
        self,
        entry: SheetEntry,
        object_kind: str,
        raw_name: str,
        suggestion: str,
        tables: Iterable[TableRef] = (),
    ) -> None:
        remedy = f"Did you mean {suggestion}?" if suggestion else "Correct the name, or remove the row."
        if entry.kind == "links":
            remedy += " If no source defines it, mark it in the column New."
        self.add_finding(
            entry,
            "unknown name",
            f"A sheet names the {object_kind} {raw_name}, which is not known.",
            remedy,
            tables,
            code="unknown-object",
            subject=raw_name,
        )

    def report_ambiguous_name(self, entry: SheetEntry, raw_name: str, ids: Collection[str]) -> None:
        message = f"A sheet names {raw_name}, which matches {format_names(sorted(ids), _MAX_LISTED_IDS)}."
        self.add_finding(
            entry,
            "ambiguous name",
            message,
            "Use a qualified name, or a pattern to match all.",
            code="ambiguous-object",
            subject=raw_name,
        )

    def report_incomplete(self, entry: SheetEntry, defect: str, tables: Iterable[TableRef] = ()) -> None:
        row_text = ", ".join(entry.cells.values())[:200]
        message = f"A row {defect}: {row_text}"
        self.add_finding(
            entry,
            "incomplete row",
            message,
            "Complete the row, or remove it.",
            tables,
            code="incomplete-row",
            subject=row_text,
        )

    def find_similar_name(
        self, raw_name: str, candidates: Collection[str], *, is_strict: bool = False
    ) -> str:
        """Return the item of `candidates` most similar to `raw_name`, or '' if none reaches the cutoff."""
        self._comparison_count += len(candidates)
        if self._comparison_count > _MAX_COMPARISONS and not is_strict:
            return ""
        cutoff = _MIN_CLOSE_SIMILARITY if is_strict else MIN_SIMILARITY
        return "".join(find_similar_names(raw_name, list(candidates), limit=1, min_similarity=cutoff))
