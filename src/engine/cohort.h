/* A cohort: the lockstep agents that are due at one time and phase, filed by tile.
 *
 * Each lane files into bins of its own, so no lock is needed. A tile's agents then run in the order
 * of their lots, which depend only on their keys and the cohort's salt. So it does not matter who
 * filed them, or when. In any order but the shuffled one there is a single tile. */
#ifndef ENGINE_COHORT_H
#define ENGINE_COHORT_H

#include "engine/agenda.h"
#include "engine/tiling.h"
#include "kernel/lane.h"

/* A lot in the high half, and a handle in the low. */
typedef uint64_t ticket;

enum { SPARE_BLOCKS = 64 };

/* A stack of blocks, of which all but the top are full. */
typedef struct {
    ticket *next, *end;
} ticket_bin;

typedef struct cohort {
    throng_time time;
    throng_phase phase;
    /* Of all lockstep kinds of the phase. */
    int32_t reach;
    size_t record_size;
    layer_hints layers;
    void (*turns)(throng_agent *self); /* see turns.h; may be NULL */

    uint64_t salt;
    tiling tiles;
    size_t lanes, bins_per_lane;
    ticket_bin *bins;
} cohort;

/* A worker's room for sorting, and the blocks that it emptied last, which are still in its cache.
 */
typedef struct {
    ARRAY_OF(ticket) tickets, spare;
    struct ticket_block *blocks[SPARE_BLOCKS];
    size_t block_count;
} sorting_room;

/* One lane's means of filing into one cohort, copied together for speed. */
typedef struct {
    ticket_bin *bins;
    uint64_t salt;
    tiling tiles;
    sorting_room *room;
} filer;

/* The last of a drawn tile's tickets is repeated this often, so that looking ahead needs no test.
 */
enum { TICKET_PADDING = 20 };

/* `population` is a guess at its size, which must not depend on the workers. Functions that return
 * a bool return false if memory runs out. */
bool cohort_init(cohort *group, const throng_sim *sim, throng_time time, throng_phase phase,
                 size_t population);
filer cohort_filer(const cohort *group, const throng_agent *lane, sorting_room *room);
bool cohort_file(const filer *into, const record *agent, throng_handle handle);
/* The same, but false if that would take more memory. */
bool cohort_file_if_room(const filer *into, const record *agent, throng_handle handle);
/* Once all are filed: counts them, and tiles them anew if the guess was far too low. */
bool cohort_close(cohort *group, const throng_agent *lane, sorting_room *room, size_t *size);

void cohort_visit(const cohort *group, timer_visitor visit, void *context);

/* Empties a tile into room->tickets, in the order of their turns. */
bool cohort_draw_tile(cohort *group, size_t tile, const throng_agent *lane, sorting_room *room);
void cohort_free(cohort *group);
void sorting_room_free(sorting_room *room);

#endif
