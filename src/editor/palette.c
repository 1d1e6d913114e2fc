/* The palette: a tile for each kind and each template, under headings, and the one that is being
 * carried to the board. */
#include "editor/board_state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double tile_height = 54, least_tile_width = 62, least_drag = 5;

/* The three that every network has come first, then the headings. */
static const char firsts[] = "source queue sink";
static const char *const headings[] = {"Queues", NULL,      "Flow",   "Paths", "Notes",
                                       "Model",  "Signals", "Fluids", "Grid",  "Classics"};
enum { FIRSTS = 3, OWN_HEADING = 1 };
_Static_assert(FIRSTS + COUNT_OF(headings) <= PALETTE_RANKS, "each heading has a rank");

const char *palette_heading(const throng_section_kind *kind)
{
    return kind->palette.heading ? kind->palette.heading : "Your own";
}

size_t palette_rank(const throng_section_kind *kind)
{
    const int first = span_position(span_of(kind->name), firsts);
    if (first >= 0)
        return (size_t)first;
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        if (headings[i] && strcmp(headings[i], palette_heading(kind)) == 0)
            return FIRSTS + i;
    return FIRSTS + OWN_HEADING;
}

static bool holds_word(const char *text, span wanted)
{
    for (span rest = span_of(text ? text : ""); rest.length >= wanted.length;
         rest = span_after(rest, 1))
        if (span_same((span){rest.start, wanted.length}, wanted))
            return true;
    return false;
}

/* At most `zoom` times its size, and no wider than the area. */
static void draw_sample(pen with, const throng_section_kind *kind, box area, double zoom)
{
    arena memory = {0};
    section_look shown;
    if (section_look_make(&memory, kind, NULL, &shown)) {
        const point middle = box_centre(area);
        const double width = shown.form < FORM_ORNAMENT && shown.node.type != THRONG_NODE_PATH
                                 ? diagram_symbol_box(&shown.node, middle).width
                                 : 2 * MACHINE_RADIUS + 60 * (shown.form == FORM_STATION);
        zoom = fmin(zoom, area.width / width);
        cairo_save(with.cr);
        cairo_translate(with.cr, middle.x, middle.y);
        cairo_scale(with.cr, zoom, zoom);
        cairo_new_path(with.cr);
        section_look_draw(with, &shown);
        cairo_restore(with.cr);
    }
    arena_free(&memory);
}

typedef struct {
    ui *face;
    workbench *bench;
    board *own;
    span wanted;
    box column, row;
    double tile_width;
    const char *heading; /* the latest that was shown */
    palette_item best;   /* the one that the search names, or else the first that it finds */
    bool names_only;     /* some kind's name has what is searched for */
} display;

static void drop(board *own, const ui *face, workbench *bench, palette_item what)
{
    board_follow(own, bench);
    if (box_holds(own->area, face->pointer))
        board_place(own, bench, what,
                    board_snap(own, metres_at(&own->plan, board_to_diagram(own, face->pointer)),
                               face->event.alt),
                    board_aim_plainly(own, face->pointer), NO_SECTION);
}

static void obey_tile(display *shop, box tile, widget_id id, palette_item what, const char *hint)
{
    ui *face = shop->face;
    board *own = shop->own;
    const bool was_pressed = face->pressed == id;
    const bool clicked = ui_touch(face, id, tile, hint), is_pressed = face->pressed == id;
    if (is_pressed && !was_pressed) {
        own->carried = what;
        own->taken_at = face->pointer;
    }
    if (is_pressed && ui_take_key(face, KEY_ESCAPE)) {
        face->pressed = 0;
        own->is_carrying = false;
    } else if (is_pressed) {
        own->is_carrying |= point_distance(own->taken_at, face->pointer) > least_drag;
    } else if (was_pressed) {
        own->is_carrying = false;
        if (clicked)
            board_place_anywhere(own, shop->bench, what);
        else
            drop(own, face, shop->bench, what);
    }
}

