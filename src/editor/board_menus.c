/* The board's menus: about what is under the pointer, of kinds to add, and of keys to link by. */
#include "editor/board_state.h"
#include "editor/correction.h"
#include "editor/mentions.h"
#include "model/loaded.h"
#include "model/targets.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    CHOICE_ADD,
    CHOICE_PASTE,
    CHOICE_SELECT_ALL,
    CHOICE_FIT,
    CHOICE_TIDY,
    CHOICE_RENAME,
    CHOICE_ENTER,
    CHOICE_ROTATE,
    CHOICE_SKETCH,
    CHOICE_REMOVE_CORNER,
    CHOICE_ROW,
    CHOICE_COLUMN,
    CHOICE_GROUP,
    CHOICE_CUT,
    CHOICE_COPY,
    CHOICE_DUPLICATE,
    CHOICE_DELETE,
    /* These have a number too. */
    CHOICE_UNTIE,   /* a tie's index */
    CHOICE_RESERVE, /* a sink's id */
    CHOICE_KIND,    /* a kind's index */
    CHOICE_OFFER,   /* its rank */
    CHOICES
} choice;

enum { MOST_ENTRIES = 160, MOST_UNTIES = 12, LABEL_SIZE = 160 };

/* Start with it zeroed. */
typedef struct {
    menu_entry entries[MOST_ENTRIES];
    char labels[MOST_ENTRIES][LABEL_SIZE];
    size_t count;
    bool rules; /* above the next */
} listing;

static menu_entry *list(listing *all, choice what, size_t number, const char *label,
                        const char *shortcut)
{
    const size_t at = all->count < MOST_ENTRIES ? all->count++ : MOST_ENTRIES - 1;
    snprintf(all->labels[at], LABEL_SIZE, "%s", label);
    all->entries[at] =
        (menu_entry){all->labels[at], shortcut, .tag = (int64_t)(number * CHOICES + what),
                     .ruled = all->rules && at > 0};
    all->rules = false;
    return &all->entries[at];
}

static void open_menu(board *own, ui *face, const listing *all, aim about)
{
    own->asked.about = about;
    own->asked.at = board_to_diagram(own, face->pointer);
    own->asked.plans = own->plans;
    ui_menu_open(face,
                 (menu_def){widget_named("board menu"), box_around(face->pointer, 0, 0), false},
                 all->entries, all->count);
}

static const char *name_of(const board *own, section_id id)
{
    const piece *one = plan_layout_find(&own->plan, id);
    return one ? one->shown.node.name : "another";
}

/* ---- About what is under the pointer ---- */

static bool has_paths(const board *own)
{
    for (size_t node = 0; node < own->plan.scenery.node_count; node++)
        if (piece_is_path(own->plan.of_node[node]))
            return true;
    return false;
}

static void list_for_ground(listing *all, const board *own, const ui *face)
{
    list(all, CHOICE_ADD, 0, "Add here…", "Double-click");
    list(all, CHOICE_PASTE, 0, "Paste here", "Ctrl+V")->disabled = !face->clipboard;
    list(all, CHOICE_SELECT_ALL, 0, "Select all", "Ctrl+A");
    all->rules = true;
    list(all, CHOICE_FIT, 0, "Fit in the window", "F");
    menu_entry *tidy = list(all, CHOICE_TIDY, 0, "Lay out afresh", NULL);
    tidy->disabled = has_paths(own);
    tidy->hint = tidy->disabled ? "Not with paths, whose lengths follow from the plan"
                                : "Takes the positions away, so that the links decide them";
}

static void list_unties(listing *all, const board *own, section_id id)
{
    all->rules = true;
    for (size_t i = 0, listed = 0; i < own->plan.ties.count && listed < MOST_UNTIES; i++) {
        const tie *each = &own->plan.ties.items[i];
        if (each->from != id && each->to != id)
            continue;
        char label[LABEL_SIZE];
        snprintf(label, sizeof label, "Unlink %.*s (%.*s)",
                 SHOWN(span_of(name_of(own, each->from == id ? each->to : each->from))),
                 SHOWN(each->key));
        list(all, CHOICE_UNTIE, i, label, NULL);
        listed++;
    }
}

