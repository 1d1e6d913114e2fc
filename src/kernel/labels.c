/* From an address to a name: a model's own label, else the entity guarded, else the agent around.
 */
#include "kernel/sim.h"

#include <stdio.h>

bool throng_label_add(throng_sim *sim, const throng_label_def *def)
{
    throng_label_def kept = *def;
    kept.name = sim_keep_text(sim, def->name);
    if (kept.name && ARRAY_PUSH(sim->labels, kept))
        return true;
    throng_out_of_memory(sim);
    return false;
}

bool throng_label_guard(throng_sim *sim, const throng_protected *guard, const char *name)
{
    return throng_label_add(
        sim, &(throng_label_def){.name = name, .first = guard, .size = sizeof *guard});
}

static void name_element(const throng_sim *sim, const throng_label_def *def, size_t index,
                         throng_label *label)
{
    const throng_scenery *view = &sim->scenery.view;
    if (def->patch_width > 0 && def->patch_height > 0 && view->width > 0) {
        const size_t columns = (size_t)(view->width - 1) / (size_t)def->patch_width + 1;
        const int32_t x = (int32_t)(index % columns) * def->patch_width;
        const size_t rows = (size_t)(view->height - 1) / (size_t)def->patch_height + 1;
        const int32_t y = (int32_t)(index / columns % rows) * def->patch_height;
        label->corner = (throng_place){x, y, (int32_t)(index / columns / rows)};
        label->width = def->patch_width < view->width - x ? def->patch_width : view->width - x;
        label->height = def->patch_height < view->height - y ? def->patch_height : view->height - y;
    }
    if (def->count == 0)
        snprintf(label->text, sizeof label->text, "%s", def->name);
    else if (label->width == 0 || (def->patch_width > view->width && def->patch_height == 1))
        snprintf(label->text, sizeof label->text, "%s %zu", def->name, def->from + index);
    else if (label->corner.z > 0)
        snprintf(label->text, sizeof label->text, "%s at %d, %d, %d", def->name, label->corner.x,
                 label->corner.y, label->corner.z);
    else
        snprintf(label->text, sizeof label->text, "%s at %d, %d", def->name, label->corner.x,
                 label->corner.y);
}

static bool name_by_label(const throng_sim *sim, const void *object, throng_label *label)
{
    for (size_t i = 0; i < sim->labels.count; i++) {
        const throng_label_def *def = &sim->labels.items[i];
        const size_t offset = (uintptr_t)object - (uintptr_t)def->first;
        if (offset < def->size * (def->count ? def->count : 1)) {
            name_element(sim, def, offset / def->size, label);
            return true;
        }
    }
    return false;
}

static bool name_by_entity(const throng_sim *sim, const void *object, throng_label *label)
{
    for (size_t i = 0; i < sim->entities.all.count; i++) {
        const entity *each = &sim->entities.all.items[i];
        if (object && each->guard == object && *each->name) {
            snprintf(label->text, sizeof label->text, "%s", each->name);
            return true;
        }
    }
    return false;
}

throng_label throng_label_agent(const char *kind, throng_key key)
{
    throng_label label = {0};
    snprintf(label.text, sizeof label.text, "%s #%04x", kind, (unsigned)(uint16_t)key);
    return label;
}

static bool name_by_agent(throng_sim *sim, const void *object, throng_label *label)
{
    const record *agent = pool_record_around(sim, object);
    if (!agent)
        return false;
    if (agent->alive)
        *label = throng_label_agent(agent->kind->def.name, agent->key);
    else
        snprintf(label->text, sizeof label->text, "%s", agent->kind->def.name);
    label->agent = handle_of(sim->lanes, agent);
    return true;
}

throng_label throng_label_of(throng_sim *sim, const void *object)
{
    throng_label label = {.text = "an unnamed object"};
    if (!name_by_label(sim, object, &label) && !name_by_agent(sim, object, &label))
        name_by_entity(sim, object, &label);
    return label;
}
