/* Names new sections, finds their place, and adds one from the palette. */
#include "editor/new_sections.h"

#include "model/document.h"

#include <string.h>

/* ---- Names ---- */

bool name_is_legal(manuscript *script, span name)
{
    if (!name.length)
        return manuscript_refuse(script, "the name is empty\n  use letters, digits and _");
    return span_name(name).length == name.length ||
           manuscript_refuse(script,
                             "\"%.*s\" is not a name\n"
                             "  use only letters, digits and _, as in front_desk",
                             SHOWN(name));
}

/* A part with the name of an outer section would take its place for its siblings. */
static bool is_taken(namer *naming, const passage *container, span name)
{
    correction *fix = naming->fix;
    span folded;
    if (!span_fold(&fix->memory, name, &folded) || span_is(name, "run") ||
        name_index_find(&naming->given, folded) != NAME_ABSENT ||
        manuscript_find(fix->script, name))
        return true;
    return container &&
           (passage_entry_named(container, correction_print(fix, "%.*s", WHOLE(name)).start) ||
            manuscript_find(fix->script, correction_print(fix, "%.*s.%.*s", WHOLE(container->name),
                                                          WHOLE(name))));
}

span namer_free_name(namer *naming, const passage *container, span wish)
{
    correction *fix = naming->fix;
    naming->count++;
    fix->starved |= !name_index_reserve(&naming->given, &fix->memory, naming->count) ||
                    !name_index_reserve(&naming->stems, &fix->memory, naming->count);
    span stem = wish;
    while (stem.length && ascii_is_digit(span_end(stem)[-1]))
        stem.length--;
    span name = wish;
    while (!fix->starved && is_taken(naming, container, name)) {
        uint32_t *reached = name_index_claim(&naming->stems, stem);
        *reached = *reached ? *reached + 1 : 2;
        name = correction_print(fix, "%.*s%u", WHOLE(stem), *reached);
    }
    span folded;
    if (!fix->starved && span_fold(&fix->memory, name, &folded))
        *name_index_claim(&naming->given, folded) = 1;
    return name;
}

/* ---- Places ---- */

const passage *passage_of_kind(const manuscript *script, const throng_section_kind *kind)
{
    for (size_t i = 0; i < manuscript_count(script); i++)
        if (manuscript_at(script, i)->kind == kind)
            return manuscript_at(script, i);
    return NULL;
}

bool container_require(manuscript *script, passage_id id, const passage **container)
{
    *container = manuscript_passage(script, id);
    return !id || (*container && (*container)->kind == &throng_template_kind) ||
           manuscript_refuse(script, "only a template can have parts\n  open one, or leave it");
}

insertion insertion_find(const manuscript *script, const passage *container)
{
    const span text = manuscript_text(script);
    const passage *last = container;
    for (size_t i = 0; i < manuscript_count(script); i++)
        if (!container || manuscript_at(script, i)->container == container->id)
            last = manuscript_at(script, i);
    const char *place = container ? span_end(passage_extent(script, last)) : span_end(text);
    const size_t end = line_end_before(span_between(text.start, place)).length;
    return (insertion){.place = {place, 0},
                       .style = file_style_near(script, last, place),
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
    fix->starved |=
        !document_salvage(&parsed, kind->name, text, &(document_critic){0}, &(throng_error){0});
    for (size_t i = 0; i < parsed.entries.count; i++)
        insertion_write(fix, spot,
                        file_style_entry(fix, &spot->style, kind, parsed.entries.items[i].key,
                                         parsed.entries.items[i].value));
    document_free(&parsed);
}

static bool may_add(manuscript *script, const throng_section_kind *kind, const passage *container)
{
    if (container && (kind->single || kind == &throng_template_kind))
        return manuscript_refuse(script, "a template cannot hold a [%s]\n  add it outside",
                                 kind->name);
    return !kind->single || !passage_of_kind(script, kind) ||
           manuscript_refuse(script,
                             "a model has one [%s], and this one has it\n  change that one's keys",
                             kind->name);
}

passage_id manuscript_add(manuscript *script, const throng_section_kind *kind, const char *name,
                          passage_id container)
{
    const passage *plan = NULL;
    if (!container_require(script, container, &plan) || !may_add(script, kind, plan) ||
        (name && !name_is_legal(script, span_of(name))))
        return NO_PASSAGE;
    correction fix = {.script = script};
    span title = span_of("");
    const bool is_bare = kind->single && !name && !manuscript_find(script, span_of(kind->name));
    if (kind != &throng_run_kind && !is_bare)
        title = namer_free_name(&(namer){.fix = &fix}, plan,
                                name ? span_of(name) : correction_print(&fix, "%s1", kind->name));
    if (plan)
        title = correction_print(&fix, "%.*s.%.*s", WHOLE(plan->name), WHOLE(title));

    insertion spot = insertion_find(script, plan);
    insertion_open(&fix, &spot);
    insertion_write(&fix, &spot, file_style_header(&fix, &spot.style, kind, title));
    if (kind->palette.starter)
        write_starter(&fix, &spot, kind);
    const passage_id id = manuscript_next_id(script);
    return correction_apply(&fix, correction_print(&fix, "add %s", kind->name).start) ? id
                                                                                      : NO_PASSAGE;
}
