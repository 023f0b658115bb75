"""The SQL analyzer relative to sqlglot's parser, and to itself on a tenth of the code."""

from collections.abc import Callable
from functools import partial

import sqlglot

from benchmarks.ratios import Ratio, measure_cpu_seconds
from lineage.analysis import ColumnDefinition, DefinitionAuthority, TableDefinition
from lineage.catalog import Catalog
from lineage.identity import UNKNOWN_NAMESPACE, TableRef
from lineage.sql import Context, tokenize, trace_statement
from lineage.sql.parsing.grammar import count_columns_in_pattern

_WIDE_COLUMN_COUNT = 200
_TABLES = {
    "sales": "date_sk item_sk store_sk customer_sk ticket quantity list_price paid profit coupon",
    "returns": "r_date_sk r_item_sk r_ticket r_quantity r_amount r_loss",
    "calendar": "d_date_sk d_date d_year d_month d_week d_day_name",
    "item": "i_item_sk i_item_id i_brand i_class i_category i_price",
    "store": "s_store_sk s_name s_state s_county",
    "customer": "c_customer_sk c_first c_last c_country",
    "wide": " ".join(f"c{number}" for number in range(_WIDE_COLUMN_COUNT)),
}
_REPORT_QUERIES = (
    """SELECT i_item_id, i_category, i_class, SUM(paid) AS revenue,
              SUM(paid) * 100 / SUM(SUM(paid)) OVER (PARTITION BY i_class) AS share_of_class
       FROM sales, item, calendar
       WHERE item_sk = i_item_sk AND date_sk = d_date_sk AND i_category IN ('Books', 'Home', 'Music')
         AND d_year BETWEEN {n} AND {n} + 2
       GROUP BY i_item_id, i_category, i_class ORDER BY i_category, i_class, share_of_class""",
    """WITH totals AS (
         SELECT customer_sk AS buyer, store_sk AS shop, SUM(r_amount) AS refund
         FROM sales JOIN returns ON ticket = r_ticket AND item_sk = r_item_sk, calendar
         WHERE r_date_sk = d_date_sk AND d_year = {n} GROUP BY customer_sk, store_sk)
       SELECT c_first, c_last, t.refund FROM totals t, store, customer
       WHERE t.refund > (SELECT AVG(u.refund) * 1.2 FROM totals u WHERE t.shop = u.shop)
         AND s_store_sk = t.shop AND s_state = 'TN' AND t.buyer = c_customer_sk ORDER BY c_last""",
    """SELECT s_name, SUM(CASE WHEN d_day_name = 'Sunday' THEN paid ELSE NULL END) sunday,
              SUM(CASE WHEN d_day_name = 'Monday' THEN paid ELSE NULL END) monday,
              AVG(COALESCE(list_price, 0) - COALESCE(coupon, 0)) net
       FROM calendar d JOIN sales s ON d.d_date_sk = s.date_sk JOIN store ON s_store_sk = s.store_sk
       WHERE d_year = {n} AND EXISTS (SELECT 1 FROM returns r WHERE r.r_ticket = s.ticket)
       GROUP BY s_name HAVING COUNT(*) > 10""",
    """SELECT channel, brand, SUM(amount) amount,
              RANK() OVER (PARTITION BY channel ORDER BY SUM(amount) DESC) place
       FROM (SELECT 'sale' channel, i_brand brand, quantity * list_price amount FROM sales, item
             WHERE item_sk = i_item_sk AND (i_price > {n} OR i_class LIKE 'a%')
             UNION ALL
             SELECT 'return', i_brand, -r_quantity * i_price
             FROM returns LEFT JOIN item ON r_item_sk = i_item_sk
             WHERE r_loss IS NOT NULL) x
       GROUP BY ROLLUP (channel, brand) ORDER BY channel, brand FETCH FIRST 100 ROWS ONLY""",
)
_SELECT_ITEMS = (
    "w.c{n}",
    "NVL(w.c{n}, 0)",
    "c{n}",
    "TRIM(UPPER(c{n}))",
    "CASE WHEN c{n} > 0 THEN c{n} * 2 END",
)


