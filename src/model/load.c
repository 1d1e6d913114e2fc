/* A model's life: from a file to a simulation that is ready to run, its review, and its end. */
#include "kernel/races.h"
#include "model/branch.h"
#include "model/data_file.h"
#include "model/declare.h"
#include "model/formula.h"
#include "model/keys.h"
#include "model/parts.h"
#include "model/run_section.h"
#include "model/series.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { HOOK_BUILD, HOOK_CONNECT, HOOK_FINISH, HOOK_REVIEW } hook;

static bool call_hook(throng_section *section, hook which)
{
    const throng_section_kind *kind = section->kind;
    bool (*step)(throng_section *) = which == HOOK_BUILD     ? kind->build
                                     : which == HOOK_CONNECT ? kind->connect
                                                             : kind->finish;
    if (which == HOOK_REVIEW)
        keys_review(section);
    if (which == HOOK_REVIEW && kind->review)
        kind->review(section);
    if (which != HOOK_REVIEW && step && !step(section))
        return throng_section_error(section, NULL,
                                    "it could not be built\n"
                                    "  its kind gave no reason; check the kind's hooks");
    return !model_failure(section->model);
}

static bool call_hooks(throng_model *model, hook which)
{
    for (size_t i = 0; i < model->roll_count; i++)
        for (throng_section *section = model->rolls[i].first; section;
             section = section->next_of_kind)
            if (!call_hook(section, which))
                return false;
    return true;
}

static bool finish(throng_model *model)
{
    model->has_metrics = true;
    return call_hooks(model, HOOK_FINISH) && formulas_finish(model);
}

static void refuse_line(void *context, uint32_t line, const char *cause)
{
    model_error_at(context, line, "%s", cause);
    model_goes_on(context);
}

static bool declare(throng_model *model, span text, const throng_load_options *options)
{
    document parsed;
    overrides changes;
    const document_critic critic = {refuse_line, model};
    /* Expanding reads keys, which needs the clock. */
    const bool declared =
        document_salvage(&parsed, model->path, text, model->auditor ? &critic : NULL,
                         &model->early_failure) &&
        !model_failure(model) && templates_collect(model, &parsed) &&
        declare_sections(model, &parsed, options->kinds) &&
        overrides_read(model, &parsed, options, &changes) &&
        overrides_apply_early(model, &changes) &&
        run_section_start(model->rolls[0].first, options) && parts_expand(model, &parsed, &changes);
    document_free(&parsed);
    return declared;
}

static bool fill_sections(throng_model *model)
{
    bool is_empty = true;
    for (size_t i = 0; i < model->sections.count; i++) {
        throng_section *section = model->in_order[i];
        if (section->kind == &throng_run_kind || section->kind == &throng_subnet_kind)
            continue;
        if (section->kind != &throng_series_kind && !keys_fill(section))
            return false;
        is_empty = false;
    }
    if (model->has_faults)
        return false;
    return !is_empty ||
           model_error_at(model, 1,
                          "the model has nothing to simulate\n"
                          "  add sections besides [run], or a [subnet] that uses a template; "
                          "`throng help` lists the kinds");
}

static bool had_memory(throng_model *model)
{
    return !model->memory.exhausted || model_out_of_memory(model);
}

static bool assemble(throng_model *model, span text, const throng_load_options *options)
{
    /* Settings point into the text, and messages quote them as long as the model runs. */
    if (text.length <= DOCUMENT_MAX_BYTES)
        text.start = span_copy(&model->memory, text);
    if (!text.start)
        return model_out_of_memory(model);
    model->text = text;
    return declare(model, text, options) && series_load_all(model) && fill_sections(model) &&
           formulas_compile_local(model) && call_hooks(model, HOOK_BUILD) &&
           call_hooks(model, HOOK_CONNECT) && run_section_check(model->rolls[0].first) &&
           finish(model) && races_review(model->sim) && had_memory(model);
}

throng_model *model_audit(const char *path, span text, const throng_load_options *options,
                          const auditor *listener, throng_error *error)
{
    throng_model *model = calloc(1, sizeof *model);
    if (model)
        model->path = span_copy(&model->memory, span_of(path));
    if (!model || !model->path) {
        throng_model_destroy(model);
        throng_error_set(error, THRONG_SYSTEM_FAILURE, "%s: out of memory\n  free some", path);
        return NULL;
    }
    model->auditor = listener;
    model->sealed = options->sealed;
    model->given_files = options->data_files;
    model->given_file_count = options->data_file_count;
    if (assemble(model, text, options)) {
        model->auditor = NULL;
        branch_enlist(model);
        return model;
    }
    const throng_error *failure = model_failure(model);
    if (failure)
        throng_error_set(error, failure->status, "%s", failure->message);
    throng_model_destroy(model);
    return NULL;
}

throng_model *throng_model_parse(const char *path, const char *text, size_t length,
                                 const throng_load_options *options, throng_error *error)
{
    return model_audit(path, (span){length ? text : "", length}, options, NULL, error);
}

throng_model *throng_model_load(const char *path, const throng_load_options *options,
                                throng_error *error)
{
    file_bytes content = {0};
    throng_model *model = NULL;
    if (file_read_bounded(path, &content)) {
        model = throng_model_parse(path, content.items, content.count, options, error);
    } else {
        const bool ours = file_fault_is_ours(errno);
        char reason[128];
        throng_error_set(error, ours ? THRONG_SYSTEM_FAILURE : THRONG_BAD_MODEL,
                         "%s: cannot read the model: %s\n  %s", path,
                         strerror_r(errno, reason, sizeof reason),
                         ours ? "try again when the system has recovered"
                              : "give the path of a model file that you may read");
    }
    free(content.items);
    return model;
}

throng_model *throng_model_reload(const throng_model *model, const throng_load_options *options,
                                  throng_error *error)
{
    return throng_model_parse(model->path, model->text.start, model->text.length, options, error);
}

throng_data_file throng_model_source(const throng_model *model)
{
    return (throng_data_file){model->path, model->text.start, model->text.length};
}

throng_sim *throng_model_sim(const throng_model *model)
{
    return model->sim;
}

void throng_model_destroy(throng_model *model)
{
    if (!model)
        return;
    if (model->sim)
        throng_sim_destroy(model->sim);
    free(model->sections.items);
    free(model->unfinished.items);
    free(model->local_formulas.items);
    free(model->attributes.all.items);
    free(model->warnings.items);
    free(model->digests.items);
    arena_free(&model->memory);
    free(model);
}

size_t throng_model_section_count(const throng_model *model)
{
    return model->sections.count;
}

throng_section *throng_model_section(const throng_model *model, size_t index)
{
    return model->in_order[index];
}

bool throng_model_review(throng_model *model)
{
    if (!model->reviewed && call_hooks(model, HOOK_REVIEW))
        had_memory(model);
    model->reviewed = true;
    return !model_failure(model);
}

size_t throng_model_warning_count(const throng_model *model)
{
    return model->warnings.count;
}

const char *throng_model_warning(const throng_model *model, size_t index)
{
    return model->warnings.items[index];
}
