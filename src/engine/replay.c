/* Replay: the recorded lanes as stacks on one thread. Each pauses wherever a race decided
 * something, until the journal says that its turn has come, and how it went.
 *
 * A lane runs on at once from each note to its next, which may be earlier than it really did.
 * Nobody can tell, since others learn of that only through a lock, whose note comes later. */
#include "engine/replay.h"

#include "engine/engine.h"
#include "engine/lane_stacks.h"
#include "engine/turn_table.h"

#include <inttypes.h>
#include <stdlib.h>

/* What a lane has paused for. */
typedef struct {
    journal_code code; /* of two that go together, the first */
    const throng_protected *guard;
    record *readied; /* for a step: whom its last one readied */
} cue;

typedef struct {
    engine common;
    throng_stage *stage;
    journal_cursor played;
    turn_table timers, summoned;
    cue *cues;
    uint8_t repeats, sum; /* what the running lane has yet to do before its next note */
    throng_time now;
    size_t latest_lane;
    bool resumed; /* from a checkpoint, which has no count of wins to check */
    bool astray;  /* the journal no longer counts: lanes only finish their steps */
} replayer;

static replayer *replayer_of(const throng_sim *sim)
{
    return (replayer *)sim->engine;
}

static COLD void go_astray(throng_sim *sim, const record *agent, const char *what)
{
    replayer *own = replayer_of(sim);
    own->astray = true;
    throng_fail(sim, THRONG_BROKEN_INVARIANT,
                "the replay left its recording at note %" PRIu64 ", at time %.9g %s: %s%s%s%s\n"
                "  the model or the program is not the one that was recorded, or an agent used "
                "something outside protected objects",
                own->played.notes, (double)own->played.note.time / (double)sim->def.ticks_per_unit,
                sim->def.time_unit, agent ? "an agent of kind " : "",
                agent ? agent->kind->def.name : "", agent ? " " : "", what);
}

/* ---- On a lane ---- */

/* Returns the code of its note, or `first` once the replay is astray. */
static journal_code await_cue(throng_agent *lane, cue awaited)
{
    replayer *own = replayer_of(lane->sim);
    own->cues[lane->index] = awaited;
    lane_stack_pause(own->stage, lane);
    return own->astray ? awaited.code : own->played.note.code;
}

static void acquire(throng_agent *lane, const lock_request *request)
{
    replayer *own = replayer_of(lane->sim);
    throng_protected *guard = request->guard;
    if (own->repeats > 0 && guard && !guard->lock) {
        own->repeats--;
        own->sum -= journal_check_of(guard, 0);
    } else {
        await_cue(lane, (cue){.code = JOURNAL_LOCK, .guard = guard});
        if (!own->astray && !own->resumed &&
            journal_check_of(guard, request->key) != own->played.note.check)
            go_astray(lane->sim, lane->current, "took another lock than the recorded one");
    }
    if (guard)
        guard->lock = 1;
}

static void release(throng_agent *lane, const lock_request *request)
{
    (void)lane;
    if (request->guard)
        request->guard->lock = 0;
}

static void set_timer(throng_agent *lane, record *agent, throng_time time)
{
    if (!turn_table_add(&replayer_of(lane->sim)->timers, agent, time))
        throng_out_of_memory(lane->sim);
}

static bool clear_deadline(throng_agent *lane, record *agent)
{
    replayer *own = replayer_of(lane->sim);
    if (lane->locking && await_cue(lane, (cue){.code = JOURNAL_CLEARED}) == JOURNAL_TOO_LATE)
        return false;
    const bool cleared = turn_table_remove(&own->timers, agent);
    if (!cleared && !own->astray)
        go_astray(lane->sim, agent, "gave up a wait that it did not in the recording");
    return cleared;
}

static bool adopt(throng_agent *lane, record *agent)
{
    return (!lane->locking || await_cue(lane, (cue){.code = JOURNAL_ADOPTED}) == JOURNAL_ADOPTED) &&
           threadless_adopt(lane, agent);
}

static void file_summonses(replayer *own, throng_agent *lane)
{
    for (size_t i = 0; i < lane->summoned.count; i++)
        if (!turn_table_add(&own->summoned, record_of(lane, lane->summoned.items[i]), 0))
            throng_out_of_memory(lane->sim);
    lane->summoned.count = 0;
}

