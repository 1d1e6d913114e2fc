/* Writes JSON a member at a time, since a tree of millions of metrics would outweigh the model.
 * Jansson encodes all but the plainest strings and numbers. */
#include "experiment/json.h"

#include "experiment/csv_cells.h"
#include "throng/contention.h"

#include <float.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { FORMAT = 1 };

/* A message may quote a path in another encoding, or be cut within a letter. JSON allows neither.
 */
static void mend_encoding(char *text)
{
    utf8proc_int32_t letter = 0;
    while (*text) {
        const utf8proc_ssize_t length = utf8proc_iterate((utf8proc_uint8_t *)text, -1, &letter);
        if (length > 0)
            text += length;
        else
            *text++ = '?';
    }
}

json_t *json_of_text(const char *text)
{
    char *mended = strdup(text);
    if (mended)
        mend_encoding(mended);
    json_t *string = json_string(mended);
    free(mended);
    return string;
}

static bool print_pieces(FILE *file, const char *first, const char *second, const char *third)
{
    char *text = NULL;
    if (asprintf(&text, "%s%s%s%s%s", first, *second ? "." : "", second, *third ? "." : "", third) <
        0)
        return false;
    json_t *string = json_of_text(text);
    free(text);
    const bool printed = json_dumpf(string, file, JSON_ENCODE_ANY) == 0;
    json_decref(string);
    return printed;
}

bool json_print_text(FILE *file, const char *text)
{
    if (text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_.")])
        return print_pieces(file, text, "", "");
    return fprintf(file, "\"%s\"", text) > 0;
}

/* With the fewest digits that read back as the same double. */
static bool print_real(FILE *file, double value)
{
    json_t *real = json_real(value);
    char text[32] = "";
    for (size_t digits = DBL_DIG; real && digits <= DBL_DECIMAL_DIG; digits++) {
        const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits);
        text[json_dumpb(real, text, sizeof text - 1, flags)] = '\0';
        if (strtod(text, NULL) == value)
            break;
    }
    json_decref(real);
    fputs(text, file);
    return *text != '\0';
}

bool json_print_number(FILE *file, double value)
{
    if (!isfinite(value))
        fputs("null", file);
    else if (csv_number_is_plain(value))
        csv_put_number(file, value);
    else
        return print_real(file, value);
    return true;
}

/* Leaves the member out if there is no text. */
static bool print_text_member(FILE *file, const char *name, const char *text)
{
    if (!text)
        return true;
    fprintf(file, ",\n  \"%s\": ", name);
    return json_print_text(file, text);
}

static bool print_metrics(FILE *file, throng_sim *sim)
{
    fputs(",\n  \"metrics\": {", file);
    const char *joint = "\n    ";
    for (throng_metric metric = throng_first_metric(); throng_is_metric(sim, metric);
         metric = throng_next_metric(sim, metric)) {
        const throng_metric_info name = throng_metric_describe(sim, metric);
        fputs(joint, file);
        if (!print_pieces(file, name.entity, name.metric, name.statistic))
            return false;
        fputs(": ", file);
        if (!json_print_number(file, throng_metric_value(sim, metric)))
            return false;
        joint = ",\n    ";
    }
    fputs("\n  }", file);
    return true;
}

/* Only what differs from the usual. */
static bool print_ordering(FILE *file, const throng_sim_def *settings, const throng_slips *slips)
{
    if (settings->schedule_seed)
        fprintf(file, ",\n  \"schedule_seed\": %" PRIu64, settings->schedule_seed);
    if (settings->order != THRONG_SHUFFLED)
        fprintf(file, ",\n  \"order\": \"%s\"", throng_order_name(settings->order));
    if (!settings->skew)
        return true;
    const double unit = (double)settings->ticks_per_unit;
    fputs(",\n  \"skew\": ", file);
    bool printed = json_print_number(file, (double)settings->skew / unit);
    fprintf(file, ",\n  \"slips\": {\"count\": %" PRId64 ", \"mean\": ", slips->count);
    printed &=
        json_print_number(file, slips->count ? slips->total / (double)slips->count / unit : NAN);
    fputs(", \"max\": ", file);
    printed &= json_print_number(file, slips->count ? (double)slips->largest / unit : NAN);
    fputs("}", file);
    return printed;
}

static bool print_outcome(FILE *file, const throng_sim_def *settings, const throng_result *result)
{
    if (!print_text_member(file, "engine", throng_engine_name(settings->engine)))
        return false;
    /* Jansson's integers are signed, and a seed need not fit them. */
    fprintf(file, ",\n  \"seed\": %" PRIu64, settings->seed);
    return print_ordering(file, settings, &result->slips) &&
           print_text_member(file, "time_unit", settings->time_unit) &&
           print_text_member(file, "stop", throng_stop_name(result->stop)) &&
           print_text_member(file, "deadlock", result->deadlock) &&
           print_text_member(file, "error",
                             result->stop == THRONG_STOP_FAILED ? result->error.message : NULL);
}

static bool print_cost(FILE *file, const throng_result *result)
{
    fputs(",\n  \"wall_seconds\": ", file);
    if (!json_print_number(file, result->wall_seconds))
        return false;
    fprintf(file,
            ",\n  \"system\": {\"workers\": %d, \"threads_peak\": %" PRId64 ", \"steps\": %" PRId64
            ", \"missed_deadlines\": %" PRId64 "}",
            result->workers, result->threads_peak, result->steps, result->missed_deadlines);
    return true;
}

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
    bool printed = print_pieces(file, name.entity, name.metric, name.statistic);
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
    fprintf(file, "{\n  \"format\": %d", FORMAT);
    if (!print_outcome(file, throng_sim_settings(sim), result) || !print_cost(file, result) ||
        !print_metrics(file, sim) || (batches && !print_batches(file, batches)) ||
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
    fprintf(file, "{\n  \"format\": %d", FORMAT);
    bool printed = print_text_member(file, "metric", study->metric) &&
                   print_text_member(file, "time_unit", study->settings->time_unit) &&
                   print_text_member(file, "order", throng_order_name(study->settings->order));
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
    fprintf(file, "{\"format\": %d, \"warnings\": [", FORMAT);
    for (size_t i = 0; i < throng_model_warning_count(model); i++) {
        fputs(i ? ",\n  " : "\n  ", file);
        if (!json_print_text(file, throng_model_warning(model, i)))
            return false;
    }
    fputs("]}\n", file);
    return true;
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
