/* A model text's present state, and the splices that replace it with the next. */
#include "base/shortage.h"
#include "editor/model_text_state.h"
#include "model/document.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* ---- Refusals ---- */

bool model_text_refuse(model_text *ini, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(ini->refusal.message, sizeof ini->refusal.message, format, values);
    va_end(values);
    return false;
}

bool model_text_lack_memory(model_text *ini)
{
    return model_text_refuse(ini, "out of memory\n  free some, and save your work");
}

const text_section *model_text_require(model_text *ini, section_id id)
{
    const text_section *section = model_text_section(ini, id);
    if (!section)
        model_text_refuse(ini, "that section is no longer in the model\n  choose another");
    return section;
}

const char *model_text_refusal(const model_text *ini)
{
    return ini->refusal.message;
}

/* ---- From one state to the next ---- */

static reversal *reverse(span text, const text_splice *splices, size_t count,
                         const section_ids *gone)
{
    size_t size = sizeof(reversal) + count * sizeof(text_splice) + gone->count * sizeof(section_id);
    for (size_t i = 0; i < count; i++)
        size += splices[i].removed;
    reversal *back = malloc(size);
    if (!back)
        return NULL;
    section_id *ids = (section_id *)(back->splices + count);
    char *bytes = (char *)(ids + gone->count);
    back->ids = ids;
    back->count = count;
    for (size_t i = 0; i < gone->count; i++)
        ids[i] = gone->items[i];
    size_t shift = 0;
    for (size_t i = 0; i < count; i++) {
        const text_splice *cut = &splices[i];
        back->splices[i] =
            (text_splice){cut->at + shift, cut->inserted.length, {bytes, cut->removed}};
        bytes = mempcpy(bytes, text.start + cut->at, cut->removed);
        shift += cut->inserted.length - cut->removed;
    }
    return back;
}

static void adopt_spare(model_text *ini, const id_changes *ids)
{
    const parsed_text last = ini->present;
    ini->present = ini->spare;
    ini->spare = last;
    ini->places.count = ids->next;
    for (size_t i = 0; i < ids->gone.count; i++)
        ini->places.items[ids->gone.items[i]] = 0;
    for (uint32_t i = 0; i < ini->present.sections.count; i++)
        ini->places.items[ini->present.sections.items[i].id] = i + 1;
    ini->revision++;
}

reversal *model_text_advance(model_text *ini, const text_splice *splices, size_t count,
                             const section_id *given)
{
    id_changes ids = {.given = given, .next = model_text_next_id(ini)};
    throng_error error = {0};
    reversal *back = NULL;
    if (!parsed_text_derive(&ini->spare, &ini->present, splices, count, ini->kinds.items, &ids,
                            &error))
        ini->refusal = error;
    else if (ARRAY_RESERVE(ini->places, ids.next) &&
             (back = reverse(model_text_bytes(ini), splices, count, &ids.gone)))
        adopt_spare(ini, &ids);
    else
        model_text_lack_memory(ini);
    free(ids.born.items);
    free(ids.gone.items);
    return back;
}

/* ---- Life ---- */

static bool enrol(model_text *ini, const throng_section_kind *const *kinds)
{
    for (; kinds && *kinds; kinds++) {
        size_t known = 0;
        while (known < ini->kinds.count && ini->kinds.items[known] != *kinds)
            known++;
        if (known == ini->kinds.count && !ARRAY_PUSH(ini->kinds, *kinds))
            return false;
    }
    return true;
}

/* The sections get the ids that are `given`, all below `next_id`, or else new ones. */
static model_text *create(span text, const throng_section_kind *const *kinds,
                          const section_id *given, section_id next_id, throng_error *error)
{
    const throng_section_kind *const own[] = {&throng_run_kind, &throng_template_kind,
                                              &throng_subnet_kind, NULL};
    model_text *ini = calloc(1, sizeof *ini);
    if (!ini || !enrol(ini, kinds) || !enrol(ini, own) || !ARRAY_PUSH(ini->kinds, NULL) ||
        !ARRAY_RESERVE(ini->places, next_id)) {
        shortage_give_cause(error);
        model_text_destroy(ini);
        return NULL;
    }
    ini->places.count = next_id;
    memset(ini->places.items, 0, next_id * sizeof *ini->places.items);
    reversal *back = model_text_advance(ini, &(text_splice){.inserted = text}, 1, given);
    if (!back) {
        throng_error_set(error, ini->refusal.status ? ini->refusal.status : THRONG_SYSTEM_FAILURE,
                         "%s", ini->refusal.message);
        model_text_destroy(ini);
        return NULL;
    }
    free(back);
    return ini;
}

model_text *model_text_create(span text, const throng_section_kind *const *kinds,
                              throng_error *error)
{
    return create(text, kinds, NULL, NO_SECTION + 1, error);
}

model_text *model_text_copy(const model_text *ini)
{
    section_id *ids = calloc(model_text_count(ini) + 1, sizeof *ids);
    if (!ids)
        return NULL;
    for (size_t i = 0; i < model_text_count(ini); i++)
        ids[i] = model_text_at(ini, i)->id;
    model_text *copy = create(model_text_bytes(ini), model_text_kinds(ini), ids,
                              model_text_next_id(ini), &(throng_error){0});
    free(ids);
    if (copy)
        copy->path = ini->path;
    return copy;
}

void model_text_destroy(model_text *ini)
{
    if (!ini)
        return;
    model_text_free_history(ini);
    parsed_text_free(&ini->present);
    parsed_text_free(&ini->spare);
    free(ini->places.items);
    free(ini->kinds.items);
    free(ini);
}

void model_text_set_path(model_text *ini, const char *path)
{
    ini->path = path;
}

/* ---- Reading ---- */

const char *model_text_path(const model_text *ini)
{
    return ini->path && ini->path[0] ? ini->path : UNTITLED_PATH;
}

span model_text_bytes(const model_text *ini)
{
    return parsed_text_text(&ini->present);
}

uint64_t model_text_revision(const model_text *ini)
{
    return ini->revision;
}

const throng_section_kind *const *model_text_kinds(const model_text *ini)
{
    return ini->kinds.items;
}

const throng_section_kind *model_text_kind(const model_text *ini, span name)
{
    return kind_named(ini->kinds.items, name);
}

section_id model_text_next_id(const model_text *ini)
{
    return (section_id)ini->places.count;
}

size_t model_text_count(const model_text *ini)
{
    return ini->present.sections.count;
}

const text_section *model_text_at(const model_text *ini, size_t index)
{
    return &ini->present.sections.items[index];
}

const text_section *model_text_section(const model_text *ini, section_id id)
{
    const uint32_t place = id < ini->places.count ? ini->places.items[id] : 0;
    return place ? model_text_at(ini, place - 1) : NULL;
}

const text_section *model_text_find(const model_text *ini, span name)
{
    return parsed_text_find(&ini->present, name);
}

const text_section *model_text_holding(const model_text *ini, uint32_t line)
{
    size_t low = 0;
    for (size_t high = model_text_count(ini); low < high;) {
        const size_t middle = (low + high) / 2;
        if (model_text_at(ini, middle)->line <= line)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? model_text_at(ini, low - 1) : NULL;
}

span model_text_line(const model_text *ini, uint32_t line)
{
    const text_section *section = model_text_holding(ini, line);
    span rest = model_text_bytes(ini);
    if (section)
        rest = span_between(line_around(rest, section->header.start).start, span_end(rest));
    for (uint32_t at = section ? section->line : 1; at < line && rest.length; at++)
        document_take_line(&rest);
    return document_take_line(&rest);
}
