/* A whole lineage against an independent reckoning in thousandths. In a sea where food never runs
 * short and nobody dies by chance, neither places nor the order of turns matter. */
#include "ecology/salps_trial.h"

#include <stdlib.h>

typedef struct {
    int temperature, clearance, assim, resp, growth, aggregates, chain_cost, chain_gap;
} traits;

typedef struct {
    bool chain, ready, spent, dead;
    int64_t age, body, peak, reserves, released, last_release;
} specimen;

typedef struct {
    specimen all[4000];
    int count;
    int64_t respired, faeces, detritus;
} lineage;

static int64_t pm(int64_t amount, int64_t per_mille)
{
    return amount * per_mille / 1000;
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static void add(lineage *line, bool chain, int64_t body)
{
    assert_in_range(line->count, 0, 3999);
    line->all[line->count++] = (specimen){.chain = chain, .body = body, .peak = body};
}

static void reckon_births(lineage *line, specimen *z, const traits *t, int64_t cost)
{
    if (z->chain) {
        for (int64_t n = least(t->aggregates, z->reserves / 100000); n > 0; n--) {
            add(line, false, 100000);
            z->reserves -= 100000;
        }
        z->spent = true;
    } else if (z->reserves >= cost) {
        add(line, true, t->aggregates * 30000);
        z->reserves -= cost;
        line->respired += cost - t->aggregates * 30000;
        z->released++;
        z->last_release = z->age;
    }
    z->ready = false;
}

static void reckon_turn(lineage *line, specimen *z, const traits *t)
{
    const int64_t f = llround(1000 * pow(2, (t->temperature - 15) / 10.0));
    const int64_t q = llround(1000 * pow(3.45, (t->temperature - 15) / 10.0));
    const int64_t cost = -least(-1000 * t->chain_cost, -30000 * t->aggregates);

    z->age += f;
    z->dead = z->body == 0 || z->body < pm(z->peak, 500) || z->age >= (z->chain ? 16000 : 20000);
    if (z->dead) {
        line->detritus += z->body + z->reserves;
        return;
    }
    if (z->ready)
        reckon_births(line, z, t, cost);

    const int64_t eat = 3000000 * least(pm(pm(z->body, t->clearance), f), 60000) / 60000;
    const int64_t gain = pm(eat, t->assim);
    const int64_t need = least(pm(pm(z->body, t->resp), q), gain + z->reserves + z->body);
    line->faeces += eat - gain;
    line->respired += need;
    z->reserves += gain - need;
    const int64_t ceiling = z->chain ? t->aggregates * 400000 : 2000000;
    const int64_t change =
        gain >= need ? least(pm(gain - need, t->growth), ceiling - z->body) : least(z->reserves, 0);
    z->body += change;
    z->reserves -= change;
    z->peak = -least(-z->peak, -z->body);

    const int64_t due = z->released ? z->last_release + 1000 * (t->chain_gap - 1) : 8000;
    z->ready = z->chain ? !z->spent && z->age >= 8000
                        : z->released < 3 && z->reserves >= cost && z->age >= due;
}

static void compare_with_reckoning(const traits *t, throng_engine engine)
{
    enum { LAST_DAY = 33 };
    lineage *line = calloc(1, sizeof *line);
    assert_non_null(line);
    add(line, false, 100000);
    for (int day = 1; day <= LAST_DAY; day++)
        for (int i = line->count - 1; i >= 0; i--)
            if (!line->all[i].dead)
                reckon_turn(line, &line->all[i], t);

    char text[1024];
    snprintf(text, sizeof text,
             SEA(80, 80) PLENTY "place_radius = 12\ntemperature = %d\n"
                                "[salps]\nfounders = 1\nmortality = 0\n"
                                "stride = 3\n"
                                "clearance = %d\nassimilation = %d / 1000\n"
                                "respiration = %d / 1000\ngrowth = %d / 1000\naggregates = %d\n"
                                "chain_cost = %d\nchain_gap = %d\n",
             t->temperature, t->clearance, t->assim, t->resp, t->growth, t->aggregates,
             t->chain_cost, t->chain_gap);
    const trial run = run_through(text, LAST_DAY, (trial_setup){.engine = engine});
    assert_metric(run, "sea.exhausted", 0);
    assert_metric(run, "salps.births", line->count - 1);
    assert_nanograms(run, "carbon.respired", line->respired);
    assert_nanograms(run, "carbon.faeces", line->faeces);
    assert_nanograms(run, "carbon.detritus", line->detritus);
    trial_end(run);
    free(line);
}

TEST(a_lineage_matches_its_reckoning_to_the_nanogram)
{
    static const traits cases[] = {
        {15, 20, 640, 100, 650, 5, 600, 2}, {18, 17, 713, 57, 481, 4, 333, 3},
        {11, 23, 801, 131, 702, 6, 0, 1},   {15, 9, 640, 100, 900, 5, 100, 2},
        {15, 2, 500, 200, 650, 5, 600, 2},
    };

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        compare_with_reckoning(&cases[i], THRONG_FIBERS);
        compare_with_reckoning(&cases[i], THRONG_THREADS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lineage_matches_its_reckoning_to_the_nanogram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
