"""Evaluates a name and its suffixes: a variable's part, a call result or a constructor."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lineage.column_lineage import derive_value, read_field
from lineage.identity import FieldRef, join_name_parts
from lineage.plsql.abstract_values import data
from lineage.plsql.abstract_values.data import UNKNOWN_FIELDS, UNSET, AbstractValue
from lineage.plsql.abstract_values.symbols import ELEMENT, is_symbol
from lineage.plsql.abstract_values.templates import build_literal
from lineage.plsql.expressions import calls, variables
from lineage.plsql.expressions.calls import CallArgument
from lineage.plsql.expressions.variables import AccessStep, Slot
from lineage.plsql.program_index import types
from lineage.plsql.program_index.scopes import SELF, NamedType, PlsqlUnit, Subprogram, Variable
from lineage.plsql.statements.frame import Frame
from lineage.plsql.syntax import tree
from lineage.sql import Name
from lineage.words import build_word_set

MAX_LISTED_ELEMENTS = 100
XML_PACKAGES = ("DBMS_XMLGEN", "DBMS_XMLQUERY")

_TRACED_SUPPLIED_NAMES = frozenset((*XML_PACKAGES, "DBMS_HS_PASSTHROUGH", "SYS_CONTEXT", "USERENV"))
_COUNT_METHODS = build_word_set("COUNT EXISTS LIMIT")
_KEY_METHODS = build_word_set("FIRST LAST NEXT PRIOR")
_RESIZE_METHODS = build_word_set("DELETE EXTEND TRIM")


class NameReference(NamedTuple):
    """One reference to a name, with its arguments already evaluated."""

    frame: Frame
    text: str
    site: Hashable
    is_statement: bool = False

    def evaluate_name(
        self, name: Name, steps: Sequence[AccessStep] = (), link: str = ""
    ) -> AbstractValue | None:
        """Evaluate `name` followed by `steps`; return None if PL/SQL does not declare it."""
        resolution = self.frame.program_index.resolve_name(name, self.frame.scope, link)
        if resolution is None and not _TRACED_SUPPLIED_NAMES.isdisjoint(name):
            # Imported here because these functions run SQL, whose hooks import this module.
            from lineage.plsql.supplied.functions import evaluate_supplied_function

            return evaluate_supplied_function(self, name, _split_arguments(steps)[0], link)
        if resolution is None:
            is_list = types.is_supplied_list(name)
            return (
                self._construct_collection(data.build_collection({ELEMENT: UNSET}), steps)
                if is_list
                else None
            )
        entity, steps = resolution.entity, (*resolution.remaining_parts, *steps)
        if isinstance(entity, Variable):
            if entity.declared.mode == "constant" and entity.is_package_level:
                return self.apply_steps(calls.evaluate_initial_value(self.frame, entity, self.site), steps)
            return self.apply_steps(self.frame.read_variable(entity), steps, Slot(self.frame, entity))
        if isinstance(entity, NamedType):
            return self._evaluate_constructor(entity, steps)
        if isinstance(entity, PlsqlUnit):
            return self._evaluate_unavailable_unit(entity, steps)
        return self._evaluate_call(
            entity,
            steps,
            self._get_self_argument() if any(subprogram.is_method for subprogram in entity) else None,
        )

    def apply_steps(
        self, abstract_value: AbstractValue, steps: Sequence[AccessStep], slot: Slot | None = None
    ) -> AbstractValue:
        for index, step in enumerate(steps):
            if not isinstance(step, str):
                abstract_value = self._get_element(abstract_value, step)
            elif step not in abstract_value.parts and (
                result := self._evaluate_method(abstract_value, step, steps[index + 1 :], slot)
            ):
                return result
            else:
                if abstract_value.shape == "record" and step not in abstract_value.parts:
                    abstract_value = variables.add_undeclared_column(self.frame, abstract_value, step)
                    self._report_unknown_field(abstract_value, step)
                if slot and UNKNOWN_FIELDS in abstract_value.parts:
                    variables.record_rowtype_field(self.frame, slot.default_value, step)
                abstract_value = data.get_member(abstract_value, step)
            slot = slot and slot._replace(path=(*slot.path, step))
        return abstract_value

    def evaluate_treat(
        self, abstract_value: AbstractValue, type_name: Name, steps: Sequence[AccessStep]
    ) -> AbstractValue:
        """Add the attributes of the subtype `type_name`; for a parameter they remain symbolic."""
        subtype = types.resolve_type_name(
            self.frame.program_index, tree.TypeName(type_name), self.frame.scope
        )
        if abstract_value.shape == "record" and subtype.object_unit:
            passed = sorted(filter(is_symbol, abstract_value.value.tables), key=lambda symbol: symbol.name)
            unknown = data.merge_values(
                read_field(FieldRef(symbol, symbol.name), symbol.name) for symbol in passed
            )
            subtype_value = data.coerce_to_type(AbstractValue(unknown), subtype)
            abstract_value = data.build_composite(
                subtype, subtype_value.parts | abstract_value.parts, abstract_value.value
            )
        return self.apply_steps(abstract_value, steps)

    def derive_from_arguments(self, steps: Sequence[AccessStep], *, assumed: bool = False) -> AbstractValue:
        """Derive the result of code without source from all of its arguments."""
        arguments = (argument for step in steps if not isinstance(step, str) for argument in step)
        value = derive_value(
            self.text, {argument.text: data.collapse_value(argument.abstract_value) for argument in arguments}
        )
        return AbstractValue(data.truncate_value(replace(value, assumed=True) if assumed else value))

    def _report_unknown_field(self, record: AbstractValue, name: str) -> None:
        if name in record.parts:
            return
        if UNKNOWN_FIELDS not in record.parts:
            self.frame.report_finding(
                "unresolved name",
                f"The record in {self.text} has no known field {name}.",
                code="unknown-record-field",
                subject=f"{name} in {self.text}",
            )
        elif (others := record.parts[UNKNOWN_FIELDS].value).assumed and UNKNOWN_FIELDS in others.text:
            message = f"{self.text} may come from any of several tables that have no definition."
            self.frame.report_finding(
                "ambiguous column",
                message,
                "Add the tables' definitions.",
                code="ambiguous-record-field",
                subject=self.text,
            )

    def _get_element(self, abstract_value: AbstractValue, arguments: Sequence[CallArgument]) -> AbstractValue:
        for subscript in arguments:
            abstract_value = variables.apply_subscript(abstract_value, subscript, self.text)
        return abstract_value

    def _evaluate_method(
        self, abstract_value: AbstractValue, name: str, steps: Sequence[AccessStep], slot: Slot | None
    ) -> AbstractValue | None:
        if isinstance(abstract_value.object_unit, PlsqlUnit):
            for unit in self.frame.program_index.get_type_hierarchy(abstract_value.object_unit):
                if isinstance(methods := unit.scope.names.get(name), list):
                    return self._evaluate_call(
                        methods, steps, CallArgument(abstract_value, store=slot.store_value if slot else None)
                    )
        if abstract_value.shape == "record":
            return None
        count = abstract_value.templates if abstract_value.shape == "collection" else ()  # see `RowLoop`
        if name in _COUNT_METHODS:
            counted = (
                self._get_element(abstract_value, steps[0])
                if steps and not isinstance(steps[0], str)
                else abstract_value
            )
            rows = data.add_row_dependencies(
                data.get_row_dependencies(abstract_value),
                data.collapse_value(counted) if steps else UNSET.value,
            )
            count = count if name == "COUNT" else ()
            return AbstractValue(replace(rows, text=self.text), templates=count, type_family="number")
        if name in _KEY_METHODS:
            keys = replace(data.get_keys(abstract_value), text=self.text, steps=())
            if count and name in ("FIRST", "LAST"):
                return AbstractValue(keys, templates=count if name == "LAST" else build_literal("1"))
            return AbstractValue(keys, templates=variables.build_key_templates(abstract_value))
        if name in _RESIZE_METHODS:
            if slot and name == "DELETE" and not any(steps):
                slot.store_value(UNSET)
            return UNSET
        if abstract_value.shape == "scalar" and (
            self.is_statement or (steps and not isinstance(steps[0], str))
        ):
            # A method of a type that comes with Oracle, such as XMLTYPE or JSON_OBJECT_T.
            result = self.derive_from_arguments(
                [[CallArgument(abstract_value, self.text.partition(".")[0])], *steps]
            )
            if self.is_statement and slot:
                slot.store_value(result)
            return result
        return None

    def _evaluate_call(
        self, candidates: list[Subprogram], steps: Sequence[AccessStep], receiver: CallArgument | None
    ) -> AbstractValue | None:
        arguments, rest = _split_arguments(steps)
        is_procedure = self.is_statement and not rest
        kind = [
            subprogram
            for subprogram in candidates
            if (subprogram.routine.kind == "procedure") == is_procedure
        ] or candidates
        matches = calls.resolve_overloads(self.frame, kind, arguments, receiver)
        if not matches and arguments and (matches := calls.resolve_overloads(self.frame, kind, (), receiver)):
            matches = [
                (subprogram, binding)
                for subprogram, binding in matches
                if subprogram.routine.kind == "function"
            ]
            rest = steps  # `f(i)`, where f has no parameters and returns a collection
        if not matches:
            return self._report_signature_mismatch(kind[0], steps) if arguments or self.is_statement else None
        result = data.merge_alternatives(
            [
                calls.trace_call(self.frame, subprogram, binding, (self.site, subprogram))
                for subprogram, binding in matches
            ]
        )
        routine = matches[0][0].routine
        if result.shape == "scalar" and routine.returns.name != ("SYS_REFCURSOR",):
            result = replace(
                result, value=data.truncate_value(derive_value(self.text, {routine.name: result.value}))
            )
        return self.apply_steps(result, rest)

    def _report_signature_mismatch(self, callee: Subprogram, steps: Sequence[AccessStep]) -> AbstractValue:
        if callee.job:
            self.frame.record_call(callee.job, is_step=self.is_statement)
        actual, parameter_count = len(_split_arguments(steps)[0]), len(callee.routine.parameters)
        message = (
            f"A call with {actual} arguments matches no overload of {callee.routine.name}; "
            f"one takes {parameter_count}."
        )
        self.frame.report_finding(
            "unresolved call",
            message,
            "Load the current version of the routine.",
            code="signature-mismatch",
            subject=callee.routine.name,
        )
        return self.derive_from_arguments(steps, assumed=True)

    def _evaluate_unavailable_unit(
        self, unit: PlsqlUnit, steps: Sequence[AccessStep]
    ) -> AbstractValue | None:
        """Evaluate a reference to a wrapped unit or to a member that the package lacks."""
        if not (self.is_statement or unit.is_wrapped or any(map(_is_call, steps))):
            return None
        if unit.is_wrapped:
            self.frame.record_call(unit.job, is_step=self.is_statement)
        else:
            member = join_name_parts(unit.name, *(step for step in steps[:1] if isinstance(step, str)))
            self.frame.report_finding(
                "unresolved call",
                f"{member} is not declared in the extracted code.",
                hides="tables",
                code="missing-member",
                subject=member,
            )
        return self.derive_from_arguments(steps, assumed=True)

    def _get_self_argument(self) -> CallArgument | None:
        resolution = self.frame.program_index.resolve_name((SELF,), self.frame.scope)
        if resolution and isinstance(resolution.entity, Variable):
            return CallArgument(
                self.frame.read_variable(resolution.entity),
                store=Slot(self.frame, resolution.entity).store_value,
            )
        return None

    def _evaluate_constructor(self, type_: NamedType, steps: Sequence[AccessStep]) -> AbstractValue | None:
        default_value = types.resolve_definition(self.frame.program_index, type_)
        if default_value.shape != "record":
            return self._construct_collection(default_value, steps) if steps else None
        arguments, rest = _split_arguments(steps)
        constructors = type_.scope.names.get(type_.name) if default_value.object_unit else None
        if isinstance(constructors, list) and (
            matches := calls.resolve_overloads(self.frame, constructors, arguments)
        ):
            return self.apply_steps(calls.trace_call(self.frame, *matches[0], self.site), rest)
        parts, names = dict(default_value.parts), list(default_value.parts)
        for position, argument in enumerate(arguments):
            name = argument.name or "".join(names[position : position + 1])
            if name in parts:
                parts[name] = data.coerce_to_type(argument.abstract_value, parts[name])
        return self.apply_steps(data.build_composite(default_value, parts), rest) if steps else None

    def _construct_collection(
        self, default_value: AbstractValue, steps: Sequence[AccessStep]
    ) -> AbstractValue:
        arguments, rest = _split_arguments(steps)
        if default_value.shape != "collection":
            return self.derive_from_arguments(steps)
        parts = {
            argument.name or str(position): argument.abstract_value
            for position, argument in enumerate(arguments, 1)
        }
        if parts.pop(tree.OTHERS, None):
            parts[ELEMENT] = data.merge_alternatives(
                [actual.abstract_value for actual in arguments if actual.name == tree.OTHERS]
            )
        if len(parts) > MAX_LISTED_ELEMENTS:
            parts = {ELEMENT: data.merge_alternatives(list(parts.values()))}
        return self.apply_steps(
            data.coerce_to_type(data.build_collection({ELEMENT: UNSET} | parts), default_value), rest
        )


def _split_arguments(steps: Sequence[AccessStep]) -> tuple[Sequence[CallArgument], Sequence[AccessStep]]:
    """Split `steps` into the call's arguments and the remaining steps."""
    return (steps[0], steps[1:]) if steps and not isinstance(steps[0], str) else ((), steps)


def _is_call(step: AccessStep) -> bool:
    return not isinstance(step, str)
