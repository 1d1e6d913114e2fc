/* The board's pane: the shelf of what has no place on the plan, the plan, and its few buttons. */
#include "base/compare.h"
#include "editor/board_state.h"
#include "editor/grid_editor.h"
#include "editor/grid_editor_lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double chip_height = 26, chip_gap = 6, widest_chip = 170;
enum { MOST_CHIP_ROWS = 3 };

board *board_create(void)
{
    board *own = calloc(1, sizeof *own);
    if (own) {
        own->fitted = true;
        own->plan.network.zoom = 1;
        own->name.line.grows = true;
    }
    return own;
}

void board_destroy(board *drawing)
{
    if (!drawing)
        return;
    plan_layout_release(&drawing->plan);
    board_release_layers(drawing);
    editor_release(&drawing->name.line);
    free(drawing->corners.items);
    free(drawing);
}

void board_follow(board *own, workbench *bench)
{
    plan_layout *plan = &own->plan;
    const uint64_t path_hash = bench->path ? widget_named(bench->path) : 0;
    const bool is_stale = !plan->is_made || plan->inside != bench->inside ||
                          plan->revision != model_text_revision(bench->ini) ||
                          path_hash != own->path_hash;
    if (is_stale) {
        own->fitted = !plan->is_made || plan->inside != bench->inside;
        own->path_hash = path_hash;
        own->plans++;
        own->under = (aim){0};
        own->doing = (gesture){0};
        if (!plan_layout_make(plan, bench->ini, bench->inside, bench->path))
            workbench_say(bench, "There is not enough memory to draw the model");
    }
    if (!is_stale && own->selections == bench->selections)
        return;
    own->selections = bench->selections;
    own->chosen_link = 0;
    for (size_t i = 0; i < plan->count; i++)
        plan->pieces[i].selected = false;
    for (size_t i = 0; i < bench->selection.count; i++) {
        piece *one = plan_layout_find(plan, bench->selection.items[i]);
        if (one)
            one->selected = true;
    }
}

/* ---- The shelf ---- */

static void draw_chip(ui *face, const board *own, const workbench *bench, const piece *one,
                      box area)
{
    const bool is_aimed = own->under.type == AIM_PIECE && own->under.id == one->id;
    const finding *found = verdict_about(bench->found, one->id, NULL);
    ui_fill(face, area, chip_height / 2,
            one->selected ? COLOUR_ACCENT
            : is_aimed    ? COLOUR_LINE
                          : COLOUR_RULE);
    ui_fill(face, box_inset(area, 1, 1), chip_height / 2 - 1, COLOUR_RAISED);
    const point icon = box_centre(box_cut_left(&area, chip_height, 2));
    cairo_save(face->with.cr);
    cairo_translate(face->with.cr, icon.x, icon.y);
    cairo_scale(face->with.cr, 0.58, 0.58);
    section_look_draw(face->with, &one->shown);
    cairo_restore(face->with.cr);
    ui_text(face, box_inset(area, 1, 0), (text_style){FONT_SMALL, COLOUR_TEXT, ALIGN_LEFT},
            one->shown.node.name);
    if (found)
        board_paint_badge(face->with, (point){area.x + area.width - 3, area.y + 4}, found);
}

static void run_way_out(ui *face, box *row, workbench *bench)
{
    const text_section *container = model_text_section(bench->ini, bench->inside);
    if (!container)
        return;
    char words[96];
    snprintf(words, sizeof words, "Inside template %.*s", SHOWN(container->name));
    const button back = {"← Model", .hint = "Goes back to the whole model (Escape)"};
    const box title = {row->x + 92, row->y, text_width(face->with, FONT_STRONG, words) + 2,
                       row->height};
    ui_text(face, title, (text_style){FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT}, words);
    if (ui_button(face, box_cut_left(row, 82, title.width + 22), back))
        workbench_reveal(bench, bench->inside, NULL);
}

