/* Keeps animation time, and decides how far the script is compiled and played. */
#include "animation/player.h"

#include "animation/display.h"
#include "animation/trail.h"

#include <math.h>
#include <stdlib.h>

/* The script keeps room for a keyframe and its messages. */
enum { RESERVED_CUES = 8, MAX_KEYFRAMES = 160, MAX_KEYFRAME_BYTES = 96 << 20 };
/* In seconds. */
static const double longest_frame = 1, usual_frame = 1.0 / 60, most_arrears = 0.25;
/* A permit, its events and its keyframe take a frame each to come back. */
static const double frames_of_latency = 4;
static const double haste = 2;

struct player {
    const throng_scenery *scenery;
    const throng_sim_def *run;
    player_settings settings;
    throng_progress progress;
    bool travels, rules_changed;

    script text;
    tableau *state;
    trail_book trails;

    /* What has come. Until `joined`, events are dropped and the next keyframe starts afresh. */
    bool joined;
    uint64_t breaks, expected;
    throng_time horizon;
    throng_keyframe *early; /* a keyframe whose events have not all come */
    size_t keyframes, keyframe_bytes;
    bool told_deadlock, told_warmup;

    /* What has been shown. */
    throng_keyframe *shown;
    uint64_t shown_count;
    anchor played;
    double lead_in_ends;
    bool rested;
};

player_settings player_defaults(void)
{
    return (player_settings){
        .durations = {.arrival = 0.5, .move = 0.4, .departure = 0.5, .message = 4},
        .cycle = 0.1,
        .stretch = 1};
}

static bool has_network(const player *show)
{
    return show->scenery->node_count > 0;
}

static bool runs_free(const player *show)
{
    return show->run->engine == THRONG_REALTIME;
}

static edit_rules rules_of(const player *show)
{
    /* Belts and creatures would jerk if the clock stood still for every move. */
    const bool binds = !runs_free(show) && !show->travels && show->scenery->width == 0;
    edit_rules rules = {.seconds_per_tick = show->progress.pace / (double)show->run->ticks_per_unit,
                        .durations = show->settings.durations,
                        .stretch = binds ? show->settings.stretch : 0,
                        .travels = show->travels};
    if (show->settings.scan || !has_network(show))
        rules.durations = (sequence_durations){.message = rules.durations.message};
    return rules;
}

/* The clock stands at `time` for as long as an arrival at that time needs to get there. */
static void lead_in(player *show, throng_time time)
{
    const edit_rules rules = rules_of(show);
    show->lead_in_ends = show->state->now + rules.durations.arrival;
    show->played = (anchor){time, show->lead_in_ends};
    show->rules_changed = false;
    script_rewind(&show->text, rules, show->played);
}

/* ---- Keyframes ---- */

static size_t bytes_of(const player *show, const throng_keyframe *frame)
{
    size_t samples = 0;
    for (size_t i = 0; i < frame->plot_count; i++)
        samples += frame->plots[i].sample_count;
    return 2 * (size_t)frame->columns * (size_t)frame->rows +
           show->scenery->node_count * sizeof *frame->nodes +
           frame->item_capacity * sizeof *frame->items + samples * sizeof(throng_sample);
}

static void present(player *show, throng_keyframe *frame)
{
    throng_keyframe_free(show->shown);
    show->shown = frame;
    show->shown_count++;
}

static void forget_unplayed(player *show)
{
    for (; show->text.played < show->text.written; show->text.played++)
        throng_keyframe_free(script_at(&show->text, show->text.played)->shows.keyframe);
    script_rewind(&show->text, show->text.rules, show->text.pen);
    throng_keyframe_free(show->early);
    show->early = NULL;
    show->keyframes = show->keyframe_bytes = 0;
    show->state->glide_count = 0;
    show->joined = false;
}

static void cut_to(player *show, throng_keyframe *frame)
{
    const bool continues = show->joined && !has_network(show);
    forget_unplayed(show);
    tableau_load(show->state, frame);
    present(show, frame);
    show->joined = !player_is_skipping(show);
    show->breaks = frame->breaks;
    show->expected = frame->sequence;
    show->horizon = frame->time;
    show->told_deadlock = frame->deadlock != NULL;
    show->told_warmup = frame->time >= show->run->warmup;
    if (!continues)
        lead_in(show, frame->time);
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
    show->keyframes++;
    show->keyframe_bytes += bytes_of(show, frame);
}

/* ---- Life and settings ---- */

player *player_create(const throng_scenery *scenery, const throng_sim_def *run)
{
    player *show = calloc(1, sizeof *show);
    if (!show)
        return NULL;
    show->scenery = scenery;
    show->run = run;
    show->settings = player_defaults();
    show->progress = (throng_progress){THRONG_PACED, 0, run->pace};
    show->rested = true;
    for (size_t i = 0; i < scenery->node_count; i++)
        show->travels |= scenery->nodes[i].type == THRONG_NODE_PATH;
    show->state = tableau_create(scenery);
    if (show->state && script_make(&show->text, scenery))
        return show;
    player_destroy(show);
    return NULL;
}

