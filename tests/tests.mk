# Runs the tests, plainly and under sanitizers, and the fuzzers.

FUZZ_SECONDS ?= 60
.PHONY: test unit tsan asan sanitize faults soak fuzz

# The paths that have ONLY in them. If none has, a name that says so and cannot be made.
matching = $(strip $(foreach path,$(1),$(if $(findstring $(or $(ONLY),/),$(path)),$(path))))
chosen = $(or $(call matching,$(1)),no-path-has-$(firstword $(ONLY)))

# A script tests the default build, so it runs once, with the plain tests.
C_TESTS := $(wildcard tests/*/*_test.c)
SCRIPT_TESTS := $(wildcard tests/*/*_test.sh)
runs_in = $(patsubst %,$(1)/%.run,$(basename $(call chosen,$(C_TESTS) $(2))))

test: unit sanitize lint ## everything that CI runs
unit: $(call runs_in,build/plain,$(SCRIPT_TESTS)) ## run the tests, or those whose path has ONLY=TEXT in it
tsan: $(call runs_in,build/tsan) ## the same under ThreadSanitizer
asan: $(call runs_in,build/asan) ## the same under AddressSanitizer and UBSan
sanitize: tsan asan ## both of those

# A test that builds programs against the libraries names their folder.
LINKING_TESTS := $(shell grep -l build/plain/lib tests/*/*_test.c)
$(foreach folder,plain tsan asan,$(LINKING_TESTS:%.c=build/$(folder)/%.run)): \
    $(call libraries_in,build/plain)

export ASAN_OPTIONS ?= allocator_may_return_null=1
export LSAN_OPTIONS ?= suppressions=$(CURDIR)/tests/support/leaks.supp:print_suppressions=0
export TSAN_OPTIONS ?= halt_on_error=1:allocator_may_return_null=1
export UBSAN_OPTIONS ?= print_stacktrace=1

# Tests run side by side, so each keeps its output in a log, which is shown if it fails.
define run_test
@mkdir -p $(@D)
@timeout $(1) $< >$(@:.run=.log) 2>&1 || { cat $(@:.run=.log); echo "FAILED  $<"; exit 1; }
@echo "passed  $< ($$(grep -c '^\[ *OK \]' $(@:.run=.log)) tests)"
endef

build/%_test.run: build/%_test
	$(call run_test,300)

$(SCRIPT_TESTS:%.sh=build/plain/%.run): build/plain/%.run: %.sh build/throng | $(AFTER_DEPS)
	$(call run_test,900)
$(patsubst %.sh,build/plain/%.run,$(wildcard tests/docs/*.sh tests/library/*.sh tests/packaging/*.sh)): \
    $(call installable_in,build)

build/plain/tests/faults/shortages_test.run: build/throng build/plain/saboteur.so
faults: build/throng build/plain/saboteur.so ## refuse each allocation and thread in turn, or FAULTS of each command
	@FAULTS=$(or $(FAULTS),1000000) tests/faults/shortages_test.sh

soak: build/asan/throng ## pause, reset and interrupt every example on every engine, for SOAK_SECONDS in all
	@tests/faults/soak $< $(or $(SOAK_SECONDS),1800)

build/plain/saboteur.so: tests/faults/saboteur.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@$(CC) -O1 -g -D_GNU_SOURCE -shared -fPIC $< -o $@

FUZZERS := $(patsubst %.c,build/fuzz/%,$(wildcard tests/fuzz/*$(ONLY)*_fuzz.c))

fuzz: $(FUZZERS:%=%.run) ## run each fuzzer, or ONLY=NAME, for FUZZ_SECONDS

build/fuzz/%_fuzz: build/fuzz/%_fuzz.o build/fuzz/libthrong-app.a build/fuzz/libthrong.a
	@$(SANITIZED) $(ADDRESS) -fsanitize=fuzzer $^ $(LINK) -o $@

build/fuzz/%_fuzz.run: build/fuzz/%_fuzz
	@mkdir -p $<.corpus
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=$<. \
	    $(addprefix -dict=,$(wildcard $*.dict)) $<.corpus $(wildcard $*/) config
