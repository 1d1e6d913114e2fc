/* Keeps figures in a hash table by key, and in two lists at each node. */
#include "animation/tableau.h"

#include <math.h>
#include <stdlib.h>

enum { BUCKETS = MAX_FIGURES };

tableau *tableau_create(const throng_scenery *scenery)
{
    tableau *state = malloc(sizeof *state);
    if (!state)
        return NULL;
    *state = (tableau){.scenery = scenery,
                       .nodes = calloc(scenery->node_count + 1, sizeof(tableau_node)),
                       .glides = calloc(MAX_GLIDES, sizeof(glide)),
                       .figures = calloc(MAX_FIGURES + 1, sizeof(figure)),
                       .buckets = calloc(BUCKETS, sizeof(uint32_t))};
    if (state->nodes && state->glides && state->figures && state->buckets)
        return state;
    tableau_destroy(state);
    return NULL;
}

void tableau_destroy(tableau *state)
{
    if (!state)
        return;
    free(state->nodes);
    free(state->glides);
    free(state->figures);
    free(state->buckets);
    free(state);
}

/* ---- Figures by key ---- */

static uint32_t *bucket_of(const tableau *state, throng_key item)
{
    return &state->buckets[item % BUCKETS];
}

static uint32_t index_of(const tableau *state, const figure *member)
{
    return (uint32_t)(member - state->figures);
}

figure *tableau_find(const tableau *state, throng_key item)
{
    for (uint32_t i = *bucket_of(state, item); i != 0; i = state->figures[i].next_in_bucket)
        if (state->figures[i].is.key == item)
            return &state->figures[i];
    return NULL;
}

/* After a skip, the item tracker may not have seen the item come out. */
throng_key tableau_bearer(const tableau *state, throng_key item)
{
    return tableau_find(state, item) ? item : item_tracker_bearer(&state->marked, item);
}

/* NULL if there is no room. */
static figure *recruit(tableau *state, throng_key item)
{
    uint32_t index = state->first_spare;
    if (index != 0)
        state->first_spare = state->figures[index].next;
    else if (state->figures_used < MAX_FIGURES)
        index = ++state->figures_used;
    else
        return NULL;
    uint32_t *bucket = bucket_of(state, item);
    state->figures[index] = (figure){.is.key = item, .lands = -INFINITY, .next_in_bucket = *bucket};
    *bucket = index;
    return &state->figures[index];
}

static void dismiss(tableau *state, figure *leaving)
{
    uint32_t *link = bucket_of(state, leaving->is.key);
    while (*link != index_of(state, leaving))
        link = &state->figures[*link].next_in_bucket;
    *link = leaving->next_in_bucket;
    leaving->next = state->first_spare;
    state->first_spare = index_of(state, leaving);
}

/* ---- Figures by node ---- */

static figure_list *list_of(const tableau *state, const figure *member)
{
    tableau_node *node = &state->nodes[member->is.node];
    return member->is.stance == THRONG_WAITING ? &node->line : &node->others;
}

static void enlist(tableau *state, figure *member, bool at_head)
{
    figure_list *list = list_of(state, member);
    member->previous = at_head ? 0 : list->last;
    member->next = at_head ? list->first : 0;
    const uint32_t index = index_of(state, member);
    *(member->previous ? &state->figures[member->previous].next : &list->first) = index;
    *(member->next ? &state->figures[member->next].previous : &list->last) = index;
}

