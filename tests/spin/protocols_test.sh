#!/bin/sh
# Verifies each model, or those that are named, with spin. The code as it is must pass an exhaustive
# search, each seeded fault must be found as what its comment says, and each property must have one.
set -eu
models=$(cd "$(dirname "$0")" && pwd)
. "$models/../support/testing.sh"
[ $# -gt 0 ] || set -- $(cd "$models" && basename -s .pml -- *.pml)

search() { FAULT=$1 ./pan -a -n -m10000 -w22 >report 2>&1 || true; }
refute() { cat report && fail "$1"; }

for model; do
    spin -a "$models/$model.pml" >report || refute "$model does not parse"
    cc -O1 -w -DNOFAIR -DNOSTUTTER -DMEMLIM=1024 pan.c -o pan

    search 0
    grep -q 'errors: 0$' report || refute "$model has a fault"
    ! grep -q 'too small\|not completed' report || refute "the search of $model was cut short"
    pass "$model: $(awk '/states, stored/ { print $1 }' report) states"

    sed -n 's|^#define \([A-Z_]*\) \([0-9]*\) */\* finds: \(.*\) \*/|\1 \2 \3|p' "$models/$model.pml" >faults
    while read -r name number finding; do
        search "$number"
        grep -q "^pan:1: .*$finding" report || refute "$model: $name was not found as $finding"
        pass "$model: $name gives $finding"
    done <faults

    for property in acceptance $(sed -n 's/.*must(\([a-z_]*\),.*/\1/p' "$models/$model.pml"); do
        grep -q " $property" faults || fail "$model seeds no fault against $property"
    done
    for source in $(grep -o 'src/[a-z_/]*\.c' "$models/$model.pml"); do
        [ -f "$top/$source" ] || fail "$model is of $source, which is gone"
    done
done
