"""SQL in shell scripts, and SQL*Plus's COPY."""

import random

import pytest

from extractors.oracle.readers.loader.control_file import read_control_file
from extractors.oracle.readers.shell.reader import read_shell_script
from tests.support.lineage import read_extracts

LOAD = "INSERT INTO t (a) SELECT x FROM s;"
SCRIPTS = [
    f"sqlplus -s / <<-'END' > log 2>&1\n\t{LOAD}\n\tEND\necho done",
    f"$ORACLE_HOME/bin/sqlplus -S \\\n  $U/$P@db << !\n{LOAD}\n!\n",
    f"cat <<EOF | $SQLPLUS /nolog\nCONNECT /\n{LOAD}\nEOF",
    f"cat <<EOF |\n{LOAD}\nEOF\nsqlplus /",
    f'out="$(sqlplus -s "$DB" <<EOF\n{LOAD}\nEOF\n)"',
    f"out=`sql -s / <<EOF\n{LOAD}\nEOF`",
    f'# it\'s\nif ! echo "{LOAD}" | sqlplus /; then exit 1; fi',
    f'sqlplus -s "$(cat user)"/`cat key`@$(hostname) <<EOF\n{LOAD}\nEOF',
    f'sqlplus / <<< "{LOAD}"',
    "T=t; export S=\"s\"\nsqlplus / <<EOF\nINSERT INTO ${T} (a) SELECT x FROM $S WHERE '$1' = $N;\nEOF",
    f'run() {{\n sqlplus / <<EOF\n$1\nEOF\n}}\nrun "{LOAD}"',
    f'{{ echo "SET HEAD OFF"; echo "{LOAD}"; }} | sqlplus /',
    f'(echo "{LOAD}"\necho exit) | sqlplus /',
    f'Q=$(cat <<EOF\n{LOAD}\nEOF\n)\necho "$Q" | sqlplus /',
    f'su - oracle -c "sqlplus / as sysdba" <<EOF\n{LOAD}\nEOF',
    "T=${1:-t}\nsqlplus / <<EOF\nINSERT INTO $T (a) SELECT x FROM s;\nEOF",
    f"function run {{ sqlplus -s /; }}\nrun <<EOF\n{LOAD}\nEOF",
    f"never_called() {{\n sqlplus / <<EOF\n{LOAD}\nEOF\n}}",
    f"cat > /tmp/$$.sql <<EOF\n{LOAD}\nEOF\nsqlplus / @/tmp/$$.sql",
    f"mailx <<A\nINSERT INTO u (a) SELECT x FROM s;\nA\nn=$((1 << 2))\nsqlplus / <<B\n{LOAD}\nB",
]


@pytest.mark.parametrize("script", SCRIPTS)
def test_sql_that_reaches_the_client_is_traced(read, script):
    graph = read({"load.sh": script})
    assert graph.get_field_links() == {("S.X", "T.A")}
    assert not graph.get_findings()


@pytest.mark.parametrize(
    "prefix",
    [
        "for n in 1 2; do S=s$n; T=t$n",
        "if [ -f x ]; then S=s1; T=t1; else S=s2; T=t2; fi",
        "S=s0\ncase $1 in\n a) S=s1 T=t1;;\n *) S=s2 T=t2;;\nesac",
    ],
)
def test_each_path_has_its_own_values(read, prefix):
    graph = read({"load": f"#!/bin/ksh\n{prefix}\nsqlplus / <<E\nINSERT INTO $T (a) SELECT x FROM $S;\nE"})
    assert graph.get_table_links() == {("S1", "T1"), ("S2", "T2")}


@pytest.mark.parametrize(
    "script", ["sqlplus / <<E\n$QUERY\nE", "sed s/a/b/ query | sqlplus /", "sqlldr parfile=p"]
)
def test_unknown_input_of_a_client_is_reported(read, script):
    ((kind, _),) = read({"load.sh": script}).get_findings()
    assert kind == ("unparsed SQL" if "QUERY" in script else "external command")


def test_each_logon_sets_the_schema(read):
    graph = read({"load.sh": f"sqlplus dw/x@db <<E\n{LOAD}\nE\nsqlplus <<E\nmart/x\n{LOAD}\nE"})
    assert graph.get_table_links(ids=True) == {("DW.S", "DW.T"), ("MART.S", "MART.T")}


