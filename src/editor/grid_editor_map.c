/* The map, drawn as a run draws it, and what the pointer does on it. */
#include "base/append.h"
#include "base/compare.h"
#include "editor/grid_editor.h"

#include "draw/grid_camera.h"
#include "draw/numerals.h"

#include <math.h>
#include <string.h>

static const double zoom_per_turn = 1.25;
/* So few creatures are drawn this large, however small their locations are. */
enum { MOST_ENLARGED = 300 };
static const double least_creature = 8;

/* It may lie off the grid. */
static throng_place place_at(const grid_editor *editor, point at)
{
    const grid_view *view = &editor->view;
    const double x = view->origin.x + (at.x - view->map.x) / view->options.cell;
    const double y = view->origin.y + (at.y - view->map.y) / view->row_height;
    return (throng_place){(int32_t)clamp(floor(x * view->scale), -1e9, 1e9),
                          (int32_t)clamp(floor(y * view->scale), -1e9, 1e9), 0};
}

static box box_of(const grid_view *view, throng_rectangle area)
{
    const double side = view->options.cell / view->scale;
    return (box){view->map.x + area.left * side - view->origin.x * view->options.cell,
                 view->map.y + area.top * side - view->origin.y * view->options.cell,
                 (area.right - area.left + 1) * side, (area.bottom - area.top + 1) * side};
}

static throng_rectangle between(throng_place one, throng_place other)
{
    return (throng_rectangle){(int32_t)fmin(one.x, other.x), (int32_t)fmax(one.x, other.x),
                              (int32_t)fmin(one.y, other.y), (int32_t)fmax(one.y, other.y)};
}

/* ---- Input ---- */

static void steer(ui *face, box area, grid_editor *editor, bool is_held)
{
    grid_view *view = &editor->view;
    input *event = &face->event;
    const bool is_over = ui_is_over(face, area);
    if (event->type == INPUT_MOVE && (editor->is_panning || is_held))
        grid_view_pan(view, (point){event->at.x - editor->grip.x, event->at.y - editor->grip.y});
    editor->grip = face->pointer;
    if (event->type == INPUT_RIGHT_RELEASE || event->type == INPUT_MIDDLE_RELEASE)
        editor->is_panning = false;
    if (is_over && (event->type == INPUT_RIGHT_PRESS || event->type == INPUT_MIDDLE_PRESS)) {
        editor->is_panning = true;
        event->type = INPUT_NONE;
    }
    if (is_over && event->type == INPUT_WHEEL) {
        editor->is_zoomed = true;
        grid_view_zoom(view, event->at, pow(zoom_per_turn, event->turns));
        event->type = INPUT_NONE;
    }
    grid_camera_aim(view, view->area, &editor->scenery, editor->frame);
}

static void answer(ui *face, box area, workbench *bench, grid_editor *editor)
{
    const widget_id id = widget_named("grid editor map");
    const input_type type = face->event.type;
    ui_touch(face, id, area, NULL);
    steer(face, area, editor, face->pressed == id && editor->tool == TOOL_HAND);
    const throng_place at = place_at(editor, face->pointer);
    if (type == INPUT_PRESS && face->pressed == id && editor->tool != TOOL_HAND) {
        brush_press(editor, at);
    } else if (editor->drawn.rows && ui_take_key(face, KEY_ESCAPE)) {
        stroke_release(&editor->drawn);
        picture_repaint(editor, bench);
    } else if (editor->drawn.rows) {
        if (type == INPUT_MOVE || type == INPUT_RELEASE)
            brush_drag(editor, at);
        if (face->pressed != id)
            brush_lift(editor, bench);
    }
}

/* ---- Drawing ---- */

static void trace_rim(cairo_t *cr, rgb colour)
{
    canvas_tint(cr, COLOUR_PAGE, 0.6);
    cairo_set_line_width(cr, 3);
    cairo_stroke_preserve(cr);
    canvas_colour(cr, colour);
    cairo_set_line_width(cr, 1.2);
    cairo_stroke(cr);
}

