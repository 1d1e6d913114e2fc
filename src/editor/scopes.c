/* Looks names up as model/scope.c does, but in a model text. */
#include "editor/scopes.h"

#include "editor/parsed_text.h"
#include "model/templates.h"

#include <string.h>

enum { LONGEST_PATH = 1024 };

const text_entry *text_section_parameter(const text_section *plan, span name)
{
    return span_is(name, "entry") ? NULL : text_entry_alike(plan, name);
}

const text_section *text_section_part(const model_text *ini, const text_section *plan, span name)
{
    char path[LONGEST_PATH];
    if (!plan || plan->name.length + name.length >= sizeof path)
        return NULL;
    char *end = mempcpy(path, plan->name.start, plan->name.length);
    *end++ = '.';
    return model_text_find(ini, span_between(path, mempcpy(end, name.start, name.length)));
}

const text_section *text_section_find_inside(const model_text *ini, const text_section *plan,
                                             span name)
{
    const text_section *part = text_section_part(ini, plan, name);
    return part ? part : model_text_find(ini, name);
}

const text_section *text_section_scope(const model_text *ini, const text_section *section)
{
    return section->kind == &throng_template_kind ? section
                                                  : model_text_section(ini, section->container);
}

const text_section *text_section_seen_from(const model_text *ini, const text_section *section,
                                           span name)
{
    const text_section *plan = text_section_scope(ini, section);
    return text_section_parameter(plan, name) ? NULL : text_section_find_inside(ini, plan, name);
}

const text_section *template_of(const model_text *ini, const text_section *subnet)
{
    const text_entry *of =
        subnet && subnet->kind == &throng_subnet_kind ? text_entry_named(subnet, "of") : NULL;
    if (!of)
        return NULL;
    const text_entry *chooser =
        text_section_parameter(text_section_scope(ini, subnet), span_unquote(of->value));
    const text_section *plan = model_text_find(ini, span_unquote((chooser ? chooser : of)->value));
    return plan && plan->kind == &throng_template_kind ? plan : NULL;
}

const text_section *text_section_stood_for(const model_text *ini, const text_section *section)
{
    for (int i = 0; i < DEEPEST_SUBNETS && section && section->kind == &throng_subnet_kind; i++) {
        const text_section *plan = template_of(ini, section);
        const text_entry *entry = text_entry_named(plan, "entry");
        section =
            entry ? text_section_part(ini, plan, span_head(span_unquote(entry->value))) : NULL;
    }
    return section;
}

const text_section *subnet_behind(const model_text *ini, const text_section *plan,
                                  const text_entry *parameter)
{
    const text_section *named = text_section_find_inside(ini, plan, span_unquote(parameter->value));
    for (size_t i = 0; !template_of(ini, named) && i < model_text_count(ini); i++) {
        const text_section *user = model_text_at(ini, i);
        const text_entry *given =
            template_of(ini, user) == plan ? text_entry_alike(user, parameter->key) : NULL;
        named = given ? text_section_seen_from(ini, user, span_unquote(given->value)) : NULL;
    }
    return named;
}
