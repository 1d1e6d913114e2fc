/* The list of all metrics, from which plots and histograms are chosen. */
#include "draw/charts.h"
#include "screen/panels.h"

#include <stdio.h>
#include <string.h>

enum { SEARCHED_IN_A_FRAME = 30000 };

void plots_panel_fill(plots_panel *own)
{
    own->match_count = 0;
    own->next = throng_first_metric();
    own->searching = true;
    own->list = (row_list){0};
}

static bool holds_all_words(const char *name, line_editor query)
{
    char *rest = NULL;
    for (const char *word = strtok_r(query.text, " ", &rest); word;
         word = strtok_r(NULL, " ", &rest))
        if (!strcasestr(name, word))
            return false;
    return true;
}

bool plots_panel_search(plots_panel *own, const console *desk)
{
    const throng_sim *sim = desk->run->sim;
    const bool had_more = own->searching;
    for (int i = 0; own->searching && i < SEARCHED_IN_A_FRAME; i++) {
        const plot_name name = plot_name_of(throng_metric_describe(sim, own->next), false);
        if (holds_all_words(name.text, own->query.line))
            own->matches[own->match_count++] = own->next;
        own->next = throng_next_metric(sim, own->next);
        own->searching = throng_is_metric(sim, own->next) && own->match_count < MAX_MATCHES;
    }
    return had_more;
}

/* All the statistics of a tally or a level have the one histogram. */
static throng_plot_def plot_of(throng_metric metric, bool histogram)
{
    metric.statistic = histogram ? 0 : metric.statistic;
    return (throng_plot_def){metric, histogram};
}

static size_t index_of(const throng_focus *focus, throng_plot_def plot)
{
    size_t at = 0;
    while (at < focus->plot_count && (focus->plots[at].histogram != plot.histogram ||
                                      !throng_metric_same(focus->plots[at].metric, plot.metric)))
        at++;
    return at;
}

static void toggle_plot(console *desk, throng_plot_def plot)
{
    throng_focus wanted = desk->focus;
    const size_t at = index_of(&wanted, plot);
    if (at < wanted.plot_count)
        memmove(&wanted.plots[at], &wanted.plots[at + 1], (--wanted.plot_count - at) * sizeof plot);
    else if (at < THRONG_MAX_PLOTS)
        wanted.plots[wanted.plot_count++] = plot;
    if (at == THRONG_MAX_PLOTS || !charts_hold(desk->run->sim, &wanted)) {
        throng_error_set(&desk->complaint, THRONG_BAD_MODEL,
                         "There is room for %d charts and %d curves: take one away first",
                         MAX_CHARTS, THRONG_MAX_PLOTS);
        return;
    }
    desk->focus = wanted;
    console_refocus(desk);
}

static bool has_histogram(throng_metric_info info)
{
    return info.type == THRONG_METRIC_LEVEL || info.type == THRONG_METRIC_TALLY;
}

static void metric_row(ui *face, console *desk, box row, throng_metric metric, bool heads_family)
{
    const throng_metric_info info = throng_metric_describe(desk->run->sim, metric);
    const plot_name name = plot_name_of(info, false);
    const throng_focus *focus = &desk->focus;
    if (heads_family && has_histogram(info)) {
        char id[sizeof name.text + 16];
        snprintf(id, sizeof id, "histogram %s", name.text);
        const throng_plot_def bars = plot_of(metric, true);
        const button def = {"bars", id, .hint = "Shows its distribution as a histogram",
                            .lit = index_of(focus, bars) < focus->plot_count};
        if (ui_button(face, box_cut_right(&row, 40, 4), def))
            toggle_plot(desk, bars);
    }
    const throng_plot_def line = plot_of(metric, false);
    if (ui_toggle(face, row,
                  (button){name.text, .hint = info.help,
                           .lit = index_of(focus, line) < focus->plot_count}))
        toggle_plot(desk, line);
}

static void whole_set_row(ui *face, console *desk, box row)
{
    const double width = (row.width - 4) / 2;
    const throng_focus *usual = &desk->run->usual;
    const bool clears = ui_button(face, box_cut_left(&row, width, 4),
                                  (button){"Clear all", .disabled = desk->focus.plot_count == 0});
    if (!ui_button(face, row, (button){.label = "Usual plots"}) && !clears)
        return;
    memcpy(desk->focus.plots, usual->plots, sizeof usual->plots);
    desk->focus.plot_count = clears ? 0 : usual->plot_count;
    console_refocus(desk);
}

static void query_row(plots_panel *own, ui *face, console *desk, box row)
{
    const button def = {"search, such as: wait mean", "search",
                        .hint = "Enter plots the marked metric, and Shift+Enter its histogram"};
    const bool shifted = face->event.shift;
    const field_news news = ui_field(face, row, &own->query, def);
    if (news == FIELD_EDITED) {
        plots_panel_fill(own);
        plots_panel_search(own, desk);
    }
    if (news != FIELD_ENTERED || own->list.cursor >= own->match_count)
        return;
    const throng_metric metric = own->matches[own->list.cursor];
    if (!shifted || has_histogram(throng_metric_describe(desk->run->sim, metric)))
        toggle_plot(desk, plot_of(metric, shifted));
}

void plots_panel_run(plots_panel *own, ui *face, console *desk, box area)
{
    box fixed = area;
    box_cut_right(&fixed, 12, 0);
    query_row(own, face, desk, box_cut_top(&fixed, 28, 8));
    whole_set_row(face, desk, box_cut_bottom(&fixed, 28, 8));
    const text_style aside = {FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT};
    if (own->match_count == 0 || own->match_count == MAX_MATCHES)
        ui_text(face, box_cut_top(&fixed, 20, 2), aside,
                own->searching         ? "Searching…"
                : own->match_count > 0 ? "There are more: add a word."
                                       : "No metric has these words in its name.");
    fixed.width = area.width;

    const bool has_keys = face->focused == &own->query;
    ui_list_begin(face, &own->list, fixed, own->match_count, has_keys);
    for (size_t i = own->list.first; i < own->list.end; i++) {
        const bool heads_family =
            i == 0 || !throng_metric_same(plot_of(own->matches[i], true).metric,
                                          plot_of(own->matches[i - 1], true).metric);
        metric_row(face, desk, ui_list_row(face, &own->list, i, has_keys), own->matches[i],
                   heads_family);
    }
    ui_list_end(face, &own->list);
}
