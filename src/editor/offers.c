/* Opens a bound field's menus, and carries out what is chosen from them. */
#include "editor/offers.h"

#include "base/append.h"
#include "editor/data_paths.h"
#include "editor/offer_list.h"
#include "editor/stop_list.h"
#include "model/functions.h"
#include "model/items.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_list(const throng_key_def *key)
{
    return key->type == THRONG_KEY_SHARES || key->type == THRONG_KEY_LIST;
}

static bool takes_only_some(const bound_field *bound, const throng_key_def *key)
{
    if (!key)
        return false;
    if (bound->place.purpose == BOUND_NEW_KEY)
        return key->family == THRONG_BY_SECTION;
    return is_list(key) || key->type == THRONG_KEY_CHOICE || key->type == THRONG_KEY_FLAG ||
           key->type == THRONG_KEY_REFERENCE ||
           (bound->place.kind == &throng_subnet_kind && key->type == THRONG_KEY_NAME);
}

static bool takes_formula(const bound_field *bound, const throng_key_def *key)
{
    return bound->place.purpose == BOUND_VALUE &&
           (!key || key->type == THRONG_KEY_FORMULA || key->is_awaited);
}

static bool takes_file(const bound_field *bound, const throng_key_def *key)
{
    return bound->place.purpose == BOUND_VALUE && key && key_names_file(key);
}

bool offers_exist(const bound_field *bound, const throng_key_def *key)
{
    return takes_only_some(bound, key) || takes_file(bound, key) ||
           (takes_formula(bound, key) && key && !key->is_equation && !key->is_condition &&
            !key->is_awaited);
}

/* ---- Distributions ---- */

/* A first value for each parameter: so many times the present mean, plus a constant. */
static const struct {
    const char *parameter;
    double of_mean, constant;
} first_values[] = {{"low", 0.5, 0},  {"high", 1.5, 0}, {"sd", 0.25, 0},   {"shape", 0, 2},
                    {"phases", 0, 2}, {"alpha", 0, 2},  {"beta", 0, 2},    {"weight", 0, 1},
                    {"...", 2, 0},    {"mode", 1, 0},   {"chance", 0, 0.5}};

static double first_value(span parameter, double mean, const function_def *draw)
{
    double value = mean;
    for (size_t i = 0; i < COUNT_OF(first_values); i++)
        if (span_is(parameter, first_values[i].parameter))
            value = first_values[i].of_mean * mean + first_values[i].constant;
    return draw->result == RESULT_WHOLE ? round(value) : value;
}

/* With arguments that make it valid at once, of which the first is left selected. */
static void enter_draw(ui *face, const workbench *bench, bound_field *bound,
                       const throng_key_def *key, const char *name)
{
    const function_def *draw = function_find(span_of(name));
    const double mean = bound->shape.mean > 0 && !bound->shape.is_of_a_part ? bound->shape.mean : 1;
    const bool is_guarded =
        strcmp(name, "normal") == 0 && key->unit && strcmp(key->unit, "time") == 0;
    char call[256];
    const size_t first =
        (size_t)snprintf(call, sizeof call, "%s%s(", is_guarded ? "max(0, " : "", name);
    for (span rest = span_of(draw->parameters); rest.length;) {
        const span parameter = items_take(&rest);
        APPEND_TEXT(call, "%s%.4g%s", call[first] ? ", " : "", first_value(parameter, mean, draw),
                    span_is(parameter, "...") && draw->repeats == 2 ? ", 1" : "");
    }
    APPEND_TEXT(call, is_guarded ? "))" : ")");
    bound_field_enter(bench, bound, call);
    ui_focus(face, &bound->field);
    bound->field.line.anchor = first;
    bound->field.line.caret = first + strcspn(call + first, ",)");
}

void offers_drop_down(ui *face, const workbench *bench, const bound_field *bound,
                      const throng_key_def *key)
{
    offer_list list = {bench, bound, key, .typed = {0}};
    throng_function_info info;
    if (takes_only_some(bound, key))
        offer_values(&list, is_list(key) && !key->family ? OFFER_STOP : OFFER_VALUE);
    else if (takes_file(bound, key))
        offer_files(&list);
    else
        for (size_t i = 0; throng_function_describe(i, &info); i++)
            if (info.draws)
                offer_add(&list, span_of(info.name),
                          (menu_entry){.detail = info.help, .hint = info.help, .tag = OFFER_DRAW});
    if (list.entries.count == 0)
        offer_add(&list,
                  span_of(takes_file(bound, key) ? "No file beside the model fits"
                                                 : "Nothing in the model fits yet"),
                  (menu_entry){.disabled = true});
    offer_list_show(&list, face);
}

