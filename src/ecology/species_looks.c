/* How species and their stages appear on screen. */
#include "base/array.h"
#include "ecology/species.h"

#include <stdlib.h>
#include <string.h>

enum { HEX_DIGITS = 6 };

/* Light enough for a dark ground. */
static const struct {
    const char *name;
    uint32_t colour;
} named_colours[] = {{"white", 0xF4F1E8},  {"grey", 0x8A8F98},   {"gray", 0x8A8F98},
                     {"red", 0xF0483C},    {"orange", 0xF0762B}, {"yellow", 0xF0E442},
                     {"green", 0x2FBF71},  {"cyan", 0x4FE0E0},   {"blue", 0x56B4E9},
                     {"purple", 0x8C70FF}, {"pink", 0xF08CC0},   {"brown", 0xB5835A}};

static uint32_t usual_colour(const throng_section *section, size_t rank)
{
    /* After Okabe and Ito, for colour-blind readers. The salp model takes all of those. */
    static const uint32_t usual[] = {0xF4F1E8, 0xF0762B, 0x56B4E9, 0xF0E442, 0xCC79A7, 0x8C70FF};
    static const uint32_t beside_salps[] = {0x8FE83A, 0xFF3DC8, 0xB5835A, 0x1FAF5A};
    return throng_section_first(section, "salps") ? beside_salps[rank % COUNT_OF(beside_salps)]
                                                  : usual[rank % COUNT_OF(usual)];
}

/* Leaves `colour` as it is, if the key is not given. */
static bool read_colour(const species_stage *stage, uint32_t *colour)
{
    const char *word = stage->keys.colour;
    if (!word)
        return true;
    for (size_t i = 0; i < COUNT_OF(named_colours); i++)
        if (strcmp(word, named_colours[i].name) == 0) {
            *colour = named_colours[i].colour;
            return true;
        }
    if (strlen(word) != HEX_DIGITS || strspn(word, "0123456789abcdef") != HEX_DIGITS)
        return throng_section_error(
            stage->section, "colour",
            "\"%.60s\" is not a colour\n  write six hexadecimal digits, as in "
            "ff8800, or white, grey, red, orange, yellow, green, cyan, blue, "
            "purple, pink or brown",
            word);
    *colour = (uint32_t)strtoul(word, NULL, 16);
    return true;
}

static throng_shape shape_of(const species_stage *stage)
{
    if (throng_section_has(stage->section, "shape"))
        return stage->keys.shape;
    if (throng_section_has(stage->kind->all.section, "shape"))
        return stage->kind->all.keys.shape;
    for (size_t i = 0; i < stage->keys.eats.count; i++)
        if (throng_section_kind_of(stage->keys.eats.items[i].target) != &field_kind)
            return THRONG_SHAPE_DART;
    return THRONG_SHAPE_DISC;
}

bool species_dress(species *kind, size_t rank)
{
    const species_stage *all = &kind->all;
    throng_sim *sim = throng_section_sim(all->section);
    const char *species_name = throng_section_name(all->section);
    uint32_t first_colour = usual_colour(all->section, rank);
    if (!read_colour(all, &first_colour))
        return false;
    for (size_t i = 0; i < all->part_count; i++) {
        species_stage *stage = all->parts[i];
        const char *name = throng_section_name(stage->section);
        uint32_t colour = i == 0 ? first_colour : usual_colour(all->section, rank + i);
        if (!read_colour(stage, &colour))
            return false;
        stage->look =
            throng_scenery_add_look(sim, (throng_look_def){name, colour, .shape = shape_of(stage)});
        stage->at.work.look = stage->look;
        throng_scenery_add_gauge(sim, name, name, "count", colour, true);
    }
    kind->all.at.work.look = all->parts[0]->look;
    for (size_t i = 0; i < all->census.mean_count; i++) {
        const char *metric = all->census.means[i].metric;
        char label[2 * THRONG_FACT_SIZE];
        snprintf(label, sizeof label, "%s: %s", species_name, all->census.means[i].name);
        throng_scenery_add_gauge(sim, label, species_name, metric, first_colour, true);
    }
    return !throng_failure(sim);
}
