/* Keeps the known items in a hash table by key, and in two lists at each node. */
#include "animation/shown_state.h"

#include <math.h>
#include <stdlib.h>

enum { BUCKETS = MAX_SHOWN_ITEMS };

shown_state *shown_state_create(const throng_scenery *scenery)
{
    shown_state *state = malloc(sizeof *state);
    if (!state)
        return NULL;
    *state = (shown_state){.scenery = scenery,
                           .nodes = calloc(scenery->node_count + 1, sizeof(shown_node)),
                           .glides = calloc(MAX_GLIDES, sizeof(glide)),
                           .items = calloc(MAX_SHOWN_ITEMS + 1, sizeof(shown_item)),
                           .buckets = calloc(BUCKETS, sizeof(uint32_t))};
    if (state->nodes && state->glides && state->items && state->buckets)
        return state;
    shown_state_destroy(state);
    return NULL;
}

void shown_state_destroy(shown_state *state)
{
    if (!state)
        return;
    free(state->nodes);
    free(state->glides);
    free(state->items);
    free(state->buckets);
    free(state);
}

/* ---- Items by key ---- */

static uint32_t *bucket_of(const shown_state *state, throng_key item)
{
    return &state->buckets[item % BUCKETS];
}

static uint32_t index_of(const shown_state *state, const shown_item *member)
{
    return (uint32_t)(member - state->items);
}

shown_item *shown_state_find(const shown_state *state, throng_key item)
{
    for (uint32_t i = *bucket_of(state, item); i != 0; i = state->items[i].next_in_bucket)
        if (state->items[i].is.key == item)
            return &state->items[i];
    return NULL;
}

/* After a skip, the item tracker may not have seen the item come out. */
throng_key shown_state_stand_in(const shown_state *state, throng_key item)
{
    return shown_state_find(state, item) ? item : item_tracker_bearer(&state->marked, item);
}

/* NULL if there is no room. */
static shown_item *add_item(shown_state *state, throng_key item)
{
    uint32_t index = state->first_spare;
    if (index != 0)
        state->first_spare = state->items[index].next;
    else if (state->items_used < MAX_SHOWN_ITEMS)
        index = ++state->items_used;
    else
        return NULL;
    uint32_t *bucket = bucket_of(state, item);
    state->items[index] =
        (shown_item){.is.key = item, .lands = -INFINITY, .next_in_bucket = *bucket};
    *bucket = index;
    return &state->items[index];
}

static void remove_item(shown_state *state, shown_item *leaving)
{
    uint32_t *link = bucket_of(state, leaving->is.key);
    while (*link != index_of(state, leaving))
        link = &state->items[*link].next_in_bucket;
    *link = leaving->next_in_bucket;
    leaving->next = state->first_spare;
    state->first_spare = index_of(state, leaving);
}

/* ---- Items by node ---- */

static shown_item_list *list_of(const shown_state *state, const shown_item *member)
{
    shown_node *node = &state->nodes[member->is.node];
    return member->is.stance == THRONG_WAITING ? &node->line : &node->others;
}

static void enlist(shown_state *state, shown_item *member, bool at_head)
{
    shown_item_list *list = list_of(state, member);
    member->previous = at_head ? 0 : list->last;
    member->next = at_head ? list->first : 0;
    const uint32_t index = index_of(state, member);
    *(member->previous ? &state->items[member->previous].next : &list->first) = index;
    *(member->next ? &state->items[member->next].previous : &list->last) = index;
}

static void delist(shown_state *state, const shown_item *member)
{
    shown_item_list *list = list_of(state, member);
    *(member->previous ? &state->items[member->previous].next : &list->first) = member->next;
    *(member->next ? &state->items[member->next].previous : &list->last) = member->previous;
}

/* ---- Keyframes ---- */

bool node_is_store(const throng_node_def *node)
{
    return node->type == THRONG_NODE_BUFFER || node->type == THRONG_NODE_RESOURCE;
}

bool node_holds_items(const throng_node_def *node)
{
    return node->type != THRONG_NODE_SINK && !node->block && !node_is_store(node);
}

