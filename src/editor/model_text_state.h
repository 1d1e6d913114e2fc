/* A model text's insides, shared by its present state and its history. */
#ifndef EDITOR_MODEL_TEXT_STATE_H
#define EDITOR_MODEL_TEXT_STATE_H

#include "editor/correction.h"

/* What takes an edit back, or, once it has been, what repeats it. It is one block of memory. */
typedef struct {
    const section_id *ids; /* of the sections that it brings back */
    size_t count;
    text_splice splices[];
} reversal;

typedef struct {
    reversal *other_way;
    char *deed;  /* only the first edit of a step has one */
    size_t home; /* that of the text after it */
    /* A move belongs to the step after it. Until there is one, the undone edits that follow it
     * start from the text before it, so it is dropped for an undo or a redo. */
    bool is_move;
} edit;

struct model_text {
    parsed_text present, spare;
    ARRAY_OF(const throng_section_kind *) kinds;
    ARRAY_OF(uint32_t) places; /* for each id so far: its index + 1, or 0 while it is gone */
    uint64_t revision;
    throng_error refusal;
    const char *path;
    size_t home;
    bool is_moving;

    ARRAY_OF(edit) history;
    size_t done;            /* those after these have been undone */
    size_t depth;           /* of open pairs */
    ARRAY_OF(size_t) marks; /* `done` as each began; it is short of `depth` if memory ran out */
    char *pair_deed;        /* of the outermost */
    bool pair_has_step;
    /* The undone edits that a pair's first has put aside, until it is sure to stay. */
    ARRAY_OF(edit) shelved;
    size_t shelved_at;
};

/* Makes the next state the present one. Returns the way back, or NULL with a refusal. */
reversal *model_text_advance(model_text *ini, const text_splice *splices, size_t count,
                             const section_id *given);
void model_text_free_history(model_text *ini);

#endif