static void list_for_selection(listing *all, const board *own, const workbench *bench, aim about)
{
    const piece *one = board_sole(own);
    const text_section *section = one ? model_text_section(bench->ini, one->id) : NULL;
    if (about.type == AIM_CORNER)
        list(all, CHOICE_REMOVE_CORNER, 0, "Remove this corner", "Double-click");
    if (one && (section->kind == &throng_template_kind || template_of(bench->ini, section)))
        list(all, CHOICE_ENTER, 0, "Show the template's parts", "Double-click");
    if (one)
        list(all, CHOICE_RENAME, 0, one->shown.ornament.text ? "Change the words" : "Rename", "F2");
    if (one && (piece_is_path(one) || piece_takes_outline(one)))
        list(all, CHOICE_SKETCH, 0, piece_is_path(one) ? "Sketch its course" : "Sketch its outline",
             NULL);
    if (board_selection_box(own).width > 0)
        list(all, CHOICE_ROTATE, 0, "Rotate", "R");
    if (!one) {
        list(all, CHOICE_ROW, 0, "Line up in a row", NULL);
        list(all, CHOICE_COLUMN, 0, "Line up in a column", NULL);
        list(all, CHOICE_GROUP, 0, "Make a subnet", "Ctrl+G");
    }
    all->rules = true;
    list(all, CHOICE_CUT, 0, "Cut", "Ctrl+X");
    list(all, CHOICE_COPY, 0, "Copy", "Ctrl+C");
    list(all, CHOICE_DUPLICATE, 0, "Duplicate", "Ctrl+D");
    list(all, CHOICE_DELETE, 0, "Delete", "Delete");
    if (one)
        list_unties(all, own, one->id);
}

static void list_for_link(listing *all, const board *own, const workbench *bench, size_t link)
{
    const tie *flow = board_tie_of(own, link);
    list(all, CHOICE_DELETE, 0, "Remove the link", "Delete");
    all->rules = true;
    if (!flow || flow->type != TIE_FLOW || !span_is(flow->key, "to") ||
        !kind_find_key(model_text_section(bench->ini, flow->from)->kind, span_of("route.a")))
        return;
    for (size_t node = 0; node < own->plan.scenery.node_count; node++) {
        const piece *sink = own->plan.of_node[node];
        if (sink->shown.node.type != THRONG_NODE_SINK)
            continue;
        char label[LABEL_SIZE];
        snprintf(label, sizeof label, "Only for items bound for %.*s",
                 SHOWN(span_of(sink->shown.node.name)));
        list(all, CHOICE_RESERVE, sink->id, label, NULL)->hint =
            "A source's `destinations` say where its items are bound";
    }
}

void board_ask_about(board *own, ui *face, workbench *bench, aim about)
{
    const piece *one = plan_layout_find(&own->plan, about.id);
    if (about.type == AIM_LINK || (one && !one->selected))
        workbench_select(bench, &about.id, one != NULL);
    board_follow(own, bench);
    listing all = {0};
    if (about.type == AIM_LINK) {
        own->chosen_link = about.index + 1;
        list_for_link(&all, own, bench, about.index);
    } else if (one) {
        list_for_selection(&all, own, bench, about);
    } else {
        list_for_ground(&all, own, face);
    }
    open_menu(own, face, &all, about);
}

/* ---- Kinds and keys ---- */

/* As `to` has it; where there is no such key, what reads signals. */
static bool may_follow(const text_section *from, const throng_section_kind *kind)
{
    const throng_key_def *onward = kind_find_key(from->kind, span_of("to"));
    if (onward && onward->words)
        return kind_is_among(kind, onward->words);
    for (const throng_key_def *key = kind->keys; key && key->name; key++)
        if ((key->is_equation && key->required && from->kind->bare_metric) ||
            (key->type >= THRONG_KEY_REFERENCE && key->type <= THRONG_KEY_LIST && key->words &&
             kind_is_among(from->kind, key->words)))
            return true;
    return false;
}

