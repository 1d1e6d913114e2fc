/* Keeping a waiting line, and changing its capacity or its items' patience in a branch. */
#include "network/attendant.h"
#include "network/line.h"

void line_keep(throng_archive *archive, void *object)
{
    throng_agent *self = throng_archive_self(archive);
    line *row = object;
    const network *net = row->at.net;
    station_keep(archive, &row->at);
    keep_founding_key(archive, row->at.section, "priority", row->priority);
    keep_lasting_key(archive, row->at.section, "patience", row->patience);
    lineup_keep(archive, "waiting", net->items, &row->waiting);
    if (net->detailed)
        lineup_keep(archive, "impatient", net->items, &row->impatient);
    throng_keep(archive, "tickets", &row->tickets);
    throng_keep(archive, "lots", &row->lots);
    attendant_keep(archive, "usher", net->ushers, &row->usher, row);
    throng_keep(archive, "usher_due", &row->usher_due);
    if (!throng_archive_check(archive, row->usher || !row->patience ||
                                           throng_formula_changed(row->patience)) ||
        !throng_is_restoring(archive) || !net->lacked_details)
        return;
    for (throng_handle each = row->waiting.first; each;
         each = lineup_next(self, &row->waiting, each)) {
        details_of(self, each)->in_line = true;
        details_of(self, each)->ticket = ++row->tickets;
    }
}

/* For those in the line, and those that are blocked on their way into it. */
static void draw_patience_anew(throng_agent *self, line *row)
{
    throng_cursor cursor = {0};
    for (throng_handle each; (each = throng_next_agent(self, row->at.items, &cursor));)
        if (details_of(self, each)->blocked_on == &row->at)
            details_of(self, each)->patience = item_duration(self, each, row->patience);
    for (throng_handle each = row->waiting.first; each;
         each = lineup_next(self, &row->waiting, each)) {
        if (details_of(self, each)->interrupted)
            continue;
        lineup_remove(self, &row->impatient, each);
        details_of(self, each)->patience = item_duration(self, each, row->patience);
        line_await_turn(self, row, each);
    }
    throng_rouse(self, row->usher);
}

void line_resume_patience(throng_archive *archive, line *row)
{
    throng_agent *self = throng_archive_self(archive);
    if (!row->patience || !throng_formula_changed(row->patience))
        return;
    if (!row->usher)
        line_hire_usher(self, row);
    if (row->usher)
        draw_patience_anew(self, row);
}

void line_settle(throng_agent *self, line *row)
{
    throng_enter(self, row->at.guard);
    row->at.def->settle(self, &row->at);
    throng_leave(self, row->at.guard);
}

void line_resume(throng_archive *archive, void *object)
{
    line *row = object;
    if (throng_section_changed(row->at.section, "capacity"))
        line_settle(throng_archive_self(archive), row);
}
