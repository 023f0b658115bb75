"""Column headings of files that people lay out: sheets and query logs."""

import re

_SIGNS = re.compile(r"[\W_]+")


def normalize_heading(heading: str) -> str:
    """Keep the letters and digits, in lower case: `Table_Name *` is `tablename`."""
    return _SIGNS.sub("", heading.lower())
