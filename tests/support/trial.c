/* Loads and runs models for tests. */
#include "support/trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From the file at `path` if `text` is NULL. */
static throng_model *load(const char *path, const char *text, const trial_setup *setup,
                          throng_error *error)
{
    const char *overrides[TRIAL_MAX_OVERRIDES + 1];
    size_t count = 0;
    for (; count < TRIAL_MAX_OVERRIDES && setup->set[count]; count++)
        overrides[count] = setup->set[count];
    char seed[32];
    snprintf(seed, sizeof seed, "run.seed=%" PRIu64, setup->seed);
    if (setup->seed)
        overrides[count++] = seed;

    const throng_load_options options = {.kinds = setup->kinds,
                                         .engine = setup->engine,
                                         .workers = setup->workers,
                                         .locking = setup->locking,
                                         .goes_on = setup->goes_on,
                                         .overrides = overrides,
                                         .override_count = count};
    return text ? throng_model_parse(path, text, strlen(text), &options, error)
                : throng_model_load(path, &options, error);
}

trial trial_try(const char *path, const char *text, trial_setup setup, throng_error *error)
{
    throng_model *model = load(path, text, &setup, error);
    return (trial){.model = model, .sim = model ? throng_model_sim(model) : NULL};
}

static trial prepare(const char *path, const char *text, const trial_setup *setup)
{
    throng_error error = {0};
    const trial run = trial_try(path, text, *setup, &error);
    if (!run.model)
        fail_msg("the model did not load: %s", error.message);
    return run;
}

static trial finish(trial run, const trial_setup *setup)
{
    run.result = throng_run(run.sim);
    if (run.result->stop == THRONG_STOP_FAILED && !setup->may_fail)
        fail_msg("the run failed: %s", run.result->error.message);
    return run;
}

trial trial_load(const char *text, trial_setup setup)
{
    return prepare("model.ini", text, &setup);
}

trial trial_run(const char *text, trial_setup setup)
{
    return finish(trial_load(text, setup), &setup);
}

trial trial_load_file(const char *path, trial_setup setup)
{
    return prepare(path, NULL, &setup);
}

trial trial_run_file(const char *path, trial_setup setup)
{
    return finish(prepare(path, NULL, &setup), &setup);
}

throng_error trial_error(const char *text, trial_setup setup)
{
    throng_error error = {0};
    throng_model *model = load("model.ini", text, &setup, &error);
    if (model) {
        error = throng_run(throng_model_sim(model))->error;
        throng_model_destroy(model);
    }
    if (error.status == THRONG_OK)
        fail_msg("%s", "the model ran without an error");
    return error;
}

static void save_at_the_end(throng_agent *self, void *image)
{
    throng_error error = {0};
    if (!throng_failure(throng_sim_of(self)) && !throng_save(throng_sim_of(self), image, &error))
        throng_fail(throng_sim_of(self), error.status, "%s", error.message);
}

static trial restore(trial run, throng_state_image image)
{
    throng_error error = {0};
    if (!throng_restore(run.sim, image.bytes, image.size, "saved", &error))
        fail_msg("the run was not restored: %s", error.message);
    return run;
}

throng_state_image trial_save(const char *text, trial_setup setup, const char *time)
{
    return trial_save_again(text, setup, (throng_state_image){0}, time);
}

throng_state_image trial_save_again(const char *text, trial_setup setup, throng_state_image earlier,
                                    const char *time)
{
    char until[128];
    snprintf(until, sizeof until, "run.until=%s", time);
    size_t count = 0;
    while (setup.set[count])
        count++;
    assert_true(count < TRIAL_MAX_OVERRIDES);
    setup.set[count] = until;
    setup.goes_on = true;
    throng_state_image image = {0};
    const trial run = trial_load(text, setup);
    if (earlier.bytes)
        restore(run, earlier);
    throng_appoint(run.sim, THRONG_NEVER,
                   (throng_visitor){.farewell = save_at_the_end, .context = &image});
    trial_end(finish(run, &setup));
    return image;
}

trial trial_restore(const char *text, trial_setup setup, throng_state_image image)
{
    return finish(restore(trial_load(text, setup), image), &setup);
}

throng_error trial_restore_error(const char *text, trial_setup setup, throng_state_image image)
{
    const trial run = trial_load(text, setup);
    throng_error error = {0};
    assert_false(throng_restore(run.sim, image.bytes, image.size, "saved", &error));
    trial_end(run);
    return error;
}

void assert_survives_checkpoint(const char *text, trial_setup setup, const char *time)
{
    const throng_state_image image = trial_save(text, setup, time);
    const trial unbroken = trial_run(text, setup), restored = trial_restore(text, setup, image);
    assert_int_equal(restored.result->stop, unbroken.result->stop);
    assert_same_metrics(unbroken, restored);
    trial_end(unbroken);
    trial_end(restored);
    free(image.bytes);
}

void trial_end(trial run)
{
    throng_model_destroy(run.model);
}

double trial_metric(trial run, const char *name)
{
    throng_metric metric;
    if (!throng_metric_find(run.sim, name, &metric))
        fail_msg("there is no metric %s", name);
    return throng_metric_value(run.sim, metric);
}

double trial_final_metric(const char *text, trial_setup setup, const char *name)
{
    const trial run = trial_run(text, setup);
    const double value = trial_metric(run, name);
    trial_end(run);
    return value;
}

void assert_same_metrics(trial one, trial other)
{
    throng_metric a = throng_first_metric();
    throng_metric b = throng_first_metric();
    for (; throng_is_metric(one.sim, a);
         a = throng_next_metric(one.sim, a), b = throng_next_metric(other.sim, b)) {
        assert_true(throng_is_metric(other.sim, b));
        const throng_metric_info name = throng_metric_describe(one.sim, a);
        const throng_metric_info other_name = throng_metric_describe(other.sim, b);
        assert_string_equal(name.entity, other_name.entity);
        assert_string_equal(name.metric, other_name.metric);
        assert_string_equal(name.statistic, other_name.statistic);

        const double x = throng_metric_value(one.sim, a);
        const double y = throng_metric_value(other.sim, b);
        if (x != y && !(isnan(x) && isnan(y)))
            fail_msg("%s.%s %s is %.17g in one run and %.17g in the other", name.entity,
                     name.metric, name.statistic, x, y);
    }
    assert_false(throng_is_metric(other.sim, b));
}
