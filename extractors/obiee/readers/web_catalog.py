"""Reads one object of the web catalog: an analysis, a dashboard page, or something that they refer to."""

from collections.abc import Iterable, Iterator

from lxml.etree import _Element as Element
from msgspec.structs import replace

from extractors.obiee.documents import (
    CatalogObject,
    Criteria,
    DashboardPart,
    Formula,
    Name,
    ObieeColumn,
    copy_column,
)
from extractors.obiee.logical_sql import parse_formula, parse_name, parse_query, resolve_names
from extractors.obiee.queries import HIERARCHIES
from extractors.obiee.variables import prepare_database_sql

_TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"
_OPERATORS = {
    "equal": "=",
    "notEqual": "<>",
    "less": "<",
    "lessOrEqual": "<=",
    "greater": ">",
    "greaterOrEqual": ">=",
    "prompted": "is prompted",
}


def read_catalog_object(root: Element) -> Iterator[CatalogObject | DashboardPart]:
    tag = _get_tag(root)
    if tag in ("dashboard", "dashboardPage"):
        yield _read_dashboard_part(root)
    elif tag == "report":
        criteria = Criteria()
        filters: list[Formula] = []
        for child in root:
            if (child_tag := _get_tag(child)) == "criteria":
                criteria = _read_criteria(child)
            elif child_tag in ("prompts", "filterControlCollections"):
                filters += _iter_prompt_filters(child)
        yield CatalogObject(replace(criteria, filters=(*criteria.filters, *filters)), is_report=True)
    elif tag == "kpi":
        values = (column for parent in root.iter("{*}actualValue", "{*}targetValue") for column in parent)
        columns = _read_columns(
            [*values, *root.iterfind("{*}dimensions/*/{*}column")], _get_subject_area(root)
        )
        yield CatalogObject(Criteria(_get_subject_area(root), columns), is_report=True)
    elif tag == "view":
        yield CatalogObject(Criteria(filters=tuple(_iter_prompt_filters(root))))
    else:
        criteria = Criteria(_get_subject_area(root), _read_columns(root.iterfind("{*}column"), ""))
        yield CatalogObject(_add_filters(criteria, root.iterfind("{*}filter/*")))


def _read_dashboard_part(root: Element) -> DashboardPart:
    analyses, prompts, unsupported = [], [], []
    for view in root.iter(
        "{*}reportView", "{*}globalFilterView", "{*}advancedReportingObjectView", "{*}scorecardViewRef"
    ):
        tag, reference = _get_tag(view), view.find("{*}reportRef")
        if reference is not None and reference.get("path"):
            analyses.append(reference.get("path", ""))
        elif tag == "globalFilterView" and view.get("path"):
            prompts.append(view.get("path", ""))
        else:
            unsupported.append(view.get("bipPath") or view.get("path") or view.get("name") or tag)
    return DashboardPart(*(tuple(dict.fromkeys(paths)) for paths in (analyses, prompts, unsupported)))


def _read_criteria(element: Element) -> Criteria:
    subject_area = _get_subject_area(element)
    children = {_get_tag(child): child for child in element}
    criteria = Criteria(subject_area, _read_columns(children.get("columns", ()), subject_area))
    kind, source = _get_type(element), children.get("from")
    if kind == "physicalCriteria":
        sql = prepare_database_sql(element.findtext("{*}sql", ""))
        return replace(criteria, sql=sql, connection_pool=parse_name(element.get("connectionPool", ""))[-1])
    selection_steps = element.iterfind("{*}columns//{*}dynamicMemberGroup/{*}expr")
    criteria = _add_filters(criteria, (*children.get("filter", ()), *selection_steps))
    if kind == "setCriteria":
        arms = [_read_criteria(arm) for arm in element.iterfind("{*}criteria")]
        if element.get("op", "").lower() in ("except", "minus"):
            arms[1:] = (replace(arm, is_subtracted=True) for arm in arms[1:])
        return replace(criteria, arms=tuple(arms))
    if source is not None and len(source):
        return replace(criteria, arms=tuple(map(_read_criteria, source.iterfind("{*}criteria"))))
    if source is not None and (source.text or "").strip():
        return _apply_from_clause(criteria, source.text or "")
    return criteria


