"""Loops, problems and plans: as rows with notes, as a Makefile and as an Airflow DAG."""
