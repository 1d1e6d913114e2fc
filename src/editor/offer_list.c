/* The words that the schema and the model text offer. */
#include "editor/offer_list.h"

#include "editor/parsed_text.h"
#include "editor/stop_list.h"
#include "editor/visible_names.h"
#include "kernel/metric.h"
#include "throng/vocabulary.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COMPLETIONS = 200 };

static bool goes_on_from(offer_list *list, span label, span start)
{
    return span_fold(&list->memory, label, &label) && label.length >= start.length &&
           memcmp(label.start, start.start, start.length) == 0;
}

static span typed_folded(offer_list *list)
{
    if (!list->folded.start && !span_fold(&list->memory, list->typed, &list->folded))
        list->folded = list->typed;
    return list->folded;
}

void offer_add(offer_list *list, span label, menu_entry entry)
{
    if (list->typed.length) {
        if (list->entries.count == MOST_COMPLETIONS ||
            !goes_on_from(list, label, typed_folded(list)))
            return;
        for (size_t i = 0; i < list->entries.count; i++)
            if (span_is(label, list->entries.items[i].label))
                return;
        entry.lit = false;
    }
    entry.label = span_copy(&list->memory, label);
    if (entry.label && !ARRAY_PUSH(list->entries, entry))
        list->entries.count = 0;
}

void offer_list_show(offer_list *list, ui *face)
{
    const menu_def def = {list->bound->hash, list->bound->area, .suggests = list->typed.length > 0};
    const bool is_complete = def.suggests && list->entries.count == 1 &&
                             names_alike(list->typed, span_of(list->entries.items[0].label));
    if (list->entries.count > 0 && !is_complete)
        ui_menu_open(face, def, list->entries.items, list->entries.count);
    else if (ui_menu_is_open(face, def.owner))
        ui_menu_close(face);
    free(list->entries.items);
    arena_free(&list->memory);
}

/* The template that the bound field's value is written in, or NO_SECTION. */
static section_id offer_scope(const offer_list *list)
{
    const text_section *section = bound_field_section(list->bench->ini, &list->bound->place);
    if (!section)
        return NO_SECTION;
    return section->kind == &throng_template_kind ? section->id : section->container;
}

/* ---- Values ---- */

typedef struct {
    offer_list *list;
    offer_type type;
} offering;

static void offer_value(const offering *of, span value, const char *detail)
{
    const span present = span_of(editor_text(&of->list->bound->field.line));
    menu_entry entry = {.detail = detail, .tag = of->type, .lit = stops_hold(present, value)};
    if (of->type == OFFER_STOP)
        entry.hint = entry.lit ? "Takes it out of the list" : "Adds it to the list";
    offer_add(of->list, value, entry);
}

static const char *detail_of(const visible_name *found)
{
    return found->section ? found->section->kind->name : "parameter";
}

static void offer_visible_name(void *context, const visible_name *found)
{
    offer_value(context, found->name, detail_of(found));
}

/* Of one template, or else the templates themselves. */
static void offer_parts(const offering *of, section_id plan)
{
    const model_text *ini = of->list->bench->ini;
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *each = model_text_at(ini, i);
        if (each->kind && (plan ? each->container == plan : each->kind == &throng_template_kind))
            offer_value(of, text_section_own_name(each), each->kind->name);
    }
}

void offer_values(offer_list *list, offer_type type)
{
    offering of = {list, type};
    const throng_key_def *key = list->key;
    const field_place *place = &list->bound->place;
    const model_text *ini = list->bench->ini;
    const char *kinds = place->purpose == BOUND_NEW_KEY ? key->member_kinds : key->words;
    if (key->type == THRONG_KEY_CHOICE || key->type == THRONG_KEY_FLAG) {
        span words = span_of(key->type == THRONG_KEY_FLAG ? "yes no" : key->words);
        for (span word; span_take_word(&words, &word);)
            offer_value(&of, word,
                        key->fallback && span_is(word, key->fallback) ? "default" : NULL);
        kinds = "";
    }
    if (place->kind == &throng_template_kind)
        offer_parts(&of, place->id);
    else if (place->kind == &throng_subnet_kind)
        offer_parts(&of, NO_SECTION);
    else
        visible_names_visit(ini, offer_scope(list), kinds, offer_visible_name, &of);
}

