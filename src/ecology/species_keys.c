/* The keys of [species] and [stage]. A stage takes the rules that it leaves out from its species.
 */
#include "ecology/species.h"

#include <math.h>

#define FIELD(name) offsetof(species_stage, name)
#define LIFE_KEY(key, key_type, field, ...)                                                        \
    {                                                                                              \
#key, THRONG_KEY_##key_type, FIELD(field), .group = "life", __VA_ARGS__                    \
    }
#define RULE(key, ...) LIFE_KEY(key, FORMULA, key.formula, .vocabulary = &animal_names, __VA_ARGS__)
#define RULES_BY(key, by, ...)                                                                     \
    LIFE_KEY(key, FORMULA, keys.key, .vocabulary = &animal_names, .family = THRONG_BY_##by,        \
             __VA_ARGS__)
#define FOUNDING_RULE(key, ...)                                                                    \
    LIFE_KEY(key, FORMULA, key.formula, .vocabulary = &habitat_names, .fixed = true, __VA_ARGS__)
#define FOODS "field species stage"

/* clang-format off */
#define FOUNDING_KEYS                                                                              \
    LIFE_KEY(at, TEXT, at, .fixed = true, .family = THRONG_BY_ROW, .max = 1e6,                     \
        .pigment = THRONG_CREATURE_PIGMENT,                                                        \
        .help = "More founders, at just these locations, as in `at.y12 = 3-9, 14: 2`."),           \
    FOUNDING_RULE(where, .is_score = true, .max = 1e100, .topic = "Founders",                      \
        .help = "How densely founders stand at a location; without it, evenly over the water."),   \
    FOUNDING_RULE(age, .unit = "time", .fallback = "0", .max = 1e9, .topic = "Founders",           \
        .help = "A founder's age."),                                                               \
    RULE(energy, .fixed = true, .fallback = "0", .topic = "Founders", .usual_max = 50,             \
        .help = "A founder's energy; a member dies when its energy falls below 0.")
#define LIFE_KEYS                                                                                  \
    FOUNDING_KEYS,                                                                                 \
                                                                                                   \
    RULE(drift, .fallback = "1", .max = 1, .topic = "Moving",                                      \
        .help = "The chance that the current carries it in a turn."),                              \
    RULE(jump, .fallback = "0", .max = 1, .topic = "Moving",                                       \
        .help = "The chance of jumping to a random free location, in place of its steps."),        \
    RULE(speed, .fallback = "1", .max = 10000, .topic = "Moving", .usual_max = 10,                 \
        .help = "Steps in a turn; 0 stays put, and a fraction is the chance of one more."),        \
    RULE(toward, .is_score = true, .topic = "Moving",                                              \
        .help = "It steps toward the nearest location in sight at which this is highest."),        \
    RULE(away, .is_score = true, .topic = "Moving",                                                \
        .help = "It steps away from there; this comes first, unless it is the same all around."),  \
    LIFE_KEY(sight, INTEGER, sight, .fallback = "1", .min = 1, .max = 100,                         \
        .topic = "Moving", .usual_max = 10,                                                        \
        .help = "How many steps far `toward` and `away` look."),                                   \
    RULE(bias, .fallback = "1", .max = 1, .topic = "Moving",                                       \
        .help = "The chance that a step heeds `toward` and `away`; else it is random."),           \
    RULE(depth, .unit = "m", .topic = "Moving",                                                    \
        .help = "The depth that it rises or sinks to after its steps, which are then level."),     \
    RULE(climb, .unit = "m", .max = INFINITY, .topic = "Moving",                                   \
        .help = "The most that it rises or sinks to `depth` in a turn; without it, all the way."), \
                                                                                                   \
    RULE(cost, .fallback = "0", .topic = "Eating", .usual_max = 5,                                 \
        .help = "Energy spent in each turn."),                                                     \
    LIFE_KEY(eats, LIST, keys.eats, .fixed = true, .words = FOODS, .topic = "Eating",              \
        .help = "What it eats at its location, the favourite first."),                             \
    RULE(meals, .fallback = "1", .max = 1e6, .topic = "Eating", .usual_max = 10,                   \
        .help = "The most meals in a turn."),                                                      \
    RULE(gain, .fallback = "0", .topic = "Eating", .usual_max = 50,                                \
        .help = "Energy from one meal, or from each unit of a field of numbers."),                 \
    RULES_BY(gain, SECTION, .member_kinds = FOODS, .topic = "Eating",                              \
        .help = "The same for one food."),                                                         \
    RULE(catch, .fallback = "1", .max = 1, .topic = "Eating",                                      \
        .help = "The chance of getting a food that is there."),                                    \
    RULES_BY(catch, SECTION, .member_kinds = FOODS, .max = 1, .topic = "Eating",                   \
        .help = "The same for one food."),                                                         \
    RULE(bite, .max = INFINITY, .topic = "Eating",                                                 \
        .help = "The most that a meal takes from a field of numbers; without it, all."),           \
    RULES_BY(bite, SECTION, .member_kinds = "field", .max = INFINITY, .topic = "Eating",           \
        .help = "The same for one field."),                                                        \
    RULES_BY(leaves, SECTION, .member_kinds = "field", .topic = "Eating",                          \
        .help = "What it adds in each turn to a field of numbers, such as a scent."),              \
                                                                                                   \
    RULE(mortality, .fallback = "0", .max = 1, .topic = "Death",                                   \
        .help = "The chance of dying in each turn."),                                              \
    RULES_BY(mortality, NAME, .max = 1, .topic = "Death",                                          \
        .help = "A further chance of dying, of a cause that deaths_NAME counts."),                 \
    RULE(birth, .fallback = "0", .max = 1, .topic = "Birth",                                       \
        .help = "The chance of giving birth in each turn."),                                       \
    RULE(litter, .fallback = "1", .max = 1e6, .topic = "Birth", .usual_max = 20,                   \
        .help = "Newborns in one birth; a fraction is the chance of one more."),                   \
    RULE(newborn_energy, .topic = "Birth",                                                         \
        .help = "A newborn's energy; without it, the parent and its litter share evenly."),        \
    RULE(birth_cost, .topic = "Birth",                                                             \
        .help = "What the parent pays for each, while it can; without it, the newborn's energy."), \
    LIFE_KEY(newborn, REFERENCE, keys.newborn, .words = "stage", .topic = "Birth",                 \
        .help = "The stage that newborns start in; without it, the first."),                       \
    LIFE_KEY(dispersal, INTEGER, dispersal, .fallback = "0", .max = 10000,                         \
        .topic = "Birth", .usual_max = 20,                                                         \
        .help = "Above 0, a newborn lands anywhere within so many steps, or is lost."),            \
                                                                                                   \
    LOOK_KEYS
