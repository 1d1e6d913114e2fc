/* Before the run: where items may go while they hold a resource, and what they may ask for there.
 */
#include "network/resource.h"
#include "network/split.h"

#include <stdlib.h>

/* Past this many steps the survey gives up, and takes a deadlock to be possible. */
enum { MOST_STEPS = 2000000, DEEPEST = 16 };

/* The most that an item may have of the resource as it comes to a station. */
typedef struct {
    const resource *of; /* whose walk last came here */
    int64_t units;
    int depth; /* of packs and splits around the holder, whose releases are not its own */
    const seize *seized_at;
} burden;

/* An item may ask for `asked` while it holds `held`. */
typedef struct {
    const resource *held, *asked;
    const seize *seized_at, *asked_at;
} nesting;

typedef struct {
    burden *burdens; /* by node */
    ARRAY_OF(const station *) to_visit;
    ARRAY_OF(nesting) nestings; /* those of each `held` together */
    size_t steps;
    bool warns, entangled, failed;
} survey;

static void reach(survey *walk, const station *at, burden carried)
{
    burden *known = &walk->burdens[at->node];
    walk->steps++;
    if (known->of == carried.of) {
        if (known->units >= carried.units && known->depth >= carried.depth)
            return;
        carried.units = known->units > carried.units ? known->units : carried.units;
        carried.depth = known->depth > carried.depth ? known->depth : carried.depth;
    }
    *known = carried;
    walk->failed |= !ARRAY_PUSH(walk->to_visit, at);
}

static int64_t units_in(amounts list, const resource *stock)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].of == stock)
            return list.items[i].units;
    return 0;
}

/* What is left of it beyond the station. */
static burden carry_through(const station *at, burden carried)
{
    const bool opens = at->type == THRONG_NODE_UNPACK || at->type == THRONG_NODE_JOIN;
    const bool wraps = (at->type == THRONG_NODE_PACK && at->makes_items) ||
                       (at->type == THRONG_NODE_SPLIT && ((const splitter *)at)->join);
    if (carried.depth < DEEPEST)
        carried.depth += wraps - (opens && carried.depth > 0);
    if (at->type == THRONG_NODE_RELEASE && carried.depth == 0) {
        const amounts returned = ((const release *)at)->returned;
        carried.units -= returned.count ? units_in(returned, carried.of) : carried.units;
    }
    return carried;
}

/* Whether only items that got nothing go this way. */
static bool is_way_of_refusal(const line *row, const station *to)
{
    const routing *onward = &row->at.onward;
    if (to->section != row->reneged_to && to->section != row->balked_to)
        return false;
    for (size_t i = 0; i < onward->stops.count; i++)
        if (onward->stops.hops[i].to == to)
            return false;
    return !onward->conditions.count && !onward->by_destination.count &&
           !row->at.net->has_itineraries;
}

static void set_out(survey *walk, const claim *taken)
{
    for (size_t i = 0; i < taken->by->heads.seats; i++) {
        const seize *from = taken->by->seizes[i];
        for (size_t k = 0; k < from->row.at.links.count; k++)
            if (!is_way_of_refusal(&from->row, from->row.at.links.items[k].to))
                reach(walk, from->row.at.links.items[k].to,
                      (burden){taken->wanted.of, taken->wanted.units, 0, from});
    }
}

static void note_nestings(survey *walk, const seize *asking, burden carried)
{
    walk->steps += asking->wanted.count;
    for (size_t i = 0; i < asking->wanted.count; i++)
        walk->failed |= !ARRAY_PUSH(
            walk->nestings,
            ((nesting){carried.of, asking->wanted.items[i].of, carried.seized_at, asking}));
}

static void follow_holders(survey *walk, const resource *stock)
{
    for (size_t i = 0; i < stock->claim_count; i++)
        set_out(walk, stock->claims[i]);
    while (walk->to_visit.count && walk->steps < MOST_STEPS) {
        const station *at = walk->to_visit.items[--walk->to_visit.count];
        const burden carried = walk->burdens[at->node];
        if (at->type == THRONG_NODE_SEIZE)
            note_nestings(walk, (const seize *)at, carried);
        /* The holder may wait there for a sibling that needs what it holds. */
        walk->entangled |= at->type == THRONG_NODE_JOIN;
        const burden left = carry_through(at, carried);
        for (size_t i = 0; left.units > 0 && i < at->links.count; i++)
            reach(walk, at->links.items[i].to, left);
    }
}

