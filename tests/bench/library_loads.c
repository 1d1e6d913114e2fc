/* Workloads for each feature of the C API, written and linked as a user's program would be. Each
 * does work in proportion to COUNT, then reads every metric by its name and prints them.
 *
 * usage: library_loads ENGINE WORKLOAD COUNT
 *        library_loads ENGINE model FILE
 *        library_loads                          lists the workloads */
#include <throng/throng.h>

#include <stdlib.h>
#include <string.h>

enum { TURNS = 10, NAME_SIZE = 256 };

/* A semaphore with metrics. */
typedef struct {
    throng_protected guard;
    throng_entry take;
    int64_t free, taken;
    throng_counter turns;
} booth;

typedef struct {
    throng_sim *sim;
    int64_t count;
    booth *booths;
    throng_resource **resources;
    throng_store **stores;
    throng_process_kind *helpers;
    throng_callback *callback;
} load;

/* What a process is started with. */
typedef struct {
    const load *all;
    int64_t rank;
} post;

typedef struct {
    char text[NAME_SIZE];
} name;

static name numbered(const char *stem, int64_t rank)
{
    name made;
    snprintf(made.text, sizeof made.text, "%s%lld", stem, (long long)rank);
    return made;
}

static void *room_for(const load *all, int64_t count, size_t size)
{
    void *room = throng_alloc(all->sim, (size_t)count, size);
    if (!room)
        abort();
    return room;
}

static double a_while(throng_agent *self)
{
    return throng_exponential(throng_random(self), 1);
}

/* ---- Step agents and protected objects ---- */

static throng_wait idle(throng_agent *self)
{
    int *turns = throng_state(self);
    return ++*turns < TURNS ? throng_sleep_for(self, a_while(self)) : throng_end();
}

static void add_agents(load *all)
{
    throng_agents_add(all->sim,
                      &(throng_kind_def){.name = "idler", .state_size = sizeof(int), .step = idle},
                      all->count);
}

static void add_kinds(load *all)
{
    for (int64_t i = 0; i < all->count; i++)
        throng_agents_add(all->sim,
                          &(throng_kind_def){.name = numbered("idler", i).text,
                                             .state_size = sizeof(int),
                                             .step = idle},
                          1);
}

static bool is_free(const void *object)
{
    return ((const booth *)object)->free > 0;
}

static throng_wait take(throng_agent *self, void *object, throng_handle caller)
{
    booth *own = object;
    own->free--;
    own->taken++;
    *(bool *)throng_state_of(self, caller) = true;
    return throng_sleep_for(self, 1);
}

static void add_booths(load *all, int64_t count)
{
    static const throng_entry_def taking = {is_free, take};
    static const throng_metric_def metrics[] = {
        {.name = "taken", .type = THRONG_METRIC_COUNT, .offset = offsetof(booth, taken)},
        {.name = "turns", .type = THRONG_METRIC_COUNTER, .offset = offsetof(booth, turns)},
        {0}};
    static const throng_entity_def entity = {.metrics = metrics};
    all->booths = room_for(all, count, sizeof(booth));
    for (int64_t i = 0; i < count; i++) {
        booth *each = &all->booths[i];
        *each = (booth){.free = 1, .turns = throng_counter_add(all->sim)};
        throng_protected_init(&each->guard, THRONG_RANK_STATION);
        throng_entry_init(&each->take, &taking, &each->guard, each);
        throng_entity_add(all->sim, numbered("booth", i).text, &entity, each, &each->guard);
    }
}

static void give_back(throng_agent *self, booth *own)
{
    throng_enter(self, &own->guard);
    own->free++;
    throng_leave(self, &own->guard);
    throng_count(self, own->turns, 1);
}

/* Many give up from the middle of the line. */
static throng_wait visit_booth(throng_agent *self)
{
    const load *all = throng_shared(self);
    if (*(bool *)throng_state(self))
        give_back(self, all->booths);
    else if (!throng_timed_out(self))
        return throng_call_until(self, &all->booths->take,
                                 throng_ticks(all->sim, 1 + (double)all->count * a_while(self)));
    return throng_end();
}

