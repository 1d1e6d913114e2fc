/* A stroke, from the press to the lines that it becomes. */
#include "editor/grid_editor.h"

#include "base/mix.h"
#include "draw/numerals.h"
#include "editor/grid_editor_lines.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    grid_editor *editor;
    throng_pigment pigment;
    throng_brushwork work;
} loaded_brush;

static loaded_brush loaded_brush_of(grid_editor *editor)
{
    return (loaded_brush){editor, editor->brush.paint->pigment,
                          picture_brushwork(editor, &editor->brush)};
}

double brush_most(const grid_editor *editor)
{
    const throng_brushwork work = picture_brushwork(editor, &editor->brush);
    if (editor->brush.paint->pigment == THRONG_LAND_PIGMENT)
        return 0;
    if (isfinite(work.most))
        return work.most;
    const double shown = editor->frame ? strtod(editor->frame->ground_ends.high, NULL) : 0;
    return shown > 0 && (shown < 0.5 || shown > 10) ? numeral_step(shown) : 10;
}

void brush_choose(grid_editor *editor, const grid_section *who)
{
    stroke_release(&editor->drawn);
    editor->brush = *who;
    const double full = picture_brushwork(editor, who).full;
    editor->amount = full > 0 ? full : 1;
    editor->erases = false;
    if (editor->tool == TOOL_HAND)
        editor->tool = TOOL_PEN;
}

/* Of one location. */
static double amount_of(const loaded_brush *loaded)
{
    const double amount = fmin(loaded->editor->amount, loaded->work.most);
    return loaded->pigment == THRONG_GROUND_PIGMENT     ? amount
           : loaded->pigment == THRONG_CREATURE_PIGMENT ? fmax(1, round(amount))
                                                        : 1;
}

static void touch(const loaded_brush *loaded, int32_t y, int32_t left, int32_t right)
{
    grid_editor *editor = loaded->editor;
    stroke_add(&editor->drawn, y, left, right);
    picture_daub(editor, loaded->pigment, &loaded->work, y,
                 (dab){left, right, editor->erases ? 0 : amount_of(loaded)});
}

/* The lot of a location holds for a whole stroke, however often the tip passes over it. */
static bool is_sown(const grid_editor *editor, int32_t x, int32_t y)
{
    const uint64_t lot = mix(mix(editor->listed) + ((uint64_t)y << 32 | (uint64_t)x));
    const bool is_single = editor->sizes[THRONG_CREATURE_PIGMENT] == 1 && x == editor->anchor.x &&
                           y == editor->anchor.y;
    return !picture_is_land(editor, x, y) &&
           (is_single || (double)(lot >> 11) * 0x1p-53 < editor->amount);
}

static void cover(void *context, int32_t y, int32_t left, int32_t right)
{
    const loaded_brush *loaded = context;
    if (loaded->pigment != THRONG_CREATURE_PIGMENT || loaded->editor->erases) {
        touch(loaded, y, left, right);
        return;
    }
    for (int32_t x = left; x <= right; x++)
        if (is_sown(loaded->editor, x, y))
            touch(loaded, y, x, x);
}

static void draw_line(grid_editor *editor, throng_place from, throng_place to)
{
    loaded_brush loaded = loaded_brush_of(editor);
    stroke_trace_line(&editor->drawn, from, to, editor->sizes[loaded.pigment], cover, &loaded);
}

void brush_press(grid_editor *editor, throng_place at)
{
    stroke_release(&editor->drawn);
    editor->anchor = editor->tip = at;
    if (stroke_begin(&editor->drawn, editor->scenery.width, editor->scenery.height))
        brush_drag(editor, at);
}

void brush_drag(grid_editor *editor, throng_place at)
{
    if (editor->tool == TOOL_PEN)
        draw_line(editor, editor->tip, at);
    editor->tip = at;
}

/* Land drives out all founders, and one that takes room drives out another. */
static bool evict(const loaded_brush *loaded, workbench *bench, int32_t layer)
{
    const grid_editor *editor = loaded->editor;
    bool done = true;
    for (size_t i = 0; done && i < editor->sections.count; i++) {
        const grid_section *other = &editor->sections.items[i];
        if (other->paint && other->paint->pigment == THRONG_CREATURE_PIGMENT &&
            !grid_section_is(other, &editor->brush) &&
            (loaded->pigment == THRONG_LAND_PIGMENT ||
             (loaded->work.takes_room && picture_brushwork(editor, other).takes_room)))
            done = paint_order_apply(
                bench, (paint_order){other->id, other->paint, layer, NAN, NULL}, &editor->drawn);
    }
    return done;
}

static bool write_stroke(const loaded_brush *loaded, workbench *bench)
{
    const grid_editor *editor = loaded->editor;
    const grid_section *who = &editor->brush;
    paint_order paint = {who->id, who->paint, editor->layer,
                         editor->erases ? NAN : amount_of(loaded),
                         loaded->work.has_undercoat ? &loaded->work.undercoat : NULL};
    if (loaded->pigment == THRONG_LAND_PIGMENT)
        paint.layer = THRONG_NO_LAYER;
    if (loaded->pigment == THRONG_CREATURE_PIGMENT && !editor->erases &&
        paint.layer == THRONG_NO_LAYER)
        paint.layer = 0;
    if (paint.id == NO_SECTION)
        paint.id = model_text_add(bench->ini, who->kind, NULL, NO_SECTION);
    return workbench_report(bench, paint.id != NO_SECTION) &&
           paint_order_apply(bench, paint, &editor->drawn) &&
           (editor->erases || evict(loaded, bench, paint.layer));
}

void brush_lift(grid_editor *editor, workbench *bench)
{
    loaded_brush loaded = loaded_brush_of(editor);
    const uint64_t before = model_text_revision(bench->ini);
    if (editor->tool == TOOL_LINE)
        draw_line(editor, editor->anchor, editor->tip);
    if (editor->tool == TOOL_RECTANGLE)
        stroke_trace_rectangle(&editor->drawn, editor->anchor, editor->tip, cover, &loaded);

    model_text_begin(bench->ini, editor->erases ? "erase" : "paint");
    const bool written = editor->drawn.top <= editor->drawn.bottom && write_stroke(&loaded, bench);
    model_text_conclude(bench->ini, written);
    stroke_release(&editor->drawn);
    if (written && model_text_revision(bench->ini) != before) {
        editor->painted_at = model_text_revision(bench->ini);
        return;
    }
    if (written && editor->erases)
        workbench_say(bench, "Nothing of this brush is painted there.%s",
                      loaded.pigment == THRONG_CREATURE_PIGMENT
                          ? " Founders at random follow their number, under Founders."
                          : "");
    picture_repaint(editor, bench);
}
