"""The rows of `describe` that would each take a query of their own: all about jobs, and most about sheets."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lineage.graphs import group_pairs
from lineage.precomputed.frames import assign_string_columns, iter_endpoints
from lineage.precomputed.names import join_lowercase_names
from lineage.snapshot import (
    Snapshot,
    build_frame,
    concatenate_strings,
    find_indexes,
    from_arrow,
    get_arrow_column,
    iter_rows,
    to_arrow,
)

_TAG, _SYSTEM, _LOGICAL, _MANUAL_LINK, _CODE, _CODE_MAP, _PROPERTY, _READS, _FILLS, _HELD_IN = range(1, 11)
_TITLES = {  # by property, in the order of the rows
    "kind": "kind",
    "business_name": "business name",
    "acronyms": "aliases",
    **{name: name for name in ("definition", "comment", "rules", "formula", "unit", "precision")},
    "value_range": "range",
    "approval": "approval status",
    **{name: name for name in ("steward", "tags", "format")},
    "frequency": "update frequency",
    "location": "location",
    "design": "runs mapping",
    "components": "components",
}
# The table of the same name stands for such a job, unless a sheet describes the job.
_IMPLIED_JOB_KINDS = ["sheets report", "oracle view", "oracle materialized view"]


def derive_facts(snapshot: Snapshot) -> Snapshot:
    """`snapshot` must not have its slices yet."""
    parts = [
        *_iter_tags(snapshot),
        *_iter_systems(snapshot),
        *_iter_implementations(snapshot),
        to_arrow("Fact", build_frame("Fact", [*_iter_manual_links(snapshot), *_iter_codes(snapshot)])),
        *_iter_properties(snapshot),
        *_iter_session_tables(snapshot),
    ]
    facts = pa.concat_tables(parts, promote_options="default")
    details = pc.if_else(pc.equal(facts["category"], pa.scalar(_PROPERTY)), pa.scalar(""), facts["value"])
    keys: Any = [facts["name"], facts["object"], facts["rank"].cast(pa.string()), details, ":"]
    ids = pc.binary_join_element_wise(*keys)
    is_first = find_indexes(ids, ids) == np.arange(len(ids))
    return {"Fact": from_arrow("Fact", facts.drop_columns("id").append_column("id", ids).filter(is_first))}


def _build_facts(category: int, title: Any, objects: Any, values: Any, rank: int = 0, **columns: Any) -> Any:
    """`objects` has the columns `id` and `called`. A fact whose value is null is left out."""
    constants = {"category": category, "rank": rank} | ({"name": title} if isinstance(title, str) else {})
    columns |= {"name": title, "object": objects["id"], "called": objects["called"], "value": values}
    columns |= {name: pa.repeat(value, len(objects)) for name, value in constants.items()}
    return pa.table(columns).filter(pc.is_valid(values))


def _select_rows(rows: pd.DataFrame, ids: Any, *columns: str) -> Any:
    """Return a row for each of `ids`, with nulls if `rows` has none with that id."""
    indexes = find_indexes(ids, rows["id"])
    positions: Any = pa.array(indexes, mask=indexes < 0)
    return pa.table({name: get_arrow_column(rows, name) for name in columns}).take(positions)


def _iter_tags(snapshot: Snapshot) -> Iterator[Any]:
    for label in ("Table", "Field"):
        if len(links := snapshot[frame := f"Tag-REACHES-{label}"]):
            rows: Any = to_arrow(frame, links)
            notes = concatenate_strings(rows["how"], " from ", rows["origin"])
            notes = pc.if_else(pc.equal(rows["how"], pa.scalar("tagged")), "of its table", notes)
            notes = pc.if_else(pc.equal(rows["origin"], rows["end"]), "", notes)
            objects = _select_rows(snapshot[label], rows["end"], "id", "called")
            names = _select_rows(snapshot["Tag"], rows["start"], "name")["name"]
            yield _build_facts(_TAG, "tag", objects, names, note=notes)


def _iter_systems(snapshot: Snapshot) -> Iterator[Any]:
    systems = snapshot["System"][snapshot["System"]["id"] != "(unnamed)"]
    if systems.empty:
        return
    schemas, owners = snapshot["Table-BELONGS_TO-Schema"], snapshot["Schema-BELONGS_TO-System"]
    tables = _select_rows(snapshot["Table"], schemas["start"], "id", "called", "source_system")
    owner_ids = _select_rows(owners.rename(columns={"start": "id"}), schemas["end"], "end")["end"]
    notes = [
        f"{definition or ''}{f' Format: {format_name}.' * bool(format_name)}"
        f"{f' Updated: {frequency}.' * bool(frequency)}".strip()
        for definition, format_name, frequency in iter_rows(systems, "definition", "format", "frequency")
    ]
    system_ids = pc.coalesce(tables["source_system"], owner_ids)
    selected = _select_rows(assign_string_columns(systems, note=notes), system_ids, "name", "note")
    yield _build_facts(_SYSTEM, "system", tables, selected["name"], note=selected["note"])


def _iter_implementations(snapshot: Snapshot) -> Iterator[Any]:
    for label in ("Table", "Field"):
        if len(links := snapshot[f"{label}-IMPLEMENTS-Logical"]):
            objects = _select_rows(snapshot[label], links["start"], "id", "called")
            logicals = _add_names(_select_rows(snapshot["Logical"], links["end"], "id", "name", "kind"))
            yield _build_facts(
                _LOGICAL, concatenate_strings("logical ", logicals["kind"]), objects, logicals["id"]
            )
            yield _build_facts(_HELD_IN, "held in", logicals, objects["id"])


def _iter_manual_links(snapshot: Snapshot) -> Iterator[dict[str, object]]:
    columns = ("start", "end", "source_field", "target_field", "action", "note")
    links = [
        (
            "manual link" if action == "add" else "suppressed link",
            f"{source} > {target}",
            note or "",
            object_id,
        )
        for start, end, source_field, target_field, action, note in iter_rows(
            snapshot["Table-BY_HAND-Table"], *columns
        )
        for source, target in [
            (".".join(filter(None, (start, source_field))), ".".join(filter(None, (end, target_field))))
        ]
        for object_id in {start, end, source, target}
    ]
    for object_id, facts in sorted(group_pairs((link[3], link[:3]) for link in links).items()):
        for rank, (title, value, note) in enumerate(sorted(facts)):
            yield {
                "category": _MANUAL_LINK,
                "object": object_id,
                "rank": rank,
                "name": title,
                "value": value,
                "note": note,
            }


def _iter_codes(snapshot: Snapshot) -> Iterator[dict[str, object]]:
    """Many fields can share a long list, so these facts are stored once, for `codes:` and the list's name."""
    codes = {row[0]: row[1:] for row in iter_rows(snapshot["Code"], "id", "code_list", "name", "meaning")}
    for code_list, name, meaning in codes.values():
        yield {
            "category": _CODE,
            "object": f"codes:{code_list}",
            "rank": 0,
            "name": "code",
            "value": name,
            "note": meaning,
        }
    maps: list[tuple[str, tuple[str, str]]] = []
    for start, end in iter_endpoints(snapshot["Code-MAPS_TO-Code"]):
        (source_list, source, _), (target_list, target, _) = codes[start], codes[end]
        notes = {target_list: f"from {source_list}", source_list: f"to {target_list}"}
        maps += ((code_list, (note, f"{source} > {target}")) for code_list, note in notes.items())
    for code_list, facts in group_pairs(maps).items():
        for rank, (note, value) in enumerate(sorted(facts)):
            yield {
                "category": _CODE_MAP,
                "object": f"codes:{code_list}",
                "rank": rank,
                "name": "code map",
                "value": value,
                "note": note,
            }


