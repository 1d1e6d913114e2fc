/* What the pointer does on the board. A drag changes the model text only when it ends. */
#include "draw/courses.h"
#include "editor/board_state.h"
#include "editor/forms.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double least_drag = 4, zoom_a_turn = 1.15, pan_a_turn = 48, closing_reach = 9;

static throng_point snapped_pointer(const board *own, const ui *face)
{
    return board_snap(own, metres_at(&own->plan, board_to_diagram(own, face->pointer)),
                      face->event.alt);
}

/* ---- Sketching ---- */

void board_begin_sketch(board *own, workbench *bench, section_id id)
{
    workbench_select(bench, &id, 1);
    board_follow(own, bench);
    own->corners.count = 0;
    own->doing = (gesture){GESTURE_SKETCH, .held = {AIM_PIECE, id, 0}};
}

void board_end_sketch(board *own, workbench *bench)
{
    const piece *one = plan_layout_find(&own->plan, own->doing.held.id);
    own->doing = (gesture){0};
    if (own->corners.count >= (piece_is_path(one) ? 2U : 3U))
        board_reshape(own, bench, one->id);
    else
        workbench_say(bench, "Nothing was changed: that takes %s",
                      piece_is_path(one) ? "two points" : "three corners");
}

static void add_corner(board *own, ui *face, workbench *bench)
{
    const size_t count = own->corners.count;
    const throng_point at = snapped_pointer(own, face), *corners = own->corners.items;
    const bool repeats = count && corners[count - 1].x == at.x && corners[count - 1].y == at.y;
    const bool closes =
        count > 2 && !piece_is_path(plan_layout_find(&own->plan, own->doing.held.id)) &&
        point_distance(board_on_screen(own, corners[0]), face->pointer) <= closing_reach;
    if (closes || (repeats && count > 1) || (!repeats && !ARRAY_PUSH(own->corners, at)))
        board_end_sketch(own, bench);
}

/* ---- Presses ---- */

static bool is_picture(const piece *one)
{
    return one && one->shown.form == FORM_ORNAMENT && !one->shown.ornament.text;
}

static void open_aim(board *own, ui *face, workbench *bench, aim at)
{
    if (at.type == AIM_CORNER)
        board_remove_corner(own, bench, at);
    else if (at.type == AIM_NOTHING || is_picture(plan_layout_find(&own->plan, at.id)))
        board_ask_kind(own, face, bench, NO_SECTION);
    else if (at.type == AIM_LINK)
        board_ask_about(own, face, bench, at);
    else if (!board_enter(own, bench, at.id))
        board_begin_renaming(own, face, bench, at.id);
}

static void press(board *own, ui *face, workbench *bench, gesture_type type)
{
    const aim at = own->under;
    const piece *one = at.type == AIM_PIECE ? plan_layout_find(&own->plan, at.id) : NULL;
    const bool adds = face->event.shift || face->event.control;
    own->fitted = false;
    if (type == GESTURE_PRESS && face->event.clicks == 2 && !adds && at.type != AIM_PORT &&
        point_distance(own->doing.last, face->pointer) < least_drag) {
        open_aim(own, face, bench, at);
        return;
    }
    if (type == GESTURE_PRESS && one && !one->selected && !adds && !is_picture(one)) {
        workbench_select(bench, &at.id, 1);
        board_follow(own, bench);
    }
    own->doing = (gesture){type,          at,     board_to_diagram(own, face->pointer),
                           face->pointer, {0, 0}, .asks = type == GESTURE_RIGHT_PRESS};
}

static void click(board *own, const ui *face, workbench *bench, aim at)
{
    const bool adds = face->event.shift || face->event.control;
    const tie *chosen = at.type == AIM_LINK ? board_tie_of(own, at.index) : NULL;
    if (at.id && adds)
        workbench_toggle(bench, at.id);
    else if (!adds)
        workbench_select(bench, &at.id, at.id != NO_SECTION);
    board_follow(own, bench);
    if (chosen && !adds)
        own->chosen_link = at.index + 1;
    if (at.type == AIM_PORT)
        workbench_say(bench, "To link, drag from the arrow to another symbol");
}

/* ---- Drags ---- */

static gesture_type take_corner(board *own, aim *held, const piece *one)
{
    if (!board_take_corners(own, one))
        return GESTURE_NONE;
    if (held->type == AIM_MIDPOINT) {
        throng_point *place = &own->corners.items[held->index++];
        memmove(place + 1, place, (++own->corners.count - held->index) * sizeof *place);
    }
    return GESTURE_CORNER;
}

