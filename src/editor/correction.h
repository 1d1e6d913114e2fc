/* Changes to a model's text, which are gathered and then made at once, as one edit. All spans
 * that say where are parts of the text as it is before any of them. */
#ifndef EDITOR_CORRECTION_H
#define EDITOR_CORRECTION_H

#include "editor/parsed_text.h"

typedef struct {
    text_splice cut;
    size_t rank; /* among the amendments, as they were asked for */
    bool of_lines;
} amendment;

/* Set `ini` and zero the rest. A lack of memory shows when it is applied. */
typedef struct {
    model_text *ini;
    ARRAY_OF(amendment) amendments;
    arena memory;
    bool lacks_memory;
} correction;

/* `with` is not copied. Where two overlap, the one that starts first has the bytes they share. */
void correction_replace(correction *fix, span old, span with);
/* The same for whole lines with their ends. A text that lacks its last line end stays so. */
void correction_replace_lines(correction *fix, span old, span with);
/* A terminated text that lasts as long as the correction. */
span correction_print(correction *fix, const char *format, ...) THRONG_PRINTF(2, 3);
/* The arguments for "%.*s", in full. */
#define WHOLE(text) (int)(text).length, (text).start

/* Both free it. One that changes nothing is no edit, and succeeds. */
bool correction_apply(correction *fix, const char *deed);
void correction_discard(correction *fix);

/* ---- The model text's side ---- */

/* As parsed_text_derive takes them. */
bool model_text_splice(model_text *ini, const text_splice *splices, size_t count, const char *deed);
/* These set the refusal, and return false. */
bool model_text_refuse(model_text *ini, const char *format, ...) THRONG_PRINTF(2, 3);
bool model_text_lack_memory(model_text *ini);
/* As model_text_section, with a refusal if there is none. */
const text_section *model_text_require(model_text *ini, section_id id);
/* What model_text_set_path was given, or a name in the working folder. */
const char *model_text_path(const model_text *ini);
/* The id that the next new section will get. Those of one edit count up in file order. */
section_id model_text_next_id(const model_text *ini);

#endif
