"""The kit for Neo4j Browser: questions and cookbook as saved queries, and a style sheet for the model."""

import io
import json
import re
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cypher.cookbook import load_recipes
from cypher.questions import Question, QuestionParameter, load_questions
from lineage.errors import UsageError
from lineage.model import NODES, RELATIONSHIPS
from reports.cells import format_single_line
from reports.diagram.palette import get_node_style
from reports.formats.data import render_csv
from reports.results import build_result

LEGACY_ZIP_NAME, SAVED_CYPHER_NAME, STYLE_SHEET_NAME = (
    "headwater-legacy.zip",
    "headwater-saved-cypher.csv",
    "headwater.grass",
)

_CSV_COLUMNS = ["name", "description", "query", "id", "parentId", "isFolder", "isProtected"]
_FLOW_COLORS = {"USED_IN": "#52606D", "FILLS": "#52606D", "FEEDS": "#2F80C2", "CONTROLS": "#8E5BD0"}
_CAPTIONS = {"CONTROLS": '"{role}"', "FEEDS": '"{interfaces}"'}
_DEFAULT_COLOR = "#B8C0C8"


class SavedQuery(NamedTuple):
    folder: str
    title: str
    description: str
    body: str

    @property
    def text(self) -> str:
        """The legacy Browser takes the first line for the name."""
        return f"// {self.title}\n{self.body}"


def build_browser_files(questions: Sequence[Question]) -> dict[str, bytes]:
    """File contents by file name."""
    queries = build_saved_queries(questions)
    return {
        LEGACY_ZIP_NAME: _render_zip(queries),
        SAVED_CYPHER_NAME: _render_query_csv(queries).encode(),
        STYLE_SHEET_NAME: render_style_sheet().encode(),
    }


def build_saved_queries(questions: Sequence[Question]) -> list[SavedQuery]:
    """Browser shows no result for a script of several statements, so parameters get an entry of their own."""
    builtin = load_questions()
    queries = [SavedQuery("Headwater cookbook", title, title, query) for title, query in load_recipes()]
    for question in questions:
        kind = "pictures" if question.name.endswith("-graph") else "tables"
        folder = f"Headwater {kind}" if question in builtin else "Your questions"
        title = format_single_line(question.name)
        if question.parameters:
            description = f"The parameters of {title}. Fill them in and run this first."
            queries.append(
                SavedQuery(
                    folder, f"{title}: 1 fill in", description, "\n".join(_iter_parameter_lines(question))
                )
            )
            title += ": 2 run"
        queries.append(SavedQuery(folder, title, question.summary, question.text))
    return sorted(queries)


def render_style_sheet() -> str:
    rules = [_format_node_rule("node", ""), *(_format_node_rule(f"node.{label}", label) for label in NODES)]
    rules.append(_format_relationship_rule("relationship", ""))
    types = sorted({relationship.type for relationship in RELATIONSHIPS.values()})
    return "\n".join([*rules, *(_format_relationship_rule(f"relationship.{name}", name) for name in types)])


def _iter_parameter_lines(question: Question) -> Iterator[str]:
    try:
        examples = shlex.split(question.example)
    except ValueError as error:
        raise UsageError(f"The example of the question {question.name} can't be read: {error}.") from None
    for index, parameter in enumerate(question.parameters):
        text = examples[index] if index < len(examples) else parameter.default
        if parameter.description:
            yield f"// {parameter.description}"
        name = parameter.name if parameter.name.isidentifier() else f"`{parameter.name}`"
        yield f":param {name} => {_format_literal(parameter, text)};"


def _format_literal(parameter: QuestionParameter, text: str | None) -> str:
    """JSON strings and numbers are also valid Cypher literals."""
    if parameter.kind in ("integer", "number"):
        return json.dumps(parameter.parse_value(text or "0")).replace("e+", "e")
    return json.dumps(parameter.parse_value(text or ""), ensure_ascii=False)


def _render_zip(queries: Sequence[SavedQuery]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for number, query in enumerate(queries, 1):
            name = re.sub(r"\W+", "-", query.title)
            archive.writestr(ZipInfo(f"{query.folder}/{number:03}-{name}.cypher"), query.text, ZIP_DEFLATED)
    return content.getvalue()


def _render_query_csv(queries: Sequence[SavedQuery]) -> str:
    folders = {name: number for number, name in enumerate(dict.fromkeys(query.folder for query in queries))}
    rows: list[list[object]] = [
        [name, "", "", number, "", "true", "false"] for name, number in folders.items()
    ]
    for number, query in enumerate(queries, len(folders)):
        rows.append(
            [query.title, query.description, query.text, number, folders[query.folder], "false", "false"]
        )
    return render_csv(build_result("kit", "", _CSV_COLUMNS, rows), None)


def _format_node_rule(selector: str, label: str) -> str:
    style = get_node_style(label)
    settings = {
        "diameter": f"{style.diameter}px",
        "color": style.color,
        "border-color": style.color,
        "border-width": "2px",
        "text-color-internal": style.text_color,
        "font-size": "10px",
        "caption": '"{name}"',
    }
    return _format_rule(selector, settings)


def _format_relationship_rule(selector: str, name: str) -> str:
    settings = {
        "color": _FLOW_COLORS.get(name, _DEFAULT_COLOR),
        "shaft-width": "2px" if name in _FLOW_COLORS else "1px",
        "font-size": "8px",
        "padding": "3px",
        "text-color-external": "#000000",
        "text-color-internal": "#FFFFFF",
        "caption": _CAPTIONS.get(name, '"<type>"'),
    }
    return _format_rule(selector, settings)


def _format_rule(selector: str, settings: dict[str, str]) -> str:
    return f"{selector} {{\n" + "".join(f"  {name}: {value};\n" for name, value in settings.items()) + "}\n"
