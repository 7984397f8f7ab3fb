PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint benchmark

demo: .venv/.kit
	$(BIN)/labkit grade frogs examples/frogs --out report

test: .venv/.everything
	$(BIN)/python -m pytest -n auto --dist worksteal $(PYTEST_FLAGS)

lint: .venv/.everything
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/.everything
	$(BIN)/python -m pip install --quiet --editable '.[benchmark]'
	$(BIN)/python benchmarks/class_speed.py
	$(BIN)/python benchmarks/recording.py
	$(BIN)/python benchmarks/similarity.py
	xvfb-run -a $(BIN)/python benchmarks/peers.py
	xvfb-run -a $(BIN)/python benchmarks/snake_pace.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.kit: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.everything: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[course,dev]'
	touch $@ .venv/.kit
