/* A first schedule sizes up the model. Then one thread searches exhaustively, and others draw lots.
 * The exhaustive search changes the last choice first, so lots are what find an early fault in a
 * long run. */
#include "experiment/search.h"

#include "base/allowance.h"
#include "experiment/partial_order_reduction.h"
#include "experiment/sampling.h"

#include <pthread.h>
#include <stdlib.h>

enum { FIRST_LANES = 8, SPARE_LANES = 2, MAX_SEEKERS = 64, BEAT = WALL_SECOND / 4 };

const char *const search_method_names[SEARCH_METHODS] = {"all", "exhaustive", "random", "pct"};

typedef struct {
    const search_def *def;
    const attempt_runner *pattern;
    wall_time began, deadline;

    /* Set by the first schedule, before any other. */
    int lanes;
    uint64_t choices;

    _Atomic int64_t wanted_below, drawn, tried[SEARCH_METHODS];
    atomic_int at_work;
    bell done;

    pthread_mutex_t lock; /* guards the rest, and the lowering of `wanted_below` */
    search_result *result;
    int64_t concluded_at;
    choice_tape tape;
    bool walk_crowded;
} hunt;

/* Both kinds of seeker take every other number, when both are at work. */
static int64_t number_of(const hunt *all, int64_t rank, bool drawn)
{
    return all->def->method == SEARCH_ALL ? 2 * rank + drawn - 1 : rank;
}

static cutoff curfew_of(const hunt *all, int64_t number)
{
    return (cutoff){all->deadline, all->def->dismissed, &all->wanted_below, number};
}

/* Under the lock. Whether it is the earliest conclusion so far. */
static bool conclude(hunt *all, int64_t number, search_ending ending)
{
    if (number >= all->concluded_at)
        return false;
    all->concluded_at = number;
    all->result->ending = ending;
    atomic_store(&all->wanted_below, ending == SEARCH_FOUND ? number : 0);
    return true;
}

/* False if this seeker is to stop. */
static bool file_attempt(hunt *all, attempt_runner *room, const attempt_def *def,
                         const attempt *outcome, search_method method, int64_t rank)
{
    if (!outcome->cut || outcome->found)
        atomic_fetch_add(&all->tried[method], 1);
    if (!outcome->found && !outcome->crowded && !outcome->cut_in && def->stop.number > 0)
        return !outcome->cut;
    pthread_mutex_lock(&all->lock);
    search_result *result = all->result;
    result->crowded |= outcome->crowded;
    result->cut_in |= outcome->cut_in;
    if (def->stop.number == 0) {
        result->reached = outcome->time;
        result->raced = room->tape.count > 0;
    }
    if (outcome->found && conclude(all, def->stop.number, SEARCH_FOUND)) {
        result->finder = method;
        result->number = rank;
        result->example = (counterexample){.lanes = def->lanes, .outcome = *outcome};
        const choice_tape spare = all->tape;
        all->tape = room->tape;
        room->tape = spare;
    }
    pthread_mutex_unlock(&all->lock);
    return !outcome->found && !outcome->cut;
}

/* ---- Seekers ---- */

static throng_key lots_of(const hunt *all, int64_t rank)
{
    return throng_key_of_child(throng_key_of_name(all->def->seed, "schedule"), (uint64_t)rank);
}

static void draw_schedules(hunt *all, attempt_runner *room)
{
    const search_method asked = all->def->method;
    for (;;) {
        const int64_t rank = atomic_fetch_add(&all->drawn, 1);
        attempt_def def = {.lanes = all->lanes, .stop = curfew_of(all, number_of(all, rank, true))};
        if (cutoff_has_come(&def.stop))
            return;
        const bool by_pct = asked == SEARCH_PCT || (asked == SEARCH_ALL && rank % 2);
        sampler lots;
        def.chooser = by_pct
                          ? sampler_by_pct(&lots, lots_of(all, rank), all->def->depth, all->choices)
                          : sampler_at_random(&lots, lots_of(all, rank));
        attempt outcome;
        attempt_run(room, &def, &outcome);
        if (!file_attempt(all, room, &def, &outcome, by_pct ? SEARCH_PCT : SEARCH_RANDOM,
                          (asked == SEARCH_ALL ? rank / 2 : rank) + 1))
            return;
    }
}

