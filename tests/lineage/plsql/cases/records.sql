== a record takes a select list by position
DECLARE TYPE pair IS RECORD (b NUMBER, a NUMBER := 0); v pair; w pair; BEGIN
  SELECT a, b INTO v FROM s; w := v; w.a := w.a + 1; INSERT INTO t (x, y) VALUES (w.a, w.b);
END;
=> t.x: s.b
=> t.y: s.a

== a field of a row is overwritten, then the row is written whole
DECLARE v t%ROWTYPE; BEGIN
  SELECT a, b, c INTO v FROM s; SELECT p INTO v.y FROM r;
  INSERT INTO t VALUES v; v.z := NULL; UPDATE u SET ROW = v WHERE x = 1;
END;
=> t.x: s.a
=> t.y: r.p
=> t.z: s.c
=> u.x: s.a
=> u.y: r.p

== a record is cleared
DECLARE v t%ROWTYPE; empty t%ROWTYPE; BEGIN
  SELECT a, b, c INTO v FROM s; v := empty; SELECT p INTO v.x FROM r; INSERT INTO t VALUES v;
  v := NULL; INSERT INTO u VALUES v;
END;
=> t.x: r.p

== nested records
DECLARE TYPE whole IS RECORD (head s%ROWTYPE, line r%ROWTYPE); v whole; BEGIN
  SELECT * INTO v.head FROM s; SELECT * INTO v.line FROM r; v.line.q := v.head.b;
  INSERT INTO t VALUES (v.head.a, v.line.p, v.line.q);
END;
=> t.x: s.a
=> t.y: r.p
=> t.z: s.b

== a field that an outdated definition lacks belongs to the table whose whole row the record holds
DECLARE v s%ROWTYPE; BEGIN
  SELECT * INTO v FROM s; INSERT INTO t (x) VALUES (v.added);
  FOR e IN (SELECT s.*, 1 one FROM s) LOOP INSERT INTO t (y) VALUES (e.newer); END LOOP;
END;
=> t.x: s.added
=> t.y: s.newer

== but not if the record holds a part of a row, or the rows of two tables
BEGIN
  FOR e IN (SELECT a FROM s) LOOP INSERT INTO t (x) VALUES (e.added); END LOOP;
  FOR e IN (SELECT * FROM s, r) LOOP INSERT INTO t (y) VALUES (e.added); END LOOP;
END;
=> t: s r
=> finding: unresolved name

== the attributes of objects of an undefined type come from all arguments of their constructor
DECLARE v undefined_list; BEGIN
  SELECT undefined_object(a, b) BULK COLLECT INTO v FROM s;
  MERGE INTO t USING (SELECT * FROM TABLE(v)) e ON (t.x = e.k) WHEN MATCHED THEN UPDATE SET t.y = e.amount;
  FOR e IN (SELECT * FROM TABLE(v) ORDER BY seq) LOOP INSERT INTO u (x) VALUES (e.k); END LOOP;
END;
=> t.y: s.a s.b
=> u.x: s.a s.b
=> finding: unknown function

== rows of a table with no definition
DECLARE v elsewhere%ROWTYPE; BEGIN
  SELECT * INTO v FROM elsewhere; v.n := v.n + v.o; INSERT INTO t (x, y) VALUES (v.m, v.n);
  FOR e IN (SELECT w.*, 1 AS one FROM elsewhere w) LOOP INSERT INTO u (x, y) VALUES (e.m, e.one); END LOOP;
END;
=> t.x: elsewhere.m
=> t.y: elsewhere.n elsewhere.o
=> u.x: elsewhere.m

== a row is built for a table with no definition
DECLARE v elsewhere%ROWTYPE; BEGIN SELECT a, b INTO v.m, v.n FROM s; INSERT INTO elsewhere VALUES v; END;
=> elsewhere.m: s.a
=> elsewhere.n: s.b

== a cursor's row type, and WHERE CURRENT OF
DECLARE CURSOR c IS SELECT t.x, s.a * 2 AS twice FROM t JOIN s ON s.k = t.z JOIN r ON r.k = s.k FOR UPDATE OF t.y;
  v c%ROWTYPE; BEGIN
  OPEN c; FETCH c INTO v;
  WHILE c%FOUND LOOP UPDATE t SET y = v.twice WHERE CURRENT OF c; FETCH c INTO v; END LOOP; CLOSE c;
END;
=> t.y: s.a
=> t: r

