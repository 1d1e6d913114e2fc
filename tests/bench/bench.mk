# Builds the benchmarks and their baselines.

RUNS ?= 5
.PHONY: bench scaling bench-deps

BASELINES := $(addprefix build/bench/,tandem_plain futex_relay wolfsheep_plain walkers_tasks window_meter \
             process_loads)

bench: build/throng $(BASELINES) ## time throng beside its baselines (ONLY=ROW, RUNS=5)
	@tests/bench/compare $(RUNS) $(ONLY)

scaling: build/throng $(addprefix build/bench/,library_loads window_tour carwash.so snails.so) ## time each feature at two sizes (ONLY=PATTERN)
	@tests/bench/scaling '$(ONLY)'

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
# As a user's programs and plugins: they call the shared library.
AS_A_USER = $$(PKG_CONFIG_PATH=build/lib/pkgconfig pkg-config --cflags --libs throng) \
            -Wl,-rpath,$(CURDIR)/build/lib
build/bench/%_loads: tests/bench/%_loads.c $(call shared_in,build) | bench-deps
	$(CC) -O2 $< $(AS_A_USER) -o $@
build/bench/%.so: docs/tutorial/%.c $(call shared_in,build) | bench-deps
	$(CC) -O2 -shared -fPIC $< $(AS_A_USER) -o $@
build/bench/window_%: build/tests/bench/window_%.o build/tests/support/display.o \
                      build/libthrong-app.a build/libthrong.a | bench-deps
	$(CC) $(CFLAGS) $^ $(LINK) -o $@
build/bench/%: build/tests/bench/%.o build/libthrong-app.a build/libthrong.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $^ $(LINK) -o $@
build/bench/walkers_tasks: tests/bench/walkers_tasks.adb | bench-deps
	cd $(@D) && gnatmake -q -O2 -gnatp ../../$<
