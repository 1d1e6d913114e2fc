/* The day of a free Vibilia: she looks along eight rays, jumps towards salps, and attacks one. */
#include "ecology/vibilia.h"

typedef struct {
    compass_point heading;
    bool target_is_next;
} bearing;

/* The looks that she would attack. */
static const bool *targets_of(const vibilia_day *day)
{
    return day->me->stage == VIBILIA_SEEKING ? day->sea->looks.nursery : day->sea->looks.target;
}

static bool step_along(const salp_sea *sea, throng_place *place, compass_point heading)
{
    return throng_grid_shift(sea->grid, place, throng_heading_dx[heading],
                             throng_heading_dy[heading]);
}

/* The targets on a ray, or 0 if anything else is on its first location. */
static int32_t score_ray(const vibilia_day *day, bearing *ray)
{
    const salp_sea *sea = day->sea;
    const bool *targets = targets_of(day);
    throng_place place = *throng_my_place(day->self);

    if (!step_along(sea, &place, ray->heading))
        return 0;
    const throng_look next = throng_grid_look(day->self, sea->grid, place);
    ray->target_is_next = targets[next];
    if (next != THRONG_EMPTY && !ray->target_is_next)
        return 0;

    int32_t score = ray->target_is_next;
    for (int32_t distance = 2;
         distance <= day->species->search_radius && step_along(sea, &place, ray->heading);
         distance++)
        score += targets[throng_grid_look(day->self, sea->grid, place)];
    return score;
}

/* Chooses among the rays with most targets. False if she sees none. */
static bool search(const vibilia_day *day, bearing *choice)
{
    bearing best[THRONG_HEADINGS];
    uint64_t ties = 0;
    int32_t best_score = 1;

    for (int heading = 0; heading < THRONG_HEADINGS; heading++) {
        bearing ray = {.heading = (compass_point)heading};
        const int32_t score = score_ray(day, &ray);
        if (score > best_score) {
            best_score = score;
            ties = 0;
        }
        if (score == best_score)
            best[ties++] = ray;
    }
    if (ties > 0)
        *choice = best[throng_draw_below(throng_random(day->self), ties)];
    return ties > 0;
}

/* False if another creature or the zooid itself was quicker. */
static bool attack(const vibilia_day *day)
{
    throng_agent *self = day->self;
    vibilia *me = day->me;
    const throng_place from = *throng_my_place(self);
    throng_place aim = from;

    step_along(day->sea, &aim, me->heading);
    me->host = host_attack(self, day->sea, aim, targets_of(day));
    if (me->host == THRONG_NOBODY)
        return false;
    throng_grid_clear(self, day->sea->grid, from);
    *throng_my_place(self) = aim;
    me->meals_eaten = 0;
    throng_count(self, day->species->census.attacks, 1);
    headcount_add(self, &day->species->census.riders, 1);
    return true;
}

static throng_wait resume_attacker(throng_agent *self, void *host, throng_handle caller)
{
    const vibilia *attacker = throng_state_of(self, caller);

    (void)host;
    return attacker->resume;
}

/* Suspends her until the host acknowledges or dies. She resumes on her next day either way. */
static throng_wait shake_hands(const vibilia_day *day)
{
    static const throng_entry_def handshake = {.barrier = host_has_answered,
                                               .body = resume_attacker};
    vibilia *me = day->me;
    zooid *host = throng_state_of(day->self, me->host);

    me->resume = day->tomorrow;
    throng_entry_init(&me->handshake, &handshake, &host->guard, host);
    return throng_call(&me->handshake);
}

static void come_of_age(const vibilia_day *day)
{
    const vibilia_species *species = day->species;
    vibilia *me = day->me;

    if (me->stage == VIBILIA_MATURING && me->age >= species->adult_age &&
        me->body >= species->adult_mass) {
        me->stage = VIBILIA_SEEKING;
        throng_grid_show(day->self, day->sea->grid, *throng_my_place(day->self),
                         species->looks[me->stage]);
    }
}

throng_wait vibilia_hunt(const vibilia_day *day)
{
    vibilia *me = day->me;

    come_of_age(day);
    for (int32_t jump = 0; jump < day->species->jumps; jump++) {
        bearing best;
        if (!search(day, &best)) {
            creature_wander(day->self, day->sea, &me->heading, 1);
            continue;
        }
        me->heading = best.heading;
        if (!best.target_is_next)
            creature_swim(day->self, day->sea, me->heading, 1);
        else if (attack(day))
            return shake_hands(day);
    }
    return day->tomorrow;
}