#define LOOK_KEYS                                                                                  \
    RULES_BY(mean, NAME, .topic = "Looks",                                                         \
        .help = "A value of each member, whose mean is the metric mean_NAME."),                    \
    LIFE_KEY(colour, NAME, keys.colour, .topic = "Looks",                                          \
        .help = "A name such as orange, or six hexadecimal digits without the #."),                \
    LIFE_KEY(shape, CHOICE, keys.shape, .words = "disc chain dart speck block", .topic = "Looks",  \
        .help = "How it is drawn; without it, a disc, or a dart if it hunts.")
/* clang-format on */

const throng_key_def species_keys[] = {
    {"count", THRONG_KEY_INTEGER, FIELD(founders), .fixed = true, .max = INT32_MAX,
     .help =
         "Founders at time 0, in the first stage; required without `at`, unless a stage has some.",
     .topic = "Founders", .usual_max = 2000},
    LIFE_KEYS,
    {0}};

const throng_key_def own_species_keys[] = {
    {"count", THRONG_KEY_INTEGER, FIELD(founders), .fixed = true, .max = INT32_MAX,
     .help = "Founders at time 0; required without `at`.", .topic = "Founders", .usual_max = 2000},
    FOUNDING_KEYS,
    LOOK_KEYS,
    {0}};

const throng_key_def stage_keys[] = {
    {"of", THRONG_KEY_REFERENCE, FIELD(keys.of), .fixed = true, .required = true,
     .words = "species", .help = "The species, whose rules apply unless the stage gives its own.",
     .topic = "Stage"},
    {"count", THRONG_KEY_INTEGER, FIELD(founders), .fixed = true, .fallback = "0", .max = INT32_MAX,
     .help = "Founders in this stage, besides those of the species' `count`.", .topic = "Founders",
     .usual_max = 2000},
    {"becomes", THRONG_KEY_FORMULA, FIELD(keys.becomes), .vocabulary = &animal_names,
     .family = THRONG_BY_SECTION, .member_kinds = "stage", .max = 1, .topic = "Stage",
     .help = "The chance, or the condition, of entering that stage as a turn ends."},
    {"lasts", THRONG_KEY_FORMULA, FIELD(lasts.formula), .vocabulary = &animal_names, .unit = "time",
     .max = LONGEST_STAGE_AGE,
     .help = "How long a member stays before it enters `next`; drawn once for each stay.",
     .topic = "Stage"},
    {"next", THRONG_KEY_REFERENCE, FIELD(keys.next), .words = "stage",
     .help = "The stage after `lasts`; without it, the one that follows in the file.",
     .topic = "Stage"},
    LIFE_KEYS,
    {0}};
