/* The line that is typed in is a field, and becomes an edit when it is left. */
#include "editor/text_pane.h"

#include "base/compare.h"
#include "editor/file_style.h"
#include "editor/panes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double line_height = 22, gutter_width = 52, field_padding = 7;

void text_view_release(text_view *view)
{
    editor_release(&view->field.line);
}

/* With the empty one after the last line end. */
static void count_lines(text_view *view, const model_text *ini)
{
    if (view->counted == model_text_revision(ini) + 1)
        return;
    const span text = model_text_bytes(ini);
    view->counted = model_text_revision(ini) + 1;
    view->line_count = 1;
    for (size_t i = 0; i < text.length; i++)
        view->line_count +=
            text.start[i] == '\n' || (text.start[i] == '\r' && span_at(text, i + 1) != '\n');
}

static void draw_piece(ui *face, box *area, text_font font, rgb colour, span piece)
{
    char words[sizeof(wrapped_line)];
    snprintf(words, sizeof words, "%.*s", (int)piece.length, piece.start);
    for (char *tab = words; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    if (piece.length && area->width > 20)
        box_cut_left(area, ui_text(face, *area, (text_style){font, colour, ALIGN_LEFT}, words), 0);
}

static void draw_words(ui *face, box area, const text_section *section, uint32_t line, span text)
{
    const char *rest = text.start;
    if (section && section->line == line) {
        rest = span_end(section->header);
        draw_piece(face, &area, FONT_STRONG, COLOUR_ITEM, span_between(text.start, rest));
    }
    for (size_t i = 0; section && i < section->entry_count; i++) {
        const text_entry *entry = &section->entries[i];
        if (entry->line != line)
            continue;
        rest = span_end(entry->value) < span_end(text) ? span_end(entry->value) : span_end(text);
        draw_piece(face, &area, FONT_BODY, COLOUR_ACCENT,
                   span_between(text.start, span_end(entry->key)));
        if (rest > span_end(entry->key))
            draw_piece(face, &area, FONT_BODY, COLOUR_TEXT,
                       span_between(span_end(entry->key), rest));
        else
            rest = span_end(entry->key);
    }
    const span left = span_between(rest, span_end(text));
    const char first = span_at(span_skip_spaces(left), 0);
    draw_piece(face, &area, FONT_BODY, first == ';' || first == '#' ? COLOUR_MUTED : COLOUR_TEXT,
               left);
}

static const finding *finding_at(const verdict *found, uint32_t line)
{
    for (size_t i = 0; i < found->count; i++)
        if (found->findings[i].line == line)
            return &found->findings[i];
    return NULL;
}

static void type_in(ui *face, workbench *bench, text_view *view, uint32_t line)
{
    const span text = model_text_line(bench->ini, line);
    char *copy = strndup(text.length ? text.start : "", text.length);
    view->field.line.grows = true;
    view->field.edited = false;
    view->typed_in = copy ? line : 0;
    if (copy)
        editor_set(&view->field.line, copy);
    free(copy);
    ui_forget_typing(face);
    ui_focus(face, &view->field);
    view->field.line.anchor = view->field.line.caret;

    const text_section *section = model_text_holding(bench->ini, line);
    if (section && section != workbench_current(bench))
        workbench_select(bench, &section->id, 1);
    view->followed = bench->selections;
    view->pane.offset = clamp(view->pane.offset, line * line_height - view->pane.area.height,
                              (line - 1) * line_height);
}

/* Before the line's end, so that the new one ends as the others do. */
static bool open_line_after(model_text *ini, uint32_t line)
{
    correction fix = {.ini = ini};
    const span present = model_text_line(ini, line);
    correction_replace(&fix, (span){span_end(present), 0},
                       line_end_near(model_text_bytes(ini), present.start));
    return correction_apply(&fix, "add a line");
}

/* After that line, or in it if it is empty. Returns the last line that they take, or 0. */
static uint32_t paste_lines(model_text *ini, uint32_t line, const char *pasted)
{
    correction fix = {.ini = ini};
    const span present = model_text_line(ini, line), place = {span_end(present), 0};
    const span end = line_end_near(model_text_bytes(ini), present.start);
    for (bool parts = present.length > 0; *pasted; parts = true) {
        const size_t length = strcspn(pasted, "\r\n");
        if (parts)
            correction_replace(&fix, place, end);
        correction_replace(&fix, place, (span){pasted, length});
        line += parts;
        pasted += length;
        pasted += *pasted == '\r';
        pasted += *pasted == '\n';
    }
    return correction_apply(&fix, "paste lines") ? line : 0;
}

bool text_view_has_typing(const text_view *view)
{
    return view->typed_in && view->field.edited;
}

bool text_view_write_typing(const text_view *view, model_text *ini)
{
    return model_text_set_line(ini, view->typed_in, editor_text(&view->field.line));
}

static void take_pasted_lines(ui *face, workbench *bench, text_view *view)
{
    const char *pasted = input_text(&face->event);
    if (face->event.type != INPUT_PASTE || !strpbrk(pasted, "\r\n"))
        return;
    const bool is_entered = !view->field.edited || text_view_write_typing(view, bench->ini);
    const uint32_t last = is_entered ? paste_lines(bench->ini, view->typed_in, pasted) : 0;
    if (workbench_report(bench, last > 0))
        type_in(face, bench, view, last);
    face->event.type = INPUT_NONE;
}

static void run_field(ui *face, box area, workbench *bench, text_view *view)
{
    text_field *field = &view->field;
    const bool has_keys = face->focused == field;
    if (has_keys)
        take_pasted_lines(face, bench, view);
    const uint32_t line = view->typed_in;
    const bool joins =
        has_keys && line > 1 && !*editor_text(&field->line) && ui_take_key(face, KEY_BACKSPACE);
    const bool rises = has_keys && ui_take_key(face, KEY_UP);
    const bool falls = has_keys && ui_take_key(face, KEY_DOWN);
    if (has_keys && ui_take_key(face, KEY_ESCAPE)) {
        field->edited = false;
        ui_focus(face, NULL);
    }
    const bool was_edited = field->edited;
    const field_news news = ui_field(face, area, field, (button){"", .name = "line of text"});
    if (face->drawing)
        return;
    if (joins)
        workbench_report(bench, model_text_set_line(bench->ini, line, NULL));
    else if (was_edited && (news >= FIELD_LEFT || rises || falls))
        workbench_report(bench, text_view_write_typing(view, bench->ini));
    if (news == FIELD_ENTERED && workbench_report(bench, open_line_after(bench->ini, line)))
        type_in(face, bench, view, line + 1);
    else if (joins || rises)
        type_in(face, bench, view, line - (line > 1));
    else if (falls)
        type_in(face, bench, view, line + (line < view->line_count));
    else if (face->focused != field)
        view->typed_in = 0;
}

static box box_of(box column, uint32_t line)
{
    return (box){column.x, column.y + (line - 1) * line_height, column.width, line_height};
}

static box field_box(box row)
{
    box_cut_left(&row, gutter_width, 0);
    return box_inset(row, 0, -1);
}

static void draw_line(ui *face, box row, const workbench *bench, uint32_t line,
                      const finding *about)
{
    const text_section *section = model_text_holding(bench->ini, line);
    const rgb mark = about ? finding_colour(about->severity) : COLOUR_LINE;
    if (about)
        ui_fill(face, row, 0, rgb_mix(COLOUR_PAGE, mark, 0.2));
    else if (section && section == workbench_current(bench))
        ui_fill(face, row, 0, COLOUR_PANEL);
    char number[16];
    snprintf(number, sizeof number, "%u", line);
    ui_text(face, box_cut_left(&row, gutter_width - 8, 8 + field_padding),
            (text_style){FONT_SMALL, mark, ALIGN_RIGHT}, number);
    draw_words(face, row, section, line, model_text_line(bench->ini, line));
}

static void follow_selection(const workbench *bench, text_view *view, box area)
{
    const text_section *current = workbench_current(bench);
    const double top = current ? (current->line - 1) * line_height : view->pane.offset;
    if (view->followed != bench->selections &&
        (top < view->pane.offset || top > view->pane.offset + area.height - 3 * line_height))
        view->pane.offset = top - line_height;
    view->followed = bench->selections;
}

void text_pane(ui *face, box area, workbench *bench, text_view *view)
{
    area = box_inset(area, 0, 4);
    count_lines(view, bench->ini);
    follow_selection(bench, view, area);
    view->pane.height = view->line_count * line_height;
    box column = ui_scroll_begin(face, &view->pane, area);
    if (view->typed_in && !face->drawing)
        run_field(face, field_box(box_of(column, view->typed_in)), bench, view);
    count_lines(view, bench->ini);

    const double last =
        fmin(view->line_count, ceil((view->pane.offset + area.height) / line_height));
    for (uint32_t line = 1 + (uint32_t)(view->pane.offset / line_height); line <= last; line++) {
        const box row = box_of(column, line);
        const finding *about = finding_at(bench->found, line);
        if (face->drawing) {
            draw_line(face, row, bench, line, about);
        } else if (face->event.type == INPUT_PRESS && ui_is_over(face, row)) {
            type_in(face, bench, view, line);
            run_field(face, field_box(row), bench, view);
        } else if (line != view->typed_in && !face->pressed) {
            ui_touch(face, widget_named("text") + 2UL * line, row,
                     about ? about->cause : "Click a line to type in it; Enter adds one below");
        }
    }
    if (view->typed_in && face->drawing)
        run_field(face, field_box(box_of(column, view->typed_in)), bench, view);
    box_cut_top(&column, view->line_count * line_height, 0);
    ui_scroll_end(face, &view->pane, column);
}
