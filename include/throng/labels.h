/* What a user calls a protected object, or a value that one guards: for stories and reports. */
#ifndef THRONG_LABELS_H
#define THRONG_LABELS_H

#include "throng/protected.h"

THRONG_BEGIN_API

/* Names one object, or the elements of an array, and whatever lies inside them. */
typedef struct {
    const char *name;
    const void *first;
    size_t size;  /* of one */
    size_t count; /* 0 for one that is called NAME; else they are "NAME 0", "NAME 1" and so on */
    size_t from;  /* the number of the first */
    /* If these are not 0, each stands for a patch of the grid of this size, row by row. They are
     * then "NAME at X, Y", or numbered if they are single rows wider than the grid. */
    int32_t patch_width, patch_height;
} throng_label_def;

/* Before the run; the name is copied. An entity's guard has the entity's name without this. */
bool throng_label_add(throng_sim *sim, const throng_label_def *def);
/* The same for one guard. */
bool throng_label_guard(throng_sim *sim, const throng_protected *guard, const char *name);

typedef struct {
    char text[128];      /* such as "desk", "grid row 12" or "salp #3fa2" */
    throng_handle agent; /* that it lies in, or THRONG_NOBODY */
    throng_place corner; /* of its patch of the grid, if the width is not 0 */
    int32_t width, height;
} throng_label;

/* Names a guard, or the `object` of a throng_move. Any agent that it lies in must not be ending
 * meanwhile. An agent is called by its kind and the end of its key; one that has ended, by its kind
 * alone. */
throng_label throng_label_of(throng_sim *sim, const void *object);
throng_label throng_label_agent(const char *kind, throng_key key);

THRONG_END_API

#endif
