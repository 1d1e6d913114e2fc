/* Passes each input to the dialog, the run or the panes, and notes what it may have changed. */
#include "editor/builder_state.h"

#include <string.h>

/* Fields before the board, whose keys are plain letters. */
static const zone input_order[] = {ZONE_MENU,     ZONE_INPUTS,  ZONE_RESULTS, ZONE_TREE,
                                   ZONE_FINDINGS, ZONE_PALETTE, ZONE_TABS,    ZONE_MIDDLE};

static bool is_editing(const builder *own)
{
    return !own->at_home && !own->preview;
}

static void run_pass(builder *own, const input *event)
{
    ui *face = &own->face;
    project *work = &own->work;
    builder_fit(own);
    const box window = own->layout.zones[ZONE_PAGE];
    ui_begin_input(face, event);
    if (own->open) {
        builder_run_dialog(own, window);
    } else {
        if (is_editing(own))
            forms_begin_input(face, &work->bench, work->bench.sheets);
        builder_run_edges(own);
        for (size_t i = 0; i < COUNT_OF(input_order); i++)
            builder_run_zone(own, input_order[i]);
    }
    ui_end_input(face);
    project_follow(work);
    project_follow_typing(work, face->focused);
}

void builder_run_blank_pass(builder *own)
{
    run_pass(own, &(input){.type = INPUT_NONE});
}

void builder_commit(builder *own)
{
    if (!is_editing(own) || own->open)
        return;
    forms_commit(&own->work.bench, own->work.bench.sheets);
    ui_focus(&own->face, NULL);
    ui_menu_close(&own->face);
    builder_run_blank_pass(own);
}

static void run_asked_action(builder *own)
{
    const action what = own->asked_for;
    own->asked_for = ACTION_NONE;
    if (what >= ACTION_OPEN_FILE)
        builder_leave_work(own, what, NULL);
    else
        action_run(own, what);
}

/* For a key or a file that no pane has taken. */
static void obey_leftover(builder *own, const input *left)
{
    const bool is_key = left->type == INPUT_KEY;
    const bool searches = is_key && left->key == 'f' && own->work.tab == TAB_GRID;
    if (left->type == INPUT_DROP) {
        builder_commit(own);
        builder_leave_work(own, ACTION_OPEN_FILE, input_text(left));
    } else if (is_editing(own) && is_key && left->key >= '1' && left->key < '1' + TABS) {
        builder_commit(own);
        own->work.tab = (size_t)(left->key - '1');
    } else if (is_editing(own) && searches) {
        builder_commit(own);
        own->work.tab = TAB_BOARD;
        run_pass(own, left);
    } else if (is_editing(own) && is_key && left->key == KEY_F2) {
        builder_commit(own);
        forms_seek_name(own->work.bench.sheets);
    } else if (is_key && left->key == KEY_ESCAPE && own->at_home) {
        action_run(own, ACTION_HOME);
    } else {
        action_run(own, action_for_input(left));
    }
}

static void obey_while_running(builder *own, const input *event, input scaled)
{
    const action what = action_for_input(event);
    const bool is_pointer = event->type >= INPUT_MOVE && event->type <= INPUT_WHEEL;
    const widget_id hovered = own->face.hovered;
    if (event->type == INPUT_DROP ||
        (what && what != ACTION_HELP && action_is_allowed(own, what))) {
        obey_leftover(own, event);
        return;
    }
    if (is_pointer)
        run_pass(own, &scaled);
    if (is_pointer && (event->type != INPUT_MOVE || own->face.hovered != hovered))
        own->outdated |= 1U << ZONE_MENU;
    input shifted = *event;
    shifted.at.y -= builder_run_top(own);
    painter_obey(preview_run_painter(own->preview), shifted);
    run_asked_action(own);
}

/* All that several panes show. */
typedef struct {
    uint64_t revision, selections, revelations;
    section_id inside;
} bench_state;

static bench_state state_of(const workbench *bench)
{
    return (bench_state){bench->ini ? model_text_revision(bench->ini) : 0, bench->selections,
                         bench->revelations, bench->inside};
}

static bool is_same_state(bench_state a, bench_state b)
{
    return a.revision == b.revision && a.selections == b.selections &&
           a.revelations == b.revelations && a.inside == b.inside;
}

/* The pointer alone changes only the panes that it is over, has left or holds. */
static void follow_pointer(builder *own, const input *event)
{
    const ui *face = &own->face;
    const bench_state before = state_of(&own->work.bench);
    const widget_id hovered = face->hovered, hint = widget_named(face->hint);
    const widget_id notice = widget_named(own->work.bench.notice);
    run_pass(own, event);
    if (event->type == INPUT_WHEEL)
        builder_run_blank_pass(own);

    const zone_set under = builder_zones_over(own, box_around(face->pointer, 8, 8));
    const bool stirs = face->hovered != hovered || face->pressed || event->type == INPUT_WHEEL;
    if (stirs || (is_editing(own) && !own->open))
        own->outdated |= under | own->under_pointer | own->held;
    own->under_pointer = under;
    if (widget_named(face->hint) != hint || widget_named(own->work.bench.notice) != notice)
        own->outdated |= 1U << ZONE_STATUS;
    if (!is_same_state(before, state_of(&own->work.bench)))
        own->outdated = ALL_ZONES;
    if (is_editing(own) && !own->open && !own->held && !face->pressed)
        builder_watch_disk(own, own->pointed_at);
}

bool builder_follow_drag(builder *own, double now)
{
    const point at = own->face.pointer;
    if (!is_editing(own) || own->open || own->work.tab != TAB_BOARD || !own->face.has_pointer ||
        !board_scroll_at_edge(own->work.drawing, at, now))
        return false;
    follow_pointer(own, &(input){.type = INPUT_MOVE, .at = at, .alt = own->holds_alt});
    own->outdated |= 1U << ZONE_MIDDLE;
    return true;
}

static bool is_press(const input *event)
{
    return event->type == INPUT_PRESS || event->type == INPUT_MIDDLE_PRESS ||
           event->type == INPUT_RIGHT_PRESS;
}

void builder_obey(builder *own, const input *event)
{
    input scaled = *event;
    scaled.at = (point){event->at.x / own->layout.scale, event->at.y / own->layout.scale};
    own->pointed_at = seconds_now();
    if (own->preview) {
        obey_while_running(own, event, scaled);
        if (own->preview && preview_run_is_over(own->preview))
            builder_end_run(own);
    } else if (event->type == INPUT_MOVE || event->type == INPUT_WHEEL) {
        own->holds_alt = event->alt;
        follow_pointer(own, &scaled);
        return;
    } else {
        const bool was_modal = own->open;
        if (is_press(event) || event->type >= INPUT_KEY) {
            own->work.bench.notice[0] = '\0';
            own->work.bench.notice_is_refusal = false;
        }
        if (event->type <= INPUT_WHEEL && event->type != INPUT_LEAVE)
            own->held = is_press(event) ? builder_zones_over(own, box_around(scaled.at, 1, 1)) : 0;
        run_pass(own, &scaled);
        const input left = own->face.event;
        if (!was_modal)
            obey_leftover(own, &left);
        run_asked_action(own);
        own->outdated = ALL_ZONES;
    }
    /* Once more, for a field that has lost the focus and for widgets that have moved. */
    if (!own->preview)
        builder_run_blank_pass(own);
}
