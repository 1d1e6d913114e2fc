/* The kinds of lock that a run may choose. */
#ifndef KERNEL_LOCK_KINDS_H
#define KERNEL_LOCK_KINDS_H

#include "kernel/sim.h"

/* Empty for the plain lock. */
lock_hooks lock_hooks_of(throng_lock_kind kind);
/* Whether a replay or a chooser has taken the locks over, and runs all lanes on one thread. */
bool locks_are_staged(const throng_sim *sim);

#endif
