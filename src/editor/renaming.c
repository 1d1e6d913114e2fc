/* Renames sections, and makes sure that every word still means what it did. */
#include "editor/renaming.h"

#include "editor/mentions.h"
#include "editor/new_sections.h"
#include "editor/references.h"
#include "throng/series.h"

#include <string.h>

typedef struct {
    correction *fix;
    const span *names;
} renaming;

static void follow(void *context, const mention *found)
{
    const renaming *job = context;
    if (found->target && job->names[found->target->id].length)
        correction_replace(job->fix, found->word, job->names[found->target->id]);
}

static void rewrite_header(correction *fix, const text_section *section, span name)
{
    if (text_section_is_bare(section))
        correction_replace(fix, (span){span_end(section->name), 0},
                           correction_print(fix, " %.*s", WHOLE(name)));
    else
        correction_replace(fix, text_section_own_name(section), name);
    if (!memchr(section->header.start, ']', section->header.length))
        correction_replace(fix, (span){span_end(section->header), 0}, span_of("]"));
}

/* A series takes the column of its own name, if its file has one, and must keep that. */
static void pin_column(correction *fix, const text_section *series)
{
    const text_entry *file = text_entry_named(series, "file");
    if (!file || text_entry_named(series, "column"))
        return;
    const span name = text_section_own_name(series);
    const text_section *run = model_text_find(fix->ini, span_of(throng_run_kind.name));
    const span clock = run ? text_section_extent(fix->ini, run) : span_of("");
    const span keys =
        span_between(span_end(series->header), span_end(text_section_extent(fix->ini, series)));
    const span text = correction_print(fix, "%.*s\n[series pinned]%.*s\ncolumn = %.*s\n",
                                       WHOLE(clock), WHOLE(keys), WHOLE(name));
    const throng_section_kind *const kinds[] = {&throng_series_kind, NULL};
    throng_model *trial = throng_model_parse(
        model_text_path(fix->ini), text.start, text.length,
        &(throng_load_options){kinds, THRONG_FIBERS, .workers = 1}, &(throng_error){0});
    if (trial) {
        const char *place = span_end(line_in_full(model_text_bytes(fix->ini), file->key.start));
        const file_style style = file_style_near(fix->ini, series, place);
        correction_replace_lines(
            fix, (span){place, 0},
            file_style_entry(fix, &style, series->kind, span_of("column"), name));
    }
    throng_model_destroy(trial);
}

void rename_all(correction *fix, const span *names)
{
    for (size_t i = 0; i < model_text_count(fix->ini); i++) {
        const text_section *section = model_text_at(fix->ini, i);
        if (names[section->container].length)
            correction_replace(fix, span_head(section->name), names[section->container]);
        if (names[section->id].length)
            rewrite_header(fix, section, names[section->id]);
        if (names[section->id].length && section->kind == &throng_series_kind)
            pin_column(fix, section);
    }
    mention_reader index = {.ini = fix->ini, .thorough = true};
    mentions_in_all(&index, follow, &(renaming){fix, names});
    mention_reader_free(&index);
}

/* ---- One section ---- */

typedef struct {
    section_id id;
    size_t own, others;
} census;

static void count(void *context, const mention *found)
{
    census *counted = context;
    ++*(found->target && found->target->id == counted->id ? &counted->own : &counted->others);
}

static census take_census(const model_text *ini, section_id id)
{
    census counted = {.id = id};
    mention_reader index = {.ini = ini, .thorough = true};
    mentions_in_all(&index, count, &counted);
    mention_reader_free(&index);
    return counted;
}

static bool is_free(correction *fix, const text_section *section, span name)
{
    model_text *ini = fix->ini;
    if (section->kind == &throng_run_kind || text_section_is_overrides(section) ||
        (section->kind && section->kind->single && text_section_is_bare(section)))
        return model_text_refuse(ini, "[%.*s] takes no name\n  leave it as it is",
                                 SHOWN(section->kind_name));
    if (!name_is_legal(ini, name))
        return false;
    if (span_position(name, "run item") >= 0)
        return model_text_refuse(ini, "\"%.*s\" has a meaning already\n  choose another name",
                                 SHOWN(name));
    const span prefix = span_between(section->name.start, text_section_own_name(section).start);
    const text_section *owner =
        model_text_find(ini, correction_print(fix, "%.*s%.*s", WHOLE(prefix), WHOLE(name)));
    return !owner || owner == section ||
           model_text_refuse(ini,
                             "%.*s has that name already, on line %u\n"
                             "  choose another; letter case does not count",
                             SHOWN(owner->header), owner->line);
}

/* A name that stood for nothing may come to mean the section, unless it stood for a unit. */
static bool apply_if_meaning_stays(correction *fix, section_id id, const char *name)
{
    model_text *ini = fix->ini;
    const census before = take_census(ini, id);
    model_text_begin(ini, "rename");
    bool stays = correction_apply(fix, "rename");
    const census after = take_census(ini, id);
    if (stays && (after.others < before.others || after.own < before.own ||
                  (after.own > before.own && word_is_unit(span_of(name)))))
        stays = model_text_refuse(ini,
                                  "\"%.100s\" means something else in a formula or a template of "
                                  "this model\n  choose another name",
                                  name);
    return model_text_conclude(ini, stays);
}

bool text_section_rename(model_text *ini, section_id id, const char *name)
{
    const text_section *section = model_text_require(ini, id);
    if (!section)
        return false;
    span wanted = span_trim(span_of(name));
    if (section->container && span_tail(wanted).length &&
        names_alike(span_head(wanted), span_head(section->name)))
        wanted = span_tail(wanted);
    if (spans_equal(text_section_own_name(section), wanted))
        return true;
    correction fix = {.ini = ini};
    span *names = ARENA_NEW(&fix.memory, span, model_text_next_id(ini));
    if (!(names ? is_free(&fix, section, wanted) : model_text_lack_memory(ini))) {
        correction_discard(&fix);
        return false;
    }
    names[id] = wanted;
    rename_all(&fix, names);
    return apply_if_meaning_stays(&fix, id, name);
}
