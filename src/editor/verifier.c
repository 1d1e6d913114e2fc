/* The thread that searches for faults, and the desk at which it takes requests and leaves verdicts.
 */
#include "editor/verifier.h"

#include "editor/correction.h"
#include "editor/fault_search.h"
#include "editor/mentions.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A request, and then its answer. One thread has it at a time. */
typedef struct {
    verdict result;
    findings found;

    arena memory;
    const char *path;
    span text;
    const throng_section_kind **kinds;
    section_id *ids; /* by those of a fresh copy, which count up from 1 in file order */
} check_job;

struct verifier {
    pthread_t thread;
    void (*wake)(void *context);
    void *context;
    check_job *shown; /* the caller's */
    atomic_bool hurry;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t stirred;
    check_job *asked, *answered;
    check_job *stale; /* the thread frees it, as that may take longer than a frame */
    bool stops;
};

static void check_job_free(check_job *job)
{
    if (!job)
        return;
    throng_model_destroy(job->result.model);
    findings_free(&job->found);
    arena_free(&job->memory);
    free(job);
}

static check_job *check_job_open(const model_text *ini, const char *path)
{
    check_job *job = calloc(1, sizeof *job);
    if (!job)
        return NULL;
    const throng_section_kind *const *kinds = model_text_kinds(ini);
    size_t kind_count = 0;
    while (kinds[kind_count])
        kind_count++;
    const span text = model_text_bytes(ini);
    job->result.revision = model_text_revision(ini);
    job->result.id_count = model_text_next_id(ini);
    job->path = span_copy(&job->memory, span_of(path ? path : UNTITLED_PATH));
    job->text = (span){span_copy(&job->memory, text), text.length};
    job->kinds = ARENA_NEW(&job->memory, const throng_section_kind *, kind_count + 1);
    job->ids = ARENA_NEW(&job->memory, section_id, model_text_count(ini) + 1);
    if (!job->path || !job->text.start || !job->kinds || !job->ids) {
        check_job_free(job);
        return NULL;
    }
    for (size_t i = 0; i < kind_count; i++)
        job->kinds[i] = kinds[i];
    for (size_t i = 0; i < model_text_count(ini); i++)
        job->ids[i + 1] = model_text_at(ini, i)->id;
    return job;
}

static void mark(uint32_t *gravest, uint32_t rank)
{
    if (rank && (!*gravest || rank < *gravest))
        *gravest = rank;
}

/* A warning about a part begins with its title, as in [queue north.booth], and is about that subnet
 * alone. An error is in all of them. */
static void mark_sections(const check_job *job, const model_text *copy, uint32_t *gravest)
{
    const section_id *ids = job->ids;
    for (uint32_t i = 0; i < job->result.count; i++) {
        const finding *each = &job->result.findings[i];
        const text_section *section = model_text_section(copy, each->id);
        mark(&gravest[ids[each->id]], i + 1);
        if (!section || !section->container)
            continue;
        mark(&gravest[ids[section->container]], i + 1);
        const text_section *subnet = model_text_find(
            copy, span_name(span_skip_spaces(span_of(strchrnul(each->cause, ' ')))));
        if (each->cause[0] == '[' && subnet)
            mark(&gravest[ids[subnet->id]], i + 1);
    }
    for (size_t i = 0; i < model_text_count(copy); i++) {
        const text_section *plan = template_of(copy, model_text_at(copy, i));
        if (plan && gravest[ids[plan->id]] <= job->result.errors)
            mark(&gravest[ids[model_text_at(copy, i)->id]], gravest[ids[plan->id]]);
    }
}

static bool file_findings(check_job *job, const model_text *copy)
{
    verdict *result = &job->result;
    finding *all = job->found.all.items;
    uint32_t *gravest = ARENA_NEW(&job->memory, uint32_t, result->id_count);
    if (!gravest || job->found.lacks_memory)
        return false;
    result->findings = all;
    result->count = job->found.all.count;
    result->gravest = gravest;
    while (result->errors < result->count && all[result->errors].severity == FINDING_ERROR)
        result->errors++;
    mark_sections(job, copy, gravest);
    for (size_t i = 0; i < result->count; i++)
        all[i].id = job->ids[all[i].id];
    return true;
}

