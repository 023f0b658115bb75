given: a(k x y) b(k p q) t(id v w)

== an alias and qualified columns
INSERT INTO dw.t z (z.v, dw.t.w) SELECT x, y FROM a;
> t.v = a.x
> t.w = a.y

== a query in parentheses
INSERT INTO t (SELECT * FROM a)
> t.id = a.k
> t.v = a.x
> t.w = a.y

== into a subquery
INSERT INTO (SELECT w, v FROM t WHERE id > 0 WITH CHECK OPTION) SELECT x, y FROM a
> t.w = a.x
> t.v = a.y

== through a link, into a partition, logging errors
INSERT INTO t@far SUBPARTITION FOR (1, 2) (v) SELECT x FROM a LOG ERRORS INTO e ('x' || SYSDATE) REJECT LIMIT 5
> t.v = a.x

== several rows
INSERT INTO t (v, w) VALUES (1, (SELECT x FROM a)), ((SELECT p FROM b), 2) RETURNING id INTO :n
> t.v = b.p
> t.w = a.x

== insert all, with conditions
INSERT ALL WHEN x > 0 THEN INTO t (v) VALUES (x) LOG ERRORS REJECT LIMIT 1 INTO u (v) VALUES (CASE WHEN y = 1 THEN k ELSE 0 END)
 WHEN k IN (SELECT p FROM b) THEN INTO t
WITH e AS (SELECT * FROM a) SELECT * FROM e
> t.id = a.k
> t.v = a.x
> t.w = a.y
> u.v = a.y a.k
> reads a b
> filter a.x a.k b.p

== insert when, from dual
INSERT WHEN 1 = 1 THEN INTO t (v) VALUES (seq.NEXTVAL) SELECT * FROM dual
> t.v =

== an update's conditions
UPDATE t z SET z.v = DEFAULT, w = CASE WHEN v = 1 THEN id END WHERE id IN (SELECT k FROM a) RETURN v INTO :v LOG ERRORS
> t.v =
> t.w = t.v t.id
> reads a
> filter t.id a.k

== update of a join
UPDATE (SELECT t.v old_v, a.x + a.y new_v FROM t JOIN a ON k = id) SET old_v = new_v
> t.v = a.x a.y
> join a.k t.id

== update of a star
UPDATE (SELECT * FROM t WHERE id > 0) z SET z.v = z.w
> t.v = t.w

== update with lists and single columns
UPDATE t PARTITION (p1) SET (v, w) = (WITH e AS (SELECT * FROM a) SELECT y, x FROM e WHERE k = id), (id) = (SELECT MAX(p) FROM b)
> t.v = a.y
> t.w = a.x
> t.id = b.p

== update from
UPDATE t SET v = x FROM a WHERE k = id
> t.v = a.x

== update of an attribute
UPDATE t z SET z.v.street = (SELECT x FROM a), z.v.town = z.w
> t.v = a.x t.w

== delete
DELETE t z WHERE NOT EXISTS (SELECT * FROM a WHERE k = z.id)
> reads a
> join a.k t.id

== delete from a subquery
DELETE FROM (SELECT t.* FROM t, a WHERE k = id) WHERE v = 1
> reads a
> join a.k t.id
> filter t.v

== merge that inserts first
MERGE INTO t USING a ON (id = k) WHEN NOT MATCHED THEN INSERT (t.id, t.v) VALUES (k, CASE WHEN x > 0 THEN x END)
 WHEN MATCHED THEN UPDATE SET v = CASE WHEN y > 0 THEN y ELSE w END DELETE WHERE (x IS NULL) LOG ERRORS INTO e
> t.id = a.k
> t.v = a.x a.y t.w
> join t.id a.k
> filter a.x

== a merge's insert sees only its source
MERGE INTO b USING a ON (a.k = b.k) WHEN NOT MATCHED THEN INSERT VALUES (k, x, y)
> b.k = a.k
> b.p = a.x
> b.q = a.y

== merge into a subquery, from a minus
MERGE INTO (SELECT * FROM t WHERE w = 1) z USING (WITH e AS (SELECT k, x FROM a MINUS SELECT k, p FROM b) SELECT * FROM e) s
 ON (z.id = s.k) WHEN MATCHED THEN UPDATE SET z.v = s.x
> t.v = a.x
> reads a b

== merge from dual
MERGE INTO t USING dual ON (id = :1) WHEN MATCHED THEN UPDATE SET v = (SELECT MAX(x) FROM a)
> t.v = a.x

== merge by rowid
MERGE INTO t USING (SELECT ROWID rid, LAG(v) OVER (ORDER BY id) z FROM t) s ON (t.ROWID = s.rid) WHEN MATCHED THEN UPDATE SET w = z
> t.w = t.v t.id

== a view with constraints
CREATE OR REPLACE NO FORCE NONEDITIONABLE VIEW e (c1 UNIQUE RELY DISABLE NOVALIDATE, c2, CONSTRAINT pk PRIMARY KEY (c1) RELY DISABLE)
 DEFAULT COLLATION USING_NLS_COMP BEQUEATH DEFINER AS SELECT k, x FROM a WITH CHECK OPTION CONSTRAINT ck
