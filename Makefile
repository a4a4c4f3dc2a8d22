# Each target sets up what it needs in $(VENV), given Python and Rust.

PYTHON ?= python3
VENV ?= .venv
RANDOM_GAMES ?= 1000000
REFERENCE_GAMES ?= 10000
FUZZ_SECONDS ?= 180
RELEASE := 045570b
BIN := $(VENV)/bin
FUZZ_FLAGS := -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=20
NUMPY_TESTS := tests/test_api.py tests/test_examples.py tests/robustness/test_odd_arguments.py \
	tests/five_tribes/test_board_api.py tests/five_tribes/test_state.py \
	tests/grand_carnival/test_state_kernels.py \
	tests/learning/test_search_many.py tests/learning/test_vector_env.py
SOURCES := Cargo.toml Cargo.lock pyproject.toml $(shell find rust python -name __pycache__ -prune -o -print)

# rustup puts cargo here, which a shell opened before it ran does not know.
export PATH := $(PATH):$(HOME)/.cargo/bin
# cargo would take make's limit on jobs for its own, and cannot reach it through pip.
unexport MAKEFLAGS MFLAGS

.PHONY: run test quick lint lint-rust lint-python test-rust test-python test-oldest-numpy docs bench ladder strength networks soak fuzz mutants cross installs toolchain clean

run: $(VENV)/installed
	$(BIN)/meeplekit bench

test: lint test-rust test-python

# After an edit: a development build, and the tests in
# tests/$(AREA). It takes the wheel's place in $(VENV), until another target needs that again.
quick: $(VENV)/tools
	@test -n "$(AREA)" || { echo "Name a folder or a file of tests/: make quick AREA=five_tribes"; exit 2; }
	@rm -f $(VENV)/installed
	VIRTUAL_ENV=$(abspath $(VENV)) $(BIN)/maturin develop --quiet
	$(BIN)/pytest --numprocesses auto --dist worksteal --exitfirst tests/$(AREA)

lint: lint-python lint-rust

lint-rust: $(VENV)/created
	@sh scripts/check_toolchain.sh $(PYTHON) linters
	cargo fmt --check
	PYO3_PYTHON=$(abspath $(BIN))/python cargo clippy --locked --all-targets -- -D warnings
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir target --no-default-features \
		-- -D warnings

lint-python: $(VENV)/tools $(VENV)/installed
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/stubtest meeplekit._native

test-rust: toolchain
	cargo test --locked --workspace --exclude meeplekit-bindings

test-python: $(VENV)/tools $(VENV)/installed
	$(BIN)/pytest --numprocesses auto --dist worksteal

# Apart from `test`, as this numpy has no wheels for Python 3.13 and later.
test-oldest-numpy: $(VENV)/tools $(VENV)/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --upgrade --only-binary :all: \
		--target $(VENV)/oldest-numpy 'numpy==1.26.*'
	PYTHONPATH=$(abspath $(VENV))/oldest-numpy $(BIN)/pytest --numprocesses auto $(NUMPY_TESTS)

# `test` builds it too, in tests/test_site.py.
docs: $(VENV)/tools $(VENV)/installed
	$(BIN)/python scripts/site/build.py

bench: $(VENV)/tools $(VENV)/installed
	@mkdir -p .benchmarks
	$(BIN)/pytest benches --benchmark-max-time=0.1 --benchmark-min-rounds=2 \
		--benchmark-columns=min,median,iqr,rounds --benchmark-json=.benchmarks/latest.json

# Such as LADDER="al_cabohne --games 400 --workers 2".
ladder: $(VENV)/installed
	$(BIN)/python benches/ladder.py $(LADDER)

strength: $(VENV)/installed $(VENV)/released/installed
	$(BIN)/python benches/strength.py $(VENV)/released/bin/python $(STRENGTH)

networks: $(VENV)/tools $(VENV)/installed
	$(BIN)/python scripts/train_networks.py

soak: $(VENV)/tools $(VENV)/installed
	cargo run --locked --profile checked --example soak -- $(RANDOM_GAMES)
	FOLLOWED_GAMES=1000 cargo test --locked --profile checked -p meeplekit-games --test follow
	$(BIN)/python tests/soak.py $(REFERENCE_GAMES)

# No sanitizer, which would need a nightly compiler. Overflow checks and debug assertions are on.
fuzz: $(VENV)/tools $(VENV)/installed
	cargo fuzz --version || cargo install --locked cargo-fuzz
	$(BIN)/pip install --quiet --disable-pip-version-check atheris
	$(BIN)/python fuzz/seeds.py
	set -e; for target in $$(cargo fuzz list); do \
		cargo fuzz run --sanitizer none --debug-assertions $$target -- $(FUZZ_FLAGS); done
	set -e; for target in record typed_position typed_pad; do mkdir -p fuzz/artifacts/$$target; \
		$(BIN)/python fuzz/files.py fuzz/corpus/$$target $(FUZZ_FLAGS) \
			-artifact_prefix=fuzz/artifacts/$$target/; done
	mkdir -p fuzz/artifacts/journal
	$(BIN)/python fuzz/journal.py fuzz/corpus/journal $(FUZZ_FLAGS) \
		-artifact_prefix=fuzz/artifacts/journal/
	mkdir -p fuzz/artifacts/table
	$(BIN)/python fuzz/table.py fuzz/corpus/table $(FUZZ_FLAGS) -artifact_prefix=fuzz/artifacts/table/

mutants: $(VENV)/tools $(VENV)/installed
	cargo mutants --version || cargo install --locked cargo-mutants
	-cargo mutants
	$(BIN)/python scripts/retry_mutants.py

cross: $(VENV)/installed
	bash scripts/cross.sh $(abspath $(BIN))/python

installs: toolchain
	bash scripts/try_installs.sh $(PYTHON)

toolchain:
	@sh scripts/check_toolchain.sh $(PYTHON)

$(VENV)/created: | toolchain
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/tools: requirements-dev.txt $(VENV)/created
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@

# The wheel that users get, not an editable copy: tests and figures count for that.
$(VENV)/installed: $(SOURCES) $(VENV)/created
	@echo "Building meeplekit; this takes about two minutes."
	$(BIN)/pip install --quiet --disable-pip-version-check .
	@touch $@

# Release 0.2.0, which `strength` plays against.
$(VENV)/released/installed: $(VENV)/created
	$(PYTHON) -m venv $(VENV)/released
	git archive --prefix=source/ --output $(VENV)/released/source.tar $(RELEASE)
	tar -xf $(VENV)/released/source.tar -C $(VENV)/released
	$(VENV)/released/bin/pip install --quiet --disable-pip-version-check $(abspath $(VENV))/released/source
	@touch $@

clean:
	rm -rf $(VENV) target dist .benchmarks fuzz/target
