/* The passes, words, buttons and toggles. */
#include "screen/widgets.h"

#include "screen/widget_menu.h"
#include "throng/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const box everywhere = {0, 0, 1e9, 1e9};

widget_id widget_named(const char *name)
{
    return throng_key_of_name(0, name) | 1;
}

void ui_release(ui *face)
{
    ui_forget_typing(face);
    arena_free(&face->menu.memory);
    free(face->clipboard);
    *face = (ui){.with = face->with};
}

bool ui_copy(ui *face, span text)
{
    char *copy = strndup(text.start, text.length);
    if (!copy)
        return false;
    free(face->clipboard);
    face->clipboard = copy;
    face->copies++;
    return true;
}

void ui_begin_input(ui *face, const input *event)
{
    face->drawing = false;
    face->event = *event;
    face->clip = everywhere;
    face->hovered = 0;
    face->hint[0] = '\0';
    face->first_field = face->last_field = face->before_focus = face->after_focus = NULL;
    face->focus_seen = face->covered = false;
    face->wanted = (box){0};
    if (event->type >= INPUT_MOVE && event->type <= INPUT_WHEEL) {
        face->pointer = event->at;
        face->has_pointer = event->type != INPUT_LEAVE;
    }
    if (event->type == INPUT_COMPOSE)
        memcpy(face->composition, event->text, sizeof face->composition);
    else if (event->type == INPUT_TEXT || event->type == INPUT_PRESS)
        face->composition[0] = '\0';
    if (event->type == INPUT_PRESS)
        face->pressed = 0;
    menu_obey(face);
    if (face->event.type == INPUT_PRESS || face->event.type == INPUT_RIGHT_PRESS)
        face->focused = NULL;
}

void ui_end_input(ui *face)
{
    if (face->event.type == INPUT_RELEASE)
        face->pressed = 0;
    if (!face->focus_seen)
        face->focused = NULL;
    if (!face->first_field || !ui_take_key(face, KEY_TAB))
        return;
    if (face->event.shift)
        ui_focus(face, face->before_focus ? face->before_focus : face->last_field);
    else
        ui_focus(face, face->after_focus ? face->after_focus : face->first_field);
}

void ui_begin_drawing(ui *face)
{
    face->drawing = true;
    face->event.type = INPUT_NONE;
    face->clip = everywhere;
}

bool ui_is_over(const ui *face, box area)
{
    return face->has_pointer && !face->covered && box_holds(area, face->pointer) &&
           box_holds(face->clip, face->pointer);
}

bool ui_touch(ui *face, widget_id id, box area, const char *hint)
{
    if (face->drawing)
        return false;
    const bool over = ui_is_over(face, area);
    if (over && (!face->pressed || face->pressed == id)) {
        face->hovered = id;
        snprintf(face->hint, sizeof face->hint, "%s", hint ? hint : "");
    }
    if (over && face->event.type == INPUT_PRESS) {
        face->pressed = id;
        face->event.type = INPUT_NONE;
    }
    if (face->pressed != id || face->event.type != INPUT_RELEASE)
        return false;
    face->pressed = 0;
    face->event.type = INPUT_NONE;
    return over;
}

bool ui_take_key(ui *face, int32_t key)
{
    const bool taken = face->event.type == INPUT_KEY && face->event.key == key;
    if (taken)
        face->event.type = INPUT_NONE;
    return taken;
}

static bool is_in_sight(const ui *face, box area)
{
    return face->drawing && box_overlaps(area, face->clip);
}

void ui_fill(ui *face, box area, double radius, rgb colour)
{
    if (is_in_sight(face, area))
        canvas_fill_rounded(face->with.cr, area, radius, colour);
}

double ui_text(ui *face, box area, text_style style, const char *text)
{
    return is_in_sight(face, area) ? text_draw(face->with, area, style, text) : 0;
}

void ui_heading(ui *face, box *column, const char *text)
{
    box_cut_top(column, 8, 0);
    ui_text(face, box_cut_top(column, 20, 3), (text_style){FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT},
            text);
}

