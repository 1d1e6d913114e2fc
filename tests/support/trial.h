/* A trial is one run of a model. What goes wrong fails the test.
 *
 *   trial run = trial_run(text, (trial_setup){.engine = THRONG_FIBERS, .set = {"run.until=5"}});
 *   assert_close(trial_metric(run, "exit.count"), 4, 0);
 *   trial_end(run);
 */
#ifndef SUPPORT_TRIAL_H
#define SUPPORT_TRIAL_H

#include "support/testing.h"
#include "throng/throng.h"

enum { TRIAL_MAX_OVERRIDES = 12 };

typedef struct {
    throng_engine engine;
    int workers;                          /* 0 suits the machine */
    uint64_t seed;                        /* 0 leaves the model's own */
    const char *set[TRIAL_MAX_OVERRIDES]; /* NAME.KEY=VALUE */
    bool may_fail;                        /* lets the run end with THRONG_STOP_FAILED */
    throng_locking locking;
    bool goes_on;                            /* it may end before its warm-up does */
    const throng_section_kind *const *kinds; /* NULL is the built-in ones */
} trial_setup;

typedef struct {
    throng_model *model;
    throng_sim *sim;
    const throng_result *result; /* NULL until it has run */
} trial;

/* Messages call the text model.ini. */
trial trial_load(const char *text, trial_setup setup);
trial trial_run(const char *text, trial_setup setup);
/* Tests start in the top folder of the project. */
trial trial_load_file(const char *path, trial_setup setup);
trial trial_run_file(const char *path, trial_setup setup);
/* From the file if `text` is NULL. Its `model` is NULL if it does not load. */
trial trial_try(const char *path, const char *text, trial_setup setup, throng_error *error);
/* The error of a model that must fail, while loading or running. */
throng_error trial_error(const char *text, trial_setup setup);
void trial_end(trial run);

/* Runs until `time`, such as "90 min", and returns the state there. The caller frees its bytes. */
throng_state_image trial_save(const char *text, trial_setup setup, const char *time);
/* The same, going on from an earlier state if that has bytes. */
throng_state_image trial_save_again(const char *text, trial_setup setup, throng_state_image earlier,
                                    const char *time);
/* Goes on from there to the end. The text and the setup may differ. */
trial trial_restore(const char *text, trial_setup setup, throng_state_image image);
/* The error of a checkpoint that must be refused. */
throng_error trial_restore_error(const char *text, trial_setup setup, throng_state_image image);
/* Saving at `time` and restoring gives the metrics of the unbroken run. */
void assert_survives_checkpoint(const char *text, trial_setup setup, const char *time);

double trial_metric(trial run, const char *name);
/* Of a whole run, which it then ends. */
double trial_final_metric(const char *text, trial_setup setup, const char *name);
/* The same names, and values that are equal or both without data. */
void assert_same_metrics(trial one, trial other);

#endif
