/* The matrices, as tables of which only the cells in sight are visited. The cursor's is a blank. */
#include "editor/forms.h"
#include "editor/offers.h"
#include "editor/stop_list.h"

#include <math.h>

static const double cell_height = 26, name_width = 130, sum_width = 64, sum_tolerance = 1.5e-6;

static const struct {
    const char *corner, *help, *lack;
    double cell_width;
} matrices[MATRIX_TYPES] = {
    [MATRIX_FLOW] =
        {"from ↓   to →",
         "The share of each station's items that goes to each stop, as 0.3, 30% or 1/3. "
         "An empty cell is no link.",
         "Add a source or a queue, and a stop for its items.", 88},
    [MATRIX_DESTINATIONS] = {"source ↓   sink →",
                             "The share of each source's items that is bound for each sink. The "
                             "routing matrix leads them there.",
                             "Add a source and a sink.", 88},
    [MATRIX_ROUTING] = {"at ↓   bound for →",
                        "The next stop from each station for items that are bound for each sink. "
                        "An empty cell takes the station's `to`, shown in grey.",
                        "Add a station and a sink.", 140}};

typedef struct {
    ui *face;
    workbench *bench;
    matrix_state *own;
    const matrix *table;
    double cell_width;
    box cells; /* where they are in sight */
} sheet;

static blank_place place_at(const sheet *page, size_t row, size_t column)
{
    const matrix_row *of = &page->table->rows.items[row];
    const char *name = page->table->columns.items[column];
    blank_place place = {of->key->family ? BLANK_VALUE : BLANK_SHARE, of->id,
                         .kind = manuscript_passage(page->bench->script, of->id)->kind};
    snprintf(place.key, sizeof place.key, "%s%s%s", of->key->name, of->key->family ? "." : "",
             of->key->family ? name : "");
    if (!of->key->family)
        snprintf(place.stop, sizeof place.stop, "%s", name);
    return place;
}

static blank *cursor_blank(const sheet *page)
{
    const blank_place place = place_at(page, page->own->row, page->own->column);
    return blank_at(&page->bench->sheets->blanks, page->bench, &place);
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
    return (size_t)fmax(0, fmin((double)at + by, (double)count - 1));
}

static void move_to(const sheet *page, size_t row, size_t column)
{
    page->own->row = row;
    page->own->column = column;
    page->own->seeks_cursor = true;
    blank *gap = cursor_blank(page);
    if (gap)
        ui_focus(page->face, &gap->field);
}

