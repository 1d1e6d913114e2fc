/* From editing to running and back. What keeps the model from running leads to its line. */
#include "editor/builder_state.h"
#include "editor/correction.h"

#include <stdlib.h>
#include <string.h>

static void reveal_line(workbench *bench, uint32_t line)
{
    const text_section *section = model_text_holding(bench->ini, line);
    const text_entry *entry = text_entry_on(section, line);
    char key[REVEALED_KEY_SIZE] = "";
    if (entry)
        snprintf(key, sizeof key, "%.*s", WHOLE(entry->key));
    if (section)
        workbench_reveal(bench, section->id, key);
}

static void note_trouble(project *work, const char *lead, const char *message)
{
    char prose[THRONG_MESSAGE_SIZE];
    message_in_prose(prose, sizeof prose, message);
    snprintf(work->trouble, sizeof work->trouble, "%s %s%s", lead, prose,
             strstr(prose, "--engine") ? ". Here the engine is chosen beside Debug." : "");
}

/* A message about the model begins with FILE:LINE. */
static void lead_to_failure(project *work, const char *lead, const char *message)
{
    const char *path = project_path(work);
    char *rest = NULL;
    if (strncmp(message, path, strlen(path)) == 0 && message[strlen(path)] == ':') {
        const char *after = message + strlen(path) + 1;
        const uint32_t line = (uint32_t)strtoul(after, &rest, 10);
        char words[THRONG_MESSAGE_SIZE + 32];
        snprintf(words, sizeof words, "%s%s", line ? "line " : "", after + strspn(after, " "));
        note_trouble(work, lead, words);
        reveal_line(&work->bench, line);
    } else {
        note_trouble(work, lead, message);
    }
}

static bool lead_to_finding(project *work, const char *lead)
{
    const verdict *found = project_take_verdict(work);
    if (found->revision != model_text_revision(work->bench.ini) || !found->errors)
        return false;
    char message[THRONG_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s\n%s", found->findings->cause, found->findings->cure);
    note_trouble(work, lead, message);
    workbench_reveal(&work->bench, found->findings->id, found->findings->key);
    return true;
}

void builder_start_run(builder *own, bool debugs)
{
    static const char lead[] = "It cannot run yet.";
    project *work = &own->work;
    const preview_run_def def = {project_path(work), project_name(work), own->load, debugs};
    throng_error error = {0};
    work->trouble[0] = '\0';
    if (project_take_verdict(work) == &work->clean_verdict &&
        work->clean_verdict.revision == model_text_revision(work->bench.ini)) {
        note_trouble(work, lead, "there is nothing in the model.");
        return;
    }
    own->preview = preview_run_start(&work->bench, &def, atomic_load(&own->inbox), &error);
    own->run_shown = (showing){0};
    if (own->preview) {
        work->guides = false;
        builder_fit(own);
        own->lacks_memory |= !builder_size_run(own);
    } else if (!lead_to_finding(work, lead)) {
        lead_to_failure(work, lead, error.message);
    }
}

void builder_end_run(builder *own)
{
    if (!own->preview)
        return;
    project *work = &own->work;
    run_results results;
    throng_error failure = {0};
    project_follow(work);
    preview_run_finish(own->preview, &work->bench, &results, &failure);
    own->preview = NULL;
    own->outdated = ALL_ZONES;
    if (!run_results_is_empty(&results)) {
        run_results_free(&work->earlier);
        work->earlier = work->results;
        work->results = results;
    }
    if (failure.status)
        lead_to_failure(work, "The run failed.", failure.message);
}
