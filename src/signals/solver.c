/* The agent that takes a diagram through time, and the entity that it belongs to. */
#include "signals/diagram.h"
#include "throng/stepping.h"

#include <math.h>
#include <string.h>

/* The first step is this share of the longest, so that it cannot stride over anything. */
static const double FIRST_STRIDE = 1e-4;

/* ---- Inputs ---- */

double input_follow(throng_agent *self, const input *in)
{
    throng_sim *sim = throng_sim_of(self);
    return self == throng_observer(sim) ? throng_metric_value(sim, throng_probe_metric(in->probe))
                                        : throng_probe_read(self, in->probe);
}

/* Outside the guard, since these may read the diagram itself. A draw follows from its period's
 * number, so it has no stream to keep. */
static void fetch_inputs(throng_agent *self, diagram *d, throng_time time, bool all)
{
    for (size_t i = 0; i < d->inputs.count; i++) {
        input *in = &d->inputs.items[i];
        const throng_time periods = time / in->period;
        if (in->type == INPUT_WARM)
            in->fetched = time >= throng_sim_settings(d->sim)->warmup;
        if (!all && periods == d->plan.from / in->period)
            continue;
        throng_stream stream = throng_stream_from(throng_key_of_child(in->key, (uint64_t)periods));
        if (in->type == INPUT_DRAWN)
            in->fetched = throng_term_draw(in->draw, self, &stream);
        else if (in->type == INPUT_DRIFTING)
            in->fetched = input_follow(self, in);
        else if (in->type == INPUT_PERIODS)
            in->fetched = (double)periods;
    }
}

/* Under the guard. Whether any differs from what the plan holds. */
static bool follow_inputs(throng_agent *self, diagram *d)
{
    bool changed = false;
    for (size_t i = 0; i < d->inputs.count; i++) {
        input *in = &d->inputs.items[i];
        if (in->type == INPUT_FOLLOWED)
            in->fetched = input_follow(self, in);
        changed |= !is_same(in->fetched, d->memory[d->slot_of[in->value]]);
    }
    return changed;
}

static void hold_inputs(diagram *d)
{
    for (size_t i = 0; i < d->inputs.count; i++)
        d->memory[d->slot_of[d->inputs.items[i].value]] = d->inputs.items[i].fetched;
    floors_update(d);
}

/* ---- Steps ---- */

static void check_pivots(diagram *d, throng_time time)
{
    plan_probe(d, (double)(time - d->plan.from));
    for (size_t i = 0; i < d->pivots.count && !d->failed; i++) {
        const pivot *each = &d->pivots.items[i];
        if (d->frame[each->is_negative] == (d->frame[each->value] >= 0))
            diagram_report_singular(d, each->of, time);
    }
}

static void extend_history(diagram *d, history *past)
{
    const size_t count = past->pieces.count;
    const piece *before = count ? &past->pieces.items[count - 1] : &past->latest;
    diagram_check_overflow(d, past->owner, before->values[PIECE_POINTS - 1],
                           past->latest.values[PIECE_POINTS - 1]);
    if (!history_append(past, past->latest))
        d->failed = !diagram_out_of_memory(d);
}

/* Ends the step at a time within the plan. */
static void solver_advance(diagram *d, throng_time time)
{
    step_plan *plan = &d->plan;
    if (time == plan->from)
        return;
    const trace seen = survey_until(d, time);
    statistics_add(d->records, d->blocks.count, seen, 0, (double)(time - plan->from));

    survey_pieces(d, time);
    if (plan->flips && time == plan->to && d->pivots.count)
        check_pivots(d, time);
    for (size_t i = 0; i < d->histories.count; i++)
        extend_history(d, d->histories.items[i]);
    plan_states(d, (double)(time - plan->from), d->memory);

    plan->from = time;
    plan->stride = plan->next_stride;
    plan->worthwhile = plan->next_worthwhile;
}

static void swap(double **one, double **other)
{
    double *const first = *one;
    *one = *other;
    *other = first;
}

