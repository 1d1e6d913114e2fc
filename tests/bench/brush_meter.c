/* Measures what painting costs the thread that draws, on a small grid and on large ones, and how
 * long the model takes to show it. It needs no display. Run it in an empty folder. */
#include "editor/drafting.h"
#include "editor/grid_editor.h"

enum { STROKES = 5, MOVES = 40 };

static void await_picture(drafting *at)
{
    const grid_editor *grid = at->own->work.grid;
    const uint64_t revision = model_text_revision(at->own->work.bench.ini);
    AWAIT_FRAME(at, grid->asked == revision + 1 && !grid->job);
}

static void measure(drafting *at, const char *size, const char *brush)
{
    double moving = 0, lifting = 0, settling = 0;
    click_on(at, brush);
    for (int stroke = 0; stroke < STROKES; stroke++) {
        const uint64_t before = model_text_revision(at->own->work.bench.ini);
        point tip = {400 + 30.0 * stroke, 130};
        give(at, (input){INPUT_PRESS, tip, .clicks = 1});
        const double pressed = thread_milliseconds();
        for (int move = 0; move < MOVES; move++) {
            tip = (point){tip.x + 3, tip.y + 10};
            point_at(at, tip);
            draw_frame(at);
        }
        const double moved = thread_milliseconds(), released = seconds_now();
        give(at, (input){INPUT_RELEASE, tip, .clicks = 1});
        lifting += thread_milliseconds() - moved;
        moving += moved - pressed;
        drafting_require(model_text_revision(at->own->work.bench.ini) > before,
                         "nothing was painted", size);
        await_picture(at);
        settling += 1e3 * (seconds_now() - released);
    }
    printf("%-18s %-10s %7.1f %7.1f %7.0f\n", size, brush, moving / (STROKES * MOVES),
           lifting / STROKES, settling / STROKES);
}

int main(void)
{
    static const int sizes[][3] = {{316, 224, 1}, {2000, 2000, 1}, {500, 500, 40}};
    printf("%-29s %7s %7s %7s (ms)\n", "", "frame", "lift", "model");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char size[32];
        FILE *out = fopen("painted.ini", "w");
        drafting_require(out, "cannot write", "painted.ini");
        fprintf(out,
                "[run]\ntime_unit = day\nuntil = 9\n[grid]\nwidth = %d\nheight = %d\n"
                "depth = %d\n[salps]\n",
                sizes[i][0], sizes[i][1], sizes[i][2]);
        drafting_require(fclose(out) == 0, "cannot write", "painted.ini");
        snprintf(size, sizeof size, "%d x %d x %d", sizes[i][0], sizes[i][1], sizes[i][2]);
        drafting at;
        drafting_begin(&at, "painted.ini");
        await_picture(&at);
        measure(&at, size, "food");
        measure(&at, size, "obstacles");
        press(&at, 's');
        drafting_end(&at);
    }
    return 0;
}