void board_ask_kind(board *own, ui *face, const workbench *bench, section_id from)
{
    const throng_section_kind *const *kinds = model_text_kinds(bench->ini);
    const text_section *start = model_text_section(bench->ini, from);
    listing all = {0};
    for (size_t rank = 0; rank < PALETTE_RANKS; rank++) {
        for (size_t i = 0; kinds[i]; i++)
            if (palette_rank(kinds[i]) == rank &&
                (!start || (start->kind && may_follow(start, kinds[i]))))
                list(&all, CHOICE_KIND, i, kinds[i]->name, palette_heading(kinds[i]))->hint =
                    kinds[i]->help;
    }
    if (all.count)
        open_menu(own, face, &all, (aim){AIM_NOTHING, from, 0});
}

void board_ask_key(board *own, ui *face, workbench *bench, section_id from, section_id to)
{
    tie_offer offers[MAX_TIE_OFFERS];
    const size_t count = ties_offer(bench->ini, from, to, offers);
    if (count < 2) {
        board_link(own, bench, from, to, 0);
        return;
    }
    listing all = {0};
    for (size_t rank = 0; rank < count; rank++) {
        const tie_offer *offer = &offers[rank];
        char label[LABEL_SIZE];
        snprintf(label, sizeof label, "%.*s = %.*s",
                 SHOWN(offer->parameter.length ? offer->parameter : span_of(offer->key->name)),
                 SHOWN(span_of(name_of(own, offer->written_in == from ? to : from))));
        list(&all, CHOICE_OFFER, rank, label, name_of(own, offer->written_in))->hint =
            offer->key->help;
    }
    own->asked.other = to;
    open_menu(own, face, &all, (aim){AIM_PIECE, from, 0});
}

/* ---- Obeying ---- */

static void obey_numbered(board *own, workbench *bench, choice what, size_t number)
{
    const aim about = own->asked.about;
    if (what == CHOICE_UNTIE)
        board_untie(own, bench, own->plan.ties.items[number]);
    else if (what == CHOICE_RESERVE)
        board_reserve(own, bench, *board_tie_of(own, about.index), (section_id)number);
    else if (what == CHOICE_OFFER)
        board_link(own, bench, about.id, own->asked.other, number);
    else
        board_place(own, bench, (palette_item){model_text_kinds(bench->ini)[number], NO_SECTION},
                    board_snap(own, metres_at(&own->plan, own->asked.at), false), (aim){0},
                    about.id);
}

static void obey_for_ground(board *own, ui *face, workbench *bench, choice what)
{
    const point at = own->asked.at;
    if (what == CHOICE_ADD) {
        board_ask_kind(own, face, bench, NO_SECTION);
        own->asked.at = at;
    } else if (what == CHOICE_PASTE) {
        board_paste(own, bench, face->clipboard, &at);
    } else if (what == CHOICE_SELECT_ALL) {
        board_select_all(own, bench);
    } else if (what == CHOICE_FIT) {
        board_fit(own);
    } else {
        board_tidy(own, bench);
    }
}

static void obey_for_selection(board *own, ui *face, workbench *bench, choice what)
{
    const aim about = own->asked.about;
    if (what == CHOICE_RENAME)
        board_begin_renaming(own, face, bench, about.id);
    else if (what == CHOICE_ENTER)
        board_enter(own, bench, about.id);
    else if (what == CHOICE_ROTATE)
        board_rotate(own, bench, true);
    else if (what == CHOICE_SKETCH)
        board_begin_sketch(own, bench, about.id);
    else if (what == CHOICE_REMOVE_CORNER)
        board_remove_corner(own, bench, about);
    else if (what == CHOICE_ROW || what == CHOICE_COLUMN)
        board_align(own, bench, what == CHOICE_ROW);
    else if (what == CHOICE_GROUP)
        board_group(own, bench);
    else if (what == CHOICE_DUPLICATE)
        board_duplicate(own, bench);
    else if (what == CHOICE_DELETE || (board_copy(own, face, bench) && what == CHOICE_CUT))
        board_delete(own, bench);
}

void board_obey_menus(board *own, ui *face, workbench *bench)
{
    const menu_entry *chosen = ui_menu_choice(face, widget_named("board menu"));
    if (!chosen || own->asked.plans != own->plans)
        return;
    const choice what = (choice)(chosen->tag % CHOICES);
    if (what >= CHOICE_UNTIE)
        obey_numbered(own, bench, what, (size_t)chosen->tag / CHOICES);
    else if (what >= CHOICE_RENAME)
        obey_for_selection(own, face, bench, what);
    else
        obey_for_ground(own, face, bench, what);
}