static void delist(tableau *state, const figure *member)
{
    figure_list *list = list_of(state, member);
    *(member->previous ? &state->figures[member->previous].next : &list->first) = member->next;
    *(member->next ? &state->figures[member->next].previous : &list->last) = member->previous;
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

static void rebuild(tableau *state, const throng_keyframe *frame)
{
    for (uint32_t i = 1; i <= state->figures_used; i++)
        *bucket_of(state, state->figures[i].is.key) = 0;
    state->figures_used = state->first_spare = 0;
    for (size_t i = 0; i < state->scenery->node_count; i++) {
        const throng_node_state *known = &frame->nodes[i];
        state->nodes[i] = (tableau_node){.halted = known->halted, .off_duty = known->off_duty};
        const int64_t counts[] = {known->waiting, known->working, known->blocked};
        for (size_t stance = 0;
             node_holds_items(&state->scenery->nodes[i]) && stance < THRONG_STANCES; stance++)
            state->nodes[i].counts[stance] = state->nodes[i].unlisted[stance] = counts[stance];
    }
    for (size_t i = 0; i < frame->item_count; i++) {
        figure *member = recruit(state, frame->items[i].key);
        member->is = frame->items[i];
        member->fixed_at = frame->time;
        enlist(state, member, false);
        state->nodes[member->is.node].unlisted[member->is.stance]--;
    }
}

void tableau_load(tableau *state, const throng_keyframe *frame)
{
    rebuild(state, frame);
    state->glide_count = 0;
    state->aim = NULL;
    state->keyframe = frame;
    state->sequence = frame->sequence;
    state->clock = frame->time;
}

static bool agrees_with(const tableau *state, const throng_keyframe *frame)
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

static figure *traveller_of(const tableau *state, const throng_item_state *listed)
{
    if (state->scenery->nodes[listed->node].type != THRONG_NODE_PATH)
        return NULL;
    figure *member = tableau_find(state, listed->key);
    return member && member->is.node == listed->node ? member : NULL;
}

void tableau_survey(tableau *state, const throng_keyframe *frame, const throng_keyframe *later)
{
    state->keyframe = frame;
    if (!agrees_with(state, frame)) {
        rebuild(state, frame);
        state->corrections++;
    }
    for (size_t i = 0; i < frame->item_count; i++) {
        figure *member = traveller_of(state, &frame->items[i]);
        if (member) {
            member->is.position = frame->items[i].position;
            member->fixed_at = frame->time;
        }
    }
    state->aim = later;
    state->unaimed = true;
}

void tableau_aim(tableau *state)
{
    const throng_keyframe *later = state->unaimed ? state->aim : NULL;
    state->unaimed = false;
    for (size_t i = 0; later && i < later->item_count; i++) {
        figure *member = traveller_of(state, &later->items[i]);
        /* Positions are rounded, and one that has been round a loop is further back too. */
        if (member && later->time > member->fixed_at)
            member->speed = fmax(0, later->items[i].position - member->is.position) /
                            (double)(later->time - member->fixed_at);
    }
}

double tableau_position(const tableau *state, const figure *traveller)
{
    const double gone = traveller->speed * fmax(0, (double)(state->clock - traveller->fixed_at));
    return fmin(state->scenery->nodes[traveller->is.node].length, traveller->is.position + gone);
}

/* ---- Events ---- */

/* Takes the event's item out of its place, and returns its figure if it has one. If not, it is
 * taken from the count of its `likely` stance, or else of the next that has any. */
static figure *lift(tableau *state, const throng_event *event, throng_stance likely)
{
    figure *member = tableau_find(state, event->item);
    if (member) {
        delist(state, member);
        state->nodes[member->is.node].counts[member->is.stance]--;
        return member;
    }
    tableau_node *node = &state->nodes[event->from];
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

/* Returns the figure, which is new if `member` was NULL, or NULL if there is no room for one. */
static figure *put(tableau *state, figure *member, const throng_event *event, uint32_t where,
                   throng_stance stance)
{
    tableau_node *node = &state->nodes[where];
    node->counts[stance]++;
    if (!member) {
        member = recruit(state, event->item);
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

static void enter(tableau *state, figure *member, const throng_event *event)
{
    member = put(state, member, event, event->to, THRONG_WAITING);
    if (!member)
        return;
    member->is.position = 0;
    member->fixed_at = event->time;
    member->speed = state->scenery->nodes[event->to].speed;
    state->unaimed = true;
}

static void leave(tableau *state, const throng_event *event, throng_stance likely)
{
    figure *member = lift(state, event, likely);
    if (member)
        dismiss(state, member);
}

static void note_outage(throng_outage *outage, uint32_t server, bool out)
{
    const uint64_t bit = server < 64 ? (uint64_t)1 << server : 0;
    if (bit == 0 || ((outage->which & bit) != 0) != out) {
        outage->which ^= bit;
        outage->count += out ? 1 : -1;
    }
}

void tableau_apply(tableau *state, const throng_event *event)
{
    tableau_node *node = &state->nodes[event->to];
    state->sequence = event->sequence + 1;
    item_tracker_follow(&state->marked, state->scenery, event);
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
