CREATE OR REPLACE PACKAGE fin.pkg_finance AS
  PROCEDURE load_customer_value;
  PROCEDURE load_rebates;
  PROCEDURE archive(p_year NUMBER);
END pkg_finance;
/

CREATE OR REPLACE PACKAGE BODY fin.pkg_finance AS
  FUNCTION tier_of(p_revenue NUMBER) RETURN VARCHAR2 IS
  BEGIN
    RETURN CASE WHEN p_revenue >= 100000 THEN 'GOLD' WHEN p_revenue >= 10000 THEN 'SILVER' ELSE 'BRONZE' END;
  END tier_of;

  -- This routine and the next load each other's tables.
  PROCEDURE load_customer_value IS
    v_tier customer_value.tier%TYPE;
  BEGIN
    DELETE FROM customer_value;
    FOR sale IN (SELECT s.customer_key, s.revenue_eur, s.margin_eur - NVL(r.rebate_eur, 0) AS net_margin
                   FROM customer_sales s
                   LEFT JOIN rebates r ON r.customer_key = s.customer_key) LOOP
      v_tier := tier_of(sale.revenue_eur);
      INSERT INTO customer_value (customer_key, revenue_eur, margin_eur, tier)
      VALUES (sale.customer_key, sale.revenue_eur, sale.net_margin, v_tier);
    END LOOP;
  END load_customer_value;

  PROCEDURE load_rebates IS
  BEGIN
    MERGE INTO rebates r
    USING (SELECT customer_key, ROUND(revenue_eur * 0.02, 2) AS rebate FROM customer_value WHERE tier = 'GOLD') v
       ON (r.customer_key = v.customer_key)
     WHEN MATCHED THEN UPDATE SET r.rebate_eur = v.rebate
     WHEN NOT MATCHED THEN INSERT (customer_key, rebate_eur) VALUES (v.customer_key, v.rebate);
  END load_rebates;

  -- Only run time knows the target's name.
  PROCEDURE archive(p_year NUMBER) IS
  BEGIN
    EXECUTE IMMEDIATE 'INSERT INTO customer_value_' || p_year || ' SELECT * FROM customer_value';
  END archive;
END pkg_finance;
/
