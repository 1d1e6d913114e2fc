/* Writes results.json, metrics.csv and history.csv, each whole or not at all. */
#include "experiment/results_folder.h"

#include "base/array.h"
#include "experiment/csv_cells.h"
#include "experiment/json.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const RESULTS = "results.json", *const METRICS = "metrics.csv",
                         *const HISTORY = "history.csv";

static bool name_is_free(const char *path, const char *name, throng_error *error)
{
    char unfinished[NAME_MAX + 1];
    snprintf(unfinished, sizeof unfinished, "%s.part", name);
    if (folder_has(path, name))
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: --out %.500s already holds %s\n"
                                "  name another folder, or move those results away",
                                path, name);
    return !folder_has(path, unfinished) ||
           throng_error_set(
               error, THRONG_BAD_MODEL,
               "throng: --out %.500s holds %s, of a run that is going on or was killed\n"
               "  name another folder, or delete the .part files if that run is over",
               path, unfinished);
}

bool results_folder_is_free(const char *path, throng_error *error)
{
    const char *const names[] = {RESULTS,     METRICS,        HISTORY, "series.csv", "sweep.json",
                                 "state.png", "resolved.ini", "plots", "report.html"};
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISDIR(about.st_mode))
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: --out %.500s is a file\n  name a folder", path);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!name_is_free(path, names[i], error))
            return false;
    return true;
}

static bool check(const results_folder *folder, const char *name, int reason, throng_error *error)
{
    return !reason ||
           draft_refuse(error, "the results", folder_path(folder->path, name).text, reason);
}

static bool create(const results_folder *folder, const char *name, draft *file, throng_error *error)
{
    const int reason = draft_create(file, folder_path(folder->path, name).text);
    return (reason != EEXIST || name_is_free(folder->path, name, error)) &&
           check(folder, name, reason, error);
}

bool results_folder_claim(results_folder *folder, folder_entry entry, draft *file,
                          throng_error *error)
{
    return check(folder, entry.name, ARRAY_PUSH(folder->guests, entry) ? 0 : ENOMEM, error) &&
           create(folder, entry.name, file, error);
}

bool results_folder_open(results_folder *folder, const char *path, throng_model *model,
                         bool with_history, throng_error *error)
{
    *folder = (results_folder){.path = path, .model = model};
    if (!folder_make(path, &folder->made, error) || !results_folder_is_free(path, error) ||
        !create(folder, RESULTS, &folder->results, error))
        return false;
    if (!with_history)
        return true;
    return create(folder, HISTORY, &folder->history.rows, error) &&
           (item_history_start(&folder->history, model) ||
            throng_error_set(error, THRONG_BAD_MODEL,
                             "throng: --history follows the items of a queue network, and this "
                             "model has none\n  leave it out"));
}

static bool put_metric(FILE *file, throng_sim *sim, throng_metric metric)
{
    const throng_metric_info name = throng_metric_describe(sim, metric);
    char *full = NULL;
    if (asprintf(&full, "%s.%s%s%s", name.entity, name.metric, *name.statistic ? "." : "",
                 name.statistic) < 0)
        return false;
    csv_put_text(file, full);
    free(full);
    putc(',', file);
    csv_put_number(file, throng_metric_value(sim, metric));
    fprintf(file, ",%s%s\n", name.time_power < 0 ? "1/" : "",
            name.time_power ? throng_sim_settings(sim)->time_unit : "");
    return true;
}

static bool put_metrics(FILE *file, const throng_model *model)
{
    throng_sim *sim = throng_model_sim(model);
    csv_put_mark(file, model);
    fputs("metric,value,unit\n", file);
    for (throng_metric metric = throng_first_metric(); throng_is_metric(sim, metric);
         metric = throng_next_metric(sim, metric))
        if (!put_metric(file, sim, metric))
            return false;
    return true;
}

static bool finish(const results_folder *folder, const char *name, draft *file, bool complete,
                   throng_error *error)
{
    return check(folder, name, draft_conclude(file, complete), error);
}

bool results_folder_write(results_folder *folder, const throng_result *result, throng_error *error)
{
    item_history *history = &folder->history;
    /* First, since on a full disk it makes room for the others. */
    if (history->failure.status) {
        draft_discard(&history->rows);
        *error = history->failure;
    } else if (history->rows.file) {
        finish(folder, HISTORY, &history->rows, true, error);
    }
    draft metrics;
    if (create(folder, METRICS, &metrics, error))
        finish(folder, METRICS, &metrics, put_metrics(metrics.file, folder->model), error);
    finish(folder, RESULTS, &folder->results,
           json_print_results(folder->results.file, throng_model_sim(folder->model), result),
           error);
    return error->status == THRONG_OK;
}

void results_folder_close(results_folder *folder)
{
    draft_discard(&folder->history.rows);
    draft_discard(&folder->results);
    free(folder->guests.items);
    if (folder->made)
        rmdir(folder->path); /* only if it is empty */
}
