/* A ride: one simulation on a stack of its own, which runs to a goal and stops there, between any
 * two steps. While it is stopped, the caller may read it freely. */
#ifndef DEBUG_RIDE_H
#define DEBUG_RIDE_H

#include "base/context.h"
#include "engine/engine.h"
#include "throng/model.h"

/* A point in a run: so many small steps have been taken, and the clock shows this time. */
typedef struct {
    int64_t steps;
    throng_time time;
} juncture;

static inline bool juncture_precedes(juncture one, juncture other)
{
    return one.steps != other.steps ? one.steps < other.steps : one.time < other.time;
}

typedef struct {
    juncture here;
    throng_time instant; /* the latest that has begun, or -1 */
    bool within;         /* it has not ended */
    juncture ends[2];    /* of the latest instant to end, and the one before; at first the start */
} odometer;

#define ANY_STEPS INT64_MAX
enum { AT_ONCE = -1 };

/* With ANY_STEPS, a time means just before its events. With a count of steps, it is reached after
 * those; AT_ONCE is as soon as they are taken. */
typedef struct {
    run_command manner;
    juncture at;
    bool one_instant;
} ride_goal;

typedef enum { RIDE_ARRIVED, RIDE_BROKE, RIDE_HALTED, RIDE_ENDED } ride_outcome;

/* Who takes a small step. */
typedef struct {
    bool known;
    throng_handle agent;
    throng_report report;
    const char *part;
    bool answers, resumes;
    int lane; /* in a replay; else -1 */
    throng_label awaited;
} step_taker;

typedef struct ride ride;

typedef struct {
    /* As an instant ends, at a safepoint unless the run ends with it. True is a breakpoint. */
    bool (*instant_ends)(void *context, ride *trip);
    /* Whether somebody wants it to stop short. */
    bool (*halts)(void *context, const ride *trip);
    /* At the last safepoint, before the final statistics. */
    void (*run_ends)(void *context, ride *trip);
    void *context;
} ride_guide;

struct ride {
    context own, caller; /* the first is first, so that its body finds the ride */
    throng_model *model;
    throng_sim *sim;
    odometer meter;
    const throng_result *result; /* once it has ended */
    const char *tripped;         /* the model's own breakpoint, in the latest instant */
    step_taker last, coming; /* known only on arriving at a count of steps, or within an instant */
    bool at_gate;

    /* The rest is private. */
    ride_guide guide;
    char *stack;
    ride_goal goal;
    ride_outcome outcome;
    throng_time next;
    bool begun, leaving;
};

/* Takes over a model that has not run, and stops it before its first step. NULL, having destroyed
 * the model, if memory runs out. */
ride *ride_open(throng_model *model, odometer meter, ride_guide guide);
ride_outcome ride_go(ride *trip, ride_goal goal);
/* Ends the run at the next safepoint, with the results so far. */
void ride_finish(ride *trip);
void ride_close(ride *trip);

/* While it is stopped: gives a viewer the events and the keyframe that it waits for. */
void ride_serve_viewer(ride *trip);

#endif
