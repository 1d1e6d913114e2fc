/* Turns commands into run control. */
#include "screen/command.h"

#include <math.h>
#include <string.h>

/* As multiples of the model's own pace. */
static const double slowest = 1024, fastest = 1.0 / (1 << 20);

static const command_def commands[COMMAND_NONE] = {
    [COMMAND_PAUSE] = {"Pause", "space", " p"},
    [COMMAND_STEP] = {"Step", "S", "s."},
    [COMMAND_SLOWER] = {"Slower", "−", "-"},
    [COMMAND_FASTER] = {"Faster", "+", "+="},
    [COMMAND_DEFAULT_SPEED] = {"Default", "D", "d0"},
    [COMMAND_FULL_SPEED] = {"Full speed", "F", "f"},
    [COMMAND_QUIT] = {"Quit", "Q", "q\033"},
};

const command_def *command_describe(command order)
{
    return &commands[order];
}

command command_for_key(int32_t character)
{
    for (command order = 0; character > 0 && character < 128 && order < COMMAND_NONE; order++)
        if (strchr(commands[order].keys, character))
            return order;
    return COMMAND_NONE;
}

bool command_is_available(command order, throng_engine engine, throng_run_state state)
{
    if (state == THRONG_ENDED)
        return order == COMMAND_QUIT;
    return engine != THRONG_REALTIME || (order != COMMAND_STEP && order != COMMAND_FULL_SPEED);
}

void command_obey(command order, throng_sim *sim)
{
    const throng_sim_def *settings = throng_sim_settings(sim);
    const throng_progress progress = throng_progress_of(sim);
    if (!command_is_available(order, settings->engine, progress.state))
        return;
    switch (order) {
    case COMMAND_PAUSE:
        (progress.state == THRONG_PAUSED ? throng_resume : throng_pause)(sim);
        break;
    case COMMAND_STEP:
        (progress.state == THRONG_PAUSED ? throng_step_instant : throng_pause)(sim);
        break;
    case COMMAND_SLOWER:
        throng_set_pace(sim, progress.pace > 0 ? fmin(2 * progress.pace, slowest * settings->pace)
                                               : settings->pace);
        break;
    case COMMAND_FASTER:
        if (progress.pace > 0)
            throng_set_pace(sim, fmax(progress.pace / 2, fastest * settings->pace));
        break;
    case COMMAND_DEFAULT_SPEED:
        throng_set_pace(sim, settings->pace);
        break;
    case COMMAND_FULL_SPEED:
        throng_set_pace(sim, 0);
        break;
    case COMMAND_QUIT:
        throng_interrupt(sim);
        break;
    case COMMAND_NONE:
        break;
    }
}
