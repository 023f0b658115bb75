given: a(k x y) b(k p q) t(v w)

== top, hints and brackets [tsql]
INSERT INTO dbo.t WITH (TABLOCK) SELECT DISTINCT TOP (10) PERCENT [x], total = ISNULL(z.[p], 0)
  FROM Sales.dbo.[a] WITH (NOLOCK) INNER HASH JOIN Sales..b z (NOLOCK) ON z.k = a.k OPTION (MAXDOP 1)
> t.v = a.x
> t.w = b.p

== date parts and types are no columns [tsql]
INSERT t SELECT DATEADD(day, -1, x) + DATEDIFF(mm, y, GETDATE()) + DATEPART(yy, x) + DATENAME(weekday, x), CONVERT(varchar(10), k, 120) + LEFT(k, @n % 2) + IIF(k > 0, N'a', $$P) AS 'a b' FROM a
> t.v = a.x a.y
> t.w = a.k

== update from [tsql]
UPDATE z SET z.v = x FROM t AS z JOIN a ON k = w
> t.v = a.x

== delete from [tsql]
DELETE z FROM t z JOIN a ON k = w
> reads a

== select into [tsql]
WITH e AS (SELECT x FROM a) SELECT x INTO #work FROM e
> #work.x = a.x

== WITH before a merge [tsql]
WITH e AS (SELECT * FROM a) MERGE t AS z USING e ON z.v = e.k WHEN MATCHED AND y > 0 THEN UPDATE SET w = x
 WHEN NOT MATCHED BY TARGET THEN INSERT (v) VALUES (k) WHEN NOT MATCHED BY SOURCE THEN DELETE;
> t.w = a.x
> t.v = a.k

== pivot [tsql]
INSERT INTO t SELECT k, [1] FROM (SELECT * FROM a) AS s PIVOT (SUM(x) FOR y IN ([1], [2])) AS e
> t.v = a.k
> t.w = a.x a.y

== short verbs, aliases and qualify [teradata]
LOCKING ROW FOR ACCESS INS INTO t SEL ZEROIFNULL(x) (DECIMAL(9, 2)) AS z, z MOD 2 + CAST(y AS DATE FORMAT 'YYYYMMDD') - DATE + k (FORMAT '9') FROM a
 WHERE z > $$LIMIT QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY y) = 1
> t.v = a.x
> t.w = a.x a.y a.k
> filter a.x a.k a.y

== update from [teradata]
UPDATE z FROM t z, a SET v = x WHERE w = k
> t.v = a.x

== a view [teradata]
REPLACE VIEW e AS LOCKING ROW FOR ACCESS SELECT x, SUM(y) z FROM a GROUP BY 1
> e.x = a.x
> e.z = a.y
> group a.x

== lateral view [hive]
INSERT OVERWRITE TABLE t PARTITION (day = '1') SELECT `k`, e.val || y[0] FROM a LATERAL VIEW OUTER explode(x) e AS nm, val
 WHERE y RLIKE 'a' DISTRIBUTE BY k SORT BY k LIMIT 5
> t.v = a.k
> t.w = a.x a.y

== registers and durations [db2]
INSERT INTO t SELECT CURRENT DATE - x DAYS + 1 MONTH, SUBSTR(CHAR(y), 1, 2) FROM a, SYSIBM.SYSDUMMY1 FETCH FIRST 5 ROWS ONLY WITH UR
> t.v = a.x
> t.w = a.y

== any quotes, where the database is not known [odbc]
INSERT INTO [dbo].[t] SELECT `x`, "y" FROM Sales..a
> t.v = a.x
> t.w = a.y

== casts and filters [postgres]
INSERT INTO t SELECT DISTINCT ON (k) x::numeric(5, 2), SUM(y) FILTER (WHERE k ILIKE 'a') FROM a WHERE x IS DISTINCT FROM y LIMIT 1
> t.v = a.x
> t.w = a.y a.k

== qualified casts [postgres]
INSERT INTO t SELECT a.x::date + INTERVAL '1 day', a.y ->> 'b' || SUBSTRING(a.k FROM 1 FOR 2) FROM a
> t.v = a.x
> t.w = a.y a.k

== intervals [mysql]
INSERT INTO t SELECT DATE_ADD(x, INTERVAL y DAY), IF(k > 0, 1, 0) + TIMESTAMPDIFF(DAY, a.x, NOW()) FROM a LIMIT 1, 2
> t.v = a.x a.y
> t.w = a.k a.x

== paths [snowflake]
INSERT INTO t SELECT x:buyer.name::string, DATEADD(day, 1, a.y) FROM a
> t.v = a.x
> t.w = a.y

== PowerCenter's outer join
INSERT INTO t SELECT x, p FROM { a LEFT OUTER JOIN b ON a.k = b.k } WHERE y > $$$SessStartTime ORDER BY x --
> t.v = a.x
> t.w = b.p
> join a.k b.k
> filter a.y
> sort a.x

== string aliases and old outer joins [tsql]
INSERT INTO t SELECT x 'first', p + N'b' FROM a, b WHERE a.k *= b.k
> t.v = a.x
> t.w = b.p
> join a.k b.k

== infix concatenation [db2]
INSERT INTO t SELECT x CONCAT 'a' CONCAT k, CONCAT(y, 'b') FROM a
> t.v = a.x a.k
> t.w = a.y
