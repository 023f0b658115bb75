// The flow through the warehouse, or through one subject area, layer by layer.
//
// One row for each table, in the order of the layers. `fed_from` are its direct sources and `from_layers`
// theirs. `note` marks a table that is fed from outside the area, or from a layer that the sheets put later.
// `inferred` says which of `layer` and `areas` no sheet gave.
//
// $area (text = ''): Only this area and its subareas.
// If empty: No table is in an area called "{area}". `headwater ask overview` lists the areas.
MATCH (t:`Table`)
WITH t.id AS node, coalesce(t.base_id, t.id) AS id, toLower(coalesce(t.inferred_area, '')) = toLower($area) AS proposed
OPTIONAL MATCH (:`Table` {id: id})-[:PART_OF]->(a:Area)
WITH node, id, proposed, count(CASE WHEN a.within CONTAINS toLower(';' + $area + ';') THEN 1 END) AS inside
WHERE $area = '' OR proposed OR inside > 0
OPTIONAL MATCH (:`Table` {id: node})<-[:FILLS]-(:Interface)<-[:USED_IN]-(s:`Table`)
WHERE s.base_id IS NULL
WITH DISTINCT id, CASE WHEN s.id <> id THEN s.id END AS source
OPTIONAL MATCH (s:`Table` {id: source})
WITH id, source, coalesce(s.layer, s.inferred_layer) AS layer, s.layer_rank AS rank, s.layer IS NOT NULL AS given,
  toLower(coalesce(s.inferred_area, '')) = toLower($area) AS proposed
OPTIONAL MATCH (:`Table` {id: source})-[:PART_OF]->(a:Area)
WITH id, source, layer, rank, given, proposed, count(CASE WHEN a.within CONTAINS toLower(';' + $area + ';') THEN 1 END) AS inside
UNWIND [
  {list: 'tables', item: source, rank: 0}, {list: 'layers', item: layer, rank: rank},
  {list: 'given', item: layer, rank: CASE WHEN given THEN rank ELSE 0 END},
  {list: 'outside', item: CASE WHEN $area <> '' AND inside = 0 AND NOT proposed THEN source END, rank: 0}
] AS entry
WITH DISTINCT id, entry.list AS list, entry.item AS item, entry.rank AS rank
WITH id, list, item, rank ORDER BY rank, item
WITH id, max(CASE WHEN list = 'given' THEN rank ELSE 0 END) AS latest, count(CASE WHEN list = 'outside' THEN item END) AS outside,
  collect(CASE WHEN list = 'tables' THEN item END) AS sources, collect(CASE WHEN list = 'layers' THEN item END) AS layers
MATCH (t:`Table` {id: id})
WITH t, outside, sources, layers, t.layer IS NOT NULL AND latest > t.layer_rank AS backwards
RETURN coalesce(t.layer, t.inferred_layer) AS layer, t.id AS object, t.business_name AS business_name,
  coalesce(t.areas, t.inferred_area) AS areas, layers AS from_layers, sources AS fed_from,
  CASE WHEN backwards AND outside > 0 THEN 'fed from a later layer, and from outside the area'
    WHEN backwards THEN 'fed from a later layer' WHEN outside > 0 THEN 'fed from outside the area' END AS note,
  t.findings_in AS findings,
  CASE WHEN t.inferred_layer IS NOT NULL AND t.inferred_area IS NOT NULL THEN 'layer, area'
    WHEN t.inferred_layer IS NOT NULL THEN 'layer' WHEN t.inferred_area IS NOT NULL THEN 'area' END AS inferred
ORDER BY coalesce(t.layer_rank, 1000000), t.kind = 'report', object
