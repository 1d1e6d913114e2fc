/* What a name means where it is written. */
#include "model/scope.h"

#include "model/parts.h"

/* Defaults that name each other in a ring leave a name that means nothing, which is then refused.
 */
enum { LONGEST_CHAIN = 200 };

const setting *scope_parameter(scope where, span name)
{
    const assembly *parts = where.instance ? where.instance->assembly : NULL;
    size_t index = 0;
    if (!parts || !parts->plan ||
        !template_parameter(where.instance->model, parts->plan, name, &index))
        return NULL;
    return parts->arguments[index] == where.parameter ? NULL : parts->arguments[index];
}

void scope_follow(scope *where, span *text)
{
    for (int i = 0; where->instance && i < LONGEST_CHAIN; i++) {
        const setting *parameter =
            span_name(*text).length == text->length ? scope_parameter(*where, *text) : NULL;
        if (!parameter)
            return;
        *text = parameter->value;
        *where = parameter->scope;
    }
}

bool scope_qualify(scope *where, span *path)
{
    for (int i = 0; where->instance && i < LONGEST_CHAIN; i++) {
        arena *memory = &where->instance->model->memory;
        const span head = span_head(*path);
        const span tail = span_tail(*path);
        const setting *parameter = scope_parameter(*where, head);
        if (!parameter)
            return !section_find_part(where->instance, head) ||
                   span_join(memory, span_of(where->instance->name), *path, path);
        *where = parameter->scope;
        *path = parameter->value;
        if (tail.length && !span_join(memory, parameter->value, tail, path))
            return false;
        if (span_path(parameter->value).length != parameter->value.length)
            break;
    }
    return true;
}

throng_section *scope_find_section(throng_model *model, scope where, span name)
{
    return scope_qualify(&where, &name) ? model_find_section(model, name) : NULL;
}

void scope_offer_parameters(scope where, guess *nearest)
{
    const template *plan = where.instance ? where.instance->assembly->plan : NULL;
    for (size_t i = 0; plan && i < plan->parameter_count; i++)
        if (where.instance->assembly->arguments[i] != where.parameter)
            guess_offer(nearest, span_of(plan->parameters[i].key->name));
}

void scope_offer_parts(scope where, guess *nearest)
{
    const template *plan = where.instance ? where.instance->assembly->plan : NULL;
    for (const template_part *part = plan ? plan->parts : NULL; part; part = part->next)
        guess_offer(nearest, part->name);
}
