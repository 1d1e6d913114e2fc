# Builds, tests and measures throng. `make help` lists the targets; all output goes to build/.

CFLAGS ?= -O3 -g -flto=auto -fno-tree-vectorize
CLANG ?= clang

LIBRARY_FOLDERS := base kernel engine model grid network signals classics ecology extension
KERNEL_LIBRARIES := inih libutf8proc zlib libpng jansson
LIBRARIES := $(KERNEL_LIBRARIES) cairo fontconfig harfbuzz fribidi sdl2
APP_FOLDERS := animation draw experiment debug screen editor cli

BUILD_PACKAGES := gcc libc6-dev pkgconf libboost-context-dev libcsv-dev zlib1g-dev libinih-dev libutf8proc-dev libjansson-dev \
                  libpng-dev libcairo2-dev libharfbuzz-dev libfribidi-dev libsdl2-dev fonts-dejavu-core
TEST_PACKAGES := xvfb xdotool libcmocka-dev clang clang-format clang-tidy libclang-rt-dev llvm ffmpeg \
                 libxml2-utils poppler-utils python3-biopython libnetcdf-dev netcdf-bin \
                 libopenmpi-dev openmpi-bin g++ spin groff-base bash-completion jq locales procps
BENCH_PACKAGES := hyperfine valgrind gnat jq time xvfb xdotool

ifeq ($(filter clean format,$(MAKECMDGOALS)),)
MAKEFLAGS += -j$(shell nproc)
endif
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all help deps run clean always

all: build/throng ## build build/throng

help: ## list these targets
	@sed -n 's/^\([a-z]*\):.*## \(.*\)/\1|\2/p' $(filter Makefile %.mk,$(MAKEFILE_LIST)) | \
	    awk -F'|' '{ printf "  make %-9s %s\n", $$1, $$2 }'

clean: ## remove build/
	rm -rf build

# ---- Packages ----

# Whatever needs a package waits for `deps` if that is among the goals, so `make -j deps run` works.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))
USERS_GOALS := all run libraries install deb
ONLY_USING := $(if $(filter-out deps $(USERS_GOALS),$(MAKECMDGOALS)),,$(filter $(USERS_GOALS),$(MAKECMDGOALS)))

deps: ## install the Debian packages that are missing (no test tools if only to run or install)
	@.ci/install-missing $(BUILD_PACKAGES) $(if $(ONLY_USING),,$(TEST_PACKAGES))

# ---- Building ----

sources_in = $(wildcard $(1:%=src/%/*.c))
LIBRARY_SOURCES := $(call sources_in,$(LIBRARY_FOLDERS))
APP_SOURCES := $(filter-out src/cli/main.c,$(call sources_in,$(APP_FOLDERS)))
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
CODE := $(wildcard include/*/*.h src/*/*.[ch] tests/*/*.[ch] docs/*/*.c)

# These call pkg-config, so only recipes may expand them.
COMPILE = -std=gnu11 -D_GNU_SOURCE -pthread -ffp-contract=off -Iinclude -Isrc \
          $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES))) $(CPPFLAGS)
LINK = -pthread $(LDFLAGS) -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES)) -lcsv -l:libboost_context.a -lm
STRICT := -Wall -Wextra -Wconversion -Werror
# One object serves the program and the libraries. Only what include/throng/ declares is visible,
# and no call within a library goes through a table.
SHAREABLE := -fPIC -fvisibility=hidden -fno-semantic-interposition -ftls-model=initial-exec
OWN_SYMBOLS_ONLY := -Wl,--exclude-libs,libboost_context.a
# A program holds all of the API and exports it, as a plugin may call what the program does not.
# It answers to the library's soname, so that a plugin brings no second copy.
with_whole_library = $(filter-out %/libthrong.a,$(1)) \
                     -Wl,--whole-archive $(filter %/libthrong.a,$(1)) -Wl,--no-whole-archive
for_plugins = $(call with_whole_library,$(1)) -rdynamic $(OWN_SYMBOLS_ONLY) \
              -Wl,-soname,libthrong.so.$(ABI)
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
	@$(2) $$(COMPILE) $(SHAREABLE) -include kernel/trusted.h $(STRICT) -MMD -MP -c $$< -o $$@
$(1)/tests/%.o: tests/%.c Makefile | $(AFTER_DEPS)
	@mkdir -p $$(@D)
	@echo "compile $$@"
	@$(2) $$(COMPILE) $(call for_tests,$(3)) -MMD -MP -c $$< -o $$@
$(1)/src/experiment/netcdf_file.o $(1)/src/experiment/mpi_link.o: build/optional-parts
$(1)/libthrong.a: $(LIBRARY_SOURCES:%.c=$(1)/%.o) $(sort $(dir $(LIBRARY_SOURCES)))
$(1)/libthrong-app.a: $(APP_SOURCES:%.c=$(1)/%.o) $(sort $(dir $(APP_SOURCES)))
$(1)/libsupport.a: $(SUPPORT_SOURCES:%.c=$(1)/%.o) tests/support/
$(1)/throng: $(1)/src/cli/main.o $(1)/libthrong-app.a $(1)/libthrong.a
	@echo "link    $$@"
	@$(2) $$(call for_plugins,$$^) $$(LINK) -o $$@
$(1)/tests/%_test: $(1)/tests/%_test.o $(1)/libsupport.a $(1)/libthrong-app.a $(1)/libthrong.a
	@$(2) $$^ $$(LINK) -lcmocka -o $$@
$(patsubst %.c,$(1)/%.run,$(shell grep -l -e PROGRAM_TEST -e scratch_enter tests/*/*_test.c)): $(3)
-include $(wildcard $(1)/src/*/*.d $(1)/tests/*/*.d)
endef

# Open MPI is optional. Only its header is needed here, as the library is loaded under mpirun.
MPI_HEADERS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags ompi-c 2>/dev/null))
%/mpi_link.o %/mpi_link.c.ok: CPPFLAGS += $(MPI_HEADERS)

# Changes when either is installed or removed, so that what uses it is compiled again.
build/optional-parts: always | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@found='$(NETCDF_LIBRARY) $(MPI_HEADERS)'; echo "$$found" | cmp -s - $@ || echo "$$found" >$@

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

include src/packaging/libraries.mk src/packaging/install.mk
include tests/tests.mk tests/bench/bench.mk .ci/lint.mk
