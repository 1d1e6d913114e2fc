#!/bin/sh
# Results on a file system that grants no locks, as on many clusters.
set -eu
. "$(dirname "$0")/../support/testing.sh"
cc -shared -fPIC -o lockless.so -xc - <<'END'
#include <errno.h>
int flock(int file, int operation) { errno = ENOLCK; return -1; }
END
throng() { env -u HDF5_USE_FILE_LOCKING LD_PRELOAD="$scratch/lockless.so" "$top/build/throng" "$@"; }

throng run --example wolf-sheep --engine fibers --until 2 --out maps --netcdf >/dev/null &&
    ncdump -h maps/grids.nc | grep -q sheep_count || fail "maps need a lock"
pass "maps are written"

throng sweep --example bank --replications 2 --out study >/dev/null || fail "a sweep needs a lock"
pass "a sweep is written"
