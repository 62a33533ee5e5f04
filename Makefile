PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test test-browser lint check-install docs docs-phone bench soak soak-phones

run: .venv/.run  ## Open the GM screen
	@$(BIN)/lighthouse-tui $(CAMPAIGN)

test: .venv/.dev  ## Run the tests
	$(BIN)/pytest -q -n auto

# Only Debian's own node looks for the modules of Debian's eslint unasked.
test-browser: .venv/.dev  ## Lint the phones' scripts, and play them in Chromium; both are on the path
	NODE_PATH=/usr/share/nodejs eslint --no-eslintrc --config tests/browser/eslintrc.json \
		--format unix lighthouse_tui/web/static
	$(BIN)/pytest -q tests/browser

lint: .venv/.dev  ## Style, types and import contracts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-install: .venv/.dev  ## Build the wheel, install it afresh and play it
	$(BIN)/python -m tools.check_install

docs: .venv/.dev  ## Rewrite the reference and the screenshots
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.screenshots

docs-phone: .venv/.dev  ## Retake the picture of the phones, with chromium from the path
	$(BIN)/python -m tools.phone_picture

bench: .venv/.dev  ## Measure the speed
	$(BIN)/python -m tools.bench

soak: .venv/.dev  ## Kill a playing process over and over, and press keys at random
	$(BIN)/python -m tools.soak
	$(BIN)/python -m tools.random_keys

soak-phones: .venv/.dev  ## Keep 50 phones connected for ten minutes
	$(BIN)/python -m tools.bench.phones

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@$(BIN)/python -m compileall -q lighthouse_tui
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	@touch $@ .venv/.run
