/* The data files that a model names: found beside it, read once, and kept with it. */
#ifndef MODEL_DATA_FILE_H
#define MODEL_DATA_FILE_H

#include "base/array.h"
#include "model/term.h"

typedef struct data_file {
    struct data_file *next;
    throng_data_file source;
    const char *path;            /* as it was opened, for messages */
    span text;                   /* UTF-8, without a byte-order mark */
    struct sample *samples;      /* the distributions that have been read from it */
    const throng_raster *raster; /* likewise */
} data_file;

/* NULL leaves a cause in the job. */
data_file *data_file_open(compilation *job, span name);
/* Its two halves, for a file that may not be text. */
data_file *data_file_fetch(compilation *job, span name);
bool data_file_decode(compilation *job, data_file *file);

/* Leaves "FILE:LINE: " and the text as the job's cause. Returns false. */
bool data_file_refuse(compilation *job, const data_file *file, uint32_t line, const char *format,
                      ...) THRONG_PRINTF(4, 5);

/* Stops just past the limit of 64 MiB, so that an endless file is refused too. The caller frees the
 * items. Sets errno on failure. */
typedef ARRAY_OF(char) file_bytes;
bool file_read_bounded(const char *path, file_bytes *content);
/* Whether an errno is the system's fault rather than the user's. */
bool file_fault_is_ours(int reason);

#endif
