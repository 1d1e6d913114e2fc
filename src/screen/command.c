/* The commands' words and keys, and the run control behind the simplest. */
#include "screen/command.h"

#include "base/array.h"
#include "base/compare.h"

#include <ctype.h>
#include <math.h>

/* As multiples of the model's own pace. */
static const double slowest = 1024, fastest = 1.0 / (1 << 20);

// clang-format off
static const command_def commands[COMMAND_NONE] = {
    [COMMAND_GO] = {"Go", "space", "Goes on, or pauses", {' ', 'p'}},
    [COMMAND_STEP] = {"Step", "S", "Pauses; from a pause, runs one instant", {'s', '.'}},
    [COMMAND_GO_FOR] = {"Go for", "G", "Runs for the time beside it, then pauses", {'g'}},
    [COMMAND_RESET] = {"Reset", "R", "Goes back to time 0, paused", {'r'}},
    [COMMAND_SLOWER] = {"Slower", "−", "Halves the speed", {'-'}},
    [COMMAND_FASTER] = {"Faster", "+", "Doubles the speed", {'+', '='}},
    [COMMAND_DEFAULT_SPEED] = {"Default", "D", "Returns to the model's pace", {'d', '0'}},
    [COMMAND_SCAN] = {"Scan", "K", "Shows each state, with no moving items", {'k'}},
    [COMMAND_FULL_SPEED] = {"Full speed", "F", "Runs flat out, and skips states", {'f'}},
    [COMMAND_NO_DISPLAY] = {"No display", "N", "Runs flat out, and draws only when it stops", {'n'}},
    [COMMAND_PLOTS] = {"Plots", "M", "Chooses metrics to plot", {'m', '/'}},
    [COMMAND_VIEW] = {"View", "V", "Chooses how the model is drawn", {'v'}},
    [COMMAND_SETTINGS] = {"Settings", "E", "Edits the limits and the timing", {'e', ','}},
    [COMMAND_HELP] = {"Help", "?", "Shows the keys", {'?', KEY_HELP}},
    [COMMAND_DEBUGGER] = {"Debugger", "Enter", "Takes any command, and shows the answers", {KEY_ENTER}},
    [COMMAND_LANES] = {"Lanes", "U", "Shows who runs, and who waits for a lock", {'u'}},
    [COMMAND_INSPECTOR] = {"Inspector", "I", "Shows what was last clicked", {'i'}},
    [COMMAND_CHARACTERS] = {"CHAR", "C", "Switches the grid between PIX and CHAR", {'c'}},
    [COMMAND_HEAT_MAP] = {"Heat map", "H", "Shows the next field as the heat map", {'h'}},
    [COMMAND_TURN] = {"Turn", "T", "Looks from above, the south or the west", {'t'}},
    [COMMAND_SLICE] = {"Slice", "Y", "Shows one slice, or all of the water", {'y'}},
    [COMMAND_LAST_SLICE] = {"Previous", "[", "Slices higher, further north or further west", {'[', '<'}},
    [COMMAND_NEXT_SLICE] = {"Next", "]", "Slices deeper, further south or further east", {']', '>'}},
    [COMMAND_AVERAGE] = {"Average state", "A", "Shows a network's means, or the moment", {'a'}},
    [COMMAND_LABELS] = {"Labels", "L", "Turns labels on or off", {'l'}},
    [COMMAND_FOLLOW] = {"Follow", "O", "Keeps what was clicked in view", {'o'}},
    [COMMAND_ZOOM_IN] = {"Zoom in", "Z", "Zooms in", {'z', KEY_PAGE_UP}},
    [COMMAND_ZOOM_OUT] = {"Zoom out", "X", "Zooms out", {'x', KEY_PAGE_DOWN}},
    [COMMAND_FIT] = {"Fit", "Home", "Fits the view; again, the whole grid", {KEY_HOME, 'w'}},
    [COMMAND_BACK] = {"Close", "Esc", "Closes this panel; twice more, quits", {KEY_ESCAPE}},
    [COMMAND_QUIT] = {"Quit", "Q", "Ends the run and closes the window", {'q', '\033'}},
};
// clang-format on

const command_def *command_describe(command order)
{
    return &commands[order];
}

static bool may_repeat(command order)
{
    return order == COMMAND_STEP || order == COMMAND_SLOWER || order == COMMAND_FASTER ||
           order == COMMAND_ZOOM_IN || order == COMMAND_ZOOM_OUT || order == COMMAND_LAST_SLICE ||
           order == COMMAND_NEXT_SLICE;
}

command command_for_key(int32_t key)
{
    for (command order = 0; key && order < COMMAND_NONE; order++)
        for (size_t i = 0; i < COUNT_OF(commands[order].keys); i++)
            if (commands[order].keys[i] == key)
                return order;
    return COMMAND_NONE;
}

command command_for_input(const input *event)
{
    if (event->type == INPUT_KEY && event->key < KEY_LEFT)
        return event->key == 'c' || event->key == 'q' ? COMMAND_QUIT : COMMAND_NONE;
    if (event->type != INPUT_KEY && event->type != INPUT_TEXT)
        return COMMAND_NONE;
    const command order = command_for_key(
        event->type == INPUT_KEY ? event->key : tolower((unsigned char)event->text[0]));
    return !event->repeated || may_repeat(order) ? order : COMMAND_NONE;
}

bool command_is_available(command order, throng_engine engine, throng_run_state state)
{
    const bool needs_instants =
        order == COMMAND_STEP || order == COMMAND_FULL_SPEED || order == COMMAND_NO_DISPLAY;
    return order != COMMAND_NONE && (order > COMMAND_GO_FOR || state != THRONG_ENDED) &&
           (!needs_instants || engine != THRONG_REALTIME);
}

void command_obey(command order, throng_sim *sim)
{
    const throng_sim_def *settings = throng_sim_settings(sim);
    const throng_progress progress = throng_progress_of(sim);
    const double pace = progress.pace, own = settings->pace;
    if (!command_is_available(order, settings->engine, progress.state))
        return;
    if (order == COMMAND_GO)
        (progress.state == THRONG_PAUSED ? throng_resume : throng_pause)(sim);
    else if (order == COMMAND_STEP)
        (progress.state == THRONG_PAUSED ? throng_step_instant : throng_pause)(sim);
    else if (order == COMMAND_SLOWER)
        throng_set_pace(sim, pace > 0 ? fmin(2 * pace, fmax(pace, slowest * own)) : own);
    else if (order == COMMAND_FASTER)
        throng_set_pace(sim, clamp(pace, pace / 2, fastest * own));
    else if (order == COMMAND_DEFAULT_SPEED || order == COMMAND_FULL_SPEED)
        throng_set_pace(sim, order == COMMAND_FULL_SPEED ? 0 : own);
}
