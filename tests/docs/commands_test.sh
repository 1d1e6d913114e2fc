#!/bin/sh
# Runs what the manual shows, or the pages that are named: each page's blocks in order, in a folder
# of its own that looks like a checkout. docs/testing.md says what each kind of block must do.
set -eu
. "$(dirname "$0")/../support/testing.sh"
[ $# -gt 0 ] || set -- $(cd "$top" && echo README.md docs/*.md)
unset DISPLAY WAYLAND_DISPLAY MAKEFLAGS MAKELEVEL
export PKG_CONFIG_PATH="$top/build/lib/pkgconfig" PATH="$scratch/bin:$PATH" PROGRAM="$top/build/throng"
mkdir bin
ln -s "$top/tests/docs/hasty-throng" bin/throng

lay_out() {
    mkdir -p "$1/build"
    ln -s "$scratch/bin/throng" "$top/build/lib" "$1/build"
    for folder in config docs examples; do
        [ ! -d "$top/$folder" ] || cp -R "$top/$folder" "$1"
    done
}

refute() {
    cat "$piece" && tail -n 20 printed
    echo "[ FAILED ] $page:$line: $1"
    failures=$((failures + 1)) sound=false
}

run() {
    status=0
    (cd checkout && LANGUAGE_OF_BLOCK=$language "$@" "$scratch/$piece") <"$piece.in" >printed 2>&1 || status=$?
}

check_status() {
    wanted=$(sed -n 's/.*#.*status \([0-9]*\).*/\1/p' "$piece")
    [ "$status" = "${wanted:-0}" ] || [ "$mark $status" = "varies 3" ] || refute "it ends with $status"
}

check_output() {
    lines=$(sed -n '/^\.\.\.$/{=;q}' "$piece.out")
    [ -z "$lines" ] || sed -i "$lines,\$d" "$piece.out" printed
    diff "$piece.out" printed || refute "it prints something else"
}

failures=0
for page; do
    rm -rf checkout pieces
    mkdir pieces
    lay_out checkout
    awk -v folder=pieces -f "$top/tests/docs/blocks.awk" "$top/$page" >list
    while read -r line language mark; do
        piece=pieces/$line sound=true
        : >printed
        case "$language $mark" in
        *unchecked) echo "[ SKIPPED ] $page:$line" && continue ;;
        'sh ' | 'sh varies' | 'console varies') run bash -o pipefail && check_status ;;
        'console ') run bash && check_output ;;
        'python ') run /usr/bin/python3 && check_status ;;
        'ini ')
            run throng check
            ! grep -q 'has no key\|is no kind of section\|neither a header' printed || refute "it is out of date"
            ;;
        *' ') ! grep -q '^\(\$ \|\(build/\)\?throng [a-z]\)' "$piece" || refute "open it with sh or console"
            continue ;;
        *) refute "\"$mark\" is no mark" ;;
        esac
        ! $sound || pass "$page:$line"
    done <list
done
[ $failures = 0 ]
