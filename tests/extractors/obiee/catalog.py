"""A small web catalog over the subject area of `repositories`."""

from testing.obiee_catalog import format_column, format_comparison, format_criteria, format_object

REVENUE, CUSTOMER = format_column('"Figures"."Revenue"', "r"), format_column('"Figures"."Customer"', "c")


def format_analysis(*columns, condition=""):
    return format_object("saw:report", format_criteria("Area", columns, condition))


def format_set_operation(operator):
    arms = format_criteria("Area", [CUSTOMER]) + format_criteria("Area", [REVENUE])
    return format_object(
        "saw:report",
        '<saw:criteria xsi:type="saw:derivedCriteria"><saw:columns><saw:column xsi:type="saw:derivedColumn"/>'
        f'{format_column("saw_0 + 1")}</saw:columns><saw:from><saw:criteria xsi:type="saw:setCriteria" '
        f'op="{operator}">{arms}</saw:criteria></saw:from></saw:criteria>',
    )


def format_filter_reference(path):
    return f'<sawx:expr xsi:type="sawx:savedFilter" path="{path}"/>'


CATALOG = {
    "my+team/names": format_analysis(CUSTOMER),
    "my+team/a+name+of+more+than+thirty+c%2" + "0a" * 13: format_analysis(CUSTOMER),
    "my+team/filtered": format_analysis(
        CUSTOMER, condition=format_filter_reference("/shared/My Team/1. Filter")
    ),
    "my+team/selected": format_analysis(CUSTOMER).replace(
        "</saw:column>",
        "<saw:dimensionSelection><saw:selectionStep><saw:stepMembers><saw:dynamicMemberGroup>"
        f'<sawx:expr xsi:type="sawx:rank" op="top"><sawx:expr xsi:type="sawx:sqlExpression">{REVENUE}'
        "</sawx:expr></sawx:expr></saw:dynamicMemberGroup></saw:stepMembers></saw:selectionStep>"
        "</saw:dimensionSelection></saw:column>",
    ),
    "my+team/1%2e+filter": format_object(
        "saw:savedFilterObject",
        f'<saw:filter><sawx:expr xsi:type="sawx:logical" op="and">{format_comparison("Figures.Revenue")}'
        f"{format_filter_reference('1. Filter')}</sawx:expr></saw:filter>",
    ),
    "my+team/column": format_object("saw:savedColumnObject", CUSTOMER),
    "my+team/saved": format_analysis('<saw:column xsi:type="saw:savedRegularColumnRef" path="column"/>'),
    "my+team/nested": format_analysis(
        REVENUE,
        condition='<sawx:expr xsi:type="sawx:subQuery">'
        '<saw:catalogColumnRef path="names" columnID="c"/></sawx:expr>',
    ),
    "my+team/union": format_set_operation("union"),
    "my+team/except": format_set_operation("except"),
    "my+team/direct": format_object(
        "saw:report",
        '<saw:criteria xsi:type="saw:physicalCriteria" connectionPool="Pool">'
        "<saw:sql>select @{column}{price} from items where kind = @{kind}</saw:sql></saw:criteria>",
    ),
    "my+team/custom": format_object(
        "saw:report",
        f'<saw:criteria xsi:type="saw:customizedSqlCriteria">'
        f"<saw:columns>{format_column('q.n')}</saw:columns>"
        "<saw:from>(SELECT Figures.Customer n, Figures.Revenue r FROM Area) q</saw:from></saw:criteria>",
    ),
    "_portal/board/page+1": format_object(
        "sawd:dashboardPage",
        "".join(
            f'<sawd:reportView><sawd:reportRef path="/shared/My Team/{name}"/></sawd:reportView>'
            for name in ("Filtered", "A name of more than thirty c.haracters", "Deleted")
        ),
    ),
}
