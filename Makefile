# Builds, tests and measures throng. `make help` lists the targets; all output goes to build/.

CFLAGS ?= -O3 -g -flto=auto -fno-tree-vectorize
CLANG ?= clang
FUZZ_SECONDS ?= 60
RUNS ?= 5

LIBRARY_FOLDERS := base kernel engine model grid network signals classics ecology
LIBRARIES := inih libutf8proc zlib libpng jansson cairo fontconfig harfbuzz fribidi sdl2
APP_FOLDERS := animation draw experiment debug screen editor cli

BUILD_PACKAGES := gcc libc6-dev pkgconf libboost-context-dev libcsv-dev zlib1g-dev libinih-dev libutf8proc-dev libjansson-dev \
                  libpng-dev libcairo2-dev libharfbuzz-dev libfribidi-dev libsdl2-dev fonts-dejavu-core
TEST_PACKAGES := xvfb xdotool libcmocka-dev clang clang-format clang-tidy libclang-rt-dev llvm ffmpeg \
                 libxml2-utils poppler-utils python3-biopython libnetcdf-dev netcdf-bin \
                 libopenmpi-dev openmpi-bin
BENCH_PACKAGES := hyperfine valgrind gnat jq time xvfb xdotool

ifeq ($(filter clean format,$(MAKECMDGOALS)),)
MAKEFLAGS += -j$(shell nproc)
endif
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all help deps run test unit tsan asan sanitize lint lint-format lint-layers lint-docs \
        format docs bench bench-deps fuzz clean

all: build/throng ## build build/throng

help: ## list these targets
	@sed -n 's/^\([a-z]*\):.*## \(.*\)/\1|\2/p' Makefile | \
	    awk -F'|' '{ printf "  make %-9s %s\n", $$1, $$2 }'

clean: ## remove build/
	rm -rf build

# ---- Packages ----

# Whatever needs a package waits for `deps` if that is among the goals, so `make -j deps run` works.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))
ONLY_RUNNING := $(if $(filter-out deps all run,$(MAKECMDGOALS)),,$(filter all run,$(MAKECMDGOALS)))

deps: ## install the Debian packages that are missing (with `run` alone, no test tools)
	@.ci/install-missing $(BUILD_PACKAGES) $(if $(ONLY_RUNNING),,$(TEST_PACKAGES))

# ---- Building ----

sources_in = $(wildcard $(1:%=src/%/*.c))
LIBRARY_SOURCES := $(call sources_in,$(LIBRARY_FOLDERS))
APP_SOURCES := $(filter-out src/cli/main.c,$(call sources_in,$(APP_FOLDERS)))
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
CODE := $(wildcard include/*/*.h src/*/*.[ch] tests/*/*.[ch])

# These call pkg-config, so only recipes may expand them.
COMPILE = -std=gnu11 -D_GNU_SOURCE -pthread -ffp-contract=off -Iinclude -Isrc \
          $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES))) $(CPPFLAGS)
LINK = -pthread $(LDFLAGS) -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES)) -lcsv -l:libboost_context.a -lm
STRICT := -Wall -Wextra -Wconversion -Werror
for_tests = -Wall -Wextra -Itests -DTHRONG_PROGRAM='"$(1)"'

# NetCDF is optional. It is loaded when a run asks for it, by the name that it has here.
NETCDF_LIBRARY = $(shell objdump -p "$$($(CC) -print-file-name=libnetcdf.so)" 2>/dev/null | sed -n 's/ *SONAME *//p')
%/netcdf_file.o %/netcdf_file.c.ok: CPPFLAGS += $(NETCDF_LIBRARY:%=-DNETCDF_LIBRARY='"%"')

# $(call variant,FOLDER,COMPILER AND FLAGS,PROGRAM THAT ITS TESTS DRIVE)
# Archives depend on the source folders too, so that a deleted file leaves them.
define variant
$(1)/src/%.o: src/%.c Makefile | $(AFTER_DEPS)
	@mkdir -p $$(@D)
	@echo "compile $$@"
	@$(2) $$(COMPILE) $(STRICT) -MMD -MP -c $$< -o $$@
