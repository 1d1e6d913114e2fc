/* A day in the life of a salp. The zooid holds its own guard throughout, so its riders find it as
 * it was before the turn or after. */
#include "ecology/zooid.h"

#include "base/compiler.h"
#include "ecology/alterations.h"
#include "throng/stepping.h"

typedef struct {
    throng_agent *self;
    zooid *me;
    const salp_category *category;
    const salp_sea *sea;
    throng_wait tomorrow; /* by the zooid's own clock, which its guard's may be ahead of */
    const warmth *water;  /* where the day begins */
} zooid_day;

static const zooid_form *form_of(const zooid *it, const salp_category *category)
{
    return zooid_is_chain(it) ? &category->chain : &category->oozooid;
}

static const headcount *form_headcount(const zooid *it, const salp_census *salps)
{
    return zooid_is_chain(it) ? &salps->chains : &salps->oozooids;
}

/* ---- Birth ---- */

static void count_arrival(throng_agent *self, const salp_census *salps, const zooid *newborn)
{
    headcount_add(self, &salps->all.alive, 1);
    headcount_add(self, form_headcount(newborn, salps), 1);
}

/* Fills a claimed location with a newborn, or clears it if no more agents can be made. */
static bool create(throng_agent *self, const salp_category *category, zooid_stage stage,
                   throng_place place, throng_key key, throng_wait first_turn)
{
    const salp_sea *sea = category->sea;
    const throng_handle agent = throng_spawn(self, category->kind, key);

    if (agent == THRONG_NOBODY) {
        throng_grid_clear(self, sea->grid, place);
        return false;
    }
    zooid *newborn = throng_state_of(self, agent);
    *newborn = (zooid){
        .stage = stage, .heading = random_heading(self), .next_chain = category->first_chain};
    throng_note_birth(self, agent);
    throng_protected_init(&newborn->guard, THRONG_RANK_CREATURE);
    newborn->peak = form_of(newborn, category)->birth_mass;
    throng_stock_set(&newborn->body, newborn->peak);
    newborn->look = zooid_look(newborn, category);
    count_arrival(self, &category->census, newborn);
    count_arrival(self, &sea->salps, newborn);

    /* From here on a Vibilia may find it, so its state is no longer ours to touch. */
    throng_grid_put(self, sea->grid, place, agent, newborn->look);
    throng_release(self, agent, first_turn);
    return true;
}

nanograms zooid_found(throng_agent *self, const founding_party *party, throng_place place,
                      throng_key key)
{
    const throng_wait tomorrow = throng_sleep(self, party->sea->day);

    return create(self, party->category, OOZOOID_GROWING, place, key, tomorrow)
               ? party->category->oozooid.birth_mass
               : 0;
}

/* Places one offspring nearby, if there is room and the reserves can pay for it. Elder siblings
 * have found no room nearer than *distance. */
static bool bear(const zooid_day *day, zooid_stage stage, int32_t rank, nanograms cost,
                 int32_t *distance)
{
    throng_agent *self = day->self;
    const throng_key key = throng_key_of_child(throng_my_key(self), (uint64_t)rank);
    throng_place place = *throng_my_place(self);

    if (throng_stock_load(self, &day->me->reserves) < cost)
        return false;
    *distance =
        throng_grid_claim_near(self, day->sea->grid, &place, *distance, day->sea->place_radius);
    if (*distance == 0 || !create(self, day->category, stage, place, key, day->tomorrow))
        return false;
    zooid_draw_on(self, &day->me->reserves, cost);
    throng_count(self, day->category->census.all.births, 1);
    throng_count(self, day->sea->salps.all.births, 1);
    return true;
}

static void release_chain(const zooid_day *day)
{
    const salp_category *category = day->category;
    zooid *me = day->me;
    int32_t distance = 1;

    if (bear(day, CHAIN_FEMALE, me->chains_released, category->chain_cost, &distance)) {
        throng_count(day->self, day->sea->ledger.respired,
                     category->chain_cost - category->chain.birth_mass);
        me->chains_released++;
        /* Becoming Reproducing takes the last day of the gap. */
        me->next_chain = me->age + category->chain_gap - THOUSAND;
    }
    me->stage = OOZOOID_GROWING;
}

static void release_oozooids(const zooid_day *day)
{
    int32_t distance = 1;

    for (int32_t rank = 0; rank < day->category->aggregates; rank++)
        if (!bear(day, OOZOOID_GROWING, rank, day->category->oozooid.birth_mass, &distance))
            break;
    day->me->stage = CHAIN_MALE;
}

