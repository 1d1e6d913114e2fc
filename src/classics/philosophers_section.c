/* The [philosophers] section: laying the table, its statistics, its deadlock and its invariants. */
#include "classics/philosophers.h"

#include <math.h>

enum { NAMED_IN_CYCLE = 8 };

/* ---- At safepoints ---- */

static void sum_up(throng_agent *self, void *object)
{
    dinner *table = object;
    int64_t eating = 0, hungry = 0;
    table->meals = table->waited = table->longest_wait = 0;
    table->fewest_meals = INT64_MAX;
    for (const place *each = table->places; each < table->places + table->count; each++) {
        eating += each->doing == EATING;
        hungry += each->doing > THINKING && each->doing < EATING;
        table->meals += each->meals;
        table->waited += each->waited;
        if (each->meals < table->fewest_meals)
            table->fewest_meals = each->meals;
        if (each->longest_wait > table->longest_wait)
            table->longest_wait = each->longest_wait;
    }
    throng_level_set(&table->eating, throng_now(self), eating);
    throng_level_set(&table->hungry, throng_now(self), hungry);
}

/* Only neighbours share a fork, so a cycle goes all round the table: each fork has a waiter, who
 * holds another. */
static bool is_deadlocked(const dinner *table)
{
    for (int64_t i = 0; i < table->count; i++)
        if (table->places[i].doing != TAKING_SECOND || !throng_first_caller(&table->forks[i].take))
            return false;
    return true;
}

static void report_cycle(throng_agent *self, const dinner *table)
{
    char cycle[THRONG_MESSAGE_SIZE] = "philosopher 1";
    size_t used = sizeof "philosopher 1" - 1;
    const place *waiter = table->places;
    for (int64_t i = 0; i < table->count && i < NAMED_IN_CYCLE; i++) {
        const table_fork *wanted = waiter->second;
        used += (size_t)snprintf(cycle + used, sizeof cycle - used,
                                 " -> fork %" PRId64 " -> philosopher %" PRId64, wanted->number,
                                 wanted->holder);
        waiter = &table->places[wanted->holder - 1];
    }
    if (table->count > NAMED_IN_CYCLE)
        snprintf(cycle + used, sizeof cycle - used, " -> and so on round the table");
    throng_report_deadlock(self, cycle,
                           throng_section_on_deadlock(table->philosophers.section) ==
                               THRONG_DEADLOCK_STOP);
}

static void inspect(throng_agent *self, void *object)
{
    sum_up(self, object);
    if (is_deadlocked(object))
        report_cycle(self, object);
}

static void verify(throng_agent *self, const void *object)
{
    const dinner *table = object;
    for (int64_t number = 1; number <= table->count; number++) {
        const place *its = &table->places[number - 1];
        const int held = (its->first->holder == number) + (its->second->holder == number);
        const bool eats = its->doing == EATING;
        if (eats ? held < 2 : held > 0 && (its->doing == THINKING || its->doing == SATED))
            CAST_BREAK(self, table->philosophers.section,
                       "philosopher %" PRId64 " %s, and holds %d of two forks\n"
                       "  a fork was taken or put down outside its protection",
                       number, eats ? "eats" : "is away from the table", held);
    }
}

static void restart(throng_agent *self, void *object)
{
    dinner *table = object;
    for (place *each = table->places; each < table->places + table->count; each++)
        each->meals = each->waited = each->longest_wait = 0;
    sum_up(self, table);
}

static void start(throng_agent *self, void *object)
{
    const dinner *table = object;
    role_fill(self, &table->philosophers, table->count, table->think);
}

static void keep(throng_archive *archive, void *object)
{
    dinner *table = object;
    const size_t count = throng_keep_row(archive, "places", (size_t)table->count);
    for (size_t i = 0; i < count; i++) {
        place *each = &table->places[i];
        throng_keep_next(archive);
        throng_keep_entry(archive, "fork", &table->forks[i].take);
        table->forks[i].holder =
            throng_keep_choice(archive, "holder", (size_t)table->forks[i].holder, count + 1);
        each->doing = throng_keep_choice(archive, "doing", each->doing, SATED + 1);
        throng_keep(archive, "hungry_since", &each->hungry_since);
        throng_keep(archive, "eaten", &each->eaten);
        throng_keep(archive, "meals", &each->meals);
        throng_keep(archive, "waited", &each->waited);
        throng_keep(archive, "longest_wait", &each->longest_wait);
    }
    throng_keep_close(archive);
    throng_keep_entry(archive, "door", &table->door.sit);
    throng_keep(archive, "seated", &table->door.seated);
    throng_keep(archive, "waited", &table->waited);
}

static void keep_philosopher(throng_archive *archive, throng_handle agent, void *state)
{
    const dinner *table = throng_shared_of(throng_archive_self(archive), agent);
    const member *who = state;
    member_keep(archive, agent, state);
    throng_archive_check(archive, who->number >= 1 && who->number <= table->count);
}