$(1)/tests/%.o: tests/%.c Makefile | $(AFTER_DEPS)
	@mkdir -p $$(@D)
	@echo "compile $$@"
	@$(2) $$(COMPILE) $(call for_tests,$(3)) -MMD -MP -c $$< -o $$@
$(1)/libthrong.a: $(LIBRARY_SOURCES:%.c=$(1)/%.o) $(sort $(dir $(LIBRARY_SOURCES)))
$(1)/libthrong-app.a: $(APP_SOURCES:%.c=$(1)/%.o) $(sort $(dir $(APP_SOURCES)))
$(1)/libsupport.a: $(SUPPORT_SOURCES:%.c=$(1)/%.o) tests/support/
$(1)/throng: $(1)/src/cli/main.o $(1)/libthrong-app.a $(1)/libthrong.a
	@echo "link    $$@"
	@$(2) $$^ $$(LINK) -o $$@
$(1)/tests/%_test: $(1)/tests/%_test.o $(1)/libsupport.a $(1)/libthrong-app.a $(1)/libthrong.a
	@$(2) $$^ $$(LINK) -lcmocka -o $$@
$(patsubst %.c,$(1)/%.run,$(shell grep -l -e PROGRAM_TEST -e scratch_enter tests/*/*_test.c)): $(3)
-include $(wildcard $(1)/src/*/*.d $(1)/tests/*/*.d)
endef

# Open MPI is optional. Only its header is needed here, as the library is loaded under mpirun.
%/mpi_link.o %/mpi_link.c.ok: CPPFLAGS += $(patsubst -I%,-isystem %,$(shell pkg-config --cflags ompi-c 2>/dev/null))

SANITIZED := $(CLANG) -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all
ADDRESS := -fsanitize=address -fsanitize=undefined
$(eval $(call variant,build,$(CC) $(CFLAGS),build/throng))
$(eval $(call variant,build/plain,$(CC) -O1 -g,build/throng))
$(eval $(call variant,build/tsan,$(SANITIZED) -fsanitize=thread,build/tsan/throng))
$(eval $(call variant,build/asan,$(SANITIZED) $(ADDRESS),build/asan/throng))
$(eval $(call variant,build/fuzz,$(SANITIZED) $(ADDRESS) -fsanitize=fuzzer-no-link,build/throng))

build/%.a:
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

# ---- Running ----

# Status 130 is an interruption, such as closing the window.
run: build/throng ## run the salp bloom in a window; without a display, leave build/salps.png
	build/throng run config/salps.ini $(if $(DISPLAY)$(WAYLAND_DISPLAY),--view window, \
	    --snapshot build/salps.png --snapshot-at 78) || [ $$? = 130 ]

# ---- Testing ----

# The paths that have ONLY in them. If none has, a name that says so and cannot be made.
matching = $(strip $(foreach path,$(1),$(if $(findstring $(or $(ONLY),/),$(path)),$(path))))
chosen = $(or $(call matching,$(1)),no-path-has-$(firstword $(ONLY)))

runs_in = $(patsubst %.c,$(1)/%.run,$(call chosen,$(wildcard tests/*/*_test.c)))

test: unit sanitize lint ## everything that CI runs
unit: $(call runs_in,build/plain) ## run the tests, or those whose path has ONLY=TEXT in it
tsan: $(call runs_in,build/tsan) ## the same under ThreadSanitizer
asan: $(call runs_in,build/asan) ## the same under AddressSanitizer and UBSan
sanitize: tsan asan ## both of those

export ASAN_OPTIONS ?= allocator_may_return_null=1
export LSAN_OPTIONS ?= suppressions=$(CURDIR)/tests/support/leaks.supp:print_suppressions=0
export TSAN_OPTIONS ?= halt_on_error=1:allocator_may_return_null=1
export UBSAN_OPTIONS ?= print_stacktrace=1

# Tests run side by side, so each keeps its output in a log, which is shown if it fails.
build/%_test.run: build/%_test
	@timeout 300 $< >$<.log 2>&1 || { cat $<.log; echo "FAILED  $<"; exit 1; }
	@echo "passed  $< ($$(grep -c '^\[ *OK \]' $<.log) tests)"

