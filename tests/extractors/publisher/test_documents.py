"""BI Publisher's data models and reports, in each form."""

import json
import zlib
from zipfile import ZipFile

import pytest

from tests.support.lineage import read_extracts, resolve_graph
from tests.support.mutations import check_mutations

NAMESPACE = 'xmlns="http://xmlns.oracle.com/oxp/xmlp"'
MODEL = f"""<dataModel {NAMESPACE} defaultDataSourceRef="dwh"><dataSets>
<dataSet name="Clients"><sql>select id, name, city, phone from dw.clients
  where kind = :kind &amp;p_more</sql></dataSet>
<dataSet name="Orders"><sql>select o.client_id, o.net * 2 gross from dw.orders o;</sql></dataSet>
<link parentGroup="G_1" parentColumn="ID" childQuery="Orders" childColumn="o.CLIENT_ID"/></dataSets>
<output><nodeList><dataStructure><group name="G_1" source="Clients">
  <element name="ID" value="ID"/><element name="TITLE" value="${{concat(G_1.N,'a.b')}}"/>
  <element name="N" value="NAME"/>
  <element name="TOTAL" value="G_2.GROSS" function="SUM"/>
  <group name="G_2" source="Orders"><element name="GROSS" value="GROSS"/></group>
</group></dataStructure></nodeList></output>
<valueSets><valueSet id="kinds"><sql>select code from dw.kinds</sql></valueSet></valueSets>
</dataModel>""".encode()
REPORT = f'<report {NAMESPACE}><dataModel url="/Sales/Client model.xdm"/></report>'.encode()
EXPECTED = {
    *((field, "value") for field in ("CLIENTS.ID", "CLIENTS.NAME", "ORDERS.NET")),
    *((field, "filter") for field in ("CLIENTS.KIND", "CLIENTS.ID", "ORDERS.CLIENT_ID")),
}


def pack_catalog(members):
    def pack_header(**values):
        text = json.dumps(values).encode()
        return len(text).to_bytes(4, "little") + text

    data = b"\x10\0\0\0" + pack_header(AccountType=0, ID="the.author")
    for path, content in members.items():
        data += b"\0\0" + pack_header(ItemType=1, OriginalPath=path.rpartition("/")[0])
        data += b"\0\0" + pack_header(
            ItemType=4, OriginalPath=path, WCProperties={"bip:AUTHOR": "the.author"}
        )
        data += b"\1\0" + len(content).to_bytes(8, "little") + content
    return zlib.compress(data)


CATALOG = pack_catalog(
    {
        "/shared/Sales/Client model.xdm/_datamodel.xdm": MODEL,
        "/shared/Sales/Top clients.xdo/_report.xdo": REPORT,
    }
)
FORMS = {
    "files": {"Sales/Client model.xdm": MODEL, "Top clients.xdo": REPORT},
    "directories": {
        "sales/client+model%2exdm/_datamodel%2exdm": MODEL,
        "Top+clients%2exdo/_report%2exdo": REPORT,
    },
    "zips": {"Client model.xdmz": MODEL, "Top clients.xdoz": REPORT},
    "catalog": {"export.catalog": CATALOG},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_fields(tmp_path, form):
    for name, content in (
        FORMS[form] | {"Other/Client model.xdm": MODEL.replace(b"dw.", b"dw.old_")}
    ).items():
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("z"):
            with ZipFile(path, "w") as archive:
                archive.writestr("_datamodel.xdm" if content is MODEL else "_report.xdo", content)
        else:
            path.write_bytes(content)
    graph = resolve_graph(tmp_path)
    rows = graph.get_report_fields()
    assert {row[2:] for row in rows if row[0] == "Top clients"} == EXPECTED
    assert {row[2:] for row in rows if row[0] == "Client model"} == {
        (f"OLD_{field}", use) for field, use in EXPECTED
    }
    assert "KINDS" in {source for source, _ in graph.get_table_links()}
    assert not any(
        b"the.author" in table for item in read_extracts(tmp_path) for table in item.tables.values()
    )


def test_a_data_template_is_a_report(tmp_path):
    (tmp_path / "XX_PAY.xml").write_text(
        """<dataTemplate name="XX"><dataQuery>
        <sqlStatement name="Q">select pay, tax from hr.slips where &amp;w</sqlStatement>
        </dataQuery><dataStructure><group name="G" source="Q"><element name="P" value="pay"/></group>
        <element name="T" value="G.P" function="SUM()"/></dataStructure></dataTemplate>"""
    )
    assert resolve_graph(tmp_path).get_report_fields() == {
        ("XX_PAY", "G / P", "SLIPS.PAY", "value"),
        ("XX_PAY", "DATA_DS / T", "SLIPS.PAY", "value"),
    }


def test_a_missing_data_model_is_a_finding(tmp_path):
    (tmp_path / "r.xdo").write_bytes(REPORT)
    assert [message for _, message in resolve_graph(tmp_path).get_findings()] == [
        "Its data model, /Sales/Client model.xdm, is in no source."
    ]


def test_damaged_files_cause_no_internal_error():
    check_mutations("publisher", "a.xdm", MODEL)
    check_mutations("publisher", "a.catalog", zlib.decompress(CATALOG), zlib.compress)


@pytest.mark.parametrize(("event", "expected"), [("before-data", ["fill"]), ("after-data", [])])
def test_a_trigger_that_may_fill_the_tables_is_a_finding(tmp_path, event, expected):
    triggers = f'<eventTriggers><eventTrigger name="fill" type="{event}"/></eventTriggers>'
    (tmp_path / "model.xdm").write_bytes(MODEL.replace(b"<output>", f"{triggers}<output>".encode()))
    findings = resolve_graph(tmp_path).get_rows("Finding", "subject", "message")
    assert [subject for subject, message in findings if "trigger" in message] == expected
