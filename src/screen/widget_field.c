/* Text fields: the pointer, the keys, the clipboard and undo on a line editor. */
#include "base/compare.h"
#include "base/utf8.h"
#include "screen/widgets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double padding = 7;
static const text_font font = FONT_BODY;

/* A typesetter takes only so much of a line, so a long text is seen from a little before the caret.
 * These count characters. */
enum { SET_AT_ONCE = 255, SET_BEFORE_CARET = 128, CARET_PLAY = 24 };

/* ---- Undo, of which only the field that was last edited has any ---- */

static void forget_from(field_history *history, size_t first)
{
    while (history->states.count > first)
        free(history->states.items[--history->states.count].text);
}

void ui_forget_typing(ui *face)
{
    forget_from(&face->history, 0);
    free(face->history.states.items);
    face->history = (field_history){0};
}

static void remember(field_history *history, const line_editor *line)
{
    const field_state state = {strdup(editor_text(line)), line->caret, line->anchor};
    if (!state.text || !ARRAY_PUSH(history->states, state))
        free(state.text);
    history->present = history->states.count - (history->states.count > 0);
}

static bool has_history(const ui *face, const text_field *field)
{
    return face->history.field == field && face->history.states.count > 0 && field->edited;
}

/* A word that is typed is one step. */
static void note_edit(field_history *history, const line_editor *line, const input *event)
{
    const bool types = event->type == INPUT_TEXT && event->text[0] != ' ';
    forget_from(history, history->present + !(types && history->typing));
    remember(history, line);
    history->typing = types;
}

static void go_to_state(field_history *history, text_field *field, size_t index)
{
    const field_state *state = &history->states.items[index];
    editor_set(&field->line, state->text);
    field->line.caret = state->caret;
    field->line.anchor = state->anchor;
    history->present = index;
    history->typing = false;
}

/* With nothing left to undo here, the key is left for the window. */
static bool travel(ui *face, text_field *field)
{
    field_history *history = &face->history;
    const input *event = &face->event;
    if (event->type != INPUT_KEY || !has_history(face, field))
        return false;
    const bool redoes = event->key == 'y' || (event->key == 'z' && event->shift);
    if (redoes && history->present + 1 < history->states.count)
        go_to_state(history, field, history->present + 1);
    else if (!redoes && event->key == 'z' && history->present > 0)
        go_to_state(history, field, history->present - 1);
    else if (event->key == KEY_ESCAPE && field->reverts && history->present > 0)
        go_to_state(history, field, 0);
    else
        return false;
    return true;
}

/* ---- The pointer and the keys ---- */

void ui_focus(ui *face, text_field *field)
{
    face->focused = field;
    face->focus_seen = face->seeks_focus = true;
    if (field)
        editor_select_all(&field->line);
}

static size_t characters_on(const char *text, size_t at, int count)
{
    for (; count > 0 && text[at]; count--)
        for (at++; utf8_continues(text[at]);)
            at++;
    return at;
}

static size_t characters_back(const char *text, size_t at, int count)
{
    while (count > 0 && at > 0)
        count -= !utf8_continues(text[--at]);
    return at;
}

static double caret_x(pen with, const text_field *field, size_t offset)
{
    const size_t within = offset > field->first ? offset - field->first : 0;
    return text_caret(with, font, editor_text(&field->line) + field->first, within) - field->shift;
}

static void follow_caret(pen with, text_field *field)
{
    const char *text = editor_text(&field->line);
    const size_t caret = field->line.caret;
    if (!text[characters_on(text, 0, SET_AT_ONCE)]) {
        field->first = 0;
    } else if (field->first < characters_back(text, caret, SET_BEFORE_CARET + CARET_PLAY) ||
               field->first > characters_back(text, caret, SET_BEFORE_CARET - CARET_PLAY)) {
        const double before = field->first <= caret ? caret_x(with, field, caret) : 0;
        field->first = characters_back(text, caret, SET_BEFORE_CARET);
        field->shift += caret_x(with, field, caret) - before;
    }
}

static size_t offset_at(pen with, const text_field *field, double x)
{
    const char *text = editor_text(&field->line);
    const size_t end = characters_on(text, field->first, SET_AT_ONCE);
    size_t best = field->first;
    double least = fabs(caret_x(with, field, best) - x);
    for (size_t at = best; at < end && least > 1;) {
        at = editor_next(&field->line, at);
        const double distance = fabs(caret_x(with, field, at) - x);
        best = distance < least ? at : best;
        least = fmin(least, distance);
    }
    return best;
}

