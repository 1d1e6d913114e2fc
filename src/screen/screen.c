/* Starts and ends the three threads of a watched run: the main thread serves the window, the
 * screen-control thread draws, and the runner calls throng_run. */
#include "screen/screen.h"

#include "screen/window.h"

#include <sys/resource.h>
#include <unistd.h>

/* Thousands of agents' threads inherit it, and would otherwise crowd out the two that draw. */
enum { RUN_NICENESS = 10 };

typedef struct {
    throng_sim *sim;
    const screen_options *options;
    screen_link link;
    const throng_result *result;
} watched_run;

static void *run_model(void *argument)
{
    watched_run *run = argument;
    const screen_options *options = run->options;
    const id_t thread = (id_t)gettid();
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + RUN_NICENESS);

    const throng_focus usual = throng_usual_focus(run->sim);
    throng_set_focus(run->sim, &usual);
    throng_keyframe_ask(run->sim);
    throng_set_pace(run->sim, throng_sim_settings(run->sim)->pace);
    run->result = throng_run(run->sim);

    mailbox_post_end(&run->link.inbox, run->result, throng_keyframe_make(run->sim));
    if (options->ended)
        options->ended(run->result, options->context);
    return NULL;
}

static bool is_dismissed(const watched_run *run)
{
    return atomic_load(&run->link.out_of_memory) ||
           (run->options->dismissed && atomic_load(run->options->dismissed));
}

static void watch(watched_run *run, window *view, throng_error *error)
{
    screen_control *control =
        screen_control_start(run->sim, run->options->title, &run->link, error);
    if (!control)
        return;
    pthread_t runner;
    if (pthread_create(&runner, NULL, run_model, run) != 0) {
        throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_THREADS);
        screen_control_stop(control);
        return;
    }
    while (window_serve(view, &run->link) && !is_dismissed(run))
        continue;

    if (atomic_load(&run->link.out_of_memory))
        throng_fail(run->sim, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
    throng_interrupt(run->sim);
    window_hide(view);
    screen_control_stop(control);
    pthread_join(runner, NULL);
}

const throng_result *screen_run(throng_sim *sim, const screen_options *options, throng_error *error)
{
    window view;
    if (!window_open(&view, options->title, error))
        return NULL;
    watched_run run = {.sim = sim, .options = options};
    screen_link_init(&run.link, view.width, view.height);
    watch(&run, &view, error);
    screen_link_release(&run.link);
    window_close(&view);
    return run.result;
}
