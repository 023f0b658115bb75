"""The references between the OPB tables, which show that a CSV file lacks rows."""

from extractors.extractor import RowReference

_VISIBLE = (("IS_VISIBLE", "1"),)
_SESSION_TYPE = (("TASK_TYPE", "68"),)
_MAPPING, _WIDGET = "MAPPING_ID VERSION_NUMBER", "WIDGET_ID VERSION_NUMBER"
_SESSION_INSTANCE = "SESSION_ID SESS_WIDG_INST_ID"


def _build_reference(
    table: str,
    columns: str,
    target_table: str,
    target_columns: str = "",
    where: tuple[tuple[str, str], ...] = (),
) -> RowReference:
    return RowReference(
        table, tuple(columns.split()), target_table, tuple((target_columns or columns).split()), where
    )


ROW_REFERENCES = (
    _build_reference("OPB_MAPPING", "SUBJECT_ID", "OPB_SUBJECT", "SUBJ_ID", _VISIBLE),
    _build_reference("OPB_SRC", "SRC_ID VERSION_NUMBER", "OPB_SRC_FLD", where=_VISIBLE),
    _build_reference("OPB_TARG", "TARGET_ID VERSION_NUMBER", "OPB_TARG_FLD", where=_VISIBLE),
    _build_reference("OPB_WIDGET_INST", _MAPPING, "OPB_MAPPING"),
    *(
        _build_reference(
            "OPB_WIDGET_DEP", f"{_MAPPING} {end}_INSTANCE_ID", "OPB_WIDGET_INST", f"{_MAPPING} INSTANCE_ID"
        )
        for end in ("FROM", "TO")
    ),
    _build_reference("OPB_WIDGET_FIELD", _WIDGET, "OPB_WIDGET"),
    _build_reference(
        "OPB_WIDGET_EXPR", f"{_WIDGET} OUTPUT_FIELD_ID", "OPB_WIDGET_FIELD", f"{_WIDGET} FIELD_ID"
    ),
    _build_reference("OPB_WIDGET_EXPR", f"{_WIDGET} EXPR_ID", "OPB_EXPRESSION"),
    _build_reference("OPB_EXPRESSION", _WIDGET, "OPB_WIDGET_EXPR"),
    _build_reference("OPB_TASK", "TASK_ID", "OPB_SESSION", "SESSION_ID", _VISIBLE + _SESSION_TYPE),
    _build_reference("OPB_SWIDGET_ATTR", _SESSION_INSTANCE, "OPB_SWIDGET_INST"),
    *(
        _build_reference(
            "OPB_WFLOW_DEP", f"WORKFLOW_ID {end}_INST_ID", "OPB_TASK_INST", "WORKFLOW_ID INSTANCE_ID"
        )
        for end in ("FROM", "TO")
    ),
)
