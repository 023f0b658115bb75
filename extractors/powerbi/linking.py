"""Groups the files of each semantic model and report, and connects each report to its model."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from os.path import normpath
from pathlib import PurePath

from msgspec.structs import replace

from extractors.bi.model import Model
from extractors.powerbi.documents import Document, ModelPart, ModelTable, ReportPart
from extractors.powerbi.readers.reports import merge_report_parts
from extractors.powerbi.report_builder import ReportBuilder
from extractors.powerbi.semantic_model import SemanticModel

_MODEL_SUFFIXES = (".SemanticModel", ".Dataset")
_TMDL_DIRECTORIES = ("tables", "roles", "cultures", "perspectives")
# How far each file of a report is below its `definition` directory.
_PBIR_DEPTHS = {"visual.json": 4, "page.json": 2}


def link_documents(documents: Sequence[tuple[str, Document]]) -> Iterator[Model]:
    model_files: dict[PurePath, list[tuple[str, ModelPart]]] = defaultdict(list)
    report_files: dict[PurePath, list[tuple[str, ReportPart]]] = defaultdict(list)
    for origin, document in sorted(documents, key=lambda item: item[0]):
        if isinstance(document, ModelPart):
            model_files[_find_root(origin)].append((origin, document))
        else:
            report_files[_find_root(origin)].append((origin, document))
    models, models_by_name = {}, defaultdict(list)
    for root, files in model_files.items():
        definition = _merge_model_parts(_get_name(root), [part for _, part in files])
        if definition.tables:
            models[root] = SemanticModel(definition, str(root))
            models_by_name[definition.name.casefold()].append(models[root])
            yield replace(models[root].model, origin=_choose_origin([origin for origin, _ in files]))
    for root, parts in report_files.items():
        report = replace(merge_report_parts(parts), name=_get_name(root))
        model = models.get(PurePath(normpath(root / report.model_path.replace("\\", "/"))))
        # A published model is known only by its name.
        name = report.model_name or (_get_name(PurePath(report.model_path)) if report.model_path else "")
        if not model and len(candidates := models_by_name[name.casefold()]) == 1:
            model = candidates[0]
        if report.pages:
            origin = _choose_origin([origin for origin, _ in parts])
            yield replace(ReportBuilder(report, model, f"{root}#report").build_model(name), origin=origin)


def _find_root(origin: str) -> PurePath:
    """Return the directory of the project item that `origin` is part of, or `origin` if it stands alone."""
    path = PurePath(origin)
    if path.suffix.lower() in (".pbix", ".pbit"):
        return path
    if path.suffix.lower() == ".bim":
        return path.parent if path.parent.suffix in _MODEL_SUFFIXES else path
    directory = path.parent
    for _ in range(_PBIR_DEPTHS.get(path.name, int(directory.name in _TMDL_DIRECTORIES))):
        directory = directory.parent
    return directory.parent if directory.name == "definition" else directory


def _get_name(root: PurePath) -> str:
    if root.name.lower() == "model.bim":
        root = root.parent
    has_suffix = root.suffix in (*_MODEL_SUFFIXES, ".Report") or root.suffix.lower() in (
        ".pbix",
        ".pbit",
        ".bim",
    )
    return (root.stem if has_suffix else root.name) or "Model"


def _choose_origin(origins: list[str]) -> str:
    """Return the file that stands for a project item, which is stable as its other files change."""
    return min(origins, key=lambda origin: (not origin.endswith(("model.tmdl", "report.json")), origin))


def _merge_model_parts(name: str, parts: list[ModelPart]) -> ModelPart:
    tables: dict[str, ModelTable] = {}
    for table in (table for part in parts for table in part.tables):
        if earlier := tables.get(table.name):  # TMDL lets several files declare parts of one table
            table = replace(
                table,
                columns=earlier.columns + table.columns,
                measures=earlier.measures + table.measures,
                hierarchies=earlier.hierarchies + table.hierarchies,
                partitions=earlier.partitions + table.partitions,
            )
        tables[table.name] = table
    return ModelPart(
        name,
        tuple(tables.values()),
        tuple(item for part in parts for item in part.relationships),
        tuple(item for part in parts for item in part.expressions),
        tuple(item for part in parts for item in part.functions),
        tuple(item for part in parts for item in part.roles),
        tuple(item for part in parts for item in part.data_sources),
    )
