/* An agent that follows a formula of metrics and signals: it dozes, and is roused when one changes.
 */
#ifndef NETWORK_FOLLOWER_H
#define NETWORK_FOLLOWER_H

#include "throng/keep.h"
#include "throng/model.h"

/* Start with it zeroed. */
typedef struct {
    throng_lookout **lookouts;
} follower;

/* Of the metrics that it reads. It may be NULL. */
size_t formula_count_readings(const throng_formula *formula);
/* Fails the model unless events mark all its changes. `formula` may be NULL. */
bool follower_can_follow(const throng_formula *formula);
/* Does nothing the second time. The agent must never end. */
void follower_watch(throng_agent *self, follower *me, const throng_formula *formula,
                    throng_handle agent);
/* `formula` may be NULL. One that `has_changed` is left for follower_watch, in a `resume` hook. */
void follower_keep(throng_archive *archive, const char *name, follower *me,
                   const throng_formula *formula, throng_handle agent, bool has_changed);

#endif
