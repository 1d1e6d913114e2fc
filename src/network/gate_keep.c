/* Keeping a gate and the gates' council. A keeper's forecasts are only there to save it time. */
#include "network/attendant.h"
#include "network/gate.h"

static bool has_other_rule(const gate *door)
{
    const throng_section *section = door->row.at.section;
    return throng_section_changed(section, "open") ||
           throng_section_changed(section, "timetable") || throng_section_changed(section, "cycle");
}

static void keep_council(throng_archive *archive, gate *eldest)
{
    gate_council *council = &eldest->council;
    throng_keep_group(archive, "council");
    throng_keep(archive, "adjourned", &council->adjourned);
    lineup_keep(archive, "waiting", eldest->keepers, &council->waiting);
    throng_keep(archive, "tickets", &council->tickets);
    throng_keep_agent(archive, "early_chair", council->chair_kinds[0], &council->chairs[0]);
    throng_keep_agent(archive, "late_chair", council->chair_kinds[1], &council->chairs[1]);
    throng_keep(archive, "stirred", &council->stirred);
    throng_keep(archive, "asked_at", &council->asked_at);
    throng_keep(archive, "idle_instants", &council->idle_instants);
    throng_keep_close(archive);
}

/* Those of a new condition are posted once there is something to see. */
static void keep_lookouts(throng_archive *archive, gate *door)
{
    if (throng_is_restoring(archive) && has_other_rule(door)) {
        throng_keep_ignore(archive, "readings");
        return;
    }
    if (throng_is_restoring(archive) && door->reads_metrics)
        gate_watch_metrics(throng_archive_self(archive), door);
    const size_t count = throng_keep_row(archive, "readings", door->reading_count);
    for (size_t i = 0; i < count; i++) {
        throng_keep_next(archive);
        throng_keep_lookout(archive, "lookout", door->readings[i].lookout);
    }
    throng_keep_close(archive);
}

void gate_keep(throng_archive *archive, void *object)
{
    gate *door = object;
    line_keep(archive, &door->row);
    attendant_keep(archive, "keeper", door->eldest->keepers, &door->keeper, door);
    if (!throng_archive_check(archive, door->keeper))
        return;
    throng_keep(archive, "next_change", &door->next_change);
    throng_keep(archive, "to_be_open", &door->to_be_open);
    throng_keep(archive, "has_floor", &door->has_floor);
    throng_keep(archive, "trailing", &door->trailing);
    throng_keep(archive, "swings_next", &door->swings_next);
    throng_keep(archive, "swung", &door->swung);
    throng_keep(archive, "ajar", &door->ajar);
    throng_keep(archive, "joined", &door->joined);
    keep_lookouts(archive, door);
    if (door == door->eldest)
        keep_council(archive, door);
}

void gate_resume(throng_archive *archive, void *object)
{
    throng_agent *self = throng_archive_self(archive);
    gate *door = object;
    const bool anew = has_other_rule(door);
    if (anew) {
        door->next_change = 0;
        door->swung = throng_now(self);
    }
    if (anew && door->reads_metrics)
        gate_watch_metrics(self, door);
    if (door->reads_metrics)
        council_enrol(self, door);
    else
        council_strike_off(self, door);
    if (anew || (door->reads_metrics && throng_section_changed(door->row.at.net->run, "warmup")))
        throng_rouse(self, door->keeper);
    line_resume(archive, &door->row);
}
