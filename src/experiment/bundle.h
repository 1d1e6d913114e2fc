/* What recordings and checkpoints begin with: a signature, and then blocks with the settings, the
 * model and each of its data files. So either needs no other file. */
#ifndef EXPERIMENT_BUNDLE_H
#define EXPERIMENT_BUNDLE_H

#include "base/array.h"
#include "experiment/block_file.h"
#include "throng/model.h"

#include <jansson.h>

typedef struct {
    const char *signature;
    const char *noun, *option; /* such as "recording" and "--record" */
    /* The settings' "format", and the member that has the format of what follows the files. */
    int format;
    const char *inner_name;
    int inner_format;
} bundle_kind;

/* Whether one may be written there: it replaces only an empty file, or another of its kind. */
bool bundle_may_write(const bundle_kind *kind, const char *path, throng_error *error);
/* Takes `run` over, which may be NULL for want of memory. Returns an errno, or 0. */
int bundle_write(block_writer *writer, const bundle_kind *kind, json_t *run,
                 const throng_model *model);

typedef struct {
    const bundle_kind *kind;
    const char *path;
    const uint8_t *bytes;
    size_t size;
    bool mapped;

    json_t *settings;
    const json_t *run; /* in those */
    uint8_t rules;
    throng_data_file model;
    ARRAY_OF(throng_data_file) data_files;
    block_reader rest; /* after the files */
} bundle;

/* Call bundle_close afterwards, whatever they return. The bytes must last until then. One that
 * ends too soon may lack a model. */
bool bundle_open(bundle *in, const bundle_kind *kind, const char *path, throng_error *error);
bool bundle_parse(bundle *in, const bundle_kind *kind, const char *path, const uint8_t *bytes,
                  size_t size, throng_error *error);
void bundle_close(bundle *in);

/* Whether the file begins as one of that kind does. */
bool bundle_is(const bundle_kind *kind, const char *path);

/* These return false. */
bool bundle_refuse(const bundle *in, throng_error *error, const char *cause, const char *cure);
bool bundle_refuse_damage(const bundle *in, const uint8_t *at, throng_error *error);

#endif
