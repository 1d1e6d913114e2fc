/* A key's slider. Its range comes from the schema, and it writes the key as it is let go. */
#include "editor/grid_editor.h"

#include "draw/numerals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    double value; /* NAN unless the text is a number, and then at most a unit */
    char unit[32];
} plain_quantity;

static plain_quantity quantity_in(span text)
{
    plain_quantity read = {.value = NAN};
    char copy[sizeof read.unit], *end = NULL;
    if (text.length >= sizeof copy)
        return read;
    snprintf(copy, sizeof copy, "%.*s", (int)text.length, text.start);
    const double value = strtod(copy, &end);
    if (end != copy && isfinite(value))
        read.value = value;
    snprintf(read.unit, sizeof read.unit, "%s", end + strspn(end, " "));
    return read;
}

typedef struct {
    double low, high, step;
} slider_range;

/* Its step is 0 if the key has no range worth sliding over. */
static slider_range range_of(const throng_key_def *key, double usual, double now)
{
    const bool is_bounded = key->max > key->min, is_whole = key->type == THRONG_KEY_INTEGER;
    double high = key->usual_max;
    if (high == 0 && is_bounded)
        high = key->max <= 1 || key->min < 0 ? key->max : fmin(key->max, 4 * fmax(usual, 0));
    if (!(high > key->min) || !isfinite(high) || !isfinite(key->min) ||
        !(is_whole || key->type == THRONG_KEY_TIME || key->type == THRONG_KEY_NUMBER ||
          key->type == THRONG_KEY_FORMULA))
        return (slider_range){0};
    high = fmax(high, now);
    const double fine = numeral_step((high - key->min) / 150);
    const double step = is_whole || high >= 8 ? fmax(1, fine) : fine;
    return (slider_range){key->min, high, step};
}

static double value_at(slider_range range, double share)
{
    const double value =
        range.step * round((range.low + share * (range.high - range.low)) / range.step);
    return fmin(range.high, value < range.low ? range.step * ceil(range.low / range.step) : value);
}

static void write_key(workbench *bench, const grid_section *who, const char *key, const char *value)
{
    model_text_begin(bench->ini, "change");
    const section_id id =
        who->id != NO_SECTION ? who->id : model_text_add(bench->ini, who->kind, NULL, NO_SECTION);
    const bool done = id != NO_SECTION && model_text_set(bench->ini, id, key, value);
    model_text_conclude(bench->ini, workbench_report(bench, done));
}

void grid_editor_slider(ui *face, box *column, workbench *bench, grid_editor *editor,
                        const throng_key_def *key)
{
    const text_section *section = model_text_section(bench->ini, editor->window.id);
    const text_entry *entry = text_entry_named(section, key->name);
    const plain_quantity usual = quantity_in(span_of(key->fallback ? key->fallback : "0"));
    const plain_quantity now = entry ? quantity_in(entry->value) : usual;
    const bool is_in_own_unit = !*usual.unit || (key->unit && strcmp(usual.unit, key->unit) == 0);
    const slider_range range = range_of(key, usual.value, now.value);
    if (range.step == 0 || isnan(now.value) ||
        !(*now.unit ? strcmp(now.unit, usual.unit) == 0 : is_in_own_unit))
        return;

    char name[96], text[96];
    snprintf(name, sizeof name, "slider %s", key->name);
    const button def = {name, .hint = key->help};
    const bool is_held = face->pressed == widget_of(def);
    double share = is_held ? editor->slid : (now.value - range.low) / (range.high - range.low);
    box line = box_cut_top(column, 18, 10);
    const box figure = box_cut_right(&line, 58, 4);
    const slider_news news = ui_slider(face, line, &share, def);
    if (news != SLIDER_QUIET)
        editor->slid = share;
    if (is_held)
        ui_text(face, figure, (text_style){FONT_STRONG, COLOUR_ACCENT, ALIGN_RIGHT},
                numeral_brief(value_at(range, share)).text);
    snprintf(text, sizeof text, "to %s", numeral_brief(range.high).text);
    if (!is_held)
        ui_text(face, figure, (text_style){FONT_SMALL, COLOUR_LINE, ALIGN_RIGHT}, text);
    snprintf(text, sizeof text, "%.10g%s%s", value_at(range, share), *now.unit ? " " : "",
             now.unit);
    if (news == SLIDER_RELEASED)
        write_key(bench, &editor->window, key->name, text);
}
