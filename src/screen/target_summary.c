/* Puts a shown state's figures, glides and counts into words. */
#include "screen/target_summary.h"

#include <inttypes.h>
#include <stdio.h>

static const char *name_of(const shown_state *state, uint32_t node)
{
    return state->scenery->nodes[node].name;
}

/* Its latest, or NULL. */
static const glide *glide_of(const shown_state *state, throng_key item)
{
    for (size_t i = state->glide_count; i-- > 0;)
        if (state->glides[i].item == item)
            return &state->glides[i];
    return NULL;
}

static const char *doing_of(const shown_state *state, const throng_item_state *is)
{
    const throng_node_type type = state->scenery->nodes[is->node].type;
    if (is->stance == THRONG_BLOCKED)
        return "blocked at";
    if (type == THRONG_NODE_PATH)
        return "travelling on";
    return is->stance == THRONG_WORKING && type == THRONG_NODE_QUEUE ? "being served at"
                                                                     : "waiting at";
}

static target_summary summary_of_item(const shown_state *state, throng_key item)
{
    const throng_key bearer = shown_state_stand_in(state, item);
    const shown_item *member = shown_state_find(state, bearer);
    const glide *flight = glide_of(state, bearer);
    target_summary seen = {"an item", "gone"};
    if (!member && !flight)
        return seen;
    const throng_tag *tag = flight ? &flight->tag : &member->is.tag;
    if (bearer == item && tag->number > 0)
        snprintf(seen.title, sizeof seen.title, "item %" PRIu32 " from %s", tag->number,
                 name_of(state, tag->origin));
    else if (bearer == item)
        snprintf(seen.title, sizeof seen.title, "an item from %s", name_of(state, tag->origin));
    snprintf(seen.doing, sizeof seen.doing, "%s %s",
             flight ? "on its way to" : doing_of(state, &member->is),
             name_of(state, flight ? flight->to : member->is.node));
    return seen;
}

static const char *activity_of(const shown_state *state, const shown_node *held, uint32_t server)
{
    const uint64_t bit = server < 64 ? (uint64_t)1 << server : 0;
    if (held->halted.which & bit)
        return "broken down";
    for (const shown_item *member = shown_item_at(state, held->others.first); member;
         member = shown_item_at(state, member->next))
        if (member->is.server == server)
            return member->is.stance == THRONG_BLOCKED ? "blocked" : "working";
    return held->off_duty.which & bit ? "off duty" : "idle";
}

target_summary target_summary_of(const shown_state *state, throng_target target)
{
    if (target.role == THRONG_ROLE_ITEM)
        return summary_of_item(state, target.key);
    const throng_node_def *def = &state->scenery->nodes[target.node];
    const shown_node *held = &state->nodes[target.node];
    target_summary seen;
    if (target.role == THRONG_ROLE_SERVER) {
        snprintf(seen.title, sizeof seen.title, "server %" PRIu32 " of %s", target.server + 1,
                 def->name);
        snprintf(seen.doing, sizeof seen.doing, "%s", activity_of(state, held, target.server));
        return seen;
    }
    const throng_node_state *known = &state->keyframe->nodes[target.node];
    const int64_t *counts = held->counts;
    snprintf(seen.title, sizeof seen.title, "%s", def->name);
    if (def->block)
        snprintf(seen.doing, sizeof seen.doing, "%s", def->block->kind);
    else if (def->type == THRONG_NODE_SOURCE || def->type == THRONG_NODE_SINK)
        snprintf(seen.doing, sizeof seen.doing, "%" PRId64 " %s", known->count,
                 def->type == THRONG_NODE_SINK ? "departed" : "sent");
    else if (node_is_store(def))
        snprintf(seen.doing, sizeof seen.doing, "%" PRId64 " taken",
                 known->waiting + known->working + known->blocked);
    else
        snprintf(seen.doing, sizeof seen.doing, "%" PRId64 " here",
                 counts[THRONG_WAITING] + counts[THRONG_WORKING] + counts[THRONG_BLOCKED]);
    return seen;
}