/* After a double click, a drag selects by whole words. */
static void drag_by_words(text_field *field)
{
    line_editor *line = &field->line;
    editor_select_word(line, line->caret);
    const bool goes_back = line->anchor < field->gripped.start;
    if (goes_back)
        line->caret = line->anchor;
    else if (line->caret < field->gripped.end)
        line->caret = field->gripped.end;
    line->anchor = goes_back ? field->gripped.end : field->gripped.start;
}

static void follow_pointer(ui *face, box area, text_field *field, button def)
{
    const widget_id id = widget_of(def);
    const input event = face->event;
    ui_touch(face, id, area, def.hint);
    if (face->pressed != id || (event.type != INPUT_PRESS && event.type != INPUT_MOVE))
        return;
    line_editor *line = &field->line;
    if (field->first > strlen(editor_text(line)))
        field->first = 0;
    line->caret = offset_at(face->with, field, face->pointer.x - area.x - padding);
    face->history.typing = false;
    if (event.type == INPUT_MOVE) {
        if (field->gripped.end > field->gripped.start &&
            field->gripped.end <= strlen(editor_text(line)))
            drag_by_words(field);
        return;
    }
    face->focused = field;
    if (!event.shift)
        line->anchor = line->caret;
    if (event.clicks == 2)
        editor_select_word(line, line->caret);
    if (event.clicks > 2)
        editor_select_all(line);
    field->gripped.start = line->anchor;
    field->gripped.end = event.clicks > 1 ? line->caret : line->anchor;
}

/* A click within the selection keeps it. */
static void open_menu(ui *face, box area, text_field *field, widget_id owner)
{
    line_editor *line = &field->line;
    const span selected = editor_selection(line);
    field->first = field->first > strlen(editor_text(line)) ? 0 : field->first;
    const size_t at = offset_at(face->with, field, face->pointer.x - area.x - padding);
    if (editor_text(line) + at < selected.start || editor_text(line) + at > span_end(selected))
        line->caret = line->anchor = at;
    const bool has_none = line->caret == line->anchor;
    const menu_entry entries[] = {{"Cut", "Ctrl+X", .tag = 'x', .disabled = has_none},
                                  {"Copy", "Ctrl+C", .tag = 'c', .disabled = has_none},
                                  {"Paste", "Ctrl+V", .tag = 'v'},
                                  {"Select all", "Ctrl+A", .tag = 'a', .ruled = true}};
    ui_menu_open(face, (menu_def){owner, box_around(face->pointer, 0, 0), false}, entries,
                 COUNT_OF(entries));
    face->focused = field;
    face->event.type = INPUT_NONE;
}

/* What is chosen becomes its key. */
static void follow_menu(ui *face, box area, text_field *field, button def)
{
    const widget_id owner = widget_of(def) ^ widget_named("field's menu");
    if (face->event.type == INPUT_RIGHT_PRESS && face->window.width > 0 && ui_is_over(face, area))
        open_menu(face, area, field, owner);
    const menu_entry *chosen = face->focused == field ? ui_menu_choice(face, owner) : NULL;
    if (chosen && chosen->tag == 'v')
        face->pastes++;
    else if (chosen)
        face->event = (input){INPUT_KEY, .key = (int32_t)chosen->tag, .control = true};
}

static void begin_history(ui *face, text_field *field)
{
    if (has_history(face, field))
        return;
    ui_forget_typing(face);
    face->history.field = field;
    remember(&face->history, &field->line);
}

void ui_field_insert(ui *face, text_field *field, const char *text)
{
    begin_history(face, field);
    editor_insert(&field->line, text);
    note_edit(&face->history, &field->line, &(input){0});
    field->edited = true;
}

/* Returns whether it took the input. */
static bool edit(ui *face, line_editor *line)
{
    const input *event = &face->event;
    if (event->type == INPUT_TEXT || event->type == INPUT_PASTE) {
        editor_insert(line, input_text(event));
        return true;
    }
    if (event->type != INPUT_KEY)
        return event->type == INPUT_COMPOSE;
    if (event->key != 'c' && event->key != 'x')
        return editor_obey(line, event);
    const span selected = editor_selection(line);
    if (selected.length > 0 && ui_copy(face, selected) && event->key == 'x')
        editor_insert(line, "");
    return true;
}

