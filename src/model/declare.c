/* Matches a document and its overrides against the kinds: every header, name and key must be known
 * and given once. */
#include "model/declare.h"

#include "base/compiler.h"
#include "model/family.h"
#include "model/spelling.h"

#include <stdio.h>
#include <string.h>

static bool enrol_kinds(throng_model *model, const throng_section_kind *const *kinds)
{
    size_t count = 0;
    while (kinds && kinds[count])
        count++;
    model->rolls = ARENA_NEW(&model->memory, kind_roll, count + 1);
    if (!model->rolls)
        return model_out_of_memory(model);
    model->rolls[model->roll_count++].kind = &throng_run_kind;
    for (size_t i = 0; i < count; i++)
        if (kinds[i] != &throng_run_kind)
            model->rolls[model->roll_count++].kind = kinds[i];
    return true;
}

static kind_roll *find_roll(const throng_model *model, span kind)
{
    for (size_t i = 0; i < model->roll_count; i++)
        if (span_is(kind, model->rolls[i].kind->name))
            return &model->rolls[i];
    return NULL;
}

static bool refuse_kind(throng_model *model, const document_section *header)
{
    guess nearest = {.word = header->kind};
    for (size_t i = 0; i < model->roll_count; i++)
        guess_offer(&nearest, span_of(model->rolls[i].kind->name));
    return model_error_at(model, header->line,
                          "there is no kind of section called \"%.*s\"\n"
                          "  %sa header is [KIND NAME], and `throng help` lists the kinds",
                          SHOWN(header->kind), guess_question(&nearest).text);
}

static bool claim_name(throng_section *section, span name)
{
    throng_model *model = section->model;
    span folded;
    section->name = section->named ? span_copy(&model->memory, name) : section->kind->name;
    if (!section->name || !span_fold(&model->memory, span_of(section->name), &folded))
        return model_out_of_memory(model);
    section->folded_name = folded.start;
    if ((section->kind == &throng_run_kind) != span_is(folded, "run"))
        return model_error_at(model, section->line,
                              "%s: the name \"run\" belongs to [run], which takes no other\n"
                              "  change the header",
                              section_title_of(section).text);

    uint32_t *position = name_index_claim(&model->section_names, folded);
    if (*position != NAME_ABSENT) {
        const throng_section *owner = &model->sections[*position - 1];
        return model_error_at(model, section->line,
                              "%s has a name that %s already has, on line %u\n"
                              "  give each section its own name; letter case does not count",
                              section_title_of(section).text, section_title_of(owner).text,
                              owner->line);
    }
    *position = (uint32_t)model->section_count;
    return true;
}

