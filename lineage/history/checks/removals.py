"""Tables, fields, synonyms and other objects that a proposal removes while loads still use them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from lineage.analysis import PROPOSED, DefinitionAuthority, iter_read_fields
from lineage.assemble import Assembly, Load
from lineage.builder.table_node import TableNode
from lineage.control_flow import TableScan
from lineage.history.checks.comparison import (
    Break,
    Comparison,
    RemovedObject,
    get_used_tables,
    is_definition,
    iter_expressions,
)
from lineage.identity import TableRef
from lineage.sql import tokenize


def find_removed_tables_and_fields(comparison: Comparison) -> Iterator[RemovedObject]:
    for old_node in comparison.old_nodes.values():
        if not old_node.definitions:
            continue
        new_node = _find_successor(old_node, comparison.new)
        if new_node is None:
            yield RemovedObject("table", old_node.ref)
        elif new_node.columns:
            new_names = {name.upper() for name in new_node.columns}
            removed_names = (name for name in old_node.columns if name.upper() not in new_names)
            yield from (RemovedObject("field", old_node.ref, name) for name in removed_names)


def _find_successor(old_node: TableNode, new: Assembly) -> TableNode | None:
    """The node that holds the table's definition in `new`. A tool's copy does not replace the database's."""
    old_table = old_node.definitions[0]
    for node in (*new.tables.find_candidates(old_table.ref), *new.tables.find_candidates(old_node.ref)):
        for table in node.definitions:
            is_same = table.ref.name == old_table.ref.name and table.ref.namespace.is_compatible_with(
                old_table.ref.namespace
            )
            if is_same and table.authority >= min(old_table.authority, DefinitionAuthority.SCRIPT):
                return node
    return None


def find_uses_of_removed(
    comparison: Comparison, removed_objects: Sequence[RemovedObject], searched_tools: Collection[str]
) -> Iterator[Break]:
    """The code of `searched_tools` is searched whole by the caller, so not here for sequences."""
    removed_by_name = defaultdict(list)
    for removed in removed_objects:
        removed_by_name[removed.ref.name].append(removed)
    if not removed_by_name:
        return
    sequences = [removed for removed in removed_objects if removed.kind == "sequence"]
    for load in comparison.loads:
        target, refs = load.write.target, get_used_tables(load.write)
        refs.update(scan.table for scan in _get_scans(load))
        if is_definition(load):
            if _is_removed_table(comparison, target, removed_by_name.get(target.name, [])):
                continue
            refs.discard(target)
        for ref in refs:
            for removed in (
                *removed_by_name.get(ref.name, ()),
                *removed_by_name.get(ref.namespace.alias, ()),
            ):
                if _is_reference_to(comparison, ref, removed):
                    yield removed.build_break(load.interface_id)
        for removed in () if load.job.tool in searched_tools else sequences:
            if any(_has_words(load, removed.ref.name, ".", word) for word in ("NEXTVAL", "CURRVAL")):
                yield removed.build_break(load.interface_id)
    yield from _find_uses_of_fields(comparison, [item for item in removed_objects if item.kind == "field"])


def _is_removed_table(comparison: Comparison, ref: TableRef, candidates: list[RemovedObject]) -> bool:
    return any(item.kind == "table" and _is_reference_to(comparison, ref, item) for item in candidates)


def _is_reference_to(comparison: Comparison, ref: TableRef, removed: RemovedObject) -> bool:
    if removed.kind == "database link":
        return ref.namespace.alias == removed.ref.name
    if ref.name != removed.ref.name:
        return False
    if removed.kind == "synonym":  # a name that used to be resolved through it now stands for itself
        old_target = comparison.old.catalog.resolve_table(ref.name, ref.namespace)
        is_defined = any(
            table.authority and table.ref == ref for table in comparison.new.tables[ref].definitions
        )
        return (
            old_target != ref and ref.namespace.is_compatible_with(removed.ref.namespace) and not is_defined
        )
    return removed.kind == "table" and is_same_table(comparison, ref, removed.ref)


def is_same_table(comparison: Comparison, ref: TableRef, old_ref: TableRef) -> bool:
    """Whether `ref` meant the table `old_ref` in the old state, by its name or by an inferred merge."""
    candidates = comparison.old.tables.find_candidates(ref)
    return ref == old_ref or (
        len(candidates) == 1 and candidates == comparison.old.tables.find_candidates(old_ref)
    )


def _find_uses_of_fields(comparison: Comparison, removed_fields: list[RemovedObject]) -> Iterator[Break]:
    removed_by_key = {(removed.ref.id, removed.column.upper()): removed for removed in removed_fields}
    if not removed_by_key:
        return
    for job_id, loads in comparison.loads_by_job.items():
        old_keys = {
            key
            for load in comparison.old_loads_by_job.get(job_id, ())
            for key in _iter_used_fields(comparison, comparison.old, load)
            if key in removed_by_key
        }
        for load in loads:
            keys = removed_by_key.keys() & {
                *_iter_used_fields(comparison, comparison.new, load),
                *_iter_named_fields(comparison, load),
            }
            if load.job.changed != PROPOSED:
                # Oracle expands a view's * at creation. Other code may bind the name to something else.
                is_view = load.job.kind in ("view", "materialized view")
                keys |= {key for key in old_keys if is_view or _has_words(load, key[1])}
            yield from (removed_by_key[key].build_break(load.interface_id) for key in keys)


