// The loads of the whole warehouse in waves: each waits only for loads of earlier waves.
//
// This is `headwater order plan` as of the last run. A load that runs twice is in the first of its waves.
//
// If empty: There are no loads.
MATCH (j:Job)
WHERE j.wave IS NOT NULL
OPTIONAL MATCH (j)-[:WAITS_FOR]->(other:Job)
WITH j.id AS id, other.name AS earlier ORDER BY earlier
WITH id, collect(earlier) AS waits_for
MATCH (j:Job {id: id})
RETURN j.wave AS wave, j.name AS job, waits_for, id
ORDER BY wave, id
