/* Writes the opening of a recording or a checkpoint, and reads it, trusting no byte. */
#include "experiment/bundle.h"

#include "base/draft.h"
#include "base/shortage.h"
#include "experiment/json.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum { PART_SETTINGS = 'S', PART_MODEL = 'M', PART_DATA = 'D' } bundle_part;

/* ---- Writing ---- */

bool bundle_may_write(const bundle_kind *kind, const char *path, throng_error *error)
{
    return draft_may_replace(path, kind->signature, kind->option, kind->noun, error);
}

/* Frees the bytes, which may be NULL for want of memory. */
static int add(block_writer *writer, bundle_part type, char *bytes, size_t size)
{
    int reason = ENOMEM;
    if (bytes)
        reason = block_write(writer, (block){(uint8_t)type, (uint8_t *)bytes, size}) ? 0 : errno;
    free(bytes);
    return reason;
}

static int add_file(block_writer *writer, bundle_part type, const char *name,
                    const throng_data_file *file)
{
    const size_t skip = strlen(name) + 1;
    char *bytes = malloc(skip + file->size);
    if (bytes) {
        memcpy(bytes, name, skip);
        memcpy(bytes + skip, file->bytes, file->size);
    }
    return add(writer, type, bytes, skip + file->size);
}

int bundle_write(block_writer *writer, const bundle_kind *kind, json_t *run,
                 const throng_model *model)
{
    json_t *settings =
        json_pack("{si si si so}", "format", kind->format, kind->inner_name, kind->inner_format,
                  "rules", throng_sim_settings(throng_model_sim(model))->rules, "run", run);
    char *text = settings ? json_as_text(settings, 0) : NULL;
    json_decref(settings);
    fputs(kind->signature, writer->file);
    int reason = add(writer, PART_SETTINGS, text, text ? strlen(text) : 0);
    const throng_data_file source = throng_model_source(model);
    if (!reason)
        reason = add_file(writer, PART_MODEL, basename(source.name), &source);
    const throng_data_file *data = NULL;
    for (size_t i = 0; !reason && (data = throng_model_data_file(model, i)); i++)
        reason = add_file(writer, PART_DATA, data->name, data);
    return reason;
}

/* ---- Reading ---- */

bool bundle_refuse(const bundle *in, throng_error *error, const char *cause, const char *cure)
{
    return throng_error_set(error, THRONG_BAD_MODEL, "%.500s: %s\n  %s", in->path, cause, cure);
}

/* Only errno, cleared by `check`, tells a shortage of memory from damage. */
bool bundle_refuse_damage(const bundle *in, const uint8_t *at, throng_error *error)
{
    if (errno == ENOMEM)
        return shortage_refuse(error);
    return throng_error_set(error, THRONG_BAD_MODEL,
                            "%.500s: the %s is damaged, in the block at byte %td\n"
                            "  use another copy of it; it must be copied as a binary file",
                            in->path, in->kind->noun, at - in->bytes);
}

/* Leaves an error only if the format is a later one. */
static bool take_settings(bundle *in, block part, throng_error *error)
{
    const bundle_kind *kind = in->kind;
    in->settings = json_from_text(part.bytes, part.size, 0);
    int format = 0, inner_format = 0, rules = THRONG_FIRST_RULES;
    if (!in->settings ||
        json_unpack(in->settings, "{si s?i}", "format", &format, "rules", &rules) != 0)
        return false;
    json_unpack(in->settings, "{si}", kind->inner_name, &inner_format);
    if (format > kind->format || inner_format > kind->inner_format || rules > THRONG_LATEST_RULES)
        return bundle_refuse(in, error,
                             "it was made by a later version of throng, in a newer format",
                             "open it with that version");
    in->run = json_object_get(in->settings, "run");
    in->rules = (uint8_t)rules;
    return format == kind->format && inner_format == kind->inner_format &&
           rules >= THRONG_FIRST_RULES && in->run;
}

static bool take_file(block part, throng_data_file *file)
{
    const uint8_t *gap = memchr(part.bytes, 0, part.size);
    if (gap)
        *file = (throng_data_file){(const char *)part.bytes, (const char *)gap + 1,
                                   part.size - (size_t)(gap + 1 - part.bytes)};
    return gap;
}

static bool take(bundle *in, block part, throng_error *error)
{
    if (!in->settings)
        return part.type == PART_SETTINGS && take_settings(in, part, error);
    if (!in->model.name)
        return part.type == PART_MODEL && take_file(part, &in->model);
    throng_data_file file;
    return take_file(part, &file) && (ARRAY_PUSH(in->data_files, file) || shortage_refuse(error));
}

static bool begins_as(const bundle_kind *kind, const void *bytes, size_t size)
{
    const size_t length = strlen(kind->signature);
    return bytes && size >= length && memcmp(bytes, kind->signature, length) == 0;
}

static bool check(bundle *in, throng_error *error)
{
    if (!begins_as(in->kind, in->bytes, in->size))
        return throng_error_set(
            error, THRONG_BAD_MODEL,
            "%.500s: this is not a %s\n  make one with `throng run MODEL %s FILE`", in->path,
            in->kind->noun, in->kind->option);
    errno = 0;
    in->rest = (block_reader){in->bytes + strlen(in->kind->signature), in->bytes + in->size, 0};
    for (;;) {
        block_reader reader = in->rest;
        block part;
        const block_reading reading = block_read(&reader, &part);
        if (reading == BLOCKS_END ||
            (reading == BLOCK_READ && in->model.name && part.type != PART_DATA))
            return true;
        if (reading != BLOCK_READ || !take(in, part, error))
            return bundle_refuse_damage(in, in->rest.next, error);
        in->rest = reader;
    }
}

bool bundle_parse(bundle *in, const bundle_kind *kind, const char *path, const uint8_t *bytes,
                  size_t size, throng_error *error)
{
    *in = (bundle){kind, path, bytes, .size = size};
    return check(in, error);
}

static bool map(bundle *in, const bundle_kind *kind, const char *path, throng_error *error)
{
    *in = (bundle){kind, .path = path};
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
                         "%.500s: cannot read the %s: %m\n"
                         "  give the path of a file that `throng run %s` made",
                         path, kind->noun, kind->option);
    if (file >= 0)
        close(file);
    return opened;
}

bool bundle_open(bundle *in, const bundle_kind *kind, const char *path, throng_error *error)
{
    return map(in, kind, path, error) && check(in, error);
}

bool bundle_is(const bundle_kind *kind, const char *path)
{
    struct stat about;
    bundle in = {0};
    /* A model may come through a pipe, which must not be opened twice. */
    const bool is = stat(path, &about) == 0 && S_ISREG(about.st_mode) &&
                    map(&in, kind, path, &(throng_error){0}) && begins_as(kind, in.bytes, in.size);
    bundle_close(&in);
    return is;
}

void bundle_close(bundle *in)
{
    if (in->mapped)
        munmap((void *)in->bytes, in->size);
    json_decref(in->settings);
    free(in->data_files.items);
    *in = (bundle){0};
}
