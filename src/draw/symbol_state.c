/* Reads the moment from the shown state, and counts and means from its keyframe. */
#include "draw/symbol_state.h"

#include "draw/block_symbol_state.h"
#include "draw/captions.h"
#include "draw/item_slots.h"

#include <math.h>
#include <string.h>

/* Items that gave up and are held on their way out are listed with those at servers. */
enum { LONGEST_WALK = 4 * MAX_SERVERS_SHOWN };

static float share_of(double part, double whole)
{
    return whole > 0 && part > 0 ? (float)(round(500 * fmin(1, part / whole)) / 500) : 0;
}

/* Of an unlimited whole, a share that nears 1 as the part grows. */
static float level_of(double part, int64_t capacity)
{
    return share_of(part, capacity == INT64_MAX ? part + 6 : (double)capacity);
}

static void note_servers(const shown_state *state, uint32_t node, symbol_state *look)
{
    const shown_node *held = &state->nodes[node];
    const int64_t servers = state->scenery->nodes[node].servers;
    if (servers > MAX_SERVERS_SHOWN) {
        look->shares =
            (time_shares){share_of((double)held->counts[THRONG_WORKING], (double)servers),
                          share_of((double)held->counts[THRONG_BLOCKED], (double)servers),
                          share_of((double)held->halted.count, (double)servers)};
        return;
    }
    const shown_item *member = shown_item_at(state, held->others.first);
    for (int i = 0; member && i < LONGEST_WALK; i++, member = shown_item_at(state, member->next))
        if (member->is.server < MAX_SERVERS_SHOWN)
            *(member->is.stance == THRONG_BLOCKED ? &look->blocked : &look->busy) |=
                (uint64_t)1 << member->is.server;
}

/* The latest to join a line has not come yet, to the eye, while its move binds. */
static bool is_awaiting(const shown_state *state, const shown_node *held)
{
    const shown_item *latest = shown_item_at(state, held->line.last);
    return latest && latest->binds && latest->lands > state->now;
}

static void note_moment(const shown_state *state, uint32_t node, symbol_state *look,
                        headcount *heads)
{
    const throng_node_def *def = &state->scenery->nodes[node];
    const shown_node *held = &state->nodes[node];
    look->halted = held->halted.which;
    look->off_duty = held->off_duty.which;
    if (node_is_store(def)) {
        heads->present = (double)state->keyframe->nodes[node].working;
        look->level = level_of(heads->present, def->capacity);
        look->full = heads->present >= (double)def->capacity;
    }
    if (!has_tray(def))
        return;
    look->load = tray_load(def, held);
    look->taken = held->counts[THRONG_WORKING] + held->counts[THRONG_BLOCKED];
    const int64_t landed = held->counts[THRONG_WAITING] - is_awaiting(state, held);
    heads->waiting = (double)landed;
    look->full = landed >= tray_capacity(def);
    if (def->type == THRONG_NODE_QUEUE)
        note_servers(state, node, look);
}

static void note_means(const throng_node_def *def, const throng_node_state *known,
                       symbol_state *look)
{
    look->shares =
        (time_shares){share_of(known->utilization, 1), share_of(known->blocked_fraction, 1),
                      share_of(known->down_fraction, 1)};
    if (def->servers == INT64_MAX)
        look->level = level_of(known->mean_present, INT64_MAX);
    else
        look->level = has_tray(def) ? level_of(known->mean_waiting, tray_capacity(def))
                                    : level_of(known->mean_present, def->capacity);
}

static rgb dot_colour(throng_node_type type, const symbol_state *look, headcount heads)
{
    if (look->deadlocked)
        return COLOUR_DEADLOCK;
    if (look->jammed)
        return COLOUR_TROUBLE;
    if (type == THRONG_NODE_SOURCE || type == THRONG_NODE_SINK)
        return COLOUR_TEXT;
    if (heads.waiting >= 0.5)
        return COLOUR_ITEM;
    return rgb_mix(COLOUR_RULE, COLOUR_BUSY, 0.15 + 0.85 * fmin(1, heads.present));
}

static headcount count_heads(const network_drawing *drawing, size_t part, symbol_state *look)
{
    const shown_state *state = drawing->state;
    headcount heads = {0};
    for (uint32_t node = drawing->folds.parts[part].node; node != THRONG_NO_NODE;
         node = drawing->folds.next_member[node]) {
        const throng_node_state *known = &state->keyframe->nodes[node];
        const int64_t *counts = state->nodes[node].counts;
        look->deadlocked |= known->deadlocked;
        if (!look->average) {
            heads.waiting += (double)counts[THRONG_WAITING];
            heads.present +=
                (double)(counts[THRONG_WAITING] + counts[THRONG_WORKING] + counts[THRONG_BLOCKED]);
            look->jammed |= counts[THRONG_BLOCKED] > 0;
        } else if (node_holds_items(&state->scenery->nodes[node])) {
            heads.waiting += fmax(0, known->mean_waiting);
            heads.present += fmax(0, known->mean_present);
        }
    }
    return heads;
}

void symbol_state_of(const network_drawing *drawing, size_t part, bool told, symbol_state *look)
{
    memset(look, 0, sizeof *look);
    look->average = drawing->options.average;
    const uint32_t node = drawing->folds.parts[part].node;
    const throng_node_def *def = &drawing->folds.nodes[part];
    look->deadlocked = drawing_is_faulty(drawing, part);
    if (def->block) {
        block_symbol_state_of(drawing, part, told, look);
        return;
    }
    headcount heads = count_heads(drawing, part, look);
    const detail level = drawing_detail(drawing);
    if (level == DETAIL_DOTS) {
        look->colour = dot_colour(def->type, look, heads);
        return;
    }
    if (drawing_is_group(drawing, part)) {
        look->level = level_of(heads.present / drawing->folds.parts[part].members * 3, INT64_MAX);
    } else {
        look->colour = item_colour_of_node(&drawing->styles, node, COLOUR_TEXT);
        if (look->average)
            note_means(def, &drawing->state->keyframe->nodes[node], look);
        else
            note_moment(drawing->state, node, look, &heads);
    }
    if (level >= DETAIL_BRIEF && drawing->options.labels)
        captions_write(drawing, part, heads, look);
}
