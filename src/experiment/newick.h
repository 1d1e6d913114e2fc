/* A family tree in the Newick format, made from a file of births. It is never held in memory, and
 * may be of any depth. */
#ifndef EXPERIMENT_NEWICK_H
#define EXPERIMENT_NEWICK_H

#include "throng/lineage.h"

#include <stdio.h>

/* A letter and the key's 16 hexadecimal digits, which no reader takes for a number. */
void newick_put_name(FILE *file, throng_key creature);

/* `births` holds `count` of throng_birth, each after its parent's. It must be open for reading and
 * writing, and grows by a third more than its size. A node is a creature, and its branch is the
 * time from its parent's birth; founders hang from a root at time 0. Returns an errno, or 0. */
int newick_write(FILE *tree, int births, uint64_t count, throng_time ticks_per_unit);

#endif
