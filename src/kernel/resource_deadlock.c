/* Finds processes that wait for each other's resources, while the rest of the run has gone on.
 *
 * A process that waits without a deadline *locks* the units that it holds. Each line is gone
 * through as far as its requests could be met from the units that are not locked, and those who are
 * passed unlock theirs. Whoever is never passed is in a deadlock. */
#include "kernel/process_resource.h"
#include "kernel/stranded.h"

#include <stdlib.h>

typedef struct {
    throng_agent *observer;
    ARRAY_OF(record *) waiting; /* for a resource, and without a deadline */
    throng_time until;          /* those who began to wait later count as free */
    throng_resource *unlocked;  /* a list of those whose lines may move */
} search;

static bool is_patient(const process *own)
{
    return own->asks_of && own->waiting == CALLING && !own->timed;
}

static bool locks_its_units(const search *job, const process *own)
{
    return is_patient(own) && own->request.since <= job->until;
}

static void list(search *job, throng_resource *resource)
{
    if (resource->search.is_listed)
        return;
    resource->search.is_listed = true;
    resource->search.next = job->unlocked;
    job->unlocked = resource;
}

static void add_locked(search *job, throng_resource *resource, int64_t units)
{
    if (!units || !resource->search.is_awaited)
        return;
    resource->search.locked += units;
    list(job, resource);
}

static void lock_holdings(search *job, const process *own, int64_t sign)
{
    if (!locks_its_units(job, own))
        return;
    add_locked(job, own->held, sign * own->held_units);
    for (size_t i = 0; own->duties && i < own->duties->all.count; i++)
        add_locked(job, own->duties->all.items[i].object, sign * own->duties->all.items[i].units);
}

static void pass_along(search *job, throng_resource *resource)
{
    for (throng_handle *at = &resource->search.stuck; *at;) {
        record *first = record_of(job->observer, *at);
        const process *own = process_of(first);
        if (locks_its_units(job, own) &&
            own->request.units > resource->capacity - resource->search.locked)
            return;
        lock_holdings(job, own, -1);
        *at = waiter_of(first)->next;
    }
}

static bool is_deadlocked_by(search *job, throng_time time)
{
    job->until = time;
    for (size_t i = 0; i < job->waiting.count; i++) {
        throng_resource *resource = process_of(job->waiting.items[i])->asks_of;
        resource->search.is_awaited = true;
        resource->search.locked = 0;
        resource->search.stuck = resource->line.first;
        list(job, resource);
    }
    for (size_t i = 0; i < job->waiting.count; i++)
        lock_holdings(job, process_of(job->waiting.items[i]), 1);
    for (throng_resource *each; (each = job->unlocked);) {
        job->unlocked = each->search.next;
        each->search.is_listed = false;
        pass_along(job, each);
    }
    for (size_t i = 0; i < job->waiting.count; i++)
        if (process_of(job->waiting.items[i])->asks_of->search.stuck)
            return true;
    return false;
}

/* A process keeps what it holds while it waits, so halving finds when the first one formed. */
static void report_first(search *job)
{
    throng_time sound = -1, stuck = job->observer->now;
    while (stuck - 1 > sound) {
        const throng_time middle = stuck - 1 - (stuck - 1 - sound) / 2;
        *(is_deadlocked_by(job, middle) ? &stuck : &sound) = middle;
    }
    is_deadlocked_by(job, stuck);
    stranded found = {0};
    for (size_t i = 0; i < job->waiting.count; i++) {
        throng_handle *at = &process_of(job->waiting.items[i])->asks_of->search.stuck;
        for (; *at; *at = waiter_of(record_of(job->observer, *at))->next)
            if (locks_its_units(job, process_of(record_of(job->observer, *at))))
                stranded_add(&found, record_of(job->observer, *at));
    }
    stranded_announce(job->observer->sim, &found, stuck);
}

void resources_report_deadlock(throng_agent *observer)
{
    search job = {.observer = observer};
    const throng_time now = observer->now;
    if (atomic_load(&observer->sim->deadlocked) || throng_failure(observer->sim) ||
        throng_has_first_rules(observer->sim))
        return;
    process_census walk = process_census_of(observer->sim);
    bool fits = true;
    for (record *each; fits && (each = process_census_next(observer, &walk));)
        fits = !is_patient(process_of(each)) || ARRAY_PUSH(job.waiting, each);
    if (!fits)
        throng_out_of_memory(observer->sim);
    else if (is_deadlocked_by(&job, now))
        report_first(&job);
    observer->now = now;
    free(job.waiting.items);
}
