/* Changes the state on each sequence's instant, and starts its glide. */
#include "animation/display.h"

#include <math.h>

/* An item's glide waits for its last to land, unless that is more than this many glides away. So a
 * fast item may be seen on two links at once, and every link still shows its true flow. */
static const double longest_wait = 1.5;

/* Items that take one way at one moment would be drawn as one, so each sets out a little after the
 * last. An arrival still lands on its instant. */
static void string_out(glide *flight, const glide *before)
{
    if (before->from != flight->from || before->to != flight->to || before->due != flight->due)
        return;
    flight->rank = before->rank + 1;
    const double lag = (flight->end - flight->start) * (flight->early ? 0.7 : 2) * flight->rank /
                       (flight->rank + (flight->early ? 5.0 : 20.0));
    flight->start += lag;
    flight->end += flight->early ? 0 : lag;
}

/* NULL if there are too many. */
static const glide *launch(shown_state *state, const script *text, const sequence *shown,
                           double start, uint32_t server)
{
    if (state->glide_count == MAX_GLIDES)
        return NULL;
    const throng_event *event = &shown->shows.event;
    glide flight = {.item = event->item,
                    .tag = event->tag,
                    .from = event->from,
                    .to = event->to,
                    .server = server,
                    .vias = shown->shows.vias,
                    .due = start,
                    .start = start,
                    .end = start + (shown->end - shown->start),
                    .early = shown->kind == SEQUENCE_RIGHT_BOUNDED};
    if (event->type != THRONG_EVENT_MOVE)
        flight.fall = text->rules.durations.departure;
    /* One that balked goes as far as the door. One that gave up falls from where it is. */
    if (event->type == THRONG_EVENT_GONE && flight.vias.count > 0)
        flight.to = flight.vias.nodes[--flight.vias.count];
    else if (event->type == THRONG_EVENT_GONE && !flight.early)
        flight.end = start;
    if (state->glide_count > 0)
        string_out(&flight, &state->glides[state->glide_count - 1]);
    state->glides[state->glide_count] = flight;
    return &state->glides[state->glide_count++];
}

static void show_event(shown_state *state, const script *text, const sequence *shown)
{
    const throng_event *event = &shown->shows.event;
    if (shown->kind != SEQUENCE_BINDING && shown->kind != SEQUENCE_LEFT_BOUNDED) {
        shown_state_apply(state, event);
        return;
    }
    const double duration = shown->end - shown->start;
    const shown_item *before = shown_state_find(state, event->item);
    /* On a path it has been drawn all the way to the end. */
    const bool waits = before && state->scenery->nodes[event->from].type != THRONG_NODE_PATH &&
                       before->lands <= shown->start + longest_wait * duration;
    const double start = waits ? fmax(shown->start, before->lands) : shown->start;
    const glide *flight =
        launch(state, text, shown, start, before ? before->is.server : THRONG_NO_SERVER);
    shown_state_apply(state, event);
    shown_item *after = shown_state_find(state, event->item);
    if (after && flight) {
        after->lands = flight->end;
        after->binds = shown->kind == SEQUENCE_BINDING;
    }
}

void display_perform(shown_state *state, const script *text, const instruction *order)
{
    const sequence *shown = script_at(text, order->index);
    if (order->type == INSTRUCTION_SET_OUT) {
        launch(state, text, shown, shown->start, THRONG_NO_SERVER);
        return;
    }
    switch (shown->shows.type) {
    case CUE_EVENT:
        show_event(state, text, shown);
        break;
    case CUE_KEYFRAME:
        shown_state_survey(state, shown->shows.keyframe, shown->right_bound);
        break;
    case CUE_MESSAGE:
        state->message = shown->shows.message;
        state->message_ends = state->wall + (shown->end - shown->start);
        break;
    }
}

void display_expire(shown_state *state, bool early)
{
    size_t kept = 0;
    for (size_t i = 0; i < state->glide_count; i++) {
        const glide *flight = &state->glides[i];
        if (state->now < flight->end + flight->fall &&
            !(early && flight->early && state->now < flight->end))
            state->glides[kept++] = *flight;
    }
    state->glide_count = kept;
    if (state->wall >= state->message_ends)
        state->message = NULL;
}
