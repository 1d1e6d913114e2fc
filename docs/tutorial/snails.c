/* A species as a plugin. A snail remembers its heading, and turns only to find food. */
#include <throng/throng.h>

typedef struct {
    throng_species species;
    throng_section *food;
    double gain, splits_at;
    throng_counter meals;
} snails;

typedef struct {
    throng_creature body;
    uint8_t heading;
} snail;

static bool sees_food(throng_agent *self, const snails *all, unsigned heading)
{
    return throng_creature_sense(self, all->food, throng_heading_dx[heading],
                                 throng_heading_dy[heading], 0) > 0;
}

static bool take_turn(throng_agent *self)
{
    const snails *all = throng_shared(self);
    snail *me = throng_state(self);

    for (int tries = 0; tries < 8 && !sees_food(self, all, me->heading); tries++)
        me->heading = (uint8_t)throng_draw_below(throng_random(self), THRONG_HEADINGS);
    throng_creature_move(self, throng_heading_dx[me->heading], throng_heading_dy[me->heading]);

    const double eaten = throng_creature_eat(self, all->food, 1);
    throng_count(self, all->meals, eaten > 0);
    me->body.energy += all->gain * eaten - 1;

    if (me->body.energy >= all->splits_at) {
        snail young = *me;
        young.body.energy /= 2;
        if (throng_creature_breed(self, &young))
            me->body.energy -= young.body.energy;
    }
    return me->body.energy >= 0;
}

static void keep_snail(throng_archive *archive, throng_handle agent, void *state)
{
    snail *me = state;
    (void)agent;
    me->heading = (uint8_t)throng_keep_choice(archive, "heading", me->heading, THRONG_HEADINGS);
}

static bool build(throng_section *section)
{
    static const throng_species_def life = {take_turn, sizeof(snail), .keep = keep_snail};
    return throng_species_add(section, &life);
}

static const throng_key_def keys[] = {
    {"food", THRONG_KEY_REFERENCE, offsetof(snails, food), .words = "field", .required = true,
     .help = "What they graze."},
    {"gain", THRONG_KEY_NUMBER, offsetof(snails, gain), .fallback = "4", .max = 100,
     .help = "Energy from a meal; a turn costs 1."},
    {"splits_at", THRONG_KEY_NUMBER, offsetof(snails, splits_at), .fallback = "20", .min = 1,
     .max = 1000, .help = "With this much energy, one gives half to a newborn."},
    {0}};

static const throng_metric_def metrics[] = {
    {"meals", THRONG_METRIC_COUNTER, offsetof(snails, meals), .help = "Meals eaten."}, {0}};

static const throng_section_kind kind = {
    .name = "snails",
    .help = "Grazers that keep to their heading while it leads to food.",
    .role = THRONG_SPECIES,
    .object_size = sizeof(snails),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .keep = throng_keep_nothing,
    .palette = {.heading = "Grid", .glyph = "@", .colour = 0xf0762b}};

THRONG_PLUGIN(&kind);
