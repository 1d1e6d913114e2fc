/* How an agent lies in memory: [waiter] record state. A handle is the record's offset in the
 * simulation's pool, in units of 8 bytes. */
#ifndef KERNEL_RECORD_H
#define KERNEL_RECORD_H

#include "base/array.h"
#include "base/compiler.h"
#include "throng/lineage.h"
#include "throng/protected.h"

enum { HANDLE_UNIT = 8 };

typedef struct record {
    union {
        struct {
            throng_key key;
            throng_stream stream;
        };
        struct { /* while the record is spare */
            throng_handle next_spare, next_batch;
        };
    };
    throng_kind *kind;
    throng_place place;
    uint16_t retains; /* its own life is one of them */
    bool alive;
    bool roused; /* while it was not dozing */
} record;

/* What waiting takes. Lockstep agents on `fibers` that only sleep do without it. */
typedef struct {
    throng_wait pending;       /* on a ready list: what it does next; in a queue: its entry */
    throng_time clock;         /* when it was readied, or began to doze */
    throng_entry *timed_entry; /* of a timed call whose deadline is set */
    struct agent_thread *agent_thread; /* its thread, where it has one */
    union {
        struct {
            throng_handle next, previous; /* in an entry's queue */
        };
        record *next_ready;
    };
    uint32_t timer; /* the engine's note of where its timer is */
    bool queued, dozing;
    bool timed_out; /* its latest call or doze did */
    bool booked;    /* of a user's kind: it is known to have a next step, so nobody keeps it */
} waiter;

/* Special values of throng_wait.until, when there is no entry. */
enum { WAIT_GO_ON = -1, WAIT_KEPT = -2, WAIT_END = -3 };

/* A lane's own spare records of one kind. */
typedef struct {
    _Alignas(CACHE_LINE) throng_handle first;
    size_t count;
    throng_handle first_resting, last_resting; /* see pool_rest */
    size_t resting;
    throng_handle batches; /* under the pool's lock, as a lane without any takes another's */
    char apart[SHARD_SPACING];
} spares;

typedef struct {
    const char *base;
    size_t element_size;
} layer_hint;

typedef struct {
    layer_hint items[4];
    size_t count;
} layer_hints;

/* Ignores a hint that is there already, or one too many. */
void layer_hints_add(layer_hints *hints, layer_hint hint);

struct throng_kind {
    throng_kind_def def;
    uint32_t size;              /* of all three parts */
    uint32_t prefix;            /* the size of the waiter and what precedes it, or 0 */
    uint32_t birth_offset;      /* from the record to its birth rank, or 0 if none is kept */
    struct notebook *notebooks; /* one for each lane, if its lineage is followed */
    uint32_t descent_offset;    /* from the record to its descent, then */
    throng_lineage_def lineage;
    layer_hints layers;
    void (*tile_turns)(throng_agent *self); /* see turns.h; may be NULL */
    const throng_sim *sim;
    struct throng_process_kind *process; /* if its agents are processes */
    /* Of a user's kind, where a check has taken its place in `def`. */
    throng_wait (*users_step)(throng_agent *self);
    void (*users_answer)(throng_agent *self);
    /* Under a debugger, which has taken their places in `def`. */
    throng_wait (*own_step)(throng_agent *self);
    void (*own_answer)(throng_agent *self);

    /* Under the pool's lock. */
    ARRAY_OF(throng_handle) slabs;
};

/* The memory of a kind that has records of its own. No pointer leads to its spares, as each birth
 * and death would wait for that. */
typedef struct {
    throng_kind kind;
    spares spares[]; /* one for each lane */
} stocked_kind;

static inline spares *spares_of_kind(const throng_kind *kind)
{
    return ((stocked_kind *)kind)->spares;
}

/* How many were spawned before it. It follows the state, where ties go by age. */
static inline uint64_t *birth_rank_of(record *agent)
{
    return (uint64_t *)((char *)agent + agent->kind->birth_offset);
}

static inline waiter *waiter_of(record *agent)
{
    return (waiter *)agent - 1;
}

#endif
