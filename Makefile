# Debian's own Python, which sees the python3-* packages that the tests use.
export PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

DEBUG_BIN := $(CURDIR)/.build/debug/almanac
RELEASE_BIN := $(CURDIR)/.build/release/almanac
STRIPPED_BIN := .build/almanac
LINTERS := .build/linters/bin
PYTEST := $(PYTHON) -m pytest --quiet
SWIFT_FILES := Package.swift Sources Tests
SHELL_FILES = $(shell grep -rlE '^\#!/(usr/bin/env ba|bin/)sh' .ci Scripts clients Tests)

ifeq ($(shell uname),Linux)
# Shared Swift libraries would nearly double the start-up time, and tie the binary to a toolchain.
RELEASE_FLAGS := --static-swift-stdlib --disable-local-rpath
# Loading the C++ library, which only Swift's runtime uses, was a seventh of the start-up time.
STATIC_LIBRARIES := .build/static
RELEASE_FLAGS += -Xswiftc -L$(STATIC_LIBRARIES) -Xswiftc -Xclang-linker -Xswiftc -static-libgcc
RELEASE_FLAGS += -Xlinker --no-export-dynamic
# Packed relocations save a tenth of the start-up time and 1.5 MiB. They need glibc 2.36 and lld.
ifneq ($(shell getconf GNU_LIBC_VERSION | awk -F '[ .]' '$$2 > 2 || $$3 >= 36'),)
RELEASE_FLAGS += -Xswiftc -use-ld=lld -Xlinker -zpack-relative-relocs
endif
endif

.PHONY: build install uninstall dist demo bench debug test test-clients stress golden lint format
.PHONY: release libraries test-tools client-tools linters

build: libraries
	@$(MAKE) --no-print-directory release

# The same without installing any package, as pip needs it.
release: $(STATIC_LIBRARIES)
	swift build --configuration release --product almanac $(RELEASE_FLAGS)
	Scripts/notices >.build/NOTICES
	strip -o $(STRIPPED_BIN) $(RELEASE_BIN)

# The linker then finds the archive before the shared library. Without an archive it uses the latter.
$(STATIC_LIBRARIES):
	mkdir -p $@
	ln -sf "$$(clang -print-file-name=libstdc++.a)" $@

# Built only when out of date, so that `make && sudo make install` needs no Swift on root's PATH.
$(STRIPPED_BIN): Package.swift $(shell find Sources)
	$(MAKE) build

# These two honour PREFIX (/usr/local) and DESTDIR.
install: $(STRIPPED_BIN)
	@Scripts/install $(STRIPPED_BIN)

uninstall:
	@Scripts/install --remove

dist: $(STRIPPED_BIN)
	@Scripts/need-packages dpkg-dev flit python3-wheel
	@Scripts/link-portable .build/almanac-portable
	@Scripts/dist $(STRIPPED_BIN) .build/almanac-portable

demo: build
	@Scripts/need-packages jq
	@clients/demo/run $(RELEASE_BIN)

debug: libraries
	swift build --build-tests --explicit-target-dependency-import-check error

test: debug test-tools
	swift test --skip-build --quiet
	Tests/Fuzz/build --check
	ALMANAC_BIN=$(DEBUG_BIN) $(PYTEST) --numprocesses 4 Tests/EndToEnd Tests/Faults Tests/Compatibility

# The editors, SDKs and packages, which take longer and install more.
test-clients: debug test-tools client-tools test-vscode
	ALMANAC_BIN=$(DEBUG_BIN) $(PYTEST) Tests/Clients

# The fault tests at full length, then the fuzzers. ALMANAC_SEED chooses other random faults.
stress: build test-tools
	ALMANAC_STRESS=1 ALMANAC_BIN=$(RELEASE_BIN) $(PYTEST) --numprocesses 2 Tests/Faults
	Tests/Fuzz/build
	$(PYTEST) --capture no Tests/Fuzz

bench: build test-tools
	@Scripts/need-packages r-doc-pdf
	ALMANAC_BIN=$(CURDIR)/$(STRIPPED_BIN) PYTHONPATH=Tests/Support $(PYTHON) Tests/Benchmarks/bench.py $(ARGS)

