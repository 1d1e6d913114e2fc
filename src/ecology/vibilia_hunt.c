/* The day of a free Vibilia: she looks along 8 rays, or 26 where there is depth, jumps towards
 * salps, and attacks one. */
#include "base/compiler.h"
#include "ecology/vibilia.h"

enum { VERTICAL = THRONG_HEADINGS };

typedef struct {
    compass_point heading; /* or VERTICAL */
    int8_t dz;
    bool target_is_next;
} bearing;

/* The looks that she would attack. */
static const bool *targets_of(const vibilia_day *day)
{
    return day->me->stage == VIBILIA_SEEKING ? day->sea->looks.nursery : day->sea->looks.target;
}

/* `deep` is a constant wherever these are inlined. */
static HOT throng_place way_of(bearing ray, bool deep)
{
    if (deep && ray.heading == VERTICAL)
        return (throng_place){0, 0, ray.dz};
    return (throng_place){throng_heading_dx[ray.heading], throng_heading_dy[ray.heading],
                          deep ? ray.dz : 0};
}

static HOT bool step_along(const salp_sea *sea, throng_place *place, bearing ray, bool deep)
{
    const throng_place way = way_of(ray, deep);

    return deep ? throng_grid_shift_3d(sea->grid, place, way.x, way.y, way.z)
                : throng_grid_shift(sea->grid, place, way.x, way.y);
}

/* The targets on a ray, or 0 if anything else is on its first location. */
static HOT int32_t score_ray(const vibilia_day *day, bearing *ray, bool deep)
{
    const salp_sea *sea = day->sea;
    const bool *targets = targets_of(day);
    throng_place place = *throng_my_place(day->self);

    if (!step_along(sea, &place, *ray, deep))
        return 0;
    const throng_look next = throng_grid_look(day->self, sea->grid, place);
    ray->target_is_next = targets[next];
    if (next != THRONG_EMPTY && !ray->target_is_next)
        return 0;

    return ray->target_is_next + throng_grid_count_along(day->self, sea->grid, place,
                                                         way_of(*ray, deep),
                                                         day->species->search_radius - 1, targets);
}

/* The rays with most targets. */
typedef struct {
    bearing rays[THRONG_MAX_NEIGHBOURS];
    uint64_t count;
    int32_t score;
} shortlist;

static HOT void consider(const vibilia_day *day, bearing ray, shortlist *best, bool deep)
{
    const int32_t score = score_ray(day, &ray, deep);

    if (score > best->score) {
        best->score = score;
        best->count = 0;
    }
    if (score == best->score)
        best->rays[best->count++] = ray;
}

static OUT_OF_LINE void look_up_and_down(const vibilia_day *day, shortlist *best)
{
    for (int dz = -1; dz <= 1; dz += 2)
        for (int heading = 0; heading <= VERTICAL; heading++)
            consider(day, (bearing){(compass_point)heading, (int8_t)dz, false}, best, true);
}

/* False if she sees no target. */
static bool search(const vibilia_day *day, bearing *choice)
{
    shortlist best;

    best.count = 0;
    best.score = 1;
    for (int heading = 0; heading < THRONG_HEADINGS; heading++)
        consider(day, (bearing){.heading = (compass_point)heading}, &best, false);
    if (UNLIKELY(day->sea->extent->depth > 1))
        look_up_and_down(day, &best);
    if (best.count > 0)
        *choice = best.rays[throng_draw_below(throng_random(day->self), best.count)];
    return best.count > 0;
}

/* False if another creature or the zooid itself was quicker. */
static bool attack(const vibilia_day *day, throng_place aim)
{
    throng_agent *self = day->self;
    vibilia *me = day->me;
    const throng_place from = *throng_my_place(self);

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
    if (UNLIKELY(day->species->migration.applies)) {
        const unsigned traits = (me->stage == VIBILIA_MATURING ? 0U : 1U << TRAIT_ADULT) |
                                (me->stage == VIBILIA_SEEKING ? 1U << TRAIT_SEEKING : 0U);
        migrate(day->self, day->sea, &day->species->migration,
                (migrant){me->age, me->body, traits});
    }
    for (int32_t jump = 0; jump < day->species->jumps; jump++) {
        bearing best;
        if (!search(day, &best)) {
            creature_wander(day->self, day->sea, &me->heading, 1);
            continue;
        }
        throng_place aim = *throng_my_place(day->self);
        step_along(day->sea, &aim, best, true);
        if (best.heading != VERTICAL)
            me->heading = best.heading;
        if (!best.target_is_next)
            throng_grid_move(day->self, day->sea->grid, aim);
        else if (attack(day, aim))
            return shake_hands(day);
    }
    return day->tomorrow;
}
