/* What recordings and checkpoints begin with: a signature, and then blocks with the settings, the
 * model and each of its data files. So either needs no other file. */
#ifndef EXPERIMENT_PARCEL_H
#define EXPERIMENT_PARCEL_H

#include "base/array.h"
#include "experiment/blocks.h"
#include "throng/model.h"

#include <jansson.h>

typedef struct {
    const char *signature;
    const char *noun, *option; /* such as "recording" and "--record" */
    /* The settings' "format", and the member that has the format of what follows the files. */
    int format;
    const char *inner_name;
    int inner_format;
} parcel_kind;

/* Whether one may be written there: it replaces only an empty file, or another of its kind. */
bool parcel_may_write(const parcel_kind *kind, const char *path, throng_error *error);
/* Takes `run` over, which may be NULL for want of memory. Returns an errno, or 0. */
int parcel_write(block_writer *writer, const parcel_kind *kind, json_t *run,
                 const throng_model *model);

typedef struct {
    const parcel_kind *kind;
    const char *path;
    const uint8_t *bytes;
    size_t size;
    bool mapped;

    json_t *settings;
    const json_t *run; /* in those */
    throng_data_file model;
    ARRAY_OF(throng_data_file) data_files;
    block_reader rest; /* after the files */
} parcel;

/* Call parcel_close afterwards, whatever they return. The bytes must last until then. One that
 * ends too soon may lack a model. */
bool parcel_open(parcel *in, const parcel_kind *kind, const char *path, throng_error *error);
bool parcel_parse(parcel *in, const parcel_kind *kind, const char *path, const uint8_t *bytes,
                  size_t size, throng_error *error);
void parcel_close(parcel *in);

/* Whether the file begins as one of that kind does. */
bool parcel_is(const parcel_kind *kind, const char *path);

/* These return false. */
bool parcel_refuse(const parcel *in, throng_error *error, const char *cause, const char *cure);
bool parcel_refuse_damage(const parcel *in, const uint8_t *at, throng_error *error);

#endif
