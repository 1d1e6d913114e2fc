/* Newick lists each node after its children, and the depths of nodes in that order give all the
 * brackets. Three passes over the disk find it:
 *
 *   1. backwards through the births, summing the size of each subtree;
 *   2. forwards, working out each node's rank from its parent's, and filing it under its page;
 *   3. page by page, putting the nodes in order and printing them.
 *
 * Only a page, and the parents that have more children to come, are ever in memory. */
#include "experiment/newick.h"

#include "base/hash_table.h"
#include "experiment/csv_cells.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { BIRTHS_AT_ONCE = 4096, PAGE_NODES = 1 << 17, TRAY_NODES = 512, KEY_DIGITS = 16 };
enum { BIRTHS_AHEAD = 8 };

typedef struct {
    uint64_t juniors : 63; /* nodes in the subtrees of its younger siblings */
    uint64_t is_parent : 1;
} standing;

typedef struct {
    throng_key creature;
    throng_time branch;
    uint32_t depth;
    uint32_t line; /* its rank within its page */
} tree_node;

/* A parent whose children are still to come in a pass over the births. */
typedef struct {
    hash_key key;
    uint64_t nodes;
    throng_time birth;
    uint32_t depth;
} parent_slot;

/* The nodes of a page that wait to be written. */
typedef struct {
    size_t count, written;
    tree_node nodes[TRAY_NODES];
} tray;

/* The file holds all births, then a standing for each, then a node for each. */
typedef struct {
    int file;
    uint64_t count;
    int failure; /* the first errno */
    HASH_TABLE_OF(parent_slot) parents;
    parent_slot root;
    throng_birth births[BIRTHS_AT_ONCE];
    standing standings[BIRTHS_AT_ONCE];
    tray trays[];
} tree_work;

void newick_put_name(FILE *file, throng_key creature)
{
    putc_unlocked('x', file);
#pragma GCC unroll 16
    for (int digit = KEY_DIGITS - 1; digit >= 0; digit--)
        putc_unlocked("0123456789abcdef"[creature >> 4 * digit & 0xF], file);
}

/* ---- The file ---- */

typedef enum { READING, WRITING } direction;

static bool fail(tree_work *work, int reason)
{
    work->failure = work->failure ? work->failure : reason;
    return false;
}

static bool transfer(tree_work *work, direction way, void *bytes, size_t size, uint64_t offset)
{
    for (size_t done = 0; done < size && !work->failure;) {
        const off_t at = (off_t)(offset + done);
        const ssize_t moved = way == WRITING
                                  ? pwrite(work->file, (char *)bytes + done, size - done, at)
                                  : pread(work->file, (char *)bytes + done, size - done, at);
        if (moved > 0)
            done += (size_t)moved;
        else if (moved == 0 || errno != EINTR)
            fail(work, moved ? errno : EIO);
    }
    return !work->failure;
}

static bool read_births(tree_work *work, uint64_t first, size_t count)
{
    return transfer(work, READING, work->births, count * sizeof(throng_birth),
                    first * sizeof(throng_birth));
}

static bool move_standings(tree_work *work, direction way, uint64_t first, size_t count)
{
    return transfer(work, way, work->standings, count * sizeof(standing),
                    work->count * sizeof(throng_birth) + first * sizeof(standing));
}

static bool move_nodes(tree_work *work, direction way, tree_node *nodes, uint64_t first,
                       size_t count)
{
    return transfer(work, way, nodes, count * sizeof *nodes,
                    work->count * (sizeof(throng_birth) + sizeof(standing)) +
                        first * sizeof *nodes);
}

static size_t at_most(uint64_t count, size_t limit)
{
    return count < limit ? (size_t)count : limit;
}

/* Nothing happens if the index is beyond either end of the `count` births that were read. */
static void expect_birth(const tree_work *work, size_t index, size_t count)
{
    if (index >= count)
        return;
    HASH_EXPECT(work->parents, work->births[index].creature);
    HASH_EXPECT(work->parents, work->births[index].parent);
}

/* Finds it, or adds it. NULL if memory runs out. */
static parent_slot *enter_parent(tree_work *work, throng_key key)
{
    parent_slot *known = HASH_FIND(work->parents, key);
    return known ? known : HASH_ADD(work->parents, key);
}

/* ---- 1. Sizes. A parent's `nodes` counts its descendants so far. ---- */

static bool add_to_parent(tree_work *work, const throng_birth *birth, standing *own)
{
    parent_slot *as_parent = HASH_FIND(work->parents, birth->creature);
    const uint64_t descendants = as_parent ? as_parent->nodes : 0;
    if (as_parent)
        HASH_REMOVE(work->parents, as_parent);
    parent_slot *parent = birth->parent ? enter_parent(work, birth->parent) : &work->root;
    if (!parent)
        return fail(work, ENOMEM);
    *own = (standing){.juniors = parent->nodes & INT64_MAX, .is_parent = descendants > 0};
    parent->nodes += descendants + 1;
    return true;
}

