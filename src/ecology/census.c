/* Who is alive, who was born and who died of what: the metrics of salps and Vibilia. */
#include "ecology/census.h"

#include "base/compiler.h"
#include "ecology/depths.h"
#include "ecology/sea.h"
#include "throng/keep.h"

const char *const fate_names[CAUSES_OF_DEATH] = {[FATE_WASTED] = "wasted",
                                                 [FATE_OLD] = "old",
                                                 [FATE_RANDOM] = "random",
                                                 [FATE_ORPHANED] = "orphaned",
                                                 [FATE_CROWDED] = "crowded"};

#define LEVEL(label, field, text)                                                                  \
    {                                                                                              \
        .name = (label), .type = THRONG_METRIC_LEVEL,                                              \
        .offset = offsetof(CENSUS, field) + offsetof(headcount, level), .help = (text)             \
    }
#define COUNTER(label, field, text)                                                                \
    {                                                                                              \
        .name = (label), .type = THRONG_METRIC_COUNTER, .offset = offsetof(CENSUS, field),         \
        .help = (text)                                                                             \
    }

#define CENSUS salp_census
const throng_metric_def salp_metrics[] = {
    {"depth", THRONG_METRIC_DERIVED, 0, salps_mean_depth, 0,
     "On a grid with depth: the mean of living zooids now, in metres."},
    LEVEL("count", all.alive, "Living zooids; a chain counts as one."),
    LEVEL("oozooids", oozooids, "Living oozooids."),
    LEVEL("chains", chains, "Living chains."),
    COUNTER("births", all.births, "Zooids born; founders are not."),
    COUNTER("deaths", all.deaths, "Zooids that died."),
    COUNTER("deaths_wasted", all.deaths_by[FATE_WASTED], "Those that starved or were eaten."),
    COUNTER("deaths_old", all.deaths_by[FATE_OLD], "Those that reached their lifespan."),
    COUNTER("deaths_random", all.deaths_by[FATE_RANDOM], "Those that `mortality` took."),
    COUNTER("steps", all.steps, "Turns that living zooids began."),
    {0}};
#undef CENSUS

#define CENSUS vibilia_census
const throng_metric_def vibilia_metrics[] = {
    {"depth", THRONG_METRIC_DERIVED, 0, vibilia_mean_depth, 0,
     "On a grid with depth: the mean of living Vibilia now, in metres."},
    LEVEL("count", all.alive, "Living Vibilia, larvae included."),
    LEVEL("larvae", larvae, "Living larvae."),
    LEVEL("riders", riders, "Vibilia on a host, larvae included."),
    COUNTER("attacks", attacks, "Hosts boarded by a free Vibilia."),
    COUNTER("births", all.births, "Larvae laid."),
    COUNTER("deaths", all.deaths, "Vibilia that died."),
    COUNTER("deaths_wasted", all.deaths_by[FATE_WASTED], "Those that starved."),
    COUNTER("deaths_old", all.deaths_by[FATE_OLD], "Those that reached their lifespan."),
    COUNTER("deaths_random", all.deaths_by[FATE_RANDOM], "Those that `mortality` took."),
    COUNTER("deaths_orphaned", all.deaths_by[FATE_ORPHANED], "Larvae whose host died too soon."),
    COUNTER("deaths_crowded", all.deaths_by[FATE_CROWDED], "Riders with no room to leave a host."),
    COUNTER("steps", all.steps, "Turns that living Vibilia began."),
    {0}};
#undef CENSUS

HOT void headcount_add(throng_agent *self, const headcount *heads, int64_t change)
{
    throng_count(self, heads->changes, change);
}

int64_t headcount_total(throng_agent *self, const headcount *heads)
{
    return throng_counter_total(self, heads->changes);
}

void census_death(throng_agent *self, const census *population, fate cause)
{
    headcount_add(self, &population->alive, -1);
    throng_count(self, population->deaths, 1);
    throng_count(self, population->deaths_by[cause], 1);
}

static void settle(throng_agent *self, headcount *heads)
{
    throng_level_set(&heads->level, throng_now(self), headcount_total(self, heads));
}

static void settle_salps(throng_agent *self, void *object)
{
    salp_census *salps = object;

    settle(self, &salps->all.alive);
    settle(self, &salps->oozooids);
    settle(self, &salps->chains);
}

static void settle_vibilia(throng_agent *self, void *object)
{
    vibilia_census *amphipods = object;

    settle(self, &amphipods->all.alive);
    settle(self, &amphipods->larvae);
    settle(self, &amphipods->riders);
}

static void keep_salps(throng_archive *archive, void *object)
{
    salp_census *salps = object;

    throng_keep(archive, "alive", &salps->all.alive.changes);
    throng_keep(archive, "oozooids", &salps->oozooids.changes);
    throng_keep(archive, "chains", &salps->chains.changes);
    throng_keep(archive, "orphaned", &salps->all.deaths_by[FATE_ORPHANED]);
    throng_keep(archive, "crowded", &salps->all.deaths_by[FATE_CROWDED]);
}

static void keep_vibilia(throng_archive *archive, void *object)
{
    vibilia_census *amphipods = object;

    throng_keep(archive, "alive", &amphipods->all.alive.changes);
    throng_keep(archive, "larvae", &amphipods->larvae.changes);
    throng_keep(archive, "riders", &amphipods->riders.changes);
}

/* A census that is left out of the results has no metrics, which would be kept for it. */
static void keep_unreported(throng_archive *archive, void *salps)
{
    for (const throng_metric_def *def = salp_metrics; def->name; def++)
        if (def->type == THRONG_METRIC_COUNTER)
            throng_keep_counter(archive, def->name,
                                (throng_counter *)((char *)salps + def->offset));
    keep_salps(archive, salps);
}

static void add_counters(throng_sim *sim, census *population)
{
    population->alive.changes = throng_counter_add(sim);
    population->births = throng_counter_add(sim);
    population->deaths = throng_counter_add(sim);
    population->steps = throng_counter_add(sim);
    for (int cause = 0; cause < CAUSES_OF_DEATH; cause++)
        population->deaths_by[cause] = throng_counter_add(sim);
}

/* If not, its table of metrics begins after "depth". */
static bool has_depth(const census *population)
{
    return population->sea->extent->depth > 1;
}

bool salp_census_open(throng_sim *sim, const char *name, salp_census *salps)
{
    static const throng_entity_def entities[] = {
        {.metrics = salp_metrics + 1, .settle = settle_salps, .keep = keep_salps},
        {.metrics = salp_metrics, .settle = settle_salps, .keep = keep_salps}};
    static const throng_entity_def unreported = {.keep = keep_unreported};

    add_counters(sim, &salps->all);
    salps->oozooids.changes = throng_counter_add(sim);
    salps->chains.changes = throng_counter_add(sim);
    return throng_entity_add(sim, name, name ? &entities[has_depth(&salps->all)] : &unreported,
                             salps, NULL);
}

bool vibilia_census_open(throng_sim *sim, const char *name, vibilia_census *amphipods)
{
    static const throng_entity_def entities[] = {
        {.metrics = vibilia_metrics + 1, .settle = settle_vibilia, .keep = keep_vibilia},
        {.metrics = vibilia_metrics, .settle = settle_vibilia, .keep = keep_vibilia}};

    add_counters(sim, &amphipods->all);
    amphipods->larvae.changes = throng_counter_add(sim);
    amphipods->riders.changes = throng_counter_add(sim);
    amphipods->attacks = throng_counter_add(sim);
    return throng_entity_add(sim, name, &entities[has_depth(&amphipods->all)], amphipods, NULL);
}
