"""Selects the code whose variables a proposal may overflow."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from extractors.oracle import rows
from extractors.oracle.analysis.context import TOOL_NAME, build_context
from extractors.oracle.analysis.jobs.stored_code import build_stored_code
from extractors.oracle.analysis.schema.files import get_unique_name, to_posix_path
from extractors.raw_extract import RawExtract
from lineage import plsql
from lineage.catalog import Catalog
from lineage.graphs import find_reachable
from lineage.words import find_distinct_words


def list_unit_names(extracts: Sequence[RawExtract]) -> set[str]:
    return {row.name for extract in extracts for row in extract.unpack_rows(rows.DbaSource)}


def trace_variables(
    extracts: Sequence[RawExtract], catalog: Catalog, names: Collection[str], traced_names: Sequence[str]
) -> plsql.VariableFlows:
    """Trace the code that mentions one of `names`, directly or through synonyms and other code.

    The code of `traced_names` is traced too, but not its users.
    """
    code: dict[str, list[plsql.StoredCode | plsql.ScriptCode]] = defaultdict(list)
    users = defaultdict(list)
    for synonym in catalog.iter_synonyms():
        users[synonym.target.name].append(synonym.name)
    for extract in extracts if names else ():
        context = build_context(extract, catalog)
        for unit in extract.unpack_rows(rows.DbaSource):
            code[unit.name].append(build_stored_code(unit, context))
        for row in extract.unpack_rows(rows.ScriptStatement):
            if row.kind == "code" and "DECLARE" in row.text.upper():
                job_id = f"{TOOL_NAME}:{get_unique_name(to_posix_path(extract.origin), catalog)}"
                code[job_id].append(
                    plsql.ScriptCode(job_id, context.get_namespace(row.file_schema), row.text)
                )
    for name, items in code.items():
        for word in find_distinct_words(" ".join(item.text for item in items).upper()):
            users[word].append(name)
    selected = sorted(find_reachable({*names, *map(str.upper, names)}, users.get))
    return plsql.find_variable_flows([*selected, *traced_names], code, users, catalog)
