/* Keeps the keyframe of one chosen time, while a viewer asks for others. */
#ifndef SCREEN_KEEPER_H
#define SCREEN_KEEPER_H

#include "throng/watch.h"

typedef struct keeper keeper;

/* Before the run; then ask for a keyframe at time 0, which sets it going. It lasts as long as the
 * simulation. NULL, and the simulation has failed, if memory runs out. */
keeper *keeper_add(throng_sim *sim, throng_time at);
/* After the run. The caller's to free; NULL if the run ended before that time. */
throng_keyframe *keeper_take(keeper *keep);

#endif