/* A seize that can be full may hold back, through any number of full stations, a holder. */
static bool holders_may_queue_behind_a_seize(survey *walk, const network *net)
{
    walk->to_visit.count = 0;
    const burden seen = {.units = INT64_MAX};
    for (const station *at = net->stations; at; at = at->next)
        walk->burdens[at->node] = (burden){0};
    for (const station *at = net->stations; at; at = at->next)
        if (at->type == THRONG_NODE_SEIZE)
            walk->failed |= !ARRAY_PUSH(walk->to_visit, at);
    while (walk->to_visit.count) {
        const station *at = walk->to_visit.items[--walk->to_visit.count];
        /* Whatever fills a shared buffer holds back all its queues, wherever they are. */
        const bool shares_places = at->type == THRONG_NODE_QUEUE && at->guard != &at->own_guard;
        if (shares_places)
            return true;
        for (size_t i = 0; i < at->links.count; i++) {
            const station *to = at->links.items[i].to;
            if (to->type == THRONG_NODE_SEIZE && to->places != THRONG_UNLIMITED)
                return true;
            reach(walk, to, seen);
        }
    }
    return false;
}

static bool has_finite_seize(const network *net)
{
    for (const station *at = net->stations; at; at = at->next)
        if (at->type == THRONG_NODE_SEIZE && at->places != THRONG_UNLIMITED)
            return true;
    return false;
}

/* ---- Cycles of nestings ---- */

static void warn_of_cycle(const nesting *closing, const nesting *opening)
{
    const char *held = throng_section_name(closing->held->section);
    const char *asked = throng_section_name(closing->asked->section);
    const throng_section *at = closing->asked_at->row.at.section;
    if (closing->held == closing->asked)
        throng_section_warn(
            at, "resources",
            "an item may come here still holding %s from %s, and ask for more, "
            "which can deadlock\n  release it first, or seize all its units at once",
            held, throng_section_name(closing->seized_at->row.at.section));
    else
        throng_section_warn(at, "resources",
                            "an item may ask for %s here while it holds %s, and another for %s at "
                            "%s while it holds %s; such a ring can deadlock\n"
                            "  seize them in one order everywhere, or together in one [seize]",
                            asked, held, throng_section_name(opening->asked->section),
                            throng_section_name(opening->asked_at->row.at.section), asked);
}

typedef struct {
    size_t next, end; /* of its nestings */
    size_t caller;
    enum { UNSEEN, ON_TRAIL, DONE } state;
    bool warned, warned_of_itself;
} visit;

/* Depth first: a nesting that leads back onto the trail closes a cycle. */
static void find_cycles_from(survey *walk, visit *visits, size_t root)
{
    visits[root].state = ON_TRAIL;
    for (size_t at = root; visits[root].state != DONE;) {
        if (visits[at].next == visits[at].end) {
            visits[at].state = DONE;
            at = visits[at].caller;
            continue;
        }
        const nesting *step = &walk->nestings.items[visits[at].next++];
        visit *ahead = &visits[step->asked->index];
        if (ahead->state == UNSEEN) {
            ahead->state = ON_TRAIL;
            ahead->caller = at;
            at = step->asked->index;
        } else if (ahead->state == ON_TRAIL) {
            walk->entangled = true;
            bool *warned = step->asked == step->held ? &ahead->warned_of_itself : &ahead->warned;
            if (walk->warns && !*warned)
                warn_of_cycle(step, &walk->nestings.items[ahead->next - 1]);
            *warned = true;
        }
    }
}

bool resources_may_deadlock(const network *net, bool warns)
{
    if (!net->stations)
        return false;
    throng_sim *sim = throng_section_sim(net->stations->section);
    const throng_section *first =
        throng_section_first(net->stations->section, throng_resource_kind.name);
    size_t count = 0;
    for (const throng_section *each = first; each; each = throng_section_next(each))
        count++;
    if (count == 0)
        return false;
    survey walk = {.burdens = calloc(throng_scenery_of(sim)->node_count, sizeof(burden)),
                   .warns = warns};
    visit *visits = calloc(count, sizeof *visits);
    if (walk.burdens && visits) {
        for (const throng_section *each = first; each; each = throng_section_next(each)) {
            const resource *stock = throng_section_object(each);
            visits[stock->index].next = walk.nestings.count;
            follow_holders(&walk, stock);
            visits[stock->index].end = walk.nestings.count;
        }
        for (size_t i = 0; i < count; i++)
            if (visits[i].state == UNSEEN)
                find_cycles_from(&walk, visits, i);
        walk.entangled = walk.entangled || walk.steps >= MOST_STEPS ||
                         (has_finite_seize(net) && holders_may_queue_behind_a_seize(&walk, net));
    }
    if (walk.failed || !walk.burdens || !visits)
        throng_out_of_memory(sim);
    free(walk.burdens);
    free(walk.to_visit.items);
    free(walk.nestings.items);
    free(visits);
    return walk.entangled;
}
