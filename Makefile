PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-all lint setup

demo: .venv/installed-core
	scripts/setup.sh en_core_web_sm
	$(BIN)/san-wsd annotate assets/sample.txt

test: setup
	$(BIN)/pytest -m "not heavy"

# The heavy tests also need Java 17 or later, and Chromium on PATH.
test-all: test .venv/installed-heavy
	scripts/setup.sh en_core_web_md
	$(BIN)/pytest -m heavy

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/installed-dev
	scripts/setup.sh en_core_web_sm

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed-core: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
