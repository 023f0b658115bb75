"""The view that one explorer URL shows: as a drawing for the page, and as rows to download."""

from collections.abc import Collection, Mapping
from itertools import accumulate
from typing import Any

from cypher.execution import QueryResult, format_merge_note
from lineage.errors import UsageError
from lineage.formatting import format_count
from reports.diagram.drawing import MAX_COLUMNS, Drawing, build_drawing
from reports.diagram.scene import (
    CONDITION,
    VALUE,
    Scene,
    SceneLink,
    assign_levels,
    compute_levels,
    list_distance_levels,
)
from reports.explorer.parameters import QueryParameters, get_parameter
from reports.explorer.sessions import StoreSession
from reports.results import build_result

# Unless the URL gives a depth, a view grows up to this limit and `MAX_COLUMNS`.
_MAX_TABLES = 20
_DIRECTIONS = {"upstream": -1, "downstream": 1}
_FIELD_COLUMNS = [
    "source_table",
    "source_field",
    "target_table",
    "target_field",
    "interface",
    "used_as",
    "expression",
]
_TABLE_COLUMNS = ["source_table", "target_table", "interface"]


class ExplorerView:
    def __init__(self, session: StoreSession, query: QueryParameters) -> None:
        self._session, self._query = session, query
        self._neighbors = {"upstream": session.sources, "downstream": session.readers}
        table, field = get_parameter(query, "table"), get_parameter(query, "field")
        self.table, self.field = (
            table and session.resolve_table(table),
            field and session.resolve_field(field),
        )
        self._distance_levels = {
            direction: list_distance_levels(self.table, self._neighbors[direction])
            for direction in _DIRECTIONS
        }
        requested = {
            direction: self._parse_depth(direction) for direction in _DIRECTIONS if direction in query
        }
        self._depths = self._compute_default_depths() | requested
        self._trail = session.ask_question("trail", self.field).to_records() if self.field else []
        self.scene = self._build_scene()

    def to_dict(self) -> dict[str, Any]:
        drawing = self.render_drawing()
        for card in (card for card in drawing["cards"] if not card.get("group")):
            card["hidden"] = {
                direction: len(self._list_hidden_neighbors(card["id"], direction))
                for direction in _DIRECTIONS
            }
        reach = {
            direction: list(accumulate(map(len, self._distance_levels[direction])))
            for direction in _DIRECTIONS
        }
        return {
            "drawing": drawing,
            "table": self.table,
            "field": self.field,
            "home": self._session.get_table(self.scene.start).id,
            "steps": self._depths,
            "reach": reach,
            "tables": len(self.scene.levels),
            "left_out": self._count_omitted_tables(),
        }

    def render_drawing(self) -> Drawing:
        return build_drawing(self.scene, self._session)

    def to_result(self) -> QueryResult:
        """One row per link, grouped or not, and one per table without links."""
        rows = [self._build_row(**link) for link in self._trail]
        for link in self.scene.links:
            rows += (self._build_row(link.source, link.target, interface=name) for name in link.interfaces)
        linked = {row[end] for row in rows for end in ("source_table", "target_table")}
        rows += ({"source_table": name} for name in sorted(self.scene.levels.keys() - linked))
        columns = _FIELD_COLUMNS if self.field else _TABLE_COLUMNS
        cells = dict.fromkeys(tuple(map(row.get, columns)) for row in rows)
        summary = f"The lineage of {self.scene.start or get_parameter(self._query, 'area') or 'all tables'}"
        return build_result("lineage", summary, columns, cells, *self._build_notes())

    def _build_row(self, source: object, target: object, **rest: object) -> dict[str, object]:
        for end, name in (("source", str(source)), ("target", str(target))):
            table = self._session.get_table(name).id
            rest |= {f"{end}_table": table, f"{end}_field": name[len(table) + 1 :] or None}
        return rest

    def _build_notes(self) -> list[str]:
        notes = self._session.store.get_warnings()
        for direction, count in self._count_omitted_tables().items():
            if count:
                notes.append(f"Not included: {format_count(count, 'more table')} {direction}.")
        if any(self._session.get_table(name).findings for name in self.scene.levels):
            notes.append("Findings touch some of these tables, so links may be missing.")
        tables = map(self._session.get_table, self.scene.levels)
        if inferred_ids := {table.id for table in tables if table.inferred}:
            notes.append(format_merge_note(inferred_ids))
        if finding_count := len(self._session.tableless_findings.rows):
            notes.append(f"{format_count(finding_count, 'finding')} may hide links anywhere.")
        return notes

    def _count_omitted_tables(self) -> dict[str, int]:
        visible = self.scene.levels
        return {
            direction: sum(
                name not in visible for level in self._distance_levels[direction] for name in level
            )
            for direction in _DIRECTIONS
        }

    def _parse_depth(self, direction: str) -> int:
        requested, limit = get_parameter(self._query, direction), len(self._distance_levels[direction])
        if requested != "all" and not (requested.isdecimal() and len(requested) < 10):
            raise UsageError(f"`{direction}` must be a number of steps, or `all`.")
        return limit if requested == "all" else min(int(requested), limit)

    def _compute_default_depths(self) -> dict[str, int]:
        depths = {direction: min(1, len(levels)) for direction, levels in self._distance_levels.items()}
        for direction in [*_DIRECTIONS] * MAX_COLUMNS:
            deeper = depths | {direction: depths[direction] + 1}
            if depths[direction] < len(self._distance_levels[direction]) and self._is_within_limits(
                self._select_levels(deeper)
            ):
                depths = deeper
        return depths

    def _is_within_limits(self, levels: dict[str, int]) -> bool:
        if len(levels) > _MAX_TABLES:
            return False
        cards = build_drawing(Scene(levels, self._select_links(levels)), self._session)["cards"]
        return all(card["column"] < MAX_COLUMNS for card in cards)

    def _select_levels(self, depths: Mapping[str, int]) -> dict[str, int]:
        return assign_levels(
            self.table, *(self._distance_levels[direction][: depths[direction]] for direction in _DIRECTIONS)
        )

    def _select_links(self, tables: Collection[str]) -> list[SceneLink]:
        links = (link for name in sorted(tables) for link in self._session.readers.get(name, {}).values())
        return [link for link in links if link.target in tables]

    def _build_scene(self) -> Scene:
        session = self._session
        trail = [
            SceneLink(
                str(row["source"]), str(row["target"]), (), VALUE if row["used_as"] == VALUE else CONDITION
            )
            for row in self._trail
        ]
        pairs = {(session.get_table(link.source).id, session.get_table(link.target).id) for link in trail}
        if self.table:
            table_levels = self._select_levels(self._depths)
        else:
            table_levels = {} if self.field else dict.fromkeys(self._list_area_tables(), 0)
        levels = compute_levels(session.get_table(self.field).id, pairs) | table_levels
        links = self._select_links({*table_levels, *self._expand_neighbors(levels)})
        pinned = {self.table, *(name for key in ("up", "down", "show") for name in self._query.get(key, ()))}
        return Scene(levels, links, trail, self.field or self.table, set(self._query.get("open", ())), pinned)

    def _list_area_tables(self) -> list[str]:
        """Return all tables if the URL gives no `area`."""
        area, tables = get_parameter(self._query, "area"), self._session.tables.values()
        table_ids = [table.id for table in tables if not area or area in table.effective_areas]
        if area and not table_ids:
            raise UsageError(f"No table is in an area called {area}.")
        return table_ids

    def _expand_neighbors(self, levels: dict[str, int]) -> set[str]:
        """Add the requested neighbors of visible tables to `levels`. Returns all tables involved."""
        pending = [(name, f"{key}stream") for key in ("up", "down") for name in self._query.get(key, ())]
        affected: set[str] = set()
        while ready := [(name, direction) for name, direction in pending if name in levels]:
            pending = [(name, direction) for name, direction in pending if name not in levels]
            for name, direction in ready:
                affected.update([name], self._neighbors[direction].get(name, ()))
                for other in self._neighbors[direction].get(name, ()):
                    levels.setdefault(other, levels[name] + _DIRECTIONS[direction])
        return affected

    def _list_hidden_neighbors(self, table: str, direction: str) -> list[str]:
        return [name for name in self._neighbors[direction].get(table, ()) if name not in self.scene.levels]
