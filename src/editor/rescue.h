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
typedef uint64_t imprint;

typedef struct {
    const char *path; /* may be NULL */
    imprint base;     /* of the file that the work began from */
    span text;
} unsaved_work;

/* A thread that keeps one editor's unsaved work. */
typedef struct lifeboat lifeboat;

/* NULL if threads or memory run out. */
lifeboat *lifeboat_launch(void);
/* Takes over what was left, which is in `work` until the boat is beached. */
bool lifeboat_adopt(lifeboat *boat, const rescue *left, unsaved_work *work, throng_error *error);
/* Copies the work, in place of any that waits to be written. NULL deletes what is kept. */
void lifeboat_stow(lifeboat *boat, const unsaved_work *work);
bool lifeboat_is_sound(lifeboat *boat, throng_error *error);
/* Finishes what waits, and frees it. */
void lifeboat_beach(lifeboat *boat);

#endif
