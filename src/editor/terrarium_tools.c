/* The bar above the map: a brush for each thing that can be painted, and how it paints. */
#include "editor/terrarium.h"

#include "draw/numerals.h"
#include "draw/raster.h"

#include <math.h>
#include <string.h>

static const double swatch_room = 22;

static void draw_swatch(ui *face, point at, const terrarium *habitat, const dweller *who)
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

static void offer_brush(ui *face, box *area, box *row, workbench *bench, terrarium *habitat,
                        const dweller *who)
{
    char label[2 * DWELLER_NAME_SIZE], name[sizeof label + 8], hint[sizeof label + 64];
    name_brush(who, label, sizeof label);
    snprintf(name, sizeof name, "brush %s", label);
    snprintf(hint, sizeof hint,
             who->paint->pigment == THRONG_CREATURE_PIGMENT ? "Paint founders of %s" : "Paint %s",
             label);
    box chip = flow_next(area, row, text_width(face->with, FONT_BODY, label) + swatch_room + 14);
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

static bool offer(ui *face, box *area, box *row, button def)
{
    return ui_button(face, flow_next(area, row, text_width(face->with, FONT_BODY, def.label) + 18),
                     def);
}

static void offer_tools(ui *face, box *area, box *row, terrarium *habitat)
{
    static const button tools[] = {
        [TOOL_PEN] = {"Pen", .hint = "Paint wherever the pointer goes"},
        [TOOL_LINE] = {"Line", .hint = "Drag from one end to the other"},
        [TOOL_RECTANGLE] = {"Rectangle", .hint = "Drag from corner to corner"},
        [TOOL_HAND] = {"Pan", .hint = "Drag the map, as the right button always does"}};
    for (painting_tool tool = TOOL_PEN; tool <= TOOL_HAND; tool++) {
        button def = tools[tool];
        def.lit = habitat->tool == tool;
        if (offer(face, area, row, def))
            habitat->tool = tool;
    }
    box_cut_left(row, 8, 0);
    habitat->erases ^= offer(
        face, area, row,
        (button){"Erase", .hint = "Take away what this brush paints", .lit = habitat->erases});
    habitat->is_zoomed &=
        !offer(face, area, row,
               (button){"Fit", .hint = "Show the whole grid", .disabled = !habitat->is_zoomed});
}

/* A label, a slider, and its value in words. Returns whether `share` was set. */
static bool offer_slider(ui *face, box *area, box *row, button def, double *share,
                         const char *value)
{
    const double label_width = text_width(face->with, FONT_SMALL, def.label) + 10;
    box place = flow_next(area, row, label_width + 140);
    ui_text(face, box_cut_left(&place, label_width, 4),
            (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT}, def.label);
    ui_text(face, box_cut_right(&place, 40, 3),
            (text_style){FONT_SMALL, def.disabled ? COLOUR_LINE : COLOUR_TEXT, ALIGN_LEFT}, value);
    return ui_slider(face, place, share, def) != SLIDER_QUIET;
}

static void offer_size(ui *face, box *area, box *row, terrarium *habitat)
{
    int32_t *size = &habitat->sizes[habitat->brush.paint->pigment];
    const double largest = fmax(30, fmin(habitat->scenery.width, habitat->scenery.height) / 3);
    double share = log(*size) / log(largest);
    const button def = {"Size", "brush size", .hint = "The brush's width, in locations",
                        .disabled = habitat->tool >= TOOL_RECTANGLE};
    if (offer_slider(face, area, row, def, &share, numeral_full(*size).text))
        *size = (int32_t)lround(pow(largest, share));
}

static void offer_density(ui *face, box *area, box *row, terrarium *habitat, double most)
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
    if (offer_slider(face, area, row, def, &share, words))
        habitat->amount = densities[lround(share * (double)(count - 1))];
}

static void offer_amount(ui *face, box *area, box *row, terrarium *habitat, double most)
{
    const double step = numeral_step(most / 30);
    double share = habitat->amount / most;
    const button def = {"Amount", "brush amount", .hint = habitat->brush.paint->help,
                        .disabled = habitat->erases};
    if (offer_slider(face, area, row, def, &share, numeral_full(fmin(habitat->amount, most)).text))
        habitat->amount = fmin(most, step * fmax(1, round(share * most / step)));
}

static void offer_layer(ui *face, box *area, box *row, terrarium *habitat)
{
    const int32_t depth = habitat->scenery.relief.depth;
    double share = (habitat->layer + 1.0) / depth;
    const button def = {"Layer", "brush layer",
                        .hint = "The layer that is shown and painted. With all, food goes in each "
                                "and founders at the surface. Obstacles always fill all."};
    if (offer_slider(face, area, row, def, &share,
                     habitat->layer == THRONG_NO_LAYER ? "all" : numeral_full(habitat->layer).text))
        habitat->layer = (int32_t)lround(share * depth) - 1;
}

void terrarium_tools(ui *face, box *area, workbench *bench, terrarium *habitat)
{
    box row = {0};
    for (size_t i = 0; i < habitat->dwellers.count; i++) {
        const dweller *who = &habitat->dwellers.items[i];
        if (who->paint && picture_brushwork(habitat, who).most > 0)
            offer_brush(face, area, &row, bench, habitat, who);
    }
    row = (box){0};
    offer_tools(face, area, &row, habitat);
    /* The sliders have a row of their own, so that a change of brush does not move the map. */
    row = (box){0};
    offer_size(face, area, &row, habitat);
    if (habitat->scenery.relief.depth > 1)
        offer_layer(face, area, &row, habitat);
    const double most = brush_most(habitat);
    if (most > 0 && habitat->brush.paint->pigment == THRONG_CREATURE_PIGMENT)
        offer_density(face, area, &row, habitat, most);
    else if (most > 0)
        offer_amount(face, area, &row, habitat, most);
}
