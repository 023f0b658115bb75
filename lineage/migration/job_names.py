"""The shortest text that identifies each job in an answer."""

from collections import Counter

from lineage.snapshot import Snapshot, iter_rows


def map_job_names(snapshot: Snapshot) -> dict[str, str]:
    """Return, by id, each job's name or, if another job has that name too, its id."""
    names = dict(iter_rows(snapshot["Job"], "id", "name"))
    counts = Counter(names.values())
    return {job_id: name if name and counts[name] == 1 else job_id for job_id, name in names.items()}
