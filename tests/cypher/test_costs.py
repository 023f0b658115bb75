"""A question about one object scans only that object's relationships."""

import re
from contextlib import closing

import ladybug
import pytest

from cypher.questions import load_questions
from lineage import precomputed
from loaders.cypher_text import select_parameters
from loaders.embedded.build import build_store
from loaders.embedded.database import open_database
from loaders.embedded.dialect import MAX_DEPTH, rewrite_for_ladybug, split_union
from testing.graph import generate_snapshot

SINGLE_OBJECT_QUESTIONS = [
    question
    for question in load_questions()
    if any(parameter.kind in ("field", "object", "scope") for parameter in question.parameters)
]
FIELD, NEXT_FIELD = "DWH.CHAIN.T3.PRICE_3", "DWH.CHAIN.T4.PRICE_3"


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    path = tmp_path_factory.mktemp("costs") / "graph.lbug"
    build_store(precomputed.derive_question_properties(generate_snapshot(150)), path)
    with (
        closing(open_database(path, read_only=True)) as database,
        closing(ladybug.Connection(database)) as connection,
    ):
        connection.execute(f"CALL var_length_extend_max_depth={MAX_DEPTH}")
        yield connection


def parse_output_row_counts(operator, profile):
    """A profile is drawn as boxes. A box has its count beneath its name."""
    lines = profile.splitlines()
    for number, line in enumerate(lines):
        for name in re.finditer(operator, line):
            left, right = line.rfind("│", 0, name.start()), line.find("│", name.end())
            box_text = " ".join(later[left:right] for later in lines[number:])
            yield int(re.search(r"NumOutputTuples: (\d+)", box_text)[1])


@pytest.mark.parametrize("question", SINGLE_OBJECT_QUESTIONS, ids=lambda question: question.name)
def test_the_embedded_store_reads_few_relationships(engine, question):
    parameters = {"name": FIELD, "from": FIELD, "to": NEXT_FIELD, "change": "drop"}
    row_counts = []
    for part in split_union(rewrite_for_ladybug(question.text)):
        [[profile]] = engine.execute(f"PROFILE {part}", select_parameters(part, parameters)).get_all()
        row_counts += parse_output_row_counts("SCAN_REL_TABLE", profile)
    assert max(row_counts) < 500  # there are some 4,000 mappings
