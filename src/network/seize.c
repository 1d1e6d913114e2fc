/* The [seize] section: a line of items that wait for units of resources. */
#include "network/resource.h"

#include <math.h>

static belongings *belongings_of(throng_agent *self, const seize *asking, throng_handle owner)
{
    return trait_of(self, asking->pool->trait, owner);
}

static station *approach(throng_agent *self, station *at, throng_handle traveller)
{
    const seize *asking = (const seize *)at;
    station *stop = line_approach(self, at, traveller);
    const item_details *details = details_of(self, traveller);
    const int64_t rank = asking->row.priority
                             ? details->rank
                             : lineup_rank_of(details->attributes[THRONG_ITEM_PRIORITY]);
    belongings_of(self, asking, traveller)->standing = (lineup_key){rank, throng_now(self)};
    return stop;
}

/* ---- Under the guard ---- */

/* Without waiting places, an item enters only to be served at once. */
static bool has_room(const station *at, const station *from)
{
    (void)from;
    const seize *asking = (const seize *)at;
    const int64_t length = line_length(&asking->row);
    return length < asking->row.capacity || (length == 0 && demand_is_met(asking->demand));
}

/* With an empty line, the turn is that of an item that is blocked outside. */
static void nominate(throng_agent *self, seize *asking)
{
    throng_handle next = asking->row.waiting.first;
    if (!next && (next = throng_first_caller(&asking->row.at.room)))
        next = ((const carrier *)throng_state_of(self, next))->item;
    demand_nominate(asking, next ? belongings_of(self, asking, next)->standing : CONTEST_EMPTY);
}

static void detain(throng_agent *self, station *at, throng_handle blocked)
{
    seize *asking = (seize *)at;
    asking->pool->stirred = throng_now(self);
    if (!asking->row.waiting.first && !throng_first_caller(&at->room))
        demand_nominate(asking, belongings_of(self, asking, blocked)->standing);
}

static void grant(throng_agent *self, seize *asking)
{
    const throng_handle taker = line_take(self, &asking->row, 0);
    holdings_take(self, asking, taker);
    asking->granted++;
    asking->pool->stirred = throng_now(self);
    item_send_on(self, taker);
}

static void settle(throng_agent *self, station *at)
{
    seize *asking = (seize *)at;
    if (asking->row.capacity > 0)
        station_let_in(self, at);
    nominate(self, asking);
}

static void admit(throng_agent *self, station *at, throng_handle arriving, const station *from)
{
    (void)from;
    seize *asking = (seize *)at;
    asking->entered++;
    line_join(self, &asking->row, arriving);
    if (!asking->pool->allotting) {
        if (demand_is_met(asking->demand)) { /* so nobody else waits for the same */
            grant(self, asking);
            return;
        }
        asking->pool->stirred = throng_now(self);
        nominate(self, asking);
    }
    line_await_turn(self, &asking->row, arriving);
}

void seize_serve(throng_agent *self, seize *asking)
{
    if (!asking->row.waiting.first)
        station_let_in(self, &asking->row.at);
    grant(self, asking);
    settle(self, &asking->row.at);
}

/* Units come free at the pace at which they have so far, once a shift brings enough. Before any has
 * been held for long, each that is lacking still counts for a tick. */
static double wait_for_units(throng_agent *self, amount wanted, int64_t turns)
{
    const resource *stock = wanted.of;
    const throng_time now = throng_now(self);
    const int64_t capacity = throng_level_value(&stock->capacity);
    const int64_t on_duty = capacity < wanted.units ? wanted.units : capacity;
    const int64_t lacking = wanted.units * turns + throng_level_value(&stock->in_use) - on_duty;
    const double held = (double)throng_level_area(&stock->in_use, now) /
                        (double)(stock->seized > 0 ? stock->seized : 1);
    const double wait = lacking > 0 ? (double)lacking * fmax(held / (double)on_duty, 1) : 0;
    if (capacity >= wanted.units)
        return wait;
    return wait + ticks_until(self, schedule_reaches(stock->shifts, stock->cycle, now,
                                                     (double)wanted.units));
}

