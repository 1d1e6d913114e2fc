/* What the process-flow stations have in common. */
#include "network/tending.h"

#include "network/queue.h"

#include <inttypes.h>
#include <math.h>

const throng_metric_def *const line_more_metrics[] = {line_patience_metrics, line_balk_metrics,
                                                      NULL};

void *eldest_like(const throng_section *section)
{
    return throng_section_object(
        throng_section_first(section, throng_section_kind_of(section)->name));
}

static void verify(throng_agent *self, const station *at, int64_t waiting, bool consistent)
{
    if (!consistent || at->held_up > at->leaving)
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "%s: %" PRId64 " items wait and %" PRId64 " are leaving, but it counts %" PRId64
                    " present\n  an update of the station was lost",
                    throng_section_name(at->section), waiting, at->leaving,
                    throng_level_value(&at->present));
}

void station_verify_count(throng_agent *self, const station *at, int64_t waiting)
{
    verify(self, at, waiting, throng_level_value(&at->present) == waiting + at->leaving);
}

/* Items that have given up are present until they are in their next stop. */
void line_verify_count(throng_agent *self, const void *object)
{
    const line *row = object;
    const int64_t waiting = (int64_t)lineup_count(self, &row->waiting);
    const int64_t others = throng_level_value(&row->at.present) - waiting - row->at.leaving;
    verify(self, &row->at, waiting,
           waiting == line_length(row) && (row->patience ? others >= 0 : others == 0));
}

static bool is_never_full(const station *at)
{
    return at->type == THRONG_NODE_SINK ||
           (at->type == THRONG_NODE_QUEUE && at->places == THRONG_UNLIMITED &&
            !((const queue *)at)->buffer && !((const line *)at)->balked_to);
}

void station_fills_if_blocked(station *at)
{
    for (size_t i = 0; i < at->links.count; i++)
        if (!is_never_full(at->links.items[i].to))
            at->places = 1;
}

double station_takes_any_rate(const station *at)
{
    (void)at;
    return INFINITY;
}

double ticks_until(throng_agent *self, throng_time time)
{
    return time == THRONG_NEVER ? INFINITY : fmax((double)(time - throng_now(self)), 0);
}

double ticks_for_each(throng_agent *self, int64_t count)
{
    return fmax((double)throng_observed_time(self), 0) / (double)(count > 0 ? count : 1);
}

static void explain_clearing(throng_agent *self, search *inquiry, void *subject)
{
    (void)self;
    station *at = subject;
    search_require(inquiry, at->leaving);
    search_offer_departures(inquiry, at);
}

static hope *hope_of_clearing(station *at)
{
    if (!at->clearing.explain)
        at->clearing = (hope){.explain = explain_clearing, .subject = at, .section = at->section};
    return &at->clearing;
}

hope *station_hope_of_room(throng_agent *self, station *at, const station *from)
{
    (void)self;
    (void)from;
    return at->has_line && line_will_shrink((const line *)at) ? NULL : hope_of_clearing(at);
}

hope *station_hope_of_item(throng_agent *self, station *at, throng_handle held)
{
    return line_item_is_stranded(self, held) ? hope_of_clearing(at) : NULL;
}

void item_pass_stop(throng_agent *self, throng_handle traveller, const station *at)
{
    if (details_of(self, traveller)->plan && item_goal(self, traveller) == at)
        details_of(self, traveller)->leg++;
}
