/* One key of one section, as its schema describes it. */
#include "base/append.h"
#include "draw/numerals.h"
#include "editor/correction.h"
#include "editor/forms.h"
#include "editor/offers.h"
#include "editor/parsed_text.h"
#include "editor/scopes.h"
#include "editor/visible_names.h"
#include "experiment/schema_words.h"
#include "model/document.h"
#include "model/loaded.h"

#include <math.h>
#include <string.h>

static const double field_height = 26, button_width = 24;

typedef struct {
    const text_section *section; /* NULL while it is yet to be added */
    const throng_key_def *def;   /* NULL for a parameter, an override or an unknown key */
    char fallback[256], unit[48];
    const char *help;
    bool is_required, omits_help;
} key_facts;

/* It may follow from the section's other keys, and is then known only in a model that loads. */
static const char *unit_of(const key_facts *facts, const workbench *bench)
{
    const throng_key_def *def = facts->def;
    if (def->type == THRONG_KEY_TIME || def->type == THRONG_KEY_TIMES)
        return "time";
    if (!def->unit_in)
        return def->unit;
    if (!facts->section || !bench->found || !bench->found->model)
        return NULL;
    phrase name = {""};
    APPEND_TEXT(name.text, "%.*s", WHOLE(facts->section->name));
    const throng_section *loaded = throng_model_find(bench->found->model, name.text);
    return loaded && loaded->kind == facts->section->kind ? def->unit_in(loaded) : NULL;
}

static void name_unit(key_facts *facts, const workbench *bench)
{
    const char *given = unit_of(facts, bench), *unit = given ? given : "";
    const char *time = strstr(unit, "time");
    if (!time) {
        snprintf(facts->unit, sizeof facts->unit, "%s", unit_after(1, unit).text);
        return;
    }
    const span before = span_between(unit + (unit[0] == '1'), time);
    snprintf(facts->unit, sizeof facts->unit, "%.*s%.*s%s", SHOWN(before),
             SHOWN(time_unit_of(bench->ini)), time + strlen("time"));
}

static key_facts facts_of(const workbench *bench, const field_place *place)
{
    const model_text *ini = bench->ini;
    key_facts facts = {.section = bound_field_section(ini, place), .help = ""};
    facts.def = place->kind ? kind_find_key(place->kind, span_of(place->key)) : NULL;
    if (facts.def) {
        facts.help = facts.def->help ? facts.def->help : "";
        facts.is_required = facts.def->required && !facts.def->family;
        snprintf(facts.fallback, sizeof facts.fallback, "%s",
                 facts.def->fallback ? facts.def->fallback : "");
        name_unit(&facts, bench);
        return facts;
    }
    const text_section *plan = facts.section ? template_of(ini, facts.section) : NULL;
    const text_entry *parameter = text_entry_named(plan, place->key);
    facts.is_required = parameter && span_is(parameter->value, "required");
    if (parameter && !facts.is_required)
        snprintf(facts.fallback, sizeof facts.fallback, "%.*s", SHOWN(parameter->value));
    return facts;
}

static bool is_wide(const throng_key_def *def)
{
    if (!def)
        return true;
    switch (def->type) {
    case THRONG_KEY_NUMBER:
    case THRONG_KEY_INTEGER:
    case THRONG_KEY_LIMIT:
    case THRONG_KEY_TIME:
    case THRONG_KEY_FLAG:
    case THRONG_KEY_CHOICE:
    case THRONG_KEY_REFERENCE:
    case THRONG_KEY_UNIT:
    case THRONG_KEY_NAME:
        return false;
    case THRONG_KEY_POINTS:
        return strcmp(def->name, "position") != 0;
    default:
        return true;
    }
}

static field_place place_of(const workbench *bench, key_row row, field_purpose purpose)
{
    const text_section *section = model_text_section(bench->ini, row.id);
    field_place place = {purpose, row.id, section ? section->kind : row.kind,
                         .for_selection = row.for_selection};
    snprintf(place.key, sizeof place.key, "%s", row.key);
    return place;
}

/* One of a bound field's buttons. */
static bool side_button(ui *face, box area, const bound_field *bound, button def)
{
    char name[48];
    snprintf(name, sizeof name, "%s %.8s", bound->name, def.name);
    def.name = name;
    return ui_button(face, area, def);
}

static void list_button(ui *face, box area, workbench *bench, bound_field *bound,
                        const throng_key_def *def)
{
    const bool draws =
        def && def->type == THRONG_KEY_FORMULA && bound->place.purpose == BOUND_VALUE;
    const button arrow = {"", "list", .hint = draws ? "Pick a distribution" : "Pick from a list"};
    if (side_button(face, area, bound, arrow))
        offers_drop_down(face, bench, bound, def);
    ui_arrow(face, box_centre(area), true, COLOUR_MUTED);
}