static void add_entry(load *all)
{
    add_booths(all, 1);
    throng_agents_add(
        all->sim,
        &(throng_kind_def){
            .name = "visitor", .state_size = sizeof(bool), .step = visit_booth, .shared = all},
        all->count);
}

/* Each object has a kind of its own, and all the kinds have one name. */
static throng_wait mind_booth(throng_agent *self)
{
    booth *own = throng_shared(self);
    if (*(bool *)throng_state(self))
        give_back(self, own);
    return throng_clock(self) < TURNS ? throng_call(&own->take) : throng_end();
}

static void add_objects(load *all)
{
    add_booths(all, all->count);
    for (int64_t i = 0; i < all->count; i++)
        throng_agents_add(all->sim,
                          &(throng_kind_def){.name = "minder",
                                             .state_size = sizeof(bool),
                                             .step = mind_booth,
                                             .shared = &all->booths[i]},
                          1);
}

/* ---- Processes ---- */

typedef void body(throng_agent *self, void *argument);

static throng_process_kind *kind_of(const load *all, const char *called, body *life)
{
    return throng_process_kind_add(
        all->sim, &(throng_process_def){called, life, .argument_size = sizeof(post)});
}

static void start(const load *all, int64_t count, const char *called, body *life)
{
    throng_process_kind *kind = kind_of(all, called, life);
    for (int64_t i = 0; i < count; i++)
        throng_start(throng_observer(all->sim), kind, &(post){all, i});
}

static void linger(throng_agent *self, void *argument)
{
    (void)argument;
    for (int turn = 0; turn < TURNS; turn++)
        throng_hold(self, a_while(self));
}

static void add_processes(load *all)
{
    start(all, all->count, "lingerer", linger);
}

static void add_process_kinds(load *all)
{
    for (int64_t i = 0; i < all->count; i++)
        start(all, 1, i % 2 ? "lingerer" : numbered("lingerer", i).text, linger);
}

static void make_resources(load *all, int64_t count)
{
    all->resources = room_for(all, count, sizeof(throng_resource *));
    for (int64_t i = 0; i < count; i++)
        all->resources[i] = throng_resource_add(all->sim, numbered("desk", i).text, 1);
}

static void use(throng_agent *self, throng_resource *desk, double patience)
{
    if (throng_resource_acquire(self, desk, 1, patience) != THRONG_DONE)
        return;
    throng_hold(self, a_while(self));
    throng_resource_release(self, desk, 1);
}

static void queue_up(throng_agent *self, void *argument)
{
    const load *all = ((post *)argument)->all;
    use(self, all->resources[0], (double)all->count * a_while(self));
}

static void add_resource(load *all)
{
    make_resources(all, 1);
    start(all, all->count, "customer", queue_up);
}

static void go_round(throng_agent *self, void *argument)
{
    const post *own = argument;
    for (int turn = 0; turn < TURNS; turn++)
        use(self, own->all->resources[(own->rank + turn) % own->all->count], THRONG_FOREVER);
}

static void add_resources(load *all)
{
    make_resources(all, all->count);
    start(all, all->count, "customer", go_round);
}

static void hoard(throng_agent *self, void *argument)
{
    const load *all = ((post *)argument)->all;
    for (int64_t i = 0; i < all->count; i++)
        throng_resource_acquire(self, all->resources[i], 1, THRONG_FOREVER);
    throng_hold(self, 1);
    for (int64_t i = 0; i < all->count; i++)
        throng_resource_release(self, all->resources[i], 1);
}

/* One process holds them all at once. */
static void add_holdings(load *all)
{
    make_resources(all, all->count);
    start(all, 1, "hoarder", hoard);
}

static void make_stores(load *all, int64_t count)
{
    all->stores = room_for(all, count, sizeof(throng_store *));
    for (int64_t i = 0; i < count; i++)
        all->stores[i] = throng_store_add(all->sim, numbered("shelf", i).text, 2, sizeof(int));
}

