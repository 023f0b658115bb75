import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.readers.secrets import redact_command, redact_shell_command, redact_text

WITH_PASSWORD = [
    "jdbc:oracle:thin:scott/{}@db:1521:ORCL",
    "jdbc:oracle:thin:scott/{}@//db:1521/orcl",
    "jdbc:sqlserver://db;user=sa;password={};databaseName=dw",
    "jdbc:mysql://db/dw?user=a&password={}&ssl=true",
    "DSN=dw;UID=a;PWD={}",
    "wget ftp://loader:{}@files.example/in.csv",
    "scott/{}@orcl",
    "l_logon := 'scott/{}@orcl';",
    "run.sh scott/{}@db:1521/orcl",
    "sqlplus -s scott/{} @etl/load.sql",
    "$ORACLE_HOME/bin/sqlplus -S \\\n  scott/{}@orcl <<EOF",
    'os.system("sqlplus scott/{}@orcl @x.sql")',
    "sqlldr control=a.ctl userid=scott/{}@orcl log=logs/a.log",
    "expdp system/{} directory=dump",
    "exp scott/{} file=a.dmp",
    "prompt go\nconnect scott/{}@orcl\nselect a/b from t;",
    "CONN scott/{}",
    "DB_CONN=scott/{}@orcl",
    "export TARGET_DB=scott/{}@orcl\nrun",
    "/opt/etl/load.ksh -d today scott/{}@orcl",
    "ftp -n host <<EOF\nuser loader {}\nget a.csv",
    "lftp -u loader,{} host",
    ".LOGON tdp/loader,{};",
    "pmcmd startworkflow -sv is -u admin -p {} -f DW wf_load",
    "pmrep connect -r rep -n admin -x {}",
    "curl -s -u admin:{} https://api.example/x",
    "curl -H 'Authorization: Bearer {}' https://api.example/x",
    "mysql -uroot -p{} dw",
    "sqlcmd -S db -U sa -P {} -i a.sql",
    "sshpass -p {} sftp a@b",
    "tool --password {} --verbose",
    "tool -password {}",
    "OdiFtpGet -HOST=h -USER=u -PASSWORD={} -LOCAL_DIR=/in",
    'OdiSqlUnload "-USER=u" "-PASS={}" "-QUERY=select 1"',
    "export DB_PASSWORD={}\nsqlplus /nolog",
    "set PASSWORD={}",
    "db.password={}",
    "$$DB_PWD={}",
    'password = "{}"',
    'connect(user="a", password="{}")',
    '{{"password": "{}"}}',
    "l_password CONSTANT VARCHAR2(30) := '{}';",
    "utl_http.set_authentication(r, username => 'a', password => '{}');",
    "EXECUTE IMMEDIATE 'update t set password = ''{}''';",
    'CREATE USER a IDENTIFIED BY "{}";',
    "CREATE DATABASE LINK l CONNECT TO a\nIDENTIFIED BY \"{}\" USING 'db'",
    "ALTER USER a IDENTIFIED BY VALUES '{}'",
]
HARMLESS = [
    "SELECT a/b@link FROM dual",
    "SELECT total/rate@fx(day), x\n/y FROM t@link",
    "SELECT 1 FROM a, b WHERE a.password = b.password",
    "SELECT 1 FROM a, b WHERE a.password=b.hash AND pwd=other",
    "UPDATE users SET password=new_one, pwd=older WHERE id=1",
    "UPDATE users SET\n  name=n,\n  password=hashed\nWHERE id=1",
    "SRC.PASSWORD=TGT.HASH",
    "MERGE INTO t USING s ON (t.id=s.id) WHEN MATCHED THEN UPDATE SET password=hashed",
    "PASSWORD = IN_PASSWORD",
    "PASSWORD=IN_PASSWORD",
    "IIF(PASSWORD=OLD, 1, 0)",
    'SELECT 1 FROM t WHERE "PASSWORD" = "OTHER" AND "A"."PWD"="B"."PWD"',
    "SELECT 1 FROM t WHERE has_password = 'Y' AND qc_pass = 'OK' AND password_kind = 'SHA'",
    "l_sql := 'select 1 from t where password = ' || p || ' and a = 1';",
    "l_sql := 'select 1 from t where password = ''' || p || ''' and a = 1';",
    "EXECUTE IMMEDIATE 'alter user a identified by ' || p;",
    "login(p_password=>l_value);",
    "Each customer is identified by its number",
    "SELECT zip, a -Price, exp(a/b) FROM t CONNECT BY a/b > 1",
    "SELECT zip -Price FROM t",
    "sqlplus $USER/$PASSWORD@$DB @sql/load.sql",
    "pmcmd startworkflow -uv USER -pv PASSWORD -f DW wf_load",
    'OdiSqlUnload "-PASS=<%=odiRef.getInfo("SRC_ENCODED_PASS")%>" -PASSWORD=#DW.PW',
    "https://host:8080/a?mail=b@c.example",
    "jdbc:oracle:thin:@//db:1521/orcl",
    "mkdir -p /data/in",
]


