"""A few tables, and PL/SQL traced against them."""

from lineage.analysis import ColumnDefinition, DefinitionAuthority, Job, Synonym, TableDefinition
from lineage.catalog import Catalog
from lineage.identity import Namespace, TableRef
from lineage.plsql import StoredCode, create_context, declare_unit, trace_code, trace_stored_code
from lineage.sql import tokenize

DEFAULT_NAMESPACE = Namespace(schema="DW")
TABLES = {
    "S": "A B C K",
    "R": "P Q K",
    "CTL": "DAY:DATE BATCH NAME:VARCHAR2(30)",
    "T": "X Y Z",
    "U": "X Y Z",
    "LOG": "MSG:VARCHAR2(99)",
}


def build_catalog():
    catalog = Catalog()
    for name, columns in TABLES.items():
        definitions = tuple(
            ColumnDefinition(*f"{column}:NUMBER".split(":")[:2]) for column in columns.split()
        )
        catalog.declare_table(
            TableDefinition(
                TableRef(DEFAULT_NAMESPACE, name), columns=definitions, authority=DefinitionAuthority.SCRIPT
            )
        )
    return catalog


def parse_stored_code(text):
    """Return None unless `text` is a CREATE statement for stored code."""
    tokens = tokenize(text)
    kind = tokens.get_word(1)
    if tokens.get_word(0) != "CREATE" or kind not in ("PACKAGE", "PROCEDURE", "FUNCTION", "TRIGGER", "TYPE"):
        return None
    is_body = tokens.get_word(2) == "BODY"
    *schema, name = tokens.parse_dotted_name(2 + is_body)[0] or ("",)
    return StoredCode(
        DEFAULT_NAMESPACE.replace_schema("".join(schema)), name, kind.lower() + " body" * is_body, text
    )


class TracedProgram:
    """`text` is split at lines that hold only `/`. Chunks that are not stored code form one script."""

    def __init__(self, text, order=list):
        self.catalog = build_catalog()
        units, script = [], []
        for chunk in f"{text}\n".split("\n/\n"):
            words = chunk.upper().split()
            if words[:2] == ["CREATE", "SYNONYM"] and len(words) == 5:
                schema, _, name = words[4].rpartition(".")
                self.catalog.declare_synonym(
                    Synonym(
                        DEFAULT_NAMESPACE, words[2], TableRef(DEFAULT_NAMESPACE.replace_schema(schema), name)
                    )
                )
            elif code := parse_stored_code(chunk):
                units.append(code)
            else:
                script.append(chunk)
        for code in order(units):
            declare_unit(code, self.catalog)
        self.jobs = {job.id: job for code in order(units) for job in trace_stored_code(code, self.catalog)}
        context = create_context(self.catalog, DEFAULT_NAMESPACE)
        result = trace_code("\n/\n".join(script), context)
        self.jobs["script"] = Job(
            "script",
            "script",
            "script",
            "oracle",
            writes=result.writes,
            calls=result.calls,
            steps=result.steps,
            links=result.links,
            findings=tuple(context.findings),
        )

    def __getitem__(self, name):
        return self.jobs.get(name) or self.jobs[f"oracle:DW.{name}"]

    @property
    def writes(self):
        return [write for job in self.jobs.values() for write in job.writes]

    @property
    def findings(self):
        return [finding for job in self.jobs.values() for finding in job.findings]


def collect_field_links(writes):
    return {
        (f"{source.table.name}.{source.name}", f"{write.target.name}.{name}")
        for write in writes
        for name, value in write.values.items()
        for source in value.sources
    }


def collect_table_links(writes):
    return {
        (table.name, w.target.name) for w in writes for table in collect_source_tables(w) if table != w.target
    }


def collect_source_tables(write):
    values = write.values.values()
    conditions = write.conditions.union(*(value.conditions for value in values))
    fields = [field for value in values for field in value.sources]
    fields += [field for condition in conditions for field in condition.fields]
    return write.tables.union({field.table for field in fields}, *(value.tables for value in values))
