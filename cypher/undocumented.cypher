// Tables that lack a definition or a steward, or whose fields lack definitions.
//
// A comment at the source counts as a definition, and so does an inherited one. The tables that most
// interfaces read come first. The columns of reports are not counted.
//
// $area (text = ''): Only this area and its subareas.
// If empty: Nothing is undocumented, or no table is in the area named.
MATCH (t:`Table`)
WHERE t.base_id IS NULL
OPTIONAL MATCH (t)-[:PART_OF]->(a:Area)
WITH t.id AS id, count(CASE WHEN a.within CONTAINS toLower(';' + $area + ';') THEN 1 END) AS inside
WHERE $area = '' OR inside > 0
OPTIONAL MATCH (:`Table` {id: id})-[:USED_IN]->(i:Interface)
WHERE i.base_id IS NULL
WITH id, count(i.id) AS readers
OPTIONAL MATCH (t:`Table` {id: id})<-[:BELONGS_TO]-(f:Field)
WITH id, readers, f.position AS place,
  CASE WHEN t.kind <> 'report' AND coalesce(f.definition, f.defined_by, f.comment) IS NULL THEN f.name END AS bare
WITH id, readers, place, bare ORDER BY place
WITH id, readers, count(place) AS total, count(bare) AS missing, collect(bare) AS fields
MATCH (t:`Table` {id: id})
WITH t, readers, total, missing, fields, coalesce(t.definition, t.defined_by, t.comment) IS NULL AS undefined
WHERE undefined OR t.stewards IS NULL OR missing > 0
RETURN t.id AS object, readers,
  CASE
    WHEN undefined AND t.stewards IS NULL THEN 'definition, steward'
    WHEN undefined THEN 'definition'
    WHEN t.stewards IS NULL THEN 'steward'
  END AS lacks,
  t.stewards AS stewards, missing AS undefined_fields, total AS of_fields, fields AS which
ORDER BY readers DESC, object
