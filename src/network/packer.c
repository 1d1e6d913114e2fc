/* The [pack] section: a line whose items leave together, when there are enough or by a timetable.
 */
#include "network/pack.h"
#include "network/timetable.h"

#include <inttypes.h>
#include <math.h>

static station *approach(throng_agent *self, station *at, throng_handle traveller)
{
    details_of(self, traveller)->proxy_at = NULL;
    return line_approach(self, at, traveller);
}

/* ---- Under the guard ---- */

static bool has_room(const station *at, const station *from)
{
    (void)from;
    return line_length((const line *)at) < ((const line *)at)->capacity;
}

/* One that leaves by the clock moves with the completions, when all such packs have loaded. */
static void pack_up_to_size(throng_agent *self, packer *maker, bool by_the_clock)
{
    const int64_t length = line_length(&maker->row);
    const throng_handle pack = pack_make(self, maker, length < maker->size ? length : maker->size);
    if (pack && by_the_clock)
        item_send_with_completions(self, pack);
    else if (pack)
        item_send_on(self, pack);
}

/* When a pack is to leave without being full. */
static throng_time end_of_wait(throng_agent *self, const packer *maker)
{
    throng_time end;
    if (maker->row.at.leaving || line_length(&maker->row) < maker->minimum ||
        __builtin_add_overflow(item_of(self, maker->row.waiting.first)->entered,
                               maker->longest_wait, &end))
        return THRONG_NEVER;
    return end;
}

static void settle(throng_agent *self, station *at)
{
    packer *maker = (packer *)at;
    if (maker->departures.count)
        return;
    if (!at->leaving && line_length(&maker->row) >= maker->size)
        pack_up_to_size(self, maker, false);
    if (maker->tires && end_of_wait(self, maker) != maker->clerk_due) {
        maker->clerk_due = end_of_wait(self, maker);
        throng_rouse(self, maker->clerk);
    }
}

static void admit(throng_agent *self, station *at, throng_handle arriving, const station *from)
{
    ((packer *)at)->entered++;
    line_admit(self, at, arriving, from);
}

static void vacate(throng_agent *self, station *at, const departure *gone)
{
    (void)gone;
    settle(self, at);
}

/* Until the first sailing with a place; or until items that come at their pace so far have filled
 * its pack, or have made the minimum once the longest wait is over. */
static double expected_stay(throng_agent *self, const station *at)
{
    const packer *maker = (const packer *)at;
    const int64_t length = line_length(&maker->row);
    if (maker->departures.count) {
        const int64_t leaves_now =
            times_occurrence(maker->departures, maker->cycle, maker->sailings) <= throng_now(self);
        const int64_t full = length / maker->size;
        return ticks_until(self, times_occurrence(maker->departures, maker->cycle,
                                                  maker->sailings + (full ? full : leaves_now)));
    }
    const double gap = fmax(ticks_for_each(self, maker->entered), 1);
    const int64_t with_it = length % maker->size + 1;
    const double filling = (double)(maker->size - with_it) * gap;
    if (!maker->tires)
        return filling;
    const throng_time waited =
        length ? throng_now(self) - item_of(self, maker->row.waiting.first)->entered : 0;
    return fmin(filling, fmax((double)(maker->longest_wait - waited),
                              (double)(maker->minimum - with_it) * gap));
}

/* ---- The clerk ---- */

static throng_time next_sailing(const packer *maker)
{
    return times_occurrence(maker->departures, maker->cycle, maker->sailings);
}

static void sail(throng_agent *self, packer *maker)
{
    maker->sailings++;
    if (line_length(&maker->row) < maker->minimum) {
        maker->cancelled++;
    } else if (maker->row.at.held_up) {
        maker->missed++;
    } else {
        pack_up_to_size(self, maker, true);
        maker->left_behind += line_length(&maker->row);
    }
}

/* A change of shift or another's loading may free an item in the clerk's own phase. It misses the
 * sailing all the same. */
static void catch_up(throng_agent *self, station *at, bool will_wait)
{
    (void)will_wait;
    packer *maker = (packer *)at;
    if (!maker->departures.count || maker->clerk_due > throng_now(self))
        return;
    while (next_sailing(maker) <= throng_now(self))
        sail(self, maker);
    station_let_in(self, at);
}

