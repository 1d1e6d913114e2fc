/* The `threads` engine: a thread for each agent, in virtual time. A thread hands the baton straight
 * to the next, since a trip through any other would double the switches.
 *
 * The baton stays on its core, which its holder is about to leave. On another, the next thread
 * would wait for that core to wake up, or for a busy program's time to run out. The system chooses
 * the core when a baton is dealt, and again after each STAY. In a long round each baton has a home
 * instead, as the system might leave them all on one core, and prefers the threads that are there.
 */
#include "engine/agent_thread.h"
#include "engine/leeway.h"
#include "engine/rounds.h"

#include <sched.h>

enum { STAY = WALL_SECOND / 20 };

/* Only the baton's holder uses it. */
typedef struct {
    _Alignas(CACHE_LINE) wall_time stays_until;
    int home;
    bool goes_home;
} baton_seat;

typedef struct {
    rounds order;
    leeway choice; /* under its lock */
    thread_pool threads;
    cpu_set_t cores; /* that the run may use */
    baton_seat seats[THRONG_MAX_WORKERS];
} threads;

static threads *threads_of(const throng_sim *sim)
{
    return (threads *)sim->engine;
}

static bool adopt(throng_agent *lane, record *agent)
{
    return thread_pool_adopt(&threads_of(lane->sim)->threads, lane->sim, agent);
}

static void retire(throng_agent *lane, record *agent)
{
    thread_pool_retire(&threads_of(lane->sim)->threads, lane->sim, agent);
}

static void begin_round(throng_agent *lane)
{
    threads_of(lane->sim)->choice.taken = 0;
}

static record *choose_turn(throng_agent *lane)
{
    threads *own = threads_of(lane->sim);
    baton_seat *seat = &own->seats[lane->index];
    for (record *agent; leeway_has_room(&own->choice) && (agent = rounds_take_due(lane));)
        leeway_add(&own->choice, agent, waiter_of(agent)->agent_thread->core);
    seat->goes_home = own->choice.count > 1;
    return leeway_take(&own->choice, seat->home);
}

/* Where there is a baton for each core, and the order of ties is only a lot. */
static void assign_homes(throng_sim *sim)
{
    threads *own = threads_of(sim);
    const int cores = CPU_COUNT(&own->cores);
    const bool has_homes = cores > 1 && sim->def.workers >= cores &&
                           sim->def.order == THRONG_SHUFFLED && !sim->leaves_affinity;
    own->order.choose_turn = has_homes ? choose_turn : NULL;
    for (int i = 0, core = 0; has_homes && i < sim->def.workers; core = (core + 1) % CPU_SETSIZE)
        if (CPU_ISSET((size_t)core, &own->cores))
            own->seats[i++].home = core;
}

static int core_for_next(const throng_agent *lane)
{
    threads *own = threads_of(lane->sim);
    baton_seat *seat = &own->seats[lane->index];
    if (seat->goes_home)
        return seat->home;
    const wall_time now = wall_now();
    if (now >= seat->stays_until) {
        seat->stays_until = now + STAY;
        return ANY_CORE;
    }
    const int here = sched_getcpu();
    return CPU_ISSET((size_t)here, &own->cores) ? here : ANY_CORE;
}

static void confine(agent_thread *thread, int core, const cpu_set_t *any)
{
    cpu_set_t one = {0};
    CPU_SET((size_t)core, &one);
    pthread_setaffinity_np(thread->thread, sizeof one, core == ANY_CORE ? any : &one);
    thread->core = core;
}

static void pass_baton(throng_agent *lane, int core)
{
    agent_thread *next = waiter_of(lane->current)->agent_thread;
    if (next->core != core && !lane->sim->leaves_affinity)
        confine(next, core, &threads_of(lane->sim)->cores);
    atomic_store_explicit(&next->baton, lane, memory_order_release);
    bell_ring(&next->bell);
}

static void deal_baton(throng_agent *lane)
{
    pass_baton(lane, ANY_CORE);
}

static void pass_to(throng_agent *lane, record *agent)
{
    if (!agent)
        return;
    lane->current = agent;
    pass_baton(lane, core_for_next(lane));
}

static void carry_baton(const agent_thread *carrier, throng_agent *lane)
{
    record *agent = lane->current;
    do
        agent = rounds_take_turn(lane, agent);
    while (agent && waiter_of(agent)->agent_thread == carrier);
    pass_to(lane, agent);
}

static void live(agent_thread *carrier)
{
    while (!atomic_load(&carrier->pool->closing)) {
        bell_wait(&carrier->bell, WALL_NEVER);
        throng_agent *lane = atomic_exchange_explicit(&carrier->baton, NULL, memory_order_acquire);
        if (lane)
            carry_baton(carrier, lane);
    }
}

static bool open_threads(throng_sim *sim)
{
    threads_of(sim)->threads.live = live;
    threads_of(sim)->order.pass_baton = deal_baton;
    threads_of(sim)->order.begin_round = begin_round;
    return rounds_init(sim);
}

static void run_threads(throng_sim *sim)
{
    sched_getaffinity(0, sizeof(cpu_set_t), &threads_of(sim)->cores);
    assign_homes(sim);
    pass_to(sim->lanes, rounds_open(sim->lanes));
    bell_await(&threads_of(sim)->order.finished);
}

static void close_threads(throng_sim *sim)
{
    thread_pool_close(&threads_of(sim)->threads, sim);
    rounds_free(sim);
}

const engine_def threads_engine = {
    .size = sizeof(threads),
    .hooks = {rounds_set_timer, rounds_set_timer, rounds_clear_deadline, adopt, retire},
    .lanes_per_core = 2,
    .has_threads = true,
    .open = open_threads,
    .run = run_threads,
    .close = close_threads};
