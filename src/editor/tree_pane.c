/* The tree of all objects, and its search. */
#include "draw/numerals.h"
#include "editor/forms.h"
#include "editor/parsed_text.h"

#include <stdlib.h>
#include <string.h>

static const double indent = 14, pitch = 22;

static const tree_row *row_at(const tree_state *own, size_t index)
{
    return &own->shown.rows.items[index];
}

/* ---- Selecting ---- */

/* The row at `to` comes last, so that the input panel shows it. */
static void select_rows(tree_state *own, workbench *bench, size_t from, size_t to)
{
    section_ids ids = {0};
    for (size_t at = from;; at = from < to ? at + 1 : at - 1) {
        if ((row_at(own, at)->id && !ARRAY_PUSH(ids, row_at(own, at)->id)) || at == to)
            break;
    }
    workbench_select(bench, ids.items, ids.count);
    own->selections = bench->selections;
    free(ids.items);
}

static void go_to_row(tree_state *own, workbench *bench, size_t index, const input *event)
{
    const section_id id = row_at(own, index)->id;
    own->list.cursor = index;
    own->seeks_cursor = true;
    if (event->shift && own->anchor < own->shown.rows.count) {
        select_rows(own, bench, own->anchor, index);
        return;
    }
    own->anchor = index;
    if (id && event->control && event->type == INPUT_PRESS)
        workbench_toggle(bench, id);
    else if (id)
        workbench_reveal(bench, id, NULL);
    own->selections = bench->selections;
}

static size_t end_of_children(const tree_state *own, size_t parent)
{
    size_t end = parent + 1;
    while (end < own->shown.rows.count && row_at(own, end)->depth > row_at(own, parent)->depth)
        end++;
    return end;
}

/* To what has been selected in another pane. */
static void follow_selection(tree_state *own, const workbench *bench)
{
    const text_section *current =
        own->selections != bench->selections ? workbench_current(bench) : NULL;
    own->selections = bench->selections;
    if (current)
        tree_rows_uncover(&own->shown, current);
    tree_rows_update(&own->shown, bench, editor_text(&own->query.line));
    for (size_t i = 0; current && i < own->shown.rows.count; i++)
        if (row_at(own, i)->id == current->id) {
            own->list.cursor = own->anchor = i;
            own->seeks_cursor = true;
        }
    if (own->list.cursor >= own->shown.rows.count)
        own->list.cursor = 0;
}

/* ---- Keys ---- */

static size_t step_of(ui *face, const tree_state *own, size_t page)
{
    const size_t at = own->list.cursor, last = own->shown.rows.count - 1;
    const size_t down = ui_take_key(face, KEY_DOWN)        ? 1
                        : ui_take_key(face, KEY_PAGE_DOWN) ? page
                        : ui_take_key(face, KEY_END)       ? last
                                                           : 0;
    const size_t up = ui_take_key(face, KEY_UP)        ? 1
                      : ui_take_key(face, KEY_PAGE_UP) ? page
                      : ui_take_key(face, KEY_HOME)    ? last
                                                       : 0;
    return up > at ? 0 : at - up + down > last ? last : at - up + down;
}

static void obey_keys(ui *face, workbench *bench, tree_state *own)
{
    const input event = face->event;
    const tree_row row = *row_at(own, own->list.cursor);
    size_t to = step_of(face, own, own->list.end - own->list.first);
    if (ui_take_key(face, KEY_RIGHT)) {
        tree_rows_fold(&own->shown, &row, false);
    } else if (ui_take_key(face, KEY_LEFT)) {
        if (row.is_open)
            tree_rows_fold(&own->shown, &row, true);
        while (!row.is_open && row.depth > 0 && row_at(own, to)->depth >= row.depth)
            to--;
    } else if (ui_take_key(face, 'a')) {
        select_rows(own, bench, own->shown.rows.count - 1, 0);
    } else if (ui_take_key(face, KEY_F2) || (row.id && ui_take_key(face, KEY_ENTER))) {
        forms_seek_name(bench->sheets);
    } else if (bench->selection.count && ui_take_key(face, KEY_DELETE)) {
        workbench_report(
            bench, sections_delete(bench->ini, bench->selection.items, bench->selection.count));
        workbench_tidy(bench);
    }
    if (to != own->list.cursor)
        go_to_row(own, bench, to, &event);
}

/* One whose name is the query's last word, before one that matched by name or kind, before any. */
static size_t best_match(const tree_state *own, const model_text *ini)
{
    const span query = span_trim(span_of(own->query.line.text));
    const char *space = memrchr(query.start, ' ', query.length);
    const span word = space ? span_between(space + 1, span_end(query)) : query;
    size_t best = own->shown.rows.count;
    int highest = 0;
    for (size_t i = 0; i < own->shown.rows.count; i++) {
        const text_section *section = model_text_section(ini, row_at(own, i)->id);
        const int score = section ? 1 + !row_at(own, i)->entry +
                                        2 * names_alike(text_section_own_name(section), word)
                                  : 0;
        best = score > highest ? i : best;
        highest = score > highest ? score : highest;
    }
    return best;
}

