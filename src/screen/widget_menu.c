/* The one menu that may be open, which lies over all panels, and the tooltip. */
#include "screen/widget_menu.h"

#include "base/compare.h"
#include "model/span.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double margin = 4, rule_height = 9, row_height = 24, widest = 520, tallest = 560;
static const double tooltip_width = 300, shortest_sentence = 220;
enum { MEASURED_ENTRIES = 100 };

static bool copy_words(arena *memory, const char **words)
{
    if (!*words)
        return true;
    *words = span_copy(memory, span_of(*words));
    return *words;
}

static bool is_listed(const menu *list, size_t index)
{
    const menu_entry *entry = &list->entries[index];
    return !list->filter.text[0] || strcasestr(entry->label, list->filter.text) ||
           (entry->detail && strcasestr(entry->detail, list->filter.text));
}

static bool can_be_chosen(const menu *list, size_t index)
{
    return index < list->count && !list->entries[index].disabled && is_listed(list, index);
}

static void move_cursor(menu *list, bool down)
{
    size_t at = list->cursor < list->count ? list->cursor : down ? list->count - 1 : 0;
    for (size_t tried = 0; tried < list->count; tried++) {
        at = (at + (down ? 1 : list->count - 1)) % list->count;
        if (can_be_chosen(list, at)) {
            list->cursor = at;
            list->seeks_cursor = true;
            return;
        }
    }
}

void ui_menu_open(ui *face, menu_def def, const menu_entry *entries, size_t count)
{
    arena memory = {0};
    menu_entry *copies = ARENA_NEW(&memory, menu_entry, count + 1);
    size_t cursor = count;
    double width = def.anchor.width, longest_label = 0, longest_detail = 0;
    for (size_t i = 0; copies && i < count; i++) {
        menu_entry *entry = &copies[i];
        *entry = entries[i];
        cursor = entry->lit && cursor == count ? i : cursor;
        if (i < MEASURED_ENTRIES) {
            const double label = text_width(face->with, FONT_BODY, entry->label);
            const double detail =
                entry->detail ? text_width(face->with, FONT_SMALL, entry->detail) : 0;
            width = fmax(width, 64 + label + detail);
            longest_label = fmax(longest_label, label);
            longest_detail = fmax(longest_detail, detail);
        }
        if (!copy_words(&memory, &entry->label) || !copy_words(&memory, &entry->detail) ||
            !copy_words(&memory, &entry->hint))
            copies = NULL;
    }
    arena_free(&face->menu.memory);
    face->menu = (menu){.def = def,
                        .memory = memory,
                        .entries = copies,
                        .count = copies ? count : 0,
                        .cursor = cursor,
                        .width = fmin(width, widest),
                        .details_at = longest_detail > shortest_sentence ? longest_label : 0,
                        .open = copies && count > 0,
                        .seeks_cursor = true};
}

bool ui_menu_is_open(const ui *face, widget_id owner)
{
    return face->menu.open && (!owner || face->menu.def.owner == owner);
}

void ui_menu_close(ui *face)
{
    face->menu.open = false;
}

const menu_entry *ui_menu_choice(ui *face, widget_id owner)
{
    const menu_entry *chosen = face->menu.def.owner == owner ? face->menu.chosen : NULL;
    if (chosen)
        face->menu.chosen = NULL;
    return chosen;
}

static double height_of(const menu *list, size_t index)
{
    if (!is_listed(list, index))
        return 0;
    return row_height + (list->entries[index].ruled && !list->filter.text[0] ? rule_height : 0);
}

/* Under its anchor, unless there is more room over it and it needs that. */
static box place(box anchor, double width, double height, box window)
{
    const double foot = anchor.y + anchor.height + 2;
    const double below = window.y + window.height - foot, above = anchor.y - 2 - window.y;
    const bool rises = height > below && above > below;
    height = fmin(height, rises ? above : below);
    width = fmin(width, window.width);
    return (box){round(clamp(anchor.x, window.x, window.x + window.width - width)),
                 round(rises ? anchor.y - 2 - height : foot), width, height};
}

static box area_of(const ui *face)
{
    const menu *list = &face->menu;
    double height = 2 * margin + (list->filter.text[0] ? row_height : 0);
    for (size_t i = 0; i < list->count && height < tallest; i++)
        height += height_of(list, i);
    return place(list->def.anchor, list->width, fmin(height, tallest), face->window);
}

static void draw_card(cairo_t *cr, box area)
{
    canvas_fill_rounded(cr, area, 6, COLOUR_LINE);
    canvas_fill_rounded(cr, box_inset(area, 1, 1), 5, COLOUR_RAISED);
}

static void draw_entry(ui *face, box row, const menu_entry *entry, bool has_cursor)
{
    if (has_cursor)
        canvas_fill_rounded(face->with.cr, row, 4, rgb_mix(COLOUR_RAISED, COLOUR_ACCENT, 0.3));
    const box mark = box_cut_left(&row, 22, 0);
    if (entry->lit)
        canvas_fill_rounded(face->with.cr, box_around(box_centre(mark), 6, 6), 3, COLOUR_ACCENT);
    const text_style style = {FONT_BODY, entry->disabled ? COLOUR_LINE : COLOUR_TEXT, ALIGN_LEFT};
    const double details_at = face->menu.details_at;
    box_cut_left(&row, fmax(details_at, ui_text(face, row, style, entry->label)), 12);
    if (entry->detail && row.width > 20)
        ui_text(face, box_inset(row, 4, 0),
                (text_style){FONT_SMALL, COLOUR_MUTED, details_at > 0 ? ALIGN_LEFT : ALIGN_RIGHT},
                entry->detail);
}