> e.c1 = a.k
> e.c2 = a.x

== a view in parentheses
CREATE VIEW IF NOT EXISTS e AS (SELECT a.k, ROWNUM, (x) FROM a) WITH READ ONLY
> e.k = a.k
> e.rownum =
> e.x = a.x

== a materialized view as exported
CREATE MATERIALIZED VIEW "DW"."E" ("C1", "C2") ORGANIZATION HEAP PCTFREE 10 STORAGE(INITIAL 65536) LOB (c2) STORE AS (CACHE)
 BUILD DEFERRED USING INDEX REFRESH FORCE ON DEMAND START WITH SYSDATE NEXT SYSDATE + 1 WITH PRIMARY KEY
 USING DEFAULT LOCAL ROLLBACK SEGMENT FOR UPDATE DISABLE QUERY REWRITE AS WITH z AS (SELECT k, x FROM a) SELECT * FROM z
> e.c1 = a.k
> e.c2 = a.x

== a materialized view's column without an alias
CREATE MATERIALIZED VIEW e ON PREBUILT TABLE AS SELECT Sum( x ) FROM a
> e.sum(x) = a.x

== a materialized view log moves nothing
CREATE MATERIALIZED VIEW LOG ON a WITH ROWID (x) INCLUDING NEW VALUES

== a table from a query, with columns and partitions
CREATE GLOBAL TEMPORARY TABLE e (c1 NOT NULL, c2 DEFAULT 0, PRIMARY KEY (c1)) ON COMMIT PRESERVE ROWS
 PARTITION BY RANGE (c1) (PARTITION p1 VALUES LESS THAN (MAXVALUE)) AS SELECT k, x FROM a
> e.c1 = a.k
> e.c2 = a.x

== virtual columns
CREATE TABLE e (n NUMBER GENERATED ALWAYS AS IDENTITY (START WITH 1), x NUMBER NOT NULL ENABLE, r LONG RAW,
  z NUMBER(5, 2) GENERATED ALWAYS AS (x * n) VIRTUAL, h AS (ROUND("X"))) SEGMENT CREATION DEFERRED
> e.z = e.x e.n
> e.h = e.x

== an added virtual column
ALTER TABLE t ADD z AS (v + w)
> t.z = t.v t.w

== partition exchange
ALTER TABLE t EXCHANGE PARTITION FOR (DATE '2020-01-01') WITH TABLE dw.a INCLUDING INDEXES WITHOUT VALIDATION
> t.id = a.k
> t.v = a.x
> t.w = a.y

== a plain table moves nothing
CREATE TABLE e (x NUMBER, c CLOB) LOB (c) STORE AS (CACHE)

== insert by name
INSERT INTO t BY NAME SELECT x w, y v FROM a
> t.w = a.x
> t.v = a.y

== insert with SET
INSERT INTO t SET w = (SELECT x FROM a), v = 1
> t.w = a.x
> t.v =

== one column in parentheses takes any expression
UPDATE t SET (v) = w + 1, (w) = (id) * 2
> t.v = t.w
> t.w = t.id

== WHEN is not reserved
INSERT INTO t (v, w) SELECT TRUNC(when), CASE WHEN x > 0 THEN MAX(when) END FROM elsewhere WHERE when > SYSDATE
> t.v = elsewhere.when
> t.w = elsewhere.when elsewhere.x

== insert of several rows with SET
INSERT INTO t SET (w = (SELECT x FROM a), v = 1), (v = (SELECT y FROM a))
> t.w = a.x
> t.v = a.y

== vector functions
INSERT INTO t (v, w) SELECT VECTOR_NORM(VECTOR(x)), FROM_VECTOR(y RETURNING CLOB FORMAT SPARSE) FROM a
> t.v = a.x
> t.w = a.y

== an external table that is read from another file
INSERT INTO t (v) SELECT e.x FROM a EXTERNAL MODIFY (LOCATION ('b.csv')) e
> t.v = a.x

== SQL Server's OUTPUT keeps the tables [tsql]
INSERT INTO t (v) OUTPUT inserted.v INTO b SELECT x FROM a
> reads a
> finding unparsed SQL

== ON CONFLICT keeps the tables [postgres]
INSERT INTO t (v) SELECT x FROM a ON CONFLICT (id) DO UPDATE SET w = excluded.v
> reads a
> finding unparsed SQL

== a property graph is not seen through
INSERT INTO t (v) SELECT n FROM GRAPH_TABLE (g MATCH (p IS person) COLUMNS (p.name AS n))
> finding unparsed SQL

== an inline external table is not seen through
INSERT INTO t (v) SELECT n FROM EXTERNAL ((n NUMBER) TYPE ORACLE_LOADER DEFAULT DIRECTORY d LOCATION ('a.csv'))
> finding unparsed SQL
