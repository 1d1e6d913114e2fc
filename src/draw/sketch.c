/* Tells a sketch from a plan in real metres by how it would look at the fixed scale, and finds
 * homes with the automatic layout. */
#include "draw/sketch.h"

#include "animation/shown_state.h"
#include "draw/courses.h"
#include "draw/folding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In the diagram's units. */
enum { HOME_COLUMN = 200, SHORTEST_TRACK = 60, CORE_HEIGHT = 76 };
static const box home_page = {0, 0, 1000, 700}, widest_sparse = {0, 0, 2200, 1200};
static const double row_stretch = 1.2;

bool node_has_home(const throng_node_def *node)
{
    return !node->block || (!node->palette && node->block->symbol != THRONG_SYMBOL_OUTSIDER &&
                            node->block->symbol != THRONG_SYMBOL_SERIES);
}

box core_of(const throng_node_def *node, point centre)
{
    const double length = 2 * diagram_reach(node) + SKETCH_STEP;
    return node_is_upright(node) ? box_around(centre, CORE_HEIGHT, length)
                                 : box_around(centre, fmax(CORE_HEIGHT, length), CORE_HEIGHT);
}

/* ---- Which manner ---- */

typedef struct {
    size_t placed, cramped;
    bool adorned, wants_homes, measured, has_two_points;
    const throng_point *first;
    box extent;
} census;

static void count_node(census *found, const throng_node_def *node, taken_boxes *cores)
{
    const projection onto = {.scale = SKETCH_SCALE};
    const throng_points place = node->place;
    found->adorned |= node->rotation != THRONG_ROTATION_AUTO || node->outline.count > 0;
    found->wants_homes |= place.count == 0 && node_has_home(node) &&
                          node->type != THRONG_NODE_PATH && !strchr(node->name, '.');
    found->placed += place.count > 0;
    for (size_t i = 0; i < place.count; i++) {
        found->first = found->first ? found->first : &place.items[i];
        found->has_two_points |=
            found->first->x != place.items[i].x || found->first->y != place.items[i].y;
        found->extent = box_union(found->extent, box_around(projected(onto, place.items[i]), 1, 1));
    }
    if (has_course(node)) {
        const double length = course_length(place);
        found->measured |= fabs(length - node->length) <= 1e-9 * length;
        found->cramped += length * SKETCH_SCALE < SHORTEST_TRACK;
    } else if (place.count == 1 && node->type != THRONG_NODE_BRANCH) {
        const box core = core_of(node, projected(onto, place.items[0]));
        if (!(fabs(core.x) + fabs(core.y) < FARTHEST_ON_PLAN) ||
            taken_boxes_overlap(cores, core, 0))
            found->cramped++;
        else
            taken_boxes_add(cores, core, true);
    }
}

static bool is_sparse(const throng_scenery *scenery, const census *found)
{
    return (found->extent.width > widest_sparse.width ||
            found->extent.height > widest_sparse.height) &&
           projection_for(scenery, AMPLE_AREA).scale < 0.6 * SKETCH_SCALE;
}

static plan_manner manner_of(const throng_scenery *scenery, const census *found)
{
    if (found->placed == 0 && !found->adorned)
        return PLAN_NONE;
    const box extent = found->extent;
    const bool in_reach =
        fabs(extent.x) + fabs(extent.y) + extent.width + extent.height < FARTHEST_ON_PLAN;
    const bool suits = in_reach && 4 * found->cramped <= found->placed &&
                       (found->wants_homes ? !found->measured : !is_sparse(scenery, found));
    if (suits)
        return found->wants_homes ? PLAN_SKETCH_WITH_HOMES : PLAN_SKETCH;
    return found->has_two_points ? PLAN_FITTED : PLAN_NONE;
}

bool manner_find(const throng_scenery *scenery, plan_manner *manner)
{
    taken_boxes *cores = taken_boxes_create();
    if (!cores)
        return false;
    census found = {.adorned = scenery->ornament_count > 0};
    for (size_t node = 0; node < scenery->node_count; node++)
        count_node(&found, &scenery->nodes[node], cores);
    *manner = manner_of(scenery, &found);
    const bool done = !cores->failed;
    taken_boxes_destroy(cores);
    return done;
}

