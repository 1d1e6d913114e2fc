/* Panes and lists that scroll, by the wheel or by their bar. */
#include "base/compare.h"
#include "screen/widgets.h"

#include <math.h>

static const double bar_width = 10, least_thumb = 24, wheel_step = 56, usual_row_height = 26;
static const double bottomless = 1e9;

static void keep_within(scroller *pane)
{
    pane->offset = round(clamp(pane->offset, 0, pane->height - pane->area.height));
}

void ui_bring_into_sight(ui *face, box area)
{
    face->wanted = area;
}

box ui_scroll_begin(ui *face, scroller *pane, box area)
{
    pane->area = area;
    face->wanted = (box){0};
    if (face->event.type == INPUT_WHEEL && ui_is_over(face, area)) {
        pane->offset -= wheel_step * face->event.turns;
        face->event.type = INPUT_NONE;
    }
    keep_within(pane);
    pane->outer_clip = face->clip;
    face->clip = box_intersection(area, face->clip);
    if (face->drawing) {
        cairo_save(face->with.cr);
        canvas_clip(face->with.cr, area);
    }
    return (box){area.x, area.y - pane->offset, area.width - bar_width - 2, bottomless};
}

static box transposed(box area)
{
    return (box){area.y, area.x, area.height, area.width};
}

/* It is worked out as if it were upright. */
static void scroll_bar(ui *face, box area, bool is_upright, double extent, double *offset)
{
    const box track = is_upright ? area : transposed(area);
    const double length = fmax(least_thumb, track.height * track.height / extent);
    const double travel = fmax(1, track.height - length), excess = extent - track.height;
    const box thumb = {track.x + 2, track.y + travel * *offset / excess, track.width - 4, length};

    const widget_id id = (uintptr_t)offset;
    const bool presses = face->event.type == INPUT_PRESS;
    ui_touch(face, id, area, NULL);
    if (face->pressed == id && !face->drawing) {
        const double along = is_upright ? face->pointer.y : face->pointer.x, down = along - thumb.y;
        if (presses)
            face->grip = down >= 0 && down < length ? down : length / 2;
        *offset = round(excess * clamp((along - face->grip - track.y) / travel, 0, 1));
    }
    if (face->drawing)
        canvas_fill_rounded(face->with.cr, is_upright ? thumb : transposed(thumb), 3,
                            face->hovered == id ? COLOUR_MUTED : COLOUR_LINE);
}

void ui_sideways_bar(ui *face, box track, double width, double *left)
{
    if (width > track.width + 1)
        scroll_bar(face, track, false, width, left);
}

void ui_scroll_end(ui *face, scroller *pane, box rest)
{
    pane->height = rest.y - (pane->area.y - pane->offset);
    if (face->wanted.height > 0) {
        const double top = face->wanted.y - pane->area.y;
        pane->offset += fmin(top, fmax(0, top + face->wanted.height - pane->area.height));
        keep_within(pane);
        face->wanted = (box){0};
    }
    box area = pane->area;
    if (pane->height > area.height + 1)
        scroll_bar(face, box_cut_right(&area, bar_width, 0), true, pane->height, &pane->offset);
    if (face->drawing)
        cairo_restore(face->with.cr);
    face->clip = pane->outer_clip;
}

static double pitch_of(const row_list *list)
{
    return list->row_height > 0 ? list->row_height : usual_row_height;
}

void ui_list_show_cursor(row_list *list, box area)
{
    const double top = (double)list->cursor * pitch_of(list);
    list->pane.offset = clamp(list->pane.offset, top + pitch_of(list) - area.height, top);
}

static void move_cursor(ui *face, row_list *list, box area)
{
    const double page = floor(area.height / pitch_of(list));
    const double by = ui_take_key(face, KEY_DOWN)        ? 1
                      : ui_take_key(face, KEY_UP)        ? -1
                      : ui_take_key(face, KEY_PAGE_DOWN) ? page
                      : ui_take_key(face, KEY_PAGE_UP)   ? -page
                                                         : 0;
    const double row = clamp((double)list->cursor + by, 0, (double)list->count - 1);
    list->cursor = (size_t)row;
    if (by != 0)
        ui_list_show_cursor(list, area);
}

void ui_list_begin(ui *face, row_list *list, box area, size_t count, bool has_keys)
{
    list->count = count;
    list->pane.height = (double)count * pitch_of(list);
    if (has_keys)
        move_cursor(face, list, area);
    list->column = ui_scroll_begin(face, &list->pane, area);
    list->first = (size_t)(list->pane.offset / pitch_of(list));
    list->end =
        (size_t)fmin((double)count, ceil((list->pane.offset + area.height) / pitch_of(list)));
}

box ui_list_row(ui *face, const row_list *list, size_t row, bool has_keys)
{
    const box line = {list->column.x, list->column.y + (double)row * pitch_of(list),
                      list->column.width, pitch_of(list)};
    if (face->drawing && has_keys && row == list->cursor)
        canvas_fill_rounded(face->with.cr, line, 5, COLOUR_RULE);
    return box_inset(line, 4, 2);
}

void ui_list_end(ui *face, row_list *list)
{
    box rest = list->column;
    box_cut_top(&rest, (double)list->count * pitch_of(list), 0);
    ui_scroll_end(face, &list->pane, rest);
}
