// `path` as nodes and relationships, for Neo4j Browser to draw.
//
// $from (object): A table or a field.
// $to (object): A table or a field downstream of it.
// Example: ORDERS FACT_SALES
// If empty: No known path leads from {from} to {to}.

// The start, and all that is downstream of it. On the way to a field, a table stands for its fields too.
OPTIONAL MATCH (y:`Table`|Field) WHERE y.id = $to OR y.called CONTAINS toLower(';' + $to + ';')
WITH min(coalesce(y.base_id, y.id)) AS last, count(y.table_id) > 0 AS to_field
MATCH (x:`Table`|Field)
WHERE x.id = $from OR x.called CONTAINS toLower(';' + $from + ';')
  OR x.shared_names CONTAINS toLower(';' + $from + ';') OR x.shared_names CONTAINS toLower(';' + $to + ';')
WITH x, last, to_field, coalesce(x.id = $from OR x.called CONTAINS toLower(';' + $from + ';'), false) AS meant
OPTIONAL MATCH (x)<-[:BELONGS_TO]-(f:Field) WHERE meant AND to_field
UNWIND [x.id, f.id] AS start
WITH DISTINCT last, start, meant, start = x.id AND x.base_id IS NULL AS is_named
MATCH (a:`Table`|Field {id: start})
WITH a, start, last, meant, is_named UNWIND [false, meant] AS follows
OPTIONAL MATCH p = (a)-[:FEEDS*1..]->(b:`Table`|Field) WHERE a <> b AND follows
WITH last, coalesce(b.id, start) AS id, meant, b.id IS NULL AND is_named AS is_named, b.id IS NULL AS is_start, min(length(p)) AS hops
WITH last, id, min(CASE WHEN is_start AND meant THEN 0 ELSE hops END) AS hops, count(CASE WHEN is_named THEN 1 END) > 0 AS is_named

// Of those, what is upstream of the end, with the links into it.
MATCH (s:`Table`|Field {id: id})
UNWIND CASE WHEN hops IS NULL THEN ['none'] WHEN last IN [coalesce(s.base_id, id), coalesce(s.table_id, id)] THEN ['links', 'end']
  ELSE ['links'] END AS kind
OPTIONAL MATCH (s)<-[:FEEDS*1..]-(u:`Table`|Field) WHERE s <> u AND kind = 'end'
WITH DISTINCT s, id, kind, hops, is_named, u.id AS upstream
OPTIONAL MATCH (s)-[r:FEEDS]->(t:`Table`|Field) WHERE kind = 'links'
UNWIND [id, upstream, t.id] AS node
WITH node, min(CASE WHEN node = id THEN hops END) AS hops, count(CASE WHEN node = id AND kind = 'end' THEN 1 END) > 0 AS is_end,
  count(CASE WHEN node = upstream THEN 1 END) > 0 AS is_upstream, count(CASE WHEN node = id AND is_named THEN 1 END) > 0 AS is_named,
  collect(CASE WHEN node = t.id THEN id END) AS via
WHERE is_named OR is_end OR (is_upstream AND hops IS NOT NULL)
UNWIND CASE WHEN size(via) > 0 THEN via ELSE [''] END AS source_id
WITH DISTINCT node AS id, hops, is_end, source_id
MATCH (target:`Table`|Field {id: id})
OPTIONAL MATCH (target)<-[fills:FILLS]-(step:Interface|Mapping)<-[used:USED_IN|CONTROLS]-(source:`Table`|Field)
WHERE source.id = source_id
WITH hops, is_end, source, used, step, fills, target, coalesce(target.table_id, id) AS table_id
MATCH (home:`Table` {id: table_id})
RETURN hops AS distance, source, used, step, fills, target,
  CASE WHEN is_end THEN home.findings_in ELSE home.findings_out END AS findings
ORDER BY distance, target.id, step.id, source.id, used.role, used.expression
