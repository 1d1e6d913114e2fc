/* The board's keys, and what is pasted or dropped on it. */
#include "base/path.h"
#include "editor/board_state.h"

#include <string.h>
#include <strings.h>

static void nudge(board *own, workbench *bench, const input *event)
{
    const double dx = (event->key == KEY_RIGHT) - (event->key == KEY_LEFT);
    const double dy = (event->key == KEY_DOWN) - (event->key == KEY_UP);
    const double step = board_step(own) / (event->shift ? 5 : 1), stride = 60;
    if (board_selection_box(own).width > 0)
        board_move(own, bench, (throng_point){dx * step, dy * step});
    else
        board_pan(own, -dx * stride, -dy * stride);
}

static bool escape(board *own, workbench *bench)
{
    if (own->doing.type)
        own->doing = (gesture){0};
    else if (board_selection_box(own).width > 0 || board_sole(own) || own->chosen_link)
        workbench_select(bench, NULL, 0);
    else if (bench->inside)
        workbench_reveal(bench, bench->inside, NULL);
    else
        return false;
    return true;
}

/* A drag keeps the keys, so that nothing changes under it. */
static bool obey_in_gesture(board *own, workbench *bench, int32_t key)
{
    const bool sketches = own->doing.type == GESTURE_SKETCH;
    if (sketches && key == KEY_ENTER)
        board_end_sketch(own, bench);
    else if (sketches && (key == KEY_BACKSPACE || key == 'z'))
        own->corners.count -= own->corners.count > 0;
    return !sketches || key == KEY_ENTER || key == KEY_BACKSPACE || key == 'z';
}

static bool obey_view(board *own, int32_t key)
{
    const point middle = box_centre(own->plan.network.window);
    if (key == '+' || key == '=')
        board_zoom(own, 1.25, middle);
    else if (key == '-')
        board_zoom(own, 0.8, middle);
    else if (key == '0' || key == KEY_HOME)
        board_fit(own);
    else
        return false;
    return true;
}

static bool obey_key(board *own, ui *face, workbench *bench)
{
    const int32_t key = face->event.key;
    const piece *sole = board_sole(own);
    if (key == KEY_ESCAPE)
        return escape(own, bench);
    if (own->doing.type)
        return obey_in_gesture(own, bench, key);
    if (key >= KEY_LEFT && key <= KEY_DOWN)
        nudge(own, bench, &face->event);
    else if (key == KEY_DELETE || key == KEY_BACKSPACE ||
             (key == 'x' && board_copy(own, face, bench)))
        board_delete(own, bench);
    else if (key == 'c')
        board_copy(own, face, bench);
    else if (key == 'a')
        board_select_all(own, bench);
    else if (key == 'g')
        board_group(own, bench);
    else if (key == 'd')
        board_duplicate(own, bench);
    else if (key == KEY_F2 && sole)
        board_begin_renaming(own, face, bench, sole->id);
    else
        return obey_view(own, key);
    return true;
}

static bool obey_letter(board *own, workbench *bench, const char *text)
{
    const int32_t letter = text[0] && !text[1] ? ascii_lower(text[0]) : 0;
    if (letter == 'g')
        own->is_free = !own->is_free;
    else if (letter != 'r')
        return obey_view(own, letter == 'f' ? '0' : letter);
    else if (!own->doing.type)
        board_rotate(own, bench, text[0] == 'r');
    return true;
}

void board_obey_keys(board *own, ui *face, workbench *bench)
{
    const input *event = &face->event;
    const point at = board_to_diagram(own, face->pointer);
    const bool points = ui_is_over(face, own->plan.network.window);
    bool taken = true;
    if (event->type == INPUT_DROP && path_has_extension(input_text(event), ".png"))
        board_place_picture(own, bench, input_text(event));
    else if (face->focused)
        return;
    else if (event->type == INPUT_PASTE && !own->doing.type)
        board_paste(own, bench, input_text(event), points ? &at : NULL);
    else
        taken = (event->type == INPUT_KEY && obey_key(own, face, bench)) ||
                (event->type == INPUT_TEXT && obey_letter(own, bench, input_text(event)));
    if (taken)
        face->event.type = INPUT_NONE;
    board_follow(own, bench);
}
