/* Text fields: the pointer, the keys and the clipboard on a line editor. */
#include "screen/widgets.h"

#include <math.h>
#include <string.h>

static const double padding = 7;
static const text_font font = FONT_BODY;

void ui_focus(ui *face, text_field *field)
{
    face->focused = field;
    face->focus_seen = true;
    if (field)
        editor_select_all(&field->line);
}

static double caret_x(pen with, const text_field *field, size_t offset)
{
    return text_caret(with, font, field->line.text, offset) - field->shift;
}

static size_t offset_at(pen with, const text_field *field, double x)
{
    size_t best = 0;
    double least = fabs(caret_x(with, field, 0) - x);
    for (size_t at = 0; field->line.text[at];) {
        at = editor_next(&field->line, at);
        const double distance = fabs(caret_x(with, field, at) - x);
        best = distance < least ? at : best;
        least = fmin(least, distance);
    }
    return best;
}

static void follow_pointer(ui *face, box area, text_field *field, button def)
{
    const widget_id id = widget_named(def.name);
    const input event = face->event;
    ui_touch(face, id, area, def.hint);
    if (face->pressed != id || (event.type != INPUT_PRESS && event.type != INPUT_MOVE))
        return;
    line_editor *line = &field->line;
    line->caret = offset_at(face->with, field, face->pointer.x - area.x - padding);
    if (event.type == INPUT_MOVE)
        return;
    face->focused = field;
    if (!event.shift)
        line->anchor = line->caret;
    if (event.clicks == 2)
        editor_select_word(line, line->caret);
    if (event.clicks > 2)
        editor_select_all(line);
    if (event.clicks > 1)
        face->pressed = 0;
}

static void obey_keys(ui *face, line_editor *line)
{
    input *event = &face->event;
    const bool is_key = event->type == INPUT_KEY;
    if (event->type == INPUT_TEXT || event->type == INPUT_PASTE) {
        editor_insert(line, event->text);
    } else if (is_key && (event->key == 'c' || event->key == 'x')) {
        face->copies += editor_copy(line, face->clipboard);
        if (event->key == 'x')
            editor_insert(line, "");
    } else if (!is_key || !editor_obey(line, event)) {
        return;
    }
    event->type = INPUT_NONE;
}

static void note_order(ui *face, text_field *field)
{
    if (!face->first_field)
        face->first_field = field;
    if (face->focused == field)
        face->before_focus = face->last_field;
    else if (face->focused && face->last_field == face->focused)
        face->after_focus = field;
    face->focus_seen |= face->focused == field;
    face->last_field = field;
}

static void draw_field(ui *face, box area, text_field *field, button def)
{
    const pen with = face->with;
    const line_editor *line = &field->line;
    const bool focused = face->focused == field;
    const rgb rim = field->faulty ? COLOUR_TROUBLE : focused ? COLOUR_ACCENT : COLOUR_RULE;
    canvas_fill_rounded(with.cr, area, 5, rim);
    canvas_fill_rounded(with.cr, box_inset(area, 1.5, 1.5), 4, COLOUR_PAGE);
    const box inner = box_inset(area, padding, (area.height - 18) / 2);
    if (!line->text[0])
        text_draw(with, inner, (text_style){font, COLOUR_LINE, ALIGN_LEFT}, def.label);
    if (!focused) {
        field->shift = 0;
        text_draw(with, inner, (text_style){font, COLOUR_TEXT, ALIGN_LEFT}, line->text);
        return;
    }

    const double width = text_width(with, font, line->text);
    const double astray = caret_x(with, field, line->caret);
    field->shift += astray - fmax(0, fmin(astray, inner.width));
    field->shift = fmax(0, fmin(field->shift, width - inner.width));
    const double caret = inner.x + caret_x(with, field, line->caret);
    const double anchor = inner.x + caret_x(with, field, line->anchor);
    cairo_save(with.cr);
    canvas_clip(with.cr, box_inset(area, padding - 2, 0));
    canvas_fill(with.cr, (box){anchor, inner.y, caret - anchor, inner.height},
                rgb_mix(COLOUR_PAGE, COLOUR_ACCENT, 0.45));
    text_draw(with, (box){inner.x - field->shift, inner.y, width + 1, inner.height},
              (text_style){font, COLOUR_TEXT, ALIGN_LEFT}, line->text);
    canvas_fill(with.cr, (box){round(caret) - 0.5, inner.y, 1.5, inner.height}, COLOUR_TEXT);
    cairo_restore(with.cr);
}

field_news ui_field(ui *face, box area, text_field *field, button def)
{
    if (face->drawing) {
        draw_field(face, area, field, def);
        return FIELD_QUIET;
    }
    const line_editor before = field->line;
    follow_pointer(face, area, field, def);
    note_order(face, field);
    const bool focused = face->focused == field;
    if (focused)
        obey_keys(face, &field->line);
    if (strcmp(before.text, field->line.text) != 0) {
        field->edited = true;
        field->faulty = false;
        return FIELD_EDITED;
    }
    if (focused ? !ui_take_key(face, KEY_ENTER) : !field->edited)
        return FIELD_QUIET;
    field->edited = false;
    return focused ? FIELD_ENTERED : FIELD_LEFT;
}
