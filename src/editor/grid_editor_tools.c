/* The column beside the map: a brush for each thing that can be painted, and how it paints. */
#include "editor/grid_editor.h"

#include "draw/numerals.h"
#include "draw/raster.h"

#include <math.h>
#include <string.h>

static const double swatch_room = 22, row_height = 26, gap = 4;

static void draw_swatch(ui *face, point at, const grid_editor *editor, const grid_section *who)
{
    const throng_pigment pigment = who->paint->pigment;
    if (pigment != THRONG_CREATURE_PIGMENT)
        ui_fill(face, box_around(at, 13, 13), 3,
                pigment == THRONG_LAND_PIGMENT
                    ? rgb_mix(THRONG_LAND_COLOUR, COLOUR_TEXT, 0.2)
                    : rgb_mix(ground_colour(UINT8_MAX), who->kind->palette.colour, 0.5));
    else if (face->drawing && editor->frame)
        shape_draw(face->with.cr, &editor->looks[picture_brushwork(editor, who).look], at, 13, 0);
}

/* Such as "food" for the one sea, but "grass" for a field and "salps A" for a category. */
static void name_brush(const grid_section *who, char *label, size_t size)
{
    if (who->paint->pigment != THRONG_CREATURE_PIGMENT && who->kind->single)
        snprintf(label, size, "%s", who->paint->name);
    else
        grid_section_label(who, label, size);
}

static void offer_brush(ui *face, box *column, workbench *bench, grid_editor *editor,
                        const grid_section *who)
{
    char label[2 * GRID_SECTION_NAME_SIZE], name[sizeof label + 8], hint[sizeof label + 64];
    name_brush(who, label, sizeof label);
    snprintf(name, sizeof name, "brush %s", label);
    snprintf(hint, sizeof hint,
             who->paint->pigment == THRONG_CREATURE_PIGMENT ? "Paint founders of %s" : "Paint %s",
             label);
    box chip = box_cut_top(column, row_height, gap);
    if (ui_button(face, chip,
                  (button){"", name, .hint = hint, .lit = grid_section_is(who, &editor->brush)})) {
        brush_choose(editor, who);
        window_open(editor, who);
        if (who->id != NO_SECTION)
            workbench_select(bench, &who->id, 1);
    }
    box_cut_left(&chip, 3, 0);
    draw_swatch(face, box_centre(box_cut_left(&chip, swatch_room, 0)), editor, who);
    ui_text(face, chip, (text_style){FONT_BODY, COLOUR_TEXT, ALIGN_LEFT}, label);
}

/* The left or the right half of a row, which is cut from the column for the left. */
static box next_half(box *column, box *row)
{
    if (row->width < gap)
        *row = box_cut_top(column, row_height, gap);
    return box_cut_left(row, (column->width - gap) / 2, gap);
}

static void offer_tools(ui *face, box *column, grid_editor *editor)
{
    static const button tools[] = {
        [TOOL_PEN] = {"Pen", .hint = "Paint wherever the pointer goes"},
        [TOOL_LINE] = {"Line", .hint = "Drag from one end to the other"},
        [TOOL_RECTANGLE] = {"Box", .hint = "Drag from corner to corner"},
        [TOOL_HAND] = {"Pan", .hint = "Drag the map, as the right button always does"}};
    box row = {0};
    for (painting_tool tool = TOOL_PEN; tool <= TOOL_HAND; tool++) {
        button def = tools[tool];
        def.lit = editor->tool == tool;
        if (ui_button(face, next_half(column, &row), def))
            editor->tool = tool;
    }
    editor->erases ^= ui_toggle(
        face, box_cut_top(column, row_height, gap),
        (button){"Erase", .hint = "Take away what this brush paints", .lit = editor->erases});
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

static void offer_size(ui *face, box *column, grid_editor *editor)
{
    int32_t *size = &editor->sizes[editor->brush.paint->pigment];
    const double largest = fmax(30, fmin(editor->scenery.width, editor->scenery.height) / 3);
    double share = log(*size) / log(largest);
    const button def = {"Size", "brush size", .hint = "The brush's width, in locations",
                        .disabled = editor->tool >= TOOL_RECTANGLE};
    if (offer_slider(face, column, def, &share, numeral_full(*size).text))
        *size = (int32_t)lround(pow(largest, share));
}

static void offer_density(ui *face, box *column, grid_editor *editor, double most)
{
    static const double densities[] = {0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 2, 3, 5, 10};
    size_t count = 1, now = 0;
    for (; count < COUNT_OF(densities) && densities[count] <= most; count++)
        now = densities[count] <= editor->amount ? count : now;
    double share = count > 1 ? (double)now / (double)(count - 1) : 0;
    char words[32];
    snprintf(words, sizeof words, densities[now] <= 1 ? "%g%%" : "%g each",
             densities[now] <= 1 ? 100 * densities[now] : densities[now]);
    const button def = {"Density", "brush amount", .hint = "The share of locations that get one",
                        .disabled = editor->erases};
    if (offer_slider(face, column, def, &share, words))
        editor->amount = densities[lround(share * (double)(count - 1))];
}

static void offer_amount(ui *face, box *column, grid_editor *editor, double most)
{
    const double step = numeral_step(most / 30);
    double share = editor->amount / most;
    const button def = {"Amount", "brush amount", .hint = editor->brush.paint->help,
                        .disabled = editor->erases};
    if (offer_slider(face, column, def, &share, numeral_full(fmin(editor->amount, most)).text))
        editor->amount = fmin(most, step * fmax(1, round(share * most / step)));
}

static void offer_layer(ui *face, box *column, grid_editor *editor)
{
    const int32_t depth = editor->scenery.relief.depth;
    double share = (editor->layer + 1.0) / depth;
    const button def = {"Layer", "brush layer",
                        .hint = "The layer that is shown and painted. With all, food goes in each "
                                "and founders at the surface. Obstacles always fill all."};
    if (offer_slider(face, column, def, &share,
                     editor->layer == THRONG_NO_LAYER ? "all" : numeral_full(editor->layer).text))
        editor->layer = (int32_t)lround(share * depth) - 1;
}

void grid_editor_tools(ui *face, box area, workbench *bench, grid_editor *editor)
{
    box column = ui_scroll_begin(face, &editor->shelf, area);
    ui_heading(face, &column, "Paint");
    for (size_t i = 0; i < editor->sections.count; i++) {
        const grid_section *who = &editor->sections.items[i];
        if (who->paint && picture_brushwork(editor, who).most > 0)
            offer_brush(face, &column, bench, editor, who);
    }
    ui_heading(face, &column, "With");
    offer_tools(face, &column, editor);
    offer_size(face, &column, editor);
    const double most = brush_most(editor);
    if (most > 0 && editor->brush.paint->pigment == THRONG_CREATURE_PIGMENT)
        offer_density(face, &column, editor, most);
    else if (most > 0)
        offer_amount(face, &column, editor, most);
    if (editor->scenery.relief.depth > 1)
        offer_layer(face, &column, editor);
    if (editor->is_zoomed)
        editor->is_zoomed = !ui_button(face, box_cut_top(&column, row_height, gap),
                                       (button){"Show all", .hint = "Zoom out to the whole grid"});
    ui_scroll_end(face, &editor->shelf, column);
}
