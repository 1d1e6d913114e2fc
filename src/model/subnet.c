/* The [subnet] section: one use of a template, with values for its parameters. */
#include "model/subnet.h"

#include "model/parts.h"

typedef struct {
    const char *of;
    throng_points position;
} subnet_keys;

static const throng_key_def SUBNET_KEYS[] = {
    {"of", THRONG_KEY_NAME, offsetof(subnet_keys, of), .required = true,
     .help = "The template that it is made from."},
    {"position", THRONG_KEY_POINTS, offsetof(subnet_keys, position), .unit = "m",
     .help = "Added to every point that its parts give."},
    {0}};

const throng_section_kind throng_subnet_kind = {
    .name = "subnet",
    .help = "A copy of a template's parts, which are called NAME.PART. Any other key gives a "
            "parameter its value. Its own name stands for its template's `entry`.",
    .object_size = sizeof(subnet_keys),
    .keys = SUBNET_KEYS,
    .palette = {.heading = "Model"},
};

static template *find_plan(const throng_section *subnet)
{
    const subnet_keys *keys = subnet->object;
    template *plan = template_find(subnet->model, span_of(keys->of));
    if (plan)
        return plan;
    guess nearest = {.word = span_of(keys->of)};
    templates_offer(subnet->model, &nearest);
    throng_section_error(subnet, "of", "no template is called \"%.*s\"\n  %sadd [template %.*s]",
                         SHOWN(nearest.word), guess_question(&nearest).text, SHOWN(nearest.word));
    return NULL;
}

static bool take_arguments(throng_section *subnet)
{
    const assembly *parts = subnet->assembly;
    for (setting *given = subnet->members; given; given = given->next) {
        const span name = span_of(given->key->name);
        size_t index = 0;
        if (!template_parameter(subnet->model, parts->plan, name, &index)) {
            throng_error cause = {0};
            template_refuse_parameter(parts->plan, name, &cause);
            return section_blame(subnet, given->key->name, &cause);
        }
        if (parts->arguments[index] && !given->override)
            return section_refuse_repeat(subnet, parts->arguments[index], given->line);
        given->scope.parameter = given;
        parts->arguments[index] = given;
    }
    return true;
}

/* A default is read inside the subnet, so it may name other parameters, and parts. */
static bool take_default(throng_section *subnet, size_t index)
{
    const template *plan = subnet->assembly->plan;
    const char *name = plan->parameters[index].key->name;
    if (span_is(plan->parameters[index].value, "required"))
        return model_error_at(subnet->model, subnet->line,
                              "%s needs a value for \"%s\", which [template %s] requires\n"
                              "  add a line `%s = ...`",
                              section_title_of(subnet).text, name, plan->name, name);
    setting *taken = ARENA_NEW(&subnet->model->memory, setting, 1);
    if (!taken)
        return model_out_of_memory(subnet->model);
    *taken = plan->parameters[index];
    taken->scope = (scope){.instance = subnet, .parameter = taken};
    subnet->assembly->arguments[index] = taken;
    return true;
}

bool subnet_bind(throng_section *subnet)
{
    const throng_points position = ((const subnet_keys *)subnet->object)->position;
    assembly *parts = subnet->assembly;
    if (position.count > 1)
        return throng_section_error(subnet, "position", "it has several points\n  give one: x, y");
    if (position.count) {
        parts->offset.x += position.items[0].x;
        parts->offset.y += position.items[0].y;
    }
    parts->plan = find_plan(subnet);
    if (!parts->plan || !template_weigh(subnet->model, parts->plan))
        return false;
    parts->arguments =
        ARENA_NEW(&subnet->model->memory, const setting *, parts->plan->parameter_count);
    if (!parts->arguments)
        return model_out_of_memory(subnet->model);
    if (!take_arguments(subnet))
        return false;
    for (size_t i = 0; i < parts->plan->parameter_count; i++)
        if (!parts->arguments[i] && !take_default(subnet, i))
            return false;
    return true;
}

static bool is_within(const throng_section *part, const throng_section *subnet)
{
    while (part && part->parent != subnet)
        part = part->parent;
    return part != NULL;
}

bool subnet_find_entry(throng_section *subnet)
{
    assembly *parts = subnet->assembly;
    const setting *entry = &parts->plan->entry;
    if (!entry->key)
        return true;
    span name = entry->value;
    if (!scope_qualify(&(scope){.instance = subnet}, &name))
        return model_out_of_memory(subnet->model);
    throng_section *found = model_find_section(subnet->model, name);
    if (!is_within(found, subnet)) {
        guess nearest = {.word = entry->value};
        for (const template_part *part = parts->plan->parts; part; part = part->next)
            guess_offer(&nearest, part->name);
        return model_error_at(subnet->model, entry->line,
                              "[template %s] entry: %s has no part called \"%.*s\"\n"
                              "  %sname one of the template's own parts, without \"%s.\"",
                              parts->plan->name, section_title_of(subnet).text, SHOWN(entry->value),
                              guess_question(&nearest).text, parts->plan->name);
    }
    const bool is_subnet = found->kind == &throng_subnet_kind && found->assembly->entry;
    parts->entry = is_subnet ? found->assembly->entry : found;
    return true;
}
