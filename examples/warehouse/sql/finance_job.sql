BEGIN
  DBMS_SCHEDULER.CREATE_JOB(
    job_name        => 'fin.nightly_finance',
    job_type        => 'PLSQL_BLOCK',
    job_action      => 'BEGIN pkg_finance.load_customer_value; pkg_finance.load_rebates; END;',
    repeat_interval => 'FREQ=DAILY; BYHOUR=5',
    enabled         => TRUE);
END;
/
