/* Writes events and keyframes into the player's script, each keyframe after the events that it
 * shows. A keyframe that follows a break in the events starts the display afresh. */
#include "animation/player_state.h"

/* The script keeps room for a keyframe and its messages. */
enum { RESERVED_CUES = 8, MAX_KEYFRAMES = 160, MAX_KEYFRAME_BYTES = 96 << 20 };

static size_t bytes_of(const player *show, const throng_keyframe *frame)
{
    size_t samples = 0;
    for (size_t i = 0; i < frame->plot_count; i++)
        samples += frame->plots[i].sample_count;
    return 2 * (size_t)frame->columns * (size_t)frame->rows +
           show->scenery->node_count * sizeof *frame->nodes +
           show->scenery->block_count * sizeof *frame->blocks +
           show->scenery->reading_count * sizeof *frame->readings +
           frame->item_capacity * sizeof *frame->items + samples * sizeof(throng_sample);
}

void player_present(player *show, throng_keyframe *frame)
{
    throng_keyframe_free(show->shown);
    show->shown = frame;
    show->shown_count++;
}

void player_present_queued(player *show, throng_keyframe *frame)
{
    show->keyframes--;
    show->keyframe_bytes -= bytes_of(show, frame);
    player_present(show, frame);
}

void player_forget_unplayed(player *show)
{
    for (; show->text.played < show->text.written; show->text.played++)
        throng_keyframe_free(script_at(&show->text, show->text.played)->shows.keyframe);
    script_rewind(&show->text, show->text.rules, show->text.pen);
    throng_keyframe_free(show->early);
    show->early = NULL;
    show->keyframes = show->keyframe_bytes = 0;
    show->state->glide_count = 0;
    show->state->aim = NULL;
    show->joined = false;
    player_release(show);
}

static void cut_to(player *show, throng_keyframe *frame)
{
    const bool continues = show->joined && !player_has_network(show);
    player_forget_unplayed(show);
    shown_state_load(show->state, frame);
    player_present(show, frame);
    show->joined = !player_is_skipping(show);
    show->breaks = frame->breaks;
    show->expected = frame->sequence;
    show->horizon = frame->time;
    show->told_deadlock = frame->deadlock != NULL;
    show->told_warmup = frame->time >= show->run->warmup;
    if (!continues)
        player_lead_in(show, frame->time);
}

static void announce(player *show, bool *told, throng_time time, const char *message)
{
    if (!*told)
        script_write(&show->text,
                     &(cue){.type = CUE_MESSAGE, .event.time = time, .message = message});
    *told = true;
}

static void write_keyframe_if_due(player *show)
{
    throng_keyframe *frame = show->early;
    if (!frame || frame->sequence != show->expected)
        return;
    if (frame->time >= show->run->warmup)
        announce(show, &show->told_warmup, frame->time, "Warm-up is over: statistics start afresh");
    if (frame->deadlock)
        announce(show, &show->told_deadlock, frame->time, "Deadlock: these can never move again");
    script_write(&show->text,
                 &(cue){.type = CUE_KEYFRAME, .event.time = frame->time, .keyframe = frame});
    show->early = NULL;
    show->last_written = frame;
    show->keyframes++;
    show->keyframe_bytes += bytes_of(show, frame);
}

size_t player_room(const player *show)
{
    const size_t room = script_room(&show->text);
    return room > RESERVED_CUES ? room - RESERVED_CUES : 0;
}

bool player_wants_keyframe(const player *show)
{
    return !show->early && player_room(show) > 0 && show->keyframes < MAX_KEYFRAMES &&
           show->keyframe_bytes < MAX_KEYFRAME_BYTES;
}

bool player_is_adrift(const player *show)
{
    return !show->joined;
}

void player_take_keyframe(player *show, throng_keyframe *frame)
{
    show->taken_count++;
    if (!show->joined || !player_has_network(show) || frame->breaks != show->breaks) {
        cut_to(show, frame);
    } else if (frame->sequence < show->expected) {
        throng_keyframe_free(frame);
    } else {
        throng_keyframe_free(show->early);
        show->early = frame;
        if (player_room(show) > 0)
            write_keyframe_if_due(show);
    }
}

void player_take_events(player *show, const throng_event *events, size_t count)
{
    for (size_t i = 0; show->joined && i < count; i++) {
        if (events[i].sequence < show->expected)
            continue;
        write_keyframe_if_due(show);
        const cue next = trail_follow(&show->trails, &events[i]);
        script_write(&show->text, &next);
        show->expected = events[i].sequence + 1;
    }
}

void player_take_watermark(player *show, throng_watermark mark)
{
    if (!show->joined)
        return;
    if (player_room(show) > 0)
        write_keyframe_if_due(show);
    if (mark.sequence <= show->expected && mark.time > show->horizon)
        show->horizon = mark.time;
    script_edit(&show->text, show->horizon);
}
