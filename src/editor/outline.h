/* The rows of the tree: sections under their kinds, and parts under their templates. */
#ifndef EDITOR_OUTLINE_H
#define EDITOR_OUTLINE_H

#include "editor/workbench.h"

typedef enum { MARK_NONE, MARK_WARNING, MARK_ERROR } outline_mark;

typedef struct {
    passage_id id;                   /* NO_PASSAGE for a kind's heading */
    const throng_section_kind *kind; /* NULL for those that have none */
    uint32_t children;               /* that match */
    uint32_t entry;                  /* the one that matched, counted from 1; or 0 */
    uint8_t depth;
    bool is_open;
    outline_mark mark; /* the gravest of its own and its children's */
} outline_row;

/* Start with it zeroed. */
typedef struct {
    ARRAY_OF(outline_row) rows;
    ARRAY_OF(uint64_t) folded;
    size_t matches;
    uint64_t made_from; /* a hash; 0 has it made anew */
} outline;

void outline_release(outline *tree);
/* Shows the sections that have each word of the query in their kind, name, keys or values. With a
 * query nothing is folded. */
void outline_update(outline *tree, const workbench *bench, const char *query);
void outline_fold(outline *tree, const outline_row *row, bool folded);
/* Unfolds whatever hides it. */
void outline_uncover(outline *tree, const passage *section);

#endif
