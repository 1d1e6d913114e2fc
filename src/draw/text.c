/* Orders a line with FriBidi, and shapes each run of one font, script and direction with HarfBuzz.
 * Pango would do it all, but it starts threads, and aborts when they or memory run out. */
#include "draw/text.h"

#include "base/utf8.h"
#include "draw/fonts.h"

#include <fribidi.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* No box is wide enough for more. */
enum { MAX_CHARACTERS = 256, MAX_GLYPHS = 3 * MAX_CHARACTERS };
enum { ELLIPSIS = 0x2026, REPLACEMENT = 0xfffd };

static const struct {
    double size;
    bool bold;
} fonts[FONT_COUNT] = {
    [FONT_TINY] = {9.5, false}, [FONT_SMALL] = {11.5, false}, [FONT_BODY] = {13, false},
    [FONT_STRONG] = {13, true}, [FONT_FIGURE] = {21, true},   [FONT_TITLE] = {21, false},
};

typedef struct {
    const typeface *face;
    hb_script_t script;
} run_style;

struct typesetter {
    font_family families[2]; /* by boldness */
    hb_buffer_t *buffer;
    cairo_font_options_t *options;
    bool exact;
    text_listener *listener;
    void *listener_context;

    /* The line in hand. */
    uint32_t characters[MAX_CHARACTERS];
    uint8_t encoded[4 * MAX_CHARACTERS + 1];
    int length;
    cairo_glyph_t glyphs[MAX_GLYPHS];
    const typeface *faces[MAX_GLYPHS];
    int glyph_count;
    double width;
    /* Where each character's cluster begins and ends as it is read; NAN after a cluster's first. */
    double leads[MAX_CHARACTERS], trails[MAX_CHARACTERS];
};

