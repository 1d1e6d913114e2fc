/* A debugging session on the test's own thread, driven by lines of text. */
#ifndef DEBUG_TEST_SESSION_H
#define DEBUG_TEST_SESSION_H

#include "debug/commands.h"
#include "support/trial.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    trial original;
    navigator nav;
    char answer[1 << 14];
    throng_error error;
} session;

static inline bool never_halts(void *context, bool runs_free)
{
    (void)context;
    (void)runs_free;
    return false;
}

/* It leaves restore points as often as it can afford. `replayed` may be NULL. */
static inline session *session_of(const char *text, const playback *replayed)
{
    session *own = calloc(1, sizeof *own);
    assert_non_null(own);
    own->original = trial_load(text, (trial_setup){.engine = THRONG_FIBERS});
    const debug_subject subject = {
        own->original.model, {.kinds = throng_builtin_kinds()}, .replayed = replayed};
    if (!navigator_open(&own->nav, &subject, (navigator_client){.halts = never_halts}, &own->error))
        fail_msg("%s", own->error.message);
    own->nav.least_spacing = own->nav.spacing = 0;
    return own;
}

static inline void session_end(session *own)
{
    navigator_close(&own->nav);
    trial_end(own->original);
    free(own);
}

/* Whether it was obeyed. */
static inline bool try_saying(session *own, const char *line)
{
    memset(own->answer, 0, sizeof own->answer);
    own->error = (throng_error){0};
    FILE *out = fmemopen(own->answer, sizeof own->answer - 1, "w");
    const bool obeyed = command_carry_out(&own->nav, line, out, &own->error);
    fclose(out);
    assert_int_equal(obeyed, own->error.status == THRONG_OK);
    return obeyed;
}

static inline const char *say(session *own, const char *line)
{
    if (!try_saying(own, line))
        fail_msg("`%s` was refused: %s", line, own->error.message);
    return own->answer;
}

static inline const char *refusal_of(session *own, const char *line)
{
    if (try_saying(own, line))
        fail_msg("`%s` was obeyed: %s", line, own->answer);
    return own->error.message;
}

/* Its present model, for reading metrics. */
static inline trial as_trial(const session *own)
{
    return (trial){own->nav.exec->model, own->nav.exec->sim, NULL};
}

static inline double now_in(const session *own)
{
    return trial_metric(as_trial(own), "run.time");
}

#endif