static void finish_walk(hunt *all, const reduction *walk, int lanes, bool crowded)
{
    const bool complete = !walk->too_deep && !walk->unrepeatable && !walk->out_of_memory;
    if (!complete && all->def->method == SEARCH_ALL)
        return;
    pthread_mutex_lock(&all->lock);
    if (all->concluded_at == INT64_MAX) {
        const search_ending whole =
            crowded || all->result->cut_in ? SEARCH_PARTIAL : SEARCH_EXHAUSTED;
        conclude(all, INT64_MAX - 1, complete ? whole : SEARCH_INCONCLUSIVE);
        all->result->lanes = lanes;
        all->walk_crowded = crowded;
    }
    pthread_mutex_unlock(&all->lock);
}

static void walk_schedules(hunt *all, attempt_runner *room)
{
    reduction walk = {0};
    attempt_def def = {.lanes = all->lanes};
    bool crowded = false;
    for (int64_t rank = 1;; rank++) {
        def.stop =
            curfew_of(all, all->def->method == SEARCH_ALL ? number_of(all, rank, false) : rank - 1);
        if (def.stop.number > 0 && cutoff_has_come(&def.stop))
            break;
        attempt outcome;
        def.chooser = reduction_chooser(&walk);
        attempt_run(room, &def, &outcome);
        if (!file_attempt(all, room, &def, &outcome, SEARCH_EXHAUSTIVE, rank))
            break;
        if (outcome.crowded && !all->def->lanes && def.lanes < ATTEMPT_MAX_LANES) {
            def.lanes = ATTEMPT_MAX_LANES;
            reduction_free(&walk);
            continue;
        }
        crowded |= outcome.crowded;
        if (!reduction_advance(&walk)) {
            finish_walk(all, &walk, def.lanes, crowded);
            break;
        }
    }
    reduction_free(&walk);
}

/* The first that is drawn. It tells how many lanes are needed, and how long a run is. PCT has to
 * know that beforehand, so its first has no changes of priority. */
static void size_up(hunt *all, attempt_runner *room)
{
    const search_method method = all->def->method == SEARCH_PCT ? SEARCH_PCT : SEARCH_RANDOM;
    sampler lots;
    const attempt_def def = {.chooser = method == SEARCH_PCT
                                            ? sampler_by_pct(&lots, lots_of(all, 0), 1, 0)
                                            : sampler_at_random(&lots, lots_of(all, 0)),
                             .lanes = all->def->lanes ? all->def->lanes : ATTEMPT_MAX_LANES,
                             .stop = curfew_of(all, 0)};
    attempt outcome;
    attempt_run(room, &def, &outcome);
    all->choices = room->tape.count;
    all->lanes = (int)outcome.widest + SPARE_LANES;
    if (all->def->lanes || outcome.crowded || all->lanes > ATTEMPT_MAX_LANES)
        all->lanes = def.lanes;
    if (!file_attempt(all, room, &def, &outcome, method, 1))
        atomic_store(&all->wanted_below, 0);
    else if (all->choices == 0)
        finish_walk(all, &(reduction){0}, all->lanes, outcome.crowded);
}

/* ---- Threads ---- */

typedef struct {
    hunt *all;
    void (*seek)(hunt *all, attempt_runner *room);
    attempt_runner room;
    pthread_t thread;
    bool started;
} seeker;

static void *work(void *argument)
{
    seeker *me = argument;
    me->seek(me->all, &me->room);
    if (atomic_fetch_sub(&me->all->at_work, 1) == 1)
        bell_ring(&me->all->done);
    return NULL;
}

