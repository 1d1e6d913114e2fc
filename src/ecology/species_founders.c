/* Places a species' founders: where they are painted, and evenly over the water or as densely as
 * `where` says. */
#include "ecology/painted.h"
#include "ecology/species_turn.h"
#include "throng/lineage.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MISSES_BEFORE_RECOUNT = 32 };

/* Both are NULL where all water is alike. */
typedef struct {
    double *weights;
    double *sums; /* of the weights of free locations, up to each */
} habitat;

static bool is_vacant(throng_agent *self, const species *kind, size_t index)
{
    const throng_place place = throng_grid_place(kind->grid, index);
    return kind->extent->many || (!throng_grid_is_reserved(kind->grid, place) &&
                                  throng_grid_look(self, kind->grid, place) == THRONG_EMPTY);
}

/* Leaves out what has been taken. False if nothing is left. */
static bool recount(throng_agent *self, const species *kind, const habitat *range)
{
    double sum = 0;
    for (size_t i = 0; i < kind->extent->locations; i++) {
        sum += !is_vacant(self, kind, i) ? 0 : range->weights ? range->weights[i] : 1;
        if (range->sums)
            range->sums[i] = sum;
    }
    return sum > 0;
}

static bool weigh(throng_agent *self, const species_stage *stage, habitat *range)
{
    const species *kind = stage->kind;
    const size_t locations = kind->extent->locations;
    range->weights = calloc(2 * locations, sizeof *range->weights);
    if (!range->weights) {
        throng_out_of_memory(throng_sim_of(self));
        return false;
    }
    range->sums = range->weights + locations;
    throng_stream stream = throng_stream_from(throng_section_key(stage->section));
    const animal_view nobody = {.self = self};
    for (size_t i = 0; i < locations && !throng_failure(throng_sim_of(self)); i++) {
        const throng_place place = throng_grid_place(kind->grid, i);
        if (throng_grid_is_water(kind->grid, place))
            range->weights[i] = rule_at(&stage->where, &nobody, place, &stream);
    }
    return recount(self, kind, range);
}

static throng_place draw_place(const species *kind, const habitat *range, throng_stream *stream)
{
    if (!range->sums)
        return random_place(kind->extent, stream);
    size_t low = 0, high = kind->extent->locations - 1;
    const double total = range->sums[high];
    const double lot = fmin(throng_draw_unit(stream) * total, nextafter(total, 0));
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (range->sums[middle] > lot)
            high = middle;
        else
            low = middle + 1;
    }
    return throng_grid_place(kind->grid, low);
}

static bool find_home(throng_agent *self, const species *kind, const habitat *range,
                      throng_stream *stream, throng_place *home)
{
    const size_t patience = range->sums ? MISSES_BEFORE_RECOUNT : kind->extent->locations;
    for (size_t misses = 1;; misses++) {
        *home = draw_place(kind, range, stream);
        if (kind->extent->many ? throng_grid_is_water(kind->grid, *home)
                               : !throng_grid_is_reserved(kind->grid, *home) &&
                                     throng_grid_claim(self, kind->grid, *home))
            return true;
        if (misses % patience == 0 && !recount(self, kind, range))
            return false;
    }
}

/* At `painted`, or if that is NULL in the range. False if there is no room, or the run has failed.
 */
static bool found_one(throng_agent *self, const species_stage *stage, const habitat *range,
                      const throng_place *painted, throng_key key)
{
    const species *kind = stage->kind;
    const throng_handle founder = throng_spawn(self, kind->kind, key);
    if (!founder)
        return false;
    memset((animal *)throng_state_of(self, founder) + 1, 0, kind->own_size);
    throng_stream *stream = throng_random_of(self, founder);
    animal state = {0};
    animal_view it = {self, &state, kind, stage, .counted_at = NULL};
    if (painted)
        it.place = *painted;
    if (painted ? !kind->extent->many && !throng_grid_claim(self, kind->grid, it.place)
                : !find_home(self, kind, range, stream, &it.place)) {
        throng_release(self, founder, throng_end());
        return false;
    }
    state.age = (uint32_t)round_by_chance(rule_at(&stage->age, &it, it.place, stream), stream);
    state.energy = rule_at(&stage->energy, &it, it.place, stream);
    throng_note_founder(self, founder);
    animal_settle(self, stage, founder, it.place, state.energy, state.age, false);
    throng_release(self, founder, throng_sleep_until(self, 0));
    return true;
}

/* Returns how many. */
static int64_t found_painted(throng_agent *self, const species_stage *asker)
{
    const throng_key ancestor = throng_section_key(asker->section);
    int64_t founded = 0;
    for (size_t k = 0; k < asker->at.streak_count; k++) {
        const throng_streak *streak = &asker->at.streaks[k];
        for (throng_place at = streak->first; at.x < streak->first.x + streak->length; at.x++) {
            const throng_key key =
                throng_key_of_child(ancestor, painted_rank(asker->kind->grid, at));
            for (uint64_t rank = 0; rank < (uint64_t)streak->amount; rank++, founded++)
                if (!found_one(self, asker->parts[0], NULL, &at, throng_key_of_child(key, rank)))
                    return founded;
        }
    }
    return founded;
}

void stage_found(throng_agent *self, species_stage *asker)
{
    species_stage *stage = asker->parts[0];
    const throng_key ancestor = throng_section_key(asker->section);
    habitat range = {0};
    const int64_t painted = found_painted(self, asker);
    int64_t founded = 0;
    if (asker->founders > 0 && (!stage->where.key || weigh(self, stage, &range)))
        while (
            founded < asker->founders &&
            found_one(self, stage, &range, NULL, throng_key_of_child(ancestor, (uint64_t)founded)))
            founded++;
    free(range.weights);
    stage->census.founded += painted + founded;
    if (!stage_is_whole(stage))
        stage->kind->all.census.founded += painted + founded;
    if (painted < asker->painted)
        throng_section_error(asker->section, "at",
                             "something else has taken one of these locations\n  move the founder");
    if (founded == asker->founders)
        return;
    if (stage->where.key)
        throng_section_error(asker->section, "count",
                             "after %" PRId64 " of them, no free water is left at which `where` is "
                             "above 0\n  lower the count, or widen `where`",
                             founded);
    else
        throng_section_error(asker->section, "count",
                             "the grid is full after %" PRId64 " of them\n"
                             "  lower the count, enlarge the grid, or set [grid] occupancy = many",
                             founded);
}
