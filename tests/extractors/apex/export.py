"""A small APEX application export."""


def format_call(call_name, **arguments):
    def format_value(value):
        if isinstance(value, int):
            return f"wwv_flow_imp.id({value})"
        lines = ["'" + line.replace("'", "''") + "'" for line in value.split("\n")]
        return (
            "wwv_flow_string.join(wwv_flow_t_varchar2(\n" + ",\n".join(lines) + "))"
            if lines[1:]
            else lines[0]
        )

    body = "\n,".join(f"p_{name}=>{format_value(value)}" for name, value in arguments.items())
    return f"wwv_flow_imp_page.{call_name}(\n {body}\n);\n"


HEADER = "begin\n" + format_call("import_begin", default_application_id=100, default_owner="DW")
EXPORT = HEADER + "".join(
    [
        format_call("create_flow", name="Sales"),
        format_call("create_page", id=5, name="Orders"),
        format_call(
            "create_page_plug",
            id=1,
            plug_name="List",
            query_type="SQL",
            plug_source="select id, net, icon, secret -- all\n"
            "from #OWNER#.orders where state = '&P5_STATE.';",
        ),
        format_call("create_worksheet_column", db_column_name="NET", column_html_expression="#ICON# #NET#"),
        format_call("create_worksheet_column", db_column_name="ICON", display_text_as="HIDDEN"),
        format_call("create_worksheet_column", db_column_name="SECRET", display_text_as="HIDDEN_ESCAPE_SC"),
        format_call("create_page_plug", id=2, plug_name="Chart"),
        format_call("create_jet_chart", id=3, region_id=2),
        format_call(
            "create_jet_chart_series",
            chart_id=3,
            name="Sum",
            data_source_type="FUNC_BODY_RETURNING_SQL",
            data_source="return q'[select item label, sum(qty) value, max(day) d from lines group by item]';",
            items_label_column_name="LABEL",
            items_value_column_name="VALUE",
        ),
        format_call(
            "create_page_plug",
            id=4,
            plug_name="Form",
            query_type="TABLE",
            query_table="CLIENTS",
            query_where="id = :P5_ID",
        ),
        format_call("create_page_plug", id=6, plug_name="Help", plug_source="<p>Select a row</p>"),
        format_call(
            "create_page_item",
            name="P5_NAME",
            item_source_plug_id=4,
            source="NAME",
            source_type="REGION_SOURCE_COLUMN",
        ),
        format_call(
            "create_page_process", process_name="Save", process_sql_clob="update clients set name = :P5_NAME;"
        ),
        format_call("import_end"),
    ]
)
