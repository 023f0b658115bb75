"""Converts a report's pages, visuals and filters to the shared model."""

from collections.abc import Iterable, Sequence

from extractors.bi.model import DataSet, Expression, Field, Item, Model, Page, Problem, Reference, Report
from extractors.powerbi.dax.analyzer import DaxAnalyzer
from extractors.powerbi.dax.values import DaxColumn, DaxContext, TableValue, to_scalar
from extractors.powerbi.documents import FieldUse, ModelPart, ReportPage, ReportPart, Visual, VisualProjection
from extractors.powerbi.semantic_model import SemanticModel
from extractors.powerbi.usage import FieldUsage, merge_usages, read_reference

_REPORT_MEASURES = "report measures"


class ReportBuilder:
    def __init__(self, report: ReportPart, model: SemanticModel | None, scope: str) -> None:
        self._report, self._scope, self._has_model = report, scope, model is not None
        self._model = model or SemanticModel(ModelPart(), scope)
        self._dax = DaxAnalyzer(self._model.tables, self._model.definition.functions, self._model.scope)
        self._measures = {
            measure.name.casefold(): read_reference(_REPORT_MEASURES, measure.name, scope)
            for table in report.extensions
            for measure in table.measures
        }
        self._dax.measures |= self._measures

    def build_model(self, model_name: str) -> Model:
        report = self._report
        measures = tuple(
            Field(
                item.name,
                (self._dax.analyze_scalar(item.expression, table.name).to_expression(item.expression),),
            )
            for table in report.extensions
            for item in table.measures
        )
        problems = [Problem(error, error) for error in report.errors]
        if not self._has_model:
            subject = " ".join(filter(None, ("semantic model", model_name)))
            problems.append(
                Problem(subject, f"No input defines the {subject} that the report reads.", hides_tables=True)
            )
        pages = tuple(map(self._build_page, report.pages))
        return Model(
            data_sets=(DataSet(_REPORT_MEASURES, fields=measures, is_inline=True),),
            reports=(
                Report(report.name, pages, self._build_filters(report.filters), problems=tuple(problems)),
            ),
            scope=self._scope,
        )

    def _build_page(self, page: ReportPage) -> Page:
        slicers = [visual for visual in page.visuals if visual.is_slicer]
        items = (self._build_item(visual, slicers) for visual in page.visuals if visual.projections)
        return Page(page.name, tuple(items), self._build_filters(page.filters))

    def _build_item(self, visual: Visual, slicers: Sequence[Visual]) -> Item:
        usages = list(map(self._read_projection, visual.projections))
        row = TableValue(
            tuple(
                DaxColumn("", name, usage)
                for projection, usage in zip(visual.projections, usages, strict=True)
                for name in (projection.native_name, _get_name(projection))
            )
        )
        fields = []
        for projection, usage in zip(visual.projections, usages, strict=True):
            if projection.dax:
                usage = to_scalar(self._dax.analyze_formula(projection.dax, DaxContext(rows=(row,))))
            fields.append(
                Field(_get_name(projection), (usage.to_expression(_format_projection(projection)),))
            )
        filters = list(visual.filters)
        references = [
            item for field in fields for item in field.expressions[0].values + field.expressions[0].filters
        ]
        tables = self._model.find_filtering_tables(references + self._list_references(visual.filters))
        has_report_measure = any(reference.scope == self._scope for reference in references)
        filters += (
            use
            for slicer in slicers
            if slicer is not visual
            for projection in slicer.projections
            for use in projection.uses
            if has_report_measure
            or any(item.data_set.casefold() in tables for item in self._list_references([use]))
        )
        return Item(visual.name, tuple(fields), self._build_filters(filters))

    def _list_references(self, uses: Iterable[FieldUse]) -> list[Reference]:
        references: list[Reference] = []
        for use in uses:
            measure = self._measures.get(use.name.casefold()) if use.is_extension else None
            references += measure.values if measure else self._model.resolve_use(use)
        return references

    def _read_projection(self, projection: VisualProjection) -> FieldUsage:
        if projection.is_parameter:
            return FieldUsage(
                frozenset(item for use in projection.uses for item in self._model.resolve_parameter(use))
            )
        values = frozenset(self._list_references(use for use in projection.uses if not use.is_filter))
        filters = frozenset(self._list_references(use for use in projection.uses if use.is_filter))
        if len(values) == 1 and not (projection.function or filters):
            return FieldUsage(values, is_copy=True)
        return merge_usages(
            [FieldUsage(values, filters)], is_aggregate=projection.function not in ("", "Arithmetic")
        )

    def _build_filters(self, uses: Iterable[FieldUse]) -> tuple[Expression, ...]:
        return tuple(
            Expression(_format_use(use), tuple(self._list_references([use]))) for use in dict.fromkeys(uses)
        )


def _format_use(use: FieldUse) -> str:
    return f"{use.table}[{use.name or use.hierarchy}]"


def _format_projection(projection: VisualProjection) -> str:
    text = ", ".join(map(_format_use, projection.uses))
    return projection.dax or (f"{projection.function}({text})" if projection.function else text)


def _get_name(projection: VisualProjection) -> str:
    name = next((use.name or use.hierarchy for use in projection.uses), "")
    return projection.name or " of ".join(filter(None, (projection.function, name)))
