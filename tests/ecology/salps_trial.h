/* What the tests of the salp model share: small seas, and ways to look into a finished run. */
#ifndef ECOLOGY_SALPS_TRIAL_H
#define ECOLOGY_SALPS_TRIAL_H

#include "support/trial.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Opens a model, and leaves its [sea] open for more keys. */
#define SEA(width, height)                                                                         \
    "[run]\ntime_unit = day\n[grid]\nwidth = " #width "\nheight = " #height "\n[sea]\n"
/* Keys of [sea] that make every location full each morning. */
#define PLENTY "renew_period = 1\nexhaust_level = 0\n"
/* A well-fed oozooid has 544 ug of reserves on day 8, so at this cost it buds on day 9. */
#define ONE_FOUNDER "founders = 1\nmortality = 0\nchain_cost = 500\n"
#define ONE_SALP "[salps]\n" ONE_FOUNDER

#define FIBERS(...) ((trial_setup){.engine = THRONG_FIBERS, .workers = 1, __VA_ARGS__})

#define assert_metric(run, name, expected) assert_close(trial_metric(run, name), expected, 0)
#define assert_nanograms(run, name, expected)                                                      \
    assert_close(round(1000 * trial_metric(run, name)), (double)(expected), 0)

/* Runs days 0 to `last_day`. */
static inline trial run_through(const char *text, int last_day, trial_setup setup)
{
    char until[32];
    size_t free_slot = 0;

    snprintf(until, sizeof until, "run.until=%d", last_day + 1);
    while (setup.set[free_slot])
        free_slot++;
    setup.set[free_slot] = until;
    return trial_run(text, setup);
}

static inline double metric_after(const char *text, int last_day, trial_setup setup,
                                  const char *name)
{
    const trial run = run_through(text, last_day, setup);
    const double value = trial_metric(run, name);

    trial_end(run);
    return value;
}

typedef struct {
    int count;
    throng_place last;
} sighting;

/* The locations whose look has this label in the legend. */
static inline sighting sight(trial run, const char *label)
{
    const throng_scenery *scenery = throng_scenery_of(run.sim);
    throng_keyframe *frame = throng_keyframe_make(run.sim);
    sighting seen = {0};

    assert_non_null(frame);
    for (int32_t y = 0; y < frame->rows; y++)
        for (int32_t x = 0; x < frame->columns; x++) {
            const char *shown = scenery->looks[frame->looks[y * frame->columns + x]].label;
            if (shown && strcmp(shown, label) == 0)
                seen = (sighting){seen.count + 1, {.x = x, .y = y}};
        }
    throng_keyframe_free(frame);
    return seen;
}

static inline sighting sight_after(const char *text, int last_day, trial_setup setup,
                                   const char *label)
{
    const trial run = run_through(text, last_day, setup);
    const sighting seen = sight(run, label);

    trial_end(run);
    return seen;
}

#endif
