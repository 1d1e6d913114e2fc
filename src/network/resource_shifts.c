/* Resources whose capacity follows a calendar. One roster makes all of a pool's changes at an
 * instant before anything is handed out, so no item gets units of two shifts that only touch. */
#include "network/resource.h"

#include <math.h>

bool resource_plan_shifts(resource *stock)
{
    const throng_section *section = stock->section;
    const throng_schedule shifts = stock->shifts;
    stock->greatest = stock->given_capacity;
    if (!schedule_fits_cycle(section, "shifts", shifts, stock->cycle))
        return false;
    if (!shifts.count)
        return true;
    if (throng_section_has(section, "capacity"))
        return throng_section_error(section, "shifts",
                                    "the shifts give the capacity, and so does `capacity`\n"
                                    "  keep one of the two");
    for (size_t i = 0; i < shifts.count; i++) {
        const double units = shifts.items[i].value;
        if (units != floor(units))
            return throng_section_error(
                section, "shifts", "%g is not a whole number\n  count it in smaller units", units);
    }
    stock->peaks = schedule_peaks(throng_section_sim(section), shifts, stock->cycle);
    if (!stock->peaks)
        return false;
    stock->greatest = (int64_t)stock->peaks[0];
    stock->pool->has_shifts = true;
    recurrence_include(&stock->pool->calendar, shifts, stock->cycle);
    return true;
}

/* Items that waited for a shift now depend on the holders alone. */
static void doubt_claims(throng_agent *self, const resource *stock)
{
    for (size_t i = 0; i < stock->claim_count; i++) {
        const demand *asked = stock->claims[i]->by;
        const contestant first = contest_winner(&asked->heads);
        if (!contest_key_is_empty(first.key) && asked->seizes[first.seat]->row.at.perilous)
            deadlock_suspect(self, stock->net, &asked->seizes[first.seat]->of_turn);
    }
}

static void change_shift(throng_agent *self, resource *stock)
{
    const throng_time now = throng_now(self);
    const period shift = stock->shifts.count
                             ? schedule_at(stock->shifts, stock->cycle, now)
                             : (period){(double)stock->given_capacity, THRONG_NEVER, 0};
    const int64_t earlier_peak = stock->peak;
    stock->peak = stock->peaks ? (int64_t)stock->peaks[shift.index] : stock->greatest;
    throng_level_set(&stock->capacity, now, (int64_t)shift.value);
    resource_recount(self, stock, 0);
    contest_enter(&stock->pool->changes, stock->seat, (lineup_key){shift.until, shift.until});
    if (stock->peak < earlier_peak)
        doubt_claims(self, stock);
}

static throng_wait keep_roster(throng_agent *self)
{
    resource_pool *pool = attendant_charge(self);
    throng_enter(self, &pool->guard);
    contestant next;
    while ((next = contest_winner(&pool->changes)).key.major <= throng_now(self))
        change_shift(self, pool->members[next.seat]);
    pool_allot(self, pool);
    if (next.key.major == THRONG_NEVER)
        pool->roster = THRONG_NOBODY;
    throng_leave(self, &pool->guard);
    return next.key.major == THRONG_NEVER ? throng_end()
                                          : throng_doze_lightly(self, next.key.major);
}

const throng_kind_def resource_roster_agent = {.name = "roster",
                                               .state_size = sizeof(resource_pool *),
                                               .step = keep_roster,
                                               .keep = attendant_check,
                                               .phase = THRONG_PHASE_OPENING};

static void call_roster(throng_agent *self, resource_pool *pool, throng_kind *rosters)
{
    if (pool->roster)
        throng_rouse(self, pool->roster);
    else if (pool->has_shifts)
        pool->roster =
            attendant_hire(self, rosters, key_below(pool->members[0]->section, ATTENDANT_KEY), pool,
                           throng_go_on());
}

void pool_start(throng_agent *self, resource_pool *pool, throng_kind *rosters)
{
    for (size_t i = 0; i < pool->member_count; i++)
        change_shift(self, pool->members[i]);
    call_roster(self, pool, rosters);
}

void resource_renew(throng_agent *self, resource *stock, throng_kind *rosters)
{
    resource_pool *pool = stock->pool;
    throng_enter(self, &pool->guard);
    pool->stirred = throng_now(self);
    change_shift(self, stock);
    pool_allot(self, pool);
    throng_leave(self, &pool->guard);
    call_roster(self, pool, rosters);
}

bool shifts_may_satisfy(throng_agent *self, const seize *asking)
{
    const resource_pool *pool = asking->pool;
    if (!pool->has_shifts || !recurrence_has_more(pool->calendar, pool->stirred, throng_now(self)))
        return false; /* the shifts that it needs never overlap */
    for (size_t i = 0; i < asking->wanted.count; i++) {
        const amount wanted = asking->wanted.items[i];
        if (wanted.units + throng_level_value(&wanted.of->in_use) > wanted.of->peak)
            return false;
    }
    return true;
}
