/* What salps and Vibilia have in common: how they arrive, swim, die and decay. */
#ifndef ECOLOGY_CREATURE_H
#define ECOLOGY_CREATURE_H

#include "ecology/sea.h"

/* An index into throng_heading_dx and throng_heading_dy. */
typedef uint8_t compass_point;

typedef struct {
    millidays lifespan;
    millionths mortality;
} life_table;

static inline bool by_chance(throng_stream *stream, millionths chance)
{
    return (millionths)throng_draw_below(stream, MILLION) < chance;
}

static inline compass_point random_heading(throng_agent *self)
{
    return (compass_point)throng_draw_below(throng_random(self), THRONG_HEADINGS);
}

/* Perhaps turns, and swims `distance` ahead; failing that, to any empty neighbour. */
void creature_wander(throng_agent *self, const salp_sea *sea, compass_point *heading,
                     int32_t distance);

fate creature_death_test(throng_agent *self, const salp_sea *sea, life_table table, millidays age,
                         nanograms body, nanograms peak);

/* A corpse is the dead creature's own agent. The first of these follows its death, and returns
 * whether it stays for `decay`; the second is then its last turn. */
bool corpse_remains(throng_agent *self, const salp_sea *sea);
throng_wait corpse_dissolve(throng_agent *self, const salp_sea *sea);

/* ---- Founders ---- */

typedef struct founding_party founding_party;
struct founding_party {
    salp_sea *sea;
    const throng_section *section;
    throng_key key;
    throng_time day;
    int64_t size; /* of those that land at random */
    throng_painting *painting;
    int64_t painted;
    throng_place centre; /* of the square in which they land, in any layer */
    /* Puts a founder at a claimed location and returns its body; or clears that and returns 0. */
    nanograms (*found)(throng_agent *self, const founding_party *party, throng_place place,
                       throng_key key);
    const salp_category *category; /* NULL for Vibilia */
    throng_kind *kind;             /* private */
};

/* Rows of a key table whose SETTINGS have a `landing` and an `at`. */
#define LANDING_KEYS                                                                               \
    {"landing",                                                                                    \
     THRONG_KEY_POINTS,                                                                            \
     offsetof(SETTINGS, landing),                                                                  \
     .fixed = true,                                                                                \
     .topic = "Founders",                                                                          \
     .help = "The location x, y about which they arrive; without it, the middle of the grid."},    \
    {                                                                                              \
        "at", THRONG_KEY_TEXT, offsetof(SETTINGS, at),                                             \
            .fixed = true, .family = THRONG_BY_ROW, .pigment = THRONG_CREATURE_PIGMENT, .max = 1,  \
            .help =                                                                                \
                "More founders, which arrive at just these locations, as in `at.y12 = 3-9, 14`."   \
    }

/* Reads those keys, once `sea`, `section` and `size` are set. False after an error. */
bool founders_aim(founding_party *party, throng_points landing, throng_painting *painting);
/* Before the run. The party must last as long as the simulation. */
bool founders_expect(throng_sim *sim, founding_party *party);
/* From a `review` hook: warns of founders that come too late, or that will find no room. */
void founders_review(const throng_section *section, const founding_party *party);

#endif
