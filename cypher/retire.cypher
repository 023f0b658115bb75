// Candidates for removal with their evidence, or what else can go with one table.
//
// `status` is "unread" if queries are recorded, and no query, code or report reads the table or anything that it
// feeds. It is "usage unknown" if no queries are recorded: then tables with no links and ends of the flow are
// listed, and most ends are products in use. No status proves that a table can be dropped: read `objections`
// and `not_checked`. `chain` groups unread tables that feed each other. `loads` would be removed or edited.
// With NAME, the first row is that table, and the others have no known use but to feed it.
//
// $name (table = ''): The table that is to go.
// If empty: Every table is read, or feeds something that may be.
// Versions: latest
MATCH (t:`Table`)
WHERE t.base_id IS NULL
  AND (($name = '' AND t.retire_rank IS NOT NULL) OR t.id = $name OR t.called CONTAINS toLower(';' + $name + ';'))
RETURN t.retire_rank AS rank, t.id AS object, t.kind AS kind, t.retire_status AS status, t.retire_chain AS chain,
  t.retire_evidence AS evidence, t.retire_objections AS objections, t.retire_limits AS not_checked,
  t.retire_loads AS loads, t.findings_out AS findings
ORDER BY rank, object

UNION ALL
MATCH (a:`Table`)<-[:ONLY_FEEDS*1..]-(b:`Table`)
WHERE (a.id = $name OR a.called CONTAINS toLower(';' + $name + ';')) AND a <> b
WITH DISTINCT b.id AS id
MATCH (t:`Table` {id: id})
RETURN t.retire_rank AS rank, id AS object, t.kind AS kind, 'only feeds it' AS status, t.retire_chain AS chain,
  t.retire_evidence AS evidence, t.retire_objections AS objections, t.retire_limits AS not_checked,
  t.retire_loads AS loads, t.findings_out AS findings
ORDER BY object
