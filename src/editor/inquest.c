/* One loading tells of all faulty lines and keys, but of only one fault in how sections fit
 * together. So the text is loaded again without each island that has a fault, an island being the
 * sections that name each other. Leaving out less would make up faults in what stays. */
#include "editor/inquest.h"

#include "editor/mentions.h"
#include "model/audit.h"
#include "model/document.h"

#include <stdlib.h>
#include <string.h>

/* Together they bound the work. */
enum { MOST_LOADINGS = 100, MOST_SECTIONS_LOADED = 100000 };

typedef struct {
    const manuscript *script;
    const char *path;
    const atomic_bool *hurry;
    findings *found;
    throng_load_options options;

    char *text;         /* what is left out turns into spaces, so that lines keep their numbers */
    uint32_t *islands;  /* by index: one nearer to the section that stands for its island */
    bool *is_condemned; /* by the index of such a section */
    bool is_whole, has_shrunk, is_hopeless;
} inquest;

/* ---- Islands ---- */

static uint32_t island_of(inquest *job, const passage *section)
{
    uint32_t at = (uint32_t)(section - manuscript_at(job->script, 0));
    while (job->islands[at] != at)
        at = job->islands[at] = job->islands[job->islands[at]];
    return at;
}

static void unite(inquest *job, const passage *one, const passage *other)
{
    const uint32_t island = island_of(job, one);
    job->islands[island] = island_of(job, other);
}

static void unite_named(void *context, const mention *found)
{
    if (found->target && found->target->kind != &throng_run_kind)
        unite(context, found->section, found->target);
}

/* Those that share a grid rest on each other without naming it. */
static bool is_on_common_ground(const passage *section)
{
    const throng_section_kind *kind = section->kind;
    return kind && kind != &throng_run_kind && kind->palette.heading &&
           strcmp(kind->palette.heading, "Grid") == 0;
}

static void chart_islands(inquest *job)
{
    const size_t count = manuscript_count(job->script);
    for (uint32_t i = 0; i < count; i++)
        job->islands[i] = i;
    const passage *on_grid = NULL;
    for (size_t i = 0; i < count; i++) {
        const passage *section = manuscript_at(job->script, i);
        if (section->container)
            unite(job, section, manuscript_passage(job->script, section->container));
        if (is_on_common_ground(section)) {
            unite(job, section, on_grid ? on_grid : section);
            on_grid = section;
        }
    }
    concordance index = {.script = job->script};
    mentions_in_all(&index, unite_named, job);
    concordance_free(&index);
}

/* ---- Leaving out ---- */

static void erase(inquest *job, span part)
{
    char *text = job->text + (part.start - manuscript_text(job->script).start);
    for (size_t i = 0; i < part.length; i++)
        if (text[i] != '\r' && text[i] != '\n' && text[i] != ' ') {
            text[i] = ' ';
            job->has_shrunk = true;
        }
}

static void erase_condemned(inquest *job)
{
    const size_t count = manuscript_count(job->script);
    for (size_t i = 0; i < count; i++) {
        const passage *section = manuscript_at(job->script, i);
        if (job->is_condemned[island_of(job, section)])
            erase(job, span_between(section->header.start,
                                    i + 1 < count ? section[1].header.start
                                                  : span_end(manuscript_text(job->script))));
    }
}

/* All times rest on the clock of [run], so that stays, and only its other lines may go. */
static void condemn(inquest *job, finding error)
{
    const passage *section = manuscript_passage(job->script, error.id);
    if (section && section->kind != &throng_run_kind)
        job->is_condemned[island_of(job, section)] = true;
    else if (section && error.line != section->line && passage_entry_named(section, error.key) &&
             span_position(span_of(error.key), "until warmup seed") >= 0)
        erase(job, manuscript_line(job->script, error.line));
    else
        job->is_hopeless = true;
}

/* ---- Loading ---- */

/* With sections left out, what is said of the model as a whole is not to be trusted. */
static void note(inquest *job, const char *message, finding_severity severity)
{
    const finding next = finding_read(job->found, job->script, job->path, message, severity);
    const passage *section = manuscript_passage(job->script, next.id);
    if (job->is_whole || (section && section->kind != &throng_run_kind))
        findings_add(job->found, job->script, next);
    if (severity == FINDING_ERROR)
        condemn(job, next);
}

static bool wants_more(const inquest *job)
{
    return !job->found->starved && job->found->all.count < MOST_FINDINGS &&
           !atomic_load(job->hurry);
}

static bool hear(void *context, const char *message)
{
    inquest *job = context;
    if (!wants_more(job))
        return false;
    note(job, message, FINDING_ERROR);
    return true;
}

static throng_model *load(inquest *job)
{
    throng_error error = {0};
    throng_model *model =
        model_audit(job->path, (span){job->text, manuscript_text(job->script).length},
                    &job->options, &(auditor){hear, job}, &error);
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

static throng_model *load_until_sound(inquest *job)
{
    chart_islands(job);
    throng_model *whole = load(job);
    job->is_whole = false;
    const size_t count = manuscript_count(job->script);
    for (size_t loadings = 1; !whole && loadings < MOST_LOADINGS &&
                              loadings * count < MOST_SECTIONS_LOADED && wants_more(job);
         loadings++) {
        erase_condemned(job);
        if (job->is_hopeless || !job->has_shrunk)
            break;
        job->has_shrunk = false;
        throng_model_destroy(load(job));
    }
    return whole;
}

throng_model *inquest_hold(const manuscript *script, const char *path, const atomic_bool *hurry,
                           findings *found)
{
    const throng_section_kind *const *known = manuscript_kinds(script);
    size_t kind_count = 0;
    while (known[kind_count])
        kind_count++;
    arena memory = {0};
    const throng_section_kind **kinds =
        ARENA_NEW(&memory, const throng_section_kind *, kind_count + 1);
    for (size_t i = 0, kept = 0; kinds && i < kind_count; i++)
        if (known[i] != &throng_template_kind && known[i] != &throng_subnet_kind)
            kinds[kept++] = known[i];
    const span text = manuscript_text(script);
    inquest job = {script,
                   path,
                   hurry,
                   found,
                   .options = {.kinds = kinds, .engine = THRONG_THREADS},
                   .text = ARENA_NEW(&memory, char, text.length + 1),
                   .islands = ARENA_NEW(&memory, uint32_t, manuscript_count(script) + 1),
                   .is_condemned = ARENA_NEW(&memory, bool, manuscript_count(script) + 1),
                   .is_whole = true};
    throng_model *model = NULL;
    if (kinds && job.text && job.islands && job.is_condemned) {
        memcpy(job.text, text.start, text.length);
        model = load_until_sound(&job);
    } else {
        found->starved = true;
    }
    arena_free(&memory);
    findings_sort(found);
    return model;
}
