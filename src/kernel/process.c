/* A process's steps and its end. */
#include "kernel/process.h"

#include <stdlib.h>

/* ---- The end ---- */

duty *process_add_duty(throng_agent *self, process *own, duty added)
{
    if (!own->duties)
        own->duties = calloc(1, sizeof *own->duties);
    if (own->duties && ARRAY_PUSH(own->duties->all, added))
        return &own->duties->all.items[own->duties->all.count - 1];
    throng_out_of_memory(self->sim);
    return NULL;
}

void throng_at_end(throng_agent *self, void (*clean_up)(throng_agent *self, void *object),
                   void *object)
{
    if (!self->current || !self->current->kind->process)
        lane_refuse(self, "calls throng_at_end, which is for a process\n"
                          "  an entity has its `destroy` hook for that");
    else if (clean_up)
        process_add_duty(self, process_of(self->current), (duty){clean_up, object, 0});
}

/* Clean-ups come first, as one may release a resource itself. One may also add another. */
static OUT_OF_LINE void do_duties(throng_agent *lane, process *own)
{
    for (size_t at = own->duties->all.count; at > 0;) {
        const size_t count = own->duties->all.count;
        const duty next = own->duties->all.items[--at];
        if (!next.clean_up)
            continue;
        own->duties->all.items[at] = (duty){0};
        next.clean_up(lane, next.object);
        if (lane_is_inside(lane))
            lane_refuse_inside(lane, "ends a clean-up");
        if (own->duties->all.count > count)
            at = own->duties->all.count;
    }
    for (size_t i = 0; i < own->duties->all.count; i++)
        if (own->duties->all.items[i].units)
            resource_take_back(lane, own->duties->all.items[i].object,
                               own->duties->all.items[i].units);
    free(own->duties->all.items);
    free(own->duties->places.slots);
    free(own->duties);
    own->duties = NULL;
}

OUT_OF_LINE throng_wait process_finish(throng_agent *lane, record *agent)
{
    process *own = process_of(agent);
    if (UNLIKELY(own->duties))
        do_duties(lane, own);
    if (UNLIKELY(own->held_units))
        resource_take_back(lane, own->held, own->held_units);
    process_lock(lane, agent, agent->key);
    own->alive = false;
    const bool is_joined = own->is_joined;
    process_unlock(lane, agent, agent->key);
    if (UNLIKELY(is_joined))
        process_release_joiners(lane, own);
    if (LIKELY(own->stack))
        stack_return(own->stacks, own->stack);
    return throng_end();
}

/* Neither returns. They do not say so, since the compiler would then make no tail call. */
static OUT_OF_LINE void leave_stack_in_full(throng_agent *self, process *own)
{
    if (lane_is_inside(self))
        lane_refuse_inside(self, "ends");
    process_yield(self, own, own->careful ? throng_end() : process_finish(self, self->current));
}

void process_leave_stack(throng_agent *self)
{
    process *own = process_of(self->current);
    self->process = NULL;
    if (UNLIKELY(lane_is_inside(self) || own->careful || own->is_joined || own->duties ||
                 own->held_units)) {
        leave_stack_in_full(self, own);
        return;
    }
    own->alive = false;
    stack_add_spare(own->stacks, own->stack);
    coroutine_leave(&own->flow, throng_end(), &self->resumer);
}

void process_exit(throng_agent *self, process *own)
{
    self->process = NULL;
    if (self->current->kind->process->def.exceptions)
        process_unwind(self, own);
    leave_stack_in_full(self, own);
    __builtin_unreachable();
}

void throng_exit(throng_agent *self)
{
    process *own = process_that_waits(self, __func__);
    if (own)
        process_exit(self, own);
}

/* ---- Steps ---- */

HOT throng_wait process_run(throng_agent *self, record *agent, throng_outcome outcome)
{
    process *own = process_of(agent);
    self->process = own;
    if (own->flow.place)
        return coroutine_resume(&own->flow, outcome, &self->resumer);
    const coroutine_task task = {agent->kind->process->def.body, process_leave_stack, self,
                                 own->argument};
    return coroutine_start(&own->flow, &own->stack->memory, task, &self->resumer);
}

/* On `fibers` a process has the same lane all its life. */
HOT throng_wait process_step(throng_agent *lane)
{
    record *agent = lane->current;
    process *own = process_of(agent);
    const throng_outcome outcome =
        UNLIKELY(own->news | own->outcome) ? process_end_wait(lane, agent) : THRONG_DONE;
    if (UNLIKELY(outcome == THRONG_REFUSED))
        return process_finish(lane, agent);
    own->waiting = NOT_WAITING;
    if (!own->flow.place) {
        pooled_stack *stack = LIKELY(own->stacks->spare) ? stack_take_spare(own->stacks)
                                                         : stack_take(lane->sim, own->stacks);
        if (UNLIKELY(!stack))
            return throng_kept();
        own->stack = stack;
        return process_run(lane, agent, THRONG_DONE);
    }
    return process_run(lane, agent, outcome);
}

void process_dismiss(throng_agent *lane, record *agent)
{
    process *own = process_of(agent);
    lane->current = agent;
    if (own->stack && agent->kind->process->def.exceptions)
        process_run_with_care(lane, agent, THRONG_REFUSED);
    if (own->duties)
        do_duties(lane, own);
    lane->current = NULL;
}

/* ---- What a process knows of itself ---- */

static const process *asking(throng_agent *self, const char *call)
{
    static const process nobody;
    if (self->current && self->current->kind->process)
        return process_of(self->current);
    lane_refuse(self, "calls %s, which is for a process\n  start one with throng_start", call);
    return &nobody;
}

throng_process throng_this_process(throng_agent *self)
{
    const process *own = asking(self, __func__);
    return (throng_process){own->key, own->alive ? throng_me(self) : THRONG_NOBODY};
}

int64_t throng_interrupt_cause(throng_agent *self)
{
    return asking(self, __func__)->cause;
}
