/* Tags items, and puts stations into keyframes at a cost that does not grow with their lines. */
#include "network/portrait.h"

#include "network/porter.h"
#include "network/queue.h"
#include "network/resource.h"

#include <math.h>

/* A queue with more servers has the rest, and their items, only counted. */
enum { MOST_SERVERS_LISTED = 1024 };

/* ---- Tags: the attributes that the model names, and then the priority ---- */

static size_t named_in_tag(const network *net)
{
    const size_t named = net->attribute_count > THRONG_ITEM_ATTRIBUTES
                             ? net->attribute_count - THRONG_ITEM_ATTRIBUTES
                             : 0;
    return named < THRONG_TAG_ATTRIBUTES ? named : THRONG_TAG_ATTRIBUTES - 1;
}

void portrait_name_attributes(const throng_section *any, network *net)
{
    throng_sim *sim = throng_section_sim(any);
    for (size_t i = 0; i < named_in_tag(net); i++)
        throng_scenery_add_attribute(
            sim, throng_section_attribute_name(any, THRONG_ITEM_ATTRIBUTES + i));
    throng_scenery_add_attribute(sim, "priority");
}

throng_tag portrait_tag(throng_agent *self, const network *net, throng_handle subject)
{
    const item *own = item_of(self, subject);
    throng_tag tag = {own->origin, THRONG_NO_NODE, own->number, .pack = 1};
    if (!net->detailed)
        return tag;
    const item_details *details = details_of(self, subject);
    const double *attributes = details->attributes;
    if (details->destination)
        tag.destination = details->destination->node;
    tag.number = (uint32_t)(int64_t)attributes[THRONG_ITEM_NUMBER];
    tag.pack = (uint32_t)(int64_t)attributes[THRONG_ITEM_COUNT];
    tag.size = (float)attributes[THRONG_ITEM_SIZE];
    const size_t named = named_in_tag(net);
    for (size_t i = 0; i < named; i++)
        tag.attributes[i] = (float)attributes[THRONG_ITEM_ATTRIBUTES + i];
    tag.attributes[named] = (float)attributes[THRONG_ITEM_PRIORITY];
    return tag;
}

/* ---- Any station ---- */

static double ticks_per_unit(throng_agent *self)
{
    return (double)throng_sim_settings(throng_sim_of(self))->ticks_per_unit;
}

bool *portrait_deadlock_flag(const throng_section *section)
{
    if (throng_section_kind_of(section) == &throng_resource_kind)
        return &((resource *)throng_section_object(section))->deadlocked;
    return &station_of(section)->deadlocked;
}

double portrait_mean(throng_agent *self, const throng_level *level)
{
    const throng_time observed = throng_observed_time(self);
    return observed > 0 ? (double)throng_level_area(level, throng_now(self)) / (double)observed
                        : NAN;
}

throng_node_state portrait_blank(throng_agent *self, int64_t count)
{
    return (throng_node_state){.count = count,
                               .utilization = NAN,
                               .mean_wait = NAN,
                               .mean_waiting = NAN,
                               .mean_present = NAN,
                               .blocked_fraction = NAN,
                               .down_fraction = NAN,
                               .throughput = rate_of(self, count) * ticks_per_unit(self)};
}

bool portrait_list(throng_agent *self, const station *at, throng_keyframe *frame,
                   throng_handle subject, throng_item_state shown)
{
    shown.key = throng_key_of(self, subject);
    shown.tag = portrait_tag(self, at->net, subject);
    shown.node = at->node;
    return throng_paint_item(frame, &shown);
}

throng_item_state portrait_leaving(const station *full)
{
    return (throng_item_state){.stance = full ? THRONG_BLOCKED : THRONG_WORKING,
                               .server = THRONG_NO_SERVER,
                               .blocked_on = full ? full->node : THRONG_NO_NODE};
}

/* The first in turn are at the top of the heap: each is a child of one before it. */
static void list_heap(throng_agent *self, const station *at, throng_keyframe *frame,
                      const lineup *waiting)
{
    const lineup_slot *heap = waiting->heap.items;
    size_t candidates[THRONG_LISTED_IN_LINE + 2] = {0};
    size_t count = waiting->heap.count > 0;
    for (int listed = 0; count > 0 && listed < THRONG_LISTED_IN_LINE; listed++) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            best = lineup_precedes(heap[candidates[i]].key, heap[candidates[best]].key) ? i : best;
        const size_t next = candidates[best];
        candidates[best] = candidates[--count];
        for (size_t child = 2 * next + 1; child <= 2 * next + 2 && child < waiting->heap.count;
             child++)
            candidates[count++] = child;
        if (!portrait_list(self, at, frame, heap[next].agent, PORTRAIT_WAITING))
            return;
    }
}

