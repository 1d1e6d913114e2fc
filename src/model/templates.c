/* Gathers the templates of a document, and weighs them before anything is made from them. */
#include "model/templates.h"

#include "model/declare.h"

struct template_table {
    const document *parsed;
    name_index names;
    size_t count;
    template items[];
};

static const throng_key_def TEMPLATE_KEYS[] = {
    {"entry", THRONG_KEY_REFERENCE, .help = "The part that a subnet's own name stands for."}, {0}};

const throng_section_kind throng_template_kind = {
    .name = "template",
    .help = "A network to use many times. Its parts are sections such as `[queue NAME.booth]`. Any "
            "other key is a parameter, with its default or `required`. Inside, a name means a "
            "parameter, then a sibling part, then an outer section.",
    .keys = TEMPLATE_KEYS,
    .palette = {.heading = "Model", .glyph = "❏", .colour = 0x97a6ba},
};

static bool is_template(const document_section *header)
{
    return span_is(header->kind, throng_template_kind.name);
}

bool templates_own(const document_section *header)
{
    return is_template(header) || span_tail(header->name).length;
}

static uint32_t position_in(throng_model *model, const name_index *names, span name)
{
    if (span_fold(&model->memory, name, &name))
        return name_index_find(names, name);
    model_out_of_memory(model);
    return NAME_ABSENT;
}

template *template_find(throng_model *model, span name)
{
    struct template_table *table = model->templates;
    const uint32_t position = table->count ? position_in(model, &table->names, name) : NAME_ABSENT;
    return position == NAME_ABSENT ? NULL : &table->items[position - 1];
}

bool template_parameter(throng_model *model, const template *plan, span name, size_t *index)
{
    const uint32_t position = position_in(model, &plan->parameter_names, name);
    *index = position - 1;
    return position != NAME_ABSENT;
}

void templates_offer(const throng_model *model, guess *nearest)
{
    for (size_t i = 0; i < model->templates->count; i++)
        guess_offer(nearest, span_of(model->templates->items[i].name));
}

void template_refuse_parameter(const template *plan, span name, throng_error *cause)
{
    guess nearest = {.word = name};
    guess_offer_words(&nearest, "position");
    for (size_t i = 0; i < plan->parameter_count; i++)
        guess_offer(&nearest, span_of(plan->parameters[i].key->name));
    throng_error_set(cause, THRONG_BAD_MODEL,
                     "[template %s] has no parameter \"%.*s\"\n"
                     "  %slist it there, under line %u, and use it in the template's parts",
                     plan->name, SHOWN(name), guess_question(&nearest).text, plan->line);
}

/* ---- Collecting ---- */

static const char *objection_to(const document_entry *entry)
{
    const span name = entry->key;
    if (span_name(name).length != name.length || ascii_is_digit(name.start[0]))
        return "a parameter cannot be called so\n  use letters, digits and _, and no digit first";
    if (span_position(name, "now pi true false and or not per item run of position") >= 0)
        return "this word has a meaning already\n  give the parameter another name";
    if (!span_unquote(entry->value).length)
        return "the value is missing\n  give a default, or write `required`";
    return NULL;
}

static bool add_key(throng_model *model, template *plan, const document_entry *entry)
{
    const char *objection = objection_to(entry);
    if (objection)
        return model_error_at(model, entry->line, "[template %s] %.*s: %s", plan->name,
                              SHOWN(entry->key), objection);
    throng_key_def *key = ARENA_NEW(&model->memory, throng_key_def, 1);
    span folded;
    if (!key || !span_fold(&model->memory, entry->key, &folded))
        return model_out_of_memory(model);
    key->name = span_copy(&model->memory, entry->key);
    if (!key->name)
        return model_out_of_memory(model);

    setting *place = &plan->entry;
    if (!span_is(entry->key, TEMPLATE_KEYS[0].name)) {
        uint32_t *position = name_index_claim(&plan->parameter_names, folded);
        if (*position == NAME_ABSENT)
            *position = (uint32_t)++plan->parameter_count;
        place = &plan->parameters[*position - 1];
    }
    if (place->key)
        return model_error_at(model, entry->line,
                              "[template %s] %s: the key is given twice, first on line %u\n"
                              "  keep one of the two lines",
                              plan->name, key->name, place->line);
    *place = setting_of_entry(key, entry);
    return true;
}

static bool add_template(throng_model *model, const document_section *header)
{
    struct template_table *table = model->templates;
    if (!header->name.length || span_tail(header->name).length)
        return model_error_at(model, header->line,
                              "a template needs a name of its own, without a dot\n"
                              "  write [template lane]; to use one in another, add a [subnet]");
    const template *earlier = template_find(model, header->name);
    if (earlier)
        return model_error_at(model, header->line,
                              "there is a [template %s] already, on line %u\n"
                              "  give each its own name; letter case does not count",
                              earlier->name, earlier->line);
    template *plan = &table->items[table->count++];
    *plan = (template){.name = span_copy(&model->memory, header->name),
                       .line = header->line,
                       .parameters = ARENA_NEW(&model->memory, setting, header->entry_count)};
    span folded;
    if (!plan->name || !plan->parameters || !span_fold(&model->memory, header->name, &folded) ||
        !name_index_create(&plan->parameter_names, &model->memory, header->entry_count))
        return model_out_of_memory(model);
    *name_index_claim(&table->names, folded) = (uint32_t)table->count;
    for (uint32_t i = 0; i < header->entry_count; i++)
        if (!add_key(model, plan, &table->parsed->entries.items[header->first_entry + i]))
            return false;
    return true;
}

