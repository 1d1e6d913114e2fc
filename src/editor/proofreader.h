/* Checks a value while it is typed: the loader reads a copy of the manuscript that has it. */
#ifndef EDITOR_PROOFREADER_H
#define EDITOR_PROOFREADER_H

#include "editor/blank.h"

/* Start with it zeroed. */
typedef struct {
    verifier *checker;
    manuscript *copy;
    uint64_t revision;     /* of the original */
    uint64_t blank, edits; /* whose text was sent last */
    passage_id id;         /* of its section, in the copy */
} proofreader;

void proofreader_release(proofreader *reader);
/* What is wrong with the blank's text, be that typed or in the manuscript; or NULL. It lasts until
 * the next call. */
const finding *proofreader_finding(proofreader *reader, const workbench *bench, const blank *gap);

#endif
