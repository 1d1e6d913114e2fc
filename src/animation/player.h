/* The player: turns a run's events and keyframes into what to display at each frame. It has no
 * screen, no thread and no clock; times of frames are its user's seconds, wall or virtual, and must
 * never fall. screen/feed.h connects one to a simulation.
 *
 * Each frame is one internal cycle: the model simulates up to the permit, and its news is edited,
 * compiled and displayed. The display lags the model, so that arrivals can set out early. A model
 * without a network has no events, and each of its keyframes is displayed as it comes. */
#ifndef ANIMATION_PLAYER_H
#define ANIMATION_PLAYER_H

#include "animation/shown_state.h"
#include "throng/control.h"
#include "throng/sim.h"

typedef struct player player;

typedef struct {
    sequence_durations durations;
    double cycle;   /* seconds of animation that the model keeps ready beyond what arrivals need */
    double stretch; /* the seconds that binding moves may add to each second; 0 keeps exact time */
    bool scan;      /* no gliding items */
} player_settings;

player_settings player_defaults(void);

/* The arguments must outlive it. NULL if memory runs out. */
player *player_create(const throng_scenery *scenery, const throng_sim_def *run);
void player_destroy(player *show);
/* Forgets all but its settings, to play the same scenery from the start. */
void player_reset(player *show);

player_settings player_settings_of(const player *show);
/* Changes take effect from the displayed moment. */
void player_configure(player *show, player_settings settings);
/* The run's pace is the time factor: seconds of animation for a time unit. While the run is paused,
 * the display hurries on to where the model stands, unless it has been given a halt. */
void player_follow(player *show, throng_progress progress);

/* From now on the shown state tracks this item. */
void player_track_item(player *show, throng_key item);

/* ---- Halts, for a paused run. One ends when the run goes on, ends or skips. ---- */

/* The picture stays as it is, glides and all. A display that has no lead ignores it. */
void player_freeze(player *show);
/* Plays what comes before `time`, and freezes. False, with no halt, unless the model is past it. */
bool player_halt_before(player *show, throng_time time);
/* Moves the halt past the next instant. False, with no halt, if the model has yet to run that. */
bool player_step(player *show);
void player_release(player *show);
/* THRONG_NEVER without a halt. */
throng_time player_halt_time(const player *show);
bool player_is_frozen(const player *show);

/* ---- Simulate ---- */

/* The time that the model should reach for the frame at `now`. */
throng_time player_permit(const player *show, double now);
/* How many events it can take. */
size_t player_room(const player *show);
bool player_wants_keyframe(const player *show);
/* It has skipped or been reset, and has no use for events until it is given a keyframe. */
bool player_is_adrift(const player *show);

/* The player takes over the keyframe. Give it before any event that follows it. */
void player_take_keyframe(player *show, throng_keyframe *frame);
void player_take_events(player *show, const throng_event *events, size_t count);
void player_take_watermark(player *show, throng_watermark mark);

/* ---- Display ---- */

void player_advance(player *show, double now);

/* These hold until the player is next given something, advanced or reset. */
const shown_state *player_shown_state(const player *show);
/* For counters, plots and the grid: the latest that is due. NULL before the first. */
const throng_keyframe *player_keyframe(const player *show);
/* Grows whenever that is another. */
uint64_t player_keyframes_shown(const player *show);
/* The latest that it has been given, which may be ahead of the display. NULL before the first. */
const throng_keyframe *player_newest_keyframe(const player *show);
uint64_t player_keyframes_taken(const player *show);
throng_time player_clock(const player *show);

/* The run is at full speed, and the display skips from state to state. */
bool player_is_skipping(const player *show);
/* All that it was given has been shown, and nothing glides; or it is frozen. */
bool player_is_at_rest(const player *show);

#endif
