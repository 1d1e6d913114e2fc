/* The column beside the map: a brush for each thing that can be painted, and how it paints. */
#include "editor/grid_editor.h"

#include "draw/numerals.h"
#include "draw/raster.h"

#include <math.h>
#include <string.h>

static const double swatch_room = 22, row_height = 26, gap = 4;

static void draw_swatch(ui *face, point at, const grid_editor *habitat, const dweller *who)
{
    const throng_pigment pigment = who->paint->pigment;
    if (pigment != THRONG_CREATURE_PIGMENT)
        ui_fill(face, box_around(at, 13, 13), 3,
                pigment == THRONG_LAND_PIGMENT
                    ? rgb_mix(THRONG_LAND_COLOUR, COLOUR_TEXT, 0.2)
                    : rgb_mix(ground_colour(UINT8_MAX), who->kind->palette.colour, 0.5));
    else if (face->drawing && habitat->frame)
        shape_draw(face->with.cr, &habitat->looks[picture_brushwork(habitat, who).look], at, 13, 0);
}

/* Such as "food" for the one sea, but "grass" for a field and "salps A" for a category. */
static void name_brush(const dweller *who, char *label, size_t size)
{
    if (who->paint->pigment != THRONG_CREATURE_PIGMENT && who->kind->single)
        snprintf(label, size, "%s", who->paint->name);
    else
        dweller_label(who, label, size);
}

static void offer_brush(ui *face, box *column, workbench *bench, grid_editor *habitat,
                        const dweller *who)
{
    char label[2 * DWELLER_NAME_SIZE], name[sizeof label + 8], hint[sizeof label + 64];
    name_brush(who, label, sizeof label);
    snprintf(name, sizeof name, "brush %s", label);
    snprintf(hint, sizeof hint,
             who->paint->pigment == THRONG_CREATURE_PIGMENT ? "Paint founders of %s" : "Paint %s",
             label);
    box chip = box_cut_top(column, row_height, gap);
    if (ui_button(face, chip,
                  (button){"", name, .hint = hint, .lit = dweller_is(who, &habitat->brush)})) {
        brush_choose(habitat, who);
        window_open(habitat, who);
        if (who->id != NO_PASSAGE)
            workbench_select(bench, &who->id, 1);
    }
    box_cut_left(&chip, 3, 0);
    draw_swatch(face, box_centre(box_cut_left(&chip, swatch_room, 0)), habitat, who);
    ui_text(face, chip, (text_style){FONT_BODY, COLOUR_TEXT, ALIGN_LEFT}, label);
}

/* The left or the right half of a row, which is cut from the column for the left. */
static box next_half(box *column, box *row)
{
    if (row->width < gap)
        *row = box_cut_top(column, row_height, gap);
    return box_cut_left(row, (column->width - gap) / 2, gap);
}

static void offer_tools(ui *face, box *column, grid_editor *habitat)
{
    static const button tools[] = {
        [TOOL_PEN] = {"Pen", .hint = "Paint wherever the pointer goes"},
        [TOOL_LINE] = {"Line", .hint = "Drag from one end to the other"},
        [TOOL_RECTANGLE] = {"Box", .hint = "Drag from corner to corner"},
        [TOOL_HAND] = {"Pan", .hint = "Drag the map, as the right button always does"}};
    box row = {0};
    for (painting_tool tool = TOOL_PEN; tool <= TOOL_HAND; tool++) {
        button def = tools[tool];
        def.lit = habitat->tool == tool;
        if (ui_button(face, next_half(column, &row), def))
            habitat->tool = tool;
    }
    habitat->erases ^= ui_toggle(
        face, box_cut_top(column, row_height, gap),
        (button){"Erase", .hint = "Take away what this brush paints", .lit = habitat->erases});
}

