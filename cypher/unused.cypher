// Tables that are loaded but never read, with the evidence and its limits.
//
// A table is in use if a recorded query reads it, also through a view, or if it feeds a report, a file or a
// table that is in use. Where no queries are recorded, only the tables that feed nothing are listed. No
// record proves that a table can be dropped: read `limits` and `findings` first.
//
// If empty: Every loaded table is read, or feeds something that may be.
MATCH (t:`Table`)
WHERE t.unused IS NOT NULL
WITH t.id AS node, coalesce(t.base_id, t.id) AS id
MATCH (i:Interface)-[:FILLS]->(:`Table` {id: node})
WITH DISTINCT id, i.name AS name ORDER BY name
WITH id, collect(name) AS loaded_by
OPTIONAL MATCH (:`Table` {id: id})-[:USED_IN]->(:Interface)-[:FILLS]->(b:`Table`)
WITH DISTINCT id, loaded_by, CASE WHEN coalesce(b.base_id, b.id) <> id THEN coalesce(b.base_id, b.id) END AS fed ORDER BY fed
WITH id, loaded_by, collect(fed) AS feeds
MATCH (t:`Table` {id: id})
RETURN id AS object, loaded_by, feeds, t.unused AS evidence, t.unused_limits AS limits,
  t.findings_out AS findings
ORDER BY object