static double expected_stay(throng_agent *self, const station *at)
{
    const seize *asking = (const seize *)at;
    double longest = 0;
    for (size_t i = 0; i < asking->wanted.count; i++)
        longest = fmax(
            longest, wait_for_units(self, asking->wanted.items[i], line_length(&asking->row) + 1));
    return longest;
}

/* ---- At a safepoint ---- */

static void explain_turn(throng_agent *self, search *inquiry, void *subject)
{
    (void)self;
    demand *asked = ((seize *)subject)->demand;
    search_require(inquiry, (int64_t)asked->claim_count);
    for (size_t i = 0; i < asked->claim_count; i++)
        if (!search_offer(inquiry, &asked->claims[i].of_units, 1))
            return;
}

static hope *hope_of_room(throng_agent *self, station *at, const station *from)
{
    (void)self;
    (void)from;
    seize *asking = (seize *)at;
    return line_will_shrink(&asking->row) ? NULL : &asking->of_turn;
}

static hope *hope_of_waiting(throng_agent *self, station *at, throng_handle held)
{
    return line_item_is_stranded(self, held) ? &((seize *)at)->of_turn : NULL;
}

static bool expects(throng_agent *self, const station *at)
{
    const seize *asking = (const seize *)at;
    return (asking->row.waiting.first || station_is_wanted(at)) && shifts_may_satisfy(self, asking);
}

static void verify(throng_agent *self, const void *object)
{
    const seize *asking = object;
    line_verify_count(self, &asking->row);
    if (asking->row.waiting.first && demand_is_met(asking->demand))
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "%s: an item waits although all that it asks for is free\n"
                    "  an update of its resources was lost",
                    throng_section_name(asking->row.at.section));
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const seize *asking = object;
    station_portray(self, &asking->row.at, frame, asking->granted, &asking->row.wait);
}

/* ---- The section ---- */

static const throng_metric_def metrics[] = {
    LINE_METRICS,
    STATION_METRICS("Items waiting, or blocked on their way out."),
    {"entered", THRONG_METRIC_COUNT, offsetof(seize, entered), NULL, 0, "Items that came in."},
    {"granted", THRONG_METRIC_COUNT, offsetof(seize, granted), NULL, 0,
     "Items that got what they asked for."},
    {0}};

static bool build(throng_section *section)
{
    static const station_def def = {.type = THRONG_NODE_SEIZE,
                                    .approach = approach,
                                    .has_room = has_room,
                                    .admit = admit,
                                    .settle = settle,
                                    .detain = detain,
                                    .expected_stay = expected_stay,
                                    .hope_of_room = hope_of_room,
                                    .hope_of_item = hope_of_waiting,
                                    .expects = expects};
    static const throng_entity_def entity = {.metrics = metrics,
                                             .verify = verify,
                                             .keep = seize_keep,
                                             .resume = line_resume,
                                             .portray = portray};
    seize *asking = throng_section_object(section);
    station *at = &asking->row.at;
    asking->pool = ((const resource *)throng_section_object(asking->listed.items[0].target))->pool;
    asking->of_turn = (hope){.explain = explain_turn, .subject = asking, .section = section};
    if (!line_build(section, &def, (throng_node_def){0}, &entity, &asking->pool->guard) ||
        !amounts_build(&asking->wanted, at, asking->listed))
        return false;
    at->invites = true;
    const amount first = asking->wanted.items[0];
    if (asking->row.capacity != THRONG_UNLIMITED)
        at->places = asking->row.capacity + first.of->greatest / first.units;
    return true;
}

static const throng_key_def keys[] = {
    {"resources", THRONG_KEY_LIST, offsetof(seize, listed), .fixed = true, .required = true,
     .words = "resource", .min = 1, .max = INT32_MAX,
     .help = "What an item takes, all at once or not at all, such as crane, fitter: 2."},
    LINE_KEYS,
    ROUTING_KEYS,
    POSITION_KEY,
    {0}};

const throng_section_kind throng_seize_kind = {
    .name = "seize",
    .help = "A line in which items wait for resources, which they hold until a release.",
    .object_size = sizeof(seize),
    .keys = keys,
    .metrics = metrics,
    .more_metrics = line_more_metrics,
    .build = build,
    .connect = line_connect,
    .review = station_review,
    .palette = {.heading = "Flow"}};
