"""A later read of a dictionary fetches only the changed texts, and stores what a whole read would."""

from datetime import datetime, timedelta

import pytest

from extractors.oracle import rows
from extractors.readers import database as database_reader
from lineage.progress import ignore_progress
from pipelines.config import Config
from pipelines.extract import databases
from pipelines.extract.refresh import ReadTarget, refresh_sources
from pipelines.extract.stage import read_without_recording
from pipelines.redaction import redact_store
from pipelines.workspace.database import open_for_writing
from pipelines.workspace.extract_store import ExtractStore
from tests.extractors.oracle.dictionary import list_selected_columns

NOW = datetime(2026, 10, 25, 2, 30)
LAST_YEAR = NOW - timedelta(days=365)
KEY_USE = "PROCEDURE p0 IS x RAW(9); BEGIN x := dbms_crypto.mac(x, 2, hextoraw(pkg.c)); END;"


class Dictionary:
    """A fake database with dated objects, and a workspace that reads it."""

    def __init__(self, server, directory, monkeypatch):
        self.server, self.directory, self.objects, self.fetched_names = server, directory, {}, set()
        self.source = server.create_tables({}, columns=list_selected_columns(), kind="oracle")
        server.set_clock(NOW)
        for index in range(8):
            self.define_object(f"P{index}", "PROCEDURE", f"PROCEDURE p{index} IS\nBEGIN NULL; END;")
            self.define_object(f"V{index}", "VIEW", f"SELECT {index} FROM t")
        self.define_object("PKG", "PACKAGE", "PACKAGE pkg IS c VARCHAR2(9) := 'A1B2C3'; END;")
        self.define_object("O'HARA", "TRIGGER", "TRIGGER x BEGIN utl_http.set_wallet('w', 'Pw_9'); END;")
        read_table = database_reader.ReadTransaction.read_table

        def record_texts(*arguments, **options):
            table = read_table(*arguments, **options)
            self.fetched_names.update(row.get("NAME") or row["VIEW_NAME"] for row in table if row.get("TEXT"))
            return table

        monkeypatch.setattr(database_reader.ReadTransaction, "read_table", record_texts)

    def define_object(self, name, object_type, text, **columns):
        row = {"OWNER": "DW", "OBJECT_NAME": name, "OBJECT_TYPE": object_type, "SECONDARY": "N"}
        row |= {"OBJECT_ID": 1, "LAST_DDL_TIME": LAST_YEAR, "TIMESTAMP": "2025", "STATUS": "VALID"}
        self.objects[name, object_type] = text, row | {"EDITION_NAME": "", "SHARING": "NONE"} | columns

    def read_texts(self, prefix="DBA", **settings):
        """Return the names whose texts were fetched, after comparing the result with a whole read."""
        tables = {
            "DBA_TAB_COLS": [{"OWNER": "DW", "TABLE_NAME": "T", "COLUMN_NAME": "A", "COLUMN_ID": 1}],
            "DBA_OBJECTS": [row for _, row in self.objects.values()],
            "DBA_VIEWS": [
                {"OWNER": "DW", "VIEW_NAME": name, "TEXT": text, "TEXT_LENGTH": len(text)}
                for (name, object_type), (text, _) in self.objects.items()
                if object_type == "VIEW"
            ],
            f"{prefix}_SOURCE": [
                {"OWNER": "DW", "NAME": name, "TYPE": object_type, "LINE": number, "TEXT": line}
                for (name, object_type), (text, _) in self.objects.items()
                for number, line in enumerate(text.splitlines(keepends=True), 1)
                if object_type != "VIEW"
            ],
        }
        source = self.server.create_tables(tables, kind="oracle", **settings)
        config = Config(sources={"dw": source})
        [expected], _ = read_without_recording([], config, ignore_progress)
        self.fetched_names.clear()
        with open_for_writing(self.directory) as workspace:
            store = ExtractStore(workspace)
            targets = [ReadTarget("dw", source, "")]
            [result] = refresh_sources(store, targets, config, ignore_progress, accept_shrink=False)
            redact_store(workspace, store)
            store.save_changes()
            workspace.connection.commit()
            [self.extract] = store.load_extracts()
        assert (result.errors, self.extract) == ([], expected)
        return set(self.fetched_names)

    def list_names(self):
        return {name for name, _ in self.objects}

    def get_code(self, name):
        return next(row.text for row in self.extract.unpack_rows(rows.DbaSource) if row.name == name)


