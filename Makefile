PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo agents test lint reference pins compiled

demo: compiled
	@$(BIN)/python scripts/demo.py

test: compiled .tools/installed
	$(BIN)/python -m pytest -q -n auto --dist worksteal

# The code in run/guest/ never runs on Windows.
lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --exclude run/guest/
	$(BIN)/mypy --platform darwin
	$(BIN)/lint-imports
	$(BIN)/python scripts/reference.py --check

reference: .venv/installed
	$(BIN)/python scripts/reference.py

# Run after changing a dependency: the Action installs exactly these.
pins: .venv/installed
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet pyproject.toml --universal --generate-hashes --python-version 3.14 \
		--no-header --no-annotate -o action-requirements.txt

# An editable install is not compiled, and where bytecode writing is off every run would pay for that.
compiled: .venv/installed
	@$(BIN)/python -m compileall -q prgate mcp_server

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "prgate needs Python 3.11 or later: try make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[app,dev]'
	@touch $@

# Without npm, the tests that need these packages are skipped, and say so.
.tools/installed: tests/package.json
	@mkdir -p .tools && cp $< .tools/
	if command -v npm >/dev/null; then npm install --prefix .tools --ignore-scripts --no-audit --no-fund --loglevel=error && touch $@; fi

# Drives the real coding agents against a scripted model. `make test` runs only Claude Code.
agents: compiled .tools/agents/installed
	PRGATE_AGENTS=.tools/agents $(BIN)/python -m pytest -q tests/agents

.tools/agents/installed: tests/agents/package.json
	@mkdir -p $(@D) && cp $< $(@D)/
	npm install --prefix $(@D) --ignore-scripts --no-audit --no-fund --loglevel=error && touch $@
