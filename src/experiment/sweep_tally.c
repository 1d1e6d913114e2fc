/* Means and paired differences. All that grows with the replications is in a temporary file. */
#include "experiment/sweep_tally.h"

#include "base/draft.h"
#include "experiment/key_metrics.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_FOR_POINTS = 16 << 20, FEWEST_POINTS_KEPT = 2, MOST_FAILURES_KEPT = 100 };

static size_t width_of(const sweep_tally *tally)
{
    return tally->design->metrics.entries.count;
}

static bool refuse_baseline(throng_error *error)
{
    return draft_refuse(error, "a temporary file in", P_tmpdir, errno ? errno : EIO);
}

bool sweep_tally_open(sweep_tally *tally, const sweep_design *design, throng_error *error)
{
    *tally = (sweep_tally){.design = design, .series = {.width = design->series.entries.count}};
    tally->own = ARENA_NEW(&tally->memory, moments, width_of(tally));
    tally->paired = ARENA_NEW(&tally->memory, moments, width_of(tally));
    tally->partner = ARENA_NEW(&tally->memory, double, width_of(tally));
    if (!tally->own || !tally->paired || !tally->partner)
        return sweep_out_of_memory(error);
    return design->points.count == 1 || (tally->baseline = tmpfile()) || refuse_baseline(error);
}

void sweep_tally_free(sweep_tally *tally)
{
    if (tally->baseline)
        fclose(tally->baseline);
    free(tally->points.items);
    free(tally->failures.items);
    free(tally->chosen.items);
    mean_series_free(&tally->series);
    arena_free(&tally->memory);
}

static bool note_failure(sweep_tally *tally, const sweep_entry *run)
{
    const bool counted = run->stop != THRONG_STOP_FAILED;
    tally->point_failed += !counted;
    tally->failed += !counted;
    if (!tally->gravest || run->status < tally->gravest)
        tally->gravest = run->status;
    if (tally->failures_in_all++ >= MOST_FAILURES_KEPT)
        return true;
    sweep_failure failure = {
        run->run.point, run->run.replication, sweep_seed_of(tally->design, run->run), counted, {0}};
    throng_error_set(&failure.error, run->status, "%s", entry_message(run));
    return ARRAY_PUSH(tally->failures, failure);
}

static bool pair(sweep_tally *tally, const sweep_entry *run)
{
    const size_t width = width_of(tally);
    if (run->run.point == 0) {
        tally->baseline_runs++;
        return fwrite_unlocked(run->numbers, sizeof(double), width, tally->baseline) == width;
    }
    if (run->run.replication >= tally->baseline_runs)
        return true;
    if ((run->run.replication == 0 && fseek(tally->baseline, 0, SEEK_SET) != 0) ||
        fread(tally->partner, sizeof(double), width, tally->baseline) != width)
        return false;
    for (size_t i = 0; i < width; i++)
        moments_add(&tally->paired[i], run->numbers[i] - tally->partner[i]);
    return true;
}

bool sweep_tally_add(sweep_tally *tally, const sweep_entry *run, throng_error *error)
{
    tally->runs++;
    tally->point_runs++;
    tally->deadlocked += run->stop == THRONG_STOP_DEADLOCK;
    for (size_t i = 0; i < width_of(tally); i++)
        moments_add(&tally->own[i], run->numbers[i]);
    return (!run->status || note_failure(tally, run) || sweep_out_of_memory(error)) &&
           (!tally->baseline || pair(tally, run) || refuse_baseline(error));
}

static void conclude(moments *samples, size_t count, mean_interval *found)
{
    for (size_t i = 0; i < count; i++)
        found[i] = moments_interval(&samples[i]);
    memset(samples, 0, count * sizeof *samples);
}

const sweep_point *sweep_tally_end_point(sweep_tally *tally)
{
    const sweep_points *points = &tally->design->points;
    const size_t index = tally->ended_points, width = width_of(tally);
    const size_t keys = points_key_count(points);
    const size_t bytes = 2 * width * sizeof(mean_interval) + keys * sizeof(sweep_value);
    const bool kept = index < FEWEST_POINTS_KEPT || index * bytes < BYTES_FOR_POINTS;
    if (kept || !tally->intervals) {
        tally->intervals = ARENA_NEW(&tally->memory, mean_interval, 2 * width);
        tally->values = ARENA_NEW(&tally->memory, sweep_value, keys + 1);
    }
    mean_interval *intervals = tally->intervals;
    sweep_value *values = tally->values;
    if (!intervals || !values)
        return NULL;
    for (size_t key = 0; key < keys; key++)
        values[key] = points_value(points, index, key);
    conclude(tally->own, width, intervals);
    conclude(tally->paired, width, intervals + width);
    tally->latest = (sweep_point){.label = points_label(points, index),
                                  .set = values,
                                  .runs = tally->point_runs,
                                  .failed = tally->point_failed,
                                  .metrics = intervals,
                                  .differences = index ? intervals + width : NULL};
    tally->ended_points++;
    tally->point_runs = tally->point_failed = 0;
    if (kept)
        tally->intervals = NULL;
    return !kept || ARRAY_PUSH(tally->points, tally->latest) ? &tally->latest : NULL;
}

static sweep_layout layout_of(const points_request *request)
{
    if (request->scenarios)
        return SWEEP_SCENARIOS;
    return request->hypercube ? SWEEP_HYPERCUBE : SWEEP_GRID;
}

bool sweep_tally_summarise(sweep_tally *tally, sweep_summary *summary)
{
    const sweep_design *design = tally->design;
    *summary = (sweep_summary){.model = design->model,
                               .seed = design->seed,
                               .layout = layout_of(&design->request.points),
                               .keys = design->points.keys,
                               .key_count = points_key_count(&design->points),
                               .metrics = design->metrics.entries.items,
                               .metric_count = width_of(tally),
                               .labels = design->request.labels.items,
                               .label_count = design->request.labels.count,
                               .points = tally->points.items,
                               .point_count = tally->points.count,
                               .points_in_all = design->points.count,
                               .failures = tally->failures.items,
                               .failure_count = tally->failures.count,
                               .failures_in_all = tally->failures_in_all,
                               .runs = tally->runs,
                               .series = design->series.entries.items,
                               .series_count = design->series.entries.count,
                               .times = tally->series.times,
                               .time_count = tally->series.time_count};
    bool room = true;
    for (size_t i = 0; room && i < tally->points.count && i < tally->series.points.count; i++)
        room = (tally->points.items[i].series = mean_series_of(&tally->series, i, &tally->memory));
    room = room && (design->chosen.count || choose_key_metrics(summary, &tally->chosen));
    const place_list *chosen = design->chosen.count ? &design->chosen : &tally->chosen;
    summary->chosen = chosen->items;
    summary->chosen_count = chosen->count;
    return room;
}
