/* Evaluates formulas at a site, or along a row of sites. A row goes through the tree once for a
 * whole run of locations, and gives the very values that they would have one by one. */
#include "base/compiler.h"
#include "kernel/lane.h"
#include "model/formula.h"
#include "model/functions.h"

#include <math.h>

/* Each level of a tree takes a run's room on the stack, which an agent's thread has little of. */
enum { RUN = 128, TALLEST_FOR_RUNS = 16 };

HOT double throng_formula_at(const throng_formula *formula, throng_agent *self,
                             throng_stream *stream, const throng_site *site)
{
    const void *outer = self->site;
    self->site = site;
    const double value = throng_formula_value(formula, self, stream);
    self->site = outer;
    return value;
}

throng_time time_at_site(const throng_agent *self)
{
    const throng_site *site = self->site;
    return throng_now(self) + (site ? site->ahead : 0);
}

double node_now_at_site(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)stream;
    return (double)time_at_site(self) / at->parameter[0];
}

static double peek(const node *at, throng_agent *self, const throng_site *site)
{
    const void *outer = self->site;
    self->site = site;
    const double value = node_value(at, self, NULL);
    self->site = outer;
    return value;
}

double throng_formula_peek(const throng_formula *formula, throng_agent *self,
                           const throng_site *site)
{
    return peek(&formula->root, self, site);
}

unsigned throng_formula_varies_with(const throng_formula *formula)
{
    return formula->varies_with | (formula->root.reads_clock ? THRONG_WITH_TIME : 0) |
           (throng_formula_draws(formula) ? THRONG_WITH_CHANCE : 0);
}

typedef struct {
    throng_agent *self;
    throng_site site;
} run;

static bool varies_along(const node *at)
{
    if (at->evaluate == node_local)
        return at->meaning->varies_with & (THRONG_WITH_POSITION | THRONG_WITH_STATE);
    for (const node *operand = at->first; operand; operand = operand->next)
        if (varies_along(operand))
            return true;
    return false;
}

static double value_at(const node *at, const run *over, size_t i)
{
    throng_site site = over->site;
    site.place.x += (int32_t)i;
    return peek(at, over->self, &site);
}

static void evaluate_run(const node *at, const run *over, size_t count, double *values);

static void fold_run(const node *at, const node *operand, const run *over, size_t count,
                     double *restrict values)
{
    double next[RUN];
    evaluate_run(operand, over, count, next);
    if (at->evaluate == node_apply_in_turn)
        for (size_t i = 0; i < count; i++)
            values[i] =
                isunordered(values[i], next[i]) ? NAN : at->function->of_two(values[i], next[i]);
    else if (at->evaluate == node_sum && operand->inverse)
        for (size_t i = 0; i < count; i++)
            values[i] -= next[i];
    else if (at->evaluate == node_sum)
        for (size_t i = 0; i < count; i++)
            values[i] += next[i];
    else if (operand->inverse)
        for (size_t i = 0; i < count; i++)
            values[i] /= next[i];
    else
        for (size_t i = 0; i < count; i++)
            values[i] *= next[i];
}

static void evaluate_run(const node *at, const run *over, size_t count, double *values)
{
    if (!varies_along(at)) {
        const double value = value_at(at, over, 0);
        for (size_t i = 0; i < count; i++)
            values[i] = value;
    } else if (at->evaluate == node_local && at->meaning->read_row) {
        at->meaning->read_row(at->meaning, over->self, &over->site, count, values);
    } else if (at->evaluate == node_sum || at->evaluate == node_product ||
               at->evaluate == node_apply_in_turn) {
        evaluate_run(at->first, over, count, values);
        for (const node *operand = at->first->next; operand; operand = operand->next)
            fold_run(at, operand, over, count, values);
    } else if (at->evaluate == node_apply_to_one) {
        evaluate_run(at->first, over, count, values);
        for (size_t i = 0; i < count; i++)
            values[i] = isnan(values[i]) ? NAN : at->function->of_one(values[i]);
    } else {
        for (size_t i = 0; i < count; i++)
            values[i] = value_at(at, over, i);
    }
}

void throng_formula_along(const throng_formula *formula, throng_agent *self, throng_stream *stream,
                          const throng_site *site, size_t count, double *values)
{
    const bool in_runs = formula->root.height <= TALLEST_FOR_RUNS && !throng_formula_draws(formula);
    run over = {self, *site};
    for (size_t done = 0; in_runs && done < count; done += RUN) {
        over.site.place.x = site->place.x + (int32_t)done;
        evaluate_run(&formula->root, &over, count - done < RUN ? count - done : RUN, values + done);
    }
    /* A value that is out of range is evaluated again on its own, and so refused. */
    const double least = formula->least, most = formula->most;
    for (size_t i = 0; i < count; i++)
        if (UNLIKELY(!(in_runs && values[i] >= least && values[i] <= most))) {
            over.site.place.x = site->place.x + (int32_t)i;
            values[i] = throng_formula_at(formula, self, stream, &over.site);
        }
}
