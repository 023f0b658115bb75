"""A question is one `.cypher` file. Its header comment is its help, its docs and its signature."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lineage.errors import UsageError
from lineage.typed_names import find_similar_names
from loaders.cypher_text import TOKEN

BUILTIN_DIRECTORY = Path(__file__).parent
# The kinds of parameter that name something in the graph. All but "any" must mean exactly one thing.
NAME_KINDS = {
    "object": "table or field",
    "table": "table",
    "field": "field",
    "any": "table or field",
    "scope": "table or field",
}
_VALUE_KINDS = {"text": str, "words": str, "integer": int, "number": float}

_PARAMETER = re.compile(
    r"\$(?P<name>\w+)\s*(?:\((?P<kind>[\w|]+)\s*(?:=(?P<default>[^)]*))?\))?\s*:(?P<about>.*)"
)
_SETTING = re.compile(r"(example|if empty|formats|versions)\s*:(.*)", re.IGNORECASE)

# What other lineage tools call the questions. A misspelling of these words gets the same suggestion.
QUESTION_SYNONYMS = {
    **dict.fromkeys(
        ("upstream", "source", "sources", "ancestors", "dependencies", "provenance"), ("origin",)
    ),
    **dict.fromkeys(("downstream", "targets", "descendants", "dependents", "where-used"), ("impact",)),
    **dict.fromkeys(("lineage", "trace"), ("origin", "impact", "flow")),
    **dict.fromkeys(("column-lineage", "field-lineage"), ("flow", "field-links")),
    "table-lineage": ("origin", "impact", "table-links"),
    "columns": ("fields",),
    "cycles": ("loops",),
    "find": ("search",),
}


class QuestionParameter(NamedTuple):
    name: str
    kind: str = "text"
    description: str = ""
    default: str | None = None

    @property
    def placeholder(self) -> str:
        return self.name.upper() if self.default is None else f"[{self.name.upper()}]"

    @property
    def choices(self) -> list[str]:
        """The allowed values, if its kind lists them: `drop|rename`."""
        return self.kind.split("|") if "|" in self.kind else []

    def parse_value(self, text: str) -> object:
        if self.choices:
            if text.strip().lower() not in self.choices:
                raise UsageError(
                    f"{self.name.upper()} must be one of {', '.join(self.choices)}, not {text!r}."
                )
            return text.strip().lower()
        try:
            return _VALUE_KINDS.get(self.kind, str)(text.strip())
        except ValueError:
            expected = "an integer" if self.kind == "integer" else "a number"
            raise UsageError(f"{self.name.upper()} must be {expected}, not {text!r}.") from None


class Question(NamedTuple):
    name: str
    text: str  # the whole file, as it can be pasted into Neo4j Browser
    summary: str
    details: str
    parameters: tuple[QuestionParameter, ...]
    example: str  # its arguments, as typed in a shell
    if_empty: str
    formats: tuple[str, ...]  # the layouts that suit its columns, the default first
    is_latest_only: bool = False  # it relies on properties that are not versioned

    @property
    def usage(self) -> str:
        return " ".join((self.name, *(parameter.placeholder for parameter in self.parameters)))

    def bind_arguments(self, arguments: Sequence[str]) -> dict[str, object]:
        """Map `arguments` to the parameters in header order, applying defaults."""
        usage = f"Usage: headwater ask {self.usage}"
        if [parameter.kind for parameter in self.parameters] == ["words"] and arguments:
            arguments = [" ".join(arguments)]
        if extra := arguments[len(self.parameters) :]:
            raise UsageError(f"{extra[0]!r} is one argument too many. Quote a name with spaces.\n{usage}")
        values = {}
        for index, parameter in enumerate(self.parameters):
            text = arguments[index] if index < len(arguments) else None
            text = text if text and text.strip() else parameter.default
            if text is None:
                raise UsageError(f"{parameter.name.upper()} is missing. {parameter.description}\n{usage}")
            values[parameter.name] = parameter.parse_value(text)
        return values


def find_question_files(directory: Path | None = None) -> dict[str, Path]:
    """Built-in files and those in `directory`, by name. The latter override the former."""
    if directory and not directory.is_dir():
        raise UsageError(f"The `questions` directory, {directory}, does not exist.")
    paths = [path for parent in (BUILTIN_DIRECTORY, directory) if parent for path in sorted(parent.iterdir())]
    return dict(sorted({p.stem.lower(): p for p in paths if p.suffix.lower() == ".cypher"}.items()))


def load_questions(directory: Path | None = None) -> list[Question]:
    return [read_question(path) for path in find_question_files(directory).values()]


def find_question(name: str, directory: Path | None = None) -> Question:
    files = find_question_files(directory)
    if path := files.get(name.lower()) or files.get(name.lower().replace("_", "-")):
        return read_question(path)
    if name.lower().endswith(".cypher"):
        return read_question(Path(name))
    nearest = find_similar_names(name, [*files, *QUESTION_SYNONYMS], limit=1, min_similarity=60)
    suggestions = (
        QUESTION_SYNONYMS.get(nearest[0], nearest) if nearest and nearest[0] not in files else nearest
    )
    hint = f" Did you mean {' or '.join(suggestions)}?" if suggestions else ""
    raise UsageError(f"There is no question {name!r}.{hint} `headwater ask` lists them.")


def read_question(path: Path) -> Question:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise UsageError(f"Could not read the question {path} as UTF-8 text: {error}") from error
    description_lines, settings, parameters = [], {}, {}
    for line in _read_header(text):
        if match := _PARAMETER.fullmatch(line):
            parameters[match["name"]] = _parse_parameter(match, path)
        elif match := _SETTING.fullmatch(line):
            settings[match[1].lower()] = match[2].strip()
        else:
            description_lines.append(line)
    for token in TOKEN.finditer(text):
        if name := (token["parameter"] or "").strip("`"):
            parameters.setdefault(name, QuestionParameter(name))
    summary, _, details = "\n".join(description_lines).strip().partition("\n")
    return Question(
        name=path.stem.lower(),
        text=text,
        summary=summary,
        details=details.strip(),
        parameters=tuple(parameters.values()),
        is_latest_only=settings.get("versions", "").lower() == "latest",
        example=settings.get("example", ""),
        if_empty=settings.get("if empty", "No rows."),
        formats=tuple(settings.get("formats", "table").replace(",", " ").split()),
    )


def _read_header(text: str) -> list[str]:
    lines = []
    for line in text.lstrip().splitlines():
        if not line.startswith("//"):
            break
        lines.append(line.removeprefix("//").strip())
    return lines


def _parse_parameter(match: re.Match[str], path: Path) -> QuestionParameter:
    kind, default = (match["kind"] or "text").lower(), match["default"]
    if "|" not in kind and kind not in (kinds := (*NAME_KINDS, *_VALUE_KINDS)):
        raise UsageError(f"{path}: the kind of ${match['name']} is {kind!r}. Use one of {', '.join(kinds)}.")
    return QuestionParameter(
        match["name"], kind, match["about"].strip(), default and default.strip().strip("'\"")
    )


def is_builtin(question: Question) -> bool:
    """Whether `question` is an unmodified built-in question."""
    path = BUILTIN_DIRECTORY / f"{question.name}.cypher"
    return path.is_file() and path.read_text("utf-8") == question.text
