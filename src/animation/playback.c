/* Keeps animation time: how far the model may run, and how far the script is compiled and played.
 */
#include "animation/display.h"
#include "animation/player_state.h"
#include "base/compare.h"

#include <math.h>

/* In seconds. */
static const double longest_frame = 1, usual_frame = 1.0 / 60, most_arrears = 0.25;
/* A permit, its events and its keyframe take a frame each to come back. */
static const double frames_of_latency = 4;
/* The display catches up with a paused model at least this much faster, and in about this time. */
static const double haste = 2, catching_up = 0.25;
/* When the pace slows, the model's lead takes longer to show. Beyond this it is skipped. */
static const double longest_backlog = 3;

static edit_rules rules_of(const player *show)
{
    /* Belts and creatures would jerk if the clock stood still for every move. */
    const bool binds = !player_runs_free(show) && !show->travels && show->scenery->width == 0;
    edit_rules rules = {.seconds_per_tick = show->progress.pace / (double)show->run->ticks_per_unit,
                        .durations = show->settings.durations,
                        .stretch = binds ? show->settings.stretch : 0,
                        .travels = show->travels};
    if (show->settings.scan || !player_has_network(show))
        rules.durations = (sequence_durations){.message = rules.durations.message};
    return rules;
}

void player_lead_in(player *show, throng_time time)
{
    const edit_rules rules = rules_of(show);
    show->lead_in_ends = show->state->now + rules.durations.arrival;
    show->played = (anchor){time, show->lead_in_ends};
    show->rules_changed = false;
    script_rewind(&show->text, rules, show->played);
}

/* ---- Simulate ---- */

static double frame_length(const player *show, double now)
{
    return clamp(now - show->state->wall, 0, show->rested ? usual_frame : longest_frame);
}

throng_time player_ticks_after(throng_time start, double ticks)
{
    const double far = 0x1p63 - 0x1p12;
    return (double)start + ticks < far ? start + (throng_time)fmax(0, ticks) : THRONG_NEVER - 1;
}

throng_time player_permit(const player *show, double now)
{
    if (!show->joined)
        return show->horizon;
    const edit_rules *rules = &show->text.rules;
    const double frame = frame_length(show, now);
    const double ready = fmax(show->settings.cycle, frames_of_latency * frame);
    double reach = show->state->now + frame;
    if (player_has_network(show))
        reach += rules->durations.arrival + ready;
    /* If no keyframe resolves the stretch of travel at which the display stands, time must. */
    const sequence *open = script_at(&show->text, show->text.open);
    if (show->text.unresolved && show->state->now >= open->start)
        reach = fmax(reach, open->end + frame);
    /* Travel is drawn straight from keyframe to keyframe, so none may be far from the last. */
    if (show->travels)
        reach = fmin(reach, script_instant_of(&show->text, show->horizon) +
                                frames_of_latency * fmax(frame, usual_frame));
    const anchor pen = show->text.pen;
    return player_ticks_after(pen.time, ceil((reach - pen.instant) / rules->seconds_per_tick));
}

/* ---- Display ---- */

static void play_until(player *show, double now)
{
    script *text = &show->text;
    for (const instruction *order; (order = script_peek(text)) && order->time <= now;) {
        /* A burst of glides must not crowd out those that follow it in the same frame. */
        if (show->state->glide_count == MAX_GLIDES &&
            order->time > show->state->now + usual_frame) {
            show->state->now = order->time;
            display_expire(show->state, false);
        }
        display_perform(show->state, text, order);
        const sequence *shown = script_at(text, order->index);
        if (order->type == INSTRUCTION_HAPPEN) {
            if (shown->shows.event.time > show->played.time)
                show->played.time = shown->shows.event.time;
            show->played.instant = shown->kind == SEQUENCE_BINDING ? shown->end : shown->instant;
        }
        if (shown->shows.keyframe)
            player_present_queued(show, shown->shows.keyframe);
        script_pop(text);
    }
    show->state->now = now;
}

