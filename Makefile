PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test lint bench fuzz clean

run: $(VENV)/.has-product
	$(BIN)/dicewerk roll '4d6kh3'
	$(BIN)/dicewerk odds '4d6kh3' --target 15
	$(BIN)/dicewerk serve $(ARGS)

test: $(VENV)/.has-dev
	$(BIN)/pytest -q -n auto $(ARGS)

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.has-bench
	$(BIN)/python -m bench $(ARGS)

fuzz: $(VENV)/.has-dev $(VENV)/.has-fuzz
	$(BIN)/python -m fuzz $(ARGS)

clean:
	rm -rf $(VENV) build dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-product: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
