// `origin` as nodes and relationships, for Neo4j Browser to draw.
//
// $name (object): A table or a field.
// Example: FACT_SALES
// If empty: No other table or field is known to feed {name}.

// For a table: the interfaces upstream.
MATCH (a:`Table`)
WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';') OR a.shared_names CONTAINS toLower(';' + $name + ';')
WITH a, coalesce(a.id = $name OR a.called CONTAINS toLower(';' + $name + ';'), false) AS meant
OPTIONAL MATCH p = (a)<-[:FEEDS*1.. {same_level: true}]-(b:`Table`) WHERE a <> b AND meant
WITH a, meant, b, min(length(p)) AS hops
UNWIND [a.id, b.id] AS id
WITH id, min(CASE WHEN id = b.id THEN hops WHEN meant THEN 0 END) AS distance
MATCH (target:`Table` {id: id})
OPTIONAL MATCH (target)<-[fills:FILLS]-(step:Interface)<-[used:USED_IN]-(source:`Table`) WHERE distance IS NOT NULL
RETURN distance, source, used, step, fills, target, target.findings_in AS findings
ORDER BY distance, target.id, step.id, source.id

// For a field: the mappings upstream.
UNION ALL MATCH (a:Field)
WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';') OR a.shared_names CONTAINS toLower(';' + $name + ';')
WITH a, coalesce(a.id = $name OR a.called CONTAINS toLower(';' + $name + ';'), false) AS meant
OPTIONAL MATCH p = (a)<-[:FEEDS*1.. {same_level: true}]-(b:Field) WHERE a <> b AND meant
WITH a, meant, b, min(length(p)) AS hops
UNWIND [a.id, b.id] AS id
WITH id, min(CASE WHEN id = b.id THEN hops WHEN meant THEN 0 END) AS distance
MATCH (target:Field {id: id})
OPTIONAL MATCH (target)<-[fills:FILLS]-(step:Mapping)<-[used:USED_IN|CONTROLS]-(source:Field) WHERE distance IS NOT NULL
WITH distance, source, used, step, fills, target, target.table_id AS table_id
MATCH (home:`Table` {id: table_id})
RETURN distance, source, used, step, fills, target, home.findings_in AS findings
ORDER BY distance, target.id, step.id, source.id, used.role, used.expression
