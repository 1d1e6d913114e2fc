/* Growth and decay. At each location the fields that rest on each other are one system of ordinary
 * differential equations, solved by the Runge-Kutta pair of Cash and Karp. A stretch of locations
 * shares its substeps, which shrink until the estimated error is small everywhere in it. */
#include "ecology/field_set.h"

#include <math.h>
#include <string.h>

enum { STAGES = 6, MOST_SUBSTEPS = 20000 };

static const double WHEN[STAGES] = {0, 1. / 5, 3. / 10, 3. / 5, 1, 7. / 8};
/* The last row gives the result. */
static const double WEIGHTS[STAGES + 1][STAGES] = {
    {0},
    {1. / 5},
    {3. / 40, 9. / 40},
    {3. / 10, -9. / 10, 6. / 5},
    {-11. / 54, 5. / 2, -70. / 27, 35. / 27},
    {1631. / 55296, 175. / 512, 575. / 13824, 44275. / 110592, 253. / 4096},
    {37. / 378, 0, 250. / 621, 125. / 594, 0, 512. / 1771}};
static const double ERROR_WEIGHTS[STAGES] = {
    -277. / 64512, 0, 6925. / 370944, -6925. / 202752, -277. / 14336, 277. / 7084};

/* The error allowed, as a share of the value, and of the value as the step began. */
static const double TOLERANCE = 1e-5, NEGLIGIBLE = 1e-9;
/* A jump in a formula never passes the test, so a substep of this share of a step always does. */
static const double SHORTEST = 0x1p-20;

/* Each array has LONGEST_STRETCH values for each integrated field. */
typedef struct {
    throng_agent *self;
    const field_set *set;
    stretch water;
    double *first, *values, *trial, *rates[STAGES];
} integration;

size_t growth_scratch_size(const field_set *set)
{
    return (3 + STAGES) * set->integrated_count * LONGEST_STRETCH;
}

/* A location's draws are the same all through a step. */
static void evaluate(throng_agent *self, const numeric_field *field, const throng_formula *formula,
                     const throng_site *site, stretch water, double *values)
{
    throng_stream stream = {0};

    if (throng_formula_varies_with(formula) & THRONG_WITH_CHANCE)
        stream = stretch_stream(self,
                                throng_key_of_child(throng_section_key(field->section),
                                                    formula == field->keys.growth ? 5 : 6),
                                water);
    throng_formula_along(formula, self, &stream, site, water.count, values);
}

/* `when` is a share of the step. What jumps at its very end belongs to the next. */
static void find_rates(const integration *job, double when, double *all_rates)
{
    const throng_time step = job->set->step;
    const throng_site site = {job->water.first, &(field_trial){job->water.first.x, job->trial},
                              .ahead = when < 1 ? (throng_time)(when * (double)step) : step - 1};

    for (size_t slot = 0; slot < job->set->integrated_count; slot++) {
        const numeric_field *field = job->set->integrated[slot];
        const double *trial = job->trial + slot * LONGEST_STRETCH;
        double *rates = all_rates + slot * LONGEST_STRETCH;
        double decay[LONGEST_STRETCH];

        if (field->keys.growth)
            evaluate(job->self, field, field->keys.growth, &site, job->water, rates);
        else
            memset(rates, 0, job->water.count * sizeof *rates);
        if (!field->keys.decay)
            continue;
        evaluate(job->self, field, field->keys.decay, &site, job->water, decay);
        for (size_t i = 0; i < job->water.count; i++)
            rates[i] -= decay[i] * trial[i];
    }
}

static inline double weigh(const integration *job, const double *weights, size_t stages, size_t at)
{
    double sum = weights[0] * job->rates[0][at];
#pragma GCC unroll 6
    for (size_t stage = 1; stage < stages; stage++)
        sum += weights[stage] * job->rates[stage][at];
    return sum;
}

static inline void make_trial(const integration *shared, size_t stage, double time)
{
    const integration job = *shared;

    for (size_t slot = 0; slot < job.set->integrated_count; slot++) {
        const double least = job.set->integrated[slot]->least,
                     most = job.set->integrated[slot]->most;
        const size_t first = slot * LONGEST_STRETCH;
        for (size_t at = first; at < first + job.water.count; at++) {
            const double value = job.values[at] + time * weigh(&job, WEIGHTS[stage], stage, at);
            job.trial[at] =
                value >= least && value <= most
                    ? value
                    : numeric_field_change(job.set->integrated[slot], job.values[at], value);
        }
    }
}

