CREATE OR REPLACE VIEW dw.v_customer_sales AS
SELECT c.customer_key, c.region, SUM(s.revenue_eur) AS revenue_eur, SUM(s.margin_eur) AS margin_eur
  FROM fact_sales s
  JOIN dim_customer c ON c.customer_key = s.customer_key
 WHERE s.order_date >= ADD_MONTHS(TRUNC(SYSDATE), -12)
 GROUP BY c.customer_key, c.region;