def _iter_properties(snapshot: Snapshot) -> Iterator[Any]:
    for index, label in enumerate(("Area", "Layer", "Job", "Logical", "System")):
        if snapshot[label].empty:
            continue
        nodes: Any = to_arrow(label, snapshot[label])
        kinds: Any = pa.repeat(label.lower(), len(nodes))
        if label == "Logical":
            kinds = concatenate_strings("logical ", nodes["kind"])
        elif label == "Job":
            kinds = concatenate_strings(nodes["tool"], " ", nodes["kind"].fill_null("job"))
            is_described = np.asarray(pc.is_valid(pc.coalesce(nodes["steward"], nodes["definition"])))
            is_listed = is_described | (find_indexes(kinds, _IMPLIED_JOB_KINDS) < 0)
            nodes, kinds = nodes.filter(is_listed), kinds.filter(is_listed)
        nodes = _add_names(nodes)
        for rank, (name, title) in enumerate(_TITLES.items(), index * len(_TITLES)):
            if name == "kind" or (name in nodes.column_names and nodes[name].null_count < len(nodes)):
                yield _build_facts(_PROPERTY, title, nodes, kinds if name == "kind" else nodes[name], rank)


def _iter_session_tables(snapshot: Snapshot) -> Iterator[Any]:
    """These facts are found only by the name of the session's mapping."""
    sessions = snapshot["Job"][snapshot["Job"]["design"].notna()]
    if sessions.empty:
        return
    owners = snapshot["Interface-BELONGS_TO-Job"].rename(columns={"start": "id"})
    reads, fills = snapshot["Table-USED_IN-Interface"], snapshot["Interface-FILLS-Table"]
    for category, title, links, ends in (
        (_READS, "reads", reads, ("end", "start")),
        (_FILLS, "fills", fills, ("start", "end")),
    ):
        jobs = _select_rows(sessions, _select_rows(owners, links[ends[0]], "end")["end"], "id", "design")
        rows = jobs.append_column("table", get_arrow_column(links, ends[1])).drop_null()
        rows = rows.group_by(rows.column_names, use_threads=False).aggregate([])
        yield _build_facts(category, title, _add_names(rows, ("design",)), rows["table"])


def _add_names(nodes: Any, columns: tuple[str, ...] = ("id", "name", "design")) -> Any:
    names = [nodes[name].combine_chunks() for name in columns if name in nodes.column_names]
    return nodes.append_column("called", join_lowercase_names(names))
