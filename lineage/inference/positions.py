"""Links an INSERT without a column list whose target gets its definition only from a merge of names."""

from msgspec.structs import replace

from lineage.analysis import Job, Write
from lineage.builder.tables import TableIndex


def assign_positional_values(job: Job, tables: TableIndex) -> Job:
    if not any(write.positional_values for write in job.writes):
        return job
    writes = tuple(_assign_values(write, tables) for write in job.writes)
    pairs = list(zip(job.writes, writes, strict=True))
    linked = {old.target for old, new in pairs if new is not old}
    linked -= {new.target for _, new in pairs if new.operation != "delete" and not new.values}
    findings = (f for f in job.findings if f.code != "undefined-target" or not f.tables <= linked)
    return replace(job, writes=writes, findings=tuple(findings))


def _assign_values(write: Write, tables: TableIndex) -> Write:
    """Return `write` itself unless its values fit the target's columns."""
    if write.values or not write.positional_values:
        return write
    target = tables[write.target]
    names = [name for name, column in target.columns.items() if not (column.invisible or column.virtual)]
    if target.has_unknown_columns or len(names) != len(write.positional_values):
        return write
    for value in write.positional_values:
        fields = value.sources.union(*(condition.fields for condition in value.conditions))
        # A placeholder for a table, in a tool or in dynamic SQL, is no longer among `write.tables`.
        if not write.tables.issuperset(value.tables.union(field.table for field in fields)):
            return write
        if any(field.candidates for field in fields):
            return write
    values = dict(zip(names, write.positional_values, strict=True))
    return replace(write, values=values, positional_values=(), stars=())
