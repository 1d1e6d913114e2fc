/* One loading tells of all faulty lines and keys, but of only one fault in how sections fit
 * together. So the text is loaded again, with a stand-in for a key that is lacking, and without
 * each island that has another fault. An island is the sections that name each other: leaving out
 * less would make up faults in what stays. */
#include "editor/fault_search.h"

#include "editor/correction.h"
#include "editor/grid_editor_lines.h"
#include "editor/mentions.h"
#include "model/audit.h"
#include "model/document.h"
#include "model/loaded.h"

#include <stdlib.h>
#include <string.h>

/* They bound the work. For each error, the loader may compare a name with that of every section. */
enum { MOST_LOADINGS = 100, MOST_SECTIONS_LOADED = 200000, MOST_COMPARISONS = 8000000 };

#define STAND_IN "_stand_in_"
static const char APPENDIX[] = "\n[sink " STAND_IN "]\n";

typedef struct {
    const text_section *section;
    const char *override;
} patch;

typedef struct {
    uint32_t ashore; /* an index nearer to the section that stands for its island */
    bool is_patched;
    bool has_patches, is_condemned; /* of the island that it stands for */
} marking;

typedef struct {
    const model_text *ini;
    const char *path;
    const atomic_bool *hurry;
    findings *found;
    throng_load_options options;

    char *text; /* what is left out turns into spaces, so that lines keep their numbers */
    size_t length, errors_heard;
    marking *marks; /* by index */
    ARRAY_OF(patch) patches;
    ARRAY_OF(const char *) overrides;
    arena memory;
    bool is_whole, has_changed, is_hopeless;
} fault_search;

/* ---- Islands ---- */

static uint32_t index_of(const fault_search *job, const text_section *section)
{
    return (uint32_t)(section - model_text_at(job->ini, 0));
}

static uint32_t island_of(fault_search *job, const text_section *section)
{
    marking *marks = job->marks;
    uint32_t at = index_of(job, section);
    while (marks[at].ashore != at)
        at = marks[at].ashore = marks[marks[at].ashore].ashore;
    return at;
}

static void unite(fault_search *job, const text_section *one, const text_section *other)
{
    const uint32_t island = island_of(job, one);
    job->marks[island].ashore = island_of(job, other);
}

/* Any word may be meant as a name, even under a key or a kind that is misspelt. */
static void unite_named(fault_search *job, const text_section *section, const text_entry *entry)
{
    const span start = text_section_is_overrides(section)
                           ? entry->key
                           : span_after(entry->key, span_head(entry->key).length);
    span rest = span_between(start.start, span_end(entry->value));
    for (span word; take_next_name(&rest, &word);) {
        const text_section *named = model_text_find(job->ini, word);
        if (named && named->kind != &throng_run_kind)
            unite(job, section, named);
    }
}

static void chart_islands(fault_search *job)
{
    const size_t count = model_text_count(job->ini);
    for (uint32_t i = 0; i < count; i++)
        job->marks[i].ashore = i;
    const text_section *on_grid = NULL;
    for (size_t i = 0; i < count; i++) {
        const text_section *section = model_text_at(job->ini, i);
        if (section->container)
            unite(job, section, model_text_section(job->ini, section->container));
        /* Those that share a grid rest on each other without naming it. */
        if (kind_is_on_grid(section->kind)) {
            unite(job, section, on_grid ? on_grid : section);
            on_grid = section;
        }
        for (size_t k = 0; section->kind != &throng_run_kind && k < section->entry_count; k++)
            unite_named(job, section, &section->entries[k]);
    }
}

/* ---- Stand-ins ---- */

/* A value for a key that a section lacks, or NULL if any might mislead. */
static const char *stand_in_for(fault_search *job, const text_section *section, const char *name)
{
    const throng_key_def *key = kind_find_key(section->kind, span_of(name));
    if (key && key->type == THRONG_KEY_SHARES && key->words &&
        span_position(span_of("sink"), key->words) >= 0)
        return STAND_IN;
    span starter = span_of(section->kind->palette.starter ? section->kind->palette.starter : "");
    while (key && starter.length) {
        const span line = document_take_line(&starter);
        const char *sign = memchr(line.start, '=', line.length);
        if (sign && span_is(span_name(line), name))
            return span_copy(&job->memory, span_between(sign + 1, span_end(line)));
    }
    return NULL;
}

static bool patch_up(fault_search *job, const text_section *section, finding error)
{
    const char *value =
        section->kind && finding_is_lack(&error) ? stand_in_for(job, section, error.key) : NULL;
    char text[THRONG_MESSAGE_SIZE];
    if (!value || snprintf(text, sizeof text, "%.*s.%s=%s", WHOLE(section->name), error.key,
                           value) >= (int)sizeof text)
        return false;
    const patch next = {section, span_copy(&job->memory, span_of(text))};
    if (!next.override || !ARRAY_PUSH(job->patches, next))
        return false;
    job->marks[index_of(job, section)].is_patched = true;
    job->marks[island_of(job, section)].has_patches = true;
    job->has_changed = true;
    return true;
}

static bool apply_patches(fault_search *job)
{
    job->overrides.count = 0;
    for (size_t i = 0; i < job->patches.count; i++)
        if (!job->marks[island_of(job, job->patches.items[i].section)].is_condemned &&
            !ARRAY_PUSH(job->overrides, job->patches.items[i].override))
            return false;
    job->options.overrides = job->overrides.items;
    job->options.override_count = job->overrides.count;
    job->length = model_text_bytes(job->ini).length + (job->overrides.count ? strlen(APPENDIX) : 0);
    return true;
}

/* ---- Leaving out ---- */