/* On `threads`, whom a step readies follows it on the same lane. Returns that agent, if any. */
static record *play_turn(replayer *own, throng_agent *lane, record *readied)
{
    const decoded_note note = own->played.note;
    const bool answers = note.code == JOURNAL_ANSWER;
    record *agent = readied;
    if (!agent)
        agent = turn_table_take(answers ? &own->summoned : &own->timers, note.agent, note.time);
    if (!agent || agent->key != note.agent || (readied && answers)) {
        go_astray(lane->sim, readied,
                  readied ? "is due, where another was recorded" : "the recorded agent is not due");
        return NULL;
    }
    lane->now = note.time;
    if (answers)
        lane_answer(lane, agent);
    else
        lane_take_turn(lane, agent);
    if (answers || lane->sim->def.engine == THRONG_REALTIME)
        lane_schedule_readied(lane);
    readied = lane_next_ready(lane);
    file_summonses(own, lane);
    event_buffer_flush(lane);
    return readied;
}

static void play_turns(throng_agent *lane)
{
    replayer *own = replayer_of(lane->sim);
    for (record *readied = play_turn(own, lane, NULL); readied && !own->astray;) {
        await_cue(lane, (cue){.code = JOURNAL_STEP, .readied = readied});
        readied = own->astray ? NULL : play_turn(own, lane, readied);
    }
}

/* ---- The scheduler ---- */

static bool is_held(const cue *awaited)
{
    return awaited->guard && awaited->guard->lock;
}

static bool matches(journal_code noted, journal_code awaited)
{
    return noted == awaited || (awaited != JOURNAL_LOCK && noted == awaited + 1);
}

/* Then the state of a newborn is not yet filled in. */
static bool is_amid_birth(const replayer *own, const throng_sim *sim)
{
    for (int i = 0; i < sim->def.workers; i++)
        if (own->stage->stacks[i].busy && own->cues[i].code == JOURNAL_ADOPTED)
            return true;
    return false;
}

static void tell_debugger(replayer *own, throng_agent *lane)
{
    const decoded_note *note = &own->played.note;
    const bool busy = own->stage->stacks[lane->index].busy;
    const cue *awaited = &own->cues[lane->index];
    small_step coming = {lane, lane->current, .answers = note->code == JOURNAL_ANSWER,
                         .resumes = busy && awaited->code != JOURNAL_STEP};
    if (coming.resumes) {
        coming.awaited = awaited->guard;
    } else {
        const turn_table_slot *due = turn_table_find(coming.answers ? &own->summoned : &own->timers,
                                                     note->agent, note->time);
        coming.agent = busy ? awaited->readied : due ? due->agent : NULL;
    }
    const bool goes_on = coming.resumes && lane->index == own->latest_lane;
    own->latest_lane = lane->index;
    const stepper *hooks = &lane->sim->stepper;
    if (coming.agent && !goes_on && !is_amid_birth(own, lane->sim))
        hooks->before(hooks->context, &coming);
}

static void play_note(replayer *own, throng_agent *lane)
{
    if (lane->sim->stepper.context)
        tell_debugger(own, lane);
    own->repeats = own->played.note.repeats;
    own->sum = own->played.note.sum;
    lane_stack_resume(own->stage, lane);
    if (own->repeats || (own->sum && !own->resumed))
        go_astray(lane->sim, lane->current, "took other locks than the recorded ones");
}

static void follow_lane_note(replayer *own, throng_sim *sim)
{
    const decoded_note *note = &own->played.note;
    if (note->lane >= (size_t)sim->def.workers) {
        go_astray(sim, NULL, "the recording has more workers");
        return;
    }
    throng_agent *lane = &sim->lanes[note->lane];
    const bool busy = own->stage->stacks[note->lane].busy;
    const cue awaited = busy ? own->cues[note->lane] : (cue){.code = JOURNAL_STEP};
    if (!matches(note->code, awaited.code))
        go_astray(sim, lane->current,
                  busy ? "does more or other than was recorded"
                       : "ended its step sooner than was recorded");
    else if (is_held(&awaited))
        go_astray(sim, lane->current, "wants a lock that another holds");
    else
        play_note(own, lane);
}

static throng_agent *first_busy_lane(const replayer *own, throng_sim *sim, bool able)
{
    for (int i = 0; i < sim->def.workers; i++)
        if (own->stage->stacks[i].busy && !(able && is_held(&own->cues[i])))
            return &sim->lanes[i];
    return NULL;
}