FUZZERS := $(patsubst %.c,build/fuzz/%,$(wildcard tests/fuzz/*$(ONLY)*_fuzz.c))

fuzz: $(FUZZERS:%=%.run) ## run each fuzzer, or ONLY=NAME, for FUZZ_SECONDS

build/fuzz/%_fuzz: build/fuzz/%_fuzz.o build/fuzz/libthrong-app.a build/fuzz/libthrong.a
	@$(SANITIZED) $(ADDRESS) -fsanitize=fuzzer $^ $(LINK) -o $@

build/fuzz/%_fuzz.run: build/fuzz/%_fuzz
	@mkdir -p $<.corpus
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=$<. \
	    $(addprefix -dict=,$(wildcard $*.dict)) $<.corpus $(wildcard $*/) config

# ---- Measuring ----

BASELINES := $(addprefix build/bench/,tandem_plain wolfsheep_plain walkers_tasks window_meter)

bench: build/throng $(BASELINES) ## time throng beside its baselines (ONLY=ROW, RUNS=5)
	@tests/bench/compare $(RUNS) $(ONLY)

bench-deps: | $(AFTER_DEPS)
	@.ci/install-missing $(BENCH_PACKAGES)
	@mkdir -p build/bench

# The goals were set against baselines built with these flags.
build/bench/tandem_plain: tests/bench/tandem_plain.c | bench-deps
	$(CC) -O2 $< -lm -o $@
build/bench/wolfsheep_plain: tests/bench/wolfsheep_plain.c | bench-deps
	$(CC) -std=c11 -O3 -march=native $< -o $@
build/bench/window_meter: build/tests/bench/window_meter.o build/tests/support/display.o \
                          build/libthrong-app.a build/libthrong.a | bench-deps
	$(CC) $(CFLAGS) $^ $(LINK) -o $@
build/bench/%: build/tests/bench/%.o build/libthrong-app.a build/libthrong.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $^ $(LINK) -o $@
build/bench/walkers_tasks: tests/bench/walkers_tasks.adb | bench-deps
	cd $(@D) && gnatmake -q -O2 -gnatp ../../$<

# ---- Style and documents ----

TIDIED := $(call chosen,$(filter %.c,$(CODE)))

lint: lint-format lint-layers $(if $(ONLY),,lint-docs) $(TIDIED:%=build/lint/%.ok) ## check format, layers, the reference page and clang-tidy (ONLY=TEXT)

lint-format: | $(AFTER_DEPS)
	@clang-format --dry-run --Werror $(call chosen,$(CODE))

lint-layers:
	@.ci/check-layers

lint-docs: build/throng
	@build/throng help --markdown | diff -u docs/reference.md - || \
	    { echo "docs/reference.md is stale: run \`make docs\`"; exit 1; }
	@grep -q "$(STATECHART_STAMP)" docs/images/statechart.svg || \
	    { echo "the statechart's picture is stale: run \`make docs\`"; exit 1; }

build/lint/%.ok: % $(filter %.h,$(CODE)) $(wildcard .clang-tidy tests/.clang-tidy) | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@echo "tidy    $<"
	@clang-tidy --quiet $< -- $(COMPILE) $(call for_tests,build/throng) >$@.log 2>&1 || \
	    { cat $@.log; exit 1; }
	@touch $@

format: ## rewrite the code, or the files whose path has ONLY=TEXT in it, in the project's format
	@clang-format -i $(call chosen,$(CODE))

docs: build/throng docs/images/statechart.svg ## write docs/reference.md from the schema, and draw the statechart
	build/throng help --markdown >docs/reference.md

# The picture is stamped with the checksum of the table that it was drawn from.
STATECHART_STAMP = <!-- table $$(build/throng help statechart | cksum) -->
docs/images/statechart.svg: build/throng
	@grep -qs "$(STATECHART_STAMP)" $@ || { .ci/install-missing graphviz && \
	    { build/throng help statechart | dot -Tsvg && echo "$(STATECHART_STAMP)"; } >$@; }
