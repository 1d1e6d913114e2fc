/* One watched run, on a thread of its own. After a reset that thread also loads the model and puts
 * the last run away, so the screen waits for neither. A debugger's run has no such thread. */
#ifndef SCREEN_WATCHED_RUN_H
#define SCREEN_WATCHED_RUN_H

#include "draw/scene.h"
#include "screen/feed.h"
#include "screen/screen.h"
#include "screen/window_content.h"

#include <semaphore.h>

enum { MAX_OVERRIDES = 4 };

typedef struct {
    char texts[MAX_OVERRIDES][INPUT_TEXT_SIZE + 32];
    size_t count;
} override_list;

/* Its thread sets the phase after the fields that the phase announces. */
typedef enum {
    WATCHED_LOADING,
    WATCHED_REFUSED,  /* see `error` */
    WATCHED_READY,    /* it awaits watched_release; the fields from `model` on are set */
    WATCHED_RUNNING,  /* the run before it is gone */
    WATCHED_ENDED,    /* see `result` */
    WATCHED_CONCLUDED /* the simulation is now the screen's, to make keyframes of */
} watched_phase;

typedef struct watched_run {
    const screen_options *options;
    mailbox *inbox; /* woken at each phase */
    override_list overrides;
    bool reloads, released;
    pthread_t thread;
    sem_t go;
    struct watched_run *replaced;
    atomic_bool superseded;

    _Atomic watched_phase phase;
    throng_error error;
    const throng_result *result;

    throng_model *model;
    throng_sim *sim;
    throng_counts limits;
    throng_focus usual;
    scene *picture;
    feed *source;
} watched_run;

/* These two return NULL after setting `error`. The first is ready when it returns. */
watched_run *watched_start(throng_model *model, const screen_options *options, mailbox *inbox,
                           throng_error *error);
watched_run *watched_reload(const override_list *overrides, const screen_options *options,
                            mailbox *inbox, throng_error *error);

/* Lets a ready one run. It ends and frees `replaced`, which may be NULL. */
void watched_release(watched_run *run, watched_run *replaced);
/* Interrupts it, waits and frees it. Returns its result, or NULL if it never ran. */
const throng_result *watched_finish(watched_run *run);

#endif
