/* A fixed row of seats, each empty or with a key, that finds the least key among its first seats in
 * logarithmic time. The lower seat wins a tie. Not thread-safe. */
#ifndef NETWORK_CONTEST_H
#define NETWORK_CONTEST_H

#include "network/lineup.h"

typedef struct {
    lineup_key key;
    size_t seat;
} contestant;

typedef struct {
    contestant *tree; /* the winner of 2n and 2n + 1 is at n, and seat 0 is at `seats` */
    size_t seats;
} contest;

/* The key of an empty seat, which loses to all others. */
#define CONTEST_EMPTY ((lineup_key){INT64_MAX, INT64_MAX})

static inline bool contest_key_is_empty(lineup_key key)
{
    return key.minor == INT64_MAX;
}

static inline bool contest_keys_equal(lineup_key one, lineup_key other)
{
    return one.major == other.major && one.minor == other.minor;
}

/* Before the run. All seats start empty. */
bool contest_build(throng_sim *sim, contest *built, size_t seats);
void contest_enter(contest *field, size_t seat, lineup_key key);
contestant contest_winner_below(const contest *field, size_t seat);

static inline lineup_key contest_key(const contest *field, size_t seat)
{
    return field->tree[field->seats + seat].key;
}

static inline contestant contest_winner(const contest *field)
{
    return field->tree[1];
}

#endif
