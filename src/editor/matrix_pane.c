/* The matrices, as tables of which only the cells in sight are visited. The cursor's is a bound
 * field. */
#include "base/append.h"
#include "base/compare.h"
#include "editor/forms.h"
#include "editor/offers.h"
#include "editor/stop_list.h"
#include "model/loaded.h"

#include <math.h>
#include <string.h>

static const double cell_height = 26, sum_width = 56, sum_tolerance = 1.5e-6;
static const double widest_name = 170, slant = M_PI / 4;
enum { MEASURED_NAMES = 200 };

static const struct {
    const char *corner, *help, *lack;
    double narrowest, widest; /* of a cell */
} matrices[MATRIX_TYPES] = {
    [MATRIX_FLOW] =
        {"from ↓   to →",
         "The share of each station's items that goes to each stop, as 0.3, 30% or 1/3. "
         "A dot is a link by another key.",
         "Add a source or a queue, and a stop for its items.", 38, 110},
    [MATRIX_DESTINATIONS] = {"source ↓   sink →",
                             "The share of each source's items that is bound for each sink. The "
                             "routing matrix leads them there.",
                             "Add a source and a sink.", 38, 110},
    [MATRIX_ROUTING] = {"at ↓   bound for →",
                        "The next stop from each station for items that are bound for each sink. "
                        "An empty cell takes the station's ‘to’, shown in grey.",
                        "Add a station and a sink.", 140, 200}};

typedef struct {
    ui *face;
    workbench *bench;
    matrix_state *own;
    const matrix *table;
    double cell_width, name_width;
    double overhang; /* of slanted headings, upward and to the right; else 0 */
    box cells;       /* where they are in sight */
} sheet;

static field_place place_at(const sheet *page, size_t row, size_t column)
{
    const matrix_row *of = &page->table->rows.items[row];
    const char *name = page->table->columns.items[column];
    field_place place = {of->key->family ? BOUND_VALUE : BOUND_SHARE, of->id,
                         .kind = model_text_section(page->bench->ini, of->id)->kind};
    snprintf(place.key, sizeof place.key, "%s%s%s", of->key->name, of->key->family ? "." : "",
             of->key->family ? name : "");
    if (!of->key->family)
        snprintf(place.stop, sizeof place.stop, "%s", name);
    return place;
}

static bound_field *cursor_field(const sheet *page)
{
    const field_place place = place_at(page, page->own->row, page->own->column);
    return bound_field_at(&page->bench->sheets->fields, page->bench, &place);
}

static box cell_at(const sheet *page, size_t row, size_t column)
{
    return (box){page->cells.x - page->own->left + page->cell_width * (double)column,
                 page->cells.y - page->own->pane.offset + cell_height * (double)row,
                 page->cell_width, cell_height};
}

/* ---- Input ---- */

static size_t stepped(size_t at, double by, size_t count)
{
    return (size_t)clamp((double)at + by, 0, (double)count - 1);
}

static void move_to(const sheet *page, size_t row, size_t column)
{
    page->own->row = row;
    page->own->column = column;
    page->own->seeks_cursor = true;
    bound_field *bound = cursor_field(page);
    if (bound)
        ui_focus(page->face, &bound->field);
}

/* How many rows down the key leads, if it is one for that. */
static double take_rows(const sheet *page, double onward)
{
    const double screenful = floor(page->cells.height / cell_height);
    const struct {
        int32_t key;
        double rows;
    } steps[] = {{KEY_ENTER, onward},
                 {KEY_DOWN, 1},
                 {KEY_UP, -1},
                 {KEY_PAGE_DOWN, screenful},
                 {KEY_PAGE_UP, -screenful}};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (ui_take_key(page->face, steps[i].key))
            return steps[i].rows;
    return 0;
}

