/* A model text with its file: opening, saving, and a copy of unsaved work that outlives a crash. */
#ifndef EDITOR_WORK_FILE_H
#define EDITOR_WORK_FILE_H

#include "editor/model_text.h"
#include "editor/rescue.h"

typedef struct work_file work_file;

/* These three give NULL with an error. `kinds` is as model_text_create takes it. */
work_file *work_file_untitled(span text, const throng_section_kind *const *kinds,
                              throng_error *error);
/* A file that does not exist opens empty, and is made by the first save. */
work_file *work_file_open(const char *path, const throng_section_kind *const *kinds,
                          throng_error *error);
/* Takes over unsaved work. It fails if another editor has done so since it was listed. */
work_file *work_file_rescue(const rescue *work, const throng_section_kind *const *kinds,
                            throng_error *error);
/* Unsaved work is offered at the next start, unless the user chose to `discard` it. */
void work_file_close(work_file *file, bool discard);

model_text *work_file_text(const work_file *file);
/* Absolute, or NULL while it is untitled. It lasts until the next save. */
const char *work_file_path(const work_file *file);
/* Whether the text differs from what was last opened or saved. */
bool work_file_is_dirty(const work_file *file);

/* Call it after each input. If the text has changed, a thread writes the copy for a rescue. */
void work_file_note(work_file *file);
/* The same for a text that the model text has yet to get. It is kept until the next note. */
void work_file_note_typed(work_file *file, span text);
/* False, with the cause, if the latest of those copies could not be written. */
bool work_file_is_guarded(work_file *file, throng_error *error);

/* Whether the file holds other bytes than it did when it was opened or saved. It reads the file. */
bool work_file_changed_on_disk(const work_file *file);
/* Two ways to go on after such a change. The first takes the file's text by an edit, which can be
 * undone. The second keeps the text, which from now on counts as unsaved. */
bool work_file_reload(work_file *file, throng_error *error);
void work_file_keep_text(work_file *file);
/* Whether the file could be written, as far as its permissions tell. */
bool work_file_is_writable(const work_file *file);

/* Replaces what is there, so ask first if that has changed on disk. In another folder, the names
 * of data files are first made to lead to the same files from there. A failure leaves both the file
 * and the work as they were. */
bool work_file_save_as(work_file *file, const char *path, throng_error *error);
/* Undoes or redoes a step. The data files that it brings back are found from the present folder. */
bool work_file_travel(work_file *file, bool back);

#endif
