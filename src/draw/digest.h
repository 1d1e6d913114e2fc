/* Tells which parts of a scene a new keyframe changes, without the old one being kept. */
#ifndef DRAW_DIGEST_H
#define DRAW_DIGEST_H

#include "draw/scene.h"

/* Hashes of what each part shows. Zeroed, it differs from every keyframe's in all parts. */
typedef struct {
    uint64_t page, clock, map, network, counters;
    throng_time time;
} scene_digest;

scene_digest scene_digest_of(const throng_scenery *scenery, const throng_keyframe *frame);
scene_parts scene_changes(scene_digest before, scene_digest after);

#endif
