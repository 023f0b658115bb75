// Everything upstream of a table or field.
//
// One row for each object, nearest first, after the start at distance 0. `via` is the next object downstream
// toward the start, through `interfaces`. `note` marks where the lineage ends.
//
// For a field, `effect` is "value" where another's value flows into it, and "condition" where another only
// decides which value it gets, as a lookup's key does. `flow` adds the joins and filters on whole rows.
//
// $name (object): A table or a field.
// Example: FACT_SALES
// If empty: No other table or field is known to feed {name}.
// Formats: table, tree

// What the name fits, and what is upstream of the one that it means: by values only, and by any link.
MATCH (a:`Table`|Field)
WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')
  OR a.shared_names CONTAINS toLower(';' + $name + ';')
WITH a, coalesce(a.id = $name OR a.called CONTAINS toLower(';' + $name + ';'), false) AS meant
UNWIND [true, false] AS by_value
OPTIONAL MATCH (a)<-[:FEEDS*1.. {kind: 'value'}]-(v:Field)
WHERE a <> v AND meant AND by_value
WITH DISTINCT a, meant, by_value, v.id AS value_id
OPTIONAL MATCH p = (a)<-[:FEEDS*1.. {same_level: true}]-(b:`Table`|Field)
WHERE a <> b AND meant AND NOT by_value
WITH a, meant, value_id, b, min(length(p)) AS hops
UNWIND [a.id, b.id, value_id] AS id
WITH id, min(CASE WHEN id = b.id THEN hops WHEN id = a.id AND meant THEN 0 END) AS hops,
  count(CASE WHEN id = value_id THEN 1 END) > 0 AS is_value

// The links into each, grouped by both ends.
MATCH (t:`Table`|Field {id: id})
OPTIONAL MATCH (t)<-[r:FEEDS {same_level: true}]-(s:`Table`|Field)
WHERE hops IS NOT NULL
WITH coalesce(t.base_id, id) AS target, coalesce(s.base_id, s.id) AS source, hops, is_value, r.interfaces AS names
UNWIND split(coalesce(names, ''), '\n') AS interface
UNWIND [target, source] AS id
WITH id, min(CASE WHEN id = target THEN hops END) AS distance,
  count(CASE WHEN id = target AND is_value THEN 1 END) AS value_count, count(CASE WHEN id <> source THEN 1 END) AS source_count,
  collect(CASE WHEN id = source THEN target END) AS via, collect(CASE WHEN id = source THEN interface END) AS interfaces
OPTIONAL MATCH (f:Field {id: id})
WITH id, distance, value_count, source_count, via, interfaces, f.table_id AS table_id
MATCH (home:`Table` {id: coalesce(table_id, id)})
RETURN distance, id AS object,
  CASE WHEN distance IS NULL THEN 'shares the name' WHEN distance = 0 THEN 'start' WHEN value_count > 0 THEN 'value'
    WHEN table_id IS NOT NULL THEN 'condition' END AS effect,
  COLLECT { UNWIND interfaces AS item RETURN DISTINCT item ORDER BY item } AS interfaces,
  COLLECT { UNWIND via AS item RETURN DISTINCT item ORDER BY item } AS via,
  CASE WHEN distance IS NULL OR source_count > 0 THEN NULL WHEN home.role = 'control' THEN 'control table' WHEN home.loaded THEN 'loaded from no known source'
    ELSE 'original source' END AS note,
  home.findings_in AS findings, CASE WHEN home.inferred THEN coalesce(home.inferred_from, home.name) END AS inferred_merge
ORDER BY distance, object
