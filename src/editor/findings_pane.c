/* The list of what `throng check` would say, and how a finding looks anywhere. */
#include "base/append.h"
#include "editor/forms.h"

#include <math.h>
#include <string.h>

static const double row_height = 40;

rgb finding_colour(finding_severity severity)
{
    return severity == FINDING_ERROR ? COLOUR_TROUBLE : COLOUR_ITEM;
}

void finding_mark(ui *face, point at, finding_severity severity)
{
    if (!face->drawing)
        return;
    cairo_t *cr = face->with.cr;
    if (severity == FINDING_ERROR) {
        canvas_circle(cr, at, 4.5);
    } else {
        cairo_move_to(cr, at.x, at.y - 5);
        cairo_rel_line_to(cr, 5.5, 9.5);
        cairo_rel_line_to(cr, -11, 0);
    }
    canvas_colour(cr, finding_colour(severity));
    cairo_fill(cr);
}

/* The loader speaks to someone who writes the file's lines. */
static phrase cure_of(const finding *found, bool has_help_below)
{
    static const char adding[] = "add a line `", blank_value[] = " = ...`";
    const char *end = strstr(found->cure, blank_value);
    if (!end || strncmp(found->cure, adding, strlen(adding)) != 0)
        return with_quotation_marks(found->cure);
    phrase cure = {""};
    const span key = span_between(found->cure + strlen(adding), end);
    const char *rest = end + strlen(blank_value);
    if (span_is(key, "to"))
        APPEND_TEXT(cure.text, "drag its arrow onto the next symbol, or give `to` a value");
    else
        APPEND_TEXT(cure.text, "give `%.*s` a value%s", SHOWN(key),
                    has_help_below && *rest == '.' ? "" : rest);
    return with_quotation_marks(cure.text);
}

phrase finding_cure(const finding *found)
{
    return cure_of(found, false);
}

void finding_paragraphs(ui *face, box *column, const finding *found)
{
    ui_paragraph(face, column, finding_colour(found->severity), found->cause);
    box_cut_top(column, found->cure[0] ? -5 : 0, 0);
    ui_paragraph(face, column, COLOUR_TEXT, cure_of(found, true).text);
}

static void go_to(workbench *bench, const finding *found)
{
    if (found->id)
        workbench_reveal(bench, found->id, found->key);
    else
        workbench_select(bench, NULL, 0);
}

/* Returns whether it was clicked. */
static bool finding_row(ui *face, box row, const workbench *bench, const finding *found)
{
    char words[UI_HINT_SIZE];
    snprintf(words, sizeof words, "%.250s%s\n%.250s", found->cause, found->cure[0] ? ";" : "",
             finding_cure(found).text);
    const widget_id id = throng_key_of_name(throng_key_of_child(found->id, found->line), words) | 1;
    if (!face->drawing)
        return ui_touch(face, id, row, words);
    if (face->hovered == id)
        ui_fill(face, row, 5, COLOUR_RAISED);
    row = box_inset(row, 4, 2);
    const box margin = box_cut_left(&row, 18, 2);
    box line = box_cut_top(&row, 19, 0);
    finding_mark(face, (point){box_centre(margin).x, box_centre(line).y}, found->severity);
    snprintf(words, sizeof words, "line %u", found->line);
    if (found->line)
        ui_text(face, box_cut_right(&line, 64, 4),
                (text_style){FONT_SMALL, COLOUR_LINE, ALIGN_RIGHT}, words);
    const text_section *section = model_text_section(bench->ini, found->id);
    if (section) {
        snprintf(words, sizeof words, "%.*s%s%s", SHOWN(section->name), found->key[0] ? " · " : "",
                 found->key);
        const box half = {line.x, line.y, line.width / 2, line.height};
        const text_style style = {FONT_STRONG, finding_colour(found->severity), ALIGN_LEFT};
        box_cut_left(&line, ui_text(face, half, style, words), 10);
    }
    ui_text(face, line, (text_style){FONT_BODY, COLOUR_TEXT, ALIGN_LEFT}, found->cause);
    ui_text(face, row, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT},
            finding_cure(found).text);
    return false;
}

/* What was typed and refused is in no file, so no verdict tells of it. */
static void refusal_rows(ui *face, box *column, workbench *bench)
{
    const field_pool *pool = &bench->sheets->fields;
    for (size_t i = 0; i < pool->all.count; i++) {
        bound_field *bound = pool->all.items[i];
        if (!bound_field_awaits_mending(bound, bench->ini))
            continue;
        char cause[UI_HINT_SIZE];
        snprintf(cause, sizeof cause, "\"%.*s\" was typed, but not taken",
                 SHOWN(span_of(editor_text(&bound->field.line))));
        const int first = (int)strcspn(bound->refusal, "\n");
        phrase reason = {""};
        APPEND_TEXT(reason.text, "%.*s.%s", first, bound->refusal, bound->refusal + first);
        const finding refused = {FINDING_WARNING,  bound->place.id, 0,
                                 bound->place.key, cause,           reason.text};
        box row = box_cut_top(column, row_height, 0);
        char name[48];
        snprintf(name, sizeof name, "%s drop", bound->name);
        if (ui_button(face, box_inset(box_cut_right(&row, 60, 4), 0, 8),
                      (button){"Drop", name, .hint = "Forgets what was typed"}))
            bound_field_revert(bench, bound);
        if (!finding_row(face, row, bench, &refused))
            continue;
        go_to(bench, &refused);
        if (bound->place.purpose == BOUND_NAME)
            forms_seek_name(bench->sheets);
    }
}

void findings_pane(ui *face, box area, workbench *bench, forms *sheets)
{
    const verdict *found = bench->found;
    const size_t count = found ? found->count : 0;
    area = box_inset(area, 6, 4);
    box column = ui_scroll_begin(face, &sheets->findings, area);
    const double top = column.y;
    refusal_rows(face, &column, bench);
    if (count == 0 && column.y == top)
        ui_text(face, box_inset(box_cut_top(&column, 26, 0), 8, 0),
                (text_style){FONT_BODY, COLOUR_MUTED, ALIGN_LEFT},
                found && found->model ? "No errors and no warnings: the model is ready to run."
                                      : "Checking…");
    for (size_t i = (size_t)(fmax(0, area.y - column.y) / row_height); i < count; i++) {
        const box row = {column.x, column.y + row_height * (double)i, column.width, row_height};
        if (row.y >= area.y + area.height)
            break;
        if (finding_row(face, row, bench, &found->findings[i]))
            go_to(bench, &found->findings[i]);
    }
    box_cut_top(&column, row_height * (double)count, 0);
    ui_scroll_end(face, &sheets->findings, column);
}
