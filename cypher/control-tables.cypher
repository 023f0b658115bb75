// The control tables and shared work tables, which carry no load's impact into another.
//
// `role` is "control" for watermarks, parameters and logs, and "work" for a table that loads empty and refill.
// `slices` counts the groups of writes that reach different readers. `control_tables` in the configuration
// corrects a wrong guess.
//
// If empty: No table is used as a control table or shared as a work table.
MATCH (t:`Table`)
WHERE t.role IS NOT NULL
WITH t.id AS node, coalesce(t.base_id, t.id) AS id
OPTIONAL MATCH (:`Table` {id: node})<-[:FILLS]-(writer:Interface)
WITH node, id, count(writer.id) AS node_writers
WITH id, sum(node_writers) AS writers
OPTIONAL MATCH (:`Table` {id: id})-[:USED_IN]->(reader:Interface)
WHERE reader.base_id IS NULL
WITH id, writers, count(reader.id) AS readers
MATCH (t:`Table` {id: id})
RETURN id AS object, t.role AS role,
  CASE WHEN t.role = 'work' THEN 'loads each fill it, and read their own rows' ELSE t.role_evidence END AS evidence,
  writers, readers, coalesce(t.slices, 0) AS slices
ORDER BY role, object