static void flag_button(ui *face, box area, workbench *bench, bound_field *bound,
                        const key_facts *facts)
{
    const char *text = editor_text(&bound->field.line);
    const span value = span_of(*text || bound->is_mixed ? text : facts->fallback);
    char name[48];
    snprintf(name, sizeof name, "%s flag", bound->name);
    const button tick = {"", name, .lit = span_position(value, "yes on true 1") >= 0};
    if (ui_toggle(face, box_inset(area, 3, 0), tick))
        bound_field_enter(bench, bound, tick.lit ? "no" : "yes");
}

static void run_label(ui *face, box area, const char *label, bound_field *bound,
                      const key_facts *facts)
{
    if (ui_touch(face, bound->hash ^ widget_named("label"), area, NULL))
        ui_focus(face, &bound->field);
    const text_style style = {bound->is_given ? FONT_STRONG : FONT_BODY, COLOUR_TEXT, ALIGN_LEFT};
    box_cut_left(&area, ui_text(face, area, style, label), 6);
    if (area.width > 12)
        ui_text(face, area, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, facts->unit);
}

static void run_controls(ui *face, box line, workbench *bench, bound_field *bound,
                         const key_facts *facts)
{
    const throng_key_def *def = facts->def;
    const box reset = box_cut_right(&line, 18, 3);
    const char *undoing = facts->fallback[0] ? "Go back to the default" : "Take this key away";
    if (bound->is_given &&
        side_button(face, box_inset(reset, 0, 4), bound, (button){"×", "reset", .hint = undoing}))
        bound_field_enter(bench, bound, "");
    if (def && def->type == THRONG_KEY_FLAG)
        flag_button(face, box_cut_right(&line, button_width, 2), bench, bound, facts);
    else if (offers_exist(bound, def))
        list_button(face, box_cut_right(&line, button_width, 2), bench, bound, def);

    const char *empty = bound->is_mixed      ? "various"
                        : facts->is_required ? "required"
                                             : facts->fallback;
    const phrase takes = def && ui_is_over(face, line) ? schema_value(def) : (phrase){""};
    const bool is_clicked = face->event.type == INPUT_RELEASE && ui_is_over(face, line) &&
                            face->pressed == widget_named(bound->name);
    offers_field(face, line, bench, bound, def, (button){empty, .hint = takes.text});
    if (is_clicked && def && def->type == THRONG_KEY_CHOICE) {
        editor_select_all(&bound->field.line);
        offers_drop_down(face, bench, bound, def);
    }
}

/* What the file says after the value. */
static void write_comment(ui *face, box *column, const workbench *bench, const bound_field *bound,
                          const text_section *section)
{
    const text_entry *entry = section && bound->place.purpose == BOUND_VALUE && !bound->is_mixed
                                  ? text_entry_named(section, bound->place.key)
                                  : NULL;
    if (!entry)
        return;
    const span line = line_around(model_text_bytes(bench->ini), entry->key.start);
    const span comment = span_trim(span_after(line, document_uncommented(line).length));
    phrase shown = {""};
    APPEND_TEXT(shown.text, "%.*s", WHOLE(comment));
    ui_paragraph(face, column, rgb_mix(COLOUR_MUTED, COLOUR_ACCENT, 0.6), shown.text);
}

/* The last line of a [set] that takes the key's place. */
static void write_override(ui *face, box *column, const model_text *ini, const bound_field *bound,
                           const text_section *section)
{
    if (!section || bound->place.purpose != BOUND_VALUE)
        return;
    phrase path = {""}, note = {""};
    APPEND_TEXT(path.text, "%.*s.%s", WHOLE(section->name), bound->place.key);
    for (size_t i = model_text_count(ini); !note.text[0] && i-- > 0;) {
        const text_section *each = model_text_at(ini, i);
        for (size_t k = each->kind || !text_section_is_overrides(each) ? 0 : each->entry_count;
             !note.text[0] && k-- > 0;)
            if (names_alike(each->entries[k].key, span_of(path.text)))
                APPEND_TEXT(note.text, "[set] makes this %.*s, on line %u.",
                            SHOWN(each->entries[k].value), each->entries[k].line);
    }
    ui_paragraph(face, column, finding_colour(FINDING_WARNING), note.text);
}

