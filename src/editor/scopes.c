/* Looks names up as model/scope.c does, but in a manuscript. */
#include "editor/scopes.h"

#include "editor/parsed_text.h"
#include "model/templates.h"

#include <string.h>

enum { LONGEST_PATH = 1024 };

const passage_entry *passage_parameter(const passage *plan, span name)
{
    return span_is(name, "entry") ? NULL : passage_entry_alike(plan, name);
}

const passage *passage_part(const manuscript *script, const passage *plan, span name)
{
    char path[LONGEST_PATH];
    if (!plan || plan->name.length + name.length >= sizeof path)
        return NULL;
    char *end = mempcpy(path, plan->name.start, plan->name.length);
    *end++ = '.';
    return manuscript_find(script, span_between(path, mempcpy(end, name.start, name.length)));
}

const passage *passage_find_inside(const manuscript *script, const passage *plan, span name)
{
    const passage *part = passage_part(script, plan, name);
    return part ? part : manuscript_find(script, name);
}

const passage *passage_scope(const manuscript *script, const passage *section)
{
    return section->kind == &throng_template_kind ? section
                                                  : manuscript_passage(script, section->container);
}

const passage *passage_seen_from(const manuscript *script, const passage *section, span name)
{
    const passage *plan = passage_scope(script, section);
    return passage_parameter(plan, name) ? NULL : passage_find_inside(script, plan, name);
}

const passage *template_of(const manuscript *script, const passage *subnet)
{
    const passage_entry *of =
        subnet && subnet->kind == &throng_subnet_kind ? passage_entry_named(subnet, "of") : NULL;
    if (!of)
        return NULL;
    const passage_entry *chooser =
        passage_parameter(passage_scope(script, subnet), span_unquote(of->value));
    const passage *plan = manuscript_find(script, span_unquote((chooser ? chooser : of)->value));
    return plan && plan->kind == &throng_template_kind ? plan : NULL;
}

const passage *passage_stood_for(const manuscript *script, const passage *section)
{
    for (int i = 0; i < DEEPEST_SUBNETS && section && section->kind == &throng_subnet_kind; i++) {
        const passage *plan = template_of(script, section);
        const passage_entry *entry = passage_entry_named(plan, "entry");
        section = entry ? passage_part(script, plan, span_head(span_unquote(entry->value))) : NULL;
    }
    return section;
}

const passage *subnet_behind(const manuscript *script, const passage *plan,
                             const passage_entry *parameter)
{
    const passage *named = passage_find_inside(script, plan, span_unquote(parameter->value));
    for (size_t i = 0; !template_of(script, named) && i < manuscript_count(script); i++) {
        const passage *user = manuscript_at(script, i);
        const passage_entry *given =
            template_of(script, user) == plan ? passage_entry_alike(user, parameter->key) : NULL;
        named = given ? passage_seen_from(script, user, span_unquote(given->value)) : NULL;
    }
    return named;
}
