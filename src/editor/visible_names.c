/* Walks the model text in the order in which the loader looks a name up. */
#include "editor/visible_names.h"

#include "editor/scopes.h"
#include "model/loaded.h"
#include "model/targets.h"
#include "model/templates.h"

#include <stdlib.h>

typedef struct {
    const model_text *ini;
    const char *kinds;
    visible_name_visitor *visit;
    void *context;
    ARRAY_OF(const text_section *) parts;
} tour;

bool is_parameter(const text_entry *entry)
{
    return !kind_find_key(&throng_template_kind, entry->key);
}

static void offer(const tour *walk, span name, const text_section *section, bool is_in_subnet)
{
    const text_section *meant = text_section_stood_for(walk->ini, section);
    const throng_section_kind *kind = meant ? meant->kind : NULL;
    if (!walk->kinds || (kind && kind_is_among(kind, walk->kinds)))
        walk->visit(walk->context, &(visible_name){name, section, kind, is_in_subnet});
}

static void offer_with_parts(const tour *walk, const text_section *section)
{
    const span own = text_section_own_name(section);
    if (!section->kind || section->kind == &throng_template_kind)
        return;
    offer(walk, own, section, false);
    const text_section *plan = template_of(walk->ini, section);
    for (size_t i = 0; plan && i < walk->parts.count; i++) {
        const text_section *part = walk->parts.items[i];
        if (part->container != plan->id)
            continue;
        const span tail = text_section_own_name(part);
        char name[512];
        snprintf(name, sizeof name, "%.*s.%.*s", (int)own.length, own.start, (int)tail.length,
                 tail.start);
        offer(walk, span_of(name), part, true);
    }
}

void visible_names_visit(const model_text *ini, section_id container, const char *kinds,
                         visible_name_visitor *visit, void *context)
{
    tour walk = {ini, kinds, visit, context, .parts = {0}};
    const size_t count = model_text_count(ini);
    for (size_t i = 0; i < count; i++)
        if (model_text_at(ini, i)->container && !ARRAY_PUSH(walk.parts, model_text_at(ini, i)))
            break;
    const text_section *plan = model_text_section(ini, container);
    for (size_t i = 0; plan && i < plan->entry_count; i++)
        if (is_parameter(&plan->entries[i]))
            visit(context, &(visible_name){.name = plan->entries[i].key});
    for (size_t i = 0; plan && i < walk.parts.count; i++)
        if (walk.parts.items[i]->container == container)
            offer_with_parts(&walk, walk.parts.items[i]);
    for (size_t i = 0; i < count; i++)
        if (!model_text_at(ini, i)->container)
            offer_with_parts(&walk, model_text_at(ini, i));
    free(walk.parts.items);
}
