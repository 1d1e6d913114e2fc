/* A counted resource, whose units processes hold. */
#include "kernel/process_resource.h"

#include "throng/keep.h"

#include <inttypes.h>
#include <math.h>

static double utilization(throng_agent *self, const void *object)
{
    const throng_resource *resource = object;
    const double most = (double)throng_observed_time(self) * (double)resource->capacity;
    return most > 0 ? (double)throng_level_area(&resource->busy, self->now) / most : NAN;
}

static const throng_metric_def metrics[] = {
    {"busy", THRONG_METRIC_LEVEL, offsetof(throng_resource, busy), NULL, 0, "Units that are held."},
    {"waiting", THRONG_METRIC_LEVEL, offsetof(throng_resource, waiting), NULL, 0,
     "Processes that wait for units."},
    {"wait", THRONG_METRIC_TALLY, offsetof(throng_resource, wait), NULL, 1,
     "From asking for units to getting them."},
    {"served", THRONG_METRIC_COUNT, offsetof(throng_resource, served), NULL, 0,
     "Requests that were granted."},
    {"gave_up", THRONG_METRIC_COUNT, offsetof(throng_resource, gave_up), NULL, 0,
     "Requests that timed out, or whose process was interrupted or killed."},
    {"utilization", THRONG_METRIC_COMPUTED, 0, utilization, 0,
     "The mean share of the units that are held."},
    {0}};

/* ---- What a process holds ---- */

enum { FEW_DUTIES = 8 };

static duty *duty_to(const duty_list *duties, const throng_resource *resource)
{
    for (size_t i = 0; i < duties->all.count && i < FEW_DUTIES; i++)
        if (!duties->all.items[i].clean_up && duties->all.items[i].object == resource)
            return &duties->all.items[i];
    const size_t place = numbering_find(&duties->places, (uintptr_t)resource);
    return place ? &duties->all.items[place - 1] : NULL;
}

static OUT_OF_LINE int64_t *other_holding(throng_agent *self, process *own,
                                          throng_resource *resource, bool adding)
{
    duty *known = own->duties ? duty_to(own->duties, resource) : NULL;
    if (known || !adding)
        return known ? &known->units : NULL;
    if (!own->held_units) {
        own->held = resource;
        return &own->held_units;
    }
    duty *added = process_add_duty(self, own, (duty){.object = resource});
    if (added && own->duties->all.count > FEW_DUTIES &&
        !numbering_add(&own->duties->places, (uintptr_t)resource, own->duties->all.count))
        throng_out_of_memory(self->sim);
    return added ? &added->units : NULL;
}

/* NULL if it has none, or if memory runs out. */
static HOT int64_t *holding(throng_agent *self, process *own, throng_resource *resource,
                            bool adding)
{
    if (adding && !own->held_units && LIKELY(!own->duties)) {
        own->held = resource;
        return &own->held_units;
    }
    return LIKELY(own->held_units && own->held == resource)
               ? &own->held_units
               : other_holding(self, own, resource, adding);
}

/* ---- Under the guard ---- */

static void grant(throng_agent *self, throng_resource *resource, process *own, int64_t units)
{
    int64_t *held = holding(self, own, resource, true);
    if (UNLIKELY(!held))
        return;
    *held += units;
    resource->free -= units;
}

static HOT void count_served(throng_agent *self, throng_resource *resource, throng_time wait)
{
    resource->served++;
    throng_tally_add(self, &resource->wait, wait);
}

static HOT void count_busy(const throng_agent *self, throng_resource *resource)
{
    const int64_t change =
        resource->capacity - resource->free - throng_level_value(&resource->busy);
    if (change)
        throng_level_add(&resource->busy, self->now, change);
}

/* Once it is off the line, its wait is claimed, and it has its units. */
static HOT void let_go(throng_agent *self, throng_resource *resource, record *caller)
{
    process *own = process_of(caller);
    waiter_of(caller)->timed_entry = NULL;
    own->asks_of = NULL;
    lane_ready(self, caller);
    throng_level_add(&resource->waiting, self->now, -1);
    count_served(self, resource, self->now - own->request.since);
}

static void serve_line(throng_agent *self, throng_resource *resource)
{
    while (resource->line.first) {
        record *first = record_of(self, resource->line.first);
        if (process_of(first)->request.units > resource->free)
            break;
        entry_remove_process(self, &resource->line, first);
        if (!process_claim_call(self, first))
            continue;
        grant(self, resource, process_of(first), process_of(first)->request.units);
        let_go(self, resource, first);
    }
    count_busy(self, resource);
}

static HOT bool has_room(const throng_resource *resource, int64_t units)
{
    return units <= resource->free && !resource->line.first;
}

static OUT_OF_LINE throng_outcome serve_at_once(throng_agent *self, throng_resource *resource,
                                                process *own, int64_t units)
{
    grant(self, resource, own, units);
    count_served(self, resource, 0);
    count_busy(self, resource);
    return THRONG_DONE;
}

static HOT void note_request(const throng_agent *self, throng_resource *resource, process *own,
                             int64_t units)
{
    throng_level_add(&resource->waiting, self->now, 1);
    own->request.units = units;
    own->request.since = self->now;
    own->asks_of = resource;
}

static throng_wait hear_request(throng_agent *self, void *object, throng_handle caller)
{
    throng_resource *resource = object;
    record *agent = record_of(self, caller);
    process *own = process_of(agent);
    const throng_time deadline = own->request.until;
    if (has_room(resource, own->request.units)) {
        serve_at_once(self, resource, own, own->request.units);
        return throng_go_on();
    }
    note_request(self, resource, own, own->request.units);
    return entry_await(self, &resource->line, agent, deadline);
}

