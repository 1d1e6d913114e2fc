/* Writes reports. While an agent is only being looked for, `writing_for` is NULL and no words are
 * made. */
#include "kernel/sim.h"

#include <stdarg.h>
#include <stdio.h>

void throng_report_title(throng_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (report->writing_for)
        vsnprintf(report->title, sizeof report->title, format, arguments);
    va_end(arguments);
}

static throng_fact *add_fact(throng_report *report, const char *label)
{
    if (!report->writing_for || report->fact_count == THRONG_MAX_FACTS)
        return NULL;
    throng_fact *fact = &report->facts[report->fact_count++];
    *fact = (throng_fact){0};
    snprintf(fact->label, sizeof fact->label, "%s", label);
    return fact;
}

void throng_report_text(throng_report *report, const char *label, const char *format, ...)
{
    throng_fact *fact = add_fact(report, label);
    va_list arguments;
    va_start(arguments, format);
    if (fact)
        vsnprintf(fact->text, sizeof fact->text, format, arguments);
    va_end(arguments);
}

void throng_report_number(throng_report *report, const char *label, double value, const char *unit)
{
    throng_fact *fact = add_fact(report, label);
    if (!fact)
        return;
    fact->is_number = true;
    fact->number = value;
    snprintf(fact->text, sizeof fact->text, "%s", unit);
}

void throng_report_time(throng_report *report, const char *label, throng_time ticks)
{
    const throng_sim *sim = report->writing_for;
    if (sim)
        throng_report_number(report, label, (double)ticks / (double)sim->def.ticks_per_unit,
                             sim->def.time_unit);
}

void throng_describe(throng_sim *sim, throng_handle agent, throng_report *report)
{
    throng_agent *observer = throng_observer(sim);
    record *subject = record_of(observer, agent);
    *report = (throng_report){.place = subject->place,
                              .found = true,
                              .is_agent = true,
                              .key = subject->key,
                              .seen_at = observer->now,
                              .clock = observer->now,
                              .due = THRONG_NEVER,
                              .writing_for = sim};
    throng_report_title(report, "%s", subject->kind->def.name);
    if (subject->kind->def.describe)
        subject->kind->def.describe(observer, agent, report);
    sim->describe_schedule(sim, subject, report);
}
