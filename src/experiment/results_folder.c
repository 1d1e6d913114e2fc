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

typedef enum { RESULTS, METRICS, HISTORY } result_file;

static const char *const FILE_NAMES[] = {"results.json", "metrics.csv", "history.csv"};

typedef struct {
    char text[PATH_MAX + 32]; /* so a name that is cut short is one that the system refuses */
} file_path;

static file_path path_of(const char *folder, result_file which, const char *suffix)
{
    file_path path;
    const bool ends_in_slash = folder[strlen(folder) - 1] == '/';
    snprintf(path.text, sizeof path.text, "%s%s%s%s", folder, ends_in_slash ? "" : "/",
             FILE_NAMES[which], suffix);
    return path;
}

bool results_folder_is_free(const char *path, throng_error *error)
{
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISDIR(about.st_mode))
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: --out %.500s is a file\n  name a folder", path);
    for (result_file which = 0; which < COUNT_OF(FILE_NAMES); which++) {
        if (lstat(path_of(path, which, "").text, &about) == 0)
            return throng_error_set(error, THRONG_BAD_MODEL,
                                    "throng: --out %.500s already holds %s\n"
                                    "  name another folder, or move those results away",
                                    path, FILE_NAMES[which]);
        if (lstat(path_of(path, which, ".part").text, &about) == 0)
            return throng_error_set(
                error, THRONG_BAD_MODEL,
                "throng: --out %.500s holds %s.part, of a run that is going on or was killed\n"
                "  name another folder, or delete the .part files if that run is over",
                path, FILE_NAMES[which]);
    }
    return true;
}

/* With its parents. Returns an errno, or 0. */
static int make_folder(results_folder *folder)
{
    char *path = strdup(folder->path);
    if (!path)
        return ENOMEM;
    int reason = 0;
    for (char *end = path; *end && !reason;) {
        end = strchrnul(end + 1, '/');
        const char kept = *end;
        *end = '\0';
        if (mkdir(path, 0777) == 0)
            folder->made = true;
        else if (errno != EEXIST)
            reason = errno;
        *end = kept;
    }
    free(path);
    return reason;
}

static bool check(const results_folder *folder, result_file which, int reason, throng_error *error)
{
    return !reason ||
           draft_refuse(error, "the results", path_of(folder->path, which, "").text, reason);
}

static bool create(const results_folder *folder, result_file which, draft *file,
                   throng_error *error)
{
    const int reason = draft_create(file, path_of(folder->path, which, "").text);
    return (reason != EEXIST || results_folder_is_free(folder->path, error)) &&
           check(folder, which, reason, error);
}

bool results_folder_open(results_folder *folder, const char *path, throng_model *model,
                         bool with_history, throng_error *error)
{
    *folder = (results_folder){.path = path, .model = model};
    const int reason = make_folder(folder);
    if (reason)
        return draft_refuse(error, "the folder", path, reason);
    if (!results_folder_is_free(path, error) || !create(folder, RESULTS, &folder->results, error))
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

static bool finish(const results_folder *folder, result_file which, draft *file, bool complete,
                   throng_error *error)
{
    return check(folder, which, draft_conclude(file, complete), error);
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
    if (check(folder, METRICS, draft_create(&metrics, path_of(folder->path, METRICS, "").text),
              error))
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
    if (folder->made)
        rmdir(folder->path); /* only if it is empty */
}
