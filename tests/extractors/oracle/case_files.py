"""Reads the cases in `cases/`."""

from pathlib import Path

TABLES = {
    "ORD": "ID CUST DT AMT QTY ST",
    "CUS": "CID NM TOWN SEG MGR",
    "FX": "CCY RATE VDAY",
    "LIN": "OID SKU N PRICE",
    "DOC": "DID BODY HDR",
    "BLK": "BID WHY",
    "T": "A B C",
    "U": "X Y Z",
    "W": "P Q R",
}
CASES = {
    f"{path.stem}: {name}": text
    for path in sorted((Path(__file__).parent / "cases").glob("*.sql"))
    for case in f"\n{path.read_text()}".split("\n== ")[1:]
    for name, text in [case.split("\n", 1)]
}
