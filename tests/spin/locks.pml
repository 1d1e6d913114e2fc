/* The two locks of src/base/futex.c: three threads take one of them, four times in all. */
#include "checks.inc"
#include "futex.inc"

#define SLEEPER_LEAVES_NO_MARK 1 /* finds: no_lost_wake_up */
#define TRY_LOCK_IS_TWO_STEPS 2  /* finds: mutual_exclusion */
#define TICKET_WAKES_ITS_OWN 3   /* finds: no_lost_wake_up */
#define TICKET_IS_DRAWN_LATE 4   /* finds: first_come_first_served */
#define SPINS_FOR_EVER 5         /* finds: acceptance cycle */

hidden byte mutual_exclusion, first_come_first_served;

#define UNLOCKED 0
#define LOCKED 1
#define CONTENDED 2
#define WORD 1 /* its address */

byte word, inside;

inline word_lock()
{
    do /* the spins; word_lock_without_spinning makes one */
    :: fault != TRY_LOCK_IS_TWO_STEPS ->
        if
        :: d_step { word == UNLOCKED -> word = LOCKED } goto held
        :: word != UNLOCKED
        fi;
        if :: fault != SPINS_FOR_EVER -> break :: else fi
    :: fault == TRY_LOCK_IS_TWO_STEPS && word == UNLOCKED -> word = LOCKED; goto held
    :: break
    od;
    do
    :: d_step { word == UNLOCKED -> word = (fault == SLEEPER_LEAVES_NO_MARK -> LOCKED : CONTENDED) }
        break
    :: d_step { word != UNLOCKED -> word = CONTENDED } sleep_while(word, WORD, CONTENDED)
    od;
held:
    skip
}

inline word_unlock()
{
    if
    :: d_step { word == CONTENDED -> word = UNLOCKED } wake_one(WORD)
    :: d_step { word != CONTENDED -> word = UNLOCKED }
    fi
}

/* The halves count to 4 here and not to 65,536, and there are 2 bits to listen on and not 32, so
 * that both wrap around. A sleeper's address stands for the word and its bit. */
#define NEXT_TICKET 4
#define WORDS (NEXT_TICKET * NEXT_TICKET)
#define bit_of(ticket) (1 + (ticket) % 2)

byte came, served; /* only for the check */

inline ticket_lock()
{
    if :: fault == TICKET_IS_DRAWN_LATE -> d_step { rank = came; came++ } :: else fi;
    d_step {
        seen = word;
        word = (word + NEXT_TICKET) % WORDS;
        mine = seen / NEXT_TICKET;
        if :: fault != TICKET_IS_DRAWN_LATE -> rank = came; came++ :: else fi
    }
    do
    :: seen % NEXT_TICKET == mine -> break
    :: else ->
        sleep_while(word, bit_of(mine), seen);
        seen = word
    od;
    atomic { must(first_come_first_served, rank == served); served++; seen = 0; mine = 0; rank = 0 }
}

inline ticket_unlock()
{
    mine = (word + 1) % NEXT_TICKET;
    d_step {
        word = (word + (mine == 0 -> WORDS + 1 - NEXT_TICKET : 1)) % WORDS;
        seen = word / NEXT_TICKET
    }
    if
    :: seen != mine && fault == TICKET_WAKES_ITS_OWN -> wake_one(bit_of(mine + 1))
    :: seen != mine && fault != TICKET_WAKES_ITS_OWN ->
        d_step {
            for (seen : 1 .. 4) {
                if :: WAKE(seen, bit_of(mine)) :: else fi
            }
            skip
        }
    :: else
    fi;
    d_step { seen = 0; mine = 0 }
}

proctype thread(bool is_fair; byte turns)
{
    byte seen, mine, rank;
    do
    :: turns ->
        if :: is_fair -> ticket_lock() :: else -> word_lock() fi;
        d_step { must(mutual_exclusion, !inside); inside = true }
        d_step { inside = false; turns-- }
        if :: is_fair -> ticket_unlock() :: else -> word_unlock() fi
    :: else -> break
    od
}

init
{
    bool is_fair;
    atomic {
        read_fault();
        if :: is_fair = true; word = 2 * NEXT_TICKET + 2 :: skip fi;
        run thread(is_fair, 2); run thread(is_fair, 1); run thread(is_fair, 1)
    }
    await_rest();
    all_have_ended()
}
