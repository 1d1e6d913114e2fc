/* A press that breaks down. The work is a process; orders and failures are events. */
#include <throng/throng.h>

typedef struct {
    throng_store *orders;
    throng_callback *order, *failure;
    throng_process press;
} shop;

static void take_order(throng_agent *self, void *object)
{
    const shop *own = object;
    const double work = throng_uniform(throng_random(self), 2, 4);
    throng_store_try_put(self, own->orders, &work);
    const throng_when next = {.delay = throng_exponential(throng_random(self), 5)};
    throng_schedule_event(self, own->order, next, own);
}

static void break_down(throng_agent *self, void *object)
{
    const shop *own = object;
    throng_process_interrupt(self, own->press, 0);
    const throng_when next = {.delay = throng_exponential(throng_random(self), 30)};
    throng_schedule_event(self, own->failure, next, own);
}

static void run_press(throng_agent *self, void *object)
{
    const shop *own = object;
    for (double work = 0;;) {
        if (throng_store_take(self, own->orders, &work, THRONG_FOREVER) != THRONG_DONE)
            continue; /* an idle press does not fail */
        double ready = throng_clock(self) + work;
        while (throng_hold_until(self, ready) == THRONG_INTERRUPTED)
            ready += 6; /* the repair */
    }
}

int main(void)
{
    throng_sim_def def = throng_sim_defaults();
    def.engine = THRONG_FIBERS;
    def.until = 1000000 * def.ticks_per_unit;
    throng_sim *sim = throng_sim_create(&def, &(throng_error){0});
    if (!sim)
        return 1;
    shop own = {throng_store_add(sim, "orders", INT64_MAX, sizeof(double)),
                throng_callback_add(sim, &(throng_callback_def){"order", .call = take_order}),
                .failure =
                    throng_callback_add(sim, &(throng_callback_def){"fail", .call = break_down})};
    const throng_process_def press = {"press", .body = run_press, .serves = true};
    throng_agent *observer = throng_observer(sim);
    own.press = throng_start(observer, throng_process_kind_add(sim, &press), &own);
    throng_schedule_event(observer, own.order, (throng_when){0}, &own);
    throng_schedule_event(observer, own.failure, (throng_when){.delay = 30}, &own);

    const throng_result *result = throng_run(sim);
    printf("an order waits %.1f\n", throng_read(sim, "orders.wait.mean", NULL));
    const bool failed = result->stop == THRONG_STOP_FAILED;
    throng_sim_destroy(sim);
    return failed;
}
