/* Copies sections as text, and pastes any model's text. What is pasted is first made ready as a
 * manuscript of its own, in which just the references among its sections resolve. */
#include "editor/references.h"

#include "base/memory_file.h"
#include "editor/new_sections.h"
#include "editor/point_shift.h"
#include "editor/renaming.h"
#include "model/document.h"

#include <stdlib.h>

/* ---- Copying ---- */

/* A part that leaves its template behind leaves that one's name too. */
static void copy_one(FILE *to, const manuscript *script, const passage *section, bool is_loose)
{
    const span text = passage_extent(script, section);
    const span cut = {section->name.start,
                      is_loose ? section->name.length - passage_own_name(section).length : 0};
    fwrite(text.start, 1, (size_t)(cut.start - text.start), to);
    fwrite(span_end(cut), 1, (size_t)(span_end(text) - span_end(cut)), to);
    if (!line_end_before(text).length)
        fprintf(to, "%.*s", WHOLE(line_end_near(manuscript_text(script), text.start)));
}

char *passages_copy(const manuscript *script, const passage_id *ids, size_t count)
{
    bool *chosen = passages_mark(script, ids, count);
    memory_file copy;
    if (!chosen)
        return NULL;
    const bool is_open = memory_file_open(&copy);
    for (size_t i = 0, copied = 0; is_open && i < manuscript_count(script); i++) {
        const passage *section = manuscript_at(script, i);
        if (!chosen[section->id])
            continue;
        if (copied++)
            fprintf(copy.file, "%.*s",
                    WHOLE(line_end_near(manuscript_text(script), section->header.start)));
        copy_one(copy.file, script, section, !chosen[section->container]);
    }
    free(chosen);
    return memory_file_take(&copy);
}

/* ---- Pasting ---- */

typedef struct {
    correction into;
    manuscript *clip;
    const passage *container;
} pasting;

/* A model's own [run] or [grid] stays, and a template has room for neither. */
static bool is_left_out(const pasting *job, const passage *section)
{
    const throng_section_kind *kind = section->kind;
    if (!kind || (!kind->single && kind != &throng_run_kind))
        return job->container && passage_is_overrides(section);
    return job->container || passage_of_kind(job->into.script, kind);
}

static bool adapt(pasting *job, throng_point shift)
{
    correction fix = {.script = job->clip};
    namer naming = {.fix = &job->into};
    span *names = ARENA_NEW(&fix.memory, span, manuscript_next_id(job->clip));
    fix.starved |= !names;
    for (size_t i = 0; names && i < manuscript_count(job->clip); i++) {
        const passage *section = manuscript_at(job->clip, i);
        if (section->container || section->kind == &throng_run_kind ||
            passage_is_overrides(section) || is_left_out(job, section))
            continue;
        const span name = namer_free_name(&naming, job->container, section->name);
        const bool is_bare = passage_is_bare(section);
        if (name.start != section->name.start || (is_bare && job->container))
            names[section->id] = name;
        shift_passage(&fix, section, shift);
    }
    if (names)
        rename_all(&fix, names);
    return correction_apply(&fix, "adapt") ||
           manuscript_refuse(job->into.script, "%s", manuscript_refusal(job->clip));
}

static void write_section(pasting *job, insertion *spot, const passage *section)
{
    correction *fix = &job->into;
    insertion_open(fix, spot);
    for (span rest = passage_extent(job->clip, section); rest.length;) {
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

static bool write_all(pasting *job, passage_list *pasted)
{
    manuscript *script = job->into.script;
    insertion spot = insertion_find(script, job->container);
    for (size_t i = 0; i < manuscript_count(job->clip); i++) {
        const passage *section = manuscript_at(job->clip, i);
        if (job->container && section->kind == &throng_template_kind)
            return manuscript_refuse(script, "a template cannot hold another\n  paste it outside");
        if (is_left_out(job, section))
            continue;
        const passage_id id = manuscript_next_id(script) + (passage_id)pasted->count;
        job->into.starved |= !ARRAY_PUSH(*pasted, id);
        write_section(job, &spot, section);
    }
    return pasted->count
               ? correction_apply(&job->into, "paste")
               : manuscript_refuse(script, "there is no section to paste here\n"
                                           "  copy symbols, or text such as [queue desk]");
}

bool passages_paste(manuscript *script, span text, passage_id container, throng_point shift,
                    passage_list *pasted)
{
    pasting job = {.into = {.script = script}};
    throng_error error = {0};
    pasted->count = 0;
    if (!container_require(script, container, &job.container))
        return false;
    job.clip = manuscript_create(text, manuscript_kinds(script), &error);
    if (job.clip)
        manuscript_set_path(job.clip, manuscript_path(script));
    const bool done = job.clip ? adapt(&job, shift) && write_all(&job, pasted)
                               : manuscript_refuse(script, "%s", error.message);
    if (!done)
        pasted->count = 0;
    correction_discard(&job.into);
    manuscript_destroy(job.clip);
    return done;
}
