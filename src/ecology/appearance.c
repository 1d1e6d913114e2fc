/* The looks of the salp model. As in RTS3, a look says all that a neighbour may know of a zooid.
 * Colours follow Okabe and Ito's palette for colour-blind readers, lightened for a dark ground. */
#include "ecology/appearance.h"

#include <stdio.h>

enum {
    ICE = 0xE4F4FF,
    SKY_BLUE = 0x6CC4F5,
    YELLOW = 0xF0E442,
    VIOLET = 0x9274FF,
    ORANGE = 0xF08E1C,
    VERMILION = 0xFF5F3C,
    PINK = 0xE892C0,
    MINT = 0x7FF0C8,
    SAND = 0xD9C9A0,
    DEEP_BLUE = 0x4F8DFF,
    PURPLE = 0xB97AFF,
    TEAL = 0x2FB8B0,
    SILT = 0x60747A,
    ROCK = 0x6B655C
};

/* Ice is for their total. Those nearest to the colours of Vibilia and its hosts come last. */
static const uint32_t category_colours[MOST_CATEGORIES] = {SKY_BLUE, PURPLE, MINT,   DEEP_BLUE,
                                                           TEAL,     SAND,   YELLOW, PINK};

static const throng_look_def stage_looks[LIVING_STAGES] = {
    [OOZOOID_GROWING] = {"oozooid", ICE, THRONG_SHAPE_DISC, 'o'},
    [OOZOOID_REPRODUCING] = {"budding oozooid", YELLOW, THRONG_SHAPE_DISC, 'O'},
    [CHAIN_FEMALE] = {"female chain", SKY_BLUE, THRONG_SHAPE_CHAIN, 'f'},
    [CHAIN_REPRODUCING] = {"chain giving birth", YELLOW, THRONG_SHAPE_CHAIN, 'F'},
    [CHAIN_MALE] = {"male chain", VIOLET, THRONG_SHAPE_CHAIN, 'm'}};

static throng_look add_creature_look(throng_sim *sim, salp_sea *sea, throng_look_def def)
{
    const throng_look look = throng_scenery_add_look(sim, def);

    sea->looks.ours[look] = true;
    return look;
}

/* Colour tells the stage where there is one category, and the category where there are more. */
static throng_look add_zooid_look(throng_sim *sim, salp_sea *sea, int index, const zooid *like)
{
    const bool chain = zooid_is_chain(like);
    throng_look_def def = stage_looks[like->stage];
    char label[96];

    if (like->riders > 0) {
        def.label = chain ? "parasitised chain" : "parasitised oozooid";
        def.colour = ORANGE;
        def.glyph = chain ? '&' : '@';
    } else if (sea->category_count > 1) {
        snprintf(label, sizeof label, "%s %s", sea->categories[index]->name,
                 chain ? "chain" : "oozooid");
        def.label = label;
        def.colour = category_colours[index];
    }
    return add_creature_look(sim, sea, def);
}

static void add_stage_looks(throng_sim *sim, salp_sea *sea, int index, zooid_stage stage,
                            int riders)
{
    /* Without Vibilia every age is old enough. */
    for (int old = sea->vibilia ? 0 : 1; old <= 1; old++) {
        const zooid like = {.stage = stage, .riders = (uint16_t)riders};
        const throng_look look = add_zooid_look(sim, sea, index, &like);

        sea->categories[index]->looks[stage][riders][old] = look;
        sea->looks.target[look] = riders == 0 && !zooid_is_reproducing(&like);
        sea->looks.nursery[look] = sea->looks.target[look] && old;
        sea->looks.male[look] = stage == CHAIN_MALE;
    }
}

static void add_vibilia_looks(throng_sim *sim, salp_sea *sea)
{
    const throng_look young = add_creature_look(
        sim, sea, (throng_look_def){"Vibilia", VERMILION, THRONG_SHAPE_DART, 'v'});
    const throng_look seeking = add_creature_look(
        sim, sea, (throng_look_def){"Vibilia with larvae to lay", PINK, THRONG_SHAPE_DART, 'V'});

    sea->vibilia->looks[VIBILIA_MATURING] = young;
    sea->vibilia->looks[VIBILIA_SEEKING] = seeking;
    sea->vibilia->looks[VIBILIA_NOT_SEEKING] = young;
    sea->vibilia->founders.painting->work.look = seeking;
}

static void add_gauges(throng_sim *sim, const salp_sea *sea, const char *vibilia_name)
{
    const bool several = sea->category_count > 1;

    throng_scenery_add_gauge(sim, "salps", "salps", "count", several ? ICE : SKY_BLUE, true);
    if (several) {
        for (int i = 0; i < sea->category_count; i++)
            throng_scenery_add_gauge(sim, sea->categories[i]->name, sea->categories[i]->name,
                                     "count", category_colours[i], true);
    } else {
        throng_scenery_add_gauge(sim, "oozooids", "salps", "oozooids", ICE, false);
        throng_scenery_add_gauge(sim, "chains", "salps", "chains", SKY_BLUE, false);
    }
    if (vibilia_name) {
        throng_scenery_add_gauge(sim, "Vibilia", vibilia_name, "count", VERMILION, true);
        throng_scenery_add_gauge(sim, "riding a host", vibilia_name, "riders", ORANGE, false);
    }
    if (sea->extent->depth > 1)
        throng_scenery_add_gauge(sim, "salps' depth (m)", "salps", "depth", ICE, false);
    throng_scenery_add_gauge(sim, "exhausted locations", "sea", "exhausted", SILT, false);
}

bool appearance_add(throng_sim *sim, salp_sea *sea, const char *vibilia_name)
{
    /* In the legend's order: each category, and then the parasitised, whom only Vibilia makes. */
    for (int riders = 0; riders <= (sea->vibilia ? 1 : 0); riders++)
        for (int index = 0; index < sea->category_count; index++)
            for (int stage = 0; stage < LIVING_STAGES; stage++)
                add_stage_looks(sim, sea, index, (zooid_stage)stage, riders);
    for (int index = 0; index < sea->category_count; index++)
        sea->categories[index]->founders.painting->work.look =
            sea->categories[index]->looks[OOZOOID_GROWING][0][1];
    if (sea->vibilia)
        add_vibilia_looks(sim, sea);
    sea->looks.corpse =
        add_creature_look(sim, sea, (throng_look_def){"corpse", SILT, THRONG_SHAPE_SPECK, 'x'});
    if (sea->obstacles > 0)
        sea->looks.obstacle = throng_scenery_add_look(
            sim, (throng_look_def){"obstacle", ROCK, THRONG_SHAPE_BLOCK, '#'});
    add_gauges(sim, sea, vibilia_name);
    return throng_failure(sim) == NULL;
}
