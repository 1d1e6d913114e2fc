/* A verdict's model has not started, so it has neither food nor founders. This one has. */
#include "editor/grid_editor_time_zero.h"

#include "base/memory_file.h"
#include "base/mix.h"
#include "editor/grid_editor_lines.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct time_zero_job {
    char *path, *text, *grid_text;
    const throng_section_kind *const *kinds;
    void (*wake)(void *context);
    void *wake_context;

    pthread_t thread;
    bool has_thread;
    atomic_bool is_ready; /* releases `made` */
    time_zero made;
};

static throng_model *start_model(const time_zero_job *job, const char *text, throng_error *fault)
{
    static const char *const at_once[] = {"run.until=0", "run.warmup=0", "run.skew=0"};
    const throng_load_options options = {.kinds = job->kinds,
                                         .engine = THRONG_FIBERS,
                                         .workers = 1,
                                         .overrides = at_once,
                                         .override_count = COUNT_OF(at_once)};
    throng_model *model = throng_model_parse(job->path, text, strlen(text), &options, fault);
    if (!model)
        return NULL;
    const throng_result *result = throng_run(throng_model_sim(model));
    if (result->stop != THRONG_STOP_FAILED)
        return model;
    *fault = result->error;
    throng_model_destroy(model);
    return NULL;
}

static void *work(void *context)
{
    time_zero_job *job = context;
    throng_error again;
    job->made.model = start_model(job, job->text, &job->made.fault);
    job->made.is_whole = job->made.model != NULL;
    if (!job->made.model)
        job->made.model = start_model(job, job->grid_text, &again);
    atomic_store_explicit(&job->is_ready, true, memory_order_release);
    if (job->wake)
        job->wake(job->wake_context);
    return NULL;
}

static char *text_of(const text_section *grid)
{
    memory_file text;
    if (memory_file_open(&text)) {
        fputs("[grid]\n", text.file);
        for (const text_entry *entry = grid->entries;
             entry && entry < grid->entries + grid->entry_count; entry++)
            fprintf(text.file, "%.*s = %.*s\n", (int)entry->key.length, entry->key.start,
                    (int)entry->value.length, entry->value.start);
    }
    return memory_file_take(&text);
}

static uint64_t stir(uint64_t digest, span text)
{
    for (size_t i = 0; i < text.length; i++)
        digest = mix(digest + GOLDEN_STEP) ^ (uint8_t)text.start[i];
    return digest;
}

static uint64_t outline_of(const model_text *ini, const char *grid_text)
{
    uint64_t digest = stir(0, span_of(grid_text));
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        const throng_key_def *family = painting_key_of(section->kind);
        for (size_t k = 0; family && k < section->entry_count; k++)
            if (is_painted_line(family, section->entries[k].key))
                digest = stir(stir(digest, section->entries[k].key), section->entries[k].value);
    }
    return digest;
}

static void free_job(time_zero_job *job)
{
    free(job->path);
    free(job->text);
    free(job->grid_text);
    free(job);
}

time_zero_job *time_zero_begin(const workbench *bench, const text_section *grid)
{
    const span text = model_text_bytes(bench->ini);
    time_zero_job *job = malloc(sizeof *job);
    if (!job)
        return NULL;
    *job = (time_zero_job){.path = strdup(bench->path ? bench->path : UNTITLED_PATH),
                           .text = strndup(text.start, text.length),
                           .grid_text = text_of(grid),
                           .kinds = model_text_kinds(bench->ini),
                           .wake = bench->wake,
                           .wake_context = bench->wake_context,
                           .made.revision = model_text_revision(bench->ini)};
    if (!job->path || !job->text || !job->grid_text) {
        free_job(job);
        return NULL;
    }
    job->made.outline = outline_of(bench->ini, job->grid_text);
    job->has_thread = job->wake && pthread_create(&job->thread, NULL, work, job) == 0;
    if (!job->has_thread)
        work(job);
    return job;
}

bool time_zero_is_ready(const time_zero_job *job)
{
    return atomic_load_explicit(&job->is_ready, memory_order_acquire);
}

time_zero time_zero_collect(time_zero_job *job)
{
    if (job->has_thread)
        pthread_join(job->thread, NULL);
    const time_zero made = job->made;
    free_job(job);
    return made;
}
