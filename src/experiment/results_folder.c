/* Writes a run's files, each whole or not at all. */
#include "experiment/results_folder.h"

#include "experiment/csv_cells.h"
#include "experiment/json.h"
#include "experiment/metric_words.h"
#include "experiment/resolved_model.h"
#include "experiment/run_report.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define RESULTS "results.json"
#define METRICS "metrics.csv"
#define SERIES "series.csv"
#define HISTORY "history.csv"

static const folder_entry FILES[] = {{RESULTS, "how the run ended, and every metric"},
                                     {METRICS, "every metric, with its unit"},
                                     {SERIES, "the time series"},
                                     {HISTORY, "all that happened to each item"},
                                     {RUN_REPORT_PICTURE, "the final state"}};

bool results_name_is_free(const char *path, const char *name, throng_error *error)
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
    static const char *const others[] = {"sweep.json", RESOLVED_MODEL_NAME, REPORT_PLOTS,
                                         REPORT_NAME};
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISDIR(about.st_mode))
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: --out %.500s is a file\n  name a folder", path);
    for (size_t i = 0; i < COUNT_OF(FILES) + COUNT_OF(others); i++)
        if (!results_name_is_free(
                path, i < COUNT_OF(FILES) ? FILES[i].name : others[i - COUNT_OF(FILES)], error))
            return false;
    return true;
}

static bool create(const results_folder *folder, const char *name, draft *file, throng_error *error)
{
    const int reason = draft_create(file, folder_path(folder->path, name).text);
    return (reason != EEXIST || results_name_is_free(folder->path, name, error)) &&
           folder_check(folder->path, name, reason, error);
}

bool results_folder_claim(results_folder *folder, folder_entry entry, draft *file,
                          throng_error *error)
{
    return folder_check(folder->path, entry.name, ARRAY_PUSH(folder->guests, entry) ? 0 : ENOMEM,
                        error) &&
           create(folder, entry.name, file, error);
}

static bool open_history(results_folder *folder, throng_error *error)
{
    return create(folder, HISTORY, &folder->history.rows, error) &&
           (item_history_start(&folder->history, folder->model) ||
            throng_error_set(error, THRONG_BAD_MODEL,
                             "throng: --history follows the items of a queue network, and this "
                             "model has none\n  leave it out"));
}

bool results_folder_open(results_folder *folder, const results_request *asked, const char *command,
                         throng_error *error)
{
    *folder = (results_folder){
        .path = asked->path, .model = asked->model, .asked = *asked, .command = strdup(command)};
    series_file *log = &folder->series;
    return folder_check(folder->path, RESULTS, folder->command ? 0 : ENOMEM, error) &&
           series_plan(&log->sampler, folder->model, asked->series, error) &&
           folder_make(folder->path, &folder->made, error) &&
           results_folder_is_free(folder->path, error) &&
           create(folder, RESULTS, &folder->results, error) &&
           create(folder, SERIES, &log->rows, error) &&
           folder_check(folder->path, SERIES, series_file_start(log, folder->model) ? 0 : ENOMEM,
                        error) &&
           (!asked->with_history || open_history(folder, error));
}

static bool put_metrics(FILE *file, const throng_model *model)
{
    throng_sim *sim = throng_model_sim(model);
    csv_put_mark(file, model);
    fputs("metric,value,unit\n", file);
    for (throng_metric metric = throng_first_metric(); throng_is_metric(sim, metric);
         metric = throng_next_metric(sim, metric)) {
        if (!metric_put_cell(file, sim, metric))
            return false;
        putc(',', file);
        csv_put_number(file, throng_metric_value(sim, metric));
        fprintf(file, ",%s\n", metric_unit_in(model, metric).text);
    }
    return true;
}

static bool finish(const results_folder *folder, const char *name, draft *file, bool complete,
                   throng_error *error)
{
    return folder_check(folder->path, name, draft_conclude(file, complete), error);
}

static void finish_stream(const results_folder *folder, const char *name, draft *rows,
                          const throng_error *failure, throng_error *error)
{
    if (failure->status) {
        draft_discard(rows);
        throng_error_set(error, failure->status, "%s", failure->message);
    } else if (rows->file) {
        finish(folder, name, rows, true, error);
    }
}

static const char *advice_on_repeating(const throng_sim *sim, const throng_result *result)
{
    if (result->began)
        return "This run went on from a checkpoint, so keep that too. Where the run was started:";
    if (throng_sim_settings(sim)->engine != THRONG_FIBERS)
        return "Threads race, so a run with ties repeats only from a recording; on the engine "
               "fibers every run does. In this folder:";
    return "In this folder:";
}

/* The picture comes before the model's data files, so that none of those takes its name. */
static void write_report(results_folder *folder, const throng_result *result, throng_error *error)
{
    const results_request *asked = &folder->asked;
    throng_sim *sim = throng_model_sim(folder->model);
    report out;
    report_open(&out, folder->path, asked->title, error);
    run_report_put(&out, &(run_findings){folder->model, sim, asked->title, result,
                                         folder->series.plots, asked->batches});
    resolved_model_write(folder->model, asked->overrides, asked->override_count, folder->command,
                         folder->path, error);
    report_repeating(&out, advice_on_repeating(sim, result), folder->command);
    report_files(&out, FILES, COUNT_OF(FILES));
    report_files(&out, folder->guests.items, folder->guests.count);
    report_publish(&out);
}

bool results_folder_write(results_folder *folder, const throng_result *result, throng_error *error)
{
    series_finish(&folder->series.sampler, result);
    /* First, since on a full disk they make room for the others. */
    finish_stream(folder, HISTORY, &folder->history.rows, &folder->history.failure, error);
    finish_stream(folder, SERIES, &folder->series.rows, &folder->series.failure, error);
    draft metrics;
    if (create(folder, METRICS, &metrics, error))
        finish(folder, METRICS, &metrics, put_metrics(metrics.file, folder->model), error);
    finish(folder, RESULTS, &folder->results,
           json_print_run(folder->results.file, throng_model_sim(folder->model), result,
                          folder->asked.batches),
           error);
    write_report(folder, result, error);
    return error->status == THRONG_OK;
}

void results_folder_close(results_folder *folder)
{
    draft_discard(&folder->history.rows);
    draft_discard(&folder->results);
    series_file_close(&folder->series);
    free(folder->guests.items);
    free(folder->command);
    if (folder->made)
        rmdir(folder->path); /* only if it is empty */
}
