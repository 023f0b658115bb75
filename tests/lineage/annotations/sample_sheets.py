"""Sheets of every kind for the sample warehouse."""

SHEETS = {
    "dictionary": """
Table,Field,Business name,Alias,Definition,Steward,Tags,Precision,Logical table
sales,,Sales,,What was sold,Ann,,,Sale
src.orders,amount,Net amount,NA,Before tax,,,cents,
people,email,,,,Privacy,Personal data,,
""",
    "areas": "Area,Parent,Tables,Owner\nTrade,,totals,Tom\nSelling,Trade,*ORDERS; sales,\nPeople,,people,\n",
    "layers": "Layer,Tables\nsource,src; crm\nstaging,stg\ncore,dw\nmart,mart\n",
    "systems": "System,Description,Update frequency\nSRC,The shop.,daily\nCRM,Contacts.,\n",
    "jobs": "Job,Owner,Description\nv_orders,Vic,Hides nothing\n",
    "codes": "Field,Code,Meaning\nsales.state,OPEN,Not yet shipped\n",
    "maps": "Source field,Source code,Target field,Target code\nstg.orders.status,O,sales.state,OPEN\n",
    "reports": "Report,KPI,Fields,Owner\nBoard,Turnover,totals.amount,Bea\nBoard,Plan,budget.amount,Bea\n",
    "links": "Source table,Target table,New,Note\nsales,dw.export,target,By FTP\n",
}
