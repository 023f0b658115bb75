"""Keeps users' properties whose names the model has taken since release 0.2.0."""

from neo4j import ManagedTransaction

from loaders.neo4j.schema import MARKER, build_node_pattern

_PREFIX = "user_"
_NEW_NODE_PROPERTIES = {
    "Table": """base_id grantees inferred_area inferred_from inferred_layer inherited_definition
        layer_evidence layer_rank loaded move_group named_by retire_chain retire_evidence retire_limits
        retire_loads retire_objections retire_rank retire_status role role_evidence slices""",
    "Field": "base_id inherited_definition slices type_inferred",
    "Job": """assumed_start_with calculated_count complexity components design dynamic_sql field_count
        is_database_code lines logic lookups move_group overrides short_name source_count target_count""",
    "Interface": """base_id citation configured fills_slice has_mappings reads_slices reload_guards reloads
        unnamed_fields""",
    "Mapping": "base_id inferred",
    "Finding": "code subject",
    "Step": "line",
}


def rename_user_properties(transaction: ManagedTransaction) -> None:
    """Rename `role` to `user_role`, and so on. The graph must be one that 0.2.0 loaded."""
    patterns = {build_node_pattern("it", label): names for label, names in _NEW_NODE_PROPERTIES.items()}
    patterns[f"()-[it:USED_IN {{{MARKER}: true}}]->()"] = "branches required"
    for pattern, names in patterns.items():
        query = f"MATCH {pattern} UNWIND keys(it) AS name WITH name WHERE name IN $names RETURN DISTINCT name"
        for name in transaction.run(query, names=names.split()).value():
            transaction.run(
                f"MATCH {pattern} WHERE it.`{name}` IS NOT NULL "
                f"SET it.`{_PREFIX}{name}` = coalesce(it.`{_PREFIX}{name}`, it.`{name}`) REMOVE it.`{name}`"
            ).consume()
