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
    bool taken;
    bool birth_is_known, founder_is_known;
    bool restored : 1;
    bool closed : 1; /* its life has been noted */
} descent;

typedef struct {
    throng_time time;
    throng_key key;
    uint32_t wave; /* within that time: a child's is later than its parent's */
} note_heading;

typedef struct {
    note_heading heading;
    throng_key parent;
} birth_note;

typedef struct {
    note_heading heading;
    throng_life life;
} death_note;

typedef enum { NOTE_OF_BIRTH, NOTE_OF_DEATH, NOTE_TYPES } note_type;
static const size_t NOTE_SIZES[NOTE_TYPES] = {sizeof(birth_note), sizeof(death_note)};

/* Of one type. */
typedef struct {
    char *items;
    size_t count, capacity;
} note_list;

/* A lane's notes, until a safepoint hands them on. */
typedef struct notebook {
    _Alignas(CACHE_LINE) note_list notes[NOTE_TYPES];
    char apart[SHARD_SPACING];
} notebook;

static inline descent *descent_of(record *agent)
{
    return (descent *)((char *)agent + agent->kind->descent_offset);
}

/* The life so far. Returns whether it goes on. */
bool life_of(throng_agent *self, record *agent, throng_life *life);
void note_arrival(throng_agent *self, record *newcomer, throng_key parent, uint32_t wave);
/* For any agent, whether or not the lineage is followed. */
void descent_keep(throng_archive *archive, record *agent);

#endif
