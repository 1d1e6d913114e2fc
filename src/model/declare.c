/* Matches a document against the kinds: every header, name and key must be known and given once. */
#include "model/declare.h"

#include "base/compiler.h"
#include "model/family.h"
#include "model/parts.h"

static bool enrol_kinds(throng_model *model, const throng_section_kind *const *kinds)
{
    size_t count = 0;
    for (; kinds[count]; count++)
        if (kinds[count]->start || kinds[count]->verify || kinds[count]->keep)
            return model_fail(model, THRONG_BAD_MODEL,
                              "the kind [%.80s] has not been completed\n"
                              "  load the model with the list that throng_kinds_with gives",
                              kinds[count]->name);
    model->rolls = ARENA_NEW(&model->memory, kind_roll, count + 2);
    if (!model->rolls)
        return model_out_of_memory(model);
    model->rolls[model->roll_count++].kind = &throng_run_kind;
    model->rolls[model->roll_count++].kind = &throng_subnet_kind;
    for (size_t i = 0; i < count; i++)
        if (kinds[i] != &throng_run_kind)
            model->rolls[model->roll_count++].kind = kinds[i];
    return true;
}

kind_roll *model_find_roll(const throng_model *model, span kind)
{
    for (size_t i = 0; i < model->roll_count; i++)
        if (span_is(kind, model->rolls[i].kind->name))
            return &model->rolls[i];
    return NULL;
}

void roll_append(kind_roll *roll, throng_section *section)
{
    *(roll->last ? &roll->last->next_of_kind : &roll->first) = section;
    roll->last = section;
    section->next_of_kind = NULL;
}

static bool refuse_kind(throng_model *model, const document_section *header)
{
    guess nearest = {.word = header->kind};
    guess_offer(&nearest, span_of(throng_template_kind.name));
    for (size_t i = 0; i < model->roll_count; i++)
        guess_offer(&nearest, span_of(model->rolls[i].kind->name));
    return model_error_at(model, header->line,
                          "there is no kind of section called \"%.*s\"\n"
                          "  %sa header is [KIND NAME], and `throng help` lists the kinds; "
                          "one of your own needs --plugin FILE",
                          SHOWN(header->kind), guess_question(&nearest).text);
}

static bool claim_name(throng_section *section, span name)
{
    throng_model *model = section->model;
    span folded;
    if (!name.length)
        name = span_of(section->kind->name);
    if (section->parent && !span_join(&model->memory, span_of(section->parent->name), name, &name))
        return model_out_of_memory(model);
    section->name = section->parent ? name.start : span_copy(&model->memory, name);
    if (!section->name || !span_fold(&model->memory, span_of(section->name), &folded) ||
        !name_index_reserve(&model->section_names, &model->memory, model->sections.count))
        return model_out_of_memory(model);
    section->folded_name = folded.start;
    if ((section->kind == &throng_run_kind) != span_is(folded, "run"))
        return model_error_at(model, section->line,
                              "%s: the name \"run\" belongs to [run], which takes no other\n"
                              "  change the header",
                              section_title_of(section).text);
    const template *plan = template_find(model, folded);
    if (plan)
        return model_error_at(model, section->line,
                              "%s has the name of the template on line %u\n"
                              "  give each its own name; letter case does not count",
                              section_title_of(section).text, plan->line);

    uint32_t *position = name_index_claim(&model->section_names, folded);
    if (*position != NAME_ABSENT) {
        const throng_section *owner = model->sections.items[*position - 1];
        return model_error_at(model, section->line,
                              "%s has a name that %s already has, on line %u\n"
                              "  give each section its own name; letter case does not count",
                              section_title_of(section).text, section_title_of(owner).text,
                              owner->line);
    }
    *position = (uint32_t)model->sections.count;
    return true;
}

