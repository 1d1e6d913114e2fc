/* Says what the run is doing, and how fast. */
#include "screen/status.h"

#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>

static const char *ending_of(throng_stop stop)
{
    switch (stop) {
    case THRONG_STOP_UNTIL:
        return "the time is up";
    case THRONG_STOP_LIMIT:
        return "a limit was reached";
    case THRONG_STOP_EMPTY:
        return "nothing is left to happen";
    case THRONG_STOP_DEADLOCK:
        return "deadlock";
    case THRONG_STOP_INTERRUPTED:
        return "interrupted";
    case THRONG_STOP_FAILED:
        break;
    }
    return "it failed, and the terminal says why";
}

status_words status_of_time(const console *desk, throng_time time)
{
    const throng_sim_def *settings = throng_sim_settings(desk->run->sim);
    const double value = (double)time / (double)settings->ticks_per_unit;
    const bool is_long = value >= 10 && time % settings->ticks_per_unit != 0;
    status_words words;
    snprintf(words.text, sizeof words.text, "%s %s",
             (is_long ? numeral_fixed(value, 2) : numeral_full(value)).text,
             unit_after(value, settings->time_unit).text);
    return words;
}

status_words status_of_run(const console *desk)
{
    const throng_run_state state = desk->progress.state;
    const player *show = feed_player(desk->run->source);
    const throng_time halt = player_halt_time(show);
    status_words words;
    if (console_debugs(desk) && (state == THRONG_PAUSED || state == THRONG_ENDED))
        snprintf(words.text, sizeof words.text, "%s %.100s",
                 state == THRONG_ENDED ? "Ended" : "Stopped", desk->debugging.place);
    else if (state == THRONG_SEEKING || state == THRONG_REWINDING)
        snprintf(words.text, sizeof words.text, state == THRONG_SEEKING ? "Seeking" : "Rewinding");
    else if (desk->next || desk->wants_reset)
        snprintf(words.text, sizeof words.text, "Resetting");
    else if (desk->result)
        snprintf(words.text, sizeof words.text, "Ended at %.64s: %s",
                 status_of_time(desk, desk->result->time).text, ending_of(desk->result->stop));
    else if (halt != THRONG_NEVER)
        snprintf(words.text, sizeof words.text, "%s %.64s",
                 player_is_frozen(show) ? "Paused at" : "Running to",
                 status_of_time(desk, halt).text);
    else if (state == THRONG_PAUSED && feed_is_settled(desk->run->source, desk->progress))
        snprintf(words.text, sizeof words.text, "Paused at %.64s",
                 status_of_time(desk, desk->progress.now).text);
    else if (desk->stop_at != THRONG_NEVER)
        snprintf(words.text, sizeof words.text, "Running to %.64s",
                 status_of_time(desk, desk->stop_at).text);
    else
        snprintf(words.text, sizeof words.text, "%s",
                 state == THRONG_PAUSED     ? "Pausing"
                 : state == THRONG_STEPPING ? "Stepping"
                                            : "Running");
    return words;
}

status_words status_in_full(const console *desk)
{
    const status_words run = status_of_run(desk);
    const double pace = desk->progress.pace;
    status_words words = run;
    if (desk->result)
        return words;
    if (pace > 0)
        snprintf(words.text, sizeof words.text, "%.64s · %s %s a second%s", run.text,
                 numeral_full(1 / pace).text,
                 unit_after(1 / pace, throng_sim_settings(desk->run->sim)->time_unit).text,
                 console_has_on(desk, COMMAND_SCAN) ? " · scan" : "");
    else
        snprintf(words.text, sizeof words.text, "%.64s · full speed, %s", run.text,
                 desk->blind ? "without display" : "skipping to the current state");
    return words;
}