static void trade(throng_agent *self, void *argument)
{
    const post *own = argument;
    for (int item = 0, got = 0; item < TURNS; item++) {
        if (own->rank % 2)
            throng_store_put(self, own->all->stores[0], &item, TURNS * a_while(self));
        else
            throng_store_take(self, own->all->stores[0], &got, a_while(self));
        throng_hold(self, a_while(self));
    }
}

static void add_store(load *all)
{
    make_stores(all, 1);
    start(all, all->count, "trader", trade);
}

static void pass_on(throng_agent *self, void *argument)
{
    const post *own = argument;
    for (int item = 0, got = 0; item < TURNS; item++) {
        throng_store_put(self, own->all->stores[(own->rank + 1) % own->all->count], &item,
                         THRONG_FOREVER);
        throng_store_take(self, own->all->stores[own->rank], &got, THRONG_FOREVER);
        throng_hold(self, a_while(self));
    }
}

static void add_stores(load *all)
{
    make_stores(all, all->count);
    start(all, all->count, "neighbour", pass_on);
}

static void occupy(throng_agent *self, void *object)
{
    (void)self;
    ((booth *)object)->free--;
}

static void await_booth(throng_agent *self, booth *own)
{
    throng_wait_until(self, (throng_predicate){&own->guard, is_free, own, occupy}, THRONG_FOREVER);
    throng_hold(self, a_while(self));
    give_back(self, own);
}

static void await_each(throng_agent *self, void *argument)
{
    const post *own = argument;
    for (int turn = 0; turn < TURNS; turn++)
        await_booth(self, &own->all->booths[(own->rank + turn) % own->all->count]);
}

static void add_conditions(load *all)
{
    add_booths(all, all->count);
    start(all, all->count, "waiter", await_each);
}

static void await_first(throng_agent *self, void *argument)
{
    await_booth(self, ((post *)argument)->all->booths);
}

/* All wait for one condition. */
static void add_condition(load *all)
{
    add_booths(all, 1);
    start(all, all->count, "waiter", await_first);
}

static void sleep_on(throng_agent *self, void *argument)
{
    (void)argument;
    throng_suspend(self, THRONG_FOREVER);
    throng_wait_last(self);
}

static void command(throng_agent *self, void *argument)
{
    const load *all = ((post *)argument)->all;
    throng_process *crew = calloc((size_t)all->count, sizeof *crew);
    if (!crew) {
        throng_out_of_memory(all->sim);
        return;
    }
    for (int64_t i = 0; i < all->count; i++)
        crew[i] = throng_start(self, all->helpers, argument);
    throng_hold(self, 1);
    for (int64_t i = 0; i < all->count; i++) {
        if (i % 3 == 0)
            throng_process_resume(self, crew[i]);
        else if (i % 3 == 1)
            throng_process_interrupt(self, crew[i], i);
        else
            throng_process_kill(self, crew[i]);
    }
    for (int64_t i = 0; i < all->count; i++)
        throng_join(self, crew[i], THRONG_FOREVER);
    free(crew);
}

static void add_interrupts(load *all)
{
    all->helpers = kind_of(all, "sleeper", sleep_on);
    start(all, 1, "captain", command);
}

/* The report says who waits for what. */
static void add_deadlock(load *all)
{
    add_booths(all, all->count);
    for (int64_t i = 0; i < all->count; i++)
        all->booths[i].free = 0;
    start(all, all->count, "waiter", await_each);
}

/* ---- Events and visits ---- */

static void ring(throng_agent *self, void *argument)
{
    const load *all = argument;
    if (throng_clock(self) >= TURNS)
        return;
    const throng_when soon = {.delay = a_while(self)}, later = {.delay = TURNS};
    throng_cancel_event(self, throng_schedule_event(self, all->callback, soon, all));
    throng_reschedule_event(self, throng_schedule_event(self, all->callback, later, all), soon);
}

static void add_events(load *all)
{
    all->callback =
        throng_callback_add(all->sim, &(throng_callback_def){.name = "bell", .call = ring});
    for (int64_t i = 0; i < all->count; i++)
        throng_schedule_event(throng_observer(all->sim), all->callback, (throng_when){0}, all);
}

