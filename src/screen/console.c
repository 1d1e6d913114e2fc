/* Follows the run from frame to frame, and carries the viewer's choices over to the next run. */
#include "screen/console.h"

#include "draw/charts.h"
#include "throng/contention.h"

/* Seconds without a keyframe, renewed at each frame while there is no display. */
static const double dark_rest = 10;

static player *player_of(const console *desk)
{
    return feed_player(desk->run->source);
}

static void start(console *desk, watched_run *replaced, double pace, bool paused)
{
    throng_sim *sim = desk->run->sim;
    throng_set_focus(sim, &desk->focus);
    throng_set_pace(sim, pace);
    throng_pause_at_breaks(sim);
    if (paused)
        throng_pause(sim);
    desk->progress = throng_progress_of(sim);
    desk->stop_at = THRONG_NEVER;
    desk->outdated = SCENE_ALL;
    feed_frame(desk->run->source, seconds_now());
    if (!console_debugs(desk))
        watched_release(desk->run, replaced);
}

void console_open(console *desk, watched_run *run, bool paused)
{
    *desk = (console){.run = run, .pace = throng_sim_settings(run->sim)->pace, .focus = run->usual};
    desk->focus.recalls = true;
    desk->open = throng_is_metered(run->sim) ? PANEL_LANES : PANEL_NONE;
    desk->on_network = !scene_grid(run->picture);
    start(desk, NULL, desk->pace, paused);
    if (console_debugs(desk)) {
        desk->open = PANEL_DEBUGGER;
        desk->quits = !debug_link_start(run->options->debugged, run);
    }
}

const throng_result *console_close(console *desk)
{
    throng_keyframe_free(desk->afterword);
    debug_link *link = desk->run->options->debugged;
    if (link) {
        watched_finish(desk->run);
        debug_link_stop(link);
        return NULL;
    }
    throng_interrupt(desk->run->sim);
    if (desk->next)
        watched_finish(desk->next);
    return watched_finish(desk->run);
}

/* ---- Reset ---- */

static void carry_over_plots(throng_focus *focus, const throng_sim *from, throng_sim *to)
{
    size_t kept = 0;
    for (size_t i = 0; i < focus->plot_count; i++) {
        const plot_name name =
            plot_name_of(throng_metric_describe(from, focus->plots[i].metric), false);
        focus->plots[kept].histogram = focus->plots[i].histogram;
        kept += throng_metric_find(to, name.text, &focus->plots[kept].metric);
    }
    focus->plot_count = kept;
}

static void carry_over_view(scene *from, scene *to)
{
    if (scene_grid(from))
        scene_grid(to)->options = scene_grid(from)->options;
    const network_view *old = scene_network(from);
    if (!old)
        return;
    network_options options = network_view_options(old);
    options.has_marked = false;
    network_view_configure(scene_network(to), options);
    for (size_t group = 0; group < network_view_group_count(old); group++)
        network_view_fold(scene_network(to), group, network_view_is_folded(old, group));
    network_view_take_camera(scene_network(to), old);
}

static void adopt_next(console *desk)
{
    watched_run *old = desk->run, *fresh = desk->next;
    carry_over_plots(&desk->focus, old->sim, fresh->sim);
    carry_over_view(old->picture, fresh->picture);
    player_configure(feed_player(fresh->source), player_settings_of(player_of(desk)));
    if (desk->focus.target.role < THRONG_ROLE_SERVER)
        desk->focus.target.role = THRONG_ROLE_NONE;

    throng_keyframe_free(desk->afterword);
    desk->afterword = NULL;
    desk->keyframe = NULL;
    desk->result = NULL;
    desk->played = desk->taken = 0;
    desk->refocused = false;
    desk->limits = fresh->overrides;
    desk->run = fresh;
    desk->next = NULL;
    desk->runs++;
    start(desk, old, throng_progress_of(old->sim).pace, !console_debugs(desk));
}

void console_reset(console *desk, const override_list *limits)
{
    desk->wanted_limits = *limits;
    desk->wants_reset = true;
}

/* The caller's hooks deal with one fresh model at a time, so a reset waits for the last to settle.
 */
static void see_to_reset(console *desk)
{
    const watched_phase phase = desk->next ? atomic_load(&desk->next->phase) : WATCHED_LOADING;
    if (phase == WATCHED_READY)
        adopt_next(desk);
    if (phase == WATCHED_REFUSED) {
        desk->complaint = desk->next->error;
        watched_finish(desk->next);
        desk->next = NULL;
    }
    if (desk->wants_reset && !desk->next && atomic_load(&desk->run->phase) >= WATCHED_RUNNING) {
        desk->wants_reset = false;
        desk->next = watched_reload(&desk->wanted_limits, desk->run->options, desk->run->inbox,
                                    &desk->complaint);
    }
}

/* ---- A debugger's moves ---- */

/* The picture goes straight to where the run has stopped, and marks who has stepped. */
static void show_stop(console *desk)
{
    desk->stops_shown = desk->debugging.stops;
    desk->keyframe = NULL;
    desk->outdated = SCENE_ALL;
    player_reset(player_of(desk));
    if (desk->debugging.stepping.role || desk->focus.target.radius == THRONG_BY_KEY)
        console_inspect(desk, desk->debugging.stepping);
    else
        console_inspect(desk, desk->focus.target);
}

