/* A recording is written in place as the run goes on, so that a crash leaves most of it. */
#include "experiment/recording.h"

#include "base/draft.h"
#include "experiment/json.h"
#include "experiment/request.h"
#include "throng/schedule.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const bundle_kind recording_kind = {.signature = "\x89throng recording\r\n\x1a\n",
                                    .noun = "recording",
                                    .option = "--record",
                                    .format = 1,
                                    .inner_name = "schedule_format",
                                    .inner_format = THRONG_SCHEDULE_FORMAT};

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

static void add_schedule(void *context, const uint8_t *bytes, size_t count)
{
    recording *out = context;
    if (!add(out, RECORDING_SCHEDULE, bytes, count))
        throng_fail(out->sim, out->failure.status, "%s", out->failure.message);
}

/* An earlier recording gives way only to a whole opening. The rest follows through a second stream.
 */
static bool add_opening(recording *out, const throng_model *model, const run_request *request)
{
    draft opening;
    int reason = draft_replace(&opening, out->path);
    if (reason)
        return refuse(out, reason);
    out->blocks.file = opening.file;
    reason = bundle_write(&out->blocks, &recording_kind,
                          request_to_json(request, throng_sim_settings(out->sim)), model);
    const int rest = fcntl(fileno(opening.file), F_DUPFD_CLOEXEC, 0);
    out->blocks.file = rest < 0 ? NULL : fdopen(rest, "wb");
    if (!out->blocks.file) {
        reason = errno;
        close(rest);
    }
    if (!reason)
        reason = draft_publish(&opening);
    draft_discard(&opening);
    return !reason || refuse(out, reason);
}

bool recording_open(recording *out, const char *path, throng_model *model,
                    const run_request *request, throng_error *error)
{
    *out = (recording){.path = path, .sim = throng_model_sim(model)};
    if (!bundle_may_write(&recording_kind, path, error))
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
    char *text = json_results_text(out->sim, result);
    if (text)
        add(out, RECORDING_RESULTS, text, strlen(text));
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
