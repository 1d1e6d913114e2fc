/* Queues in process style against theory, across engines, and beside the built-in models. */
#include "base/sanitizer.h"
#include "kernel/playbill.h"
#include "support/trial.h"

#include <math.h>
#include <pthread.h>

typedef struct {
    int servers, customers;
    double rate, mean_patience; /* services have mean 1; a patience of 0 is for ever */
    throng_sim *sim;
    throng_resource *desk;
    throng_process_kind *visitors;
} bank;

static void visit(throng_agent *self, void *argument)
{
    const bank *own = argument;
    const double patience = own->mean_patience > 0
                                ? throng_exponential(throng_random(self), own->mean_patience)
                                : THRONG_FOREVER;
    if (throng_resource_acquire(self, own->desk, 1, patience) != THRONG_DONE)
        return;
    throng_hold(self, throng_exponential(throng_random(self), 1));
    throng_resource_release(self, own->desk, 1);
}

static void open_door(throng_agent *self, void *argument)
{
    const bank *own = argument;
    for (int i = 0; i < own->customers; i++) {
        throng_hold(self, throng_exponential(throng_random(self), 1 / own->rate));
        throng_start(self, own->visitors, own);
    }
}

static void run_bank(bank *own, throng_engine engine)
{
    throng_sim_def def = play_settings(engine);
    def.pace = 1e-4;
    own->sim = throng_sim_create(&def, &(throng_error){0});
    own->desk = throng_resource_add(own->sim, "desk", own->servers);
    own->visitors =
        throng_process_kind_add(own->sim, &(throng_process_def){"visitor", .body = visit});
    throng_start(
        throng_observer(own->sim),
        throng_process_kind_add(own->sim, &(throng_process_def){"door", .body = open_door}), own);
    throng_run(own->sim);
}

/* Of the chain in which n are present: the mean number that wait. */
static double mean_waiting(const bank *own)
{
    double weight = 1, total = 1, waiting = 0;
    for (int n = 1; n < 2000; n++) {
        const int queued = n > own->servers ? n - own->servers : 0;
        weight *=
            own->rate / (n - queued + (own->mean_patience > 0 ? queued / own->mean_patience : 0));
        total += weight;
        waiting += queued * weight;
    }
    return waiting / total;
}

/* Sanitizers take long over each new stack. */
enum { LONG_RUN = SANITIZED ? 4000 : 400000 };

/* Five standard errors, of the worst of the three. */
static void assert_near(double measured, double theory)
{
    assert_close(measured, theory, theory * 40 / sqrt(LONG_RUN));
}

TEST(queues_match_theory)
{
    bank banks[] = {{1, LONG_RUN, .rate = 0.6},
                    {4, LONG_RUN, .rate = 2.8},
                    {2, LONG_RUN, .rate = 2.5, .mean_patience = 2}};
    for (bank *own = banks; own < banks + 3; own++) {
        run_bank(own, THRONG_FIBERS);
        const double waiting = mean_waiting(own);
        const double giving_up = own->mean_patience > 0 ? waiting / own->mean_patience : 0;
        assert_near(metric_of(own->sim, "desk.waiting.mean"), waiting);
        assert_near(metric_of(own->sim, "desk.gave_up") / LONG_RUN, giving_up / own->rate);
        assert_near(metric_of(own->sim, "desk.utilization"),
                    (own->rate - giving_up) / own->servers);
        if (giving_up == 0)
            assert_near(metric_of(own->sim, "desk.wait.mean"), waiting / own->rate);
        throng_sim_destroy(own->sim);
    }
}

static void *run_on_fibers(void *own)
{
    run_bank(own, THRONG_FIBERS);
    return NULL;
}

static void *run_on_threads(void *own)
{
    run_bank(own, THRONG_THREADS);
    return NULL;
}

TEST(simulations_at_once_agree_on_both_engines)
{
    enum { AT_ONCE = 6 };
    bank banks[AT_ONCE];
    pthread_t runners[AT_ONCE];
    for (int i = 0; i < AT_ONCE; i++) {
        banks[i] = (bank){2, 400, .rate = 2, .mean_patience = 3};
        assert_int_equal(
            pthread_create(&runners[i], NULL, i % 2 ? run_on_threads : run_on_fibers, &banks[i]),
            0);
    }
    for (int i = 0; i < AT_ONCE; i++)
        pthread_join(runners[i], NULL);
    assert_true(metric_of(banks->sim, "desk.gave_up") > 0);
    for (int i = AT_ONCE; i-- > 0;) {
        assert_same_metrics((trial){.sim = banks[0].sim}, (trial){.sim = banks[i].sim});
        throng_sim_destroy(banks[i].sim);
    }
}

TEST(on_realtime_every_customer_is_served_or_gives_up)
{
    bank own = {2, 200, .rate = 2, .mean_patience = 3};
    run_bank(&own, THRONG_REALTIME);
    assert_null(throng_failure(own.sim));
    assert_close(metric_of(own.sim, "desk.served") + metric_of(own.sim, "desk.gave_up"), 200, 0);
    assert_close(metric_of(own.sim, "desk.busy") + metric_of(own.sim, "desk.waiting"), 0, 0);
    assert_true(metric_of(own.sim, "desk.busy.max") <= 2);
    throng_sim_destroy(own.sim);
}

/* ---- Beside step agents ---- */

typedef struct {
    const throng_probe *probe;
    double least, woke_at;
} watch;

static void keep_watch(throng_agent *self, void *argument)
{
    watch *own = argument;
    if (throng_wait_for_metric(self, own->probe, own->least, THRONG_FOREVER, 1000) == THRONG_DONE)
        own->woke_at = throng_clock(self);
}

static double first_time_at(const char *model, throng_engine engine, const char *name, double least)
{
    const trial run = trial_load(model, (trial_setup){.engine = engine});
    throng_metric metric;
    assert_true(throng_metric_find(run.sim, name, &metric));
    watch own = {throng_probe_add(run.sim, metric), least, NAN};
    throng_start(throng_observer(run.sim),
                 throng_process_kind_add(run.sim, &(throng_process_def){.body = keep_watch}), &own);
    assert_string_equal(throng_run(run.sim)->error.message, "");
    trial_end(run);
    return own.woke_at;
}

TEST(a_process_wakes_at_a_metric_of_a_network_or_a_species)
{
    static const char network[] = "[source in]\nfirst = 0\ninterval = 1\nlimit = 9\nto = desk\n"
                                  "[queue desk]\nservice = 2.25\nto = out\n[sink out]\n";
    static const char herd[] = "[run]\nuntil = 6\n[grid]\nwidth = 20\nheight = 20\n"
                               "[species mite]\ncount = 2\nbirth = 1\n";
    FOR_VIRTUAL_TIME(engine)
    {
        assert_close(first_time_at(network, engine, "desk.length", 3), 4, 0);
        assert_close(first_time_at(network, engine, "out.count", 2), 4.5, 0);
        const double doubled = first_time_at(herd, engine, "mite.count", 4);
        assert_close(first_time_at(herd, engine, "mite.count", 16), doubled + 2, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queues_match_theory),
        cmocka_unit_test(simulations_at_once_agree_on_both_engines),
        cmocka_unit_test(on_realtime_every_customer_is_served_or_gives_up),
        cmocka_unit_test(a_process_wakes_at_a_metric_of_a_network_or_a_species),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
