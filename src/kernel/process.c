/* A process's life: its kind, its start, its steps and its end. */
#include "kernel/process.h"

#include "throng/keep.h"

#include <stdlib.h>
#include <string.h>
#include <unwind.h>

enum {
    LARGEST_ARGUMENT = 1 << 24,
    LARGEST_STACK = 1 << 30,
    /* The library's own calls need some, and a sanitizer's need far more. */
    SMALLEST_STACK = SANITIZED ? 512 << 10 : 16 << 10
};

/* As the C++ ABI lays it out for each thread. */
struct __cxa_eh_globals { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
    void *caught;
    unsigned uncaught;
};

/* What a careful process keeps beside its stack. It may meet another lane at each step, so its
 * `self` is a lane of its own, which stands in for that one. */
typedef struct {
    struct _Unwind_Exception end;
    struct __cxa_eh_globals exceptions;
    throng_agent self;
} luggage;

static luggage *luggage_of(const process *own)
{
    return (luggage *)own->stack->extra;
}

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

static OUT_OF_LINE throng_wait finish(throng_agent *lane, record *agent)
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
    process_yield(self, own, own->careful ? throng_end() : finish(self, self->current));
}

static void leave_stack(throng_agent *self)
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
    process_yield(self, own, throng_end());
}

static _Unwind_Reason_Code pass_frame(int version, _Unwind_Action actions,
                                      _Unwind_Exception_Class language,
                                      struct _Unwind_Exception *exception,
                                      struct _Unwind_Context *frame, void *self)
{
    (void)version, (void)language, (void)exception, (void)frame;
    if (actions & _UA_END_OF_STACK)
        leave_stack(self);
    return _URC_NO_REASON;
}

static void refuse_catching(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception)
{
    (void)reason;
    throng_agent *self = &((luggage *)exception)->self;
    lane_refuse(self, "catches its own end with catch (...)\n  end that handler with `throw;`");
    leave_stack(self);
}

