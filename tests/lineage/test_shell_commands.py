"""Which programs of an operating system command may move data."""

import pytest

from lineage.shell_commands import build_copy_finding, find_file_copies, find_untraced_programs


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("", []),
        ("report.html; notepad report.txt", []),
        ("cd /data; rm -f *.log && echo 'done; sqlldr' > out.txt 2>&1", []),
        ("mv a.dat a.`date +%Y`.dat", []),
        ("pmcmd.exe startworkflow -f SALES wf_load", []),
        (r"If exist C:\in\a.txt del C:\in\a.txt", []),
        ("sqlldr dw/secret@db control=a.ctl", ["sqlldr"]),
        ("gunzip -c a.gz | /opt/bin/load.sh && load.sh", ["load.sh"]),
        (r'call "C:\Program Files\etl\audit.bat" 1', ["audit.bat"]),
        (r"cmd /c impdp.exe tables=a", ["impdp.exe"]),
        ("ORACLE_SID=dw nohup /bin/ksh -x $ROOT/run.ksh &", ["run.ksh"]),
        ('sh -c "cd /x; expdp full=y"', ["expdp"]),
        ("if [ -f a ]; then bteq < a; fi", ["bteq"]),
        ("echo $(python count.py)", ["python"]),
        ("find /in -ctime +30 | while read name; do rm -f $name; done", []),
        ("sqlplus /nolog <<EOF\ndw/secret@db\nEOF\nftp host", ["sqlplus", "ftp"]),
    ],
)
def test_programs_are_found_without_their_arguments(command, expected):
    assert find_untraced_programs(command) == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("cd /out; cp -p a.csv ../in/ 2>/dev/null", [("cp", "../in/")]),
        ("mv a.dat a.`date +%Y`.dat && rm b", [("mv", "a.*.dat")]),
        (r'COPY /Y a.txt "C:\in\b.txt"', [("copy", r"C:\in\b.txt")]),
        ("cat head.txt rows.txt > all.txt 2> errors.txt", [("cat", "all.txt")]),
        ("rename .pre .out /in/a.pre /in/b.pre", [("rename", "/in/a.out"), ("rename", "/in/b.out")]),
        ("tail -n +2 a.csv >>b.csv", [("tail", "b.csv")]),
        ("cat a > /dev/null; cat a; echo x > flag", []),
    ],
)
def test_file_copies_are_found(command, expected):
    assert find_file_copies(command) == expected


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("in/a.csv", "tables"),
        ("$ROOT/archive/a.csv", "nothing"),
        ("a.csv.bak", "nothing"),
        ("run.log", "nothing"),
    ],
)
def test_a_copy_to_an_archive_or_a_log_hides_nothing(path, expected):
    assert build_copy_finding("cp", path).hides == expected