/* A label, its value in words, and a slider. Returns whether `share` was set. */
static bool offer_slider(ui *face, box *column, button def, double *share, const char *value)
{
    const box words = box_cut_top(column, UI_LINE_HEIGHT, 0);
    ui_text(face, words, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, def.label);
    ui_text(face, words,
            (text_style){FONT_SMALL, def.disabled ? COLOUR_LINE : COLOUR_TEXT, ALIGN_RIGHT}, value);
    return ui_slider(face, box_cut_top(column, 20, 6), share, def) != SLIDER_QUIET;
}

static void offer_size(ui *face, box *column, grid_editor *habitat)
{
    int32_t *size = &habitat->sizes[habitat->brush.paint->pigment];
    const double largest = fmax(30, fmin(habitat->scenery.width, habitat->scenery.height) / 3);
    double share = log(*size) / log(largest);
    const button def = {"Size", "brush size", .hint = "The brush's width, in locations",
                        .disabled = habitat->tool >= TOOL_RECTANGLE};
    if (offer_slider(face, column, def, &share, numeral_full(*size).text))
        *size = (int32_t)lround(pow(largest, share));
}

static void offer_density(ui *face, box *column, grid_editor *habitat, double most)
{
    static const double densities[] = {0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 2, 3, 5, 10};
    size_t count = 1, now = 0;
    for (; count < COUNT_OF(densities) && densities[count] <= most; count++)
        now = densities[count] <= habitat->amount ? count : now;
    double share = count > 1 ? (double)now / (double)(count - 1) : 0;
    char words[32];
    snprintf(words, sizeof words, densities[now] <= 1 ? "%g%%" : "%g each",
             densities[now] <= 1 ? 100 * densities[now] : densities[now]);
    const button def = {"Density", "brush amount", .hint = "The share of locations that get one",
                        .disabled = habitat->erases};
    if (offer_slider(face, column, def, &share, words))
        habitat->amount = densities[lround(share * (double)(count - 1))];
}

static void offer_amount(ui *face, box *column, grid_editor *habitat, double most)
{
    const double step = numeral_step(most / 30);
    double share = habitat->amount / most;
    const button def = {"Amount", "brush amount", .hint = habitat->brush.paint->help,
                        .disabled = habitat->erases};
    if (offer_slider(face, column, def, &share, numeral_full(fmin(habitat->amount, most)).text))
        habitat->amount = fmin(most, step * fmax(1, round(share * most / step)));
}

static void offer_layer(ui *face, box *column, grid_editor *habitat)
{
    const int32_t depth = habitat->scenery.relief.depth;
    double share = (habitat->layer + 1.0) / depth;
    const button def = {"Layer", "brush layer",
                        .hint = "The layer that is shown and painted. With all, food goes in each "
                                "and founders at the surface. Obstacles always fill all."};
    if (offer_slider(face, column, def, &share,
                     habitat->layer == THRONG_NO_LAYER ? "all" : numeral_full(habitat->layer).text))
        habitat->layer = (int32_t)lround(share * depth) - 1;
}

void grid_editor_tools(ui *face, box area, workbench *bench, grid_editor *habitat)
{
    box column = ui_scroll_begin(face, &habitat->shelf, area);
    ui_heading(face, &column, "Paint");
    for (size_t i = 0; i < habitat->dwellers.count; i++) {
        const dweller *who = &habitat->dwellers.items[i];
        if (who->paint && picture_brushwork(habitat, who).most > 0)
            offer_brush(face, &column, bench, habitat, who);
    }
    ui_heading(face, &column, "With");
    offer_tools(face, &column, habitat);
    offer_size(face, &column, habitat);
    const double most = brush_most(habitat);
    if (most > 0 && habitat->brush.paint->pigment == THRONG_CREATURE_PIGMENT)
        offer_density(face, &column, habitat, most);
    else if (most > 0)
        offer_amount(face, &column, habitat, most);
    if (habitat->scenery.relief.depth > 1)
        offer_layer(face, &column, habitat);
    if (habitat->is_zoomed)
        habitat->is_zoomed = !ui_button(face, box_cut_top(&column, row_height, gap),
                                        (button){"Show all", .hint = "Zoom out to the whole grid"});
    ui_scroll_end(face, &habitat->shelf, column);
}
