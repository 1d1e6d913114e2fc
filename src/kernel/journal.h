/* The journal: all that a race decides, in one order. Lanes note what they do, and each safepoint
 * merges their notes into bytes.
 *
 * A lane that wins an object which it also won last has raced with nobody. Most locks are such
 * repeats, and they are only counted, with the lane's note before them.
 *
 * A byte below JOURNAL_LANE is a lock that the present lane won, with its check. Keys and times
 * take eight bytes, least significant first. */
#ifndef KERNEL_JOURNAL_H
#define KERNEL_JOURNAL_H

#include "kernel/lane.h"
#include "throng/schedule.h"

typedef enum {
    JOURNAL_LOCK = 0,
    JOURNAL_LANE = 0x80,     /* plus the lane that the next notes are of */
    JOURNAL_FAR_LANE = 0xbf, /* the lane follows */
    JOURNAL_REPEATS, /* after the next note: their number follows, and the sum of their checks */
    JOURNAL_TIME,    /* a time follows, which holds until the next */

    /* Of a lane. The first two are followed by the agent's key. */
    JOURNAL_STEP,
    JOURNAL_ANSWER,
    JOURNAL_CLEARED, /* a deadline, in time or not */
    JOURNAL_TOO_LATE,
    JOURNAL_ADOPTED, /* a newborn, which got a thread or not */
    JOURNAL_REFUSED,

    /* Of a safepoint. */
    JOURNAL_ROUND, /* the run goes on from here */
    JOURNAL_SETTLE,
    JOURNAL_SAMPLE,
    JOURNAL_RESTART,
    JOURNAL_INSPECT,
    JOURNAL_END /* a throng_stop and a throng_status follow, and a message that ends with 0 */
} journal_code;

typedef struct journal journal;

/* Nothing is noted before this, since all until then is the same in every run. */
void journal_begin(throng_sim *sim);
void journal_free(journal *log);

/* These three only if `lane->journal` is set. */
void journal_note_lock(throng_agent *lane, const lock_request *won);
void journal_note(throng_agent *lane, uint8_t code);
void journal_note_turn(throng_agent *lane, journal_code code, const record *agent);

/* What a replay must find again as it takes the same lock: how often it has been won. */
uint8_t journal_check_of(throng_protected *guard, throng_key otherwise);

/* At a safepoint; these do nothing without a journal. */
void journal_note_safepoint(throng_sim *sim, journal_code code, throng_time time);
void journal_end(throng_sim *sim, throng_stop stop, throng_time time);

#endif