/* By value, so that the common turn can keep its day in registers. */
static OUT_OF_LINE void give_birth(zooid_day day)
{
    if (zooid_is_chain(day.me))
        release_oozooids(&day);
    else
        release_chain(&day);
}

/* ---- Living ---- */

static OUT_OF_LINE void drift(throng_agent *self, zooid *me, const salp_category *category)
{
    static const unsigned traits[LIVING_STAGES] = {
        [OOZOOID_GROWING] = 1 << TRAIT_OOZOOID,
        [OOZOOID_REPRODUCING] = 1 << TRAIT_OOZOOID | 1 << TRAIT_REPRODUCING,
        [CHAIN_FEMALE] = 1 << TRAIT_CHAIN | 1 << TRAIT_FEMALE,
        [CHAIN_REPRODUCING] = 1 << TRAIT_CHAIN | 1 << TRAIT_FEMALE | 1 << TRAIT_REPRODUCING,
        [CHAIN_MALE] = 1 << TRAIT_CHAIN | 1 << TRAIT_MALE};

    migrate(self, category->sea, &category->migration,
            (migrant){me->age, throng_stock_load(self, &me->body), traits[me->stage]});
}

static void move(const zooid_day *day)
{
    if (UNLIKELY(day->category->migration.applies))
        drift(day->self, day->me, day->category);

    const uint64_t stride = (uint64_t)day->category->stride;
    const int32_t distance = 1 + (int32_t)throng_draw_below(throng_random(day->self), stride);

    creature_wander(day->self, day->sea, &day->me->heading, distance);
}

/* Returns the carbon gained. */
static nanograms feed(const zooid_day *day, nanograms body)
{
    const salp_sea *sea = day->sea;
    const int64_t filtered = scaled(portion(body, day->category->clearance), day->water->rate);
    const nanograms eaten = food_graze(day->self, sea, *throng_my_place(day->self), filtered);
    const nanograms gain = portion(eaten, day->category->assimilation);

    throng_count(day->self, sea->ledger.faeces, eaten - gain);
    return gain;
}

/* Respiration is paid from the gain, then from reserves, then from the body. Returns the reserves.
 */
static nanograms metabolise(const zooid_day *day, nanograms body, nanograms gain)
{
    const salp_category *category = day->category;
    zooid *me = day->me;
    const nanograms reserves = throng_stock_load(day->self, &me->reserves);
    const nanograms need = scaled(portion(body, category->respiration), day->water->respiration);

    const nanograms from_gain = lesser(need, gain);
    const nanograms from_reserves = lesser(need - from_gain, reserves);
    const nanograms from_body = lesser(need - from_gain - from_reserves, body);
    throng_count(day->self, day->sea->ledger.respired, from_gain + from_reserves + from_body);

    const nanograms surplus = gain - from_gain;
    const nanograms lean = body - from_body;
    const nanograms grown =
        lesser(portion(surplus, category->growth), form_of(me, category)->max_mass - lean);
    const nanograms saved = reserves - from_reserves + surplus - grown;
    throng_stock_store(day->self, &me->body, body, lean + grown);
    throng_stock_store(day->self, &me->reserves, reserves, saved);
    me->peak = greater(me->peak, lean + grown);
    return saved;
}

static OUT_OF_LINE bool male_is_near(throng_agent *self, const salp_sea *sea)
{
    const throng_place here = *throng_my_place(self);
    const int32_t across = (int32_t)lesser(sea->sperm_radius, sea->extent->width - 1);
    const int32_t down = (int32_t)lesser(sea->sperm_radius, sea->extent->height - 1);
    const int32_t top = (int32_t)greater(-sea->sperm_radius, -here.z);
    const int32_t bottom = (int32_t)lesser(sea->sperm_radius, sea->extent->depth - 1 - here.z);

    for (int32_t dz = top; dz <= bottom; dz++)
        for (int32_t dy = -down; dy <= down; dy++)
            for (int32_t dx = -across; dx <= across; dx++) {
                throng_place there = here;
                if (throng_grid_shift_3d(sea->grid, &there, dx, dy, dz) &&
                    sea->looks.male[throng_grid_look(self, sea->grid, there)])
                    return true;
            }
    return false;
}

