"""Splits text into tokens. `lineage.sql.tokens` is the interface to the result."""
