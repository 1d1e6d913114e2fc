/* The [queue] section: its keys, and what they ask of its line and servers. */
#include "network/buffer.h"

#include <inttypes.h>
#include <math.h>

static bool fits_max_agents(const throng_section *section, const char *key, int64_t agents)
{
    const int64_t max_agents = throng_sim_settings(throng_section_sim(section))->max_agents;
    return agents == THRONG_UNLIMITED || agents <= max_agents ||
           throng_section_error(section, key,
                                "%" PRId64 " agents are more than [run] max_agents, %" PRId64 "\n"
                                "  use fewer, or raise that limit",
                                agents, max_agents);
}

static bool count_named_servers(throng_section *section, queue *q)
{
    int64_t named = 0;
    for (const post *each = q->posts; each; each = each->next)
        named++;
    if (throng_section_has(section, "servers") && q->servers != named)
        return throng_section_error(section, "servers",
                                    "its servers are the %" PRId64 " that [server] sections name\n"
                                    "  remove this key, or add or remove such sections",
                                    named);
    if (terms_most_on_duty(&q->terms) > named)
        return throng_section_error(section, "shifts",
                                    "a shift has more than the %" PRId64 " servers that [server] "
                                    "sections name\n  add more, or shorten the shift",
                                    named);
    q->servers = named;
    q->posts_by_rank = throng_alloc(throng_section_sim(section), (size_t)named, sizeof(post *));
    size_t rank = 0;
    for (post *each = q->posts; q->posts_by_rank && each; each = each->next)
        q->posts_by_rank[rank++] = each;
    return q->posts_by_rank;
}

static bool check_staffing(const throng_section *section, queue *q)
{
    if (q->terms.shifts.count)
        return throng_section_error(section, "staff",
                                    "`shifts` says how many are on duty too\n  remove one of them");
    if (!q->posts && (!throng_section_has(section, "servers") || q->servers == THRONG_UNLIMITED))
        return throng_section_error(section, "staff",
                                    "nothing says how many servers there are to call on\n  add a "
                                    "line such as `servers = 10`");
    for (const post *each = q->posts; each; each = each->next)
        q->all_hands.value++;
    if (!q->posts)
        q->all_hands.value = (double)q->servers;
    q->terms.shifts = (throng_schedule){.items = &q->all_hands, .count = 1};
    return true;
}

static bool count_servers(throng_section *section, queue *q)
{
    if (q->staffing && !check_staffing(section, q))
        return false;

    if (q->posts)
        return count_named_servers(section, q);
    if (!q->terms.service)
        return throng_section_error(section, NULL,
                                    "it needs the key \"service\"\n  add a line `service = ...` "
                                    "that says how long one service takes");
    if (!terms_check(section, &q->terms))
        return false;
    q->hires_on_demand = q->servers == THRONG_UNLIMITED;
    if (q->hires_on_demand && q->terms.uptime)
        return throng_section_error(section, "uptime",
                                    "unlimited servers cannot fail, as there is always another\n"
                                    "  give a number of servers");
    if (!q->terms.shifts.count)
        return true;
    const int64_t most = terms_most_on_duty(&q->terms);
    if (throng_section_has(section, "servers") && q->servers != most)
        return throng_section_error(section, "servers",
                                    "`shifts` already says how many servers there are: %" PRId64
                                    " at most\n  remove one of them",
                                    most);
    q->servers = most;
    return true;
}

static bool check_rules(const throng_section *section, queue *q)
{
    if (q->preempt != CUT_NEVER && !throng_section_has(section, "discipline"))
        q->line.discipline = DISCIPLINE_PRIORITY;
    const discipline order = q->line.discipline;
    if (q->preempt != CUT_NEVER && (order == DISCIPLINE_FIFO || order == DISCIPLINE_RANDOM))
        return throng_section_error(section, "preempt",
                                    "under this discipline no item goes before one in service\n"
                                    "  use `discipline = priority`, `lifo` or `shortest`");
    if (q->resend && q->when_full != FULL_WAIT)
        return throng_section_error(section, "resend",
                                    "with this `when_full` no item is ever blocked\n"
                                    "  remove one of them");
    double interval = 1;
    if (q->resend && throng_formula_constant(q->resend, &interval) && interval == 0)
        return throng_section_error(section, "resend",
                                    "endless tries at one instant would keep the clock from "
                                    "advancing\n  give a time above 0; without this key a blocked "
                                    "item moves the instant there is room");
    return true;
}

