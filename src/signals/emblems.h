/* The symbol of each kind of block. */
#ifndef SIGNALS_EMBLEMS_H
#define SIGNALS_EMBLEMS_H

#include "throng/watch.h"

typedef struct {
    const char *kind;
    throng_symbol symbol;
    const char *key, *preface; /* the key that says most about it, and what is put before that */
} emblem;

/* NULL if it is no block. */
const emblem *emblem_of_kind(const char *kind);
/* Whether that value of its key is worth writing at the symbol. */
bool emblem_tells(const emblem *own, const char *value);

#endif
