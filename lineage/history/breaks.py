"""What a proposed change would break, and what could not be checked."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from lineage.history.checks import findings, inserts, removals
from lineage.history.checks.calculations import VariableTracer, check_calculations
from lineage.history.checks.comparison import Break, Comparison, RemovedObject
from lineage.history.checks.type_changes import TypedFields, find_type_breaks


class CheckResult(NamedTuple):
    breaks: list[Break]
    unchecked: list[str]  # one message for each thing that could hide a break


def check_proposal(
    comparison: Comparison,
    removed_objects: Sequence[RemovedObject],
    text_breaks: Iterable[Break],
    searched_tools: Collection[str],
    trace_variables: VariableTracer,
) -> CheckResult:
    """`text_breaks` are the references to `removed_objects` found in the code of `searched_tools`."""
    old_fields = TypedFields(comparison, comparison.old, comparison.old.loads)
    new_fields = TypedFields(comparison, comparison.new, comparison.loads)
    new_fields.dropped_keys = (
        old_fields.types.keys() - new_fields.types.keys() - new_fields.inferred_types.keys()
    )
    breaks = [
        *removals.find_uses_of_removed(comparison, removed_objects, searched_tools),
        *removals.find_private_calls(comparison),
        *removals.find_redirected_synonyms(comparison),
        *removals.find_emptied_tables(comparison),
        *inserts.find_omitted_columns(comparison),
        *inserts.find_shifted_columns(comparison),
        *find_type_breaks(comparison, old_fields, new_fields),
        *text_breaks,
    ]
    from_findings = findings.classify_new_findings(comparison, removed_objects, breaks)
    breaks += from_findings.breaks
    calculated = check_calculations(comparison, old_fields, new_fields, trace_variables, breaks)
    unchecked = {
        *calculated.unchecked,
        *from_findings.unchecked,
        *findings.find_undefined_fields(comparison, removed_objects),
        *findings.find_untraced_uses(comparison, removed_objects, old_fields, new_fields),
    }
    return CheckResult(_merge_breaks(breaks + calculated.breaks), sorted(unchecked))


def _merge_breaks(breaks: list[Break]) -> list[Break]:
    """One row per problem, subject and detail. A job or package whose interface is listed is omitted."""
    users: dict[tuple[str, str, str, str], set[str]] = defaultdict(set)
    for problem, subject, table_id, detail, interface_ids in breaks:
        users[problem, subject, table_id, detail].update(interface_ids)
    merged = []
    for key, user_ids in sorted(users.items()):
        owner_ids = {user_id.partition(" > ")[0] for user_id in user_ids if " > " in user_id}
        owner_ids |= {owner_id.rpartition(".")[0] for owner_id in owner_ids}  # a routine's package
        merged.append(Break(*key, sorted(user_ids - owner_ids)))
    return merged
