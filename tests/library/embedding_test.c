/* The library in a program of a user's: blueprints, results, and many simulations at once. */
#include "../../docs/tutorial/snails.c" /* NOLINT(bugprone-suspicious-include) */
#include "support/trial.h"
#include "support/workshop.h"

#include <jansson.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Arrivals at 2, 4, ... 20, each of which stays for `service`. */
static throng_blueprint *plan_desk(double service)
{
    throng_blueprint *plan = throng_blueprint_create();
    throng_blueprint_section(plan, "source %s", "door");
    throng_blueprint_key(plan, "times", "2, 4, 6, 8, 10, 12, 14, 16, 18, 20");
    throng_blueprint_key(plan, "to", "desk");
    throng_blueprint_section(plan, "queue desk");
    throng_blueprint_key(plan, "service", "%g", service);
    throng_blueprint_key(plan, "to", "exit");
    throng_blueprint_section(plan, "sink exit");
    return plan;
}

/* The caller frees it. */
static char *printed_by(bool (*print)(throng_sim *, FILE *), throng_sim *sim)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    assert_true(print(sim, file));
    fclose(file);
    return text;
}

/* Each waits 0.5 longer than the last, so the mean is 2.25. */
TEST(a_blueprint_runs_and_its_results_are_read_and_printed)
{
    throng_error error = {0};
    throng_blueprint *plan = plan_desk(2.5);
    throng_model *model = throng_blueprint_load(plan, NULL, &error);
    throng_blueprint_destroy(plan);
    assert_non_null(model);
    throng_sim *sim = throng_model_sim(model);
    assert_int_equal(throng_run(sim)->stop, THRONG_STOP_EMPTY);
    assert_close(throng_read(sim, "desk.wait.mean", &error), 2.25, 1e-9);
    assert_int_equal(error.status, THRONG_OK);
    assert_true(isnan(throng_read(sim, "desk.wait.maen", &error)));
    assert_contains(error.message, "did you mean \"desk.wait.mean\"?");

    char *text = printed_by(throng_print, sim);
    assert_contains(text, "at 27 s, on threads\n");
    assert_contains(text, "\ndesk.wait.mean                   2.25\n");
    free(text);
    text = printed_by(throng_print_json, sim);
    json_t *report = json_loads(text, 0, NULL);
    assert_close(
        json_number_value(json_object_get(json_object_get(report, "metrics"), "exit.count")), 10,
        0);
    json_decref(report);
    free(text);
    throng_model_destroy(model);
}

TEST(a_faulty_blueprint_names_its_line)
{
    throng_error error = {0};
    throng_blueprint *plan = plan_desk(-1);
    assert_null(throng_blueprint_load(plan, NULL, &error));
    assert_contains(error.message, "blueprint:5: [queue desk] service");

    error = (throng_error){0};
    throng_blueprint_section(plan, "sink %s", "a]\n[sink b");
    assert_null(throng_blueprint_text(plan));
    assert_null(throng_blueprint_load(plan, NULL, &error));
    assert_contains(error.message, "runs over several lines");
    throng_blueprint_destroy(plan);
}

/* ---- A crowd ---- */

typedef struct {
    throng_kind *kind;
    throng_protected guard;
    int64_t leaves;
    double sum;
} forest;

/* Its state is its depth. It splits in two, down to a depth of 5. */
static throng_wait branch_out(throng_agent *self)
{
    forest *all = throng_shared(self);
    const int64_t deeper = *(const int64_t *)throng_state(self) + 1;
    for (int i = 0; deeper <= 5 && i < 2; i++)
        throng_beget(self, all->kind, &deeper);
    throng_enter(self, &all->guard);
    all->leaves += deeper > 5;
    all->sum += deeper > 5 ? (double)throng_draw_below(throng_random(self), 1000) : 0;
    throng_leave(self, &all->guard);
    return throng_end();
}

TEST(children_draw_the_same_on_every_engine)
{
    forest all[ENGINE_COUNT] = {0};
    for (int e = 0; e < ENGINE_COUNT; e++) {
        throng_sim *sim = workshop_open(workshop_settings(all_engines[e]), NULL, NULL);
        all[e].kind = throng_agents_add(
            sim, &(throng_kind_def){"tree", sizeof(int64_t), branch_out, .shared = &all[e]}, 3);
        assert_int_equal(throng_run(sim)->stop, THRONG_STOP_EMPTY);
        assert_int_equal(all[e].leaves, 3 * 32);
        assert_close(all[e].sum, all[0].sum, 0);
        throng_sim_destroy(sim);
    }
    assert_close(all[0].sum / 96, 499.5, 4 * 289 / sqrt(96));
}

/* ---- Many at once ---- */

enum { JOBS = 12 };

typedef struct {
    const throng_section_kind *const *kinds;
    pthread_barrier_t *start; /* NULL for one that runs alone */
    int number;
    throng_error error;
    double result;
} job;

/* Grids on fibers, and networks, whose results no race changes, on all three engines. */
static void *do_job(void *argument)
{
    job *own = argument;
    const bool is_grid = own->number % 4 == 3;
    char seed[32];
    snprintf(seed, sizeof seed, "run.seed=%d", own->number + 1);
    const char *const overrides[] = {seed, "run.until=100", "run.pace=0.2 ms"};
    const throng_load_options options = {own->kinds, all_engines[own->number % 4 % 3], 2,
                                         .overrides = overrides, .override_count = 3};
    if (own->start)
        pthread_barrier_wait(own->start);
    throng_model *model = throng_model_load(
        is_grid ? "docs/tutorial/snails.ini" : "config/bank.ini", &options, &own->error);
    if (!model)
        return NULL;
    throng_sim *sim = throng_model_sim(model);
    own->error = throng_run(sim)->error;
    own->result =
        throng_read(sim, is_grid ? "periwinkles.meals" : "customers.created", &own->error);
    throng_model_destroy(model);
    return NULL;
}

TEST(simulations_that_run_at_once_give_what_each_gives_alone)
{
    throng_error error = {0};
    const throng_section_kind *const *kinds = throng_kinds_with(throng_plugin_kinds.kinds, &error);
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, JOBS);
    pthread_t threads[JOBS];
    job jobs[JOBS];
    for (int i = 0; i < JOBS; i++) {
        jobs[i] = (job){kinds, &start, .number = i};
        assert_int_equal(pthread_create(&threads[i], NULL, do_job, &jobs[i]), 0);
    }
    for (int i = 0; i < JOBS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < JOBS; i++) {
        job alone = {kinds, .number = i};
        do_job(&alone);
        assert_string_equal(jobs[i].error.message, "");
        assert_true(alone.result > 10);
        assert_close(jobs[i].result, alone.result, 0);
    }
    pthread_barrier_destroy(&start);
    throng_kinds_free(kinds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blueprint_runs_and_its_results_are_read_and_printed),
        cmocka_unit_test(a_faulty_blueprint_names_its_line),
        cmocka_unit_test(children_draw_the_same_on_every_engine),
        cmocka_unit_test(simulations_that_run_at_once_give_what_each_gives_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
