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

static void rewrite_header(correction *fix, const passage *section, span name)
{
    if (passage_is_bare(section))
        correction_replace(fix, (span){span_end(section->name), 0},
                           correction_print(fix, " %.*s", WHOLE(name)));
    else
        correction_replace(fix, passage_own_name(section), name);
    if (!memchr(section->header.start, ']', section->header.length))
        correction_replace(fix, (span){span_end(section->header), 0}, span_of("]"));
}

/* A series takes the column of its own name, if its file has one, and must keep that. */
static void pin_column(correction *fix, const passage *series)
{
    const passage_entry *file = passage_entry_named(series, "file");
    if (!file || passage_entry_named(series, "column"))
        return;
    const span name = passage_own_name(series);
    const passage *run = manuscript_find(fix->script, span_of(throng_run_kind.name));
    const span clock = run ? passage_extent(fix->script, run) : span_of("");
    const span keys =
        span_between(span_end(series->header), span_end(passage_extent(fix->script, series)));
    const span text = correction_print(fix, "%.*s\n[series pinned]%.*s\ncolumn = %.*s\n",
                                       WHOLE(clock), WHOLE(keys), WHOLE(name));
    const throng_section_kind *const kinds[] = {&throng_series_kind, NULL};
    throng_model *trial = throng_model_parse(
        manuscript_path(fix->script), text.start, text.length,
        &(throng_load_options){kinds, THRONG_FIBERS, .workers = 1}, &(throng_error){0});
    if (trial) {
        const char *place = span_end(line_in_full(manuscript_text(fix->script), file->key.start));
        const file_style style = file_style_near(fix->script, series, place);
        correction_replace_lines(
            fix, (span){place, 0},
            file_style_entry(fix, &style, series->kind, span_of("column"), name));
    }
    throng_model_destroy(trial);
}

void rename_all(correction *fix, const span *names)
{
    for (size_t i = 0; i < manuscript_count(fix->script); i++) {
        const passage *section = manuscript_at(fix->script, i);
        if (names[section->container].length)
            correction_replace(fix, span_head(section->name), names[section->container]);
        if (names[section->id].length)
            rewrite_header(fix, section, names[section->id]);
        if (names[section->id].length && section->kind == &throng_series_kind)
            pin_column(fix, section);
    }
    mention_reader index = {.script = fix->script, .thorough = true};
    mentions_in_all(&index, follow, &(renaming){fix, names});
    mention_reader_free(&index);
}

/* ---- One section ---- */

typedef struct {
    passage_id id;
    size_t own, others;
} census;

static void count(void *context, const mention *found)
{
    census *counted = context;
    ++*(found->target && found->target->id == counted->id ? &counted->own : &counted->others);
}

static census take_census(const manuscript *script, passage_id id)
{
    census counted = {.id = id};
    mention_reader index = {.script = script, .thorough = true};
    mentions_in_all(&index, count, &counted);
    mention_reader_free(&index);
    return counted;
}

static bool is_free(correction *fix, const passage *section, span name)
{
    manuscript *script = fix->script;
    if (section->kind == &throng_run_kind || passage_is_overrides(section) ||
        (section->kind && section->kind->single && passage_is_bare(section)))
        return manuscript_refuse(script, "[%.*s] takes no name\n  leave it as it is",
                                 SHOWN(section->kind_name));
    if (!name_is_legal(script, name))
        return false;
    if (span_position(name, "run item") >= 0)
        return manuscript_refuse(script, "\"%.*s\" has a meaning already\n  choose another name",
                                 SHOWN(name));
    const span prefix = span_between(section->name.start, passage_own_name(section).start);
    const passage *owner =
        manuscript_find(script, correction_print(fix, "%.*s%.*s", WHOLE(prefix), WHOLE(name)));
    return !owner || owner == section ||
           manuscript_refuse(script,
                             "%.*s has that name already, on line %u\n"
                             "  choose another; letter case does not count",
                             SHOWN(owner->header), owner->line);
}

/* A name that stood for nothing may come to mean the section, unless it stood for a unit. */
static bool apply_if_meaning_stays(correction *fix, passage_id id, const char *name)
{
    manuscript *script = fix->script;
    const census before = take_census(script, id);
    manuscript_begin(script, "rename");
    bool stays = correction_apply(fix, "rename");
    const census after = take_census(script, id);
    if (stays && (after.others < before.others || after.own < before.own ||
                  (after.own > before.own && word_is_unit(span_of(name)))))
        stays = manuscript_refuse(script,
                                  "\"%.100s\" means something else in a formula or a template of "
                                  "this model\n  choose another name",
                                  name);
    return manuscript_conclude(script, stays);
}

bool passage_rename(manuscript *script, passage_id id, const char *name)
{
    const passage *section = manuscript_require(script, id);
    if (!section)
        return false;
    span wanted = span_trim(span_of(name));
    if (section->container && span_tail(wanted).length &&
        names_alike(span_head(wanted), span_head(section->name)))
        wanted = span_tail(wanted);
    if (spans_equal(passage_own_name(section), wanted))
        return true;
    correction fix = {.script = script};
    span *names = ARENA_NEW(&fix.memory, span, manuscript_next_id(script));
    if (!(names ? is_free(&fix, section, wanted) : manuscript_starve(script))) {
        correction_discard(&fix);
        return false;
    }
    names[id] = wanted;
    rename_all(&fix, names);
    return apply_if_meaning_stays(&fix, id, name);
}
