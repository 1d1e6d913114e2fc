/* The rounds of `threads` on one thread, with a chooser who says which lane wins each lock. */
#include "engine/rounds.h"
#include "engine/stage.h"

typedef struct {
    rounds order;
    throng_stage *stage;
    throng_chooser chooser;

    /* For each lane. One that has been handed a baton has an agent to begin with. */
    record **beginners;
    lock_request *wanted;
    throng_move *moves;
    size_t handed;
} conductor;

static conductor *conductor_of(const throng_sim *sim)
{
    return (conductor *)sim->engine;
}

static void pass_baton(throng_agent *lane)
{
    conductor *own = conductor_of(lane->sim);
    own->beginners[lane->index] = lane->current;
    own->handed++;
}

static void begin_round(throng_agent *lane)
{
    const throng_chooser *chooser = &conductor_of(lane->sim)->chooser;
    if (chooser->round)
        chooser->round(chooser->context, lane);
}

static void carry_baton(throng_agent *lane)
{
    for (record *agent = lane->current; agent;)
        agent = rounds_take_turn(lane, agent);
}

static void acquire(throng_agent *lane, const lock_request *request)
{
    conductor *own = conductor_of(lane->sim);
    own->wanted[lane->index] = *request;
    stage_pause(own->stage, lane);
    if (request->guard)
        request->guard->lock = 1;
}

static void release(throng_agent *lane, const lock_request *request)
{
    (void)lane;
    if (request->guard)
        request->guard->lock = 0;
}

/* What an agent does before its first lock is nobody else's concern. */
static void begin_turns(conductor *own, throng_sim *sim)
{
    for (int i = 0; own->handed > 0; i = (i + 1) % sim->def.workers) {
        if (!own->beginners[i])
            continue;
        own->beginners[i] = NULL;
        own->handed--;
        stage_resume(own->stage, &sim->lanes[i]);
    }
}

static size_t list_moves(const conductor *own, const throng_sim *sim)
{
    size_t count = 0;
    for (size_t i = 0; i < (size_t)sim->def.workers; i++) {
        if (!own->stage->actors[i].busy)
            continue;
        const throng_agent *lane = &sim->lanes[i];
        const lock_request *request = &own->wanted[i];
        own->moves[count++] = (throng_move){.lane = i,
                                            .agent = handle_of(lane, lane->current),
                                            .guard = request->guard,
                                            .object = request->object,
                                            .nested = lane->held_count > 0,
                                            .blocked = request->guard && request->guard->lock};
    }
    return count;
}

static void run_conductor(throng_sim *sim)
{
    conductor *own = conductor_of(sim);
    own->stage->part = carry_baton;
    sim->lanes->current = rounds_open(sim->lanes);
    if (sim->lanes->current)
        pass_baton(sim->lanes);
    for (;;) {
        begin_turns(own, sim);
        const size_t count = list_moves(own, sim);
        if (count == 0)
            return;
        throng_agent *first = &sim->lanes[own->moves[0].lane];
        const size_t chosen = own->chooser.choose(own->chooser.context, first, own->moves, count);
        stage_resume(own->stage, &sim->lanes[own->moves[chosen].lane]);
    }
}

static bool open_conductor(throng_sim *sim)
{
    conductor *own = conductor_of(sim);
    const size_t lanes = (size_t)sim->def.workers;
    own->order.pass_baton = pass_baton;
    own->order.begin_round = begin_round;
    own->beginners = throng_alloc(sim, lanes, sizeof(record *));
    own->wanted = throng_alloc(sim, lanes, sizeof *own->wanted);
    own->moves = throng_alloc(sim, lanes, sizeof *own->moves);
    sim->locks = (lock_hooks){acquire, release};
    return rounds_init(sim) && !throng_failure(sim);
}

bool throng_conduct(throng_sim *sim, throng_stage *stage, throng_chooser chooser)
{
    static const engine_def def = {.size = sizeof(conductor),
                                   .hooks = {rounds_set_timer, rounds_set_timer,
                                             rounds_clear_deadline, stage_adopt, stage_retire},
                                   .clockless = true,
                                   .open = open_conductor,
                                   .run = run_conductor,
                                   .close = rounds_free};
    if (sim->def.engine != THRONG_THREADS || stage->count < sim->def.workers) {
        throng_fail(sim, THRONG_BAD_MODEL,
                    "these schedules cannot be chosen\n"
                    "  use the threads engine, and a stage with a lane for each worker");
        return false;
    }
    if (!engine_install(sim, &def))
        return false;
    conductor_of(sim)->stage = stage;
    conductor_of(sim)->chooser = chooser;
    return true;
}
