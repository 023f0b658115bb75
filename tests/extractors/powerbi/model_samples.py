"""One semantic model, as TMSL and as TMDL."""

from tests.extractors.powerbi.files import (
    build_table,
    format_navigation,
)

TMDL = f"""/// Orders
table 'Bob''s Sales'
	measure 'a = b' =
			SUM('Bob''s Sales'[Net])
			// column Fake
		formatString: 0
		kpi
			targetExpression = MAX([Day])

	column Net
		sourceColumn: AMOUNT
	column Day
		sourceColumn: "DAY"
	column K
		sourceColumn: K
	partition p = m
		source = ```
				{format_navigation("SALES")}
				```
"""
MODEL = {
    "tables": [
        build_table("S", ["A", "B", "K", "D"]),
        build_table("P", ["C", "K"], hierarchies=[{"name": "H", "levels": [{"name": "Top", "column": "C"}]}]),
        build_table("Other", ["O"]),
    ],
    "relationships": [
        {"fromTable": "S", "fromColumn": "K", "toTable": "P", "toColumn": "K"},
        {"fromTable": "S", "fromColumn": "B", "toTable": "P", "toColumn": "K", "isActive": False},
    ],
}
