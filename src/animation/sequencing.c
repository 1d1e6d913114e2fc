/* Chooses each cue's kind of sequence, and maps the model's time to the animation's.
 * What it decides for a cue depends only on the cues before it. */
#include "animation/script.h"

#include <math.h>

/* A two-side bounded sequence is cut short after this many seconds or cues. Otherwise it could hold
 * the tail while the full script held the model, which alone can resolve it. */
static const double longest_stretch_of_travel = 1;
enum { MOST_CUES_IN_TRAVEL = SCRIPT_CAPACITY / 4 };
/* So many moves in a burst may all bind. */
enum { CREDIT_IN_MOVES = 4 };

double script_instant_of(const script *text, throng_time time)
{
    const throng_time ahead = time > text->pen.time ? time - text->pen.time : 0;
    return text->pen.instant + (double)ahead * text->rules.seconds_per_tick;
}

static double credit_limit(const script *text)
{
    return CREDIT_IN_MOVES * text->rules.durations.move;
}

/* Moves that do not bind are charged too, so that a busy network runs smoothly, and does not stop
 * for one move in every few. */
static bool afford_binding(script *text)
{
    const double cost = text->rules.durations.move;
    const bool afforded = text->rules.stretch > 0 && text->credit >= cost;
    text->credit = fmax(-credit_limit(text), text->credit - cost);
    return afforded;
}

typedef struct {
    sequence_kind kind;
    double duration;
} casting;

static casting cast_event(script *text, const cue *shown)
{
    const throng_event *event = &shown->event;
    const sequence_durations *durations = &text->rules.durations;
    if (event->type != THRONG_EVENT_MOVE && event->type != THRONG_EVENT_LOSS &&
        event->type != THRONG_EVENT_GONE)
        return (casting){SEQUENCE_INSTANTANEOUS, 0};

    const throng_node_def *nodes = text->scenery->nodes;
    if (nodes[event->from].type == THRONG_NODE_SOURCE && !shown->was_blocked)
        return (casting){SEQUENCE_RIGHT_BOUNDED, durations->arrival};
    if (event->type != THRONG_EVENT_MOVE || nodes[event->to].type == THRONG_NODE_SINK)
        return (casting){SEQUENCE_LEFT_BOUNDED, durations->departure};
    /* What lies on a path is drawn where the model has it, so the step on or off one is brisk. */
    if (nodes[event->from].type == THRONG_NODE_PATH || nodes[event->to].type == THRONG_NODE_PATH)
        return (casting){SEQUENCE_LEFT_BOUNDED, durations->move / 2};
    return (casting){afford_binding(text) ? SEQUENCE_BINDING : SEQUENCE_LEFT_BOUNDED,
                     durations->move};
}

static casting cast(script *text, const cue *shown)
{
    if (shown->type == CUE_EVENT)
        return cast_event(text, shown);
    if (shown->type == CUE_MESSAGE)
        return (casting){SEQUENCE_UNBOUNDED, text->rules.durations.message};
    return (casting){SEQUENCE_TWO_SIDE, text->rules.travels ? longest_stretch_of_travel : 0};
}

static void cut_short_if_overdue(script *text, double instant)
{
    if (text->unresolved && (instant > script_at(text, text->open)->end ||
                             text->edited - text->open > MOST_CUES_IN_TRAVEL))
        text->unresolved = false;
}

static void open_travel(script *text, const sequence *travel)
{
    if (text->unresolved) {
        sequence *before = script_at(text, text->open);
        before->end = travel->start;
        before->right_bound = travel->shows.keyframe;
    }
    text->unresolved = true;
    text->open = text->edited;
}

static void edit_next(script *text)
{
    sequence *next = script_at(text, text->edited);
    const throng_time time = next->shows.event.time;
    const double instant = script_instant_of(text, time);
    text->credit = fmin(credit_limit(text),
                        text->credit + text->rules.stretch * (instant - text->pen.instant));
    cut_short_if_overdue(text, instant);

    const casting role = cast(text, &next->shows);
    next->kind = role.duration > 0 ? role.kind : SEQUENCE_INSTANTANEOUS;
    const bool early = next->kind == SEQUENCE_RIGHT_BOUNDED;
    next->instant = instant;
    next->start = early ? instant - role.duration : instant;
    next->end = early ? instant : instant + role.duration;
    next->right_bound = NULL;
    if (next->kind == SEQUENCE_TWO_SIDE)
        open_travel(text, next);

    /* Where clocks run free, an event may bear an earlier time than the one before it. */
    text->pen = (anchor){time > text->pen.time ? time : text->pen.time,
                         next->kind == SEQUENCE_BINDING ? next->end : instant};
    text->edited++;
}

double script_edit(script *text, throng_time horizon)
{
    while (text->edited < text->written)
        edit_next(text);
    const double earliest = script_instant_of(text, horizon);
    cut_short_if_overdue(text, earliest);
    const double frontier = earliest - text->rules.durations.arrival;
    return text->unresolved ? fmin(frontier, script_at(text, text->open)->start) : frontier;
}
