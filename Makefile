# Short names for everyday commands. The build itself is CMake's: see docs/building.md.

BUILD := build/release
JOBS := $(shell getconf _NPROCESSORS_ONLN)
CONFIGURE := cmake --preset release --log-level=NOTICE -DWICK_BUILD_IO=ON -DWICK_BUILD_COMMAND=ON

.PHONY: all demo test bench arduino format pin-hashes clean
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

arduino:
	@scripts/install-packages.sh build
	$(CONFIGURE)
	cmake --build $(BUILD) --target wick_arduino
	@echo "The Arduino and PlatformIO library is $(CURDIR)/$(BUILD)/arduino/Wick.zip, and the folder beside it."

format:
	@scripts/install-packages.sh format
	find include src tests bench examples arduino \( -name '*.[ch]' -o -name '*.ino' \) -exec clang-format $(FORMAT_FLAGS) -i {} +

# Run this after a change that is meant to alter the simulation or the pixels.
pin-hashes:
	@scripts/install-packages.sh build test
	$(CONFIGURE) -DWICK_BUILD_TESTS=ON
	cmake --build $(BUILD) --target determinism_hashes
	$(BUILD)/tests/determinism/determinism_hashes > $(BUILD)/hashes.txt
	cp $(BUILD)/hashes.txt tests/determinism/pinned.txt

clean:
	rm -rf build
