/* A debugger takes the place of each kind's step, so that engines need no test for one. */
#include "kernel/sim.h"

static void announce(throng_agent *self, const char *part, bool answers)
{
    const stepper *hooks = &self->sim->stepper;
    hooks->before(hooks->context, &(small_step){self, self->current, part, .answers = answers});
}

static throng_wait intercept_step(throng_agent *self)
{
    announce(self, NULL, false);
    return self->current->kind->own_step(self);
}

static void intercept_answer(throng_agent *self)
{
    announce(self, NULL, true);
    self->current->kind->own_answer(self);
}

void stepper_intercept(throng_sim *sim)
{
    for (size_t i = 0; i < sim->kinds.count; i++) {
        throng_kind *kind = sim->kinds.items[i];
        kind->own_step = kind->def.step;
        kind->own_answer = kind->def.answer;
        kind->def.step = kind->def.step ? intercept_step : NULL;
        kind->def.answer = kind->def.answer ? intercept_answer : NULL;
    }
}

bool throng_is_stepped(const throng_agent *self)
{
    const throng_sim *sim = self->sim;
    return sim->stepper.context && !self->threaded && self->index < (size_t)sim->def.workers;
}

void throng_small_step(throng_agent *self, const char *name)
{
    if (UNLIKELY(throng_is_stepped(self)))
        announce(self, name, false);
}

bool throng_break(throng_agent *self, const char *name)
{
    const stepper *hooks = &self->sim->stepper;
    if (hooks->context)
        hooks->breaks(hooks->context, name);
    else if (hooks->pauses)
        hooks->pauses(self->sim);
    return hooks->context != NULL;
}
