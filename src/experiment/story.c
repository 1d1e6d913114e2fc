/* A move is told in the words that the model narrates. Where it has none, it is told by who takes
 * which lock, and by the events that follow. */
#include "experiment/story.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TOLD_WHOLE = 60, DETOURS_TOLD = 6, AROUND_DETOUR = 3, ENDING = 12 };

typedef struct {
    throng_key key;
    char title[THRONG_FACT_SIZE];
} character;

typedef struct {
    const counterexample *example;
    story *told;
    throng_chooser inner;
    int64_t rounds, moves;
    size_t next_detour;
    ARRAY_OF(character) cast;

    /* The latest move, if it is told. */
    story_line *line;
    bool narrated, has_events;
    const void *object;
    throng_label who, what;
} narrator;

/* ---- What is told ---- */

static bool is_told(const narrator *own, int64_t number, bool of_round)
{
    const counterexample *example = own->example;
    const int64_t count = of_round ? example->outcome.rounds : example->outcome.moves;
    if (number >= count || count <= TOLD_WHOLE || number >= count - ENDING)
        return number < count;
    for (size_t i = 0; i < example->route.count && i < DETOURS_TOLD; i++) {
        const detour *each = &example->route.items[i];
        if (llabs(number - (of_round ? each->round : each->move)) <= AROUND_DETOUR)
            return true;
    }
    return false;
}

/* ---- Names ---- */

static const character *character_of(const narrator *own, throng_key key)
{
    for (size_t i = 0; i < own->cast.count; i++)
        if (own->cast.items[i].key == key)
            return &own->cast.items[i];
    return NULL;
}

/* An agent can describe itself only at a safepoint, so those who begin a round are asked then. */
static void begin_round(void *context, throng_agent *self, const throng_round *round)
{
    narrator *own = context;
    own->inner.round(own->inner.context, self, round);
    own->line = NULL;
    if (!is_told(own, own->rounds++, true))
        return;
    for (size_t i = 0; i < round->count; i++) {
        character met = {.key = throng_key_of(self, round->racers[i])};
        if (character_of(own, met.key))
            continue;
        throng_report report;
        throng_describe(throng_sim_of(self), round->racers[i], &report);
        /* Titles that have no number or name, such as a salp's stage, do not tell agents apart. */
        if (report.role == THRONG_ROLE_NODE || report.role == THRONG_ROLE_SERVER ||
            strpbrk(report.title, "0123456789"))
            memcpy(met.title, report.title, sizeof met.title);
        if (!ARRAY_PUSH(own->cast, met))
            throng_out_of_memory(throng_sim_of(self));
    }
}

static throng_label name_of(const narrator *own, throng_agent *self, const void *object)
{
    throng_label label = throng_label_of(throng_sim_of(self), object);
    const character *known =
        label.agent ? character_of(own, throng_key_of(self, label.agent)) : NULL;
    if (known && *known->title)
        snprintf(label.text, sizeof label.text, "%s", known->title);
    return label;
}

/* ---- Words ---- */

THRONG_PRINTF(2, 3) static void add(story_line *line, const char *format, ...)
{
    const size_t used = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(line->text + used, sizeof line->text - used, format, arguments);
    va_end(arguments);
    if (used + (size_t)length >= sizeof line->text)
        memcpy(line->text + sizeof line->text - sizeof "...", "...", sizeof "...");
}

/* An agent's record lies just before its state, and is what a doze locks. Any other move without a
 * guard is on an unprotected stock. */
static void open_line(narrator *own, throng_agent *self, const throng_move *made)
{
    own->who = name_of(own, self, (char *)throng_state_of(self, made->agent) - 1);
    own->what = name_of(own, self, made->object);
    own->object = made->object;
    own->narrated = own->has_events = false;

    const throng_handle owner = own->what.agent;
    const bool of_doze = owner && made->object < throng_state_of(self, owner);
    const char *verb = made->guard ? "enters" : "reads or writes";
    if (of_doze && owner == made->agent)
        add(own->line, "%s dozes off or wakes", own->who.text);
    else if (owner == made->agent)
        add(own->line, "%s %s its own state", own->who.text, verb);
    else
        add(own->line, "%s %s %s", own->who.text, of_doze ? "rouses" : verb, own->what.text);
}

