/* Each figure here is a lower bound, so whatever is unknown counts for nothing. */
#include "network/overload.h"

#include "network/path.h"
#include "network/queue.h"
#include "network/resource.h"
#include "network/source.h"

#include <math.h>

/* How many stations after a seize are looked at. */
enum { MAX_STOPS = 200 };
static const double overloaded = 1 + 1e-9;

static double ticks_per_unit(const station *at)
{
    return (double)throng_sim_settings(throng_section_sim(at->section))->ticks_per_unit;
}

static bool keeps_all_that_come(const station *at)
{
    return at->has_line && at->places == THRONG_UNLIMITED && !at->thins && at->inflow > 0;
}

static bool sends_on_all(const station *at)
{
    if (at->type == THRONG_NODE_QUEUE)
        return ((const queue *)at)->when_full == FULL_WAIT;
    return at->type == THRONG_NODE_SEIZE || at->type == THRONG_NODE_GATE ||
           at->type == THRONG_NODE_PATH || at->type == THRONG_NODE_BRANCH;
}

/* In ticks. A service that is drawn anew may be shorter, and an item may come onto a slope fast. */
static double least_stay(const station *at)
{
    if (at->type == THRONG_NODE_PATH)
        return ((const path *)at)->motion == PATH_GRAVITY ? 0 : ((const path *)at)->free_time;
    if (at->type != THRONG_NODE_QUEUE)
        return 0;
    const queue *q = (const queue *)at;
    const bool redrawn = q->preempt == CUT_RESAMPLE || q->terms.at_shift_end == CUT_RESAMPLE;
    return q->posts || redrawn ? 0 : fmax(q->mean_service, 0);
}

/* The mean ticks from entering it until the item can return a resource. */
static double least_hold(const station *at, int *stops_left)
{
    if (--*stops_left < 0 || at->thins)
        return 0;
    double ticks = least_stay(at);
    for (size_t i = 0; sends_on_all(at) && i < at->links.count; i++)
        if (at->links.items[i].share > 0)
            ticks += at->links.items[i].share * least_hold(at->links.items[i].to, stops_left);
    return ticks;
}

/* Holders work on past their shift, so only the greatest capacity is a sure limit. */
static void review_resource(const resource *stock)
{
    double needed = 0;
    for (size_t i = 0; i < stock->claim_count; i++) {
        const claim *asked = stock->claims[i];
        for (size_t k = 0; k < asked->by->heads.seats; k++) {
            const station *at = &asked->by->seizes[k]->row.at;
            int stops_left = MAX_STOPS;
            if (keeps_all_that_come(at))
                needed += at->inflow * (double)asked->wanted.units * least_hold(at, &stops_left) /
                          ticks_per_unit(at);
        }
    }
    if (needed > overloaded * (double)stock->greatest)
        throng_section_warn(stock->section, stock->shifts.count ? "shifts" : "capacity",
                            "it is unstable: items need at least %.4g units on average and it has "
                            "%.4g, so a line for it grows without bound\n"
                            "  add units, release them sooner, or give its seizes a capacity",
                            needed, (double)stock->greatest);
}

/* The least mean size, in metres, of any source's items. */
static double least_size(const network *net)
{
    double least = INFINITY;
    for (const station *at = net->stations; at; at = at->next) {
        for (size_t i = 0; i < at->onward.settings.count; i++)
            if (at->onward.settings.items[i].attribute == THRONG_ITEM_SIZE)
                return 0;
        const throng_formula *size =
            at->type == THRONG_NODE_SOURCE ? ((const source *)at)->size : NULL;
        if (at->type == THRONG_NODE_SOURCE)
            least = fmin(least, size ? fmax(throng_formula_mean(size), 0) : 0);
    }
    return isinf(least) ? 0 : least;
}

static void review_feeder(const station *at, double size)
{
    for (size_t i = 0; i < at->links.count; i++) {
        const hop link = at->links.items[i];
        const path *way = (const path *)link.to;
        if (link.to->type != THRONG_NODE_PATH || way->motion == PATH_GRAVITY)
            continue;
        const double headway = (size + way->clearance) / way->top_speed +
                               (double)way->restart_delay / ticks_per_unit(at);
        if (at->inflow * link.share * headway > overloaded)
            throng_section_warn(at->section, "to",
                                "it is unstable: it gets %.4g items for %s in a time unit and that "
                                "can take %.4g, so they pile up without bound\n"
                                "  speed up the path, let fewer items in, or give this a capacity",
                                at->inflow * link.share, throng_section_name(link.to->section),
                                1 / headway);
    }
}

void overload_review(const network *net)
{
    for (const throng_section *each =
             throng_section_first(net->stations->section, throng_resource_kind.name);
         each; each = throng_section_next(each))
        review_resource(throng_section_object(each));
    const double size = least_size(net);
    for (const station *at = net->stations; at; at = at->next)
        if (keeps_all_that_come(at) && sends_on_all(at))
            review_feeder(at, size);
}
