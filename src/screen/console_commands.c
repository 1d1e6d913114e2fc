/* Turns commands into run control and into the options of views. */
#include "screen/camera_input.h"
#include "screen/console.h"
#include "screen/viewpoint_commands.h"
#include "throng/contention.h"

static const double zoom_step = 1.4;

static panel panel_of(command order)
{
    static const panel panels[COMMAND_NONE + 1] = {
        [COMMAND_PLOTS] = PANEL_PLOTS,        [COMMAND_VIEW] = PANEL_VIEW,
        [COMMAND_SETTINGS] = PANEL_SETTINGS,  [COMMAND_HELP] = PANEL_HELP,
        [COMMAND_DEBUGGER] = PANEL_DEBUGGER,  [COMMAND_LANES] = PANEL_LANES,
        [COMMAND_INSPECTOR] = PANEL_INSPECTOR};
    return panels[order];
}

bool console_allows(const console *desk, command order)
{
    const watched_run *run = desk->run;
    if (command_turns(order))
        return throng_scenery_of(run->sim)->relief.depth > 1;
    /* A debugger has moves of its own, and nobody else may compile a time in its model. */
    if (console_debugs(desk) &&
        (order <= COMMAND_RESET || order == COMMAND_NO_DISPLAY || order == COMMAND_SETTINGS))
        return false;
    switch (order) {
    case COMMAND_DEBUGGER:
        return console_debugs(desk);
    case COMMAND_RESET:
        return run->options->reload;
    case COMMAND_SCAN:
        return throng_station_count(throng_scenery_of(run->sim)) > 0;
    case COMMAND_AVERAGE:
        return scene_network(run->picture);
    case COMMAND_CHARACTERS:
        return scene_grid(run->picture);
    case COMMAND_LANES:
        return throng_is_metered(run->sim);
    case COMMAND_HEAT_MAP:
        return throng_scenery_of(run->sim)->ground_count > 0;
    default:
        return command_is_available(order, throng_sim_settings(run->sim)->engine,
                                    desk->progress.state);
    }
}

bool console_has_on(const console *desk, command order)
{
    const grid_view *grid = scene_grid(desk->run->picture);
    const network_view *network = scene_network(desk->run->picture);
    switch (order) {
    case COMMAND_DEFAULT_SPEED:
        return desk->progress.pace == throng_sim_settings(desk->run->sim)->pace;
    case COMMAND_SCAN:
        return player_settings_of(feed_player(desk->run->source)).scan;
    case COMMAND_FULL_SPEED:
        return desk->progress.pace == 0 && !desk->blind;
    case COMMAND_NO_DISPLAY:
        return desk->blind;
    case COMMAND_GO_FOR:
        return desk->stop_at != THRONG_NEVER;
    case COMMAND_CHARACTERS:
        return grid && grid->options.characters;
    case COMMAND_AVERAGE:
        return network && network_view_options(network).average;
    case COMMAND_LABELS:
        return network ? network_view_options(network).labels : grid && !grid->options.unlabelled;
    case COMMAND_SLICE:
        return desk->focus.viewpoint.slice > 0;
    case COMMAND_FOLLOW:
        return desk->follows;
    default:
        return panel_of(order) != PANEL_NONE && desk->open == panel_of(order);
    }
}

static void go_for(console *desk)
{
    const bool on_its_way = desk->stop_at != THRONG_NEVER && desk->progress.state != THRONG_PAUSED;
    player *show = feed_player(desk->run->source);
    const bool halted = player_halt_time(show) != THRONG_NEVER;
    const throng_time now = halted       ? player_halt_time(show)
                            : on_its_way ? desk->stop_at
                                         : desk->progress.now;
    if (desk->stride <= 0)
        return;
    const throng_time end = desk->stride < THRONG_NEVER - now ? now + desk->stride : THRONG_NEVER;
    if (halted && player_halt_before(show, end))
        return;
    desk->stop_at = end;
    throng_pause_at(desk->run->sim, desk->stop_at);
    throng_resume(desk->run->sim);
}