static gesture_type drag_for(board *own, const ui *face, workbench *bench)
{
    aim *held = &own->doing.held;
    const piece *one = plan_layout_find(&own->plan, held->id);
    const bool is_right = own->doing.type == GESTURE_RIGHT_PRESS;
    if (!one || (is_picture(one) && (is_right || !one->selected)))
        return is_right ? GESTURE_PAN : GESTURE_BAND;
    if (is_right || held->type == AIM_PORT || one->shown.form == FORM_CHIP)
        return GESTURE_LINK;
    if (held->type == AIM_SIZE)
        return GESTURE_SIZE;
    if (held->type != AIM_PIECE)
        return take_corner(own, held, one);
    if (face->event.control)
        return GESTURE_LINK;
    if (!one->selected)
        workbench_toggle(bench, one->id);
    board_follow(own, bench);
    return GESTURE_MOVE;
}

static section_id symbol_to_link(const board *own, const ui *face, const workbench *bench)
{
    const plan_layout *plan = &own->plan;
    const piece *held = board_sole(own);
    const point at = board_to_diagram(own, face->pointer);
    if (!held || !piece_is_node(held) || piece_is_path(held) ||
        drawing_detail(&plan->network) == DETAIL_DOTS)
        return NO_SECTION;
    for (size_t node = 0; node < plan->scenery.node_count; node++) {
        const piece *other = plan->of_node[node];
        tie_offer offers[MAX_TIE_OFFERS];
        if (other != held && !piece_is_path(other) && box_holds(piece_box(plan, other), at) &&
            ties_offer(bench->ini, held->id, other->id, offers))
            return other->id;
    }
    return NO_SECTION;
}

/* The piece that is held snaps, and the rest keep their distances from it. */
static void follow_move(board *own, const ui *face, const workbench *bench)
{
    const plan_layout *plan = &own->plan;
    const throng_point from = plan_layout_find(plan, own->doing.held.id)->shown.node.place.items[0];
    const point now = board_to_diagram(own, face->pointer), start = own->doing.start;
    const throng_point to =
        board_snap(own,
                   (throng_point){from.x + (now.x - start.x) / plan->onto.scale,
                                  from.y + (now.y - start.y) / plan->onto.scale},
                   face->event.alt);
    own->doing.onto = symbol_to_link(own, face, bench);
    own->doing.shift =
        own->doing.onto ? (throng_point){0, 0} : (throng_point){to.x - from.x, to.y - from.y};
}

static void drag(board *own, const ui *face, workbench *bench)
{
    gesture *doing = &own->doing;
    if (doing->type == GESTURE_PRESS || doing->type == GESTURE_RIGHT_PRESS) {
        if (point_distance(doing->last, face->pointer) < least_drag)
            return;
        doing->type = drag_for(own, face, bench);
    }
    if (doing->type == GESTURE_PAN)
        board_pan(own, face->pointer.x - doing->last.x, face->pointer.y - doing->last.y);
    else if (doing->type == GESTURE_MOVE)
        follow_move(own, face, bench);
    else if (doing->type == GESTURE_CORNER)
        own->corners.items[doing->held.index] = snapped_pointer(own, face);
    doing->last = doing->type == GESTURE_SKETCH ? board_on_screen(own, snapped_pointer(own, face))
                                                : face->pointer;
}

double board_growth(const board *own, point at)
{
    const piece *one = plan_layout_find(&own->plan, own->doing.held.id);
    const point middle = board_on_screen(own, one->shown.ornament.middle);
    return fmax(0.05,
                point_distance(middle, at) / point_distance(middle, board_size_handle(own, one)));
}

static void take_band(board *own, const ui *face, workbench *bench)
{
    const box band = box_between(own->doing.start, board_to_diagram(own, face->pointer));
    const bool adds = face->event.shift || face->event.control;
    section_ids taken = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < own->plan.count; i++) {
        const piece *one = &own->plan.pieces[i];
        if ((adds && one->selected) || board_band_takes(own, band, one))
            listed = ARRAY_PUSH(taken, one->id);
    }
    workbench_select(bench, taken.items, taken.count);
    free(taken.items);
}

static void end_link(board *own, ui *face, workbench *bench, gesture done)
{
    const aim target =
        done.onto ? (aim){AIM_PIECE, done.onto, 0} : board_aim_plainly(own, face->pointer);
    const piece *one = plan_layout_find(&own->plan, target.id);
    const bool asks = done.asks || face->event.shift;
    if (!one || one->shown.form == FORM_ORNAMENT) {
        if (box_holds(own->plan.network.window, face->pointer))
            board_ask_kind(own, face, bench, done.held.id);
    } else if (asks) {
        board_ask_key(own, face, bench, done.held.id, target.id);
    } else if (target.id != done.held.id) {
        board_link(own, bench, done.held.id, target.id, 0);
    }
}

