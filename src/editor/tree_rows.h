/* The rows of the tree: sections under their kinds, and parts under their templates. */
#ifndef EDITOR_TREE_ROWS_H
#define EDITOR_TREE_ROWS_H

#include "editor/workbench.h"

typedef enum { MARK_NONE, MARK_WARNING, MARK_ERROR } tree_mark;

typedef struct {
    section_id id;                   /* NO_SECTION for a kind's heading */
    const throng_section_kind *kind; /* NULL for those that have none */
    uint32_t children;               /* that match */
    uint32_t entry;                  /* the one that matched, counted from 1; or 0 */
    uint8_t depth;
    bool is_open;
    tree_mark mark; /* the gravest of its own and its children's */
} tree_row;

/* Start with it zeroed. */
typedef struct {
    ARRAY_OF(tree_row) rows;
    ARRAY_OF(uint64_t) folded;
    size_t matches;
    uint64_t made_from; /* a hash; 0 has it made anew */
} tree_rows;

void tree_rows_release(tree_rows *tree);
/* Shows the sections that have each word of the query in their kind, name, keys or values. With a
 * query nothing is folded. */
void tree_rows_update(tree_rows *tree, const workbench *bench, const char *query);
void tree_rows_fold(tree_rows *tree, const tree_row *row, bool folded);
/* Unfolds whatever hides it. */
void tree_rows_uncover(tree_rows *tree, const text_section *section);

#endif
