// Everything downstream of a table or field, and what has to change with it.
//
// One row for each object, nearest first, after the start at distance 0. `via` is its direct upstream object,
// `interfaces` are those that would have to change, and `workflows` run them. `reads_start` has those of them
// that read the start itself.
//
// `severity` says what happens to a table if the start is empty: it is "empty" too (a view or full reload gets
// no rows), "stale" (it keeps its rows, and misses new ones) or "incomplete" (some rows or values go). A
// schema or system starts from all its tables, and a job from loads that deliver no rows.
//
// From a table, `effect` says whether each table loses all its input or only part. From a field, it is
// "value" where the field's value flows into another, "condition" where the field only decides which value
// another gets, and "rows" where it decides a table's rows, after which everything downstream of the table
// follows. `used_as` distinguishes values from joins, filters and the like in the last hop.
//
// `end_product` is the kind of a report, or of an object that feeds no other. With sheets, `stewards` are
// those to notify. With query logs, `recent_reads` counts the queries that have recently read it.
//
// $name (scope): A table, field, job, schema or system.
// Example: FACT_SALES
// If empty: No other table or field is known to depend on {name}.
// Formats: table, tree

// The start, and what each kind of path reaches from it.
MATCH (a:`Table`|Field|Scope)
WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';') OR a.shared_names CONTAINS toLower(';' + $name + ';')
UNWIND CASE WHEN a.id = $name OR a.called CONTAINS toLower(';' + $name + ';') THEN ['start', 'any', 'whole', 'value', 'empty'] ELSE ['none'] END AS kind
OPTIONAL MATCH (a)-[:SOLE_SOURCE_OF*1..]->(b:`Table`) WHERE a <> b AND kind = 'whole'
WITH DISTINCT a, kind, coalesce(b.id, a.id) AS id
OPTIONAL MATCH (a)-[:FEEDS*1.. {kind: 'value'}]->(b:Field) WHERE a <> b AND kind = 'value'
WITH DISTINCT a, kind, coalesce(b.id, id) AS id
OPTIONAL MATCH (a)-[:EMPTIES|STARVES*1..]->(b:`Table`|StaleTable) WHERE a <> b AND kind = 'empty'
WITH DISTINCT a, CASE WHEN b.stale_id IS NULL THEN kind ELSE 'stale' END AS cause, coalesce(b.stale_id, b.id, id) AS id
OPTIONAL MATCH p = (a)-[:COVERS|FEEDS*1..]->(b:`Table`|Field) WHERE a <> b AND cause = 'any'
WITH a.table_id IS NOT NULL AS from_field, a.covers IS NOT NULL AS from_scope, cause, coalesce(b.id, id) AS id, min(length(p)) AS steps

// The links out of each, grouped by both ends. A slice counts as its base.
MATCH (s:`Table`|Field {id: id})
OPTIONAL MATCH (s)-[r:FEEDS]->(t:`Table`|Field) WHERE cause IN ['start', 'any']
WITH coalesce(s.base_id, id) AS source, coalesce(t.base_id, t.id) AS target, r, from_field, from_scope, cause, CASE WHEN cause = 'start' THEN 0 ELSE steps END AS hops
UNWIND [source, target] AS id
WITH id, min(CASE WHEN id = source THEN hops END) AS hops, collect(CASE WHEN id = source THEN cause END) AS causes,
  count(CASE WHEN from_field AND cause <> 'none' THEN 1 END) > 0 AS from_field, count(CASE WHEN from_scope THEN 1 END) > 0 AS from_scope,
  count(CASE WHEN id <> target THEN 1 END) AS target_count, collect(CASE WHEN id = target THEN source END) AS via,
  collect(CASE WHEN id = target THEN r.interfaces END) AS interfaces, collect(CASE WHEN id = target THEN r.workflows END) AS workflows,
  collect(CASE WHEN id = target AND from_field THEN r.used_as END) AS used_as,
  collect(CASE WHEN id = target AND source <> target AND hops = CASE WHEN from_scope THEN 1 ELSE 0 END THEN r.interfaces END) AS direct
OPTIONAL MATCH (f:Field {id: id})
WITH *, coalesce(f.table_id, id) AS table_id, CASE WHEN 'empty' IN causes THEN 'empty' WHEN 'stale' IN causes THEN 'stale' END AS severity
MATCH (home:`Table` {id: table_id}) WHERE hops IS NOT NULL OR 'none' IN causes
RETURN CASE WHEN from_scope THEN hops - 1 ELSE hops END AS distance, id AS object,
  CASE WHEN hops IS NULL THEN 'shares the name' WHEN hops = 0 OR (from_scope AND hops = 1) THEN 'start'
    WHEN f.id IS NOT NULL THEN CASE WHEN 'value' IN causes THEN 'value' ELSE 'condition' END WHEN from_field THEN 'rows'
    WHEN 'whole' IN causes OR (from_scope AND severity IS NOT NULL) THEN 'loses all input' ELSE 'loses part' END AS effect,
  CASE WHEN hops > 0 AND NOT from_field THEN coalesce(severity, 'incomplete') END AS severity,
  COLLECT { UNWIND interfaces AS text UNWIND split(text, '\n') AS item RETURN DISTINCT item ORDER BY item } AS interfaces,
  COLLECT { UNWIND used_as AS text UNWIND split(text, '\n') AS item RETURN DISTINCT item ORDER BY item } AS used_as,
  COLLECT { UNWIND via AS item RETURN DISTINCT item ORDER BY item } AS via,
  COLLECT { UNWIND workflows AS text UNWIND split(text, '\n') AS item RETURN DISTINCT item ORDER BY item } AS workflows,
  coalesce(home.layer, CASE WHEN home.kind = 'report' THEN 'report' END) AS layer, coalesce(f.steward, home.stewards) AS stewards,
  CASE WHEN f.id IS NULL THEN home.recent_reads ELSE f.recent_reads END AS recent_reads, home.findings_out AS findings,
  CASE WHEN home.inferred THEN coalesce(home.inferred_from, home.name) END AS inferred_merge,
  CASE WHEN hops > 0 AND ((target_count = 0 AND (f.id IS NOT NULL OR home.slices IS NULL)) OR home.kind = 'report') AND coalesce(home.role, '') <> 'control' THEN home.kind END AS end_product,
  home.inferred_layer AS inferred_layer,
  COLLECT { UNWIND direct AS text UNWIND split(text, '\n') AS item RETURN DISTINCT item ORDER BY item } AS reads_start
ORDER BY distance, object
