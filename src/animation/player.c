/* A player's life, its settings, and what it answers. */
#include "animation/player_state.h"

#include <stdlib.h>

player_settings player_defaults(void)
{
    return (player_settings){
        .durations = {.arrival = 0.5, .move = 0.4, .departure = 0.5, .message = 4},
        .cycle = 0.1,
        .stretch = 1};
}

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
    show->halt = THRONG_NEVER;
    for (size_t i = 0; i < scenery->node_count; i++)
        show->travels |= scenery->nodes[i].type == THRONG_NODE_PATH;
    show->state = shown_state_create(scenery);
    if (show->state && script_make(&show->text, scenery))
        return show;
    player_destroy(show);
    return NULL;
}

void player_reset(player *show)
{
    player_forget_unplayed(show);
    player_present(show, NULL);
    show->state->keyframe = NULL;
    show->state->message = NULL;
    show->state->marked = (item_tracker){0};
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
    shown_state_destroy(show->state);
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
    if (progress.state != THRONG_PAUSED)
        player_release(show);
    if (player_is_skipping(show))
        player_forget_unplayed(show);
}

void player_track_item(player *show, throng_key item)
{
    show->state->marked = item_tracker_of(item);
}

const shown_state *player_shown_state(const player *show)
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

const throng_keyframe *player_newest_keyframe(const player *show)
{
    return show->early ? show->early : show->keyframes > 0 ? show->last_written : show->shown;
}

uint64_t player_keyframes_taken(const player *show)
{
    return show->taken_count;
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
    return show->frozen || (show->text.played == show->text.written && !show->early &&
                            show->state->glide_count == 0 && show->state->clock >= show->horizon);
}
