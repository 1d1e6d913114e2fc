/* Lanes and timers, as the kernel sees them on `threads` and `realtime`: src/kernel/lane.c.
 *
 * Any timer may fire at any moment, on any idle lane, which covers ties, skews and free clocks.
 * Locks are atomic here; locks.pml checks them. Agents are numbered from 1, and 0 is nobody. */

#define AGENTS 3
#define LANES 2

hidden byte mutual_exclusion, one_step_at_a_time;

/* A wait is an entry, from 1, or one of these. */
#define KEPT 0
#define GO_ON 7

bool timer[AGENTS + 1], stepping[AGENTS + 1];
/* One field links an agent into an entry's queue or a ready list, as the union in `waiter` does. */
byte next[AGENTS + 1], previous[AGENTS + 1];
byte pending[AGENTS + 1], first_ready[LANES], last_ready[LANES];
byte busy_lanes;

inline acquire(word) { d_step { !word -> word = _pid } }
inline release(word) { d_step { must(mutual_exclusion, word == _pid); word = 0 } }

inline clear_deadline(whose, cleared) { d_step { cleared = timer[whose]; timer[whose] = false } }

inline append_ready(whom, what)
{
    pending[whom] = what;
    next[whom] = 0;
    previous[whom] = 0;
    if
    :: first_ready[lane] -> next[last_ready[lane]] = whom
    :: else -> first_ready[lane] = whom
    fi;
    last_ready[lane] = whom
}

#define FIRE(n) timer[n] -> timer[n] = false; agent = n

/* The lane's next agent, and what that waits for: first its ready list, then a timer. */
inline take_next()
{
    atomic {
        if
        :: first_ready[lane] ->
            agent = first_ready[lane];
            first_ready[lane] = next[agent];
            last_ready[lane] = (next[agent] -> last_ready[lane] : 0);
            wait = pending[agent];
            pending[agent] = 0;
            next[agent] = 0
        :: !first_ready[lane] && (timer[1] || timer[2] || timer[3]) ->
            if :: FIRE(1) :: FIRE(2) :: FIRE(3) fi;
            wait = GO_ON
        fi;
        busy_lanes++
    }
}

inline begin_step() { must(one_step_at_a_time, !stepping[agent]); stepping[agent] = true }
