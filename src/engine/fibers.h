/* The `fibers` engine's state, shared by its serial loop and its lockstep phases. */
#ifndef ENGINE_FIBERS_H
#define ENGINE_FIBERS_H

#include "engine/agenda.h"
#include "engine/cohort.h"
#include "engine/engine.h"
#include "engine/prefetch.h"
#include "engine/worker_pool.h"

/* A cohort's stand-in on the agenda: an agent of a kind of its own, whose step runs the cohort. */
typedef struct convener {
    cohort group;
    size_t guess;
    throng_kind kind;
    struct convener *next;
} convener;

typedef struct {
    throng_time time; /* -1 for none */
    throng_phase phase;
    filer into;
} filing;

typedef struct {
    /* Of each colour's tiles it has a share, a band of the grid that stays in its core's cache. A
     * worker that has finished its own takes from the others'. */
    _Alignas(CACHE_LINE) atomic_size_t begun[TILE_COLOURS];

    /* The two cohorts that it last filed into: most agents sleep a day, and some longer. */
    _Alignas(CACHE_LINE) filing latest;
    filing previous;

    sorting_room room;
    prefetch_list coming;
    bool fetched; /* whether the layers of the tile that it runs next were on that list */
} tile_worker;

/* A cohort's tiles, and so its results, follow from the guess at its size. */
typedef struct {
    throng_time time;
    throng_phase phase;
    size_t population;
} cohort_guess;

typedef struct {
    engine common;
    handle_array summoned;

    uint32_t lock; /* guards the next three while `crowded` */
    agenda timers;
    convener *conveners;
    throng_kind *convener_records;
    ARRAY_OF(cohort_guess) restored; /* of the saved run's cohorts, until each is made anew */

    /* The lockstep phase in progress. */
    bool crowded; /* several workers are running */
    cohort *running;
    size_t population;
    tile_worker *workers;
    worker_pool worker_pool;
    ARRAY_OF(atomic_bool) tile_is_done; /* while `crowded` */
} fibers;

static inline fibers *fibers_of(const throng_sim *sim)
{
    return (fibers *)sim->engine;
}

/* Has summoned agents answer, and runs what they ready. */
void fibers_hear_answers(throng_agent *lane);

bool lockstep_open(throng_sim *sim);
void lockstep_set_timer(throng_agent *lane, record *agent, throng_time time);
void lockstep_close(throng_sim *sim);
void lockstep_visit_timers(throng_sim *sim, timer_visitor visit, void *context);
void lockstep_keep(throng_archive *archive);

#endif
