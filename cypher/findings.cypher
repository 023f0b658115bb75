// What was not fully analyzed, with the findings that may hide the most links first.
//
// `hides` says which links may be missing: those between tables, those between fields, or none. Within
// each, findings that affect more tables come first. A finding affects the tables that it is about and, if
// it may hide links, all that its job reads or writes.
//
// $name (object = ''): Only those that affect this table, or this field's table.
// If empty: There are no findings.
// Formats: digest, table
OPTIONAL MATCH (a:`Table`|Field)
WHERE $name <> '' AND (a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')
  OR a.shared_names CONTAINS toLower(';' + $name + ';'))
WITH collect(coalesce(a.table_id, a.id)) AS asked
MATCH (f:Finding)
OPTIONAL MATCH (f)-[:TOUCHES]->(t:`Table`)
WITH f.id AS id, t.id AS touched, asked
WHERE $name = '' OR touched IN asked
WITH DISTINCT id
OPTIONAL MATCH (:Finding {id: id})-[:TOUCHES]->(t:`Table`)
WITH id, t.id AS touched ORDER BY touched
WITH id, count(touched) AS reach, collect(touched) AS tables
MATCH (f:Finding {id: id})
OPTIONAL MATCH (f)-[:ABOUT]->(j:Job)
RETURN f.hides AS hides, f.name AS kind, j.name AS job, f.message AS message, f.remedy AS remedy,
  tables, f.location AS location, f.line AS line
ORDER BY CASE WHEN hides = 'tables' THEN 0 WHEN hides = 'fields' THEN 1 ELSE 2 END, reach DESC, kind, id, job
