# Everything lands in .uv/, .venv/ and the lab's cache. Nothing is installed on the system.
# Any Python 3 can install uv. For the lab, uv then finds or downloads one that pyproject.toml allows.
PYTHON ?= python3
UV ?= $(or $(shell command -v uv),.uv/uv)
RUN = $(UV) run --quiet --frozen
NEEDS_UV = $(filter .uv/uv,$(UV))
ENGINE ?= 28

.PHONY: help setup test test-all test-engine test-podman test-environment matrix faults lint bench docs clean

help: ## Show this list
	@echo 'scenario-NAME  Run one scenario, such as scenario-upload. ARGS="--keep" adds options'
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' Makefile

scenario-%: $(NEEDS_UV)
	@$(RUN) --no-dev $(if $(filter aws-%,$*),--extra aws) lab run $* $(ARGS)

setup: $(NEEDS_UV) ## Put the lab, with all extras, at .venv/bin/lab
	$(UV) sync --frozen --all-extras

test: $(NEEDS_UV) ## Run the unit tests and one real run of each command. ARGS="-k edit" picks from test-all
	$(RUN) --all-extras pytest -n 4 $(or $(ARGS),-m quick)

test-all: $(NEEDS_UV) ## Run the quick and the slow tests, on real Docker
	$(RUN) --all-extras pytest -n 4 $(ARGS)

# One test at a time: on the containerd store, listing images fails while another is being removed.
test-engine: $(NEEDS_UV) ## Run the experiment and the forecast's tests on a second Docker engine, as root. ENGINE=26 picks another
	$(RUN) --all-extras python -m tests.engines $(ENGINE) -- \
	  pytest -m "quick or slow or newer_engine" $(or $(ARGS),tests/engines tests/live/forecast tests/generated)

test-podman: $(NEEDS_UV) ## Run the experiment and a forecast on Podman, as root
	$(RUN) --all-extras python -m tests.engines podman -- pytest -m podman tests/live $(ARGS)

test-environment: $(NEEDS_UV) ## Test the lab as an ordinary user with the newest Python. Needs root
	$(RUN) --all-extras pytest -n 2 --dist loadfile -m environment tests/environment $(ARGS)

matrix: $(NEEDS_UV) ## Run the experiment on each engine, Python and account. Needs root
	$(RUN) --all-extras python -m tests.environment

faults: $(NEEDS_UV) ## Run the fault campaign. TRIALS=300 makes it long, SEED=2 another
	$(RUN) --all-extras pytest -n 4 -m faults tests/faults $(ARGS)

lint: $(NEEDS_UV) ## Check style, types and layers
	$(RUN) --all-extras ruff check .
	$(RUN) --all-extras ruff format --check .
	$(RUN) --all-extras mypy
	$(RUN) --all-extras lint-imports

bench: $(NEEDS_UV) ## Time the lab against the same steps by hand
	$(RUN) --all-extras --group bench python -m benchmarks $(ARGS)

docs: $(NEEDS_UV) ## Rewrite the pages and schemas that are made from the code
	$(RUN) --all-extras python -m docs.generate

clean: $(NEEDS_UV) ## Remove this folder's runs: kept hosts, leftovers and logs
	@$(RUN) --no-dev lab clean

# Built aside and moved into place, so that two makes at once do not collide.
.uv/uv:
	@echo 'Getting uv and the Python packages'
	@mkdir -p .uv && draft=$$(mktemp -d .uv/draft.XXXXXX) && trap 'rm -rf "$$draft"' EXIT && \
	  $(PYTHON) -m venv "$$draft" && "$$draft/bin/python" -m pip install --quiet 'uv>=0.13,<0.14' && \
	  mv "$$draft/bin/uv" $@
