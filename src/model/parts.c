/* Expands the sections that stand for others, a level at a time, so that each level is weighed
 * before it is made. */
#include "model/parts.h"

#include "base/memory_file.h"
#include "model/declare.h"
#include "model/keys.h"
#include "model/subnet.h"

#include <stdlib.h>
#include <string.h>

#define TOO_MANY                                                                                   \
    "with its parts there would be more than 1,000,000 sections, which is the limit\n  make it "   \
    "smaller, or split the model"

bool section_has_parts(const throng_section *section)
{
    return section->kind == &throng_subnet_kind || section->kind->expand;
}

bool parts_write_out(throng_model *model, size_t bytes)
{
    model->written_out += bytes;
    return model->written_out <= MOST_WRITTEN_OUT;
}

static bool add_from_template(throng_section *subnet, const document *parsed)
{
    const template *plan = subnet->assembly->plan;
    const size_t name_length = strlen(subnet->name);
    if (!parts_write_out(subnet->model, plan->own_bytes))
        return throng_section_error(subnet, NULL, TOO_LONG);
    for (const template_part *part = plan->parts; part; part = part->next) {
        if (!parts_write_out(subnet->model, name_length))
            return throng_section_error(subnet, NULL, TOO_LONG);
        throng_section *section =
            declare_section(subnet->model, parsed, part->header, subnet, part->name);
        if (!section)
            return false;
        for (const override *change = part->overrides; change; change = change->next_of_part)
            if (!declare_override(section, change->path, change->value, change->origin))
                return false;
    }
    return true;
}

/* The text is kept as long as the model, since settings point into it. */
static bool write_parts(throng_section *section, span *kept)
{
    memory_file parts;
    if (!memory_file_open(&parts))
        return model_out_of_memory(section->model);
    const bool expanded = section->kind->expand(section, parts.file);
    if (memory_file_close(&parts))
        *kept =
            (span){span_copy(&section->model->memory, (span){parts.bytes, parts.size}), parts.size};
    free(parts.bytes);
    if (!expanded)
        return throng_section_error(section, NULL,
                                    "it could not be expanded\n"
                                    "  its kind gave no reason; check the kind's hooks");
    return kept->start || model_out_of_memory(section->model);
}

/* What the hook wrote is in no file, so all of it counts as being on the header's line. */
static bool add_written(throng_section *section, document *written)
{
    throng_model *model = section->model;
    if (model->sections.count + written->sections.count > DOCUMENT_MAX_SECTIONS + 1)
        return throng_section_error(section, NULL, TOO_MANY);
    for (size_t i = 0; i < written->entries.count; i++)
        written->entries.items[i].line = section->line;
    for (size_t i = 0; i < written->sections.count; i++) {
        document_section *header = &written->sections.items[i];
        header->line = section->line;
        if (!declare_section(model, written, header, section, header->name))
            return false;
    }
    return true;
}

static bool add_from_hook(throng_section *section)
{
    span text = {0};
    if (!write_parts(section, &text))
        return false;
    if (!parts_write_out(section->model, text.length))
        return throng_section_error(section, NULL, TOO_LONG);
    document written;
    throng_error cause = {0};
    const bool added = document_parse(&written, "the text of its parts", text, &cause)
                           ? add_written(section, &written)
                           : section_blame(section, NULL, &cause);
    document_free(&written);
    return added;
}

/* Reads what it needs to be expanded, and adds what a subnet will come to. */
static bool prepare(throng_section *section, bulk *expected)
{
    throng_model *model = section->model;
    section->assembly = ARENA_NEW(&model->memory, assembly, 1);
    if (!section->assembly)
        return model_out_of_memory(model);
    if (section->parent)
        section->assembly->offset = section->parent->assembly->offset;
    if (!keys_fill_constants(section))
        return false;
    if (section->kind != &throng_subnet_kind)
        return true;
    if (!subnet_bind(section))
        return false;
    expected->sections += section->assembly->plan->bulk.sections;
    expected->bytes += section->assembly->plan->bulk.bytes;
    if (expected->sections > DOCUMENT_MAX_SECTIONS + 1) /* [run] may have been left out */
        return throng_section_error(section, NULL, TOO_MANY);
    return expected->bytes <= MOST_WRITTEN_OUT || throng_section_error(section, NULL, TOO_LONG);
}

static bool expand_level(throng_model *model, const document *parsed, size_t first, int depth)
{
    const size_t end = model->sections.count;
    bulk expected = {end, model->written_out};
    for (size_t i = first; i < end; i++) {
        throng_section *section = model->sections.items[i];
        if (section_has_parts(section) && depth == DEEPEST_SUBNETS)
            return throng_section_error(section, NULL, TOO_DEEP);
        if (section_has_parts(section) && !prepare(section, &expected))
            return false;
    }
    for (size_t i = first; i < end; i++) {
        throng_section *section = model->sections.items[i];
        assembly *parts = section->assembly;
        if (!parts)
            continue;
        parts->first_part = model->sections.count;
        if (!(section->kind->expand ? add_from_hook(section) : add_from_template(section, parsed)))
            return false;
        parts->part_count = model->sections.count - parts->first_part;
    }
    return true;
}

/* Returns where the next section goes. */
static throng_section **list_with_parts(throng_section *section, throng_section **place)
{
    throng_model *model = section->model;
    *place++ = section;
    roll_append(model_find_roll(model, span_of(section->kind->name)), section);
    const assembly *parts = section->assembly;
    for (size_t i = 0; parts && i < parts->part_count; i++)
        place = list_with_parts(model->sections.items[parts->first_part + i], place);
    return place;
}

static bool put_in_order(throng_model *model, size_t outermost)
{
    model->in_order = model->sections.items;
    if (outermost == model->sections.count)
        return true;
    throng_section **place = ARENA_NEW(&model->memory, throng_section *, model->sections.count);
    if (!place)
        return model_out_of_memory(model);
    model->in_order = place;
    for (size_t i = 0; i < model->roll_count; i++)
        model->rolls[i].last = NULL;
    for (size_t i = 0; i < outermost; i++)
        place = list_with_parts(model->sections.items[i], place);
    return true;
}

bool parts_expand(throng_model *model, const document *parsed, overrides *changes)
{
    const size_t outermost = model->sections.count;
    size_t first = 0;
    for (int depth = 0; first < model->sections.count; depth++) {
        const size_t end = model->sections.count;
        if (!expand_level(model, parsed, first, depth) || !overrides_apply_early(model, changes))
            return false;
        first = end;
    }
    /* Inner subnets go first, as an entry may be one. */
    for (size_t i = model->sections.count; i-- > 0;)
        if (model->sections.items[i]->kind == &throng_subnet_kind &&
            !subnet_find_entry(model->sections.items[i]))
            return false;
    return overrides_apply_rest(model, changes) && put_in_order(model, outermost);
}
