/* A voyage: one run of a model, travelled in both directions and edited on the way.
 *
 * Going back restores a checkpoint into a fresh ride and runs that forwards. The present ride gives
 * way only when the fresh one has arrived, so a move that fails or is halted changes nothing. */
#ifndef DEBUG_VOYAGE_H
#define DEBUG_VOYAGE_H

#include "debug/sentries.h"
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
} voyage_client;

typedef enum { LEG_INSTANT, LEG_STEP, LEG_EDIT } leg_kind;

/* A move that `back` undoes. */
typedef struct {
    leg_kind kind;
    juncture from, to;
    size_t edits; /* before it */
} leg;

typedef struct {
    char *text;       /* NAME.KEY=VALUE */
    bool is_override; /* else it set a state, which the waymark after it has */
} edit;

typedef struct voyage {
    debug_subject subject;
    voyage_client client;
    ride *trip;
    sentries posts;
    ARRAY_OF(edit) edits;
    timeline marks;
    throng_time furthest;
    ride_outcome outcome; /* of the latest move */
    int64_t steps_rerun;  /* by it, to get back */

    wall_time least_spacing; /* of waymarks, in running time */

    /* The rest is private. */
    ARRAY_OF(leg) trail;
    struct {
        size_t edits;
        enum { SENTRIES_IGNORED, SENTRIES_HEEDED, SENTRIES_NOTED } sentries;
        bool runs_free;
        /* The end of the instant before the latest hit short of the limit; else its steps are -1.
         */
        juncture limit, noted;
        throng_state_image *last_state; /* may be NULL: where the state at the run's end goes */
    } under_way;
    int64_t marked_steps;
    wall_time unmarked, went_at, spacing; /* running time since that mark, and between marks */
} voyage;

/* Call voyage_close afterwards, whatever it returns. It must stay in place. */
bool voyage_open(voyage *way, const debug_subject *subject, voyage_client client,
                 throng_error *error);
void voyage_close(voyage *way);

/* Each of these is false, with an error, if it has changed nothing. */
bool voyage_next(voyage *way, throng_error *error);
bool voyage_step(voyage *way, throng_error *error);
bool voyage_continue(voyage *way, throng_error *error);
bool voyage_goto(voyage *way, throng_time time, throng_error *error);
bool voyage_back(voyage *way, throng_error *error);
bool voyage_back_step(voyage *way, throng_error *error);
/* To the latest earlier point where a breakpoint or a watch was hit, or else to the start. */
bool voyage_reverse(voyage *way, throng_error *error);
/* To the start, without any edit. */
bool voyage_reset(voyage *way, throng_error *error);

/* ---- For edits.c ---- */

/* A model with the first so many edits, restored to the mark; and a ride of it. */
throng_model *voyage_restore(voyage *way, const waymark *mark, throng_error *error);
ride *voyage_board(voyage *way, throng_model *model, const waymark *mark, throng_error *error);
ride_outcome voyage_drive(voyage *way, ride *trip, ride_goal goal);
void voyage_adopt(voyage *way, ride *fresh, size_t edits);
void voyage_note_leg(voyage *way, leg_kind kind, juncture from, size_t edits);

#endif
