/* A philosopher's life, and the two protected objects in it: the fork and the footman. */
#include "classics/philosophers.h"

/* ---- The fork ---- */

static bool is_free(const void *object)
{
    return ((const table_fork *)object)->holder == 0;
}

static throng_wait take(throng_agent *self, void *object, throng_handle caller)
{
    table_fork *fork = object;
    fork->holder = cast_number(self, caller);
    throng_narrate(self, "philosopher %" PRId64 " takes fork %" PRId64, fork->holder, fork->number);
    return throng_go_on();
}

const throng_entry_def fork_take = {is_free, take};

static void put_down(throng_agent *self, table_fork *fork)
{
    throng_enter(self, &fork->guard);
    throng_narrate(self, "philosopher %" PRId64 " puts down fork %" PRId64, fork->holder,
                   fork->number);
    fork->holder = 0;
    throng_leave(self, &fork->guard);
}

/* ---- The footman ---- */

static bool has_seat(const void *object)
{
    const footman *door = object;
    return door->seated < door->seats;
}

static throng_wait sit(throng_agent *self, void *object, throng_handle caller)
{
    ((footman *)object)->seated++;
    throng_narrate(self, "philosopher %" PRId64 " is shown to a seat", cast_number(self, caller));
    return throng_go_on();
}

const throng_entry_def footman_sit = {has_seat, sit};

static void rise(throng_agent *self, footman *door)
{
    throng_enter(self, &door->guard);
    door->seated--;
    throng_narrate(self, "philosopher %" PRId64 " leaves the table",
                   cast_number(self, throng_me(self)));
    throng_leave(self, &door->guard);
}

/* ---- The philosopher ---- */

static bool has_footman(const dinner *table)
{
    return table->door.seats != THRONG_UNLIMITED;
}

static place *place_of(throng_agent *self, throng_handle agent)
{
    return &((dinner *)throng_shared_of(self, agent))->places[cast_number(self, agent) - 1];
}

static throng_wait begin_meal(throng_agent *self, const dinner *table, place *mine)
{
    const throng_time wait = throng_now(self) - mine->hungry_since;
    mine->doing = EATING;
    mine->eaten++;
    mine->meals++;
    mine->waited += wait;
    if (wait > mine->longest_wait)
        mine->longest_wait = wait;
    return cast_pause(self, table->eat);
}

static throng_wait end_meal(throng_agent *self, dinner *table, place *mine)
{
    mine->doing = mine->eaten < table->meal_limit ? THINKING : SATED;
    put_down(self, mine->second);
    put_down(self, mine->first);
    if (has_footman(table))
        rise(self, &table->door);
    return mine->doing == THINKING ? cast_pause(self, table->think) : throng_end();
}

throng_wait philosopher_step(throng_agent *self)
{
    dinner *table = throng_shared(self);
    place *mine = place_of(self, throng_me(self));
    throng_ask_inspection(self);

    if (mine->doing == THINKING) {
        mine->hungry_since = throng_now(self);
        mine->doing = SITTING_DOWN;
        if (has_footman(table))
            return throng_call(&table->door.sit);
    }
    switch (mine->doing) {
    case SITTING_DOWN:
        mine->doing = TAKING_FIRST;
        return throng_call(&mine->first->take);
    case TAKING_FIRST:
        mine->doing = TAKING_SECOND;
        return throng_call(&mine->second->take);
    case TAKING_SECOND:
        return begin_meal(self, table, mine);
    default:
        return end_meal(self, table, mine);
    }
}

void philosopher_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    const place *its = place_of(self, agent);
    throng_report_title(report, "philosopher %" PRId64, cast_number(self, agent));
    if (its->doing == TAKING_FIRST)
        throng_report_text(report, "doing", "waiting for fork %" PRId64, its->first->number);
    else if (its->doing == TAKING_SECOND)
        throng_report_text(report, "doing", "holding fork %" PRId64 ", waiting for fork %" PRId64,
                           its->first->number, its->second->number);
    else if (its->doing == SITTING_DOWN)
        throng_report_text(report, "doing", "waiting for a seat");
    else
        throng_report_text(report, "doing", "%s", its->doing == EATING ? "eating" : "thinking");
    role_locate(self, &((const dinner *)throng_shared_of(self, agent))->philosophers, agent,
                report);
    throng_report_number(report, "meals", (double)its->eaten, "");
}
