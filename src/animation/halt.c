/* Stops the display short of a paused model, and moves it on through the model's lead. */
#include "animation/player_state.h"

#include <math.h>

void player_freeze(player *show)
{
    if (!show->joined || !player_has_network(show) || player_is_skipping(show))
        return;
    show->halt = show->state->clock;
    show->frozen = true;
}

void player_release(player *show)
{
    show->halt = THRONG_NEVER;
    show->frozen = false;
}

throng_time player_halt_time(const player *show)
{
    return show->halt;
}

bool player_is_frozen(const player *show)
{
    return show->frozen;
}

bool player_halt_before(player *show, throng_time time)
{
    player_release(show);
    if (time < show->horizon)
        show->halt = time;
    return time < show->horizon;
}

/* The first that is not before `time` and has yet to be shown, or NULL. */
static const sequence *first_from(const script *text, throng_time time, bool events_only)
{
    for (uint64_t i = text->played; i < text->written; i++) {
        const sequence *each = script_at(text, i);
        if (each->shows.event.time >= time && (!events_only || each->shows.type == CUE_EVENT))
            return each;
    }
    return NULL;
}

bool player_step(player *show)
{
    const script *text = &show->text;
    const sequence *next =
        show->halt == THRONG_NEVER ? NULL : first_from(text, show->frozen ? 0 : show->halt, true);
    if (!next) {
        player_release(show);
        return false;
    }
    /* It goes on while that instant's glides last, but never into the instant after. */
    const throng_time instant = next->shows.event.time;
    const sequence *after = first_from(text, instant + 1, true);
    const throng_time landed = player_ticks_after(
        instant, fmax(1, text->rules.durations.departure / text->rules.seconds_per_tick));
    player_halt_before(show, after && after->shows.event.time < landed ? after->shows.event.time
                                                                       : landed);
    return true;
}

double player_halt_instant(const player *show)
{
    const script *text = &show->text;
    const sequence *beyond = first_from(text, show->halt, false);
    const double instant = beyond
                               ? beyond->instant - (double)(beyond->shows.event.time - show->halt) *
                                                       text->rules.seconds_per_tick
                               : script_instant_of(text, show->halt);
    return nextafter(instant, -INFINITY);
}
