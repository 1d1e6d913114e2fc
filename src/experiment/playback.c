/* The reader of recordings. It trusts no byte. */
#include "experiment/playback.h"

#include "experiment/json.h"
#include "throng/schedule.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(const playback *in, throng_error *error, const char *cause, const char *cure)
{
    return throng_error_set(error, THRONG_BAD_MODEL, "%.500s: %s\n  %s", in->path, cause, cure);
}

static bool refuse_damage(const playback *in, const uint8_t *at, throng_error *error)
{
    return throng_error_set(error, THRONG_BAD_MODEL,
                            "%.500s: the recording is damaged, in the block at byte %td\n"
                            "  use another copy of it; it must be copied as a binary file",
                            in->path, at - in->bytes);
}

static bool out_of_memory(throng_error *error)
{
    return throng_error_set(error, THRONG_SYSTEM_FAILURE, "throng: out of memory\n  free some");
}

/* Leaves an error only if the format is a later one. */
static bool take_settings(playback *in, block part, throng_error *error)
{
    in->settings = json_loadb((const char *)part.bytes, part.size, 0, NULL);
    int format = 0, schedule_format = 0;
    if (!in->settings || json_unpack(in->settings, "{si}", "format", &format) != 0)
        return false;
    json_unpack(in->settings, "{si}", "schedule_format", &schedule_format);
    if (format > RECORDING_FORMAT || schedule_format > THRONG_SCHEDULE_FORMAT)
        return refuse(in, error, "it was recorded by a later version of throng, in a newer format",
                      "replay it with that version");
    return format == RECORDING_FORMAT && schedule_format == THRONG_SCHEDULE_FORMAT &&
           request_from_json(json_object_get(in->settings, "run"), &in->request);
}

static bool take_file(block part, throng_data_file *file)
{
    const uint8_t *gap = memchr(part.bytes, 0, part.size);
    if (gap)
        *file = (throng_data_file){(const char *)part.bytes, (const char *)gap + 1,
                                   part.size - (size_t)(gap + 1 - part.bytes)};
    return gap;
}

/* `before` is the reader as it stood before the block. */
static bool take(playback *in, block part, block_reader before, throng_error *error)
{
    if (!in->settings)
        return part.type == RECORDING_SETTINGS && take_settings(in, part, error);
    if (!in->model.name)
        return part.type == RECORDING_MODEL && take_file(part, &in->model);
    if (in->results.size)
        return false;
    if (part.type == RECORDING_DATA) {
        throng_data_file file;
        return !in->schedule.next && take_file(part, &file) &&
               (ARRAY_PUSH(in->data_files, file) || out_of_memory(error));
    }
    if (!in->schedule.next)
        in->schedule = before;
    if (part.type == RECORDING_RESULTS)
        in->results = part;
    return part.size > 0 && (part.type == RECORDING_SCHEDULE || part.type == RECORDING_RESULTS);
}

static bool check(playback *in, throng_error *error)
{
    const size_t skip = strlen(RECORDING_SIGNATURE);
    if (in->size < skip || memcmp(in->bytes, RECORDING_SIGNATURE, skip) != 0)
        return refuse(in, error, "this is not a recording",
                      "make one with `throng run MODEL --record FILE`");
    block_reader reader = {.next = in->bytes + skip, .end = in->bytes + in->size};
    for (;;) {
        const block_reader before = reader;
        block part;
        const block_reading reading = block_read(&reader, &part);
        if (reading == BLOCKS_END && (!in->results.size || reader.next == reader.end))
            break;
        if (reading != BLOCK_READ || !take(in, part, before, error))
            return refuse_damage(in, before.next, error);
    }
    return in->schedule.next ||
           refuse(in, error, "the recording was cut short before its run began", "record it again");
}

bool playback_parse(playback *in, const char *path, const uint8_t *bytes, size_t size,
                    throng_error *error)
{
    *in = (playback){.path = path, .bytes = bytes, .size = size};
    return check(in, error);
}

bool playback_open(playback *in, const char *path, throng_error *error)
{
    *in = (playback){.path = path};
    struct stat about = {0};
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool opened = file >= 0 && fstat(file, &about) == 0;
    if (opened && S_ISREG(about.st_mode) && about.st_size > 0) {
        const void *bytes = mmap(NULL, (size_t)about.st_size, PROT_READ, MAP_PRIVATE, file, 0);
        opened = in->mapped = bytes != MAP_FAILED;
        in->bytes = bytes;
        in->size = (size_t)about.st_size;
    }
    if (!opened)
        throng_error_set(error, errno == ENOMEM ? THRONG_SYSTEM_FAILURE : THRONG_BAD_MODEL,
                         "%.500s: cannot read the recording: %m\n"
                         "  give the path of a file that `throng run --record` made",
                         path);
    if (file >= 0)
        close(file);
    return opened && check(in, error);
}

void playback_close(playback *in)
{
    if (in->mapped)
        munmap((void *)in->bytes, in->size);
    request_free(&in->request);
    json_decref(in->settings);
    free(in->data_files.items);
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
    load.data_files = in->data_files.items;
    load.data_file_count = in->data_files.count;
    throng_model *model =
        throng_model_parse(in->model.name, in->model.bytes, in->model.size, &load, error);
    if (!model)
        return NULL;
    throng_sim *sim = throng_model_sim(model);
    block_reader *position = throng_alloc(sim, 1, sizeof *position);
    if (position) {
        *position = in->schedule;
        if (throng_replay(sim, (throng_schedule_reader){read_schedule, position}))
            return model;
    }
    *error = *throng_failure(sim);
    throng_model_destroy(model);
    return NULL;
}

static json_t *read_results(const void *text, size_t size)
{
    return text ? json_loadb(text, size, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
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
    char *text = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&text, &size);
    const bool printed = memory && json_print_results(memory, sim, result);
    json_t *replayed = memory && fclose(memory) == 0 && printed ? read_results(text, size) : NULL;
    json_t *recorded = read_results(in->results.bytes, in->results.size);
    const char *differs = replayed ? first_difference(recorded, replayed) : NULL;
    if (!replayed)
        out_of_memory(error);
    else if (differs)
        throng_error_set(
            error, THRONG_BROKEN_INVARIANT,
            "%.500s: the replay kept to its schedule, but its %.200s is not the recorded "
            "one\n  replay it with the version of throng that recorded it",
            in->path, differs);
    json_decref(recorded);
    json_decref(replayed);
    free(text);
    return !error->status;
}
