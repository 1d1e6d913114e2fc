/* Tabs, sliders, the face of a drop-down list, and the arrow of what folds. */
#include "base/compare.h"
#include "screen/widgets.h"

#include <math.h>

static const double knob_radius = 7;

bool ui_tabs(ui *face, box area, const button *tabs, size_t count, size_t *current)
{
    const size_t before = *current;
    const double widest = area.width / (double)count;
    for (size_t i = 0; i < count; i++) {
        const button *tab = &tabs[i];
        const double width = fmin(widest, text_width(face->with, FONT_STRONG, tab->label) + 24);
        box cell = box_cut_left(&area, width, 0);
        if (ui_touch(face, widget_of(*tab), cell, tab->hint) && !tab->disabled)
            *current = i;
        const bool lit = i == *current, hovered = face->hovered == widget_of(*tab);
        const rgb colour = tab->disabled    ? COLOUR_LINE
                           : lit || hovered ? COLOUR_TEXT
                                            : COLOUR_MUTED;
        ui_text(face, cell, (text_style){lit ? FONT_STRONG : FONT_BODY, colour, ALIGN_CENTRE},
                tab->label);
        if (lit)
            ui_fill(face, box_inset(box_cut_bottom(&cell, 2, 0), 6, 0), 1, COLOUR_ACCENT);
    }
    return *current != before;
}

slider_news ui_slider(ui *face, box area, double *share, button def)
{
    const widget_id id = widget_of(def);
    const box track = box_inset(area, knob_radius, area.height / 2 - 2);
    const input_type type = face->event.type;
    const bool held = face->pressed == id;
    ui_touch(face, id, area, def.hint);
    if (!face->drawing) {
        const bool released = held && type == INPUT_RELEASE;
        if (def.disabled || !(released || face->pressed == id))
            return SLIDER_QUIET;
        *share = clamp((face->pointer.x - track.x) / track.width, 0, 1);
        return released ? SLIDER_RELEASED : SLIDER_MOVED;
    }
    const rgb colour = def.disabled ? COLOUR_LINE : COLOUR_ACCENT;
    box filled = track;
    filled.width *= clamp(*share, 0, 1);
    ui_fill(face, track, 2, COLOUR_RULE);
    ui_fill(face, filled, 2, colour);
    const point knob = {filled.x + filled.width, box_centre(area).y};
    ui_fill(face, box_around(knob, 2 * knob_radius, 2 * knob_radius), knob_radius,
            face->hovered == id ? COLOUR_TEXT : colour);
    return SLIDER_QUIET;
}

void ui_arrow(ui *face, point at, bool points_down, rgb colour)
{
    if (!face->drawing)
        return;
    cairo_t *cr = face->with.cr;
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_rotate(cr, points_down ? M_PI / 2 : 0);
    cairo_move_to(cr, -2, -4);
    cairo_line_to(cr, 2, 0);
    cairo_line_to(cr, -2, 4);
    canvas_colour(cr, colour);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
    cairo_restore(cr);
}

bool ui_drop_down(ui *face, box area, button def)
{
    const char *label = def.label;
    def.name = def.name ? def.name : label;
    def.label = "";
    const bool clicked = ui_button(face, area, def);
    ui_arrow(face, box_centre(box_cut_right(&area, 22, 0)), true, COLOUR_MUTED);
    box_cut_left(&area, 8, 0);
    if (area.width > 0)
        ui_text(face, area,
                (text_style){FONT_BODY, def.disabled ? COLOUR_LINE : COLOUR_TEXT, ALIGN_LEFT},
                label);
    return clicked;
}