/* Returns what it leaves of the pane. Chips that find no room are only in the tree. */
static box run_shelf(ui *face, box area, workbench *bench, board *own)
{
    const box first = {area.x + 8, area.y + 8, area.width - 16, chip_height};
    box row = first;
    run_way_out(face, &row, bench);
    board_follow(own, bench);
    own->chip_count = 0;
    if (!own->plan.chips && !bench->inside)
        return area;
    int rows = 1;
    for (size_t i = 0; i < own->plan.count && own->chip_count < MOST_CHIPS; i++) {
        const piece *one = &own->plan.pieces[i];
        if (one->shown.form != FORM_CHIP)
            continue;
        const double name = text_width(face->with, FONT_SMALL, one->shown.node.name);
        const double width = fmin(widest_chip, ceil(name) + chip_height + 16);
        if (width > row.width && rows == MOST_CHIP_ROWS)
            break;
        if (width > row.width)
            row = (box){first.x, first.y + rows++ * (chip_height + chip_gap), first.width,
                        chip_height};
        const box place = box_cut_left(&row, width, chip_gap);
        own->chips[own->chip_count].id = one->id;
        own->chips[own->chip_count++].area = place;
        if (face->drawing)
            draw_chip(face, own, bench, one, place);
    }
    box_cut_top(&area, row.y + chip_height + 8 - area.y, 0);
    return area;
}

/* ---- Renaming ---- */

static const char *words_key(const piece *one)
{
    return one->shown.ornament.text ? "text" : NULL;
}

void board_begin_renaming(board *own, ui *face, const workbench *bench, section_id id)
{
    const piece *one = plan_layout_find(&own->plan, id);
    if (!one || !model_text_section(bench->ini, id))
        return;
    own->renamed = id;
    board_show(own, one, false);
    editor_set(&own->name.line, words_key(one) ? one->shown.ornament.text : one->shown.node.name);
    own->name.edited = own->name.faulty = false;
    ui_focus(face, &own->name);
}

static box name_box(const board *own, const piece *one)
{
    const network_drawing *network = &own->plan.network;
    point middle = {own->area.x + own->area.width / 2, own->area.y + 21};
    for (size_t i = 0; i < own->chip_count; i++)
        middle = own->chips[i].id == one->id ? box_centre(own->chips[i].area) : middle;
    if (one->shown.form != FORM_CHIP) {
        const box symbol = drawing_box(network, piece_box(&own->plan, one));
        middle = box_centre(symbol);
        middle.y = piece_is_node(one) ? symbol.y - 16 : middle.y;
    }
    box field = box_around(middle, words_key(one) ? 260 : 170, 26);
    field.x =
        round(clamp(field.x, own->area.x + 4, own->area.x + own->area.width - field.width - 4));
    field.y = round(fmax(own->area.y + 4, field.y));
    return field;
}

bool board_has_typing(const board *drawing)
{
    return drawing->renamed && drawing->name.edited;
}

bool board_write_typing(const board *drawing, model_text *ini)
{
    const piece *one = plan_layout_find(&drawing->plan, drawing->renamed);
    const char *typed = editor_text(&drawing->name.line);
    return one && (words_key(one) ? model_text_set(ini, one->id, "text", typed)
                                  : text_section_rename_as_typed(ini, one->id, typed));
}

static void run_renaming(ui *face, workbench *bench, board *own)
{
    const piece *one = plan_layout_find(&own->plan, own->renamed);
    const bool has_focus = face->focused == &own->name;
    field_news news = FIELD_QUIET;
    if (one && !(has_focus && ui_take_key(face, KEY_ESCAPE))) {
        news = ui_field(
            face, name_box(own, one), &own->name,
            (button){"name", "name on the board", .hint = "Enter keeps it, and Escape does not"});
        if (face->drawing || (news < FIELD_LEFT && face->focused == &own->name))
            return;
    }
    if (news >= FIELD_LEFT) {
        const bool done = board_write_typing(own, bench->ini);
        own->name.faulty = !workbench_report(bench, done);
        if (!done && news == FIELD_ENTERED)
            return;
    }
    own->renamed = NO_SECTION;
    if (face->focused == &own->name)
        ui_focus(face, NULL);
    board_follow(own, bench);
}

/* ---- The pane ---- */

