PYTHON ?= python3
VENV ?= .venv
MODEL ?= scripted/reference
SMALL_MODEL ?= hf/HuggingFaceTB/SmolLM2-135M-Instruct

BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: setup demo test lint bench small-model grpo

setup: $(VENV)/.installed

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable . openai anthropic google-genai
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@

demo: $(VENV)/.installed
	$(BIN)/inspect eval inspect_interactive/proofs --model $(MODEL) --limit 40 --log-dir logs --display plain \
		-T track=identify,derive,certify,logic -T level=1,2,3,4,5
	@$(BIN)/python scripts/require_success.py logs
	@echo
	@echo "Read the episodes:   $(BIN)/inspect view"
	@echo "Try a real model:    OPENAI_API_KEY=... make demo MODEL=openai/gpt-6-luna"
	@echo "Play one yourself:   $(BIN)/inspect-interactive play proofs"

test: $(VENV)/.installed-dev
	@$(BIN)/python -m compileall -q inspect_interactive
	$(BIN)/pytest --numprocesses 2 --dist worksteal --quiet

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/inspect-evals-lint --all

bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks

# Downloads PyTorch and a model. It tries the plumbing under both protocols, not reasoning.
small-model: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet torch==2.13.0 transformers accelerate
	for protocol in tools text; do \
		$(BIN)/inspect eval inspect_interactive/proofs --model $(SMALL_MODEL) -M device=cpu -M dtype=float32 \
			-T protocol=$$protocol -T level=1 -T perturb=none --limit 4 --max-tokens 64 --log-dir logs --display plain \
		&& $(BIN)/python scripts/require_success.py logs || exit 1; \
	done

# Downloads PyTorch, TRL and a model. It tries the plumbing of training, not learning.
grpo: $(VENV)/.installed
	$(INSTALL) --editable '.[rl]' torch==2.13.0 'trl==1.20.*'
	$(BIN)/python examples/train_grpo.py
