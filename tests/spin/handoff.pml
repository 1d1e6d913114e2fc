/* The `threads` engine: src/engine/threads.c, rounds.c and agent_thread.c, with and without a skew.
 *
 * Three threads pass two batons. A step may ready, spawn or summon another agent, and then sleeps,
 * is kept by an entry, or ends. The lock of the rounds is an atomic block (locks.pml checks it),
 * and the gate may end the run or not (gate.pml checks it). Times are left out: any timers may
 * fall due together, and a drifting round may refuse any timer but its first. */
#include "checks.inc"
#include "futex.inc"

#define RING_BEFORE_THE_BATON 1  /* finds: no_lost_wake_up */
#define RING_BEFORE_CLOSING 2    /* finds: no_lost_wake_up */
#define ANY_IDLE_BATON_OPENS 3   /* finds: alone_at_the_gate */
#define COUNT_AFTER_PASSING 4    /* finds: alone_at_the_gate */
#define CARRIER_RUNS_ANYONE 5    /* finds: on_its_own_thread */
#define DRIFT_DEALS_BUSY_LANES 6 /* finds: one_holder_of_a_lane */
#define BATON_IS_LEFT_IN_PLACE 7 /* finds: one_holder_of_a_lane */
#define READY_LIST_IS_SKIPPED 8  /* finds: nobody_left_behind */
#define TIMER_STAYS_SET 9        /* finds: one_step_for_each_wait */
#define BELL_IS_NEVER_CLEARED 10 /* finds: acceptance cycle */

hidden byte alone_at_the_gate, on_its_own_thread, one_holder_of_a_lane, nobody_left_behind,
    one_step_for_each_wait;
hidden byte each;

#define LANES 2
#define THREADS 3
#define NEWBORN 3 /* agents 0 to 2 begin on the threads of their numbers */
#define NONE 7
#define FINISHED 9 /* the address of that bell; a thread's is its index plus 1 */
#define other (1 - lane)

mtype = { UNBORN, FUTURE, DUE, TAKEN, KEPT, DEAD };

/* The search has two parts: bells down to the futex, with steps that only end; and bells as flags,
 * with steps that do this many deeds in all. */
#define DEEDS 2
byte deeds;
local bool skewed, exact_bells;

mtype state[4] = FUTURE;
byte agent_thread_of[4], spare = NONE;
byte bell[THREADS], baton[THREADS] = NONE, finished;
bool closing;
byte joined;

byte current[LANES] = NONE, ready[LANES] = NONE;
bool idle[LANES] = true; /* to drift.c */
bool in_use[LANES];      /* only for the checks, as is the next */
byte holder[LANES];
byte batons, summoned = NONE;
bool answering;

#define has(s) (state[0] == s || state[1] == s || state[2] == s || state[3] == s)
/* Agents are alike, so the first that fits stands for any. */
#define pick(agent, fits) \
    agent = (fits(0) -> 0 : (fits(1) -> 1 : (fits(2) -> 2 : (fits(3) -> 3 : NONE))))
#define is_due(n) state[n] == DUE
#define is_timed(n) (state[n] == DUE || state[n] == FUTURE)
#define is_kept(n) state[n] == KEPT

inline ring(which)
{
    if
    :: exact_bells -> bell_ring(bell[which], which + 1)
    :: else -> bell[which] = RUNG
    fi
}

inline wait_for_ring()
{
    if
    :: exact_bells -> bell_wait(bell[carrier], carrier + 1)
    :: else -> d_step { bell[carrier] == RUNG -> bell[carrier] = SILENT }
    fi
}

inline take(agent)
{
    if :: agent != NONE && fault != TIMER_STAYS_SET -> state[agent] = TAKEN :: else fi
}

inline take_due(agent) { pick(agent, is_due); take(agent) }

inline drift_take(which, agent, is_first)
{
    if :: pick(agent, is_timed) :: !is_first -> agent = NONE fi;
    take(agent);
    idle[which] = agent == NONE
}

inline keep_or_put_down()
{
    current[lane] = next;
    if :: next == NONE -> holder[lane] = 0; in_use[lane] = false :: else fi
}

inline deal_to(which, agent)
{
    must(one_holder_of_a_lane, !in_use[which]);
    in_use[which] = true;
    current[which] = agent
}

inline pass_baton(which)
{
    if
    :: fault == RING_BEFORE_THE_BATON ->
        to = agent_thread_of[current[which]];
        ring(to);
        d_step { holder[which] = 0; baton[to] = which }
    :: d_step {
            fault != RING_BEFORE_THE_BATON ->
            to = agent_thread_of[current[which]];
            holder[which] = 0;
            must(one_holder_of_a_lane, baton[to] == NONE);
            baton[to] = which
        }
        ring(to)
    fi;
    to = 0
}

/* These three end before they pass a baton or ring, which finish_dealing then does. */
inline deal()
{
    take_due(next);
    take_due(dealt);
    batons = (next != NONE) + (dealt != NONE && fault != COUNT_AFTER_PASSING);
    if :: dealt != NONE -> deal_to(other, dealt) :: else fi
}

inline deal_adrift(is_first)
{
    drift_take(lane, next, is_first);
    if
    :: next != NONE && (idle[other] || fault == DRIFT_DEALS_BUSY_LANES) ->
        drift_take(other, dealt, false);
        if :: dealt != NONE -> deal_to(other, dealt) :: else fi
    :: else
    fi;
    batons = batons + (dealt != NONE) - (next == NONE);
    last = batons == 0
}

