/* The hooks of a debugger. They run on the one thread that steps agents, and may switch to another
 * stack there, which is how a run stops between any two steps. */
#ifndef KERNEL_STEPPING_H
#define KERNEL_STEPPING_H

#include "kernel/lane.h"
#include "throng/stepping.h"

/* One that is about to be taken. In a replay it is as much of a step as ran before another lane
 * did anything. */
typedef struct {
    throng_agent *lane;
    record *agent;
    const char *part;                /* of the agent's step, or NULL */
    bool answers, resumes;           /* a summons; a step that another lane's came between */
    const throng_protected *awaited; /* what it resumes by entering, or NULL */
} small_step;

typedef struct {
    /* At each safepoint, with the time of the next timer. */
    void (*between)(void *context, throng_time next);
    void (*before)(void *context, const small_step *coming);
    /* In place of waiting at the gate. */
    void (*idle)(void *context);
    void (*breaks)(void *context, const char *name);
    void *context; /* NULL without a debugger */
    /* May be NULL: pauses the run at a breakpoint, where there is no debugger. */
    void (*pauses)(throng_sim *sim);
} stepper;

/* On `fibers`, once all kinds are added: has each step and answer pass through `before`. */
void stepper_intercept(throng_sim *sim);

#endif