static void release(board *own, ui *face, workbench *bench)
{
    drag(own, face, bench);
    const gesture done = own->doing;
    if (done.type == GESTURE_PRESS)
        click(own, face, bench, done.held);
    else if (done.type == GESTURE_RIGHT_PRESS)
        board_ask_about(own, face, bench, done.held);
    else if (done.type == GESTURE_MOVE && !done.onto)
        board_move(own, bench, done.shift);
    else if (done.type == GESTURE_BAND)
        take_band(own, face, bench);
    else if (done.type == GESTURE_LINK || done.onto)
        end_link(own, face, bench, done);
    else if (done.type == GESTURE_CORNER)
        board_reshape(own, bench, done.held.id);
    else if (done.type == GESTURE_SIZE)
        board_resize(own, bench, done.held.id, board_growth(own, face->pointer));
    own->doing = (gesture){.last = face->pointer};
    board_follow(own, bench);
}

/* ---- Hints ---- */

static void hint_at_piece(ui *face, const workbench *bench, const piece *one)
{
    const finding *found = verdict_about(bench->found, one->id, NULL);
    const text_section *section = model_text_section(bench->ini, one->id);
    if (found)
        snprintf(face->hint, sizeof face->hint, "%.100s%s%.200s%s%.200s", found->key,
                 *found->key ? ": " : "", found->cause, *found->cure ? "; " : "",
                 finding_cure(found).text);
    else if (!piece_is_node(one))
        snprintf(face->hint, sizeof face->hint, "%.*s  Click to see its keys; right-click for more",
                 SHOWN(section->header));
    else
        snprintf(face->hint, sizeof face->hint,
                 "%.*s  Drag to move it, or onto another to link; right-click for more",
                 SHOWN(section->header));
}

static void hint(const board *own, ui *face, const workbench *bench)
{
    static const char *const hints[] = {
        [AIM_PORT] = "Drag to another symbol to link them; with Shift, you choose the key",
        [AIM_CORNER] = "Drag to move this corner, or double-click to remove it",
        [AIM_MIDPOINT] = "Drag to add a corner",
        [AIM_SIZE] = "Drag to change its size"};
    const aim at = own->under;
    const tie *each = at.type == AIM_LINK ? board_tie_of(own, at.index) : NULL;
    if (at.type == AIM_NOTHING || own->doing.type)
        return;
    face->hovered =
        widget_named("board") + 2 * (at.type + 8 * (at.id + ((uint64_t)at.index << 32)));
    if (each)
        snprintf(face->hint, sizeof face->hint,
                 "This link is `%.*s` of %.*s. Click it and press Delete to remove it",
                 SHOWN(each->key), SHOWN(model_text_section(bench->ini, each->written_in)->name));
    else if (at.type == AIM_PIECE)
        hint_at_piece(face, bench, plan_layout_find(&own->plan, at.id));
    else if (hints[at.type])
        snprintf(face->hint, sizeof face->hint, "%s", hints[at.type]);
}

static void look_under(board *own, const ui *face)
{
    const gesture_type type = own->doing.type;
    const bool is_over = ui_is_over(face, own->area) && (!face->hovered || own->is_carrying);
    if (!is_over || (type > GESTURE_RIGHT_PRESS && type != GESTURE_LINK))
        own->under = (aim){0};
    else if (type == GESTURE_LINK || own->is_carrying)
        own->under = board_aim_plainly(own, face->pointer);
    else
        own->under = board_aim(own, face->pointer);
}

static void turn_wheel(board *own, const input *event)
{
    if (event->shift)
        board_pan(own, round(pan_a_turn * event->turns), 0);
    else if (event->sideways != 0)
        board_pan(own, round(-pan_a_turn * event->sideways), 0);
    else
        board_zoom(own, pow(zoom_a_turn, event->turns), event->at);
}

static bool obey(board *own, ui *face, workbench *bench)
{
    const input_type type = face->event.type;
    const bool is_over = ui_is_over(face, own->area), sketches = own->doing.type == GESTURE_SKETCH;
    const bool lets_go =
        type == INPUT_RELEASE || type == INPUT_RIGHT_RELEASE || type == INPUT_MIDDLE_RELEASE;
    if (type == INPUT_MOVE && own->doing.type)
        drag(own, face, bench);
    if (lets_go && own->doing.type && !sketches)
        release(own, face, bench);
    else if (is_over && type == INPUT_WHEEL)
        turn_wheel(own, &face->event);
    else if (is_over && sketches && type == INPUT_PRESS)
        add_corner(own, face, bench);
    else if (is_over && sketches && type == INPUT_RIGHT_PRESS)
        board_end_sketch(own, bench);
    else if (is_over && !sketches && type == INPUT_PRESS)
        press(own, face, bench, GESTURE_PRESS);
    else if (is_over && !sketches && type == INPUT_RIGHT_PRESS)
        press(own, face, bench, GESTURE_RIGHT_PRESS);
    else if (is_over && !sketches && type == INPUT_MIDDLE_PRESS)
        press(own, face, bench, GESTURE_PAN);
    else
        return false;
    return true;
}

void board_obey_pointer(board *own, ui *face, workbench *bench)
{
    look_under(own, face);
    if (obey(own, face, bench)) {
        face->event.type = INPUT_NONE;
        look_under(own, face);
    }
    if (!own->is_carrying)
        hint(own, face, bench);
}
