/* A stroke, from the press to the lines that it becomes. */
#include "editor/grid_editor.h"

#include "base/mix.h"
#include "draw/numerals.h"
#include "editor/grid_editor_lines.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    grid_editor *habitat;
    throng_pigment pigment;
    throng_brushwork work;
} bristles;

static bristles bristles_of(grid_editor *habitat)
{
    return (bristles){habitat, habitat->brush.paint->pigment,
                      picture_brushwork(habitat, &habitat->brush)};
}

double brush_most(const grid_editor *habitat)
{
    const throng_brushwork work = picture_brushwork(habitat, &habitat->brush);
    if (habitat->brush.paint->pigment == THRONG_LAND_PIGMENT)
        return 0;
    if (isfinite(work.most))
        return work.most;
    const double shown = habitat->frame ? strtod(habitat->frame->ground_ends.high, NULL) : 0;
    return shown > 0 && (shown < 0.5 || shown > 10) ? numeral_step(shown) : 10;
}

void brush_choose(grid_editor *habitat, const dweller *who)
{
    stroke_release(&habitat->drawn);
    habitat->brush = *who;
    const double full = picture_brushwork(habitat, who).full;
    habitat->amount = full > 0 ? full : 1;
    habitat->erases = false;
    if (habitat->tool == TOOL_HAND)
        habitat->tool = TOOL_PEN;
}

/* Of one location. */
static double amount_of(const bristles *tuft)
{
    const double amount = fmin(tuft->habitat->amount, tuft->work.most);
    return tuft->pigment == THRONG_GROUND_PIGMENT     ? amount
           : tuft->pigment == THRONG_CREATURE_PIGMENT ? fmax(1, round(amount))
                                                      : 1;
}

static void touch(const bristles *tuft, int32_t y, int32_t left, int32_t right)
{
    grid_editor *habitat = tuft->habitat;
    stroke_add(&habitat->drawn, y, left, right);
    picture_daub(habitat, tuft->pigment, &tuft->work, y,
                 (dab){left, right, habitat->erases ? 0 : amount_of(tuft)});
}

/* The lot of a location holds for a whole stroke, however often the tip passes over it. */
static bool is_sown(const grid_editor *habitat, int32_t x, int32_t y)
{
    const uint64_t lot = mix(mix(habitat->listed) + ((uint64_t)y << 32 | (uint64_t)x));
    const bool is_single = habitat->sizes[THRONG_CREATURE_PIGMENT] == 1 && x == habitat->anchor.x &&
                           y == habitat->anchor.y;
    return !picture_is_land(habitat, x, y) &&
           (is_single || (double)(lot >> 11) * 0x1p-53 < habitat->amount);
}

static void cover(void *context, int32_t y, int32_t left, int32_t right)
{
    const bristles *tuft = context;
    if (tuft->pigment != THRONG_CREATURE_PIGMENT || tuft->habitat->erases) {
        touch(tuft, y, left, right);
        return;
    }
    for (int32_t x = left; x <= right; x++)
        if (is_sown(tuft->habitat, x, y))
            touch(tuft, y, x, x);
}

static void draw_line(grid_editor *habitat, throng_place from, throng_place to)
{
    bristles tuft = bristles_of(habitat);
    stroke_trace_line(&habitat->drawn, from, to, habitat->sizes[tuft.pigment], cover, &tuft);
}

void brush_press(grid_editor *habitat, throng_place at)
{
    stroke_release(&habitat->drawn);
    habitat->anchor = habitat->tip = at;
    if (stroke_begin(&habitat->drawn, habitat->scenery.width, habitat->scenery.height))
        brush_drag(habitat, at);
}

void brush_drag(grid_editor *habitat, throng_place at)
{
    if (habitat->tool == TOOL_PEN)
        draw_line(habitat, habitat->tip, at);
    habitat->tip = at;
}

/* Land drives out all founders, and one that takes room drives out another. */
static bool evict(const bristles *tuft, workbench *bench, int32_t layer)
{
    const grid_editor *habitat = tuft->habitat;
    bool done = true;
    for (size_t i = 0; done && i < habitat->dwellers.count; i++) {
        const dweller *other = &habitat->dwellers.items[i];
        if (other->paint && other->paint->pigment == THRONG_CREATURE_PIGMENT &&
            !dweller_is(other, &habitat->brush) &&
            (tuft->pigment == THRONG_LAND_PIGMENT ||
             (tuft->work.takes_room && picture_brushwork(habitat, other).takes_room)))
            done = coat_apply(bench, (coat){other->id, other->paint, layer, NAN, NULL},
                              &habitat->drawn);
    }
    return done;
}

static bool write_stroke(const bristles *tuft, workbench *bench)
{
    const grid_editor *habitat = tuft->habitat;
    const dweller *who = &habitat->brush;
    coat paint = {who->id, who->paint, habitat->layer, habitat->erases ? NAN : amount_of(tuft),
                  tuft->work.has_undercoat ? &tuft->work.undercoat : NULL};
    if (tuft->pigment == THRONG_LAND_PIGMENT)
        paint.layer = THRONG_NO_LAYER;
    if (tuft->pigment == THRONG_CREATURE_PIGMENT && !habitat->erases &&
        paint.layer == THRONG_NO_LAYER)
        paint.layer = 0;
    if (paint.id == NO_PASSAGE)
        paint.id = manuscript_add(bench->script, who->kind, NULL, NO_PASSAGE);
    return workbench_report(bench, paint.id != NO_PASSAGE) &&
           coat_apply(bench, paint, &habitat->drawn) &&
           (habitat->erases || evict(tuft, bench, paint.layer));
}

void brush_lift(grid_editor *habitat, workbench *bench)
{
    bristles tuft = bristles_of(habitat);
    const uint64_t before = manuscript_revision(bench->script);
    if (habitat->tool == TOOL_LINE)
        draw_line(habitat, habitat->anchor, habitat->tip);
    if (habitat->tool == TOOL_RECTANGLE)
        stroke_trace_rectangle(&habitat->drawn, habitat->anchor, habitat->tip, cover, &tuft);

    manuscript_begin(bench->script, habitat->erases ? "Erase" : "Paint");
    const bool written = habitat->drawn.top <= habitat->drawn.bottom && write_stroke(&tuft, bench);
    if (written)
        manuscript_end(bench->script);
    else
        manuscript_abandon(bench->script);
    stroke_release(&habitat->drawn);
    if (written && manuscript_revision(bench->script) != before) {
        habitat->painted_at = manuscript_revision(bench->script);
        return;
    }
    if (written && habitat->erases)
        workbench_say(bench, "Nothing of this brush is painted there.%s",
                      tuft.pigment == THRONG_CREATURE_PIGMENT
                          ? " Founders at random follow their number, under Founders."
                          : "");
    picture_repaint(habitat, bench);
}