static void rebuild(shown_state *state, const throng_keyframe *frame)
{
    for (uint32_t i = 1; i <= state->items_used; i++)
        *bucket_of(state, state->items[i].is.key) = 0;
    state->items_used = state->first_spare = 0;
    for (size_t i = 0; i < state->scenery->node_count; i++) {
        const throng_node_state *known = &frame->nodes[i];
        state->nodes[i] = (shown_node){.halted = known->halted, .off_duty = known->off_duty};
        const int64_t counts[] = {known->waiting, known->working, known->blocked};
        for (size_t stance = 0;
             node_holds_items(&state->scenery->nodes[i]) && stance < THRONG_STANCES; stance++)
            state->nodes[i].counts[stance] = state->nodes[i].unlisted[stance] = counts[stance];
    }
    for (size_t i = 0; i < frame->item_count; i++) {
        shown_item *member = add_item(state, frame->items[i].key);
        member->is = frame->items[i];
        member->fixed_at = frame->time;
        enlist(state, member, false);
        state->nodes[member->is.node].unlisted[member->is.stance]--;
    }
}

static void take_totals(shown_state *state, const throng_keyframe *frame)
{
    for (size_t i = 0; i < state->scenery->node_count; i++) {
        state->nodes[i].total = frame->nodes[i].count;
        state->nodes[i].lost = frame->nodes[i].lost;
    }
}

void shown_state_load(shown_state *state, const throng_keyframe *frame)
{
    rebuild(state, frame);
    take_totals(state, frame);
    state->glide_count = 0;
    state->aim = NULL;
    state->keyframe = frame;
    state->sequence = frame->sequence;
    state->clock = frame->time;
}

static bool agrees_with(const shown_state *state, const throng_keyframe *frame)
{
    for (size_t i = 0; i < state->scenery->node_count; i++) {
        const int64_t *counts = state->nodes[i].counts;
        const throng_node_state *known = &frame->nodes[i];
        if (node_holds_items(&state->scenery->nodes[i]) &&
            (counts[THRONG_WAITING] != known->waiting || counts[THRONG_WORKING] != known->working ||
             counts[THRONG_BLOCKED] != known->blocked))
            return false;
    }
    return true;
}

static shown_item *traveller_of(const shown_state *state, const throng_item_state *listed)
{
    if (state->scenery->nodes[listed->node].type != THRONG_NODE_PATH)
        return NULL;
    shown_item *member = shown_state_find(state, listed->key);
    return member && member->is.node == listed->node ? member : NULL;
}

void shown_state_survey(shown_state *state, const throng_keyframe *frame,
                        const throng_keyframe *later)
{
    state->keyframe = frame;
    if (!agrees_with(state, frame)) {
        rebuild(state, frame);
        state->corrections++;
    }
    take_totals(state, frame);
    for (size_t i = 0; i < frame->item_count; i++) {
        shown_item *member = traveller_of(state, &frame->items[i]);
        if (member) {
            member->is.position = frame->items[i].position;
            member->fixed_at = frame->time;
        }
    }
    state->aim = later;
    state->unaimed = true;
}

void shown_state_aim(shown_state *state)
{
    const throng_keyframe *later = state->unaimed ? state->aim : NULL;
    state->unaimed = false;
    for (size_t i = 0; later && i < later->item_count; i++) {
        shown_item *member = traveller_of(state, &later->items[i]);
        /* Positions are rounded, and one that has been round a loop is further back too. */
        if (member && later->time > member->fixed_at)
            member->speed = fmax(0, later->items[i].position - member->is.position) /
                            (double)(later->time - member->fixed_at);
    }
}

double shown_state_position(const shown_state *state, const shown_item *traveller)
{
    const double gone = traveller->speed * fmax(0, (double)(state->clock - traveller->fixed_at));
    return fmin(state->scenery->nodes[traveller->is.node].length, traveller->is.position + gone);
}

/* ---- Events ---- */

/* Takes the event's item out of its place, and returns it if it is known. If not, it is
 * taken from the count of its `likely` stance, or else of the next that has any. */
static shown_item *lift(shown_state *state, const throng_event *event, throng_stance likely)
{
    shown_item *member = shown_state_find(state, event->item);
    if (member) {
        delist(state, member);
        state->nodes[member->is.node].counts[member->is.stance]--;
        return member;
    }
    shown_node *node = &state->nodes[event->from];
    for (unsigned i = 0; i < THRONG_STANCES; i++) {
        const unsigned stance = (likely + i) % THRONG_STANCES;
        if (node->unlisted[stance] > 0) {
            node->unlisted[stance]--;
            node->counts[stance]--;
            break;
        }
    }
    return NULL;
}

