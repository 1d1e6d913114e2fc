/* Puts a diagram into the scenery, after the stations: a node for each block, one for each outsider
 * that reads a block or is read by one, and the links between them all. */
#include "signals/portrait.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An end of a link that is no block. */
typedef struct {
    const char *name;
    const throng_section *section;
    uint32_t node;
} stranger;

typedef struct {
    uint32_t from, to;
    const throng_link *link;
} tie;

typedef struct {
    diagram *d;
    uint32_t first_block; /* among the nodes */
    stranger *strangers;  /* by name, each once */
    size_t stranger_count;
} exhibition;

static stranger origin_of(const diagram *d, const throng_link *link)
{
    const char *name = link->from ? throng_section_name(link->from)
                                  : throng_metric_describe(d->sim, link->metric).entity;
    return (stranger){name, link->from, THRONG_NO_NODE};
}

static stranger target_of(const throng_link *link)
{
    return (stranger){throng_section_name(link->to), link->to, THRONG_NO_NODE};
}

static int by_name(const void *first, const void *second)
{
    return strcmp(((const stranger *)first)->name, ((const stranger *)second)->name);
}

static stranger *stranger_like(const exhibition *show, stranger wanted)
{
    return bsearch(&wanted, show->strangers, show->stranger_count, sizeof wanted, by_name);
}

static void list_strangers(exhibition *show)
{
    const diagram *d = show->d;
    size_t count = 0;
    for (size_t i = 0; i < d->links.count; i++) {
        const throng_link *link = &d->links.items[i];
        if (link->from_block == THRONG_NO_BLOCK || link->to_block == THRONG_NO_BLOCK)
            show->strangers[count++] =
                link->from_block == THRONG_NO_BLOCK ? origin_of(d, link) : target_of(link);
    }
    qsort(show->strangers, count, sizeof(stranger), by_name);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || by_name(&show->strangers[show->stranger_count - 1], &show->strangers[i]))
            show->strangers[show->stranger_count++] = show->strangers[i];
    const throng_node_def *stations = throng_scenery_of(d->sim)->nodes;
    for (uint32_t node = 0; node < show->first_block; node++) {
        stranger *known = stranger_like(show, (stranger){.name = stations[node].name});
        if (known)
            known->node = node;
    }
}

static uint32_t add_node(throng_sim *sim, const char *name, throng_points place,
                         throng_rotation rotation, const throng_block_def *def)
{
    return throng_scenery_add_node(sim, (throng_node_def){name, THRONG_NODE_BLOCK, .place = place,
                                                          .block = def, .rotation = rotation});
}

static shown_value value_named(throng_sim *sim, const char *entity)
{
    char name[THRONG_MESSAGE_SIZE];
    snprintf(name, sizeof name, "%s.value", entity);
    shown_value value = {.block = THRONG_NO_BLOCK};
    value.exists = throng_metric_find(sim, name, &value.metric);
    return value;
}

/* Blocks' metrics are in the blocks' order, so one pass finds the first of each. */
static throng_metric first_metric_of(const block *b, throng_metric from)
{
    for (;; from = throng_next_metric(b->of->sim, from)) {
        const throng_metric_info info = throng_metric_describe(b->of->sim, from);
        if (info.is_signal && strcmp(info.entity, throng_section_name(b->section)) == 0)
            return from;
    }
}

static bool add_nodes(exhibition *show)
{
    const diagram *d = show->d;
    struct portrait *picture = d->picture;
    throng_block_def *def = picture->defs;
    throng_metric chief = throng_first_metric();
    for (size_t i = 0; i < d->blocks.count; i++, def++) {
        const block *b = d->blocks.items[i];
        if (!emblem_of_block(b, def))
            return false;
        def->chief = chief = first_metric_of(b, chief);
        add_node(d->sim, throng_section_name(b->section), b->place, b->rotation, def);
    }
    for (stranger *each = show->strangers; each < show->strangers + show->stranger_count; each++) {
        if (each->node != THRONG_NO_NODE)
            continue;
        if (!emblem_of_outsider(each->section, d->sim, def))
            return false;
        picture->outsiders[picture->outsider_count++] = value_named(d->sim, each->name);
        each->node = add_node(d->sim, each->name, place_of_outsider(each->section),
                              THRONG_ROTATION_AUTO, def++);
    }
    return !throng_failure(d->sim);
}

/* ---- Links ---- */

static int by_ends(const void *first, const void *second)
{
    const tie *a = first, *b = second;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    if (a->to != b->to)
        return a->to < b->to ? -1 : 1;
    if (!a->link->key != !b->link->key)
        return a->link->key ? 1 : -1;
    return (a->link > b->link) - (a->link < b->link);
}

