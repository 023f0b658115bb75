"""Node and relationship counts. The server's count store makes them cheap."""

from collections import Counter

from lineage.model import NODES, RELATIONSHIPS
from lineage.snapshot import Snapshot
from loaders.neo4j.connection import Neo4jConnection
from loaders.neo4j.schema import MARKER, build_node_pattern


def list_used_labels(connection: Neo4jConnection) -> list[str]:
    """Those of our labels that any node has, be it a user's."""
    counts = _count_patterns(connection, [f"(it:`{label}`)" for label in NODES])
    return [label for label, count in zip(NODES, counts, strict=True) if count]


def has_expected_counts(connection: Neo4jConnection, snapshot: Snapshot) -> bool:
    """Whether our nodes by label, and relationships by type and start label, are as many as expected."""
    expected: Counter[tuple[str, str]] = Counter({(label, ""): len(snapshot[label]) for label in NODES})
    for frame, declaration in RELATIONSHIPS.items():
        expected[declaration.start, declaration.type] += len(snapshot[frame])
    expected = +expected  # planning a count takes longer than making it
    patterns = [f"(:`{label}`)-[it:`{name}`]->()" if name else f"(it:`{label}`)" for label, name in expected]
    # A surplus may be users' own. Only then does the marker have to be read, which takes a scan.
    return not patterns or all(
        count == expected[key]
        or (count > expected[key] and _count_marked_rows(connection, *key) == expected[key])
        for key, count in zip(expected, _count_patterns(connection, patterns), strict=True)
    )


def _count_marked_rows(connection: Neo4jConnection, label: str, relationship_type: str) -> int:
    link = f"-[:`{relationship_type}` {{{MARKER}: true}}]->()" if relationship_type else ""
    [[count]] = connection.run_query(f"MATCH {build_node_pattern('a', label)}{link} RETURN count(*)")
    return int(count)


def _count_patterns(connection: Neo4jConnection, patterns: list[str]) -> list[int]:
    query = " UNION ALL ".join(
        f"MATCH {pattern} WITH count(it) AS found RETURN {index} AS position, found"
        for index, pattern in enumerate(patterns)
    )
    return [count for _, count in sorted(connection.run_query(query))]
