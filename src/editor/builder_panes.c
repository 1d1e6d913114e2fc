/* Says which pane fills each zone, and holds the two smallest: the tabs and the status line. */
#include "editor/builder_state.h"

#include <string.h>

static const button tabs[TABS] = {
    [TAB_BOARD] = {"Board", "board tab", .hint = "Symbols and their links (Ctrl+1)"},
    [TAB_GRID] = {"Grid", "grid tab", .hint = "Creatures, fields and brushes (Ctrl+2)"},
    [TAB_MATRICES] = {"Matrices", "matrices tab", .hint = "Flow and routing as tables (Ctrl+3)"},
    [TAB_TEXT] = {"Text", "text tab", .hint = "The file as it will be saved (Ctrl+4)"}};

static void run_middle(builder *own, box area)
{
    project *work = &own->work;
    ui *face = &own->face;
    if (own->at_home)
        start_page_run(own, area);
    else if (work->tab == TAB_BOARD)
        board_pane(face, area, &work->bench, work->drawing);
    else if (work->tab == TAB_GRID)
        grid_editor_pane(face, area, &work->bench, work->grid);
    else if (work->tab == TAB_MATRICES)
        matrix_pane(face, area, &work->bench, work->bench.sheets);
    else
        text_pane(face, area, &work->bench, &work->lines);
}

static void draw_verdict(ui *face, box *line, const verdict *found)
{
    const size_t warnings = found->count - found->errors;
    const size_t count = found->errors ? found->errors : warnings;
    char words[64] = "Ready to run";
    if (count)
        snprintf(words, sizeof words, "%zu %s%s", count, found->errors ? "error" : "warning",
                 count == 1 ? "" : "s");
    const rgb colour = found->errors ? COLOUR_TROUBLE : warnings ? COLOUR_ITEM : COLOUR_MUTED;
    if (count || found->model)
        box_cut_right(
            line, ui_text(face, *line, (text_style){FONT_SMALL, colour, ALIGN_RIGHT}, words), 20);
}

static void draw_status(builder *own, box line)
{
    ui *face = &own->face;
    const workbench *bench = &own->work.bench;
    throng_error danger = {0};
    line = box_inset(line, 12, 0);
    if (!own->at_home)
        draw_verdict(face, &line, bench->found);
    const bool is_unguarded = own->work.file && !work_file_is_guarded(own->work.file, &danger);
    char words[THRONG_MESSAGE_SIZE];
    message_in_prose(words, sizeof words, bench->notice[0] ? bench->notice : danger.message);
    char *cure = strchr(words, '\n');
    const rgb colour = bench->notice_is_refusal || (is_unguarded && !bench->notice[0])
                           ? COLOUR_TROUBLE
                           : COLOUR_TEXT;
    if (cure)
        *cure++ = '\0';
    if (words[0])
        box_cut_left(&line,
                     ui_text(face, line, (text_style){FONT_SMALL, colour, ALIGN_LEFT}, words), 16);
    const char *aside = cure ? cure : face->hint;
    own->hint_is_cut = cure || text_width(face->with, FONT_SMALL, aside) > line.width;
    if (line.width > 40)
        ui_text(face, line, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, aside);
}

static void run_pane(builder *own, zone which, box area)
{
    project *work = &own->work;
    workbench *bench = &work->bench;
    ui *face = &own->face;
    if (which == ZONE_MENU) {
        menu_bar_run(own, area);
    } else if (which == ZONE_PALETTE) {
        palette_pane(face, area, bench, work->drawing);
    } else if (which == ZONE_TREE) {
        tree_pane(face, area, bench, bench->sheets);
    } else if (which == ZONE_TABS) {
        ui_tabs(face, box_inset(area, 6, 1), tabs, TABS, &work->tab);
    } else if (which == ZONE_MIDDLE) {
        run_middle(own, area);
    } else if (which == ZONE_FINDINGS) {
        guide_run(own, &area);
        if (area.height > 0 && bench->found != &work->clean_verdict)
            findings_pane(face, area, bench, bench->sheets);
    } else if (which == ZONE_INPUTS) {
        input_pane(face, area, bench, bench->sheets);
    } else if (which == ZONE_RESULTS) {
        run_results_pane(face, area, bench, &work->results, &work->earlier, &work->results_pane);
    } else if (face->drawing) {
        draw_status(own, area);
    }
}

/* Each zone rules its own top, and the side that faces the middle. */
static void draw_rules(cairo_t *cr, zone which, box area)
{
    if (which == ZONE_MENU)
        canvas_fill(cr, box_cut_bottom(&area, 1, 0), COLOUR_RULE);
    if (which == ZONE_PALETTE || which == ZONE_TREE)
        canvas_fill(cr, box_cut_right(&area, 1, 0), COLOUR_RULE);
    if (which == ZONE_INPUTS || which == ZONE_RESULTS)
        canvas_fill(cr, box_cut_left(&area, 1, 0), COLOUR_RULE);
    if (which == ZONE_TREE || which == ZONE_FINDINGS || which >= ZONE_RESULTS)
        canvas_fill(cr, box_cut_top(&area, 1, 0), COLOUR_RULE);
}

void builder_run_zone(builder *own, zone which)
{
    ui *face = &own->face;
    const box area = own->layout.zones[which], everywhere = face->clip;
    if (area.width <= 0 || area.height <= 0)
        return;
    cairo_t *cr = face->with.cr;
    cairo_save(cr);
    if (face->drawing) {
        canvas_clip(cr, area);
        canvas_colour(cr, which == ZONE_MIDDLE ? COLOUR_PAGE : COLOUR_PANEL);
        cairo_paint(cr);
    }
    face->clip = area;
    run_pane(own, which, area);
    face->clip = everywhere;
    if (face->drawing)
        draw_rules(cr, which, area);
    cairo_restore(cr);
}