static int64_t places_with(const queue *q, int64_t servers)
{
    const buffer *shared = q->buffer_section ? throng_section_object(q->buffer_section) : NULL;
    int64_t own = q->line.capacity;
    if (shared && shared->counts == COUNTS_WAITING && shared->capacity < own)
        own = shared->capacity;
    if (__builtin_add_overflow(own, servers, &own))
        own = THRONG_UNLIMITED;
    return shared && shared->counts == COUNTS_ALL && shared->capacity < own ? shared->capacity
                                                                            : own;
}

static bool count_places(const throng_section *section, queue *q)
{
    station *at = &q->line.at;
    if (q->hires_on_demand)
        q->line.capacity = THRONG_UNLIMITED;
    at->places = places_with(q, q->servers);
    if (at->places != THRONG_UNLIMITED)
        at->net->finite_places += at->places;
    const int64_t at_first = places_with(q, queue_first_shift(q));
    return q->initial <= at_first ||
           throng_section_error(section, "initial",
                                "%" PRId64 " items do not fit in its %" PRId64 " places, "
                                "servers included\n  lower it, or raise the capacity",
                                q->initial, at_first);
}

typedef struct {
    bool shifts, cuts, failures;
} staffing;

static void note_terms(staffing *found, const terms *given, bool has_shifts)
{
    found->shifts |= has_shifts;
    found->cuts |= has_shifts && given->at_shift_end != CUT_NEVER;
    found->failures |= given->uptime != NULL;
}

static bool organise_staff(const throng_section *section, queue *q)
{
    static const throng_entity_def losses = {.metrics = queue_loss_metrics};
    static const throng_entity_def cuts = {.metrics = queue_cut_metrics};
    static const throng_entity_def shifts = {.metrics = queue_shift_metrics};
    station *at = &q->line.at;
    staffing found = {.cuts = q->preempt != CUT_NEVER};
    note_terms(&found, &q->terms, q->terms.shifts.count > 0);
    for (const post *named = q->posts; named; named = named->next)
        note_terms(&found, &named->terms, q->terms.shifts.count || named->terms.shifts.count);
    if (!found.shifts && throng_section_has(section, "at_shift_end"))
        return throng_section_error(
            section, "at_shift_end",
            "it means nothing without `shifts`\n  add that, or remove this");

    q->managed = q->posts || found.shifts || found.cuts || found.failures;
    if (q->managed)
        lineup_use_keys(&q->idle, offsetof(server, hands.link));
    if (found.cuts)
        line_keep_in_order(&q->line);
    if (q->posts || q->preempt != CUT_NEVER || found.shifts)
        lineup_use_keys(&q->finishing, offsetof(server, finish_place));
    if (q->preempt != CUT_NEVER)
        lineup_use_keys(&q->victims, offsetof(server, victim_place));
    if (found.shifts && !q->posts) {
        lineup_use_keys(&q->rostered, offsetof(server, duty_place));
        lineup_use_keys(&q->reserves, offsetof(server, reserve_place));
    }
    at->net->elaborate |= q->hires_on_demand;
    at->net->detailed |= q->managed || q->buffer || q->resend;
    return (q->when_full != FULL_LOSE || section_add_metrics(section, &losses, q, at->guard)) &&
           (!found.cuts || section_add_metrics(section, &cuts, q, at->guard)) &&
           (!found.shifts || section_add_metrics(section, &shifts, q, at->guard));
}

