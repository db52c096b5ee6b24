# A front for CMake. docs/install.md describes the targets.

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
CMAKE_OPTIONS ?=
PACKAGES ?= yes

install_packages = $(if $(filter yes,$(PACKAGES)),scripts/install-packages $(1))
configure = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_OPTIONS) $(1)

.PHONY: all test demo bench install deb clean
.NOTPARALLEL:

all:
	@$(call install_packages,build)
	@test -f $(BUILD)/build.ninja || $(call configure,-DVENNET_TESTS=OFF)
	cmake --build $(BUILD) -j $(JOBS) --target vennet documents

test:
	@$(call install_packages,build test)
	@$(call configure,-DVENNET_TESTS=ON)
	cmake --build $(BUILD) -j $(JOBS)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure

# The example has faults on purpose, so status 1 is the good one.
demo: all
	@$(call install_packages,demo)
	$(BUILD)/vennet check examples/shop; test $$? -eq 1

bench: all
	@$(call install_packages,bench)
	python3 -B bench/run.py --vennet $(BUILD)/vennet --work $(BUILD)/bench-work $(BENCH_OPTIONS)

install: all
	cmake --install $(BUILD) --prefix $(PREFIX) --strip

deb: all
	@$(call install_packages,deb)
	cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)