/* ---- Completion ---- */

/* Empty in a number, and in the unit after one. */
static span word_before_caret(const line_editor *line)
{
    span rest = {editor_text(line), line->caret}, word = {rest.start, 0};
    for (bool follows_number = false; rest.length; rest = span_skip_spaces(rest)) {
        word = span_path(rest);
        word.length += span_at(rest, word.length) == '.';
        const bool is_number = ascii_is_digit(rest.start[0]) || rest.start[0] == '.';
        rest = span_after(rest, word.length ? word.length : span_character(rest).length);
        if (is_number || follows_number || rest.length)
            word.length = 0;
        follows_number = is_number;
    }
    return word;
}

static void complete(ui *face, const workbench *bench, const bound_field *bound,
                     const throng_key_def *key)
{
    offer_list list = {bench, bound, key, .typed = word_before_caret(&bound->field.line)};
    if (list.typed.length && takes_only_some(bound, key))
        offer_values(&list, OFFER_WORD);
    else if (list.typed.length && takes_formula(bound, key))
        offer_formula_words(&list);
    offer_list_show(&list, face);
}

static void take_completion(ui *face, const workbench *bench, bound_field *bound,
                            const menu_entry *chosen)
{
    line_editor *line = &bound->field.line;
    const span after = span_name(span_of(editor_text(line) + line->caret));
    line->anchor = line->caret - word_before_caret(line).length;
    line->caret += after.length;
    const bool opens = chosen->tag == OFFER_CALL && *span_end(after) != '(';
    ui_field_insert(face, &bound->field, chosen->label);
    if (opens)
        ui_field_insert(face, &bound->field, "(");
    bound_field_note_edit(bench, bound);
}

/* Takes the stop out if it is listed, and else adds it. Shares go on adding up. */
static void toggle_stop(const workbench *bench, bound_field *bound, const throng_key_def *key,
                        span stop)
{
    correction fix = {.ini = bench->ini};
    const span list = span_trim(span_of(editor_text(&bound->field.line)));
    span rest = list;
    stop_item item;
    bool is_listed = false;
    while (!is_listed && stops_take(&rest, &item))
        is_listed = names_alike(item.name, stop);
    const span changed =
        is_listed ? stops_drop(&fix, key, list, &(span_list){.items = &item.whole, .count = 1})
                  : stops_add(&fix, key, list, stop, false);
    const char *text = correction_print(&fix, "%.*s", WHOLE(changed)).start;
    if (!fix.lacks_memory)
        bound_field_enter(bench, bound, text);
    correction_discard(&fix);
}

field_news offers_field(ui *face, box area, const workbench *bench, bound_field *bound,
                        const throng_key_def *key, button def)
{
    const input_type type = face->event.type;
    const size_t caret = bound->field.line.caret;
    const menu_entry *chosen = face->drawing ? NULL : ui_menu_choice(face, bound->hash);
    if (chosen && chosen->tag == OFFER_VALUE)
        bound_field_enter(bench, bound, chosen->label);
    else if (chosen && chosen->tag == OFFER_STOP)
        toggle_stop(bench, bound, key, span_of(chosen->label));
    else if (chosen && chosen->tag == OFFER_DRAW)
        enter_draw(face, bench, bound, key, chosen->label);
    else if (chosen)
        take_completion(face, bench, bound, chosen);

    const field_news news = bound_field_run(face, area, bench, bound, def);
    if (face->drawing)
        return news;
    const bool has_focus = face->focused == &bound->field;
    const bool suggests = ui_menu_is_open(face, bound->hash) && face->menu.def.suggests;
    if (news == FIELD_EDITED && (type == INPUT_TEXT || suggests))
        complete(face, bench, bound, key);
    else if (suggests &&
             (!has_focus || news == FIELD_ENTERED || (!chosen && caret != bound->field.line.caret)))
        ui_menu_close(face);
    else if (has_focus && offers_exist(bound, key) && ui_take_key(face, KEY_DOWN))
        offers_drop_down(face, bench, bound, key);
    return news;
}
