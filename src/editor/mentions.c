/* Walks lists and formulas with the loader's own pieces, but needs no valid model to do so. */
#include "editor/mentions.h"

#include "editor/parsed_text.h"
#include "model/column.h"
#include "model/empirical_file.h"
#include "model/grammar.h"
#include "model/items.h"
#include "model/operators.h"
#include "model/templates.h"
#include "throng/series.h"
#include "throng/vocabulary.h"

#include <stdlib.h>
#include <string.h>

struct parameter_use {
    bool is_known;
    const throng_key_def *key;
};

/* What a parameter is if it stands for a name in a key or in a metric. */
static const throng_key_def ANY_NAME = {.name = "", .type = THRONG_KEY_REFERENCE};

typedef struct {
    mention_reader *index;
    const text_section *plan; /* the template inside which names are looked up, or NULL */
    mention found;
    mention_visitor *visit;
    void *context;
} reading;

/* ---- Paths ---- */

static void report(reading *in, span word, const text_section *target, const text_entry *parameter)
{
    in->found.word = word;
    in->found.is_first = word.start == in->found.phrase.start;
    in->found.target = target;
    in->found.parameter = parameter;
    in->visit(in->context, &in->found);
}

/* Takes the parts that a path goes on to from a section, and returns the last. */
static const text_section *descend(reading *in, const text_section *section, span *rest)
{
    const model_text *ini = in->index->ini;
    for (const text_section *part;
         (part = text_section_part(ini, template_of(ini, section), span_head(*rest)));) {
        report(in, span_head(*rest), part, NULL);
        section = part;
        *rest = span_tail(*rest);
    }
    return section;
}

/* A default never names its own parameter. */
static const text_entry *parameter_here(const reading *in, span name)
{
    const text_entry *parameter = text_section_parameter(in->plan, name);
    return parameter == in->found.entry ? NULL : parameter;
}

/* Returns what is left after the sections in it. */
static span read_path(reading *in, span path)
{
    const model_text *ini = in->index->ini;
    const span head = span_head(path);
    span rest = span_tail(path);
    const text_entry *parameter = parameter_here(in, head);
    const text_section *section = parameter ? NULL : text_section_find_inside(ini, in->plan, head);
    if (!parameter && !section)
        return span_after(path, path.length);
    report(in, head, section, parameter);
    if (parameter && rest.length && in->index->thorough)
        section = subnet_behind(ini, in->plan, parameter);
    descend(in, section, &rest);
    return rest;
}

/* ---- Formulas ---- */

static bool has_vocabulary(const throng_section_kind *kind)
{
    for (const throng_key_def *key = kind->keys; key && key->name; key++)
        if (key->vocabulary)
            return true;
    return false;
}

bool word_is_unit(span word)
{
    unit measure;
    return unit_take_one(&word, number_whole(1), &measure) && !word.length;
}

bool key_takes_formula(const throng_key_def *key)
{
    return key->type == THRONG_KEY_FORMULA || (key->type == THRONG_KEY_SCHEDULE && key->is_awaited);
}

bool key_reads_bare(const throng_key_def *key, const text_section *section)
{
    const throng_section_kind *kind = section->kind;
    return kind && (kind->bare_metric || kind == &throng_series_kind ||
                    (key->vocabulary && has_vocabulary(kind)));
}

/* Whether the key's vocabulary lists the word, followed by that sign, as `here` is by a dot. */
static bool vocabulary_has(const throng_key_def *key, span word, char sign)
{
    for (const throng_vocabulary *known = key->vocabulary; known; known = known->next)
        for (const throng_name_info *info = known->names; info && info->name; info++) {
            const span own = span_name(span_of(info->name));
            if (info->name[own.length] == sign && span_same(own, word))
                return true;
        }
    return false;
}

static void read_metric(reading *in, span path)
{
    const throng_key_def *key = in->found.key;
    in->found.phrase = path;
    if (span_is(span_head(path), "item") && (key->of_item || key->family == THRONG_BY_ATTRIBUTE))
        return;
    if (vocabulary_has(key, span_head(path), '.') &&
        !text_section_find_inside(in->index->ini, in->plan, span_head(path)))
        in->found.phrase = path = span_tail(path);
    const span metric = read_path(in, path);
    /* exit.from.door.time.mean has an origin's full name in it. */
    if (span_is(span_head(metric), "from") && span_tail(span_tail(metric)).length) {
        reading outside = *in;
        outside.plan = NULL;
        read_path(&outside, span_tail(metric));
    }
}

