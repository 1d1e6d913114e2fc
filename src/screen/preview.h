/* A new focus is answered by the model, which is ahead of the picture. Until the picture gets
 * there, a preview lends the keyframe on show the newest one's plots and heat map. */
#ifndef SCREEN_PREVIEW_H
#define SCREEN_PREVIEW_H

#include "throng/watch.h"

typedef struct {
    throng_keyframe frame;
    throng_plot plots[THRONG_MAX_PLOTS];
} preview;

/* `shown` itself if the two have the same plots and field. Otherwise a keyframe within `room` that
 * borrows from both, whose curves end at the time of `shown`. */
const throng_keyframe *preview_of(preview *room, const throng_keyframe *shown,
                                  const throng_keyframe *newest);

#endif
