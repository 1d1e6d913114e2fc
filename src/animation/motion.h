/* Turns events into glides: left-bounded sequences, which begin when their event is seen and hold
 * nothing back. Times are wall seconds from any origin, and must never fall. */
#ifndef ANIMATION_MOTION_H
#define ANIMATION_MOTION_H

#include "throng/watch.h"

enum { MOTION_CAPACITY = 1024 };

/* An item on its way along a link. A lost one goes as far as the door, and then falls. */
typedef struct {
    uint32_t from, to;
    bool lost;
    double start, duration;
} link_glide;

/* Glides, oldest first, in a ring. Start with it zeroed. */
typedef struct {
    link_glide ring[MOTION_CAPACITY];
    size_t first, count;
} motion;

/* Where a glide has got to; each share runs from 0 to 1. */
typedef struct {
    bool over;
    double along, fallen;
} glide_pose;

/* Events that move nothing are ignored. So are all while the ring is full, which lets the glides
 * that have begun arrive. */
void motion_add(motion *moving, const throng_event *event, double now, double duration);
/* Forgets the oldest glides, up to the first that is not over. */
void motion_expire(motion *moving, double now);
const link_glide *motion_glide(const motion *moving, size_t index);

glide_pose glide_pose_at(const link_glide *item, double now);

#endif
