/* The inspector: the latest report on what was clicked. */
#include "draw/numerals.h"
#include "screen/panels.h"
#include "screen/status.h"
#include "screen/target_summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void row(ui *face, box *column, const char *label, const char *value)
{
    box line = box_cut_top(column, 21, 0);
    ui_text(face, line, (text_style){FONT_BODY, COLOUR_MUTED, ALIGN_LEFT}, label);
    if (text_width(face->with, FONT_BODY, label) + 10 + text_width(face->with, FONT_BODY, value) >
        line.width)
        line = box_cut_top(column, 19, 2);
    ui_text(face, line, (text_style){FONT_BODY, COLOUR_TEXT, ALIGN_RIGHT}, value);
}

static void fact_row(ui *face, box *column, const throng_fact *fact)
{
    char value[2 * THRONG_FACT_SIZE];
    const bool has_unit = *fact->text && !isnan(fact->number);
    const bool may_be_plural = !strchr(fact->text, ' ');
    snprintf(value, sizeof value, "%s%s%s", numeral_full(fact->number).text, has_unit ? " " : "",
             !has_unit       ? ""
             : may_be_plural ? unit_after(fact->number, fact->text).text
                             : fact->text);
    row(face, column, fact->label, fact->is_number ? value : fact->text);
}

static void agent_rows(ui *face, const console *desk, box *column, const throng_report *report)
{
    const throng_engine engine = throng_sim_settings(desk->run->sim)->engine;
    char words[64];
    snprintf(words, sizeof words, "%" PRId64, report->thread);
    row(face, column, "thread",
        report->thread            ? words
        : engine == THRONG_FIBERS ? "none: a worker steps it"
        : desk->result            ? "ended with the run"
                                  : "starting");
    row(face, column, "own clock", status_of_time(desk, report->clock).text);
    if (engine == THRONG_REALTIME)
        row(face, column, "behind the global by",
            status_of_time(desk, report->seen_at - report->clock).text);
    if (report->due != THRONG_NEVER && !report->ended)
        row(face, column, "next turn at", status_of_time(desk, report->due).text);
    if (report->role == THRONG_ROLE_CREATURE) {
        snprintf(words, sizeof words, "%" PRId32 ", %" PRId32, report->place.x, report->place.y);
        row(face, column, "location", words);
        const throng_relief relief = throng_scenery_of(desk->run->sim)->relief;
        snprintf(words, sizeof words, "%s m, layer %" PRId32,
                 numeral_full((report->place.z + 0.5) * relief.layer_thickness).text,
                 report->place.z);
        if (relief.depth > 1)
            row(face, column, "depth", words);
    }
    snprintf(words, sizeof words, "%016" PRIx64, report->key);
    row(face, column, "key", words);
    box_cut_top(column, 5, 0);
    const box rule = box_cut_top(column, 1, 5);
    if (face->drawing)
        canvas_fill(face->with.cr, rule, COLOUR_RULE);
}

static const char *why_nothing(const console *desk, const throng_report *report)
{
    if (desk->focus.target.role == THRONG_ROLE_NONE)
        return "Click a creature, an item, a server, a station or a block. Where creatures share a "
               "location, click again for the next.";
    if (!report)
        return "Asking the simulation…";
    return report->ended ? "That item has left the network." : "There is no creature there.";
}

static void title_row(ui *face, box *column, const char *title)
{
    ui_text(face, box_cut_top(column, 22, 2), (text_style){FONT_STRONG, COLOUR_ITEM, ALIGN_LEFT},
            title);
}

static void report_rows(ui *face, const console *desk, box *column, const throng_report *report)
{
    if (report->is_agent)
        agent_rows(face, desk, column, report);
    for (size_t i = 0; i < report->fact_count; i++)
        fact_row(face, column, &report->facts[i]);
}

/* Until the picture reaches the model's first answer, it shows what each of the two knows. */
static void early_rows(ui *face, console *desk, box *column)
{
    const player *show = feed_player(desk->run->source);
    const throng_report *ahead = console_newest_report(desk);
    const target_summary seen = target_summary_of(player_shown_state(show), desk->focus.target);
    title_row(face, column, ahead && ahead->found ? ahead->title : seen.title);
    if (desk->focus.target.role == THRONG_ROLE_ITEM)
        panel_toggle(face, desk, column, COMMAND_FOLLOW);
    row(face, column, "in the picture", seen.doing);
    if (!ahead)
        return;
    char words[256];
    snprintf(words, sizeof words, "The model is ahead, at %s%s",
             status_of_time(desk, player_newest_keyframe(show)->time).text,
             ahead->ended ? ", and this has ended by then." : ":");
    box_cut_top(column, 6, 0);
    ui_paragraph(face, column, COLOUR_MUTED, words);
    if (ahead->found)
        report_rows(face, desk, column, ahead);
}

void inspector_panel_run(ui *face, console *desk, box *column)
{
    const throng_report *report = console_report(desk);
    const bool on_network = desk->keyframe && desk->focus.target.role >= THRONG_ROLE_ITEM;
    if (!report && on_network) {
        early_rows(face, desk, column);
        return;
    }
    if (!report && desk->focus.target.role != THRONG_ROLE_NONE)
        report = console_newest_report(desk);
    if (!report || !report->found) {
        ui_paragraph(face, column, COLOUR_MUTED, why_nothing(desk, report));
        return;
    }
    title_row(face, column, report->title);
    if (report->ended) {
        char words[256];
        snprintf(words, sizeof words, "It has ended. This is how it was last seen, at %s.",
                 status_of_time(desk, report->seen_at).text);
        ui_paragraph(face, column, COLOUR_TROUBLE, words);
    } else if (report->role <= THRONG_ROLE_ITEM) {
        panel_toggle(face, desk, column, COMMAND_FOLLOW);
    }
    report_rows(face, desk, column, report);
}