/* The key is worth naming unless the block has no other input to speak of. */
static const char *key_of(const throng_link *link)
{
    static const char *const PLAIN[] = {"value", "input", "when"};
    for (size_t i = 0; link->to_block != THRONG_NO_BLOCK && i < COUNT_OF(PLAIN); i++)
        if (strcmp(link->key, PLAIN[i]) == 0)
            return "";
    return link->key;
}

static void name_metric(throng_sim *sim, const throng_block_def *origin, throng_metric metric,
                        throng_reading_def *reading)
{
    const throng_metric_info info = throng_metric_describe(sim, metric);
    char words[THRONG_MESSAGE_SIZE];
    snprintf(words, sizeof words, "%s%s%s", info.metric, *info.statistic ? "." : "",
             info.statistic);
    reading->metric = lasting_text(sim, words);
    snprintf(words, sizeof words, "%s%s", info.time_power < 0 ? "1/" : "",
             info.time_power ? throng_sim_settings(sim)->time_unit : "");
    reading->unit =
        origin && origin->units ? origin->units[metric.metric] : lasting_text(sim, words);
}

static shown_value read_along(const exhibition *show, tie joint, throng_reading_def *reading)
{
    const struct portrait *picture = show->d->picture;
    throng_sim *sim = show->d->sim;
    const throng_link *link = joint.link;
    const throng_block_def *origin = throng_scenery_of(sim)->nodes[joint.from].block;
    if (!link->key) {
        const bool from_tank = origin->symbol == THRONG_SYMBOL_TANK;
        const size_t carrier = from_tank ? link->to_block : link->from_block;
        reading->unit = picture->defs[carrier].unit;
        return (shown_value){carrier, .exists = true};
    }
    reading->key = key_of(link);
    if (origin && (origin->symbol == THRONG_SYMBOL_SERIES ||
                   (origin->units && throng_metric_same(origin->chief, link->metric)))) {
        reading->unit = origin->unit;
        return (shown_value){joint.from - show->first_block, .exists = true};
    }
    name_metric(sim, origin, link->metric, reading);
    return (shown_value){THRONG_NO_BLOCK, link->metric, true};
}

static uint32_t node_at(const exhibition *show, size_t index, stranger otherwise)
{
    return index == THRONG_NO_BLOCK ? stranger_like(show, otherwise)->node
                                    : show->first_block + (uint32_t)index;
}

/* Two nodes have one link each way: a fluid's, or else that of the first formula. */
static void add_links(const exhibition *show, tie *ties, throng_reading_def *readings)
{
    const diagram *d = show->d;
    struct portrait *picture = d->picture;
    for (size_t i = 0; i < d->links.count; i++) {
        const throng_link *link = &d->links.items[i];
        ties[i] = (tie){node_at(show, link->from_block, origin_of(d, link)),
                        node_at(show, link->to_block, target_of(link)), link};
    }
    qsort(ties, d->links.count, sizeof *ties, by_ends);
    for (size_t i = 0; i < d->links.count; i++) {
        if (i > 0 && ties[i].from == ties[i - 1].from && ties[i].to == ties[i - 1].to)
            continue;
        const size_t index = picture->reading_count++;
        readings[index] = (throng_reading_def){index, "", "", ""};
        picture->readings[index] = read_along(show, ties[i], &readings[index]);
        throng_scenery_add_link(d->sim,
                                (throng_link_def){ties[i].from, ties[i].to, NAN,
                                                  .cargo = ties[i].link->key ? THRONG_CARRIES_SIGNAL
                                                                             : THRONG_CARRIES_FLUID,
                                                  .reading = &readings[index]});
    }
}

static bool mount(exhibition *show, tie *ties)
{
    diagram *d = show->d;
    list_strangers(show);
    struct portrait *picture = d->picture = throng_alloc(d->sim, 1, sizeof *picture);
    if (!picture)
        return false;
    picture->defs =
        throng_alloc(d->sim, d->blocks.count + show->stranger_count, sizeof *picture->defs);
    picture->outsiders = throng_alloc(d->sim, show->stranger_count + 1, sizeof(shown_value));
    picture->readings = throng_alloc(d->sim, d->links.count + 1, sizeof(shown_value));
    throng_reading_def *readings = throng_alloc(d->sim, d->links.count + 1, sizeof *readings);
    if (throng_failure(d->sim) || !add_nodes(show))
        return false;
    add_links(show, ties, readings);
    return !throng_failure(d->sim) && gauges_choose(d);
}

bool diagram_exhibit(diagram *d)
{
    exhibition show = {d, (uint32_t)throng_scenery_of(d->sim)->node_count,
                       .strangers = calloc(d->links.count + 1, sizeof(stranger))};
    tie *ties = calloc(d->links.count + 1, sizeof *ties);
    const bool done = show.strangers && ties ? mount(&show, ties) : diagram_out_of_memory(d);
    free(show.strangers);
    free(ties);
    return done;
}
