/* Turns sections into the parts of a new template, with one subnet in their place. The parts stay
 * where they are in the file. Each flow that leaves them becomes a parameter. */
#include "editor/references.h"

#include "editor/coordinates.h"
#include "editor/mentions.h"
#include "editor/new_sections.h"
#include "editor/point_shift.h"

#include <stdlib.h>

typedef struct {
    correction fix;
    const bool *is_part; /* by id */
    span *outlets;       /* by id: the parameter that leads there, or nothing */
    span plan_name, subnet_name;
    const text_section *entry;
} grouping;

static bool may_be_part(model_text *ini, const text_section *section)
{
    const throng_section_kind *kind = section->kind;
    if (section->container)
        return model_text_refuse(ini, "%.*s is a part of a template already\n  leave that first",
                                 SHOWN(section->name));
    return (kind && !kind->single && kind != &throng_template_kind) ||
           model_text_refuse(ini, "a template cannot hold %.*s\n  take it out of the selection",
                             SHOWN(section->header));
}

/* The entry is where the first flow from outside leads. */
static void find_doors(grouping *job, namer *naming)
{
    const model_text *ini = job->fix.ini;
    tie_list ties = {0};
    job->fix.lacks_memory |= !ties_collect(ini, &ties);
    for (size_t i = 0; i < ties.count; i++) {
        const tie *each = &ties.items[i];
        if (each->type != TIE_FLOW || job->is_part[each->from] == job->is_part[each->to] ||
            each->written_in != each->from)
            continue;
        const text_section *end = model_text_section(ini, each->to);
        if (job->is_part[end->id] && !job->entry && !end->kind->expand)
            job->entry = end;
        else if (!job->is_part[end->id])
            job->outlets[end->id] = span_of("out");
    }
    free(ties.items);
    for (size_t i = 0; i < model_text_count(ini); i++) {
        span *outlet = &job->outlets[model_text_at(ini, i)->id];
        if (outlet->length)
            *outlet = namer_free_name(naming, NULL, *outlet);
    }
}

static void redirect(void *context, const mention *found)
{
    grouping *job = context;
    if (!found->target || found->target->container)
        return;
    const bool is_inside = job->is_part[found->section->id] && found->is_first;
    const bool is_alone =
        found->role == MENTION_ITEM && span_at(found->phrase, found->word.length) != '.';
    const span outlet = job->outlets[found->target->id];
    if (is_inside && outlet.length && is_alone)
        correction_replace(&job->fix, found->word, outlet);
    else if (!is_inside && found->target == job->entry && is_alone)
        correction_replace(&job->fix, found->word, job->subnet_name);
    else if (!is_inside && job->is_part[found->target->id])
        correction_replace(
            &job->fix, found->word,
            correction_print(&job->fix, "%.*s.%.*s", WHOLE(job->subnet_name), WHOLE(found->word)));
}

static void write_key(grouping *job, insertion *spot, span key, span value)
{
    insertion_write(&job->fix, spot, file_style_entry(&job->fix, &spot->style, NULL, key, value));
}

static void write_outlets(grouping *job, insertion *spot, bool as_required)
{
    for (size_t i = 0; i < model_text_count(job->fix.ini); i++) {
        const text_section *end = model_text_at(job->fix.ini, i);
        if (job->outlets[end->id].length)
            write_key(job, spot, job->outlets[end->id],
                      as_required ? span_of("required") : end->name);
    }
}

static void write_template_and_subnet(grouping *job, throng_point at)
{
    correction *fix = &job->fix;
    insertion spot = insertion_find(fix->ini, NULL);
    insertion_open(fix, &spot);
    insertion_write(fix, &spot,
                    file_style_header(fix, &spot.style, &throng_template_kind, job->plan_name));
    if (job->entry)
        write_key(job, &spot, span_of("entry"), job->entry->name);
    write_outlets(job, &spot, true);

    insertion_open(fix, &spot);
    insertion_write(fix, &spot,
                    file_style_header(fix, &spot.style, &throng_subnet_kind, job->subnet_name));
    write_key(job, &spot, span_of("of"), job->plan_name);
    write_outlets(job, &spot, false);
    const char *position = coordinates_write(&fix->memory, (throng_points){&at, 1});
    fix->lacks_memory |= !position;
    write_key(job, &spot, span_of("position"), span_of(position ? position : ""));
}

static void make_part(grouping *job, const text_section *section, throng_point at)
{
    const bool is_bare = text_section_is_bare(section);
    correction_replace(&job->fix, is_bare ? (span){span_end(section->name), 0} : section->name,
                       correction_print(&job->fix, "%s%.*s.%.*s", is_bare ? " " : "",
                                        WHOLE(job->plan_name), WHOLE(section->name)));
    shift_section(&job->fix, section, (throng_point){-at.x, -at.y});
}

static bool group(grouping *job, throng_point at)
{
    model_text *ini = job->fix.ini;
    namer naming = {.fix = &job->fix};
    job->plan_name = namer_free_name(&naming, NULL, span_of("template1"));
    job->subnet_name = namer_free_name(&naming, NULL, span_of("subnet1"));
    size_t parts = 0;
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        if (!job->is_part[section->id])
            continue;
        if (!may_be_part(ini, section))
            return false;
        make_part(job, section, at);
        parts++;
    }
    if (!parts)
        return model_text_refuse(
            ini, "nothing is selected\n  select the symbols that are to be its parts");
    find_doors(job, &naming);
    mention_reader index = {.ini = ini};
    mentions_in_all(&index, redirect, job);
    mention_reader_free(&index);
    write_template_and_subnet(job, at);
    return correction_apply(&job->fix, "make a subnet");
}

section_id sections_group(model_text *ini, const section_id *ids, size_t count, throng_point at)
{
    bool *is_part = sections_mark(ini, ids, count);
    grouping job = {.fix = {.ini = ini}, .is_part = is_part};
    const section_id subnet = model_text_next_id(ini) + 1;
    job.outlets = ARENA_NEW(&job.fix.memory, span, model_text_next_id(ini));
    const bool done = is_part && job.outlets ? group(&job, at) : model_text_lack_memory(ini);
    correction_discard(&job.fix);
    free(is_part);
    return done ? subnet : NO_SECTION;
}
