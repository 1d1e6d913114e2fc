/* Entries, timed calls and requeues: src/kernel/protected.c.
 *
 * One object holds tokens. TAKE waits for one; RELAY waits for one too, and then requeues its
 * caller, on TAKE or on FAR, an entry of a second object. Agent 1 calls twice and agent 2 once,
 * with or without deadlines, while agent 3 gives tokens to either object. */
#include "checks.inc"
#include "lanes.inc"

#define LEAVE_WITHOUT_SERVING 1    /* finds: no_waiter_at_an_open_barrier */
#define SERVE_AFTER_UNLOCKING 2    /* finds: settled_once */
#define SERVE_THE_LAST 3           /* finds: no_newcomer_ahead */
#define SERVE_THOUGH_TOO_LATE 4    /* finds: settled_once */
#define DEADLINE_OUTLIVES_SERVICE 5 /* finds: settled_once */
#define TIME_OUT_STAYS_QUEUED 6    /* finds: settled_once */
#define TIME_OUT_WITHOUT_THE_LOCK 7 /* finds: mutual_exclusion */
#define FAR_REQUEUE_IS_DROPPED 8   /* finds: nobody_left_behind */
#define RELAY_REQUEUES_ON_ITSELF 9 /* finds: acceptance cycle */
#define TIMER_IS_SET_IN_MID_STEP 10 /* finds: one_step_at_a_time */

hidden byte no_waiter_at_an_open_barrier, no_newcomer_ahead, settled_once, nobody_left_behind;
hidden byte before;

#define TAKE 1
#define RELAY 2
#define FAR 3
#define TIMED 8 /* added to a call */
#define entry_of(call) ((call) % TIMED)
#define is_call(w) (entry_of(w) != KEPT && entry_of(w) != GO_ON)
#define guard_of(e) (e == FAR)
#define is_open(e) (tokens[guard_of(e)] > 0)
#define GIVER 3

byte lock[2], awaited[2], tokens[2];
byte first[4], last[4], next_awaited[4];
byte timed_entry[AGENTS + 1];
bool queued[AGENTS + 1];
byte turns[AGENTS + 1];

/* Only for the checks: who has a call that is not settled, and how many are before it. */
bool calling[AGENTS + 1];
byte queued_on[AGENTS + 1], ahead[AGENTS + 1];

#define waits_at(n, e) (queued_on[n] == e)
#define waiters_at(e) (waits_at(1, e) + waits_at(2, e))
#define waiters_on(guard) (guard -> waiters_at(FAR) : waiters_at(TAKE) + waiters_at(RELAY))

inline settle(whom) { must(settled_once, calling[whom]); calling[whom] = false }

inline enqueue(e, whom)
{
    must(mutual_exclusion, lock[guard_of(e)] == _pid);
    next[whom] = 0;
    previous[whom] = last[e];
    queued[whom] = true;
    if
    :: last[e] -> next[last[e]] = whom
    :: else -> first[e] = whom; next_awaited[e] = awaited[held]; awaited[held] = e
    fi;
    last[e] = whom;
    ahead[whom] = waiters_at(e);
    queued_on[whom] = e
}

inline dequeue(e, whom)
{
    must(mutual_exclusion, lock[guard_of(e)] == _pid || fault == SERVE_AFTER_UNLOCKING);
    queued[whom] = false;
    if :: previous[whom] -> next[previous[whom]] = next[whom] :: else -> first[e] = next[whom] fi;
    if :: next[whom] -> previous[next[whom]] = previous[whom] :: else -> last[e] = previous[whom] fi;
    if
    :: !first[e] && awaited[held] == e -> awaited[held] = next_awaited[e]; next_awaited[e] = 0
    :: !first[e] && awaited[held] != e ->
        before = awaited[held];
        do
        :: before && next_awaited[before] != e -> before = next_awaited[before]
        :: else -> break
        od;
        next_awaited[before] = next_awaited[e];
        next_awaited[e] = 0
    :: else
    fi;
    next[whom] = 0;
    previous[whom] = 0;
    queued_on[whom] = 0;
    ahead[whom] = 0;
    if :: waits_at(3 - whom, e) -> ahead[3 - whom] = 0 :: else fi
}

/* Leaves in `call` what the caller waits for next. */
inline body(e, whom, call)
{
    must(settled_once, calling[whom]);
    if
    :: e != RELAY -> tokens[held]--; settle(whom); call = GO_ON
    :: e == RELAY && fault == RELAY_REQUEUES_ON_ITSELF -> call = RELAY
    :: else -> if :: call = TAKE + TIMED :: call = FAR :: call = FAR + TIMED fi
    fi
}

