/* Text through Pango, because cairo alone neither shapes scripts nor looks beyond one font. */
#include "draw/text.h"

#include "base/sanitizer.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <stdlib.h>
#include <string.h>

/* No box is wide enough for more, and shaping a name of any length would take any time. */
enum { MAX_BYTES = 600 };

static const struct {
    double size;
    PangoWeight weight;
} fonts[FONT_COUNT] = {
    [FONT_TINY] = {9.5, PANGO_WEIGHT_NORMAL}, [FONT_SMALL] = {11.5, PANGO_WEIGHT_NORMAL},
    [FONT_BODY] = {13, PANGO_WEIGHT_NORMAL},  [FONT_STRONG] = {13, PANGO_WEIGHT_BOLD},
    [FONT_FIGURE] = {21, PANGO_WEIGHT_BOLD},  [FONT_TITLE] = {21, PANGO_WEIGHT_NORMAL},
};

struct typesetter {
    PangoFontMap *font_map;
    PangoContext *context;
    PangoLayout *lines[FONT_COUNT];
};

static PangoLayout *new_line(PangoContext *context, text_font font)
{
    PangoFontDescription *face = pango_font_description_new();
    pango_font_description_set_family_static(face, "sans-serif");
    pango_font_description_set_absolute_size(face, fonts[font].size * PANGO_SCALE);
    pango_font_description_set_weight(face, fonts[font].weight);

    PangoLayout *line = pango_layout_new(context);
    pango_layout_set_font_description(line, face);
    pango_font_description_free(face);
    pango_layout_set_single_paragraph_mode(line, true);
    pango_layout_set_ellipsize(line, PANGO_ELLIPSIZE_END);
    return line;
}

typesetter *typesetter_create(void)
{
    typesetter *type = calloc(1, sizeof *type);
    if (!type)
        return NULL;
    type->font_map = pango_cairo_font_map_new();
    type->context = pango_font_map_create_context(type->font_map);

    /* Unhinted widths are the same at every scale, so one arrangement serves them all. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(type->context, options);
    cairo_font_options_destroy(options);

    /* Pango starts a thread to find each font, so find them before a run can use up the threads. */
    for (text_font font = 0; font < FONT_COUNT; font++) {
        type->lines[font] = new_line(type->context, font);
        pango_layout_set_text(type->lines[font], "a…", -1);
        pango_layout_get_baseline(type->lines[font]);
    }
    return type;
}

void typesetter_destroy(typesetter *type)
{
    if (!type)
        return;
    for (text_font font = 0; font < FONT_COUNT; font++)
        g_object_unref(type->lines[font]);
    g_object_unref(type->context);
    g_object_unref(type->font_map);
    free(type);
}

/* `width` is in Pango's units, or -1 for no limit. A title is a file's name, so any bytes. */
static PangoLayout *set_line(typesetter *type, text_font font, const char *text, int width)
{
    PangoLayout *line = type->lines[font];
    char *valid = g_utf8_make_valid(text, (gssize)MIN(strlen(text), MAX_BYTES));
    pango_layout_set_text(line, valid, -1);
    g_free(valid);
    pango_layout_set_width(line, width);
    return line;
}

static double width_of(PangoLayout *line)
{
    PangoRectangle logical;
    pango_layout_get_extents(line, NULL, &logical);
    return pango_units_to_double(logical.width);
}

double text_width(pen with, text_font font, const char *text)
{
    return width_of(set_line(with.type, font, text, -1));
}

double text_draw(pen with, box area, text_style style, const char *text)
{
    if (area.width <= 0)
        return 0;
    PangoLayout *line = set_line(with.type, style.font, text, pango_units_from_double(area.width));
    const double width = width_of(line);
    if (width > area.width + 1)
        return 0; /* not even the ellipsis fits */

    const double slack = area.width - width;
    const double indent = style.align == ALIGN_LEFT     ? 0
                          : style.align == ALIGN_CENTRE ? slack / 2
                                                        : slack;
    /* Half the height of a capital, so that all scripts share a baseline. */
    const double baseline = box_centre(area).y + 0.36 * fonts[style.font].size;
    canvas_colour(with.cr, style.colour);
    cairo_move_to(with.cr, round(area.x + indent), round(baseline));
    pango_cairo_show_layout_line(with.cr, pango_layout_get_line_readonly(line, 0));
    cairo_new_path(with.cr);
    return width;
}

#if __has_feature(thread_sanitizer)
/* Pango's own threads share fonts through GLib's futexes, which ThreadSanitizer cannot see. These
 * libraries never call back into ours, so no race of ours is hidden. */
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void)
{
    return "race:libfontconfig.so\nrace:libpangoft2\nrace:libglib-2.0.so\nrace:libgobject-2.0.so\n";
}
#endif
