/* What hooks can ask of a section, and how sections and their settings are found. */
#include "model/loaded.h"

#include <stdio.h>
#include <string.h>

void *throng_section_object(const throng_section *section)
{
    return section->object;
}

const throng_section_kind *throng_section_kind_of(const throng_section *section)
{
    return section->kind;
}

const char *throng_section_name(const throng_section *section)
{
    return section->name;
}

throng_key throng_section_key(const throng_section *section)
{
    return throng_key_of_name(throng_sim_settings(section->model->sim)->seed, section->folded_name);
}

throng_sim *throng_section_sim(const throng_section *section)
{
    return section->model->sim;
}

const throng_key_def *kind_find_key(const throng_section_kind *kind, span name)
{
    for (const throng_key_def *key = kind->keys; key && key->name; key++)
        if (span_is(key->family ? span_head(name) : name, key->name))
            return key;
    return NULL;
}

setting *section_setting(const throng_section *section, const throng_key_def *key)
{
    setting *given = section->settings;
    while (given && given->key != key)
        given = given->next;
    return given;
}

const setting *setting_named(const throng_section *section, const char *key)
{
    if (!key)
        return NULL;
    for (const setting *given = section->settings; given; given = given->next)
        if (strcmp(given->key->name, key) == 0)
            return given;
    const throng_key_def *known = kind_find_key(section->kind, span_of(key));
    if (known && !known->family)
        return NULL;
    const setting *found = NULL;
    for (const setting *given = section->members; given; given = given->next) {
        if (given->key->name == key || span_is(span_head(span_of(given->key->name)), key))
            return given;
        if (span_is(span_of(given->key->name), key))
            found = given;
    }
    return found;
}

double throng_section_unit_seconds(const throng_section *any)
{
    return any->model->time_unit.value;
}

bool throng_section_has(const throng_section *section, const char *key)
{
    return setting_named(section, key) != NULL;
}

void throng_section_quote(const throng_section *section, const char *key, char *text, size_t size)
{
    const setting *given = setting_named(section, key);
    snprintf(text, size, "%.*s", given ? (int)given->value.length : 0,
             given ? given->value.start : "");
}

throng_section *throng_section_first(const throng_section *any, const char *kind)
{
    const throng_model *model = any->model;
    for (size_t i = 0; i < model->roll_count; i++)
        if (strcmp(model->rolls[i].kind->name, kind) == 0)
            return model->rolls[i].first;
    return NULL;
}

throng_section *throng_section_next(const throng_section *section)
{
    return section->next_of_kind;
}

static throng_section *find_folded(const throng_model *model, span folded)
{
    const uint32_t position = name_index_find(&model->section_names, folded);
    return position == NAME_ABSENT ? NULL : model->sections.items[position - 1];
}

throng_section *model_find_section(throng_model *model, span name)
{
    if (span_fold(&model->memory, name, &name))
        return find_folded(model, name);
    model_out_of_memory(model);
    return NULL;
}

throng_section *throng_section_probed(const throng_section *any, const throng_probe *probe)
{
    const throng_metric metric = throng_probe_metric(probe);
    return throng_model_find(any->model, throng_metric_describe(any->model->sim, metric).entity);
}

throng_section *throng_model_find(const throng_model *model, const char *name)
{
    char room[FOLDING_ROOM] = "";
    arena scratch = ARENA_IN(room);
    span folded;
    throng_section *found =
        span_fold(&scratch, span_of(name), &folded) ? find_folded(model, folded) : NULL;
    arena_free(&scratch);
    return found;
}

throng_section *section_find_part(const throng_section *outer, span name)
{
    span full;
    if (span_join(&outer->model->memory, span_of(outer->folded_name), name, &full))
        return model_find_section(outer->model, full);
    model_out_of_memory(outer->model);
    return NULL;
}

throng_section *throng_section_parent(const throng_section *section)
{
    return section->parent;
}

section_title section_title_of(const throng_section *section)
{
    section_title title;
    if (section->named)
        snprintf(title.text, sizeof title.text, "[%s %.*s]", section->kind->name,
                 SHOWN(span_of(section->name)));
    else
        snprintf(title.text, sizeof title.text, "[%s]", section->kind->name);
    return title;
}
