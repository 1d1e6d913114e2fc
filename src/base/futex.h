/* Sleeping and waking: a lock of one word, and a bell for one sleeper. */
#ifndef BASE_FUTEX_H
#define BASE_FUTEX_H

#include "base/wall_clock.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* For the body of a loop that spins. */
void spin_pause(void);

/* A zeroed word is unlocked. Waiters spin briefly, then sleep. */
void word_lock(uint32_t *word);
bool word_try_lock(uint32_t *word);
void word_lock_without_spinning(uint32_t *word);
void word_unlock(uint32_t *word);

/* A word used another way: waiters, at most 65,535 of them, get it in the order of their coming. */
void ticket_lock(uint32_t *word);
void ticket_unlock(uint32_t *word);

/* Of either sort, as of a moment ago. */
bool word_is_held(const uint32_t *word);

/* Anyone may ring, a signal handler too; one thread at a time waits. Rings do not add up. What
 * happened before a ring is visible after the wait or clear that it ends. */
typedef struct {
    atomic_uint state;
} bell;

void bell_ring(bell *which);
bool bell_has_rung(const bell *which);
void bell_clear(bell *which);
/* Returns after a ring, which it clears, or at the deadline, or rarely for no reason. */
void bell_wait(bell *which, wall_time deadline);
/* Returns only after a ring, which it clears. */
void bell_await(bell *which);

/* Sizes the system's table of sleepers for so many threads, where the system allows it. */
void futex_expect_sleepers(unsigned long count);

#endif
