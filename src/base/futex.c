/* Locks and bells on Linux futexes. */
#include "base/futex.h"

#include "base/compiler.h"
#include "base/sanitizer.h"

#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { UNLOCKED, LOCKED, CONTENDED };
enum { SILENT, RUNG, AWAITED };
enum { SPINS = 60 };

void spin_pause(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static void sleep_while(const void *word, unsigned value, wall_time deadline)
{
    const struct timespec until = {deadline / WALL_SECOND, deadline % WALL_SECOND};
    syscall(SYS_futex, word, FUTEX_WAIT_BITSET_PRIVATE, value,
            deadline == WALL_NEVER ? NULL : &until, NULL, FUTEX_BITSET_MATCH_ANY);
}

static OUT_OF_LINE void wake_one(const void *word)
{
    const int interrupted_errno = errno;
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
    errno = interrupted_errno;
}

bool word_try_lock(uint32_t *word) // NOLINT(readability-non-const-parameter): the builtin writes
{
    uint32_t expected = UNLOCKED;
    return __atomic_compare_exchange_n(word, &expected, LOCKED, false, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED);
}

static void sleep_for_word(uint32_t *word)
{
    while (__atomic_exchange_n(word, CONTENDED, __ATOMIC_ACQUIRE) != UNLOCKED)
        sleep_while(word, CONTENDED, WALL_NEVER);
}

void word_lock_without_spinning(uint32_t *word)
{
    if (!word_try_lock(word))
        sleep_for_word(word);
}

void word_lock(uint32_t *word)
{
    for (int spin = 0; spin < SPINS; spin++) {
        if (__atomic_load_n(word, __ATOMIC_RELAXED) == UNLOCKED && word_try_lock(word))
            return;
        spin_pause();
    }
    sleep_for_word(word);
}

void word_unlock(uint32_t *word)
{
    if (__atomic_exchange_n(word, UNLOCKED, __ATOMIC_RELEASE) == CONTENDED)
        wake_one(word);
}

/* The upper half of the word is the next ticket, and the lower half the one being served. Sleepers
 * listen on the bit of their ticket, so that a release wakes few besides the next in line. */
enum { NEXT_TICKET = 1 << 16 };

static uint32_t bit_of(uint16_t ticket)
{
    return UINT32_C(1) << ticket % 32;
}

void ticket_lock(uint32_t *word)
{
    uint32_t seen = __atomic_fetch_add(word, NEXT_TICKET, __ATOMIC_ACQUIRE);
    const uint16_t mine = (uint16_t)(seen / NEXT_TICKET);
    for (int spin = 0; (uint16_t)seen != mine; seen = __atomic_load_n(word, __ATOMIC_ACQUIRE)) {
        if ((uint16_t)(seen + 1) == mine && spin++ < SPINS)
            spin_pause();
        else
            syscall(SYS_futex, word, FUTEX_WAIT_BITSET_PRIVATE, seen, NULL, NULL, bit_of(mine));
    }
}

void ticket_unlock(uint32_t *word)
{
    /* Only the holder changes the lower half, which must not carry into the upper. */
    const uint16_t next = (uint16_t)(__atomic_load_n(word, __ATOMIC_RELAXED) + 1);
    const uint32_t change = next == 0 ? UINT32_C(1) - NEXT_TICKET : 1;
    if (__atomic_add_fetch(word, change, __ATOMIC_RELEASE) / NEXT_TICKET != next)
        syscall(SYS_futex, word, FUTEX_WAKE_BITSET_PRIVATE, INT_MAX, NULL, NULL, bit_of(next));
}

bool word_is_held(const uint32_t *word)
{
    const uint32_t seen = __atomic_load_n(word, __ATOMIC_RELAXED);
    return seen / NEXT_TICKET != seen % NEXT_TICKET;
}

void bell_ring(bell *which)
{
    if (atomic_exchange(&which->state, RUNG) == AWAITED)
        wake_one(&which->state);
}

bool bell_has_rung(const bell *which)
{
    return atomic_load(&which->state) == RUNG;
}

void bell_clear(bell *which)
{
    atomic_exchange(&which->state, SILENT);
}

void bell_wait(bell *which, wall_time deadline)
{
    unsigned expected = SILENT;
    if (atomic_compare_exchange_strong(&which->state, &expected, AWAITED))
        sleep_while(&which->state, AWAITED, deadline);
    bell_clear(which);
}

void bell_await(bell *which)
{
    unsigned expected = SILENT;
    atomic_compare_exchange_strong(&which->state, &expected, AWAITED);
    /* ThreadSanitizer holds a signal back until its thread leaves a bare system call. */
    while (!bell_has_rung(which))
        sleep_while(&which->state, AWAITED,
                    THREAD_SANITIZED ? wall_now() + WALL_SECOND : WALL_NEVER);
    bell_clear(which);
}

void futex_expect_sleepers(unsigned long count)
{
    /* PR_FUTEX_HASH and PR_FUTEX_HASH_SET_SLOTS, which are newer than Debian 12's headers. */
    enum { FUTEX_HASH = 78, SET_SLOTS = 1 };
    prctl(FUTEX_HASH, SET_SLOTS, count, 0UL, 0UL);
}
