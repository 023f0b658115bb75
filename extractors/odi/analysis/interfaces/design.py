"""One interface as its author designed it, free of the ids of its document."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from extractors.odi.analysis.code.analyzer import find_outer_joined_aliases
from extractors.odi.analysis.models import DatastoreRef, build_datastore_ref, normalize_column_name
from extractors.odi.analysis.registry import DesignRef, build_design_ref, find_design, resolve_design_id
from extractors.odi.index import OdiIndex, define_by_keys, find_by_keys
from extractors.odi.readers.normalization import FLOW_CONTROL_OPTION, TRUNCATING_OPTIONS
from extractors.odi.tables import design as d
from extractors.odi.tables import runtime as r
from extractors.odi.tables.row import parse_integer
from lineage.catalog import Catalog
from lineage.column_lineage import ConditionRole
from lineage.graphs import find_reachable

_TEMPORARY, _USE = "odi temporary interface", "odi use of an interface"
_TEMPORARY_TARGETS = ("N", "W")  # in the data schema, and in the work schema


class InterfaceSource(Struct, frozen=True):
    alias: str
    datastore: DatastoreRef
    context: str = ""
    interface: DesignRef | None = None  # the temporary interface whose target it is
    is_inlined: bool = False
    is_lookup: bool = False
    is_scalar_lookup: bool = False  # generated as subqueries in the select list
    is_journalized: bool = False
    is_partitioned: bool = False


class InterfaceClause(Struct, frozen=True):
    role: ConditionRole
    text: str
    aliases: tuple[str, ...]  # of the sources that it applies to
    preserved: tuple[str, ...] = ()  # those of `aliases` whose unpaired rows an outer join keeps
    location: str = ""  # where it runs: S on the source, W in the staging area
    order: int | None = None  # of a join in the ordered (ANSI) syntax

    @property
    def runs_on_source(self) -> bool:
        return self.location == "S"

    def is_applied_before(self, other: InterfaceClause) -> bool:
        if self.runs_on_source != other.runs_on_source:
            return self.runs_on_source
        return self.order is not None and (other.order is None or self.order < other.order)


class InterfaceDataset(Struct, frozen=True):
    operator: str
    sources: tuple[InterfaceSource, ...]
    clauses: tuple[InterfaceClause, ...]
    expressions: dict[str, str]  # by target column
    implicit_joins: tuple[InterfaceClause, ...] = ()  # natural and cross joins, which have no text

    def find_optional_aliases(self, join: InterfaceClause) -> set[str]:
        """Return the sources that `join` may leave NULL, with those joined to them before it."""
        earlier = [clause.aliases for clause in self.clauses if clause.is_applied_before(join)]
        is_full = len(join.preserved) > 1
        ends = [
            alias for alias in join.aliases if join.preserved and (is_full or alias not in join.preserved)
        ]
        return set(
            find_reachable(
                ends, lambda alias: [other for group in earlier if alias in group for other in group]
            )
        )


class OdiInterface(Struct, frozen=True):
    design: DesignRef
    comment: str
    target: DatastoreRef
    context: str
    temporary: str  # empty for a target that is in a model
    columns: tuple[str, ...]
    datasets: tuple[InterfaceDataset, ...]
    on_target: frozenset[str]  # the columns that are calculated there
    module: str
    truncates: bool
    override: str  # a query that an option puts in place of the generated one
    loading_modules: tuple[str, ...]
    is_distinct: bool
    key_columns: tuple[str, ...]  # the update key
    uninserted_columns: frozenset[str]
    insert_only_columns: tuple[str, ...]
    has_flow_control: bool


def read_interface(index: OdiIndex, pop: d.SnpPop) -> OdiInterface:
    cols = sorted(
        index.find_rows(d.SnpPopCol, "i_pop", pop.i_pop),
        key=lambda col: (parse_integer(col.pos), col.col_name),
    )
    active = [col for col in cols if col.ind_enable != "0"]
    datasets = sorted(
        index.find_rows(d.SnpDataSet, "i_pop", pop.i_pop), key=lambda item: parse_integer(item.ds_order)
    )
    is_temporary = pop.wstage in _TEMPORARY_TARGETS and not (pop.i_table or pop.i_sc_table)
    # Where the staging area is not the target, the interface's logical schema is the staging area's.
    has_separate_staging = pop.ind_work_targ == "0" and not is_temporary
    key = pop.i_table or pop.i_sc_table
    target = build_datastore_ref(index, key, pop.table_name, pop.mod_code, pop.lschema_name)
    source_sets = [
        *index.find_rows(d.SourceSet, "i_pop", pop.i_pop),
        *(row for item in datasets for row in index.find_rows(d.SourceSet, "i_data_set", item.i_data_set)),
    ]
    flags, override = _read_options(index, pop)
    is_module_missing = bool(pop.i_trt_kim) and pop.i_trt_kim not in index.get_rows_by_id(d.SnpTrt)
    return OdiInterface(
        build_design_ref(index, pop),
        index.get_text(pop.i_txt_pop_lib),
        replace(target, schema="") if has_separate_staging and target.model else target,
        pop.targ_ctx_cod,
        pop.wstage if is_temporary else "",
        tuple(normalize_column_name(col.col_name) for col in cols),
        tuple(_read_dataset(index, pop, dataset, active) for dataset in datasets or [d.SnpDataSet()]),
        frozenset(normalize_column_name(col.col_name) for col in active if col.exe_db == "T"),
        _get_module_name(index, pop.i_trt_kim),
        any(flags.get(name) == "1" for name in TRUNCATING_OPTIONS),
        override,
        tuple(sorted({_get_module_name(index, row.i_trt_klm) for row in source_sets} - {""})),
        pop.distinct_rows == "1",
        tuple(normalize_column_name(col.col_name) for col in active if col.ind_key_upd == "1"),
        frozenset(normalize_column_name(col.col_name) for col in active if col.ind_ins == "0"),
        tuple(normalize_column_name(col.col_name) for col in active if col.ind_upd == "0"),
        flags.get(FLOW_CONTROL_OPTION, "1" if is_module_missing else "0") != "0",
    )


def _get_module_name(index: OdiIndex, module_id: str) -> str:
    module = index.get_rows_by_id(d.SnpTrt).get(module_id)
    return module.trt_name if module else index.get_external_identity("TRT", module_id).name


def declare_interfaces(index: OdiIndex, catalog: Catalog) -> None:
    """Temporary interfaces, which others read, and how each is used."""
    for pop in index.get_rows_by_id(d.SnpPop).values():
        if pop.wstage in _TEMPORARY_TARGETS:
            interface = read_interface(index, pop)
            keys = (*_list_lookup_keys(interface.design, pop.table_name), interface.design.legacy_key)
            define_by_keys(catalog, _TEMPORARY, keys, interface, pop.last_date)
    uses = [(tab.i_pop_sub, tab.ind_sub_as_drvd == "1") for tab in index.read_rows(d.SnpSourceTab)]
    uses += [(step.i_pop, False) for step in index.read_rows(r.SnpStep)]
    uses += [(scenario.i_pop, False) for scenario in index.read_rows(r.SnpScen)]
    for key, is_inlined in uses:
        if key and (design := find_design(catalog, resolve_design_id(index, "POP", key))):
            catalog.add_entry(_USE, design.id, is_inlined)


def find_temporary_interface(catalog: Catalog, source: InterfaceSource) -> OdiInterface | None:
    keys = _list_lookup_keys(source.interface, source.datastore.name) if source.interface else ()
    return find_by_keys(catalog, _TEMPORARY, keys, OdiInterface)


def _list_lookup_keys(design: DesignRef, table: str) -> tuple[str, ...]:
    """Two interfaces in one folder may have one name."""
    return design.global_id, f"{design.id} into {table}", *design.keys, f"table {table}"


def is_only_inlined(catalog: Catalog, interface: OdiInterface) -> bool:
    """Whether the interface is only used as a sub-select, so that its target is never created."""
    if not interface.temporary:
        return False
    inlined = catalog.find_entries(_USE, interface.design.resolve_folder(catalog).id, bool)
    return bool(inlined) and all(inlined)


def _read_dataset(
    index: OdiIndex, pop: d.SnpPop, dataset: d.SnpDataSet, cols: Iterable[d.SnpPopCol]
) -> InterfaceDataset:
    """10g has no datasets: its sources and clauses belong to the interface."""
    column, owner = ("i_data_set", dataset.i_data_set) if dataset.i_data_set else ("i_pop", pop.i_pop)
    tabs = index.find_rows(d.SnpSourceTab, column, owner)
    aliases = {tab.i_source_tab: normalize_column_name(tab.src_tab_alias or tab.table_name) for tab in tabs}
    sources = [_read_source(index, tab, aliases[tab.i_source_tab]) for tab in tabs]
    enabled = [row for row in index.find_rows(d.SnpPopClause, column, owner) if row.ind_enable != "0"]
    clauses = [_read_clause(index, row, aliases) for row in enabled]
    expressions = {normalize_column_name(col.col_name): _read_expression(index, col, dataset) for col in cols}
    return InterfaceDataset(
        dataset.ds_operator.upper(),
        tuple(sorted(sources, key=lambda source: source.alias)),
        tuple(sorted((clause for clause in clauses if clause.text), key=lambda clause: clause.text)),
        {name: text for name, text in expressions.items() if text},
        tuple(sorted((c for c in clauses if not c.text and c.role != "filter"), key=lambda c: c.aliases)),
    )


def _read_source(index: OdiIndex, tab: d.SnpSourceTab, alias: str) -> InterfaceSource:
    key = tab.i_table or tab.i_sc_table
    datastore = build_datastore_ref(index, key, tab.table_name, tab.mod_code, tab.lschema_name)
    interface = resolve_design_id(index, "POP", tab.i_pop_sub, tab.table_name) if tab.i_pop_sub else None
    return InterfaceSource(
        alias,
        datastore,
        tab.context_code,
        interface,
        is_inlined=tab.ind_sub_as_drvd == "1",
        is_lookup=tab.ind_lookup == "1",
        is_scalar_lookup=tab.ind_select_lk == "1",
        is_journalized=tab.ind_jrn == "1",
        is_partitioned=bool(tab.i_partition),
    )


def _read_clause(index: OdiIndex, row: d.SnpPopClause, aliases: dict[str, str]) -> InterfaceClause:
    """`I_TABLE1` and `I_TABLE2` hold the ids of source tables, not of datastores."""
    ends = tuple(aliases[key] for key in (row.i_table1, row.i_table2) if key in aliases)
    is_join = row.clause_type == "1" or (row.clause_type != "3" and len(ends) == 2)
    role: ConditionRole = "join" if is_join else "filter"
    flags = (row.i_table1, row.ind_outer1), (row.i_table2, row.ind_outer2)
    preserved = tuple(aliases[key] for key, flag in flags if flag == "1" and key in aliases)
    text = index.get_text(row.i_txt_sql)
    if marked := find_outer_joined_aliases(text):
        preserved = tuple(alias for alias in ends if alias not in marked)
    order = int(row.ord_clause) if row.ord_clause.isdecimal() else None  # -1 if it is not ordered
    return InterfaceClause(
        "lookup" if row.ind_lookup == "1" else role, text, ends, preserved, row.exe_db, order
    )


def _read_expression(index: OdiIndex, col: d.SnpPopCol, dataset: d.SnpDataSet) -> str:
    """It is on the column if it runs on the target, and otherwise on the dataset's mapping of the column."""
    mappings = index.find_rows(d.SnpPopMapping, "i_pop_col", col.i_pop_col)
    local = [item for item in mappings if item.i_data_set == dataset.i_data_set]
    in_dataset = "".join(index.get_text(item.i_txt_map) for item in local)
    on_column = index.get_text(col.i_txt_map)
    return (on_column or in_dataset) if col.exe_db == "T" else (in_dataset or on_column)


def _read_options(index: OdiIndex, pop: d.SnpPop) -> tuple[dict[str, str], str]:
    """The module's flags by name, and the query of an option that overrides its SQL."""
    flags = {
        option.ue_name: option.short_value
        for option in index.find_rows(d.SnpUserExit, "i_trt", pop.i_trt_kim)
    }
    override = ""
    for value in index.find_rows(d.SnpUeUsed, "i_instance", pop.i_pop):
        option = index.get_rows_by_id(d.SnpUserExit).get(value.i_user_exit)
        name = option.ue_name if option else index.get_external_identity("USEREXIT", value.i_user_exit).name
        flags[name] = value.short_value
        override = max(override, index.get_text(value.i_txt_value))
    return flags, override
