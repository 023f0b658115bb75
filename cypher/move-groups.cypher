// The tables and jobs that have to migrate together, in dependency order.
//
// A job moves with the tables that it fills, and so with their other loads; a dependency cycle moves whole.
// Control and work tables bind no jobs together. A group can move once those in `after` have, and the groups
// of one `wave` are independent. Tables that nothing writes, and workflows, are in no group.
//
// If empty: There are no loads or views.
MATCH (n:`Table`|Job)
WHERE n.move_group IS NOT NULL AND n.base_id IS NULL
WITH n.move_group AS number, coalesce(n.short_name, n.id) AS id, n.tool IS NULL AND n.complexity IS NULL AS is_table,
  coalesce(n.complexity, 0) AS score, coalesce(n.findings_in, '') <> '' AS has_gap
MATCH (g:MoveGroup {number: number})
WITH number, g.wave AS wave, g.after AS after, g.reason AS reason, id, is_table, score, has_gap
ORDER BY id
WITH number, wave, after, reason, sum(score) AS complexity, count(CASE WHEN has_gap THEN 1 END) AS gaps,
  collect(CASE WHEN is_table THEN id END) AS tables, collect(CASE WHEN NOT is_table THEN id END) AS jobs
RETURN wave, number AS move_group, after, tables, jobs, complexity, reason,
  CASE WHEN gaps > 0 THEN 'its tables may have other sources' END AS findings
ORDER BY move_group, wave, after, reason
