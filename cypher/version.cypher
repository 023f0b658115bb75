// The version of the lineage that answers come from, and when it took effect, in UTC.
OPTIONAL MATCH (v:Version)
RETURN max(v.number) AS version, max(v.at) AS at
ORDER BY version
