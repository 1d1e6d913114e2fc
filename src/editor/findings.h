/* The loader's messages as findings about a model text's sections and keys. */
#ifndef EDITOR_FINDINGS_H
#define EDITOR_FINDINGS_H

#include "editor/verifier.h"
#include "model/names.h"

enum { MOST_FINDINGS = 5000 };

/* Starts zeroed. */
typedef struct {
    ARRAY_OF(finding) all;
    name_index seen;
    arena memory; /* of their words */
    bool lacks_memory;
} findings;

/* Of a message about the file `path`. Its words last as long as `found`. */
finding finding_read(findings *found, const model_text *ini, const char *path, const char *message,
                     finding_severity severity);
/* Whether it says that its key is not given. */
bool finding_is_lack(const finding *error);
/* Leaves out a repeat, and an error that only follows from an earlier one. */
void findings_add(findings *found, const model_text *ini, finding next);
/* Errors first, and each sort in file order. */
void findings_sort(findings *found);
void findings_free(findings *found);

#endif