static bool add_part(throng_model *model, const document_section *header)
{
    const span name = span_tail(header->name);
    guess nearest = {.word = span_head(header->name)};
    template *plan = template_find(model, nearest.word);
    if (!plan) {
        templates_offer(model, &nearest);
        return model_error_at(model, header->line,
                              "[%.*s %.*s] would be a part of a template, but there is no "
                              "[template %.*s]\n  %sonly a template's parts have a dot in their "
                              "header; to vary a subnet, give its template a parameter",
                              SHOWN(header->kind), SHOWN(header->name), SHOWN(nearest.word),
                              guess_question(&nearest).text);
    }
    if (span_tail(name).length)
        return model_error_at(model, header->line,
                              "[%.*s %.*s] has more than one dot\n  write [KIND TEMPLATE.PART]; to "
                              "vary an inner subnet, give its template a parameter",
                              SHOWN(header->kind), SHOWN(header->name));
    template_part *part = ARENA_NEW(&model->memory, template_part, 1);
    if (!part)
        return model_out_of_memory(model);
    *part = (template_part){.header = header, .name = name};
    *(plan->last_part ? &plan->last_part->next : &plan->parts) = part;
    plan->last_part = part;
    return true;
}

bool templates_collect(throng_model *model, const document *parsed)
{
    const document_section *headers = parsed->sections.items;
    size_t count = 0;
    for (size_t i = 0; i < parsed->sections.count; i++)
        count += is_template(&headers[i]);
    struct template_table *table = arena_take(
        &model->memory, sizeof *table + count * sizeof(template), _Alignof(struct template_table));
    if (!table || !name_index_create(&table->names, &model->memory, count))
        return model_out_of_memory(model);
    table->parsed = parsed;
    model->templates = table;
    for (size_t i = 0; i < parsed->sections.count; i++)
        if (is_template(&headers[i]) && !add_template(model, &headers[i]))
            return false;
    for (size_t i = 0; i < parsed->sections.count; i++)
        if (!is_template(&headers[i]) && templates_own(&headers[i]) &&
            !add_part(model, &headers[i]))
            return false;
    return true;
}

/* ---- Weighing ---- */

/* NULL too if a parameter chooses it, which only a subnet can tell. */
static template *template_used(throng_model *model, const template *plan,
                               const document_section *header, const document_entry *entry)
{
    const span name = span_unquote(entry->value);
    size_t index = 0;
    return span_is(header->kind, throng_subnet_kind.name) && span_is(entry->key, "of") &&
                   !template_parameter(model, plan, name, &index)
               ? template_find(model, name)
               : NULL;
}

static void grow(bulk *whole, bulk by)
{
    whole->sections += whole->sections <= DOCUMENT_MAX_SECTIONS ? by.sections : 0;
    whole->bytes += whole->bytes <= MOST_WRITTEN_OUT ? by.bytes : 0;
}

static bool weigh(throng_model *model, template *plan, int depth)
{
    if (plan->weighing == WEIGHED)
        return true;
    plan->weighing = BEING_WEIGHED;
    plan->own_bytes = plan->parameter_count * sizeof "a = 1";
    for (const template_part *part = plan->parts; part; part = part->next) {
        plan->bulk.sections++;
        plan->own_bytes += part->name.length;
        for (uint32_t i = 0; i < part->header->entry_count; i++) {
            const document_entry *entry =
                &model->templates->parsed->entries.items[part->header->first_entry + i];
            plan->own_bytes += entry->key.length + entry->value.length + sizeof " = ";
            template *inner = template_used(model, plan, part->header, entry);
            if (!inner)
                continue;
            if (inner->weighing == BEING_WEIGHED)
                return model_error_at(model, entry->line,
                                      "[subnet %.*s] of: [template %s] would contain itself\n"
                                      "  use another template here",
                                      SHOWN(part->header->name), inner->name);
            if (depth == DEEPEST_SUBNETS)
                return model_error_at(model, entry->line, "[subnet %.*s] of: %s",
                                      SHOWN(part->header->name), TOO_DEEP);
            if (!weigh(model, inner, depth + 1))
                return false;
            grow(&plan->bulk, inner->bulk);
        }
    }
    plan->bulk.bytes += plan->own_bytes;
    plan->weighing = WEIGHED;
    return true;
}

bool template_weigh(throng_model *model, template *plan)
{
    return weigh(model, plan, 1);
}