static void develop(const zooid_day *day, nanograms reserves)
{
    const salp_category *category = day->category;
    zooid *me = day->me;

    if (me->stage == OOZOOID_GROWING) {
        if (me->chains_released < category->generations && me->age >= me->next_chain &&
            reserves >= category->chain_cost)
            me->stage = OOZOOID_REPRODUCING;
    } else if (me->stage == CHAIN_FEMALE) {
        me->fertilised = me->fertilised || !category->fecundation ||
                         (me->age <= category->receptive && male_is_near(day->self, day->sea));
        if (me->age >= category->embryo_age)
            me->stage = me->fertilised ? CHAIN_REPRODUCING : CHAIN_MALE;
    }
}

/* ---- Death ---- */

static void count_death(throng_agent *self, const salp_census *salps, const zooid *me, fate cause)
{
    census_death(self, &salps->all, cause);
    headcount_add(self, form_headcount(me, salps), -1);
}

/* Returns whether a corpse remains. */
static OUT_OF_LINE bool die(throng_agent *self, zooid *me, const salp_category *category,
                            fate cause)
{
    const salp_sea *sea = category->sea;

    throng_note_death(self, fate_names[cause]);
    throng_count(self, sea->ledger.detritus,
                 zooid_draw_on(self, &me->body, INT64_MAX) +
                     zooid_draw_on(self, &me->reserves, INT64_MAX));
    count_death(self, &category->census, me, cause);
    count_death(self, &sea->salps, me, cause);
    me->stage = ZOOID_DEAD;
    return corpse_remains(self, sea);
}

/* ---- The turn ---- */

typedef enum { NEXT_DAY, NEXT_DECAY, NEXT_NOTHING } sequel;

static sequel live(const zooid_day *day)
{
    throng_agent *self = day->self;
    zooid *me = day->me;

    throng_count(self, day->category->census.all.steps, 1);
    throng_count(self, day->sea->salps.all.steps, 1);
    me->age += (millidays)day->water->rate;
    const nanograms body = throng_stock_load(self, &me->body);
    const fate cause = creature_death_test(self, day->sea, form_of(me, day->category)->life,
                                           me->age, body, me->peak);
    if (cause != FATE_LIVES)
        return die(self, me, day->category, cause) ? NEXT_DECAY : NEXT_NOTHING;

    move(day);
    if (zooid_is_reproducing(me))
        give_birth(*day);
    develop(day, metabolise(day, body, feed(day, body)));
    zooid_show(self, me, day->category, *throng_my_place(self));
    return NEXT_DAY;
}

throng_wait zooid_turn(throng_agent *self)
{
    const salp_category *category = throng_shared(self);
    const salp_sea *sea = category->sea;
    const zooid_day day = {self, throng_state(self),           category,
                           sea,  throng_sleep(self, sea->day), sea_warmth(self, sea)};

    /* Only the zooid itself writes its stage, so it may read that unguarded. */
    if (day.me->stage == ZOOID_DEAD)
        return corpse_dissolve(self, sea);

    throng_enter(self, &day.me->guard);
    const sequel next = live(&day);
    throng_leave(self, &day.me->guard);

    if (next == NEXT_DAY)
        return day.tomorrow;
    return next == NEXT_DECAY ? throng_sleep(self, sea->decay) : throng_end();
}

void zooid_keep(throng_archive *archive, throng_handle agent, void *state)
{
    zooid *it = state;

    if (throng_is_altering(archive))
        zooid_alter(archive, agent);
    if (throng_is_restoring(archive))
        throng_protected_init(&it->guard, THRONG_RANK_CREATURE);
    throng_keep(archive, "body", &it->body);
    throng_keep(archive, "reserves", &it->reserves);
    throng_keep(archive, "peak", &it->peak);
    throng_keep(archive, "age", &it->age);
    throng_keep(archive, "next_chain", &it->next_chain);
    throng_keep(archive, "riders", &it->riders);
    it->stage = (zooid_stage)throng_keep_choice(archive, "stage", it->stage, ZOOID_DEAD + 1);
    it->heading =
        (compass_point)throng_keep_choice(archive, "heading", it->heading, THRONG_HEADINGS);
    throng_keep(archive, "look", &it->look);
    throng_keep(archive, "chains_released", &it->chains_released);
    throng_keep(archive, "fertilised", &it->fertilised);
    throng_keep(archive, "attack_unanswered", &it->attack_unanswered);
}
