/* The JSON of runs, studies and reviews, written a member at a time. */
#include "experiment/json.h"

#include "base/memory_file.h"
#include "throng/contention.h"

#include <errno.h>
#include <inttypes.h>
#include <setjmp.h>
#include <stdlib.h>

static void print_lock_figures(FILE *file, const throng_lock_figures *figures)
{
    fprintf(file,
            "\"acquisitions\": %" PRId64 ", \"waits\": %" PRId64 ", \"wait_ns\": %" PRId64
            ", \"longest_wait_ns\": %" PRId64 ", \"hold_ns\": %" PRId64
            ", \"longest_hold_ns\": %" PRId64,
            figures->acquisitions, figures->waits, figures->waited, figures->longest_wait,
            figures->held, figures->longest_hold);
}

static bool print_contention(FILE *file, const throng_sim *sim)
{
    throng_contention *list = throng_contention_of(sim);
    if (!list)
        return false;
    const throng_locking locking = throng_sim_settings(sim)->locking;
    fprintf(file, ",\n  \"contention\": {\n    \"kind\": \"%s\", \"grain\": \"%s\",\n    ",
            throng_lock_kind_names[locking.kind], throng_grain_names[locking.grain]);
    print_lock_figures(file, &list->total);
    fputs(",\n    \"objects\": [", file);
    bool printed = true;
    for (size_t i = 0; printed && i < list->count; i++) {
        fprintf(file, "%s\n      {\"name\": ", i ? "," : "");
        printed = json_print_text(file, list->objects[i].name);
        fprintf(file, ", \"of_agents\": %s, ", list->objects[i].of_agents ? "true" : "false");
        print_lock_figures(file, &list->objects[i].figures);
        fputc('}', file);
    }
    fputs("\n    ]\n  }", file);
    free(list);
    return printed;
}

static bool print_batch_estimate(FILE *file, const throng_sim *sim, const batch_estimate *each)
{
    static const char *const verdicts[] = {[BATCHES_TOO_SHORT] = "too short",
                                           [BATCHES_LONG_ENOUGH] = "long enough",
                                           [BATCHES_ALL_EQUAL] = "all equal"};
    const throng_metric_info name = throng_metric_describe(sim, each->metric);
    bool printed = json_print_name(file, name.entity, name.metric, name.statistic);
    fputs(": {\"mean\": ", file);
    printed &= json_print_number(file, each->mean);
    fputs(", \"ci95\": ", file);
    printed &= json_print_number(file, each->interval.ci95);
    fputs(", \"correlation\": ", file);
    printed &= json_print_number(file, each->interval.correlation);
    fprintf(file, ", \"batches\": \"%s\"}", verdicts[each->interval.verdict]);
    return printed;
}

static bool print_batches(FILE *file, const batch_means *study)
{
    static const char *const verdicts[] = {[WARMUP_UNKNOWN] = "unknown",
                                           [WARMUP_ENOUGH] = "enough",
                                           [WARMUP_LONGER] = "too short",
                                           [WARMUP_NEVER_ENDS] = "unsettled"};
    fprintf(file,
            ",\n  \"batch_means\": {\n    \"batches\": %d, \"batch_length\": ", STEADY_BATCHES);
    bool printed = json_print_number(file, study->batch_length);
    fprintf(file, ", \"warmup\": \"%s\", \"suggested_warmup\": ", verdicts[study->warmed]);
    printed &= json_print_number(file, study->warmup);
    fprintf(file, ", \"left_out\": %zu,\n    \"metrics\": {", study->left_out);
    for (size_t i = 0; printed && i < study->estimates.count; i++) {
        fputs(i ? ",\n      " : "\n      ", file);
        printed = print_batch_estimate(file, study->sim, &study->estimates.items[i]);
    }
    fputs("\n    }\n  }", file);
    return printed;
}

bool json_print_results(FILE *file, throng_sim *sim, const throng_result *result)
{
    return json_print_run(file, sim, result, NULL);
}

bool json_print_run(FILE *file, throng_sim *sim, const throng_result *result,
                    const batch_means *batches)
{
    if (!json_open_run(file, sim, result) || (batches && !print_batches(file, batches)) ||
        (throng_is_metered(sim) && !print_contention(file, sim)))
        return false;
    fputs("\n}\n", file);
    return true;
}

