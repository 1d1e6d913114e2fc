/* The day of a Vibilia on a host: she eats or lays, and leaves. All of it is under the host's
 * guard, so riders share the reserves first come, first served. Only an unprotected run lets go of
 * it, for the meal itself. */
#include "base/compiler.h"
#include "ecology/vibilia.h"

static bool is_ready(const vibilia_day *day)
{
    return day->me->age >= day->species->leave_age && day->me->body >= day->species->leave_mass;
}

static void dismount(const vibilia_day *day)
{
    host_lose_rider(day->self, day->me->host);
    day->me->host = THRONG_NOBODY;
    headcount_add(day->self, &day->species->census.riders, -1);
}

/* A rider has no location, so she leaves no corpse. */
static void vanish(const vibilia_day *day, fate cause)
{
    dismount(day);
    vibilia_die(day, cause);
}

static void leave(const vibilia_day *day)
{
    throng_agent *self = day->self;
    vibilia *me = day->me;
    throng_place place = *throng_my_place(self);

    if (!throng_grid_claim_near(self, day->sea->grid, &place, 1, day->sea->place_radius)) {
        vanish(day, FATE_CROWDED);
        return;
    }
    dismount(day);
    if (me->stage == VIBILIA_LARVA) {
        me->stage = VIBILIA_MATURING;
        headcount_add(self, &day->species->census.larvae, -1);
    }
    throng_grid_put(self, day->sea->grid, place, throng_me(self), day->species->looks[me->stage]);
}

static bool lay_larva(const vibilia_day *day)
{
    throng_agent *self = day->self;
    const vibilia_species *species = day->species;
    vibilia *me = day->me;

    if (me->larvae_laid == species->brood || me->body <= species->larva_mass)
        return false;
    const throng_key key = throng_key_of_child(throng_my_key(self), (uint64_t)me->larvae_laid);
    const throng_handle agent =
        vibilia_create(self, species, key, VIBILIA_LARVA, species->larva_mass);
    if (agent == THRONG_NOBODY)
        return false;

    vibilia *larva = throng_state_of(self, agent);
    larva->host = me->host;
    *throng_place_of(self, agent) = *throng_my_place(self);
    host_take_larva(self, me->host);
    throng_release(self, agent, day->tomorrow);

    me->body -= species->larva_mass;
    me->larvae_laid++;
    throng_count(self, species->census.all.births, 1);
    headcount_add(self, &species->census.larvae, 1);
    headcount_add(self, &species->census.riders, 1);
    return true;
}

static void lay(const vibilia_day *day, const zooid *host)
{
    int32_t room = zooid_is_chain(host) ? day->species->larvae_per_chain : 1;

    while (room > 0 && lay_larva(day))
        room--;
    if (day->me->larvae_laid == day->species->brood)
        day->me->stage = VIBILIA_NOT_SEEKING;
}

static nanograms bite(const vibilia_day *day, zooid *host, nanograms ration)
{
    const nanograms taken = zooid_draw_on(day->self, &host->reserves, ration);

    if (day->me->stage == VIBILIA_LARVA)
        return taken;
    return taken + zooid_draw_on(day->self, &host->body, ration - taken);
}

static COLD nanograms bite_unguarded(const vibilia_day *day, zooid *host, nanograms ration)
{
    throng_leave(day->self, &host->guard);
    const nanograms taken = bite(day, host, ration);
    throng_enter(day->self, &host->guard);
    return taken;
}

static void eat(const vibilia_day *day, zooid *host)
{
    const vibilia_species *species = day->species;
    vibilia *me = day->me;
    const nanograms ration = scaled(portion(me->body, species->ration), day->water->rate);
    const nanograms taken = throng_is_unprotected(day->self) ? bite_unguarded(day, host, ration)
                                                             : bite(day, host, ration);
    const nanograms grown =
        lesser(portion(taken, species->assimilation), species->max_mass - me->body);
    me->body += grown;
    me->peak = greater(me->peak, me->body);
    me->meals_eaten++;
    throng_count(day->self, day->sea->ledger.faeces, taken - grown);
}

static void live_on(const vibilia_day *day, zooid *host)
{
    const vibilia *me = day->me;
    const bool larva = me->stage == VIBILIA_LARVA;

    if (host->stage == ZOOID_DEAD) {
        if (larva && !is_ready(day))
            vanish(day, FATE_ORPHANED);
        else
            leave(day);
    } else if (me->stage == VIBILIA_SEEKING) {
        if (zooid_is_reproducing(host))
            return;
        lay(day, host);
        leave(day);
    } else {
        eat(day, host);
        if (larva ? is_ready(day) : me->meals_eaten >= day->species->meals)
            leave(day);
    }
}

throng_wait vibilia_ride(const vibilia_day *day, fate cause)
{
    const vibilia *me = day->me;
    const throng_handle ridden = me->host;

    zooid *host = host_visit(day->self, ridden);
    if (cause == FATE_LIVES)
        live_on(day, host);
    else
        vanish(day, cause);
    host_end_visit(day->self, host);

    if (me->host == THRONG_NOBODY)
        throng_drop(day->self, ridden);
    return me->stage == VIBILIA_DEAD ? throng_end() : day->tomorrow;
}
