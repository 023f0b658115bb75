// Views and mappings that apply the same logic to the same sources.
//
// One row for each group, the largest first. Aliases, letter case, spacing, comments and the names of targets
// are ignored. Logic that is equivalent but written differently is not found. Routines and scripts are not
// compared, and neither are mappings with parts whose logic is not read, such as Java transformations.
//
// If empty: No two of the views and mappings that can be compared have the same logic.
// Versions: latest
MATCH (j:Job)
WHERE j.logic IS NOT NULL
WITH j.logic AS logic, count(j.id) AS copies, min(j.id) AS first, max(j.complexity) AS complexity
MATCH (j:Job {logic: logic})<-[:BELONGS_TO]-(:Interface)-[:FILLS]->(t:`Table`)
WITH first, copies, complexity, collect(j.kind) AS kinds, collect(j.short_name) AS jobs, collect(j.design) AS mappings,
  collect(coalesce(t.base_id, t.id)) AS targets
RETURN copies, COLLECT { UNWIND kinds AS item RETURN DISTINCT item ORDER BY item } AS kinds,
  COLLECT { UNWIND jobs AS item RETURN DISTINCT item ORDER BY item } AS jobs,
  COLLECT { UNWIND mappings AS item RETURN DISTINCT item ORDER BY item } AS mappings,
  COLLECT { UNWIND targets AS item RETURN DISTINCT item ORDER BY item } AS targets, complexity
ORDER BY copies DESC, complexity DESC, first