static throng_section *add_section(throng_model *model, kind_roll *roll, span name, uint32_t line)
{
    if (roll->first && roll->kind->single) {
        model_error_at(model, line,
                       "a model has one [%s], and this one already has it on line %u\n"
                       "  put all its keys in one section",
                       roll->kind->name, roll->first->line);
        return NULL;
    }
    throng_section *section = &model->sections[model->section_count++];
    *section = (throng_section){
        .model = model,
        .kind = roll->kind,
        /* Threads write to objects, so no two share a cache line. */
        .object = arena_take(&model->memory,
                             (roll->kind->object_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE,
                             CACHE_LINE),
        .line = line,
        .named = name.length > 0,
    };
    *(roll->last ? &roll->last->next_of_kind : &roll->first) = section;
    roll->last = section;
    return (section->object || model_out_of_memory(model)) && claim_name(section, name) ? section
                                                                                        : NULL;
}

/* Says in `cause` what is wrong, if the kind has no such key. */
static const throng_key_def *find_key(const throng_section *section, span name, throng_error *cause)
{
    const throng_key_def *found = kind_find_key(section->kind, name);
    if (found)
        return found->family ? family_member_key(section, found, name, cause) : found;
    guess nearest = {.word = span_head(name)};
    for (const throng_key_def *key = section->kind->keys; key && key->name; key++)
        guess_offer(&nearest, span_of(key->name));
    throng_error_set(cause, THRONG_BAD_MODEL,
                     "%s has no key \"%.*s\"\n  %s`throng help %s` lists the keys",
                     section_title_of(section).text, SHOWN(name), guess_question(&nearest).text,
                     section->kind->name);
    return NULL;
}

static span unquote(span value)
{
    const char quote = span_at(value, 0);
    if (value.length < 2 || (quote != '"' && quote != '\'') || span_end(value)[-1] != quote)
        return value;
    return span_trim((span){value.start + 1, value.length - 2});
}

/* Takes the place of any earlier setting of the key. Members of a family wait for their names to be
 * looked up, which tells their repeats. */
static bool put_setting(throng_section *section, setting given)
{
    setting **link = &section->settings;
    if (given.key->family)
        link = section->last_member ? &section->last_member->next : &section->members;
    while (*link && (*link)->key != given.key)
        link = &(*link)->next;
    if (!*link)
        *link = ARENA_NEW(&section->model->memory, setting, 1);
    if (!*link)
        return model_out_of_memory(section->model);
    given.next = (*link)->next;
    given.value = unquote(given.value);
    **link = given;
    if (given.key->family)
        section->last_member = *link;
    return given.value.length ||
           throng_section_error(section, given.key->name,
                                "the value is missing\n  give one, or leave the key out");
}

static bool add_entry(throng_section *section, const document_entry *entry, throng_error *cause)
{
    const throng_key_def *key = find_key(section, entry->key, cause);
    if (!key)
        return model_error_at(section->model, entry->line, "%s", cause->message);
    const setting *earlier = section_setting(section, key);
    if (earlier)
        return section_refuse_repeat(section, earlier, entry->line);
    return put_setting(section, (setting){.key = key,
                                          .value = entry->value,
                                          .line = entry->line,
                                          .cut_by_semicolon = entry->cut_by_semicolon});
}

/* A kind that has one section stands for it. */
static throng_section *find_overridden(throng_model *model, span name, throng_error *cause)
{
    throng_section *section = model_find_section(model, name);
    const kind_roll *roll = find_roll(model, name);
    if (!section && roll && roll->first == roll->last)
        section = roll->first;
    if (section)
        return section;
    guess nearest = {.word = name};
    for (size_t i = 0; i < model->section_count; i++)
        guess_offer(&nearest, span_of(model->sections[i].name));
    throng_error_set(cause, THRONG_BAD_MODEL,
                     "no section is called \"%.*s\"\n  %s`throng check` lists the sections",
                     SHOWN(name), guess_question(&nearest).text);
    return NULL;
}

static bool add_override(throng_model *model, const char *original, const char *origin,
                         throng_error *cause)
{
    char label[256];
    snprintf(label, sizeof label, "%s%.*s", origin ? "" : "override ",
             SHOWN(span_of(origin ? origin : original)));
    origin = span_copy(&model->memory, span_of(label));
    const char *text = span_copy(&model->memory, span_of(original));
    if (!text || !origin)
        return model_out_of_memory(model);
    const char *dot = strchr(text, '.');
    const char *sign = strchr(text, '=');
    throng_section *section = NULL;
    if (dot && sign && dot < sign)
        section = find_overridden(model, span_trim(span_between(text, dot)), cause);
    else
        throng_error_set(cause, THRONG_BAD_MODEL,
                         "it is not NAME.KEY=VALUE\n  write it as in desk.servers=2");
    const throng_key_def *key =
        section ? find_key(section, span_trim(span_between(dot + 1, sign)), cause) : NULL;
    if (!key)
        return model_fail(model, THRONG_BAD_MODEL, "%s: %s", origin, cause->message);
    return put_setting(
        section, (setting){.key = key, .value = span_trim(span_of(sign + 1)), .override = origin});
}

bool declare_sections(throng_model *model, const document *parsed,
                      const throng_load_options *options)
{
    const size_t most = parsed->sections.count + 1;
    model->sections = ARENA_NEW(&model->memory, throng_section, most);
    if (!model->sections || !name_index_create(&model->section_names, &model->memory, most))
        return model_out_of_memory(model);
    if (!enrol_kinds(model, options->kinds))
        return false;

    throng_error cause = {0};
    for (size_t i = 0; i < parsed->sections.count; i++) {
        const document_section *header = &parsed->sections.items[i];
        kind_roll *roll = find_roll(model, header->kind);
        if (!roll)
            return refuse_kind(model, header);
        throng_section *section = add_section(model, roll, header->name, header->line);
        if (!section)
            return false;
        for (uint32_t j = 0; j < header->entry_count; j++)
            if (!add_entry(section, &parsed->entries.items[header->first_entry + j], &cause))
                return false;
    }
    if (!model->rolls[0].first && !add_section(model, &model->rolls[0], (span){0}, 0))
        return false;
    for (size_t i = 0; i < options->override_count; i++)
        if (!add_override(model, options->overrides[i],
                          options->override_origins ? options->override_origins[i] : NULL, &cause))
            return false;
    return true;
}
