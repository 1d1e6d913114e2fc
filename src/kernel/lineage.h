/* What a simulation holds of a lineage that is followed. */
#ifndef KERNEL_LINEAGE_H
#define KERNEL_LINEAGE_H

#include "kernel/sim.h"

/* It ends the record of each creature. Zeroed, it is that of one whose birth is unknown. */
typedef struct {
    throng_key parent;
    throng_time birth;
    throng_time taken_at; /* this and `taken` are under the guard at which it was */
    uint32_t depth;       /* its ancestors, as far as they are known */
    bool birth_is_known, founder_is_known;
    bool taken;
    bool closed; /* its life has been noted */
} descent;

typedef struct {
    throng_birth birth;
    uint32_t depth;
} birth_note;

typedef struct {
    throng_time time; /* of the note */
    throng_life life;
} death_note;

/* A lane's notes, until a safepoint hands them on. */
typedef struct notebook {
    _Alignas(CACHE_LINE) ARRAY_OF(birth_note) births;
    ARRAY_OF(death_note) deaths;
    char apart[SHARD_SPACING];
} notebook;

static inline descent *descent_of(record *agent)
{
    return (descent *)((char *)agent + agent->kind->descent_offset);
}

/* The life so far. Returns whether it goes on. */
bool life_of(throng_agent *self, record *agent, throng_life *life);
void note_arrival(throng_agent *self, record *newcomer, throng_key parent, throng_time time);
/* For any agent, whether or not the lineage is followed. */
void descent_keep(throng_archive *archive, record *agent);

#endif
