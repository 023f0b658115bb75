// An inventory of mappings, sessions, routines, scripts, views and workflows, the most complex first.
//
// `complexity` is a score for ranking, not an estimate of effort, and `grade` is its band. `mapping` is what a
// PowerCenter session runs. `fields` counts column assignments, and `calculated` those that are not copies or
// constants. `components` counts a mapping's transformations, or the constructs in SQL and PL/SQL, by kind.
// `gaps` counts the findings that may hide its links, so that its other counts may be too low.
//
// If empty: No source has any jobs.
// Versions: latest
MATCH (j:Job)
WHERE j.declared
OPTIONAL MATCH (j)<-[:ABOUT]-(f:Finding)
WITH j.id AS id, count(CASE WHEN f.hides <> 'nothing' THEN 1 END) AS gaps
MATCH (j:Job {id: id})
RETURN j.name AS job, j.tool AS tool, j.kind AS kind, j.design AS mapping,
  CASE WHEN j.complexity >= 100 THEN 'very high' WHEN j.complexity >= 40 THEN 'high'
    WHEN j.complexity >= 15 THEN 'medium' WHEN j.complexity >= 0 THEN 'low' END AS grade,
  j.complexity AS complexity, j.source_count AS sources, j.target_count AS targets, j.field_count AS fields,
  j.calculated_count AS calculated, j.lines AS lines, j.lookups AS lookups, j.overrides AS overrides,
  j.dynamic_sql AS dynamic_sql, gaps, j.components AS components, id, j.location AS location
ORDER BY coalesce(j.complexity, 0) DESC, id
