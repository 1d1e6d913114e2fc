#!/bin/sh
# Installs the default build in scratch folders, uses it there as a stranger would, and removes it.
set -eu
. "$(dirname "$0")/../support/testing.sh"
unset DISPLAY WAYLAND_DISPLAY MAKEFLAGS MAKELEVEL PREFIX BINDIR LIBDIR INCLUDEDIR DESTDIR LD_LIBRARY_PATH

make_top() { make -s -C "$top" -o libraries "$@" >said 2>&1; }
files_in() { (cd "$1" && find . ! -type d | sort); }

# holds WHAT COMMAND...
holds() {
    what=$1 && shift
    : >said
    "$@" >printed 2>&1 || { cat said printed && fail "$what"; }
    pass "$what"
}

prefix="$scratch/my prefix"
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"

installs_for_all_to_read() {
    (umask 077 && make_top install PREFIX="$prefix") && ! find "$prefix" ! -type l ! -perm -444 | grep . &&
        ! find "$prefix" -xtype l | grep .
}
holds "it installs under a PREFIX with a space, whatever the umask" installs_for_all_to_read
holds "it installs over itself" make_top install PREFIX="$prefix"

refuses_relative() { ! make_top install PREFIX=here && grep 'begins with /' said && [ ! -e "$top/here" ]; }
holds "a relative PREFIX is refused" refuses_relative

runs_the_bloom() {
    "$1/bin/throng" help examples | grep -F "$1/share/throng/examples" &&
        "$1/bin/throng" run --example salps --engine fibers --require 'salps.births > 1000' &&
        "$1/bin/throng" check --example salps-deep
}
holds "the program runs its own examples" runs_the_bloom "$prefix"

# The functions and objects of a library are exactly those that the headers declare.
exports_only_the_api() {
    for header in "$prefix"/include/throng/*.h; do echo "#include \"$header\""; done >all.c
    cc -I"$prefix/include" -fsyntax-only -aux-info declared all.c
    sed -n '/include\/throng\/.* extern /s/^[^(]*[ *]\(throng_[a-z0-9_]*\) (.*/\1/p' declared | sort -u >functions
    cc -I"$prefix/include" -E -P all.c | grep -o 'throng_[a-z0-9_]*' | sort -u >words
    nm "$@" --defined-only -j | grep -v '^$\|:$' | sort -u >exported
    [ "$(wc -l <functions)" -gt 100 ] && ! comm -23 exported words | sed 's/^/not in a header: /' | grep . &&
        ! comm -13 exported functions | grep -vx "$absent" | sed 's/^/not exported: /' | grep .
}
for library in throng throng-app; do
    [ $library = throng ] && absent=throng_main || absent=
    holds "lib$library.so exports only the API" exports_only_the_api -D "$prefix/lib/lib$library.so.0"
    holds "lib$library.a exports only the API" exports_only_the_api -g "$prefix/lib/lib$library.a"
done

# builds_and_runs PKG-CONFIG-OPTIONS COMPILER...
builds_and_runs() {
    options=$1 && shift
    eval '"$@" -Wall -Werror "$top/tests/packaging/client.c" -o client' "$(pkg-config $options --cflags --libs throng)" &&
        ./client "$prefix/share/throng/examples/bank.ini" >ours &&
        "$prefix/bin/throng" run --example bank --engine fibers --json | jq '.metrics["tellers.served"]' | diff - ours &&
        ! ldd client | grep 'SDL\|cairo'
}
holds "a C program builds with pkg-config alone" builds_and_runs "" cc -std=c11
holds "so does a C++ program" builds_and_runs "" c++ -xc++
holds "so does a static program" builds_and_runs --static cc -static

has_one_version() { [ "throng $(pkg-config --modversion throng)" = "$("$prefix/bin/throng" --version)" ]; }
holds "throng.pc has the program's version" has_one_version

has_a_manual_page() { groff -man -Tascii -P-cbou "$prefix/share/man/man1/throng.1" | grep -e --engine; }
holds "the manual page is there" has_a_manual_page

completes() {
    PATH="$prefix/bin:$PATH" XDG_DATA_DIRS="$prefix/share" bash -c '
        . /usr/share/bash-completion/bash_completion
        __load_completion throng
        COMP_LINE="throng run --engine fi" COMP_POINT=22 COMP_WORDS=(throng run --engine fi) COMP_CWORD=3
        $(complete -p throng | cut -d" " -f3)
        [ "${COMPREPLY[*]}" = fibers ]'
}
holds "bash finds the completion, and completes" completes

stages() {
    make_top install PREFIX=/opt/throng LIBDIR=/opt/throng/lib64 DESTDIR="$scratch/stage" &&
        [ "$(ls stage stage/opt | xargs)" = "stage: opt stage/opt: throng" ] && ! grep -rlF "$scratch" stage &&
        ! find stage -lname '/*' | grep . && files_in "$prefix" | sed 's|^./lib/|./lib64/|' | sort >expected &&
        files_in stage/opt/throng | diff expected - &&
        [ "$(PKG_CONFIG_PATH=stage/opt/throng/lib64/pkgconfig pkg-config --variable=libdir throng)" = /opt/throng/lib64 ]
}
holds "DESTDIR gets the same files, and none mentions it" stages
holds "a moved installation runs its own examples" runs_the_bloom "$scratch/stage/opt/throng"

unstages() {
    make_top uninstall PREFIX=/opt/throng LIBDIR=/opt/throng/lib64 DESTDIR="$scratch/stage" &&
        ! find stage/opt/throng/* ! -type d -o -name throng | grep .
}
holds "uninstall leaves no file, and no folder of its own" unstages

spares_others() {
    echo mine >"$prefix/share/throng/examples/mine.ini"
    make_top uninstall PREFIX="$prefix" && [ "$(files_in "$prefix")" = ./share/throng/examples/mine.ini ]
}
holds "uninstall spares a user's file" spares_others

packs() {
    make_top deb && package=$(sed -n 's/^wrote //p' said) && dpkg-deb -x "$top/$package" unpacked &&
        dpkg-deb -f "$top/$package" Depends | grep 'libsdl2.*fonts-dejavu-core' &&
        ! grep rpath unpacked/usr/lib/*/pkgconfig/throng.pc && runs_the_bloom "$scratch/unpacked/usr"
}
holds "the Debian package names its needs, and its program runs" packs
