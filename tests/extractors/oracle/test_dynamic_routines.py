"""Only the routines that may reach dynamic SQL are probed for configuration rows."""

import pytest

from extractors.oracle.configuration.dynamic_routines import DynamicRoutines, StoredUnit
from extractors.oracle.rows import DbaSynonym
from lineage.words import find_distinct_words

UNITS = {
    "TOOLS": """PACKAGE BODY tools IS
        PROCEDURE log_text (t VARCHAR2) IS BEGIN NULL; END log_text;
        PROCEDURE run_text (t VARCHAR2) IS BEGIN EXECUTE IMMEDIATE t; END run_text;
        PROCEDURE outer_step IS PROCEDURE inner_step IS BEGIN NULL; END; BEGIN run_text('x'); END outer_step;
        PROCEDURE clear_all IS BEGIN EXECUTE IMMEDIATE 'DELETE t WHERE k = ''x''' || ''; END clear_all;
        END;""",
    "LOADS": """PACKAGE BODY loads IS
        PROCEDURE static_load IS BEGIN tools.log_text('x'); END static_load;
        PROCEDURE dynamic_load IS BEGIN tools.outer_step; END dynamic_load;
        END;""",
    "NIGHTLY": "PROCEDURE nightly IS BEGIN loads.dynamic_load; END;",
}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("tools.log_text('x'); tools.clear_all; loads.static_load;", set()),
        ("tools.run_text(v); tools.log_text(v);", {"RUN_TEXT"}),
        ("tools.outer_step; loads.dynamic_load;", {"OUTER_STEP", "DYNAMIC_LOAD"}),
        ("other.run_text(v);", set()),
        ("utilities.run_text(v); nightly; every_night;", {"RUN_TEXT", "NIGHTLY", "EVERY_NIGHT"}),
    ],
)
def test_words_that_may_call_dynamic_sql(code, expected):
    texts = {name: text.upper() for name, text in UNITS.items()}
    routines = DynamicRoutines(
        (
            StoredUnit(name, text, frozenset(find_distinct_words(text)), text.startswith("PACKAGE"))
            for name, text in texts.items()
        ),
        [
            DbaSynonym(synonym_name="UTILITIES", table_name="TOOLS"),
            DbaSynonym(synonym_name="EVERY_NIGHT", table_name="NIGHTLY"),
        ],
    )
    assert routines.select_words(find_distinct_words(code.upper())) == expected
