PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: play test bundle translations

play: $(VENV)/.play
	$(BIN)/python main.py

test: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m pytest -q -n 2

bundle: $(VENV)/.bundle
	$(BIN)/python -m tools.make.bundle

translations: $(VENV)/.dev
	$(BIN)/python -m tools.make.translations

$(VENV)/.play: requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q -r requirements.txt
	touch $@

$(VENV)/.dev $(VENV)/.bundle: $(VENV)/.%: $(VENV)/.play pyproject.toml
	$(BIN)/python -m pip install -q -e ".[$*]"
	touch $@
