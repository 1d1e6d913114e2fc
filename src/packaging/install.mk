# Installs and uninstalls, and makes the source archive and the Debian package.

export PREFIX ?= /usr/local
export BINDIR ?= $(PREFIX)/bin
export LIBDIR ?= $(PREFIX)/lib
export INCLUDEDIR ?= $(PREFIX)/include
export DESTDIR
BUILT := build

.PHONY: libraries install uninstall dist deb

installable_in = $(1)/throng $(1)/throng.1 $(call libraries_in,$(1))
INSTALLER = VERSION=$(VERSION) ABI=$(ABI) BUILT=$(BUILT) src/packaging/installer

libraries: $(call installable_in,$(BUILT)) ## build the libraries too, and all else that is installed

%/throng.1: %/throng
	@$< --man-page >$@

install: libraries ## install under PREFIX=/usr/local; LIBDIR and DESTDIR work too
	@$(INSTALLER) install

uninstall: ## remove what `make install` put there
	@$(INSTALLER) uninstall

dist: ## write the last commit as build/throng-VERSION.tar.gz
	@test -e .git || { echo "make dist packs a commit, so it needs a clone"; exit 1; }
	@git diff --quiet HEAD || echo "the archive leaves out what is not committed"
	@mkdir -p build
	git -c tar.umask=022 -c tar.tar.gz.command='gzip -9n' archive --prefix=throng-$(VERSION)/ \
	    -o build/throng-$(VERSION).tar.gz HEAD

deb: libraries ## write a Debian package to build/
	@.ci/install-missing dpkg-dev
	@VERSION=$(VERSION) ABI=$(ABI) BUILT=$(BUILT) src/packaging/debian-package