@pytest.fixture
def dictionary(fake_oracle, tmp_path, monkeypatch):
    dictionary = Dictionary(fake_oracle, tmp_path, monkeypatch)
    assert dictionary.read_texts() == dictionary.list_names()
    return dictionary


def test_only_new_and_changed_texts_are_fetched(dictionary):
    changes = {
        "P1": {"LAST_DDL_TIME": LAST_YEAR - timedelta(days=9)},
        "P2": {"OBJECT_ID": 2},  # an import that restores the dates
        "P3": {"TIMESTAMP": "2026"},
        "V1": {"STATUS": "INVALID"},
        "V2": {"EDITION_NAME": "E2"},
        "V9": {},
    }
    for name, columns in changes.items():
        dictionary.define_object(name, "VIEW" if name[0] == "V" else "PROCEDURE", "new text", **columns)
    del dictionary.objects["P4", "PROCEDURE"], dictionary.objects["V4", "VIEW"]
    assert dictionary.read_texts() == changes.keys()
    dictionary.define_object("O'HARA", "TRIGGER", "new text", OBJECT_ID=3)
    dictionary.define_object("PKG", "PACKAGE BODY", "PACKAGE BODY pkg IS END;")
    assert dictionary.read_texts() == {"O'HARA", "PKG"}
    assert dictionary.read_texts() == set()


def test_a_change_that_keeps_its_row_in_dba_objects_is_fetched(dictionary):
    cases = {
        "P1": {"LAST_DDL_TIME": NOW},
        "P2": {"LAST_DDL_TIME": NOW - timedelta(minutes=20)},  # daylight saving time ends
        "V1": {"LAST_DDL_TIME": NOW + timedelta(days=3)},  # the clock was set back
        "V2": {"SHARING": "METADATA LINK"},
        "V3": {"LAST_DDL_TIME": None},
    }
    for text, time in (("first", NOW), ("second", NOW + timedelta(days=9))):
        for name, columns in cases.items():
            dictionary.define_object(name, "VIEW" if name[0] == "V" else "PROCEDURE", text, **columns)
        dictionary.server.set_clock(time)
        assert dictionary.read_texts() == cases.keys()
    assert dictionary.read_texts() == {"V2", "V3"}


def test_a_secret_is_masked_only_while_other_code_uses_it(dictionary):
    dictionary.define_object("P0", "PROCEDURE", KEY_USE, OBJECT_ID=2)
    assert dictionary.read_texts() == {"P0"}
    assert "A1B2C3" not in dictionary.get_code("PKG")
    assert dictionary.read_texts() == {"PKG"}
    del dictionary.objects["P0", "PROCEDURE"]
    assert dictionary.read_texts() == {"PKG"}
    assert "A1B2C3" in dictionary.get_code("PKG")
    assert "Pw_9" not in dictionary.get_code("O'HARA")


def test_another_filter_or_release_fetches_everything(dictionary, monkeypatch):
    assert dictionary.read_texts(include=("DW",)) == dictionary.list_names()
    monkeypatch.setattr(databases, "compute_code_digest", lambda: b"next release")
    assert dictionary.read_texts(include=("DW",)) == dictionary.list_names()


def test_code_that_a_revoked_grant_hides_is_not_reused(dictionary):
    dictionary.server.drop_table("DBA_SOURCE")
    assert dictionary.read_texts("ALL") == dictionary.list_names()
    dictionary.define_object("P1", "PROCEDURE", "")
    assert dictionary.read_texts("ALL") == set()