== a cursor reads its variables when it is opened
DECLARE v NUMBER; w NUMBER; CURSOR c (f NUMBER DEFAULT 1, g NUMBER := 2) IS SELECT a * v * g FROM s WHERE k = f; BEGIN
  SELECT p INTO v FROM r; OPEN c(g => 3); SELECT q INTO v FROM r; FETCH c INTO w; INSERT INTO t (x) VALUES (w);
END;
=> t.x: s.a r.p

== one cursor, opened twice
DECLARE CURSOR c (f NUMBER) IS SELECT a * f AS n FROM s; v NUMBER; w NUMBER; BEGIN
  SELECT p, q INTO v, w FROM r;
  FOR e IN c(v) LOOP INSERT INTO t (x) VALUES (e.n); END LOOP;
  FOR e IN c(w) LOOP INSERT INTO u (x) VALUES (e.n); END LOOP;
END;
=> t.x: s.a r.p
=> u.x: s.a r.q

== loop variables of one name, and a loop's row written whole
BEGIN
  FOR e IN (WITH w AS (SELECT a, b, c FROM s) SELECT * FROM w) LOOP INSERT INTO t VALUES e; END LOOP;
  FOR e IN ((SELECT p AS a FROM r) UNION (SELECT q FROM r)) LOOP INSERT INTO u (x) VALUES (e.a); END LOOP;
END;
=> t.x: s.a
=> t.y: s.b
=> t.z: s.c
=> u.x: r.p r.q

== a cursor variable opened in two arms
CREATE PROCEDURE go (m NUMBER) IS TYPE cur IS REF CURSOR; c cur; v t%ROWTYPE; BEGIN
  IF m = 1 THEN OPEN c FOR SELECT a, b, 0 FROM s; ELSE OPEN c FOR SELECT q, p, k AS a FROM r; END IF;
  LOOP FETCH c INTO v; EXIT WHEN c%NOTFOUND; INSERT INTO t VALUES v; END LOOP;
END;
=> t.x: s.a r.q
=> t.y: s.b r.p
=> t.z: r.k

== columns of one name in two arms stay in their positions
CREATE PROCEDURE go (m NUMBER) IS c SYS_REFCURSOR; v NUMBER; w NUMBER; BEGIN
  IF m = 1 THEN OPEN c FOR SELECT a, k FROM s; ELSE OPEN c FOR SELECT k, p FROM r; END IF;
  FETCH c INTO v, w; INSERT INTO t (x, y) VALUES (v, w);
END;
=> t.x: s.a r.k
=> t.y: s.k r.p

== a nested cursor
DECLARE CURSOR c IS SELECT a, CURSOR(SELECT p, q FROM r WHERE r.k = s.k) FROM s;
  lines SYS_REFCURSOR; v NUMBER; w NUMBER; h NUMBER; BEGIN
  OPEN c; FETCH c INTO v, lines; FETCH lines INTO w, h; INSERT INTO t VALUES (v, w, h);
END;
=> t.x: s.a
=> t.y: r.p
=> t.z: r.q

== a package's cursor, opened in one routine and fetched in another
CREATE PACKAGE pkg IS CURSOR c RETURN r%ROWTYPE; PROCEDURE begin_it; PROCEDURE next_row; END;
/
CREATE PACKAGE BODY pkg IS
  CURSOR c RETURN r%ROWTYPE IS SELECT a, b, c FROM s;
  PROCEDURE begin_it IS BEGIN OPEN c; END;
  PROCEDURE next_row IS v r%ROWTYPE; BEGIN FETCH c INTO v; INSERT INTO t (x) VALUES (v.q); END;
END;
/
BEGIN FOR e IN pkg.c LOOP INSERT INTO u (x) VALUES (e.p); END LOOP; END;
=> t.x: s.b
=> u.x: s.a

== BULK COLLECT into records, with fields in FORALL
DECLARE CURSOR c IS SELECT a, b + c AS n FROM s; TYPE list IS TABLE OF c%ROWTYPE; l list; BEGIN
  OPEN c; FETCH c BULK COLLECT INTO l LIMIT 10;
  FORALL i IN INDICES OF l UPDATE t SET y = l(i).n WHERE x = l(i).a;
  FORALL i IN l.FIRST..l.LAST SAVE EXCEPTIONS
    MERGE INTO u USING dual ON (u.x = l(i).a) WHEN NOT MATCHED THEN INSERT (x) VALUES (l(i).a);
EXCEPTION WHEN OTHERS THEN
  FOR j IN 1..SQL%BULK_EXCEPTIONS.COUNT LOOP
    INSERT INTO log VALUES (l(SQL%BULK_EXCEPTIONS(j).ERROR_INDEX).a);
  END LOOP;
