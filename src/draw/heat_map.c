/* A table of values as shades, which darken steadily, so that they survive any colour vision. */
#include "base/array.h"
#include "draw/graph.h"
#include "draw/numerals.h"

#include <math.h>

static rgb shade_of(double share)
{
    static const rgb stops[] = {0xfdf6c8, 0xb5dfae, 0x52b5b9, 0x2372ad, 0x17235e};
    const size_t last = COUNT_OF(stops) - 1;
    const double place = fmin(fmax(share, 0), 1) * (double)last;
    const size_t below = (size_t)fmin(floor(place), (double)last - 1);
    return rgb_mix(stops[below], stops[below + 1], place - (double)below);
}

void heat_map_draw_scale(pen with, box *area, const graph *shown, extent values)
{
    enum { STEPS = 48 };
    graph_draw_upright_label(with, box_cut_right(area, 16, 4), shown->value_label);
    const box numbers = box_cut_right(area, 44, 4), bar = box_cut_right(area, 12, 14);
    /* Each step runs to the foot, so that no seam shows between two. */
    for (int i = 0; i < STEPS; i++) {
        const double drop = bar.height * i / STEPS;
        canvas_fill(with.cr, (box){bar.x, bar.y + drop, bar.width, bar.height - drop},
                    shade_of(1 - (i + 0.5) / STEPS));
    }
    const double width = values.high - values.low, step = numeral_step(width / 7);
    for (long i = lround(ceil(values.low / step)); (double)i * step <= values.high; i++) {
        const double value = (double)i * step;
        const double y = bar.y + bar.height * (values.high - value) / width;
        canvas_fill(with.cr, (box){bar.x + bar.width, y - 0.5, 3, 1}, INK_MUTED);
        text_draw(with, (box){numbers.x + 2, y - 8, numbers.width, 16},
                  (text_style){FONT_SMALL, INK_TEXT, ALIGN_LEFT},
                  axes_mark((axis){values.low, values.high, step}, value).text);
    }
}

/* Cells overlap those that are drawn after them, for the same reason. One without data is white. */
void heat_map_draw_cells(pen with, box field, const graph *shown, extent values)
{
    const double width = field.width / (double)shown->mark_count;
    const double height = field.height / (double)shown->line_count;
    for (size_t row = 0; row < shown->line_count; row++) {
        const graph_line *line = &shown->lines[shown->line_count - 1 - row];
        for (const graph_point *each = line->points; each < line->points + line->count; each++) {
            const double share = (each->value - values.low) / (values.high - values.low);
            const box cell = {field.x + width * each->x, field.y + height * (double)row, width,
                              height};
            canvas_fill(with.cr, (box){cell.x, cell.y, width + 0.5, height + 0.5},
                        isfinite(share) ? shade_of(share) : INK_PAPER);
            if (width >= 34 && height >= 16)
                text_draw(
                    with, cell,
                    (text_style){FONT_TINY, share > 0.62 ? INK_PAPER : INK_TEXT, ALIGN_CENTRE},
                    isfinite(share) ? numeral_brief(each->value).text : "–");
        }
    }
}
