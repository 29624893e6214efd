PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint mutants

run: .venv/.site
	$(BIN)/rulesite serve $(ARGS)

test: .venv/.test
	$(BIN)/pytest -q -n auto $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

mutants: .venv/.mutation
	$(BIN)/python benchmarks/mutants.py $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.site: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

.venv/.test .venv/.lint .venv/.mutation: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[$*]'
	touch $@
