"""Traces code only to find the inputs of its dynamic SQL, or the values of its variables."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from types import NoneType
from typing import NamedTuple

from lineage.catalog import Catalog, CatalogKey
from lineage.graphs import find_reachable
from lineage.identity import FieldRef, Namespace
from lineage.plsql.jobs import trace_stored_code
from lineage.plsql.program_index.scopes import PlsqlUnit, Subprogram
from lineage.plsql.program_index.text_inputs import TEST_FIELD, TEXT_FIELD, TextInputs, decode_fields
from lineage.plsql.results import StoredCode
from lineage.plsql.session import create_context, trace_code
from lineage.plsql.statements.routines import get_program_index
from lineage.plsql.variable_flows import VariableFlows
from lineage.result_cache import ResultCache
from lineage.words import find_distinct_words


class ProbedUnit(NamedTuple):
    code: StoredCode
    dynamic_lines: tuple[int, ...]  # those that may build SQL, or call another unit that does; from 1


type ProbedCode = ProbedUnit | tuple[Namespace, str]  # or a script's text with its default namespace
type ItemMapper = Callable[
    [Callable[[ProbedCode], set[CatalogKey]], list[ProbedCode]], Iterable[set[CatalogKey]]
]


class InputFields(NamedTuple):
    texts: set[FieldRef]  # they supply text to dynamic SQL
    tests: set[FieldRef]  # they select the rows of those texts


class ScriptCode(NamedTuple):
    job_id: str
    namespace: Namespace
    text: str


def find_input_fields(
    code: Sequence[ProbedCode], catalog: Catalog, cache: ResultCache, map_items: ItemMapper = map
) -> list[InputFields]:
    """Return the inputs of each item's dynamic SQL. `map_items` may call its function in other processes."""

    def trace_item(item: ProbedCode) -> set[CatalogKey]:
        with view.track_dependencies() as keys:
            _trace_item(item, view)
        return keys

    def collect_fields(item: ProbedCode) -> InputFields:
        with catalog.track_dependencies() as keys:
            cache.get_or_compute(catalog, item, NoneType, lambda: catalog.add_dependencies(new_keys[item]))
        return InputFields(decode_fields(TEXT_FIELD, keys), decode_fields(TEST_FIELD, keys))

    new_items = [item for item in dict.fromkeys(code) if not cache.find_result(catalog, item)]
    with catalog.open_local_view() as view:  # it has no summaries
        get_program_index(view).text_inputs = TextInputs(view)
        new_keys = dict(zip(new_items, map_items(trace_item, new_items), strict=True))
    return list(map(collect_fields, code))


def iter_dynamic_statements(code: Iterable[ProbedCode], catalog: Catalog) -> Generator[set[str]]:
    """Yield the texts of dynamic SQL that each item of `code` adds to those of the earlier items."""
    with catalog.open_local_view() as view:
        inputs = get_program_index(view).text_inputs = TextInputs(view)
        for item in code:
            _trace_item(item, view)
            yield inputs.statements
            inputs.statements = set()


def find_variable_flows(
    names: Iterable[str],
    code: Mapping[str, Sequence[StoredCode | ScriptCode]],
    users: Mapping[str, Sequence[str]],
    catalog: Catalog,
) -> VariableFlows:
    """Trace the `code` of `names`, and all code with which it shares a parameter or a package variable.

    `users` has, for each word, the names of the code that mentions it. Other callees keep their summaries.
    """
    program_index = get_program_index(catalog)
    flows = VariableFlows(program_index)

    def trace_name(name: str) -> Iterator[str]:
        for item in code.get(name, ()):
            if isinstance(item, StoredCode):
                program_index.discard_summaries(program_index.get_unit(item))
        for item in code.get(name, ()):
            flows.script_id = item.job_id if isinstance(item, ScriptCode) else ""
            _trace_item(item if isinstance(item, StoredCode) else (item.namespace, item.text), catalog)
        while flows.shared_variables:
            variable, _ = flows.shared_variables.popitem()
            yield variable.scope.unit.name
            yield from users.get(variable.declared.name.upper(), ()) if variable.is_package_level else ()

    program_index.on_assignment = flows.add_value
    flows.traced_names = find_reachable(names, trace_name)
    program_index.on_assignment = None
    return flows


def _trace_item(item: ProbedCode | StoredCode, catalog: Catalog) -> None:
    with suppress(Exception):  # the analysis of this code reports the same failure as a finding
        if isinstance(item, ProbedUnit):
            unit = get_program_index(catalog).get_unit(item.code)
            trace_stored_code(item.code, catalog, _find_static_routines(item, unit))
        elif isinstance(item, StoredCode):
            trace_stored_code(item, catalog)
        else:
            trace_code(item[1], create_context(catalog, item[0]))


def _find_static_routines(item: ProbedUnit, unit: PlsqlUnit) -> set[Subprogram]:
    """Return the routines of a package body from which no call reaches one of its dynamic lines."""
    routines = sorted((r for r in unit.routines if r.routine.body), key=lambda r: r.routine.line)
    lines, starts = item.code.text.upper().split("\n"), [r.routine.line for r in routines]
    if item.code.kind != "package body" or not starts or bisect_left(item.dynamic_lines, starts[0]):
        return set()
    dynamic_names, callers = [], defaultdict(list)
    for name, start, end in zip(
        (r.routine.name.upper() for r in routines), starts, [*starts[1:], len(lines)], strict=True
    ):
        if bisect_left(item.dynamic_lines, start) < bisect_left(item.dynamic_lines, end + 1):
            dynamic_names.append(name)
        for word in find_distinct_words(" ".join(lines[start - 1 : end])):
            callers[word].append(name)
    reached = set(find_reachable(dynamic_names, callers.get))
    return {routine for routine in routines if routine.routine.name.upper() not in reached}
