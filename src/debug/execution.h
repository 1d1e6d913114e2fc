/* An execution: one simulation on a stack of its own, which runs to a goal and stops there, between
 * any two steps. While it is stopped, the caller may read it freely. */
#ifndef DEBUG_EXECUTION_H
#define DEBUG_EXECUTION_H

#include "base/context.h"
#include "engine/engine.h"
#include "throng/model.h"

/* A point in a run: so many small steps have been taken, and the clock shows this time. */
typedef struct {
    int64_t steps;
    throng_time time;
} run_point;

static inline bool run_point_precedes(run_point one, run_point other)
{
    return one.steps != other.steps ? one.steps < other.steps : one.time < other.time;
}

typedef struct {
    run_point here;
    throng_time instant; /* the latest that has begun, or -1 */
    bool within;         /* it has not ended */
    run_point ends[2];   /* of the latest instant to end, and the one before; at first the start */
} odometer;

#define ANY_STEPS INT64_MAX
enum { AT_ONCE = -1 };

/* With ANY_STEPS, a time means just before its events. With a count of steps, it is reached after
 * those; AT_ONCE is as soon as they are taken. */
typedef struct {
    run_command manner;
    run_point at;
    bool one_instant;
} execution_goal;

typedef enum {
    EXECUTION_ARRIVED,
    EXECUTION_BROKE,
    EXECUTION_HALTED,
    EXECUTION_ENDED
} execution_outcome;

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

typedef struct execution execution;

typedef struct {
    /* As an instant ends, at a safepoint unless the run ends with it. True is a breakpoint. */
    bool (*instant_ends)(void *context, execution *exec);
    /* Whether somebody wants it to stop short. */
    bool (*halts)(void *context, const execution *exec);
    /* At the last safepoint, before the final statistics. */
    void (*run_ends)(void *context, execution *exec);
    void *context;
} execution_hooks;

struct execution {
    context own, caller; /* the first is first, so that its body finds the execution */
    throng_model *model;
    throng_sim *sim;
    odometer meter;
    const throng_result *result; /* once it has ended */
    const char *tripped;         /* the model's own breakpoint, in the latest instant */
    step_taker last, coming; /* known only on arriving at a count of steps, or within an instant */
    bool at_gate;

    /* The rest is private. */
    execution_hooks guide;
    char *stack;
    execution_goal goal;
    execution_outcome outcome;
    throng_time next;
    bool begun, leaving;
};

/* Takes over a model that has not run, and stops it before its first step. NULL, having destroyed
 * the model, if memory runs out. */
execution *execution_open(throng_model *model, odometer meter, execution_hooks guide);
execution_outcome execution_go(execution *exec, execution_goal goal);
/* Ends the run at the next safepoint, with the results so far. */
void execution_finish(execution *exec);
void execution_close(execution *exec);

/* While it is stopped: gives a viewer the events and the keyframe that it waits for. */
void execution_serve_viewer(execution *exec);

#endif