static throng_wait keep_times(throng_agent *self)
{
    packer *maker = attendant_charge(self);
    const bool sails = maker->departures.count;
    throng_enter(self, maker->row.at.guard);
    if (sails && next_sailing(maker) <= throng_now(self))
        sail(self, maker);
    else if (!sails && end_of_wait(self, maker) <= throng_now(self))
        pack_up_to_size(self, maker, throng_timed_out(self));
    const throng_time due = maker->clerk_due =
        sails ? next_sailing(maker) : end_of_wait(self, maker);
    throng_leave(self, maker->row.at.guard);
    return sails ? throng_doze_lightly(self, due) : throng_doze(self, due);
}

/* ---- At a safepoint ---- */

static hope *hope_of_waiting(throng_agent *self, station *at, throng_handle held)
{
    const item_trait *trait = &((const packer *)at)->eldest->trait;
    throng_handle outermost = held;
    while (packing_of(self, trait, outermost)->container)
        outermost = packing_of(self, trait, outermost)->container;
    return outermost == held ? station_hope_of_item(self, at, held) : hope_of_item(self, outermost);
}

static bool expects(throng_agent *self, const station *at)
{
    (void)self;
    const packer *maker = (const packer *)at;
    return maker->departures.count && maker->clerk_due != THRONG_NEVER && !at->held_up &&
           line_length(&maker->row) >= maker->minimum;
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const packer *maker = object;
    station_portray(self, &maker->row.at, frame, maker->packs, &maker->row.wait);
}

/* ---- The section ---- */

static double gain(const station *at)
{
    const packer *maker = (const packer *)at;
    return maker->size == THRONG_UNLIMITED ? 0 : 1 / (double)maker->size;
}

static double top_rate(const station *at)
{
    const packer *maker = (const packer *)at;
    if (maker->departures.count && !maker->cycle)
        return NAN;
    if (!maker->departures.count || maker->size == THRONG_UNLIMITED)
        return INFINITY;
    const throng_time unit = throng_sim_settings(throng_section_sim(at->section))->ticks_per_unit;
    return (double)maker->size * (double)maker->departures.count * (double)unit /
           (double)maker->cycle;
}

static const throng_metric_def metrics[] = {
    LINE_METRICS,
    STATION_METRICS("Items waiting, and packs that are blocked on their way out."),
    {"entered", THRONG_METRIC_COUNT, offsetof(packer, entered), NULL, 0, "Items that came in."},
    {"packs", THRONG_METRIC_COUNT, offsetof(packer, packs), NULL, 0, "Packs made."},
    {"packed", THRONG_METRIC_COUNT, offsetof(packer, packed), NULL, 0, "Items put into them."},
    {"load", THRONG_METRIC_TALLY, offsetof(packer, load), NULL, 0, "Items in each pack."},
    {"inside", THRONG_METRIC_LEVEL, offsetof(packer, inside), NULL, 0,
     "Items in its packs, wherever those are."},
    {"unpacked", THRONG_METRIC_COUNT, offsetof(packer, unpacked), NULL, 0,
     "Items that came out of its packs."},
    {"delivered", THRONG_METRIC_COUNT, offsetof(packer, delivered), NULL, 0,
     "Items that were still inside when their pack reached a sink."},
    {"lost", THRONG_METRIC_COUNT, offsetof(packer, lost), NULL, 0,
     "Items that were inside when their pack left by no sink."},
    {0}};

static const throng_metric_def sailing_metrics[] = {
    {"cancelled", THRONG_METRIC_COUNT, offsetof(packer, cancelled), NULL, 0,
     "With `departures`: those for which fewer than the minimum waited."},
    {"missed", THRONG_METRIC_COUNT, offsetof(packer, missed), NULL, 0,
     "With `departures`: those that fell while an earlier pack was still blocked."},
    {"left_behind", THRONG_METRIC_COUNT, offsetof(packer, left_behind), NULL, 0,
     "With `departures`: items in the line as a full pack left, summed over the packs."},
    {0}};

static void start(throng_agent *self, void *object)
{
    packer *maker = object;
    if (maker->tires || maker->departures.count)
        maker->clerk =
            attendant_hire(self, maker->eldest->clerks,
                           key_below(maker->row.at.section, ATTENDANT_KEY), maker, throng_go_on());
}

