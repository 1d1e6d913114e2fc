/* The past of metrics, for a viewer's plots. Nothing is kept until a viewer sets a focus. */
#ifndef KERNEL_HISTORY_H
#define KERNEL_HISTORY_H

#include "base/array.h"
#include "base/futex.h"
#include "throng/watch.h"

typedef struct {
    throng_metric metric;
    ARRAY_OF(throng_sample) samples;
    throng_time gap; /* the least between two samples */
} track;

/* Only safepoints touch it. A grid of lockstep agents is sampled after each turn. Any other model
 * is sampled at evenly spaced times, since its state just after events would be a biased sample. */
typedef struct {
    ARRAY_OF(track) tracks;
    size_t plotted[THRONG_MAX_PLOTS], plotted_count; /* indices into those */
    bool begun;
    throng_time due, step; /* of the even samples; THRONG_NEVER if there are none */
    throng_time latest;    /* when it was last sampled */

    /* Tracks that are not plotted are sampled while this allowance lasts. */
    wall_time credit, credited_at;
    throng_time swept; /* when they last were */
} history;

void history_free(history *past);
/* Makes it another's as far as `time`, from which it goes on. It stays empty if memory runs out. */
void history_copy(history *past, const history *other, throng_time time);
/* From now on, samples what the focus plots. False if memory runs out. */
bool history_follow(throng_sim *sim, const throng_focus *focus);
/* After a phase of creatures. */
void history_note_turn(throng_sim *sim);
/* Takes the sample that is due. */
void history_note_due(throng_sim *sim);

/* Plot `index` of the focus that it follows. False if memory runs out. */
bool history_plot(throng_sim *sim, size_t index, throng_plot *plot);

#endif
