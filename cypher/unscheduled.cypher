// The loads that nothing runs.
//
// A load is run if a timer starts it, or an enabled step of a workflow, package, load plan or driver, at
// any depth. A workflow that has no timer counts, since an external scheduler may start it. Such a scheduler
// may start a listed load too: `last_run` is its latest recorded run.
//
// If empty: Every load is run by something.
MATCH (j:Job)<-[:BELONGS_TO]-(:Interface)-[:FILLS]->(t:`Table`)
WHERE j.idle IS NOT NULL
WITH DISTINCT j.id AS id, coalesce(t.base_id, t.id) AS filled
WITH id, filled ORDER BY filled
WITH id, collect(filled) AS fills
MATCH (j:Job {id: id})
OPTIONAL MATCH (j)<-[:BELONGS_TO]-(r:Run)
WITH id, fills, j.name AS job, j.kind AS kind, j.idle AS why, max(r.started) AS last_run
RETURN job, kind, why, fills, last_run, id
ORDER BY id
