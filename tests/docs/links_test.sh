#!/bin/sh
# Every link in the manual leads to a file and a heading that exist, and the README lists every page.
set -eu
. "$(dirname "$0")/../support/testing.sh"
cd "$top"

prose_of() { awk '/^ *```/ { inside = !inside; next } !inside' "$1"; }

# As GitHub names them: a heading that repeats gets a number.
anchors_of() {
    prose_of "$1" | sed -n 's/^#\+ //p' | tr 'A-Z ' 'a-z-' | LC_ALL=C.UTF-8 sed 's/[^[:alnum:]_-]//g' |
        awk '{ print $0 (seen[$0]++ ? "-" seen[$0] - 1 : "") }'
}

for page in README.md docs/*.md; do
    for link in $(prose_of "$page" | sed 's/`[^`]*`//g' | grep -o ']([^)]*)' | sed 's/^..//; s/.$//' | sort -u); do
        case $link in
        *://*) continue ;;
        '#'*) file=$page ;;
        *) file=$(dirname "$page")/${link%%#*} ;;
        esac
        [ -e "$file" ] || echo "$page: $link leads to no file"
        case $link in
        *'#'*) [ ! -e "$file" ] || anchors_of "$file" | grep -qxF -- "${link#*#}" || echo "$page: $link leads to no heading" ;;
        esac
    done
    [ "$page" = README.md ] || grep -qF "]($page)" README.md || echo "README.md does not list $page"
done >"$scratch/faults"
! grep . "$scratch/faults" || fail "links are broken"
pass "links lead somewhere"
