PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run site test test-site lint wheel lowest bench fuzz clean

run: $(VENV)/.has-product
	$(BIN)/dicewerk roll '4d6kh3'
	$(BIN)/dicewerk odds '4d6kh3' --target 15
	$(BIN)/dicewerk serve $(ARGS)

site: $(VENV)/.has-product
	$(BIN)/python -m sitebuild $(ARGS)

# The tests start many processes. Where Python is told to write no bytecode, each would compile the package again.
test: $(VENV)/.has-dev
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest -q -rs -n auto --maxprocesses 4 --dist worksteal $(ARGS)

test-site: $(VENV)/.has-dev
	$(BIN)/pytest -q -rs -n auto --maxprocesses 2 --dist worksteal --site tests/site tests/web $(ARGS)

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(VENV)/.has-dev
	$(BIN)/python .ci/check_install.py $(ARGS)

lowest: $(VENV)/.has-dev
	$(BIN)/python .ci/check_install.py --lowest $(ARGS)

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

.PRECIOUS: $(VENV)/.has-%
$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
