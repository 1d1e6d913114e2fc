/* Checks a value while it is typed: the loader reads a copy of the model text that has it. */
#ifndef EDITOR_TYPING_CHECK_H
#define EDITOR_TYPING_CHECK_H

#include "editor/bound_field.h"

/* Start with it zeroed. */
typedef struct {
    verifier *checker;
    model_text *copy;
    uint64_t revision;     /* of the original */
    uint64_t field, edits; /* whose text was sent last */
    section_id id;         /* of its section, in the copy */
} typing_check;

void typing_check_release(typing_check *reader);
/* What is wrong with the bound field's text, be that typed or in the model text; or NULL. It lasts
 * until the next call. */
const finding *typing_check_finding(typing_check *reader, const workbench *bench,
                                    const bound_field *bound);

#endif
