PROMPT Treasury's rates, as the sales load looks them up
ALTER SESSION SET CURRENT_SCHEMA = src;

CREATE OR REPLACE VIEW exchange_rates AS
SELECT currency, rate_date, 1 / mid_rate AS rate_to_eur
  FROM stg.fx_daily_rates;
