PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# pip compiles no editable package, and Python may be set not to cache what it compiles.
PACKAGES := cypher extractors headwater lineage loaders pipelines reports
# Each worker may start a Neo4j server, so their number is limited.
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

.PHONY: demo test test-quick check benchmark install docs lock

demo: install
	$(BIN)/headwater demo

test: $(VENV)/.dev
	scripts/install_browser.sh
	$(PYTEST) $(ARGS)

test-quick: $(VENV)/.dev
	$(PYTEST) -m 'not (neo4j or oracle or browser or slow)' $(ARGS)

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

benchmark: $(VENV)/.dev
	$(BIN)/python -m benchmarks $(ARGS)

install: $(VENV)/.installed

docs: install
	$(BIN)/python -c 'from lineage.model.page import render_model_page; print(render_model_page(), end="")' > docs/model.md
	$(BIN)/python -c 'from cypher.cookbook import render_cookbook_page; print(render_cookbook_page(), end="")' > docs/cookbook.md
	$(BIN)/python -m reports.help docs/questions.md

# Needs uv.
lock:
	uv pip compile --quiet --universal --python-version 3.14 --no-header --no-annotate pyproject.toml \
		--group dev -o requirements-dev.lock
	uv pip compile --quiet --universal --python-version 3.14 --no-header --no-annotate pyproject.toml \
		-c requirements-dev.lock -o requirements.lock

$(VENV)/.installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -r requirements.lock -e .
	$(BIN)/python -m compileall -q $(PACKAGES)
	touch $@

$(VENV)/.dev: $(VENV)/.installed requirements-dev.lock
	$(BIN)/pip install --quiet -r requirements-dev.lock
	touch $@
