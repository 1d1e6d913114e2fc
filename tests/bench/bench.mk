# Builds the benchmarks and their baselines.

RUNS ?= 5
.PHONY: bench bench-deps

BASELINES := $(addprefix build/bench/,tandem_plain futex_relay wolfsheep_plain walkers_tasks window_meter \
             process_loads)

bench: build/throng $(BASELINES) ## time throng beside its baselines (ONLY=ROW, RUNS=5)
	@tests/bench/compare $(RUNS) $(ONLY)

bench-deps: | $(AFTER_DEPS)
	@.ci/install-missing $(BENCH_PACKAGES)
	@mkdir -p build/bench

# The goals were set against baselines built with these flags.
build/bench/tandem_plain: tests/bench/tandem_plain.c | bench-deps
	$(CC) -O2 $< -lm -o $@
build/bench/futex_relay: tests/bench/futex_relay.c | bench-deps
	$(CC) -O2 -pthread $< -o $@
build/bench/wolfsheep_plain: tests/bench/wolfsheep_plain.c | bench-deps
	$(CC) -std=c11 -O3 -march=native $< -o $@
# As a user's program: it calls the shared library.
build/bench/process_loads: tests/bench/process_loads.c $(call shared_in,build) | bench-deps
	$(CC) -O2 $< $$(PKG_CONFIG_PATH=build/lib/pkgconfig pkg-config --cflags --libs throng) \
	    -Wl,-rpath,$(CURDIR)/build/lib -o $@
build/bench/window_meter: build/tests/bench/window_meter.o build/tests/support/display.o \
                          build/libthrong-app.a build/libthrong.a | bench-deps
	$(CC) $(CFLAGS) $^ $(LINK) -o $@
build/bench/%: build/tests/bench/%.o build/libthrong-app.a build/libthrong.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $^ $(LINK) -o $@
build/bench/walkers_tasks: tests/bench/walkers_tasks.adb | bench-deps
	cd $(@D) && gnatmake -q -O2 -gnatp ../../$<