/* ---- The section ---- */

static double mean_wait(throng_agent *self, const void *object)
{
    (void)self;
    const dinner *table = object;
    return table->meals ? (double)table->waited / (double)table->meals : NAN;
}

static const throng_metric_def metrics[] = {
    {"meals", THRONG_METRIC_COUNT, offsetof(dinner, meals), NULL, 0, "Meals begun."},
    {"fewest_meals", THRONG_METRIC_COUNT, offsetof(dinner, fewest_meals), NULL, 0,
     "Those of the philosopher who has had the fewest."},
    {"mean_wait", THRONG_METRIC_DERIVED, 0, mean_wait, 1, "From getting hungry to eating."},
    {"longest_wait", THRONG_METRIC_COUNT, offsetof(dinner, longest_wait), NULL, 1,
     "The longest of those."},
    {"eating", THRONG_METRIC_LEVEL, offsetof(dinner, eating), NULL, 0, "Those with both forks."},
    {"hungry", THRONG_METRIC_LEVEL, offsetof(dinner, hungry), NULL, 0,
     "Those who wait for a seat or a fork."},
    {0}};

static void lay(dinner *table)
{
    for (int64_t i = 0; i < table->count; i++) {
        table_fork *left = &table->forks[i];
        table_fork *right = &table->forks[(i + 1) % table->count];
        left->number = i + 1;
        throng_protected_init(&left->guard, THRONG_RANK_STATION);
        throng_entry_init(&left->take, &fork_take, &left->guard, left);
        const bool swapped = table->first == FIRST_LOWER && right < left;
        table->places[i] =
            (place){.first = swapped ? right : left, .second = swapped ? left : right};
    }
    throng_protected_init(&table->door.guard, THRONG_RANK_STATION);
    throng_entry_init(&table->door.sit, &footman_sit, &table->door.guard, &table->door);
}

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {.metrics = metrics,
                                             .start = start,
                                             .settle = sum_up,
                                             .restart = restart,
                                             .verify = verify,
                                             .inspect = inspect,
                                             .portray = dinner_portray,
                                             .keep = keep};
    const throng_kind_def philosopher = {.name = "philosopher",
                                         .state_size = sizeof(member),
                                         .step = philosopher_step,
                                         .describe = philosopher_describe,
                                         .keep = keep_philosopher};
    throng_sim *sim = throng_section_sim(section);
    dinner *table = throng_section_object(section);
    const size_t count = (size_t)table->count;
    table->forks = throng_alloc(sim, count, sizeof *table->forks);
    table->places = throng_alloc(sim, count, sizeof *table->places);
    const throng_label_def forks = {"fork", table->forks, sizeof *table->forks, count, .from = 1};
    if (!table->forks || !table->places || !throng_label_add(sim, &forks) ||
        !throng_label_guard(sim, &table->door.guard, "the footman") ||
        !role_add(&table->philosophers, section, philosopher) ||
        !cast_enrol(section, &entity, &table->guard))
        return false;
    lay(table);
    dinner_stage(table);
    cast_gauge(section, "eating", CAST_GREEN, true);
    cast_gauge(section, "hungry", CAST_ORANGE, true);
    cast_gauge(section, "meals", CAST_BLUE, false);
    return true;
}

static const throng_key_def keys[] = {
    {"count", THRONG_KEY_INTEGER, offsetof(dinner, count), .fixed = true, .fallback = "5", .min = 2,
     .max = CAST_LIMIT, .help = "Philosophers, and forks."},
    {"meals", THRONG_KEY_LIMIT, offsetof(dinner, meal_limit), .fixed = true, .fallback = "3",
     .min = 1, .max = INFINITY, .help = "How often each one eats."},
    {"think", THRONG_KEY_FORMULA, offsetof(dinner, think), .unit = "time", .fallback = "3",
     .help = "The time before each meal."},
    {"eat", THRONG_KEY_FORMULA, offsetof(dinner, eat), .unit = "time", .fallback = "2",
     .help = "The time for which a meal needs both forks."},
    {"first_fork", THRONG_KEY_CHOICE, offsetof(dinner, first), .fixed = true, .fallback = "left",
     .words = "left lower",
     .help =
         "Which fork each takes first; taking the one with the lower number prevents deadlock."},
    {"seats", THRONG_KEY_LIMIT, offsetof(dinner, door.seats), .fixed = true,
     .fallback = "unlimited", .min = 1, .max = INFINITY,
     .help = "A footman lets only this many sit down at once; fewer than all prevents deadlock."},
    {0}};

const throng_section_kind throng_philosophers_kind = {
    .name = "philosophers",
    .help = "The dining philosophers: each needs the forks on both sides, and takes one at a time.",
    .object_size = sizeof(dinner),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .palette = {.heading = "Classics", .starter = "count = 5", .glyph = "φ", .colour = 0xb493d6}};
