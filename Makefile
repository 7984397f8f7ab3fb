PYTHON ?= python3
BIN = .venv/bin
NEW_ENOUGH = -c 'import sys; sys.exit(sys.version_info < (3, 10))'
INSTALL = $(BIN)/python -m pip install --quiet --prefer-binary --editable

.PHONY: demo web test lint benchmark

demo: .venv/.kit
	$(BIN)/labkit grade frogs examples/frogs --out report

web: .venv/.kit
	$(BIN)/labkit preview snake

test: .venv/.everything
	$(BIN)/python -m pytest -n auto --dist worksteal $(PYTEST_FLAGS)

lint: .venv/.everything
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/.everything
	$(INSTALL) '.[benchmark]'
	$(BIN)/python benchmarks/class_speed.py
	$(BIN)/python benchmarks/recording.py
	$(BIN)/python benchmarks/similarity.py
	$(BIN)/python benchmarks/web.py
	xvfb-run -a $(BIN)/python benchmarks/peers.py
	xvfb-run -a $(BIN)/python benchmarks/snake_pace.py

# An environment that is too old, has no pip or has lost its Python is made again.
ifneq ($(shell $(BIN)/python $(NEW_ENOUGH) 2>/dev/null && $(BIN)/python -c 'import pip; print("sound")' 2>/dev/null),sound)
.PHONY: $(BIN)/python .venv/.kit .venv/.everything
endif

$(BIN)/python:
	@$(PYTHON) $(NEW_ENOUGH) || { \
	  echo "labkit needs Python 3.10 or later, and $(PYTHON) is $$($(PYTHON) --version 2>/dev/null || echo missing)."; \
	  echo "Install a newer one, from python.org say, and name it: make PYTHON=python3.13"; \
	  exit 1; } >&2
	rm -rf .venv
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.kit: pyproject.toml | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/.everything: pyproject.toml | $(BIN)/python
	$(INSTALL) '.[course,dev]'
	touch $@ .venv/.kit
