PYTHON ?= python3
BIN := .venv/bin

.PHONY: chat test lint

chat: .venv/runtime
	@$(BIN)/zavhoz

test: .venv/dev
	$(BIN)/python -m pytest -q

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/runtime: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q torch==2.13.0 -e ".[dev]"
	@touch $@ .venv/runtime
