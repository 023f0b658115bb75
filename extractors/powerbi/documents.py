"""What is stored of each file. The names of a model's parts are those of TMSL, the format of `model.bim`."""

from msgspec import Struct


class _DocumentStruct(Struct, frozen=True, omit_defaults=True, rename="camel"):
    pass


class ModelColumn(_DocumentStruct, frozen=True):
    name: str
    source_column: str = ""
    expression: str = ""  # DAX
    description: str = ""


class ModelFormula(_DocumentStruct, frozen=True):
    """A measure, calculation item, DAX function or shared M query."""

    name: str
    expression: str = ""
    description: str = ""


class Level(_DocumentStruct, frozen=True):
    name: str
    column: str = ""


class ModelHierarchy(_DocumentStruct, frozen=True):
    name: str
    levels: tuple[Level, ...] = ()


class PartitionSource(_DocumentStruct, frozen=True):
    type: str = "query"  # or m, calculated, entity, calculationGroup, policyRange
    expression: str = ""
    query: str = ""
    data_source: str = ""
    entity_name: str = ""
    schema_name: str = ""
    expression_source: str = ""


class Partition(_DocumentStruct, frozen=True):
    source: PartitionSource = PartitionSource()


class CalculationGroup(_DocumentStruct, frozen=True):
    calculation_items: tuple[ModelFormula, ...] = ()


class RefreshPolicy(_DocumentStruct, frozen=True):
    source_expression: str = ""


class ModelTable(_DocumentStruct, frozen=True):
    name: str
    description: str = ""
    columns: tuple[ModelColumn, ...] = ()
    measures: tuple[ModelFormula, ...] = ()
    hierarchies: tuple[ModelHierarchy, ...] = ()
    partitions: tuple[Partition, ...] = ()
    calculation_group: CalculationGroup | None = None
    refresh_policy: RefreshPolicy | None = None


class TableRelationship(_DocumentStruct, frozen=True):
    from_table: str
    from_column: str
    to_table: str
    to_column: str
    is_active: bool = True
    cross_filtering_behavior: str = ""


class TablePermission(_DocumentStruct, frozen=True):
    name: str
    filter_expression: str = ""


class Role(_DocumentStruct, frozen=True):
    table_permissions: tuple[TablePermission, ...] = ()


class DataSource(_DocumentStruct, frozen=True):
    """An Analysis Services data source, reduced to what identifies the database."""

    name: str
    alias: str = ""
    dialect: str = ""


class ModelPart(_DocumentStruct, frozen=True, tag="model"):
    """A semantic model, or one file of it."""

    name: str = ""
    tables: tuple[ModelTable, ...] = ()
    relationships: tuple[TableRelationship, ...] = ()
    expressions: tuple[ModelFormula, ...] = ()
    functions: tuple[ModelFormula, ...] = ()
    roles: tuple[Role, ...] = ()
    data_sources: tuple[DataSource, ...] = ()


class FieldUse(_DocumentStruct, frozen=True):
    table: str
    name: str = ""  # of a column, measure or hierarchy level; if empty, only the rows are read
    hierarchy: str = ""
    is_filter: bool = False
    is_extension: bool = False  # it is a report-level measure


class VisualProjection(_DocumentStruct, frozen=True):
    name: str = ""  # as displayed; by default, that of the first of `uses`
    uses: tuple[FieldUse, ...] = ()
    function: str = ""  # what is applied to `uses`
    dax: str = ""  # of a visual calculation
    native_name: str = ""  # by which visual calculations refer to it
    is_parameter: bool = False  # it stands for the fields that a field parameter lists


class Visual(_DocumentStruct, frozen=True):
    name: str = ""
    projections: tuple[VisualProjection, ...] = ()
    filters: tuple[FieldUse, ...] = ()
    is_slicer: bool = False


class ReportPage(_DocumentStruct, frozen=True):
    name: str = ""
    visuals: tuple[Visual, ...] = ()
    filters: tuple[FieldUse, ...] = ()


class ReportPart(_DocumentStruct, frozen=True, tag="report"):
    """A report, or one file of it."""

    name: str = ""
    pages: tuple[ReportPage, ...] = ()
    filters: tuple[FieldUse, ...] = ()
    extensions: tuple[ModelTable, ...] = ()  # report-level measures
    model_path: str = ""  # relative to the report's directory
    model_name: str = ""  # of a published model
    errors: tuple[str, ...] = ()


type Document = ModelPart | ReportPart