def _iter_used_fields(comparison: Comparison, state: Assembly, load: Load) -> Iterator[tuple[str, str]]:
    for field in iter_read_fields(load.write):
        yield comparison.get_stable_id(state.tables[field.table]), field.name.upper()
    if not is_definition(load) or load.job.fired_by:
        target_id = comparison.get_stable_id(state.tables[load.write.target])
        yield from ((target_id, name.upper()) for name in load.write.values)


def _get_scans(load: Load) -> frozenset[TableScan]:
    """A tool's queries belong to its job's first write."""
    return load.write.scans | load.job.queries if load.write is load.job.writes[0] else load.write.scans


def _iter_named_fields(comparison: Comparison, load: Load) -> Iterator[tuple[str, str]]:
    """Yield the fields that the queries of `load` name, whether or not they reach its target."""
    for scan in _get_scans(load):
        for node in comparison.new.tables.find_candidates(scan.table):
            yield from ((comparison.get_stable_id(node), name.upper()) for name in scan.named_columns)


def _has_words(load: Load, *words: str) -> bool:
    candidates = (tokenize(text) for text in iter_expressions(load.write) if words[0] in text.upper())
    return any(
        tokens.get_name(index) == words[0] and tokens.matches_at(index + 1, *words[1:])
        for tokens in candidates
        for index in range(len(tokens))
    )


def find_private_calls(comparison: Comparison) -> Iterator[Break]:
    """New calls from outside a package to a routine that only its body declares."""
    for caller_id, routine_id in _get_private_calls(comparison.new) - _get_private_calls(comparison.old):
        detail = "The package specification does not declare it, but code outside the package calls it."
        yield Break("private routine", routine_id, routine_id, detail, [caller_id])


def _get_private_calls(state: Assembly) -> set[tuple[str, str]]:
    # An overload's id ends with its signature, which may contain dots.
    package_ids = {
        job.id: job.id.partition("(")[0].rpartition(".")[0] for job in state.jobs if job.is_private
    }
    return {
        (job.id, routine_id)
        for job in state.jobs
        for routine_id in job.calls
        if routine_id in package_ids and not f"{job.id}.".startswith(f"{package_ids[routine_id]}.")
    }


def find_redirected_synonyms(comparison: Comparison) -> Iterator[Break]:
    """Loads that reach another table than before, because a synonym is added or has a new target."""
    old, new = comparison.old, comparison.new
    redirections = {}
    for synonym in set(new.catalog.iter_synonyms()) - set(old.catalog.iter_synonyms()):
        old_ref, new_ref = (
            state.catalog.resolve_table(synonym.name, synonym.namespace) for state in (old, new)
        )
        old_nodes, new_nodes = old.tables.find_candidates(old_ref), new.tables.find_candidates(new_ref)
        if len(old_nodes) != 1 or len(new_nodes) != 1:
            continue
        (old_node,), (new_node,) = old_nodes, new_nodes
        was_unresolved = old_ref.name == synonym.name and not old_node.definitions
        is_renamed = new_node.definitions and old_node.definitions and not _find_successor(old_node, new)
        if comparison.get_stable_id(new_node) != old_node.id and not (was_unresolved or is_renamed):
            redirections[TableRef(synonym.namespace, synonym.name).id] = old_node, new_node
    for job_id, loads in comparison.loads_by_job.items() if redirections else ():
        old_loads = comparison.old_loads_by_job.get(job_id, ())
        old_used = {old.tables[ref] for load in old_loads for ref in get_used_tables(load.write)}
        for load in loads:
            new_used = {new.tables[ref] for ref in get_used_tables(load.write)}
            for name, (old_node, new_node) in redirections.items():
                if old_node in old_used and new_node in new_used:
                    detail = f"It resolved to {old_node.id}, and now resolves to {new_node.id}."
                    yield Break("changed synonym", name, old_node.id, detail, [load.interface_id])


def find_emptied_tables(comparison: Comparison) -> Iterator[Break]:
    """Tables in use that a proposed script empties and does not fill again."""
    emptied_by: dict[str, str] = {}
    for job_id, loads in comparison.loads_by_job.items():
        if loads[0].job.kind == "script" and loads[0].job.changed == PROPOSED:
            old_ids = _get_emptied_ids(
                comparison, comparison.old, comparison.old_loads_by_job.get(job_id, [])
            )
            emptied_by |= dict.fromkeys(_get_emptied_ids(comparison, comparison.new, loads) - old_ids, job_id)
    for load in comparison.loads if emptied_by else ():
        used_ids = {
            comparison.get_stable_id(comparison.new.tables[ref]) for ref in get_used_tables(load.write)
        }
        for table_id in used_ids & emptied_by.keys():
            if load.job.id != emptied_by[table_id]:
                detail = f"{emptied_by[table_id]} removes its rows, and does not fill it again."
                yield Break("emptied table", table_id, table_id, detail, [load.interface_id])


def _get_emptied_ids(comparison: Comparison, state: Assembly, loads: list[Load]) -> set[str]:
    emptied_ids = set()
    for load in loads:
        table_id = comparison.get_stable_id(state.tables[load.write.target])
        if load.write.operation == "delete" and not load.write.conditions:
            emptied_ids.add(table_id)
        elif load.write.operation in ("insert", "replace", "merge", "create"):
            emptied_ids.discard(table_id)
    return emptied_ids
