/* A line whose items leave together, when there are enough or by a timetable. */
#include "network/pack.h"
#include "network/timetable.h"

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

/* ---- Before the run ---- */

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

const station_def packer_def = {.type = THRONG_NODE_PACK,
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

const throng_kind_def clerk_agent = {.name = "clerk",
                                     .state_size = sizeof(packer *),
                                     .step = keep_times,
                                     .keep = attendant_check,
                                     .phase = THRONG_PHASE_CAPACITY};
