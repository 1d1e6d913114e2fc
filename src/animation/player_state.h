/* What the player's files share. */
#ifndef ANIMATION_PLAYER_STATE_H
#define ANIMATION_PLAYER_STATE_H

#include "animation/player.h"
#include "animation/script.h"
#include "animation/trail.h"

struct player {
    const throng_scenery *scenery;
    const throng_sim_def *run;
    player_settings settings;
    throng_progress progress;
    bool travels, rules_changed;

    script text;
    shown_state *state;
    trail_book trails;

    /* What has come. Until `joined`, events are dropped and the next keyframe starts afresh. */
    bool joined;
    uint64_t breaks, expected;
    throng_time horizon;
    throng_keyframe *early; /* a keyframe whose events have not all come */
    size_t keyframes, keyframe_bytes;
    const throng_keyframe *last_written; /* while there are any in the script */
    uint64_t taken_count;
    bool told_deadlock, told_warmup;

    /* What has been shown. */
    throng_keyframe *shown;
    uint64_t shown_count;
    anchor played;
    double lead_in_ends;
    throng_time halt; /* or THRONG_NEVER */
    bool frozen;      /* it has got there */
    bool rested;
    bool steps; /* it has rested since the run was paused, so what comes is a single step */
};

static inline bool player_has_network(const player *show)
{
    return throng_station_count(show->scenery) > 0;
}

static inline bool player_runs_free(const player *show)
{
    return show->run->engine == THRONG_REALTIME;
}

/* ---- intake.c ---- */

/* Takes over a keyframe, or NULL, as the one on show. */
void player_present(player *show, throng_keyframe *frame);
/* The same for the next of those in the script. */
void player_present_queued(player *show, throng_keyframe *frame);
void player_forget_unplayed(player *show);

/* ---- halt.c ---- */

/* The last moment of animation before the halt. The whole script must have been edited. */
double player_halt_instant(const player *show);

/* ---- playback.c ---- */

/* It saturates short of THRONG_NEVER. */
throng_time player_ticks_after(throng_time start, double ticks);

/* The clock stands at `time` for as long as an arrival at that time needs to get there. */
void player_lead_in(player *show, throng_time time);

#endif
