/* The edits that add pieces and take them away. */
#include "base/path.h"
#include "editor/board_state.h"
#include "editor/coordinates.h"
#include "editor/correction.h"
#include "editor/mentions.h"
#include "editor/new_sections.h"
#include "editor/value_plot.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void select_and_show(board *own, workbench *bench, section_id id)
{
    workbench_select(bench, &id, 1);
    board_follow(own, bench);
    const piece *one = plan_layout_find(&own->plan, id);
    const network_drawing *network = &own->plan.network;
    if (one && one->shown.form != FORM_CHIP &&
        !box_holds(box_inset(network->window, 12, 12),
                   drawing_point(network, box_centre(piece_box(&own->plan, one)))))
        board_show(own, one, false);
}

static section_id add_item(workbench *bench, palette_item what)
{
    const text_section *plan = model_text_section(bench->ini, what.template_id);
    char of[THRONG_MESSAGE_SIZE] = "";
    if (plan)
        snprintf(of, sizeof of, "%.*s", WHOLE(plan->name));
    const section_id id = model_text_add(bench->ini, what.kind, plan ? of : NULL, bench->inside);
    return id && (!*of || model_text_set(bench->ini, id, "of", of)) ? id : NO_SECTION;
}

void board_place(board *own, workbench *bench, palette_item what, throng_point at, aim onto,
                 section_id from)
{
    const text_section *twin =
        what.kind->single ? text_section_of_kind(bench->ini, what.kind) : NULL;
    if (twin) {
        workbench_reveal(bench, twin->id, NULL);
        workbench_say(bench, "A model has only one [%s], and this is it", what.kind->name);
        return;
    }
    const piece *under = plan_layout_find(&own->plan, onto.id);
    if (under && piece_is_node(under) && !piece_is_path(under))
        at = board_vacancy(own, under->shown.node.place.items[0]);
    char deed[80];
    snprintf(deed, sizeof deed, "add %s", what.kind->name);
    model_text_begin(bench->ini, deed);
    const section_id id = add_item(bench, what);
    if (board_conclude(own, bench,
                       id && board_attach(own, bench, id, onto, from) &&
                           board_put(own, bench, id, at)))
        select_and_show(own, bench, id);
    const piece *added = plan_layout_find(&own->plan, id);
    own->new_label = added && added->shown.ornament.text ? id : NO_SECTION;
}

void board_place_anywhere(board *own, workbench *bench, palette_item what)
{
    board_follow(own, bench);
    const network_drawing *network = &own->plan.network;
    const box chosen = board_selection_box(own);
    const double stride = 2 * NODE_HEIGHT;
    point wish = board_to_diagram(own, (point){network->window.x + 100 * network->zoom,
                                               network->window.y + network->window.height / 3});
    if (chosen.width > 0 && box_overlaps(drawing_box(network, chosen), network->window))
        wish = (point){box_centre(chosen).x + fmax(stride, chosen.width / 2 + 0.7 * stride),
                       box_centre(chosen).y};
    board_place(own, bench, what, board_vacancy(own, metres_at(&own->plan, wish)), (aim){0},
                NO_SECTION);
}

void board_place_picture(board *own, workbench *bench, const char *path)
{
    const throng_section_kind *kind = model_text_kind(bench->ini, span_of("picture"));
    if (!kind)
        return;
    char model[PATH_MAX];
    if (bench->path && realpath(bench->path, model) &&
        strncmp(path, model, path_folder_length(model)) == 0)
        path += path_folder_length(model);
    const point middle = board_to_diagram(own, box_centre(own->plan.network.window));
    model_text_begin(bench->ini, "add picture");
    const section_id id = add_item(bench, (palette_item){kind, NO_SECTION});
    if (board_conclude(
            own, bench,
            id && model_text_set(bench->ini, id, "file", path) &&
                board_put(own, bench, id, board_snap(own, metres_at(&own->plan, middle), false))))
        select_and_show(own, bench, id);
}

