given: a(k x y) t(id v w)

== one table has every column
INSERT INTO u (c1, c2) SELECT p, q + z.r FROM nowhere z
> u.c1 = nowhere.p
> u.c2 = nowhere.q nowhere.r

== a column that the defined table lacks is the other's
INSERT INTO u (c1, c2) SELECT x, p FROM a, nowhere
> u.c1 = a.x
> u.c2 = nowhere.p

== a column that an outdated definition lacks is found through its *
INSERT INTO t (v) SELECT o.added FROM (SELECT * FROM (SELECT a.*, 1 n FROM a)) o
> t.v = a.added

== but not if the * of two tables may supply it
INSERT INTO u (v) SELECT o.added FROM (SELECT a.*, t.* FROM a, t) o
> u.v =
> reads a t
> finding unresolved name

== nor through a UNION
INSERT INTO u (v) SELECT o.added FROM (SELECT * FROM a UNION ALL SELECT * FROM t) o
> u.v =
> reads a t
> finding unresolved name

== nor through a PIVOT
INSERT INTO t (v) SELECT o.added FROM a PIVOT (SUM(x) FOR y IN (1 one)) o
> t.v =
> reads a
> finding unresolved name

== beside a collection, it is an attribute of the elements
INSERT INTO t (v) SELECT o.added FROM (SELECT * FROM a, TABLE(a.x)) o
> t.v = a.x

== the attributes of elements pass through a UNION of stars
INSERT INTO t (v) SELECT o.part FROM (SELECT e.* FROM a, TABLE(a.x) e UNION ALL SELECT e.* FROM a, TABLE(a.y) e) o
> t.v = a.x a.y

== a collection in parentheses keeps its alias
INSERT INTO t (v) SELECT e.part FROM a, (TABLE(a.x)) e
> t.v = a.x

== no owner is guessed
INSERT INTO u (c1, c2) SELECT p, one.q FROM one, two
> u.c1 = one.p? two.p?
> u.c2 = one.q
> reads one two
> finding ambiguous column

== a qualified use elsewhere settles the owner
INSERT INTO u (c1) SELECT p FROM one, two WHERE two.p > 0
> u.c1 = two.p
> reads one two

== a name is followed through a star
INSERT INTO u (c1, c2) WITH e AS (SELECT z.*, p + 1 r FROM nowhere z) SELECT q, e.r FROM (SELECT * FROM e) e
> u.c1 = nowhere.q
> u.c2 = nowhere.p

== but not through a star of two
INSERT INTO u (c1) SELECT e.p FROM (SELECT * FROM one, two) e
> u.c1 = one.p? two.p?
> reads one two
> finding ambiguous column

== the second query of a union is assumed to have the same name
INSERT INTO u (c1) SELECT p FROM (SELECT * FROM one UNION ALL SELECT * FROM two)
> u.c1 = one.p two.p
> reads one two
> finding missing definition

== positions around a star
INSERT INTO u (c1, c2, c3, c4) SELECT x, z.*, y FROM a, nowhere z
> u.c1 = a.x
> u.c4 = a.y
> reads a nowhere
> finding missing definition

== an insert by position
INSERT INTO u SELECT x, (SELECT p FROM nowhere) FROM a
> reads a nowhere
> finding missing definition

== a view of a star
CREATE VIEW e AS SELECT z.*, 1 one FROM nowhere z
> e.one =
> reads nowhere

== a definition with other columns
INSERT INTO t SELECT x, y FROM a
> reads a
> finding column count

== a name that nothing has is left to other code, since the definition may be outdated
INSERT INTO t (v, w) SELECT nothing + x, a.added FROM a
> t.v = a.x a.nothing?
> t.w = a.added
> finding unresolved name

== a subquery's own table comes first
UPDATE u SET c1 = (SELECT MAX(p) FROM nowhere z WHERE z.k = u.k)
> u.c1 = nowhere.p

== pivot
INSERT INTO u (c1, c2) SELECT k, z FROM nowhere PIVOT (SUM(p) FOR q IN (1 z))
> u.c1 = nowhere.k
> u.c2 = nowhere.p nowhere.q

== using
INSERT INTO u (c1) SELECT k FROM one JOIN two USING (k)
> u.c1 = one.k two.k

== merge
MERGE INTO u USING nowhere s ON (u.k = s.k) WHEN NOT MATCHED THEN INSERT (c1) VALUES (p)
> u.c1 = nowhere.p

== a function with no code
INSERT INTO t (v) SELECT pkg.rate(x, day => y).amount FROM a
> t.v = a.x a.y
> finding unknown function

== a bad expression costs only itself
INSERT INTO t (v, w) SELECT x + * ) , k FROM a
> t.v = a.x
> t.w = a.k
> finding unparsed SQL

== a bad statement keeps its tables
INSERT INTO t (v w) WITH e AS (SELECT EXTRACT(DAY FROM x) FROM a, dw.one o) SELECT 1 FROM e JOIN (two CROSS JOIN dual) ON f(1, z) = 1, three@far
> reads a one two three
> finding unparsed SQL

== a bad merge keeps its tables
MERGE INTO t USING one WHEN MATCHED THEN UPDATE SET v = (SELECT 1 FROM two), w = 2 DELETE WHERE 1 = 1
> reads one two
> finding unparsed SQL

== a missing semicolon hides no statement
INSERT INTO t (v) SELECT x FROM a
INSERT INTO u (c1) VALUES (1)
> reads a
> finding unparsed SQL

== not even after a clause that carries no lineage
CREATE VIEW e AS SELECT x FROM a WITH READ ONLY
UPDATE t SET v = 1
> reads a
> finding unparsed SQL

== a bad key is reported
INSERT INTO t (v) SELECT x FROM a ORDER BY y + * 2
> t.v = a.x
> sort a.y
> finding unparsed SQL
