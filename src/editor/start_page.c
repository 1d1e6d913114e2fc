/* The start page: new models, unsaved work and recent files at the left, and the examples. */
#include "editor/builder_state.h"

#include <string.h>

static const double side_width = 326, margin = 24, gap = 14, words_height = 82;

/* Returns whether it was clicked. */
static bool card(ui *face, box area, widget_id id, const char *hint, rgb colour)
{
    const bool hovered = face->hovered == id;
    ui_fill(face, box_inset(area, -1, -1), 9, hovered ? COLOUR_ACCENT : COLOUR_RULE);
    ui_fill(face, area, 8, colour);
    return ui_touch(face, id, area, hint);
}

static bool offer(ui *face, box *column, const char *title, const char *text, rgb colour)
{
    const box area = box_cut_top(column, paragraph_height(face, column->width - 28, text) + 38, 10);
    const bool clicked = card(face, area, widget_named(text), NULL, colour);
    box lines = box_inset(area, 14, 10);
    ui_text(face, box_cut_top(&lines, 20, 3), (text_style){FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT},
            title);
    ui_paragraph(face, &lines, COLOUR_MUTED, text);
    return clicked;
}

static void ask_for(builder *own, action what, const char *path)
{
    own->asked_for = what;
    snprintf(own->pending_path, sizeof own->pending_path, "%s", path);
}

static void recent_rows(builder *own, box *column)
{
    ui *face = &own->face;
    if (own->recents.count)
        ui_heading(face, column, "Recent files");
    for (size_t i = 0; i < own->recents.count; i++) {
        const char *path = own->recents.items[i];
        const widget_id id = widget_named(path);
        box line = box_cut_top(column, 26, 0);
        if (face->hovered == id)
            ui_fill(face, line, 5, COLOUR_RAISED);
        if (ui_touch(face, id, line, path))
            ask_for(own, ACTION_OPEN_FILE, path);
        line = box_inset(line, 6, 0);
        const text_style style = {FONT_BODY, COLOUR_ACCENT, ALIGN_LEFT};
        box_cut_left(&line, ui_text(face, line, style, basename(path)), 10);
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)(basename(path) - path) - 1, path);
        if (line.width > 40)
            ui_text(face, line, (text_style){FONT_SMALL, COLOUR_LINE, ALIGN_RIGHT},
                    basename(folder));
    }
}

static void side_column(builder *own, box *column)
{
    ui *face = &own->face;
    for (size_t i = 0; i < own->rescues.count; i++) {
        char words[PATH_MAX];
        rescue_describe(&own->rescues.items[i], words, sizeof words);
        if (offer(face, column, "Restore unsaved work", words,
                  rgb_mix(COLOUR_PANEL, COLOUR_ITEM, 0.14)))
            ask_for(own, ACTION_RESCUE, own->rescues.items[i].folder);
    }
    if (offer(face, column, "New queue network",
              "Sources, queues and sinks, with paths, signals and fluids. Five steps show the way.",
              rgb_mix(COLOUR_PANEL, COLOUR_ACCENT, 0.2)))
        own->asked_for = ACTION_NEW;
    if (offer(face, column, "New grid",
              "Creatures that move, eat and breed on a map that you paint.", COLOUR_PANEL))
        own->asked_for = ACTION_NEW_GRID;
    if (offer(face, column, "Open a file", "Or drop one on this window.", COLOUR_PANEL))
        own->asked_for = ACTION_OPEN;
    recent_rows(own, column);
}

static void draw_picture(cairo_t *cr, box area, cairo_surface_t *picture)
{
    const double scale = area.width / cairo_image_surface_get_width(picture);
    cairo_save(cr);
    canvas_rounded(cr, (box){area.x, area.y, area.width, area.height + 8}, 8);
    cairo_clip(cr);
    cairo_translate(cr, area.x, area.y);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
}

static void example_card(builder *own, box area, gallery_entry *example)
{
    ui *face = &own->face;
    if (!box_overlaps(area, face->clip))
        return;
    example->is_wanted = true;
    if (card(face, area, widget_named(example->gist), example->gist, COLOUR_PANEL))
        ask_for(own, ACTION_OPEN_EXAMPLE, example->path);
    if (!face->drawing)
        return;
    box words = box_inset(box_cut_bottom(&area, words_height, 0), 10, 5);
    if (example->picture)
        draw_picture(face->with.cr, area, example->picture);
    ui_text(face, box_cut_top(&words, 22, 0), (text_style){FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT},
            example->name.text);
    const text_style style = {FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT};
    const char *rest = example->gist;
    for (int line = 0; line < 2; line++)
        ui_text(face, box_cut_top(&words, 16, 0), style,
                text_wrap(face->with, FONT_SMALL, words.width, &rest).text);
    ui_text(face, box_cut_top(&words, 16, 0), style, rest);
}

static void example_cards(builder *own, box *column)
{
    const size_t across = (size_t)fmax(1, round((column->width + gap) / (THUMBNAIL_WIDTH + gap)));
    const double width = floor((column->width + gap) / (double)across - gap);
    const double height = round(width * THUMBNAIL_HEIGHT / THUMBNAIL_WIDTH) + words_height;
    box row = {0};
    for (size_t i = 0; i < own->examples.entries.count; i++) {
        if (i % across == 0)
            row = box_cut_top(column, height, gap);
        example_card(own, box_cut_left(&row, width, gap), &own->examples.entries.items[i]);
    }
}

static box begin_column(ui *face, scroller *pane, box area, const char *title)
{
    box column = ui_scroll_begin(face, pane, area);
    box_cut_top(&column, margin - 4, 0);
    box_cut_left(&column, margin, 0);
    box_cut_right(&column, 2, 0);
    ui_text(face, box_cut_top(&column, 30, 12), (text_style){FONT_TITLE, COLOUR_TEXT, ALIGN_LEFT},
            title);
    return column;
}

void start_page_run(builder *own, box area)
{
    ui *face = &own->face;
    box side =
        begin_column(face, &own->side_pane, box_cut_left(&area, side_width, 0), "Build a model");
    side_column(own, &side);
    ui_scroll_end(face, &own->side_pane, side);
    if (!own->examples.entries.count)
        return;
    box cards = begin_column(face, &own->examples_pane, area, "Or begin with an example");
    example_cards(own, &cards);
    ui_scroll_end(face, &own->examples_pane, cards);
}
