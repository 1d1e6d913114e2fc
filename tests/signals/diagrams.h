/* Short ways to run a diagram and to look at it. */
#ifndef TESTS_SIGNALS_DIAGRAMS_H
#define TESTS_SIGNALS_DIAGRAMS_H

#include "base/array.h"
#include "support/trial.h"

#include <math.h>

#define ON_FIBERS(...) ((trial_setup){THRONG_FIBERS, .set = {__VA_ARGS__}})

typedef struct {
    const char *metric;
    double value, tolerance;
} expectation;

/* Runs a model on both engines of virtual time. The list ends with a NULL metric. */
static inline void expect_all(const char *text, const expectation *expected)
{
    for (int threads = 0; threads < 2; threads++) {
        const trial run =
            trial_run(text, (trial_setup){.engine = threads ? THRONG_THREADS : THRONG_FIBERS});
        for (const expectation *each = expected; each->metric; each++)
            check_close(trial_metric(run, each->metric), each->value, each->tolerance, each->metric,
                        __FILE__, __LINE__);
        trial_end(run);
    }
}

#define EXPECT(text, ...) expect_all(text, (const expectation[]){__VA_ARGS__, {0}})

/* The error has both parts. */
static inline void expect_refusal(const char *text, const char *where, const char *why)
{
    const throng_error error = trial_error(text, ON_FIBERS(NULL));
    assert_contains(error.message, where);
    assert_contains(error.message, why);
    assert_int_equal(error.status, THRONG_BAD_MODEL);
}

#endif
