/* The options of the grid's view and the network's. */
#include "draw/viewpoint_labels.h"
#include "screen/panels.h"
#include "screen/toolbar.h"
#include "screen/viewpoint_commands.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double row_height = 24;

void view_panel_fill(text_field *mark_every, const console *desk)
{
    const network_view *network = scene_network(desk->run->picture);
    char text[16] = "";
    if (network && network_view_options(network).mark_every > 0)
        snprintf(text, sizeof text, "%" PRIu32, network_view_options(network).mark_every);
    *mark_every = (text_field){0};
    editor_set(&mark_every->line, text);
}

/* Names come from the model, so the group keeps them apart from other widgets'. */
static bool choose(ui *face, box *column, const char *group, const char *label, bool chosen)
{
    char name[INPUT_TEXT_SIZE];
    snprintf(name, sizeof name, "%s %s", group, label);
    return ui_choice(face, box_cut_top(column, row_height, 0),
                     (button){label, name, .lit = chosen}) &&
           !chosen;
}

static void camera_rows(ui *face, console *desk, box *column)
{
    box row = box_cut_top(column, 38, 8);
    const double width = (row.width - 8) / 3;
    for (command order = COMMAND_ZOOM_IN; order <= COMMAND_FIT; order++)
        if (ui_button(face, box_cut_left(&row, width, 4), button_for(desk, order)))
            console_obey(desk, order);
    panel_toggle(face, desk, column, COMMAND_LABELS);
    panel_toggle(face, desk, column, COMMAND_FOLLOW);
}

static void viewpoint_rows(ui *face, console *desk, box *column, const throng_scenery *scenery)
{
    throng_viewpoint *view = &desk->focus.viewpoint;
    ui_heading(face, column, "Viewpoint");
    for (throng_side side = 0; side < THRONG_SIDES; side++) {
        const throng_viewpoint turned = viewpoint_turned(scenery, *view, side);
        if (choose(face, column, "side", viewpoint_in_words(scenery, turned).side,
                   view->side == side)) {
            *view = turned;
            console_refocus(desk);
        }
    }
    panel_toggle(face, desk, column, COMMAND_SLICE);
    box row = box_cut_top(column, 38, 4);
    const double width = (row.width - 4) / 2;
    for (command order = COMMAND_LAST_SLICE; order <= COMMAND_NEXT_SLICE; order++)
        if (ui_button(face, box_cut_left(&row, width, 4), button_for(desk, order)))
            console_obey(desk, order);
}

static void grid_rows(ui *face, console *desk, box *column)
{
    const throng_scenery *scenery = throng_scenery_of(desk->run->sim);
    const bool characters = console_has_on(desk, COMMAND_CHARACTERS);
    if (scenery->relief.depth > 1)
        viewpoint_rows(face, desk, column, scenery);
    ui_heading(face, column, "Creatures");
    const bool to_shapes = choose(face, column, "mode", "PIX: shapes", !characters);
    if (choose(face, column, "mode", "CHAR: a glyph for each state", characters) || to_shapes)
        console_obey(desk, COMMAND_CHARACTERS);
    if (scenery->ground_count == 0)
        return;
    ui_heading(face, column, "Heat map");
    for (size_t i = 0; i <= scenery->ground_count; i++) {
        const bool none = i == scenery->ground_count;
        if (choose(face, column, none ? "no field" : "field",
                   none ? "none" : scenery->grounds[i].label, desk->focus.ground == i)) {
            desk->focus.ground = i;
            console_refocus(desk);
        }
    }
}

static bool colour_rows(ui *face, const throng_scenery *scenery, box *column,
                        network_options *options)
{
    bool changed = false;
    ui_heading(face, column, "Colour items by");
    for (size_t i = 0; i < COLOUR_BY_ATTRIBUTE + scenery->attribute_count; i++) {
        const bool by_attribute = i >= COLOUR_BY_ATTRIBUTE;
        const item_colouring colouring = by_attribute ? COLOUR_BY_ATTRIBUTE : (item_colouring)i;
        const size_t attribute = by_attribute ? i - COLOUR_BY_ATTRIBUTE : options->attribute;
        const char *label = by_attribute            ? scenery->attributes[attribute]
                            : i == COLOUR_BY_SOURCE ? "source"
                                                    : "sink";
        if (choose(face, column, by_attribute ? "attribute" : "end", label,
                   options->colouring == colouring && options->attribute == attribute)) {
            options->colouring = colouring;
            options->attribute = attribute;
            changed = true;
        }
    }
    return changed;
}

static bool mark_row(text_field *field, ui *face, box *column, network_options *options)
{
    const button def = {"none", "Mark every", .hint = "Rings every Nth item of each source"};
    if (panel_field(face, column, field, def, "items") == FIELD_QUIET)
        return false;
    char *rest = NULL;
    const long long every = strtoll(field->line.text, &rest, 10);
    field->faulty = rest[strspn(rest, " ")] || every < 0 || every > UINT32_MAX;
    options->mark_every = field->faulty ? 0 : (uint32_t)every;
    return true;
}

static void fold_rows(ui *face, console *desk, box *column, network_view *network)
{
    const size_t count = network_view_group_count(network);
    if (count > 0)
        ui_heading(face, column, "Fold sub-networks");
    for (size_t group = 0; group < count; group++) {
        const box row = box_cut_top(column, row_height, 0);
        if (!box_overlaps(row, face->clip))
            continue;
        char name[32];
        snprintf(name, sizeof name, "fold %zu", group);
        const bool folded = network_view_is_folded(network, group);
        if (ui_toggle(face, row,
                      (button){network_view_group_name(network, group), name, .lit = folded})) {
            network_view_fold(network, group, !folded);
            desk->outdated |= SCENE_NETWORK;
        }
    }
}

void view_panel_run(text_field *mark_every, ui *face, console *desk, box *column)
{
    camera_rows(face, desk, column);
    if (scene_grid(desk->run->picture))
        grid_rows(face, desk, column);
    network_view *network = scene_network(desk->run->picture);
    if (!network)
        return;
    const throng_scenery *scenery = throng_scenery_of(desk->run->sim);
    const bool has_items = throng_station_count(scenery) > 0;
    ui_heading(face, column, has_items ? "Network" : "Diagram");
    panel_toggle(face, desk, column, COMMAND_AVERAGE);
    box_cut_top(column, 4, 0);
    network_options options = network_view_options(network);
    const bool marked = has_items && mark_row(mark_every, face, column, &options);
    if ((has_items && colour_rows(face, scenery, column, &options)) || marked) {
        network_view_configure(network, options);
        desk->outdated |= SCENE_NETWORK;
    }
    fold_rows(face, desk, column, network);
}
