# Debian's own Python, which sees the python3-* packages that the tests use.
export PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

DEBUG_BIN := $(CURDIR)/.build/debug/almanac
RELEASE_BIN := $(CURDIR)/.build/release/almanac
LINTERS := .build/linters/bin
PYTEST := $(PYTHON) -m pytest --quiet
SWIFT_FILES := Package.swift Sources Tests
SHELL_FILES = $(shell grep -rlE '^\#!/(usr/bin/env ba|bin/)sh' .ci clients Tests)

ifeq ($(shell uname),Linux)
# Shared Swift libraries would nearly double the start-up time, and tie the binary to a toolchain.
RELEASE_FLAGS := --static-swift-stdlib
endif

.PHONY: build demo bench debug test test-clients golden lint format libraries test-tools linters

build: libraries
	swift build --configuration release --product almanac $(RELEASE_FLAGS)

demo: build
	@.ci/need-packages jq
	@clients/demo/run $(RELEASE_BIN)

debug: libraries
	swift build --build-tests

test: debug test-tools
	swift test --skip-build --quiet
	ALMANAC_BIN=$(DEBUG_BIN) $(PYTEST) --numprocesses 4 Tests/EndToEnd

# The editors, SDKs and packages, which take longer and install more.
test-clients: debug test-tools

bench: build test-tools
	ALMANAC_BIN=$(RELEASE_BIN) PYTHONPATH=Tests/Support $(PYTHON) Tests/Benchmarks/bench.py $(ARGS)

# Rewrites every golden file from the program as it is now. Read the diff before you commit it.
golden: debug test-tools
	ALMANAC_BIN=$(DEBUG_BIN) $(PYTEST) -m golden --rerecord Tests/EndToEnd

lint: linters
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)
	$(LINTERS)/ruff check .
	$(LINTERS)/ruff format --check .
	$(LINTERS)/mypy --strict --python-version 3.10 clients/python/src clients/generator
	shellcheck $(SHELL_FILES)

format: linters
	swift format --in-place --recursive --parallel $(SWIFT_FILES)
	$(LINTERS)/ruff check --quiet --fix-only .
	$(LINTERS)/ruff format .

libraries:
	@.ci/need-packages libcurl4-openssl-dev libsqlite3-dev

test-tools:
	@.ci/need-packages python3-pytest python3-pytest-xdist python3-jsonschema jq openssl pandoc tzdata

linters:
	@.ci/need-packages shellcheck
	@.ci/need-venv .build/linters ruff==0.17.8 mypy==2.5.0
