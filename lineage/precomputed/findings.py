"""The findings that touch each table, so that every answer can name them."""

from collections import defaultdict
from collections.abc import Iterable

from lineage.precomputed.frames import assign_string_columns, build_relationship_frame, iter_endpoints
from lineage.snapshot import Snapshot, filter_rows, find_indexes, get_column_values, iter_rows

_MAX_JOB_NAMES = 2
_UNTRACED = "fields not traced"

_Pairs = list[tuple[str, str]]


def derive_table_findings(snapshot: Snapshot) -> Snapshot:
    writers = list(iter_rows(snapshot["Interface-FILLS-Table"], "end", "start"))
    readers = list(iter_endpoints(snapshot["Table-USED_IN-Interface"]))
    hides = dict(iter_rows(snapshot["Finding"], "id", "hides"))
    labels, untraced = _get_finding_labels(snapshot), _find_untraced_interfaces(snapshot)
    tables = get_column_values(snapshot["Table"], "id")
    texts, touches = {}, set()
    written, read = (_find_job_tables(snapshot, uses) for uses in (writers, readers))
    about = set(iter_endpoints(snapshot["Finding-ABOUT-Table"]))
    directed = _find_directed_findings(snapshot, hides)
    for column, uses, same_side, other_side in (
        ("findings_in", writers, written, read),
        ("findings_out", readers, read, written),
    ):
        # A finding touches the tables that it is about and, if it may hide links, those that its job uses.
        touching = {pair for pair in same_side if hides[pair[0]] != "nothing"}
        touching |= about - {pair for pair in other_side - same_side if pair[0] in directed}
        touches |= touching
        table_labels = [
            (table, labels[finding]) for finding, table in touching if hides[finding] != "nothing"
        ]
        table_labels += [
            (table, (_UNTRACED, untraced[interface])) for table, interface in uses if interface in untraced
        ]
        by_table = _group_into_sets(table_labels)
        texts[column] = [
            _summarize_findings(by_table[table]) if table in by_table else None for table in tables
        ]
    return {
        "Table": assign_string_columns(snapshot["Table"], **texts),
        **build_relationship_frame("Finding-TOUCHES-Table", touches),
    }


def _find_job_tables(snapshot: Snapshot, uses: _Pairs) -> set[tuple[str, str]]:
    """Pair each finding with the tables of `uses` that its job uses.

    One on dynamic SQL names its own tables, and says nothing of the job's other configured loads.
    """
    job_ids = dict(iter_endpoints(snapshot["Interface-BELONGS_TO-Job"]))
    configured = {key for key, flag in iter_rows(snapshot["Interface"], "id", "configured") if flag}
    used_by = _group_into_sets(((job_ids.get(key), key in configured), table) for table, key in uses)
    dynamic = {key for key, code in iter_rows(snapshot["Finding"], "id", "code") if code == "dynamic-sql"}
    return {
        (finding, table)
        for finding, job in iter_endpoints(snapshot["Finding-ABOUT-Job"])
        for is_configured in ((False,) if finding in dynamic else (False, True))
        for table in used_by[job, is_configured]
    }


def _find_directed_findings(snapshot: Snapshot, hides: dict[str, str]) -> set[str]:
    """Return the findings that cannot hide a write to a table which their job only reads, or the reverse."""
    views = {job for job, kind in iter_rows(snapshot["Job"], "id", "kind") if kind and kind.endswith("view")}
    jobs = iter_endpoints(snapshot["Finding-ABOUT-Job"])
    return {finding for finding, job in jobs if hides[finding] == "fields" or job in views}


def _get_finding_labels(snapshot: Snapshot) -> dict[str, tuple[str, str]]:
    """Each finding's kind and the name of its job."""
    names = dict(iter_rows(snapshot["Job"], "id", "name"))
    job_names = {finding: names[job] for finding, job in iter_endpoints(snapshot["Finding-ABOUT-Job"])}
    return {key: (kind, job_names.get(key, "")) for key, kind in iter_rows(snapshot["Finding"], "id", "name")}


def _find_untraced_interfaces(snapshot: Snapshot) -> dict[str, str]:
    """Return the names of interfaces known at table level only, where field lineage would end silently."""
    interfaces = snapshot["Interface"]
    not_from_code = interfaces[interfaces["basis"].fillna("code") != "code"]
    mapped = filter_rows(snapshot["Mapping-BELONGS_TO-Interface"], "end", not_from_code["id"])["end"]
    return dict(iter_rows(not_from_code[find_indexes(not_from_code["id"], mapped) < 0], "id", "name"))


def _summarize_findings(labels: Iterable[tuple[str, str]]) -> str:
    """Return a summary such as "dynamic SQL in LOAD_SALES; unresolved name in 3 jobs"."""
    return "; ".join(
        kind + _format_job_names(jobs - {""}) for kind, jobs in sorted(_group_into_sets(labels).items())
    )


def _format_job_names(jobs: set[str]) -> str:
    if len(jobs) > _MAX_JOB_NAMES:
        return f" in {len(jobs)} jobs"
    return f" in {' and '.join(sorted(jobs))}" if jobs else ""


def _group_into_sets[K, T](pairs: Iterable[tuple[K, T]]) -> defaultdict[K, set[T]]:
    groups: defaultdict[K, set[T]] = defaultdict(set)
    for key, member in pairs:
        groups[key].add(member)
    return groups