END;
=> t.y: s.b s.c
=> u.x: s.a
=> log.msg: s.a

== one collection is made from another
DECLARE TYPE ins IS TABLE OF s%ROWTYPE; TYPE outs IS TABLE OF t%ROWTYPE; i_ ins; o outs := outs(); BEGIN
  SELECT * BULK COLLECT INTO i_ FROM s;
  FOR i IN 1..i_.COUNT LOOP
    IF i_(i).k > 0 THEN o.EXTEND; o(o.LAST).x := i_(i).a; o(o.COUNT).z := i_(i).b + i; END IF;
  END LOOP;
  FORALL i IN 1..o.COUNT INSERT INTO t VALUES o(i);
END;
=> t.x: s.a
=> t.z: s.b

== a loop overwrites a field of every element
DECLARE TYPE list IS TABLE OF t%ROWTYPE; l list; BEGIN
  SELECT a, b, c BULK COLLECT INTO l FROM s;
  FOR i IN 1..l.COUNT LOOP SELECT p INTO l(i).y FROM r WHERE k = l(i).x; l(i).z := l(i).z * 2; END LOOP;
  FORALL i IN 1..l.COUNT INSERT INTO t VALUES l(i);
END;
=> t.x: s.a
=> t.y: r.p
=> t.z: s.c

== an associative array as a lookup
DECLARE TYPE map IS TABLE OF NUMBER INDEX BY VARCHAR2(9); m map; v NUMBER; BEGIN
  FOR e IN (SELECT k, p FROM r) LOOP m(e.k) := e.p; END LOOP;
  FOR e IN (SELECT k, a FROM s) LOOP
    IF m.EXISTS(e.k) THEN v := m(e.k); ELSE v := NULL; END IF;
    INSERT INTO t (x, y) VALUES (v, e.a * m(e.k));
  END LOOP;
END;
=> t.x: r.p
=> t.y: r.p s.a

== the keys of an associative array are values too
DECLARE TYPE map IS TABLE OF NUMBER INDEX BY VARCHAR2(9); m map; key VARCHAR2(9); BEGIN
  FOR e IN (SELECT k, a FROM s) LOOP
    IF m.EXISTS(e.k) THEN m(e.k) := m(e.k) + e.a; ELSE m(e.k) := e.a; END IF;
  END LOOP;
  key := m.FIRST;
  WHILE key IS NOT NULL LOOP INSERT INTO t (x, y) VALUES (key, m(key)); key := m.NEXT(key); END LOOP;
END;
=> t.x: s.k
=> t.y: s.a

== literal subscripts keep elements apart
DECLARE TYPE list IS VARRAY(3) OF NUMBER; l list; v s%ROWTYPE; BEGIN
  SELECT * INTO v FROM s; l := list(v.a, v.b, 0); l(3) := v.c;
  INSERT INTO t VALUES (l(1), l(2), l(3));
  FOR i IN 1..l.COUNT LOOP INSERT INTO u (x) VALUES (l(i)); END LOOP;
END;
=> t.x: s.a
=> t.y: s.b
=> t.z: s.c
=> u.x: s.a s.b s.c

== a collection is emptied and filled again
DECLARE TYPE list IS TABLE OF NUMBER INDEX BY PLS_INTEGER; l list; BEGIN
  SELECT a BULK COLLECT INTO l FROM s; FORALL i IN 1..l.COUNT INSERT INTO t (x) VALUES (l(i));
  l.DELETE; FOR e IN (SELECT p FROM r) LOOP l(l.COUNT + 1) := e.p; END LOOP;
  FORALL i IN 1..l.COUNT INSERT INTO u (x) VALUES (l(i));
END;
=> t.x: s.a
=> u.x: r.p

== collections of collections, and a record of them
DECLARE TYPE list IS TABLE OF NUMBER; TYPE grid IS TABLE OF list INDEX BY PLS_INTEGER;
  TYPE lists IS RECORD (one list, two list); g grid; v lists; n NUMBER; BEGIN
  SELECT a, b BULK COLLECT INTO v.one, v.two FROM s; g(n) := v.two;
  FORALL i IN 1..9 INSERT INTO t (x, y) VALUES (v.one(i), g(n)(i));
END;
=> t.x: s.a
=> t.y: s.b

== DELETE RETURNING moves rows
DECLARE TYPE list IS TABLE OF t%ROWTYPE; l list; BEGIN
  DELETE FROM s WHERE k IN (SELECT k FROM r) RETURNING c, b, a BULK COLLECT INTO l;
  FORALL i IN 1..l.COUNT INSERT INTO t VALUES l(i);
