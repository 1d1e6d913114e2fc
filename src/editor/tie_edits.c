/* Makes and cuts ties, and deletes sections with the ties that lead to them. */
#include "editor/references.h"

#include "editor/coordinates.h"
#include "editor/file_style.h"
#include "editor/mentions.h"
#include "editor/shares.h"
#include "editor/template_doors.h"
#include "model/loaded.h"
#include "model/units.h"
#include "throng/network.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first place where an entry names one section. */
typedef struct {
    passage_id wanted;
    bool as_signal;
    mention first;
    size_t count;
} search;

static void look_for(void *context, const mention *found)
{
    search *looking = context;
    if (found->target && found->target->id == looking->wanted && found->is_first &&
        (found->role == MENTION_FORMULA) == looking->as_signal &&
        (found->role != MENTION_MEMBER || found->key->type == THRONG_KEY_FORMULA) &&
        !looking->count++)
        looking->first = *found;
}

static search find_in(const manuscript *script, const passage *section, const passage_entry *entry,
                      passage_id wanted, tie_type type)
{
    mention_reader index = {.script = script};
    search looking = {.wanted = wanted, .as_signal = type == TIE_SIGNAL};
    if (entry)
        mentions_in_entry(&index, section, entry, look_for, &looking);
    mention_reader_free(&index);
    return looking;
}

/* ---- Making ---- */

