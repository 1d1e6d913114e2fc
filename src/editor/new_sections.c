/* Names new sections, finds their place, and adds one from the palette. */
#include "editor/new_sections.h"

#include "model/document.h"

#include <string.h>

/* ---- Names ---- */

bool name_is_legal(model_text *ini, span name)
{
    if (!name.length)
        return model_text_refuse(ini, "the name is empty\n  use letters, digits and _");
    return span_name(name).length == name.length ||
           model_text_refuse(ini,
                             "\"%.*s\" is not a name\n"
                             "  use only letters, digits and _, as in front_desk",
                             SHOWN(name));
}

/* A part with the name of an outer section would take its place for its siblings. */
static bool is_taken(namer *naming, const text_section *container, span name)
{
    correction *fix = naming->fix;
    span folded;
    if (!span_fold(&fix->memory, name, &folded) || span_is(name, "run") ||
        name_index_find(&naming->given, folded) != NAME_ABSENT || model_text_find(fix->ini, name))
        return true;
    return container &&
           (text_entry_named(container, correction_print(fix, "%.*s", WHOLE(name)).start) ||
            model_text_find(
                fix->ini, correction_print(fix, "%.*s.%.*s", WHOLE(container->name), WHOLE(name))));
}

span namer_free_name(namer *naming, const text_section *container, span wish)
{
    correction *fix = naming->fix;
    naming->count++;
    fix->lacks_memory |= !name_index_reserve(&naming->given, &fix->memory, naming->count) ||
                         !name_index_reserve(&naming->stems, &fix->memory, naming->count);
    span stem = wish;
    while (stem.length && ascii_is_digit(span_end(stem)[-1]))
        stem.length--;
    span name = wish;
    while (!fix->lacks_memory && is_taken(naming, container, name)) {
        uint32_t *reached = name_index_claim(&naming->stems, stem);
        *reached = *reached ? *reached + 1 : 2;
        name = correction_print(fix, "%.*s%u", WHOLE(stem), *reached);
    }
    span folded;
    if (!fix->lacks_memory && span_fold(&fix->memory, name, &folded))
        *name_index_claim(&naming->given, folded) = 1;
    return name;
}

/* ---- Places ---- */

const text_section *text_section_of_kind(const model_text *ini, const throng_section_kind *kind)
{
    for (size_t i = 0; i < model_text_count(ini); i++)
        if (model_text_at(ini, i)->kind == kind)
            return model_text_at(ini, i);
    return NULL;
}

bool container_require(model_text *ini, section_id id, const text_section **container)
{
    *container = model_text_section(ini, id);
    return !id || (*container && (*container)->kind == &throng_template_kind) ||
           model_text_refuse(ini, "only a template can have parts\n  open one, or leave it");
}

insertion insertion_find(const model_text *ini, const text_section *container)
{
    const span text = model_text_bytes(ini);
    const text_section *last = container;
    for (size_t i = 0; i < model_text_count(ini); i++)
        if (!container || model_text_at(ini, i)->container == container->id)
            last = model_text_at(ini, i);
    const char *place = container ? span_end(text_section_extent(ini, last)) : span_end(text);
    const size_t end = line_end_before(span_between(text.start, place)).length;
    return (insertion){.place = {place, 0},
                       .style = file_style_near(ini, last, place),
                       .has_text_above = span_trim(line_around(text, place - end)).length > 0};
}

void insertion_open(correction *fix, insertion *spot)
{
    if (spot->has_text_above && spot->style.sets_off)
        insertion_write(fix, spot, spot->style.line_end);
    spot->has_text_above = true;
}

void insertion_write(correction *fix, const insertion *spot, span lines)
{
    correction_replace_lines(fix, spot->place, lines);
}

/* ---- Adding ---- */

static void write_starter(correction *fix, insertion *spot, const throng_section_kind *kind)
{
    document parsed;
    const span text = correction_print(fix, "[%s]\n%s", kind->name, kind->palette.starter);
    fix->lacks_memory |=
        !document_salvage(&parsed, kind->name, text, &(document_critic){0}, &(throng_error){0});
    for (size_t i = 0; i < parsed.entries.count; i++)
        insertion_write(fix, spot,
                        file_style_entry(fix, &spot->style, kind, parsed.entries.items[i].key,
                                         parsed.entries.items[i].value));
    document_free(&parsed);
}

static bool may_add(model_text *ini, const throng_section_kind *kind, const text_section *container)
{
    if (container && (kind->single || kind == &throng_template_kind))
        return model_text_refuse(ini, "a template cannot hold a [%s]\n  add it outside",
                                 kind->name);
    return !kind->single || !text_section_of_kind(ini, kind) ||
           model_text_refuse(ini,
                             "a model has one [%s], and this one has it\n  change that one's keys",
                             kind->name);
}

section_id model_text_add(model_text *ini, const throng_section_kind *kind, const char *name,
                          section_id container)
{
    const text_section *plan = NULL;
    if (!container_require(ini, container, &plan) || !may_add(ini, kind, plan) ||
        (name && !name_is_legal(ini, span_of(name))))
        return NO_SECTION;
    correction fix = {.ini = ini};
    span title = span_of("");
    const bool is_bare = kind->single && !name && !model_text_find(ini, span_of(kind->name));
    if (kind != &throng_run_kind && !is_bare)
        title = namer_free_name(&(namer){.fix = &fix}, plan,
                                name ? span_of(name) : correction_print(&fix, "%s1", kind->name));
    if (plan)
        title = correction_print(&fix, "%.*s.%.*s", WHOLE(plan->name), WHOLE(title));

    insertion spot = insertion_find(ini, plan);
    insertion_open(&fix, &spot);
    insertion_write(&fix, &spot, file_style_header(&fix, &spot.style, kind, title));
    if (kind->palette.starter)
        write_starter(&fix, &spot, kind);
    const section_id id = model_text_next_id(ini);
    return correction_apply(&fix, correction_print(&fix, "add %s", kind->name).start) ? id
                                                                                      : NO_SECTION;
}
