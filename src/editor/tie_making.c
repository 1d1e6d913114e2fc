/* Writes a tie into a reference, a list or a formula. */
#include "editor/references.h"

#include "editor/coordinates.h"
#include "editor/file_style.h"
#include "editor/mentions.h"
#include "editor/stop_list.h"
#include "editor/template_doors.h"
#include "model/loaded.h"
#include "model/units.h"
#include "throng/network.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a formula reads of a section: its own value, or else how much it holds. */
static span reading_of(correction *fix, const throng_key_def *key, const text_section *named)
{
    const span name = text_section_own_name(named);
    const text_section *meant = text_section_stood_for(fix->ini, named);
    if (!meant || !meant->kind || !meant->kind->metrics || key_reads_bare(key, named))
        return name;
    const throng_metric_def *chosen = meant->kind->metrics;
    for (const throng_metric_def *metric = chosen; metric->name; metric++)
        if (strcmp(metric->name, "length") == 0)
            chosen = metric;
    return correction_print(fix, "%.*s.%s%s", WHOLE(name), chosen->name,
                            chosen->type == THRONG_METRIC_TALLY ? ".mean" : "");
}

/* A constant, or what the section began with, is only there until something is wired in. */
static bool is_placeholder(correction *fix, const text_section *section, const throng_key_def *key,
                           span value)
{
    const char *starter = section->kind->palette.starter;
    const span line = correction_print(fix, "\n%s = %.*s\n", key->name, WHOLE(value));
    if (!value.length ||
        (starter && strstr(correction_print(fix, "\n%s\n", starter).start, line.start)))
        return true;
    number literal;
    unit measure;
    value = span_after(value, value.start[0] == '-');
    if (!number_take(&value, &literal))
        return false;
    value = span_skip_spaces(value);
    return !value.length || (unit_take(&value, number_whole(1), &measure) && !value.length);
}

static span formula_with(correction *fix, const text_section *section, const throng_key_def *key,
                         span formula, span reading)
{
    if (key->is_condition)
        reading = correction_print(fix, "%.*s > 0", WHOLE(reading));
    if (is_placeholder(fix, section, key, formula))
        return reading;
    const char *text = correction_print(fix, "%.*s", WHOLE(formula)).start;
    const bool binds_loosely = key->is_condition ? strcasestr(text, " or ") : strpbrk(text, "<>=");
    return correction_print(fix, "%s%s%s %s %.*s", binds_loosely ? "(" : "", text,
                            binds_loosely ? ")" : "", key->is_condition ? "and" : "+",
                            WHOLE(reading));
}

static throng_point position_of(correction *fix, const text_section *section)
{
    const text_entry *entry = text_entry_named(section, "position");
    throng_points place = {0};
    if (!entry)
        entry = text_entry_named(section, "points");
    fix->lacks_memory |=
        entry && !coordinates_read(&fix->memory, span_unquote(entry->value), &place);
    return place.count ? place.items[place.count - 1] : (throng_point){0};
}

/* Of a row or column of crossings; the first, if the keys that tell are not plain. */
static int nearest_of(const text_section *streets, const char *count_key, double offset)
{
    const text_entry *count = text_entry_named(streets, count_key);
    const text_entry *spacing = text_entry_named(streets, "spacing");
    double most = 0;
    if (!count || !spacing || !literal_read(count->value, "", &most))
        return 0;
    const double nearest = round(offset / length_read(spacing->value));
    return nearest > 0 ? (int)fmax(0, fmin(fmin(nearest, most - 1), INT_MAX)) : 0;
}

static span address_of(correction *fix, const text_section *named, const text_section *from)
{
    if (named->kind != &throng_streets_kind)
        return text_section_own_name(named);
    const throng_point corner = position_of(fix, named);
    const throng_point start = position_of(fix, from);
    return correction_print(fix, "%.*s.at_%d_%d", WHOLE(text_section_own_name(named)),
                            nearest_of(named, "columns", start.x - corner.x),
                            nearest_of(named, "rows", start.y - corner.y));
}