/* Founders that land at random on their day have no place yet. Captions stack under the square. */
static void draw_landings(ui *face, const grid_editor *editor)
{
    cairo_t *cr = face->with.cr;
    double captions = 0;
    for (size_t i = 0; i < editor->sections.count; i++) {
        const grid_section *who = &editor->sections.items[i];
        const throng_brushwork work =
            who->paint ? picture_brushwork(editor, who) : (throng_brushwork){0};
        if (work.strays == 0)
            continue;
        const rgb colour = editor->looks[work.look].colour;
        const box square = box_of(&editor->view, work.landing);
        char label[2 * GRID_SECTION_NAME_SIZE], words[sizeof label + 64];
        grid_section_label(who, label, sizeof label);
        cairo_rectangle(cr, square.x, square.y, square.width, square.height);
        cairo_set_dash(cr, (const double[]){4, 6}, 2, 5 * captions);
        cairo_set_line_width(cr, 1.2);
        canvas_colour(cr, colour);
        cairo_stroke(cr);
        cairo_set_dash(cr, NULL, 0, 0);
        snprintf(words, sizeof words, "%s: %s arrive here at random", label,
                 numeral_full((double)work.strays).text);
        ui_text(face,
                box_around(
                    (point){box_centre(square).x, square.y + square.height + 11 + 15 * captions++},
                    300, 15),
                (text_style){FONT_SMALL, colour, ALIGN_CENTRE}, words);
    }
}

static void enlarge_creatures(cairo_t *cr, const grid_editor *editor)
{
    const throng_keyframe *frame = editor->frame;
    const size_t cells = (size_t)frame->columns * (size_t)frame->rows;
    size_t found[MOST_ENLARGED], count = 0;
    for (size_t i = 0; i < cells; i++) {
        if (frame->looks[i] == THRONG_EMPTY)
            continue;
        if (count == MOST_ENLARGED)
            return;
        found[count++] = i;
    }
    for (size_t i = 0; i < count; i++) {
        const int32_t x = (int32_t)(found[i] % (size_t)frame->columns) * frame->scale;
        const int32_t y = (int32_t)(found[i] / (size_t)frame->columns) * frame->scale;
        const throng_rectangle cell = {x, x + frame->scale - 1, y, y + frame->scale - 1};
        shape_draw(cr, &editor->looks[frame->looks[found[i]]],
                   box_centre(box_of(&editor->view, cell)), least_creature, 0);
    }
}

static box tip_at(const grid_editor *editor, throng_place at)
{
    const int32_t size =
        editor->tool == TOOL_RECTANGLE ? 1 : editor->sizes[editor->brush.paint->pigment];
    const int32_t left = at.x - (size - 1) / 2, top = at.y - (size - 1) / 2;
    return box_of(&editor->view, (throng_rectangle){left, left + size - 1, top, top + size - 1});
}

static void draw_tip(ui *face, const grid_editor *editor)
{
    cairo_t *cr = face->with.cr;
    const bool is_down = editor->drawn.rows != NULL;
    const rgb colour = editor->erases ? COLOUR_TROUBLE : COLOUR_TEXT;
    const box tip = tip_at(editor, is_down ? editor->tip : place_at(editor, face->pointer));
    if (is_down && editor->tool == TOOL_LINE) {
        const point from = box_centre(tip_at(editor, editor->anchor)), to = box_centre(tip);
        cairo_move_to(cr, from.x, from.y);
        cairo_line_to(cr, to.x, to.y);
        cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
        cairo_set_line_width(cr, fmax(2, tip.width));
        canvas_tint(cr, colour, 0.35);
        cairo_stroke(cr);
    }
    if (editor->tool == TOOL_RECTANGLE) {
        const box shape =
            is_down ? box_of(&editor->view, between(editor->anchor, editor->tip)) : tip;
        cairo_rectangle(cr, shape.x, shape.y, shape.width, shape.height);
        canvas_tint(cr, colour, 0.25);
        cairo_fill_preserve(cr);
    } else {
        canvas_circle(cr, box_centre(tip), fmax(3, tip.width / 2));
    }
    trace_rim(cr, colour);
}