/* What a formula reads of a section: its own value, or else how much it holds. */
static span reading_of(correction *fix, const throng_key_def *key, const passage *named)
{
    const span name = passage_own_name(named);
    const passage *meant = passage_stood_for(fix->script, named);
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
static bool is_placeholder(correction *fix, const passage *section, const throng_key_def *key,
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

static span formula_with(correction *fix, const passage *section, const throng_key_def *key,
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

static throng_point position_of(correction *fix, const passage *section)
{
    const passage_entry *entry = passage_entry_named(section, "position");
    throng_points place = {0};
    if (!entry)
        entry = passage_entry_named(section, "points");
    fix->starved |= entry && !coordinates_read(&fix->memory, span_unquote(entry->value), &place);
    return place.count ? place.items[place.count - 1] : (throng_point){0};
}

/* Of a row or column of crossings; the first, if the keys that tell are not plain. */
static int nearest_of(const passage *streets, const char *count_key, double offset)
{
    const passage_entry *count = passage_entry_named(streets, count_key);
    const passage_entry *spacing = passage_entry_named(streets, "spacing");
    double most = 0;
    if (!count || !spacing || !literal_read(count->value, "", &most))
        return 0;
    const double nearest = round(offset / length_read(spacing->value));
    return nearest > 0 ? (int)fmax(0, fmin(fmin(nearest, most - 1), INT_MAX)) : 0;
}

static span address_of(correction *fix, const passage *named, const passage *from)
{
    if (named->kind != &throng_streets_kind)
        return passage_own_name(named);
    const throng_point corner = position_of(fix, named);
    const throng_point start = position_of(fix, from);
    return correction_print(fix, "%.*s.at_%d_%d", WHOLE(passage_own_name(named)),
                            nearest_of(named, "columns", start.x - corner.x),
                            nearest_of(named, "rows", start.y - corner.y));
}

/* Several stops need shares, unless a rule chooses among them. */
static bool needs_shares(const passage *section, const throng_key_def *key)
{
    const passage_entry *rule = passage_entry_named(section, "choose");
    const throng_key_def *choose = kind_find_key(section->kind, span_of("choose"));
    return key->type == THRONG_KEY_SHARES &&
           (!rule || !choose || !choose->fallback || strcmp(key->name, "destinations") == 0 ||
            span_is(span_unquote(rule->value), choose->fallback));
}

typedef ARRAY_OF(manuscript_change) change_list;

static void plan_change(correction *fix, change_list *changes, const passage *section,
                        const char *key, span value)
{
    const manuscript_change next = {section->id, key,
                                    correction_print(fix, "%.*s", WHOLE(value)).start};
    fix->starved |= !ARRAY_PUSH(*changes, next);
}

static void plan_doors(correction *fix, change_list *changes, const tie_offer *offer,
                       const passage *named)
{
    const manuscript *script = fix->script;
    const passage *entry = door_in(script, named, offer->key);
    if (entry)
        plan_change(fix, changes, template_of(script, named), "entry", passage_own_name(entry));
    const passage *plan = template_of(script, manuscript_passage(script, offer->written_in));
    const char *way_out = correction_print(fix, "%.*s", WHOLE(offer->parameter)).start;
    if (!plan || !way_out[0] || passage_entry_named(plan, way_out))
        return;
    plan_change(fix, changes, plan, way_out, span_of("required"));
    for (size_t i = 0; i < manuscript_count(script); i++)
        if (loose_end(plan, manuscript_at(script, i)))
            plan_change(fix, changes, manuscript_at(script, i), "to", offer->parameter);
}

/* Frees the changes, and the correction, which has only lent its memory. */
static bool link_by(correction *fix, change_list changes)
{
    manuscript *script = fix->script;
    manuscript_begin(script, "link");
    const bool done = fix->starved ? manuscript_starve(script)
                                   : manuscript_set_many(script, changes.items, changes.count);
    manuscript_end(script);
    free(changes.items);
    correction_discard(fix);
    return done;
}

bool tie_make(manuscript *script, const tie_offer *offer)
{
    const passage *section = manuscript_require(script, offer->written_in);
    const passage *named =
        manuscript_require(script, offer->written_in == offer->from ? offer->to : offer->from);
    if (!section || !named)
        return false;
    correction fix = {.script = script};
    const throng_key_def *key = offer->key;
    const char *name = offer->parameter.length
                           ? correction_print(&fix, "%.*s", WHOLE(offer->parameter)).start
                           : key->name;
    const passage_entry *entry = passage_entry_named(section, name);
    if (strcmp(key->name, "itinerary") != 0 &&
        find_in(script, section, entry, named->id, offer->type).count) {
        manuscript_refuse(script, "`%s` of %.*s names %.*s already\n  link another pair", name,
                          SHOWN(section->name), SHOWN(named->name));
        correction_discard(&fix);
        return false;
    }
    const span old = entry ? span_unquote(entry->value) : span_of("");
    span value = address_of(&fix, named, section);
    if (key_takes_formula(key))
        value = formula_with(&fix, section, key, old, reading_of(&fix, key, named));
    else if (key->type != THRONG_KEY_REFERENCE && !offer->parameter.length)
        value = list_with(&fix, key, old, value, needs_shares(section, key));
    change_list changes = {0};
    plan_change(&fix, &changes, section, name, value);
    plan_doors(&fix, &changes, offer, named);
    /* A source's rate takes the place of the interval that it began with. */
    const passage_entry *interval =
        section->kind == &throng_source_kind && strcmp(name, "rate") == 0
            ? passage_entry_named(section, "interval")
            : NULL;
    if (interval &&
        is_placeholder(&fix, section, kind_find_key(section->kind, interval->key), interval->value))
        plan_change(&fix, &changes, section, "interval", span_of(""));
    return link_by(&fix, changes);
}

/* ---- Cutting ---- */

/* A template keeps a parameter that has lost its default. */
static void drop_items(correction *fix, const mention *any, const span_list *dropped)
{
    span rest = list_without(fix, any->key, span_unquote(any->entry->value), dropped);
    if (!rest.length && any->section->kind == &throng_template_kind &&
        !span_is(any->entry->key, "entry"))
        rest = span_of("required");
    if (rest.length)
        entry_rewrite(fix, any->section, any->entry, rest);
    else
        entry_remove(fix, any->entry);
}

static bool is_outside_brackets(span before)
{
    ptrdiff_t depth = 0;
    for (size_t i = 0; i < before.length; i++)
        depth += (before.start[i] == '(') - (before.start[i] == ')');
    return depth == 0;
}

/* Only a whole formula, or a term of its sum, can go without a guess at what should stay. */
static bool drop_term(correction *fix, const search *looking)
{
    const mention *term = &looking->first;
    const span formula = span_unquote(term->entry->value);
    span before = span_trim(span_between(formula.start, term->phrase.start));
    span after = span_trim(span_between(span_end(term->phrase), span_end(formula)));
    const char sign = span_at(before, before.length - 1);
    const char next = span_at(after, 0);
    if (!before.length && (!after.length || span_is(after, "> 0"))) {
        entry_remove(fix, term->entry);
        return true;
    }
    before = span_trim((span){before.start, before.length - (sign != '\0')});
    const char operand = span_at(before, before.length - 1);
    if (looking->count > 1 || !is_outside_brackets(before) || (sign && !strchr("+-", sign)) ||
        (operand && strchr("+-*/^<>=", operand)) || (next && !strchr("+-", next)))
        return manuscript_refuse(fix->script,
                                 "%.*s is a part of the formula for `%.*s`\n"
                                 "  edit that formula to take it out",
                                 SHOWN(term->phrase), SHOWN(term->entry->key));
    if (!before.length && next == '+')
        after = span_skip_spaces(span_after(after, 1));
    const span rest = correction_print(fix, "%.*s%s%.*s", WHOLE(before),
                                       before.length && after.length ? " " : "", WHOLE(after));
    if (rest.length)
        entry_rewrite(fix, term->section, term->entry, rest);
    else
        entry_remove(fix, term->entry);
    return true;
}

bool tie_cut(manuscript *script, const tie *unwanted)
{
    const passage *section = manuscript_require(script, unwanted->written_in);
    if (!section)
        return false;
    correction fix = {.script = script};
    const passage_entry *entry =
        passage_entry_named(section, correction_print(&fix, "%.*s", WHOLE(unwanted->key)).start);
    const passage_id other = section->id == unwanted->from ? unwanted->to : unwanted->from;
    search looking = find_in(script, section, entry, other, unwanted->type);
    bool is_cut = looking.first.entry != NULL;
    if (!is_cut)
        manuscript_refuse(script, "that link is gone\n  choose another");
    else if (looking.first.role == MENTION_FORMULA)
        is_cut = drop_term(&fix, &looking);
    else if (looking.first.role == MENTION_ITEM)
        drop_items(&fix, &looking.first, &(span_list){&looking.first.phrase, 1, 1});
    else
        entry_remove(&fix, entry);
    if (is_cut)
        return correction_apply(&fix, "unlink");
    correction_discard(&fix);
    return false;
}

/* ---- Deleting ---- */

typedef struct {
    correction fix;
    const bool *doomed; /* by id */
    /* Of the entry that is being read. */
    span_list dropped;
    mention last;
    bool loses_line;
} deletion;

static void note_loss(void *context, const mention *found)
{
    deletion *job = context;
    if (!found->target || !job->doomed[found->target->id] || found->role == MENTION_FORMULA ||
        (found->role == MENTION_ITEM && found->target->kind == &throng_template_kind))
        return;
    job->loses_line |= found->role != MENTION_ITEM;
    if (!job->dropped.count || job->last.phrase.start != found->phrase.start)
        job->fix.starved |= !ARRAY_PUSH(job->dropped, found->phrase);
    job->last = *found;
}

static void untie(deletion *job, mention_reader *index, const passage *section)
{
    for (size_t i = 0; i < section->entry_count; i++) {
        job->dropped.count = 0;
        job->loses_line = false;
        mentions_in_entry(index, section, &section->entries[i], note_loss, job);
        if (job->loses_line)
            entry_remove(&job->fix, &section->entries[i]);
        else if (job->dropped.count)
            drop_items(&job->fix, &job->last, &job->dropped);
    }
}

bool *passages_mark(const manuscript *script, const passage_id *ids, size_t count)
{
    bool *marks = calloc(manuscript_next_id(script), sizeof *marks);
    for (size_t i = 0; marks && i < count; i++)
        if (manuscript_passage(script, ids[i]))
            marks[ids[i]] = true;
    for (size_t i = 0; marks && i < manuscript_count(script); i++)
        marks[manuscript_at(script, i)->id] |= marks[manuscript_at(script, i)->container];
    return marks;
}

bool passages_delete(manuscript *script, const passage_id *ids, size_t count)
{
    bool *doomed = passages_mark(script, ids, count);
    if (!doomed)
        return manuscript_starve(script);
    deletion job = {.fix = {.script = script}, .doomed = doomed};
    mention_reader index = {.script = script, .thorough = true};
    bool is_at_top = true;
    for (size_t i = 0; i < manuscript_count(script); i++) {
        const passage *section = manuscript_at(script, i);
        is_at_top &= doomed[section->id];
        if (doomed[section->id])
            correction_replace_lines(&job.fix, passage_footprint(script, section, is_at_top),
                                     span_of(""));
        else
            untie(&job, &index, section);
    }
    mention_reader_free(&index);
    free(job.dropped.items);
    free(doomed);
    return correction_apply(&job.fix, "delete");
}