static void run_buttons(ui *face, board *own)
{
    const box window = own->plan.network.window;
    box row = {window.x, window.y + window.height - 32, window.width - 8, 24};
    const button snap = {"Snap",
                         .hint = "Keeps symbols on the grid (G); hold Alt to move one freely",
                         .lit = !own->is_free};
    if (ui_button(face, box_cut_right(&row, 50, 8), snap))
        own->is_free = !own->is_free;
    if (ui_button(face, box_cut_right(&row, 40, 3),
                  (button){"Fit", .hint = "Shows the whole model (F)"}))
        board_fit(own);
    if (ui_button(face, box_cut_right(&row, 26, 3),
                  (button){"+", "zoom in", .hint = "Zooms in (+, or the wheel)"}))
        board_zoom(own, 1.25, box_centre(window));
    if (ui_button(face, box_cut_right(&row, 26, 3),
                  (button){"−", "zoom out", .hint = "Zooms out (-, or the wheel)"}))
        board_zoom(own, 0.8, box_centre(window));
}

typedef struct {
    const char *title, *first, *second;
} advice;

/* For a board without symbols. It follows the last section on the shelf, other than [run]. */
static advice advice_for(const plan_layout *plan, const model_text *ini)
{
    advice told = {plan->inside ? "Drag this template's parts here"
                                : "Drag a source, a queue and a sink here",
                   "Then drag from each symbol's arrow to the next, to link them.",
                   "The wheel zooms, and the right button pans or opens a menu."};
    for (size_t i = 0; !plan->inside && i < plan->count; i++) {
        const text_section *section = model_text_section(ini, plan->pieces[i].id);
        const throng_section_kind *kind = section ? section->kind : NULL;
        if (kind == &throng_template_kind)
            told =
                (advice){"Double-click the template above", "Draw its parts there, and come back.",
                         "Then drag it here from the palette, as often as you need it."};
        else if (kind && kind_is_on_grid(kind))
            told = (advice){"This model lives on a grid",
                            "The Grid tab shows its map, its brushes and its parameters.", ""};
        else if (kind && kind != &throng_run_kind)
            told = (advice){"This model needs no symbols",
                            "Click a section above to see its keys. F5 runs it.", ""};
    }
    return told;
}

static void draw_advice(ui *face, const board *own, const workbench *bench)
{
    const plan_layout *plan = &own->plan;
    const box window = plan->network.window;
    if (plan->count > plan->chips || own->is_carrying)
        return;
    const advice told = advice_for(plan, bench->ini);
    box lines = box_around(box_centre(window), window.width - 24, 84);
    ui_text(face, box_cut_top(&lines, 32, 6), (text_style){FONT_TITLE, COLOUR_MUTED, ALIGN_CENTRE},
            told.title);
    const text_style plain = {FONT_BODY, COLOUR_LINE, ALIGN_CENTRE};
    ui_text(face, box_cut_top(&lines, 22, 0), plain, told.first);
    ui_text(face, lines, plain, told.second);
}

static void follow_revelation(board *own, const workbench *bench)
{
    if (own->revelations == bench->revelations)
        return;
    own->revelations = bench->revelations;
    const text_section *section = workbench_current(bench);
    const piece *one = section ? plan_layout_find(&own->plan, section->id) : NULL;
    if (one)
        board_show(own, one, true);
}

void board_pane(ui *face, box area, workbench *bench, board *drawing)
{
    board_frame(drawing, area, run_shelf(face, area, bench, drawing));
    follow_revelation(drawing, bench);
    if (face->drawing) {
        board_paint_layers(drawing, face->with, bench);
        board_paint_marks(drawing, face, bench);
        draw_advice(face, drawing, bench);
    }
    const section_id renamed = drawing->renamed;
    run_buttons(face, drawing);
    if (renamed)
        run_renaming(face, bench, drawing);
    if (face->drawing)
        return;
    board_obey_menus(drawing, face, bench);
    board_obey_pointer(drawing, face, bench);
    board_obey_keys(drawing, face, bench);
    if (drawing->new_label)
        board_begin_renaming(drawing, face, bench, drawing->new_label);
    drawing->new_label = NO_SECTION;
    if (drawing->renamed && drawing->renamed != renamed)
        run_renaming(face, bench, drawing);
}
