/* The `threads` engine: a thread for each agent, in virtual time. A thread hands the baton straight
 * to the next, since a trip through any other would double the switches. */
#include "engine/agent_thread.h"
#include "engine/rounds.h"

typedef struct {
    rounds order;
    thread_pool threads;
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

static void pass_baton(throng_agent *lane)
{
    agent_thread *next = waiter_of(lane->current)->agent_thread;
    atomic_store_explicit(&next->baton, lane, memory_order_release);
    bell_ring(&next->bell);
}

static void pass_to(throng_agent *lane, record *agent)
{
    if (!agent)
        return;
    lane->current = agent;
    pass_baton(lane);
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
    threads_of(sim)->order.pass_baton = pass_baton;
    return rounds_init(sim);
}

static void run_threads(throng_sim *sim)
{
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
