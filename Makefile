VENV ?= .venv
BIN = $(VENV)/bin
IS_SUITABLE = -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
CANDIDATES = python3 python3.14 python3.13 python3.12 python3.11 python
PYTHON ?= $(shell for name in $(CANDIDATES); do $$name $(IS_SUITABLE) && echo $$name && break; done)
PLATFORMS = linux win32 darwin

.PHONY: play quick test page-checks site windows bundle translations $(PLATFORMS:%=types-%)

play: $(VENV)/.play
	$(BIN)/python main.py

quick: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m pytest -q -n 2 --quick -rfE

test: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(MAKE) --no-print-directory -j3 $(PLATFORMS:%=types-%)
	$(BIN)/lint-imports
	$(MAKE) --no-print-directory page-checks
	$(BIN)/python -m pytest -q -n 2 -rfEs --ignore tests/page
	$(BIN)/python -m tools.harness.own_network $(BIN)/python -m pytest -q -n 2 -rfEs tests/page

# The browser page's types and lint. With MYCELIUM_ALL_CHECKS set, nothing may be left out.
ifneq ($(MYCELIUM_ALL_CHECKS)$(shell command -v npm),)
page-checks: node_modules/.package-lock.json
	npm run --silent check
	$(MAKE) --no-print-directory site
else
page-checks:
	@echo "Left out, as Node and npm are not installed: the page's types, lint and axe-core, and the site."
endif

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

# A cache for each, or every run would start from nothing.
$(PLATFORMS:%=types-%): types-%: $(VENV)/.dev
	$(BIN)/mypy --platform $* --cache-dir .mypy_cache/$*

site: $(VENV)/.play node_modules/.package-lock.json
	$(BIN)/python -m tools.make.site

windows: $(VENV)/.dev
	$(BIN)/python -m tools.harness.wine setup
	$(BIN)/python -m tools.harness.wine -m pytest -q

bundle: $(VENV)/.bundle
	$(BIN)/python -m tools.make.bundle

translations: $(VENV)/.dev
	$(BIN)/python -m tools.make.translations

# One that an old Python made, or that was left without pip, is made again.
$(VENV)/.play: requirements.txt
	@$(BIN)/python $(IS_SUITABLE) && $(BIN)/python -m pip install --help >/dev/null 2>&1 || { \
	  "$(PYTHON)" $(IS_SUITABLE) || { \
	    echo "Mycelium needs Python 3.11 or later. Install it from python.org or with your" >&2; \
	    echo "system's package manager, or name one: make PYTHON=/path/to/python3" >&2; \
	    exit 1; }; \
	  "$(PYTHON)" -m venv $(if $(wildcard $(VENV)/pyvenv.cfg),--clear) $(VENV); }
	$(BIN)/python -m pip install --disable-pip-version-check --prefer-binary -r requirements.txt
	touch $@

$(VENV)/.dev $(VENV)/.bundle: $(VENV)/.%: $(VENV)/.play pyproject.toml
	$(BIN)/python -m pip install -q -e ".[$*]"
	touch $@
