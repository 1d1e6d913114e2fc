/* The edits that change where pieces lie and what shape they have. */
#include "draw/courses.h"
#include "editor/board_state.h"
#include "editor/coordinates.h"
#include "editor/correction.h"
#include "model/loaded.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t count;
    double metres;
} spanned;

/* The paths that are as long as the way between their stations. */
static spanned spanned_in(const plan_layout *plan)
{
    spanned all = {0};
    for (size_t i = 0; i < plan->count; i++) {
        const throng_node_def *node = &plan->pieces[i].shown.node;
        if (plan->pieces[i].spans && node->length <= 0) {
            all.count++;
            all.metres += course_length(node->place);
        }
    }
    return all;
}

bool board_conclude(board *own, workbench *bench, bool done)
{
    const spanned before = spanned_in(&own->plan);
    model_text_conclude(bench->ini, workbench_report(bench, done));
    workbench_tidy(bench);
    board_follow(own, bench);
    const spanned after = spanned_in(&own->plan);
    if (done && after.count == before.count && fabs(after.metres - before.metres) > 1e-3)
        workbench_say(bench, "This changes the length of a path, and so the results\n"
                             "give the path a length, to move its stations freely");
    return done;
}

/* Values that are set at once. Start with it zeroed. */
typedef struct {
    arena memory;
    ARRAY_OF(key_change) changes;
    bool lacks_memory;
} batch;

static void batch_add(batch *all, section_id id, const char *key, const char *value)
{
    all->lacks_memory |= !ARRAY_PUSH(all->changes, ((key_change){id, key, value}));
}

static bool batch_apply(batch *all, model_text *ini)
{
    const bool done = all->lacks_memory
                          ? model_text_lack_memory(ini)
                          : !all->changes.count ||
                                model_text_set_many(ini, all->changes.items, all->changes.count);
    arena_free(&all->memory);
    free(all->changes.items);
    return done;
}

static void batch_conclude(batch *all, board *own, workbench *bench, const char *deed)
{
    model_text_begin(bench->ini, deed);
    board_conclude(own, bench, batch_apply(all, bench->ini));
}

/* Quarter turns clockwise about the origin, and then a shift. */
typedef struct {
    int turns;
    throng_point shift;
} motion;

static throng_point moved(throng_point at, motion by)
{
    for (int turn = 0; turn < by.turns; turn++)
        at = (throng_point){-at.y, at.x};
    return (throng_point){at.x + by.shift.x, at.y + by.shift.y};
}

static void batch_points(batch *all, section_id id, const char *key, throng_points old, motion by)
{
    throng_point *points = ARENA_NEW(&all->memory, throng_point, old.count + 1);
    for (size_t i = 0; points && i < old.count; i++)
        points[i] = moved(old.items[i], by);
    const char *text =
        points ? coordinates_write(&all->memory, (throng_points){points, old.count}) : NULL;
    all->lacks_memory |= !text;
    batch_add(all, id, key, text);
}

/* A path that spans two stations goes with them, unless it is moved alone. */
static void batch_move(batch *all, const board *own, const piece *one, motion by)
{
    if (one->spans && board_sole(own) != one)
        return;
    throng_point ends[2];
    const throng_points place = piece_place(&own->plan, one, ends);
    const throng_point first = moved(place.items[0], by);
    if (place.count > 1 || hypot(first.x - place.items[0].x, first.y - place.items[0].y) > 1e-7)
        batch_points(all, one->id, one->shown.place_key, place, by);
}

static bool is_in_hand(const piece *one)
{
    return one->selected && one->shown.form != FORM_CHIP;
}

bool board_shift_selection(board *own, workbench *bench, throng_point by)
{
    batch all = {0};
    for (size_t i = 0; (by.x != 0 || by.y != 0) && i < own->plan.count; i++)
        if (is_in_hand(&own->plan.pieces[i]))
            batch_move(&all, own, &own->plan.pieces[i], (motion){0, by});
    return batch_apply(&all, bench->ini);
}

void board_move(board *own, workbench *bench, throng_point by)
{
    model_text_begin(bench->ini, "move");
    board_conclude(own, bench, board_shift_selection(own, bench, by));
}

bool board_put(board *own, workbench *bench, section_id id, throng_point at)
{
    const text_section *section = model_text_section(bench->ini, id);
    batch all = {0};
    section_look shown;
    all.lacks_memory = !section_look_make(&all.memory, section->kind, section, &shown);
    if (!all.lacks_memory && shown.place_key) {
        const throng_points place =
            shown.node.place.count ? shown.node.place : (throng_points){&(throng_point){0, 0}, 1};
        const throng_point first = place.items[0], last = place.items[place.count - 1];
        const throng_point half =
            board_snap(own, (throng_point){(last.x - first.x) / 2, (last.y - first.y) / 2}, false);
        batch_points(&all, id, shown.place_key, place,
                     (motion){0, {at.x - first.x - half.x, at.y - first.y - half.y}});
    }
    return batch_apply(&all, bench->ini);
}