static void search_row(ui *face, box area, workbench *bench, tree_state *own)
{
    const bool has_query = own->query.line.text[0];
    const bool has_focus = face->focused == &own->query;
    if (ui_take_key(face, 'f'))
        ui_focus(face, &own->query);
    const button clear = {"×", "clear the search", .hint = "Shows all objects again (Esc)"};
    if ((has_query && ui_button(face, box_inset(box_cut_right(&area, 18, 3), 0, 4), clear)) ||
        (has_focus && ui_take_key(face, KEY_ESCAPE))) {
        editor_set(&own->query.line, "");
        ui_focus(face, NULL);
    }
    const button def = {"Search (Ctrl+F)", "tree search",
                        .hint = "Finds objects by name, kind, key or value"};
    const field_news news = ui_field(face, area, &own->query, def);
    if (news == FIELD_EDITED)
        own->list = (row_list){0};
    if (news != FIELD_ENTERED && !(has_focus && ui_take_key(face, KEY_DOWN)))
        return;
    const size_t best = best_match(own, bench->ini);
    if (best == own->shown.rows.count)
        return;
    ui_focus(face, NULL);
    own->has_keys = true;
    go_to_row(own, bench, best, &(input){0});
}

/* ---- Rows ---- */

static void draw_row(ui *face, box line, const workbench *bench, const tree_row *row)
{
    const text_section *section = model_text_section(bench->ini, row->id);
    if (row->children)
        ui_arrow(face, (point){line.x + 7, box_centre(line).y}, row->is_open, COLOUR_MUTED);
    box_cut_left(&line, 18, 0);
    if (row->mark && (section || !row->is_open))
        finding_mark(face, box_centre(box_cut_right(&line, 14, 2)),
                     row->mark == MARK_ERROR ? FINDING_ERROR : FINDING_WARNING);
    char name[256], detail[256] = "";
    if (section)
        snprintf(name, sizeof name, "%.*s", SHOWN(text_section_own_name(section)));
    else
        snprintf(name, sizeof name, "%s", row->kind ? row->kind->name : "other");
    if (!section)
        snprintf(detail, sizeof detail, "%s", numeral_full(row->children).text);
    else if (row->entry)
        snprintf(detail, sizeof detail, "%.*s = %.*s", SHOWN(section->entries[row->entry - 1].key),
                 SHOWN(section->entries[row->entry - 1].value));
    else if (section->container)
        snprintf(detail, sizeof detail, "%.*s", SHOWN(section->kind_name));
    const text_style style = {section ? FONT_BODY : FONT_STRONG,
                              section ? COLOUR_TEXT : COLOUR_MUTED, ALIGN_LEFT};
    box_cut_left(&line, ui_text(face, line, style, name), 8);
    if (line.width > 16)
        ui_text(face, line, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, detail);
}

static void press_row(ui *face, box line, workbench *bench, size_t index, const input *press)
{
    tree_state *own = &bench->sheets->tree;
    const tree_row row = *row_at(own, index);
    const bool is_on_arrow = row.children && face->pointer.x < line.x + 18;
    own->list.cursor = index;
    if (!is_on_arrow && !row.id && (press->control || press->shift)) {
        tree_rows_fold(&own->shown, &row, false);
        tree_rows_update(&own->shown, bench, editor_text(&own->query.line));
        select_rows(own, bench, end_of_children(own, index) - 1, index);
    } else if (is_on_arrow || !row.id) {
        tree_rows_fold(&own->shown, &row, row.is_open);
    } else {
        go_to_row(own, bench, index, press);
    }
}

static void run_row(ui *face, workbench *bench, tree_state *own, size_t index)
{
    const tree_row *row = row_at(own, index);
    const box whole = ui_list_row(face, &own->list, index, own->has_keys);
    const widget_id id = throng_key_of_child((uintptr_t)own, index) | 1;
    const input event = face->event;
    box line = whole;
    box_cut_left(&line, indent * row->depth, 0);
    ui_touch(face, id, box_inset(whole, -4, -2),
             row->id ? NULL : "Click to fold, or Ctrl+click to select them all");
    if (event.type == INPUT_PRESS && face->pressed == id)
        press_row(face, line, bench, index, &event);
    if (!face->drawing)
        return;
    if (row->id && workbench_is_selected(bench, row->id))
        ui_fill(face, box_inset(whole, -3, -1), 4, rgb_mix(COLOUR_PANEL, COLOUR_ACCENT, 0.33));
    else if (face->hovered == id)
        ui_fill(face, box_inset(whole, -3, -1), 4, COLOUR_RAISED);
    draw_row(face, line, bench, row);
}

void tree_pane(ui *face, box area, workbench *bench, forms *sheets)
{
    tree_state *own = &sheets->tree;
    area = box_inset(area, 6, 6);
    follow_selection(own, bench);
    search_row(face, box_cut_top(&area, 26, 4), bench, own);
    own->has_keys |= face->event.type == INPUT_PRESS && ui_is_over(face, area);
    if (own->has_keys && !face->focused && face->event.type == INPUT_KEY && own->shown.rows.count)
        obey_keys(face, bench, own);
    follow_selection(own, bench);

    if (own->shown.rows.count == 0)
        ui_text(face, box_inset(box_cut_top(&area, 26, 0), 6, 0),
                (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT},
                own->query.line.text[0] ? "Nothing matches." : "The model has no objects yet.");
    own->list.row_height = pitch;
    if (own->seeks_cursor)
        ui_list_show_cursor(&own->list, area);
    own->seeks_cursor = false;
    ui_list_begin(face, &own->list, area, own->shown.rows.count, false);
    for (size_t i = own->list.first; i < own->list.end && i < own->shown.rows.count; i++)
        run_row(face, bench, own, i);
    ui_list_end(face, &own->list);
}
