// What changed in a table, field or job, and then upstream of it, newest first.
//
// A table's history includes its fields and the interfaces that write it. A name that no longer exists, or
// that was since changed, works too. If several objects have the name, `subject` distinguishes them.
//
// `bearing` is "own", or "direct" for a change to a table that feeds it. For a field, "direct" is a change to a
// field that feeds it or to the load of such a field's table. The other changes in the tables upstream are
// "indirect": they may still decide its rows, as through a filter's field.
//
// $name (any): A table, a field or a job, present or past.
// Example: FACT_SALES
// If empty: No change to {name} is recorded.

// The objects that have or had the name, and their changes.
OPTIONAL MATCH (c:Change) WHERE c.change = 'renamed' OR toUpper(c.subject) CONTAINS toUpper($name)
WITH c, toUpper('.' + c.subject) AS path, CASE WHEN c.change = 'renamed' THEN toUpper('.' + c.before) END AS old_path
WITH collect(CASE WHEN path ENDS WITH toUpper('.' + $name) OR path ENDS WITH toUpper('/' + $name) OR path ENDS WITH toUpper(':' + $name)
    OR old_path ENDS WITH toUpper('.' + $name) OR old_path ENDS WITH toUpper('/' + $name) THEN c.subject
  WHEN toUpper('.' + c.table_id) ENDS WITH toUpper('.' + $name) THEN c.table_id END) AS ids
OPTIONAL MATCH (a:`Table`|Field) WHERE a.called CONTAINS toLower(';' + $name + ';')
WITH COLLECT { UNWIND ids AS item RETURN DISTINCT item ORDER BY item } AS named, coalesce(min(coalesce(a.base_id, a.id)), '') AS meant
MATCH (c:Change) WHERE c.subject = meant OR c.table_id = meant OR c.subject IN named OR c.table_id IN named
RETURN c.version AS version, c.at AS at, c.change AS change, c.what AS what, c.subject AS subject,
  c.detail AS detail, c.before AS before, c.after AS after, 'own' AS bearing
ORDER BY version DESC, subject, what, detail, change, before, after

// The changes in the tables upstream.
UNION ALL MATCH (a:`Table`|Field) WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')
WITH a, coalesce(a.base_id, a.id) AS object, coalesce(a.table_id, a.base_id, a.id) AS home
UNWIND [a.id, home] AS id
MATCH (b:`Table`|Field {id: id})
OPTIONAL MATCH (b)<-[:FEEDS*1.. {same_level: true}]-(u:`Table`|Field) WHERE b <> u
WITH DISTINCT object, home, id <> home OR object = home AS is_direct, coalesce(u.base_id, u.id, object) AS source,
  coalesce(u.table_id, u.base_id, u.id, home) AS source_table
UNWIND [source_table, home] AS table_id
WITH object, home, table_id, collect(CASE WHEN is_direct AND table_id = source_table THEN source END) AS sources
MATCH (c:Change) WHERE c.table_id = table_id AND c.subject <> object AND c.table_id <> object
RETURN c.version AS version, c.at AS at, c.change AS change, c.what AS what, c.subject AS subject,
  c.detail AS detail, c.before AS before, c.after AS after,
  CASE WHEN object = home OR c.subject = home OR c.subject IN sources OR (c.subject = table_id AND size(sources) > 0) THEN 'direct' ELSE 'indirect' END AS bearing
ORDER BY bearing, version DESC, subject, what, detail, change, before, after