static void erase(fault_search *job, span part)
{
    char *text = job->text + (part.start - model_text_bytes(job->ini).start);
    for (size_t i = 0; i < part.length; i++)
        if (text[i] != '\r' && text[i] != '\n' && text[i] != ' ') {
            text[i] = ' ';
            job->has_changed = true;
        }
}

static void erase_condemned(fault_search *job)
{
    const size_t count = model_text_count(job->ini);
    for (size_t i = 0; i < count; i++) {
        const text_section *section = model_text_at(job->ini, i);
        if (job->marks[island_of(job, section)].is_condemned)
            erase(job, span_between(section->header.start,
                                    i + 1 < count ? section[1].header.start
                                                  : span_end(model_text_bytes(job->ini))));
    }
}

/* All times rest on the clock of [run], so that stays, and only its other lines may go. */
static void work_around(fault_search *job, finding error)
{
    const text_section *section = model_text_section(job->ini, error.id);
    if (section && section->kind != &throng_run_kind)
        job->marks[island_of(job, section)].is_condemned |= !patch_up(job, section, error);
    else if (section && error.line != section->line && text_entry_named(section, error.key) &&
             span_position(span_of(error.key), "until warmup seed") >= 0)
        erase(job, model_text_line(job->ini, error.line));
    else
        job->is_hopeless = true;
}

/* ---- Loading ---- */

/* Once the text is changed, not what is said of the whole model, or may be said of a stand-in. */
static bool is_credible(fault_search *job, const char *message, finding next)
{
    const text_section *section = model_text_section(job->ini, next.id);
    if (!section || section->kind == &throng_run_kind || strstr(message, STAND_IN))
        return false;
    if (next.severity == FINDING_WARNING)
        return !job->marks[island_of(job, section)].has_patches;
    return !job->marks[index_of(job, section)].is_patched || finding_is_lack(&next);
}

static void note(fault_search *job, const char *message, finding_severity severity)
{
    const finding next = finding_read(job->found, job->ini, job->path, message, severity);
    if (job->is_whole || is_credible(job, message, next))
        findings_add(job->found, job->ini, next);
    if (severity == FINDING_ERROR)
        work_around(job, next);
}

static bool wants_more(const fault_search *job)
{
    return !job->found->lacks_memory && job->found->all.count < MOST_FINDINGS &&
           job->errors_heard * model_text_count(job->ini) < MOST_COMPARISONS &&
           !atomic_load(job->hurry);
}

static bool hear(void *context, const char *message)
{
    fault_search *job = context;
    if (!wants_more(job))
        return false;
    job->errors_heard++;
    note(job, message, FINDING_ERROR);
    return true;
}

static throng_model *load(fault_search *job)
{
    throng_error error = {0};
    throng_model *model = model_audit(job->path, (span){job->text, job->length}, &job->options,
                                      &(auditor){hear, job}, &error);
    if (model && !throng_model_review(model)) {
        error = *throng_failure(throng_model_sim(model));
        throng_model_destroy(model);
        model = NULL;
    }
    if (error.status)
        note(job, error.message, FINDING_ERROR);
    for (size_t i = 0; model && i < throng_model_warning_count(model) && i < MOST_FINDINGS; i++)
        note(job, throng_model_warning(model, i), FINDING_WARNING);
    return model;
}

static void admit_haste(fault_search *job)
{
    const finding more = {FINDING_WARNING, NO_SECTION, .key = "",
                          .cause = "there may be more errors than are listed",
                          .cure = "mend these, and the others will show"};
    if (!atomic_load(job->hurry))
        job->found->lacks_memory |= !ARRAY_PUSH(job->found->all, more);
}

static throng_model *load_until_sound(fault_search *job)
{
    chart_islands(job);
    throng_model *whole = load(job);
    job->is_whole = false;
    const size_t count = model_text_count(job->ini);
    for (size_t loadings = 1; !whole; loadings++) {
        if (loadings == MOST_LOADINGS || loadings * count >= MOST_SECTIONS_LOADED ||
            !wants_more(job)) {
            admit_haste(job);
            break;
        }
        erase_condemned(job);
        if (job->is_hopeless || !job->has_changed || !apply_patches(job))
            break;
        job->has_changed = false;
        throng_model_destroy(load(job));
    }
    return whole;
}

/* The loader knows templates and subnets anyway. */
static const throng_section_kind *const *kinds_to_load(const model_text *ini, arena *memory)
{
    const throng_section_kind *const *known = model_text_kinds(ini);
    size_t count = 0;
    while (known[count])
        count++;
    const throng_section_kind **kinds = ARENA_NEW(memory, const throng_section_kind *, count + 1);
    for (size_t i = 0, kept = 0; kinds && i < count; i++)
        if (known[i] != &throng_template_kind && known[i] != &throng_subnet_kind)
            kinds[kept++] = known[i];
    return kinds;
}

throng_model *fault_search_run(const model_text *ini, const char *path, const atomic_bool *hurry,
                               findings *found)
{
    const span text = model_text_bytes(ini);
    fault_search job = {ini, path, hurry, found, .length = text.length, .is_whole = true};
    job.options =
        (throng_load_options){.kinds = kinds_to_load(ini, &job.memory), .engine = THRONG_THREADS};
    job.text = ARENA_NEW(&job.memory, char, text.length + sizeof APPENDIX);
    job.marks = ARENA_NEW(&job.memory, marking, model_text_count(ini) + 1);
    throng_model *model = NULL;
    if (job.options.kinds && job.text && job.marks) {
        memcpy(mempcpy(job.text, text.start, text.length), APPENDIX, sizeof APPENDIX);
        model = load_until_sound(&job);
    } else {
        found->lacks_memory = true;
    }
    free(job.patches.items);
    free((void *)job.overrides.items);
    arena_free(&job.memory);
    findings_sort(found);
    return model;
}