@pytest.mark.parametrize("text", WITH_PASSWORD)
@pytest.mark.parametrize("password", ["tiger", "S3cr.et_9"])
def test_only_the_password_is_masked(text, password):
    assert redact_text(text.format(password)) == text.format("***")


@pytest.mark.parametrize("text", HARMLESS)
def test_text_without_a_password_is_unchanged(text):
    assert redact_text(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("alter user a identified by new1 replace old1;", 'alter user a identified by "***" replace "***";'),
        ("https://a:p@ss/w@host/x", "https://a:***@host/x"),
        ('sqlplus scott/"p@ss w"@orcl', "sqlplus scott/***@orcl"),
        ("sqlplus scott/p@ss@orcl", "sqlplus scott/***@orcl"),
        ("pmcmd startworkflow -p 'two words' wf", "pmcmd startworkflow -p *** wf"),
        ("Server=a;Password={a;b};User=c", "Server=a;Password=***;User=c"),
    ],
)
def test_passwords_with_special_characters_are_masked(text, expected):
    assert redact_text(text) == expected


def test_shell_commands_are_redacted_more_strictly_than_sql():
    assert redact_command("load.sh scott/tiger@orcl password = x1") == "load.sh scott/***@orcl password = ***"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([t.format("tiger") for t in WITH_PASSWORD[7:]] + HARMLESS), max_size=5))
def test_redaction_keeps_line_count_and_is_idempotent(lines):
    script = "\n;\n".join(lines)
    masked = redact_text(script)
    assert "tiger" not in masked
    assert masked.count("\n") == script.count("\n")
    assert redact_text(masked) == masked


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("$PMRootDir/bin/load.sh scott tiger 2> log; rm a", "$PMRootDir/bin/load.sh *** 2> log; rm a"),
        ('"C:/etl/run me.bat" "ti ger" x && b.py y', '"C:/etl/run me.bat" *** && b.py ***'),
        ('OdiOSCommand "-COMMAND=load.ksh tiger"', 'OdiOSCommand "-COMMAND=load.ksh ***"'),
        ("os.system('load.sh tiger')", "os.system('load.sh ***')"),
        ("env.sh pmcmd startworkflow wf", "env.sh pmcmd startworkflow wf"),
        ("OdiSqlUnload -FILE=a.sh SELECT x FROM s", "OdiSqlUnload -FILE=a.sh SELECT x FROM s"),
    ],
)
def test_the_arguments_of_scripts_are_masked(command, expected):
    assert redact_shell_command(command) == redact_shell_command(expected) == expected


@pytest.mark.parametrize("prefix", ["İİİ", "账户", "\udc80"])  # İ is two characters in lower case
def test_setting_is_masked_after_characters_that_are_not_ascii(prefix):
    assert redact_text(f"{prefix} PassWord=hunter2") == f"{prefix} PassWord=***"


@pytest.mark.parametrize("value", ["P@ssw0rd", "Welcome#123", "Tr0ub4dor!", "x7Kq2mZp9Lw4Rt8Yv1Nb"])
def test_a_literal_with_the_shape_of_a_password_needs_no_marker(value):
    assert redact_text(f"remote.run('etl', '{value}', 1);") == "remote.run('etl', '***', 1);"


@pytest.mark.parametrize(
    "value",
    [
        "Region2024",
        "Stg_Order#1",
        "V$SESSION2",
        "#A1b2c3d4",
        "Ann1@example.org",
        "^Ab[0-9]*$",
        "Q1 Sales!",
        "$$Load1Date",
    ],
)
def test_codes_names_and_patterns_are_not_taken_for_passwords(value):
    text = f"SELECT '{value}' FROM t"
    assert redact_text(text) == text