static bool size_subtrees(tree_work *work)
{
    for (uint64_t end = work->count; end > 0;) {
        const size_t count = at_most(end, BIRTHS_AT_ONCE);
        end -= count;
        if (!read_births(work, end, count))
            return false;
        for (size_t i = count; i-- > 0;) {
            expect_birth(work, i - BIRTHS_AHEAD, count);
            if (!add_to_parent(work, &work->births[i], &work->standings[i]))
                return false;
        }
        move_standings(work, WRITING, end, count);
    }
    return !work->failure && (work->root.nodes == work->count || fail(work, EINVAL));
}

/* ---- 2. Ranks. A parent's `nodes` counts those that are printed before it. ---- */

static bool empty_tray(tree_work *work, uint64_t page)
{
    tray *full = &work->trays[page];
    const size_t count = full->count;
    full->count = 0;
    full->written += count;
    return move_nodes(work, WRITING, full->nodes, page * PAGE_NODES + full->written - count, count);
}

static bool file_node(tree_work *work, const throng_birth *birth, standing own)
{
    parent_slot *parent = birth->parent ? HASH_FIND(work->parents, birth->parent) : &work->root;
    if (!parent || own.juniors >= parent->nodes)
        return fail(work, EINVAL);
    const uint64_t rank = parent->nodes - 1 - own.juniors, page = rank / PAGE_NODES;
    const tree_node node = {birth->creature, birth->time - parent->birth, parent->depth + 1,
                            (uint32_t)(rank % PAGE_NODES)};
    if (birth->parent && own.juniors == 0)
        HASH_REMOVE(work->parents, parent);
    if (own.is_parent) {
        parent_slot *as_parent = enter_parent(work, birth->creature);
        if (!as_parent)
            return fail(work, ENOMEM);
        *as_parent = (parent_slot){as_parent->key, rank, birth->time, node.depth};
    }
    tray *filling = &work->trays[page];
    filling->nodes[filling->count++] = node;
    return filling->count < TRAY_NODES || empty_tray(work, page);
}

static bool rank_nodes(tree_work *work)
{
    for (uint64_t first = 0; first < work->count; first += BIRTHS_AT_ONCE) {
        const size_t count = at_most(work->count - first, BIRTHS_AT_ONCE);
        if (!read_births(work, first, count) || !move_standings(work, READING, first, count))
            return false;
        for (size_t i = 0; i < count; i++) {
            expect_birth(work, i + BIRTHS_AHEAD, count);
            if (!file_node(work, &work->births[i], work->standings[i]))
                return false;
        }
    }
    for (uint64_t page = 0; page * PAGE_NODES < work->count; page++)
        empty_tray(work, page);
    return !work->failure;
}

/* ---- 3. Text ---- */

/* `depth` is that of the node before, or 0. */
static void put_node(FILE *tree, const tree_node *node, uint32_t depth, throng_time ticks_per_unit)
{
    if (node->depth < depth)
        putc_unlocked(')', tree);
    else if (depth > 0)
        putc_unlocked(',', tree);
    for (; depth < node->depth; depth++)
        putc_unlocked('(', tree);
    newick_put_name(tree, node->creature);
    putc_unlocked(':', tree);
    csv_put_time(tree, node->branch, ticks_per_unit);
}

static void print_pages(tree_work *work, FILE *tree, throng_time ticks_per_unit)
{
    const size_t most = at_most(work->count, PAGE_NODES);
    tree_node *filed = calloc(2 * most + 1, sizeof *filed);
    if (!filed) {
        fail(work, ENOMEM);
        return;
    }
    tree_node *ordered = filed + most;
    uint32_t depth = 0;
    for (uint64_t first = 0; first < work->count; first += PAGE_NODES) {
        const size_t count = at_most(work->count - first, PAGE_NODES);
        if (!move_nodes(work, READING, filed, first, count))
            break;
        for (size_t i = 0; i < count; i++)
            ordered[filed[i].line] = filed[i];
        for (size_t i = 0; i < count; depth = ordered[i++].depth)
            put_node(tree, &ordered[i], depth, ticks_per_unit);
        if (ferror_unlocked(tree))
            fail(work, errno);
    }
    fputs_unlocked(work->count ? ")root;\n" : "root;\n", tree);
    free(filed);
}

int newick_write(FILE *tree, int births, uint64_t count, throng_time ticks_per_unit)
{
    tree_work *work = calloc(1, sizeof *work + (count / PAGE_NODES + 1) * sizeof(tray));
    if (!work)
        return ENOMEM;
    work->file = births;
    work->count = count;
    const bool ranked = size_subtrees(work) && rank_nodes(work);
    free(work->parents.slots);
    if (ranked)
        print_pages(work, tree, ticks_per_unit);
    const int reason = work->failure;
    free(work);
    return reason;
}
