/* Checks a model against answers worked out by hand, on both virtual-time engines. */
#ifndef TESTS_NETWORK_WORKED_H
#define TESTS_NETWORK_WORKED_H

#include "support/trial.h"
#include "support/workshop.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *name;
    double value;
} answer;

static inline void check_answers(trial run, const answer *answers)
{
    for (const answer *each = answers; each->name; each++) {
        const double value = trial_metric(run, each->name);
        if (isnan(each->value) ? !isnan(value) : !(fabs(value - each->value) < 1e-9))
            fail_msg("%s is %g, not %g", each->name, value, each->value);
    }
}

static inline void check(const char *model, throng_stop stop, const answer *answers)
{
    for (int e = 0; e < 2; e++) {
        const trial run = trial_run(model, (trial_setup){.engine = all_engines[e]});
        assert_int_equal(run.result->stop, stop);
        check_answers(run, answers);
        trial_end(run);
    }
}

/* The run ends when nothing is left to happen, with these metrics. */
#define WORKS_OUT(model, ...) check((model), THRONG_STOP_EMPTY, (answer[]){__VA_ARGS__, {0}})

static inline void check_refusal(const char *model, const char *words)
{
    const throng_error error = trial_error(model, (trial_setup){.engine = THRONG_FIBERS});
    assert_int_equal(error.status, THRONG_BAD_MODEL);
    assert_contains(error.message, "model.ini:");
    assert_contains(error.message, words);
    assert_contains(error.message, "\n  ");
}

static inline void check_deadlock(const char *model, double at, const char *cycle)
{
    for (int e = 0; e < 2; e++) {
        const trial run = trial_run(model, (trial_setup){.engine = all_engines[e]});
        assert_int_equal(run.result->stop, THRONG_STOP_DEADLOCK);
        assert_close(trial_metric(run, "run.deadlock_at"), at, 0);
        assert_contains(run.result->deadlock, cycle);
        trial_end(run);
    }
}

/* How many of the warnings of `throng check` have these words. */
static inline size_t warnings_with(const char *model, const char *words)
{
    const trial loaded = trial_load(model, (trial_setup){.engine = THRONG_FIBERS});
    assert_true(throng_model_review(loaded.model));
    size_t count = 0;
    for (size_t i = 0; i < throng_model_warning_count(loaded.model); i++)
        count += strstr(throng_model_warning(loaded.model, i), words) != NULL;
    trial_end(loaded);
    return count;
}

#endif
