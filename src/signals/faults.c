/* The words for what can go wrong with a diagram. */
#include "signals/diagram.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NAMED = 12, LONGEST_NAME = 40 };

typedef struct {
    char text[MOST_NAMED * (LONGEST_NAME + 2) + 40];
} name_list;

static const throng_section *member_of(const diagram *d, loop which, size_t index)
{
    return d->owners.items[d->loop_members.items[which.first + index]];
}

static name_list names_in(const diagram *d, loop which)
{
    name_list list = {""};
    for (size_t i = 0; i < which.count && i <= MOST_NAMED; i++) {
        const size_t used = strlen(list.text);
        const char *joint = i + 1 == which.count ? " and " : ", ";
        if (i == MOST_NAMED)
            snprintf(list.text + used, sizeof list.text - used, " and %zu more", which.count - i);
        else
            snprintf(list.text + used, sizeof list.text - used, "%s%.*s", i ? joint : "",
                     LONGEST_NAME, throng_section_name(member_of(d, which, i)));
    }
    return list;
}

void diagram_report_fault(diagram *d)
{
    static const char *const WORDS[] = {
        [FAULT_NOT_LINEAR] = "is not linear, so it cannot be solved",
        [FAULT_SINGULAR] = "is singular: it has no solution, or many",
        [FAULT_ENTANGLED] = "is too entangled: solving it takes over 4 million operations"};
    if (!d->fault)
        return;
    d->failed = true;
    throng_section_error(member_of(d, d->faulty, 0), NULL,
                         "the algebraic loop through %s %s\n"
                         "  %sbreak it with an [integrator], a [delay] or a [sample]",
                         names_in(d, d->faulty).text, WORDS[d->fault],
                         d->fault == FAULT_SINGULAR ? "check its gains, or " : "");
}

void diagram_report_singular(diagram *d, loop which, throng_time time)
{
    d->failed = true;
    for (size_t i = 0; i < which.count; i++)
        block_of(member_of(d, which, i))->faulty = true;
    throng_section_error(
        member_of(d, which, 0), NULL,
        "the algebraic loop through %s becomes singular, at time %.9g %s\n"
        "  keep its gain away from 1, or break it with an [integrator], a [delay] or a [sample]",
        names_in(d, which).text, (double)time / d->ticks_per_unit,
        throng_sim_settings(d->sim)->time_unit);
}

void diagram_fail(diagram *d, uint32_t owner, const char *cause, const char *cure)
{
    d->failed = true;
    throng_section_error(d->owners.items[owner], NULL, "%s, at time %.9g %s\n  %s", cause,
                         (double)d->plan.from / d->ticks_per_unit,
                         throng_sim_settings(d->sim)->time_unit, cure);
}

void diagram_check_overflow(diagram *d, uint32_t owner, double before, double after)
{
    if (!isfinite(after) && isfinite(before) && fabs(before) > 1e30 && !d->failed)
        diagram_fail(d, owner, "it grows without bound, and has passed the largest number",
                     "lower the gain of the loop that it is in, or limit it with min(...)");
}

bool diagram_out_of_memory(const diagram *d)
{
    throng_out_of_memory(d->sim);
    return false;
}
