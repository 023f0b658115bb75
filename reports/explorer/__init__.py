"""The explorer: a small read-only web server, and the page in static/ that it serves."""
