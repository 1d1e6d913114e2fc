/* Keys for kinds and callbacks, which must not draw the same numbers as others of their name or
 * section. The results of a seed depend on them. Each call fails the run if memory runs out. */
#ifndef KERNEL_NAMESAKES_H
#define KERNEL_NAMESAKES_H

#include "base/hash_table.h"
#include "throng/random.h"

typedef struct {
    hash_key key;
    uint64_t count;    /* of those that have asked for it */
    throng_key latest; /* what the last of them got */
} shared_key;

typedef struct {
    HASH_TABLE_OF(shared_key) keys;
    size_t kinds_counted;
} namesake_table;

/* For a kind of process or a callback. It differs from that of any section or namesake. */
throng_key namesake_key_of_own(throng_sim *sim, const char *name);
/* Each gives the key itself to the first that asks for it, and another to each of the rest. */
throng_key namesake_key_of_crowd(throng_sim *sim, throng_key key);
throng_key namesake_key_of_process(throng_sim *sim, throng_key key);
throng_key namesake_key_of_callback(throng_sim *sim, throng_key key);

#endif
