"""Which conditions on the links from one step exclude each other."""

import pytest

from lineage.order.schedule import are_exclusive


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("$$MODE='FULL'", "$$MODE='DELTA'", True),
        ("$S.TGTSUCCESSROWS>0", "$S.TGTSUCCESSROWS<=0", True),
        ("$$ROWS>0", "NOT($$ROWS>0)", True),
        ("TO_CHAR(SYSDATE,'D')=1", "TO_CHAR(SYSDATE,'D')<>1", True),
        ("TO_CHAR(SYSDATE,'D')=1", "TO_CHAR(SYSDATE,'DD')=1", False),
        ("TO_CHAR(SYSDATE,'D')=1", "$$MODE='FULL'", False),
        (":A.DURATION>5", ":A.DURATION>60", False),
        ("$$MODE='FULL'", "$$MODE='FULL'", False),
        ("$$LOAD_ORDERS=1", "$$LOAD_SALES=1", False),
        ("$$ROWS>0", "$$ROWS>=100", False),
    ],
)
def test_independent_conditions_are_not_exclusive(first, second, expected):
    assert are_exclusive(first, second) == are_exclusive(second, first) == expected
