// Links from one subject area into another, and tables that are fed by more than one system.
//
// A link crosses if its tables share no area; an area and its subarea count as shared. A table that is in
// no area crosses nothing. `comes_from` is the source's areas, or the systems that the data originates from.
//
// If empty: No link crosses from one area into another, and no table is fed by several systems.
MATCH (t:`Table`)<-[:FILLS]-(i:Interface)<-[:USED_IN]-(used:`Table`)
WITH coalesce(t.base_id, t.id) AS target, used.id AS used, i.name AS interface
MATCH (s:`Table`)-[:CROSSES_TO]->(:`Table` {id: target})
WITH DISTINCT s.id AS source, s.areas AS comes_from, target, CASE WHEN used = s.id THEN interface END AS name
WITH source, comes_from, target, name ORDER BY name
WITH source, comes_from, target, collect(name) AS interfaces
MATCH (t:`Table` {id: target})
RETURN 'crosses areas' AS flag, target AS object, t.areas AS areas, comes_from, source AS via,
  interfaces, t.stewards AS stewards, t.findings_in AS findings
ORDER BY areas, comes_from, object, via

UNION ALL
MATCH (t:`Table`)<-[:FILLS]-(i:Interface)
WHERE t.fed_by IS NOT NULL
WITH DISTINCT coalesce(t.base_id, t.id) AS target, i.name AS name
WITH target, name ORDER BY name
WITH target, collect(name) AS interfaces
MATCH (t:`Table` {id: target})
RETURN 'several systems' AS flag, target AS object, t.areas AS areas, t.fed_by AS comes_from, '' AS via,
  interfaces, t.stewards AS stewards, t.findings_in AS findings
ORDER BY object
