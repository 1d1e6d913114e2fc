/* Writes JSON a member at a time, since a tree of millions of metrics would outweigh the model.
 * Jansson encodes all but the plainest strings and numbers. */
#include "extension/json_run.h"

#include "base/csv_numbers.h"
#include "base/plain_numbers.h"
#include "throng/entity.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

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

bool json_print_name(FILE *file, const char *first, const char *second, const char *third)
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
        return json_print_name(file, text, "", "");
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
        if (!*text || plain_number_read(text, NULL) == value)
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

bool json_print_member(FILE *file, const char *name, const char *text)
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
        if (!json_print_name(file, name.entity, name.metric, name.statistic))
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
    if (!json_print_member(file, "engine", throng_engine_name(settings->engine)))
        return false;
    /* Jansson's integers are signed, and a seed need not fit them. */
    fprintf(file, ",\n  \"seed\": %" PRIu64, settings->seed);
    return print_ordering(file, settings, &result->slips) &&
           json_print_member(file, "time_unit", settings->time_unit) &&
           json_print_member(file, "stop", throng_stop_name(result->stop)) &&
           json_print_member(file, "deadlock", result->deadlock) &&
           json_print_member(file, "error",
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

bool json_open_run(FILE *file, throng_sim *sim, const throng_result *result)
{
    fprintf(file, "{\n  \"format\": %d", JSON_FORMAT);
    return print_outcome(file, throng_sim_settings(sim), result) && print_cost(file, result) &&
           print_metrics(file, sim);
}
