/* Loads and stores without a guard: how they meet, and the story of the first that went wrong. */
#include "kernel/lock_kinds.h"
#include "throng/units.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

/* A gap of a few instructions is hit too rarely to teach from, so lanes sleep in it: every time at
 * first, and then for half of their time. */
enum { DAWDLE = 50000, FREE_DAWDLING = 50 * WALL_MILLISECOND };

bool throng_offer_races(throng_sim *sim)
{
    sim->races.offered = true;
    return sim->def.locking.unprotected;
}

bool races_review(throng_sim *sim)
{
    if (!sim->def.locking.unprotected || sim->races.offered)
        return true;
    throng_fail(sim, THRONG_BAD_MODEL,
                "--unprotected finds nothing to unprotect in this model\n"
                "  it frees stocks, food and the grid's occupancy; a network's stations keep lists "
                "of items, which always stay locked\n"
                "  leave it out, or try it with --example salps");
    return false;
}

HOT bool throng_is_unprotected(const throng_agent *self)
{
    return self->unprotected;
}

HOT void throng_enter_stocks(throng_agent *self, throng_protected *guard)
{
    if (!self->unprotected)
        throng_enter(self, guard);
}

HOT void throng_leave_stocks(throng_agent *self, throng_protected *guard)
{
    if (!self->unprotected)
        throng_leave(self, guard);
}

void throng_dawdle(throng_agent *self)
{
    if (!self->unprotected || locks_are_staged(self->sim))
        return;
    const wall_time began = wall_now();
    if (began < self->next_dawdle)
        return;
    nanosleep(&(struct timespec){.tv_nsec = DAWDLE}, NULL);
    const wall_time ended = wall_now();
    self->dawdled += ended - began;
    self->next_dawdle = self->dawdled < FREE_DAWDLING ? ended : ended + (ended - began);
}

/* ---- Loads and stores ---- */

static void mark_move(throng_agent *self, const throng_stock *stock,
                      void (*mark)(throng_agent *, const lock_request *))
{
    if (self->journal || locks_are_staged(self->sim))
        mark(self, &(lock_request){&self->sim->races.lock, NULL, stock, self->current->key});
}

static void narrate(throng_agent *self, const char *verb, int64_t value, const char *preposition,
                    const throng_stock *stock)
{
    if (self->sim->chooser.hear)
        throng_narrate(self, "%s %s %" PRId64 " %s %s",
                       throng_label_of(self->sim, self->current).text, verb, value, preposition,
                       throng_label_of(self->sim, stock).text);
}

static COLD int64_t load_in_race(throng_agent *self, const throng_stock *stock)
{
    mark_move(self, stock, lane_acquire);
    const int64_t value = throng_stock_get(stock);
    narrate(self, "reads", value, "from", stock);
    mark_move(self, stock, lane_release);
    return value;
}

static COLD void store_in_race(throng_agent *self, throng_stock *stock, int64_t seen, int64_t value)
{
    if (value == seen)
        return;
    throng_dawdle(self);
    mark_move(self, stock, lane_acquire);
    const int64_t overwritten = __atomic_exchange_n(&stock->value, value, __ATOMIC_RELAXED);
    narrate(self, "writes", value, "to", stock);
    if (overwritten != seen && atomic_fetch_add(&self->sim->races.losses, 1) == 0)
        self->sim->races.first = (lost_update){
            stock, self->current->kind->def.name, self->current->key, self->now, seen, overwritten,
            value};
    mark_move(self, stock, lane_release);
}

HOT int64_t throng_stock_load(throng_agent *self, const throng_stock *stock)
{
    return UNLIKELY(self->unprotected) ? load_in_race(self, stock) : throng_stock_get(stock);
}

HOT void throng_stock_store(throng_agent *self, throng_stock *stock, int64_t seen, int64_t value)
{
    if (UNLIKELY(self->unprotected))
        store_in_race(self, stock, seen, value);
    else
        throng_stock_set(stock, value);
}

/* ---- Telling ---- */

static void tell_first_loss(throng_sim *sim, char *text, size_t size)
{
    const lost_update *first = &sim->races.first;
    const int64_t losses = atomic_load(&sim->races.losses);
    if (losses == 0)
        return;
    snprintf(text, size,
             "\n  %" PRId64 " %s at time %.9g: %s read %" PRId64 " from %s,\n"
             "  another agent made that %" PRId64 ", and the reader wrote %" PRId64 " over it",
             losses, losses == 1 ? "update was lost," : "updates were lost, the first",
             throng_units(sim, first->time),
             throng_label_agent(first->writer, first->writer_key).text, first->seen,
             throng_label_of(sim, first->stock).text, first->overwritten, first->written);
}

void throng_fail_race(throng_agent *self, const char *format, ...)
{
    throng_sim *sim = self->sim;
    char finding[THRONG_MESSAGE_SIZE / 3];
    char story[THRONG_MESSAGE_SIZE / 2] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding, sizeof finding, format, arguments);
    va_end(arguments);
    if (self == throng_observer(sim))
        tell_first_loss(sim, story, sizeof story);
    throng_fail(sim, THRONG_BROKEN_INVARIANT,
                "a race has broken the model by time %.9g %s: %s%s\n"
                "  --unprotected lets others in between a read and the write that rests on it;\n"
                "  without it, a protected object makes the two one operation",
                throng_units(sim, self->now), sim->def.time_unit, finding, story);
}

void races_verify(throng_agent *observer)
{
    if (atomic_load(&observer->sim->races.losses) > 0)
        throng_fail_race(observer, "a stock was overwritten");
}
