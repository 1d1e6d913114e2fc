/* The run's limits, which take effect by a reset, and the animation's timing, which does at once.
 */
#include "screen/panels.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double longest_timing = 60;

static const struct {
    const char *label, *key, *help;
} limit_defs[LIMITS] = {
    [LIMIT_TIME] = {"Until", "until", "When the run ends, such as 500 or 8 h; blank is never"},
    [LIMIT_ARRIVALS] = {"Arrivals", "until_arrivals",
                        "Ends the run when sources have made so many"},
    [LIMIT_ENTRIES] = {"Entries", "until_entries", "Ends the run after so many entries to queues"},
    [LIMIT_EXITS] = {"Exits", "until_exits", "Ends the run when so many have reached a sink"}};

static const struct {
    const char *label, *help;
    size_t offset;
} timing_defs[TIMINGS] = {
    [TIMING_CYCLE] = {"Cycle length", "How much animation is compiled ahead of the display",
                      offsetof(player_settings, cycle)},
    [TIMING_ARRIVAL] = {"Arrival", "How long an item takes from its source",
                        offsetof(player_settings, durations.arrival)},
    [TIMING_MOVE] = {"Move", "How long it takes from a server to the next station",
                     offsetof(player_settings, durations.move)},
    [TIMING_DEPARTURE] = {"Departure", "How long it takes to a sink, or to fall when lost",
                          offsetof(player_settings, durations.departure)},
    [TIMING_MESSAGE] = {"Message", "How long a message stays",
                        offsetof(player_settings, durations.message)},
    [TIMING_STRETCH] = {"Stretch", "What moves may add to each second; 0 keeps exact time",
                        offsetof(player_settings, stretch)}};

static double *timing_in(player_settings *settings, timing which)
{
    return (double *)((char *)settings + timing_defs[which].offset);
}

static void fill(text_field *field, const char *text)
{
    *field = (text_field){0};
    editor_set(&field->line, text);
}

static line_editor limit_in_force(const console *desk, run_limit which)
{
    const throng_sim_def *settings = throng_sim_settings(desk->run->sim);
    const throng_counts given = desk->run->limits;
    const int64_t counts[LIMITS] = {settings->until, given.arrivals, given.entries, given.exits};
    line_editor line = {0};
    if (which == LIMIT_TIME && settings->until != THRONG_NEVER)
        snprintf(line.text, sizeof line.text, "%.15g %s",
                 (double)settings->until / (double)settings->ticks_per_unit, settings->time_unit);
    else if (counts[which] != THRONG_UNLIMITED)
        snprintf(line.text, sizeof line.text, "%" PRId64, counts[which]);
    return line;
}

static void fill_factor(settings_panel *own, const console *desk)
{
    char text[64];
    snprintf(text, sizeof text, "%.6g %s", 1 / desk->pace,
             throng_sim_settings(desk->run->sim)->time_unit);
    fill(&own->factor, text);
    own->pace = desk->pace;
}

void settings_panel_fill(settings_panel *own, const console *desk)
{
    for (run_limit which = 0; which < LIMITS; which++)
        fill(&own->limits[which], limit_in_force(desk, which).text);
    fill_factor(own, desk);
    player_settings settings = player_settings_of(feed_player(desk->run->source));
    for (timing which = 0; which < TIMINGS; which++) {
        char text[32];
        snprintf(text, sizeof text, "%g", *timing_in(&settings, which));
        fill(&own->timings[which], text);
    }
}

bool settings_panel_update(settings_panel *own, const console *desk)
{
    const bool stale = own->pace != desk->pace;
    if (stale)
        fill_factor(own, desk);
    return stale;
}

static bool has_items(const console *desk)
{
    return throng_station_count(throng_scenery_of(desk->run->sim)) > 0;
}

static run_limit limits_offered(const console *desk)
{
    return has_items(desk) ? LIMITS : LIMIT_TIME + 1;
}

