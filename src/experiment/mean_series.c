/* Whenever the rows outgrow their room, every other one is dropped. */
#include "experiment/mean_series.h"

#include <stdlib.h>
#include <string.h>

enum { BYTES_FOR_SERIES = 8 << 20 };

static void thin(mean_series *means)
{
    const size_t width = means->width, kept = MOST_MEAN_TIMES / 2;
    for (size_t time = 1; time < kept; time++)
        means->times[time] = means->times[2 * time];
    for (size_t i = 0; i < means->points.count; i++) {
        moments *samples = means->points.items[i];
        for (size_t time = 1; time < kept; time++)
            memcpy(samples + time * width, samples + 2 * time * width, width * sizeof *samples);
        memset(samples + kept * width, 0, kept * width * sizeof *samples);
    }
    means->time_count = (means->time_count + 1) / 2;
    means->thinning++;
}

bool mean_series_add(mean_series *means, const sweep_entry *rows)
{
    const size_t width = means->width, bytes = MOST_MEAN_TIMES * width * sizeof(moments);
    if (!width || rows->run.point * bytes >= BYTES_FOR_SERIES)
        return true;
    while (means->points.count <= rows->run.point) {
        moments *samples = calloc(1, bytes);
        if (!samples || !ARRAY_PUSH(means->points, samples)) {
            free(samples);
            return false;
        }
    }
    for (const double *row = rows->numbers; row < rows->numbers + rows->count;
         row += ROW_VALUES + width) {
        if (!(row[ROW_RANK] >= 0 && row[ROW_RANK] < 0x1p53))
            continue;
        const size_t rank = (size_t)row[ROW_RANK];
        while (rank >> means->thinning >= MOST_MEAN_TIMES)
            thin(means);
        const size_t time = rank >> means->thinning;
        if (time << means->thinning != rank)
            continue;
        means->times[time] = row[ROW_TIME];
        if (means->time_count <= time)
            means->time_count = time + 1;
        for (size_t i = 0; i < width; i++)
            moments_add(&means->points.items[rows->run.point][time * width + i],
                        row[ROW_VALUES + i]);
    }
    return true;
}

const mean_interval *mean_series_of(const mean_series *means, size_t point, arena *memory)
{
    const size_t count = means->time_count * means->width;
    mean_interval *found = ARENA_NEW(memory, mean_interval, count + 1);
    for (size_t i = 0; found && i < count; i++)
        found[i] = moments_interval(&means->points.items[point][i]);
    return found;
}

void mean_series_free(mean_series *means)
{
    for (size_t i = 0; i < means->points.count; i++)
        free(means->points.items[i]);
    free(means->points.items);
}
