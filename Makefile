PYTHON ?= python3
BIN := .venv/bin
TORCH := 2.13.0

.PHONY: serve test lint constraints

serve: .venv/serve.done
	$(BIN)/ilps serve $(ARGS)

test: .venv/dev.done
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/dev.done node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc

# Pins what pyproject.toml needs, and keeps the other pins. torch pins its own CUDA libraries.
constraints: | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
	  --fork-strategy fewest --no-annotate --custom-compile-command 'make constraints' \
	  --upgrade-package 'torch==$(TORCH)' --output-file constraints.txt $(ARGS)
	grep -Ev '^(cuda-|nvidia-|triton=)' constraints.txt >.venv/constraints.txt
	mv .venv/constraints.txt constraints.txt

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "make lint needs Node and npm, to check the pages' JavaScript." >&2; exit 1; }
	npm ci --silent --ignore-scripts

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit("ilps needs Python 3.11 to 3.14. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/serve.done: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

.venv/dev.done: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[encoder,train,dev]'
	touch $@
