/* A Vibilia's birth and death, and how each of her days begins. */
#include "ecology/vibilia.h"

#include "ecology/alterations.h"
#include "throng/stepping.h"

throng_handle vibilia_create(throng_agent *self, const vibilia_species *species, throng_key key,
                             vibilia_stage stage, nanograms body)
{
    const throng_handle agent = throng_spawn(self, species->kind, key);
    if (agent == THRONG_NOBODY)
        return THRONG_NOBODY;

    throng_note_birth(self, agent);
    vibilia *her = throng_state_of(self, agent);
    *her = (vibilia){.body = body,
                     .peak = body,
                     .age = stage == VIBILIA_LARVA ? 0 : species->adult_age,
                     .stage = stage,
                     .heading = random_heading(self)};
    headcount_add(self, &species->census.all.alive, 1);
    return agent;
}

nanograms vibilia_found(throng_agent *self, const founding_party *party, throng_place place,
                        throng_key key)
{
    const salp_sea *sea = party->sea;
    const vibilia_species *species = sea->vibilia;
    const throng_handle agent =
        vibilia_create(self, species, key, VIBILIA_SEEKING, species->max_mass);

    if (agent == THRONG_NOBODY) {
        throng_grid_clear(self, sea->grid, place);
        return 0;
    }
    throng_grid_put(self, sea->grid, place, agent, species->looks[VIBILIA_SEEKING]);
    throng_release(self, agent, throng_sleep(self, sea->day));
    return species->max_mass;
}

void vibilia_die(const vibilia_day *day, fate cause)
{
    vibilia *me = day->me;

    throng_note_death(day->self, fate_names[cause]);
    throng_count(day->self, day->sea->ledger.detritus, me->body);
    census_death(day->self, &day->species->census.all, cause);
    if (me->stage == VIBILIA_LARVA)
        headcount_add(day->self, &day->species->census.larvae, -1);
    me->body = 0;
    me->stage = VIBILIA_DEAD;
}

static void respire(const vibilia_day *day)
{
    vibilia *me = day->me;
    const nanograms need =
        scaled(portion(me->body, day->species->respiration), day->water->respiration);
    const nanograms paid = lesser(need, me->body);

    me->body -= paid;
    throng_count(day->self, day->sea->ledger.respired, paid);
}

throng_wait vibilia_turn(throng_agent *self)
{
    const vibilia_species *species = throng_shared(self);
    const salp_sea *sea = species->sea;
    vibilia *me = throng_state(self);
    const vibilia_day day = {
        self, me, species, sea, throng_sleep(self, sea->day), sea_warmth(self, sea)};

    if (me->stage == VIBILIA_DEAD)
        return corpse_dissolve(self, sea);

    throng_count(self, species->census.all.steps, 1);
    me->age += (millidays)day.water->rate;
    respire(&day);
    const fate cause = creature_death_test(self, sea, species->life, me->age, me->body, me->peak);
    if (me->host != THRONG_NOBODY)
        return vibilia_ride(&day, cause);
    if (cause == FATE_LIVES)
        return vibilia_hunt(&day);

    vibilia_die(&day, cause);
    return corpse_remains(self, sea) ? throng_sleep(self, sea->decay) : throng_end();
}

/* A handshake is over before any safepoint. */
void vibilia_keep(throng_archive *archive, throng_handle agent, void *state)
{
    vibilia *her = state;

    if (throng_is_altering(archive))
        vibilia_alter(archive, agent);
    throng_keep(archive, "body", &her->body);
    throng_keep(archive, "peak", &her->peak);
    throng_keep(archive, "age", &her->age);
    her->stage = throng_keep_choice(archive, "stage", her->stage, VIBILIA_DEAD + 1);
    throng_keep(archive, "larvae_laid", &her->larvae_laid);
    throng_keep(archive, "meals_eaten", &her->meals_eaten);
    throng_keep_agent(archive, "host", NULL, &her->host);
    her->heading =
        (compass_point)throng_keep_choice(archive, "heading", her->heading, THRONG_HEADINGS);
}
