/* A strip under the board: the next step of a first model, or why the model did not run. */
#include "editor/builder_state.h"

#include <stdlib.h>

enum { STEPS = 5 };
static const double padding = 8;

static const char *const steps[STEPS] = {
    "Drag a source from the palette onto the board. It makes the customers.",
    "Drag a queue next to it. Customers wait there, and are served.",
    "Drag a sink after the queue. Customers leave there.",
    "Link them: drag from the arrow beside each symbol to the next symbol.",
    "Click the queue to set its servers and service time at the right. F5 runs the model."};

/* STEPS once the model has more in it than the steps tell of. */
static size_t next_step(const workbench *bench)
{
    const model_text *ini = bench->ini;
    static const char *const kinds[] = {"source", "queue", "sink"};
    bool has[COUNT_OF(kinds)] = {0}, is_linked = true;
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        size_t k = 0;
        while (k < COUNT_OF(kinds) && !span_is(section->kind_name, kinds[k]))
            k++;
        if (k < COUNT_OF(kinds)) {
            has[k] = true;
            is_linked &= k + 1 == COUNT_OF(kinds) || text_entry_named(section, "to");
        } else if (section->kind != &throng_run_kind) {
            return STEPS;
        }
    }
    size_t step = 0;
    while (step < COUNT_OF(kinds) && has[step])
        step++;
    return step + (step == COUNT_OF(kinds) && (is_linked || bench->found->model));
}

static size_t shown_step(const project *work)
{
    return work->guides && work->tab == TAB_BOARD ? next_step(&work->bench) : STEPS;
}

bool guide_has_step(const project *work)
{
    return shown_step(work) < STEPS;
}

void guide_run(builder *own, box *area)
{
    ui *face = &own->face;
    project *work = &own->work;
    const bool is_trouble = work->trouble[0];
    const size_t step = shown_step(work);
    if (!is_trouble && step >= STEPS)
        return;
    char words[256];
    if (!is_trouble)
        snprintf(words, sizeof words, "Step %zu of %d. %s", step + 1, STEPS, steps[step]);
    const char *text = is_trouble ? work->trouble : words;
    const rgb colour = is_trouble ? COLOUR_TROUBLE : COLOUR_ACCENT;
    const double height = paragraph_height(face, area->width - 54, text) + 2 * padding - 4;
    box strip = box_cut_top(area, fmin(height, area->height), 0);
    ui_fill(face, strip, 0, rgb_mix(COLOUR_PANEL, colour, 0.2));
    ui_fill(face, box_cut_left(&strip, 4, 10), 0, colour);
    box corner = box_cut_right(&strip, 32, 8);
    if (ui_button(face, (box){corner.x, corner.y + 5, 24, 22},
                  (button){"×", "guide", .hint = "Hides this"})) {
        work->guides &= is_trouble;
        work->trouble[0] = '\0';
    }
    box_cut_top(&strip, padding, 0);
    ui_paragraph(face, &strip, COLOUR_TEXT, text);
}