def _apply_from_clause(criteria: Criteria, from_clause: str) -> Criteria:
    """Resolve the formulas of `criteria` against a FROM clause in Logical SQL."""

    def resolve_formula(formula: Formula) -> Formula:
        query = parse_query(f"SELECT {formula.text}\nFROM {from_clause}")
        return query.columns[0][1] if query.columns else Formula(formula.text, error=query.error)

    columns = (
        replace(item, formulas=tuple(map(resolve_formula, item.formulas))) for item in criteria.columns
    )
    filters = tuple(
        replace(
            resolve_names(formula, lambda name: resolve_formula(Formula(".".join(name)))), text=formula.text
        )
        for formula in criteria.filters
    )
    return replace(
        criteria,
        columns=tuple(columns),
        filters=filters + parse_query(f"SELECT 1 FROM {from_clause}").filters,
    )


def _read_columns(elements: Iterable[Element], subject_area: str) -> tuple[ObieeColumn, ...]:
    return tuple(_read_column(element, subject_area) for element in elements)


def _read_column(element: Element, subject_area: str) -> ObieeColumn:
    name = ""
    formulas: list[Formula] = []
    for child in element:
        if (tag := _get_tag(child)) == "columnFormula":
            formulas += map(_read_formula, child)
        elif tag == "columnHeading":
            name = child.findtext("{*}caption/{*}text", "")
        elif tag == "choices":
            choices = _read_columns(child.iterfind("*/{*}column"), subject_area)
            formulas += (formula for choice in choices for formula in choice.formulas)
    if hierarchy := element.get("hierarchyID"):
        table = (subject_area, *parse_name(element.get("tableName", "")))[-2:]
        formulas.append(copy_column((*table, HIERARCHIES, hierarchy), hierarchy))
    if formulas and not name.strip():
        name = formulas[0].values[0][-1] if formulas[0].is_copy else formulas[0].text
    return ObieeColumn(
        " ".join(name.split())[:100],
        element.get("columnID", ""),
        tuple(formulas),
        saved_path=element.get("path", ""),
    )


def _read_formula(element: Element) -> Formula:
    """Read an expression that is Logical SQL text, or a tree whose leaves are."""
    if _get_type(element) in ("sqlExpression", "sql"):
        return parse_formula(element.text or "NULL")
    leaves: dict[Name, Formula] = {}
    texts = []
    for child in element.iter("{*}expr"):
        if _get_type(child) in ("sqlExpression", "sql"):
            leaf = leaves[(str(len(leaves)),)] = parse_formula(child.text or "NULL")
            texts.append(leaf.text)
        elif child.text and not child.text.isspace():
            texts.append(child.text)
    if operator := element.get("op"):
        text = " ".join((*texts[:1], _OPERATORS.get(operator, operator), ", ".join(texts[1:]))).strip()
    else:
        text = f"{_get_type(element)}({', '.join(dict.fromkeys(texts))})"
    return resolve_names(Formula(text, tuple(leaves)), leaves.get)


def _add_filters(criteria: Criteria, expressions: Iterable[Element]) -> Criteria:
    filters, saved_filters, pending = [], [], list(expressions)[::-1]
    columns: list[tuple[str, str]] = []
    while pending:
        kind = _get_type(element := pending.pop())
        if kind == "logical":
            pending += reversed(element)
        elif kind == "savedFilter":
            saved_filters.append(element.get("path", ""))
        else:
            filters.append(_read_formula(element))
            references = element.iter("{*}catalogColumnRef") if kind == "subQuery" else ()
            columns += ((item.get("path", ""), item.get("columnID", "")) for item in references)
    return replace(
        criteria, filters=tuple(filters), saved_filters=tuple(saved_filters), filter_columns=tuple(columns)
    )


def _iter_prompt_filters(parent: Element) -> Iterator[Formula]:
    for element in parent.iterfind(".//{*}formula/{*}expr"):
        area = next(filter(None, map(_get_subject_area, element.iterancestors())), "")
        yield resolve_names(
            _read_formula(element),
            lambda name: copy_column((area, *name) if area and len(name) == 2 else name),  # noqa: B023
        )


def _get_subject_area(element: Element) -> str:
    return parse_name(text)[-1] if (text := element.get("subjectArea")) else ""


def _get_tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _get_type(element: Element) -> str:
    return element.get(_TYPE, "").rpartition(":")[2]