/* As in a spreadsheet, the left and right keys move the cursor until something is typed. */
static void obey_keys(const sheet *page, bound_field *bound)
{
    ui *face = page->face;
    const line_editor *line = &bound->field.line;
    const bool is_whole = !bound->is_dirty && !face->event.shift &&
                          editor_selection(line).length == span_of(editor_text(line)).length;
    const double onward = face->event.shift ? -1 : 1;
    const double down = take_rows(page, onward);
    const bool tabs = ui_take_key(face, KEY_TAB);
    const double right = tabs                                       ? onward
                         : is_whole && ui_take_key(face, KEY_RIGHT) ? 1
                         : is_whole && ui_take_key(face, KEY_LEFT)  ? -1
                                                                    : 0;
    if (down == 0 && right == 0)
        return;
    bound->is_due = true;
    ui_menu_close(face);
    const size_t rows = page->table->rows.count, columns = page->table->columns.count;
    const size_t next =
        stepped(page->own->row * columns + page->own->column, right, rows * columns);
    if (tabs)
        move_to(page, next / columns, next % columns);
    else
        move_to(page, stepped(page->own->row, down, rows),
                stepped(page->own->column, right, columns));
}

static void obey_pointer(const sheet *page)
{
    ui *face = page->face;
    matrix_state *own = page->own;
    const input *event = &face->event;
    if (!ui_is_over(face, page->cells))
        return;
    if (event->type == INPUT_WHEEL && (event->shift || event->sideways != 0)) {
        own->left += page->cell_width * (event->shift ? -event->turns : event->sideways);
        face->event.turns = event->shift ? 0 : event->turns;
    }
    const size_t row = (size_t)((face->pointer.y - page->cells.y + own->pane.offset) / cell_height);
    const size_t column =
        (size_t)((face->pointer.x - page->cells.x + own->left) / page->cell_width);
    const bool is_again = row == own->row && column == own->column && event->clicks > 1;
    const bound_field *typed_in = cursor_field(page);
    if (typed_in && typed_in->is_dirty && ui_is_over(face, typed_in->area))
        return;
    if (event->type != INPUT_PRESS || row >= page->table->rows.count ||
        column >= page->table->columns.count || is_again)
        return;
    const box cell = cell_at(page, row, column);
    const bool is_on_arrow =
        page->table->type == MATRIX_ROUTING && face->pointer.x > cell.x + cell.width - 20;
    move_to(page, row, column);
    face->event.type = INPUT_NONE;
    bound_field *bound = is_on_arrow ? cursor_field(page) : NULL;
    if (bound) {
        bound->area = cell;
        offers_drop_down(face, page->bench, bound, page->table->rows.items[row].key);
    }
}

static void keep_in_range(const sheet *page)
{
    matrix_state *own = page->own;
    const double x = page->cell_width * (double)own->column, y = cell_height * (double)own->row;
    if (own->seeks_cursor) {
        own->left = fmin(x, fmax(own->left, x + page->cell_width - page->cells.width));
        own->pane.offset = fmin(y, fmax(own->pane.offset, y + cell_height - page->cells.height));
    }
    own->seeks_cursor = false;
    const double width = page->cell_width * (double)page->table->columns.count;
    own->left = round(clamp(own->left, 0, width - page->cells.width));
    own->pane.height = cell_height * (double)page->table->rows.count;
}

/* ---- Drawing ---- */

static const finding *finding_at(const sheet *page, const field_place *place)
{
    return page->bench->found ? verdict_about(page->bench->found, place->id, place->key) : NULL;
}

/* By a key such as route.SINK or reneged_to. */
static bool leads_otherwise(const text_section *section, span stop)
{
    for (size_t i = 0; i < section->entry_count; i++) {
        const text_entry *entry = &section->entries[i];
        const throng_key_def *key = stops_hold(span_unquote(entry->value), stop)
                                        ? kind_find_key(section->kind, entry->key)
                                        : NULL;
        if (key && key->type == THRONG_KEY_SHARES && strcmp(key->name, "destinations") != 0)
            return true;
    }
    return false;
}

