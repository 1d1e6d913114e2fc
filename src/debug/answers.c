/* Only an answer to `print`, `metrics` or a displayed expression has the form NAME = VALUE. */
#include "debug/answers.h"

#include "base/shortage.h"
#include "debug/refusal.h"
#include "debug/roster.h"
#include "experiment/metric_words.h"
#include "model/loaded.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void put_number(FILE *out, double value)
{
    if (isnan(value))
        fputs("no data", out);
    else
        fprintf(out, "%.15g", value + 0.0);
}

void answer_value(FILE *out, const char *name, double value)
{
    fprintf(out, "%s = ", name);
    put_number(out, value);
    putc('\n', out);
}

static void put_taker(FILE *out, const char *label, const step_taker *taker)
{
    if (!taker->known)
        return;
    fprintf(out, "  %s ", label);
    if (taker->lane >= 0)
        fprintf(out, "on lane %d, ", taker->lane + 1);
    if (taker->part)
        fputs(taker->part, out);
    else
        roster_print_name(out, &taker->report);
    if (taker->answers)
        fputs(" answers", out);
    if (taker->resumes)
        fprintf(out, " goes on%s%s", *taker->awaited.text ? " into " : "", taker->awaited.text);
    putc('\n', out);
}

static void put_ending(FILE *out, const throng_result *result)
{
    static const char *const causes[] = {[THRONG_STOP_UNTIL] = "its time is up",
                                         [THRONG_STOP_LIMIT] = "it has reached its limit",
                                         [THRONG_STOP_EMPTY] = "nothing is left to happen",
                                         [THRONG_STOP_DEADLOCK] = "it is deadlocked",
                                         [THRONG_STOP_INTERRUPTED] = "its recording is over",
                                         [THRONG_STOP_FAILED] = "it has failed"};
    fprintf(out, "the run has ended: %s\n", causes[result->stop]);
    if (result->stop == THRONG_STOP_FAILED)
        fprintf(out, "%s\n", result->error.message);
    else if (result->deadlock)
        fprintf(out, "deadlock: %s\n", result->deadlock);
}

void answer_place(FILE *out, const voyage *way)
{
    const ride *trip = way->trip;
    const odometer *meter = &trip->meter;
    const char *relation = meter->within                        ? "within "
                           : meter->instant == meter->here.time ? "after "
                                                                : "at ";
    fputs(trip->result ? "at " : relation, out);
    roster_print_time(out, trip->sim, meter->here.time);
    fprintf(out, ", step %" PRId64 "\n", meter->here.steps);
    put_taker(out, "last:", &trip->last);
    put_taker(out, "next:", &trip->coming);
    if (trip->result)
        put_ending(out, trip->result);
}

void answer_stop(FILE *out, const voyage *way)
{
    const sentry *first = way->posts.all.items, *end = first ? first + way->posts.all.count : NULL;
    for (const sentry *post = first; post != end; post++) {
        if (!post->hit)
            continue;
        fprintf(out, "%s %d: %s", sentry_kind_names[post->kind], post->number, post->text);
        if (post->kind == SENTRY_WATCH) {
            fputs(" was ", out);
            put_number(out, post->earlier);
        }
        putc('\n', out);
    }
    if (way->trip->tripped && way->outcome == RIDE_BROKE)
        fprintf(out, "breakpoint %s\n", way->trip->tripped);
    if (way->outcome == RIDE_HALTED)
        fputs("paused ", out);
    answer_place(out, way);
    for (const sentry *post = first; post != end; post++)
        if (post->kind != SENTRY_BREAK && post->expression)
            answer_value(out, post->text, condition_reading(post->expression));
}

void answer_sentries(FILE *out, const sentries *posts)
{
    for (size_t i = 0; i < posts->all.count; i++) {
        const sentry *post = &posts->all.items[i];
        fprintf(out, "%s %d: %s", sentry_kind_names[post->kind], post->number, post->text);
        if (post->kind != SENTRY_DISPLAY)
            fprintf(out, " (evaluations: %" PRId64 ")", post->evaluations);
        putc('\n', out);
    }
    if (posts->all.count == 0)
        fputs("there are none\n", out);
}

bool answer_metrics(FILE *out, throng_sim *sim, const char *prefix, throng_error *error)
{
    bool any = false;
    for (throng_metric each = throng_first_metric(); throng_is_metric(sim, each);
         each = throng_next_metric(sim, each)) {
        char *name = metric_full_name(sim, each);
        if (!name)
            return shortage_give_cause(error);
        if (strncasecmp(name, prefix, strlen(prefix)) == 0) {
            answer_value(out, name, throng_metric_value(sim, each));
            any = true;
        }
        free(name);
    }
    return any ||
           REFUSE(error, "no metric begins with \"%.200s\"\n  `metrics` lists them all", prefix);
}

bool answer_key(FILE *out, throng_model *model, const char *name)
{
    const char *dot = strrchr(name, '.');
    const throng_section *section = dot ? model_find_section(model, span_between(name, dot)) : NULL;
    const throng_key_def *key = section ? kind_find_key(section->kind, span_of(dot + 1)) : NULL;
    const setting *given = key ? section_setting(section, key) : NULL;
    if (given)
        fprintf(out, "%s = %.*s\n", name, (int)given->value.length, given->value.start);
    else if (key && key->fallback)
        fprintf(out, "%s = %s\n", name, key->fallback);
    return given || (key && key->fallback);
}
