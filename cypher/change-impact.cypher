// What breaks if something is dropped, renamed or retyped, and which statements to edit.
//
// One row for each table, nearest first. Its `severity` is "fails" if a statement that fills it no longer runs,
// or it is a view that becomes invalid; "stale" downstream of a failed load; and "changed" if its loads still
// run but its values or types may differ. A job fails as a whole, except a script; static SQL fails its whole
// package; and a statement that configuration rows give fails alone. A job's control tables are left out.
//
// `statements` are those that use the object, each with its file and line or repository path, and
// `workflows` run them. After a retype, `fields` are those that the field reaches. Dropping a schema or system
// drops all its tables, and dropping or renaming a job stops its loads. `also_named_by` is the code that names
// the table but has no link with it, and may break too. `headwater check` also tests the new type.
//
// $name (scope): A table, field, job, schema or system.
// $change (drop|rename|retype): What happens to it: drop, rename or retype.
// Example: FACT_SALES drop
// If empty: No other table is known to depend on {name}.
// Formats: table, tree

// The object, and the groups of statements that use it.
MATCH (a:`Table`|Field|Scope) WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')
WITH DISTINCT coalesce(a.base_id, a.id) AS id, coalesce(a.table_id, a.base_id, a.id) AS home
OPTIONAL MATCH (g:StatementGroup) WHERE g.object_ids CONTAINS (';' + id + ';')
UNWIND [{id: home, effect: 'start'}, {id: id, effect: CASE WHEN $change = 'retype' THEN 'changed' WHEN id = home THEN 'stale' END},
  {id: g.id, effect: CASE WHEN $change = 'drop' THEN g.on_drop WHEN $change = 'rename' THEN g.on_rename ELSE g.on_retype END}] AS start
WITH DISTINCT start.id AS id, start.effect AS effect WHERE effect IS NOT NULL

// What fails with them, all that is downstream, and the statements' own targets.
MATCH (s:`Table`|Field|Scope|StatementGroup {id: id})
WITH s, id, effect UNWIND [false, effect = 'fails'] AS follows
OPTIONAL MATCH (s)-[:AFFECTS|FILLS*1..]->(f:`Table`) WHERE s <> f AND follows
WITH DISTINCT coalesce(f.id, id) AS id, effect, f.id IS NULL AS is_start
MATCH (s:`Table`|Field|Scope|StatementGroup {id: id})
WITH s, id, effect, is_start UNWIND [false, is_start AND effect <> 'start' AND ($change <> 'retype' OR s.object_ids IS NULL)] AS follows
OPTIONAL MATCH p = (s)-[:AFFECTS|COVERS|USED_IN|CONTROLS|FILLS*1..]->(b:`Table`|Field) WHERE s <> b AND follows
WITH coalesce(b.id, id) AS id, effect, is_start, min(length(p)) AS steps
OPTIONAL MATCH (:StatementGroup {id: id})-[:AFFECTS]->(i:Interface)-[:FILLS]->(t:`Table`)
WITH coalesce(t.id, id) AS id, i.id AS step, CASE WHEN t.id IS NOT NULL THEN 1 WHEN is_start THEN coalesce(steps / 2, 0) END AS hops,
  CASE WHEN steps IS NOT NULL AND effect = 'fails' THEN 'stale' WHEN steps IS NOT NULL OR i.id IS NOT NULL OR NOT is_start OR effect = 'start' THEN effect END AS severity
WHERE severity IS NOT NULL

// One row for each table. A slice counts as its base, and a field as its table.
MATCH (s:`Table`|Field {id: id})
OPTIONAL MATCH (s)-[:FEEDS]->(t:`Table`|Field)
WITH coalesce(s.table_id, s.base_id, id) AS source, coalesce(t.table_id, t.base_id, t.id) AS target, hops, severity, step,
  CASE WHEN s.table_id IS NOT NULL THEN s.name END AS field
OPTIONAL MATCH (i:Interface {id: step})
OPTIONAL MATCH (i)-[:RUN_BY]->(w:Job)
UNWIND [source, target] AS object
WITH object, min(CASE WHEN object = source THEN hops END) AS distance, count(CASE WHEN object <> target THEN 1 END) AS target_count,
  collect(CASE WHEN object = source THEN severity END) AS severities, collect(CASE WHEN object = source THEN field END) AS fields,
  collect(CASE WHEN object = source THEN i.citation END) AS statements, collect(CASE WHEN object = source THEN w.name END) AS workflows,
  collect(CASE WHEN object <> source THEN source END) AS via
WHERE distance IS NOT NULL
MATCH (t:`Table` {id: object})
RETURN distance, object,
  CASE WHEN 'fails' IN severities THEN 'fails' WHEN 'stale' IN severities THEN 'stale' WHEN 'changed' IN severities THEN 'changed' END AS severity,
  COLLECT { UNWIND statements AS item RETURN DISTINCT item ORDER BY item } AS statements,
  COLLECT { UNWIND fields AS item RETURN DISTINCT item ORDER BY item } AS fields,
  COLLECT { UNWIND via AS item RETURN DISTINCT item ORDER BY item } AS via,
  COLLECT { UNWIND workflows AS item RETURN DISTINCT item ORDER BY item } AS workflows,
  coalesce(t.layer, CASE WHEN t.kind = 'report' THEN 'report' END) AS layer, t.stewards AS stewards, t.recent_reads AS recent_reads,
  t.findings_out AS findings, CASE WHEN distance > 0 AND (t.kind = 'report' OR (target_count = 0 AND t.slices IS NULL)) AND coalesce(t.role, '') <> 'control' THEN t.kind END AS end_product,
  t.inferred_layer AS inferred_layer, CASE WHEN distance = 0 THEN t.named_by END AS also_named_by
ORDER BY distance, object
