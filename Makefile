PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow test-browser test-minimum test-windows lint lint-page bench data schema

run: .venv/installed
	$(BIN)/s24db build
	$(BIN)/s24db lookup 3 3 8 8
	$(BIN)/s24db stats

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto -m "not slow"

test-slow: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto -m slow

test-browser: .venv/installed-browser
	$(BIN)/pytest --numprocesses auto tests/browser

test-minimum: .venv/installed
	$(BIN)/python scripts/check_minimum_versions.py

test-windows: .venv/installed
	scripts/test_windows.sh

lint-page: node_modules
	npm run --silent lint

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

bench: .venv/installed-dev
	PYTHONPATH=. $(BIN)/python benchmarks/run.py $(GROUPS)

data: .venv/installed
	$(BIN)/python scripts/publish_data.py

schema: .venv/installed
	$(BIN)/python scripts/write_schema.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed

.venv/installed-browser: .venv/installed-dev
	$(BIN)/pip install --quiet --editable ".[browser]"
	touch $@

node_modules: package-lock.json
	npm ci --silent
	touch $@
