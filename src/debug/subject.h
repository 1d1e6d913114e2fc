/* What is being debugged: enough to load it again and again, without reading any file twice. */
#ifndef DEBUG_SUBJECT_H
#define DEBUG_SUBJECT_H

#include "experiment/checkpoint.h"
#include "experiment/playback.h"

/* All that it points to must outlast it. */
typedef struct {
    const throng_model *original; /* never run: it lends its text and its data files */
    throng_load_options load;     /* its kinds and overrides */
    const playback *replayed;     /* may be NULL */
    const checkpoint *saved;      /* may be NULL: where the run begins */
} debug_subject;

/* A model on `fibers` with one worker, with further overrides after its own. */
throng_model *subject_load(const debug_subject *subject, const char *const *more, size_t count,
                           throng_error *error);

#endif