static bool check_keys(const throng_section *section, const packer *maker)
{
    const bool timed = maker->tires || maker->departures.count;
    const int64_t least = timed ? maker->minimum : maker->size;
    if (!timed && maker->size == THRONG_UNLIMITED)
        return throng_section_error(section, "size",
                                    "nothing says when a pack leaves\n"
                                    "  give it a `size`, `departures` or a `longest_wait`");
    if (maker->tires && maker->departures.count)
        return throng_section_error(section, "longest_wait",
                                    "packs leave only at the `departures`\n"
                                    "  keep one of the two; `patience` lets an item give up");
    if (maker->tires && maker->row.discipline != DISCIPLINE_FIFO)
        return throng_section_error(section, "longest_wait",
                                    "it needs the item that has waited longest to go first\n"
                                    "  remove `discipline` and `priority`");
    if (!timed && throng_section_has(section, "minimum"))
        return throng_section_error(section, "minimum",
                                    "its packs leave only when they are full\n"
                                    "  add `departures` or a `longest_wait`, or remove this");
    if (maker->minimum > maker->size)
        return throng_section_error(section, "minimum",
                                    "it is above the size, %" PRId64 "\n  lower it", maker->size);
    if (maker->row.capacity < least)
        return throng_section_error(section, "capacity",
                                    "a pack needs %" PRId64 " items, and so many cannot wait\n"
                                    "  raise the capacity to at least that",
                                    least);
    return times_fit_cycle(section, "departures", maker->departures, maker->cycle);
}

static bool build(throng_section *section)
{
    static const station_def def = {.type = THRONG_NODE_PACK,
                                    .approach = approach,
                                    .has_room = has_room,
                                    .catch_up = catch_up,
                                    .admit = admit,
                                    .vacate = vacate,
                                    .settle = settle,
                                    .expected_stay = expected_stay,
                                    .hope_of_room = station_hope_of_room,
                                    .hope_of_item = hope_of_waiting,
                                    .expects = expects,
                                    .top_rate = top_rate,
                                    .gain = gain};
    static const throng_entity_def entity = {
        .metrics = metrics, .start = start, .verify = line_verify_count, .portray = portray};
    static const throng_entity_def sailings = {.metrics = sailing_metrics};
    static const throng_kind_def clerk = {.name = "clerk",
                                          .state_size = sizeof(packer *),
                                          .step = keep_times,
                                          .phase = THRONG_PHASE_CAPACITY};
    packer *maker = throng_section_object(section);
    station *at = &maker->row.at;
    maker->tires = throng_section_has(section, "longest_wait");
    if (!line_build(section, &def, (throng_node_def){0}, &entity, NULL) ||
        !check_keys(section, maker))
        return false;
    maker->eldest = eldest_like(section);
    if (maker == maker->eldest) {
        maker->trait = (item_trait){.size = sizeof(packing), .end = pack_end};
        network_add_trait(at->net, &maker->trait);
        maker->clerks = throng_kind_add(throng_section_sim(section), &clerk);
    }
    at->makes_items = true;
    if (maker->row.capacity != THRONG_UNLIMITED)
        at->places = maker->row.capacity + 1;
    return maker->eldest->clerks &&
           (!maker->departures.count || section_add_metrics(section, &sailings, maker, at->guard));
}

static const throng_key_def keys[] = {
    {"size", THRONG_KEY_LIMIT, offsetof(packer, size), .fallback = "unlimited", .min = 1,
     .max = INT32_MAX, .help = "Items in a full pack."},
    {"departures", THRONG_KEY_TIMES, offsetof(packer, departures),
     .help = "Packs leave at these times alone, with up to `size` of the items that wait."},
    {"cycle", THRONG_KEY_TIME, offsetof(packer, cycle),
     .help = "The departures repeat after this long."},
    {"longest_wait", THRONG_KEY_TIME, offsetof(packer, longest_wait),
     .help = "A pack leaves before it is full once its first item has waited this long."},
    {"minimum", THRONG_KEY_INTEGER, offsetof(packer, minimum), .fallback = "1", .min = 1,
     .max = INT32_MAX, .help = "The fewest items with which a pack that is not full leaves."},
    LINE_KEYS,
    ROUTING_KEYS,
    POSITION_KEY,
    {0}};

const throng_section_kind throng_pack_kind = {
    .name = "pack",
    .help = "A line whose items go on as one, when there are enough of them or by a timetable.",
    .object_size = sizeof(packer),
    .keys = keys,
    .metrics = metrics,
    .more_metrics = (const throng_metric_def *const[]){sailing_metrics, line_patience_metrics,
                                                       line_balk_metrics, NULL},
    .build = build,
    .connect = line_connect,
    .review = station_review};
