/* A manuscript with its file: opening, saving, and a copy of unsaved work that outlives a crash. */
#ifndef EDITOR_BINDER_H
#define EDITOR_BINDER_H

#include "editor/manuscript.h"
#include "editor/rescue.h"

typedef struct binder binder;

/* These three give NULL with an error. `kinds` is as manuscript_create takes it. */
binder *binder_untitled(span text, const throng_section_kind *const *kinds, throng_error *error);
/* A file that does not exist opens empty, and is made by the first save. */
binder *binder_open(const char *path, const throng_section_kind *const *kinds, throng_error *error);
/* Takes over unsaved work. It fails if another editor has done so since it was listed. */
binder *binder_rescue(const rescue *work, const throng_section_kind *const *kinds,
                      throng_error *error);
/* Unsaved work is offered at the next start, unless the user chose to `discard` it. */
void binder_close(binder *file, bool discard);

manuscript *binder_script(const binder *file);
/* Absolute, or NULL while it is untitled. It lasts until the next save. */
const char *binder_path(const binder *file);
/* Whether the text differs from what was last opened or saved. */
bool binder_is_dirty(const binder *file);

/* Call it after each input. If the text has changed, a thread writes the copy for a rescue. */
void binder_note(binder *file);
/* False, with the cause, if the latest of those copies could not be written. */
bool binder_is_guarded(binder *file, throng_error *error);

/* Whether the file holds other bytes than it did when it was opened or saved. It reads the file. */
bool binder_changed_on_disk(const binder *file);
/* Whether the file could be written, as far as its permissions tell. */
bool binder_is_writable(const binder *file);

/* Replaces what is there, so ask first if that has changed on disk. In another folder, an edit
 * first makes the names of data files lead to the same files from there. A failure leaves both the
 * file and the work as they were. */
bool binder_save_as(binder *file, const char *path, throng_error *error);

#endif