def test_called_files_are_steps_with_their_arguments(read):
    graph = read({
        "run.sh": "sqlldr dw/x control=$DIR/s.ctl, data=in.csv\nsqlplus dw/x @$DIR/t.sql t\nimpdp dw/x",
        "s.ctl": "LOAD DATA INTO TABLE s (x)",
        "t.sql": "INSERT INTO &1 (a) SELECT x FROM s;",
    })  # fmt: skip
    assert graph.get_field_links() == {("in.csv.X", "S.X"), ("S.X", "T.A")}
    assert [kind for kind, _ in graph.get_findings()] == ["external command"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.sh", f"sqlplus dw/hunter2@db <<E\nCONNECT dw/hunter2\n{LOAD}\nE"),
        ("a.sh", f"sqlplus <<E\ndw\nhunter2\n{LOAD}\nE"),
        ("a.sh", "P=hunter2\nsqlplus dw/$P@db @a.sql $P <<E\nBEGIN run('$P'); END;\nE"),
        ("a.sh", "P=hunter2\nsqlplus dw/$P <<E\nBEGIN run('$P'); END;\nE"),
        ("a.sh", "P=hunter2\nsqlplus /nolog <<E\nCONNECT dw/$P\nBEGIN run('$P'); END;\nE"),
        ("a.sh", "X=hunter2\nP=$X\nsqlplus dw/$P@db <<E\nBEGIN run('$X'); END;\nE"),
        ("a.sh", "X=hunter2\nexport PW=\"${X}\"\nsqlplus / <<E\nBEGIN run('$X'); END;\nE"),
        ("a.sh", "X=hunter2\nsqlplus / <<E\nALTER USER u IDENTIFIED BY $X;\nBEGIN run('$X'); END;\nE"),
        ("a.sh", "export PW=hunter2\nsqlplus / <<E\nBEGIN run('$PW'); END;\nE"),
        ("a.ctl", "LOAD DATA INTO TABLE t (a, password CONSTANT 'hunter2')"),
        ("a.sh", "DB_PASSWORD=hunter2\nsqlplus / <<E\nEXEC run('$DB_PASSWORD')\nE"),
        ("a.sh", "sqlplus / @a.sql dw/hunter2@db\nsqlldr dw/hunter2 a.ctl\nexpdp dw/hunter2"),
        ("a.ctl", "LOAD DATA INFILE * INTO TABLE t (a)\nBEGINDATA\nhunter2"),
        ("a.sql", 'COPY FROM dw/"a b@hunter2"@db TO dw/hunter2 INSERT t (a) USING SELECT x FROM s'),
    ],
)
def test_no_password_is_stored(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    (extract,) = read_extracts(tmp_path)
    assert b"hunter2" not in b"".join(extract.tables.values()).lower()


def test_truncated_and_shuffled_input_raises_nothing():
    generator = random.Random(1)
    words = " ".join([*SCRIPTS, 'sqlldr = LOAD DATA INTO TABLE t WHEN ( a CONSTANT , "" NULLIF )']).split(" ")
    for _ in range(200):
        text = " ".join(generator.choices(words, k=30))
        assert read_shell_script("a.sh", text)
        assert read_control_file("a.ctl", text)


@pytest.mark.parametrize(
    ("command", "source", "target"),
    [
        ("COPY FROM crm/x@db -\nAPPEND t (a)-  \nUSING SELECT s.x -\nFROM s;", "DB.CRM.S", "T"),
        ("copy from crm/x@//host:1521/db create t using select x a from app.s", "DB.APP.S", "T"),
        ("COPY FROM &src REPLACE t (a) USING WITH q AS (SELECT x FROM s) SELECT x FROM q", "SRC.S", "T"),
        ("COPY TO dw/x@db INSERT t (a) USING SELECT x FROM s", "S", "DB.DW.T"),
        ("COPY FROM crm/x@db APPEND t (a) USING SELECT x FROM v$database", "DB.SYS.V$DATABASE", "T"),
        ("COPY FROM a@one TO b@two CREATE t (a) USING SELECT x FROM s", "ONE.A.S", "TWO.B.T"),
    ],
)
def test_copy_reads_and_writes_through_its_connections(read, command, source, target):
    graph = read(command)
    assert graph.get_field_links(ids=True) == {(f"{source}.X", f"{target}.A")}


LOADER = {"s.ctl": "LOAD DATA INFILE '/data/in.csv' INTO TABLE s (x)"}


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ("cp -p /drop/a.csv /data/in.csv", {("/drop/a.csv", "/data/in.csv")}),
        ("mv /drop/in.csv /data", {("/drop/in.csv", "/data/in.csv")}),
        ("cat a b > $DIR/in.csv", {("a", "/data/in.csv"), ("b", "/data/in.csv")}),
        ("cp a b; mv b in.csv", {("a", "b"), ("b", "/data/in.csv")}),
        ("mv /data/in.csv /archive/in.csv; mv in.csv old/; cp a.log b.log; sort a > b", set()),
        ("sqlplus / <<E\nHOST cp a /data/in.csv\nE", {("a", "/data/in.csv")}),
    ],
)
def test_copies_into_a_loaded_file_are_traced(read, commands, expected):
    graph = read({"run.sh": f"{commands}\nsqlldr dw/x s.ctl", **LOADER})
    assert graph.get_table_links() == {("/data/in.csv", "S"), *expected}
    assert graph.get_field_links() == {(f"{a}.X", f"{b}.X") for a, b in graph.get_table_links()}
    assert not graph.get_findings()


