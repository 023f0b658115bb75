"""Groups the tables of a large diagram. Every table is in exactly one group."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from reports.diagram.table_graph import TableSummary

_MAX_SINGLE_TABLES, _MAX_LEVEL_CARDS = 10, 14  # at one level
_MIN_GROUP_SIZE = 3  # unless there are too many cards
_MAX_CARDS, _MAX_GROUPS = 60, 8
_MAX_DETAILED_IMPACT = 24  # tables; a larger impact has one card for each distance and severity
_MAX_IMPACT_CARDS = 12
_LEVEL_LIMITS = (60, 16, 8, 4, 2, 1)  # tried in order; more distant levels are clamped to the limit

TableGroup = list[TableSummary]


def group_tables(
    tables: Sequence[TableSummary],
    levels: Mapping[str, int],
    pinned: Collection[str],
    severities: Mapping[str, str] = {},
) -> list[TableGroup]:
    """Returns the groups from upstream to downstream. `pinned` tables stay single, and severities apart."""
    for level_limit in _LEVEL_LIMITS:
        by_level: defaultdict[tuple[int, str], TableGroup] = defaultdict(list)
        for table in tables:
            if table.id not in pinned:
                clamped_level = max(-level_limit, min(levels[table.id], level_limit))
                by_level[clamped_level, severities.get(table.id, "")].append(table)
        if is_large_impact(severities):
            cards = list(by_level.values())
            does_fit = len(cards) <= _MAX_IMPACT_CARDS
        else:
            cards = [card for level in by_level.values() for card in _group_by_zone(level)]
            does_fit = len(cards) <= _MAX_CARDS and sum(len(card) > 1 for card in cards) <= _MAX_GROUPS
        if does_fit:
            break
    cards += ([table] for table in tables if table.id in pinned)
    return sorted(cards, key=lambda card: (levels[card[0].id], card[0].id))


def is_large_impact(severities: Mapping[str, str]) -> bool:
    return len(severities) > _MAX_DETAILED_IMPACT


def _group_by_zone(tables: TableGroup) -> list[TableGroup]:
    """If there are too many zones, the smallest share one group."""
    if len(tables) <= _MAX_SINGLE_TABLES:
        return [[table] for table in tables]
    by_zone: defaultdict[str, TableGroup] = defaultdict(list)
    for table in tables:
        by_zone[table.zone].append(table)
    zones = sorted(by_zone.values(), key=len, reverse=True)
    groups = [zone for zone in zones if len(zone) >= _MIN_GROUP_SIZE]
    singles = [[table] for zone in zones[len(groups) :] for table in zone]
    if len(groups) + len(singles) <= _MAX_LEVEL_CARDS:
        return groups + singles
    rest = [table for zone in zones[_MAX_LEVEL_CARDS - 1 :] for table in zone]
    return [card for card in (*zones[: _MAX_LEVEL_CARDS - 1], rest) if card]
