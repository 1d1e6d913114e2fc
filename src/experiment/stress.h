/* One load on the machine: the bank, run for a time, measured and watched for a hang. */
#ifndef EXPERIMENT_STRESS_H
#define EXPERIMENT_STRESS_H

#include "experiment/stress_bank.h"

typedef enum { STRESS_MEDIUM, STRESS_LOW, STRESS_HIGH, STRESS_LEVELS } stress_level;
extern const char *const stress_level_names[STRESS_LEVELS];

enum { STRESS_MOST_THREADS = 1000000 };

typedef struct {
    int threads; /* 0 suits the machine */
    int lanes;   /* likewise; no more are used than there are threads */
    stress_level level;
    throng_locking locking;
    bool pinned;
    double seconds;
} stress_def;

/* Fills in what was left to the machine. */
stress_def stress_settle(stress_def def);

enum { STRESS_PERCENTILES = 5 };
/* The last is the longest. */
extern const struct stress_percentile {
    const char *name;
    double share;
} stress_percentiles[STRESS_PERCENTILES];

/* From the first audit to the last. What there are no data for is NAN. */
typedef struct {
    int threads, lanes, accounts;
    double seconds, throughput; /* transfers a second */
    int64_t transfers, audits, wake_ups;
    double latencies[STRESS_PERCENTILES]; /* nanoseconds */
    bank_fairness fairness;
    int64_t voluntary_switches, forced_switches;
    core_list cores;
    double busy[CPU_SETSIZE]; /* for each of those, the share in which anybody ran */
    double own_share;         /* of all of them, that the process had */
    struct {
        int64_t first, halfway, last, peak;
    } resident; /* bytes */
} stress_figures;

typedef struct stress_load stress_load;

stress_load *stress_load_create(const stress_def *settled, throng_error *error);
throng_sim *stress_load_sim(const stress_load *load);
/* Starts it, unless it has started, and waits for its end. NULL, with an error, if it cannot start,
 * or if no audit has come for `patience` seconds. */
const throng_result *stress_load_await(stress_load *load, double patience, throng_error *error);
/* After its end. */
void stress_load_measure(const stress_load *load, stress_figures *figures);
/* One that hangs is abandoned, with its threads and memory. */
void stress_load_destroy(stress_load *load);

#endif
