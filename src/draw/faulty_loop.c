/* The notice takes the side of the loop on which it hides least. */
#include "draw/faulty_loop.h"

#include "base/compare.h"
#include "draw/backdrop.h"

#include <math.h>
#include <string.h>

enum { MOST_LINES = 7 };
static const double widest_notice = 540, line_height = 17, padding = 10, gap = 12;

static bool is_in_loop(const network_drawing *drawing, size_t link)
{
    const throng_link_def *def = &drawing->plan.scenery->links[link];
    return drawing_is_faulty(drawing, def->from) && drawing_is_faulty(drawing, def->to);
}

box faulty_loop_bounds(const network_drawing *drawing)
{
    const diagram *plan = &drawing->plan;
    box bounds = {0};
    for (size_t part = 0; part < plan->scenery->node_count; part++)
        if (drawing_is_faulty(drawing, part))
            bounds = box_union(bounds, plan->spots[part].cell);
    for (size_t link = 0; link < plan->scenery->link_count; link++)
        for (size_t i = 0; i < plan->routes[link].count && is_in_loop(drawing, link); i++)
            bounds = box_union(
                bounds, box_around(plan->waypoints.items[plan->routes[link].first + i].at, 4, 4));
    return bounds;
}

void faulty_loop_trace(cairo_t *cr, const network_drawing *drawing)
{
    const diagram *plan = &drawing->plan;
    for (size_t link = 0; drawing->state->keyframe->fault && link < plan->scenery->link_count;
         link++) {
        const route way = plan->routes[link];
        if (!is_in_loop(drawing, link) || !backdrop_shows(drawing, way))
            continue;
        cairo_new_path(cr);
        backdrop_trace(cr, drawing, way);
        canvas_colour(cr, COLOUR_DEADLOCK);
        cairo_set_line_width(cr, fmax(2, 2.4 * drawing->zoom));
        cairo_stroke(cr);
        backdrop_arrow_at(cr, drawing, way, diagram_length(plan, way), fmax(5, 10 * drawing->zoom));
    }
}

typedef struct {
    wrapped_line lines[MOST_LINES];
    size_t count, cause_lines; /* the cure follows the cause */
    double width;
} notice;

static notice notice_of(pen with, const char *message, double width)
{
    notice words = {0};
    const char *cure = message + strcspn(message, "\n");
    for (const char *rest = message; *rest && words.count < MOST_LINES; words.count++) {
        words.cause_lines += rest < cure;
        words.lines[words.count] = text_wrap(with, FONT_BODY, width, &rest);
        words.width = fmax(words.width, text_width(with, FONT_BODY, words.lines[words.count].text));
    }
    return words;
}

static double overlap_of(box a, box b)
{
    const box shared = box_intersection(a, b);
    return shared.width * shared.height;
}

static box kept_within(box card, box window)
{
    card.x = clamp(card.x, window.x, window.x + window.width - card.width);
    card.y = clamp(card.y, window.y, window.y + window.height - card.height);
    return card;
}

static box place_beside(const network_drawing *drawing, box loop, double width, double height)
{
    const point middle = box_centre(loop);
    const double across = (loop.width + width) / 2 + gap, down = (loop.height + height) / 2 + gap;
    const point wishes[] = {{middle.x, middle.y + down},
                            {middle.x, middle.y - down},
                            {middle.x + across, middle.y},
                            {middle.x - across, middle.y},
                            {middle.x, drawing->window.y + drawing->window.height}};
    box best = {0};
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        const box card =
            kept_within(box_around(wishes[i], width, height), box_inset(drawing->window, 4, 4));
        double hidden = 4 * overlap_of(card, loop);
        for (size_t part = 0; part < drawing->plan.scenery->node_count; part++)
            hidden += overlap_of(card, drawing_patch(drawing, part));
        best = hidden < least ? card : best;
        least = fmin(least, hidden);
    }
    return best;
}

void faulty_loop_explain(pen with, const network_drawing *drawing)
{
    const char *message = drawing->state->keyframe->fault;
    if (!message)
        return;
    const notice words =
        notice_of(with, message, fmin(widest_notice, drawing->window.width - 4 * padding));
    box card = place_beside(drawing, drawing_box(drawing, faulty_loop_bounds(drawing)),
                            words.width + 2 * padding + 1,
                            (double)words.count * line_height + 1.5 * padding);
    canvas_fill_rounded(with.cr, card, 6, COLOUR_DEADLOCK);
    canvas_fill_rounded(with.cr, box_inset(card, 1.5, 1.5), 5,
                        rgb_mix(COLOUR_PAGE, COLOUR_DEADLOCK, 0.12));
    card = box_inset(card, padding, 0.75 * padding);
    for (size_t i = 0; i < words.count; i++)
        text_draw(
            with, box_cut_top(&card, line_height, 0),
            (text_style){FONT_BODY, i < words.cause_lines ? COLOUR_TEXT : COLOUR_MUTED, ALIGN_LEFT},
            words.lines[i].text);
}