/* ---- Homes ---- */

typedef struct {
    uint32_t sort, node;
} dweller;

static int by_sort(const void *first, const void *second)
{
    const dweller *a = first, *b = second;
    return a->sort != b->sort ? (int)a->sort - (int)b->sort : (int)a->node - (int)b->node;
}

/* The network without its positions and names, in an order that does not depend on who made it. */
typedef struct {
    throng_scenery bare;
    dweller *dwellers;
    uint32_t *rank_of;
    throng_node_def *nodes;
    throng_link_def *links;
} skeleton;

/* The builder also draws which station reads which, and a run does not. */
static bool shapes_layout(const throng_scenery *scenery, throng_link_def link)
{
    const throng_node_def *from = &scenery->nodes[link.from], *to = &scenery->nodes[link.to];
    return node_has_home(from) && node_has_home(to) && (!link.shared || node_is_store(from)) &&
           (link.cargo != THRONG_CARRIES_SIGNAL || from->block || to->block);
}

static void strip(skeleton *bones, const throng_scenery *scenery)
{
    throng_scenery *bare = &bones->bare;
    *bare = (throng_scenery){.nodes = bones->nodes, .links = bones->links};
    for (uint32_t node = 0; node < scenery->node_count; node++) {
        const throng_node_def *def = &scenery->nodes[node];
        if (node_has_home(def))
            bones->dwellers[bare->node_count++] =
                (dweller){def->type + (def->block ? def->block->symbol : 0), node};
    }
    qsort(bones->dwellers, bare->node_count, sizeof(dweller), by_sort);
    for (uint32_t rank = 0; rank < bare->node_count; rank++) {
        const throng_node_def *def = &scenery->nodes[bones->dwellers[rank].node];
        bones->rank_of[bones->dwellers[rank].node] = rank;
        bones->nodes[rank] = (throng_node_def){"", def->type, .block = def->block};
        bare->block_count += def->block != NULL;
    }
    for (size_t i = 0; i < scenery->link_count; i++) {
        const throng_link_def link = scenery->links[i];
        if (shapes_layout(scenery, link))
            bones->links[bare->link_count++] =
                (throng_link_def){bones->rank_of[link.from], bones->rank_of[link.to], NAN,
                                  link.shared, .cargo = link.cargo};
    }
}

static bool lay_out(const skeleton *bones, point *homes)
{
    folding folds;
    diagram rows = {0};
    const bool made = folding_make(&folds, &bones->bare) && diagram_make(&rows, &folds.drawn) &&
                      diagram_arrange(&rows, home_page);
    for (size_t rank = 0; made && rank < bones->bare.node_count; rank++) {
        const size_t along = rows.layers.slots.items[rank].layer % rows.columns;
        const size_t column = rows.spots[rank].facing > 0 ? along : rows.columns - 1 - along;
        const double drop = rows.spots[rank].centre.y - rows.spots[0].centre.y;
        homes[bones->dwellers[rank].node] =
            (point){(double)column * HOME_COLUMN,
                    SKETCH_STEP * floor(row_stretch * drop / SKETCH_STEP + 0.45)};
    }
    diagram_release(&rows);
    folding_release(&folds);
    return made;
}

bool homes_find(const throng_scenery *scenery, point *homes)
{
    const size_t count = scenery->node_count + 1;
    skeleton bones = {.dwellers = calloc(count, sizeof(dweller)),
                      .rank_of = calloc(count, sizeof(uint32_t)),
                      .nodes = calloc(count, sizeof(throng_node_def)),
                      .links = calloc(scenery->link_count + 1, sizeof(throng_link_def))};
    bool made = bones.dwellers && bones.rank_of && bones.nodes && bones.links;
    if (made) {
        strip(&bones, scenery);
        made = bones.bare.node_count == 0 || lay_out(&bones, homes);
    }
    free(bones.dwellers);
    free(bones.rank_of);
    free(bones.nodes);
    free(bones.links);
    return made;
}