static void change_rules(player *show)
{
    shown_state *state = show->state;
    const edit_rules rules = rules_of(show);
    const bool slower = rules.seconds_per_tick > show->text.rules.seconds_per_tick;
    display_expire(state, true);
    show->played = (anchor){state->clock, fmax(state->now, show->played.instant)};
    show->rules_changed = false;
    script_rewind(&show->text, rules, show->played);

    const double backlog = (double)(show->horizon - state->clock) * rules.seconds_per_tick;
    if (slower && player_has_network(show) && show->halt == THRONG_NEVER &&
        backlog > longest_backlog + rules.durations.arrival + show->settings.cycle) {
        const double frontier = script_edit(&show->text, show->horizon);
        script_compile(&show->text, frontier);
        play_until(show, fmax(state->now, frontier - show->settings.cycle));
    }
}

/* It never passes an event that has not been shown. */
static void set_clock(player *show)
{
    const script *text = &show->text;
    const throng_time limit = text->played < text->written
                                  ? script_at(text, text->played)->shows.event.time
                                  : show->horizon;
    const double ticks = (show->state->now - show->played.instant) / text->rules.seconds_per_tick;
    const throng_time clock = player_ticks_after(show->played.time, ticks);
    const throng_time capped = clock < limit ? clock : limit;
    if (capped > show->state->clock)
        show->state->clock = capped;
    if (show->played.time > show->state->clock)
        show->state->clock = show->played.time;
}

/* Where nothing glides, animation time may jump to the next instruction, but not beyond `limit`. */
static double past_dead_time(const player *show, double now, double limit)
{
    const instruction *next = script_peek(&show->text);
    return show->state->glide_count > 0 ? now : fmax(now, next ? fmin(next->time, limit) : limit);
}

static void play_running(player *show, double frame, double frontier)
{
    script *text = &show->text;
    double now = show->state->now + frame;
    if (player_runs_free(show) && frontier - now > most_arrears)
        now = frontier - show->settings.cycle;
    /* A full script holds the model back, so the tail would wait for ever. */
    if (player_room(show) == 0)
        frontier = fmax(frontier, nextafter(fmin(now, text->pen.instant), INFINITY));
    script_compile(text, frontier);
    now = past_dead_time(show, now, show->lead_in_ends);
    play_until(show, fmax(show->state->now, fmin(now, frontier)));
}

/* No more is coming for now, so the tail is played too. */
static void play_out(player *show, double frame)
{
    script *text = &show->text;
    const double last = script_instant_of(text, show->horizon);
    script_compile(text, INFINITY);
    const double now = show->state->now;
    const double speed = show->steps ? 1 : fmax(haste, (last - now) / catching_up);
    play_until(
        show, show->progress.state == THRONG_ENDED
                  ? now + frame
                  : past_dead_time(show, now + fmin(speed * frame, fmax(last - now, haste * frame)),
                                   last));
    if (text->played == text->written && show->state->now >= last)
        player_lead_in(show, show->horizon > text->pen.time ? show->horizon : text->pen.time);
}

static void play_to_halt(player *show, double frame)
{
    const double last = player_halt_instant(show);
    script_compile(&show->text, last);
    const double now = past_dead_time(show, fmin(show->state->now + frame, last), last);
    play_until(show, fmax(show->state->now, now));
    show->frozen = now >= last;
    if (show->frozen && show->halt > show->state->clock)
        show->state->clock = show->halt;
}

static void play(player *show, double frame)
{
    const bool running = show->progress.state == THRONG_PACED;
    if (show->joined && show->rules_changed)
        change_rules(show);
    if (show->joined && player_has_network(show)) {
        const double frontier = script_edit(&show->text, show->horizon);
        if (running)
            play_running(show, frame, frontier);
        else if (show->halt != THRONG_NEVER)
            play_to_halt(show, frame);
        else
            play_out(show, frame);
        set_clock(show);
    } else if (running) {
        show->state->now += frame;
    }
}

void player_advance(player *show, double now)
{
    const double frame = frame_length(show, now);
    const bool running = show->progress.state == THRONG_PACED;
    show->state->wall = now;
    if (!show->frozen)
        play(show, frame);
    display_expire(show->state, false);
    shown_state_aim(show->state);
    show->rested = !running && player_is_at_rest(show);
    show->steps = !running && (show->steps || show->rested);
}