/* Returns whether a unit may follow it. */
static bool read_word(reading *in, span word)
{
    const throng_key_def *key = in->found.key;
    const text_entry *parameter = parameter_here(in, word);
    in->found.phrase = word;
    if (parameter) {
        report(in, word, NULL, parameter);
        return true;
    }
    if (!key_takes_formula(key) || span_position(word, "true false pi now") >= 0 ||
        vocabulary_has(key, word, '\0'))
        return false;
    const text_section *section = text_section_find_inside(in->index->ini, in->plan, word);
    if (section && (key_reads_bare(key, section) || (key->vocabulary && !word_is_unit(word))))
        report(in, word, section, NULL);
    return false;
}

/* What follows the bracket. A data file's name and columns are not expressions. */
static span open_call(span name, span rest)
{
    const function_def *function = function_find(name);
    rest = span_skip_spaces(span_after(rest, 1));
    if (!function || !empirical_names_file(function, rest))
        return rest;
    span quoted;
    while (rest.length && rest.start[0] != ')')
        if (!quoted_take(&rest, &quoted))
            rest = span_after(rest, 1);
    return rest;
}

static void read_formula(reading *in, span rest)
{
    bool takes_unit = false;
    in->found.role = MENTION_FORMULA;
    while ((rest = span_skip_spaces(rest)).length) {
        unit measure;
        number literal;
        const bool is_unit = takes_unit && unit_take(&rest, number_whole(1), &measure);
        takes_unit = false;
        if (is_unit)
            continue;
        const span path = dotted_name(rest);
        const span word = span_name(rest);
        const span after = span_skip_spaces(span_after(rest, word.length));
        if (path.length) {
            read_metric(in, path);
            rest = span_after(rest, path.length);
        } else if (number_take(&rest, &literal)) {
            takes_unit = true;
        } else if (!word.length) {
            takes_unit = rest.start[0] == ')';
            rest = span_after(rest, span_character(rest).length);
        } else if (span_at(after, 0) == '(') {
            rest = open_call(word, after);
        } else {
            takes_unit = !infix_at(rest) && !span_is(word, "not") && read_word(in, word);
            rest = after;
        }
    }
}

/* ---- Values ---- */

static void read_name(reading *in, mention_role role, span phrase)
{
    const span path = span_path(phrase);
    const span after = span_skip_spaces(span_after(phrase, path.length));
    in->found.role = role;
    in->found.phrase = phrase;
    if (path.length && (!after.length || after.start[0] == ':'))
        read_path(in, path);
}

static void read_template_name(reading *in, span name)
{
    const text_entry *parameter = parameter_here(in, name);
    const text_section *plan = parameter ? NULL : model_text_find(in->index->ini, name);
    in->found.role = MENTION_ITEM;
    in->found.phrase = name;
    if (parameter || (plan && plan->kind == &throng_template_kind))
        report(in, name, plan, parameter);
}

static void read_value(reading *in, const throng_key_def *key)
{
    span value = span_unquote(in->found.entry->value);
    in->found.key = key;
    if (!key || !value.length)
        return;
    if (key == kind_find_key(&throng_subnet_kind, span_of("of")))
        read_template_name(in, value);
    else if (key_takes_formula(key))
        read_formula(in, value);
    else if (key->type == THRONG_KEY_REFERENCE || key->type == THRONG_KEY_SHARES ||
             key->type == THRONG_KEY_LIST)
        while (value.length)
            read_name(in, MENTION_ITEM, items_take(&value));
}

/* The entry's value, as that of the key `name` of the section. */
static void read_setting(reading *in, const text_section *section, span name)
{
    const model_text *ini = in->index->ini;
    const throng_key_def *key = section->kind ? kind_find_key(section->kind, name) : NULL;
    in->plan = text_section_scope(ini, section);
    in->found.key = key;
    if (key && key->family == THRONG_BY_SECTION)
        read_name(in, MENTION_MEMBER, span_tail(name));
    const text_section *plan = section == in->plan ? section : template_of(ini, section);
    const text_entry *parameter = key ? NULL : text_section_parameter(plan, name);
    if (parameter && section == plan && span_is(span_unquote(in->found.entry->value), "required"))
        return;
    read_value(in, parameter ? parameter_key(in->index, plan, parameter) : key);
}