static void answer(check_job *job, const atomic_bool *hurry)
{
    static const finding starvation = {.key = "",
                                       .cause = "there is not enough memory to check the model",
                                       .cure = "free some, and save your work"};
    model_text *copy = model_text_create(job->text, job->kinds, &(throng_error){0});
    if (copy)
        job->result.model = fault_search_run(copy, job->path, hurry, &job->found);
    if (!copy || !file_findings(job, copy)) {
        throng_model_destroy(job->result.model);
        job->result = (verdict){job->result.revision, &starvation, .count = 1, .errors = 1};
    }
    model_text_destroy(copy);
}

static check_job *swap(check_job **place, check_job *job)
{
    check_job *earlier = *place;
    *place = job;
    return earlier;
}

/* False when it is time to stop. */
static bool await_work(verifier *checker, check_job **asked, check_job **stale)
{
    pthread_mutex_lock(&checker->lock);
    while (!checker->stops && !checker->asked && !checker->stale)
        pthread_cond_wait(&checker->stirred, &checker->lock);
    const bool goes_on = !checker->stops;
    if (goes_on) {
        *asked = swap(&checker->asked, NULL);
        *stale = swap(&checker->stale, NULL);
        atomic_store(&checker->hurry, false);
    }
    pthread_mutex_unlock(&checker->lock);
    return goes_on;
}

/* A hurried list of errors is not shown, or marks would come and go during a drag. */
static void deliver(verifier *checker, check_job *job)
{
    pthread_mutex_lock(&checker->lock);
    const bool is_complete = job->result.model || !atomic_load(&checker->hurry);
    if (is_complete)
        job = swap(&checker->answered, job);
    pthread_mutex_unlock(&checker->lock);
    if (is_complete && checker->wake)
        checker->wake(checker->context);
    check_job_free(job);
}

static void *serve(void *context)
{
    verifier *checker = context;
    for (check_job *asked, *stale; await_work(checker, &asked, &stale);) {
        check_job_free(stale);
        if (!asked)
            continue;
        answer(asked, &checker->hurry);
        deliver(checker, asked);
    }
    return NULL;
}

static void release(verifier *checker)
{
    check_job_free(checker->shown);
    check_job_free(checker->asked);
    check_job_free(checker->answered);
    check_job_free(checker->stale);
    pthread_cond_destroy(&checker->stirred);
    pthread_mutex_destroy(&checker->lock);
    free(checker);
}

verifier *verifier_start(void (*wake)(void *context), void *context)
{
    verifier *checker = malloc(sizeof *checker);
    if (!checker)
        return NULL;
    *checker = (verifier){.wake = wake,
                          .context = context,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .stirred = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&checker->thread, NULL, serve, checker) == 0)
        return checker;
    release(checker);
    return NULL;
}

void verifier_stop(verifier *checker)
{
    pthread_mutex_lock(&checker->lock);
    checker->stops = true;
    atomic_store(&checker->hurry, true);
    pthread_cond_signal(&checker->stirred);
    pthread_mutex_unlock(&checker->lock);
    pthread_join(checker->thread, NULL);
    release(checker);
}

bool verifier_ask(verifier *checker, const model_text *ini, const char *path)
{
    check_job *job = check_job_open(ini, path);
    if (!job)
        return false;
    pthread_mutex_lock(&checker->lock);
    job = swap(&checker->asked, job);
    atomic_store(&checker->hurry, true);
    pthread_cond_signal(&checker->stirred);
    pthread_mutex_unlock(&checker->lock);
    check_job_free(job);
    return true;
}

const verdict *verifier_latest(verifier *checker)
{
    static const verdict none;
    check_job *unwanted = NULL;
    pthread_mutex_lock(&checker->lock);
    if (checker->answered) {
        unwanted = swap(&checker->stale, swap(&checker->shown, swap(&checker->answered, NULL)));
        pthread_cond_signal(&checker->stirred);
    }
    pthread_mutex_unlock(&checker->lock);
    check_job_free(unwanted);
    return checker->shown ? &checker->shown->result : &none;
}

const finding *verdict_about(const verdict *found, section_id id, const char *key)
{
    const size_t rank = id < found->id_count ? found->gravest[id] : 0;
    for (size_t i = rank - 1; rank && i < found->count; i++) {
        const finding *each = &found->findings[i];
        if (!key || (each->id == id && names_alike(span_of(key), span_of(each->key))))
            return each;
    }
    return NULL;
}
