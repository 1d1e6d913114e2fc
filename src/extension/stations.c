/* A user's station: a waiting line from which the user's agents take items, and send them on. */
#include "throng/stations.h"

#include "extension/roles.h"
#include "kernel/checked.h"
#include "network/deadlock.h"
#include "network/line.h"
#include "network/portrait.h"

#include <inttypes.h>

typedef struct {
    line row;

    /* Under the guard. */
    throng_entry work;
    int64_t promised; /* callers that `work` has let through, and that have yet to take an item */
    lineup in_hand;   /* in the order of taking */
    int64_t taken, served, discarded;
} workshop;

_Static_assert(sizeof(workshop) <= sizeof(throng_station), "a throng_station has too little room");

/* ---- Under the guard ---- */

static bool has_room(const station *at, const station *from)
{
    (void)from;
    return throng_level_value(&at->present) < ((const line *)at)->capacity;
}

/* Leaving the guard tests the barrier of `work`, so there is nothing to start. */
static void settle(throng_agent *self, station *at)
{
    (void)self, (void)at;
}

static bool has_work(const void *object)
{
    const workshop *shop = object;
    return line_length(&shop->row) > shop->promised;
}

static throng_wait promise_work(throng_agent *self, void *object, throng_handle caller)
{
    (void)self, (void)caller;
    ((workshop *)object)->promised++;
    return throng_go_on();
}

static bool holds(throng_agent *self, const workshop *shop, throng_item held)
{
    const size_t place = held ? item_of(self, held)->link : 0;
    return place > 0 && place <= shop->in_hand.heap.count &&
           shop->in_hand.heap.items[place - 1].agent == held;
}

/* ---- The user's calls ---- */

throng_protected *throng_station_guard(throng_station *at)
{
    return ((station *)at)->guard;
}

throng_entry *throng_station_entry(throng_station *at)
{
    return &((workshop *)at)->work;
}

static bool enter(throng_agent *self, workshop *shop, const char *what)
{
    if (lane_is_inside(self)) {
        lane_refuse_inside(self, what);
        return false;
    }
    throng_enter(self, shop->row.at.guard);
    return true;
}

/* False, and it is not inside, unless the item is in hand. */
static bool enter_with(throng_agent *self, workshop *shop, throng_item held, const char *call)
{
    if (!enter(self, shop, "handles an item"))
        return false;
    if (holds(self, shop, held))
        return true;
    throng_leave(self, shop->row.at.guard);
    return throng_section_error(shop->row.at.section, NULL,
                                "%s is given an item that is not in hand here\n"
                                "  pass what throng_station_take gave, until it is sent on",
                                call);
}

throng_item throng_station_take(throng_agent *self, throng_station *at)
{
    workshop *shop = (workshop *)at;
    if (!enter(self, shop, "takes an item"))
        return THRONG_NOBODY;
    shop->promised -= shop->promised > 0;
    const throng_item next =
        line_length(&shop->row) ? line_take(self, &shop->row, 0) : THRONG_NOBODY;
    if (next) {
        item_of(self, next)->link = 0;
        lineup_add(self, &shop->in_hand, next, (lineup_key){++shop->taken, 0});
    }
    throng_keep_clock(self);
    throng_leave(self, shop->row.at.guard);
    return next;
}

/* A NULL stop is that of the routing keys. */
static void let_go(throng_agent *self, workshop *shop, throng_item held, station *stop,
                   const char *call)
{
    if (!enter_with(self, shop, held, call))
        return;
    lineup_remove(self, &shop->in_hand, held);
    ++*(stop ? &shop->discarded : &shop->served);
    item_send_to(self, held, stop);
    throng_leave(self, shop->row.at.guard);
}

void throng_station_send(throng_agent *self, throng_station *at, throng_item held)
{
    let_go(self, (workshop *)at, held, NULL, __func__);
}

void throng_station_discard(throng_agent *self, throng_station *at, throng_item held)
{
    let_go(self, (workshop *)at, held, ((station *)at)->net->nowhere, __func__);
}

static bool is_in_hand(throng_agent *self, throng_station *at, throng_item held, const char *call)
{
    if (!enter_with(self, (workshop *)at, held, call))
        return false;
    throng_leave_quietly(self, throng_station_guard(at));
    return true;
}