/* Returns whether the text changed. */
static bool obey_keys(ui *face, text_field *field)
{
    if (face->event.type < INPUT_KEY)
        return false;
    const uint64_t before = field->line.edits;
    if (!travel(face, field)) {
        begin_history(face, field);
        if (!edit(face, &field->line))
            return false;
        if (field->line.edits != before)
            note_edit(&face->history, &field->line, &face->event);
        else
            face->history.typing = false;
    }
    face->event.type = INPUT_NONE;
    face->seeks_focus = true;
    field->gripped.end = field->gripped.start;
    return field->line.edits != before;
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

/* ---- Drawing ---- */

static void draw_composition(const ui *face, box rest)
{
    const pen with = face->with;
    rest.width = text_width(with, font, face->composition) + 1;
    canvas_fill(with.cr, rest, COLOUR_RAISED);
    text_draw(with, rest, (text_style){font, COLOUR_TEXT, ALIGN_LEFT}, face->composition);
    canvas_fill(with.cr, box_cut_bottom(&rest, 1, 0), COLOUR_ACCENT);
}

static void draw_in_focus(ui *face, box inner, text_field *field)
{
    const pen with = face->with;
    const line_editor *line = &field->line;
    follow_caret(with, field);
    const char *text = editor_text(line) + field->first;
    const double width = text_width(with, font, text);
    const double astray = caret_x(with, field, line->caret);
    field->shift += astray - clamp(astray, 0, inner.width);
    field->shift = clamp(field->shift, 0, width - inner.width);
    const double caret = inner.x + caret_x(with, field, line->caret);
    const box whole = {inner.x - field->shift, inner.y, width + 1, inner.height};
    const span selected = editor_selection(line);
    cairo_save(with.cr);
    canvas_clip(with.cr, box_inset(inner, -2, -2));
    if (span_end(selected) > text)
        text_highlight(with, whole,
                       (text_style){font, rgb_mix(COLOUR_PAGE, COLOUR_ACCENT, 0.45), ALIGN_LEFT},
                       text, selected.start > text ? (size_t)(selected.start - text) : 0,
                       (size_t)(span_end(selected) - text));
    text_draw(with, whole, (text_style){font, COLOUR_TEXT, ALIGN_LEFT}, text);
    canvas_fill(with.cr, (box){round(caret) - 0.5, inner.y, 1.5, inner.height}, COLOUR_TEXT);
    face->caret = canvas_pixels(with.cr, (box){caret, inner.y, 1, inner.height});
    if (face->composition[0])
        draw_composition(face, (box){caret + 1, inner.y, 0, inner.height});
    cairo_restore(with.cr);
}

static void draw_field(ui *face, box area, text_field *field, button def)
{
    const bool focused = face->focused == field;
    const rgb rim = field->faulty || field->line.overflowed ? COLOUR_TROUBLE
                    : focused                               ? COLOUR_ACCENT
                                                            : COLOUR_RULE;
    ui_fill(face, area, 5, rim);
    ui_fill(face, box_inset(area, 1.5, 1.5), 4, COLOUR_PAGE);
    const box inner = box_inset(area, padding, (area.height - 18) / 2);
    const char *text = editor_text(&field->line);
    if (!*text)
        ui_text(face, inner, (text_style){font, COLOUR_LINE, ALIGN_LEFT}, def.label);
    if (focused) {
        draw_in_focus(face, inner, field);
        return;
    }
    field->shift = 0;
    field->first = 0;
    ui_text(face, inner, (text_style){font, COLOUR_TEXT, ALIGN_LEFT}, text);
}

field_news ui_field(ui *face, box area, text_field *field, button def)
{
    if (face->drawing) {
        draw_field(face, area, field, def);
        return FIELD_QUIET;
    }
    follow_pointer(face, area, field, def);
    follow_menu(face, area, field, def);
    note_order(face, field);
    const bool focused = face->focused == field;
    const bool changed = focused && obey_keys(face, field);
    if (focused && face->seeks_focus) {
        ui_bring_into_sight(face, box_inset(area, 0, -area.height));
        face->seeks_focus = false;
    }
    if (changed) {
        field->edited = true;
        field->faulty = false;
        return FIELD_EDITED;
    }
    if (focused ? !ui_take_key(face, KEY_ENTER) : !field->edited)
        return FIELD_QUIET;
    field->edited = false;
    return focused ? FIELD_ENTERED : FIELD_LEFT;
}
