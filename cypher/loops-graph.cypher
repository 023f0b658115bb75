// `loops` as nodes and relationships, for Neo4j Browser to draw.
//
// If empty: There are no loops.
MATCH (job:Job)-[needs:NEEDS]->(other:Job)
RETURN job, needs, other
ORDER BY job.id, other.id
