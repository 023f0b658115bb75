"""How values and rows pass through each type of instance."""

from extractors.informatica.analysis.planning import registry
from extractors.informatica.analysis.planning.designs import (
    SOURCE,
    TARGET,
    Instance,
    MappingDesign,
    Transformation,
)
from extractors.informatica.analysis.tracing.scope import MappingScope, Node
from extractors.informatica.analysis.transformations.calculating import (
    ExpressionNode,
    Filter,
    Joiner,
    Router,
    TransactionControl,
    UpdateStrategy,
)
from extractors.informatica.analysis.transformations.external import (
    Missing,
    Opaque,
    Procedure,
    SqlTransformation,
)
from extractors.informatica.analysis.transformations.lookups import Lookup
from extractors.informatica.analysis.transformations.mapplets import Mapplet, MappletInput
from extractors.informatica.analysis.transformations.sources import Qualifier, SourceNode
from extractors.informatica.analysis.transformations.structural import Normalizer, Sequence, Union
from extractors.informatica.analysis.transformations.targets import TargetNode

MAX_MAPPLETS = 1000  # per mapping, including nested ones
MAX_MAPPLET_DEPTH = 30

# By template or type, in lower case. Any other is opaque.
_TYPES: dict[str, type[Node]] = {
    **dict.fromkeys(("expression", "aggregator", "rank", "sorter"), ExpressionNode),
    **dict.fromkeys(("lookup procedure", "lookup"), Lookup),
    **dict.fromkeys(("sequence", "sequence generator"), Sequence),
    **dict.fromkeys(("union transformation", "union"), Union),
    **dict.fromkeys(("input transformation", "input"), MappletInput),
    **dict.fromkeys(("output transformation", "output"), Node),
    **dict.fromkeys(("source qualifier", "application source qualifier"), Qualifier),
    "filter": Filter,
    "joiner": Joiner,
    "router": Router,
    "update strategy": UpdateStrategy,
    "transaction control": TransactionControl,
    "normalizer": Normalizer,
    "stored procedure": Procedure,
    "sql transform": SqlTransformation,
}


def make_node(scope: MappingScope, instance: Instance) -> Node:
    row, catalog = instance.row, scope.session.catalog
    placeholder = Transformation(row.definition, row.type)
    if row.type in (SOURCE, TARGET):
        return (SourceNode if row.type == SOURCE else TargetNode)(scope, instance, placeholder)
    folder = scope.mapping.folder.get_sibling(row.folder)
    if row.type == "Mapplet":
        mapplet = registry.find_design(catalog, "MAPPLET", folder, row.definition, MappingDesign).body
        if mapplet is None or _is_inside(scope, mapplet):
            return Missing(scope, instance, placeholder)
        scope.session.mapplet_count += 1
        if scope.session.mapplet_count > MAX_MAPPLETS or scope.depth >= MAX_MAPPLET_DEPTH:
            return Opaque(scope, instance, placeholder)
        return Mapplet(scope, instance, mapplet)
    design = scope.mapping.transformations.get(row.definition)
    if design is None or row.reusable:
        design = (
            registry.find_design(catalog, "TRANSFORMATION", folder, row.definition, Transformation).body
            or design
        )
    if design is None:
        return Missing(scope, instance, placeholder)
    kind = design.type.lower()
    fallback_type = Node if kind.endswith("source qualifier") else Opaque
    return (_TYPES.get(design.template.lower()) or _TYPES.get(kind, fallback_type))(scope, instance, design)


def _is_inside(scope: MappingScope, mapplet: MappingDesign) -> bool:
    return scope.mapping is mapplet or (scope.outer is not None and _is_inside(scope.outer.scope, mapplet))
