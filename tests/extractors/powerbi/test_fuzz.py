"""Seeded mutations of valid input must end in a result or in `UnreadableInputError`."""

import json
import re
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest

from extractors.powerbi.linking import link_documents
from extractors.powerbi.readers.files import read_file
from lineage.errors import UnreadableInputError
from tests.extractors.powerbi.dax_samples import MEASURES
from tests.extractors.powerbi.files import build_layout, build_table, build_visual
from tests.extractors.powerbi.model_samples import MODEL, TMDL
from tests.extractors.powerbi.query_samples import CASES, QUERIES

MUTATION_COUNT = 500
M_TEXTS = [query for query, _ in CASES.values() if len(query) < 1000]
DAX_TEXTS = [text for text, _ in MEASURES.values()]


def build_m_model(query):
    expressions = [{"name": name, "expression": text} for name, text in QUERIES.items()]
    return json.dumps({"model": {"expressions": expressions, "tables": [build_table("S", ["X"], query)]}})


def build_dax_model(text):
    table = build_table("T", ["[A]"], text, "calculated", measures=[{"name": "M", "expression": text}])
    return json.dumps({"model": {"tables": [table, *MODEL["tables"]]}})


@pytest.mark.parametrize(
    ("name", "texts", "build_file"),
    [
        ("m.bim", M_TEXTS, build_m_model),
        ("dax.bim", DAX_TEXTS, build_dax_model),
        ("a.tmdl", [TMDL + "database d\n\tmodel m\nrelationship r\n\tfromColumn: a.b\n\ttoColumn: c.d"], str),
        ("a.bim", [json.dumps({"model": MODEL})], str),
        ("report.json", [json.dumps(build_layout(build_visual("v", "S.A")))], str),
    ],
    ids=["m", "dax", "tmdl", "bim", "layout"],
)
def test_mutated_input_does_not_crash(name, texts, build_file):
    random, read_count = Random(18), 0
    samples = [re.findall(r'"[\w ]*"|[\w.]+|\s+|.', text) for text in texts]
    vocabulary = [token for tokens in samples for token in tokens]
    for _ in range(MUTATION_COUNT):
        tokens = list(random.choice(samples))
        for _ in range(random.randint(1, 2)):
            index = random.randrange(len(tokens))
            tokens[index : index + random.randint(0, 2)] = random.choices(vocabulary, k=random.randint(0, 1))
        with suppress(UnreadableInputError):
            documents = read_file(name, BytesIO(build_file("".join(tokens)).encode()))
            list(link_documents([(name, document) for document in documents]))
            read_count += 1
    assert read_count > MUTATION_COUNT // 20