/* As in a spreadsheet, the left and right keys move the cursor until something is typed. */
static void obey_keys(const sheet *page, blank *gap)
{
    ui *face = page->face;
    const line_editor *line = &gap->field.line;
    const bool is_whole = !gap->is_dirty && !face->event.shift &&
                          editor_selection(line).length == span_of(editor_text(line)).length;
    const double onward = face->event.shift ? -1 : 1;
    const double screenful = floor(page->cells.height / cell_height);
    const double down = ui_take_key(face, KEY_ENTER)       ? onward
                        : ui_take_key(face, KEY_DOWN)      ? 1
                        : ui_take_key(face, KEY_UP)        ? -1
                        : ui_take_key(face, KEY_PAGE_DOWN) ? screenful
                        : ui_take_key(face, KEY_PAGE_UP)   ? -screenful
                                                           : 0;
    const double right = ui_take_key(face, KEY_TAB)                 ? onward
                         : is_whole && ui_take_key(face, KEY_RIGHT) ? 1
                         : is_whole && ui_take_key(face, KEY_LEFT)  ? -1
                                                                    : 0;
    if (down == 0 && right == 0)
        return;
    gap->is_due = true;
    ui_menu_close(face);
    move_to(page, stepped(page->own->row, down, page->table->rows.count),
            stepped(page->own->column, right, page->table->columns.count));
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
    if (event->type != INPUT_PRESS || row >= page->table->rows.count ||
        column >= page->table->columns.count || is_again)
        return;
    const box cell = cell_at(page, row, column);
    const bool is_on_arrow =
        page->table->type == MATRIX_ROUTING && face->pointer.x > cell.x + cell.width - 20;
    move_to(page, row, column);
    face->event.type = INPUT_NONE;
    blank *gap = is_on_arrow ? cursor_blank(page) : NULL;
    if (gap) {
        gap->area = cell;
        offers_drop_down(face, page->bench, gap, page->table->rows.items[row].key);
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
    own->left = round(fmax(0, fmin(own->left, width - page->cells.width)));
    own->pane.height = cell_height * (double)page->table->rows.count;
}

/* ---- Drawing ---- */

static const finding *finding_at(const sheet *page, const blank_place *place)
{
    return page->bench->found ? verdict_about(page->bench->found, place->id, place->key) : NULL;
}

static void draw_cell(const sheet *page, size_t row, size_t column)
{
    const blank_place place = place_at(page, row, column);
    const passage *section = manuscript_passage(page->bench->script, place.id);
    const stop_list list = stops_of(section, place.key);
    const bool routes = place.purpose == BLANK_VALUE;
    share_text room;
    const span given = routes ? list.text : stops_share(list, span_of(place.stop), &room);
    const finding *found = given.length ? finding_at(page, &place) : NULL;
    const box cell = box_inset(cell_at(page, row, column), 0.5, 0.5);
    const bool is_in_line = row == page->own->row || column == page->own->column;
    const rgb plain = rgb_mix(COLOUR_PANEL, COLOUR_RAISED, is_in_line ? 1 : 0.2);
    canvas_fill(page->face->with.cr, cell, rgb_mix(plain, COLOUR_ACCENT, given.length ? 0.2 : 0));
    char words[256];
    snprintf(words, sizeof words, "%.*s",
             SHOWN(given.length || !routes ? given : stops_of(section, "to").text));
    const rgb colour = found          ? finding_colour(found->severity)
                       : given.length ? COLOUR_TEXT
                                      : COLOUR_LINE;
    if (words[0])
        ui_text(page->face, box_inset(cell, 7, 0), (text_style){FONT_BODY, colour, ALIGN_LEFT},
                words);
}

static void draw_sum(const sheet *page, box area, size_t row)
{
    const double sum = matrix_row_sum(&page->own->table, page->bench->script, row);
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
    const passage *section =
        manuscript_passage(page->bench->script, page->table->rows.items[row].id);
    const box area = {page->cells.x - name_width, cell_at(page, row, 0).y, name_width, cell_height};
    char name[256];
    snprintf(name, sizeof name, "%.*s", SHOWN(passage_own_name(section)));
    if (ui_touch(face, throng_key_of_child((uintptr_t)page->own, row) | 1, area, name))
        workbench_reveal(page->bench, section->id, NULL);
    const bool is_lit = row == page->own->row;
    ui_text(face, box_inset(area, 6, 0),
            (text_style){FONT_STRONG, is_lit ? COLOUR_ACCENT : COLOUR_TEXT, ALIGN_LEFT}, name);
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

static void column_headings(const sheet *page, box line, stretch columns)
{
    ui *face = page->face;
    const text_style muted = {FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT};
    ui_text(face, box_inset(box_cut_left(&line, name_width, 0), 6, 0), muted,
            matrices[page->table->type].corner);
    const box outer = narrow_clip(face, box_cut_left(&line, page->cells.width, 0));
    for (size_t i = columns.first; i < columns.end; i++) {
        const box area = {cell_at(page, 0, i).x, line.y, page->cell_width, line.height};
        const char *name = page->table->columns.items[i];
        ui_touch(face, throng_key_of_name((uintptr_t)page->own, name) | 1, area, name);
        const rgb colour = i == page->own->column ? COLOUR_ACCENT : COLOUR_TEXT;
        ui_text(face, box_inset(area, 7, 0), (text_style){FONT_STRONG, colour, ALIGN_LEFT}, name);
    }
    restore_clip(face, outer);
    if (page->table->type != MATRIX_ROUTING)
        ui_text(face, box_inset(box_cut_left(&line, sum_width, 0), 6, 0),
                (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT}, "sum");
}

static void run_cursor(const sheet *page, blank *gap)
{
    ui *face = page->face;
    box cell = cell_at(page, page->own->row, page->own->column);
    const bool routes = page->table->type == MATRIX_ROUTING;
    if (routes)
        ui_arrow(face, box_centre(box_cut_right(&cell, 20, 0)), true, COLOUR_TEXT);
    if (routes)
        offers_field(face, cell, page->bench, gap, page->table->rows.items[page->own->row].key,
                     (button){.label = ""});
    else
        blank_run(face, cell, page->bench, gap, (button){.label = ""});
    face->wanted = (box){0};
}

static void run_table(sheet *page, box area)
{
    ui *face = page->face;
    matrix_state *own = page->own;
    const matrix *table = page->table;
    const box headings = box_cut_top(&area, cell_height, 0);
    const double width = page->cell_width * (double)table->columns.count;
    const double room = fmax(page->cell_width, area.width - name_width - sum_width - 12);
    const box bar = width > room ? box_cut_bottom(&area, 18, 2) : (box){0};
    page->cells = (box){area.x + name_width, area.y, fmin(width, room), area.height};
    own->row = stepped(own->row, 0, table->rows.count);
    own->column = stepped(own->column, 0, table->columns.count);

    blank *gap = cursor_blank(page);
    if (gap && face->focused == &gap->field && face->event.type == INPUT_KEY)
        obey_keys(page, gap);
    if (!face->drawing)
        obey_pointer(page);
    double share = width > room ? own->left / (width - room) : 0;
    if (width > room && ui_slider(face, (box){page->cells.x, bar.y, room, bar.height}, &share,
                                  (button){.label = "matrix columns",
                                           .hint = "Scrolls sideways, as Shift and the wheel do"}))
        own->left = share * (width - room);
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
    if ((gap = cursor_blank(page)))
        run_cursor(page, gap);
    restore_clip(face, outer);
    box_cut_top(&rest, own->pane.height, 0);
    ui_scroll_end(face, &own->pane, rest);
}

void matrix_pane(ui *face, box area, workbench *bench, forms *sheets)
{
    static const button tabs[MATRIX_TYPES] = {
        {"Flow", .hint = "Which station leads to which: the `to` keys"},
        {"Destinations", .hint = "From sources to sinks: the `destinations` keys"},
        {"Routing", .hint = "The next stop by destination: the `route.SINK` keys"}};
    matrix_state *own = &sheets->matrices;
    area = box_inset(area, 12, 6);
    if (ui_tabs(face, box_cut_top(&area, 30, 6), tabs, MATRIX_TYPES, &own->tab))
        own->row = own->column = 0, own->seeks_cursor = true;
    matrix_update(&own->table, bench, (matrix_type)own->tab);
    const bool is_empty = !own->table.rows.count || !own->table.columns.count;
    ui_paragraph(face, &area, COLOUR_MUTED,
                 is_empty ? matrices[own->tab].lack : matrices[own->tab].help);
    box foot = box_cut_bottom(&area, 2 * UI_LINE_HEIGHT + 2, 4);
    if (is_empty || area.height < 3 * cell_height)
        return;
    sheet page = {face, bench, own, &own->table, .cell_width = matrices[own->tab].cell_width};
    run_table(&page, area);

    blank *gap = cursor_blank(&page);
    const finding *found = gap ? proofreader_finding(&sheets->reader, bench, gap) : NULL;
    if (found && face->drawing)
        finding_paragraphs(face, &foot, found);
}
