"""The PL/SQL syntax nodes relevant to data flow. Nodes compare by identity."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from lineage.sql import Name, Tokens

OTHERS = "OTHERS"  # names a constructor's argument that may fill any element


class SyntaxNode(Struct, frozen=True, eq=False):
    pass


# Expressions


class PlsqlExpression(SyntaxNode, frozen=True):
    text: str


class Constant(PlsqlExpression, frozen=True):
    string: str | None = None  # its text in a concatenation


class Arguments(SyntaxNode, frozen=True):
    entries: tuple[tuple[str, PlsqlExpression], ...]  # the name is empty for one passed by position


class ReferenceNode(PlsqlExpression, frozen=True):
    """A variable, an element or a call: `a.b`, then any mix of `(arguments)` and `.member`."""

    name: Name
    suffixes: tuple[Arguments | str, ...] = ()
    attribute: str = ""  # the FOUND of `c%FOUND`
    link: str = ""
    treat_type: tuple[str, ...] = ()  # the type that TREAT names


class OperatorExpression(PlsqlExpression, frozen=True):
    operands: tuple[PlsqlExpression, ...]
    operators: frozenset[str]


class CaseExpression(PlsqlExpression, frozen=True):
    """A CASE expression."""

    subject: PlsqlExpression | None
    tests: tuple[PlsqlExpression, ...]
    results: tuple[PlsqlExpression, ...]


class Sql(PlsqlExpression, frozen=True):
    line: int
    # Returns the source's tokens while they are still cached; retaining all would use too much memory.
    get_source_tokens: Callable[[], Tokens | None]
    span: slice


class Iterator(PlsqlExpression, frozen=True):
    """`FOR ... => x`, in a collection's constructor."""

    line: int
    loop: str  # the same, as a statement that pipes each element


# Declarations


class TypeName(SyntaxNode, frozen=True):
    name: Name = ()
    anchor: str = ""  # TYPE or ROWTYPE, after a %
    size: tuple[int, ...] = ()  # a length, or a precision and a scale


class RecordType(SyntaxNode, frozen=True):
    fields: tuple[VariableDeclaration, ...]


class CollectionType(SyntaxNode, frozen=True):
    """A nested table, a varray, an associative array or a REF CURSOR."""

    element: TypeName


class VariableDeclaration(SyntaxNode, frozen=True):
    """A variable, a constant, a parameter or a record's field."""

    name: str
    type: TypeName = TypeName()
    initial: PlsqlExpression | None = None
    mode: Literal["variable", "constant", "in", "out", "in out"] = "variable"
    line: int = 0


class TypeDefinition(SyntaxNode, frozen=True):
    name: str
    type: TypeName | RecordType | CollectionType


class Cursor(SyntaxNode, frozen=True):
    name: str
    parameters: tuple[VariableDeclaration, ...]
    query: Sql | None
    returns: TypeName  # names its columns, if it is given


class Routine(SyntaxNode, frozen=True):
    name: str
    kind: str  # "procedure", "function", "trigger", or "package" for a package's own block
    line: int
    parameters: tuple[VariableDeclaration, ...] = ()
    body: Block | None = None
    returns: TypeName = TypeName()
    traits: frozenset[str] = frozenset()  # MEMBER, CONSTRUCTOR, PIPELINED, SQL_MACRO, EXTERNAL, ...


# Statements


class Statement(SyntaxNode, frozen=True):
    line: int


class Unparsed(Statement, frozen=True):
    text: str
    cause: str


Declaration = VariableDeclaration | TypeDefinition | Cursor | Routine | Unparsed
Statements = tuple[Statement, ...]


class Handler(SyntaxNode, frozen=True):
    exceptions: tuple[str, ...]
    body: Statements


class Block(Statement, frozen=True):
    declarations: tuple[Declaration, ...] = ()
    body: Statements = ()
    handlers: tuple[Handler, ...] = ()
    label: str = ""


class Assignment(Statement, frozen=True):
    target: ReferenceNode
    value: PlsqlExpression


class Invocation(Statement, frozen=True):
    routine: ReferenceNode


class EmbeddedSql(Statement, frozen=True):
    sql: Sql


class Arm(SyntaxNode, frozen=True):
    test: PlsqlExpression | None  # None for ELSE
    body: Statements


class Branch(Statement, frozen=True):
    """IF, CASE or $IF. The last arm is an ELSE, unless one of the arms must execute."""

    arms: tuple[Arm, ...]


class DynamicSql(SyntaxNode, frozen=True):
    """SQL whose text is an expression."""

    text: PlsqlExpression
    using: tuple[tuple[str, PlsqlExpression], ...] = ()  # each with its mode: "in", "out" or "in out"


class Iteration(SyntaxNode, frozen=True):
    """The range, rows or collection that a FOR or FORALL iterates over."""

    variables: tuple[VariableDeclaration, ...]
    kind: Literal["range", "rows", "values", "indices", "pairs"]
    sources: tuple[PlsqlExpression | DynamicSql, ...]


class Loop(Statement, frozen=True):
    body: Statements
    test: PlsqlExpression | None = None
    iteration: Iteration | None = None
    label: str = ""


class Jump(Statement, frozen=True):
    kind: str  # EXIT, CONTINUE, GOTO or RAISE
    label: str = ""


class Label(Statement, frozen=True):
    name: str


class Return(Statement, frozen=True):
    value: PlsqlExpression | None


class Pipe(Statement, frozen=True):
    row: PlsqlExpression


class Open(Statement, frozen=True):
    cursor: ReferenceNode
    query: Sql | DynamicSql | None = None


class Fetch(Statement, frozen=True):
    cursor: ReferenceNode
    into: tuple[ReferenceNode, ...]
    bulk: bool


class Execute(Statement, frozen=True):
    sql: DynamicSql
    into: tuple[ReferenceNode, ...] = ()
    bulk: bool = False
    returning: bool = False  # `into` takes a RETURNING clause's binds


# Stored units


class TriggerSpec(SyntaxNode, frozen=True):
    """A trigger's table, events and WHEN condition."""

    table: Name
    new: str = "NEW"
    old: str = "OLD"
    when: PlsqlExpression | None = None
    enabled: bool = True
    events: str = ""  # those of "insert update delete" that apply
    nested: str = ""  # the column of ON NESTED TABLE


class Program(SyntaxNode, frozen=True):
    """A stored unit. A procedure, function or trigger is its only declaration."""

    declarations: tuple[Declaration, ...] = ()
    initialization: Block | None = None  # a package's initialisation
    type: TypeName | RecordType | CollectionType | None = None  # from a type specification
    parent: Name = ()  # the supertype, after UNDER
    trigger_spec: TriggerSpec | None = None
    wrapped: bool = False
    invokers_rights: bool = False  # AUTHID CURRENT_USER
    type_anchors: tuple[Name, ...] = ()  # each qualified name before %TYPE
