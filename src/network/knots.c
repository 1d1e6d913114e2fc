/* Stations that wait on no other, or that no other waits on, are trimmed away until only loops and
 * the ways between them are left. Whoever waits for a buffer in which all items count, waits on it,
 * and it waits on all its queues. */
#include "network/knots.h"

#include "network/buffer.h"
#include "network/cycle_words.h"

#include <stdlib.h>

typedef struct {
    station *from, *to;
} dependence;

typedef struct {
    network *net;
    /* For a warning: leaves out the stations that cannot stay full. */
    bool strict;
    double supply;                        /* the most items that there can be at once */
    ARRAY_OF(dependence) outward, inward; /* the same, in the order of each end's node */
    bool failed;
} tangle;

static buffer *closed_buffer_of(const station *at)
{
    buffer *shared = at->type == THRONG_NODE_QUEUE ? ((const queue *)at)->buffer : NULL;
    return shared && shared->counts == COUNTS_ALL && shared->capacity != THRONG_UNLIMITED ? shared
                                                                                          : NULL;
}

static bool holds_nothing(const station *at)
{
    return !at->def->admit && at->type != THRONG_NODE_SINK;
}

static bool can_fill(const tangle *web, const station *at)
{
    /* An item that balks may be blocked further on, and still holds its last place. */
    if (holds_nothing(at) || (!web->strict && at->has_line && ((const line *)at)->balked_to))
        return true;
    if (closed_buffer_of(at) && ((const queue *)at)->line.capacity == THRONG_UNLIMITED)
        return false;
    return at->places != THRONG_UNLIMITED &&
           !(web->strict && (at->sheds || (double)at->places > web->supply));
}

static void depend(tangle *web, station *from, station *to)
{
    from->waits_on++;
    to->awaited_by++;
    web->failed |= !ARRAY_PUSH(web->outward, ((dependence){from, to})) ||
                   !ARRAY_PUSH(web->inward, ((dependence){from, to}));
}

static void list_waits_of(tangle *web, station *from)
{
    if (closed_buffer_of(from))
        depend(web, &closed_buffer_of(from)->at, from);
    for (size_t i = 0; !from->never_waits && i < from->links.count; i++) {
        station *to = from->links.items[i].to;
        buffer *shared = closed_buffer_of(to);
        if (can_fill(web, to))
            depend(web, from, to);
        if (shared && shared != closed_buffer_of(from) &&
            !(web->strict && (double)shared->capacity > web->supply))
            depend(web, from, &shared->at);
    }
}

static int by_end(const void *left, const void *right, void *inward)
{
    const dependence *a = left;
    const dependence *b = right;
    const uint32_t one = (inward ? a->to : a->from)->node;
    const uint32_t other = (inward ? b->to : b->from)->node;
    return (one > other) - (one < other);
}

/* The index of the station's first, in a list that is in the order of that end. */
static size_t first_of(const dependence *list, size_t count, const station *at, bool inward)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if ((inward ? list[middle].to : list[middle].from)->node < at->node)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static station *trim(station *at, station *stack)
{
    if (!at->perilous || (at->waits_on && at->awaited_by))
        return stack;
    at->perilous = false;
    at->next_to_visit = stack;
    return at;
}

static void untangle(tangle *web)
{
    for (station *at = web->net->stations; at; at = at->next) {
        at->waits_on = at->awaited_by = 0;
        at->perilous = true;
    }
    for (station *at = web->net->stations; at; at = at->next)
        list_waits_of(web, at);
    const size_t count = web->failed ? 0 : web->outward.count;
    dependence *out = web->outward.items;
    dependence *in = web->inward.items;
    if (count) {
        qsort_r(out, count, sizeof *out, by_end, NULL);
        qsort_r(in, count, sizeof *in, by_end, web);
    }

    station *stack = NULL;
    for (station *at = web->net->stations; at; at = at->next)
        stack = trim(at, stack);
    while (stack) {
        const station *at = stack;
        stack = at->next_to_visit;
        for (size_t i = first_of(out, count, at, false); i < count && out[i].from == at; i++) {
            out[i].to->awaited_by--;
            stack = trim(out[i].to, stack);
        }
        for (size_t i = first_of(in, count, at, true); i < count && in[i].to == at; i++) {
            in[i].from->waits_on--;
            stack = trim(in[i].from, stack);
        }
    }
}

static void let_go(tangle *web)
{
    if (web->failed)
        throng_out_of_memory(throng_section_sim(web->net->stations->section));
    free(web->outward.items);
    free(web->inward.items);
}

static void imperil_all(network *net)
{
    for (station *at = net->stations; at; at = at->next)
        at->perilous = true;
}

void knots_mark_perils(network *net)
{
    tangle web = {.net = net};
    untangle(&web);
    let_go(&web);
    if (net->entangled)
        imperil_all(net);
}

static bool waits_off_its_links(const carrier *hands)
{
    for (size_t i = 0; hands->blocked_on && i < hands->home->links.count; i++)
        if (hands->home->links.items[i].to == hands->blocked_on)
            return false;
    return hands->blocked_on;
}

void knots_heed_old_links(throng_agent *self, network *net)
{
    throng_kind *const carriers[] = {net->servers, net->porters};
    for (size_t i = 0; i < COUNT_OF(carriers); i++) {
        throng_cursor cursor = {0};
        for (throng_handle each;
             carriers[i] && (each = throng_next_agent(self, carriers[i], &cursor));) {
            if (waits_off_its_links(throng_state_of(self, each))) {
                imperil_all(net);
                return;
            }
        }
    }
}

/* ---- Warnings ---- */

/* The smallest that it waits on. */
static station *next_in_loop(const tangle *web, const station *at)
{
    const dependence *out = web->outward.items;
    const size_t count = web->outward.count;
    station *best = NULL;
    for (size_t i = first_of(out, count, at, false); i < count && out[i].from == at; i++)
        if (out[i].to->perilous && (!best || out[i].to->places < best->places))
            best = out[i].to;
    return best;
}

static void warn_of_loop(const tangle *web, const station *start)
{
    cycle_words loop = {0};
    const station *blamed = NULL;
    double places = 0;
    const station *at = start;
    do {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the walk found this loop closed
        cycle_words_add(&loop, at->section);
        if (at->def->admit && !blamed)
            blamed = at;
        if (at->places != THRONG_UNLIMITED && !closed_buffer_of(at))
            places += (double)at->places;
        at = at->next_to_visit;
    } while (at != start);
    if (blamed && places <= web->supply)
        throng_section_warn(
            blamed->section, NULL,
            "it can deadlock: each of %.*s can fill, and block the one before it\n"
            "  make one of them unlimited, let fewer items in, or give a queue of it "
            "`when_full = lose` or `requeue`",
            THRONG_MESSAGE_SIZE / 2, cycle_words_close(&loop));
}

void knots_review(network *net, double supply)
{
    tangle web = {.net = net, .strict = true, .supply = supply};
    untangle(&web);
    const uint64_t earlier = net->walks;
    for (station *start = net->stations; start && !web.failed; start = start->next) {
        const uint64_t walk = ++net->walks;
        station *at = start;
        for (; start->reached && at && at->perilous && at->walk <= earlier;
             at = at->next_to_visit) {
            at->walk = walk;
            at->next_to_visit = next_in_loop(&web, at);
        }
        if (at && at->walk == walk)
            warn_of_loop(&web, at);
    }
    let_go(&web);
}
