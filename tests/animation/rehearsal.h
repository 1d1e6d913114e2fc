/* A small network made by hand, and random events on it from a model that is as plain as can be. */
#ifndef ANIMATION_REHEARSAL_H
#define ANIMATION_REHEARSAL_H

#include "animation/shown_state.h"
#include "support/testing.h"
#include "throng/random.h"

#include <stdlib.h>

enum { DOOR, TILL, DESK, BELT, EXIT, NODES, CROWD = 24 };

static const throng_node_def shop_nodes[NODES] = {
    {"door", .type = THRONG_NODE_SOURCE},
    {"till", .type = THRONG_NODE_QUEUE, INT64_MAX, 2},
    {"desk", .type = THRONG_NODE_QUEUE, INT64_MAX, 2},
    {"belt", .type = THRONG_NODE_QUEUE, INT64_MAX, INT64_MAX},
    {"exit", .type = THRONG_NODE_SINK}};
static const throng_scenery shop = {.nodes = shop_nodes, .node_count = NODES};

/* Where each of a crowd of items is. One that is at the exit is not in the network. */
typedef struct {
    throng_key keys[CROWD];
    uint32_t nodes[CROWD];
    throng_stance stances[CROWD];
} whereabouts;

typedef struct {
    throng_stream lots;
    throng_time now;
    uint64_t events;
    whereabouts crowd;
} rehearsal;

static inline rehearsal rehearsal_from(uint64_t seed)
{
    rehearsal model = {.lots = throng_stream_from(throng_key_of_child(7, seed))};
    for (int i = 0; i < CROWD; i++)
        model.crowd.nodes[i] = EXIT;
    return model;
}

/* Half of all events tie with the one before. */
static inline throng_event rehearse(rehearsal *model, uint64_t longest_gap)
{
    if (throng_draw_chance(&model->lots, 0.5))
        model->now += (throng_time)throng_draw_below(&model->lots, longest_gap);
    const uint64_t who = throng_draw_below(&model->lots, CROWD),
                   lot = throng_draw_below(&model->lots, 8);
    uint32_t *node = &model->crowd.nodes[who];
    throng_stance *stance = &model->crowd.stances[who];
    const uint32_t next = TILL + (uint32_t)throng_draw_below(&model->lots, NODES - 1);
    throng_event event = {model->events++, model->now, .from = *node, .to = *node};
    if (*node == EXIT) {
        /* Keys that are equal in their low bits share a bucket. */
        model->crowd.keys[who] = model->events << (lot % 2 ? 32 : 0);
        event.type = THRONG_EVENT_APPEAR;
        event.from = event.to = *node = DOOR;
        *stance = THRONG_WAITING;
    } else if (*stance == THRONG_WAITING && *node != DOOR) {
        event.type = lot == 0 ? THRONG_EVENT_RENEGE : THRONG_EVENT_START;
        *stance = THRONG_WORKING;
    } else if (lot == 0 && *stance == THRONG_WORKING) {
        event.type = THRONG_EVENT_INTERRUPT;
        *stance = THRONG_WAITING;
    } else if (lot == 1) {
        event.type = THRONG_EVENT_BLOCK;
        event.to = next;
        *stance = THRONG_BLOCKED;
    } else {
        event.type = lot == 2 ? THRONG_EVENT_LOSS : THRONG_EVENT_MOVE;
        event.to = next;
        *node = lot == 2 ? EXIT : next;
        *stance = THRONG_WAITING;
    }
    event.item = model->crowd.keys[who];
    return event;
}

/* It counts every item, and lists those below `listed`. */
static inline throng_keyframe *keyframe_of(const rehearsal *model, int listed)
{
    throng_keyframe *frame = calloc(1, sizeof *frame);
    assert_non_null(frame);
    *frame =
        (throng_keyframe){model->now, model->events, .nodes = calloc(NODES, sizeof *frame->nodes)};
    assert_non_null(frame->nodes);
    for (int i = 0; i < CROWD; i++) {
        const throng_item_state item = {model->crowd.keys[i], .node = model->crowd.nodes[i],
                                        .stance = model->crowd.stances[i]};
        if (item.node == EXIT)
            continue;
        throng_node_state *node = &frame->nodes[item.node];
        ++*(item.stance == THRONG_WAITING   ? &node->waiting
            : item.stance == THRONG_WORKING ? &node->working
                                            : &node->blocked);
        if (i < listed)
            assert_true(throng_paint_item(frame, &item));
    }
    return frame;
}

static inline void assert_shows(const shown_state *shown, const whereabouts *crowd)
{
    int64_t counts[NODES][THRONG_STANCES] = {0};
    for (int i = 0; i < CROWD; i++) {
        const shown_item *member = shown_state_find(shown, crowd->keys[i]);
        if (crowd->nodes[i] == EXIT) {
            assert_null(member);
            continue;
        }
        counts[crowd->nodes[i]][crowd->stances[i]]++;
        assert_non_null(member);
        assert_int_equal(member->is.node, crowd->nodes[i]);
        assert_int_equal(member->is.stance, crowd->stances[i]);
    }
    for (int node = 0; node < NODES; node++)
        assert_memory_equal(shown->nodes[node].counts, counts[node], sizeof counts[node]);
}

#endif