static bool build(throng_section *section)
{
    static const station_def def = {.type = THRONG_NODE_QUEUE,
                                    .approach = queue_approach,
                                    .has_room = queue_has_room,
                                    .admit = queue_admit,
                                    .settle = queue_settle,
                                    .renege = buffer_note_renege,
                                    .expected_stay = queue_expected_stay,
                                    .hope_of_room = queue_hope_of_room,
                                    .hope_of_item = queue_hope_of_item,
                                    .expects = queue_expects,
                                    .top_rate = queue_top_rate};
    queue *q = throng_section_object(section);
    station *at = &q->line.at;
    buffer *shared = q->buffer_section ? throng_section_object(q->buffer_section) : NULL;
    if (!check_rules(section, q) || !count_servers(section, q) ||
        !fits_max_agents(section, q->terms.shifts.count ? "shifts" : "servers", q->servers) ||
        !fits_max_agents(section, "initial", q->initial) ||
        !line_build(section, &def, (throng_node_def){.servers = q->servers}, &queue_entity,
                    shared ? shared->at.guard : NULL) ||
        (shared && !buffer_add_member(shared, q)))
        return false;
    queue_init_hopes(q);
    at->makes_items = q->initial > 0;
    at->never_waits = q->when_full != FULL_WAIT && !q->line.reneged_to && !q->line.balked_to;
    at->drains |= q->when_full == FULL_LOSE;

    terms common = q->terms;
    for (post *named = q->posts; named; named = named->next) {
        if (!post_build(named, q))
            return false;
        common.uptime = common.uptime ? common.uptime : named->terms.uptime;
        common.repair = common.repair ? common.repair : named->terms.repair;
        if (!common.shifts.count && common.cycle && named->terms.cycle == common.cycle)
            common.shifts = named->terms.shifts;
    }
    if (!terms_check(section, &common) || !organise_staff(section, q))
        return false;
    for (post *named = q->posts; named; named = named->next)
        if (!post_add_metrics(named, q))
            return false;
    return count_places(section, q);
}

static bool connect(throng_section *section)
{
    queue *q = throng_section_object(section);
    double rate = q->posts ? 0 : 1 / throng_formula_mean(q->terms.service);
    for (const post *named = q->posts; named; named = named->next)
        rate += 1 / throng_formula_mean(named->terms.service) / (double)q->servers;
    q->mean_service =
        (double)throng_sim_settings(throng_section_sim(section))->ticks_per_unit / rate;
    return line_connect(section);
}

static void review(throng_section *section)
{
    if (follower_can_follow(((const queue *)throng_section_object(section))->staffing))
        station_review(section);
}

static const throng_key_def keys[] = {
    TERMS_KEYS(queue, "How long one service takes.",
               "How many servers are on duty from each time, as `time: servers`."),
    {"servers", THRONG_KEY_LIMIT, offsetof(queue, servers), .fallback = "1", .min = 1,
     .max = INT32_MAX, .help = "How many items it serves at once, unless servers are named."},
    {"staff", THRONG_KEY_FORMULA, offsetof(queue, staffing), .is_awaited = true,
     .help = "How many of its servers are on duty, to the nearest whole one; it may read signals, "
             "levels and counts."},
    {"initial", THRONG_KEY_INTEGER, offsetof(queue, initial), .fixed = true, .fallback = "0",
     .max = INT32_MAX, .help = "Items that are there at time 0."},
    {"buffer", THRONG_KEY_REFERENCE, offsetof(queue, buffer_section), .fixed = true,
     .words = "buffer", .help = "A buffer in which its items need a place too."},
    {"preempt", THRONG_KEY_CHOICE, offsetof(queue, preempt), .fixed = true, .fallback = "no",
     .words = "no resume restart resample",
     .help = "Whether a better item displaces one in service, which later resumes, restarts, or "
             "restarts with a new service time."},
    {"when_full", THRONG_KEY_CHOICE, offsetof(queue, when_full), .fixed = true, .fallback = "wait",
     .words = "wait lose requeue",
     .help = "A served item whose next stop is full keeps its server, is lost, or goes to the back "
             "of this line to be served again."},
    {"resend", THRONG_KEY_FORMULA, offsetof(queue, resend), .unit = "time", .of_item = true,
     .help = "A blocked item tries again at this interval, and not the instant there is room."},
    LINE_KEYS,
    ROUTING_KEYS,
    POSITION_KEY,
    {0}};

static const throng_metric_def *const more_metrics[] = {line_patience_metrics, line_balk_metrics,
                                                        queue_loss_metrics,    queue_cut_metrics,
                                                        queue_shift_metrics,   NULL};

const throng_section_kind throng_queue_kind = {
    .name = "queue",
    .help = "A line of items, and its servers.",
    .object_size = sizeof(queue),
    .keys = keys,
    .metrics = queue_metrics,
    .more_metrics = more_metrics,
    .build = build,
    .connect = connect,
    .review = review,
    .palette = {.heading = "Queues", .starter = "service = exponential(6)"}};
