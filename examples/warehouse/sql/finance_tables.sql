ALTER SESSION SET CURRENT_SCHEMA = fin;

CREATE SYNONYM customer_sales FOR dw.v_customer_sales;

CREATE TABLE customer_value (
  customer_key   NUMBER(10) CONSTRAINT pk_customer_value PRIMARY KEY
                 CONSTRAINT fk_value_customer REFERENCES dw.dim_customer (customer_key),
  revenue_eur    NUMBER(14,2) NOT NULL,
  margin_eur     NUMBER(14,2),
  tier           VARCHAR2(10)
);
COMMENT ON TABLE customer_value IS 'What each customer is worth, after rebates';
COMMENT ON COLUMN customer_value.tier IS 'GOLD, SILVER or BRONZE';

CREATE TABLE rebates (
  customer_key   NUMBER(10) CONSTRAINT pk_rebates PRIMARY KEY,
  rebate_eur     NUMBER(12,2)
);
COMMENT ON TABLE rebates IS 'Owed to customers at the end of the year';
