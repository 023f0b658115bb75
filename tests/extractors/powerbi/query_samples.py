"""Power Query texts with their expected lineage."""

from tests.extractors.powerbi.files import (
    format_navigation,
)

QUERIES = {
    "Orders": format_navigation("ORDERS"),
    "Archive": format_navigation("ARCHIVE"),
    "Customers": format_navigation("CUSTOMERS"),
    "Owner": '"dw" meta [IsParameterQuery=true, Type="Text"]',
    "Load": '(name as text) as table => Oracle.Database("dwh"){[Schema=Text.Upper(Owner), Item=name]}[Data]',
    "Loop": "Table.Distinct(Loop)",
}
# Each query has the column X.
CASES = {
    "function": ('Load("ORDERS")', "ORDERS.X"),
    "swapped names": ('Table.RenameColumns(Orders, {{"A", "X"}, {"X", "A"}})', "ORDERS.A"),
    "single rename": ('Table.RenameColumns(Orders, {"A", "X"})', "ORDERS.A"),
    "unordered steps": (
        'let #"b c" = Table.AddColumn(a, "X", each if [A] > 0 then [B] * _[C] else null,'
        " type nullable number),"
        ' unused = Table.SelectRows(a, each [U] = 1), a = Orders /* , */ in #"b c"',
        "ORDERS.A ORDERS.B ORDERS.C",
    ),
    "filter": ("Table.SelectRows(Orders, (r) => Date.DayOfWeek(r[D], Day.Monday) = 1)", "ORDERS.X ?ORDERS.D"),
    "merge": (
        'Table.ExpandTableColumn(Table.NestedJoin(Orders, {"K"}, Customers, {"ID"}, "c", JoinKind.LeftOuter),'
        ' "c", {"NAME"}, {"X"})',
        "CUSTOMERS.NAME ?ORDERS.K ?CUSTOMERS.ID",
    ),
    "foreign key": ('Table.ExpandRecordColumn(Orders, "CUSTOMERS(K)", {"NAME"}, {"X"})', "CUSTOMERS.NAME"),
    "group": ('Table.Group(Orders, {"K"}, {{"X", each List.Sum([A]), type number}})', "ORDERS.A"),
    "append": ('Table.Combine({Orders, Table.RenameColumns(Archive, {{"A", "X"}})})', "ORDERS.X ARCHIVE.A"),
    "append without": ('Orders & Table.RemoveColumns(Archive, {"X"})', "ORDERS.X"),
    "split": ('Table.SplitColumn(Orders, "A", Splitter.SplitTextByDelimiter(","), {"W", "X"})', "ORDERS.A"),
    "combine": (
        'Table.CombineColumns(Orders, {"A", "B"}, Combiner.CombineTextByDelimiter(""), "X")',
        "ORDERS.A ORDERS.B",
    ),
    "replace": (
        'Table.ReplaceValue(Orders, null, each [B], Replacer.ReplaceValue, {"X"})',
        "ORDERS.X ORDERS.B",
    ),
    "transform": ('Table.TransformColumns(Orders, {{"X", Text.Trim, type text}})', "ORDERS.X"),
    "unpivot": ('Table.Unpivot(Orders, {"A", "B"}, "N", "X")', "ORDERS.A ORDERS.B"),
    "pivot": (
        'Table.Pivot(Table.SelectColumns(Orders, {"A", "B"}), List.Distinct(Orders[A]), "A", "B")',
        "ORDERS.B ?ORDERS.A",
    ),
    "index": ('Table.AddIndexColumn(Orders, "X", 1, 1)', ""),
    "native SQL": (
        'Oracle.Database("dwh", [Query="select a ""X""#(lf)from " & Owner & ".t where d > \'"'
        ' & Date.ToText(DateTime.LocalNow()) & "\';"])',
        "T.A ?T.D",
    ),
    "native query": ('Value.NativeQuery(Oracle.Database("dwh"), "select a + b x from t", null)', "T.A T.B"),
    "ODBC": (
        'Odbc.DataSource("dsn=dwh"){[Name="DW", Kind="Schema"]}[Data]{[Name="T", Kind="View"]}[Data]',
        "T.X",
    ),
    "ODBC query": ('Odbc.Query("dsn=dwh", "select a x from t")', "T.A"),
    "SQL Server": ('Sql.Databases("s"){[Name="d"]}[Data]{[Schema="dbo", Item="U"]}[Data]', "U.X"),
    "constant branch": ('if Owner = "dw" then Orders else Archive', "ORDERS.X"),
    "file": (
        'Table.PromoteHeaders(Csv.Document(Table.SelectRows(Folder.Files("in"),'
        ' each [Name] = "a.csv"){0}[Content]))',
        "in/a.csv.X",
    ),
    "long chain": (
        "let s0 = Orders, " + ", ".join(f"s{n + 1} = Table.Buffer(s{n})" for n in range(2000)) + " in s2000",
        "ORDERS.X",
    ),
}
