/* What happens at an instant: switches take their new sides, and cells jump, until all is still. */
#include "signals/diagram.h"
#include "throng/stepping.h"

#include <math.h>
#include <string.h>

enum { MOST_ROUNDS = 200 };

/* A pivot this small is 0 but for rounding. */
static const double VANISHING_PIVOT = 1e-14;

static void read_clock(const diagram *d, double *frame, moment when)
{
    frame[d->slot_of[d->now]] = ((double)when.tick + when.fraction) / d->ticks_per_unit;
    for (size_t i = 0; i < d->sources.count; i++)
        frame[d->slot_of[d->sources.items[i].out]] = source_value(&d->sources.items[i], when);
}

void frame_evaluate(const diagram *d, double *frame, throng_time time)
{
    read_clock(d, frame, (moment){time, time, 0});
    batches_run(d->code.whole.items, d->code.whole.count, d->tables.items, frame);
}

static void read_clock_in_plan(diagram *d, double offset)
{
    const throng_time whole = (throng_time)offset;
    read_clock(d, d->frame, (moment){d->plan.from, d->plan.from + whole, offset - (double)whole});
}

void frame_flow(diagram *d, double offset)
{
    read_clock_in_plan(d, offset);
    batches_run(d->code.smooth.items, d->code.smooth.count, d->tables.items, d->frame);
}

void frame_drive(diagram *d, double offset)
{
    read_clock_in_plan(d, offset);
    batches_run(d->code.driving.items, d->code.driving.count, d->tables.items, d->frame);
}

void frame_trace(const diagram *d, double *values)
{
    const double *frame = d->frame;
    const slot *traced = d->traced;
    for (size_t i = 0, count = d->traced_count; i < count; i += 2) {
        values[i] = frame[traced[i]];
        values[i + 1] = frame[traced[i + 1]];
    }
}

static void evaluate_memory(diagram *d)
{
    memcpy(d->frame, d->memory, d->memory_size * sizeof *d->frame);
    frame_evaluate(d, d->frame, d->plan.from);
}

static bool store(diagram *d, wire target, double value)
{
    double *place = &d->memory[d->slot_of[target]];
    const bool changes = !is_same(*place, value);
    *place = value;
    return changes;
}

/* Returns one that changed. A loop that diverges is stopped short of infinity, where it would seem
 * to have settled. */
static const block *take_initials(diagram *d)
{
    const block *restless = NULL;
    for (size_t i = 0; i < d->cells.count; i++) {
        const cell *each = &d->cells.items[i];
        const double before = d->memory[d->slot_of[each->value]];
        const double first = d->frame[d->slot_of[each->initial]];
        const bool diverges = isinf(first) && isfinite(before) && fabs(before) > 1;
        if (each->fresh && (diverges || store(d, each->value, first)))
            restless = each->owner;
    }
    return restless;
}

void instant_initialise(diagram *d, bool final)
{
    const block *restless = d->blocks.items[0];
    for (int round = 0; restless && round < MOST_ROUNDS; round++) {
        evaluate_memory(d);
        restless = take_initials(d);
    }
    for (size_t i = 0; final && i < d->cells.count; i++)
        d->cells.items[i].fresh = false;
    if (final && restless)
        diagram_fail(d, restless->index,
                     "its first value rests on itself, or on a chain of over 200 others",
                     "give it an `initial` value that is a number");
}

/* All read the frame as it was, so their order does not matter. Returns one that changed a cell. */
static const block *make_jumps(throng_agent *self, diagram *d)
{
    const block *restless = NULL;
    for (size_t i = 0; i < d->jumps.count; i++) {
        const jump *each = &d->jumps.items[i];
        if (!islessgreater(d->frame[d->slot_of[each->when]], 0))
            continue;
        diagram_check_overflow(d, each->owner->index, d->frame[d->slot_of[each->target]],
                               d->frame[d->slot_of[each->value]]);
        if (store(d, each->target, d->frame[d->slot_of[each->value]]))
            restless = each->owner;
        if (each->causes == EFFECT_STOP)
            throng_reach_limit(self);
        else if (each->causes == EFFECT_PAUSE)
            throng_break(self, throng_section_name(each->owner->section));
    }
    return restless;
}

/* Goes back along what a block reads, to the first that has no value although its inputs do. */
static uint32_t origin_of_void(const diagram *d, uint32_t index)
{
    for (size_t hops = 0; hops < d->blocks.count; hops++) {
        const block *b = d->blocks.items[index];
        const uint32_t reader = index;
        for (size_t i = 0; i < b->link_count && index == reader; i++) {
            const size_t from = d->links.items[b->first_link + i].from_block;
            if (from != THRONG_NO_BLOCK && !isfinite(d->frame[d->traced[from]]))
                index = (uint32_t)from;
        }
        if (index == reader)
            break;
    }
    return index;
}

static void check_frame(diagram *d)
{
    for (size_t i = 0; i < d->pivots.count && !d->failed; i++)
        if (fabs(d->frame[d->pivots.items[i].value]) < VANISHING_PIVOT)
            diagram_report_singular(d, d->pivots.items[i].of, d->plan.from);
    for (size_t i = 0; i < d->state_count && !d->failed; i++)
        if (!isfinite(d->frame[i]) || !isfinite(d->frame[d->rate_slots[i]]))
            diagram_fail(d, origin_of_void(d, d->state_owners[i]),
                         "it gave no finite number, and that cannot be integrated",
                         "use if(...) or max(0, ...) to avoid a division by 0, the root of a "
                         "negative number, or a metric without data yet");
}

static void arm(diagram *d)
{
    switches_arm(d);
    frame_trace(d, d->plan.seen.start);
    sharps_note(d, STEP_START);
    for (size_t i = 0; i < d->state_count; i++)
        d->plan.rates[0][i] = d->frame[d->rate_slots[i]];
}

void instant_load(diagram *d)
{
    evaluate_memory(d);
    arm(d);
}

void instant_settle(throng_agent *self, diagram *d)
{
    const block *restless = d->blocks.items[0];
    for (int round = 0; restless && round < MOST_ROUNDS; round++) {
        evaluate_memory(d);
        restless = make_jumps(self, d);
    }
    if (restless)
        diagram_fail(d, restless->index, "it jumps again and again within one instant",
                     "put a [delay] or a [sample] in the loop that resets or switches it");
    check_frame(d);
    arm(d);
}
