/* The kinds of lock as hooks, and the words for them. */
#include "kernel/lock_kinds.h"

const char *const throng_lock_kind_names[THRONG_LOCK_KINDS] = {
    [THRONG_SPIN_THEN_PARK] = "spin", [THRONG_MUTEX] = "mutex", [THRONG_FAIR_QUEUE] = "fair"};

const char *const throng_grain_names[THRONG_GRAINS] = {[THRONG_PER_ROW] = "row",
                                                       [THRONG_PER_GRID] = "grid",
                                                       [THRONG_PER_TILE] = "tile",
                                                       [THRONG_PER_LOCATION] = "location"};

static void acquire_mutex(throng_agent *lane, const lock_request *request)
{
    (void)lane;
    word_lock_without_spinning(request->word);
}

static void release_mutex(throng_agent *lane, const lock_request *request)
{
    (void)lane;
    word_unlock(request->word);
}

static void acquire_in_turn(throng_agent *lane, const lock_request *request)
{
    (void)lane;
    ticket_lock(request->word);
}

static void release_in_turn(throng_agent *lane, const lock_request *request)
{
    (void)lane;
    ticket_unlock(request->word);
}

lock_hooks lock_hooks_of(throng_lock_kind kind)
{
    static const lock_hooks hooks[THRONG_LOCK_KINDS] = {
        [THRONG_MUTEX] = {acquire_mutex, release_mutex},
        [THRONG_FAIR_QUEUE] = {acquire_in_turn, release_in_turn}};
    return hooks[kind];
}

bool locks_are_staged(const throng_sim *sim)
{
    return sim->locks.acquire != lock_hooks_of(sim->def.locking.kind).acquire;
}