/* Atomic, which is sound because the first property holds. */
inline rounds_open()
{
    must(alone_at_the_gate, !in_use[other]);
    must(nobody_left_behind, !has(TAKEN));
    last = false;
    batons = 1;
    answering = summoned != NONE && state[summoned] != DEAD;
    next = (answering -> summoned : NONE);
    summoned = NONE;
    if
    :: answering
    :: !answering -> /* run dry, or stopped; nothing reads the agents again */
        for (each : 0 .. 3) { state[each] = DEAD; agent_thread_of[each] = 0 }
        deeds = 0; spare = NONE; idle[0] = true; idle[1] = true;
        is_over = true
    :: !answering && (has(FUTURE) || has(DUE)) ->
        if /* agenda_gather: one timer, or all */
        :: !skewed -> pick(next, is_timed); state[next] = DUE
        :: for (each : 0 .. 3) { state[each] = (state[each] == FUTURE -> DUE : state[each]) }
        fi;
        if :: skewed -> deal_adrift(true) :: else -> deal() fi
    fi
}

inline finish_dealing()
{
    if
    :: dealt != NONE ->
        dealt = NONE;
        pass_baton(other);
        if :: fault == COUNT_AFTER_PASSING && !skewed -> batons++ :: else fi
    :: is_over -> is_over = false; lane = 0; bell_ring(finished, FINISHED)
    :: else
    fi
}

inline act_on_another()
{
    if
    :: skip
    :: deeds && has(KEPT) -> deeds--; pick(ready[lane], is_kept); state[ready[lane]] = TAKEN
    :: deeds && spare != NONE && state[NEWBORN] == UNBORN -> /* thread_pool_adopt */
        deeds--;
        agent_thread_of[NEWBORN] = spare;
        spare = NONE;
        ready[lane] = NEWBORN;
        state[NEWBORN] = TAKEN
    :: deeds && summoned == NONE && !skewed -> deeds--; summoned = (next + 1) % THREADS
    fi
}

inline lane_take_turn()
{
    must(one_step_for_each_wait, state[next] == TAKEN);
    act_on_another();
    if
    :: deeds -> deeds--; state[next] = FUTURE
    :: deeds -> state[next] = KEPT
    :: state[next] = DEAD; spare = (deeds -> agent_thread_of[next] : NONE) /* thread_pool_retire */
    fi
}

inline successor()
{
    if
    :: answering -> last = true
    :: !answering && ready[lane] != NONE && fault != READY_LIST_IS_SKIPPED ->
        next = ready[lane];
        ready[lane] = NONE
    :: else ->
        if
        :: skewed -> deal_adrift(false)
        :: else ->
            take_due(next);
            batons = batons - (next == NONE);
            last = next == NONE && (batons == 0 || fault == ANY_IDLE_BATON_OPENS)
        fi
    fi;
    if :: last -> rounds_open() :: else fi;
    keep_or_put_down()
}

inline pass_to()
{
    if :: next != NONE -> next = NONE; pass_baton(lane) :: else fi
}

inline carry_baton()
{
    do
    :: atomic {
            must(on_its_own_thread, agent_thread_of[next] == carrier);
            must(one_holder_of_a_lane, holder[lane] == _pid);
            if :: !answering -> lane_take_turn() :: else fi;
            next = NONE;
            current[lane] = NONE
        }
        atomic {
            successor();
            is_mine = next != NONE && (agent_thread_of[next] == carrier || fault == CARRIER_RUNS_ANYONE)
        }
        finish_dealing();
        if :: is_mine -> is_mine = false :: else -> break fi
    od;
    pass_to()
}

proctype live(byte carrier)
{
    byte lane, next = NONE, dealt = NONE, to;
    bool last, is_over, is_mine;
    do
    :: closing -> break
    :: else ->
        if
        :: fault == BELL_IS_NEVER_CLEARED -> bell[carrier] == RUNG
        :: else -> wait_for_ring()
        fi;
        d_step {
            lane = baton[carrier];
            baton[carrier] = (fault == BATON_IS_LEFT_IN_PLACE -> lane : NONE);
            if
            :: lane != NONE ->
                must(one_holder_of_a_lane, in_use[lane] && !holder[lane]);
                holder[lane] = _pid;
                next = current[lane]
            :: else
            fi
        }
        if :: lane != NONE -> carry_baton() :: else fi;
        lane = 0
    od;
    joined++
}

/* The thread that calls throng_run: run_threads, then thread_pool_close. */
proctype main_thread()
{
    byte lane, next = NONE, dealt = NONE, to;
    bool last, is_over;
    atomic { rounds_open(); keep_or_put_down() }
    finish_dealing();
    pass_to();
    bell_await(finished, FINISHED);
    must(alone_at_the_gate, !in_use[0] && !in_use[1]);
    closing = fault != RING_BEFORE_CLOSING;
    for (to : 0 .. THREADS - 1) { ring(to) }
    closing = true;
    joined == THREADS
}

init
{
    atomic {
        read_fault();
        if :: skewed = true :: skip fi;
        if :: exact_bells = true :: deeds = DEEDS; early_returns = 0 fi;
        state[NEWBORN] = UNBORN;
        in_use[0] = true;
        agent_thread_of[1] = 1;
        agent_thread_of[2] = 2;
        run main_thread(); run live(0); run live(1); run live(2)
    }
    await_rest();
    all_have_ended()
}
