"""The pure core: what lineage is, and how SQL and PL/SQL give it. Nothing here does I/O."""
