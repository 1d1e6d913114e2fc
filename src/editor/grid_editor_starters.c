/* What a model without a grid is offered, and how sections join one that has. */
#include "editor/grid_editor.h"

#include "editor/grid_editor_lines.h"
#include "editor/new_sections.h"
#include "model/document.h"

#include <math.h>
#include <string.h>

#define DAYS "[run]\ntime_unit = day\nuntil = 120\n"

typedef struct {
    const char *title, *about, *text;
    const char *chief; /* the kind of the section that is selected afterwards */
} starter;

static const starter starters[] = {
    {"Salps and Vibilia",
     "A bloom of salps on a patch of food, and the amphipods that live on them, as in RTS3.",
     DAYS "[grid]\nwidth = 316\nheight = 224\n[sea]\n[salps A]\n[vibilia]\n", "salps"},
    {"Predator and prey",
     "Sheep graze and wolves hunt them. Each is a species whose rules you can change.",
     DAYS
     "[grid]\nwidth = 120\nheight = 90\noccupancy = many\n"
     "[field grass]\nripe_at = bernoulli(0.5) * integer(0, 9)\nregrow = 11\n"
     "[species sheep]\ncount = 1000\nenergy = uniform(0, 10)\ncost = 1\neats = grass\ngain = 5\n"
     "birth = 0.4\n"
     "[species wolves]\ncount = 500\nenergy = uniform(0, 26)\ncost = 1\neats = sheep\ngain = 13\n"
     "birth = 0.2\n",
     "species"},
    {"An empty grid", "Open water, for your own species, fields and currents.", DAYS "[grid]\n",
     "grid"}};

static bool has_strangers(const model_text *ini)
{
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const throng_section_kind *kind = model_text_at(ini, i)->kind;
        if (kind != &throng_run_kind && !kind_is_on_grid(kind))
            return true;
    }
    return false;
}

static bool write_section(model_text *ini, const document *recipe, const document_section *header)
{
    const throng_section_kind *kind = model_text_kind(ini, header->kind);
    /* The times of a network or a diagram that is there already must keep their meaning. */
    if (!kind || (kind == &throng_run_kind && has_strangers(ini)))
        return true;
    const text_section *present = kind->single ? text_section_of_kind(ini, kind) : NULL;
    char name[64], value[128];
    snprintf(name, sizeof name, "%.*s", (int)header->name.length, header->name.start);
    const section_id id =
        present ? present->id : model_text_add(ini, kind, *name ? name : NULL, NO_SECTION);
    bool written = id != NO_SECTION;
    for (uint32_t i = 0; written && i < header->entry_count; i++) {
        const document_entry *entry = &recipe->entries.items[header->first_entry + i];
        snprintf(name, sizeof name, "%.*s", (int)entry->key.length, entry->key.start);
        snprintf(value, sizeof value, "%.*s", (int)entry->value.length, entry->value.start);
        written = (present && text_entry_named(model_text_section(ini, id), name)) ||
                  model_text_set(ini, id, name, value);
    }
    return written;
}

/* Keys that the file has already stay as they are. */
static bool write_recipe(model_text *ini, const char *text)
{
    document recipe;
    throng_error fault;
    bool written = document_parse(&recipe, "", span_of(text), &fault);
    for (size_t i = 0; written && i < recipe.sections.count; i++)
        written = write_section(ini, &recipe, &recipe.sections.items[i]);
    document_free(&recipe);
    return written;
}

static void conclude(workbench *bench, section_id chief)
{
    if (model_text_conclude(bench->ini, workbench_report(bench, chief != NO_SECTION)))
        workbench_select(bench, &chief, 1);
}

/* The times of a model that has nothing else, such as a new network's, would not suit a grid. */
static bool clear_times(model_text *ini)
{
    const text_section *run = text_section_of_kind(ini, &throng_run_kind);
    if (!run || model_text_count(ini) > 1)
        return true;
    const key_change changes[] = {
        {run->id, "time_unit", ""}, {run->id, "until", ""}, {run->id, "pace", ""}};
    return model_text_set_many(ini, changes, COUNT_OF(changes));
}

static void start(workbench *bench, const starter *chosen)
{
    model_text *ini = bench->ini;
    model_text_begin(ini, "start a grid");
    const text_section *chief =
        clear_times(ini) && write_recipe(ini, chosen->text)
            ? text_section_of_kind(ini, model_text_kind(ini, span_of(chosen->chief)))
            : NULL;
    conclude(bench, chief ? chief->id : NO_SECTION);
}

void grid_editor_add(workbench *bench, const throng_section_kind *kind)
{
    model_text *ini = bench->ini;
    const bool is_salps = strcmp(kind->name, "salps") == 0;
    char letter[] = "A";
    while (*letter < 'Z' && model_text_find(ini, span_of(letter)))
        ++*letter;
    model_text_begin(ini, "add");
    conclude(bench, !is_salps || write_recipe(ini, DAYS)
                        ? model_text_add(ini, kind, is_salps ? letter : NULL, NO_SECTION)
                        : NO_SECTION);
}

void grid_editor_starters(ui *face, box area, workbench *bench)
{
    box column = box_around(box_centre(area), fmin(460, area.width - 20), fmin(360, area.height));
    ui_text(face, box_cut_top(&column, 34, 2), (text_style){FONT_TITLE, COLOUR_TEXT, ALIGN_LEFT},
            "Start a grid");
    ui_paragraph(face, &column, COLOUR_MUTED,
                 "Creatures live on a grid. Choose a beginning, then paint obstacles, food and "
                 "founders, and set their parameters.");
    box_cut_top(&column, 8, 0);
    for (size_t i = 0; i < COUNT_OF(starters); i++) {
        const box card = box_cut_top(&column, 76, 10);
        if (ui_button(face, card, (button){"", .name = starters[i].title}))
            start(bench, &starters[i]);
        box words = box_inset(card, 16, 10);
        ui_text(face, box_cut_top(&words, 20, 2),
                (text_style){FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT}, starters[i].title);
        ui_paragraph(face, &words, COLOUR_MUTED, starters[i].about);
    }
}
