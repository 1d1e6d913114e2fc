/* Who ends a process's wait: src/kernel/process_waits.c, and its part of src/kernel/protected.c.
 *
 * Agent 1 is a process that waits three times: it holds, is suspended, or calls for a token, with or
 * without a deadline. Agent 2 interrupts or resumes it, twice, and agent 3 gives two tokens. A kill
 * takes the way of an interrupt. */
#include "checks.inc"
#include "lanes.inc"

#define EARLY_NEWS_IS_OVERLOOKED 1  /* finds: no_lost_news */
#define CLAIM_LEAVES_THE_TIMER 2    /* finds: one_step_for_each_wait */
#define SERVE_THOUGH_CLAIMED 3      /* finds: done_only_if_served */
#define READY_WHILE_QUEUED 4        /* finds: on_one_list */
#define TELL_WITHOUT_THE_LOCK 5     /* finds: no_lost_news */
#define CUT_CALL_STAYS_QUEUED 6     /* finds: on_one_list */
#define RESUME_ENDS_ANY_WAIT 7      /* finds: done_only_if_served */
#define INTERRUPTED_WAITS_AGAIN 8   /* finds: acceptance cycle */

hidden byte no_lost_news, one_step_for_each_wait, done_only_if_served, on_one_list;

#define PROCESS 1
#define TELLER 2
#define GIVER 3

mtype = { NOT_WAITING, HOLDING, SUSPENDED, CALLING, DONE, TIMED_OUT, INTERRUPTED };

byte guard, tokens; /* with the next two, of the object */
bool queued, timed_entry;
byte lock;          /* with the next five, of the process */
mtype waiting = NOT_WAITING, outcome = DONE;
bool timed, news_interrupted, news_resumed;
byte turns[AGENTS + 1];
bool may_step = true, called, served; /* only for the checks */

inline await(what)
{
    acquire(lock);
    is_cut = news_interrupted && fault != EARLY_NEWS_IS_OVERLOOKED;
    waits = !is_cut && !(what == SUSPENDED && news_resumed);
    if
    :: waits ->
        d_step { waiting = what; outcome = (what == HOLDING -> DONE : TIMED_OUT); may_step = true }
        if :: timed = true; timer[PROCESS] = true :: timed = false fi
    :: is_cut -> outcome = INTERRUPTED
    :: else -> outcome = DONE; news_resumed = false
    fi;
    atomic { is_cut = false; release(lock) }
}

inline claim(how)
{
    if
    :: waiting == NOT_WAITING -> claimed = false
    :: waiting != NOT_WAITING && timed && fault != CLAIM_LEAVES_THE_TIMER ->
        clear_deadline(PROCESS, claimed)
    :: else -> claimed = true
    fi;
    if :: claimed -> waiting = NOT_WAITING; outcome = how :: else fi
}

inline make_ready() { d_step { must(on_one_list, !queued); append_ready(PROCESS, GO_ON) } }

inline throng_leave()
{
    if
    :: queued && tokens ->
        queued = false;
        acquire(lock);
        claim(DONE);
        release(lock);
        if
        :: claimed || fault == SERVE_THOUGH_CLAIMED ->
            d_step { timed_entry = timed_entry && !claimed; tokens--; served = true }
            if :: claimed -> make_ready() :: else fi
        :: else
        fi
    :: else
    fi;
    atomic { claimed = false; release(guard) }
}

inline entry_call()
{
    acquire(guard);
    if
    :: tokens -> d_step { tokens--; served = true; waits = false }
    :: else ->
        d_step { queued = true; timed_entry = true }
        await(CALLING);
        if :: !waits && fault != CUT_CALL_STAYS_QUEUED -> queued = false; timed_entry = false :: else fi
    fi;
    throng_leave()
}

inline entry_time_out()
{
    if
    :: timed_entry -> acquire(guard); queued = false; timed_entry = false; throng_leave()
    :: else
    fi
}

inline process_end_wait()
{
    acquire(lock);
    d_step {
        must(on_one_list, !queued);
        must(done_only_if_served, !called || served == (outcome == DONE));
        turns[PROCESS] = turns[PROCESS] + (outcome == INTERRUPTED && fault == INTERRUPTED_WAITS_AGAIN);
        news_interrupted = news_interrupted && (outcome != INTERRUPTED || fault == INTERRUPTED_WAITS_AGAIN);
        waiting = NOT_WAITING; outcome = DONE; called = false; served = false
    }
    release(lock)
}

inline step_with_care()
{
    d_step { must(one_step_for_each_wait, may_step); may_step = false }
    entry_time_out();
    do
    :: process_end_wait();
        if
        :: !turns[PROCESS] -> break
        :: else ->
            turns[PROCESS]--;
            if :: await(HOLDING) :: await(SUSPENDED) :: called = true; entry_call() fi;
            if :: waits -> waits = false; break :: else fi
        fi
    od
}

inline tell()
{
    if :: fault != TELL_WITHOUT_THE_LOCK -> acquire(lock) :: else fi;
    was = waiting;
    if
    :: !resumes -> claim(INTERRUPTED); news_interrupted = true
    :: resumes && (was == SUSPENDED || fault == RESUME_ENDS_ANY_WAIT) ->
        claim(DONE);
        news_resumed = news_resumed || !claimed
    :: else -> news_resumed = true
    fi;
    if
    :: claimed && was == CALLING && fault != READY_WHILE_QUEUED -> timer[PROCESS] = true
    :: !claimed
    :: else -> make_ready()
    fi;
    d_step { claimed = false; resumes = false; was = 0 }
    if :: fault != TELL_WITHOUT_THE_LOCK -> release(lock) :: else fi
}

proctype run_lane(byte lane)
{
    byte agent, wait;
    mtype was;
    bool is_cut, waits, claimed, resumes;
end:
    do
    :: take_next();
        if
        :: agent == PROCESS -> step_with_care()
        :: agent == TELLER -> if :: resumes = true :: skip fi; tell()
        :: agent == GIVER -> acquire(guard); tokens++; throng_leave()
        fi;
        atomic {
            if :: agent != PROCESS -> turns[agent]--; timer[agent] = turns[agent] > 0 :: else fi;
            agent = 0; wait = 0; busy_lanes--
        }
    od
}

/* At rest the process has ended, or it waits for what has not come. */
#define waits_in_vain \
    (!timed && !news_interrupted && (waiting == CALLING -> queued && !tokens : waiting == HOLDING || !news_resumed))

init
{
    atomic {
        read_fault();
        turns[PROCESS] = 3; turns[TELLER] = 2; turns[GIVER] = 2;
        timer[PROCESS] = true; timer[TELLER] = true; timer[GIVER] = true;
        run run_lane(0); run run_lane(1)
    }
    await_rest();
    must(no_lost_news, !busy_lanes && (waiting == NOT_WAITING -> !may_step && !turns[PROCESS] : waits_in_vain))
}
