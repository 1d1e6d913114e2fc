/* A simulation's processes as a whole, at safepoints: the first ones, checkpoints, reports, and the
 * last ones. */
#include "kernel/archive.h"
#include "kernel/process_resource.h"
#include "kernel/stranded.h"
#include "throng/inspect.h"

#include <stdlib.h>

process_census process_census_of(const throng_sim *sim)
{
    return (process_census){.kind = sim->processes->kinds};
}

record *process_census_next(throng_agent *observer, process_census *walk)
{
    for (; walk->kind; *walk = (process_census){.kind = walk->kind->next}) {
        const throng_handle each = throng_next_agent(observer, walk->kind->agents, &walk->at);
        if (each)
            return record_of(observer, each);
    }
    return NULL;
}

/* ---- The entity ---- */

static void admit_early_ones(throng_agent *self, void *object)
{
    processes *all = object;
    for (size_t i = 0; i < all->early.count && !throng_failure(self->sim); i++)
        process_admit(self, all->early.items[i]);
    all->early.count = 0;
}

static void verify(throng_agent *self, const void *object)
{
    (void)object;
    resources_report_deadlock(self);
}

static void keep(throng_archive *archive, void *object)
{
    processes *all = object;
    throng_agent *observer = throng_archive_self(archive);
    for (; all->early.count > 0 && archive->restoring; all->early.count--)
        process_drop(observer, all->early.items[all->early.count - 1].agent);
    process_census walk = process_census_of(archive->sim);
    const record *living = process_census_next(observer, &walk);
    if (living && !archive->errand)
        throng_archive_refuse(
            archive,
            "the process %.100s is alive, and a checkpoint cannot hold its stack\n"
            "  save when no process is alive, or write it as events or steps",
            living->kind->def.name);
    size_t count = 0;
    for (const throng_process_kind *kind = all->kinds; kind; kind = kind->next)
        count++;
    throng_keep_row(archive, "kinds", count);
    for (throng_process_kind *kind = all->kinds; kind; kind = kind->next) {
        throng_keep_next(archive);
        throng_keep(archive, "starts", &kind->starts);
    }
    throng_keep_close(archive);
}

processes *processes_of(throng_sim *sim)
{
    static const throng_entity_def def = {
        .start = admit_early_ones, .verify = verify, .keep = keep};
    processes *all = sim->processes;
    if (!all && (all = throng_alloc(sim, 1, sizeof *all))) {
        all->places = meeting_places_add(sim);
        if (all->places && throng_entity_add(sim, NULL, &def, all, NULL))
            sim->processes = all;
    }
    return sim->processes;
}

/* ---- Reports ---- */

void process_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    record *subject = record_of(self, agent);
    const process *own = process_of(subject);
    if (!report->writing_for)
        return;
    throng_report_text(report, "process", "%s", wait_in_words(self->sim, subject).text);
    if (own->held_units)
        throng_report_number(report, "has", (double)own->held_units,
                             throng_label_of(self->sim, own->held).text);
}

/* ---- The last ones ---- */

static void set_no_timer(throng_agent *lane, record *agent, throng_time time)
{
    (void)lane, (void)agent, (void)time;
}

static bool clear_no_timer(throng_agent *lane, record *agent)
{
    (void)lane, (void)agent;
    return false;
}

void processes_close(throng_sim *sim)
{
    /* Clean-ups may leave protected objects, but there is no engine to run whom that readies. */
    throng_agent *observer = throng_observer(sim);
    sim->hooks = (engine_hooks){set_no_timer, set_no_timer, clear_no_timer, NULL, NULL};
    sim->ended = true;
    observer->threaded = false;
    process_census walk = process_census_of(sim);
    for (record *each; (each = process_census_next(observer, &walk));) {
        process_of(each)->waiting = NOT_WAITING;
        meeting_places_close(process_of(each));
    }
    walk = process_census_of(sim);
    for (record *each; (each = process_census_next(observer, &walk));)
        process_dismiss(observer, each);
    for (stack_pool *stacks = sim->processes->stacks; stacks; stacks = stacks->next)
        stack_pool_free(stacks);
    free(sim->processes->early.items);
}
