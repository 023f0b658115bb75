// The mapping document of a table: each field with its sources, rule and conditions.
//
// One row for each calculation of each field, in the table's order. `source_types` has a line for each of
// `sources`. A field that nothing calculates has the `kind` "not filled", or "source" if nothing loads its
// table. An interface that calculates no field, such as a delete or one known at table level only, has a
// row of its own at the end, with the table as its `field`. `definition` is the field's own, else its
// comment, else the one that it inherits.
//
// $name (object): A table, or one field.
// Example: FACT_SALES
// If empty: Neither a field nor a load of {name} is known.
MATCH (a:`Table`|Field)
WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')
  OR a.shared_names CONTAINS toLower(';' + $name + ';')
WITH a.id AS asked, coalesce(a.table_id, a.base_id, a.id) AS table_id,
  coalesce(a.id = $name OR a.called CONTAINS toLower(';' + $name + ';'), false) AS meant
OPTIONAL MATCH (:`Table` {id: asked})<-[:BELONGS_TO]-(f:Field)
WHERE meant
UNWIND [asked, f.id] AS id
WITH DISTINCT id, table_id, meant

// The mappings of each field, and the table's interfaces that have none.
MATCH (t:`Table`|Field {id: id})
OPTIONAL MATCH (t)<-[:FILLS]-(m:Mapping|Interface)
WHERE meant AND m.base_id IS NULL AND NOT coalesce(m.has_mappings, false)
WITH coalesce(t.base_id, id) AS id, table_id, meant, m.id AS step,
  t.base_id IS NULL AND (NOT meant OR (t.slices IS NULL AND t.table_id IS NOT NULL)) AS is_listed
WHERE step IS NOT NULL OR is_listed
OPTIONAL MATCH (:Mapping {id: step})-[:BELONGS_TO]->(owner:Interface)
WITH id, table_id, meant, step, coalesce(owner.id, step) AS writer

// Their sources and conditions.
UNWIND [step, writer] AS reader
OPTIONAL MATCH (:Mapping {id: reader})<-[r:USED_IN|CONTROLS]-(s:Field)
OPTIONAL MATCH (:Interface {id: reader})<-[c:USED_IN|CONTROLS]-(k:`Table`|Field)
WITH DISTINCT id, table_id, meant, step, writer,
  CASE WHEN coalesce(r.role, c.role) IS NULL AND reader = step THEN coalesce(s.base_id, s.id, k.base_id, k.id) END AS source,
  CASE WHEN r.role IS NULL AND s.id IS NOT NULL THEN coalesce(s.type, 'unknown') END AS source_type,
  coalesce(r.role, c.role) + ': ' + coalesce(r.expression, c.expression, s.base_id, s.id, k.base_id, k.id) AS condition
ORDER BY source, condition
WITH id, table_id, meant, step, writer, collect(source) AS sources, collect(source_type) AS source_types, collect(condition) AS conditions
MATCH (home:`Table` {id: table_id})
OPTIONAL MATCH (f:Field {id: id})
OPTIONAL MATCH (m:Mapping {id: step})
OPTIONAL MATCH (i:Interface {id: writer})
RETURN id AS field, i.name AS interface, f.type AS type,
  CASE WHEN NOT meant THEN 'shares the name' WHEN id = table_id THEN 'table level' WHEN m.assumed THEN 'assumed'
    WHEN m.inferred THEN 'inferred' WHEN step IS NOT NULL THEN m.kind WHEN home.loaded THEN 'not filled' ELSE 'source' END AS kind,
  sources, source_types, m.expression AS rule, conditions, i.operation AS operation, f.business_name AS business_name,
  coalesce(f.definition, f.comment, f.inherited_definition) AS definition, home.findings_in AS findings
ORDER BY id = table_id, f.position, field, interface, step
