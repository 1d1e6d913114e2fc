/* The viewer's end of the event buffer: it connects a player to a simulation that another thread
 * runs. Steer the run through throng/control.h as usual; the feed passes its state and pace on. */
#ifndef SCREEN_FEED_H
#define SCREEN_FEED_H

#include "animation/motion.h"
#include "animation/player.h"

typedef struct {
    throng_sim *sim;
    player *show;
    bool finished; /* the last keyframe has come */
    throng_event *batch;
    motion moving;

    bool awaited; /* a keyframe has been asked for */
    throng_progress asked_at;
    bool nudged;        /* the run may have moved since, though its clock has not */
    double quiet_until; /* by seconds_now */
} feed;

/* Before the run. A paced network then runs only as far as frames are asked for. NULL if memory
 * runs out. Destroy it before the simulation; that frees the run. */
feed *feed_create(throng_sim *sim);
void feed_destroy(feed *source);
player *feed_player(const feed *source);

/* For a window: advances the player to `now` with what has come, and never waits. */
void feed_frame(feed *source, double now);
/* For a video: waits for the model, so frames do not depend on the machine's speed. The run must be
 * paced in virtual time, with feed_hold called before it began. */
void feed_frame_exactly(feed *source, double now);
void feed_hold(feed *source);
/* The next frame asks for a keyframe, though the run may not have moved. */
void feed_nudge(feed *source);
/* The run has ended, and all of it has been shown, its last keyframe too. */
bool feed_is_over(const feed *source);

/* The rest, but for feed_back_off and feed_is_settled, serves the window without a player. */
void feed_open(feed *source, throng_sim *sim);
void feed_close(feed *source);

/* Drains events into the motion. Returns a new keyframe, the caller's to free, or NULL. */
throng_keyframe *feed_receive(feed *source, throng_progress progress, double now);
/* Asks for a keyframe if the last may be out of date, unless that one was too recent. */
void feed_request(feed *source, throng_progress progress, double now);
/* Lets the run and the viewer recover from a keyframe that took `cost` seconds to draw. */
void feed_back_off(feed *source, double now, double cost);
/* Whether the run stands still, and its state has been received. */
bool feed_is_settled(const feed *source, throng_progress progress);

#endif
