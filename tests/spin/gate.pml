/* The gate and its alerts: src/engine/gate.c, and sim_alert in src/kernel/sim.c.
 *
 * The engine compares each round's time with the horizon, and only then looks at run control.
 * Meanwhile a user pauses and resumes, and the clock thread may pass on a stop. */
#include "checks.inc"
#include "futex.inc"

#define NO_SECOND_LOOK_AT_THE_BELL 1 /* finds: no_round_past_an_alert */
#define HORIZON_BEFORE_THE_RING 2    /* finds: no_round_past_an_alert */
#define CLEAR_AFTER_THE_PERMIT 3     /* finds: no_round_past_an_alert */
#define RESUME_WITHOUT_AN_ALERT 4    /* finds: no_lost_wake_up */
#define PAUSE_POLLS 5                /* finds: acceptance cycle */

hidden byte no_round_past_an_alert;

#define ATTENTION 1 /* its address */
#define UNTIL 3

byte attention, horizon, now;
bool paused, stopping;
bool pause_told, stop_told; /* only for the check: the alert of that change has returned */

inline sim_alert()
{
    if :: fault == HORIZON_BEFORE_THE_RING -> horizon = 0 :: else fi;
    bell_ring(attention, ATTENTION);
    if :: fault != HORIZON_BEFORE_THE_RING -> horizon = 0 :: else fi
}

proctype user()
{
    byte times;
    for (times : 1 .. 2) {
        paused = true;
        sim_alert();
        pause_told = true;
        d_step { paused = false; pause_told = false }
        if :: fault != RESUME_WITHOUT_AN_ALERT -> sim_alert() :: else fi
    }
}

proctype clock_thread()
{
    if
    :: stopping = true; sim_alert(); stop_told = true
    :: skip
    fi
}

mtype = { GATE_GO, GATE_WAIT, GATE_END };

inline gate_try()
{
    if :: fault != CLEAR_AFTER_THE_PERMIT -> attention = SILENT :: else fi;
    verdict = (stopping -> GATE_END : (paused -> GATE_WAIT : GATE_GO));
    if :: fault == CLEAR_AFTER_THE_PERMIT && verdict == GATE_GO -> attention = SILENT :: else fi;
    if
    :: verdict == GATE_GO && now == UNTIL -> verdict = GATE_END
    :: verdict == GATE_GO && now < UNTIL ->
        horizon = UNTIL;
        if :: attention == RUNG && fault != NO_SECOND_LOOK_AT_THE_BELL -> horizon = 0 :: else fi
    :: else
    fi
}

inline gate_pass()
{
    do
    :: gate_try();
        if
        :: verdict != GATE_WAIT -> break
        :: verdict == GATE_WAIT && fault == PAUSE_POLLS
        :: else -> bell_wait(attention, ATTENTION)
        fi
    od
}

proctype engine()
{
    mtype verdict = GATE_GO;
    do
    :: verdict == GATE_END -> break
    :: else ->
        if
        :: now >= horizon -> gate_pass()
        :: d_step { now < horizon -> must(no_round_past_an_alert, !pause_told && !stop_told) }
        fi;
        now++
    od
}

init
{
    atomic { read_fault(); run engine(); run user(); run clock_thread() }
    await_rest();
    all_have_ended()
}
