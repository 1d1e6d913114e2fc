/* A recording is written in place as the run goes on, so that a crash leaves most of it. */
#include "experiment/recording.h"

#include "base/draft.h"
#include "experiment/json.h"
#include "experiment/request.h"
#include "throng/schedule.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool recording_may_write(const char *path, throng_error *error)
{
    return draft_may_replace(path, RECORDING_SIGNATURE, "--record", "recording", error);
}

static bool refuse(recording *out, int reason)
{
    return draft_refuse(&out->failure, "the recording", out->path, reason);
}

/* Nothing follows a block that failed, so the file reads as cut short there. */
static bool add(recording *out, recording_part type, const void *bytes, size_t size)
{
    return !out->failure.status &&
           (block_write(&out->blocks, (block){(uint8_t)type, bytes, size}) || refuse(out, errno));
}

static bool add_settings(recording *out, const run_request *request)
{
    json_t *settings = json_pack("{si si so}", "format", RECORDING_FORMAT, "schedule_format",
                                 THRONG_SCHEDULE_FORMAT, "run",
                                 request_to_json(request, throng_sim_settings(out->sim)));
    char *text = settings ? json_dumps(settings, 0) : NULL;
    const bool added =
        text ? add(out, RECORDING_SETTINGS, text, strlen(text)) : refuse(out, ENOMEM);
    free(text);
    json_decref(settings);
    return added;
}

static bool add_file(recording *out, recording_part type, const char *name,
                     const throng_data_file *file)
{
    const size_t skip = strlen(name) + 1;
    char *bytes = malloc(skip + file->size);
    if (!bytes)
        return refuse(out, ENOMEM);
    memcpy(bytes, name, skip);
    memcpy(bytes + skip, file->bytes, file->size);
    const bool added = add(out, type, bytes, skip + file->size);
    free(bytes);
    return added;
}

static void add_schedule(void *context, const uint8_t *bytes, size_t count)
{
    recording *out = context;
    if (!add(out, RECORDING_SCHEDULE, bytes, count))
        throng_fail(out->sim, out->failure.status, "%s", out->failure.message);
}

static bool add_opening(recording *out, const throng_model *model, const run_request *request)
{
    out->blocks.file = fopen(out->path, "wbe");
    if (!out->blocks.file)
        return refuse(out, errno);
    fputs(RECORDING_SIGNATURE, out->blocks.file);
    const throng_data_file source = throng_model_source(model);
    bool added = add_settings(out, request) &&
                 add_file(out, RECORDING_MODEL, basename(source.name), &source);
    const throng_data_file *data = NULL;
    for (size_t i = 0; added && (data = throng_model_data_file(model, i)); i++)
        added = add_file(out, RECORDING_DATA, data->name, data);
    return added;
}

bool recording_open(recording *out, const char *path, throng_model *model,
                    const run_request *request, throng_error *error)
{
    *out = (recording){.path = path, .sim = throng_model_sim(model)};
    if (!recording_may_write(path, error))
        return false;
    if (!throng_record(out->sim, (throng_schedule_writer){add_schedule, out})) {
        *error = *throng_failure(out->sim);
        return false;
    }
    if (add_opening(out, model, request))
        return true;
    *error = out->failure;
    recording_close(out);
    return false;
}

bool recording_conclude(recording *out, const throng_result *result, throng_error *error)
{
    char *text = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&text, &size);
    const bool printed = memory && json_print_results(memory, out->sim, result);
    if (memory && fclose(memory) == 0 && printed)
        add(out, RECORDING_RESULTS, text, size);
    else
        refuse(out, ENOMEM);
    free(text);
    recording_close(out);
    *error = out->failure;
    return !error->status;
}

void recording_close(recording *out)
{
    if (out->blocks.file && fclose(out->blocks.file) != 0)
        refuse(out, errno);
    out->blocks.file = NULL;
}