def test_a_copy_into_the_file_of_an_external_table_is_traced(read):
    table = "CREATE TABLE e (x NUMBER) ORGANIZATION EXTERNAL (DEFAULT DIRECTORY d LOCATION ('e.csv'));"
    graph = read({"run.sh": f"cp a.csv $D/e.csv\nsqlplus / <<E\n{table}\nE"})
    ((file, _),) = (link for link in graph.get_table_links() if link[1] == "E")
    assert graph.get_table_links() == {("a.csv", file), (file, "E")}


@pytest.mark.parametrize(
    ("command", "program"),
    [
        (". $HOME/env.cfg", "env.cfg"),
        ("./other.sh hunter2", "other.sh"),
        ("python3 fix.py", "python3"),
        ("awk '{print $1}' a > /data/in.csv", "awk"),
    ],
)
def test_a_program_that_may_move_data_is_a_finding(read, command, program):
    graph = read({"run.sh": f". oraenv\n{command}\nsqlldr dw/x s.ctl", **LOADER})
    message = f"An operating system command runs {program}, whose data flow is not traced."
    assert graph.get_findings() == [("external command", message)]


def test_a_sourced_script_among_the_inputs_is_called(read):
    graph = read({"run.sh": "source lib/load.sh\nsqlplus / <<E\nexit\nE", "lib/load.sh": SCRIPTS[0]})
    assert graph.get_rows("Job-CALLS-Job", "start", "end") == [("oracle:run.sh", "oracle:load.sh")]
    assert not graph.get_findings()


def test_a_batch_file_is_read(read, tmp_path):
    batch = r"""@echo off
        rem it's sqlplus
        set Target=t
        set "P=hunter2"
        if not exist in.csv goto end
        COPY /Y drop\a.csv in.csv
        if errorlevel 0 SQLLDR dw/%P%@db control=s.ctl
        call sqlplus -s dw/%P%@db ^
          @%~dp0sql\t.sql %TARGET% %P%
        echo INSERT INTO u (a) SELECT x FROM s; | sqlplus dw/%p%@db
        :end"""
    scripts = {"sql/t.sql": "INSERT INTO &1 (a) SELECT x FROM s;", "run.bat": batch.replace("\n", "\r\n")}
    graph = read(scripts | LOADER)
    expected = {("drop/a.csv", "/data/in.csv"), ("/data/in.csv", "S"), ("S", "T"), ("S", "U")}
    assert (graph.get_table_links(), graph.get_findings()) == (expected, [])
    assert not any(b"hunter2" in b"".join(extract.tables.values()) for extract in read_extracts(tmp_path))


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("/opt/etl/bin/fastload -f a.cfg", ["fastload"]),
        ("if [ -f a ]; then dsjob -run a; else $LOADER a; fi", ["&LOADER.", "dsjob"]),
        ("case $1 in\n start|go) mover;;\n (stop) exit 1;;\n *) echo usage;;\nesac\nlast", ["last", "mover"]),
        ("log() { echo $1; }\ntrap 'log x' EXIT\nlog a | sed s/a/b/ | sort\nshift; N=$(expr 1 + 1)", []),
        ("A=(x y z)\nwhile getopts a: o; do :; done\n[[ -n $A && -z $B ]] || exit", []),
    ],
)
def test_every_program_that_is_not_known_to_be_harmless_is_a_finding(read, script, expected):
    graph = read({"load.sh": f"{script}\nsqlplus / <<EOF\n{LOAD}\nEOF"})
    assert sorted(subject for (subject,) in graph.get_rows("Finding", "subject")) == expected
    assert graph.get_field_links() == {("S.X", "T.A")}


@pytest.mark.parametrize(
    "prefix",
    [
        'if "%1"=="a" (\n set S=s1\n set T=t1\n) else (\n set S=s2\n set T=t2\n)',
        "set S=s1\nset T=t1\nif exist x (\n set S=s2\n set T=t2\n)",
        'if "%1"=="b" goto b\nset S=s1\nset T=t1\ngoto run\n:b\nset S=s2\nset T=t2\n:run',
        "set N=1\nif errorlevel 1 set N=2\nset S=s%N%\nset T=t%N%",
        "if defined X (set N=1) else (set N=2)\nset S=s%N%\nset T=t%N%",
    ],
)
def test_each_path_of_a_batch_file_has_its_own_values(read, prefix):
    graph = read({"load.bat": f"{prefix}\necho INSERT INTO %T% (a) SELECT x FROM %S%; | sqlplus /"})
    assert (graph.get_table_links(), graph.get_findings()) == ({("S1", "T1"), ("S2", "T2")}, [])
