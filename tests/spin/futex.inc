/* The futex system call, and the bell of src/base/futex.c. Threads have the pids 1 to 4. */

byte asleep_on[5];   /* the address of a word, or 0 */
byte early_returns = 1; /* by a signal, or for no reason */

inline sleep_while(word, address, value)
{
    atomic {
        if
        :: word == value -> asleep_on[_pid] = address
        :: word == value && early_returns -> early_returns--
        :: else
        fi;
        asleep_on[_pid] == 0
    }
}

#define WAKE(thread, address) asleep_on[thread] == address -> asleep_on[thread] = 0

inline wake_one(address)
{
    atomic {
        if
        :: WAKE(1, address)
        :: WAKE(2, address)
        :: WAKE(3, address)
        :: WAKE(4, address)
        :: else
        fi
    }
}

/* For init, at rest: every other thread has returned. */
hidden byte no_lost_wake_up;
#define all_have_ended() must(no_lost_wake_up, _nr_pr == 1)

#define SILENT 0
#define RUNG 1
#define AWAITED 2

inline bell_ring(bell, address)
{
    if
    :: d_step { bell == AWAITED -> bell = RUNG } wake_one(address)
    :: d_step { bell != AWAITED -> bell = RUNG }
    fi
}

inline bell_wait(bell, address)
{
    if
    :: d_step { bell == SILENT -> bell = AWAITED } sleep_while(bell, address, AWAITED)
    :: bell != SILENT
    fi;
    bell = SILENT
}

inline bell_await(bell, address)
{
    bell = (bell == SILENT -> AWAITED : bell);
    do
    :: bell != RUNG -> sleep_while(bell, address, AWAITED)
    :: else -> break
    od;
    bell = SILENT
}
