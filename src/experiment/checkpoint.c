/* Writes a checkpoint beside the one that it replaces, and reads one only if it is whole. */
#include "experiment/checkpoint.h"

#include "base/draft.h"
#include "base/shortage.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef enum { CHECKPOINT_STATE = 'T', CHECKPOINT_END = 'E' } checkpoint_part;

enum { LARGEST_BLOCK = 1 << 30 };

const bundle_kind checkpoint_kind = {.signature = "\x89throng checkpoint\r\n\x1a\n",
                                     .noun = "checkpoint",
                                     .option = "--save",
                                     .format = 1,
                                     .inner_name = "state_format",
                                     .inner_format = THRONG_STATE_FORMAT};

/* ---- Writing ---- */

static bool sets_the_end(const char *override)
{
    const char *wanted = "run.until=";
    for (; *override && *wanted; override++)
        if (*override != ' ' && (*override | ('a' ^ 'A')) != *wanted++)
            return false;
    return !*wanted;
}

/* An end that has been reached has had its use, and would keep the restored run from going on. */
static json_t *settings_of(throng_sim *sim, const throng_load_options *load)
{
    const throng_sim_def *def = throng_sim_settings(sim);
    json_t *run = request_to_json(&(run_request){.load = *load}, def);
    json_t *overrides = json_object_get(run, "set");
    for (size_t i = json_array_size(overrides); i-- > 0;)
        if (throng_now(throng_observer(sim)) == def->until && sets_the_end(load->overrides[i]))
            json_array_remove(overrides, i);
    return run;
}

static int write_state(block_writer *writer, throng_state_image image)
{
    for (size_t done = 0; done < image.size; done += LARGEST_BLOCK) {
        const size_t size = image.size - done < LARGEST_BLOCK ? image.size - done : LARGEST_BLOCK;
        if (!block_write(writer, (block){CHECKPOINT_STATE, image.bytes + done, size}))
            return errno;
    }
    return block_write(writer, (block){.type = CHECKPOINT_END}) ? 0 : errno;
}

bool checkpoint_write(const char *path, const throng_model *model, const throng_load_options *load,
                      throng_error *error)
{
    throng_sim *sim = throng_model_sim(model);
    throng_state_image image;
    if (!bundle_may_write(&checkpoint_kind, path, error) || !throng_save(sim, &image, error))
        return false;
    draft file;
    int reason = draft_replace(&file, path);
    block_writer writer = {.file = file.file};
    if (!reason)
        reason = bundle_write(&writer, &checkpoint_kind, settings_of(sim, load), model);
    if (!reason)
        reason = write_state(&writer, image);
    if (!reason)
        reason = draft_publish(&file);
    draft_discard(&file);
    free(image.bytes);
    return !reason || draft_refuse(error, "the checkpoint", path, reason);
}

/* ---- Reading ---- */

static bool join(checkpoint *in, block more)
{
    if (in->state) {
        uint8_t *joined = realloc(in->joined, in->state_size + more.size);
        if (!joined)
            return false;
        if (!in->joined)
            memcpy(joined, in->state, in->state_size);
        memcpy(joined + in->state_size, more.bytes, more.size);
        in->joined = joined;
    }
    in->state = in->joined ? in->joined : more.bytes;
    in->state_size += more.size;
    return true;
}

static bool check(checkpoint *in, throng_error *error)
{
    for (block_reader reader = in->file.rest;;) {
        const uint8_t *at = reader.next;
        block part;
        const block_reading reading = block_read(&reader, &part);
        if (reading == BLOCKS_END)
            return bundle_refuse(&in->file, error, "the checkpoint is cut short",
                                 "copy it again, whole");
        if (reading == BLOCK_READ && part.type == CHECKPOINT_END && in->state &&
            reader.next == reader.end && request_from_json(in->file.run, &in->request)) {
            in->request.load.rules = in->file.rules;
            return true;
        }
        if (reading != BLOCK_READ || part.type != CHECKPOINT_STATE || part.size == 0)
            return bundle_refuse_damage(&in->file, at, error);
        if (!join(in, part))
            return shortage_refuse(error);
    }
}

bool checkpoint_open(checkpoint *in, const char *path, throng_error *error)
{
    *in = (checkpoint){0};
    return bundle_open(&in->file, &checkpoint_kind, path, error) && check(in, error);
}

bool checkpoint_parse(checkpoint *in, const char *path, const uint8_t *bytes, size_t size,
                      throng_error *error)
{
    *in = (checkpoint){0};
    return bundle_parse(&in->file, &checkpoint_kind, path, bytes, size, error) && check(in, error);
}

void checkpoint_close(checkpoint *in)
{
    request_free(&in->request);
    bundle_close(&in->file);
    free(in->joined);
    *in = (checkpoint){0};
}

throng_model *checkpoint_load(const checkpoint *in, throng_load_options load, throng_error *error)
{
    const bundle *file = &in->file;
    load.data_files = file->data_files.items;
    load.data_file_count = file->data_files.count;
    return throng_model_parse(file->model.name, file->model.bytes, file->model.size, &load, error);
}

bool checkpoint_restore(const checkpoint *in, throng_model *model, throng_error *error)
{
    return throng_restore(throng_model_sim(model), in->state, in->state_size, in->file.path, error);
}
