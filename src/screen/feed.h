/* The viewer's end of the event buffer: it keeps the newest keyframe and the items in motion. */
#ifndef SCREEN_FEED_H
#define SCREEN_FEED_H

#include "animation/motion.h"
#include "throng/control.h"

typedef struct {
    throng_sim *sim;
    motion moving;

    bool awaited; /* a keyframe has been asked for */
    throng_progress asked_at;
    bool nudged;        /* the run may have moved since, though its clock has not */
    double quiet_until; /* by seconds_now */
} feed;

/* Before the run, so that no event is missed. */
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
