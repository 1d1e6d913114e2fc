/* Loads a model anew, conducts it with an eye on the clock, and judges how it ended. */
#include "experiment/attempt.h"

#include <math.h>
#include <stdlib.h>

enum { CALLS_PER_GLANCE = 256 }; /* at the wall clock */

bool attempt_runner_open(attempt_runner *own, const throng_model *model, const run_request *request)
{
    *own = (attempt_runner){.model = model,
                            .request = *request,
                            .stage = throng_stage_create(ATTEMPT_MAX_LANES),
                            .lodging = throng_lodging_create()};
    own->request.load.engine = THRONG_THREADS;
    own->request.load.lodging = own->lodging;
    return own->stage && own->lodging;
}

void attempt_runner_close(attempt_runner *own)
{
    throng_stage_destroy(own->stage);
    throng_lodging_destroy(own->lodging);
    free(own->tape.items);
}

bool cutoff_has_come(const cutoff *rule)
{
    return (rule->dismissed && atomic_load(rule->dismissed)) ||
           (rule->wanted_below && rule->number >= atomic_load(rule->wanted_below)) ||
           wall_now() >= rule->deadline;
}

/* ---- Moves ---- */

uint64_t moves_enabled(const throng_move *moves, size_t count)
{
    uint64_t lanes = 0;
    for (size_t i = 0; i < count; i++)
        lanes |= (uint64_t)!moves[i].blocked << moves[i].lane;
    return lanes;
}

size_t plain_lane(uint64_t lanes, size_t last)
{
    return lanes >> last & 1 ? last : (size_t)__builtin_ctzll(lanes);
}

size_t move_of_lane(const throng_move *moves, size_t lane)
{
    size_t index = 0;
    while (moves[index].lane != lane)
        index++;
    return index;
}

/* ---- Between the engine and the chooser ---- */

typedef struct {
    const attempt_def *def;
    attempt *result;
    choice_tape *tape;
    throng_metric deadlock_at;
    unsigned calls;
    bool over; /* something has been found, so rounds and moves no longer count */
} usher;

static void glance(usher *own, throng_agent *self)
{
    own->over |= throng_failure(throng_sim_of(self)) != NULL;
    if (++own->calls % CALLS_PER_GLANCE == 0 && cutoff_has_come(&own->def->stop)) {
        own->result->cut = true;
        throng_reach_limit(self);
    }
}

static size_t choose(void *context, throng_agent *self, const throng_move *moves, size_t count)
{
    usher *own = context;
    const throng_chooser *inner = &own->def->chooser;
    glance(own, self);
    own->result->moves += !own->over;
    const size_t chosen = inner->choose(inner->context, self, moves, count);
    if (count > 1 && lanes_are_several(moves_enabled(moves, count)) &&
        !ARRAY_PUSH(*own->tape, (uint8_t)chosen))
        throng_out_of_memory(throng_sim_of(self));
    return chosen;
}

static void begin_round(void *context, throng_agent *self, const throng_round *round)
{
    usher *own = context;
    attempt *result = own->result;
    const throng_chooser *inner = &own->def->chooser;
    glance(own, self);
    own->over |= !isnan(throng_metric_value(throng_sim_of(self), own->deadlock_at));
    result->rounds += !own->over;
    result->crowded |= round->crowded;
    result->cut_in |= round->cuts_in;
    if (round->count > result->widest)
        result->widest = round->count;
    if (own->over || result->rounds == own->def->last_round) {
        result->cut = true;
        throng_reach_limit(self);
    }
    if (inner->round)
        inner->round(inner->context, self, round);
}

static const throng_chooser *inner_of(const void *context)
{
    return &((const usher *)context)->def->chooser;
}

static void release(void *context, const void *object, bool waits)
{
    inner_of(context)->release(inner_of(context)->context, object, waits);
}

static void hear(void *context, throng_agent *self, const char *words)
{
    inner_of(context)->hear(inner_of(context)->context, self, words);
}

static void witness(void *context, throng_agent *self, const throng_event *event)
{
    inner_of(context)->witness(inner_of(context)->context, self, event);
}

/* ---- The run ---- */

void attempt_lacks_memory(attempt *result)
{
    result->found = FOUND_ERROR;
    result->error.status = THRONG_OK;
    throng_error_set(&result->error, THRONG_SYSTEM_FAILURE,
                     "throng: out of memory while exploring\n  shorten the run with --until");
}

static void judge(throng_sim *sim, const usher *own, const throng_result *run, attempt *result)
{
    result->time = run->time;
    if (run->stop == THRONG_STOP_FAILED) {
        result->error = run->error;
        result->found =
            run->error.status == THRONG_BROKEN_INVARIANT ? FOUND_BROKEN_INVARIANT : FOUND_ERROR;
    } else if (run->deadlock) {
        const double units = throng_metric_value(sim, own->deadlock_at);
        result->time = llround(units * (double)throng_sim_settings(sim)->ticks_per_unit);
        result->found = FOUND_DEADLOCK;
        throng_error_set(&result->error, THRONG_BROKEN_INVARIANT, "%s", run->deadlock);
    }
}

static void conduct(attempt_runner *own, throng_model *model, const attempt_def *def,
                    attempt *result)
{
    throng_sim *sim = throng_model_sim(model);
    usher between = {.def = def, .result = result, .tape = &own->tape};
    throng_metric_find(sim, "run.deadlock_at", &between.deadlock_at);
    throng_conduct(sim, own->stage,
                   (throng_chooser){.choose = choose,
                                    .round = begin_round,
                                    .context = &between,
                                    .release = def->chooser.release ? release : NULL,
                                    .hear = def->chooser.hear ? hear : NULL,
                                    .witness = def->chooser.witness ? witness : NULL});
    if (!def->record) {
        judge(sim, &between, throng_run(sim), result);
        return;
    }
    recording out = {0};
    throng_error trouble = {0};
    if (recording_open(&out, def->record, model, &own->request, &trouble)) {
        const throng_result *run = throng_run(sim);
        judge(sim, &between, run, result);
        recording_conclude(&out, run, &trouble);
    }
    recording_close(&out);
    if (trouble.status) {
        result->found = FOUND_ERROR;
        result->error = trouble;
    }
}

static void conduct_and_test(attempt_runner *own, throng_model *model, const attempt_def *def,
                             attempt *result)
{
    const size_t count = own->request.requirement_count;
    const throng_condition **conditions =
        throng_alloc(throng_model_sim(model), count, sizeof(const throng_condition *));
    for (size_t i = 0; conditions && i < count; i++)
        conditions[i] = throng_model_condition(model, "--require", own->request.requirements[i],
                                               &result->error);
    if (!conditions) {
        attempt_lacks_memory(result);
    } else if (result->error.status) {
        result->found = FOUND_ERROR;
    } else {
        conduct(own, model, def, result);
    }
    for (size_t i = 0; conditions && i < count && !result->found && !result->cut; i++) {
        result->requirement = i;
        if (!throng_condition_holds(conditions[i], &result->error))
            result->found = FOUND_UNMET_REQUIREMENT;
    }
}

void attempt_run(attempt_runner *own, const attempt_def *def, attempt *result)
{
    *result = (attempt){0};
    own->tape.count = 0;
    own->request.load.workers = def->lanes;
    throng_model *model = throng_model_reload(own->model, &own->request.load, &result->error);
    if (model)
        conduct_and_test(own, model, def, result);
    else
        result->found = FOUND_ERROR;
    throng_model_destroy(model);
}