static int64_t tried_in_all(const hunt *all)
{
    int64_t sum = 0;
    for (size_t method = 0; method < SEARCH_METHODS; method++)
        sum += atomic_load(&all->tried[method]);
    return sum;
}

static double seconds_spent(const hunt *all)
{
    return (double)(wall_now() - all->began) / WALL_SECOND;
}

static void start(hunt *all, seeker *one)
{
    one->all = all;
    one->started = attempt_runner_open(&one->room, all->pattern->model, &all->pattern->request) &&
                   pthread_create(&one->thread, NULL, work, one) == 0;
    if (one->started)
        return;
    attempt outcome = {.found = FOUND_ERROR};
    throng_error_set(&outcome.error, THRONG_SYSTEM_FAILURE,
                     "throng: cannot start a thread to explore with\n"
                     "  raise the limits on processes and memory");
    file_attempt(all, &one->room, &(attempt_def){.stop.number = -1}, &outcome, SEARCH_RANDOM, 0);
    if (atomic_fetch_sub(&all->at_work, 1) == 1)
        bell_ring(&all->done);
}

static void employ(hunt *all, seeker *team, int count)
{
    atomic_store(&all->at_work, count);
    for (int i = 0; i < count; i++)
        start(all, &team[i]);
    while (atomic_load(&all->at_work) > 0) {
        bell_wait(&all->done, wall_now() + BEAT);
        if (all->def->progress)
            all->def->progress(tried_in_all(all), seconds_spent(all), all->def->seconds);
    }
    for (int i = 0; i < count; i++) {
        if (team[i].started)
            pthread_join(team[i].thread, NULL);
        attempt_runner_close(&team[i].room);
    }
}

static void seek(hunt *all)
{
    const search_method method = all->def->method;
    if (method != SEARCH_EXHAUSTIVE)
        employ(all, &(seeker){.seek = size_up}, 1);
    if (atomic_load(&all->wanted_below) == 0)
        return;

    int count = core_allowance();
    if (count > MAX_SEEKERS)
        count = MAX_SEEKERS;
    if (method == SEARCH_EXHAUSTIVE || (method == SEARCH_ALL && count == 1))
        count = method == SEARCH_ALL ? 2 : 1;
    seeker team[MAX_SEEKERS] = {0};
    for (int i = 0; i < count; i++)
        team[i].seek = i == 0 && method <= SEARCH_EXHAUSTIVE ? walk_schedules : draw_schedules;
    employ(all, team, count);
}

static search_ending ending_without_conclusion(const hunt *all)
{
    if (all->def->dismissed && atomic_load(all->def->dismissed))
        return SEARCH_DISMISSED;
    return wall_now() >= all->deadline ? SEARCH_OUT_OF_TIME : SEARCH_OUT_OF_SCHEDULES;
}

void search_run(attempt_runner *own, const search_def *def, search_result *result)
{
    *result = (search_result){0};
    hunt all = {.def = def,
                .pattern = own,
                .began = wall_now(),
                .lanes = def->lanes ? def->lanes : FIRST_LANES,
                .wanted_below = def->most_schedules,
                .drawn = 1,
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .result = result,
                .concluded_at = INT64_MAX};
    all.deadline = all.began + (wall_time)(def->seconds * WALL_SECOND);
    seek(&all);

    result->seconds = seconds_spent(&all);
    for (size_t method = 0; method < SEARCH_METHODS; method++)
        result->tried[method] = method == SEARCH_ALL ? tried_in_all(&all) : all.tried[method];
    if (all.concluded_at == INT64_MAX)
        result->ending = ending_without_conclusion(&all);
    if (result->ending == SEARCH_EXHAUSTED || result->ending == SEARCH_PARTIAL)
        result->crowded = all.walk_crowded;
    else
        result->lanes = result->ending == SEARCH_FOUND ? result->example.lanes : all.lanes;
    if (result->ending == SEARCH_FOUND && result->example.outcome.found != FOUND_ERROR)
        counterexample_transcribe(own, &result->example, &all.tape);
    free(all.tape.items);
}