static void draw_cell(const sheet *page, size_t row, size_t column)
{
    const field_place place = place_at(page, row, column);
    const text_section *section = model_text_section(page->bench->ini, place.id);
    const stop_list list = stops_of(section, place.key);
    const bool routes = place.purpose == BOUND_VALUE;
    share_text room;
    const span given = routes ? list.text : stops_share(list, span_of(place.stop), &room);
    const finding *found = given.length ? finding_at(page, &place) : NULL;
    const box cell = box_inset(cell_at(page, row, column), 0.5, 0.5);
    const bool is_in_line = row == page->own->row || column == page->own->column;
    const rgb plain = rgb_mix(COLOUR_PANEL, COLOUR_RAISED, is_in_line ? 1 : 0.2);
    canvas_fill(page->face->with.cr, cell, rgb_mix(plain, COLOUR_ACCENT, given.length ? 0.2 : 0));
    const span implied =
        routes ? stops_of(section, "to").text
        : page->table->type == MATRIX_FLOW && leads_otherwise(section, span_of(place.stop))
            ? span_of("•")
            : span_of("");
    char words[256];
    snprintf(words, sizeof words, "%.*s", SHOWN(given.length ? given : implied));
    const rgb colour = found          ? finding_colour(found->severity)
                       : given.length ? COLOUR_TEXT
                                      : COLOUR_LINE;
    if (words[0])
        ui_text(page->face, box_inset(cell, page->overhang > 0 ? 3 : 7, 0),
                (text_style){FONT_BODY, colour, page->overhang > 0 ? ALIGN_CENTRE : ALIGN_LEFT},
                words);
}

static void draw_sum(const sheet *page, box area, size_t row)
{
    const double sum = matrix_row_sum(&page->own->table, page->bench->ini, row);
    char words[32];
    snprintf(words, sizeof words, isnan(sum) ? "?" : sum == 0 ? "–" : "%.6g", sum);
    const bool is_wrong = sum != 0 && fabs(sum - 1) > sum_tolerance;
    ui_text(page->face, box_inset(area, 6, 0),
            (text_style){is_wrong ? FONT_STRONG : FONT_BODY,
                         is_wrong ? COLOUR_TROUBLE : COLOUR_MUTED, ALIGN_RIGHT},
            words);
}

static void row_heading(const sheet *page, size_t row)
{
    ui *face = page->face;
    const text_section *section =
        model_text_section(page->bench->ini, page->table->rows.items[row].id);
    const box area = {page->cells.x - page->name_width, cell_at(page, row, 0).y, page->name_width,
                      cell_height};
    char name[256];
    snprintf(name, sizeof name, "%.*s", SHOWN(text_section_own_name(section)));
    if (ui_touch(face, throng_key_of_child((uintptr_t)page->own, row) | 1, area, name))
        workbench_reveal(page->bench, section->id, NULL);
    const bool is_lit = row == page->own->row;
    ui_text(face, box_inset(area, 6, 0),
            (text_style){FONT_BODY, is_lit ? COLOUR_ACCENT : COLOUR_TEXT, ALIGN_LEFT}, name);
    if (face->drawing && page->table->type != MATRIX_ROUTING)
        draw_sum(page, (box){page->cells.x + page->cells.width, area.y, sum_width, cell_height},
                 row);
}

/* Returns the clip that it replaces. */
static box narrow_clip(ui *face, box area)
{
    const box outer = face->clip;
    face->clip = area;
    if (face->drawing) {
        cairo_save(face->with.cr);
        canvas_clip(face->with.cr, area);
    }
    return outer;
}

static void restore_clip(ui *face, box outer)
{
    face->clip = outer;
    if (face->drawing)
        cairo_restore(face->with.cr);
}

typedef struct {
    size_t first, end;
} stretch;

static stretch in_sight(double offset, double length, double pitch, size_t count)
{
    return (stretch){(size_t)(offset / pitch),
                     (size_t)fmin((double)count, ceil((offset + length) / pitch))};
}