END;
=> t.x: s.c
=> t.y: s.b
=> t.z: s.a
=> t: r
=> s: r

== TABLE() over scalars, and MULTISET
DECLARE l sys.odcinumberlist; m sys.odcinumberlist; BEGIN
  SELECT a BULK COLLECT INTO l FROM s; SELECT p BULK COLLECT INTO m FROM r;
  DELETE FROM u WHERE x IN (SELECT column_value FROM TABLE(m));
  l := l MULTISET UNION DISTINCT m; INSERT INTO t (x) SELECT column_value FROM TABLE(l);
END;
=> t.x: s.a r.p
=> u: r

== objects made in a select list
CREATE TYPE pair AS OBJECT (one NUMBER, two NUMBER);
/
CREATE TYPE pairs AS TABLE OF pair;
/
DECLARE l pairs; v pair; BEGIN
  SELECT pair(a, b + c) BULK COLLECT INTO l FROM s;
  INSERT INTO t (x, y) SELECT e.two, e.one FROM TABLE(CAST(l AS pairs)) e;
  SELECT pair(two => p, one => q) INTO v FROM r; INSERT INTO u (x) VALUES (v.one);
END;
=> t.x: s.b s.c
=> t.y: s.a
=> u.x: r.q

== objects gathered by COLLECT and MULTISET
CREATE TYPE pair AS OBJECT (one NUMBER, two NUMBER);
/
CREATE TYPE pairs AS TABLE OF pair;
/
DECLARE l pairs; BEGIN
  SELECT CAST(COLLECT(pair(a, b)) AS pairs) INTO l FROM s;
  INSERT INTO t (x, y) SELECT one, two FROM TABLE(l);
  SELECT CAST(MULTISET(SELECT p, q FROM r) AS pairs) INTO l FROM dual;
  INSERT INTO u (x, y) SELECT one, two FROM TABLE(l);
END;
=> t.x: s.a
=> t.y: s.b
=> u.x: r.p
=> u.y: r.q

== methods, a constructor and a subtype
CREATE TYPE shape AS OBJECT (w NUMBER, h NUMBER,
  CONSTRUCTOR FUNCTION shape (side NUMBER) RETURN SELF AS RESULT,
  MEMBER FUNCTION area RETURN NUMBER, MEMBER PROCEDURE widen (n NUMBER),
  STATIC FUNCTION half (n NUMBER) RETURN NUMBER) NOT FINAL;
/
CREATE TYPE BODY shape AS
  CONSTRUCTOR FUNCTION shape (side NUMBER) RETURN SELF AS RESULT IS BEGIN SELF.w := side; h := 1; RETURN; END;
  MEMBER FUNCTION area RETURN NUMBER IS BEGIN RETURN w * SELF.h; END;
  MEMBER PROCEDURE widen (n NUMBER) IS BEGIN w := w + n; END;
  STATIC FUNCTION half (n NUMBER) RETURN NUMBER IS BEGIN RETURN n / 2; END;
END;
/
CREATE TYPE box UNDER shape (d NUMBER, MEMBER FUNCTION volume RETURN NUMBER);
/
CREATE TYPE BODY box AS MEMBER FUNCTION volume RETURN NUMBER IS BEGIN RETURN area * d; END; END;
/
DECLARE v shape; b box; BEGIN FOR e IN (SELECT * FROM s) LOOP
  v := NEW shape(e.a); v.widen(e.b); INSERT INTO t VALUES (v.area(), v.h, shape.half(e.c));
  b := box(e.a, 1, e.k); INSERT INTO u (x) VALUES (b.volume);
END LOOP; END;
=> t.x: s.a s.b
=> t.z: s.c
=> u.x: s.a s.k

== qualified expressions and the newer iterators
DECLARE TYPE pair IS RECORD (one NUMBER, two NUMBER); TYPE list IS TABLE OF pair INDEX BY PLS_INTEGER;
  l list; v s%ROWTYPE; BEGIN
  SELECT * INTO v FROM s; l := list(1 => pair(two => v.a, one => v.b), 2 => pair(v.c, 0));
  FOR e IN VALUES OF l LOOP INSERT INTO t (x, y) VALUES (e.one, e.two); END LOOP;
END;
=> t.x: s.b s.c
=> t.y: s.a

== types of a package's specification
CREATE PACKAGE kinds IS
  SUBTYPE row_t IS t%ROWTYPE; TYPE rows_t IS TABLE OF row_t; TYPE cur IS REF CURSOR RETURN t%ROWTYPE;