inline pursue(whom, call)
{
    do
    :: atomic {
            is_call(call) && guard_of(entry_of(call)) == held ->
            entry = entry_of(call);
            if
            :: !first[entry] && is_open(entry) -> body(entry, whom, call)
            :: else ->
                enqueue(entry, whom);
                if :: call > TIMED -> timed_entry[whom] = entry; timer[whom] = true :: else fi;
                call = KEPT
            fi;
            entry = 0
        }
    :: else -> break
    od
}

inline serve_first()
{
    d_step {
        caller = (fault == SERVE_THE_LAST -> last[entry] : first[entry]);
        must(no_newcomer_ahead, ahead[caller] == 0);
        dequeue(entry, caller);
        in_time = true
    }
    if
    :: timed_entry[caller] && fault != DEADLINE_OUTLIVES_SERVICE ->
        clear_deadline(caller, in_time);
        if :: in_time -> timed_entry[caller] = 0 :: else fi
    :: else
    fi;
    if
    :: in_time || fault == SERVE_THOUGH_TOO_LATE ->
        atomic { body(entry, caller, onward) }
        pursue(caller, onward);
        atomic {
            if
            :: onward == KEPT || onward != GO_ON && fault == FAR_REQUEUE_IS_DROPPED
            :: else -> append_ready(caller, onward)
            fi
        }
    :: else
    fi;
    d_step { caller = 0; onward = 0; in_time = false; entry = awaited[held] }
}

inline throng_leave()
{
    if :: fault == SERVE_AFTER_UNLOCKING -> release(lock[held]) :: else fi;
    entry = (fault == LEAVE_WITHOUT_SERVING -> 0 : awaited[held]);
    do
    :: entry && is_open(entry) -> serve_first()
    :: d_step { entry && !is_open(entry) -> entry = next_awaited[entry] }
    :: else -> break
    od;
    atomic {
        if
        :: fault != SERVE_AFTER_UNLOCKING ->
            must(no_waiter_at_an_open_barrier, !tokens[held] || !waiters_on(held));
            release(lock[held])
        :: else
        fi;
        held = 0
    }
}

inline entry_time_out()
{
    if
    :: d_step { timed_entry[agent] -> held = guard_of(timed_entry[agent]) }
        if :: fault != TIME_OUT_WITHOUT_THE_LOCK -> acquire(lock[held]) :: else fi;
        d_step {
            if
            :: queued[agent] && fault != TIME_OUT_STAYS_QUEUED -> dequeue(timed_entry[agent], agent)
            :: else
            fi;
            timed_entry[agent] = 0;
            settle(agent)
        }
        throng_leave()
    :: else
    fi
}

inline step()
{
    atomic {
        must(settled_once, !calling[agent] && !queued[agent]);
        begin_step();
        if
        :: !turns[agent] -> wait = KEPT
        :: turns[agent] && agent == GIVER -> turns[agent]--; if :: held = 0 :: held = 1 fi
        :: else ->
            turns[agent]--;
            calling[agent] = true;
            if :: wait = TAKE :: wait = TAKE + TIMED :: turns[agent] -> wait = RELAY + TIMED fi
        fi;
        stepping[agent] = wait == GO_ON
    }
    if
    :: wait == GO_ON ->
        atomic { acquire(lock[held]); tokens[held]++; timer[agent] = fault == TIMER_IS_SET_IN_MID_STEP }
        throng_leave();
        d_step { stepping[agent] = false; timer[agent] = true; wait = KEPT }
    :: else
    fi
}

inline call_entries()
{
    do
    :: d_step { is_call(wait) -> held = guard_of(entry_of(wait)) }
        atomic {
            acquire(lock[held]);
            must(no_newcomer_ahead, !is_open(entry_of(wait)) || !waiters_on(held))
        }
        pursue(agent, wait);
        throng_leave()
    :: else -> break
    od
}

proctype run_lane(byte lane)
{
    byte agent, wait, held, entry, caller, onward;
    bool in_time;
end:
    do
    :: take_next();
        if :: wait == GO_ON -> entry_time_out(); step() :: else fi;
        call_entries();
        atomic {
            if :: wait == GO_ON -> append_ready(agent, GO_ON) :: else fi;
            agent = 0; wait = 0; busy_lanes--
        }
    od
}

/* At rest, a call that is not settled waits without a deadline at a closed barrier. */
#define is_at_rest(n) \
    (calling[n] -> queued[n] && !timed_entry[n] && !is_open(queued_on[n]) : !turns[n])

init
{
    atomic {
        read_fault();
        turns[1] = 2; turns[2] = 1; turns[GIVER] = 2;
        timer[1] = true; timer[2] = true; timer[GIVER] = true;
        run run_lane(0); run run_lane(1)
    }
    await_rest();
    must(nobody_left_behind, !busy_lanes && is_at_rest(1) && is_at_rest(2))
}