/* ---- Operations ---- */

static COLD throng_outcome refuse_units(throng_agent *self, const throng_resource *resource,
                                        int64_t units)
{
    lane_refuse(self,
                "asks for %" PRId64 " units of %.100s, which has %" PRId64 "\n"
                "  ask for at least 1, and for no more than there are",
                units, resource->name, resource->capacity);
    return process_halt(self);
}

static OUT_OF_LINE throng_outcome acquire(throng_agent *self, throng_resource *resource,
                                          int64_t units, double patience)
{
    static const char call[] = "throng_resource_acquire";
    process *own = process_that_waits(self, call);
    const throng_time deadline = own ? deadline_after(self, patience, call) : -1;
    if (deadline < 0 || !is_given(self, resource, "resource", call))
        return THRONG_REFUSED;
    if (units < 1 || units > resource->capacity)
        return refuse_units(self, resource, units);
    own->request.units = units;
    own->request.until = deadline;
    return process_call(self, own, &resource->ask, deadline);
}

/* Where there is no lock, timer, news or watcher to see to, it need not go through the entry. */
throng_outcome throng_resource_acquire(throng_agent *self, throng_resource *resource, int64_t units,
                                       double patience)
{
    process *own = self->process;
    if (UNLIKELY(!process_is_carefree(self) || !resource || patience != INFINITY || units < 1 ||
                 units > resource->capacity || resource->guard.awaited))
        return acquire(self, resource, units, patience);
    if (has_room(resource, units))
        return serve_at_once(self, resource, own, units);
    note_request(self, resource, own, units);
    entry_add_process(self, &resource->line, record_of_process(own));
    process_note_wait(own, CALLING, false);
    self->process = NULL;
    return process_yield(self, own, throng_kept());
}

void resource_give_up(throng_agent *lane, process *own)
{
    throng_resource *resource = own->asks_of;
    own->asks_of = NULL;
    throng_enter(lane, &resource->guard);
    throng_level_add(&resource->waiting, lane->now, -1);
    resource->gave_up++;
    serve_line(lane, resource);
    throng_leave(lane, &resource->guard);
}

OUT_OF_LINE void resource_take_back(throng_agent *lane, throng_resource *resource, int64_t units)
{
    throng_enter(lane, &resource->guard);
    resource->free += units;
    serve_line(lane, resource);
    throng_leave(lane, &resource->guard);
}

static OUT_OF_LINE void release(throng_agent *self, throng_resource *resource, int64_t units)
{
    if (!is_given(self, resource, "resource", "throng_resource_release"))
        return;
    const bool is_process = self->current && self->current->kind->process;
    int64_t *held = is_process ? holding(self, process_of(self->current), resource, false) : NULL;
    if (!held || units < 1 || units > *held) {
        lane_refuse(self,
                    "releases %" PRId64 " units of %.100s, and holds %" PRId64 "\n"
                    "  a process releases what it has acquired with THRONG_DONE; "
                    "to hand things on, use a store",
                    units, resource->name, held ? *held : 0);
        process_halt(self);
        return;
    }
    *held -= units;
    resource_take_back(self, resource, units);
}

/* In a busy resource the units mostly pass to the first in line, and nothing else changes. */
void throng_resource_release(throng_agent *self, throng_resource *resource, int64_t units)
{
    process *own = self->process;
    if (LIKELY(own && resource && !self->locking && own->held == resource &&
               own->held_units == units && resource->line.first && !resource->free &&
               !resource->guard.awaited)) {
        record *first = record_of(self, resource->line.first);
        process *heir = process_of(first);
        if (LIKELY(heir->request.units == units && heir->waiting && !heir->timed &&
                   !heir->held_units && !heir->duties)) {
            own->held_units = 0;
            heir->held = resource;
            heir->held_units = units;
            entry_remove_process(self, &resource->line, first);
            process_note_claim(heir, THRONG_DONE);
            let_go(self, resource, first);
            return;
        }
    }
    release(self, resource, units);
}

static void keep(throng_archive *archive, void *object)
{
    throng_resource *resource = object;
    throng_keep_entry(archive, "line", &resource->line);
}

throng_resource *throng_resource_add(throng_sim *sim, const char *name, int64_t capacity)
{
    static const throng_entity_def def = {.metrics = metrics, .keep = keep};
    static const throng_entry_def ask = {NULL, hear_request}, line = {throng_by_invitation, NULL};
    name = name ? name : "resource";
    if (!is_in_time(sim, !sim->begun, __func__))
        return NULL;
    if (capacity < 1 || capacity > INT32_MAX) {
        throng_fail(sim, THRONG_BAD_MODEL,
                    "the resource %.100s has a capacity of %" PRId64
                    "\n  give it from 1 to %d units",
                    name, capacity, INT32_MAX);
        return NULL;
    }
    throng_resource *resource = throng_alloc(sim, 1, sizeof *resource);
    if (!resource)
        return NULL;
    *resource =
        (throng_resource){.capacity = capacity, .free = capacity, .name = sim_keep_text(sim, name)};
    throng_protected_init(&resource->guard, THRONG_RANK_INNERMOST);
    throng_entry_init(&resource->ask, &ask, &resource->guard, resource);
    throng_entry_init(&resource->line, &line, &resource->guard, resource);
    return resource->name && throng_entity_add(sim, name, &def, resource, &resource->guard)
               ? resource
               : NULL;
}
