# Each target sets up what it needs in .venv. Choose another interpreter with `make PYTHON=python3.12`.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test test-quick test-floors lint lint-js bench browser

run: $(VENV)/app-installed
	$(BIN)/cartstep $(ARGS)

# More than a few workers gain nothing: each starts its own server and browser.
test: browser
	$(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile $(ARGS)

test-quick: $(VENV)/tools-installed
	$(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile --ignore=tests/browser $(ARGS)

# The oldest releases that we allow are Colab's. They go in a folder that hides the newer ones.
FLOORS = $(shell grep -Eoh '(pandas|numpy|plotly|scikit-learn)>=[0-9.]+' requirements.txt pyproject.toml | tr '>' =)
test-floors: browser $(VENV)/floors
	PYTHONPATH=$(abspath $(VENV)/floors) $(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 \
		--dist=loadfile tests/core tests/app/test_notebook.py tests/browser/test_notebook.py $(ARGS)

lint: $(VENV)/tools-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Apart from `lint`, because it alone needs Node.js.
lint-js:
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings --no-errors-on-unmatched app tests/scripts
	npx --yes --package typescript@7.1.2 tsc

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

browser: $(VENV)/tools-installed
	@{ command -v chromium-headless-shell || command -v chromium || command -v chromium-browser; } >/dev/null \
		|| $(BIN)/python -m playwright install --no-shell chromium \
		|| echo "Could not download Chromium, so the browser tests will be skipped."

$(VENV)/created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "CART Stepper needs Python 3.11 or newer, but $(PYTHON) is: $$($(PYTHON) --version 2>&1)"; \
		echo "Install a newer one and name it, as in: make PYTHON=python3.12 run"; exit 1; }
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/app-installed: $(VENV)/created pyproject.toml requirements.txt
	@echo "Installing the app in $(VENV). The first time takes a minute or two."
	$(PIP) --editable .
	@touch $@

$(VENV)/floors: $(VENV)/tools-installed
	rm -rf $@
	$(PIP) --target $@ --no-deps --no-compile $(FLOORS) pytz tenacity

$(VENV)/tools-installed: $(VENV)/app-installed requirements-dev.txt
	$(PIP) --requirement requirements-dev.txt
	@touch $@
