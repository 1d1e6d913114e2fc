/* The [resource] section: its keys, metrics and invariant. */
#include "network/portrait.h"
#include "network/resource.h"

#include <inttypes.h>
#include <math.h>

static double utilization(throng_agent *self, const void *object)
{
    const resource *stock = object;
    const throng_wide used = throng_level_area(&stock->in_use, throng_now(self));
    const throng_wide duty = used + throng_level_area(&stock->available, throng_now(self));
    return duty ? (double)used / (double)duty : NAN;
}

static const throng_metric_def metrics[] = {
    {"in_use", THRONG_METRIC_LEVEL, offsetof(resource, in_use), NULL, 0, "Units that items hold."},
    {"available", THRONG_METRIC_LEVEL, offsetof(resource, available), NULL, 0,
     "Units that are on duty and free."},
    {"capacity", THRONG_METRIC_LEVEL, offsetof(resource, capacity), NULL, 0,
     "Units that the shift provides."},
    {"seized", THRONG_METRIC_COUNT, offsetof(resource, seized), NULL, 0, "Units taken."},
    {"utilization", THRONG_METRIC_COMPUTED, 0, utilization, 0,
     "The share of duty time that units are held; holding one past its shift counts as duty."},
    {0}};

static void start(throng_agent *self, void *object)
{
    resource *stock = object;
    if (stock->seat == 0)
        pool_start(self, stock->pool, ((const resource *)eldest_like(stock->section))->rosters);
}

static void verify(throng_agent *self, const void *object)
{
    const resource *stock = object;
    int64_t held = 0;
    for (const holding *each = stock->holders; each; each = each->next)
        held += each->held.units;
    if (held != throng_level_value(&stock->in_use) ||
        (held > stock->greatest && held > stock->held_at_restore))
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "%s: items hold %" PRId64 " of its %" PRId64 " units, and it counts %" PRId64
                    " in use\n  an update of the resource was lost",
                    throng_section_name(stock->section), held, stock->greatest,
                    throng_level_value(&stock->in_use));
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const resource *stock = object;
    throng_node_state *shown = &frame->nodes[stock->node];
    *shown = portrait_blank(self, stock->seized);
    shown->working = throng_level_value(&stock->in_use);
    shown->mean_present = portrait_mean(self, &stock->in_use);
    shown->utilization = utilization(self, stock);
    shown->deadlocked = stock->deadlocked;
}

static void destroy(void *object)
{
    resource *stock = object;
    if (stock->seat == 0)
        spares_free(&stock->pool->holdings);
}

static bool build_for_all(resource *eldest, throng_section *section)
{
    eldest->trait = (item_trait){.size = sizeof(belongings),
                                 .merge = holdings_pass_on,
                                 .end = holdings_return_all,
                                 .keep = belongings_keep};
    network_add_trait(eldest->net, &eldest->trait);
    eldest->rosters = throng_kind_add(throng_section_sim(section), &resource_roster_agent);
    return eldest->rosters && pools_form(section);
}

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {.metrics = metrics,
                                             .start = start,
                                             .keep = resource_keep,
                                             .resume = resource_resume,
                                             .verify = verify,
                                             .portray = portray,
                                             .destroy = destroy};
    throng_sim *sim = throng_section_sim(section);
    resource *stock = throng_section_object(section);
    stock->net = network_of(section);
    if (!stock->net || (stock == eldest_like(section) && !build_for_all(stock, section)) ||
        !resource_plan_shifts(stock))
        return false;
    if (stock->place.count > 1)
        return throng_section_error(section, "position",
                                    "it stands at one point\n  give just x, y");
    const char *name = throng_section_name(section);
    stock->node = throng_scenery_add_node(
        sim, (throng_node_def){name, THRONG_NODE_RESOURCE, .capacity = stock->greatest,
                               .place = stock->place, .rotation = stock->rotation});
    return throng_entity_add(sim, name, &entity, stock, &stock->pool->guard);
}

static bool connect(throng_section *section)
{
    return throng_section_object(section) != eldest_like(section) || demands_form(section);
}

static void review(throng_section *section)
{
    const resource *stock = throng_section_object(section);
    if (!stock->claim_count)
        throng_section_warn(section, NULL,
                            "nothing seizes it\n  name it in the `resources` of a [seize]");
    if (stock == eldest_like(section))
        resources_may_deadlock(stock->net, true);
}

static const throng_key_def keys[] = {
    {"capacity", THRONG_KEY_INTEGER, offsetof(resource, given_capacity), .fallback = "1",
     .max = INT32_MAX, .help = "How many units there are."},
    {"shifts", THRONG_KEY_SCHEDULE, offsetof(resource, shifts), .max = INT32_MAX,
     .help = "In place of `capacity`: the units from each time on, such as 0: 1, 8 h: 3."},
    {"cycle", THRONG_KEY_TIME, offsetof(resource, cycle),
     .help = "The shifts repeat after this long."},
    {"position", THRONG_KEY_POINTS, offsetof(resource, place), .fixed = true, .unit = "m",
     .help = "Where it stands on the plan: x, y."},
    THRONG_ROTATION_KEY(offsetof(resource, rotation)),
    {0}};

const throng_section_kind throng_resource_kind = {
    .name = "resource",
    .help = "Like units, such as cranes or fitters, that items seize and release.",
    .object_size = sizeof(resource),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .connect = connect,
    .review = review,
    .palette = {.heading = "Flow", .starter = "capacity = 2"}};
