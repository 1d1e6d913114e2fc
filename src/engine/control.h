/* Run control: the state of one run, and the mapping between the wall and simulated time. */
#ifndef ENGINE_CONTROL_H
#define ENGINE_CONTROL_H

#include "base/futex.h"
#include "engine/statechart.h"

#include <pthread.h>

/* What the engine may do, as of one moment. */
typedef struct {
    throng_run_state state;
    bool stopping;
    throng_time granted; /* by the clock thread, while paced */
    throng_time pause_at;
    uint64_t epoch; /* changes whenever the mapping to the wall does */
} permit;

typedef struct {
    throng_sim *sim;
    bell clock_bell; /* wakes the clock thread */
    pthread_t clock_thread;
    bool clock_is_lent; /* and so there is no such thread */

    pthread_mutex_t lock; /* guards the rest */
    permit permit;
    double pace;
    wall_time anchor_wall; /* while paced, `anchor_time` falls on this wall time */
    throng_time anchor_time;
    throng_time reached; /* by the engine, at its latest safepoint */
} run_control;

void control_init(run_control *control, throng_sim *sim);
void control_free(run_control *control);

void control_command(run_control *control, run_command command);
permit control_permit(run_control *control);
/* The time that the wall shows; it stands still unless the run is paced. */
throng_time control_time_now(run_control *control);
/* When a time falls due, or WALL_NEVER while the run is not paced. */
wall_time control_wall_of(run_control *control, throng_time time);

/* From the engine at a safepoint. A virtual-time engine that cannot keep up the pace is not made to
 * catch up in a burst later. */
void control_note_reached(run_control *control, throng_time reached);

/* The global clock thread. Starting fails the run if there is no thread to be had. */
bool clock_start(run_control *control);
/* After CONTROL_END. */
void clock_join(run_control *control);

#endif