static void run_tile(display *shop, palette_item what, const char *name, const char *heading)
{
    ui *face = shop->face;
    const bool is_named = holds_word(name, shop->wanted);
    if (!is_named && (shop->names_only || !(holds_word(heading, shop->wanted) ||
                                            holds_word(what.kind->help, shop->wanted))))
        return;
    if (!shop->best.kind || span_is(shop->wanted, name))
        shop->best = what;
    if (!shop->heading || strcmp(shop->heading, heading) != 0) {
        ui_text(face, box_inset(box_cut_top(&shop->column, 22, 0), 4, 0),
                (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, heading);
        shop->heading = heading;
        shop->row.width = 0;
    }
    if (shop->row.width < shop->tile_width - 0.5)
        shop->row = box_cut_top(&shop->column, tile_height, 0);
    box tile = box_inset(box_cut_left(&shop->row, shop->tile_width, 0), 1.5, 1.5);
    const widget_id id = widget_named(name) + 2 * (1 + (widget_id)what.template_id);
    if (!face->drawing) {
        obey_tile(shop, tile, id, what,
                  what.template_id ? "A subnet: a copy of this template's parts."
                                   : what.kind->help);
    } else if (box_overlaps(tile, face->clip)) {
        ui_fill(face, tile, 6, face->hovered == id ? COLOUR_RULE : COLOUR_PAGE);
        const box label = box_cut_bottom(&tile, 18, 0);
        const bool fits = text_width(face->with, FONT_SMALL, name) <= label.width;
        ui_text(face, label, (text_style){fits ? FONT_SMALL : FONT_TINY, COLOUR_TEXT, ALIGN_CENTRE},
                name);
        draw_sample(face->with, what.kind,
                    box_inset((box){tile.x, tile.y + 2, tile.width, tile.height}, 5, 0), 0.62);
    }
}

static void run_templates(display *shop)
{
    const model_text *ini = shop->bench->ini;
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        if (section->kind != &throng_template_kind || section->id == shop->bench->inside)
            continue;
        char name[THRONG_MESSAGE_SIZE];
        snprintf(name, sizeof name, "%.*s", SHOWN(section->name));
        run_tile(shop, (palette_item){&throng_subnet_kind, section->id}, name, "Sub-networks");
    }
}

void palette_pane(ui *face, box area, workbench *bench, board *drawing)
{
    const button search = {"Find a symbol", "palette search",
                           .hint = "Narrows the palette; Enter adds the best match"};
    const field_news news =
        ui_field(face, box_inset(box_cut_top(&area, 38, 0), 8, 6), &drawing->search, search);
    display shop = {face, bench, drawing, span_trim(span_of(editor_text(&drawing->search.line))),
                    .column = ui_scroll_begin(face, &drawing->shelves, box_inset(area, 4, 0))};
    shop.tile_width = shop.column.width / fmax(1, floor(shop.column.width / least_tile_width));
    drawing->is_carrying &= face->pressed != 0;
    for (const throng_section_kind *const *kind = model_text_kinds(bench->ini); *kind; kind++)
        shop.names_only |= holds_word((*kind)->name, shop.wanted);
    for (size_t rank = 0; rank < PALETTE_RANKS; rank++) {
        if (rank == FIRSTS + OWN_HEADING)
            run_templates(&shop);
        for (const throng_section_kind *const *kind = model_text_kinds(bench->ini); *kind; kind++)
            if (palette_rank(*kind) == rank)
                run_tile(&shop, (palette_item){*kind, NO_SECTION}, (*kind)->name,
                         palette_heading(*kind));
    }
    if (!shop.best.kind)
        ui_paragraph(face, &shop.column, COLOUR_MUTED, "No symbol has that in its name or help.");
    ui_scroll_end(face, &drawing->shelves, shop.column);
    if (news == FIELD_ENTERED && shop.wanted.length && shop.best.kind) {
        board_place_anywhere(drawing, bench, shop.best);
        editor_set(&drawing->search.line, "");
        ui_focus(face, NULL);
    }
}

void board_draw_carried(ui *face, box window, const board *drawing)
{
    if (!drawing->is_carrying || !box_holds(window, face->pointer))
        return;
    const network_drawing *network = &drawing->plan.network;
    const bool is_over = box_holds(network->window, face->pointer);
    const throng_point place = board_snap(
        drawing, metres_at(&drawing->plan, board_to_diagram(drawing, face->pointer)), false);
    draw_sample(face->with, drawing->carried.kind,
                box_around(is_over ? board_on_screen(drawing, place) : face->pointer, 1e4, 0),
                is_over ? fmax(0.4, network->zoom) : 0.8);
}
