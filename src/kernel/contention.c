/* Fitting a meter, and what it has found: as a list, as heat maps and as a view of the lanes. */
#include "kernel/meter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_BUCKETS = 1 << 16, MOST_BUCKETS = 1 << 24 };

/* ---- Keyframes ---- */

static int64_t heat_of(const meter *whole, const lock_account *account, size_t ground)
{
    return ground == whole->waits_ground ? account->figures.waits : account->figures.acquisitions;
}

static void paint_patch(throng_keyframe *frame, const lock_account *account, uint8_t shade)
{
    for (int64_t y = 0; y < account->height; y += frame->scale)
        for (int64_t x = 0; x < account->width; x += frame->scale)
            throng_paint_ground(
                frame,
                (throng_place){account->corner.x + (int32_t)x, account->corner.y + (int32_t)y, 0},
                shade);
}

/* By square roots, or one hot patch would leave the others dark. */
static void paint_heat(const meter *whole, throng_keyframe *frame)
{
    int64_t most = 1;
    for (const lock_account *each = whole->newest; each; each = each->older)
        if (each->width > 0 && heat_of(whole, each, frame->ground_shown) > most)
            most = heat_of(whole, each, frame->ground_shown);
    for (const lock_account *each = whole->newest; each; each = each->older) {
        const double share = (double)heat_of(whole, each, frame->ground_shown) / (double)most;
        if (each->width > 0)
            paint_patch(frame, each, (uint8_t)(1 + 254 * sqrt(share)));
    }
}

static void show_lane(const throng_lane_state *ring, throng_lane_state *shown)
{
    *shown = *ring;
    if (ring->count <= THRONG_RECENT_SPANS)
        return;
    shown->count = THRONG_RECENT_SPANS;
    for (size_t i = 0; i < THRONG_RECENT_SPANS; i++)
        shown->recent[i] = ring->recent[(ring->count + i) % THRONG_RECENT_SPANS];
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const meter *whole = object;
    if (frame->ground_ramp == THRONG_RAMP_HEAT)
        paint_heat(whole, frame);
    const size_t count = (size_t)self->sim->def.workers;
    frame->lanes = malloc(count * sizeof *frame->lanes);
    for (; frame->lanes && frame->lane_count < count; frame->lane_count++)
        show_lane(&whole->lanes[frame->lane_count].shown, &frame->lanes[frame->lane_count]);
}

/* ---- Fitting ---- */

static void destroy(void *object)
{
    const meter *whole = object;
    for (lock_account *each = whole->newest, *older = NULL; each; each = older) {
        older = each->older;
        free(each);
    }
}

static size_t buckets_for(const throng_sim *sim)
{
    const throng_scenery *view = &sim->scenery.view;
    size_t count = FEWEST_BUCKETS;
    while (count < MOST_BUCKETS && count < (size_t)view->width * (size_t)view->height)
        count *= 2;
    return count;
}

bool throng_meter_locks(throng_sim *sim, throng_heat usual)
{
    static const throng_entity_def entity = {.portray = portray, .destroy = destroy};
    if (sim->def.engine == THRONG_FIBERS) {
        throng_fail(sim, THRONG_BAD_MODEL,
                    "fibers takes no locks, so there are none to report on or to trace\n"
                    "  use --engine threads or realtime");
        return false;
    }
    const size_t bucket_count = buckets_for(sim);
    meter *whole = throng_alloc(sim, 1, sizeof *whole);
    if (!whole)
        return false;
    *whole = (meter){.sim = sim,
                     .began = wall_now(),
                     .lanes = throng_alloc(sim, (size_t)sim->def.workers, sizeof *whole->lanes),
                     .buckets = throng_alloc(sim, bucket_count, sizeof *whole->buckets),
                     .bucket_mask = bucket_count - 1};
    if (!whole->lanes || !whole->buckets || !throng_entity_add(sim, NULL, &entity, whole, NULL))
        return false;
    for (int i = 0; i < sim->def.workers; i++) {
        whole->lanes[i].whole = whole;
        sim->lanes[i].meter = &whole->lanes[i];
    }
    if (sim->scenery.view.width > 0) {
        whole->waits_ground = throng_scenery_add_ground(
            sim, (throng_ground_def){"lock waits", "none", "most", THRONG_RAMP_HEAT});
        throng_scenery_add_ground(
            sim, (throng_ground_def){"lock acquisitions", "none", "most", THRONG_RAMP_HEAT});
        sim->scenery.usual_ground = whole->waits_ground + usual;
    }
    return !throng_failure(sim);
}

bool throng_is_metered(const throng_sim *sim)
{
    return sim->lanes->meter;
}

/* ---- The list ---- */

static int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static void add_figures(throng_lock_figures *sum, const throng_lock_figures *more)
{
    sum->acquisitions += more->acquisitions;
    sum->waits += more->waits;
    sum->waited += more->waited;
    sum->held += more->held;
    sum->longest_wait = greater(sum->longest_wait, more->longest_wait);
    sum->longest_hold = greater(sum->longest_hold, more->longest_hold);
}

static int most_contended_first(const void *left, const void *right)
{
    const throng_contended *a = left, *b = right;
    if (a->figures.waited != b->figures.waited)
        return a->figures.waited > b->figures.waited ? -1 : 1;
    if (a->figures.acquisitions != b->figures.acquisitions)
        return a->figures.acquisitions > b->figures.acquisitions ? -1 : 1;
    return strverscmp(a->name, b->name);
}

/* While the list has kinds alone. */
static throng_contended *line_of_kind(throng_contention *list, const throng_kind *kind)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->objects[i].name, kind->def.name) == 0)
            return &list->objects[i];
    list->objects[list->count] = (throng_contended){kind->def.name, .of_agents = true};
    return &list->objects[list->count++];
}

throng_contention *throng_contention_of(const throng_sim *sim)
{
    const lock_account *newest = sim->lanes->meter->whole->newest;
    size_t most = sim->kinds.count;
    for (const lock_account *each = newest; each; each = each->older)
        most += !each->owner;
    throng_contention *list = calloc(1, sizeof *list + most * sizeof *list->objects);
    if (!list)
        return NULL;
    for (const lock_account *each = newest; each; each = each->older)
        if (each->owner)
            add_figures(&line_of_kind(list, each->owner->kind)->figures, &each->figures);
    for (const lock_account *each = newest; each; each = each->older) {
        add_figures(&list->total, &each->figures);
        if (!each->owner)
            list->objects[list->count++] = (throng_contended){each->name, false, each->figures};
    }
    qsort(list->objects, list->count, sizeof *list->objects, most_contended_first);
    return list;
}