void process_exit(throng_agent *self, process *own)
{
    self->process = NULL;
    if (self->current->kind->process->def.exceptions) {
        struct _Unwind_Exception *end = &luggage_of(own)->end;
        *end = (struct _Unwind_Exception){.exception_cleanup = refuse_catching};
        _Unwind_ForcedUnwind(end, pass_frame, self);
    }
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

static HOT void move_in(record *agent, pooled_stack *stack, throng_agent *self)
{
    process *own = process_of(agent);
    own->stack = stack;
    coroutine_open(
        &own->flow, &stack->memory,
        (coroutine_task){agent->kind->process->def.body, leave_stack, self, own->argument});
}

/* False after failing the run. */
static bool find_stack(throng_agent *lane, record *agent)
{
    pooled_stack *stack = stack_take(lane->sim, process_of(agent)->stacks);
    if (!stack)
        return false;
    if (process_of(agent)->careful) {
        luggage *kept = (luggage *)stack->extra;
        kept->exceptions = (struct __cxa_eh_globals){0};
        lane = &kept->self;
    }
    move_in(agent, stack, lane);
    return true;
}

static OUT_OF_LINE throng_wait step_in_full(throng_agent *lane, record *agent)
{
    process *own = process_of(agent);
    const throng_outcome outcome = process_end_wait(lane, agent);
    if (outcome == THRONG_REFUSED)
        return finish(lane, agent);
    if (!own->stack && !find_stack(lane, agent))
        return throng_kept();
    lane->process = own;
    return coroutine_resume(&own->flow, outcome, &lane->resumer);
}

/* On `fibers` a process has the same lane all its life. */
HOT throng_wait process_step(throng_agent *lane)
{
    record *agent = lane->current;
    process *own = process_of(agent);
    if (UNLIKELY(own->news | own->outcome))
        return step_in_full(lane, agent);
    if (!own->flow.place) {
        if (UNLIKELY(!own->stacks->spare))
            return step_in_full(lane, agent);
        move_in(agent, stack_take_spare(own->stacks), lane);
    }
    own->waiting = NOT_WAITING;
    lane->process = own;
    return coroutine_resume(&own->flow, THRONG_DONE, &lane->resumer);
}

static void swap_exceptions(const throng_process_def *def, luggage *kept)
{
    if (!def->exceptions)
        return;
    struct __cxa_eh_globals *of_thread = def->exceptions();
    const struct __cxa_eh_globals other = *of_thread;
    *of_thread = kept->exceptions;
    kept->exceptions = other;
}

static throng_wait resume_with_care(throng_agent *lane, record *agent, throng_outcome outcome)
{
    process *own = process_of(agent);
    luggage *kept = luggage_of(own);
    const throng_process_def *def = &agent->kind->process->def;
    kept->self = *lane;
    kept->self.process = own;
    swap_exceptions(def, kept);
    const throng_wait wait = coroutine_resume(&own->flow, outcome, &kept->self.resumer);
    swap_exceptions(def, kept);
    lane_take_over(lane, &kept->self);
    return wait;
}

static throng_wait step_with_care(throng_agent *lane)
{
    record *agent = lane->current;
    process *own = process_of(agent);
    for (;;) {
        const throng_outcome outcome = process_end_wait(lane, agent);
        if (!own->stack && outcome == THRONG_REFUSED)
            return finish(lane, agent);
        if (!own->stack && !find_stack(lane, agent))
            return throng_kept();
        throng_wait wait = resume_with_care(lane, agent, outcome);
        if (wait.until == WAIT_END)
            return finish(lane, agent);
        if (wait.until != WAIT_KEPT)
            wait = process_begin_wait(lane, agent, wait);
        if (wait.until != WAIT_GO_ON)
            return wait;
    }
}

void process_dismiss(throng_agent *lane, record *agent)
{
    process *own = process_of(agent);
    lane->current = agent;
    if (own->stack && agent->kind->process->def.exceptions)
        resume_with_care(lane, agent, THRONG_REFUSED);
    if (own->duties)
        do_duties(lane, own);
    lane->current = NULL;
}

/* ---- Kinds ---- */

/* The entity of all processes refuses a checkpoint, and says why. */
static void keep_nothing(throng_archive *archive, throng_handle agent, void *argument)
{
    (void)archive, (void)agent, (void)argument;
}

static stack_pool *stacks_of_size(throng_sim *sim, processes *all, size_t size, bool careful)
{
    const size_t extra = careful ? sizeof(luggage) : 0;
    stack_pool *found = all->stacks;
    while (found && (found->stack_size != size || found->extra_size != extra))
        found = found->next;
    if (!found && (found = throng_alloc(sim, 1, sizeof *found))) {
        *found = (stack_pool){.stack_size = size, .extra_size = extra, .next = all->stacks};
        all->stacks = found;
    }
    return found;
}

static const char *flaw_of(const throng_process_def *def)
{
    if (!def->body)
        return "has no body\n  set `body` in its throng_process_def";
    if (def->argument_size > LARGEST_ARGUMENT)
        return "has an argument of over 16 MiB\n  check its `argument_size`, or pass a pointer";
    if (def->stack_size > LARGEST_STACK)
        return "has a stack of over 1 GiB\n  check its `stack_size`, which is in bytes";
    return NULL;
}

throng_process_kind *throng_process_kind_add(throng_sim *sim, const throng_process_def *def)
{
    const char *name = sim_keep_text(sim, def->name ? def->name : "process");
    if (!name || !is_in_time(sim, !throng_observer(sim)->counts, __func__))
        return NULL;
    if (flaw_of(def)) {
        throng_fail(sim, THRONG_BAD_MODEL, "the process %.100s %s", name, flaw_of(def));
        return NULL;
    }
    processes *all = processes_of(sim);
    const bool careful = sim->def.engine != THRONG_FIBERS || def->exceptions;
    const size_t asked = def->stack_size ? def->stack_size : THRONG_DEFAULT_STACK;
    const size_t stack_size = asked > SMALLEST_STACK ? asked : SMALLEST_STACK;
    stack_pool *stacks = all ? stacks_of_size(sim, all, stack_size, careful) : NULL;
    throng_process_kind *kind = stacks ? throng_alloc(sim, 1, sizeof *kind) : NULL;
    const throng_kind_def agents_def = {.name = name,
                                        .state_size = def->argument_size,
                                        .step = careful ? step_with_care : process_step,
                                        .describe = process_describe,
                                        .shared = def->shared,
                                        .phase = def->phase ? def->phase : THRONG_PHASE_COMPLETION,
                                        .keep = keep_nothing};
    throng_kind *agents = kind ? throng_kind_add(sim, &agents_def) : NULL;
    if (!agents)
        return NULL;
    agents->prefix += (uint32_t)sizeof(process);
    agents->size += (uint32_t)sizeof(process);
    agents->process = kind;
    *kind = (throng_process_kind){
        *def, agents, stacks, .sim = sim, .careful = careful, .next = all->kinds};
    kind->def.key =
        def->key ? namesake_key_of_process(sim, def->key) : namesake_key_of_own(sim, name);
    all->kinds = kind;
    return kind;
}

/* ---- Starts ---- */

static HOT throng_key key_of_child(process *parent)
{
    return throng_key_of_child(record_of_process(parent)->key, parent->starts++);
}

static throng_key key_of_next(throng_agent *self, throng_process_kind *kind)
{
    record *parent = self->current;
    if (!parent)
        return throng_key_of_child(kind->def.key, kind->starts++);
    return parent->kind->process ? key_of_child(process_of(parent))
                                 : throng_draw_bits(&parent->stream);
}

/* Under its lock. */
static HOT void set_out(record *agent, const throng_process_kind *kind, void *argument)
{
    process *own = process_of(agent);
    own->argument = argument;
    own->stacks = kind->stacks;
    own->key = agent->key;
    memset(&own->cause, 0, sizeof *own - offsetof(process, cause));
    own->alive = true;
    own->careful = kind->careful;
}

static record *spawn(throng_agent *self, throng_process_kind *kind, const void *argument)
{
    const throng_handle handle = throng_spawn(self, kind->agents, key_of_next(self, kind));
    if (!handle)
        return NULL;
    record *agent = record_of(self, handle);
    if (kind->def.argument_size)
        copy_item(agent + 1, argument, kind->def.argument_size);
    process_lock(self, agent, agent->key);
    set_out(agent, kind, kind->def.argument_size ? agent + 1 : (void *)argument);
    process_unlock(self, agent, agent->key);
    return agent;
}

/* A negative time is as soon as can be. */
static void launch(throng_agent *self, record *agent, throng_time time)
{
    if (time < 0 || process_begin_wait(self, agent, (throng_wait){time, NULL}).until == WAIT_GO_ON)
        lane_ready(self, agent);
}

/* The run may yet get another engine, or be restored from a checkpoint. */
static COLD record *spawn_early(throng_agent *observer, throng_process_kind *kind,
                                const void *argument, throng_time time)
{
    const bool threaded = observer->threaded;
    observer->threaded = false;
    record *agent = spawn(observer, kind, argument);
    observer->threaded = threaded;
    if (agent && !ARRAY_PUSH(observer->sim->processes->early, ((early_start){agent, time})))
        throng_out_of_memory(observer->sim);
    return agent;
}

void process_admit(throng_agent *observer, early_start start)
{
    if (!observer->threaded || observer->sim->hooks.adopt(observer, start.agent))
        launch(observer, start.agent, start.time);
}

void process_drop(throng_agent *observer, record *agent)
{
    process_of(agent)->alive = false;
    agent->alive = false;
    observer->births_less_deaths--;
    lane_drop(observer, agent);
}

static COLD throng_process refuse_start(throng_agent *self, const char *call)
{
    if (!self->sim->ended)
        lane_refuse(self,
                    "gives %s a kind that is not of this simulation\n"
                    "  pass what throng_process_kind_add returned for it",
                    call);
    process_halt(self);
    return (throng_process){0};
}

static OUT_OF_LINE throng_process start(throng_agent *self, throng_process_kind *kind,
                                        const void *argument, throng_time time, const char *call)
{
    if (UNLIKELY(!kind || kind->sim != self->sim || self->sim->ended ||
                 !may_wake_others(self, call)))
        return refuse_start(self, call);
    const bool early = UNLIKELY(!self->counts);
    record *agent = early ? spawn_early(self, kind, argument, time) : spawn(self, kind, argument);
    if (UNLIKELY(!agent))
        return refuse_start(self, call); /* the run has its reason already */
    const throng_process started = {agent->key, handle_of(self, agent)};
    if (!early)
        launch(self, agent, time);
    return started;
}

/* By a process on `fibers`, once a record is at hand. */
static HOT throng_process start_at_hand(throng_agent *self, const throng_process_kind *kind,
                                        const void *argument, bool copies)
{
    record *agent = agent_take_at_hand(self, kind->agents, key_of_child(self->process));
    set_out(agent, kind, copies ? agent + 1 : (void *)argument);
    lane_ready(self, agent);
    if (copies)
        copy_item(agent + 1, argument, kind->def.argument_size);
    return (throng_process){agent->key, handle_of(self, agent)};
}

static OUT_OF_LINE throng_process start_with_copy(throng_agent *self,
                                                  const throng_process_kind *kind,
                                                  const void *argument)
{
    return start_at_hand(self, kind, argument, true);
}

throng_process throng_start(throng_agent *self, throng_process_kind *kind, const void *argument)
{
    if (UNLIKELY(!self->process || self->attends_births || !kind || kind->sim != self->sim ||
                 !agent_is_at_hand(self, kind->agents)))
        return start(self, kind, argument, -1, __func__);
    return kind->def.argument_size ? start_with_copy(self, kind, argument)
                                   : start_at_hand(self, kind, argument, false);
}

throng_process throng_start_after(throng_agent *self, double delay, throng_process_kind *kind,
                                  const void *argument)
{
    const throng_time time = deadline_after(self, delay, __func__);
    return time < 0 ? (throng_process){0} : start(self, kind, argument, time, __func__);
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
