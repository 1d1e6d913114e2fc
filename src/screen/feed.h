/* The viewer's end of the event buffer: it connects a player to a simulation that another thread
 * runs. Steer the run through throng/control.h as usual; the feed passes its state and pace on. */
#ifndef SCREEN_FEED_H
#define SCREEN_FEED_H

#include "animation/player.h"

typedef struct feed feed;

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

/* Has the next frame ask for a keyframe, though the run's clock has not moved. */
void feed_nudge(feed *source);
/* Lets the run and the viewer recover from a keyframe that took `cost` seconds to draw. */
void feed_back_off(feed *source, double now, double cost);

/* The run has ended, and all of it has been shown, its last keyframe too. */
bool feed_is_over(const feed *source);
/* That, or the run is paused and the display has come to rest. */
bool feed_is_settled(const feed *source, throng_progress progress);

#endif
