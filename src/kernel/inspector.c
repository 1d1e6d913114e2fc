/* Finds an agent by asking each where it is, and reports on it until it ends. */
#include "kernel/metric.h"
#include "kernel/sim.h"
#include "kernel/viewpoint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where several creatures answer, the least comes first. Nearer ones are painted over those behind,
 * and later kinds over earlier. */
typedef struct {
    int64_t distance;
    size_t depth;
    throng_key key;
    throng_handle agent;
} candidate;

typedef struct {
    throng_agent *observer;
    throng_target target;
    throng_report scratch;
} search;

static bool precedes(candidate a, candidate b)
{
    if (!b.agent || a.distance != b.distance)
        return !b.agent || a.distance < b.distance;
    return a.depth != b.depth ? a.depth < b.depth : a.key < b.key;
}

static const throng_report *ask(search *job, throng_handle agent)
{
    const record *subject = record_of(job->observer, agent);
    memset(&job->scratch, 0, offsetof(throng_report, found));
    job->scratch.place = subject->place;
    subject->kind->def.describe(job->observer, agent, &job->scratch);
    return &job->scratch;
}

static bool is_within(throng_place a, throng_place b, int64_t reach)
{
    return llabs((int64_t)a.x - b.x) <= reach && llabs((int64_t)a.y - b.y) <= reach;
}

/* A rider's own place is where it last saw its host, which is within the kind's reach. An agent
 * that is not in lockstep has no place of its own, and only its hook knows where it is drawn. */
static candidate measure(search *job, throng_handle agent, size_t depth)
{
    const record *subject = record_of(job->observer, agent);
    const throng_sim *sim = job->observer->sim;
    const throng_side side = job->target.viewpoint.side;
    const throng_place wanted = throng_project(side, job->target.place);
    throng_place seen = throng_project(side, subject->place);
    if (side != THRONG_FROM_ABOVE)
        seen.y = wanted.y; /* no reach bounds a change of depth */
    if (subject->kind->def.lockstep &&
        !is_within(seen, wanted, (int64_t)job->target.radius + subject->kind->def.reach))
        return (candidate){0};
    const throng_report *said = ask(job, agent);
    seen = throng_project(side, said->place);
    if (said->role != THRONG_ROLE_CREATURE || said->ended ||
        !throng_in_sight(job->target.viewpoint, said->place) ||
        !is_within(seen, wanted, job->target.radius))
        return (candidate){0};
    /* From the side, layers are drawn thick, so the one pointed at comes before any other. */
    const int64_t dx = seen.x - wanted.x, dy = seen.y - wanted.y;
    const int64_t distance = side == THRONG_FROM_ABOVE
                                 ? dx * dx + dy * dy
                                 : llabs(dx) + llabs(dy) * ((int64_t)job->target.radius + 1);
    const int64_t before = planes_before(side, viewpoint_size(&sim->scenery.view, side).z, seen);
    return (candidate){
        distance, (size_t)before * sim->kinds.count + depth + (said->hidden ? SIZE_MAX / 2 : 0),
        subject->key, agent};
}

/* The first that comes after `after`. It sets `named` on meeting the one with the target's key. */
static candidate first_creature(search *job, candidate after, candidate *named)
{
    const throng_sim *sim = job->observer->sim;
    candidate best = {0};
    for (size_t k = 0; k < sim->kinds.count; k++) {
        const throng_kind *kind = sim->kinds.items[k];
        if (!kind->def.describe)
            continue;
        throng_cursor cursor = {0};
        for (throng_handle each; (each = throng_next_agent(job->observer, kind, &cursor));) {
            const candidate met = measure(job, each, sim->kinds.count - k);
            if (met.agent && met.key == job->target.key)
                *named = met;
            if (met.agent && (!after.agent || precedes(after, met)) && precedes(met, best))
                best = met;
        }
    }
    return best;
}

static throng_handle find_creature(search *job)
{
    candidate named = {0};
    const candidate first = first_creature(job, (candidate){0}, &named);
    if (!named.agent || named.distance != first.distance)
        return first.agent;
    const candidate next = first_creature(job, named, &named);
    return next.agent && next.distance == first.distance ? next.agent : first.agent;
}