static bool print_estimate(FILE *file, const char *name, estimate guess)
{
    fprintf(file, ",\n  \"%s\": {\"estimate\": ", name);
    bool printed = json_print_number(file, guess.value);
    fputs(", \"low\": ", file);
    printed &= json_print_number(file, guess.low);
    fputs(", \"high\": ", file);
    printed &= json_print_number(file, guess.high);
    fputs("}", file);
    return printed;
}

static bool print_table(FILE *file, const variance_study *study)
{
    fputs(",\n  \"values\": [\n    [", file);
    for (size_t i = 0; i < study->seeds * study->shuffles; i++) {
        fputs(i == 0 ? "" : i % study->shuffles ? ", " : "],\n    [", file);
        if (!json_print_number(file, study->values[i]))
            return false;
    }
    fputs("]\n  ]\n}\n", file);
    return true;
}

bool json_print_variance(FILE *file, const variance_study *study)
{
    const components *parts = &study->parts;
    fprintf(file, "{\n  \"format\": %d", JSON_FORMAT);
    bool printed = json_print_member(file, "metric", study->metric) &&
                   json_print_member(file, "time_unit", study->settings->time_unit) &&
                   json_print_member(file, "order", throng_order_name(study->settings->order));
    fprintf(file,
            ",\n  \"seed\": %" PRIu64 ",\n  \"schedule_seed\": %" PRIu64 ",\n  \"seeds\": %zu"
            ",\n  \"shuffles\": %zu,\n  \"seeds_affected\": %zu,\n  \"wall_seconds\": ",
            study->settings->seed, study->settings->schedule_seed, study->seeds, study->shuffles,
            parts->uneven_rows);
    printed &= json_print_number(file, study->wall_seconds);
    fputs(",\n  \"mean\": ", file);
    return printed && json_print_number(file, parts->mean) &&
           print_estimate(file, "seed_variance", parts->between) &&
           print_estimate(file, "schedule_variance", parts->within) &&
           print_estimate(file, "total_variance", parts->total) &&
           print_estimate(file, "schedule_share", parts->share) && print_table(file, study);
}

bool json_print_review(FILE *file, const throng_model *model)
{
    fprintf(file, "{\"format\": %d, \"warnings\": [", JSON_FORMAT);
    for (size_t i = 0; i < throng_model_warning_count(model); i++) {
        fputs(i ? ",\n  " : "\n  ", file);
        if (!json_print_text(file, throng_model_warning(model, i)))
            return false;
    }
    fputs("]}\n", file);
    return true;
}

char *json_results_text(throng_sim *sim, const throng_result *result)
{
    memory_file text;
    const bool printed = memory_file_open(&text) && json_print_results(text.file, sim, result);
    if (memory_file_close(&text) && printed)
        return text.bytes;
    free(text.bytes);
    return NULL;
}

char *json_as_text(const json_t *value, size_t flags)
{
    const size_t size = json_dumpb(value, NULL, 0, flags);
    char *text = size ? calloc(size + 1, 1) : NULL;
    if (text && json_dumpb(value, text, size, flags) == size)
        return text;
    free(text);
    return NULL;
}

static _Thread_local jmp_buf *reading;

static void *allocate(size_t size)
{
    void *block = malloc(size);
    if (!block && reading)
        longjmp(*reading, 1);
    return block;
}

/* Jansson allows this only as the program starts. */
__attribute__((constructor)) static void watch_allocations(void)
{
    json_set_alloc_funcs(allocate, free);
}

json_t *json_from_text(const void *text, size_t size, size_t flags)
{
    jmp_buf escape;
    if (setjmp(escape)) {
        reading = NULL;
        errno = ENOMEM;
        return NULL;
    }
    reading = &escape;
    json_t *value = json_loadb(text, size, flags, NULL);
    reading = NULL;
    errno = 0;
    return value;
}

json_t *json_of_texts(const char *const *texts, size_t count, json_t *convert(const char *))
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(list, convert(texts[i])) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}
