/* A model with its options applied, and everything checked and reviewed that can be before a run.
 */
#ifndef CLI_PLAN_H
#define CLI_PLAN_H

#include "cli/options.h"
#include "experiment/checkpoint.h"
#include "experiment/playback.h"

#include <limits.h>

typedef struct {
    const options *given;
    const playback *replayed; /* or NULL */
    checkpoint saved;         /* of --restore */
    char title[NAME_MAX + 1]; /* the model's file name, safe to print */
    throng_model *model;
    throng_sim *sim;
    ARRAY_OF(const throng_condition *) requirements;
    ARRAY_OF(char *) overrides; /* unless they are just the command line's: see plan_request */
    throng_time snapshot_at;    /* THRONG_NEVER is the end of the run */
    throng_time save_every;     /* or 0 */
} run_plan;

/* Call plan_free afterwards, whatever it returns. */
bool plan_make(run_plan *plan, const options *given, throng_error *error);
/* Likewise, of a recording. */
bool plan_make_replay(run_plan *plan, const options *given, const playback *replayed,
                      throng_error *error);
/* Likewise, from the text of an earlier plan's model, with overrides after the command line's. */
bool plan_remake(run_plan *plan, const run_plan *earlier, const char *const *overrides,
                 size_t count, throng_error *error);
void plan_free(run_plan *plan);

/* These three are for a command that loads its models itself. */
throng_load_options plan_load_options(const options *given);
bool plan_is_a_model(const char *path, throng_error *error);
bool plan_check_plot(const options *given, throng_error *error);

/* With --restore, once whatever follows the run is attached. After a failure it must not run. */
bool plan_restore(const run_plan *plan, throng_error *error);

/* The overrides are a checkpoint's, then the command line's, then those of a reset. */
run_request plan_request(const run_plan *plan);

/* For a command that runs copies of the model, and never the plan's own. Makes the plan, and
 * returns the exit status of `examine`, during which a signal only asks for a stop. */
int plan_examine(const options *given, int (*examine)(const run_plan *plan));

enum { USUAL_WARNINGS = 3 };
/* On standard error: the first `most`, and how many are left. */
void plan_print_warnings(const run_plan *plan, size_t most);

/* Says so if the checkpoint or the folder at that path has given the model earlier rules. */
void plan_tell_of_rules(const throng_model *model, const char *stored);

#endif