static bool is_wanted(search *job, throng_handle agent)
{
    const throng_target *target = &job->target;
    const bool by_key = target->role <= THRONG_ROLE_ITEM;
    if (by_key && throng_key_of(job->observer, agent) != target->key)
        return false;
    const throng_report *said = ask(job, agent);
    return said->role == target->role && (by_key || said->node == target->node) &&
           (target->role != THRONG_ROLE_SERVER || said->server == target->server);
}

throng_handle throng_find_agent(throng_sim *sim, throng_target target)
{
    search job = {.observer = throng_observer(sim), .target = target};
    const bool is_creature = target.role == THRONG_ROLE_CREATURE;
    if (is_creature && target.radius != THRONG_BY_KEY)
        return find_creature(&job);
    for (size_t k = 0; k < sim->kinds.count && target.role != THRONG_ROLE_NONE; k++) {
        const throng_kind *kind = sim->kinds.items[k];
        if (!kind->def.describe || (kind->def.lockstep && !is_creature))
            continue;
        throng_cursor cursor = {0};
        for (throng_handle each; (each = throng_next_agent(job.observer, kind, &cursor));)
            if (is_wanted(&job, each))
                return each;
    }
    return THRONG_NOBODY;
}

static void add_metrics(throng_sim *sim, const char *name, throng_report *report)
{
    uint32_t owner = 0;
    while (owner < sim->entities.all.count &&
           (strcmp(sim->entities.all.items[owner].name, name) != 0 ||
            !sim->entities.all.items[owner].def->metrics))
        owner++;
    for (throng_metric metric = {.entity = owner};
         throng_is_metric(sim, metric) && metric.entity == owner;
         metric = throng_next_metric(sim, metric)) {
        const throng_metric_info info = throng_metric_describe(sim, metric);
        char label[THRONG_FACT_SIZE], unit[THRONG_FACT_SIZE];
        metric_write_short_name(label, sizeof label, info);
        snprintf(unit, sizeof unit, "%s%s", info.time_power < 0 ? "per " : "",
                 info.time_power ? sim->def.time_unit : "");
        const char *own = throng_scenery_unit(&sim->scenery.view, metric);
        throng_report_number(report, label, throng_metric_value(sim, metric), own ? own : unit);
    }
}

/* A node outlasts its agents, and may have none. */
static void report_on_node(throng_sim *sim, throng_target target, bool has_agent,
                           throng_report *report)
{
    const char *name = sim->scenery.nodes.items[target.node].name;
    if (!has_agent) {
        *report = (throng_report){.role = target.role,
                                  .node = target.node,
                                  .server = target.server,
                                  .found = true,
                                  .seen_at = throng_observer(sim)->now,
                                  .writing_for = sim};
        throng_report_title(report, "%s", name);
    }
    const throng_block_def *block = sim->scenery.nodes.items[target.node].block;
    if (block && block->describe)
        block->describe(block->object, report);
    if (!has_agent || target.role == THRONG_ROLE_NODE)
        add_metrics(sim, name, report);
}

/* Returns whether the agent lives. If not, the latest report stays as it was. */
static bool refresh(throng_sim *sim, inspector *own)
{
    const record *subject = record_of(throng_observer(sim), own->agent);
    if (!own->agent || !subject->alive || subject->key != own->latest->key)
        return false;
    throng_report fresh;
    throng_describe(sim, own->agent, &fresh);
    if (!fresh.ended)
        *own->latest = fresh;
    return !fresh.ended;
}

throng_report *inspector_answer(throng_sim *sim, throng_target target)
{
    inspector *own = &sim->scenery.inspector;
    const bool known = own->latest && own->latest->serial == target.serial;
    if (!own->latest)
        own->latest = malloc(sizeof *own->latest);
    if (!own->latest)
        return NULL;
    if (!known) {
        own->agent = throng_find_agent(sim, target);
        *own->latest = (throng_report){.role = target.role, .key = target.key};
        if (own->agent)
            own->latest->key = throng_key_of(throng_observer(sim), own->agent);
    }
    const bool lives = refresh(sim, own);
    own->latest->ended = !lives && (own->latest->found || target.role == THRONG_ROLE_ITEM);
    if (target.role >= THRONG_ROLE_SERVER && target.node < sim->scenery.nodes.count)
        report_on_node(sim, target, lives, own->latest);
    own->latest->serial = target.serial;

    throng_report *copy = malloc(sizeof *copy);
    if (copy)
        *copy = *own->latest;
    return copy;
}