void ui_paragraph(ui *face, box *column, rgb colour, const char *text)
{
    while (*text) {
        const wrapped_line line = text_wrap(face->with, FONT_SMALL, column->width, &text);
        ui_text(face, box_cut_top(column, UI_LINE_HEIGHT, *text ? 0 : 5),
                (text_style){FONT_SMALL, colour, ALIGN_LEFT}, line.text);
    }
}

widget_id widget_of(button def)
{
    return widget_named(def.name ? def.name : def.label);
}

static bool is_clicked(ui *face, box area, button def)
{
    return ui_touch(face, widget_of(def), area, def.hint) && !def.disabled;
}

static rgb under_pointer(const ui *face, button def, rgb colour)
{
    if (def.disabled || face->hovered != widget_of(def))
        return colour;
    return rgb_mix(colour, COLOUR_TEXT, face->pressed == widget_of(def) ? 0.22 : 0.12);
}

bool ui_button(ui *face, box area, button def)
{
    if (!is_in_sight(face, area))
        return is_clicked(face, area, def);
    const rgb plain = def.disabled ? rgb_mix(COLOUR_PANEL, COLOUR_RAISED, 0.4) : COLOUR_RAISED;
    canvas_fill_rounded(
        face->with.cr, area, 6,
        under_pointer(face, def, def.lit ? rgb_mix(plain, COLOUR_ACCENT, 0.33) : plain));
    box lines = box_inset(area, 2, def.keycap ? 4 : 0);
    if (def.keycap)
        ui_text(face, box_cut_bottom(&lines, 13, 0),
                (text_style){FONT_SMALL, def.disabled ? COLOUR_LINE : COLOUR_MUTED, ALIGN_CENTRE},
                def.keycap);
    const bool roomy =
        area.height >= 24 && text_width(face->with, FONT_BODY, def.label) <= lines.width;
    ui_text(face, lines,
            (text_style){roomy ? FONT_BODY : FONT_SMALL, def.disabled ? COLOUR_LINE : COLOUR_TEXT,
                         ALIGN_CENTRE},
            def.label);
    return false;
}

static void draw_tick(cairo_t *cr, point at)
{
    cairo_move_to(cr, at.x - 4, at.y);
    cairo_rel_line_to(cr, 3, 3);
    cairo_rel_line_to(cr, 5, -6.5);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

static bool marked_row(ui *face, box area, button def, bool is_round)
{
    if (!is_in_sight(face, area))
        return is_clicked(face, area, def);
    cairo_t *cr = face->with.cr;
    const point at = box_centre(box_cut_left(&area, 16, 9));
    const box mark = {round(at.x - 8), round(at.y - 8), 16, 16};
    const double radius = is_round ? 8 : 3.5;
    canvas_fill_rounded(cr, mark, radius,
                        under_pointer(face, def, def.lit ? COLOUR_ACCENT : COLOUR_LINE));
    if (!def.lit)
        canvas_fill_rounded(cr, box_inset(mark, 1.5, 1.5), radius - 1.5, COLOUR_PAGE);
    else if (is_round)
        canvas_fill_rounded(cr, box_inset(mark, 5, 5), radius, COLOUR_PAGE);
    canvas_colour(cr, COLOUR_PAGE);
    if (def.lit && !is_round)
        draw_tick(cr, box_centre(mark));
    if (def.keycap)
        ui_text(face, box_cut_right(&area, 20, 4),
                (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT}, def.keycap);
    ui_text(face, area,
            (text_style){FONT_BODY, def.disabled ? COLOUR_LINE : COLOUR_TEXT, ALIGN_LEFT},
            def.label);
    return false;
}

bool ui_toggle(ui *face, box area, button def)
{
    return marked_row(face, area, def, false);
}

bool ui_choice(ui *face, box area, button def)
{
    return marked_row(face, area, def, true);
}
