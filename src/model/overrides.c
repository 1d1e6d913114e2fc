/* Finds the section that each override names, and gives it the value. */
#include "model/overrides.h"

#include "model/declare.h"
#include "model/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool refuse(throng_model *model, const override *change, const throng_error *cause)
{
    return model_fail(model, THRONG_BAD_MODEL, "%s: %s", change->origin, cause->message);
}

static bool refuse_name(throng_model *model, const override *change, guess *nearest)
{
    for (size_t i = 0; i < model->sections.count; i++)
        guess_offer(nearest, span_of(model->sections.items[i]->name));
    return model_fail(model, THRONG_BAD_MODEL,
                      "%s: no section is called \"%.*s\"\n  %s`throng check` lists the sections",
                      change->origin, SHOWN(nearest->word), guess_question(nearest).text);
}

/* ---- Of templates ---- */

static bool change_default(throng_model *model, template *plan, const override *change)
{
    const span name = span_tail(change->path);
    size_t index = 0;
    throng_error cause = {0};
    if (!template_parameter(model, plan, name, &index)) {
        template_refuse_parameter(plan, name, &cause);
        return refuse(model, change, &cause);
    }
    plan->parameters[index] = (setting){
        .key = plan->parameters[index].key, .value = change->value, .override = change->origin};
    return change->value.length ||
           model_fail(model, THRONG_BAD_MODEL,
                      "%s: the value is missing\n  give one after the =", change->origin);
}

static bool change_template(throng_model *model, template *plan, override *change)
{
    const span key = span_tail(span_tail(change->path));
    if (!key.length)
        return change_default(model, plan, change);
    guess nearest = {.word = span_between(change->path.start, key.start - 1)};
    span wanted;
    if (!span_fold(&model->memory, span_tail(nearest.word), &wanted))
        return model_out_of_memory(model);
    for (template_part *part = plan->parts; part; part = part->next) {
        span folded;
        if (!span_fold(&model->memory, part->name, &folded))
            return model_out_of_memory(model);
        guess_offer(&nearest, part->header->name);
        if (!span_same(folded, wanted))
            continue;
        override **link = &part->overrides;
        while (*link)
            link = &(*link)->next_of_part;
        *link = change;
        change->path = key;
        return true;
    }
    return refuse_name(model, change, &nearest);
}

static bool read_one(throng_model *model, const char *original, const char *origin,
                     override *change)
{
    char label[256];
    snprintf(label, sizeof label, "%s%.*s", origin ? "" : "override ",
             SHOWN(span_of(origin ? origin : original)));
    change->origin = span_copy(&model->memory, span_of(label));
    const char *text = span_copy(&model->memory, span_of(original));
    if (!text || !change->origin)
        return model_out_of_memory(model);
    const char *dot = strchr(text, '.');
    const char *sign = strchr(text, '=');
    if (!dot || !sign || dot > sign)
        return model_fail(model, THRONG_BAD_MODEL,
                          "%s: it is not NAME.KEY=VALUE\n  write it as in desk.servers=2",
                          change->origin);
    change->value = span_unquote(span_trim(span_of(sign + 1)));
    if (!span_join(&model->memory, span_trim(span_between(text, dot)),
                   span_trim(span_between(dot + 1, sign)), &change->path))
        return model_out_of_memory(model);
    template *plan = template_find(model, span_head(change->path));
    change->applied = plan != NULL;
    return !plan || change_template(model, plan, change);
}

bool overrides_own(const document_section *header)
{
    return span_is(header->kind, "set") && !header->name.length;
}

static bool read_entry(throng_model *model, const document_entry *entry, override *change)
{
    char *text = NULL;
    char origin[THRONG_MESSAGE_SIZE];
    snprintf(origin, sizeof origin, "%s:%u", model->path, entry->line);
    if (asprintf(&text, "%.*s=%.*s", (int)entry->key.length, entry->key.start,
                 (int)entry->value.length, entry->value.start) < 0)
        return model_out_of_memory(model);
    const bool read = read_one(model, text, origin, change);
    free(text);
    return read;
}

bool overrides_read(throng_model *model, const document *parsed, const throng_load_options *options,
                    overrides *all)
{
    const document_section *headers = parsed->sections.items;
    size_t count = options->override_count;
    for (size_t i = 0; i < parsed->sections.count; i++)
        count += overrides_own(&headers[i]) ? headers[i].entry_count : 0;
    *all = (overrides){ARENA_NEW(&model->memory, override, count), count};
    if (!all->items)
        return model_out_of_memory(model);
    override *next = all->items;
    for (size_t i = 0; i < parsed->sections.count; i++)
        for (uint32_t k = 0; overrides_own(&headers[i]) && k < headers[i].entry_count; k++)
            if (!read_entry(model, &parsed->entries.items[headers[i].first_entry + k], next++))
                return false;
    for (size_t i = 0; i < options->override_count; i++)
        if (!read_one(model, options->overrides[i],
                      options->override_origins ? options->override_origins[i] : NULL, next++))
            return false;
    return true;
}

/* ---- Of sections ---- */

/* The innermost that the path names so far, which leaves the rest in `key`; or NULL. A kind that
 * has one section stands for it. */
static throng_section *find_overridden(throng_model *model, span path, span *key)
{
    throng_section *section = model_find_section(model, span_head(path));
    const kind_roll *roll = model_find_roll(model, span_head(path));
    if (!section && roll && roll->first == roll->last)
        section = roll->first;
    *key = span_tail(path);
    while (section && section->assembly && span_tail(*key).length) {
        throng_section *part = section_find_part(section, span_head(*key));
        if (!part)
            break;
        section = part;
        *key = span_tail(*key);
    }
    return section;
}

bool overrides_apply_early(throng_model *model, overrides *all)
{
    for (override *change = all->items; change < all->items + all->count; change++) {
        span key;
        throng_section *section =
            change->applied ? NULL : find_overridden(model, change->path, &key);
        if (!section || (section->kind != &throng_run_kind &&
                         (!section_has_parts(section) || span_tail(key).length)))
            continue;
        change->applied = true;
        if (!declare_override(section, key, change->value, change->origin))
            return false;
    }
    return true;
}

bool overrides_apply_rest(throng_model *model, overrides *all)
{
    for (override *change = all->items; change < all->items + all->count; change++) {
        if (change->applied)
            continue;
        span key;
        throng_section *section = find_overridden(model, change->path, &key);
        if (!section)
            return refuse_name(model, change, &(guess){.word = span_head(change->path)});
        if (section->assembly && !kind_find_key(section->kind, key))
            return refuse_name(
                model, change,
                &(guess){.word = span_between(change->path.start, span_end(span_head(key)))});
        if (!declare_override(section, key, change->value, change->origin))
            return false;
    }
    return true;
}