void portrait_list_line(throng_agent *self, const station *at, throng_keyframe *frame,
                        const lineup *waiting)
{
    if (waiting->keyed) {
        list_heap(self, at, frame, waiting);
        return;
    }
    throng_handle each = waiting->first;
    for (int listed = 0; each && listed < THRONG_LISTED_IN_LINE &&
                         portrait_list(self, at, frame, each, PORTRAIT_WAITING);
         listed++)
        each = item_of(self, each)->link;
}

/* Where clocks run free, a safepoint can fall between an item's move and its carrier's next step.
 */
static bool still_holds(throng_agent *self, const station *at, const carrier *hands)
{
    return hands->blocked_on || item_of(self, hands->item)->at == at;
}

/* Returns how many are blocked. If they are too many to go through, `at_most` are taken to be. */
static int64_t list_porters(throng_agent *self, const station *at, throng_keyframe *frame,
                            int64_t at_most)
{
    int64_t blocked = 0, seen = 0;
    throng_handle each = at->porters;
    for (; each && seen < MOST_SERVERS_LISTED; seen++) {
        const porter *deputy = throng_state_of(self, each);
        blocked += deputy->hands.blocked_on != NULL;
        if (still_holds(self, at, &deputy->hands))
            portrait_list(self, at, frame, deputy->hands.item,
                          portrait_leaving(deputy->hands.blocked_on));
        each = deputy->next;
    }
    return each ? at_most : blocked;
}

static throng_node_state *count_and_list_line(throng_agent *self, const station *at,
                                              throng_keyframe *frame, int64_t count,
                                              const throng_tally *waits)
{
    throng_node_state *shown = &frame->nodes[at->node];
    *shown = portrait_blank(self, count);
    shown->deadlocked = at->deadlocked;
    shown->mean_present = shown->mean_waiting = portrait_mean(self, &at->present);
    shown->waiting = throng_level_value(&at->present) - at->leaving;
    if (waits)
        shown->mean_wait = throng_tally_mean(waits) / ticks_per_unit(self);
    if (at->has_line) {
        const line *row = (const line *)at;
        shown->waiting = line_length(row);
        shown->mean_waiting = portrait_mean(self, &row->length);
        portrait_list_line(self, at, frame, &row->waiting);
    }
    shown->working = throng_level_value(&at->present) - shown->waiting;
    return shown;
}

static void count_as_blocked(throng_node_state *shown, int64_t blocked)
{
    shown->working -= blocked;
    shown->blocked += blocked;
}

throng_node_state *station_portray(throng_agent *self, const station *at, throng_keyframe *frame,
                                   int64_t count, const throng_tally *waits)
{
    throng_node_state *shown = count_and_list_line(self, at, frame, count, waits);
    count_as_blocked(shown, list_porters(self, at, frame, shown->working));
    return shown;
}

/* ---- Queues ---- */

static void note_outage(throng_outage *outage, const server *worker, bool out)
{
    outage->count += out;
    if (out && worker->rank < 64)
        outage->which |= (uint64_t)1 << worker->rank;
}

static void list_servers(throng_agent *self, const queue *q, throng_keyframe *frame,
                         throng_node_state *shown)
{
    int64_t blocked = 0;
    throng_handle each = q->staff;
    for (int seen = 0; each && seen < MOST_SERVERS_LISTED; seen++) {
        const server *worker = server_of(self, each);
        each = worker->colleague;
        const bool has_seat = worker->rank < q->servers; /* unless a branch has sent it home */
        note_outage(&shown->halted, worker, has_seat && worker->broken);
        note_outage(&shown->off_duty, worker, has_seat && worker->activity == OFF_DUTY);
        const bool holds = q->managed ? worker->job != JOB_NONE : worker->activity != IDLE;
        const bool stuck = q->managed ? worker->job == JOB_BLOCKED : worker->activity == BLOCKED;
        blocked += stuck;
        if (!holds || !still_holds(self, &q->line.at, &worker->hands))
            continue;
        throng_item_state state = portrait_leaving(stuck ? worker->next_stop : NULL);
        state.server = worker->rank;
        portrait_list(self, &q->line.at, frame, worker->hands.item, state);
    }
    count_as_blocked(shown, each ? q->census[BLOCKED].count : blocked);
    if (each) {
        shown->halted.count = q->census[DOWN].count;
        shown->off_duty.count = q->census[OFF_DUTY].count;
    }
}

void queue_portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const queue *q = object;
    const station *at = &q->line.at;
    throng_node_state *shown = count_and_list_line(self, at, frame, q->served, &q->line.wait);
    shown->utilization = queue_share_of_duty(self, q, WORKING);
    shown->blocked_fraction = queue_share_of_duty(self, q, BLOCKED);
    shown->down_fraction = queue_share_of_duty(self, q, DOWN);
    list_servers(self, q, frame, shown);
    count_as_blocked(shown,
                     list_porters(self, at, frame, shown->working - q->census[WORKING].count));
}