static void follow_debugger(console *desk)
{
    debug_link *link = desk->run->options->debugged;
    watched_run *old = desk->run;
    desk->next = debug_link_offer(link);
    if (desk->next) {
        adopt_next(desk);
        watched_finish(old);
        debug_link_accept(link);
    }
    debug_link_read(link, &desk->debugging);
    const throng_run_state state = throng_progress_of(desk->run->sim).state;
    if (desk->stops_shown != desk->debugging.stops &&
        (state == THRONG_PAUSED || state == THRONG_ENDED))
        show_stop(desk);
    desk->quits |= debug_link_is_over(link);
}

/* ---- Frames ---- */

static bool make_afterword(console *desk)
{
    throng_keyframe *frame = throng_keyframe_make(desk->run->sim);
    if (!frame)
        return false;
    throng_keyframe_free(desk->afterword);
    desk->keyframe = desk->afterword = frame;
    desk->keyframes++;
    desk->refocused = false;
    desk->outdated = SCENE_ALL;
    return true;
}

/* A preview borrows from two keyframes, either of which may go in any frame. */
static void follow_keyframes(console *desk)
{
    const player *show = player_of(desk);
    const uint64_t played = player_keyframes_shown(show), taken = player_keyframes_taken(show);
    const bool was_lent = desk->keyframe == &desk->lent.frame;
    const bool news = desk->played != played || desk->taken != taken;
    if ((!news && !was_lent) || !player_keyframe(show))
        return;
    desk->keyframe = preview_of(&desk->lent, player_keyframe(show), player_newest_keyframe(show));
    const bool is_lent = desk->keyframe == &desk->lent.frame;
    const bool looks_ahead =
        is_lent || (desk->focus.target.role != THRONG_ROLE_NONE && !console_report(desk));
    desk->keyframes += desk->played != played || was_lent != is_lent || (news && looks_ahead);
    desk->played = played;
    desk->taken = taken;
}

bool console_advance(console *desk, double now)
{
    if (console_debugs(desk))
        follow_debugger(desk);
    else
        see_to_reset(desk);
    watched_run *run = desk->run;
    const watched_phase phase = atomic_load(&run->phase);
    desk->progress = throng_progress_of(run->sim);
    if (desk->progress.state == THRONG_PAUSED || desk->progress.state == THRONG_ENDED)
        desk->stop_at = THRONG_NEVER;
    if (console_is_dark(desk))
        feed_back_off(run->source, now, dark_rest);
    feed_frame(run->source, now);
    follow_keyframes(desk);
    if (phase >= WATCHED_ENDED && feed_is_over(run->source))
        desk->result = run->result;
    /* A model that cannot start has sent no keyframe. */
    const bool wanting = desk->refocused || !desk->keyframe;
    return !desk->result || !wanting || phase != WATCHED_CONCLUDED || make_afterword(desk);
}

bool console_is_at_rest(const console *desk)
{
    const network_view *network = scene_network(desk->run->picture);
    return !desk->next && feed_is_settled(desk->run->source, desk->progress) &&
           !(network && network_view_blinks(network));
}

bool console_is_dark(const console *desk)
{
    return desk->blind && desk->progress.state == THRONG_RUNNING;
}

throng_time console_clock(const console *desk)
{
    if (console_is_dark(desk) || !desk->keyframe)
        return desk->progress.now;
    return scene_network(desk->run->picture) ? player_clock(player_of(desk)) : desk->keyframe->time;
}

/* ---- Choices ---- */

void console_refocus(console *desk)
{
    throng_set_focus(desk->run->sim, &desk->focus);
    feed_nudge(desk->run->source);
    desk->refocused = true;
    /* A debugger answers even after the end. */
    if (console_debugs(desk))
        throng_keyframe_ask(desk->run->sim);
    /* A frozen player that has no room for the answer would never get it. */
    if (!player_wants_keyframe(player_of(desk)))
        player_release(player_of(desk));
}

void console_inspect(console *desk, throng_target target)
{
    target.serial = desk->focus.target.serial + 1;
    desk->focus.target = target;
    console_refocus(desk);
    network_view *network = scene_network(desk->run->picture);
    if (network) {
        network_options options = network_view_options(network);
        options.has_marked = target.role == THRONG_ROLE_ITEM;
        options.marked = target.key;
        options.has_chosen = target.role >= THRONG_ROLE_SERVER;
        options.chosen_node = target.node;
        options.chosen_server =
            target.role == THRONG_ROLE_SERVER ? target.server : THRONG_NO_SERVER;
        player_track_item(player_of(desk), target.key);
        network_view_configure(network, options);
        desk->outdated |= SCENE_NETWORK;
    }
}

static const throng_report *report_in(const console *desk, const throng_keyframe *frame)
{
    const throng_report *report = frame ? frame->report : NULL;
    return report && report->serial == desk->focus.target.serial ? report : NULL;
}

const throng_report *console_report(const console *desk)
{
    return report_in(desk, desk->keyframe);
}

const throng_report *console_newest_report(const console *desk)
{
    return report_in(desk, player_newest_keyframe(player_of(desk)));
}

void console_set_pace(console *desk, double pace)
{
    if (pace > 0)
        desk->pace = pace;
    desk->blind = false;
    throng_set_pace(desk->run->sim, pace);
    feed_nudge(desk->run->source);
}
