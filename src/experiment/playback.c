/* The reader of recordings. It trusts no byte. */
#include "experiment/playback.h"

#include "base/shortage.h"
#include "experiment/bookmark.h"
#include "experiment/json.h"
#include "throng/schedule.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool take(playback *in, block part)
{
    if (in->results.size)
        return false;
    if (part.type == RECORDING_RESULTS)
        in->results = part;
    return part.size > 0 && (part.type == RECORDING_SCHEDULE || part.type == RECORDING_RESULTS);
}

static bool check(playback *in, throng_error *error)
{
    const bundle *file = &in->file;
    if (file->run &&
        (!request_from_json(file->run, &in->request) || in->request.load.engine == THRONG_FIBERS))
        return bundle_refuse_damage(file, file->bytes + strlen(recording_kind.signature), error);
    in->request.load.rules = file->rules;
    block_reader reader = file->rest;
    for (;;) {
        const uint8_t *at = reader.next;
        block part;
        const block_reading reading = block_read(&reader, &part);
        if (reading == BLOCKS_END && (!in->results.size || reader.next == reader.end))
            break;
        if (reading != BLOCK_READ || !take(in, part))
            return bundle_refuse_damage(file, at, error);
    }
    return reader.next != file->rest.next ||
           bundle_refuse(file, error, "the recording was cut short before its run began",
                         "record it again");
}

bool playback_parse(playback *in, const char *path, const uint8_t *bytes, size_t size,
                    throng_error *error)
{
    *in = (playback){0};
    return bundle_parse(&in->file, &recording_kind, path, bytes, size, error) && check(in, error);
}

bool playback_open(playback *in, const char *path, throng_error *error)
{
    *in = (playback){0};
    return bundle_open(&in->file, &recording_kind, path, error) && check(in, error);
}

void playback_close(playback *in)
{
    request_free(&in->request);
    bundle_close(&in->file);
    *in = (playback){0};
}

static size_t read_schedule(void *context, const uint8_t **bytes)
{
    block part;
    if (block_read(context, &part) != BLOCK_READ || part.type != RECORDING_SCHEDULE)
        return 0;
    *bytes = part.bytes;
    return part.size;
}

throng_model *playback_load(const playback *in, throng_error *error)
{
    throng_load_options load = in->request.load;
    load.sealed = true;
    load.data_files = in->file.data_files.items;
    load.data_file_count = in->file.data_files.count;
    throng_model *model = throng_model_parse(in->file.model.name, in->file.model.bytes,
                                             in->file.model.size, &load, error);
    if (!model)
        return NULL;
    throng_sim *sim = throng_model_sim(model);
    block_reader *position = throng_alloc(sim, 1, sizeof *position);
    if (position) {
        *position = in->file.rest;
        if (throng_replay(sim, (throng_schedule_reader){read_schedule, position}))
            return model;
    }
    *error = *throng_failure(sim);
    throng_model_destroy(model);
    return NULL;
}

bool playback_bookmark(const throng_sim *sim, playback_mark *mark)
{
    const bool can = replay_bookmark(sim, &mark->played) && replay_can_be_saved(sim);
    mark->blocks = *(const block_reader *)mark->played.reader.context;
    return can;
}

void playback_resume(throng_sim *sim, const playback_mark *mark)
{
    journal_cursor own;
    replay_bookmark(sim, &own);
    *(block_reader *)own.reader.context = mark->blocks;
    replay_resume(sim, &mark->played);
}

static json_t *read_results(const void *text, size_t size)
{
    return text ? json_from_text(text, size, JSON_DECODE_INT_AS_REAL) : NULL;
}

/* A later version may report more than was recorded. */
static const char *first_difference(const json_t *recorded, const json_t *replayed)
{
    if (!json_equal(json_object_get(recorded, "stop"), json_object_get(replayed, "stop")))
        return "stop";
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(json_object_get(recorded, "metrics"), name, value)
    {
        if (!json_equal(value, json_object_get(json_object_get(replayed, "metrics"), name)))
            return name;
    }
    return NULL;
}

bool playback_agrees(const playback *in, throng_sim *sim, const throng_result *result,
                     throng_error *error)
{
    if (!in->results.size)
        return true;
    char *text = json_results_text(sim, result);
    json_t *replayed = text ? read_results(text, strlen(text)) : NULL;
    json_t *recorded = read_results(in->results.bytes, in->results.size);
    const char *differs = replayed ? first_difference(recorded, replayed) : NULL;
    if (!replayed || (!recorded && errno == ENOMEM))
        shortage_refuse(error);
    else if (differs)
        throng_error_set(
            error, THRONG_BROKEN_INVARIANT,
            "%.500s: the replay kept to its schedule, but its %.200s is not the recorded "
            "one\n  replay it with the version of throng that recorded it",
            in->file.path, differs);
    json_decref(recorded);
    json_decref(replayed);
    free(text);
    return !error->status;
}
