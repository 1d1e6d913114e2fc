/* The [dilemma] section: its keys, metrics, invariant and picture. */
#include "ecology/dilemma.h"

#include <inttypes.h>
#include <math.h>

static double locations_of(const dilemma *game)
{
    return (double)throng_grid_extent(game->grid)->locations;
}

static double cooperation(throng_agent *self, const void *object)
{
    (void)self;
    const dilemma *game = object;
    return (double)throng_level_value(&game->following[COOPERATE]) / locations_of(game);
}

static double mean_cooperation(throng_agent *self, const void *object)
{
    const dilemma *game = object;
    const double span = (double)throng_observed_time(self);
    const throng_wide area = throng_level_area(&game->following[COOPERATE], throng_now(self));
    return span > 0 ? (double)area / span / locations_of(game) : NAN;
}

static const throng_metric_def metrics[] = {
    {"cooperators", THRONG_METRIC_LEVEL, offsetof(dilemma, following[COOPERATE]), NULL, 0,
     "Locations that cooperate."},
    {"defectors", THRONG_METRIC_LEVEL, offsetof(dilemma, following[DEFECT]), NULL, 0,
     "Locations that defect."},
    {"cooperation", THRONG_METRIC_DERIVED, 0, cooperation, 0,
     "The share of locations that cooperate now."},
    {"mean_cooperation", THRONG_METRIC_COMPUTED, 0, mean_cooperation, 0,
     "That share's mean over time."},
    {"switches", THRONG_METRIC_COUNT, offsetof(dilemma, switches), NULL, 0,
     "Turns in which a player changed its strategy."},
    {0}};

static void verify(throng_agent *self, const void *object)
{
    const dilemma *game = object;
    const int64_t counted = throng_level_value(&game->following[DEFECT]);
    int64_t found = 0;
    for (size_t i = 0; i < throng_grid_extent(game->grid)->locations; i++)
        found += dilemma_stance(game, i).now == DEFECT;
    if (found != counted)
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "%s: the switches leave %" PRId64 " defectors, but the grid holds %" PRId64 "\n"
                    "  an update of the grid was lost",
                    throng_section_name(game->section), counted, found);
}

static void keep(throng_archive *archive, void *object)
{
    dilemma *game = object;
    throng_keep_array(archive, "stances", game->stances, throng_grid_extent(game->grid)->locations,
                      sizeof *game->stances);
    throng_keep(archive, "to_cooperate", &game->switches_to[COOPERATE]);
    throng_keep(archive, "to_defect", &game->switches_to[DEFECT]);
    throng_keep_array(archive, "settled", game->settled, STRATEGIES, sizeof *game->settled);
}

static void keep_player(throng_archive *archive, throng_handle agent, void *generation)
{
    (void)agent;
    throng_keep_int64(archive, "generation", generation);
}

/* Creatures that share the grid are painted already, and stay on top. */
static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    (void)self;
    const dilemma *game = object;
    throng_look *cell = frame->looks;
    for (int32_t row = 0; row < frame->rows; row++) {
        for (int32_t column = 0; column < frame->columns; column++, cell++) {
            const throng_place place = {column * frame->scale, row * frame->scale, 0};
            const stance shown = dilemma_stance(game, throng_grid_index(game->grid, place));
            if (*cell == THRONG_EMPTY)
                *cell = game->looks[shown.before][shown.now];
        }
    }
}

/* Rounding must not break a tie, as between 7 cooperations and 6 temptations of 7/6. */
static void tabulate_scores(dilemma *game)
{
    for (int cooperators = 0; cooperators <= NEIGHBOURHOOD; cooperators++) {
        const double spoils = game->temptation * cooperators;
        game->scores[COOPERATE][cooperators] = cooperators;
        game->scores[DEFECT][cooperators] =
            fabs(spoils - round(spoils)) < 1e-12 ? round(spoils) : spoils;
    }
}

/* The paper's blue, red, yellow and green, in Okabe and Ito's shades for colour-blind readers. */
static void add_scenery(throng_sim *sim, dilemma *game, const char *name)
{
    static const throng_look_def looks[STRATEGIES][STRATEGIES] = {
        [COOPERATE][COOPERATE] = {"cooperator", 0x0072B2, THRONG_SHAPE_BLOCK, '.'},
        [COOPERATE][DEFECT] = {"new defector", 0xF0E442, THRONG_SHAPE_BLOCK, 'd'},
        [DEFECT][COOPERATE] = {"new cooperator", 0x5FD3AE, THRONG_SHAPE_BLOCK, 'c'},
        [DEFECT][DEFECT] = {"defector", 0xD55E00, THRONG_SHAPE_BLOCK, 'D'}};
    for (strategy now = COOPERATE; now < STRATEGIES; now++)
        for (strategy before = COOPERATE; before < STRATEGIES; before++)
            game->looks[before][now] = throng_scenery_add_look(sim, looks[before][now]);
    throng_scenery_add_gauge(sim, "share that cooperates", name, "cooperation", 0x56B4E9, true);
    throng_scenery_add_gauge(sim, "cooperators", name, "cooperators", 0x0072B2, false);
    throng_scenery_add_gauge(sim, "defectors", name, "defectors", 0xD55E00, false);
}

