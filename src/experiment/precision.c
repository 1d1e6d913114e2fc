/* Reads --precision, and holds samples against it. */
#include "experiment/precision.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool refuse(const char *option, const char *cause, throng_error *error)
{
    return throng_error_set(error, THRONG_BAD_MODEL, "throng: --precision %.200s: %s", option,
                            cause);
}

static bool read_width(sweep_design *design, const char *option, const char *text,
                       precision_target *target, throng_error *error)
{
    char *end = NULL;
    target->width = strtod(text, &end);
    const span unit = span_trim(span_of(end));
    target->relative = span_is(unit, "%");
    throng_time ticks = 0;
    if (target->relative) {
        target->width /= 100;
    } else if (end > text && unit.length &&
               design->metrics.entries.items[target->metric].time_power == 1) {
        if (!throng_model_time(design->model, "--precision", text, &ticks, error))
            return false;
        target->width =
            (double)ticks /
            (double)throng_sim_settings(throng_model_sim(design->model))->ticks_per_unit;
    } else if (unit.length) {
        target->width = NAN;
    }
    return (target->width > 0 && isfinite(target->width)) ||
           refuse(option,
                  "that is no half-width\n  give a share of the mean, such as 5%, or a number "
                  "above 0; a time may have a unit",
                  error);
}

static bool add_target(sweep_design *design, const char *option, const char *width, size_t metric,
                       throng_error *error)
{
    if (design->target_count == MOST_TARGETS)
        return refuse(option,
                      "more than 16 metrics have a precision, which is the limit\n"
                      "  name those that matter most",
                      error);
    precision_target *target = &design->targets[design->target_count++];
    target->metric = metric;
    return read_width(design, option, width, target, error) &&
           (places_include(&design->chosen, metric) || ARRAY_PUSH(design->chosen, metric) ||
            sweep_out_of_memory(error));
}

/* `shown` is how many metrics --metric chose. */
static bool read_option(sweep_design *design, const char *option, size_t shown, throng_error *error)
{
    const char *sign = strchr(option, '=');
    if (!sign && !shown)
        return refuse(option, "it names no metric\n  write it as in desk.wait.mean=5%", error);
    place_list named = {0};
    const char *list = sign ? span_copy(&design->memory, span_between(option, sign)) : "";
    bool read = list ? !sign || catalogue_choose(&design->metrics, list, &named, error)
                     : sweep_out_of_memory(error);
    for (size_t i = 0; read && i < (sign ? named.count : shown); i++)
        read = add_target(design, option, sign ? sign + 1 : option,
                          (sign ? &named : &design->chosen)->items[i], error);
    free(named.items);
    return read;
}

bool precision_read(sweep_design *design, throng_error *error)
{
    const sweep_request *request = &design->request;
    const size_t shown = design->chosen.count;
    for (size_t i = 0; i < request->precisions.count; i++)
        if (!read_option(design, request->precisions.items[i], shown, error))
            return false;
    const size_t usual = design->target_count ? USUAL_MOST_FOR_PRECISION : USUAL_REPLICATIONS;
    design->most = request->replications ? request->replications : usual;
    design->fewest = design->target_count && design->most > FEWEST_FOR_PRECISION
                         ? FEWEST_FOR_PRECISION
                         : design->most;
    return true;
}

double precision_shortfall(const sweep_design *design, const moments *samples)
{
    double worst = 0;
    for (size_t i = 0; i < design->target_count; i++) {
        const precision_target *target = &design->targets[i];
        const mean_interval found = moments_interval(&samples[i]);
        const double allowed = target->width * (target->relative ? fabs(found.mean) : 1);
        if (found.n < 2)
            return INFINITY;
        if (found.ci95 > 0)
            worst = fmax(worst, fmin(pow(found.ci95 / allowed, 2), MOST_REPLICATIONS));
    }
    return worst;
}
