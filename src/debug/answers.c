/* Only an answer to `print`, `metrics` or a displayed expression has the form NAME = VALUE. */
#include "debug/answers.h"

#include "base/shortage.h"
#include "debug/listing.h"
#include "debug/refusal.h"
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
        listing_print_name(out, &taker->report);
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

void answer_place(FILE *out, const navigator *nav)
{
    const execution *exec = nav->exec;
    const odometer *meter = &exec->meter;
    const char *relation = meter->within                        ? "within "
                           : meter->instant == meter->here.time ? "after "
                                                                : "at ";
    fputs(exec->result ? "at " : relation, out);
    listing_print_time(out, exec->sim, meter->here.time);
    fprintf(out, ", step %" PRId64 "\n", meter->here.steps);
    put_taker(out, "last:", &exec->last);
    put_taker(out, "next:", &exec->coming);
    if (exec->result)
        put_ending(out, exec->result);
}

void answer_stop(FILE *out, const navigator *nav)
{
    const breakpoint *first = nav->breaks.all.items,
                     *end = first ? first + nav->breaks.all.count : NULL;
    for (const breakpoint *post = first; post != end; post++) {
        if (!post->hit)
            continue;
        fprintf(out, "%s %d: %s", breakpoint_kind_names[post->kind], post->number, post->text);
        if (post->kind == BREAKPOINT_ON_CHANGE) {
            fputs(" was ", out);
            put_number(out, post->earlier);
        }
        putc('\n', out);
    }
    if (nav->exec->tripped && nav->outcome == EXECUTION_BROKE)
        fprintf(out, "breakpoint %s\n", nav->exec->tripped);
    if (nav->outcome == EXECUTION_HALTED)
        fputs("paused ", out);
    answer_place(out, nav);
    for (const breakpoint *post = first; post != end; post++)
        if (post->kind != BREAKPOINT_WHEN_TRUE && post->expression)
            answer_value(out, post->text, condition_reading(post->expression));
}

void answer_breakpoints(FILE *out, const breakpoints *breaks)
{
    for (size_t i = 0; i < breaks->all.count; i++) {
        const breakpoint *post = &breaks->all.items[i];
        fprintf(out, "%s %d: %s", breakpoint_kind_names[post->kind], post->number, post->text);
        if (post->kind != BREAKPOINT_DISPLAY)
            fprintf(out, " (evaluations: %" PRId64 ")", post->evaluations);
        putc('\n', out);
    }
    if (breaks->all.count == 0)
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
