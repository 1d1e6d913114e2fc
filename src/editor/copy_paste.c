/* Copies sections as text, and pastes any model's text. What is pasted is first made ready as a
 * model text of its own, in which just the references among its sections resolve. */
#include "editor/references.h"

#include "base/memory_file.h"
#include "editor/new_sections.h"
#include "editor/point_shift.h"
#include "editor/renaming.h"
#include "model/document.h"

#include <stdlib.h>

/* ---- Copying ---- */

/* A part that leaves its template behind leaves that one's name too. */
static void copy_one(FILE *to, const model_text *ini, const text_section *section, bool is_loose)
{
    const span text = text_section_extent(ini, section);
    const span cut = {section->name.start,
                      is_loose ? section->name.length - text_section_own_name(section).length : 0};
    fwrite(text.start, 1, (size_t)(cut.start - text.start), to);
    fwrite(span_end(cut), 1, (size_t)(span_end(text) - span_end(cut)), to);
    if (!line_end_before(text).length)
        fprintf(to, "%.*s", WHOLE(line_end_near(model_text_bytes(ini), text.start)));
}

char *sections_copy(const model_text *ini, const section_id *ids, size_t count)
{
    bool *chosen = sections_mark(ini, ids, count);
    memory_file copy;
    if (!chosen)
        return NULL;
    const bool is_open = memory_file_open(&copy);
    for (size_t i = 0, copied = 0; is_open && i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        if (!chosen[section->id])
            continue;
        if (copied++)
            fprintf(copy.file, "%.*s",
                    WHOLE(line_end_near(model_text_bytes(ini), section->header.start)));
        copy_one(copy.file, ini, section, !chosen[section->container]);
    }
    free(chosen);
    return memory_file_take(&copy);
}

/* ---- Pasting ---- */

typedef struct {
    correction into;
    model_text *clip;
    const text_section *container;
} pasting;

/* A model's own [run] or [grid] stays, and a template has room for neither. */
static bool is_left_out(const pasting *job, const text_section *section)
{
    const throng_section_kind *kind = section->kind;
    if (!kind || (!kind->single && kind != &throng_run_kind))
        return job->container && text_section_is_overrides(section);
    return job->container || text_section_of_kind(job->into.ini, kind);
}

static bool adapt(pasting *job, throng_point shift)
{
    correction fix = {.ini = job->clip};
    namer naming = {.fix = &job->into};
    span *names = ARENA_NEW(&fix.memory, span, model_text_next_id(job->clip));
    fix.lacks_memory |= !names;
    for (size_t i = 0; names && i < model_text_count(job->clip); i++) {
        const text_section *section = model_text_at(job->clip, i);
        if (section->container || section->kind == &throng_run_kind ||
            text_section_is_overrides(section) || is_left_out(job, section))
            continue;
        const span name = namer_free_name(&naming, job->container, section->name);
        const bool is_bare = text_section_is_bare(section);
        if (name.start != section->name.start || (is_bare && job->container))
            names[section->id] = name;
        shift_section(&fix, section, shift);
    }
    if (names)
        rename_all(&fix, names);
    return correction_apply(&fix, "adapt") ||
           model_text_refuse(job->into.ini, "%s", model_text_refusal(job->clip));
}

static void write_section(pasting *job, insertion *spot, const text_section *section)
{
    correction *fix = &job->into;
    insertion_open(fix, spot);
    for (span rest = text_section_extent(job->clip, section); rest.length;) {
        const span line = document_take_line(&rest);
        const char *name = section->name.start;
        if (job->container && name >= line.start && name < span_end(line))
            insertion_write(fix, spot,
                            correction_print(fix, "%.*s%.*s.%.*s%.*s",
                                             WHOLE(span_between(line.start, name)),
                                             WHOLE(job->container->name),
                                             WHOLE(span_between(name, span_end(line))),
                                             WHOLE(spot->style.line_end)));
        else
            insertion_write(
                fix, spot,
                correction_print(fix, "%.*s%.*s", WHOLE(line), WHOLE(spot->style.line_end)));
    }
}

static bool write_all(pasting *job, section_ids *pasted)
{
    model_text *ini = job->into.ini;
    insertion spot = insertion_find(ini, job->container);
    for (size_t i = 0; i < model_text_count(job->clip); i++) {
        const text_section *section = model_text_at(job->clip, i);
        if (job->container && section->kind == &throng_template_kind)
            return model_text_refuse(ini, "a template cannot hold another\n  paste it outside");
        if (is_left_out(job, section))
            continue;
        const section_id id = model_text_next_id(ini) + (section_id)pasted->count;
        job->into.lacks_memory |= !ARRAY_PUSH(*pasted, id);
        write_section(job, &spot, section);
    }
    return pasted->count ? correction_apply(&job->into, "paste")
                         : model_text_refuse(ini, "there is no section to paste here\n"
                                                  "  copy symbols, or text such as [queue desk]");
}

bool sections_paste(model_text *ini, span text, section_id container, throng_point shift,
                    section_ids *pasted)
{
    pasting job = {.into = {.ini = ini}};
    throng_error error = {0};
    pasted->count = 0;
    if (!container_require(ini, container, &job.container))
        return false;
    job.clip = model_text_create(text, model_text_kinds(ini), &error);
    if (job.clip)
        model_text_set_path(job.clip, model_text_path(ini));
    const bool done = job.clip ? adapt(&job, shift) && write_all(&job, pasted)
                               : model_text_refuse(ini, "%s", error.message);
    if (!done)
        pasted->count = 0;
    correction_discard(&job.into);
    model_text_destroy(job.clip);
    return done;
}
