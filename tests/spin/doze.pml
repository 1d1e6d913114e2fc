/* Dozing and rousing: src/kernel/doze.c.
 *
 * Agent 1 reads the news and dozes, with or without a deadline, for as long as there is any. Agents
 * 2 and 3 each post news and then rouse it, twice. */
#include "checks.inc"
#include "lanes.inc"

#define EARLY_ROUSING_IS_DROPPED 1 /* finds: no_lost_rousing */
#define ROUSE_THOUGH_TOO_LATE 2    /* finds: one_step_for_each_doze */
#define DOZE_WITHOUT_THE_LOCK 3    /* finds: no_lost_rousing */
#define TIME_OUT_STAYS_DOZING 4    /* finds: one_step_for_each_doze */
#define ROUSING_IS_KEPT_FOR_EVER 5 /* finds: acceptance cycle */
#define BACKGROUND_IS_NOT_COUNTED_DOWN 6 /* finds: background_timers_add_up */

hidden byte no_lost_rousing, one_step_for_each_doze, background_timers_add_up;

#define SLEEPER 1

byte lock, background_timers;
bool dozing, roused, timed; /* `timed` is a timed_entry; every such doze is a light one here */
byte turns[AGENTS + 1];
bool news, may_step = true;

inline wake()
{
    d_step {
        background_timers = background_timers - (timed && fault != BACKGROUND_IS_NOT_COUNTED_DOWN);
        timed = false;
        dozing = false
    }
}

inline doze_begin(with_deadline)
{
    if :: fault != DOZE_WITHOUT_THE_LOCK -> acquire(lock) :: else fi;
    was_roused = roused;
    roused = roused && fault == ROUSING_IS_KEPT_FOR_EVER;
    dozing = !was_roused;
    if
    :: !was_roused && with_deadline -> timed = true; background_timers++; timer[SLEEPER] = true
    :: else
    fi;
    if :: fault != DOZE_WITHOUT_THE_LOCK -> release(lock) :: else fi;
    d_step { if :: was_roused -> append_ready(SLEEPER, GO_ON) :: else fi; was_roused = false }
}

inline doze_time_out()
{
    acquire(lock);
    wake();
    dozing = fault == TIME_OUT_STAYS_DOZING;
    release(lock)
}

inline throng_rouse()
{
    acquire(lock);
    if
    :: !dozing -> roused = fault != EARLY_ROUSING_IS_DROPPED
    :: else ->
        if :: timed -> clear_deadline(SLEEPER, in_time) :: else -> in_time = true fi;
        if
        :: in_time || fault == ROUSE_THOUGH_TOO_LATE ->
            wake();
            d_step { append_ready(SLEEPER, GO_ON) }
        :: else
        fi
    fi;
    atomic { in_time = false; release(lock) }
}

inline sleeper_steps()
{
    if :: timed -> doze_time_out() :: else fi;
    d_step { must(one_step_for_each_doze, may_step && !dozing); may_step = false; news = false }
    atomic {
        if :: turns[SLEEPER] -> turns[SLEEPER]--; is_timed = true :: is_timed = false fi;
        may_step = true
    }
    doze_begin(is_timed);
    is_timed = false
}

proctype run_lane(byte lane)
{
    byte agent, wait;
    bool was_roused, in_time, is_timed;
end:
    do
    :: take_next();
        if
        :: agent == SLEEPER -> sleeper_steps()
        :: else ->
            news = true;
            throng_rouse();
            d_step { turns[agent]--; timer[agent] = turns[agent] > 0 }
        fi;
        d_step { agent = 0; wait = 0; busy_lanes-- }
    od
}

init
{
    atomic {
        read_fault();
        turns[SLEEPER] = 2; turns[2] = 2; turns[3] = 2;
        timer[SLEEPER] = true; timer[2] = true; timer[3] = true;
        run run_lane(0); run run_lane(1)
    }
    await_rest();
    must(no_lost_rousing, !busy_lanes && !news);
    must(background_timers_add_up, background_timers == 0)
}
