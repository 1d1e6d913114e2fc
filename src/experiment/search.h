/* The search of a model's schedules for a finding, on all cores.
 *
 * Schedules have numbers, and the finding that counts is that of the lowest. So it does not depend
 * on the cores, or on which thread was quicker. */
#ifndef EXPERIMENT_SEARCH_H
#define EXPERIMENT_SEARCH_H

#include "experiment/shortening.h"

typedef enum {
    SEARCH_ALL,
    SEARCH_EXHAUSTIVE,
    SEARCH_RANDOM,
    SEARCH_PCT,
    SEARCH_METHODS
} search_method;

extern const char *const search_method_names[SEARCH_METHODS];

typedef struct {
    search_method method;
    int depth; /* for PCT */
    int lanes; /* 0 takes as many as agents are due together, up to ATTEMPT_MAX_LANES */
    uint64_t seed;
    int64_t most_schedules;
    double seconds;
    const atomic_bool *dismissed; /* may be NULL */
    /* May be NULL. Called a few times a second, on the caller's thread. */
    void (*progress)(int64_t schedules, double seconds, double of_seconds);
} search_def;

typedef enum {
    SEARCH_FOUND,
    SEARCH_EXHAUSTED,
    SEARCH_PARTIAL, /* all schedules of its lanes and rounds were tried, but a run has others */
    SEARCH_OUT_OF_TIME,
    SEARCH_OUT_OF_SCHEDULES,
    SEARCH_DISMISSED,
    SEARCH_INCONCLUSIVE /* the exhaustive search ended, but could not keep track of all choices */
} search_ending;

typedef struct {
    search_ending ending;
    int64_t tried[SEARCH_METHODS]; /* to their ends; SEARCH_ALL has the sum */
    double seconds;
    int lanes;
    bool crowded;        /* more agents were due together than there were lanes */
    bool cut_in;         /* a step that takes no time followed a race */
    bool raced;          /* there was ever a choice */
    throng_time reached; /* by the first schedule */

    /* If something was found. It may be a FOUND_ERROR. */
    search_method finder;
    int64_t number; /* among the finder's schedules, from 1 */
    counterexample example;
} search_result;

/* The runner is the caller's, and is free again afterwards. */
void search_run(attempt_runner *own, const search_def *def, search_result *result);

#endif
