/* What `throng check` would say of a model text, for all its sections at once. It is worked out on
 * a thread of its own, so that no edit waits for it. */
#ifndef EDITOR_VERIFIER_H
#define EDITOR_VERIFIER_H

#include "editor/model_text.h"

typedef enum { FINDING_ERROR, FINDING_WARNING } finding_severity;

typedef struct {
    finding_severity severity;
    section_id id; /* NO_SECTION if it is about the file as a whole */
    uint32_t line;
    const char *key, *cause, *cure; /* the first and last may be empty */
} finding;

typedef struct {
    uint64_t revision;       /* of the model text that it is about */
    const finding *findings; /* errors first, and each sort in file order */
    size_t count, errors;
    /* The loaded model if there are no errors, else NULL. It may be portrayed, but not run. */
    throng_model *model;
    /* For verdict_about: by id, one more than the index of the gravest finding, or 0. */
    const uint32_t *gravest;
    size_t id_count;
} verdict;

typedef struct verifier verifier;

/* `wake` is called on its thread when a verdict is ready. NULL if threads or memory run out. */
verifier *verifier_start(void (*wake)(void *context), void *context);
void verifier_stop(verifier *checker);

/* Copies the text. `path` tells where data files are. A newer request replaces one that waits. */
bool verifier_ask(verifier *checker, const model_text *ini, const char *path);
/* The newest verdict, which lasts until the next call. It is empty at first, and never NULL. */
const verdict *verifier_latest(verifier *checker);

/* The gravest about a section, or with a `key` about that key of it. NULL if there is none. Without
 * a key, a template and its subnets answer for their parts. */
const finding *verdict_about(const verdict *found, section_id id, const char *key);

#endif
