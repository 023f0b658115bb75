// `waves` as nodes and relationships, for Neo4j Browser to draw.
//
// If empty: There are no loads.
MATCH (job:Job)
WHERE job.wave IS NOT NULL
OPTIONAL MATCH (job)-[waits:WAITS_FOR]->(earlier:Job)
RETURN job.wave AS wave, job, waits, earlier
ORDER BY wave, job.id, earlier.id