/* The worst error as a multiple of what is allowed, and whose it is. */
static double worst_error(const integration *job, double time, size_t *culprit)
{
    double worst = 0;

    for (size_t slot = 0; slot < job->set->integrated_count; slot++) {
        const size_t first = slot * LONGEST_STRETCH;
        for (size_t at = first; at < first + job->water.count; at++) {
            const double error = fabs(time * weigh(job, ERROR_WEIGHTS, STAGES, at));
            const double allowed = TOLERANCE / 2 * (fabs(job->values[at]) + fabs(job->trial[at])) +
                                   NEGLIGIBLE * fabs(job->first[at]) + VANISHING;
            if (error > worst * allowed) {
                worst = error / allowed;
                *culprit = slot;
            }
        }
    }
    return worst;
}

/* Leaves its result as the trial. */
static double try_substep(const integration *job, double from, double share, size_t *culprit)
{
    const double time = share * job->set->step_in_units;

#pragma GCC unroll 6
    for (size_t stage = 1; stage <= STAGES; stage++) {
        make_trial(job, stage, time);
        if (stage < STAGES)
            find_rates(job, from + WHEN[stage] * share, job->rates[stage]);
    }
    return worst_error(job, time, culprit);
}

static void refuse_stiffness(const integration *job, const numeric_field *field)
{
    throng_section_error(field->section, field->keys.growth ? "growth" : "decay",
                         "it changes too fast to follow in %d parts of a step, at x = %d, y = %d\n"
                         "  check the units of its rates, or give a shorter `step`",
                         MOST_SUBSTEPS, job->water.first.x, job->water.first.y);
}

static void integrate(const integration *job, size_t size)
{
    double done = 0, share = 1;
    size_t culprit = 0;

    find_rates(job, 0, job->rates[0]);
    for (int substeps = 0; !throng_failure(throng_sim_of(job->self)); substeps++) {
        if (substeps == MOST_SUBSTEPS) {
            refuse_stiffness(job, job->set->integrated[culprit]);
            return;
        }
        const bool is_last = share >= 1 - done;
        share = is_last ? 1 - done : share;
        const double error = try_substep(job, done, share, &culprit);
        if (error <= 1 || share <= SHORTEST) {
            memcpy(job->values, job->trial, size);
            if (is_last)
                return;
            done += share;
            find_rates(job, done, job->rates[0]);
        }
        /* The fourth root, as sqrt gives the same bits everywhere and pow does not. */
        share = fmax(SHORTEST, share * fmin(4, fmax(0.2, 0.85 / sqrt(sqrt(error + VANISHING)))));
    }
}

/* Where clocks run free, creatures may have changed a value since it was read. */
static void store(throng_agent *self, numeric_field *field, stretch water, const double *before,
                  const double *after)
{
    double *values = field->values + water.index;

    numeric_field_enter(self, field);
    for (size_t i = 0; i < water.count; i++) {
        const double value =
            numeric_field_change(field, values[i], after[i] + (values[i] - before[i]));
        values[i] = unless_vanishing(value);
    }
    numeric_field_leave(self, field);
}

static void grow_stretch(throng_agent *self, void *context, size_t worker, stretch water)
{
    const field_set *set = context;
    const size_t length = set->integrated_count * LONGEST_STRETCH;
    double *room = set->scratch + worker * set->scratch_per_worker;
    integration job = {self, set, water, room, room + length, .trial = room + 2 * length};

    for (size_t stage = 0; stage < STAGES; stage++)
        job.rates[stage] = room + (3 + stage) * length;
    for (size_t slot = 0; slot < set->integrated_count; slot++)
        numeric_field_copy(self, set->integrated[slot], water.index, water.count,
                           job.first + slot * LONGEST_STRETCH);
    memcpy(job.values, job.first, length * sizeof(double));
    memcpy(job.trial, job.first, length * sizeof(double));
    integrate(&job, length * sizeof(double));
    for (size_t slot = 0; slot < set->integrated_count; slot++)
        store(self, set->integrated[slot], water, job.first + slot * LONGEST_STRETCH,
              job.values + slot * LONGEST_STRETCH);
}

/* A decay at a rate that holds all through the step is solved exactly. */
static void decay_stretch(throng_agent *self, void *context, size_t worker, stretch water)
{
    numeric_field *field = context;
    double before[LONGEST_STRETCH], after[LONGEST_STRETCH];
    double rate = 0, left = 1;

    (void)worker;
    evaluate(self, field, field->keys.decay, &(throng_site){.place = water.first}, water, after);
    numeric_field_copy(self, field, water.index, water.count, before);
    for (size_t i = 0; i < water.count; i++) {
        if (after[i] != rate) {
            rate = after[i];
            left = exp(-rate * field->set->step_in_units);
        }
        after[i] = before[i] * left;
    }
    store(self, field, water, before, after);
}

void fields_grow(throng_agent *self, field_set *set)
{
    if (set->integrated_count)
        each_stretch(self, set->grid, grow_stretch, set);
    for (size_t i = 0; i < set->count; i++)
        if (set->fields[i]->keys.decay && !set->fields[i]->is_integrated)
            each_stretch(self, set->grid, decay_stretch, set->fields[i]);
}
