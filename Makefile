# Short names for the common jobs. CMake does the building: see docs/install.md.

export PATH := $(CURDIR)/build/venv/bin:$(PATH)

.PHONY: all demo test test-full proofs mutants coverage lint generate reference bench bench-quick clean

all:
	cmake -S . -B build/release
	cmake --build build/release --parallel $$(getconf _NPROCESSORS_ONLN)

demo:
	@tools/setup.sh build
	@$(MAKE) --no-print-directory all
	@examples/demo.sh build/release/neoncurve

test:
	@tools/setup.sh test
	python3 tests/run.py

test-full:
	@tools/setup.sh full
	NCV_TEST_FULL=1 python3 tests/run.py

proofs:
	@tools/setup.sh test
	PYTHONPATH=tools python3 -m prove

mutants:
	@tools/setup.sh test
	PYTHONPATH=tools python3 -m mutate

coverage:
	@tools/setup.sh test
	python3 tools/source_coverage.py

lint:
	@tools/setup.sh lint
	python3 tests/run.py --configure-only
	tools/lint.sh

generate:
	python3 -m gen
	python3 -m cli.generate

reference:
	tools/reference.sh

bench:
	@tools/setup.sh bench
	python3 -m bench --publish

bench-quick:
	@tools/setup.sh test
	python3 -m bench

clean:
	rm -rf build