/* False if the run has ended. */
static bool follow_safepoint(replayer *own, throng_sim *sim)
{
    const decoded_note *note = &own->played.note;
    const throng_agent *busy = first_busy_lane(own, sim, false);
    if (busy) {
        go_astray(sim, busy->current, "goes on where the recorded one had finished");
    } else if (note->code == JOURNAL_ROUND) {
        sim_take_census(sim);
        if (gate_is_due(sim, note->time, SIZE_MAX) &&
            !gate_pass(sim, own->now, note->time, SIZE_MAX))
            return false;
        own->now = note->time;
    } else if (note->code == JOURNAL_SETTLE) {
        entities_settle(sim, note->time);
    } else if (note->code == JOURNAL_SAMPLE) {
        entities_sample(sim, note->time);
    } else if (note->code == JOURNAL_RESTART) {
        /* A debugger may have to stop before the warm-up's end. */
        if (sim->stepper.context && !gate_pass(sim, own->now, note->time, SIZE_MAX))
            return false;
        gate_end_warmup(sim, note->time);
    } else if (note->code == JOURNAL_INSPECT) {
        entities_inspect(sim, note->time);
    } else {
        if (note->status != THRONG_OK)
            throng_fail(sim, note->status, "%s", note->message);
        gate_finish(sim, note->stop, note->time);
        sim->result.played_out = sim->result.stop == note->stop;
        return false;
    }
    return true;
}

/* Under a skew, safepoints are few. A debugger's clock follows the agent that is furthest ahead,
 * whenever no lane is amid a step. False if the run has ended. */
static bool follow_lane(replayer *own, throng_sim *sim)
{
    const throng_time time = own->played.note.time;
    if (sim->stepper.context && sim->def.skew && time > own->now &&
        !first_busy_lane(own, sim, false)) {
        if (!gate_pass(sim, own->now, time, SIZE_MAX))
            return false;
        own->now = time;
    }
    follow_lane_note(own, sim);
    return true;
}

static void run_replay(throng_sim *sim)
{
    replayer *own = replayer_of(sim);
    own->stage->job = play_turns;
    sim->result.replayed = true;
    if (own->resumed && !follow_safepoint(own, sim))
        return;
    while (!own->astray) {
        const cursor_outcome reading = journal_cursor_read(&own->played);
        if (reading == CURSOR_GARBLED)
            go_astray(sim, NULL, "the recording cannot be read");
        else if (reading == CURSOR_OVER)
            own->astray = sim->result.played_out = true;
        else if (own->played.note.code < JOURNAL_ROUND ? !follow_lane(own, sim)
                                                       : !follow_safepoint(own, sim))
            return;
    }
    for (throng_agent *lane; (lane = first_busy_lane(own, sim, true));)
        lane_stack_resume(own->stage, lane);
    gate_end(sim, throng_failure(sim) ? THRONG_STOP_FAILED : THRONG_STOP_INTERRUPTED, own->now);
}

static bool open_replay(throng_sim *sim)
{
    replayer *own = replayer_of(sim);
    own->stage = throng_stage_create(sim->def.workers);
    own->cues = throng_alloc(sim, (size_t)sim->def.workers, sizeof *own->cues);
    sim->locks = (lock_hooks){acquire, release};
    return own->stage && own->cues;
}

static void close_replay(throng_sim *sim)
{
    replayer *own = replayer_of(sim);
    throng_stage_destroy(own->stage);
    free(own->timers.slots);
    free(own->summoned.slots);
}

static void visit_timers(throng_sim *sim, timer_visitor visit, void *context)
{
    const turn_table *timers = &replayer_of(sim)->timers;
    for (size_t i = 0; i < timers->any.size; i++)
        if (timers->slots[i].agent)
            visit(context, handle_of(sim->lanes, timers->slots[i].agent), timers->slots[i].due);
}

bool replay_can_be_saved(const throng_sim *sim)
{
    return sim->def.engine == THRONG_THREADS && !sim->def.skew && !sim->def.locking.unprotected;
}

bool replay_bookmark(const throng_sim *sim, journal_cursor *mark)
{
    const replayer *own = replayer_of(sim);
    *mark = own->played;
    return mark->note.code == JOURNAL_ROUND && own->summoned.any.count == 0;
}

void replay_resume(throng_sim *sim, const journal_cursor *mark)
{
    replayer *own = replayer_of(sim);
    const throng_schedule_reader reader = own->played.reader;
    own->played = *mark;
    own->played.reader = reader;
    own->resumed = true;
}

bool throng_replay(throng_sim *sim, throng_schedule_reader reader)
{
    static const engine_def def = {
        .size = sizeof(replayer),
        .hooks = {set_timer, set_timer, clear_deadline, adopt, threadless_retire},
        .open = open_replay,
        .run = run_replay,
        .close = close_replay,
        .visit_timers = visit_timers};
    if (sim->def.engine == THRONG_FIBERS || sim->journal) {
        throng_fail(sim, THRONG_BAD_MODEL,
                    "this simulation cannot replay a schedule\n"
                    "  give it the engine that was recorded, and do not record it anew");
        return false;
    }
    if (!engine_install(sim, &def))
        return false;
    replayer_of(sim)->played.reader = reader;
    return true;
}
