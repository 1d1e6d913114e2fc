/* Goes over the water in stretches, and keeps a formula's values for as long as they hold. */
#include "ecology/profile.h"

/* Enough to pay for handing them to a worker. */
enum { LOCATIONS_PER_TASK = 16384 };

typedef struct {
    const throng_grid *grid;
    size_t rows, rows_per_task;
    stretch_task *task;
    void *context;
} survey;

static void survey_row(throng_agent *self, const survey *over, size_t worker, size_t row)
{
    const throng_extent *extent = throng_grid_extent(over->grid);
    const bool has_land = extent->water < extent->locations;
    const size_t start = row * (size_t)extent->width;
    throng_place at = throng_grid_place(over->grid, start);

    while (at.x < extent->width) {
        stretch water = {at, start + (size_t)at.x, 0};
        const int32_t end =
            extent->width - at.x < LONGEST_STRETCH ? extent->width : at.x + LONGEST_STRETCH;
        at.x = has_land ? at.x : end;
        while (at.x < end && throng_grid_is_water(over->grid, at))
            at.x++;
        water.count = (size_t)(at.x - water.first.x);
        if (water.count)
            over->task(self, over->context, worker, water);
        else
            at.x++;
    }
}

static void survey_rows(throng_agent *self, void *context, size_t worker, size_t task)
{
    const survey *over = context;
    const size_t first = task * over->rows_per_task;

    for (size_t row = first; row < first + over->rows_per_task && row < over->rows; row++)
        survey_row(self, over, worker, row);
}

void each_stretch(throng_agent *self, const throng_grid *grid, stretch_task *task, void *context)
{
    const throng_extent *extent = throng_grid_extent(grid);
    survey over = {grid, extent->locations / (size_t)extent->width,
                   LOCATIONS_PER_TASK / (size_t)extent->width + 1, task, context};

    throng_share_work(self, (over.rows - 1) / over.rows_per_task + 1, survey_rows, &over);
}

throng_stream stretch_stream(const throng_agent *self, throng_key key, stretch water)
{
    return throng_stream_from(
        throng_key_of_child(throng_key_of_child(key, (uint64_t)throng_now(self)), water.index));
}

static unsigned dependence_of(const profile *kept)
{
    return kept->formula ? throng_formula_varies_with(kept->formula) : 0;
}

bool profile_open(throng_sim *sim, profile *kept)
{
    if (!kept->added && !(dependence_of(kept) & ~(unsigned)THRONG_WITH_TIME))
        return true;
    kept->values = throng_alloc(sim, throng_grid_extent(kept->grid)->locations, sizeof(double));
    return kept->values != NULL;
}

typedef struct {
    const profile *kept;
    throng_time ahead;
} refreshing;

static void refresh_stretch(throng_agent *self, void *context, size_t worker, stretch water)
{
    const refreshing *job = context;
    const profile *kept = job->kept;
    const size_t column = water.index % throng_grid_extent(kept->grid)->area;
    double *values = kept->values + water.index;
    throng_stream stream = stretch_stream(self, kept->key, water);

    (void)worker;
    if (kept->formula)
        throng_formula_along(kept->formula, self, &stream,
                             &(throng_site){water.first, .ahead = job->ahead}, water.count, values);
    for (size_t i = 0; kept->added && i < water.count; i++)
        values[i] = (kept->formula ? values[i] : 0) + kept->added[column + i];
}

void profile_refresh(throng_agent *self, profile *kept, throng_time ahead)
{
    if (kept->is_fresh)
        return;
    if (kept->values)
        each_stretch(self, kept->grid, refresh_stretch, &(refreshing){kept, ahead});
    else if (kept->formula)
        kept->everywhere =
            throng_formula_at(kept->formula, self, NULL, &(throng_site){.ahead = ahead});
    kept->is_fresh = !(dependence_of(kept) & ~(unsigned)THRONG_WITH_PLACE);
}
