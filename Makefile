# Short names for everyday commands. The build itself is CMake's: see docs/building.md.

BUILD := build/release
JOBS := $(shell getconf _NPROCESSORS_ONLN)
CONFIGURE := cmake --preset release --log-level=NOTICE -DWICK_BUILD_IO=ON -DWICK_BUILD_COMMAND=ON

.PHONY: all demo test bench web web-wasm test-web bench-web windows package coverage figures arduino docs format \
	pin-hashes clean
.NOTPARALLEL:

all:
	@scripts/install-packages.sh build
	$(CONFIGURE)
	cmake --build $(BUILD) --target wick_command

demo: all
	$(BUILD)/src/cli/wick render campfire --loop -o build/campfire.webp
	@echo "The campfire is in $(CURDIR)/build/campfire.webp; open it in a web browser."
# Only where a person is watching: at a terminal, with a display, and not in CI.
	@if [ -z "$$CI" ] && [ -t 1 ] && { [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; }; then \
		echo "Now it is live in a window; press Escape to close that."; \
		$(BUILD)/src/cli/wick play campfire || true; \
	fi

test:
	@scripts/install-packages.sh build test
	$(CONFIGURE) -DWICK_BUILD_TESTS=ON
	cmake --build $(BUILD)
	ctest --preset release --parallel $(JOBS)

# For example: make bench ARGS="fire 'sprites-*' --isa avx2"
bench:
	@scripts/install-packages.sh build bench-build bench-run $(if $(findstring --blender,$(ARGS)),blender)
	$(CONFIGURE) -DWICK_BUILD_BENCH=ON
	cmake --build $(BUILD) --target wick_bench
	$(BUILD)/bench/wick_bench $(ARGS)

# JSON_C_SOURCE may name the unpacked source of json-c. Otherwise Debian's is downloaded.
JSON_C_SOURCE ?= build/json-c
WEB_SCRIPT := cd web && node --import tsx

web: export JSON_C_SOURCE := $(abspath $(JSON_C_SOURCE))
web: web-wasm
	$(WEB_SCRIPT) scripts/build-package.ts
	$(WEB_SCRIPT) scripts/pack-tarball.ts
	$(WEB_SCRIPT) scripts/build-studio.ts
	@echo "The studio is $(CURDIR)/build/web/index.html; open it in a web browser. The package is beside it."

# Debian's Emscripten needs this to find its own modules.
web-wasm: export NODE_PATH := /usr/share/nodejs
web-wasm:
	@scripts/install-packages.sh web
	@scripts/fetch-json-c.sh $(JSON_C_SOURCE)
	@[ -L web/node_modules ] || [ web/node_modules/.package-lock.json -nt web/package-lock.json ] || npm ci --prefix web
	emcmake cmake -S web/native -B build/web-native -G Ninja --log-level=NOTICE -DCMAKE_BUILD_TYPE=Release \
		-DWICK_JSON_C_SOURCE=$(abspath $(JSON_C_SOURCE))
	cmake --build build/web-native
	$(WEB_SCRIPT) scripts/pack-wasm.ts ../build/web-native

test-web: all web
	@scripts/install-packages.sh web-test
	npm test --prefix web

# For example: make bench-web ARGS="fountain --rounds 3"
bench-web: all web
	$(WEB_SCRIPT) bench/main.ts $(ARGS)

WINDOWS_CFLAGS := -O3 -DNDEBUG

windows:
	@scripts/install-packages.sh windows
	@scripts/fetch-json-c.sh $(JSON_C_SOURCE)
	cmake --preset windows --log-level=NOTICE -DWICK_JSON_C_SOURCE=$(abspath $(JSON_C_SOURCE)) \
		-DCMAKE_C_FLAGS_RELEASE='$(WINDOWS_CFLAGS)'
	cmake --build --preset windows
	cpack --config build/windows/CPackConfig.cmake -B build/packages
	@echo "The Windows command is $(CURDIR)/build/windows/src/cli/wick.exe, and needs no other file. Its zip is in build/packages."

# Reruns every row that has a goal, and draws the chart. ARGS may add peers.
FIGURES := $(abspath build/figures.tsv)
FIGURE_FLAGS = --figures $(FIGURES) --rounds 5 --blender $(ARGS) fountain 'fountain-*' 'fire*' 'sprites-*' campfire \
	'heat-*0' fluid 'scale-*million' 'scale-*-instances' spikes-campfire spikes-fireworks spikes-one-shots 'threads-*'

figures: all web
	@scripts/install-packages.sh bench-build bench-run blender chart
	$(CONFIGURE) -DWICK_BUILD_BENCH=ON
	cmake --build $(BUILD) --target wick_bench
	rm -f $(FIGURES)
	$(BUILD)/bench/wick_bench $(FIGURE_FLAGS)
	if grep -q '^avx512' $(FIGURES); then $(BUILD)/bench/wick_bench --isa avx2 $(FIGURE_FLAGS); fi
	$(WEB_SCRIPT) bench/main.ts --figures $(FIGURES) --rounds 5 fountain
	python3 bench/chart.py $(FIGURES) docs/images/performance.svg

# Shared libraries, so that their users need none of the development packages. Run `make web` first for the studio.
package:
	@scripts/install-packages.sh build package
	cmake --preset shared --log-level=NOTICE -DWICK_BUILD_IO=ON -DWICK_BUILD_COMMAND=ON
	cmake --build --preset shared
	cpack --config build/shared/CPackConfig.cmake -B build/packages

coverage:
	@scripts/install-packages.sh build test coverage
	cmake --preset coverage --log-level=NOTICE -DWICK_BUILD_TESTS=ON
	cmake --build --preset coverage
	scripts/coverage.sh
	@echo "Each line is in $(CURDIR)/build/coverage/report/index.html."

arduino:
	@scripts/install-packages.sh build
	$(CONFIGURE)
	cmake --build $(BUILD) --target wick_arduino
	@echo "The Arduino and PlatformIO library is $(CURDIR)/$(BUILD)/arduino/Wick.zip, and the folder beside it."

# Renews the pages that are made from the property table and from the headers.
docs:
	@scripts/install-packages.sh build test
	$(CONFIGURE) -DWICK_BUILD_TESTS=ON
	cmake --build $(BUILD) --target effect_reference_test
	WICK_UPDATE_DOCS=1 $(BUILD)/tests/effect_reference_test
	scripts/make-api-reference.sh > $(BUILD)/api.md
	cp $(BUILD)/api.md docs/api.md

format:
	@scripts/install-packages.sh format
	find include src tests bench examples arduino web/native \( -name '*.[ch]' -o -name '*.ino' \) -exec clang-format $(FORMAT_FLAGS) -i {} +

# Run this after a change that is meant to alter the simulation or the pixels.
pin-hashes:
	@scripts/install-packages.sh build test
	$(CONFIGURE) -DWICK_BUILD_TESTS=ON
	cmake --build $(BUILD) --target determinism_hashes
	$(BUILD)/tests/determinism/determinism_hashes > $(BUILD)/hashes.txt
	cp $(BUILD)/hashes.txt tests/determinism/pinned.txt

clean:
	rm -rf build web/generated