/* So that a copy lies as its original does, even where that has no position. */
static bool pin_copies(const board *own, model_text *clip)
{
    arena memory = {0};
    key_change *changes = ARENA_NEW(&memory, key_change, own->plan.count + 1);
    size_t count = 0;
    for (size_t i = 0; changes && i < own->plan.count; i++) {
        const section_look *shown = &own->plan.pieces[i].shown;
        throng_point ends[2];
        const text_section *copy = model_text_find(clip, span_of(shown->node.name));
        if (copy && own->plan.pieces[i].selected && shown->place_key &&
            !text_entry_named(copy, shown->place_key))
            changes[count++] = (key_change){
                copy->id, shown->place_key,
                coordinates_write(&memory, piece_place(&own->plan, &own->plan.pieces[i], ends))};
    }
    const bool done = changes && (!count || model_text_set_many(clip, changes, count));
    arena_free(&memory);
    return done;
}

/* For the caller to free. NULL if nothing is selected, or memory runs out. */
static char *selection_text(const board *own, const workbench *bench)
{
    const section_ids *chosen = &bench->selection;
    char *text = chosen->count ? sections_copy(bench->ini, chosen->items, chosen->count) : NULL;
    if (!text)
        return NULL;
    model_text *clip =
        model_text_create(span_of(text), model_text_kinds(bench->ini), &(throng_error){0});
    free(text);
    text = clip && pin_copies(own, clip)
               ? strndup(model_text_bytes(clip).start, model_text_bytes(clip).length)
               : NULL;
    model_text_destroy(clip);
    return text;
}

static void say_count(workbench *bench, const char *deed, size_t count)
{
    workbench_say(bench, "%s %zu section%s", deed, count, count == 1 ? "" : "s");
}

/* A copy opens with this, its model's time unit and a blank line, none of which is pasted. */
static const char unit_note[] = "; time_unit = ";

/* That of the model which the text is from; empty if it does not tell, or brings it to an empty
 * one. */
static span time_unit_in(const char *text, const model_text *ini, arena *memory)
{
    if (strncmp(text, unit_note, strlen(unit_note)) == 0)
        return span_name(span_of(text + strlen(unit_note)));
    model_text *clip = model_text_create(span_of(text), model_text_kinds(ini), &(throng_error){0});
    const char *unit =
        clip && model_text_count(ini) && model_text_find(clip, span_of(throng_run_kind.name))
            ? span_copy(memory, time_unit_of(clip))
            : NULL;
    model_text_destroy(clip);
    return span_of(unit ? unit : "");
}

/* Bare numbers, `now` and rates all go by the unit, and only a formula's author can tell which of
 * its numbers are times. */
static bool has_our_time_unit(model_text *ini, const char *pasted)
{
    arena memory = {0};
    const span theirs = time_unit_in(pasted, ini, &memory), ours = time_unit_of(ini);
    const bool has =
        !theirs.length || names_alike(theirs, ours) ||
        model_text_refuse(ini,
                          "Not pasted: its times are in %.*s, and this model's in %.*s\n"
                          "  set [run] time_unit to %.*s, or paste it in the text and add units",
                          SHOWN(theirs), SHOWN(ours), SHOWN(theirs));
    arena_free(&memory);
    return has;
}

bool board_copy(board *own, ui *face, workbench *bench)
{
    char *text = selection_text(own, bench);
    correction scratch = {.ini = bench->ini};
    const span noted = correction_print(&scratch, "%s%.*s\n\n%s", unit_note,
                                        WHOLE(time_unit_of(bench->ini)), text ? text : "");
    const bool done = text && !scratch.lacks_memory && ui_copy(face, noted);
    correction_discard(&scratch);
    free(text);
    if (done)
        say_count(bench, "Copied", bench->selection.count);
    return done;
}

/* Whether a selected symbol that has been shifted would lie on one that is not. */
static bool would_cover(const board *own, box whole, throng_point shift)
{
    whole.x += shift.x * own->plan.onto.scale;
    whole.y += shift.y * own->plan.onto.scale;
    for (size_t node = 0; node < own->plan.scenery.node_count; node++)
        if (!own->plan.of_node[node]->selected &&
            board_band_takes(own, box_inset(whole, -8, -NODE_HEIGHT / 2.0),
                             own->plan.of_node[node]))
            return true;
    return false;
}

