/* Sub-networks, and the network that is left to draw when some are folded. Its nodes are parts:
 * each is a node of the model, or a folded group. */
#ifndef DRAW_FOLDING_H
#define DRAW_FOLDING_H

#include "base/array.h"
#include "throng/watch.h"

#define NO_GROUP SIZE_MAX

typedef struct {
    char *name;
    size_t parent; /* or NO_GROUP */
    size_t stations;
    bool folded;
} node_group;

typedef struct {
    uint32_t node;   /* its first, if it is a group */
    size_t group;    /* or NO_GROUP */
    char letters[8]; /* in place of lines: a buffer's or a resource's own, or those of what it uses
                      */
    uint32_t members, placed_members;
    throng_point place; /* of a group: the mean of its members' */
} folded_part;

typedef struct {
    const throng_scenery *whole;
    ARRAY_OF(node_group) groups; /* by name, so each is after its parent */
    size_t *group_of;            /* for each node, the innermost */

    /* Set by folding_apply. A group has the type of a queue without a limit. */
    throng_scenery drawn;
    bool lettered;
    folded_part *parts;
    uint32_t *part_of;     /* for each node */
    uint32_t *next_member; /* for each node: of the same part, or THRONG_NO_NODE */
    throng_node_def *nodes;
    throng_link_def *links; /* sorted by their ends, each pair once */
} folding;

/* False if memory runs out. Release it either way. A large network starts with its groups folded.
 */
bool folding_make(folding *folds, const throng_scenery *whole);
void folding_release(folding *folds);
/* After any group's `folded` has changed. False if memory runs out. */
bool folding_apply(folding *folds);

/* The index of the first drawn link that is not before this pair of parts. */
size_t folding_seek_link(const folding *folds, uint32_t from, uint32_t to);

#endif