static void write_notes(ui *face, box *column, workbench *bench, bound_field *bound,
                        const key_facts *facts, const finding *found)
{
    if (bound->refusal[0])
        ui_paragraph(face, column, COLOUR_TROUBLE, bound->refusal);
    else if (found)
        finding_paragraphs(face, column, found);
    const char *text = editor_text(&bound->field.line);
    value_plot_update(&bound->shape, bench, (value_plot_subject){facts->section, facts->def, text});
    if (bound->shape.type)
        value_plot_draw(face, box_cut_top(column, VALUE_PLOT_HEIGHT, 4), &bound->shape,
                        facts->unit);
    write_override(face, column, bench->ini, bound, facts->section);
    write_comment(face, column, bench, bound, facts->section);
    if (facts->omits_help)
        return;
    phrase help = {""};
    APPEND_TEXT(help.text, "%s", facts->help);
    if (facts->fallback[0] && (*text || bound->is_mixed) && strcmp(text, facts->fallback) != 0)
        APPEND_TEXT(help.text, "%sDefault:\u00a0%s.", *facts->help ? " " : "", facts->fallback);
    ui_paragraph(face, column, COLOUR_MUTED, with_quotation_marks(help.text).text);
}

/* Wrapping is dear, so notes that are out of sight keep the height that they had. */
static void run_notes(ui *face, box *column, workbench *bench, bound_field *bound,
                      const key_facts *facts, const finding *found)
{
    const forms *sheets = bench->sheets;
    box notes = {column->x, column->y, column->width, bound->notes_height};
    const bool is_new = bound->notes_height == 0, is_frozen = sheets->is_held && !is_new;
    const bool matters = face->drawing || !(sheets->only_points || is_frozen);
    if (is_new || (matters && box_overlaps(notes, face->clip))) {
        if (face->drawing) {
            cairo_save(face->with.cr);
            if (is_frozen)
                canvas_clip(face->with.cr, notes);
        }
        notes.height = 1e6;
        write_notes(face, &notes, bench, bound, facts, found);
        if (face->drawing)
            cairo_restore(face->with.cr);
        if (!is_frozen)
            bound->notes_height = notes.y - column->y + 4;
    }
    box_cut_top(column, bound->notes_height, 0);
}

/* A word that is being completed is no fault yet. */
static const finding *finding_of(const ui *face, const workbench *bench, const bound_field *bound)
{
    const finding *found = typing_check_finding(&bench->sheets->reader, bench, bound);
    return ui_menu_is_open(face, bound->hash) && face->menu.def.suggests ? NULL : found;
}

static bool is_sought(const forms *sheets, const char *key)
{
    return sheets->sought[0] && (span_is(span_of(key), sheets->sought) ||
                                 span_is(span_head(span_of(key)), sheets->sought));
}

void key_row_run(ui *face, box *column, workbench *bench, key_row row)
{
    forms *sheets = bench->sheets;
    const field_place place = place_of(bench, row, BOUND_VALUE);
    bound_field *bound = bound_field_at(&sheets->fields, bench, &place);
    if (!bound)
        return;
    key_facts facts = facts_of(bench, &place);
    facts.omits_help = row.omits_help;
    if (!face->drawing && is_sought(sheets, row.key)) {
        ui_focus(face, &bound->field);
        sheets->sought[0] = '\0';
    }

    const char *label = row.label ? row.label : row.key;
    if (is_wide(facts.def))
        run_label(face, box_cut_top(column, 20, 1), label, bound, &facts);
    box line = box_cut_top(column, field_height, 3);
    if (!is_wide(facts.def))
        run_label(face, box_cut_left(&line, round(0.45 * line.width), 4), label, bound, &facts);
    const finding *found = finding_of(face, bench, bound);
    bound->field.faulty = bound->refusal[0] || (found && found->severity == FINDING_ERROR);
    run_controls(face, line, bench, bound, &facts);
    run_notes(face, column, bench, bound, &facts, finding_of(face, bench, bound));
}

void new_key_row_run(ui *face, box *column, workbench *bench, key_row row,
                     const throng_key_def *family)
{
    const field_place place = place_of(bench, row, BOUND_NEW_KEY);
    bound_field *bound = bound_field_at(&bench->sheets->fields, bench, &place);
    if (!bound)
        return;
    box line = box_cut_top(column, field_height, 3);
    const key_facts facts = {.help = family && family->help ? family->help : ""};
    run_label(face, box_cut_left(&line, round(0.45 * line.width), 4), row.label, bound, &facts);
    box_cut_right(&line, 18, 3);
    if (offers_exist(bound, family))
        list_button(face, box_cut_right(&line, button_width, 2), bench, bound, family);
    bound->field.faulty = bound->refusal[0];
    offers_field(face, line, bench, bound, family,
                 (button){"new name", .hint = "Type a name and press Enter, then give its value"});
    run_notes(face, column, bench, bound, &facts, NULL);
}