static throng_point shift_for_paste(const board *own, const point *at)
{
    enum { MOST_TRIES = 400 };
    const box whole = board_selection_box(own);
    const double scale = own->plan.onto.scale, drop = 6 * board_step(own);
    throng_point shift = {0, 0};
    if (at)
        shift = board_snap(own,
                           (throng_point){(at->x - box_centre(whole).x) / scale,
                                          (at->y - box_centre(whole).y) / scale},
                           false);
    const bool is_on_original = fabs(shift.x * scale) < whole.width / 2 + 20 &&
                                fabs(shift.y * scale) < whole.height / 2 + 20;
    if (!is_on_original)
        return shift;
    shift = (throng_point){0, 0};
    for (int i = 0; i < MOST_TRIES && would_cover(own, whole, shift); i++)
        shift.y += drop * ceil((whole.height + 1) / scale / drop / 2);
    if (shift.y == 0 && !own->plan.scenery.node_count)
        shift.y = board_step(own);
    return shift;
}

void board_paste(board *own, workbench *bench, const char *text, const point *at)
{
    if (!workbench_report(bench, has_our_time_unit(bench->ini, text)))
        return;
    section_ids pasted = {0};
    model_text_begin(bench->ini, "paste");
    bool done =
        sections_paste(bench->ini, span_of(text), bench->inside, (throng_point){0, 0}, &pasted);
    if (done) {
        workbench_select(bench, pasted.items, pasted.count);
        board_follow(own, bench);
        done = board_shift_selection(own, bench, shift_for_paste(own, at));
    }
    const network_drawing *network = &own->plan.network;
    if (board_conclude(own, bench, done)) {
        say_count(bench, "Pasted", pasted.count);
        const piece *first = plan_layout_find(&own->plan, pasted.items[0]);
        if (first && !box_overlaps(drawing_box(network, board_selection_box(own)), network->window))
            board_show(own, first, false);
    }
    free(pasted.items);
}

void board_duplicate(board *own, workbench *bench)
{
    char *text = selection_text(own, bench);
    if (text)
        board_paste(own, bench, text, NULL);
    free(text);
}

/* One that stays, and gives a share of something to a selected one. */
static section_id sharer_with_selection(const board *own)
{
    for (size_t i = 0; i < own->plan.ties.count; i++) {
        const tie *each = &own->plan.ties.items[i];
        const piece *from = plan_layout_find(&own->plan, each->written_in);
        const piece *to = plan_layout_find(&own->plan, each->to);
        if (each->type == TIE_FLOW && each->share.length && from && !from->selected && to &&
            to->selected)
            return from->id;
    }
    return NO_SECTION;
}

void board_delete(board *own, workbench *bench)
{
    const size_t count = bench->selection.count;
    if (own->chosen_link) {
        board_unlink(own, bench, own->chosen_link - 1);
    } else if (count) {
        const section_id sharer = sharer_with_selection(own);
        model_text_begin(bench->ini, "delete");
        if (!board_conclude(own, bench, sections_delete(bench->ini, bench->selection.items, count)))
            return;
        const text_section *changed = model_text_section(bench->ini, sharer);
        if (changed)
            workbench_say(bench, "Deleted, and the other shares of %.*s have grown to add up",
                          SHOWN(changed->name));
        else
            say_count(bench, "Deleted", count);
    }
}

void board_group(board *own, workbench *bench)
{
    const throng_point centre =
        board_snap(own, metres_at(&own->plan, box_centre(board_selection_box(own))), false);
    model_text_begin(bench->ini, "make a subnet");
    const section_id id =
        sections_group(bench->ini, bench->selection.items, bench->selection.count, centre);
    if (!board_conclude(own, bench, id))
        return;
    select_and_show(own, bench, id);
    workbench_say(bench, "Its template is now in the palette\ndouble-click it to see its parts");
}

/* Not what is on the shelf, which one would not think to find in a copy, or to lose. */
void board_select_all(board *own, workbench *bench)
{
    section_ids all = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < own->plan.count; i++)
        if (own->plan.pieces[i].shown.form != FORM_CHIP)
            listed = ARRAY_PUSH(all, own->plan.pieces[i].id);
    workbench_select(bench, all.items, all.count);
    free(all.items);
    board_follow(own, bench);
}

bool board_enter(board *own, workbench *bench, section_id id)
{
    const text_section *section = model_text_section(bench->ini, id);
    const text_section *plan =
        section->kind == &throng_template_kind ? section : template_of(bench->ini, section);
    if (!plan)
        return false;
    bench->inside = plan->id;
    workbench_select(bench, &bench->inside, 1);
    board_follow(own, bench);
    return true;
}
