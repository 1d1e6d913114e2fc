/* Workloads in process style on `fibers`, written and linked as a user's program would be.
 *
 * usage: process_loads customers COUNT          M/M/1 at a load of 0.9, with a process each
 *        process_loads holds PROCESSES COUNT    so many processes hold, about COUNT times in all */
#include <throng/throng.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    long wanted, done;
    double time_in_system; /* in ticks */
    throng_resource *desk;
    throng_process_kind *customers;
} load;

static void customer(throng_agent *self, void *argument)
{
    load *bank = argument;
    const throng_time came = throng_now(self);
    throng_resource_acquire(self, bank->desk, 1, THRONG_FOREVER);
    throng_hold(self, throng_exponential(throng_random(self), 1));
    throng_resource_release(self, bank->desk, 1);
    bank->time_in_system += (double)(throng_now(self) - came);
    bank->done++;
}

static void door(throng_agent *self, void *argument)
{
    load *bank = argument;
    for (long i = 0; i < bank->wanted; i++) {
        throng_hold(self, throng_exponential(throng_random(self), 1 / 0.9));
        throng_start(self, bank->customers, bank);
    }
}

static void holder(throng_agent *self, void *argument)
{
    load *all = argument;
    while (throng_hold(self, throng_exponential(throng_random(self), 1)) == THRONG_DONE)
        all->done++;
}

int main(int argc, char **argv)
{
    const bool holds = argc == 4 && strcmp(argv[1], "holds") == 0;
    if (!holds && (argc != 3 || strcmp(argv[1], "customers") != 0)) {
        fputs("usage: process_loads customers COUNT | holds PROCESSES COUNT\n", stderr);
        return 2;
    }
    load all = {.wanted = strtol(argv[argc - 1], NULL, 10)};
    const long first_ones = holds ? strtol(argv[2], NULL, 10) : 1;
    throng_sim_def def = throng_sim_defaults();
    def.engine = THRONG_FIBERS;
    def.workers = 1;
    if (holds)
        def.until =
            (throng_time)((double)def.ticks_per_unit * (double)all.wanted / (double)first_ones);
    throng_error error = {0};
    throng_sim *sim = throng_sim_create(&def, &error);
    if (sim) {
        all.desk = throng_resource_add(sim, "desk", 1);
        all.customers = throng_process_kind_add(
            sim, &(throng_process_def){.name = "customer", .body = customer});
        throng_process_kind *first = throng_process_kind_add(
            sim, &(throng_process_def){.name = "first", .body = holds ? holder : door});
        for (long i = 0; i < first_ones; i++)
            throng_start(throng_observer(sim), first, &all);
        error = throng_run(sim)->error;
    }
    throng_sim_destroy(sim);
    if (error.status != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    else
        printf("%ld done, mean time %g\n", all.done,
               all.time_in_system / (double)def.ticks_per_unit / (double)all.done);
    return (int)error.status;
}