/* The model is ahead of the picture, so a pause stops both, and steps first use up that lead. */
static void pause_or_go(console *desk, command order)
{
    player *show = feed_player(desk->run->source);
    const bool paused = desk->progress.state == THRONG_PAUSED;
    if (order == COMMAND_STEP && paused && player_step(show))
        return;
    command_obey(order, desk->run->sim);
    if (desk->progress.state == THRONG_PACED)
        player_freeze(show);
    else
        player_release(show);
}

static void control_run(console *desk, command order)
{
    player *show = feed_player(desk->run->source);
    player_settings settings = player_settings_of(show);
    const bool was_on = console_has_on(desk, order);
    if (order == COMMAND_GO || order == COMMAND_STEP)
        pause_or_go(desk, order);
    else
        command_obey(order, desk->run->sim);
    feed_nudge(desk->run->source);
    if (order == COMMAND_SCAN || order == COMMAND_DEFAULT_SPEED) {
        settings.scan = order == COMMAND_SCAN && !was_on;
        player_configure(show, settings);
    }
    if (order == COMMAND_GO_FOR) {
        go_for(desk);
    } else if (order == COMMAND_RESET) {
        console_reset(desk, &desk->limits);
    } else if (order == COMMAND_NO_DISPLAY) {
        console_set_pace(desk, was_on ? desk->pace : 0);
        desk->blind = !was_on;
    } else if (order >= COMMAND_SLOWER && order != COMMAND_SCAN) {
        console_set_pace(desk, throng_progress_of(desk->run->sim).pace);
    }
}

static void switch_option(console *desk, command order)
{
    const bool on = !console_has_on(desk, order);
    grid_view *grid = scene_grid(desk->run->picture);
    network_view *network = scene_network(desk->run->picture);
    if (order == COMMAND_FOLLOW)
        desk->follows = on;
    if (grid) {
        grid->options.follows = desk->follows;
        grid->options.characters ^= order == COMMAND_CHARACTERS;
        grid->options.unlabelled = order == COMMAND_LABELS ? !on : grid->options.unlabelled;
    }
    if (network) {
        network_options options = network_view_options(network);
        options.average ^= order == COMMAND_AVERAGE;
        options.labels ^= order == COMMAND_LABELS;
        network_view_configure(network, options);
    }
    desk->outdated = SCENE_ALL;
}

void console_obey(console *desk, command order)
{
    desk->progress = throng_progress_of(desk->run->sim);
    if (!console_allows(desk, order))
        return;
    if (order <= COMMAND_NO_DISPLAY) {
        control_run(desk, order);
    } else if (panel_of(order) != PANEL_NONE) {
        desk->open = desk->open == panel_of(order) ? PANEL_NONE : panel_of(order);
    } else if (order == COMMAND_HEAT_MAP) {
        const size_t choices = throng_scenery_of(desk->run->sim)->ground_count + 1;
        desk->focus.ground = (desk->focus.ground + 1) % choices;
        console_refocus(desk);
    } else if (command_turns(order)) {
        desk->focus.viewpoint =
            viewpoint_after(throng_scenery_of(desk->run->sim), desk->focus.viewpoint, order);
        console_refocus(desk);
    } else if (order <= COMMAND_FOLLOW) {
        switch_option(desk, order);
    } else if (order == COMMAND_FIT) {
        camera_fit(desk);
    } else if (order <= COMMAND_ZOOM_OUT) {
        camera_zoom(desk, order == COMMAND_ZOOM_IN ? zoom_step : 1 / zoom_step, NULL);
    } else if (order == COMMAND_BACK && !desk->may_quit) {
        /* People press it to be rid of whatever is there, and should not lose the run by that. */
        desk->may_quit = desk->open == PANEL_NONE;
        desk->open = PANEL_NONE;
        if (desk->may_quit)
            throng_error_set(&desk->complaint, THRONG_BAD_MODEL, "Press Esc again to %s",
                             desk->run->options->is_in_builder ? "go back to editing" : "quit");
    } else {
        desk->quits = true;
    }
}