typesetter *typesetter_create(void)
{
    typesetter *type = calloc(1, sizeof *type);
    if (!type)
        return NULL;
    type->buffer = hb_buffer_create();
    type->options = cairo_font_options_create();
    cairo_font_options_set_antialias(type->options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(type->options, CAIRO_HINT_STYLE_SLIGHT);
    if (hb_buffer_pre_allocate(type->buffer, MAX_GLYPHS) &&
        font_family_find(&type->families[false], false) &&
        font_family_find(&type->families[true], true))
        return type;
    typesetter_destroy(type);
    return NULL;
}

void typesetter_suit_print(typesetter *type)
{
    type->exact = true;
    cairo_font_options_set_hint_style(type->options, CAIRO_HINT_STYLE_NONE);
}

/* cairo puts glyphs on whole pixels, and would space them unevenly otherwise. */
static double snap(const typesetter *type, double length)
{
    return type->exact ? length : round(length);
}

void typesetter_destroy(typesetter *type)
{
    if (!type)
        return;
    font_family_release(&type->families[false]);
    font_family_release(&type->families[true]);
    cairo_font_options_destroy(type->options);
    hb_buffer_destroy(type->buffer);
    free(type);
}

/* A title is a file's name, so it may hold any bytes. */
static void decode(typesetter *type, const char *text)
{
    for (type->length = 0; *text && type->length < MAX_CHARACTERS;) {
        int32_t character = 0;
        const utf8proc_ssize_t taken = utf8proc_iterate((const uint8_t *)text, -1, &character);
        text += taken > 0 ? taken : 1;
        character = taken > 0 ? character : REPLACEMENT;
        type->characters[type->length++] = character < ' ' ? ' ' : (uint32_t)character;
    }
}

/* Digits and spaces go with the script before them, and accents with its font too. */
static void choose_styles(typesetter *type, text_font font, run_style *styles)
{
    run_style style = {NULL, HB_SCRIPT_LATIN};
    for (int i = 0; i < type->length; i++) {
        const uint32_t character = type->characters[i];
        const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
        if (script != HB_SCRIPT_INHERITED || i == 0)
            style.face = font_family_face(&type->families[fonts[font].bold], character);
        if (script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_COMMON)
            style.script = script;
        styles[i] = style;
    }
}

static void append_run(typesetter *type, int first, int count, run_style style, bool backwards,
                       double size)
{
    hb_buffer_clear_contents(type->buffer);
    hb_buffer_add_utf32(type->buffer, type->characters, type->length, (unsigned)first, count);
    hb_buffer_set_script(type->buffer, style.script);
    hb_buffer_set_direction(type->buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_shape(style.face->shaper, type->buffer, NULL, 0);

    unsigned shaped = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(type->buffer, &shaped);
    const hb_glyph_position_t *moves = hb_buffer_get_glyph_positions(type->buffer, NULL);
    const double scale = size / style.face->em;

    for (unsigned i = 0; i < shaped && type->glyph_count < MAX_GLYPHS; i++) {
        double *left = &(backwards ? type->trails : type->leads)[glyphs[i].cluster];
        if (isnan(*left))
            *left = type->width;
        type->faces[type->glyph_count] = style.face;
        type->glyphs[type->glyph_count++] =
            (cairo_glyph_t){glyphs[i].codepoint, type->width + scale * moves[i].x_offset,
                            -scale * moves[i].y_offset};
        type->width += snap(type, scale * moves[i].x_advance);
        (backwards ? type->leads : type->trails)[glyphs[i].cluster] = type->width;
    }
}

static void shape(typesetter *type, text_font font)
{
    type->glyph_count = 0;
    type->width = 0;
    for (int i = 0; i < type->length; i++)
        type->leads[i] = type->trails[i] = NAN;
    FriBidiParType direction = FRIBIDI_PAR_ON;
    FriBidiStrIndex order[MAX_CHARACTERS]; /* the characters, from left to right */
    FriBidiLevel levels[MAX_CHARACTERS];
    run_style styles[MAX_CHARACTERS] = {0};
    if (!fribidi_log2vis(type->characters, type->length, &direction, NULL, NULL, order, levels))
        return;
    choose_styles(type, font, styles);

    for (int left = 0, count = 0; left < type->length; left += count) {
        const int start = order[left];
        const bool backwards = FRIBIDI_LEVEL_IS_RTL(levels[start]);
        for (count = 1; left + count < type->length; count++) {
            const int next = order[left + count];
            if (next != start + (backwards ? -count : count) || levels[next] != levels[start] ||
                styles[next].face != styles[start].face ||
                styles[next].script != styles[start].script)
                break;
        }
        if (styles[start].face)
            append_run(type, backwards ? start - count + 1 : start, count, styles[start], backwards,
                       fonts[font].size);
    }
}

double text_width(pen with, text_font font, const char *text)
{
    decode(with.type, text);
    shape(with.type, font);
    return with.type->width;
}

wrapped_line text_wrap(pen with, text_font font, double width, const char **rest)
{
    const char *text = *rest;
    wrapped_line line;
    size_t fits = 0;
    for (size_t end = 0; text[end] && text[end] != '\n'; fits = end) {
        end += strspn(text + end, " ");
        end += strcspn(text + end, " \n");
        snprintf(line.text, sizeof line.text, "%.*s", (int)end, text);
        if (fits > 0 && text_width(with, font, line.text) > width)
            break;
    }
    snprintf(line.text, sizeof line.text, "%.*s", (int)fits, text);
    *rest = text + fits + strspn(text + fits, " \n");
    return line;
}

static int characters_before(const typesetter *type, const char *text, size_t offset)
{
    int count = 0;
    for (size_t i = 0; i < offset && count < type->length; i++)
        count += !utf8_continues(text[i]);
    return count;
}

/* Where a character begins or ends. Those of a ligature share its width. */
static double edge_of(const typesetter *type, int character, bool is_end)
{
    int first = character, end = character + 1;
    while (first > 0 && isnan(type->leads[first]))
        first--;
    while (end < type->length && isnan(type->leads[end]))
        end++;
    const double share = (double)(character + is_end - first) / (end - first);
    return fmax(0, type->leads[first] + share * (type->trails[first] - type->leads[first]));
}

double text_caret(pen with, text_font font, const char *text, size_t offset)
{
    text_width(with, font, text);
    const int before = characters_before(with.type, text, offset);
    return before < with.type->length ? edge_of(with.type, before, false)
           : before > 0               ? edge_of(with.type, before - 1, true)
                                      : 0;
}

void text_highlight(pen with, box area, text_style style, const char *text, size_t from, size_t to)
{
    text_width(with, style.font, text);
    const int end = characters_before(with.type, text, to);
    for (int i = characters_before(with.type, text, from); i < end; i++) {
        const double one = edge_of(with.type, i, false), other = edge_of(with.type, i, true);
        cairo_rectangle(with.cr, area.x + fmin(one, other), area.y, fabs(other - one), area.height);
    }
    canvas_colour(with.cr, style.colour);
    cairo_fill(with.cr);
}

static void elide(typesetter *type, text_font font, double room)
{
    while (type->width > room && type->length > 0) {
        /* Generously by proportion while it is far too long, and then one by one. */
        type->length = (int)fmin(type->length - 1, 2 + 1.3 * type->length * room / type->width);
        if (type->length > 0)
            type->characters[type->length - 1] = ELLIPSIS;
        shape(type, font);
    }
}

void typesetter_listen(typesetter *type, text_listener *listener, void *context)
{
    type->listener = listener;
    type->listener_context = context;
}

/* cairo refuses all of these, and XML two of them. */
static bool is_noncharacter(int32_t character)
{
    return (character & 0xfffe) == 0xfffe || (character >= 0xfdd0 && character <= 0xfdef);
}

/* The line in hand as UTF-8. */
static const char *encode(typesetter *type)
{
    uint8_t *end = type->encoded;
    for (int i = 0; i < type->length; i++) {
        const int32_t character = (int32_t)type->characters[i];
        end += utf8proc_encode_char(is_noncharacter(character) ? REPLACEMENT : character, end);
    }
    *end = 0;
    return (const char *)type->encoded;
}

/* A PDF is told what the glyphs spell, which ligatures and joined scripts would hide. */
static void show_glyphs(pen with, int first, int end)
{
    const cairo_glyph_t *glyphs = with.type->glyphs + first;
    if (!cairo_surface_has_show_text_glyphs(cairo_get_target(with.cr))) {
        cairo_show_glyphs(with.cr, glyphs, end - first);
        return;
    }
    const char *text = first == 0 ? encode(with.type) : "";
    const cairo_text_cluster_t all = {(int)strlen(text), end - first};
    cairo_show_text_glyphs(with.cr, text, all.num_bytes, glyphs, all.num_glyphs, &all, 1, 0);
}

double text_draw(pen with, box area, text_style style, const char *text)
{
    typesetter *type = with.type;
    if (text_width(with, style.font, text) > area.width)
        elide(type, style.font, fmax(0, area.width));

    const double slack = area.width - type->width;
    const double indent = style.align == ALIGN_LEFT     ? 0
                          : style.align == ALIGN_CENTRE ? slack / 2
                                                        : slack;
    cairo_save(with.cr);
    /* Down by half the height of a capital, so that all scripts share a baseline. */
    cairo_translate(with.cr, snap(type, area.x + indent),
                    snap(type, box_centre(area).y + 0.36 * fonts[style.font].size));
    canvas_colour(with.cr, style.colour);
    cairo_set_font_options(with.cr, type->options);
    cairo_set_font_size(with.cr, fonts[style.font].size);
    for (int first = 0, end = 0; first < type->glyph_count; first = end) {
        while (end < type->glyph_count && type->faces[end] == type->faces[first])
            end++;
        cairo_set_font_face(with.cr, type->faces[first]->drawn);
        show_glyphs(with, first, end);
    }
    if (type->listener)
        type->listener(type->listener_context, with.cr,
                       &(text_line){encode(type), fonts[style.font].size, type->width});
    cairo_restore(with.cr);
    return type->width;
}

pen pen_on(cairo_surface_t *layer, pen with, cairo_rectangle_int_t pixels)
{
    cairo_matrix_t matrix;
    cairo_get_matrix(with.cr, &matrix);
    with.cr = cairo_create(layer);
    cairo_translate(with.cr, -pixels.x, -pixels.y);
    cairo_transform(with.cr, &matrix);
    return with;
}

bool pen_put_down(pen with)
{
    const bool drawn = cairo_status(with.cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(with.cr);
    return drawn;
}