END;
/
DECLARE l kinds.rows_t; c kinds.cur; v c%ROWTYPE; BEGIN
  SELECT c, b, a BULK COLLECT INTO l FROM s; FORALL i IN 1..l.COUNT INSERT INTO t (x) VALUES (l(i).z);
  OPEN c FOR SELECT * FROM r; FETCH c INTO v; INSERT INTO u (x) VALUES (v.y);
END;
=> t.x: s.a
=> u.x: r.q

== a * of unknown columns is never matched by position
DECLARE v t%ROWTYPE; BEGIN SELECT * INTO v FROM elsewhere; INSERT INTO t VALUES v; END;
=> t: elsewhere
=> finding: missing definition

== a field of a * over two unknown tables has no sure owner
BEGIN FOR e IN (SELECT * FROM elsewhere, beyond) LOOP INSERT INTO t (x) VALUES (e.m); END LOOP; END;
=> t: elsewhere beyond
=> finding: ambiguous column

== a cursor's RETURN type names its columns
DECLARE TYPE pair IS RECORD (k NUMBER, v NUMBER); CURSOR c RETURN pair IS SELECT a, b FROM s; e c%ROWTYPE;
BEGIN OPEN c; FETCH c INTO e; INSERT INTO t (x, y) VALUES (e.v, e.k); END;
=> t.x: s.b
=> t.y: s.a

== a parent's method, and a parameter that is treated as its subtype
CREATE TYPE base AS OBJECT (k NUMBER, MEMBER PROCEDURE save) NOT FINAL;
/
CREATE TYPE sub UNDER base (v NUMBER, OVERRIDING MEMBER PROCEDURE save);
/
CREATE TYPE BODY base AS MEMBER PROCEDURE save IS BEGIN INSERT INTO t (x) VALUES (k); END; END;
/
CREATE TYPE BODY sub AS OVERRIDING MEMBER PROCEDURE save IS BEGIN (SELF AS base).save; END; END;
/
CREATE PROCEDURE put (o base) IS n NUMBER; BEGIN
  IF o IS OF (sub) THEN n := TREAT(o AS sub).v; INSERT INTO u (x) VALUES (n); END IF;
END;
/
DECLARE o sub; BEGIN FOR e IN (SELECT * FROM s) LOOP o := sub(e.a, e.b); o.save; put(o); END LOOP; END;
=> t.x: s.a
=> u.x: s.b

== the row that a FORALL failed on
DECLARE TYPE list IS TABLE OF s%ROWTYPE; l list; j PLS_INTEGER; BEGIN
  SELECT * BULK COLLECT INTO l FROM s;
  j := SQL%BULK_EXCEPTIONS(1).ERROR_INDEX; INSERT INTO t (x) VALUES (l(j).b);
END;
=> t.x: s.b

== a test is no source of a collection's elements if each arm adds the same ones
DECLARE TYPE list IS TABLE OF NUMBER INDEX BY PLS_INTEGER; v list; mode_flag NUMBER; BEGIN
  SELECT p INTO mode_flag FROM r;
  FOR e IN (SELECT a FROM s) LOOP
    IF mode_flag = 1 THEN v(v.COUNT + 1) := e.a + 1; ELSE v(v.COUNT + 1) := e.a + 1; END IF;
  END LOOP;
  FORALL i IN 1 .. v.COUNT INSERT INTO t (x) VALUES (v(i));
END;
=> t.x: s.a
=> t: r

== but it is if the arms add different ones
DECLARE TYPE list IS TABLE OF NUMBER INDEX BY PLS_INTEGER; v list; BEGIN
  FOR e IN (SELECT a, b FROM s) LOOP
    IF e.b = 1 THEN v(v.COUNT + 1) := e.a + 1; ELSE v(v.COUNT + 1) := e.a - 1; END IF;
  END LOOP;
  FORALL i IN 1 .. v.COUNT INSERT INTO t (x) VALUES (v(i));
END;
=> t.x: s.a s.b

== nor is a test that returns before a package's collection is filled
CREATE PACKAGE BODY buffered IS
  TYPE list IS TABLE OF NUMBER INDEX BY PLS_INTEGER; v list; abort_flag NUMBER;
  PROCEDURE fill IS BEGIN IF abort_flag = 1 THEN RETURN; END IF; SELECT a BULK COLLECT INTO v FROM s; END;
  PROCEDURE run IS BEGIN
    SELECT p INTO abort_flag FROM r; fill; FORALL i IN 1 .. v.COUNT INSERT INTO t (x) VALUES (v(i));
  END;
END;
=> t.x: s.a
=> t: r