/* From how it looks, so that one that faces along its links turns by a quarter too. */
static const char *rotation_after(const board *own, const piece *one, int turns)
{
    static const char *const words[] = {"0", "90", "180", "270"};
    int now = (int)fmax(0, (int)one->shown.node.rotation - THRONG_ROTATION_0);
    if (piece_is_node(one)) {
        const node_spot *at = &own->plan.network.plan.spots[one->index];
        now = at->upright + (at->facing < 0 ? 2 : 0);
    }
    return words[(now + turns) % 4];
}

void board_rotate(board *own, workbench *bench, bool clockwise)
{
    const piece *sole = board_sole(own);
    const box whole = board_selection_box(own);
    if (whole.width == 0)
        return;
    const throng_point pivot =
        sole && sole->shown.node.place.count == 1
            ? sole->shown.node.place.items[0]
            : board_snap(own, metres_at(&own->plan, box_centre(whole)), false);
    const motion turn = {clockwise ? 1 : 3, {0, 0}};
    const throng_point away = moved(pivot, turn);
    batch all = {0};
    for (const piece *one = own->plan.pieces; one < own->plan.pieces + own->plan.count; one++) {
        if (!is_in_hand(one))
            continue;
        batch_move(&all, own, one, (motion){turn.turns, {pivot.x - away.x, pivot.y - away.y}});
        if (piece_takes_outline(one) && one->shown.node.outline.count)
            batch_points(&all, one->id, "outline", one->shown.node.outline, turn);
        if (!piece_is_path(one) &&
            kind_find_key(model_text_section(bench->ini, one->id)->kind, span_of("rotation")))
            batch_add(&all, one->id, "rotation", rotation_after(own, one, turn.turns));
    }
    if (!all.changes.count)
        workbench_say(bench, "This symbol cannot be turned");
    batch_conclude(&all, own, bench, "rotate");
}

void board_align(board *own, workbench *bench, bool in_a_row)
{
    const throng_point middle =
        board_snap(own, metres_at(&own->plan, box_centre(board_selection_box(own))), false);
    batch all = {0};
    for (const piece *one = own->plan.pieces; one < own->plan.pieces + own->plan.count; one++) {
        if (!is_in_hand(one))
            continue;
        const throng_point at = one->shown.node.place.items[0];
        batch_move(&all, own, one,
                   (motion){0, {in_a_row ? 0 : middle.x - at.x, in_a_row ? middle.y - at.y : 0}});
    }
    batch_conclude(&all, own, bench, "line up");
}

/* A path's length may be measured between positions, and a subnet's moves its parts. */
void board_tidy(board *own, workbench *bench)
{
    batch all = {0};
    for (size_t node = 0; node < own->plan.scenery.node_count; node++) {
        const piece *one = own->plan.of_node[node];
        if (piece_is_path(one) || one->shown.form == FORM_CARD)
            continue;
        batch_add(&all, one->id, one->shown.place_key, NULL);
        if (one->shown.node.rotation != THRONG_ROTATION_AUTO)
            batch_add(&all, one->id, "rotation", NULL);
    }
    plan_layout_forget(&own->plan);
    batch_conclude(&all, own, bench, "lay out afresh");
}

bool board_take_corners(board *own, const piece *one)
{
    const size_t count = piece_corner_count(one);
    if (!ARRAY_RESERVE(own->corners, count + 1))
        return false;
    for (own->corners.count = 0; own->corners.count < count; own->corners.count++)
        own->corners.items[own->corners.count] = piece_corner(one, own->corners.count);
    return true;
}

void board_reshape(board *own, workbench *bench, section_id id)
{
    const piece *one = plan_layout_find(&own->plan, id);
    const throng_points corners = {own->corners.items, own->corners.count};
    const throng_point at = one->shown.node.place.items[0];
    batch all = {0};
    if (piece_is_path(one))
        batch_points(&all, id, "points", corners, (motion){0});
    else
        batch_points(&all, id, "outline", corners, (motion){0, {-at.x, -at.y}});
    batch_conclude(&all, own, bench, piece_is_path(one) ? "shape a path" : "shape an outline");
}

void board_remove_corner(board *own, workbench *bench, aim corner)
{
    const piece *one = plan_layout_find(&own->plan, corner.id);
    if (piece_corner_count(one) <= (piece_is_path(one) ? 2U : 3U)) {
        workbench_say(bench, "%s",
                      piece_is_path(one) ? "A path keeps its two ends"
                                         : "An outline keeps three corners");
    } else if (board_take_corners(own, one)) {
        throng_point *place = &own->corners.items[corner.index];
        memmove(place, place + 1, (--own->corners.count - corner.index) * sizeof *place);
        board_reshape(own, bench, corner.id);
    }
}

void board_resize(board *own, workbench *bench, section_id id, double factor)
{
    const throng_ornament *shown = &plan_layout_find(&own->plan, id)->shown.ornament;
    const double size = shown->size * factor, digit = pow(10, floor(log10(size)) - 2);
    char value[40];
    snprintf(value, sizeof value, "%.9g m", digit * round(size / digit));
    model_text_begin(bench->ini, "resize");
    board_conclude(own, bench,
                   model_text_set(bench->ini, id, shown->text ? "size" : "width", value));
}
