/* The life of a watched run's thread. */
#include "screen/watched_run.h"

#include "screen/runner.h"

#include <stdlib.h>

static void announce(watched_run *run, watched_phase phase)
{
    atomic_store(&run->phase, phase);
    mailbox_wake(run->inbox);
}

static bool furnish(watched_run *run, throng_model *model)
{
    run->model = model;
    run->sim = throng_model_sim(model);
    run->limits = throng_section_limits(throng_model_section(model, 0));
    run->usual = throng_usual_focus(run->sim);
    run->picture = scene_create(run->sim, run->options->title);
    run->source = feed_create(run->sim);
    return (run->picture && run->source) ||
           throng_error_set(&run->error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
}

static bool load(watched_run *run)
{
    const char *overrides[MAX_OVERRIDES];
    for (size_t i = 0; i < run->overrides.count; i++)
        overrides[i] = run->overrides.texts[i];
    throng_model *model =
        run->options->reload(overrides, run->overrides.count, run->options->context, &run->error);
    const bool ready = model && furnish(run, model);
    announce(run, ready ? WATCHED_READY : WATCHED_REFUSED);
    return ready;
}

static void *live(void *argument)
{
    watched_run *run = argument;
    const screen_options *options = run->options;
    runner_give_way();
    if (run->reloads && !load(run))
        return NULL;
    while (sem_wait(&run->go) != 0)
        continue;
    if (!run->released)
        return NULL;
    if (run->replaced) {
        watched_finish(run->replaced);
        options->settle(true, options->context);
    }

    announce(run, WATCHED_RUNNING);
    run->result = throng_run(run->sim);
    announce(run, WATCHED_ENDED);
    if (options->ended && !atomic_load(&run->superseded))
        options->ended(run->result, options->context);
    announce(run, WATCHED_CONCLUDED);
    return NULL;
}

static void unfurnish(watched_run *run)
{
    feed_destroy(run->source);
    scene_destroy(run->picture);
    run->source = NULL;
    run->picture = NULL;
}

static watched_run *launch(const watched_run *plan, throng_model *model, throng_error *error)
{
    watched_run *run = malloc(sizeof *run);
    if (!run) {
        throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
        return NULL;
    }
    *run = *plan;
    sem_init(&run->go, 0, 0);
    if ((!model || furnish(run, model)) &&
        (run->options->debugged || pthread_create(&run->thread, NULL, live, run) == 0))
        return run;
    throng_error_set(error, THRONG_SYSTEM_FAILURE, "%s",
                     run->error.status ? run->error.message : SCREEN_OUT_OF_THREADS);
    unfurnish(run);
    sem_destroy(&run->go);
    free(run);
    return NULL;
}

watched_run *watched_start(throng_model *model, const screen_options *options, mailbox *inbox,
                           throng_error *error)
{
    return launch(&(watched_run){options, inbox, .phase = WATCHED_READY}, model, error);
}

watched_run *watched_reload(const override_list *overrides, const screen_options *options,
                            mailbox *inbox, throng_error *error)
{
    return launch(&(watched_run){options, inbox, *overrides, .reloads = true}, NULL, error);
}

void watched_release(watched_run *run, watched_run *replaced)
{
    if (replaced)
        atomic_store(&replaced->superseded, true);
    run->replaced = replaced;
    run->released = true;
    sem_post(&run->go);
}

static void join(watched_run *run)
{
    if (run->released) {
        throng_interrupt(run->sim);
        throng_events_subscribe(run->sim, false);
    } else {
        sem_post(&run->go);
    }
    pthread_join(run->thread, NULL);
}

const throng_result *watched_finish(watched_run *run)
{
    if (!run->options->debugged)
        join(run);
    unfurnish(run);
    if (run->reloads && run->model && !run->released)
        run->options->settle(false, run->options->context);
    const throng_result *result = run->result;
    sem_destroy(&run->go);
    free(run);
    return result;
}
