/* A checkpoint that cannot be written does not stop the run, whose results would be lost too. */
#include "cli/saving.h"

#include "cli/figure.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "experiment/kind_registry.h"
#include "throng/visits.h"

/* By default it saves each minute, or more rarely if that would take over a twentieth of the time.
 */
enum { SECONDS_APART = 60, RUNNING_FOR_SAVING = 20 };

static void save(throng_agent *self, void *context)
{
    run_saver *saver = context;
    const run_plan *plan = saver->plan;
    if (throng_failure(plan->sim))
        return;
    const wall_time began = wall_now();
    const run_request request = plan_request(plan);
    saver->failure = (throng_error){0};
    if (checkpoint_write(plan->given->save, plan->model, &request.load, &saver->failure)) {
        saver->has_saved = true;
        saver->saved_at = throng_now(self);
    }
    const wall_time pause = RUNNING_FOR_SAVING * (wall_now() - began);
    const wall_time least = (wall_time)SECONDS_APART * WALL_SECOND;
    saver->due = wall_now() + (pause > least ? pause : least);
}

static void save_on_the_way(throng_agent *self, run_saver *saver)
{
    save(self, saver);
    if (!saver->failure.status || saver->has_warned)
        return;
    saver->has_warned = true;
    output_message(progress_wipe(), saver->failure.message);
    fputs("The run goes on, and will try again.\n", stderr);
}

static throng_time visit(throng_agent *self, void *context)
{
    run_saver *saver = context;
    const throng_time now = throng_now(self), every = saver->plan->save_every;
    if (now % every == 0 && now < throng_sim_settings(saver->plan->sim)->until)
        save_on_the_way(self, saver);
    return throng_next_multiple(self, every);
}

static void glance(throng_agent *self, void *context)
{
    run_saver *saver = context;
    if (wall_now() >= saver->due)
        save_on_the_way(self, saver);
}

bool saver_open(run_saver *saver, const run_plan *plan, throng_error *error)
{
    *saver = (run_saver){plan, .due = wall_now() + (wall_time)SECONDS_APART * WALL_SECOND};
    const throng_visitor visitor = {plan->save_every ? visit : NULL,
                                    plan->save_every ? NULL : glance, save, saver};
    if (throng_appoint(plan->sim, plan->save_every, visitor))
        return true;
    *error = *throng_failure(plan->sim);
    return false;
}

int saver_conclude(const run_saver *saver)
{
    const run_plan *plan = saver->plan;
    const int status = saver->failure.status ? output_error(&saver->failure) : THRONG_OK;
    if (saver->has_saved && (!plan->given->json || status))
        fprintf(stderr, "`%s run --restore %s` goes on from %s.\n", registry_program(),
                plan->given->save,
                figure_of_ticks(throng_sim_settings(plan->sim), saver->saved_at).text);
    return status;
}