void player_reset(player *show)
{
    forget_unplayed(show);
    present(show, NULL);
    show->state->keyframe = NULL;
    show->state->message = NULL;
    show->state->clock = show->horizon = 0;
    show->text.credit = 0;
    show->trails = (trail_book){0};
}

void player_destroy(player *show)
{
    if (!show)
        return;
    if (show->state)
        player_reset(show);
    script_release(&show->text);
    tableau_destroy(show->state);
    free(show);
}

player_settings player_settings_of(const player *show)
{
    return show->settings;
}

void player_configure(player *show, player_settings settings)
{
    const player_settings old = show->settings;
    show->rules_changed |= settings.scan != old.scan || settings.stretch != old.stretch ||
                           settings.durations.arrival != old.durations.arrival ||
                           settings.durations.move != old.durations.move ||
                           settings.durations.departure != old.durations.departure ||
                           settings.durations.message != old.durations.message;
    show->settings = settings;
}

void player_follow(player *show, throng_progress progress)
{
    show->rules_changed |= progress.pace != show->progress.pace;
    show->progress = progress;
    if (player_is_skipping(show))
        forget_unplayed(show);
}

/* ---- Simulate ---- */

static double frame_length(const player *show, double now)
{
    return fmax(0, fmin(now - show->state->wall, show->rested ? usual_frame : longest_frame));
}

static throng_time ticks_after(throng_time start, double ticks)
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
    if (has_network(show))
        reach += rules->durations.arrival + ready;
    /* Travel is drawn straight from keyframe to keyframe, so none may be far from the last. */
    if (show->travels)
        reach = fmin(reach, script_instant_of(&show->text, show->horizon) +
                                frames_of_latency * fmax(frame, usual_frame));
    const anchor pen = show->text.pen;
    return ticks_after(pen.time, ceil((reach - pen.instant) / rules->seconds_per_tick));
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

void player_take_keyframe(player *show, throng_keyframe *frame)
{
    if (!show->joined || !has_network(show) || frame->breaks != show->breaks) {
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

/* ---- Display ---- */

static void change_rules(player *show)
{
    tableau *state = show->state;
    display_expire(state, true);
    show->played = (anchor){state->clock, fmax(state->now, show->played.instant)};
    show->rules_changed = false;
    script_rewind(&show->text, rules_of(show), show->played);
}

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
        if (shown->shows.keyframe) {
            show->keyframes--;
            show->keyframe_bytes -= bytes_of(show, shown->shows.keyframe);
            present(show, shown->shows.keyframe);
        }
        script_pop(text);
    }
    show->state->now = now;
}

/* It never passes an event that has not been shown. */
static void set_clock(player *show)
{
    const script *text = &show->text;
    const throng_time limit = text->played < text->written
                                  ? script_at(text, text->played)->shows.event.time
                                  : show->horizon;
    const double ticks = (show->state->now - show->played.instant) / text->rules.seconds_per_tick;
    const throng_time clock = ticks_after(show->played.time, ticks);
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
    if (runs_free(show) && frontier - now > most_arrears)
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
    play_until(show, show->progress.state == THRONG_ENDED
                         ? show->state->now + frame
                         : past_dead_time(show, show->state->now + haste * frame, last));
    if (text->played == text->written && show->state->now >= last)
        lead_in(show, show->horizon > text->pen.time ? show->horizon : text->pen.time);
}

void player_advance(player *show, double now)
{
    const double frame = frame_length(show, now);
    const bool running = show->progress.state == THRONG_PACED;
    show->state->wall = now;
    if (show->joined && show->rules_changed)
        change_rules(show);
    if (show->joined && has_network(show)) {
        const double frontier = script_edit(&show->text, show->horizon);
        if (running)
            play_running(show, frame, frontier);
        else
            play_out(show, frame);
        set_clock(show);
    } else if (running) {
        show->state->now += frame;
    }
    display_expire(show->state, false);
    show->rested = !running && player_is_at_rest(show);
}

const tableau *player_tableau(const player *show)
{
    return show->state;
}

const throng_keyframe *player_keyframe(const player *show)
{
    return show->shown;
}

uint64_t player_keyframes_shown(const player *show)
{
    return show->shown_count;
}

throng_time player_clock(const player *show)
{
    return show->state->clock;
}

bool player_is_skipping(const player *show)
{
    return !(show->progress.pace > 0);
}

bool player_is_at_rest(const player *show)
{
    return show->text.played == show->text.written && !show->early &&
           show->state->glide_count == 0 && show->state->clock >= show->horizon;
}