void offer_files(offer_list *list)
{
    const char *endings = list->key->type == THRONG_KEY_RASTER ? "png asc" : "csv tsv txt";
    const char *path = list->bench->path ? list->bench->path : "";
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(basename(path) - path), path);
    struct dirent **files = NULL;
    const int count = scandir(folder, &files, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = files[i]->d_name, *dot = strrchr(name, '.');
        if (dot && name[0] != '.' && span_position(span_of(dot + 1), endings) >= 0)
            offer_value(&(offering){list, OFFER_VALUE}, span_of(name), NULL);
        free(files[i]);
    }
    free(files);
}

/* ---- Formulas ---- */

static void offer_path(offer_list *list, span head, span name, const char *last, const char *help)
{
    char path[768];
    snprintf(path, sizeof path, "%.*s.%.*s%s%s", (int)head.length, head.start, (int)name.length,
             name.start, *last ? "." : "", last);
    offer_add(list, span_of(path), (menu_entry){.hint = help, .tag = OFFER_WORD});
}

static void offer_metrics(offer_list *list, span owner, const throng_metric_def *metrics)
{
    for (const throng_metric_def *metric = metrics; metric && metric->name; metric++)
        for (const char *const *statistic = metric_statistics(metric); *statistic; statistic++)
            offer_path(list, owner, span_of(metric->name), *statistic, metric->help);
}

/* Its metrics come only once its name has been typed. */
static void offer_section(void *context, const visible_name *found)
{
    offer_list *list = context;
    const span name = found->name, typed = list->typed;
    if (!found->is_in_subnet || span_head(typed).length < typed.length)
        offer_add(list, name, (menu_entry){.detail = detail_of(found), .tag = OFFER_WORD});
    if (!found->kind || typed.length < name.length ||
        !names_alike((span){typed.start, name.length}, name))
        return;
    offer_metrics(list, name, found->kind->metrics);
    for (const throng_metric_def *const *more = found->kind->more_metrics; more && *more; more++)
        offer_metrics(list, name, *more);
}

static void offer_attributes(offer_list *list)
{
    const span item = span_of("item");
    if (!span_is(span_head(list->typed), "item")) {
        offer_add(list, item, (menu_entry){.detail = "its attributes", .tag = OFFER_WORD});
        return;
    }
    const model_text *ini = list->bench->ini;
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *each = model_text_at(ini, i);
        for (size_t k = 0; k < each->entry_count; k++)
            if (span_is(span_head(each->entries[k].key), "set"))
                offer_path(list, item, span_tail(each->entries[k].key), "", NULL);
    }
    throng_attribute_info info;
    for (size_t i = 0; throng_attribute_describe(i, &info); i++)
        offer_path(list, item, span_of(info.name), "", info.help);
}

static void offer_local_names(offer_list *list, const throng_vocabulary *words)
{
    for (; words; words = words->next)
        for (const throng_name_info *info = words->names; info && info->name; info++) {
            /* What the user must fill in is written in capitals. */
            const span name = {info->name, strcspn(info->name, "(ABCDEFGHIJKLMNOPQRSTUVWXYZ")};
            const bool is_call = info->name[name.length] == '(';
            offer_add(list, name,
                      (menu_entry){.detail = info->name[name.length] ? info->name : NULL,
                                   .hint = info->help,
                                   .tag = is_call ? OFFER_CALL : OFFER_WORD});
        }
}

void offer_formula_words(offer_list *list)
{
    const throng_key_def *key = list->key;
    offer_local_names(list, key ? key->vocabulary : NULL);
    throng_function_info info;
    for (size_t i = 0; throng_function_describe(i, &info); i++)
        if (!info.draws || !key || !key->is_equation)
            offer_add(
                list, span_of(info.name),
                (menu_entry){.detail = info.parameters, .hint = info.help, .tag = OFFER_CALL});
    offer_add(list, span_of("now"), (menu_entry){.detail = "the time", .tag = OFFER_WORD});
    if (!key || key->of_item)
        offer_attributes(list);
    visible_names_visit(list->bench->ini, offer_scope(list), NULL, offer_section, list);
}
