/* The [server] section: one server of a queue, with a name and terms of its own. */
#include "network/queue.h"

#include <math.h>

static double time_in(throng_agent *self, const post *named, activity doing)
{
    if (!named->agent)
        return 0;
    return (double)(staff_time_spent(self, server_of(self, named->agent), doing) -
                    named->spent_in_warmup[doing]);
}

static double share_of_duty(throng_agent *self, const post *named, activity doing)
{
    double duty = 0;
    for (activity each = 0; each < OFF_DUTY; each++)
        duty += time_in(self, named, each);
    return duty > 0 ? time_in(self, named, doing) / duty : NAN;
}

static double utilization(throng_agent *self, const void *named)
{
    return share_of_duty(self, named, WORKING);
}

static double blocked_fraction(throng_agent *self, const void *named)
{
    return share_of_duty(self, named, BLOCKED);
}

static double down_fraction(throng_agent *self, const void *named)
{
    return share_of_duty(self, named, DOWN);
}

static double idle_fraction(throng_agent *self, const void *named)
{
    return share_of_duty(self, named, IDLE);
}

static const throng_metric_def metrics[] = {
    {"served", THRONG_METRIC_COUNT, offsetof(post, served), NULL, 0, "Services completed."},
    {"utilization", THRONG_METRIC_COMPUTED, 0, utilization, 0,
     "The share of its time on duty spent working."},
    {"blocked_fraction", THRONG_METRIC_COMPUTED, 0, blocked_fraction, 0,
     "The share spent holding a served item whose next stop is full."},
    {"down_fraction", THRONG_METRIC_COMPUTED, 0, down_fraction, 0, "The share spent broken down."},
    {"idle_fraction", THRONG_METRIC_COMPUTED, 0, idle_fraction, 0,
     "The share spent waiting for an item."},
    {0}};

static void inherit(post *named, const terms *common)
{
    terms *own = &named->terms;
    own->service = own->service ? own->service : common->service;
    own->uptime = own->uptime ? own->uptime : common->uptime;
    own->repair = own->repair ? own->repair : common->repair;
    if (own->shifts.count && !throng_section_has(named->section, "cycle"))
        own->cycle = common->cycle;
    if (!throng_section_has(named->section, "wears"))
        own->wears = common->wears;
    if (!throng_section_has(named->section, "at_shift_end"))
        own->at_shift_end = common->at_shift_end;
}

bool post_build(post *named, const queue *q)
{
    const throng_section *section = named->section;
    const char *of = throng_section_name(named->of);
    if (named->terms.service && q->line.discipline == DISCIPLINE_SHORTEST)
        return throng_section_error(section, "service",
                                    "%s takes the shortest job first, so a job's length cannot "
                                    "depend on its server\n  give the service in the queue, or "
                                    "rank jobs with `priority = item.work` there",
                                    of);
    inherit(named, &q->terms);
    if (!named->terms.service)
        return throng_section_error(
            section, NULL, "it has no service time\n  add `service = ...` here or in %s", of);
    if (named->terms.uptime && !named->terms.repair && !throng_section_has(section, "uptime"))
        return throng_section_error(section, NULL,
                                    "%s gives it an `uptime`, and it has no repair time\n  add "
                                    "`repair = ...` here or there",
                                    of);
    if (named->terms.shifts.count && q->terms.shifts.count)
        return throng_section_error(section, "shifts",
                                    "%s has shifts too, which say how many of its servers are on "
                                    "duty\n  give shifts to the queue or to its servers, not both",
                                    of);
    if (terms_most_on_duty(&named->terms) > 1)
        return throng_section_error(section, "shifts",
                                    "one server is on duty or it is not\n"
                                    "  give 1 or 0 for each time, as in `0: 1, 8: 0`");
    return terms_check(section, &named->terms);
}

bool post_add_metrics(post *named, const queue *q)
{
    static const throng_entity_def entity = {.metrics = metrics, .keep = post_keep};
    return section_add_metrics(named->section, &entity, named, q->line.at.guard);
}

const char *queue_server_name(const queue *q, uint32_t rank)
{
    return q->posts ? throng_section_name(q->posts_by_rank[rank]->section) : NULL;
}

/* Servers are built before queues, which do the rest. */
static bool build(throng_section *section)
{
    post *named = throng_section_object(section);
    queue *q = throng_section_object(named->of);
    named->section = section;
    *(q->posts ? &q->last_post->next : &q->posts) = named;
    q->last_post = named;
    return true;
}

static const throng_key_def keys[] = {
    {"queue", THRONG_KEY_REFERENCE, offsetof(post, of), .fixed = true, .required = true,
     .words = "queue", .help = "The queue that it serves."},
    TERMS_KEYS(post, "How long its service takes; without this, as its queue says.",
               "When it is on duty, as `time: 1` and `time: 0`."),
    {"position", THRONG_KEY_POINTS, offsetof(post, place), .unit = "m",
     .help = "Where the builder shows it: x, y. A run shows it in its queue."},
    {0}};

const throng_section_kind throng_server_kind = {
    .name = "server",
    .help = "One server of a queue, with its own service times, shifts and failures.",
    .object_size = sizeof(post),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .palette = {.heading = "Queues"}};
