/* Kinds of process, and how one is started. */
#include "kernel/process.h"
#include "throng/keep.h"

enum {
    LARGEST_ARGUMENT = 1 << 24,
    LARGEST_STACK = 1 << 30,
    /* The library's own calls need some, and a sanitizer's need far more. */
    SMALLEST_STACK = SANITIZED ? 512 << 10 : 16 << 10
};

/* ---- Kinds ---- */

/* The entity of all processes refuses a checkpoint, and says why. */
static void keep_nothing(throng_archive *archive, throng_handle agent, void *argument)
{
    (void)archive, (void)agent, (void)argument;
}

static stack_pool *stacks_of_size(throng_sim *sim, processes *all, size_t size, bool careful)
{
    const size_t extra = careful ? process_luggage_size : 0;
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
                                        .step = careful ? process_step_with_care : process_step,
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
