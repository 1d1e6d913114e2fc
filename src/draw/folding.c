/* Finds groups from the dots in names, and merges each folded one's nodes and links. */
#include "draw/folding.h"

#include "animation/shown_state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* More stations than this are too small to read on one page. */
enum { MOST_UNFOLDED = 60 };
enum { MOST_SHARED_LINES = 4 };

typedef struct {
    const char *text;
    size_t length;
} prefix;

static int by_text(const void *first, const void *second)
{
    const prefix *a = first, *b = second;
    const int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

static int by_group_name(const void *wanted, const void *group)
{
    const char *name = ((const node_group *)group)->name;
    return by_text(wanted, &(prefix){name, strlen(name)});
}

static size_t group_around(const folding *folds, const char *name)
{
    const char *dot = strrchr(name, '.');
    if (!dot)
        return NO_GROUP;
    const node_group *found = bsearch(&(prefix){name, (size_t)(dot - name)}, folds->groups.items,
                                      folds->groups.count, sizeof(node_group), by_group_name);
    return (size_t)(found - folds->groups.items);
}

static bool add_group(folding *folds, prefix name)
{
    if (!ARRAY_RESERVE(folds->groups, folds->groups.count + 1))
        return false;
    char *copy = strndup(name.text, name.length);
    if (!copy)
        return false;
    const size_t parent = group_around(folds, copy);
    folds->groups.items[folds->groups.count++] = (node_group){copy, .parent = parent};
    return true;
}

static bool find_groups(folding *folds)
{
    ARRAY_OF(prefix) names = {0};
    bool found = true;
    for (size_t i = 0; i < folds->whole->node_count; i++) {
        const char *name = folds->whole->nodes[i].name;
        for (const char *dot = strchr(name, '.'); found && dot; dot = strchr(dot + 1, '.'))
            found = ARRAY_PUSH(names, ((prefix){name, (size_t)(dot - name)}));
    }
    if (names.count > 0)
        qsort(names.items, names.count, sizeof(prefix), by_text);
    for (size_t i = 0; found && i < names.count; i++)
        if (i == 0 || by_text(&names.items[i - 1], &names.items[i]) != 0)
            found = add_group(folds, names.items[i]);
    free(names.items);
    for (size_t i = 0; found && i < folds->whole->node_count; i++)
        folds->group_of[i] = group_around(folds, folds->whole->nodes[i].name);
    return found;
}

/* Roads and their crossings are small, and are what a plan is for. */
static bool takes_room(const throng_node_def *node)
{
    return node->place.count == 0 ||
           (node->type != THRONG_NODE_PATH && node->type != THRONG_NODE_BRANCH);
}

/* A group that is most of the network stays open, or there would be nothing to see. */
static void fold_if_crowded(folding *folds)
{
    size_t stations = 0;
    for (size_t node = 0; node < folds->whole->node_count; node++) {
        if (!takes_room(&folds->whole->nodes[node]))
            continue;
        stations++;
        for (size_t group = folds->group_of[node]; group != NO_GROUP;
             group = folds->groups.items[group].parent)
            folds->groups.items[group].stations++;
    }
    for (size_t i = 0; stations > MOST_UNFOLDED && i < folds->groups.count; i++) {
        node_group *group = &folds->groups.items[i];
        group->folded = group->stations > 1 && 2 * group->stations <= stations;
    }
}

bool folding_make(folding *folds, const throng_scenery *whole)
{
    const size_t count = whole->node_count + 1;
    *folds = (folding){.whole = whole,
                       .group_of = calloc(count, sizeof(size_t)),
                       .parts = calloc(count, sizeof(folded_part)),
                       .part_of = calloc(count, sizeof(uint32_t)),
                       .next_member = calloc(count, sizeof(uint32_t)),
                       .nodes = calloc(count, sizeof(throng_node_def)),
                       .links = calloc(whole->link_count + 1, sizeof(throng_link_def))};
    if (!folds->group_of || !folds->parts || !folds->part_of || !folds->next_member ||
        !folds->nodes || !folds->links || !find_groups(folds))
        return false;
    fold_if_crowded(folds);
    return folding_apply(folds);
}

void folding_release(folding *folds)
{
    for (size_t i = 0; i < folds->groups.count; i++)
        free(folds->groups.items[i].name);
    free(folds->groups.items);
    free(folds->group_of);
    free(folds->parts);
    free(folds->part_of);
    free(folds->next_member);
    free(folds->nodes);
    free(folds->links);
    *folds = (folding){0};
}

static size_t outermost_folded(const folding *folds, size_t group)
{
    size_t found = NO_GROUP;
    for (; group != NO_GROUP; group = folds->groups.items[group].parent)
        if (folds->groups.items[group].folded)
            found = group;
    return found;
}

static uint32_t add_part(folding *folds, uint32_t node, size_t group)
{
    const uint32_t part = (uint32_t)folds->drawn.node_count++;
    folds->drawn.block_count += node >= throng_station_count(folds->whole);
    folds->parts[part] = (folded_part){.node = node, .group = group};
    folds->next_member[node] = THRONG_NO_NODE;
    folds->nodes[part] = group == NO_GROUP
                             ? folds->whole->nodes[node]
                             : (throng_node_def){folds->groups.items[group].name,
                                                 .type = THRONG_NODE_QUEUE, .capacity = INT64_MAX};
    return part;
}

static void add_member(folding *folds, uint32_t part, uint32_t node)
{
    folded_part *own = &folds->parts[part];
    folds->part_of[node] = part;
    if (own->members++ > 0) {
        folds->next_member[node] = folds->next_member[own->node];
        folds->next_member[own->node] = node;
    }
    const throng_points place = folds->whole->nodes[node].place;
    if (own->group == NO_GROUP || place.count == 0)
        return;
    const throng_point middle = place.items[place.count / 2];
    own->placed_members++;
    own->place.x += (middle.x - own->place.x) / own->placed_members;
    own->place.y += (middle.y - own->place.y) / own->placed_members;
    folds->nodes[part].place = (throng_points){&own->place, 1};
}

static int by_ends(const void *first, const void *second)
{
    const throng_link_def *a = first, *b = second;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    return (a->to > b->to) - (a->to < b->to);
}

/* Of those with the same ends, the first stands for all. */
static int by_precedence(const void *first, const void *second)
{
    const throng_link_def *a = first, *b = second;
    const int order = by_ends(a, b);
    if (order || a->cargo != b->cargo)
        return order ? order : (int)a->cargo - (int)b->cargo;
    return a->reading && b->reading
               ? (a->reading->index > b->reading->index) - (a->reading->index < b->reading->index)
               : 0;
}

static void merge_links(folding *folds)
{
    size_t count = 0;
    for (size_t i = 0; i < folds->whole->link_count; i++) {
        throng_link_def link = folds->whole->links[i];
        /* What a release gives back is told by the link to where it was seized. */
        if (link.shared && folds->whole->nodes[link.to].type == THRONG_NODE_RELEASE)
            continue;
        link.from = folds->part_of[link.from];
        link.to = folds->part_of[link.to];
        const bool from_group = folds->parts[link.from].group != NO_GROUP;
        /* A split sends parts every way, not by chance. */
        link.share =
            from_group || folds->nodes[link.from].type == THRONG_NODE_SPLIT ? NAN : link.share;
        link.reason = from_group ? NULL : link.reason;
        if (!from_group || link.from != link.to)
            folds->links[count++] = link;
    }
    qsort(folds->links, count, sizeof(throng_link_def), by_precedence);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || by_ends(&folds->links[kept - 1], &folds->links[i]) != 0) {
            folds->links[kept++] = folds->links[i];
        } else if (folds->links[i].cargo != THRONG_CARRIES_ITEMS) {
            if (folds->parts[folds->links[i].from].group != NO_GROUP)
                folds->links[kept - 1].reading = NULL;
        } else {
            folds->links[kept - 1].share += folds->links[i].share;
            folds->links[kept - 1].reason = NULL;
            folds->links[kept - 1].shared &= folds->links[i].shared;
        }
    }
    folds->drawn.link_count = kept;
}

