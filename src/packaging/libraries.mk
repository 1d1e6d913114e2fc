# The libraries that users link with, which export the API and nothing else. FOLDER/lib/ has the
# layout of an installed LIBDIR, so programs can also be built against a checkout.
#
# The commands use the library's internals, so libthrong-app holds all of libthrong as well. A
# program must then take the whole API from that one copy, and only if it calls the commands. So
# -lthrong finds a linker script: first a stub, which has the soname of libthrong-app but only the
# functions that it adds, and then libthrong.

VERSION := $(shell sed -n 's/.*THRONG_VERSION "\(.*\)"/\1/p' include/throng/version.h)
ABI := $(shell sed -n 's/.*THRONG_ABI //p' include/throng/version.h)

LIBRARY_LINK = -pthread $(shell pkg-config --static --libs $(KERNEL_LIBRARIES)) -lcsv -lm
APP_LINK = -pthread $(shell pkg-config --libs $(LIBRARIES)) -lcsv -lm
# Otherwise GCC leaves its intermediate code, which no other compiler can link.
MACHINE_CODE = $(if $(findstring clang,$(shell $(CC) --version)),,-flinker-output=nolto-rel)

SHARED_FILES := libthrong.so.$(VERSION) libthrong-app.so.$(VERSION) throng/commands.so
SHARED_LINKS := libthrong.so.$(ABI) libthrong-app.so.$(ABI) libthrong-app.so
STATIC_FILES := libthrong.a libthrong-app.a
LINKER_SCRIPT := libthrong.so
PC_FILES := pkgconfig/throng.pc pkgconfig/throng-app.pc

shared_in = $(addprefix $(1)/lib/,$(SHARED_FILES) $(SHARED_LINKS) $(LINKER_SCRIPT) $(PC_FILES))
libraries_in = $(call shared_in,$(1)) $(STATIC_FILES:%=$(1)/lib/%)
exports_of = nm -D --defined-only -j $(1)

# $(call pc_file,NAME,PREFIX,LIBDIR,INCLUDEDIR) prints it.
pc_file = src/packaging/pc-file $(1) $(VERSION) "$(2)" "$(3)" "$(4)" \
          "$(if $(filter throng,$(1)),$(LIBRARY_LINK),$(APP_LINK))"

# $(call public_libraries,FOLDER,COMPILER AND FLAGS)
define public_libraries
$(1)/lib/libthrong.so.$(VERSION) $(1)/libthrong.o: $(1)/libthrong.a
$(1)/lib/libthrong-app.so.$(VERSION) $(1)/libthrong-app.o: $(1)/libthrong-app.a $(1)/libthrong.a

$(1)/lib/%.so.$(VERSION):
	@mkdir -p $$(@D)
	@echo "link    $$@"
	@$(2) -shared -Wl,-soname,$$*.so.$(ABI),-Bsymbolic-functions,-z,defs $(OWN_SYMBOLS_ONLY) \
	    -Wl,--version-script=src/packaging/exports.map $$(call api_of,$$^) $$(LINK) -o $$@
$(1)/lib/%.so.$(ABI): $(1)/lib/%.so.$(VERSION)
	@ln -sf $$(<F) $$@
$(1)/lib/libthrong-app.so: $(1)/lib/libthrong-app.so.$(ABI)
	@ln -sf $$(<F) $$@

$(1)/lib/throng/commands.so: $(1)/lib/libthrong.so.$(VERSION) $(1)/lib/libthrong-app.so.$(VERSION)
	@mkdir -p $$(@D)
	@$$(call exports_of,$$^) | sed -n 's/^throng_.*/void &(void) {}/p' | sort | uniq -u | \
	    $(CC) -shared -fPIC -nostdlib $$(LDFLAGS) -Wl,-soname,libthrong-app.so.$(ABI) -xc - -o $$@
$(1)/lib/$(LINKER_SCRIPT): src/packaging/libraries.mk
	@mkdir -p $$(@D)
	@echo '/* GNU ld script */ INPUT(AS_NEEDED(throng/commands.so) libthrong.so.$(ABI))' >$$@

# One object, in which every name outside the API is local.
$(1)/libthrong.o $(1)/libthrong-app.o:
	@echo "link    $$@"
	@$(2) -r $$(MACHINE_CODE) $$(call api_of,$$^) -l:libboost_context.a -o $$@
	@objcopy --localize-hidden --wildcard --keep-global-symbol='throng_*' $$@
$(STATIC_FILES:%=$(1)/lib/%): $(1)/lib/%.a: $(1)/%.o
	@mkdir -p $$(@D)
	@rm -f $$@
	@$(AR) qcsD $$@ $$<

$(1)/lib/pkgconfig/%.pc: src/packaging/pc-file src/packaging/libraries.mk include/throng/version.h
	@mkdir -p $$(@D)
	@$$(call pc_file,$$*,$(CURDIR),$(CURDIR)/$(1)/lib,$(CURDIR)/include) >$$@
endef

# All of the library, and of the commands whatever throng_main needs.
api_of = $(if $(filter %-app.a,$(1)),-u throng_main) $(call with_whole_library,$(1))

$(eval $(call public_libraries,build,$(CC) $(CFLAGS)))
$(eval $(call public_libraries,build/plain,$(CC) -O1 -g))
