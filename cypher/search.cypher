// Objects by name, business name, definition, comment or expression.
//
// Every word must occur, in any order; all but one may be in the qualifiers of a name. Exact names come first,
// then parts of names, synonyms and comments, then what sheets say (business names, aliases, tags, definitions,
// rules, formulas, stewards and codes), then expressions and conditions. An expression is listed under the field
// that it fills, and a condition under the table or field.
//
// $text (words): Any words or parts of words, in any letter case.
// Example: amount
// If empty: Nothing has {text} in its name, description or expression.
MATCH (n:`Table`|Field|Job|Interface)
WHERE n.base_id IS NULL AND all(word IN split($text, ' ') WHERE toUpper(n.id) CONTAINS toUpper(word) OR toUpper(n.name) CONTAINS toUpper(word)
  OR toUpper(n.aliases) CONTAINS toUpper(word) OR toUpper(n.comment) CONTAINS toUpper(word) OR n.called CONTAINS toLower(word))
WITH n, toUpper(n.name) AS name, toUpper(n.id) AS id, toUpper($text) AS phrase, toUpper(replace($text, ' ', '_')) AS identifier
WITH n, CASE WHEN name = phrase OR name = identifier OR id = phrase OR id ENDS WITH toUpper('.' + $text) THEN 0
    WHEN all(word IN split($text, ' ') WHERE name CONTAINS toUpper(word)) THEN 1
    WHEN all(word IN split($text, ' ') WHERE toUpper(n.aliases) CONTAINS toUpper(word)) OR n.called CONTAINS toLower(';' + $text + ';') THEN 2
    WHEN all(word IN split($text, ' ') WHERE toUpper(n.comment) CONTAINS toUpper(word)) THEN 3
    WHEN n.tool IS NULL AND any(word IN split($text, ' ') WHERE name CONTAINS toUpper(word))
      AND all(word IN split($text, ' ') WHERE id CONTAINS toUpper(word)) THEN 4 END AS closeness
WHERE closeness IS NOT NULL
RETURN n.id AS object, CASE WHEN n.table_id IS NOT NULL THEN 'field' WHEN n.operation IS NOT NULL THEN 'interface' ELSE n.kind END AS kind,
  CASE WHEN closeness = 3 THEN 'comment' WHEN closeness = 2 THEN 'synonym' ELSE 'name' END AS found_in,
  CASE WHEN closeness = 3 THEN n.comment WHEN closeness = 2 THEN coalesce(n.aliases, n.name) ELSE n.name END AS text,
  CASE WHEN n.operation IS NOT NULL THEN n.name END AS interface
ORDER BY closeness, n.called IS NULL AND n.shared_names IS NULL AND n.table_id IS NULL, n.table_id IS NOT NULL, object

UNION ALL MATCH (n:`Table`|Field|Job|Logical|Area|System|Code)
WHERE coalesce(n.business_name, n.acronyms, n.tags, n.rules, n.definition, n.formula, n.steward, n.meaning) IS NOT NULL
  AND n.base_id IS NULL AND all(word IN split($text, ' ') WHERE toUpper(n.business_name) CONTAINS toUpper(word)
  OR toUpper(n.acronyms) CONTAINS toUpper(word) OR toUpper(n.tags) CONTAINS toUpper(word) OR toUpper(n.rules) CONTAINS toUpper(word)
  OR toUpper(n.definition) CONTAINS toUpper(word) OR toUpper(n.formula) CONTAINS toUpper(word)
  OR toUpper(n.steward) CONTAINS toUpper(word) OR toUpper(n.meaning) CONTAINS toUpper(word))
WITH n, CASE WHEN n.table_id IS NOT NULL THEN 'field' WHEN n.meaning IS NOT NULL THEN 'code' WHEN n.within IS NOT NULL THEN 'area'
  WHEN n.kind IS NOT NULL AND n.declared IS NULL THEN 'logical ' + n.kind ELSE coalesce(n.kind, 'system') END AS kind
UNWIND [{rank: 0, found_in: 'business name', text: n.business_name}, {rank: 1, found_in: 'alias', text: n.acronyms},
  {rank: 2, found_in: 'tags', text: n.tags}, {rank: 3, found_in: 'definition', text: n.definition},
  {rank: 4, found_in: 'rules', text: n.rules}, {rank: 5, found_in: 'formula', text: n.formula},
  {rank: 6, found_in: 'steward', text: n.steward}, {rank: 7, found_in: 'meaning', text: n.meaning}] AS fact
WITH n.id AS object, kind, fact WHERE all(word IN split($text, ' ') WHERE toUpper(fact.text) CONTAINS toUpper(word))
RETURN object, kind, fact.found_in AS found_in, fact.text AS text, toString(null) AS interface ORDER BY fact.rank, object, kind

UNION ALL MATCH (n:Logical|Area) WHERE all(word IN split($text, ' ') WHERE toUpper(n.name) CONTAINS toUpper(word))
RETURN n.id AS object, coalesce('logical ' + n.kind, 'area') AS kind, 'name' AS found_in, n.name AS text, toString(null) AS interface
ORDER BY object, kind

UNION ALL MATCH (i:Interface)<-[:BELONGS_TO]-(m:Mapping)-[:FILLS]->(f:Field)
WHERE all(word IN split($text, ' ') WHERE toUpper(m.expression) CONTAINS toUpper(word))
RETURN DISTINCT coalesce(f.base_id, f.id) AS object, 'field' AS kind, 'expression' AS found_in, m.expression AS text, i.name AS interface
ORDER BY object, interface, text

UNION ALL MATCH (:Field)-[c:CONTROLS]->(step:Interface|Mapping)-[:FILLS]->(target:`Table`|Field), (step)-[:BELONGS_TO]->(owner:Job|Interface)
WHERE all(word IN split($text, ' ') WHERE toUpper(c.expression) CONTAINS toUpper(word))
RETURN DISTINCT coalesce(target.base_id, target.id) AS object, CASE WHEN target.table_id IS NULL THEN target.kind ELSE 'field' END AS kind,
  c.role AS found_in, c.expression AS text, CASE WHEN target.table_id IS NULL THEN step.name ELSE owner.name END AS interface
ORDER BY object, interface, found_in, text