static void add_letter(folded_part *part, char letter)
{
    const size_t count = strlen(part->letters);
    if (count + 1 < sizeof part->letters)
        part->letters[count] = letter;
}

static bool is_from_store(const folding *folds, throng_link_def link)
{
    return link.cargo == THRONG_CARRIES_ITEMS && node_is_store(&folds->nodes[link.from]);
}

/* Many lines from a few buffers or resources would hide the flow. Links are sorted by origin. */
static void letter_if_tangled(folding *folds)
{
    size_t lines = 0, stores = 0;
    uint32_t latest = THRONG_NO_NODE;
    for (size_t i = 0; i < folds->drawn.link_count; i++) {
        if (!is_from_store(folds, folds->links[i]))
            continue;
        lines++;
        stores += folds->links[i].from != latest;
        latest = folds->links[i].from;
    }
    folds->lettered = lines > MOST_SHARED_LINES && lines >= 2 * stores && stores <= 'Z' - 'A' + 1;
    if (!folds->lettered)
        return;
    size_t kept = 0;
    char letter = 'A';
    for (size_t i = 0; i < folds->drawn.link_count; i++) {
        const throng_link_def link = folds->links[i];
        if (!is_from_store(folds, link)) {
            folds->links[kept++] = link;
            continue;
        }
        folded_part *store = &folds->parts[link.from];
        if (!store->letters[0])
            add_letter(store, letter++);
        add_letter(&folds->parts[link.to], store->letters[0]);
    }
    folds->drawn.link_count = kept;
}

bool folding_apply(folding *folds)
{
    uint32_t *part_after = calloc(folds->groups.count + 1, sizeof *part_after); /* 0 is none yet */
    if (!part_after)
        return false;
    folds->drawn = (throng_scenery){.nodes = folds->nodes,
                                    .links = folds->links,
                                    .ornaments = folds->whole->ornaments,
                                    .ornament_count = folds->whole->ornament_count};
    for (uint32_t node = 0; node < folds->whole->node_count; node++) {
        const size_t group = outermost_folded(folds, folds->group_of[node]);
        if (group != NO_GROUP && part_after[group] == 0)
            part_after[group] = add_part(folds, node, group) + 1;
        add_member(folds, group == NO_GROUP ? add_part(folds, node, group) : part_after[group] - 1,
                   node);
    }
    free(part_after);
    merge_links(folds);
    letter_if_tangled(folds);
    return true;
}

size_t folding_seek_link(const folding *folds, uint32_t from, uint32_t to)
{
    const throng_link_def wanted = {.from = from, .to = to};
    size_t low = 0, high = folds->drawn.link_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (by_ends(&folds->links[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