/* Returns whether anything may have jumped. */
static bool end_step(throng_agent *self, diagram *d, throng_time time, bool changed)
{
    step_plan *plan = &d->plan;
    const bool complete = time == plan->to && !d->unsettled;
    const bool jumps = changed || !complete || plan->flips || time == plan->next_break;
    solver_advance(d, time);
    const throng_time warmup = throng_sim_settings(d->sim)->warmup;
    if (time >= warmup && d->counted_from < warmup)
        statistics_clear(d, time);
    if (complete)
        pace_note_step(d);
    d->unsettled = false;
    if (jumps) {
        hold_inputs(d);
        instant_settle(self, d);
    } else {
        swap(&plan->rates[0], &plan->rates[STAGES - 1]);
        swap(&plan->seen.start, &plan->seen.end);
        sharps_move_on(d);
    }
    plan_step(d);
    return jumps;
}

/* Where clocks run free it may be roused before its plan's start, or wake after its end. */
throng_wait solver_step(throng_agent *self)
{
    diagram *d = throng_shared(self);
    if (d->failed)
        return throng_doze_lightly(self, THRONG_NEVER);
    const throng_time time = plan_clamp(d, throng_now(self));
    fetch_inputs(self, d, time, false);
    throng_enter(self, &d->guard);
    const bool changed = follow_inputs(self, d);
    const bool ends = changed || d->unsettled || time == d->plan.to;
    if (ends && end_step(self, d, time, changed))
        throng_leave(self, &d->guard);
    else
        throng_leave_quietly(self, &d->guard);
    for (size_t i = 0; ends && throng_is_stepped(self) && i < d->in_order.count; i++)
        throng_small_step(self, throng_section_name(d->in_order.items[i]->section));
    return throng_doze_lightly(self, d->failed ? THRONG_NEVER : d->plan.to);
}

/* ---- At safepoints ---- */

/* Draws may read signals, which then have the values of the first round. */
void solver_begin(throng_agent *self, diagram *d)
{
    d->begun = d->unsettled = true;
    d->plan.to = d->plan.from;
    d->plan.flips = false;
    if (!d->plan.stride)
        d->plan.stride = (throng_time)fmax(
            FIRST_STRIDE * fmin((double)d->stepping.longest, d->ticks_per_unit), 1);
    for (int round = 0; round < 2 && !d->failed; round++) {
        d->viewed_at = -1;
        if (round > 0)
            fetch_inputs(self, d, d->plan.from, true);
        follow_inputs(self, d);
        hold_inputs(d);
        instant_initialise(d, round > 0);
    }
    d->viewed_at = d->surveyed_at = -1;
}

bool block_assign(throng_agent *self, void *object, const char *metric, double value,
                  throng_error *error)
{
    const block *b = object;
    diagram *d = b->of;
    size_t which = 0;
    while (which < MOST_CELLS && !(b->cells[which] && strcmp(b->type->cells[which], metric) == 0))
        which++;
    if (which == MOST_CELLS || d->failed)
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "it follows from other values\n  set a state, such as an "
                                "integrator's value or a tank's level, or a key");
    solver_advance(d, plan_clamp(d, throng_now(self)));
    d->memory[d->slot_of[d->cells.items[b->cells[which] - 1].value]] = value;
    solver_begin(self, d);
    throng_rouse(self, d->solver);
    return true;
}

void solver_watch(throng_agent *self, diagram *d, input *in)
{
    if (in->type == INPUT_FOLLOWED)
        in->lookout = throng_probe_watch(self, in->probe, d->solver, NULL);
}

static void prepare(throng_agent *self, void *object)
{
    (void)self;
    diagram_report_fault(object);
}

static void start(throng_agent *self, void *object)
{
    diagram *d = object;
    d->solver = throng_spawn(self, d->solver_kind,
                             throng_key_of_name(throng_section_key(d->run), "solver"));
    if (!d->solver)
        return;
    for (size_t i = 0; i < d->cells.count; i++)
        d->cells.items[i].fresh = true;
    memset(d->memory, 0, d->memory_size * sizeof *d->memory);
    solver_begin(self, d);
    for (size_t i = 0; i < d->inputs.count; i++)
        solver_watch(self, d, &d->inputs.items[i]);
    throng_release(self, d->solver, throng_sleep(self, 0));
}

static bool expects(throng_agent *self, void *object)
{
    (void)self;
    return diagram_persists(object);
}

const throng_entity_def diagram_entity = {.prepare = prepare,
                                          .start = start,
                                          .expects = expects,
                                          .portray = diagram_portray,
                                          .destroy = diagram_destroy,
                                          .keep = diagram_keep,
                                          .resume = diagram_resume};