static void draw_whereabouts(ui *face, box line, const grid_editor *editor, bool is_over)
{
    const throng_place at = place_at(editor, face->pointer);
    const throng_rectangle dragged = between(editor->anchor, editor->tip);
    char words[128] = "Drag to paint · wheel to zoom · right button to pan";
    if (is_over)
        snprintf(words, sizeof words, "x = %d, y = %d", at.x, at.y);
    if (is_over && editor->layer != THRONG_NO_LAYER)
        APPEND_TEXT(words, ", z = %d", editor->layer);
    if (is_over && editor->drawn.rows && editor->tool != TOOL_PEN)
        APPEND_TEXT(words, " · %d × %d", dragged.right - dragged.left + 1,
                    dragged.bottom - dragged.top + 1);
    const double width =
        ui_text(face, line,
                (text_style){FONT_SMALL, is_over ? COLOUR_TEXT : COLOUR_MUTED, ALIGN_LEFT}, words);
    box_cut_left(&line, width, 16);
    const bool has_fault = editor->shown.fault.message[0];
    if (editor->ground < editor->scenery.ground_count)
        snprintf(words, sizeof words, "at time 0, shaded by %s",
                 editor->scenery.grounds[editor->ground].label);
    else
        snprintf(words, sizeof words, "at time 0");
    ui_text(face, line,
            (text_style){FONT_SMALL, has_fault ? COLOUR_TROUBLE : COLOUR_MUTED, ALIGN_RIGHT},
            has_fault ? "incomplete until the model's errors are mended" : words);
}

static void draw(ui *face, box area, grid_editor *editor)
{
    grid_view *view = &editor->view;
    const box line = box_cut_bottom(&area, UI_LINE_HEIGHT, 0);
    /* The camera never shows less than the whole grid. */
    view->options.steered = true;
    if (!editor->is_zoomed)
        view->options.cell = 0;
    if (!grid_view_draw(view, face->with, area, &editor->scenery, editor->frame) ||
        view->options.cell <= 0)
        return;
    const bool is_over = ui_is_over(face, view->map);
    cairo_save(face->with.cr);
    canvas_clip(face->with.cr, view->map);
    cairo_rectangle(face->with.cr, view->map.x, view->map.y, view->map.width, view->map.height);
    canvas_colour(face->with.cr, COLOUR_RULE);
    cairo_set_line_width(face->with.cr, 2);
    cairo_stroke(face->with.cr);
    if (view->options.cell < least_creature / 2)
        enlarge_creatures(face->with.cr, editor);
    draw_landings(face, editor);
    if (editor->drawn.rows || (is_over && editor->tool != TOOL_HAND))
        draw_tip(face, editor);
    cairo_restore(face->with.cr);
    draw_whereabouts(face, line, editor, is_over);
}

/* A fault that shows only as the run starts is in no verdict. */
static void explain_fault(ui *face, box *area, const workbench *bench, const grid_editor *editor)
{
    const verdict *found = bench->found;
    const bool is_unlisted = found && !found->errors && !editor->job &&
                             found->revision == model_text_revision(bench->ini);
    if (editor->shown.fault.message[0] && (!editor->frame || is_unlisted))
        ui_paragraph(face, area, COLOUR_TROUBLE, editor->shown.fault.message);
}

/* A stroke may begin in the margin, so that it reaches the grid's edge. */
void grid_editor_map(ui *face, box whole, workbench *bench, grid_editor *editor)
{
    box area = box_inset(whole, 10, 5);
    explain_fault(face, &area, bench, editor);
    if (!editor->frame)
        ui_text(face, area, (text_style){FONT_BODY, COLOUR_MUTED, ALIGN_CENTRE},
                editor->job ? "Laying out the grid…" : "The grid shows here once it has a size.");
    else if (face->drawing)
        draw(face, area, editor);
    else if (editor->view.options.cell > 0 && editor->view.area.width > 0)
        answer(face, whole, bench, editor);
}