static void choose(menu *list, size_t index)
{
    if (!can_be_chosen(list, index))
        return;
    list->chosen = &list->entries[index];
    list->open = false;
}

static void run_entry(ui *face, box row, size_t index)
{
    menu *list = &face->menu;
    const menu_entry *entry = &list->entries[index];
    if (face->drawing && row.height > row_height)
        canvas_fill(face->with.cr, (box){row.x, row.y + 4, row.width, 1}, COLOUR_RULE);
    row = box_cut_bottom(&row, row_height, 0);
    if (face->drawing) {
        draw_entry(face, row, entry, index == list->cursor);
        return;
    }
    const widget_id id = (uintptr_t)entry;
    const bool moves = face->event.type == INPUT_MOVE;
    if (ui_touch(face, id, row, entry->hint))
        choose(list, index);
    if (moves && face->hovered == id && !entry->disabled)
        list->cursor = index;
}

static void seek_cursor(menu *list, double room)
{
    double foot = 0;
    for (size_t i = 0; i <= list->cursor; i++)
        foot += height_of(list, i);
    list->pane.height = INFINITY;
    list->pane.offset = clamp(list->pane.offset, foot - room, foot - row_height);
}

static void run_entries(ui *face, box area)
{
    menu *list = &face->menu;
    area = box_inset(area, margin, margin);
    if (list->filter.text[0])
        ui_text(face, box_inset(box_cut_top(&area, row_height, 0), 22, 0),
                (text_style){FONT_STRONG, COLOUR_ACCENT, ALIGN_LEFT}, list->filter.text);
    if (list->seeks_cursor && list->cursor < list->count)
        seek_cursor(list, area.height);
    list->seeks_cursor = false;
    box column = ui_scroll_begin(face, &list->pane, area);
    if (list->pane.height <= area.height + 1)
        column.width = area.width;
    for (size_t i = 0; i < list->count; i++) {
        const box row = box_cut_top(&column, height_of(list, i), 0);
        if (row.height > 0 && box_overlaps(row, area))
            run_entry(face, row, i);
    }
    ui_scroll_end(face, &list->pane, column);
}

/* What is typed narrows the list. */
static void narrow(ui *face)
{
    menu *list = &face->menu;
    if (face->event.type == INPUT_TEXT)
        editor_insert(&list->filter, face->event.text);
    else if (face->event.key == KEY_BACKSPACE)
        editor_obey(&list->filter, &face->event);
    else
        return;
    list->cursor = list->count;
    move_cursor(list, true);
    /* One that starts so is likelier than one that only has it within. */
    const size_t typed = strlen(list->filter.text);
    for (size_t i = list->count; i-- > 0;)
        if (can_be_chosen(list, i) &&
            strncasecmp(list->entries[i].label, list->filter.text, typed) == 0)
            list->cursor = i;
}

static void obey_keys(ui *face)
{
    menu *list = &face->menu;
    const bool down = ui_take_key(face, KEY_DOWN);
    if (down || ui_take_key(face, KEY_UP))
        move_cursor(list, down);
    else if (ui_take_key(face, KEY_ESCAPE))
        list->open = false;
    else if (list->cursor < list->count &&
             (ui_take_key(face, KEY_ENTER) || ui_take_key(face, KEY_TAB)))
        choose(list, list->cursor);
    if (list->def.suggests)
        return;
    narrow(face);
    face->event.type = INPUT_NONE;
}

void menu_obey(ui *face)
{
    menu *list = &face->menu;
    list->chosen = NULL;
    if (!list->open)
        return;
    const input_type type = face->event.type;
    if (type >= INPUT_KEY && type != INPUT_DROP)
        obey_keys(face);
    const box area = area_of(face);
    run_entries(face, area);
    const bool inside = face->has_pointer && box_holds(area, face->pointer);
    const bool presses =
        type == INPUT_PRESS || type == INPUT_RIGHT_PRESS || type == INPUT_MIDDLE_PRESS;
    const bool dismisses = !inside && (presses || type == INPUT_WHEEL);
    list->open &= !dismisses;
    face->covered = inside;
    if (type >= INPUT_PRESS && type <= INPUT_WHEEL && type != INPUT_RELEASE &&
        (inside || (dismisses && !list->def.suggests)))
        face->event.type = INPUT_NONE;
}

void ui_draw_menu(ui *face, box window)
{
    face->window = window;
    if (!face->menu.open)
        return;
    const box area = area_of(face);
    draw_card(face->with.cr, area);
    run_entries(face, area);
}

void ui_draw_tooltip(ui *face, box window)
{
    if (!face->hovered || face->pressed || !face->hint[0])
        return;
    double width = 0, height = 12;
    for (const char *rest = face->hint; *rest;) {
        const wrapped_line line = text_wrap(face->with, FONT_SMALL, tooltip_width, &rest);
        width = fmax(width, text_width(face->with, FONT_SMALL, line.text));
        height += UI_LINE_HEIGHT;
    }
    const box anchor = {face->pointer.x, face->pointer.y - 8, 0, 26};
    const box area = place(anchor, width + 18, height, window);
    draw_card(face->with.cr, area);
    box column = box_inset(area, 8, 6);
    ui_paragraph(face, &column, COLOUR_TEXT, face->hint);
}