static size_t choose(void *context, throng_agent *self, const throng_move *moves, size_t count)
{
    narrator *own = context;
    const size_t chosen = own->inner.choose(own->inner.context, self, moves, count);
    const detour_list *route = &own->example->route;
    const int64_t number = own->moves++;
    const bool strays =
        own->next_detour < route->count && route->items[own->next_detour].move == number;
    own->next_detour += strays;
    own->line = NULL;
    if (!is_told(own, number, false))
        return chosen;
    if (!ARRAY_PUSH(*own->told, ((story_line){number + 1, throng_now(self), strays, ""}))) {
        throng_out_of_memory(throng_sim_of(self));
        return chosen;
    }
    own->line = &own->told->items[own->told->count - 1];
    open_line(own, self, &moves[chosen]);
    return chosen;
}

static void hear(void *context, throng_agent *self, const char *words)
{
    (void)self;
    narrator *own = context;
    if (!own->line)
        return;
    if (!own->narrated)
        own->line->text[0] = '\0';
    add(own->line, "%s%s", own->narrated ? "; " : "", words);
    own->narrated = true;
}

static void release(void *context, const void *object, bool waits)
{
    const narrator *own = context;
    if (!own->line || !waits || object != own->object || own->has_events)
        return;
    if (own->narrated)
        add(own->line, ", and must wait");
    else
        snprintf(own->line->text, sizeof own->line->text, "%s must wait for %s", own->who.text,
                 own->what.text);
}

static void witness(void *context, throng_agent *self, const throng_event *event)
{
    static const struct {
        const char *opening, *before_to; /* `from` comes between, unless the second is NULL */
    } phrases[] = {
        [THRONG_EVENT_APPEAR] = {"an item appears at ", NULL},
        [THRONG_EVENT_PASS] = {"an item from ", " passes "},
        [THRONG_EVENT_MOVE] = {"an item moves from ", " to "},
        [THRONG_EVENT_START] = {"an item's turn starts at ", NULL},
        [THRONG_EVENT_INTERRUPT] = {"an item is interrupted at ", NULL},
        [THRONG_EVENT_BLOCK] = {"an item is blocked at ", ", for want of room in "},
        [THRONG_EVENT_LOSS] = {"an item from ", " is lost, for want of room in "},
        [THRONG_EVENT_BALK] = {"an item from ", " will not join "},
        [THRONG_EVENT_RENEGE] = {"an item gives up at ", NULL},
        [THRONG_EVENT_GONE] = {"an item leaves from ", NULL},
        [THRONG_EVENT_MERGE] = {"an item joins another at ", NULL},
        [THRONG_EVENT_HALT] = {"work halts at ", NULL},
        [THRONG_EVENT_RUN] = {"work goes on at ", NULL},
        [THRONG_EVENT_OFF_DUTY] = {"a server goes off duty at ", NULL},
        [THRONG_EVENT_ON_DUTY] = {"a server comes on duty at ", NULL},
    };
    narrator *own = context;
    const throng_scenery *view = throng_scenery_of(throng_sim_of(self));
    if (!own->line || event->to >= view->node_count || event->from >= view->node_count)
        return;
    add(own->line, "%s%s", own->has_events ? "; " : ": ", phrases[event->type].opening);
    if (phrases[event->type].before_to)
        add(own->line, "%s%s", view->nodes[event->from].name, phrases[event->type].before_to);
    add(own->line, "%s", view->nodes[event->to].name);
    own->has_events = true;
}

static throng_chooser listen_to(void *context, throng_chooser inner)
{
    ((narrator *)context)->inner = inner;
    return (throng_chooser){choose, begin_round, context, release, hear, witness};
}

bool story_tell(attempt_runner *own, const counterexample *example, const char *record, story *told,
                throng_error *error)
{
    narrator teller = {.example = example, .told = told};
    attempt result;
    counterexample_repeat(own, example, listen_to, &teller, record, &result);
    free(teller.cast.items);
    if (result.found == FOUND_ERROR)
        *error = result.error;
    else if (result.found != example->outcome.found)
        throng_error_set(error, THRONG_BROKEN_INVARIANT,
                         "throng: a schedule fails, but not while it is watched: %s\n"
                         "  an agent acts differently when it has a viewer",
                         example->outcome.error.message);
    return !error->status;
}