/* Several stops need shares, unless a rule chooses among them. */
static bool needs_shares(const text_section *section, const throng_key_def *key)
{
    const text_entry *rule = text_entry_named(section, "choose");
    const throng_key_def *choose = kind_find_key(section->kind, span_of("choose"));
    return key->type == THRONG_KEY_SHARES &&
           (!rule || !choose || !choose->fallback || strcmp(key->name, "destinations") == 0 ||
            span_is(span_unquote(rule->value), choose->fallback));
}

typedef ARRAY_OF(key_change) change_list;

static void plan_change(correction *fix, change_list *changes, const text_section *section,
                        const char *key, span value)
{
    const key_change next = {section->id, key, correction_print(fix, "%.*s", WHOLE(value)).start};
    fix->lacks_memory |= !ARRAY_PUSH(*changes, next);
}

static void plan_doors(correction *fix, change_list *changes, const tie_offer *offer,
                       const text_section *named)
{
    const model_text *ini = fix->ini;
    const text_section *entry = door_in(ini, named, offer->key);
    if (entry)
        plan_change(fix, changes, template_of(ini, named), "entry", text_section_own_name(entry));
    const text_section *plan = template_of(ini, model_text_section(ini, offer->written_in));
    const char *way_out = correction_print(fix, "%.*s", WHOLE(offer->parameter)).start;
    if (!plan || !way_out[0] || text_entry_named(plan, way_out))
        return;
    plan_change(fix, changes, plan, way_out, span_of("required"));
    for (size_t i = 0; i < model_text_count(ini); i++)
        if (loose_end(plan, model_text_at(ini, i)))
            plan_change(fix, changes, model_text_at(ini, i), "to", offer->parameter);
}

/* Frees the changes, and the correction, which has only lent its memory. */
static bool link_by(correction *fix, change_list changes)
{
    model_text *ini = fix->ini;
    model_text_begin(ini, "link");
    const bool done = fix->lacks_memory ? model_text_lack_memory(ini)
                                        : model_text_set_many(ini, changes.items, changes.count);
    model_text_end(ini);
    free(changes.items);
    correction_discard(fix);
    return done;
}

bool tie_make(model_text *ini, const tie_offer *offer)
{
    const text_section *section = model_text_require(ini, offer->written_in);
    const text_section *named =
        model_text_require(ini, offer->written_in == offer->from ? offer->to : offer->from);
    if (!section || !named)
        return false;
    correction fix = {.ini = ini};
    const throng_key_def *key = offer->key;
    const char *name = offer->parameter.length
                           ? correction_print(&fix, "%.*s", WHOLE(offer->parameter)).start
                           : key->name;
    const text_entry *entry = text_entry_named(section, name);
    if (strcmp(key->name, "itinerary") != 0 &&
        entry_names(ini, section, entry, named->id, offer->type)) {
        model_text_refuse(ini, "`%s` of %.*s names %.*s already\n  link another pair", name,
                          SHOWN(section->name), SHOWN(named->name));
        correction_discard(&fix);
        return false;
    }
    const span old = entry ? span_unquote(entry->value) : span_of("");
    span value = address_of(&fix, named, section);
    if (key_takes_formula(key))
        value = formula_with(&fix, section, key, old, reading_of(&fix, key, named));
    else if (key->type != THRONG_KEY_REFERENCE && !offer->parameter.length)
        value = stops_add(&fix, key, old, value, needs_shares(section, key));
    change_list changes = {0};
    plan_change(&fix, &changes, section, name, value);
    plan_doors(&fix, &changes, offer, named);
    /* A source's rate takes the place of the interval that it began with. */
    const text_entry *interval = section->kind == &throng_source_kind && strcmp(name, "rate") == 0
                                     ? text_entry_named(section, "interval")
                                     : NULL;
    if (interval &&
        is_placeholder(&fix, section, kind_find_key(section->kind, interval->key), interval->value))
        plan_change(&fix, &changes, section, "interval", span_of(""));
    return link_by(&fix, changes);
}
