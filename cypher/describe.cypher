// All that is known about a table, a field, a job, a system, an area or a logical object.
//
// One row for each fact. A field with no definition of its own shows that of its logical field, or of the
// field that it is a plain copy of, and `note` says so. If several tables or fields match, they are listed.
// A PowerCenter mapping's name gives the sessions that run it, with the tables that they read and fill.
// With query logs, `recent_reads` counts the queries that have recently read it, and each of its fields.
//
// $name (any): What to describe.
// Example: FACT_SALES
// If empty: Nothing is known about {name}.

// What its sources and the sheets say about it.
MATCH (a:`Table`|Field) WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')
WITH a, coalesce(a.table_id, a.id) AS home_id WHERE a.base_id IS NULL
MATCH (home:`Table` {id: home_id})
UNWIND [{rank: 1, about: 'kind', value: coalesce(a.kind, 'field'), note: CASE WHEN a.declared THEN '' ELSE 'used, but defined in no source' END},
  {rank: 2, about: 'type', value: a.type, note: CASE WHEN a.is_key THEN 'part of the primary key' ELSE '' END},
  {rank: 3, about: 'business name', value: a.business_name, note: ''}, {rank: 4, about: 'aliases', value: a.acronyms, note: ''},
  {rank: 5, about: 'synonyms', value: a.aliases, note: ''}, {rank: 6, about: 'definition', value: a.definition, note: ''},
  {rank: 7, about: 'definition', value: a.inherited_definition, note: 'inherited from ' + a.defined_by},
  {rank: 8, about: 'comment', value: a.comment, note: 'at the source'}, {rank: 9, about: 'rules', value: a.rules, note: ''},
  {rank: 10, about: 'formula', value: a.formula, note: ''}, {rank: 11, about: 'unit', value: a.unit, note: ''},
  {rank: 12, about: 'precision', value: a.precision, note: ''}, {rank: 13, about: 'range', value: a.value_range, note: ''},
  {rank: 14, about: 'approval status', value: a.approval, note: ''}, {rank: 15, about: 'steward', value: coalesce(a.steward, home.stewards),
    note: CASE WHEN a.steward IS NOT NULL THEN '' WHEN home.steward IS NOT NULL THEN 'of its table' ELSE 'of its area or system' END},
  {rank: 16, about: 'layer', value: home.layer, note: ''}, {rank: 17, about: 'areas', value: home.areas, note: ''},
  {rank: 18, about: 'fed by systems', value: a.fed_by, note: ''}, {rank: 19, about: 'address', value: home.url, note: ''},
  {rank: 20, about: 'last read', value: CASE WHEN a.recent_reads IS NOT NULL THEN coalesce(a.last_read, 'never') END, note: 'in the recorded queries'},
  {rank: 21, about: 'findings', value: home.findings_in, note: 'may hide what fills it'},
  {rank: 22, about: 'findings', value: home.findings_out, note: 'may hide what reads it'}] AS fact
WITH a, fact WHERE fact.value IS NOT NULL
RETURN a.id AS object, fact.about AS about, fact.value AS value, fact.note AS note,
  CASE WHEN fact.about = 'last read' THEN a.recent_reads END AS recent_reads ORDER BY object, fact.rank

// Its tags, system and logical objects, what fills it, and what it feeds.
UNION ALL MATCH (f:Fact) WHERE f.category <= 3 AND (f.object = $name OR f.called CONTAINS toLower(';' + $name + ';'))
RETURN f.object AS object, f.name AS about, f.value AS value, coalesce(f.note, '') AS note, toInteger(null) AS recent_reads ORDER BY f.category, object, value

UNION ALL MATCH (a:`Table`|Field)<-[:FILLS]-(step:Interface|Mapping)-[:BELONGS_TO]->(owner:Job|Interface)
WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')
RETURN DISTINCT coalesce(a.base_id, a.id) AS object, 'filled by' AS about, CASE WHEN a.table_id IS NULL THEN step.name ELSE owner.name END AS value,
  coalesce(step.expression, owner.kind + coalesce(', owned by ' + owner.steward, '') + coalesce(': ' + owner.definition, ''), '') AS note,
  toInteger(null) AS recent_reads ORDER BY object, value, note

UNION ALL MATCH (a:`Table`|Field)-[r:FEEDS]->(b:`Table`|Field) WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')
UNWIND split(r.used_as, '\n') AS role
RETURN DISTINCT coalesce(a.base_id, a.id) AS object, 'feeds' AS about, coalesce(b.base_id, b.id) AS value,
  CASE WHEN role IN ['table', 'value'] THEN '' ELSE 'in a ' + role END AS note, toInteger(null) AS recent_reads ORDER BY object, value, note

// Its manual links and codes, and a table's fields.
UNION ALL MATCH (a:`Table`|Field) WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')
MATCH (f:Fact) WHERE a.base_id IS NULL AND f.category IN [4, 5, 6] AND (f.object = a.id OR f.object = 'codes:' + a.code_list)
RETURN a.id AS object, f.name AS about, f.value AS value, coalesce(f.note, '') AS note, toInteger(null) AS recent_reads ORDER BY f.category, f.rank, value

UNION ALL MATCH (a:`Table`)<-[:BELONGS_TO]-(f:Field) WHERE a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')
WITH a, f, coalesce(f.inherited_definition + ' (inherited)', f.definition, f.comment) AS definition WHERE f.base_id IS NULL
RETURN a.id AS object, 'field' AS about, f.name + coalesce(' ' + f.type, '') AS value,
  coalesce(f.business_name + ': ' + definition, f.business_name, definition, '') AS note, f.recent_reads AS recent_reads ORDER BY object, f.position, value

// Other things of that name.
UNION ALL MATCH (a:`Table`|Field) WHERE a.id <> $name AND a.shared_names CONTAINS toLower(';' + $name + ';') AND a.base_id IS NULL
RETURN a.id AS object, 'shares the name' AS about, coalesce(a.business_name, '') AS value,
  coalesce(a.definition, a.comment, '') AS note, toInteger(null) AS recent_reads ORDER BY object

UNION ALL MATCH (f:Fact) WHERE f.category >= 7 AND f.called CONTAINS toLower(';' + $name + ';')
RETURN f.object AS object, f.name AS about, f.value AS value, '' AS note, toInteger(null) AS recent_reads ORDER BY f.category, object, f.rank, value
