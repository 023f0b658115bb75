"""The changes of a pull request in a reviewer's terms, one line for each table or job."""

from collections.abc import Iterable

from lineage.graphs import group_pairs
from lineage.history.changes import Change

# These follow from an expression or a definition, whose own change is listed.
_DERIVED_PROPERTIES = ("kind", "assumed", "inferred", "type_inferred", "basis", "fills_slice", "reads_slices")


def summarize_changes(changes: Iterable[Change]) -> list[str]:
    """Objects that are only added come last."""
    groups = group_pairs((c.table_id or c.subject, c) for c in changes if c.what != "Finding")
    lines = []
    for name, group in groups.items():
        whole = [c for c in group if c.what in ("Table", "Job") and c.change in ("added", "removed")]
        phrases = list(map(_format_change, whole or _drop_implied_changes(group)))
        repeats_table = name.partition(":")[2] in groups  # as a view's job does
        if phrases and not (whole and repeats_table):
            is_new = any(change.change == "added" for change in whole)
            lines.append((is_new, f"{name}: {'; '.join(dict.fromkeys(phrases))}"))
    return [line for _, line in sorted(lines)]


def _drop_implied_changes(changes: list[Change]) -> list[Change]:
    """A field or a load comes and goes with its mappings, and an expression with its sources."""
    fields = {(c.change, c.subject) for c in changes if c.what == "Field"}
    loads = {(c.change, c.detail) for c in changes if c.what == "Interface"}
    rewritten = {c.subject for c in changes if c.what == "Mapping" and c.detail.startswith("expression in ")}

    def is_implied(change: Change) -> bool:
        if change.change == "altered":
            name = change.detail.partition(" in ")[0]
            is_inferred_type = name == "type" and not (change.before and change.after)
            return is_inferred_type or (change.what != "Table" and name in _DERIVED_PROPERTIES)
        if change.what == "Mapping":
            return (change.change, change.subject) in fields or (change.change, change.detail) in loads
        return change.what == "USED_IN" and change.subject in rewritten

    return [change for change in changes if not is_implied(change)]


def _format_change(change: Change) -> str:
    field = change.subject.removeprefix(change.table_id + ".") if change.subject != change.table_id else ""
    name = change.detail.partition(" in ")[0]
    value = change.after or change.before
    match change.what, change.change:
        case _, "renamed":
            return f"renamed from {change.before}"
        case "Table" | "Job", "added" | "removed":
            return f"{value or change.what.lower()} {change.change}"
        case "Field", "added" | "removed":
            return f"field {field} {change.change}"
        case "Interface", "added" | "removed":
            return f"{value} {change.change} ({change.detail.partition(' > ')[0]})"
        case "Mapping", "added" | "removed":
            return f"{field} is now {value}" if change.change == "added" else f"{field} is no longer filled"
        case "Mapping", "altered" if name == "expression":
            return f"{field} is now {change.after}, was {change.before}"
        case "USED_IN", _ if field:
            return f"{field} has other sources"
        case "USED_IN", _:
            return f"{'now' if change.change == 'added' else 'no longer'} reads {value}"
        case "CONTROLS", _:
            return f"a condition on {field or 'its rows'} changed"
        case _, "altered":
            prefix = f"{field} " if change.what in ("Field", "Mapping") else ""
            return f"{prefix}{name} {change.before or 'none'} to {change.after or 'none'}"
    return f"{change.what.lower().replace('_', ' ')} {change.change}: {value}"