# Rewrites every golden file from the program as it is now. Read the diff before you commit it.
golden: debug test-tools
	ALMANAC_BIN=$(DEBUG_BIN) $(PYTEST) -m golden --rerecord Tests/EndToEnd

lint: linters lint-vscode
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)
	$(LINTERS)/ruff check .
	$(LINTERS)/ruff format --check .
	$(LINTERS)/mypy --strict --python-version 3.10 clients/python/src clients/generator Scripts/*.py
	shellcheck $(SHELL_FILES)

format: linters
	swift format --in-place --recursive --parallel $(SWIFT_FILES)
	$(LINTERS)/ruff check --quiet --fix-only .
	$(LINTERS)/ruff format .

libraries:
	@Scripts/need-packages libcurl4-openssl-dev libsqlite3-dev 'libxml2|libxml2-16' 'libzip4|libzip4t64|libzip5'
	@Scripts/need-packages libfreexl1 poppler-utils poppler-data qpdf tzdata

test-tools:
	@Scripts/need-packages python3-pytest python3-pytest-xdist python3-jsonschema jq openssl pandoc strace git
	@Scripts/need-packages citation-style-language-styles
	@Scripts/need-packages python3-openpyxl python3-pyte zsh fish man-db
	@Scripts/need-packages debian-history developers-reference live-manual-epub

client-tools: linters
	@Scripts/need-packages emacs-nox elpa-eglot elpa-markdown-mode vim git pipx
	@Scripts/need-packages texlive-latex-base texlive-latex-recommended texlive-bibtex-extra biber
	@Scripts/need-conda .build/nvim nvim=0.12.2
	@Scripts/need-venv .build/auditwheel auditwheel==6.4.2
	@Scripts/need-venv .build/mcp1 mcp==1.30.0
	@Scripts/need-venv .build/mcp2 mcp==2.4.1 python-lsp-jsonrpc==1.1.2

linters:
	@Scripts/need-packages shellcheck
	@Scripts/need-venv .build/linters ruff==0.17.8 mypy==2.5.0

# The VS Code extension.
.PHONY: vsix test-vscode vscode-screenshots vscode-tools lint-vscode
JS_LINTERS := $(CURDIR)/.build/js-linters
VSCODE_PYTEST := ALMANAC_BIN=$(DEBUG_BIN) .build/playwright/bin/pytest --quiet
VSCODE_PICTURES := library-light book-light epub-light reader-dark year-light duplicates-dark weather-dark

vsix:
	$(PYTHON) clients/vscode/tools/pack.py dist/almanac.vsix

test-vscode: debug vsix vscode-tools
	$(VSCODE_PYTEST) Tests/VSCode

vscode-screenshots: debug vsix vscode-tools
	@Scripts/need-packages fonts-inter pngquant
	ALMANAC_SCREENSHOTS=.build/screenshots FONTCONFIG_FILE=$(CURDIR)/Tests/VSCode/fonts.conf \
		$(VSCODE_PYTEST) Tests/VSCode/test_appearance.py
	for name in $(VSCODE_PICTURES:%=vscode-%.png); do \
		pngquant --speed 1 - <.build/screenshots/$$name >docs/images/$$name || exit; \
	done

vscode-tools:
	@Scripts/need-packages chromium fonts-dejavu-core fonts-noto-color-emoji tzdata
	@Scripts/need-conda .build/code-server code-server=4.114.0
	@Scripts/need-venv .build/playwright playwright==1.66.1 pytest==9.2.0 jsonschema==4.26.0 \
		openpyxl==3.1.5

lint-vscode: export CONDA_PREFIX := $(JS_LINTERS)
lint-vscode: linters
	@Scripts/need-conda $(JS_LINTERS) typescript=5.9 eslint=10
	$(LINTERS)/mypy --strict clients/vscode/tools
	$(PYTHON) clients/vscode/tools/server_types.py Schemas/openrpc.json >clients/vscode/types/server.d.ts
	PATH="$(JS_LINTERS)/bin:$$PATH" tsc --checkJs --project clients/vscode
	PATH="$(JS_LINTERS)/bin:$$PATH" eslint --max-warnings 0 clients/vscode
