// `impact` as nodes and relationships, for Neo4j Browser to draw.
//
// $name (scope): A table, field, job, schema or system.
// Example: FACT_SALES
// If empty: No other table or field is known to depend on {name}.
MATCH (a:`Table`|Field|Scope)
WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';') OR a.shared_names CONTAINS toLower(';' + $name + ';')
WITH a, coalesce(a.id = $name OR a.called CONTAINS toLower(';' + $name + ';'), false) AS meant
OPTIONAL MATCH p = (a)-[:COVERS|FEEDS*1..]->(b:`Table`|Field) WHERE a <> b AND meant
WITH a, meant, b, min(length(p)) AS hops
UNWIND [a.id, b.id] AS id
WITH id, min(CASE WHEN id = a.id AND meant THEN 0 WHEN a.covers > 0 THEN hops - 1 ELSE hops END) AS distance
MATCH (source:`Table`|Field {id: id})
OPTIONAL MATCH (source)-[used:USED_IN|CONTROLS]->(step:Interface|Mapping)-[fills:FILLS]->(target:`Table`|Field)
WHERE distance IS NOT NULL
WITH distance, source, used, step, fills, target, coalesce(source.table_id, id) AS table_id
MATCH (home:`Table` {id: table_id})
RETURN distance, source, used, step, fills, target, home.findings_out AS findings
ORDER BY distance, source.id, step.id, used.role, used.expression