/* A reset starts from the model's text, so a blank field is an override too. */
static void apply_limits(settings_panel *own, console *desk)
{
    override_list overrides = {0};
    for (run_limit which = 0; which < limits_offered(desk); which++) {
        const char *text = own->limits[which].line.text;
        const bool blank = !text[strspn(text, " ")];
        snprintf(overrides.texts[overrides.count++], sizeof *overrides.texts, "run.%s=%s",
                 limit_defs[which].key, blank ? "unlimited" : text);
    }
    console_reset(desk, &overrides);
}

static void limit_rows(settings_panel *own, ui *face, console *desk, box *column)
{
    bool entered = false, changed = false;
    ui_heading(face, column, "Limits");
    for (run_limit which = 0; which < limits_offered(desk); which++) {
        const button def = {"no limit", limit_defs[which].label, .hint = limit_defs[which].help};
        entered |= panel_field(face, column, &own->limits[which], def, "") == FIELD_ENTERED;
        changed |= strcmp(own->limits[which].line.text, limit_in_force(desk, which).text) != 0;
    }
    const button apply = {"Apply and reset", .hint = "Starts again from time 0 with these limits",
                          .lit = changed, .disabled = !changed};
    if (ui_button(face, box_cut_top(column, 28, 6), apply) || (entered && changed))
        apply_limits(own, desk);
}

static void factor_row(settings_panel *own, ui *face, console *desk, box *column)
{
    const button def = {"", "Time factor", .hint = "The model's time that passes in a second"};
    if (panel_field(face, column, &own->factor, def, "a second") < FIELD_LEFT)
        return;
    throng_time ticks = 0;
    if (throng_model_time(desk->run->model, def.name, own->factor.line.text, &ticks,
                          &desk->complaint) &&
        ticks == 0)
        throng_error_set(&desk->complaint, THRONG_BAD_MODEL, "Time factor: give a time above 0");
    own->factor.faulty = ticks == 0;
    if (ticks > 0) {
        own->pace = (double)throng_sim_settings(desk->run->sim)->ticks_per_unit / (double)ticks;
        console_set_pace(desk, own->pace);
    }
}

/* With a decimal point or a comma, and with `s` or `ms` or neither. NAN if it is anything else. */
static double seconds_in(line_editor line)
{
    char *comma = strchr(line.text, ','), *rest = NULL;
    if (comma)
        *comma = '.';
    const double number = strtod(line.text, &rest);
    char unit[4] = "s", more = 0;
    if (rest == line.text || sscanf(rest, "%3s %c", unit, &more) == 2)
        return NAN;
    return strcmp(unit, "s") == 0 ? number : strcmp(unit, "ms") == 0 ? number / 1000 : NAN;
}

static void timing_row(text_field *field, ui *face, console *desk, box *column, timing which)
{
    const button def = {"", timing_defs[which].label, .hint = timing_defs[which].help};
    if (panel_field(face, column, field, def, "seconds") < FIELD_LEFT)
        return;
    const double seconds = seconds_in(field->line);
    field->faulty = !(seconds >= 0 && seconds <= longest_timing);
    if (field->faulty) {
        throng_error_set(&desk->complaint, THRONG_BAD_MODEL, "%s: give seconds from 0 to %g",
                         def.name, longest_timing);
        return;
    }
    player *show = feed_player(desk->run->source);
    player_settings settings = player_settings_of(show);
    *timing_in(&settings, which) = seconds;
    player_configure(show, settings);
}

void settings_panel_run(settings_panel *own, ui *face, console *desk, box *column)
{
    if (console_allows(desk, COMMAND_RESET))
        limit_rows(own, face, desk, column);
    ui_heading(face, column, "Speed");
    factor_row(own, face, desk, column);
    for (timing which = 0; has_items(desk) && which < TIMINGS; which++) {
        if (which == TIMING_ARRIVAL)
            ui_heading(face, column, "Sequences");
        timing_row(&own->timings[which], face, desk, column, which);
    }
    if (desk->complaint.status)
        ui_paragraph(face, column, COLOUR_TROUBLE, desk->complaint.message);
}