static throng_section *add_section(throng_model *model, kind_roll *roll, throng_section *parent,
                                   span name, uint32_t line)
{
    if (roll->first && roll->kind->single) {
        model_error_at(model, line,
                       "a model has one [%s], and this one already has it on line %u\n"
                       "  put all its keys in one section",
                       roll->kind->name, roll->first->line);
        return NULL;
    }
    throng_section *section = ARENA_NEW(&model->memory, throng_section, 1);
    if (!section || !ARRAY_PUSH(model->sections, section)) {
        model_out_of_memory(model);
        return NULL;
    }
    *section = (throng_section){
        .model = model,
        .kind = roll->kind,
        /* Threads write to objects, so no two share a cache line. */
        .object = arena_take(&model->memory,
                             (roll->kind->object_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE,
                             CACHE_LINE),
        .parent = parent,
        .line = line,
        .named = name.length || parent,
    };
    roll_append(roll, section);
    return (section->object || model_out_of_memory(model)) && claim_name(section, name) ? section
                                                                                        : NULL;
}

/* Only its template can tell whether a subnet has such a parameter, and that is not yet known. */
static const throng_key_def *argument_key(const throng_section *subnet, span name)
{
    throng_key_def *key = ARENA_NEW(&subnet->model->memory, throng_key_def, 1);
    if (key)
        key->name = span_copy(&subnet->model->memory, name);
    if (key && key->name)
        return key;
    model_out_of_memory(subnet->model);
    return NULL;
}

/* Says in `cause` what is wrong, if the kind has no such key. */
static const throng_key_def *find_key(const throng_section *section, span name, throng_error *cause)
{
    const throng_key_def *found = kind_find_key(section->kind, name);
    if (found)
        return found->family ? family_member_key(section, found, name, cause) : found;
    if (section->kind == &throng_subnet_kind)
        return argument_key(section, name);
    guess nearest = {.word = span_head(name)};
    for (const throng_key_def *key = section->kind->keys; key && key->name; key++)
        guess_offer(&nearest, span_of(key->name));
    throng_error_set(cause, THRONG_BAD_MODEL,
                     "%s has no key \"%.*s\"\n  %s`throng help %s` lists the keys",
                     section_title_of(section).text, SHOWN(name), guess_question(&nearest).text,
                     section->kind->name);
    return NULL;
}

setting setting_of_entry(const throng_key_def *key, const document_entry *entry)
{
    return (setting){.key = key,
                     .value = span_unquote(entry->value),
                     .line = entry->line,
                     .cut_by_semicolon = entry->cut_by_semicolon};
}

/* A value that is just a parameter becomes that one's, so a parameter can be of any type. A key's
 * own words come first, as in `discipline = priority`. */
static void take_from_parameter(setting *given)
{
    if (given->key->type == THRONG_KEY_CHOICE &&
        span_position(given->value, given->key->words) >= 0)
        return;
    scope_follow(&given->scope, &given->value);
    if (given->scope.parameter)
        given->cut_by_semicolon |= given->scope.parameter->cut_by_semicolon;
}

/* Takes the place of any earlier setting of the key. Members of a family and a subnet's parameters
 * wait for their names to be looked up, which tells their repeats. */
static bool put_setting(throng_section *section, setting given)
{
    const bool is_argument = section->kind == &throng_subnet_kind &&
                             !kind_find_key(section->kind, span_of(given.key->name));
    const bool is_member = is_argument || given.key->family;
    setting **link = &section->settings;
    if (is_member)
        link = section->last_member ? &section->last_member->next : &section->members;
    while (*link && (*link)->key != given.key)
        link = &(*link)->next;
    if (!*link)
        *link = ARENA_NEW(&section->model->memory, setting, 1);
    if (!*link)
        return model_out_of_memory(section->model);
    given.next = (*link)->next;
    given.scope = (scope){.instance = section->parent};
    if (!is_argument)
        take_from_parameter(&given);
    **link = given;
    if (is_member)
        section->last_member = *link;
    if (given.scope.parameter && !parts_write_out(section->model, given.value.length))
        return throng_section_error(section, given.key->name, TOO_LONG);
    return given.value.length ||
           throng_section_error(
               section, given.key->name, "the value is missing\n  give one%s, or leave the key out",
               given.key->type == THRONG_KEY_NAME ? " without a #, which starts a comment" : "");
}

static bool add_entry(throng_section *section, const document_entry *entry)
{
    throng_error cause;
    cause.status = THRONG_OK;
    const throng_key_def *key = find_key(section, entry->key, &cause);
    if (!key)
        return model_error_at(section->model, entry->line, "%s", cause.message);
    const setting *earlier = section_setting(section, key);
    if (earlier)
        return section_refuse_repeat(section, earlier, entry->line);
    return put_setting(section, setting_of_entry(key, entry));
}

bool declare_override(throng_section *section, span name, span value, const char *origin)
{
    throng_error cause = {0};
    const throng_key_def *key = find_key(section, name, &cause);
    if (!key)
        return model_fail(section->model, THRONG_BAD_MODEL, "%s: %s", origin, cause.message);
    return put_setting(section, (setting){.key = key, .value = value, .override = origin});
}

throng_section *declare_section(throng_model *model, const document *parsed,
                                const document_section *header, throng_section *parent, span name)
{
    kind_roll *roll = model_find_roll(model, header->kind);
    if (!roll) {
        refuse_kind(model, header);
        return NULL;
    }
    throng_section *section = add_section(model, roll, parent, name, header->line);
    for (uint32_t i = 0; section && i < header->entry_count; i++)
        if (!add_entry(section, &parsed->entries.items[header->first_entry + i]) &&
            !model_goes_on(model))
            return NULL;
    return section;
}

bool declare_sections(throng_model *model, const document *parsed,
                      const throng_section_kind *const *kinds)
{
    if (!name_index_create(&model->section_names, &model->memory, parsed->sections.count + 1))
        return model_out_of_memory(model);
    if (!enrol_kinds(model, kinds ? kinds : throng_builtin_kinds()))
        return false;
    for (size_t i = 0; i < parsed->sections.count; i++) {
        const document_section *header = &parsed->sections.items[i];
        if (!templates_own(header) && !overrides_own(header) &&
            !declare_section(model, parsed, header, NULL, header->name) && !model_goes_on(model))
            return false;
    }
    return model->rolls[0].first || add_section(model, &model->rolls[0], NULL, (span){0}, 0);
}
