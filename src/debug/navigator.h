/* A navigator moves through one run of a model in both directions, and edits it on the way.
 *
 * Going back restores a checkpoint into a fresh execution and runs that forwards. The present
 * execution gives way only when the fresh one has arrived, so a move that fails or is halted
 * changes nothing. */
#ifndef DEBUG_NAVIGATOR_H
#define DEBUG_NAVIGATOR_H

#include "debug/breakpoints.h"
#include "debug/subject.h"
#include "debug/timeline.h"

typedef struct {
    bool (*halts)(void *context, bool runs_free);
    /* These two may be NULL. A fresh model is about to run up to its place. `present` is NULL for
     * the first. */
    void (*furnish)(void *context, throng_model *fresh, throng_model *present);
    /* It takes the present one's place, and that is destroyed afterwards. */
    void (*adopt)(void *context, throng_model *fresh);
    void *context;
} navigator_client;

typedef enum { LEG_INSTANT, LEG_STEP, LEG_EDIT } leg_kind;

/* A move that `back` undoes. */
typedef struct {
    leg_kind kind;
    run_point from, to;
    size_t edits; /* before it */
} leg;

typedef struct {
    char *text;       /* NAME.KEY=VALUE */
    bool is_override; /* else it set a state, which the restore point after it has */
} edit;

typedef struct navigator {
    debug_subject subject;
    navigator_client client;
    execution *exec;
    breakpoints breaks;
    ARRAY_OF(edit) edits;
    timeline marks;
    throng_time furthest;
    execution_outcome outcome; /* of the latest move */
    int64_t steps_rerun;       /* by it, to get back */

    wall_time least_spacing; /* of restore points, in running time */

    /* The rest is private. */
    ARRAY_OF(leg) trail;
    struct {
        size_t edits;
        enum { BREAKPOINTS_IGNORED, BREAKPOINTS_HEEDED, BREAKPOINTS_NOTED } breakpoints;
        bool runs_free;
        /* The end of the instant before the latest hit short of the limit; else its steps are -1.
         */
        run_point limit, noted;
        throng_state_image *last_state; /* may be NULL: where the state at the run's end goes */
    } under_way;
    int64_t marked_steps;
    wall_time unmarked, went_at, spacing; /* running time since that mark, and between marks */
} navigator;

/* Call navigator_close afterwards, whatever it returns. It must stay in place. */
bool navigator_open(navigator *nav, const debug_subject *subject, navigator_client client,
                    throng_error *error);
void navigator_close(navigator *nav);

/* Each of these is false, with an error, if it has changed nothing. */
bool navigator_next(navigator *nav, throng_error *error);
bool navigator_step(navigator *nav, throng_error *error);
bool navigator_continue(navigator *nav, throng_error *error);
bool navigator_goto(navigator *nav, throng_time time, throng_error *error);
bool navigator_back(navigator *nav, throng_error *error);
bool navigator_back_step(navigator *nav, throng_error *error);
/* To the latest earlier point where a breakpoint or a watch was hit, or else to the start. */
bool navigator_reverse(navigator *nav, throng_error *error);
/* To the start, without any edit. */
bool navigator_reset(navigator *nav, throng_error *error);

/* ---- For edits.c ---- */

/* A model with the first so many edits, restored to the mark; and an execution of it. */
throng_model *navigator_restore(navigator *nav, const restore_point *mark, throng_error *error);
execution *navigator_open_execution(navigator *nav, throng_model *model, const restore_point *mark,
                                    throng_error *error);
execution_outcome navigator_drive(navigator *nav, execution *exec, execution_goal goal);
void navigator_adopt(navigator *nav, execution *fresh, size_t edits);
void navigator_note_leg(navigator *nav, leg_kind kind, run_point from, size_t edits);

#endif
