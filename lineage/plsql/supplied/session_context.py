"""Application contexts. Each attribute is a public package variable of DBMS_SESSION."""

from collections.abc import Sequence

from lineage.column_lineage import derive_value
from lineage.plsql.abstract_values import data, symbols, templates
from lineage.plsql.abstract_values.data import UNSET, AbstractValue
from lineage.plsql.expressions.calls import CallArgument
from lineage.plsql.statements.frame import Frame
from lineage.plsql.supplied.arguments import get_argument

# The attributes of USERENV that code sets, by the procedure that sets each.
USERENV_SETTERS = {
    "DBMS_SESSION.SET_IDENTIFIER": "USERENV.CLIENT_IDENTIFIER",
    "DBMS_APPLICATION_INFO.SET_CLIENT_INFO": "USERENV.CLIENT_INFO",
}
_UNKNOWN_ATTRIBUTE = "context attribute"


def set_attribute(frame: Frame, arguments: Sequence[CallArgument]) -> None:
    """Trace DBMS_SESSION.SET_CONTEXT."""
    value = get_argument(arguments, 2, "VALUE").abstract_value
    origins = map(symbols.get_origin_table, data.collapse_value(value).sources)
    name = _resolve_attribute(frame, arguments, has_own_effect=not all(map(symbols.is_symbol, origins)))
    frame.assign_variable(frame.program_index.get_context_variable(name), value)


def set_userenv_attribute(frame: Frame, procedure: str, arguments: Sequence[CallArgument]) -> None:
    value = get_argument(arguments, 0, "CLIENT_ID", "CLIENT_INFO").abstract_value
    frame.assign_variable(frame.program_index.get_context_variable(USERENV_SETTERS[procedure]), value)


def read_attribute(frame: Frame, text: str, arguments: Sequence[CallArgument]) -> AbstractValue | None:
    """Evaluate SYS_CONTEXT. Return None for an attribute of USERENV that no code sets."""
    name = _resolve_attribute(frame, arguments, has_own_effect=frame.owner.routine.kind != "function")
    if name.startswith("USERENV.") and name not in USERENV_SETTERS.values():
        return None
    inputs = {argument.text: data.collapse_value(argument.abstract_value) for argument in arguments}
    # An unknown attribute has no value here: a caller's literals name it in a specialized trace.
    stored = (
        UNSET
        if name == _UNKNOWN_ATTRIBUTE
        else frame.read_variable(frame.program_index.get_context_variable(name))
    )
    if stored is not UNSET:
        inputs[name] = data.collapse_value(stored)
    return AbstractValue(data.truncate_value(derive_value(text, inputs)), type_family="text")


def read_userenv_attribute(
    frame: Frame, text: str, arguments: Sequence[CallArgument]
) -> AbstractValue | None:
    """Evaluate USERENV, the predecessor of SYS_CONTEXT."""
    namespace = AbstractValue(UNSET.value, templates=templates.build_literal("USERENV"))
    return read_attribute(frame, text, [CallArgument(namespace), *arguments])


def _resolve_attribute(frame: Frame, arguments: Sequence[CallArgument], *, has_own_effect: bool) -> str:
    """With `has_own_effect`, the routine's own links depend on the name, even if it has no caller."""
    parts = [get_argument(arguments, *key).abstract_value for key in enumerate(("NAMESPACE", "ATTRIBUTE"))]
    names = [(templates.get_single_literal(part.templates) or "").upper() for part in parts]
    if names[0] == "USERENV":
        return ".".join(names)
    for part in parts:
        frame.record_literal_symbols(part.value)
    if all(names):
        return ".".join(names)
    for part, name in zip(parts, names, strict=True):
        if not name:
            frame.record_unknown_attribute(None if has_own_effect else part.value)
    return _UNKNOWN_ATTRIBUTE