static void add_callbacks(load *all)
{
    for (int64_t i = 0; i < all->count; i++) {
        all->callback =
            throng_callback_add(all->sim, &(throng_callback_def){.name = "bell", .call = ring});
        throng_schedule_event(throng_observer(all->sim), all->callback, (throng_when){0}, all);
    }
}

static throng_time look_in(throng_agent *self, void *context)
{
    (void)throng_read(throng_sim_of(self), "booth0.taken", NULL);
    return throng_next_multiple(self, throng_ticks(context, 1));
}

/* Many objects, of which one is used and looked at, for a long time. */
static void add_visits(load *all)
{
    add_booths(all, all->count);
    start(all, 1, "waiter", await_first);
    throng_agents_add(
        all->sim,
        &(throng_kind_def){
            .name = "visitor", .state_size = sizeof(bool), .step = visit_booth, .shared = all},
        all->count);
    throng_appoint(all->sim, 0, (throng_visitor){look_in, .context = all->sim});
}

/* ---- Running ---- */

static const struct {
    const char *name;
    void (*add)(load *all);
} workloads[] = {{"agents", add_agents},
                 {"kinds", add_kinds},
                 {"entry", add_entry},
                 {"objects", add_objects},
                 {"processes", add_processes},
                 {"process-kinds", add_process_kinds},
                 {"resource", add_resource},
                 {"resources", add_resources},
                 {"holdings", add_holdings},
                 {"store", add_store},
                 {"stores", add_stores},
                 {"condition", add_condition},
                 {"conditions", add_conditions},
                 {"interrupts", add_interrupts},
                 {"deadlock", add_deadlock},
                 {"events", add_events},
                 {"callbacks", add_callbacks},
                 {"visits", add_visits},
                 {0}};

static throng_error run_and_read(throng_sim *sim)
{
    throng_error error = throng_run(sim)->error;
    for (throng_metric each = throng_first_metric(); throng_is_metric(sim, each) && !error.status;
         each = throng_next_metric(sim, each)) {
        const throng_metric_info info = throng_metric_describe(sim, each);
        char full[NAME_SIZE];
        snprintf(full, sizeof full, "%s.%s%s%s", info.entity, info.metric,
                 *info.statistic ? "." : "", info.statistic);
        (void)throng_read(sim, full, &error);
    }
    throng_print(sim, stdout);
    return error;
}

static throng_error run_workload(throng_engine engine, void (*add)(load *), int64_t count)
{
    throng_sim_def def = throng_sim_defaults();
    def.engine = engine;
    def.workers = engine == THRONG_FIBERS;
    def.pace = 1e-6;
    throng_error error = {0};
    load all = {.sim = throng_sim_create(&def, &error), .count = count};
    if (!all.sim)
        return error;
    add(&all);
    error = run_and_read(all.sim);
    throng_sim_destroy(all.sim);
    return error;
}

static throng_error run_model(throng_engine engine, const char *path)
{
    const throng_load_options options = {.engine = engine, .workers = engine == THRONG_FIBERS};
    throng_error error = {0};
    throng_model *model = throng_model_load(path, &options, &error);
    if (!model)
        return error;
    error = run_and_read(throng_model_sim(model));
    throng_model_destroy(model);
    return error;
}

int main(int argc, char **argv)
{
    if (argc == 1) {
        for (size_t i = 0; workloads[i].name; i++)
            puts(workloads[i].name);
        return 0;
    }
    throng_engine engine = THRONG_THREADS;
    while (engine < THRONG_FIBERS && strcmp(argv[1], throng_engine_name(engine)) != 0)
        engine++;
    throng_error error = {THRONG_BAD_MODEL,
                          "usage: library_loads ENGINE WORKLOAD COUNT | ENGINE model FILE"};
    if (argc == 4 && strcmp(argv[2], "model") == 0)
        error = run_model(engine, argv[3]);
    for (size_t i = 0; argc == 4 && workloads[i].name; i++)
        if (strcmp(argv[2], workloads[i].name) == 0)
            error = run_workload(engine, workloads[i].add, strtoll(argv[3], NULL, 10));
    if (error.status)
        fprintf(stderr, "%s\n", error.message);
    return (int)error.status;
}
