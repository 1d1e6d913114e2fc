/* Unsaved work, which is kept under $XDG_STATE_HOME/throng until it is saved or discarded. */
#ifndef EDITOR_RESCUE_H
#define EDITOR_RESCUE_H

#include "base/array.h"
#include "model/span.h"
#include "throng/base.h"

#include <time.h>

/* What an editor that is no longer running has left. */
typedef struct {
    char *path;   /* of the model, or NULL if it was untitled */
    time_t when;  /* of its last change */
    char *folder; /* where it is kept */
} rescue;

typedef ARRAY_OF(rescue) rescue_list;

/* The newest first. The work of an editor that is running is not among them. */
rescue_list rescues_find(void);
void rescues_free(rescue_list *found);
/* It does nothing if another editor has taken the work over since it was listed. */
void rescue_discard(const rescue *work);

/* ---- For a work file ---- */

/* Tells one content of a file from another. */
typedef uint64_t file_digest;

typedef struct {
    const char *path; /* may be NULL */
    file_digest base; /* of the file that the work began from */
    span text;
} unsaved_work;

/* A thread that keeps one editor's unsaved work. */
typedef struct rescue_writer rescue_writer;

/* NULL if threads or memory run out. */
rescue_writer *rescue_writer_start(void);
/* Takes over what was left, which is in `work` until the writer is stopped. */
bool rescue_writer_adopt(rescue_writer *writer, const rescue *left, unsaved_work *work,
                         throng_error *error);
/* Copies the work, in place of any that waits to be written. NULL deletes what is kept. */
void rescue_writer_keep(rescue_writer *writer, const unsaved_work *work);
bool rescue_writer_is_sound(rescue_writer *writer, throng_error *error);
/* Finishes what waits, and frees it. */
void rescue_writer_stop(rescue_writer *writer);

#endif