static const text_section *only_one_of(const model_text *ini, span kind)
{
    const text_section *found = NULL;
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        if (section->container || !span_same(section->kind_name, kind))
            continue;
        if (found)
            return NULL;
        found = section;
    }
    return found;
}

static void read_override(reading *in)
{
    const model_text *ini = in->index->ini;
    const span path = in->found.entry->key;
    span key = span_tail(path);
    in->found.role = MENTION_ADDRESS;
    in->found.phrase = path;
    const text_section *section = model_text_find(ini, span_head(path));
    if (section)
        report(in, span_head(path), section, NULL);
    else if (!(section = only_one_of(ini, span_head(path))))
        return;
    const text_section *part = section->kind == &throng_template_kind && span_tail(key).length
                                   ? text_section_part(ini, section, span_head(key))
                                   : NULL;
    if (part) {
        report(in, span_head(key), part, NULL);
        key = span_tail(key);
    } else {
        part = span_tail(key).length ? descend(in, section, &key) : section;
    }
    read_setting(in, part, key);
}

void mentions_in_entry(mention_reader *index, const text_section *section, const text_entry *entry,
                       mention_visitor *visit, void *context)
{
    reading in = {index, NULL, {.section = section, .entry = entry}, visit, context};
    if (text_section_is_overrides(section))
        read_override(&in);
    else
        read_setting(&in, section, entry->key);
}

void mentions_in_all(mention_reader *index, mention_visitor *visit, void *context)
{
    for (size_t i = 0; i < model_text_count(index->ini); i++) {
        const text_section *section = model_text_at(index->ini, i);
        for (size_t k = 0; k < section->entry_count; k++)
            mentions_in_entry(index, section, &section->entries[k], visit, context);
    }
}

/* ---- What parameters are ---- */

typedef struct {
    const text_entry *parameter;
    const throng_key_def *key;
} inference;

/* A key that takes it as an item says the most about it. */
static void note_use(void *context, const mention *found)
{
    inference *guessing = context;
    if (found->parameter != guessing->parameter || (guessing->key && guessing->key != &ANY_NAME))
        return;
    const bool is_name = found->role == MENTION_MEMBER ||
                         (found->role == MENTION_FORMULA && span_tail(found->phrase).length);
    guessing->key = is_name ? &ANY_NAME : found->key;
}

bool take_next_name(span *text, span *name)
{
    while (text->length && !span_name(*text).length)
        *text = span_after(*text, span_character(*text).length);
    *name = span_name(*text);
    *text = span_after(*text, name->length);
    return name->length > 0;
}

/* Only entries that have a parameter's name are read for it, or each would ask about all others. */
static bool has_word(const text_entry *entry, span name)
{
    span rest = span_between(entry->key.start, span_end(entry->value));
    for (span word; take_next_name(&rest, &word);)
        if (names_alike(word, name))
            return true;
    return false;
}

static struct parameter_use *use_of(mention_reader *index, const text_entry *parameter)
{
    const text_entry *first = model_text_at(index->ini, 0)->entries;
    const text_section *last = model_text_at(index->ini, model_text_count(index->ini) - 1);
    if (!index->uses)
        index->uses =
            calloc((size_t)(last->entries - first) + last->entry_count, sizeof *index->uses);
    return index->uses ? &index->uses[parameter - first] : NULL;
}

const throng_key_def *parameter_key(mention_reader *index, const text_section *plan,
                                    const text_entry *parameter)
{
    struct parameter_use *use = use_of(index, parameter);
    if (!use || use->is_known || index->depth == DEEPEST_SUBNETS)
        return use ? use->key : NULL;
    use->is_known = true; /* so that a ring of defaults ends */
    index->depth++;
    inference guessing = {.parameter = parameter};
    for (size_t i = 0; i < model_text_count(index->ini); i++) {
        const text_section *part = model_text_at(index->ini, i);
        for (size_t k = 0;
             (part->id == plan->id || part->container == plan->id) && k < part->entry_count; k++)
            if (&part->entries[k] != parameter && has_word(part->entries + k, parameter->key))
                mentions_in_entry(index, part, &part->entries[k], note_use, &guessing);
    }
    index->depth--;
    return use->key = guessing.key;
}

void mention_reader_free(mention_reader *index)
{
    free(index->uses);
    index->uses = NULL;
}