static bool check_grid(const throng_section *section, const throng_extent *extent)
{
    const int64_t max_agents = throng_sim_settings(throng_section_sim(section))->max_agents;
    if (extent->water != extent->area || extent->depth > 1)
        return throng_section_error(section, NULL,
                                    "the game needs a player at each location of one layer\n"
                                    "  remove depth, land, bathymetry and obstacles from [grid]");
    if (extent->locations > (size_t)max_agents)
        return throng_section_error(section, NULL,
                                    "%zu players are more than [run] max_agents, %" PRId64 "\n"
                                    "  make the grid smaller, or raise that limit",
                                    extent->locations, max_agents);
    if (extent->wraps && (extent->width < 3 || extent->height < 3))
        return throng_section_error(section, NULL,
                                    "on so small a torus a player would meet a neighbour twice\n"
                                    "  make the grid at least 3 x 3, or set edges = reflect");
    return true;
}

static bool spread_paint(dilemma *game)
{
    const throng_extent *extent = throng_grid_extent(game->grid);
    const int32_t x = extent->width / 2, y = extent->height / 2;
    game->at.work = (throng_brushwork){.look = game->looks[DEFECT][DEFECT],
                                       .most = 1,
                                       .has_undercoat = game->start != START_NONE,
                                       .undercoat = game->start == START_CENTRE
                                                        ? (throng_rectangle){x, x, y, y}
                                                        : throng_grid_rectangle(game->grid)};
    return throng_grid_spread(game->grid, game->section, THRONG_CREATURE_PIGMENT, &game->at);
}

static bool build(throng_section *section)
{
    static const throng_entity_def entities[] = {
        [UPDATE_SYNCHRONOUS] = {metrics, dilemma_begin, dilemma_settle, .verify = verify,
                                .portray = portray, .keep = keep},
        [UPDATE_POISSON] = {metrics, dilemma_begin, .verify = verify, .portray = portray,
                            .keep = keep}};
    dilemma *game = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    const char *name = throng_section_name(section);
    game->section = section;
    game->grid = throng_grid_of(section);
    if (!game->grid || !check_grid(section, throng_grid_extent(game->grid)))
        return false;

    const bool in_step = game->update == UPDATE_SYNCHRONOUS;
    tabulate_scores(game);
    throng_protected_init(&game->guard, THRONG_RANK_STATION);
    game->turn_length = throng_sim_settings(sim)->ticks_per_unit;
    for (strategy to = COOPERATE; to < STRATEGIES; to++)
        game->switches_to[to] = throng_counter_add(sim);
    game->stances =
        throng_alloc(sim, throng_grid_extent(game->grid)->locations, sizeof *game->stances);
    game->kind = throng_kind_add(
        sim, &(throng_kind_def){.name = "player",
                                .state_size = sizeof(int64_t), /* its generation */
                                .step = in_step ? player_turn_in_step : player_turn_alone,
                                .describe = player_describe,
                                .keep = keep_player,
                                .shared = game,
                                .phase = THRONG_PHASE_COMPLETION - 1,
                                .lockstep = in_step,
                                .reach = 2});
    if (!game->stances || !game->kind ||
        !throng_entity_add(sim, name, &entities[game->update], game, in_step ? NULL : &game->guard))
        return false;
    throng_kind_reads(game->kind, game->stances, sizeof *game->stances);
    add_scenery(sim, game, name);
    return !throng_failure(sim) && spread_paint(game);
}

static void review(throng_section *section)
{
    const dilemma *game = throng_section_object(section);
    if (throng_sim_settings(throng_section_sim(section))->until == THRONG_NEVER)
        throng_section_warn(section, NULL,
                            "the game never ends, so the run goes on until it is interrupted\n"
                            "  set [run] until");
    if (game->start != START_RANDOM && throng_section_has(section, "share"))
        throng_section_warn(section, "share",
                            "the game starts from %s, whatever the share\n  set defectors = random",
                            game->start == START_CENTRE ? "one defector"
                                                        : "those that are painted");
}

static const throng_key_def keys[] = {
    {"temptation", THRONG_KEY_NUMBER, offsetof(dilemma, temptation), .fallback = "1.85",
     .max = 1000,
     .help =
         "The score for defecting on a cooperator; mutual cooperation scores 1, and all else 0.",
     .topic = "The game", .usual_max = 3},
    {"defectors", THRONG_KEY_CHOICE, offsetof(dilemma, start), .fixed = true, .fallback = "centre",
     .words = "centre random none",
     .help = "Who defects at first: the player at the centre, a random `share` of all, or none.",
     .topic = "Defectors"},
    {"at", THRONG_KEY_TEXT, offsetof(dilemma, at), .fixed = true, .family = THRONG_BY_ROW,
     .pigment = THRONG_CREATURE_PIGMENT, .max = 1,
     .help = "More who defect at first, as in `at.y12 = 3-9, 14`; an amount of 0 cooperates."},
    {"share", THRONG_KEY_NUMBER, offsetof(dilemma, share), .fixed = true, .fallback = "0.1",
     .max = 1, .help = "With defectors = random: the share of players that defect at first.",
     .topic = "Defectors"},
    {"update", THRONG_KEY_CHOICE, offsetof(dilemma, update), .fixed = true,
     .fallback = "synchronous", .words = "synchronous poisson",
     .help = "Whether all move together in each time unit, or each on its own random clock, as "
             "often on average.",
     .topic = "The game"},
    {0}};

const throng_section_kind dilemma_kind = {
    .name = "dilemma",
    .help = "The spatial prisoner's dilemma: each location copies its best-scoring neighbour.",
    .single = true,
    .object_size = sizeof(dilemma),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .review = review,
    .palette = {.heading = "Grid",
                .starter = "temptation = 1.85\ndefectors = centre",
                .glyph = "±",
                .colour = 0xb493d6}};
