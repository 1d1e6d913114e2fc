/* Makes a schedule that shows a fault as short as it can, so that its story can be followed. */
#ifndef EXPERIMENT_SHORTENING_H
#define EXPERIMENT_SHORTENING_H

#include "experiment/detours.h"

/* A schedule that ends in a finding. */
typedef struct {
    detour_list route; /* in the order of time; the owner frees its items */
    int lanes;
    attempt outcome;
} counterexample;

/* Its `lanes` and `outcome` are those of the attempt that made the tape; this adds the route. If
 * the finding does not come again, the outcome becomes an error. */
void counterexample_transcribe(attempt_runner *own, counterexample *example,
                               const choice_tape *tape);

/* Ends it as early as the fault shows, and leaves out detours until each that is left is needed.
 * The finding stays of the same kind. False if the cutoff came first. */
bool counterexample_shorten(attempt_runner *own, counterexample *example, const cutoff *stop);

/* Runs it again, with a chooser that wraps the guide, and a recording unless that is NULL. */
typedef throng_chooser (*guide_wrapper)(void *context, throng_chooser inner);
void counterexample_repeat(attempt_runner *own, const counterexample *example, guide_wrapper wrap,
                           void *context, const char *record, attempt *result);

#endif
