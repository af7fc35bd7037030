# Each target installs what it is missing, then leaves the work to CMake and Ninja or to a script.
# DEVELOPERS.md describes them.

PYTHON := .venv/bin/python

.PHONY: all install uninstall package run demo test tidy coverage toolchains acceptance fuzz soak bench lint format reference freeze clean tools sanitize build-tools test-tools
.NOTPARALLEL: # Ninja uses every core, and installers cannot share.
.SILENT:
MAKEFLAGS += --no-print-directory

all: build-tools
	test -f build/build.ninja || cmake -G Ninja -B build --log-level=WARNING
	cmake --build build

install uninstall: export PREFIX ?= /usr/local

install: all
	packaging/prefix.sh install fray $(if $(filter no,$(TOOLCHAINS)),,toolchains)

uninstall:
	packaging/prefix.sh uninstall

package: all
	scripts/install.sh package
	packaging/package.sh

run: all
	build/fray serve --contest snake --room gallery --room arena,fill=6,set.skill=2 --open-rooms $(FLAGS)

demo: all
	build/fray match snake examples/snake_bot.py house house house --record build/demo.replay
	build/fray replay export build/demo.replay build/demo.html
	printf '\nReplay: %s\nOpen this page to watch it: %s\n' "$$PWD/build/demo.replay" "$$PWD/build/demo.html"

test: test-tools all sanitize
	$(PYTHON) scripts/run_tests.py

tidy: sanitize
	$(PYTHON) scripts/lint.py clang-tidy

coverage: test-tools all
	test -f build/coverage/build.ninja || \
	  cmake -G Ninja -B build/coverage --log-level=WARNING -DFRAY_COVERAGE=ON
	cmake --build build/coverage
	$(PYTHON) scripts/line_coverage.py

toolchains:
	scripts/install.sh toolchains

acceptance: test-tools tools sanitize
	scripts/install.sh acceptance
	scripts/install.sh openarena
	scripts/install.sh proxies
	scripts/install.sh podman
	$(PYTHON) scripts/lint.py --thorough clang-tidy
	FRAY=build/fray $(PYTHON) -m pytest -m acceptance

fuzz: test-tools
	test -f build/fuzz/build.ninja || \
	  cmake -G Ninja -B build/fuzz --log-level=WARNING -DFRAY_FUZZ=ON -DCMAKE_C_COMPILER=clang
	cmake --build build/fuzz --target fuzzer
	$(PYTHON) scripts/fuzz.py $(if $(MINUTES),--minutes $(MINUTES)) $(TARGETS)

soak: test-tools all
	FRAY=build/fray SOAK_MINUTES=$(or $(MINUTES),30) SOAK_LOAD=$(or $(LOAD),1) \
	  $(PYTHON) -m pytest -q -s -m acceptance tests/soak

bench: tools
	scripts/install.sh bench
	scripts/install.sh openarena
	scripts/install.sh ioquake3
	bench/.venv/bin/python bench/run.py $(ROWS)

lint: sanitize
	$(PYTHON) scripts/lint.py

format: test-tools
	$(PYTHON) scripts/lint.py --format

reference: test-tools all
	$(PYTHON) scripts/reference.py

freeze: test-tools all
	PYTHONPATH=$$(printf %s: tests tests/*/ scripts)bench $(PYTHON) tests/compatibility/freeze.py

clean:
	rm -rf build

tools: all
	cmake --build build --target tools

sanitize: test-tools
	test -f build/sanitize/build.ninja || \
	  cmake -G Ninja -B build/sanitize --log-level=WARNING -DFRAY_SANITIZE=ON
	cmake --build build/sanitize

build-tools:
	scripts/install.sh build

test-tools:
	scripts/install.sh test