def run_benchmarks() -> list[Ratio]:
    catalog = _build_catalog()
    reports = [f"CREATE VIEW v{n} AS {query.format(n=n)}" for n in range(100) for query in _REPORT_QUERIES]
    ratios = [
        _compare_with_parse("TPC-DS-like views", reports, catalog),
        _compare_with_parse("INSERTs of 200 columns", [_generate_wide_insert(n) for n in range(30)], catalog),
    ]
    shapes: dict[str, Callable[[int], str]] = {
        "UNION ALL arms": _generate_union_view,
        "concatenated terms": _generate_concatenation_view,
        "CTE diamonds": _generate_diamond_view,
    }
    for label, generate_view in shapes.items():
        ratios.append(
            _measure_scaling(f"a view of 2,000 {label}", [generate_view(2000)], [generate_view(200)], catalog)
        )
    return [*ratios, _measure_scaling("400 views", reports, reports[:40], catalog)]


def _measure_scaling(label: str, statements: list[str], tenth: list[str], catalog: Catalog) -> Ratio:
    """`tenth` is traced ten times, so that both measurements are equally exposed to noise."""
    measured, repeated = _measure_interleaved_runs(
        partial(_trace_statements, statements, catalog), partial(_trace_statements, tenth * 10, catalog)
    )
    return Ratio(f"Tracing {label}", measured, repeated / 10, "a tenth of the code", 12)


def _measure_interleaved_runs(
    operation: Callable[[], None], baseline_operation: Callable[[], None]
) -> tuple[float, float]:
    rounds = [(measure_cpu_seconds(operation), measure_cpu_seconds(baseline_operation)) for _ in range(7)]
    return min(first for first, _ in rounds), min(second for _, second in rounds)


def _compare_with_parse(label: str, statements: list[str], catalog: Catalog) -> Ratio:
    def parse_statements() -> None:
        for statement in statements:
            sqlglot.parse_one(statement, read="oracle")

    measured, baseline = _measure_interleaved_runs(
        partial(_trace_statements, statements, catalog), parse_statements
    )
    return Ratio(f"Tracing {label}", measured, baseline, "sqlglot's bare parse", 1.6)


def _trace_statements(statements: list[str], catalog: Catalog) -> None:
    context = Context(catalog, UNKNOWN_NAMESPACE)
    count_columns_in_pattern.cache_clear()
    for statement in statements:
        (write,) = trace_statement(tokenize(statement), context)  # fresh tokens, so each is parsed
        if context.findings or not write.values:
            raise AssertionError(f"Not traced: {context.findings}")


def _build_catalog() -> Catalog:
    catalog = Catalog()
    for name, column_names in _TABLES.items():
        columns = tuple(ColumnDefinition(column) for column in column_names.upper().split())
        catalog.declare_table(
            TableDefinition(
                TableRef(UNKNOWN_NAMESPACE, name.upper()),
                columns=columns,
                authority=DefinitionAuthority.SCRIPT,
            )
        )
    return catalog


def _generate_wide_insert(number: int) -> str:
    columns = ", ".join(f"c{n}" for n in range(_WIDE_COLUMN_COUNT))
    select_items = ", ".join(
        _SELECT_ITEMS[(n + number) % len(_SELECT_ITEMS)].format(n=n) for n in range(_WIDE_COLUMN_COUNT)
    )
    return f"INSERT INTO t{number} ({columns}) SELECT {select_items} FROM wide w WHERE c0 > {number}"


def _generate_union_view(size: int) -> str:
    return "CREATE VIEW v AS " + " UNION ALL ".join(
        f"SELECT a, b + {n} b FROM t{n} WHERE c > 0" for n in range(size)
    )


def _generate_concatenation_view(size: int) -> str:
    return f"CREATE VIEW v AS SELECT {' || '.join(f'c{n}' for n in range(size))} a FROM t"


def _generate_diamond_view(size: int) -> str:
    layers = [
        f"e{n + 1} AS (SELECT l.k, l.a + r.a a FROM e{n} l JOIN e{n} r ON l.k = r.k + {n})"
        for n in range(size)
    ]
    return f"CREATE VIEW v AS WITH e0 AS (SELECT k, a FROM t), {', '.join(layers)} SELECT a FROM e{size}"