double throng_item_value(throng_agent *self, throng_station *at, throng_item held,
                         const throng_formula *formula)
{
    return is_in_hand(self, at, held, __func__) ? item_value(self, held, formula) : 0;
}

double *throng_item_attributes(throng_agent *self, throng_station *at, throng_item held)
{
    return is_in_hand(self, at, held, __func__) ? details_of(self, held)->attributes : NULL;
}

/* ---- Hooks ---- */

static void explain_room(throng_agent *self, search *inquiry, void *at)
{
    (void)self;
    search_offer_departures(inquiry, at);
}

/* What the user's agents will do with an item is in doubt, until they have sent on all. */
static hope *hope_of_room(throng_agent *self, station *at, const station *from)
{
    (void)self, (void)from;
    return throng_level_value(&at->present) > at->leaving ? NULL : &at->clearing;
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const workshop *shop = object;
    const station *at = &shop->row.at;
    station_portray(self, at, frame, shop->served, &shop->row.wait);
    for (throng_handle each = shop->in_hand.first;
         each && portrait_list(self, at, frame, each, portrait_leaving(NULL));)
        each = lineup_next(self, &shop->in_hand, each);
}

static void verify(throng_agent *self, const void *object)
{
    const workshop *shop = object;
    const station *at = &shop->row.at;
    const int64_t found = line_length(&shop->row) + (int64_t)shop->in_hand.heap.count + at->leaving;
    const int64_t counted = throng_level_value(&at->present);
    /* One that has given up may still be on its way out. */
    if (shop->row.patience ? found > counted : found != counted)
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "%s counts %" PRId64 " items, and holds %" PRId64 "\n  an update was lost",
                    throng_section_name(at->section), counted, found);
}

static void keep(throng_archive *archive, void *object)
{
    workshop *shop = object;
    line_keep(archive, &shop->row);
    throng_keep_entry(archive, "work", &shop->work);
    throng_keep(archive, "promised", &shop->promised);
    throng_keep(archive, "taken", &shop->taken);
    lineup_keep(archive, "in_hand", shop->row.at.net->items, &shop->in_hand);
}

static void destroy(void *object)
{
    lineup_free(&((workshop *)object)->in_hand);
}

static const throng_metric_def metrics[] = {
    LINE_METRICS,
    STATION_METRICS("Items inside: waiting, in hand, or on their way out."),
    {"served", THRONG_METRIC_COUNT, offsetof(workshop, served), NULL, 0, "Items sent on."},
    {"discarded", THRONG_METRIC_COUNT, offsetof(workshop, discarded), NULL, 0,
     "Items that left the network here."},
    {0}};

static bool build(throng_section *section)
{
    /* Like a pack's, its line is served by no servers that the network knows of. */
    static const station_def def = {.type = THRONG_NODE_PACK,
                                    .approach = line_approach,
                                    .has_room = has_room,
                                    .admit = line_admit,
                                    .settle = settle,
                                    .hope_of_room = hope_of_room};
    static const throng_entity_def entity = {.metrics = metrics,
                                             .verify = verify,
                                             .portray = portray,
                                             .destroy = destroy,
                                             .keep = keep,
                                             .resume = line_resume};
    static const throng_entry_def work = {has_work, promise_work};
    workshop *shop = throng_section_object(section);
    station *at = &shop->row.at;
    lineup_use_keys(&shop->in_hand, offsetof(item, link));
    const throng_node_def node = {.palette = &throng_section_kind_of(section)->palette};
    if (!line_build(section, &def, node, &entity, NULL))
        return false;
    throng_entry_init(&shop->work, &work, at->guard, shop);
    at->places = shop->row.capacity;
    at->drains = true;
    at->clearing = (hope){.explain = explain_room, .subject = at, .section = section};
    return true;
}

static const throng_key_def keys[] = {
    {"capacity", THRONG_KEY_LIMIT, offsetof(line, capacity), .fallback = "unlimited", .min = 1,
     .max = INT32_MAX, .help = "The most items inside: waiting, in hand, or on their way out."},
    WAITING_KEYS,
    ROUTING_KEYS,
    POSITION_KEY,
    {0}};

const throng_section_kind station_role = {.name = "station",
                                          .role = THRONG_STATION,
                                          .object_size = sizeof(throng_station),
                                          .keys = keys,
                                          .metrics = metrics,
                                          .build = build,
                                          .connect = line_connect,
                                          .review = station_review};
