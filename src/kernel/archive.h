/* The encoding of a simulation's state; docs/checkpoints.md has the format.
 *
 * A group is a run of fields. Each begins with its name's number and its shape, and is a whole
 * number, eight bytes, or a length and that many bytes. */
#ifndef KERNEL_ARCHIVE_H
#define KERNEL_ARCHIVE_H

#include "base/numbering.h"
#include "kernel/sim.h"
#include "throng/keep.h"
#include "throng/stepping.h"

typedef enum { SHAPE_WHOLE, SHAPE_WORD, SHAPE_BYTES, SHAPES } field_shape;

typedef struct {
    const uint8_t *next, *end;
} byte_run;

/* An open group or list. */
typedef struct {
    bool is_list, is_element;
    size_t mark, start; /* saving: where its field begins, and its contents */

    byte_run rest;          /* restoring: a list's elements that are yet to come */
    const uint8_t **fields; /* restoring: by name, those that nobody has asked for yet */
    size_t unasked;
} archive_level;

typedef struct {
    const void *address; /* NULL until it has been kept */
    uint64_t type;
} landmark;

typedef struct {
    void *field;
    size_t number;
    uint64_t type;
    const char *owner;
} loose_end;

typedef struct {
    throng_entry *entry;
    unsigned rank; /* among those that wait on its guard, from 1 */
} awaited_entry;

/* What else a save does on its way. */
typedef struct {
    /* May be NULL. Hears of each agent that waits at an entry. */
    void (*hear)(void *context, const char *owner, const char *name, const throng_entry *entry,
                 throng_handle caller);
    void *context;

    /* Is asked about each number of this agent's that may be set. */
    throng_handle agent;
    bool (*sets)(void *context, const throng_settable *number, double *value);
} archive_errand;

enum { ARCHIVE_DEPTH = 24, ARCHIVE_NAMES = 1 << 14 };

struct throng_archive {
    throng_sim *sim;
    bool restoring, branching;
    uint64_t reseeding; /* not 0: the salt of keys and streams */
    throng_error error;
    const char *origin;
    const char *owner; /* the entity or kind whose hook is running */

    ARRAY_OF(uint8_t) bytes; /* saving */
    size_t size;             /* restoring */
    ARRAY_OF(char *) names;
    numbering name_numbers;
    archive_level levels[ARCHIVE_DEPTH];
    size_t depth;

    /* keep_links.c */
    uint32_t *agent_numbers; /* saving: by record_slot */
    handle_array agents;     /* in the order of their numbers, which are from 1 */
    numbering landmark_numbers;
    ARRAY_OF(landmark) landmarks;
    ARRAY_OF(loose_end) loose_ends;
    ARRAY_OF(awaited_entry) awaited;
    size_t callers; /* of all entries so far */

    bool *counters_kept;
    throng_time timer;
    archive_errand *errand; /* or NULL */
    bool assigning;         /* in the state of its agent */
};

/* Both open the outermost group. Call archive_free afterwards in any case. */
void archive_begin_saving(throng_archive *archive, throng_sim *sim);
void archive_begin_restoring(throng_archive *archive, throng_sim *sim, byte_run bytes,
                             const char *origin);
/* Closes that group. When saving, `bytes` is then the image. False after any error. */
bool archive_finish(throng_archive *archive);
void archive_free(throng_archive *archive);

static inline bool archive_is_sound(const throng_archive *archive)
{
    return archive->error.status == THRONG_OK;
}
/* Returns `done`. */
bool archive_had_memory(throng_archive *archive, bool done);

/* Each returns the value, saved or restored. Zero takes no room. */
uint64_t archive_whole(throng_archive *archive, const char *name, uint64_t value);
uint64_t archive_word(throng_archive *archive, const char *name, uint64_t value);

/* A field of bytes. To save one, put numbers between these two; an empty one takes no room. */
void archive_open_bytes(throng_archive *archive, const char *name);
void archive_put(throng_archive *archive, uint64_t number);
void archive_close_bytes(throng_archive *archive);
/* To restore one, take numbers from this. */
byte_run archive_bytes(throng_archive *archive, const char *name);
uint64_t archive_take(throng_archive *archive, byte_run *from);

/* What tells a thing from all that were named before it with the same `namesakes`, which start
 * zeroed: its name, and how many of them had that too. Not 0. */
uint64_t archive_identity(throng_archive *archive, numbering *namesakes, const char *name);

/* No two records have the same. */
static inline size_t record_slot(throng_handle agent)
{
    return agent / (CACHE_LINE / HANDLE_UNIT);
}

/* keep_values.c: what a counter, level or tally metric rests on; and a check that no counter was
 * left out. */
void keep_metrics(throng_archive *archive, const entity *owner);
void keep_counters_check(throng_archive *archive);

/* keep_links.c. A run-length code, whose values `translate` may turn from one form to the other. */
typedef uint64_t (*translation)(throng_archive *archive, const throng_kind *kind, uint64_t value);
void keep_runs(throng_archive *archive, const char *name, void *elements, size_t count, size_t size,
               translation translate, const throng_kind *kind);
/* An entry's place among those that wait on its guard. */
void keep_rank(throng_archive *archive, throng_entry *entry, bool listed);
/* After all hooks. */
void keep_links_tie(throng_archive *archive);
/* After a branch: serves the callers whose barriers it has opened. */
void keep_links_serve(throng_archive *archive);

/* keep_agents.c. The first numbers or creates the agents. The second keeps their states and waits;
 * when saving, `timers` has the time of each by its number, less 1. */
void keep_roster(throng_archive *archive);
void keep_lives(throng_archive *archive, const throng_time *timers);

/* keep_entities.c */
void keep_entities(throng_archive *archive);
void keep_entities_resume(throng_archive *archive);

#endif