static void column_heading(const sheet *page, box line, size_t column)
{
    ui *face = page->face;
    const box area = {cell_at(page, 0, column).x, line.y, page->cell_width, line.height};
    const char *name = page->table->columns.items[column];
    const text_style style = {FONT_BODY, column == page->own->column ? COLOUR_ACCENT : COLOUR_TEXT,
                              ALIGN_LEFT};
    ui_touch(face, throng_key_of_name((uintptr_t)page->own, name) | 1, area, name);
    const point foot = {box_centre(area).x - 4, line.y + line.height - 8};
    if (page->overhang == 0) {
        ui_text(face, box_inset(area, 7, 0), style, name);
    } else if (face->drawing && foot.x >= page->cells.x &&
               foot.x <= page->cells.x + page->cells.width) {
        cairo_save(face->with.cr);
        cairo_translate(face->with.cr, foot.x, foot.y);
        cairo_rotate(face->with.cr, -slant);
        text_draw(face->with, (box){0, -9, page->own->longest_column + 1, 18}, style, name);
        cairo_restore(face->with.cr);
    }
}

static void column_headings(const sheet *page, box line, stretch columns)
{
    ui *face = page->face;
    const box outer = narrow_clip(
        face, (box){page->cells.x, line.y, page->cells.width + page->overhang, line.height});
    for (size_t i = columns.first; i < columns.end; i++)
        column_heading(page, line, i);
    restore_clip(face, outer);
    line = box_cut_bottom(&line, page->overhang > 0 ? 18 : cell_height, 0);
    ui_text(face, box_inset(box_cut_left(&line, page->name_width, page->cells.width), 6, 0),
            (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, matrices[page->table->type].corner);
    if (page->table->type != MATRIX_ROUTING)
        ui_text(face, box_inset(box_cut_left(&line, sum_width, 0), 6, 0),
                (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT}, "sum");
}

static void measure_names(const sheet *page)
{
    matrix_state *own = page->own;
    const matrix *table = page->table;
    if (own->measured == table->made_from)
        return;
    own->measured = table->made_from;
    own->longest_row = text_width(page->face->with, FONT_SMALL, matrices[table->type].corner);
    own->longest_column = 0;
    /* Of many, a sample that ends with the last, since numbered names grow longer. */
    for (size_t i = 0; i < table->rows.count; i += 1 + table->rows.count / MEASURED_NAMES) {
        const section_id id = table->rows.items[table->rows.count - 1 - i].id;
        char name[256];
        snprintf(name, sizeof name, "%.*s",
                 SHOWN(text_section_own_name(model_text_section(page->bench->ini, id))));
        own->longest_row = fmax(own->longest_row, text_width(page->face->with, FONT_BODY, name));
    }
    for (size_t i = 0; i < table->columns.count; i += 1 + table->columns.count / MEASURED_NAMES)
        own->longest_column = fmax(own->longest_column,
                                   text_width(page->face->with, FONT_BODY,
                                              table->columns.items[table->columns.count - 1 - i]));
    own->longest_row = fmin(own->longest_row, widest_name);
    own->longest_column = fmin(own->longest_column, widest_name);
}

/* Headings slant when they would not all fit side by side. Returns the width that cells may take.
 */
static double fit_columns(sheet *page, box area)
{
    const matrix_type type = page->table->type;
    const double count = (double)page->table->columns.count;
    measure_names(page);
    page->name_width = page->own->longest_row + 14;
    const double room = area.width - page->name_width - sum_width - 12;
    const double level = fmax(page->own->longest_column + 16, matrices[type].narrowest);
    const bool slants =
        type != MATRIX_ROUTING && level * count > room && area.height > 10 * cell_height;
    page->overhang = slants ? ceil(page->own->longest_column * sin(slant)) : 0;
    page->cell_width = floor(
        clamp(room / count, slants ? matrices[type].narrowest : level, matrices[type].widest));
    return fmax(page->cell_width, room);
}

static void run_cursor(const sheet *page, bound_field *bound)
{
    ui *face = page->face;
    box cell = cell_at(page, page->own->row, page->own->column);
    const bool routes = page->table->type == MATRIX_ROUTING;
    bound->field.faulty = bound->refusal[0];
    /* A narrow cell grows while it is typed in. */
    if (bound->is_dirty && cell.width < matrices[MATRIX_FLOW].widest) {
        cell.width = fmin(matrices[MATRIX_FLOW].widest, page->cells.width);
        cell.x = fmin(cell.x, page->cells.x + page->cells.width - cell.width);
    }
    if (routes) {
        const matrix_row *row = &page->table->rows.items[page->own->row];
        phrase usual = {""};
        APPEND_TEXT(usual.text, "%.*s",
                    SHOWN(stops_of(model_text_section(page->bench->ini, row->id), "to").text));
        ui_arrow(face, box_centre(box_cut_right(&cell, 20, 0)), true, COLOUR_TEXT);
        offers_field(face, cell, page->bench, bound, row->key, (button){.label = usual.text});
    } else {
        bound_field_run(face, cell, page->bench, bound, (button){.label = ""});
    }
    face->wanted = (box){0};
}

static void run_table(sheet *page, box area)
{
    ui *face = page->face;
    matrix_state *own = page->own;
    const matrix *table = page->table;
    const double room = fit_columns(page, area);
    const box headings = box_cut_top(&area, fmax(cell_height, page->overhang + 16), 0);
    const double width = page->cell_width * (double)table->columns.count;
    area.height = fmin(area.height - 14, cell_height * (double)table->rows.count);
    page->cells = (box){area.x + page->name_width, area.y, fmin(width, room), area.height};
    own->row = stepped(own->row, 0, table->rows.count);
    own->column = stepped(own->column, 0, table->columns.count);

    bound_field *bound = cursor_field(page);
    if (bound && face->focused == &bound->field && face->event.type == INPUT_KEY)
        obey_keys(page, bound);
    if (!face->drawing)
        obey_pointer(page);
    ui_sideways_bar(face, (box){page->cells.x, area.y + area.height + 4, page->cells.width, 10},
                    width, &own->left);
    keep_in_range(page);

    const stretch columns =
        in_sight(own->left, page->cells.width, page->cell_width, table->columns.count);
    column_headings(page, headings, columns);
    box rest = ui_scroll_begin(face, &own->pane, area);
    const stretch rows = in_sight(own->pane.offset, area.height, cell_height, table->rows.count);
    for (size_t row = rows.first; row < rows.end; row++)
        row_heading(page, row);
    const box outer = narrow_clip(face, page->cells);
    for (size_t row = rows.first; face->drawing && row < rows.end; row++)
        for (size_t column = columns.first; column < columns.end; column++)
            draw_cell(page, row, column);
    if ((bound = cursor_field(page)))
        run_cursor(page, bound);
    restore_clip(face, outer);
    box_cut_top(&rest, own->pane.height, 0);
    ui_scroll_end(face, &own->pane, rest);
}

void matrix_pane(ui *face, box area, workbench *bench, forms *sheets)
{
    static const button tabs[MATRIX_TYPES] = {
        {"Flow", .hint = "Which station leads to which: the ‘to’ keys"},
        {"Destinations", .hint = "From sources to sinks: the ‘destinations’ keys"},
        {"Routing", .hint = "The next stop by destination: the ‘route.SINK’ keys"}};
    matrix_state *own = &sheets->matrices;
    area = box_inset(area, 12, 6);
    if (ui_tabs(face, box_cut_top(&area, 30, 6), tabs, MATRIX_TYPES, &own->tab)) {
        own->row = own->column = 0;
        own->seeks_cursor = true;
    }
    matrix_update(&own->table, bench, (matrix_type)own->tab);
    const bool is_empty = !own->table.rows.count || !own->table.columns.count;
    ui_paragraph(face, &area, COLOUR_MUTED,
                 is_empty ? matrices[own->tab].lack : matrices[own->tab].help);
    box foot = box_cut_bottom(&area, 2 * UI_LINE_HEIGHT + 2, 4);
    if (is_empty || area.height < 3 * cell_height)
        return;
    sheet page = {face, bench, own, &own->table, .cells = area};
    run_table(&page, area);

    bound_field *bound = cursor_field(&page);
    const finding *found = bound ? typing_check_finding(&sheets->reader, bench, bound) : NULL;
    if (bound && bound->refusal[0])
        ui_paragraph(face, &foot, COLOUR_TROUBLE, bound->refusal);
    else if (found && face->drawing)
        finding_paragraphs(face, &foot, found);
}