/* Returns the item, which is new if `member` was NULL, or NULL if there is no room for one. */
static shown_item *put(shown_state *state, shown_item *member, const throng_event *event,
                       uint32_t where, throng_stance stance)
{
    shown_node *node = &state->nodes[where];
    node->counts[stance]++;
    if (!member) {
        member = add_item(state, event->item);
        if (!member) {
            node->unlisted[stance]++;
            return NULL;
        }
        member->is.server = THRONG_NO_SERVER;
    }
    const bool at_head = event->type == THRONG_EVENT_INTERRUPT;
    member->is.tag = event->tag;
    member->is.node = where;
    member->is.stance = stance;
    member->is.blocked_on = event->to;
    if (stance != THRONG_BLOCKED)
        member->is.server = event->type == THRONG_EVENT_START &&
                                    state->scenery->nodes[where].type == THRONG_NODE_QUEUE
                                ? event->detail
                                : THRONG_NO_SERVER;
    member->behind_gap = stance == THRONG_WAITING && !at_head && node->unlisted[stance] > 0;
    enlist(state, member, at_head);
    return member;
}

static void enter(shown_state *state, shown_item *member, const throng_event *event)
{
    member = put(state, member, event, event->to, THRONG_WAITING);
    if (!member)
        return;
    member->is.position = 0;
    member->fixed_at = event->time;
    member->speed = state->scenery->nodes[event->to].speed;
    state->unaimed = true;
}

static void leave(shown_state *state, const throng_event *event, throng_stance likely)
{
    shown_item *member = lift(state, event, likely);
    if (member)
        remove_item(state, member);
}

static void note_outage(throng_outage *outage, uint32_t server, bool out)
{
    const uint64_t bit = server < 64 ? (uint64_t)1 << server : 0;
    if (bit == 0 || ((outage->which & bit) != 0) != out) {
        outage->which ^= bit;
        outage->count += out ? 1 : -1;
    }
}

static void add_to_totals(shown_state *state, const throng_event *event)
{
    const throng_node_def *defs = state->scenery->nodes;
    if (event->type == THRONG_EVENT_APPEAR)
        state->nodes[event->to].total += defs[event->to].type == THRONG_NODE_SOURCE;
    else if (event->type == THRONG_EVENT_MOVE)
        state->nodes[event->to].total += defs[event->to].type == THRONG_NODE_SINK;
    else if (event->type == THRONG_EVENT_LOSS)
        state->nodes[event->from].lost += defs[event->from].type == THRONG_NODE_SOURCE;
}

void shown_state_apply(shown_state *state, const throng_event *event)
{
    shown_node *node = &state->nodes[event->to];
    state->sequence = event->sequence + 1;
    item_tracker_follow(&state->marked, state->scenery, event);
    add_to_totals(state, event);
    switch (event->type) {
    case THRONG_EVENT_APPEAR:
        enter(state, NULL, event);
        break;
    case THRONG_EVENT_MOVE:
        if (node_holds_items(&state->scenery->nodes[event->to]))
            enter(state, lift(state, event, THRONG_WORKING), event);
        else
            leave(state, event, THRONG_WORKING);
        break;
    case THRONG_EVENT_START:
    case THRONG_EVENT_RENEGE:
        put(state, lift(state, event, THRONG_WAITING), event, event->to, THRONG_WORKING);
        break;
    case THRONG_EVENT_INTERRUPT:
        put(state, lift(state, event, THRONG_WORKING), event, event->to, THRONG_WAITING);
        break;
    case THRONG_EVENT_BLOCK:
        put(state, lift(state, event, THRONG_WORKING), event, event->from, THRONG_BLOCKED);
        break;
    case THRONG_EVENT_LOSS:
    case THRONG_EVENT_GONE:
    case THRONG_EVENT_MERGE:
        leave(state, event, THRONG_WORKING);
        break;
    case THRONG_EVENT_HALT:
    case THRONG_EVENT_RUN:
        note_outage(&node->halted, event->detail, event->type == THRONG_EVENT_HALT);
        break;
    case THRONG_EVENT_OFF_DUTY:
    case THRONG_EVENT_ON_DUTY:
        note_outage(&node->off_duty, event->detail, event->type == THRONG_EVENT_OFF_DUTY);
        break;
    case THRONG_EVENT_PASS:
    case THRONG_EVENT_BALK:
        break;
    }
}
